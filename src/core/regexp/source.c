/* Writing source text: showing a Regexp, quoting a String, and joining several into a union. */
#include <ctype.h>

#include "base/ascii.h"
#include "core/regexp/internal.h"
#include "core/regexp/reader.h"

/* Appends ASCII text in the encoding of `result`, whatever that is. */
static void append_ascii(Value result, const char *text) {
  for (; *text; text++) string_append_code_point(result, (uint32_t)*text);
}

static void append_hex(Value result, const char *prefix, int digits, uint32_t code, const char *suffix) {
  append_ascii(result, string_bytes(string_printf("%s%0*X%s", prefix, digits, code, suffix)));
}

/* Showing */

static void append_escaped_character(Value result, uint32_t code, EncodingId encoding) {
  bool is_unicode = encoding_is_unicode(encoding);
  if (code > (is_unicode ? UINT16_MAX : UINT8_MAX))
    append_hex(result, is_unicode ? "\\u{" : "\\x{", 1, code, "}");
  else
    append_hex(result, is_unicode ? "\\u" : "\\x", is_unicode ? 4 : 2, code, "");
}

/* Copies what needs no escape, up to the next slash or backslash. */
static void append_plain_run(Value result, Reader *reader) {
  const char *bytes = string_bytes(reader->text);
  int64_t start = reader->at;
  while (reader->at < reader->end && bytes[reader->at] >= ' ' && bytes[reader->at] <= '~' && bytes[reader->at] != '/' &&
         bytes[reader->at] != '\\')
    reader->at++;
  string_append_bytes(result, bytes + start, reader->at - start);
}

/* The source as it could stand between slashes. */
static void append_source(Value result, Reader reader, bool escapes_non_ascii) {
  bool has_runs = encoding_is_ascii_compatible(string_encoding(reader.text));
  for (bool is_quoted = false; reader.at < reader.end;) {
    if (has_runs && !is_quoted) append_plain_run(result, &reader);
    if (reader.at == reader.end) return;

    uint32_t code = read_code(&reader);
    if (code == '/' && !is_quoted) append_ascii(result, "\\");
    if (code == INVALID_CHARACTER)
      append_hex(result, "\\x", 2, (uint8_t)string_bytes(reader.text)[reader.at - 1], "");
    else if (code < 0x80 && !is_quoted && !isprint((int)code) && !isspace((int)code))
      append_hex(result, "\\x", 2, code, "");
    else if ((code >= 0x80 && escapes_non_ascii && !is_quoted) || !string_append_code_point(result, code))
      append_escaped_character(result, code, string_encoding(reader.text));
    is_quoted = code == '\\' && !is_quoted;
  }
}

static void append_option_letters(Value result, int options) {
  if (options & PATTERN_MULTILINE) append_ascii(result, "m");
  if (options & PATTERN_IGNORE_CASE) append_ascii(result, "i");
  if (options & PATTERN_EXTENDED) append_ascii(result, "x");
}

/* Whether it can be shown byte for byte. Once one character needs an escape, all beyond ASCII get one. */
static bool is_displayable(Value source) {
  EncodingId shown = encoding_default_internal == ENCODING_NONE ? encoding_default_external : encoding_default_internal;
  if (string_encoding(source) != shown || string_is_broken(source)) return false;
  for (Reader reader = reader_of(source); reader.at < reader.end;) {
    uint32_t code = read_code(&reader);
    if (code < 0x80 && (code == '/' || !isprint((int)code))) return false;
  }
  return true;
}

Value regexp_literal_text(Value source, int options) {
  EncodingId encoding = string_encoding(source);
  Value result = string_new("/", 1, encoding_is_ascii_compatible(encoding) ? encoding : ENCODING_US_ASCII);
  append_source(result, reader_of(source), !is_displayable(source));
  append_ascii(result, "/");
  append_option_letters(result, options);
  if (options & REGEXP_NO_ENCODING) append_ascii(result, "n");
  return result;
}

static Value regexp_inspect(Value self) {
  if (!((Regexp *)self)->pattern) return value_default_to_s(self);
  return regexp_literal_text(regexp_source(self), as_regexp(self)->options);
}

static int read_option_letters(Reader *reader) {
  for (int options = 0;;) {
    if (read_if(reader, 'm'))
      options |= PATTERN_MULTILINE;
    else if (read_if(reader, 'i'))
      options |= PATTERN_IGNORE_CASE;
    else if (read_if(reader, 'x'))
      options |= PATTERN_EXTENDED;
    else
      return options;
  }
}

/* Drops the last character, if it is a parenthesis and what is left is a whole pattern. */
static bool drop_closer(Reader *body, int options) {
  EncodingId encoding = string_encoding(body->text);
  Reader last = {body->text, body->end - encoding_unit_size(encoding), body->end};
  int64_t size = last.at - body->at;
  if (size < 0 || !string_is_boundary(body->text, last.at) || !read_if(&last, ')')) return false;
  body->end = body->at + size;
  Value error = VALUE_NIL;
  return pattern_new((PatternSource){string_byte_slice(body->text, body->at, size), options, encoding}, &error);
}

/* Moves options that cover the whole source, as in (?i:...) or (?i)..., out of it and into `options`. */
static Reader without_outer_options(Value source, int *options) {
  Reader body = reader_of(source);
  int inner = *options;
  for (Reader ahead = body; read_if(&ahead, '(') && read_if(&ahead, '?'); body = ahead) {
    inner |= read_option_letters(&ahead);
    if (read_if(&ahead, '-')) inner &= ~read_option_letters(&ahead);
    if (read_if(&ahead, ')')) continue;
    if (!read_if(&ahead, ':') || !drop_closer(&ahead, inner)) return reader_of(source);
    body = ahead;
    break;
  }
  *options = inner;
  return body;
}

static Value regexp_to_s(Value self) {
  int options = as_regexp(self)->options & PATTERN_OPTIONS;
  Reader body = without_outer_options(regexp_source(self), &options);
  Value result = string_with_capacity(body.end + (int64_t)sizeof "(?-mix:)", regexp_encoding(self));
  append_ascii(result, "(?");
  append_option_letters(result, options);
  if (options != PATTERN_OPTIONS) append_ascii(result, "-");
  append_option_letters(result, ~options);
  append_ascii(result, ":");
  append_source(result, body, false);
  append_ascii(result, ")");
  return result;
}

/* Quoting */

/* What follows the backslash that quotes `code`, or 0 if it needs none. */
static char quoted_form(uint32_t code) {
  if (code >= '\t' && code <= '\r') return "tnvfr"[code - '\t'];
  return (char)(code > 0 && code < 0x80 && strchr("[]{}()|-*.\\?+^$# ", (int)code) ? code : 0);
}

Value regexp_escape(Value string) {
  Value result = string_with_capacity(string_bytesize(string),
                                      string_is_ascii(string) ? ENCODING_US_ASCII : string_encoding(string));
  int64_t copied = 0;
  for (Reader reader = reader_of(string); reader.at < reader.end;) {
    int64_t start = reader.at;
    uint32_t code = read_code(&reader);
    char quoted = ascii_is_alpha(code) ? '\0' : quoted_form(code);
    if (!quoted) continue;
    string_append_bytes(result, string_bytes(string) + copied, start - copied);
    append_ascii(result, (char[]){'\\', quoted, 0});
    copied = reader.at;
  }
  string_append_bytes(result, string_bytes(string) + copied, string_bytesize(string) - copied);
  return result;
}

static Value regexp_quote(UNUSED Value self, Value string) { return regexp_escape(text_operand(string)); }

/* Unions */

static Value regexp_try_convert(UNUSED Value self, Value object) {
  if (value_is_regexp(object)) return object;
  Value result = call_if_responds(object, SYM("to_regexp"), NO_ARGS);
  if (result == VALUE_UNDEF || value_is_nil(result)) return VALUE_NIL;
  if (!value_is_regexp(result))
    raise_error(classes.type_error, "can't convert %s to Regexp (%s#to_regexp gives %s)", class_text(object),
                class_text(object), class_text(result));
  return result;
}

typedef struct {
  Value source;
  EncodingId fixed; /* The encoding that a part insists on, or ENCODING_NONE. */
  bool has_ascii_part;
} Union;

static void note_encoding(Union *all, EncodingId encoding, bool is_fixed) {
  if (is_fixed && all->fixed != ENCODING_NONE && all->fixed != encoding)
    raise_error(classes.argument_error, "incompatible encodings: %s and %s", encoding_name(all->fixed),
                encoding_name(encoding));
  if (is_fixed) all->fixed = encoding;
  all->has_ascii_part |= !is_fixed;
  if (all->has_ascii_part && all->fixed != ENCODING_NONE && !encoding_is_ascii_compatible(all->fixed))
    raise_error(classes.argument_error, "ASCII incompatible encoding: %s", encoding_name(all->fixed));
}

static void add_alternative(Union *all, Value part, bool is_first) {
  Value regexp = regexp_try_convert(VALUE_NIL, part);
  Value text = value_is_nil(regexp) ? regexp_escape(text_operand(part)) : regexp_to_s(regexp);
  bool is_fixed = value_is_nil(regexp) ? !string_is_ascii(text) : as_regexp(regexp)->options & REGEXP_FIXED_ENCODING;
  note_encoding(all, string_encoding(text), is_fixed);
  if (is_fixed) string_set_encoding(all->source, all->fixed);
  if (!is_first) append_ascii(all->source, "|");
  string_append_bytes(all->source, string_bytes(text), string_bytesize(text));
}

static Value regexp_union(Value self, Args args, UNUSED Block block) {
  Value parts = args.count == 1 ? convert_if_possible(args.values[0], TYPE_ARRAY, "Array", SYM("to_ary")) : VALUE_NIL;
  if (value_is_nil(parts)) parts = array_from_args(args);
  if (array_size(parts) == 0) return regexp_from_source(string_from_text("(?!)"), 0);
  if (array_size(parts) == 1) {
    Value regexp = regexp_try_convert(self, array_at(parts, 0));
    return value_is_nil(regexp) ? regexp_from_source(regexp_quote(self, array_at(parts, 0)), 0) : regexp;
  }
  Union all = {.source = string_with_capacity(0, ENCODING_BINARY), .fixed = ENCODING_NONE};
  for (int64_t i = 0; i < array_size(parts); i++) add_alternative(&all, array_at(parts, i), i == 0);
  return regexp_from_source(all.source, 0);
}

static const MethodDef source_methods[] = {
    {.name = "inspect", .fn0 = regexp_inspect},
    {.name = "to_s", .fn0 = regexp_to_s},
    {0},
};

static const MethodDef source_singleton_methods[] = {
    {.name = "escape", .fn1 = regexp_quote},
    {.name = "quote", .fn1 = regexp_quote},
    {.name = "try_convert", .fn1 = regexp_try_convert},
    {.name = "union", .fn = regexp_union, .max = ARITY_UNLIMITED},
    {0},
};

void regexp_source_init(void) {
  define_methods(classes.regexp, source_methods);
  define_singleton_methods(classes.regexp, source_singleton_methods);
}
