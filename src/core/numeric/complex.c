/* Arithmetic on complex numbers, which is as exact as their parts are. */
#include "core/numeric/complex.h"

#include <math.h>

#include "core/builtin.h"

#define ZERO value_from_int(0)
#define ONE value_from_int(1)

static void trace_complex(void *object) { heap_mark_range(&((Complex *)object)->real, 2); }
const DataType complex_type = {"Complex", .trace = trace_complex};
Class *complex_class;

Value complex_new(Value real, Value imaginary) {
  Complex *number = data_allocate(complex_class, &complex_type, sizeof(Complex));
  number->data.object.header.flags |= FLAG_FROZEN;
  number->real = real;
  number->imaginary = imaginary;
  return (Value)number;
}

/* Parts */

bool value_can_be_part(Value v) {
  if (value_is_real(v) || value_is_rational(v)) return true;
  return value_is_kind_of(v, classes.numeric) && value_is_truthy(call0(v, SYM("real?")));
}

bool part_is_zero(Value part) {
  if (value_is_float(part)) return float_value(part) == 0;
  return value_is_exact(part) ? exact_sign(part) == 0 : values_equal(part, ZERO);
}

bool part_is_negative(Value part) { return value_is_truthy(call1(part, SYM("<"), ZERO)); }
Value part_negate(Value part) { return call0(part, SYM("-@")); }

#define DEFINE_SEND(name, operator)                                                                                   \
  static Value send_##name(Value a, Value b) {                                                                        \
    if (value_is_float(a) && value_is_float(b) && KEEPS_BUILTIN(float_, #operator))                                   \
      return value_from_double(float_value(a) operator float_value(b));                                               \
    if (value_is_integer(a) && value_is_integer(b) && KEEPS_BUILTIN(integer, #operator)) return integer_##name(a, b); \
    return call1(a, SYM(#operator), b);                                                                               \
  }
DEFINE_SEND(add, +)
DEFINE_SEND(subtract, -)
DEFINE_SEND(multiply, *)

/* An exact zero leaves the sign of a Float zero alone. */
Value part_add(Value a, Value b) {
  if (a == ZERO && value_is_float(b)) return b;
  return b == ZERO && value_is_float(a) ? a : send_add(a, b);
}

Value part_subtract(Value a, Value b) { return send_subtract(a, b); }
Value part_multiply(Value a, Value b) { return send_multiply(a, b); }

static Value tamed(Value part, Value factor) {
  bool would_be_nan = value_is_float(part) && isinf(float_value(part)) && part_is_zero(factor);
  return would_be_nan ? value_from_double(copysign(1, float_value(part))) : part;
}

/* Zero times an infinity is zero here, so that turning an infinite number by a right angle gives no NaN. */
static Value cross_term(Value a, Value b) { return part_multiply(tamed(a, b), tamed(b, a)); }

/* Polar form */

/* As on CRuby, a half turn and the positive quarter turns give a part that is exactly zero. */
Value complex_from_polar(Value radius, Value angle) {
  Value zero = value_from_double(0.0);
  if (part_is_zero(radius) || part_is_zero(angle)) return complex_new(radius, zero);
  double theta = value_to_double(angle), cosine = cos(theta), sine = sin(theta);
  if (theta == M_PI) return complex_new(part_negate(radius), zero);
  if (fmod(theta / M_PI, 1) == 0.5 && fabs(sine) == 1)
    return complex_new(zero, sine < 0 ? part_negate(radius) : radius);
  return complex_new(part_multiply(radius, value_from_double(cosine)), part_multiply(radius, value_from_double(sine)));
}

/* On an axis it is as exact as the parts are. */
static Value distance_along_axis(Value part, Value zero) {
  Value size = call0(part, SYM("abs"));
  return value_is_float(zero) ? value_from_double(value_to_double(size)) : size;
}

Value complex_abs(Value self) {
  Value real = complex_real(self), imaginary = complex_imaginary(self);
  if (part_is_zero(real)) return distance_along_axis(imaginary, real);
  if (part_is_zero(imaginary)) return distance_along_axis(real, imaginary);
  return value_from_double(hypot(value_to_double(real), value_to_double(imaginary)));
}

Value complex_angle(Value self) {
  return value_from_double(atan2(value_to_double(complex_imaginary(self)), value_to_double(complex_real(self))));
}

static Value complex_abs2(Value self) {
  Value real = complex_real(self), imaginary = complex_imaginary(self);
  return part_add(part_multiply(real, real), part_multiply(imaginary, imaginary));
}

static Value complex_polar(Value self) { return ARRAY_OF(complex_abs(self), complex_angle(self)); }

/* Operators */

static Value complex_negate(Value self) {
  Value real = part_negate(complex_real(self));
  return complex_new(real, part_negate(complex_imaginary(self)));
}

static Value complex_conjugate(Value self) {
  return complex_new(complex_real(self), part_negate(complex_imaginary(self)));
}

static Value part_by_part(Value self, Value other, Value (*operation)(Value a, Value b), Symbol operator) {
  if (value_is_complex(other)) {
    Value real = operation(complex_real(self), complex_real(other));
    return complex_new(real, operation(complex_imaginary(self), complex_imaginary(other)));
  }
  if (!value_can_be_part(other)) return coerce_and_call(self, operator, other);
  return complex_new(operation(complex_real(self), other), complex_imaginary(self));
}

static Value complex_add(Value self, Value other) { return part_by_part(self, other, part_add, SYM("+")); }
static Value complex_subtract(Value self, Value other) { return part_by_part(self, other, part_subtract, SYM("-")); }

Value complex_multiply(Value self, Value other) {
  Value a = complex_real(self), b = complex_imaginary(self);
  if (value_is_complex(other)) {
    Value c = complex_real(other), d = complex_imaginary(other);
    return complex_new(part_subtract(cross_term(a, c), cross_term(b, d)), part_add(cross_term(a, d), cross_term(b, c)));
  }
  if (!value_can_be_part(other)) return coerce_and_call(self, SYM("*"), other);
  Value real = part_multiply(a, other);
  return complex_new(real, part_multiply(b, other));
}

/* `division` is `quo` or `fdiv`. */
static Value divide_parts(Value real, Value imaginary, Value divisor, Symbol division) {
  Value first = value_simplified(call1(real, division, divisor));
  return complex_new(first, value_simplified(call1(imaginary, division, divisor)));
}

/* Smith's method: going by the ratio of the divisor's parts avoids squaring them, which could overflow. */
static Value divide_by_complex(Value self, Value other, Symbol division) {
  Value a = complex_real(self), b = complex_imaginary(self), c = complex_real(other), d = complex_imaginary(other);
  bool is_flat = value_is_truthy(call1(call0(c, SYM("abs")), SYM(">"), call0(d, SYM("abs"))));
  Value ratio = is_flat ? call1(d, division, c) : call1(c, division, d);
  Value divisor = part_multiply(is_flat ? c : d, part_add(ONE, part_multiply(ratio, ratio)));
  Value scaled_a = part_multiply(a, ratio), scaled_b = part_multiply(b, ratio);
  if (is_flat) return divide_parts(part_add(a, scaled_b), part_subtract(b, scaled_a), divisor, division);
  return divide_parts(part_add(scaled_a, b), part_subtract(scaled_b, a), divisor, division);
}

static Value divide_with(Value self, Value other, Symbol division) {
  if (value_is_complex(other)) return divide_by_complex(self, other, division);
  if (!value_can_be_part(other)) return coerce_and_call(self, division, other);
  return divide_parts(complex_real(self), complex_imaginary(self), other, division);
}

Value complex_divide(Value self, Value other) { return divide_with(self, other, SYM("quo")); }
static Value complex_fdiv(Value self, Value other) { return divide_with(self, other, SYM("fdiv")); }

const MethodDef complex_arithmetic_methods[] = {
    {"+", .fn1 = complex_add},          {"-", .fn1 = complex_subtract},  {"*", .fn1 = complex_multiply},
    {"/", .fn1 = complex_divide},       {"quo", .fn1 = complex_divide},  {"fdiv", .fn1 = complex_fdiv},
    {"**", .fn1 = complex_power},       {"-@", .fn0 = complex_negate},   {"conjugate", .fn0 = complex_conjugate},
    {"conj", .fn0 = complex_conjugate}, {"abs", .fn0 = complex_abs},     {"magnitude", .fn0 = complex_abs},
    {"abs2", .fn0 = complex_abs2},      {"arg", .fn0 = complex_angle},   {"angle", .fn0 = complex_angle},
    {"phase", .fn0 = complex_angle},    {"polar", .fn0 = complex_polar}, {0},
};
