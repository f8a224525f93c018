/* Kernel#sprintf's numbers. Each becomes a sign, a prefix and digits, which one function lays out. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "core/numeric/numeric.h"
#include "core/numeric/rational.h"
#include "core/string/format.h"

typedef struct {
  bool negative;
  const char *prefix;
  Value digits;
  int64_t least_digits;
  char fill; /* What extends the digits to the left. */
} Numeral;

static void append_numeral(Value text, Directive directive, Numeral numeral) {
  const char *sign = directive.plus ? "+" : directive.space ? " " : "";
  if (numeral.negative) sign = "-";
  int64_t room = directive.width - (*sign != 0) - (*numeral.prefix ? (int64_t)strlen(numeral.prefix) : 0);
  int64_t digits =
      max_int(string_bytesize(numeral.digits), directive.zero && !directive.left ? room : numeral.least_digits);
  if (!directive.left) string_append_repeated(text, ' ', room - digits);
  if (*sign) string_append_byte(text, *sign);
  if (*numeral.prefix) string_append_text(text, numeral.prefix);
  string_append_repeated(text, numeral.fill, digits - string_bytesize(numeral.digits));
  string_append_part(text, numeral.digits, 0, string_bytesize(numeral.digits));
  if (directive.left) string_append_repeated(text, ' ', room - digits);
}

static Numeral numeral_of(Value integer, int base) {
  Numeral numeral = {.prefix = "", .digits = integer_to_string(integer, base), .fill = '0'};
  numeral.negative = *string_bytes(numeral.digits) == '-';
  string_remove(numeral.digits, 0, numeral.negative);
  return numeral;
}

static const char DIGITS[] = "0123456789abcdef";

/* Rewrites a negative numeral in two's complement, as "..f01": one of the endless leading digits is kept. */
static void complement(Numeral *numeral, int base) {
  int64_t size = string_bytesize(numeral->digits);
  char *digits = string_writable(numeral->digits, size);
  int carry = 1;
  for (int64_t i = size - 1; i >= 0; i--) {
    int digit = base - 1 - (int)(strchr(DIGITS, digits[i]) - DIGITS) + carry;
    digits[i] = DIGITS[digit % base];
    carry = digit / base;
  }
  numeral->fill = DIGITS[base - 1];
  while (*digits == numeral->fill) digits++;
  numeral->digits = string_printf("%c%s", numeral->fill, digits);
  numeral->prefix = string_bytes(string_printf("%s..", base == 8 ? "" : numeral->prefix));
  numeral->least_digits -= 2;
  numeral->negative = false;
}

static int base_of(char conversion) {
  if (conversion == 'x' || conversion == 'X') return 16;
  if (conversion == 'b' || conversion == 'B') return 2;
  return conversion == 'o' ? 8 : 10;
}

static const char *prefix_for(Directive directive, Numeral numeral) {
  bool is_zero = string_bytesize(numeral.digits) && *string_bytes(numeral.digits) == '0';
  if (!directive.alternate || is_zero) return "";
  switch (directive.conversion) {
  case 'x': return "0x";
  case 'X': return "0X";
  case 'b': return "0b";
  case 'B': return "0B";
  case 'o': return directive.precision > string_bytesize(numeral.digits) ? "" : "0";
  default: return "";
  }
}

static Value call_kernel(Symbol name, Value argument) { return call1((Value)classes.kernel, name, argument); }

void format_integer(Value text, Directive directive, Value value) {
  if (!value_is_integer(value)) value = call_kernel(SYM("Integer"), value);
  int base = base_of(directive.conversion);
  Numeral numeral = numeral_of(value, base);
  numeral.prefix = prefix_for(directive, numeral);
  numeral.least_digits = directive.precision;
  if (numeral.negative && base != 10 && !directive.plus && !directive.space) complement(&numeral, base);
  if (value == value_from_int(0) && directive.precision == 0 && !(directive.alternate && base == 8))
    string_set_bytesize(numeral.digits, 0);
  if (directive.conversion == 'X') {
    numeral.digits = string_upcased(numeral.digits, NO_ARGS);
    if (numeral.fill == 'f') numeral.fill = 'F';
  }
  directive.zero &= directive.precision == UNSPECIFIED;
  append_numeral(text, directive, numeral);
}

static int64_t places_of(Directive directive) { return directive.precision == UNSPECIFIED ? 6 : directive.precision; }

static Numeral whole_numeral(Value integer, int64_t places) {
  Numeral numeral = numeral_of(integer, 10);
  if (places) string_append_byte(numeral.digits, '.');
  string_append_repeated(numeral.digits, '0', places);
  return numeral;
}

/* %f writes an Integer or a Rational exactly, however many digits that takes. */
static Numeral exact_numeral(Directive directive, Value number) {
  int64_t places = places_of(directive);
  if (exact_is_whole(number)) return whole_numeral(exact_numerator(number), places);
  /* If there is no room for them, that is known before they are calculated. */
  Value digits = string_with_capacity(places, ENCODING_US_ASCII);
  Value scale = integer_power(value_from_int(10), value_from_int(places));
  Numeral numeral = numeral_of(exact_round(exact_multiply(number, scale)), 10);
  numeral.negative = exact_sign(number) < 0;
  string_append_repeated(digits, '0', places + 1 - string_bytesize(numeral.digits));
  string_append(digits, numeral.digits);
  if (places) string_splice(digits, string_bytesize(digits) - places, 0, string_from_text("."));
  numeral.digits = digits;
  return numeral;
}

/* How many significant digits are written of a number whose first is at ten to the `exponent`. */
static int64_t significant_digits(Directive directive, int exponent) {
  int64_t precision = places_of(directive);
  if (directive.conversion == 'f') return precision + exponent + 1;
  return directive.conversion == 'e' || directive.conversion == 'E' ? precision + 1 : max_int(precision, 1);
}

/* CRuby guesses a number's decimal exponent from the tangent to log10 at 1.5. Outside 0..22 it scales by the guess,
 * even when that is one too high. */
static int scaling_exponent(double magnitude, int exponent) {
  int power = 0;
  double mantissa = frexp(magnitude, &power) * 2;
  int guess = (int)floor(log10(1.5) + (mantissa - 1.5) / (1.5 * M_LN10) + (power - 1) * log10(2));
  return guess < 0 || guess > 22 ? (int)max_int(guess, exponent) : exponent;
}

/* CRuby finds up to 14 digits by floating-point arithmetic. What lies within that arithmetic's error of a tie it takes
 * for the tie and rounds to even, so "%.2f" makes 2.68 of 2.675. The C library goes by the exact binary value, which is
 * a little lower. Returns the even neighbour of such a tie, and otherwise 0. */
static double settled_tie(Directive directive, double magnitude) {
  enum { MAX_DIGITS = 14 };
  if (magnitude == 0) return 0;
  int exponent = (int)floorl(log10l(magnitude));
  int64_t digits = significant_digits(directive, exponent);
  if (digits < 1 || digits > MAX_DIGITS) return 0;
  int scale = scaling_exponent(magnitude, exponent);
  double rest = scale > 0 ? magnitude / pow(10, scale) : magnitude * pow(10, -scale % 16) * pow(10, -scale & ~15);
  if (!isfinite(rest) || (directive.conversion == 'f' && digits + scale - exponent > MAX_DIGITS)) return 0;
  if (scale > exponent) rest *= 10;
  int roundings = 2 + __builtin_popcount(abs(scale) / 16) + (scale > exponent);
  double error = (roundings * rest + 7) * DBL_EPSILON * pow(10, (double)(digits - 1));
  int64_t kept = 0;
  for (int64_t i = 0; i < digits; i++) {
    if (i) rest *= 10;
    kept = kept * 10 + (int64_t)rest;
    rest -= floor(rest);
  }
  if (rest > 0.5 + error || rest < 0.5 - error) return 0;
  return (double)((long double)(kept + kept % 2) * powl(10, (long double)(exponent + 1 - digits)));
}

/* Beyond its first so many digits every double has only zeros, for which the C library would take four bytes each. */
static Value printed(Directive directive, double magnitude) {
  enum { MOST_DIGITS = DBL_MANT_DIG - DBL_MIN_EXP };
  const char format[] = {'%', directive.alternate ? '#' : '-', '.', '*', directive.conversion, '\0'};
  Value text = string_printf(format, (int)min_int(directive.precision, MOST_DIGITS), magnitude);
  char conversion = (char)(directive.conversion | 0x20);
  if (directive.precision <= MOST_DIGITS || (conversion == 'g' && !directive.alternate)) return text;
  int64_t size = (int64_t)strcspn(string_bytes(text), conversion == 'a' ? "pP" : "eE");
  Value longer = string_byte_slice(text, 0, size);
  string_append_repeated(longer, '0', directive.precision - MOST_DIGITS);
  string_append_text(longer, string_bytes(text) + size);
  return longer;
}

/* For "%.2f" and the like, where scaling leaves no doubt which way to round; otherwise nil. */
static Value short_fixed_digits(Directive directive, double magnitude) {
  enum { MOST_PLACES = 9 };
  int64_t places = directive.precision == UNSPECIFIED ? 6 : directive.precision;
  if (directive.conversion != 'f' || directive.alternate || places > MOST_PLACES) return VALUE_NIL;
  double scaled = magnitude * exact_powers_of_ten[places];
  if (scaled >= 1e11) return VALUE_NIL;
  int64_t units = (int64_t)(scaled + 0.5);
  if (fabs(scaled - (double)units) > 0.49) return VALUE_NIL;
  char text[16], *end = text + sizeof text, *at = end;
  for (int64_t written = 0; units || written <= places; written++, units /= 10) {
    if (places && written == places) *--at = '.';
    *--at = (char)('0' + units % 10);
  }
  return string_new(at, end - at, ENCODING_UTF_8);
}

static Value decimal_digits(Directive directive, double magnitude) {
  Value quick = short_fixed_digits(directive, magnitude);
  if (!value_is_nil(quick)) return quick;
  double settled = settled_tie(directive, magnitude);
  Value exact = printed(directive, magnitude);
  if (settled == 0) return exact;
  Value even = printed(directive, settled);
  if (settled > magnitude) return even;
  /* A whole number is rounded down by its exact value. Both then and where that is overruled, %g keeps its zeros. */
  bool is_whole = magnitude < 1e15 && magnitude == floor(magnitude);
  if (is_whole != string_equal(even, exact)) return exact;
  if (directive.alternate || (directive.conversion | 0x20) != 'g') return even;
  directive.alternate = true;
  Value padded = printed(directive, settled);
  const char *point = strchr(string_bytes(padded), '.');
  if (!ascii_is_digit(point[1])) string_remove(padded, point - string_bytes(padded), 1);
  return padded;
}

/* Without the "0x". The first digit is 1, even for a subnormal number or one that was rounded up. */
static Value hexadecimal_digits(Directive directive, double magnitude) {
  int exponent = 1;
  Value digits = printed(directive, magnitude == 0 ? 0 : frexp(magnitude, &exponent) * 2);
  string_remove(digits, 0, 2);
  if (*string_bytes(digits) == '2')
    string_set_byte(digits, 0, '1');
  else
    exponent--;
  string_set_bytesize(digits, string_bytesize(digits) - 2);
  string_append_printf(digits, "%+d", exponent);
  return digits;
}

void format_float(Value text, Directive directive, Value value) {
  if (directive.conversion == 'f' && value_is_exact(value)) {
    append_numeral(text, directive, exact_numeral(directive, value));
    return;
  }
  double d = float_value(value_is_float(value) ? value : call_kernel(SYM("Float"), value));
  Numeral numeral = {.negative = signbit(d) && !isnan(d), .prefix = "", .fill = '0'};
  if (!isfinite(d)) {
    numeral.digits = string_from_text(isnan(d) ? "NaN" : "Inf");
    directive.zero = false;
  } else if (directive.conversion == 'a' || directive.conversion == 'A') {
    numeral.prefix = directive.conversion == 'a' ? "0x" : "0X";
    numeral.digits = hexadecimal_digits(directive, fabs(d));
  } else {
    numeral.digits = decimal_digits(directive, fabs(d));
  }
  append_numeral(text, directive, numeral);
}
