/* Array#pack. The output is only ever appended to or cut short, so a conversion that changes it does no harm. */
#include <ctype.h>

#include <inttypes.h>

#include "base/stop.h"
#include "core/array/array.h"
#include "core/array/pack_format.h"
#include "core/numeric/integer.h"

typedef struct {
  Value items, out;
  int64_t next;
} Packer;

static Value next_item(Packer *packer) {
  if (packer->next >= array_size(packer->items)) raise_error(classes.argument_error, "too few arguments");
  return array_at(packer->items, packer->next++);
}

static void pack_bits(Value out, const Directive *directive, uint64_t bits) {
  char bytes[sizeof bits];
  for (int i = 0; i < directive->width; i++) bytes[i] = (char)(bits >> directive_byte_shift(directive, i));
  string_append_bytes(out, bytes, directive->width);
}

static uint64_t float_bits(Value item, int width) {
  if (!value_is_float(item) && !value_is_kind_of(item, classes.numeric))
    raise_error(classes.type_error, "can't convert %s into Float", described_text(item));
  double number = value_to_double(item);
  if (width == sizeof number) return double_bits(number);
  float narrow = (float)number;
  uint32_t bits;
  memcpy(&bits, &narrow, sizeof bits);
  return bits;
}

/* The original UTF-8, of up to six bytes and with surrogates, which an encoding would refuse. */
static void pack_utf8(Value out, int64_t code) {
  if (code < 0 || code > INT32_MAX) raise_error(classes.range_error, "pack(U): value out of range");
  int trailing = 0;
  while (code >> (trailing ? 5 * trailing + 6 : 7)) trailing++;
  string_append_byte(out, (trailing ? 0xff80 >> trailing & 0xff : 0) | (int)(code >> 6 * trailing));
  while (trailing-- > 0) string_append_byte(out, 0x80 | (int)(code >> 6 * trailing & 0x3f));
}

static void pack_ber(Value out, Value integer) {
  if (integer_sign(integer) < 0) raise_error(classes.argument_error, "can't compress negative numbers");
  for (int64_t i = ((int64_t)integer_magnitude_bits(integer) - 1) / BER_BITS; i >= 0; i--) {
    int byte = i > 0 ? 0x80 : 0;
    for (int bit = 0; bit < BER_BITS; bit++) byte |= integer_bit(integer, i * BER_BITS + bit) << bit;
    string_append_byte(out, byte);
  }
}

static void pack_numbers(Packer *packer, const Directive *directive) {
  int64_t count = directive->has_star ? array_size(packer->items) - packer->next : directive->count;
  for (; count > 0; count--) {
    stop_if_asked();
    Value item = next_item(packer);
    switch (directive->kind) {
    case FIELD_FLOAT: pack_bits(packer->out, directive, float_bits(item, directive->width)); break;
    case FIELD_UTF_8: pack_utf8(packer->out, value_to_index(value_to_integer(item))); break;
    case FIELD_BER: pack_ber(packer->out, value_to_integer(item)); break;
    default: pack_bits(packer->out, directive, integer_low_bits(value_to_integer(item)));
    }
  }
}

static Value next_string_or_empty(Packer *packer) {
  Value item = next_item(packer);
  return value_is_nil(item) ? string_from_text("") : value_to_str(item);
}

static void pack_string(Value out, const Directive *directive, Value string) {
  int64_t size = string_bytesize(string);
  int64_t width = directive->has_star ? size + (directive->letter == 'Z') : directive->count;
  string_append_bytes(out, string_bytes(string), min_int(size, width));
  string_append_repeated(out, directive->letter == 'A' ? ' ' : 0, width - size);
}

static int digit_value(uint8_t character, int bits) {
  return (bits == 4 && isalpha(character) ? character + 9 : character) & ((1 << bits) - 1);
}

static void pack_digits(Value out, const Directive *directive, Value string) {
  int64_t wanted = directive->has_star ? string_bytesize(string) : directive->count;
  int64_t count = min_int(wanted, string_bytesize(string)), per_byte = 8 / directive->width;
  for (int64_t start = 0; start < count; start += per_byte) {
    int byte = 0;
    for (int64_t i = start; i < min_int(start + per_byte, count); i++)
      byte |= digit_value(string_bytes(string)[i], directive->width) << directive_digit_shift(directive, i);
    string_append_byte(out, byte);
  }
  /* CRuby pads a byte for every two missing digits, even when they are bits. */
  int64_t missing = wanted - count, spare_nibble = directive->width == 4 ? count % 2 : 0;
  if (missing > spare_nibble) string_append_repeated(out, 0, (missing - spare_nibble - 1) / 2 + 1);
}

static void pack_pointer(Packer *packer, const Directive *directive) {
  Value item = next_item(packer);
  if (!value_is_nil(item)) {
    item = value_to_str(item);
    if (directive->letter == 'P' && !directive->has_star && string_bytesize(item) < directive->count)
      raise_error(classes.argument_error, "too short buffer for P(%" PRId64 " for %" PRId64 ")", string_bytesize(item),
                  directive->count);
    if (!value_is_frozen(item)) string_writable(item, 0); /* Whoever gets the pointer may write through it. */
    if (value_is_nil(variable_get(packer->out, POINTEES))) variable_set(packer->out, POINTEES, array_new());
    array_push(variable_get(packer->out, POINTEES), item);
  }
  pack_bits(packer->out, directive, value_is_nil(item) ? 0 : (uintptr_t)string_bytes(item));
}

/* The count of `P` is the size of one buffer. */
static void pack_pointers(Packer *packer, const Directive *directive) {
  int64_t count = directive->has_star ? array_size(packer->items) - packer->next : directive->count;
  for (int64_t i = 0; i < (directive->letter == 'P' ? 1 : count); i++) pack_pointer(packer, directive);
}

static void move_to(Value out, int64_t size) {
  if (size < 0) raise_error(classes.argument_error, "X outside of string");
  if (size < string_bytesize(out))
    string_set_bytesize(out, size);
  else
    string_append_repeated(out, 0, size - string_bytesize(out));
}

static void pack_directive(Packer *packer, const Directive *directive) {
  Value out = packer->out;
  int64_t distance = directive->has_star ? 0 : directive->count;
  switch (directive->kind) {
  case FIELD_STRING: pack_string(out, directive, next_string_or_empty(packer)); break;
  case FIELD_DIGITS: pack_digits(out, directive, next_string_or_empty(packer)); break;
  case FIELD_BASE64: base64_encode(out, value_to_str(next_item(packer)), directive->count); break;
  case FIELD_UUENCODED: uuencode(out, value_to_str(next_item(packer)), directive->count); break;
  case FIELD_QUOTED_PRINTABLE: quoted_printable_encode(out, value_to_s(next_item(packer)), directive->count); break;
  case FIELD_POINTER: pack_pointers(packer, directive); break;
  case FIELD_SKIP: string_append_repeated(out, 0, distance); break;
  case FIELD_BACK: move_to(out, string_bytesize(out) - distance); break;
  case FIELD_POSITION: move_to(out, distance); break;
  default: pack_numbers(packer, directive);
  }
}

/* The result is text only if every directive writes text. */
static EncodingId encoding_after(EncodingId so_far, FieldKind kind) {
  if (kind == FIELD_BASE64 || kind == FIELD_UUENCODED || kind == FIELD_QUOTED_PRINTABLE) return so_far;
  return kind == FIELD_UTF_8 && so_far != ENCODING_BINARY ? ENCODING_UTF_8 : ENCODING_BINARY;
}

static Value output_buffer(Value given) {
  if (given == VALUE_UNDEF || value_is_nil(given)) return string_with_capacity(0, ENCODING_BINARY);
  if (!value_is_string(given)) raise_error(classes.type_error, "buffer must be String, not %s", class_text(given));
  check_not_frozen(given);
  return given;
}

static Value array_pack(Value self, Args args, UNUSED Block block) {
  Value buffer;
  take_keywords(&args, (const char *const[]){"buffer", NULL}, &buffer);
  if (args.count != 1) raise_arity(args.count, 1, 1);
  PackFormat format = {value_to_str(args.values[0]), "pack", 0};
  Packer packer = {self, output_buffer(buffer), 0};
  EncodingId encoding = ENCODING_US_ASCII;
  for (Directive directive; pack_format_next(&format, &directive);) {
    encoding = encoding_after(encoding, directive.kind);
    pack_directive(&packer, &directive);
  }
  if (encoding != ENCODING_BINARY) string_set_encoding(packer.out, encoding);
  return packer.out;
}

static const MethodDef pack_methods[] = {
    {"pack", .fn = array_pack, .min = 1, .max = 2},
    {0},
};

void array_pack_init(void) { define_methods(classes.array, pack_methods); }
