/* A Rational is two Integers in lowest terms, the second positive. An "exact" number is an Integer or a Rational:
 * the functions here take either, call no method, and give a Rational. */
#ifndef CORE_NUMERIC_RATIONAL_H
#define CORE_NUMERIC_RATIONAL_H
#include "core/numeric/integer.h"

typedef struct {
  Data data;
  Value numerator, denominator;
} Rational;

extern const DataType rational_type;
extern Class *rational_class;

static inline bool value_is_rational(Value v) { return value_is_data(v, &rational_type); }
static inline bool value_is_exact(Value v) { return value_is_integer(v) || value_is_rational(v); }
static inline Value exact_numerator(Value v) { return value_is_integer(v) ? v : ((Rational *)v)->numerator; }
static inline Value exact_denominator(Value v) {
  return value_is_integer(v) ? value_from_int(1) : ((Rational *)v)->denominator;
}
static inline bool exact_is_whole(Value v) { return exact_denominator(v) == value_from_int(1); }
static inline int exact_sign(Value v) { return integer_sign(exact_numerator(v)); }
static inline Value exact_floor(Value v) { return integer_divide(exact_numerator(v), exact_denominator(v)); }
static inline double exact_to_double(Value v) {
  return integer_ratio_to_double(exact_numerator(v), exact_denominator(v));
}
/* Whether `v`, which may be anything, is 0 or 0r. */
static inline bool value_is_exact_zero(Value v) { return value_is_exact(v) && exact_sign(v) == 0; }
/* `v`, which may be anything, unless it is a Rational that an Integer can stand for. */
static inline Value value_simplified(Value v) {
  return value_is_rational(v) && exact_is_whole(v) ? exact_numerator(v) : v;
}

/* rational_new, which reduces and raises ZeroDivisionError, is in object/upcalls.h. */
Value rational_from_exact(Value v);
/* Its exact value. Raises FloatDomainError. */
Value rational_from_double(double d);

Value exact_negate(Value v);
Value exact_abs(Value v);
Value exact_add(Value a, Value b);
Value exact_subtract(Value a, Value b);
Value exact_multiply(Value a, Value b);
Value exact_divide(Value a, Value b);
/* `exponent` is an Integer of either sign. */
Value exact_power(Value base, Value exponent);
/* -1, 0 or 1. */
int exact_compare(Value a, Value b);

/* rounding.c: the nearest Integer, a tie going away from zero. */
Value exact_round(Value v);
/* rounding.c: true only if `v` has no more decimal places than that, and always if it has far fewer. */
bool exact_fits_places(Value v, Value places);
/* parsing.c: String#to_r or, with `strict`, Rational(). */
Value rational_parse(Value string, bool strict);
#endif
