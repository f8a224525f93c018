/* Printing a double with the fewest digits that read back as the same double.
 *
 * The method is Raffaello Giulietti's Schubfach: scale the interval of reals that round to the double by a power
 * of ten that leaves it between one and ten units wide. It then holds at most one multiple of ten and at least one
 * integer, and the answer is the first of these if there is one, else the nearest of the second. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/numeric/numeric.h"

enum {
  FRACTION_BITS = DBL_MANT_DIG - 1,
  LEAST_BINARY_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG,
  LEAST_POWER = -292,
  GREATEST_POWER = 324,
  MOST_DIGITS = 17,
  LONGEST_PLAIN_INTEGER = DBL_DIG, /* Beyond these two, Ruby writes an exponent. */
  MOST_LEADING_ZEROS = 3,
};

/* These are rounded down, and exact over the range of a double's exponents. */
static int log2_of_power_of_ten(int n) { return (int)floor(n * (M_LN10 / M_LN2)); }
static int log10_of_power_of_two(int n, bool times_three_quarters) {
  return (int)floor(n * (M_LN2 / M_LN10) + (times_three_quarters ? -0.12493873660829995 : 0));
}

static __uint128_t compute_power_of_ten(int n) {
  Value power = integer_power(value_from_int(10), value_from_int(abs(n)));
  Value minus_numerator = n < 0 ? value_from_int(-1) : integer_negate(power);
  Value scaled = integer_shift(minus_numerator, 127 - log2_of_power_of_ten(n));
  Value ceiling = integer_negate(n < 0 ? integer_divide(scaled, power) : scaled);
  return (__uint128_t)integer_low_bits(integer_shift(ceiling, -64)) << 64 | integer_low_bits(ceiling);
}

/* The leading 128 bits, rounded up. A program prints numbers of few magnitudes, so each is made on first use. */
static __uint128_t power_of_ten(int n) {
  static __uint128_t powers[GREATEST_POWER - LEAST_POWER + 1];
  __uint128_t *power = &powers[n - LEAST_POWER];
  if (!*power) *power = compute_power_of_ten(n);
  return *power;
}

/* The top word of the product, made odd if that is inexact, which keeps comparisons with even numbers true. */
static uint64_t scale(__uint128_t power, uint64_t n) {
  __uint128_t product = (power >> 64) * n + (((__uint128_t)(uint64_t)power * n) >> 64);
  return (uint64_t)(product >> 64) | ((uint64_t)product > 1);
}

/* The arguments are in quarters. */
static uint64_t best_integer_between(uint64_t low, uint64_t exact, uint64_t high) {
  uint64_t below = exact / 4, round_below = below - below % 10;
  if (below >= 10) {
    if (round_below * 4 >= low) return round_below;
    if ((round_below + 10) * 4 <= high) return round_below + 10;
  }
  if (below * 4 < low) return below + 1;
  if ((below + 1) * 4 > high) return below;
  return below + (exact % 4 > 2 || (exact % 4 == 2 && below % 2));
}

Decimal shortest_decimal(double d) {
  uint64_t fraction = double_bits(d) & (((uint64_t)1 << FRACTION_BITS) - 1);
  int biased = (int)(double_bits(d) >> FRACTION_BITS);
  uint64_t quarters = 4 * (biased ? fraction | (uint64_t)1 << FRACTION_BITS : fraction);
  int binary_exponent = LEAST_BINARY_EXPONENT + (biased ? biased - 1 : 0);
  bool lower_is_nearer = fraction == 0 && biased > 1;
  bool excludes_ends = fraction % 2; /* A tie reads back as the even neighbour. */

  int exponent = log10_of_power_of_two(binary_exponent, lower_is_nearer);
  int shift = binary_exponent + log2_of_power_of_ten(-exponent) + 1;
  __uint128_t power = power_of_ten(-exponent);
  uint64_t low = scale(power, (quarters - 2 + lower_is_nearer) << shift) + excludes_ends;
  uint64_t high = scale(power, (quarters + 2) << shift) - excludes_ends;
  Decimal decimal = {best_integer_between(low, scale(power, quarters << shift), high), exponent};
  while (decimal.significand % 10 == 0) decimal = (Decimal){decimal.significand / 10, decimal.exponent + 1};
  return decimal;
}

/* `count` digits with the point after `point` of them, which may be beyond either end. */
static void append_plain(Value text, const char *digits, int count, int point) {
  int whole = (int)max_int(0, min_int(point, count));
  string_append_bytes(text, digits, whole);
  string_append_repeated(text, '0', point > 0 ? point - count : 1);
  string_append_byte(text, '.');
  string_append_repeated(text, '0', whole == count ? 1 : -point);
  string_append_bytes(text, digits + whole, count - whole);
}

static void append_decimal(Value text, Decimal decimal) {
  char buffer[MOST_DIGITS];
  int count = 0;
  for (uint64_t rest = decimal.significand; rest; rest /= 10) buffer[MOST_DIGITS - ++count] = (char)('0' + rest % 10);
  int point = count + decimal.exponent;
  bool is_plain = point >= -MOST_LEADING_ZEROS && (point <= LONGEST_PLAIN_INTEGER || point < count);
  append_plain(text, buffer + MOST_DIGITS - count, count, is_plain ? point : 1);
  if (!is_plain) string_append_printf(text, "e%+03d", point - 1);
}

Value float_to_string(double d) {
  Value text = string_with_capacity(sizeof "-0.e+000" + MOST_DIGITS, ENCODING_US_ASCII);
  if (signbit(d) && !isnan(d)) string_append_byte(text, '-');
  if (isfinite(d) && d != 0)
    append_decimal(text, shortest_decimal(fabs(d)));
  else
    string_append_text(text, isnan(d) ? "NaN" : d == 0 ? "0.0" : "Infinity");
  return text;
}
