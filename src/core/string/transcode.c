/* String#encode and #scrub.
 *
 * There are no conversion tables yet. What needs none is converted: ASCII, and anything among the encodings
 * whose code points are Unicode's. Any other character raises as not built. */
#include "core/string/string.h"

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static Class *undefined_conversion_error, *invalid_byte_sequence_error, *converter_not_found_error;

typedef enum { NEWLINE_KEPT, NEWLINE_UNIVERSAL, NEWLINE_CRLF, NEWLINE_CR } Newline;
typedef enum { XML_NONE, XML_TEXT, XML_ATTRIBUTE } Xml;

typedef struct {
  EncodingId from, to;
  bool replaces_invalid, replaces_undefined;
  Value replacement, fallback; /* Either may be nil. */
  Newline newline;
  Xml xml;
} Conversion;

/* The longest run at `offset` that could begin a character, and at least one unit. */
static int invalid_size(Value string, int64_t offset) {
  int partial = encoding_partial_size(string_encoding(string), string_bytes(string) + offset, string_end(string));
  return (int)max_int(partial, string_character_size(string, offset));
}

static void append_default_replacement(Value string) {
  string_append_code_point(string, encoding_is_unicode(string_encoding(string)) ? REPLACEMENT_CHARACTER : '?');
}

static Value checked_replacement(Value string, Value replacement) {
  replacement = value_to_str(replacement);
  EncodingId encoding = string_encoding(string);
  if (string_is_broken(replacement))
    raise_error(classes.argument_error, "replacement must be valid byte sequence '%s'", string_bytes(replacement));
  if (string_encoding(replacement) != encoding &&
      !(string_is_ascii(replacement) && encoding_is_ascii_compatible(encoding)))
    raise_incompatible_encodings(encoding, string_encoding(replacement));
  return replacement;
}

static Value scrubbed(Value string, Value replacement, Block block) {
  if (!value_is_nil(replacement) && block_is_given(block))
    raise_error(classes.argument_error, "both of block and replacement given");
  if (!string_is_broken(string)) return string_copy(string);
  string = string_copy(string); /* The block may change the original. */
  if (!value_is_nil(replacement)) replacement = checked_replacement(string, replacement);
  Value result = string_with_capacity(string_bytesize(string), string_encoding(string));
  for (int64_t at = 0, size = 0; at < string_bytesize(string); at += size) {
    size = string_peek(string, at).size;
    string_append_bytes(result, string_bytes(string) + at, size);
    if (size) continue;
    size = invalid_size(string, at);
    if (block_is_given(block))
      replacement = checked_replacement(string, yield1(block, string_byte_slice(string, at, size)));
    if (value_is_nil(replacement))
      append_default_replacement(result);
    else
      string_append(result, replacement);
  }
  return result;
}

static Value scrub(Value self, Args args, Block block) { return scrubbed(self, args_at(args, 0, VALUE_NIL), block); }

static Value scrub_in_place(Value self, Args args, Block block) {
  if (!string_is_broken(self)) return self;
  Value result = scrub(self, args, block);
  check_not_frozen(self);
  string_replace(self, result);
  return self;
}

static NORETURN void raise_no_table(const Conversion *conversion) {
  raise_not_built(string_bytes(
      string_printf("conversion from %s to %s", encoding_name(conversion->from), encoding_name(conversion->to))));
}

static bool needs_no_table(EncodingId encoding) {
  return encoding <= ENCODING_UTF_32LE || encoding == ENCODING_ISO_8859_1;
}

static const char *dumped_bytes(const char *bytes, int64_t size) {
  return string_bytes(string_dump(string_new(bytes, size, ENCODING_BINARY)));
}

static NORETURN void raise_invalid(Value source, int64_t offset) {
  const char *at = string_bytes(source) + offset;
  const char *name = encoding_name(string_encoding(source));
  int size = invalid_size(source, offset);
  if (!encoding_partial_size(string_encoding(source), at, string_end(source)))
    raise_error(invalid_byte_sequence_error, "%s on %s", dumped_bytes(at, size), name);
  if (at + size == string_end(source))
    raise_error(invalid_byte_sequence_error, "incomplete %s on %s", dumped_bytes(at, size), name);
  raise_error(invalid_byte_sequence_error, "%s followed by %s on %s", dumped_bytes(at, size),
              dumped_bytes(at + size, 1), name);
}

/* CRuby converts by way of UTF-8, and its message says which of the two steps failed. */
static NORETURN void raise_undefined(const Conversion *conversion, uint32_t code) {
  bool from_binary = conversion->from == ENCODING_BINARY;
  const char *what = string_bytes(string_printf(from_binary ? "\"\\x%02X\"" : "U+%04X", code));
  if (conversion->from == ENCODING_UTF_8 || conversion->to == ENCODING_UTF_8)
    raise_error(undefined_conversion_error, "%s from %s to %s", what, encoding_name(conversion->from),
                encoding_name(conversion->to));
  raise_error(undefined_conversion_error, "%s to %s in conversion from %s to UTF-8 to %s", what,
              encoding_name(from_binary ? ENCODING_UTF_8 : conversion->to), encoding_name(conversion->from),
              encoding_name(conversion->to));
}

static void append_ascii(Value result, const char *text) {
  for (; *text; text++) string_append_code_point(result, (uint8_t)*text);
}

static void append_converted(Value result, Value text) {
  string_append(result, string_transcode(text, string_encoding(result)));
}

static void append_replacement(const Conversion *conversion, Value result) {
  if (value_is_nil(conversion->replacement))
    append_default_replacement(result);
  else
    append_converted(result, conversion->replacement);
}

static Value fallback_for(const Conversion *conversion, uint32_t code) {
  if (value_is_nil(conversion->fallback) || !responds_to(conversion->fallback, SYM("[]"), false)) return VALUE_NIL;
  Value character = string_with_capacity(0, conversion->from == ENCODING_BINARY ? ENCODING_BINARY : ENCODING_UTF_8);
  string_append_code_point(character, code);
  return call1(conversion->fallback, SYM("[]"), character);
}

static void append_undefined(const Conversion *conversion, Value result, uint32_t code) {
  if (conversion->xml && conversion->from != ENCODING_BINARY) {
    append_ascii(result, string_bytes(string_printf("&#x%X;", code)));
  } else if (conversion->replaces_undefined) {
    append_replacement(conversion, result);
  } else {
    Value substitute = fallback_for(conversion, code);
    if (value_is_nil(substitute)) raise_undefined(conversion, code);
    append_converted(result, value_to_str(substitute));
  }
}

/* What the options turn an ASCII character into, or NULL. */
static const char *decoration_for(const Conversion *conversion, uint32_t code, uint32_t previous) {
  switch (code) {
  case '\r': return conversion->newline == NEWLINE_UNIVERSAL ? "\n" : NULL;
  case '\n':
    if (conversion->newline == NEWLINE_UNIVERSAL && previous == '\r') return "";
    if (conversion->newline == NEWLINE_CRLF) return "\r\n";
    return conversion->newline == NEWLINE_CR ? "\r" : NULL;
  case '&': return conversion->xml ? "&amp;" : NULL;
  case '<': return conversion->xml ? "&lt;" : NULL;
  case '>': return conversion->xml ? "&gt;" : NULL;
  case '"': return conversion->xml == XML_ATTRIBUTE ? "&quot;" : NULL;
  case '\'': return conversion->xml == XML_ATTRIBUTE ? "&apos;" : NULL;
  default: return NULL;
  }
}

static void append_character(const Conversion *conversion, Value result, uint32_t code) {
  bool is_verbatim = code < 0x80 || conversion->from == conversion->to;
  if (!is_verbatim && !(needs_no_table(conversion->from) && needs_no_table(conversion->to))) raise_no_table(conversion);
  bool has_meaning = is_verbatim || (conversion->from != ENCODING_BINARY && conversion->to != ENCODING_BINARY);
  if (!has_meaning || !string_append_code_point(result, code)) append_undefined(conversion, result, code);
}

static void append_invalid(const Conversion *conversion, Value result, Value source, int64_t offset) {
  if (conversion->replaces_invalid)
    append_replacement(conversion, result);
  else if (conversion->from == conversion->to)
    string_append_bytes(result, string_bytes(source) + offset, invalid_size(source, offset));
  else
    raise_invalid(source, offset);
}

static Value convert_characters(const Conversion *conversion, Value source) {
  if (encoding_is_dummy(conversion->from) || encoding_is_dummy(conversion->to)) raise_no_table(conversion);
  Value result = string_with_capacity(string_bytesize(source), conversion->to);
  if (conversion->xml == XML_ATTRIBUTE) append_ascii(result, "\"");
  uint32_t previous = 0;
  for (int64_t at = 0; at < string_bytesize(source);) {
    Character character = string_peek(source, at);
    const char *decoration = decoration_for(conversion, character.code, previous);
    if (decoration)
      append_ascii(result, decoration);
    else if (character.size)
      append_character(conversion, result, character.code);
    else
      append_invalid(conversion, result, source, at);
    at += character.size ? character.size : invalid_size(source, at);
    previous = character.code;
  }
  if (conversion->xml == XML_ATTRIBUTE) append_ascii(result, "\"");
  return result;
}

static Value convert(const Conversion *conversion, Value string) {
  Value source = string_copy(string);
  string_set_encoding(source, conversion->from);
  bool same_bytes = conversion->from == conversion->to
                        ? !conversion->replaces_invalid
                        : string_is_ascii(source) && encoding_is_ascii_compatible(conversion->to);
  if (!same_bytes || conversion->newline || conversion->xml) return convert_characters(conversion, source);
  string_set_encoding(source, conversion->to);
  return source;
}

Value string_transcode(Value string, EncodingId to) {
  return convert(
      &(Conversion){.from = string_encoding(string), .to = to, .replacement = VALUE_NIL, .fallback = VALUE_NIL},
      string);
}

static Value option(Value options, Symbol name) {
  Value value = hash_lookup(options, value_from_symbol(name));
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

static bool says_replace(Value value, const char *what) {
  if (value == value_from_symbol(SYM("replace"))) return true;
  if (!value_is_nil(value)) raise_error(classes.argument_error, "unknown value for %s", what);
  return false;
}

static NORETURN void raise_unexpected(const char *name, Value value) {
  if (!value_is_symbol(value)) raise_error(classes.argument_error, "unexpected value for %s option", name);
  raise_error(classes.argument_error, "unexpected value for %s option: %s", name, symbol_text(symbol_value(value)));
}

static Xml xml_option(Value options) {
  Value value = option(options, SYM("xml"));
  if (value == value_from_symbol(SYM("text"))) return XML_TEXT;
  if (value == value_from_symbol(SYM("attr"))) return XML_ATTRIBUTE;
  if (!value_is_nil(value)) raise_unexpected("xml", value);
  return XML_NONE;
}

static Newline newline_option(Value options) {
  static const struct {
    const char *value, *flag;
    Newline newline;
  } choices[] = {
      {"universal", "universal_newline", NEWLINE_UNIVERSAL},
      {"crlf", "crlf_newline", NEWLINE_CRLF},
      {"cr", "cr_newline", NEWLINE_CR},
      {"lf", "lf_newline", NEWLINE_UNIVERSAL},
  };
  Value value = option(options, SYM("newline"));
  for (size_t i = 0; i < COUNT_OF(choices); i++) {
    bool is_flagged = value_is_nil(value) && value_is_truthy(option(options, symbol_from_text(choices[i].flag)));
    if (is_flagged || value == value_from_symbol(symbol_from_text(choices[i].value))) return choices[i].newline;
  }
  if (!value_is_nil(value)) raise_unexpected("newline", value);
  return NEWLINE_KEPT;
}

static void read_options(Conversion *conversion, Value options) {
  conversion->replaces_invalid = says_replace(option(options, SYM("invalid")), "invalid byte sequence");
  conversion->replaces_undefined = says_replace(option(options, SYM("undef")), "undefined character");
  conversion->xml = xml_option(options);
  conversion->newline = newline_option(options);
  conversion->fallback = option(options, SYM("fallback"));
  Value replacement = option(options, SYM("replace"));
  if (!value_is_nil(replacement)) conversion->replacement = value_to_str(replacement);
}

static void read_encodings(Conversion *conversion, Value to, Value from) {
  if (value_find_encoding(to, &conversion->to) && value_find_encoding(from, &conversion->from)) return;
  raise_error(converter_not_found_error, "code converter not found (%s to %s)", string_bytes(value_to_s(from)),
              string_bytes(value_to_s(to)));
}

static Value encode(Value self, Args args, UNUSED Block block) {
  EncodingId own = string_encoding(self);
  Conversion conversion = {.from = own, .to = own, .replacement = VALUE_NIL, .fallback = VALUE_NIL};
  if (args.keywords) read_options(&conversion, args.values[--args.count]);
  if (args.count > 2) raise_arity(args.count, 0, 2);
  if (args.count) {
    read_encodings(&conversion, args.values[0], args_at(args, 1, encoding_object(own)));
  } else if (encoding_default_internal != ENCODING_NONE) {
    conversion.to = encoding_default_internal;
    conversion.replaces_invalid = conversion.replaces_undefined = true;
  }
  return convert(&conversion, self);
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

void transcode_errors_init(Class *encoding_class) {
  undefined_conversion_error = define_class(encoding_class, "UndefinedConversionError", classes.encoding_error);
  invalid_byte_sequence_error = define_class(encoding_class, "InvalidByteSequenceError", classes.encoding_error);
  converter_not_found_error = define_class(encoding_class, "ConverterNotFoundError", classes.encoding_error);
}
