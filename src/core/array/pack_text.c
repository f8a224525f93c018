/* The directives that turn bytes into printable text and back: Base64 (RFC 4648), uuencoding and
 * quoted-printable (RFC 2045). */
#include <ctype.h>

#include "core/array/pack_format.h"

enum { DEFAULT_BYTES_A_LINE = 45, MOST_UUENCODED_BYTES_A_LINE = 63, DEFAULT_QUOTED_LINE = 72 };

static const char base64_digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char uu_digits[] = "`!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_";

/* 0 past the end. */
static uint8_t byte_at(Value string, int64_t offset) {
  return offset < string_bytesize(string) ? string_bytes(string)[offset] : 0;
}

/* Four digits for every three of the bytes in `start...end`. */
static void encode_groups(Value out, Value source, int64_t start, int64_t end, const char *digits, char padding) {
  for (int64_t at = start; at < end; at += 3) {
    int size = (int)min_int(end - at, 3);
    uint32_t group = 0;
    for (int i = 0; i < size; i++) group |= (uint32_t)byte_at(source, at + i) << (16 - 8 * i);
    char text[4] = {padding, padding, padding, padding};
    for (int i = 0; i <= size; i++) text[i] = digits[group >> (18 - 6 * i) & 63];
    string_append_bytes(out, text, sizeof text);
  }
}

static int64_t bytes_a_line(int64_t count) { return count <= 2 ? DEFAULT_BYTES_A_LINE : count / 3 * 3; }

void base64_encode(Value out, Value source, int64_t line) {
  int64_t size = string_bytesize(source), step = line == 0 ? size : min_int(bytes_a_line(line), size);
  for (int64_t at = 0; at < size; at += step) {
    encode_groups(out, source, at, min_int(at + step, size), base64_digits, '=');
    if (line != 0) string_append_byte(out, '\n');
  }
}

void uuencode(Value out, Value source, int64_t line) {
  int64_t size = string_bytesize(source), step = min_int(bytes_a_line(line), MOST_UUENCODED_BYTES_A_LINE);
  for (int64_t at = 0; at < size; at += step) {
    int64_t end = min_int(at + step, size);
    string_append_byte(out, uu_digits[end - at]);
    encode_groups(out, source, at, end, uu_digits, '`');
    string_append_byte(out, '\n');
  }
}

void quoted_printable_encode(Value out, Value source, int64_t line) {
  int64_t size = string_bytesize(source), longest = line <= 1 ? DEFAULT_QUOTED_LINE : line, column = 0;
  for (int64_t at = 0; at < size; at++) {
    uint8_t byte = byte_at(source, at);
    if (byte == '\n') {
      /* Blanks at the end of a line would be lost in transit. */
      bool follows_blank = column > 0 && isblank(byte_at(source, at - 1));
      string_append_text(out, follows_blank ? "=\n\n" : "\n");
      column = 0;
    } else if (byte == '\t' || (byte >= ' ' && byte <= '~' && byte != '=')) {
      string_append_byte(out, byte);
      column++;
    } else {
      string_append_printf(out, "=%02X", byte);
      column += 3;
    }
    if (column > longest || (column > 0 && at == size - 1)) {
      string_append_text(out, "=\n");
      column = 0;
    }
  }
}

/* -1 if it is not one. */
static int base64_digit_value(uint8_t digit) {
  if (digit >= 'A' && digit <= 'Z') return digit - 'A';
  if (digit >= 'a' && digit <= 'z') return digit - 'a' + 26;
  if (digit >= '0' && digit <= '9') return digit - '0' + 52;
  return digit == '+' ? 62 : digit == '/' ? 63 : -1;
}

typedef struct {
  Value out;
  uint32_t bits;
  int bit_count; /* 0 between groups; 6, 4 and 2 after their first, second and third digits. */
} Sextets;

static void add_sextet(Sextets *sextets, int value) {
  sextets->bits = sextets->bits << 6 | value;
  sextets->bit_count += 6;
  if (sextets->bit_count < 8) return;
  sextets->bit_count -= 8;
  string_append_byte(sextets->out, (int)(sextets->bits >> sextets->bit_count));
  sextets->bits &= (1U << sextets->bit_count) - 1;
}

/* Whether just the padding that the last group needs is left from `at`, and that group has no stray bits. */
static bool ends_canonically(const Sextets *sextets, Value source, int64_t at) {
  int64_t padding = sextets->bit_count / 2;
  return padding < 3 && sextets->bits == 0 && string_bytesize(source) - at == padding &&
         memcmp(string_bytes(source) + at, "==", padding) == 0;
}

Value base64_decode(Value source, int64_t *position, bool strict) {
  int64_t size = string_bytesize(source), at = *position;
  const char *start = string_bytes(source) + at, *padding = memchr(start, '=', size - at);
  Sextets sextets = {.out = string_with_capacity((padding ? padding - start : size - at) * 3 / 4, ENCODING_BINARY)};
  for (; at < size; at++) {
    int value = base64_digit_value(byte_at(source, at));
    if (value >= 0)
      add_sextet(&sextets, value);
    else if (strict || (byte_at(source, at) == '=' && (sextets.bit_count == 4 || sextets.bit_count == 2)))
      break;
  }
  if (strict && !ends_canonically(&sextets, source, at)) raise_error(classes.argument_error, "invalid base64");
  *position = strict ? size : at;
  return sextets.out;
}

static bool is_uu_digit(uint8_t byte) { return byte >= ' ' && byte <= '`'; }
static int uu_digit_value(uint8_t digit) { return (digit - ' ') & 63; }

Value uudecode(Value source, int64_t *position) {
  Value out = string_with_capacity(0, ENCODING_BINARY);
  int64_t at = *position, most = (string_bytesize(source) - at) * 3 / 4;
  while (byte_at(source, at) != ' ' && is_uu_digit(byte_at(source, at))) {
    int64_t size = min_int(uu_digit_value(byte_at(source, at++)), most - string_bytesize(out));
    int64_t end = string_bytesize(out) + size;
    Sextets sextets = {.out = out};
    for (int64_t digits = (size + 2) / 3 * 4; digits > 0; digits--)
      add_sextet(&sextets, is_uu_digit(byte_at(source, at)) ? uu_digit_value(byte_at(source, at++)) : 0);
    string_set_bytesize(out, end);
    /* A checksum may come before the end of the line. */
    if (at < string_bytesize(source) && byte_at(source, at) != '\r' && byte_at(source, at) != '\n') at++;
    at += byte_at(source, at) == '\r';
    at += byte_at(source, at) == '\n';
  }
  *position = at;
  return out;
}

static int hex_digit_value(uint8_t digit) { return isdigit(digit) ? digit - '0' : tolower(digit) - 'a' + 10; }

/* Decodes the escape at `at`, and returns its size; 0 if it is malformed. */
static int decode_escape(Value out, Value source, int64_t at) {
  uint8_t first = byte_at(source, at + 1), second = byte_at(source, at + 2);
  if (first == '\n') return 2;
  if (first == '\r' && second == '\n') return 3;
  if (!isxdigit(first) || !isxdigit(second)) return 0;
  string_append_byte(out, hex_digit_value(first) << 4 | hex_digit_value(second));
  return 3;
}

Value quoted_printable_decode(Value source, int64_t *position) {
  int64_t size = string_bytesize(source), at = *position;
  Value out = string_with_capacity(size - at, ENCODING_BINARY);
  for (int step = 1; step > 0 && at < size; at += step) {
    bool is_escape = byte_at(source, at) == '=';
    if (!is_escape) string_append_byte(out, byte_at(source, at));
    step = is_escape ? decode_escape(out, source, at) : 1;
  }
  /* From a malformed escape on, the text stands for itself. */
  string_append_bytes(out, string_bytes(source) + at, size - at);
  *position = size;
  return out;
}
