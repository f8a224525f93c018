/* Reading numbers from Strings. The syntax is checked here, and the digits, less their underscores, go to GMP or
 * to strtod, which rounds exactly. */
#include <stdlib.h>

#include "core/numeric/numeric.h"

/* Every String ends with a NUL, which no rule here accepts, so only the final check looks at the size. */

enum { NOT_A_DIGIT = 36 };

static bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
static char lowercase(char c) { return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c); }

static int digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  c = lowercase(c);
  return c >= 'a' && c <= 'z' ? c - 'a' + 10 : NOT_A_DIGIT;
}

static const char *skip_spaces(const char *at) {
  while (is_space(*at)) at++;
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
static void check_is_whole(Value string, const char *start, const char *end, const char *function) {
  if (start < end && skip_spaces(end) == string_bytes(string) + string_bytesize(string)) return;
  raise_error(classes.argument_error, "invalid value for %s(): %s", function, string_bytes(string_inspect(string)));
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

Value integer_parse(Value string, int base, bool strict) {
  check_text(string);
  const char *sign = skip_spaces(string_bytes(string)), *start = skip_sign(sign);
  base = choose_base(start, base);
  if (base < 2 || base > NOT_A_DIGIT) raise_error(classes.argument_error, "invalid radix %d", base);
  if (base_of_prefix(start) == base) start += 2;
  const char *end = skip_digits(start, base);
  if (strict) check_is_whole(string, start, end, "Integer");
  bool negative = *sign == '-';
  Value magnitude = read_digits(start, end, base);
  return negative ? integer_negate(magnitude) : magnitude;
}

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

double float_parse(Value string, bool strict) {
  check_text(string);
  if (strict && memchr(string_bytes(string), 0, string_bytesize(string)))
    raise_error(classes.argument_error, "string for Float contains null byte");
  const char *sign = skip_spaces(string_bytes(string)), *start = skip_sign(sign);
  bool is_hexadecimal = base_of_prefix(start) == 16 && (strict || start > sign);
  if (is_hexadecimal) start += 2;
  const char *end = skip_float(start, is_hexadecimal ? 16 : 10);
  if (strict) check_is_whole(string, start, end, "Float");
  return end > start ? strtod(without_underscores(sign, end), NULL) : 0.0;
}
