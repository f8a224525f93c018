/* Powers whose result is a Complex. A whole exponent is applied by multiplying, so exact parts stay exact; any
 * other goes through the polar form. */
#include <math.h>

#include "core/numeric/complex.h"

#define ZERO value_from_int(0)
#define ONE value_from_int(1)

Value complex_power_of_negative(double base, double exponent) {
  double radius = pow(-base, exponent), angle = M_PI * exponent;
  double real = fabs(fmod(exponent, 1)) == 0.5 ? 0.0 : radius * cos(angle);
  return complex_new(value_from_double(real), value_from_double(radius * sin(angle)));
}

Value complex_square_root(Value number) {
  double size = value_to_double(complex_abs(number)), real = value_to_double(complex_real(number));
  double imaginary = copysign(sqrt((size - real) / 2), value_to_double(complex_imaginary(number)));
  return complex_new(value_from_double(sqrt((size + real) / 2)), value_from_double(imaginary));
}

/* Along an axis or a diagonal. Such a number's powers lie along one too, so only their size is computed. */

enum { OCTANTS = 8, NO_OCTANT = -1 };

/* In eighths of a turn, for a number whose first part that is not zero is positive. */
static int octant_of(Value real, Value imaginary) {
  if (part_is_zero(imaginary)) return 0;
  if (part_is_zero(real)) return 2;
  if (values_equal(real, imaginary)) return 1;
  return values_equal(real, part_negate(imaginary)) ? OCTANTS - 1 : NO_OCTANT;
}

static Value with_sign(Value size, int sign) {
  if (sign) return sign > 0 ? size : part_negate(size);
  if (value_is_float(size)) return value_from_double(0.0);
  return value_is_rational(size) ? rational_from_exact(ZERO) : ZERO;
}

static Value power_of_diagonal(Value side, Value exponent) {
  Value square = part_multiply(part_multiply(value_from_int(2), side), side);
  Value size = call1(square, SYM("**"), integer_shift(exponent, -1));
  return integer_is_odd(exponent) ? part_multiply(size, side) : size;
}

static Value power_in_octant(Value self, int octant, Value exponent) {
  static const int8_t cosine_signs[OCTANTS] = {1, 1, 0, -1, -1, -1, 0, 1};
  Value side = octant == 2 ? complex_imaginary(self) : complex_real(self);
  if (part_is_negative(side)) side = part_negate(side), octant += OCTANTS / 2;
  Value size = octant % 2 ? power_of_diagonal(side, exponent) : call1(side, SYM("**"), exponent);
  uint64_t turned = integer_low_bits(exponent) * (uint64_t)octant;
  return complex_new(with_sign(size, cosine_signs[turned % OCTANTS]),
                     with_sign(size, cosine_signs[(turned - 2) % OCTANTS]));
}

/* In general */

static Value squared(Value number) {
  Value a = complex_real(number), b = complex_imaginary(number);
  return complex_new(part_subtract(part_multiply(a, a), part_multiply(b, b)),
                     part_multiply(part_multiply(value_from_int(2), a), b));
}

/* `exponent` is positive. */
static Value power_by_squaring(Value base, int64_t exponent) {
  Value result = base;
  for (int64_t left = exponent - 1; left > 0; left--) {
    for (; left % 2 == 0; left /= 2) base = squared(base);
    result = complex_multiply(result, base);
  }
  return result;
}

static Value power_by_fixnum(Value self, int64_t exponent) {
  if (exponent > 0) return power_by_squaring(self, exponent);
  return power_by_squaring(complex_divide(complex_new(rational_from_exact(ONE), ZERO), self), -exponent);
}

static Value power_by_real(Value self, Value exponent) {
  return complex_from_polar(call1(complex_abs(self), SYM("**"), exponent),
                            part_multiply(complex_angle(self), exponent));
}

static Value power_by_complex(Value self, Value exponent) {
  if (part_is_zero(exponent)) return complex_new(ONE, ZERO);
  double log_radius = log(value_to_double(complex_abs(self))), angle = float_value(complex_angle(self));
  double c = value_to_double(complex_real(exponent)), d = value_to_double(complex_imaginary(exponent));
  return complex_from_polar(value_from_double(exp(c * log_radius - d * angle)),
                            value_from_double(angle * c + d * log_radius));
}

Value complex_power(Value self, Value other) {
  other = value_simplified(other);
  if (value_is_complex(other) && value_is_exact_zero(complex_imaginary(other))) other = complex_real(other);
  if (value_is_exact_zero(other)) return complex_new(ONE, ZERO);
  if (other == ONE) return self;
  int octant = value_is_integer(other) ? octant_of(complex_real(self), complex_imaginary(self)) : NO_OCTANT;
  if (octant != NO_OCTANT) return power_in_octant(self, octant, other);
  if (value_is_fixnum(other)) return power_by_fixnum(self, fixnum_value(other));
  if (value_is_complex(other)) return power_by_complex(self, other);
  return value_can_be_part(other) ? power_by_real(self, other) : coerce_and_call(self, SYM("**"), other);
}
