/* Reading numbers from Strings. The syntax is checked here, and the digits, less their underscores, go to GMP or
 * to strtod, which rounds exactly. */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "base/ascii.h"
#include "core/numeric/complex.h"

/* Every String ends with a NUL, which no rule here accepts, so only the final check looks at the size. */

enum { NOT_A_DIGIT = 36 };

static char lowercase(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

static int digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  c = lowercase(c);
  return c >= 'a' && c <= 'z' ? c - 'a' + 10 : NOT_A_DIGIT;
}

static const char *skip_spaces(const char *at) {
  while (ascii_is_space(*at)) at++;
  return at;
}

static const char *skip_sign(const char *at) { return at + (*at == '+' || *at == '-'); }

/* One underscore may stand between two digits. */
static const char *skip_digits(const char *at, int base) {
  while (digit_value(*at) < base) at += at[1] == '_' && digit_value(at[2]) < base ? 2 : 1;
  return at;
}

static const char *without_underscores(const char *start, const char *end) {
  char *copy = heap_allocate(SPACE_BYTES, end - start + 1);
  for (char *to = copy; start < end; start++) {
    if (*start != '_') *to++ = *start;
  }
  return copy;
}

static void check_text(Value string) {
  EncodingId encoding = string_encoding(string);
  if (!encoding_is_ascii_compatible(encoding)) {
    raise_error(compatibility_error_class, "ASCII incompatible encoding: %s", encoding_name(encoding));
  }
}

/* For the strict forms: the number, from `start` to `end`, must be all that there is. */
static bool is_whole(Value string, const char *start, const char *end) {
  return start < end && skip_spaces(end) == string_end(string);
}

static NORETURN void raise_invalid(Value string, const char *function) {
  raise_error(classes.argument_error, "invalid value for %s(): %s", function, string_bytes(string_inspect(string)));
}

static void check_is_whole(Value string, const char *start, const char *end, const char *function) {
  if (!is_whole(string, start, end)) raise_invalid(string, function);
}

/* Integers */

static int base_of_prefix(const char *at) {
  if (at[0] != '0') return 0;
  switch (lowercase(at[1])) {
  case 'b': return 2;
  case 'o': return 8;
  case 'd': return 10;
  case 'x': return 16;
  default: return 0;
  }
}

/* A `wanted` base that is not positive gives way to a prefix, and is otherwise negated. */
static int choose_base(const char *at, int wanted) {
  if (wanted > 0) return wanted;
  if (at[0] == '0' && at[1]) return base_of_prefix(at) ? base_of_prefix(at) : 8;
  return wanted < -1 ? (int)min_int(-(int64_t)wanted, INT32_MAX) : 10;
}

static Value read_digits(const char *start, const char *end, int base) {
  int64_t n = 0;
  for (const char *at = start; at < end; at++) {
    if (n > FIXNUM_MAX / NOT_A_DIGIT) return integer_from_digits(without_underscores(start, end), base);
    if (*at != '_') n = n * base + digit_value(*at);
  }
  return integer_from_int64(n);
}

/* What nearly every integer is written as: a few decimal digits, with no leading zero. Otherwise nil. */
static Value plain_integer(Value string) {
  enum { MOST_DIGITS = 18 };
  const char *at = string_bytes(string);
  if (string_bytesize(string) > MOST_DIGITS || *at < '1' || *at > '9') return VALUE_NIL;
  int64_t n = 0;
  while (ascii_is_digit(*at)) n = n * 10 + (*at++ - '0');
  return at == string_end(string) ? value_from_int(n) : VALUE_NIL;
}

/* nil if it is `strict` and there is something else. */
static Value read_integer(Value string, int base, bool strict) {
  Value plain = base == 0 || base == 10 ? plain_integer(string) : VALUE_NIL;
  if (!value_is_nil(plain)) return plain;
  const char *sign = skip_spaces(string_bytes(string)), *start = skip_sign(sign);
  base = choose_base(start, base);
  if (base < 2 || base > NOT_A_DIGIT) raise_error(classes.argument_error, "invalid radix %d", base);
  if (base_of_prefix(start) == base) start += 2;
  const char *end = skip_digits(start, base);
  if (strict && !is_whole(string, start, end)) return VALUE_NIL;
  bool negative = *sign == '-';
  Value magnitude = read_digits(start, end, base);
  return negative ? integer_negate(magnitude) : magnitude;
}

Value integer_parse(Value string, int base, bool strict) {
  check_text(string);
  Value integer = read_integer(string, base, strict);
  if (value_is_nil(integer)) raise_invalid(string, "Integer");
  return integer;
}

Value integer_if_spelled(Value string) { return read_integer(string, 0, true); }

/* Floats */

static const char *skip_exponent(const char *at, char letter) {
  if (lowercase(*at) != letter) return at;
  const char *digits = skip_sign(at + 1), *end = skip_digits(digits, 10);
  return end > digits ? end : at;
}

/* Either side of the point may be empty, but not both. */
static const char *skip_float(const char *start, int base) {
  const char *end = skip_digits(start, base);
  if (*end == '.' && (end > start || digit_value(end[1]) < base)) end = skip_digits(end + 1, base);
  return end > start ? skip_exponent(end, base == 16 ? 'p' : 'e') : start;
}

/* Few enough digits make an exact integer, and its quotient by an exact power of ten is rounded only once. */
static double nearest_double(const char *sign, const char *end) {
  int64_t digits = 0, places = -1;
  const char *at = skip_sign(sign);
  for (const char *limit = at + min_int(end - at, DBL_DIG); at < limit && (ascii_is_digit(*at) || *at == '.'); at++) {
    places += places >= 0 || *at == '.';
    if (*at != '.') digits = digits * 10 + (*at - '0');
  }
  if (at < end) return strtod(without_underscores(sign, end), NULL);
  double magnitude = (double)digits / exact_powers_of_ten[max_int(places, 0)];
  return *sign == '-' ? -magnitude : magnitude;
}

/* NaN if it is `strict` and there is something else. */
static double read_double(Value string, bool strict) {
  const char *sign = skip_spaces(string_bytes(string)), *start = skip_sign(sign);
  bool is_hexadecimal = base_of_prefix(start) == 16 && (strict || start > sign);
  if (is_hexadecimal) start += 2;
  const char *end = skip_float(start, is_hexadecimal ? 16 : 10);
  if (strict && !is_whole(string, start, end)) return NAN;
  return end > start ? nearest_double(sign, end) : 0.0;
}

double float_parse(Value string, bool strict) {
  check_text(string);
  double d = read_double(string, strict);
  if (!isnan(d)) return d;
  if (memchr(string_bytes(string), 0, string_bytesize(string)))
    raise_error(classes.argument_error, "string for Float contains null byte");
  raise_invalid(string, "Float");
}

Value float_if_spelled(Value string) {
  double d = read_double(string, true);
  return isnan(d) ? VALUE_NIL : value_from_double(d);
}

/* Rationals */

/* A decimal such as 1.5e3, exactly. From `start` to `end` is what skip_float accepts, or less. */
static Value read_decimal(const char *start, const char *end) {
  const char *point = skip_digits(start, 10);
  const char *letter = point < end && *point == '.' ? skip_digits(point + 1, 10) : point;
  Value digits = read_digits(start, point, 10), ten = value_from_int(10), exponent = value_from_int(0);
  if (letter > point) {
    Value places = value_from_int((int64_t)strlen(without_underscores(point + 1, letter)));
    digits = integer_add(integer_multiply(digits, integer_power(ten, places)), read_digits(point + 1, letter, 10));
    exponent = integer_negate(places);
  }
  if (letter < end) {
    Value written = read_digits(skip_sign(letter + 1), end, 10);
    if (value_is_bignum(written)) return rational_from_double(letter[1] == '-' ? 0.0 : HUGE_VAL);
    exponent = letter[1] == '-' ? integer_subtract(exponent, written) : integer_add(exponent, written);
  }
  if (digits == value_from_int(0)) return rational_from_exact(digits); /* The power alone could take minutes. */
  return exact_multiply(digits, exact_power(ten, exponent));
}

/* As skip_float, but a point that no digit follows is the end. */
static const char *skip_decimal(const char *start) {
  const char *point = skip_digits(start, 10);
  return point > start && *point == '.' && digit_value(point[1]) >= 10 ? point + 1 : skip_float(start, 10);
}

Value rational_parse(Value string, bool strict) {
  check_text(string);
  const char *sign = skip_spaces(string_bytes(string)), *start = skip_sign(sign), *slash = skip_decimal(start);
  const char *end = slash > start && *slash == '/' ? skip_decimal(slash + 1) : slash;
  if (end == slash + 1) end = slash;
  if (strict) check_is_whole(string, start, end, "convert");
  if (end == start) return rational_from_exact(value_from_int(0));
  Value number = read_decimal(start, slash);
  if (end > slash) number = exact_divide(number, read_decimal(slash + 1, end));
  return *sign == '-' ? exact_negate(number) : number;
}

/* Complex numbers */

static bool is_imaginary_unit(char c) { return lowercase(c) == 'i' || lowercase(c) == 'j'; }

/* An Integer, a Float or a Rational, as it is written, which `*at` is moved past; or nil. */
static Value read_part(const char **at) {
  const char *sign = *at, *start = skip_sign(sign), *whole_end = skip_digits(start, 10), *end = skip_decimal(start);
  if (end == start) return VALUE_NIL;
  if (end[-1] == '.') end--;
  const char *fraction_end = *end == '/' ? skip_digits(end + 1, 10) : end;
  bool is_fraction = fraction_end > end + 1;
  *at = is_fraction ? fraction_end : end;
  if (!is_fraction && end > whole_end) return value_from_double(nearest_double(sign, end));
  Value part = is_fraction ? exact_divide(read_decimal(start, end), read_digits(end + 1, fraction_end, 10))
                           : read_digits(start, end, 10);
  return *sign == '-' ? part_negate(part) : part;
}

/* The same for a part, which may be just a sign, and the `i` after it. */
static Value read_imaginary_part(const char **at) {
  const char *end = *at;
  Value part = read_part(&end);
  if (value_is_nil(part)) {
    part = value_from_int(*end == '-' ? -1 : 1);
    end = skip_sign(end);
  }
  if (!is_imaginary_unit(*end)) return VALUE_NIL;
  *at = end + 1;
  return part;
}

static Value read_complex(const char **at) {
  Value zero = value_from_int(0), imaginary = read_imaginary_part(at);
  if (!value_is_nil(imaginary)) return complex_new(zero, imaginary);
  Value real = read_part(at);
  if (value_is_nil(real)) return complex_new(zero, zero);
  const char *after_mark = *at + 1;
  Value angle = **at == '@' ? read_part(&after_mark) : VALUE_NIL;
  if (!value_is_nil(angle)) {
    *at = after_mark;
    return complex_from_polar(real, angle);
  }
  if (skip_sign(*at) > *at) imaginary = read_imaginary_part(at);
  return complex_new(real, value_is_nil(imaginary) ? zero : imaginary);
}

Value complex_parse(Value string, bool strict) {
  check_text(string);
  if (strict && memchr(string_bytes(string), 0, string_bytesize(string)))
    raise_error(classes.argument_error, "string contains null byte");
  const char *start = skip_spaces(string_bytes(string)), *end = start;
  Value number = read_complex(&end);
  if (strict) check_is_whole(string, start, end, "convert");
  return number;
}
