/* The text that Time.new takes: what Time#inspect prints, or ISO 8601's full date and time. */
#include "base/ascii.h"
#include "core/io/io.h"
#include "core/numeric/rational.h"
#include "core/time/time.h"

static const char digits[] = "0123456789", spaces[] = " \t\n\v\f\r";

enum { SHOWN_AFTER_MISTAKE = 11 };

static Value number_of(const char *text, size_t size) {
  enum { MOST_FIXNUM_DIGITS = 18 };
  int64_t number = 0;
  size_t read = 0;
  for (; read < size && read < MOST_FIXNUM_DIGITS && ascii_is_digit(text[read]); read++)
    number = number * 10 + text[read] - '0';
  if (read == size) return value_from_int(number);
  return integer_parse(string_new(text, (int64_t)size, ENCODING_US_ASCII), 10, false);
}

/* `*at` is on the character before the number. */
static Value take_two_digits(const char **at, const char *name) {
  const char *mark = *at;
  if (!ascii_is_digit(mark[1]) || !ascii_is_digit(mark[2]) || ascii_is_digit(mark[3]))
    raise_error(classes.argument_error, "two digits %s is expected%s: %.*s", name,
                *mark == '-'   ? " after '-'"
                : *mark == ':' ? " after ':'"
                               : "",
                SHOWN_AFTER_MISTAKE, mark);
  *at += 3;
  return number_of(mark + 1, 2);
}

static Value take_year(const char **at, Value text) {
  size_t sign = **at == '-' || **at == '+', count = strspn(*at + sign, digits);
  if (!count) raise_error(classes.argument_error, "can't parse: %s", inspect_text(text));
  if (count + sign < 4)
    raise_error(classes.argument_error, "year must be 4 or more digits: %.*s", (int)count, *at + sign);
  *at += sign + count;
  return number_of(string_bytes(text), sign + count);
}

static void expect_colon(const char *start, const char *at, const char *read, const char *wanted) {
  int size = (int)(at + 1 - start);
  if (*at == '.') raise_error(classes.argument_error, "fraction %s is not supported: %.*s", read, size, start);
  if (*at != ':') raise_error(classes.argument_error, "missing %s part: %.*s", wanted, size, start);
}

/* Returns what follows. */
static const char *parse_clock(const char *at, int64_t precision, Value fields[]) {
  const char *start = at + 1;
  fields[FIELD_HOUR] = take_two_digits(&at, "hour");
  expect_colon(start, at, "hour", "min");
  fields[FIELD_MINUTE] = take_two_digits(&at, "min");
  expect_colon(start, at, "min", "sec");
  fields[FIELD_SECOND] = take_two_digits(&at, "sec");
  if (*at != '.') return at;
  int64_t count = (int64_t)strspn(++at, digits), kept = precision < 0 ? count : min_int(count, precision);
  if (!count) raise_error(classes.argument_error, "subsecond expected after dot: %.*s", (int)(at + 1 - start), start);
  Value fraction = rational_new(number_of(at, kept), integer_power(value_from_int(10), value_from_int(kept)));
  fields[FIELD_SECOND] = exact_add(fields[FIELD_SECOND], fraction);
  return at + count;
}

static Value parse_zone(const char *at) {
  at += strspn(at, spaces);
  size_t size = strcspn(at, spaces);
  if (at[size]) raise_error(classes.argument_error, "can't parse at: %s", at + size + strspn(at + size, spaces));
  return size ? string_new(at, (int64_t)size, ENCODING_US_ASCII) : VALUE_NIL;
}

Value time_parse(Value text, int64_t precision, Value fields[FIELD_COUNT]) {
  if (!encoding_is_ascii_compatible(string_encoding(text)))
    raise_error(classes.argument_error, "time string should have ASCII compatible encoding");
  text = string_copy(text);
  const char *at = string_bytes(text);
  if (strlen(at) != (size_t)string_bytesize(text) || (*at && ascii_is_space(string_end(text)[-1])))
    raise_error(classes.argument_error, "can't parse: %s", inspect_text(text));
  for (int i = 0; i < FIELD_COUNT; i++) fields[i] = VALUE_NIL;
  fields[FIELD_YEAR] = take_year(&at, text);
  if (!*at) return VALUE_NIL;
  if (*at == '-') fields[FIELD_MONTH] = take_two_digits(&at, "mon");
  if (*at == '-') fields[FIELD_DAY] = take_two_digits(&at, "mday");
  size_t gap = *at == 'T' ? 1 : strspn(at, spaces);
  if (!value_is_nil(fields[FIELD_DAY]) && gap && ascii_is_digit(at[gap]))
    at = parse_clock(at + gap - 1, precision, fields);
  Value zone = parse_zone(at);
  if (value_is_nil(zone) && value_is_nil(fields[FIELD_HOUR]))
    raise_error(classes.argument_error, "no time information");
  return zone;
}
