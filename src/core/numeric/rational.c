/* Exact arithmetic on fractions. Common factors are cancelled before multiplying, which keeps the operands of each
 * gcd small (Knuth, The Art of Computer Programming, 4.5.1). */
#include "core/numeric/rational.h"

#include <float.h>
#include <math.h>

#define ONE value_from_int(1)

static void trace_rational(void *object) { heap_mark_range(&((Rational *)object)->numerator, 2); }
const DataType rational_type = {"Rational", .trace = trace_rational};
Class *rational_class;

static Value in_lowest_terms(Value numerator, Value denominator) {
  Rational *rational = data_allocate(rational_class, &rational_type, sizeof(Rational));
  rational->data.object.header.flags |= FLAG_FROZEN;
  rational->numerator = numerator;
  rational->denominator = denominator;
  return (Value)rational;
}

/* The two have no common factor, but the denominator may have any sign. */
static Value from_coprimes(Value numerator, Value denominator) {
  if (integer_sign(denominator) == 0) raise_zero_division();
  if (integer_sign(denominator) > 0) return in_lowest_terms(numerator, denominator);
  return in_lowest_terms(integer_negate(numerator), integer_negate(denominator));
}

static Value cancel(Value n, Value factor) { return factor == ONE ? n : integer_divide(n, factor); }

Value rational_new(Value numerator, Value denominator) {
  Value common = integer_gcd(numerator, denominator);
  return from_coprimes(cancel(numerator, common), cancel(denominator, common));
}

Value rational_from_exact(Value v) { return value_is_integer(v) ? in_lowest_terms(v, ONE) : v; }

Value rational_from_double(double d) {
  int exponent = 0;
  Value significand = integer_from_double(ldexp(frexp(d, &exponent), DBL_MANT_DIG));
  exponent -= DBL_MANT_DIG;
  return rational_new(integer_shift(significand, max_int(exponent, 0)), integer_shift(ONE, max_int(-exponent, 0)));
}

Value exact_negate(Value v) { return in_lowest_terms(integer_negate(exact_numerator(v)), exact_denominator(v)); }
Value exact_abs(Value v) { return exact_sign(v) < 0 ? exact_negate(v) : rational_from_exact(v); }

static Value combine(Value a, Value b, Value (*operation)(Value a, Value b)) {
  Value shared = integer_gcd(exact_denominator(a), exact_denominator(b));
  Value only_in_a = cancel(exact_denominator(a), shared), only_in_b = cancel(exact_denominator(b), shared);
  Value numerator =
      operation(integer_multiply(exact_numerator(a), only_in_b), integer_multiply(exact_numerator(b), only_in_a));
  Value common = integer_gcd(numerator, shared);
  return in_lowest_terms(cancel(numerator, common), integer_multiply(only_in_a, cancel(exact_denominator(b), common)));
}

Value exact_add(Value a, Value b) { return combine(a, b, integer_add); }
Value exact_subtract(Value a, Value b) { return combine(a, b, integer_subtract); }

static Value scaled_by(Value a, Value numerator, Value denominator) {
  Value first = integer_gcd(exact_numerator(a), denominator), second = integer_gcd(numerator, exact_denominator(a));
  return from_coprimes(integer_multiply(cancel(exact_numerator(a), first), cancel(numerator, second)),
                       integer_multiply(cancel(exact_denominator(a), second), cancel(denominator, first)));
}

Value exact_multiply(Value a, Value b) { return scaled_by(a, exact_numerator(b), exact_denominator(b)); }
Value exact_divide(Value a, Value b) { return scaled_by(a, exact_denominator(b), exact_numerator(b)); }

Value exact_power(Value base, Value exponent) {
  Value top = integer_power(exact_numerator(base), integer_abs(exponent));
  Value bottom = integer_power(exact_denominator(base), integer_abs(exponent));
  return integer_sign(exponent) < 0 ? from_coprimes(bottom, top) : in_lowest_terms(top, bottom);
}

int exact_compare(Value a, Value b) {
  return integer_compare(integer_multiply(exact_numerator(a), exact_denominator(b)),
                         integer_multiply(exact_numerator(b), exact_denominator(a)));
}
