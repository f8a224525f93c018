/* The operators that Integer and Float have in common. Two Integers give an Integer, any other two reals give a
 * Float, and anything else is asked to coerce. */
#include <math.h>

#include "core/numeric/complex.h"

static bool both_integers(Value a, Value b) { return value_is_integer(a) && value_is_integer(b); }

/* Arithmetic */

static Value real_add(Value self, Value other) {
  if (both_integers(self, other)) return integer_add(self, other);
  if (!value_is_real(other)) return coerce_and_call(self, SYM("+"), other);
  return value_from_double(real_to_double(self) + real_to_double(other));
}

static Value real_subtract(Value self, Value other) {
  if (both_integers(self, other)) return integer_subtract(self, other);
  if (!value_is_real(other)) return coerce_and_call(self, SYM("-"), other);
  return value_from_double(real_to_double(self) - real_to_double(other));
}

static Value real_multiply(Value self, Value other) {
  if (both_integers(self, other)) return integer_multiply(self, other);
  if (value_is_fixnum(self) && value_is_complex(other)) return complex_multiply(other, self);
  if (!value_is_real(other)) return coerce_and_call(self, SYM("*"), other);
  return value_from_double(real_to_double(self) * real_to_double(other));
}

Value real_divide(Value self, Value other) {
  if (both_integers(self, other)) return integer_divide(self, other);
  if (!value_is_real(other)) return coerce_and_call(self, SYM("/"), other);
  return value_from_double(real_to_double(self) / real_to_double(other));
}

/* As fmod, which takes a step for each bit of the quotient. A rounded quotient is right or one too far from zero, and
 * either way what it leaves is a double, so the fused product is exact. */
static double truncated_modulo(double x, double y) {
  double ratio = x / y;
  if (!(fabs(ratio) < 0x1p52) || isinf(y)) return fmod(x, y);
  double rest = fma(-(double)(int64_t)ratio, y, x);
  return copysign(rest != 0 && (rest < 0) != (x < 0) ? rest + copysign(y, x) : rest, x);
}

/* Has the sign of `y`. */
static double floored_modulo(double x, double y) {
  if (y == 0) raise_zero_division();
  double rest = truncated_modulo(x, y);
  return rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest;
}

static Value real_modulo(Value self, Value other) {
  if (both_integers(self, other)) return integer_modulo(self, other);
  if (!value_is_real(other)) return coerce_and_call(self, SYM("%"), other);
  return value_from_double(floored_modulo(real_to_double(self), real_to_double(other)));
}

static Value real_divmod(Value self, Value other) {
  if (both_integers(self, other)) return ARRAY_OF(integer_divide(self, other), integer_modulo(self, other));
  if (!value_is_real(other)) return coerce_and_call(self, SYM("divmod"), other);
  double x = real_to_double(self), y = real_to_double(other);
  double modulo = floored_modulo(x, y), truncated = truncated_modulo(x, y);
  double quotient = isinf(x) && isfinite(y) ? x : round((x - truncated) / y) - (modulo != truncated);
  return ARRAY_OF(integer_from_double(quotient), value_from_double(modulo));
}

static Value power_of_integers(Value base, Value exponent) {
  if (integer_sign(exponent) >= 0) return integer_power(base, exponent);
  if (integer_sign(base) == 0) raise_zero_division();
  if (integer_magnitude_bits(base) == 1) return integer_power(base, integer_negate(exponent));
  return exact_power(base, exponent);
}

Value real_power(Value self, Value other) {
  if (both_integers(self, other)) return power_of_integers(self, other);
  if (!value_is_real(other)) return coerce_and_call(self, SYM("**"), other);
  double x = real_to_double(self), y = real_to_double(other);
  if (y == 2) return value_from_double(x * x);
  if (x < 0 && y != round(y)) return complex_power_of_negative(x, y);
  return value_from_double(pow(x, y));
}

static Value real_negate(Value self) {
  return value_is_float(self) ? value_from_double(-float_value(self)) : integer_negate(self);
}

static Value real_abs(Value self) {
  return value_is_float(self) ? value_from_double(fabs(float_value(self))) : integer_abs(self);
}

/* Comparing */

/* Bits, so that a relation is a set of them. */
typedef enum { UNORDERED = 0, LESS = 1, EQUAL = 2, GREATER = 4 } Order;

static Order order_from_sign(int sign) { return sign < 0 ? LESS : sign > 0 ? GREATER : EQUAL; }

static Order order_of_reals(Value a, Value b) {
  if (both_integers(a, b)) return order_from_sign(integer_compare(a, b));
  if ((value_is_float(a) && isnan(float_value(a))) || (value_is_float(b) && isnan(float_value(b)))) return UNORDERED;
  if (value_is_integer(a)) return order_from_sign(integer_compare_double(a, float_value(b)));
  if (value_is_integer(b)) return order_from_sign(-integer_compare_double(b, float_value(a)));
  double x = float_value(a), y = float_value(b);
  return order_from_sign((x > y) - (x < y));
}

static Value relate(Value self, Value other, Symbol operator, unsigned accepted) {
  if (value_is_real(other)) return value_from_bool(order_of_reals(self, other) & accepted);
  Value answer = coerce_and_compare(self, operator, other);
  if (value_is_nil(answer)) raise_comparison_failed(self, other);
  return answer;
}

static Value real_less(Value self, Value other) { return relate(self, other, SYM("<"), LESS); }
static Value real_at_most(Value self, Value other) { return relate(self, other, SYM("<="), LESS | EQUAL); }
static Value real_greater(Value self, Value other) { return relate(self, other, SYM(">"), GREATER); }
static Value real_at_least(Value self, Value other) { return relate(self, other, SYM(">="), GREATER | EQUAL); }

Value real_equal(Value self, Value other) {
  if (value_is_real(other)) return value_from_bool(order_of_reals(self, other) == EQUAL);
  return value_from_bool(value_is_truthy(call1(other, SYM("=="), self)));
}

/* An infinity needs no coercion to be compared with whatever knows whether it is infinite too. */
static Value compare_with_foreign(Value self, Value other) {
  bool is_infinite = value_is_float(self) && isinf(float_value(self));
  Value answer = is_infinite ? call_if_responds(other, SYM("infinite?"), NO_ARGS) : VALUE_UNDEF;
  if (answer == VALUE_UNDEF) return coerce_and_compare(self, SYM("<=>"), other);
  int sign = float_value(self) > 0 ? 1 : -1;
  if (!value_is_truthy(answer)) return value_from_int(sign);
  int other_sign = comparison_sign(answer, self, other) < 0 ? -1 : 1;
  return value_from_int(sign == other_sign ? 0 : sign);
}

static Value real_compare(Value self, Value other) {
  if (!value_is_real(other)) return compare_with_foreign(self, other);
  Order order = order_of_reals(self, other);
  return order == UNORDERED ? VALUE_NIL : value_from_int((order == GREATER) - (order == LESS));
}

static Value real_is_zero(Value self) { return real_equal(self, value_from_int(0)); }
static Value real_hash(Value self) { return value_from_int((int64_t)primitive_value_hash(self)); }
static Value real_to_f(Value self) { return value_is_float(self) ? self : value_from_double(integer_to_double(self)); }
static Value real_to_i(Value self) { return value_is_float(self) ? integer_from_double(float_value(self)) : self; }

static const MethodDef methods[] = {
    {"+", .fn1 = real_add},
    {"-", .fn1 = real_subtract},
    {"*", .fn1 = real_multiply},
    {"/", .fn1 = real_divide},
    {"%", .fn1 = real_modulo},
    {"modulo", .fn1 = real_modulo},
    {"divmod", .fn1 = real_divmod},
    {"**", .fn1 = real_power},
    {"-@", .fn0 = real_negate, .effects = EFFECTS_LEAF},
    {"abs", .fn0 = real_abs, .effects = EFFECTS_LEAF},
    {"magnitude", .fn0 = real_abs, .effects = EFFECTS_LEAF},
    {"<", .fn1 = real_less},
    {"<=", .fn1 = real_at_most},
    {">", .fn1 = real_greater},
    {">=", .fn1 = real_at_least},
    {"==", .fn1 = real_equal},
    {"===", .fn1 = real_equal},
    {"<=>", .fn1 = real_compare},
    {"zero?", .fn0 = real_is_zero, .effects = EFFECTS_LEAF},
    {"hash", .fn0 = real_hash, .effects = EFFECTS_LEAF},
    {"to_f", .fn0 = real_to_f, .effects = EFFECTS_LEAF},
    {"to_i", .fn0 = real_to_i},
    {"to_int", .fn0 = real_to_i},
    {0},
};

void numeric_operators_init(void) {
  define_methods(classes.integer, methods);
  define_methods(classes.float_, methods);
}
