/* Numbers and bytes as Marshal writes them. No size that the input claims is allocated before its bytes are there. */
#include <math.h>
#include <stdlib.h>

#include "core/marshal/marshal.h"
#include "core/numeric/numeric.h"

/* Writing */

void wire_put_number(Value out, int64_t number) {
  if (number > UINT32_MAX) raise_error(classes.argument_error, "long too big to dump");
  if (number >= INT8_MIN + NUMBER_BIAS && number <= INT8_MAX - NUMBER_BIAS) {
    string_append_byte(out, (uint8_t)(number + (number > 0 ? NUMBER_BIAS : number < 0 ? -NUMBER_BIAS : 0)));
    return;
  }
  char bytes[1 + NUMBER_MAX_BYTES];
  int count = 0;
  for (int64_t rest = number; rest != 0 && rest != -1; rest >>= 8) bytes[++count] = (char)rest;
  bytes[0] = (char)(number < 0 ? -count : count);
  string_append_bytes(out, bytes, 1 + count);
}

void wire_put_bytes(Value out, const char *bytes, int64_t size) {
  wire_put_number(out, size);
  string_append_bytes(out, bytes, size);
}

void wire_put_bignum(Value out, Value integer) {
  Value size = integer_abs(integer);
  int64_t words = (int64_t)(integer_magnitude_bits(size) + 15) / 16;
  string_append_byte(out, integer_sign(integer) < 0 ? '-' : '+');
  wire_put_number(out, words);
  for (int64_t i = 0; i < 2 * words; i++) {
    uint64_t limb = value_is_fixnum(size) ? integer_low_bits(size) : ((Bignum *)size)->limbs[i / 8];
    string_append_byte(out, (uint8_t)(limb >> i % 8 * 8));
  }
}

/* The shortest digits, with an exponent wherever more than three zeros would lead or any would trail. */
static void append_digits(Value text, double size) {
  Decimal decimal = shortest_decimal(size);
  Value digits = integer_to_string(integer_from_uint64(decimal.significand), 10);
  int count = (int)string_bytesize(digits), point = count + decimal.exponent;
  bool is_plain = point >= -3 && point <= count;
  int whole = is_plain ? (int)max_int(point, 0) : 1;
  string_append_bytes(text, whole ? string_bytes(digits) : "0", max_int(whole, 1));
  if (whole < count) string_append_byte(text, '.');
  if (is_plain) string_append_repeated(text, '0', -point);
  string_append_text(text, string_bytes(digits) + whole);
  if (!is_plain) string_append_printf(text, "e%d", point - 1);
}

void wire_put_float(Value out, double d) {
  Value text = string_from_text(signbit(d) && !isnan(d) ? "-" : "");
  if (isfinite(d) && d != 0)
    append_digits(text, fabs(d));
  else
    string_append_text(text, isnan(d) ? "nan" : isinf(d) ? "inf" : "0");
  wire_put_bytes(out, string_bytes(text), string_bytesize(text));
}

/* Reading */

void raise_malformed(const char *detail) { raise_error(classes.argument_error, "dump format error (%s)", detail); }
static NORETURN void raise_too_short(void) { raise_error(classes.argument_error, "marshal data too short"); }

int wire_get_byte(Wire *wire) {
  if (value_is_string(wire->source)) {
    if (wire->offset == string_bytesize(wire->source)) raise_too_short();
    return (uint8_t)string_bytes(wire->source)[wire->offset++];
  }
  Value byte = call0(wire->source, SYM("getbyte"));
  if (value_is_nil(byte)) raise_error(classes.eof_error, "end of file reached");
  return (uint8_t)value_to_index(byte);
}

int64_t wire_get_number(Wire *wire) {
  int first = wire_get_byte(wire);
  if (first > INT8_MAX) first -= UINT8_MAX + 1;
  if (abs(first) > NUMBER_MAX_BYTES) return first > 0 ? first - NUMBER_BIAS : first + NUMBER_BIAS;
  int64_t number = 0;
  for (int i = 0; i < abs(first); i++) number |= (int64_t)wire_get_byte(wire) << 8 * i;
  return first < 0 ? number - ((int64_t)1 << 8 * -first) : number;
}

int64_t wire_get_count(Wire *wire) {
  int64_t count = wire_get_number(wire);
  if (count < 0) raise_malformed("negative size");
  return count;
}

static Value read_from_io(Value io, int64_t size) {
  enum { MOST_AT_ONCE = 1 << 20 };
  Value bytes = string_new("", 0, ENCODING_BINARY);
  while (string_bytesize(bytes) < size) {
    int64_t wanted = min_int(size - string_bytesize(bytes), MOST_AT_ONCE);
    Value piece = call1(io, SYM("read"), value_from_int(wanted));
    if (!value_is_nil(piece)) piece = value_to_str(piece);
    if (value_is_nil(piece) || string_bytesize(piece) != wanted) raise_too_short();
    string_append_bytes(bytes, string_bytes(piece), wanted);
  }
  return bytes;
}

static Value get_exactly(Wire *wire, int64_t size) {
  if (!value_is_string(wire->source)) return read_from_io(wire->source, size);
  if (size > string_bytesize(wire->source) - wire->offset) raise_too_short();
  wire->offset += size;
  return string_new(string_bytes(wire->source) + wire->offset - size, size, ENCODING_BINARY);
}

Value wire_get_bytes(Wire *wire) { return get_exactly(wire, wire_get_count(wire)); }

Value wire_get_bignum(Wire *wire) {
  bool negative = wire_get_byte(wire) == '-';
  Value bytes = get_exactly(wire, 2 * wire_get_count(wire));
  size_t count = string_bytesize(bytes) / sizeof(uint32_t) + 1;
  uint32_t *words = heap_allocate(SPACE_BYTES, count * sizeof(uint32_t));
  for (int64_t i = 0; i < string_bytesize(bytes); i++)
    words[i / 4] |= (uint32_t)(uint8_t)string_bytes(bytes)[i] << i % 4 * 8;
  return integer_from_words(words, count, negative);
}

/* strtod knows "inf" and "nan", and stops at the NUL after which Ruby 1.8 put further bits. */
double wire_get_float(Wire *wire) { return strtod(string_bytes(wire_get_bytes(wire)), NULL); }
