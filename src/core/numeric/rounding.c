/* floor, ceil, round and truncate, to a number of decimal places that may be negative.
 *
 * To a few places, a Float is treated as the decimal that it prints as: 2.675 rounds up to 2.68, although the
 * double is a little below 2.675. To many, scaling in doubles would lose too much, so its exact value is used. */
#include <float.h>
#include <math.h>
#include <strings.h>

#include "core/numeric/numeric.h"
#include "core/numeric/rational.h"

typedef enum { DOWNWARD, UPWARD, TOWARD_ZERO, HALF_UP, HALF_DOWN, HALF_EVEN } Rounding;

enum { MOST_PLACES_IN_DOUBLES = 14, SIGNIFICANT_DIGITS = DBL_DIG + 2 };

const double exact_powers_of_ten[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                      1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

static bool is_to_nearest(Rounding mode) { return mode >= HALF_UP; }

/* Whether to go away from zero, given how what is left over, which is not nothing, compares with one half. */
static bool rounds_away(Rounding mode, bool negative, int versus_half, bool is_odd) {
  if (!is_to_nearest(mode)) return mode == (negative ? DOWNWARD : UPWARD);
  if (versus_half) return versus_half > 0;
  return mode == HALF_UP || (mode == HALF_EVEN && is_odd);
}

/* Exactly */

static Value power_of_ten(int64_t exponent) { return integer_power(value_from_int(10), value_from_int(exponent)); }

/* `denominator` is positive. */
static Value round_ratio(Value numerator, Value denominator, Rounding mode) {
  bool negative = integer_sign(numerator) < 0;
  Value size = integer_abs(numerator);
  Value whole = integer_divide(size, denominator), rest = integer_modulo(size, denominator);
  int versus_half = integer_compare(integer_shift(rest, 1), denominator);
  if (integer_sign(rest) && rounds_away(mode, negative, versus_half, integer_is_odd(whole))) {
    whole = integer_add(whole, value_from_int(1));
  }
  return negative ? integer_negate(whole) : whole;
}

static Value round_integer(Value n, int places, Rounding mode) {
  if (places >= 0) return n;
  int64_t zeros = -(int64_t)places;
  bool vanishes = integer_sign(n) == 0 || !rounds_away(mode, integer_sign(n) < 0, -1, false);
  if (vanishes && (uint64_t)zeros > integer_magnitude_bits(n)) return value_from_int(0);
  Value unit = power_of_ten(zeros);
  return integer_multiply(round_ratio(n, unit, mode), unit);
}

static Value round_to_integer(Value exact, Rounding mode) {
  return round_ratio(exact_numerator(exact), exact_denominator(exact), mode);
}

Value exact_round(Value v) { return round_to_integer(v, HALF_UP); }

/* A denominator that divides any power of ten divides the one that has as many zeros as it has bits. */
bool exact_fits_places(Value v, Value places) {
  Value denominator = exact_denominator(v), bits = integer_from_uint64(integer_magnitude_bits(denominator));
  return integer_compare(places, bits) >= 0 &&
         integer_sign(integer_power_modulo(value_from_int(10), bits, denominator)) == 0;
}

static Value round_rational(Value number, Value places, Rounding mode) {
  if (!value_is_integer(places)) raise_error(classes.type_error, "not an integer");
  if (places == value_from_int(0)) return round_to_integer(number, mode);
  if (exact_fits_places(number, places)) return number;
  Value scale = exact_power(value_from_int(10), places);
  Value rounded = exact_divide(round_to_integer(exact_multiply(number, scale), mode), scale);
  return integer_sign(places) < 0 ? exact_numerator(rounded) : rounded;
}

static double round_exact_value(double d, int places, Rounding mode) {
  return exact_to_double(round_rational(rational_from_double(d), value_from_int(places), mode));
}

/* In doubles */

static double round_to_whole(double d, Rounding mode) {
  double size = fabs(d), whole = floor(size), rest = size - whole;
  bool is_odd = rest == 0.5 && fmod(whole, 2) != 0;
  return copysign(whole + (rest > 0 && rounds_away(mode, d < 0, (rest > 0.5) - (rest < 0.5), is_odd)), d);
}

/* The product may have been rounded either way, so each candidate is scaled back and compared with `d`. */
static double floor_scaled(double d, double scale) {
  double whole = floor(d * scale);
  return ((whole + 1) / scale <= d ? whole + 1 : whole) / scale;
}

/* The whole part is scaled apart from the fraction, so that more near-ties are told from ties. */
static double nearest_even_scaled(double size, double scale) {
  double fraction = (size - floor(size)) * scale, rest = fraction - floor(fraction);
  double whole = floor(size) * scale + floor(fraction);
  bool is_tie = rest == 0.5 || (whole + 0.5) / scale <= size;
  return (whole + (rest > 0.5 || (is_tie && fmod(whole, 2) != 0))) / scale;
}

static double nearest_scaled(double size, double scale, Rounding mode) {
  if (mode == HALF_EVEN) return nearest_even_scaled(size, scale);
  double whole = round(size * scale);
  if (mode == HALF_UP) return (whole + ((whole + 0.5) / scale <= size)) / scale;
  return (whole - ((whole - 0.5) / scale >= size)) / scale;
}

/* `mode` is not TOWARD_ZERO. Going upward trusts the product, as CRuby does: there 1.1.ceil(2) is 1.11. */
static double round_scaled(double d, double scale, Rounding mode) {
  if (is_to_nearest(mode)) return copysign(nearest_scaled(fabs(d), scale, mode), d);
  return mode == DOWNWARD ? floor_scaled(d, scale) : ceil(d * scale) / scale;
}

static double round_to_places(double d, int places, Rounding mode) {
  if (d == 0 || !isfinite(d)) return d;
  int exponent = 0;
  frexp(d, &exponent);
  /* A decimal digit is worth between three and four bits. */
  int fewest_whole_digits = exponent > 0 ? exponent / 4 : exponent / 3 - 1;
  if (places >= SIGNIFICANT_DIGITS - fewest_whole_digits) return d;
  if (exponent < 0 && places < -exponent / 4 && !rounds_away(mode, d < 0, -1, false)) return 0.0;
  if (mode == TOWARD_ZERO) mode = d < 0 ? UPWARD : DOWNWARD;
  return places > MOST_PLACES_IN_DOUBLES ? round_exact_value(d, places, mode)
                                         : round_scaled(d, exact_powers_of_ten[places], mode);
}

static Value round_float(double d, int places, Rounding mode) {
  if (places > 0) return value_from_double(round_to_places(d, places, mode));
  Rounding first = places < 0 && is_to_nearest(mode) ? TOWARD_ZERO : mode;
  return round_integer(integer_from_double(round_to_whole(d, first)), places, mode);
}

/* The methods */

static Value round_number(Value number, Args args, Rounding mode) {
  if (value_is_rational(number)) return round_rational(number, args_at(args, 0, value_from_int(0)), mode);
  if (!value_is_real(number)) number = convert_to_float(number);
  int places = args.count ? value_to_int32(args.values[0]) : 0;
  return value_is_float(number) ? round_float(float_value(number), places, mode) : round_integer(number, places, mode);
}

static Rounding tie_rule_named(Value half) {
  if (half == VALUE_UNDEF || value_is_nil(half)) return HALF_UP;
  Value name = value_is_symbol(half) ? string_from_symbol(symbol_value(half))
                                     : convert_if_possible(half, TYPE_STRING, "String", SYM("to_str"));
  const char *text = value_is_nil(name) ? "" : string_bytes(name);
  if (strcasecmp(text, "up") == 0) return HALF_UP;
  if (strcasecmp(text, "down") == 0) return HALF_DOWN;
  if (strcasecmp(text, "even") == 0) return HALF_EVEN;
  raise_error(classes.argument_error, "invalid rounding mode: %s", string_bytes(value_to_s(half)));
}

static Value number_round(Value self, Args args, UNUSED Block block) {
  Value half = VALUE_UNDEF;
  if (args.keywords) take_keywords(&args, (const char *const[]){"half", NULL}, &half);
  if (args.count > 1) raise_arity(args.count, 0, 1);
  return round_number(self, args, tie_rule_named(half));
}

static Value number_floor(Value self, Args args, UNUSED Block block) { return round_number(self, args, DOWNWARD); }
static Value number_ceil(Value self, Args args, UNUSED Block block) { return round_number(self, args, UPWARD); }
static Value number_truncate(Value self, Args args, UNUSED Block block) {
  return round_number(self, args, TOWARD_ZERO);
}

static const MethodDef methods[] = {
    {"floor", .fn = number_floor, .max = 1},
    {"ceil", .fn = number_ceil, .max = 1},
    {"truncate", .fn = number_truncate, .max = 1},
    {"round", .fn = number_round, .max = ARITY_UNLIMITED},
    {0},
};

void numeric_rounding_init(void) {
  define_methods(classes.numeric, methods);
  define_methods(classes.integer, methods);
  define_methods(classes.float_, methods);
  define_methods(rational_class, methods);
}
