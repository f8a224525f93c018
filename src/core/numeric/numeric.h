/* What the files of Numeric, Integer and Float share. A "real" is an Integer or a Float. */
#ifndef CORE_NUMERIC_NUMERIC_H
#define CORE_NUMERIC_NUMERIC_H
#include "core/numeric/integer.h"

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

/* Kernel#Float */
Value convert_to_float(Value value);
NORETURN void raise_not_converted_to_integer(Value value, const char *method, Value answer);
/* By `to_int`; raises RangeError beyond 32 bits. */
int value_to_int32(Value value);

void numeric_operators_init(void);
void numeric_rounding_init(void);
void numeric_conversions_init(void);
void integer_class_init(void);
void float_class_init(void);
void math_init(void);
#endif
