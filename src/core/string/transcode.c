/* String#encode and #scrub. */
#include "core/encoding/converter.h"
#include "core/string/string.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

/* The longest run at `offset` that could begin a character, and at least one unit. */
static int invalid_size(Value string, int64_t offset) {
  int partial = encoding_partial_size(string_encoding(string), string_bytes(string) + offset, string_end(string));
  return (int)max_int(partial, string_character_size(string, offset));
}

static void append_default_replacement(Value string) {
  EncodingId encoding = string_encoding(string);
  string_append_code_point(
      string, encoding == ENCODING_UTF_8 || encoding_unit_size(encoding) > 1 ? REPLACEMENT_CHARACTER : '?');
}

static Value scrub_replacement(Value string, Value replacement) {
  replacement = value_to_str(replacement);
  EncodingId encoding = string_encoding(string);
  if (string_is_broken(replacement))
    raise_error(classes.argument_error, "replacement must be valid byte sequence '%s'", string_bytes(replacement));
  if (string_encoding(replacement) != encoding &&
      !(string_is_ascii(replacement) && encoding_is_ascii_compatible(encoding)))
    raise_incompatible_encodings(encoding, string_encoding(replacement));
  return replacement;
}

Value string_scrubbed(Value string, Value replacement, Block block) {
  if (!value_is_nil(replacement) && block_is_given(block))
    raise_error(classes.argument_error, "both of block and replacement given");
  if (!string_is_broken(string)) return string_copy(string);
  string = string_copy(string); /* The block may change the original. */
  if (!value_is_nil(replacement)) replacement = scrub_replacement(string, replacement);
  Value result = string_with_capacity(string_bytesize(string), string_encoding(string));
  for (int64_t at = 0, size = 0; at < string_bytesize(string); at += size) {
    size = string_peek(string, at).size;
    string_append_bytes(result, string_bytes(string) + at, size);
    if (size) continue;
    size = invalid_size(string, at);
    if (block_is_given(block))
      replacement = scrub_replacement(string, yield1(block, string_byte_slice(string, at, size)));
    if (value_is_nil(replacement))
      append_default_replacement(result);
    else
      string_append(result, replacement);
  }
  return result;
}

static Value scrub(Value self, Args args, Block block) {
  return string_scrubbed(self, args_at(args, 0, VALUE_NIL), block);
}

static Value scrub_in_place(Value self, Args args, Block block) {
  if (!string_is_broken(self)) return self;
  Value result = scrub(self, args, block);
  check_not_frozen(self);
  string_replace(self, result);
  return self;
}

static Value encode_by_default(Value self, ConversionOptions options) {
  if (encoding_default_internal == ENCODING_NONE) return string_convert(self, string_encoding(self), options);
  if (encoding_default_internal != string_encoding(self)) options.flags |= CONVERT_INVALID_REPLACE;
  options.flags |= CONVERT_UNDEF_REPLACE;
  return string_convert(self, encoding_default_internal, options);
}

static Value encode(Value self, Args args, UNUSED Block block) {
  Value hash = args.keywords ? args.values[--args.count] : VALUE_NIL;
  if (args.count > 2) raise_arity(args.count, 0, 2);
  ConversionOptions options = conversion_options(hash);
  if (args.count == 0) return encode_by_default(self, options);
  NamedEncoding to = named_encoding(args.values[0]);
  NamedEncoding from = named_encoding(args_at(args, 1, encoding_object(string_encoding(self))));
  if (from.id == ENCODING_NONE || to.id == ENCODING_NONE) raise_converter_not_found(from.name, to.name, options.flags);
  Value source = string_copy(self);
  string_set_encoding(source, from.id);
  return string_convert(source, to.id, options);
}

static Value encode_in_place(Value self, Args args, Block block) {
  check_not_frozen(self);
  string_replace(self, encode(self, args, block));
  return self;
}

const MethodDef string_transcode_methods[] = {
    {"encode", .fn = encode, .max = ARITY_UNLIMITED},
    {"encode!", .fn = encode_in_place, .max = ARITY_UNLIMITED},
    {"scrub", .fn = scrub, .max = 1},
    {"scrub!", .fn = scrub_in_place, .max = 1},
    {0},
};
