/* String#unpack and #unpack1. Given a block, which might change the string, they read a copy. */
#include <inttypes.h>

#include "core/array/array.h"
#include "core/array/pack_format.h"

typedef struct {
  Value source;
  int64_t position;
  Value results;
  Block block; /* If it is given, it gets the results instead. */
  bool wants_one;
  Value pointees; /* An Array, or nil. */
} Unpacker;

static int64_t bytes_left(const Unpacker *unpacker) { return string_bytesize(unpacker->source) - unpacker->position; }
static const char *next_bytes(const Unpacker *unpacker) { return string_bytes(unpacker->source) + unpacker->position; }
static uint8_t take_byte(Unpacker *unpacker) { return string_bytes(unpacker->source)[unpacker->position++]; }
static bool is_satisfied(const Unpacker *unpacker) { return unpacker->wants_one && array_size(unpacker->results) > 0; }

static void emit(Unpacker *unpacker, Value result) {
  if (block_is_given(unpacker->block))
    yield1(unpacker->block, result);
  else
    array_push(unpacker->results, result);
}

static double float_from_bits(uint32_t bits) {
  float number;
  memcpy(&number, &bits, sizeof number);
  return number;
}

static Value take_fixed_width(Unpacker *unpacker, const Directive *directive) {
  uint64_t bits = 0;
  for (int i = 0; i < directive->width; i++)
    bits |= (uint64_t)take_byte(unpacker) << directive_byte_shift(directive, i);
  if (directive->kind == FIELD_UNSIGNED) return integer_from_uint64(bits);
  if (directive->kind == FIELD_FLOAT)
    return value_from_double(directive->width == sizeof(double) ? double_from_bits(bits) : float_from_bits(bits));
  int spare = (64 - 8 * directive->width) % 64;
  return integer_from_int64((int64_t)(bits << spare) >> spare);
}

/* All at once, so that an absurd count fails before it has filled the memory. */
static void add_nils(Unpacker *unpacker, int64_t count) {
  int64_t size = array_size(unpacker->results);
  array_resize(unpacker->results, size + min_int(count, unpacker->wants_one ? 1 : INT64_MAX - size));
}

static void unpack_fixed_width(Unpacker *unpacker, const Directive *directive) {
  int64_t available = bytes_left(unpacker) / directive->width,
          count = directive->has_star ? available : directive->count;
  for (int64_t i = 0; i < min_int(count, available) && !is_satisfied(unpacker); i++)
    emit(unpacker, take_fixed_width(unpacker, directive));
  if (count > available && !block_is_given(unpacker->block)) add_nils(unpacker, count - available);
}

static NORETURN void raise_malformed(void) { raise_error(classes.argument_error, "malformed UTF-8 character"); }

/* The original UTF-8, as Array#pack writes it. */
static Value take_utf8(Unpacker *unpacker) {
  int64_t left = bytes_left(unpacker), code = take_byte(unpacker);
  if (code < 0x80) return value_from_int(code);
  if (code < 0xc0 || code > 0xfd) raise_malformed();
  int size = __builtin_clz(~((uint32_t)code << 24));
  if (size > left)
    raise_error(classes.argument_error, "malformed UTF-8 character (expected %d bytes, given %" PRId64 " bytes)", size,
                left);
  code &= 0x7f >> size;
  for (int i = 1; i < size; i++) {
    uint8_t byte = take_byte(unpacker);
    if ((byte & 0xc0) != 0x80) raise_malformed();
    code = code << 6 | (byte & 0x3f);
  }
  if (code >> (size == 2 ? 7 : 5 * size - 4) == 0) raise_error(classes.argument_error, "redundant UTF-8 sequence");
  return value_from_int(code);
}

/* Shifting a large number for each byte would be quadratic. */
static Value long_ber(const char *bytes, int64_t size) {
  size_t count = size * BER_BITS / 32 + 2;
  uint32_t *words = heap_allocate(SPACE_BYTES, count * sizeof(uint32_t));
  for (int64_t bit = 0; size--; bit += BER_BITS) {
    uint64_t placed = (uint64_t)(bytes[size] & 0x7f) << bit % 32;
    words[bit / 32] |= (uint32_t)placed;
    words[bit / 32 + 1] = placed >> 32;
  }
  return integer_from_words(words, count, false);
}

/* VALUE_UNDEF if the string ends first. */
static Value take_ber(Unpacker *unpacker) {
  const char *bytes = next_bytes(unpacker);
  uint64_t number = 0;
  for (int64_t size = 1; bytes_left(unpacker) > 0; size++) {
    uint8_t byte = take_byte(unpacker);
    number = number << BER_BITS | (byte & 0x7f);
    if (byte < 0x80) return size * BER_BITS <= 64 ? integer_from_uint64(number) : long_ber(bytes, size);
  }
  return VALUE_UNDEF;
}

static void unpack_variable_width(Unpacker *unpacker, const Directive *directive, Value (*take)(Unpacker *)) {
  for (int64_t i = 0;
       (directive->has_star || i < directive->count) && bytes_left(unpacker) > 0 && !is_satisfied(unpacker); i++) {
    Value number = take(unpacker);
    if (number != VALUE_UNDEF) emit(unpacker, number);
  }
}

static Value take_string(Unpacker *unpacker, const Directive *directive) {
  const char *bytes = next_bytes(unpacker);
  int64_t width = directive->has_star ? bytes_left(unpacker) : min_int(directive->count, bytes_left(unpacker));
  int64_t size = directive->letter == 'Z' ? (int64_t)strnlen(bytes, width) : width;
  while (directive->letter == 'A' && size > 0 && (bytes[size - 1] == ' ' || bytes[size - 1] == 0)) size--;
  unpacker->position += directive->letter == 'Z' && directive->has_star ? min_int(size + 1, width) : width;
  return string_new(bytes, size, ENCODING_BINARY);
}

static Value take_digits(Unpacker *unpacker, const Directive *directive) {
  int64_t per_byte = 8 / directive->width, available = bytes_left(unpacker) * per_byte;
  int64_t count = directive->has_star ? available : min_int(directive->count, available);
  Value digits = string_with_capacity(count, ENCODING_US_ASCII);
  for (int64_t i = 0; i < count; i++) {
    uint8_t byte = next_bytes(unpacker)[i / per_byte];
    string_append_byte(digits,
                       "0123456789abcdef"[byte >> directive_digit_shift(directive, i) & ((1 << directive->width) - 1)]);
  }
  unpacker->position += (count + per_byte - 1) / per_byte;
  return digits;
}

/* Only an address that Array#pack wrote is followed, and only while its String is still there. */
static Value take_pointee(Unpacker *unpacker, const Directive *directive) {
  uintptr_t address = integer_low_bits(take_fixed_width(unpacker, directive));
  if (!address) return VALUE_NIL;
  if (value_is_nil(unpacker->pointees)) raise_error(classes.argument_error, "no associated pointer");
  for (int64_t i = 0; i < array_size(unpacker->pointees); i++) {
    Value pointee = array_at(unpacker->pointees, i);
    if ((uintptr_t)string_bytes(pointee) != address) continue;
    bool is_cut = directive->letter == 'P' && !directive->has_star && directive->count < string_bytesize(pointee);
    return is_cut ? string_new(string_bytes(pointee), directive->count, ENCODING_BINARY) : pointee;
  }
  raise_error(classes.argument_error, "non associated pointer");
}

static void unpack_pointers(Unpacker *unpacker, const Directive *directive) {
  int64_t count = directive->has_star ? INT64_MAX : directive->count;
  if (directive->letter == 'P') count = 1;
  for (; count > 0 && bytes_left(unpacker) >= directive->width && !is_satisfied(unpacker); count--)
    emit(unpacker, take_pointee(unpacker, directive));
}

static void move(Unpacker *unpacker, const Directive *directive) {
  int64_t count = directive->has_star ? bytes_left(unpacker) : directive->count, distance = count;
  if (directive->kind == FIELD_BACK) distance = -count;
  if (directive->kind == FIELD_POSITION)
    distance = (directive->has_star || directive->has_count ? count : 0) - unpacker->position;
  if (distance > bytes_left(unpacker) || distance < -unpacker->position)
    raise_error(classes.argument_error, "%c outside of string", directive->letter);
  unpacker->position += distance;
}

static void unpack_directive(Unpacker *unpacker, const Directive *directive) {
  switch (directive->kind) {
  case FIELD_UTF_8: unpack_variable_width(unpacker, directive, take_utf8); break;
  case FIELD_BER: unpack_variable_width(unpacker, directive, take_ber); break;
  case FIELD_STRING: emit(unpacker, take_string(unpacker, directive)); break;
  case FIELD_DIGITS: emit(unpacker, take_digits(unpacker, directive)); break;
  case FIELD_BASE64: emit(unpacker, base64_decode(unpacker->source, &unpacker->position, directive->count == 0)); break;
  case FIELD_UUENCODED: emit(unpacker, uudecode(unpacker->source, &unpacker->position)); break;
  case FIELD_QUOTED_PRINTABLE: emit(unpacker, quoted_printable_decode(unpacker->source, &unpacker->position)); break;
  case FIELD_POINTER: unpack_pointers(unpacker, directive); break;
  case FIELD_SKIP:
  case FIELD_BACK:
  case FIELD_POSITION: move(unpacker, directive); break;
  default: unpack_fixed_width(unpacker, directive);
  }
}

static Value unpack(Value string, Args args, Block block, bool wants_one) {
  Value offset;
  take_keywords(&args, (const char *const[]){"offset", NULL}, &offset);
  if (args.count != 1) raise_arity(args.count, 1, 1);
  PackFormat format = {value_to_str(args.values[0]), "unpack", 0};
  int64_t start = offset == VALUE_UNDEF ? 0 : value_to_index(offset);
  if (start < 0) raise_error(classes.argument_error, "offset can't be negative");
  if (start > string_bytesize(string)) raise_error(classes.argument_error, "offset outside of string");
  Unpacker unpacker = {block_is_given(block) ? string_copy(string) : string,
                       start,
                       array_new(),
                       block,
                       wants_one,
                       variable_get(string, POINTEES)};
  for (Directive directive; !is_satisfied(&unpacker) && pack_format_next(&format, &directive);)
    unpack_directive(&unpacker, &directive);
  return unpacker.results;
}

static Value string_unpack(Value self, Args args, Block block) {
  Value results = unpack(self, args, block, false);
  return block_is_given(block) ? VALUE_NIL : results;
}

static Value string_unpack1(Value self, Args args, UNUSED Block block) {
  return array_at(unpack(self, args, NO_BLOCK, true), 0);
}

static const MethodDef unpack_methods[] = {
    {"unpack", .fn = string_unpack, .min = 1, .max = 2},
    {"unpack1", .fn = string_unpack1, .min = 1, .max = 2},
    {0},
};

void array_unpack_init(void) { define_methods(classes.string, unpack_methods); }
