/* What the files of Numeric, Integer and Float share. A "real" is an Integer or a Float. */
#ifndef CORE_NUMERIC_NUMERIC_H
#define CORE_NUMERIC_NUMERIC_H
#include "core/numeric/integer.h"
#include "vm/unwind.h"

static inline bool value_is_real(Value v) { return value_is_integer(v) || value_is_float(v); }
static inline double real_to_double(Value v) { return value_is_float(v) ? float_value(v) : integer_to_double(v); }

/* Sends `operator` to the pair that `b.coerce(a)` answers. Raises TypeError if `b` cannot coerce. */
Value coerce_and_call(Value a, Symbol operator, Value b);
/* The same, but also raises TypeError if the pair has no such operator, as Floats have not. */
Value coerce_and_call_bitwise(Value a, Symbol operator, Value b);
/* As coerce_and_call, but nil if `b` cannot coerce. */
Value coerce_and_compare(Value a, Symbol operator, Value b);

/* The operators of a real `self`, with any operand. */
Value real_divide(Value self, Value other);
Value real_power(Value self, Value other);
Value real_equal(Value self, Value other);

/* Kernel#Float and Kernel#Rational */
Value convert_to_float(Value value);
/* Of anything that has `to_f`, such as an ActiveSupport::Duration, but for a String or nil. Raises TypeError. */
double double_by_to_f(Value value);
Value convert_to_rational(Value value);
/* Runs `conversion` on the Args less their keywords; with `exception: false`, a failure answers nil. */
Value convert_with_option(ProtectedFunction conversion, Args args, int most);
/* As Integer() and Float() of a String in an ASCII-compatible encoding, but nil instead of raising. */
Value integer_if_spelled(Value string);
Value float_if_spelled(Value string);
/* By `to_str` and `to_int`, or nil. What goes wrong in `to_int` is ignored, since there are other ways to try. */
Value string_if_possible(Value value);
Value integer_if_possible(Value value);
NORETURN void raise_inconvertible(Value value, const char *wanted);
NORETURN void raise_wrong_answer(Value value, const char *wanted, const char *method, Value answer);
NORETURN void raise_not_converted_to_integer(Value value, const char *method, Value answer);

enum { MOST_EXACT_POWER_OF_TEN = 22 };
/* Those that a double holds exactly. */
extern const double exact_powers_of_ten[MOST_EXACT_POWER_OF_TEN + 1];

/* `significand` times ten to the `exponent`. */
typedef struct {
  uint64_t significand;
  int exponent;
} Decimal;

/* The fewest digits that read back as `d`, which is finite and positive. */
Decimal shortest_decimal(double d);

/* A subclass of Numeric whose instances only the core library makes. */
Class *define_number_class(const char *name);

void numeric_operators_init(void);
void numeric_rounding_init(void);
void numeric_conversions_init(void);
void integer_class_init(void);
void float_class_init(void);
void rational_class_init(void);
void rational_conversions_init(void);
void complex_class_init(void);
void math_init(void);
#endif
