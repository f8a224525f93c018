/* Writing a string as a literal, and reading a dumped one back. */
#include "base/stop.h"
#include "core/string/string.h"
#include "object/letters.h"

/* Each control character that has an escape of its own, and that escape's letter. */
static const char CONTROLS[] = "\n\r\t\f\v\b\a\033";
static const char CONTROL_LETTERS[] = "nrtfvbae";

static char counterpart(uint32_t code, const char *from, const char *to) {
  const char *found = code && code < 0x80 ? strchr(from, (int)code) : NULL;
  return found ? to[found - from] : '\0';
}

static bool would_interpolate(uint32_t code, uint32_t next) {
  return code == '#' && (next == '{' || next == '$' || next == '@');
}

/* Appends an ASCII character as itself or a short escape. False if it needs a numeric escape. */
static bool append_ascii(Value text, uint32_t code, uint32_t next) {
  char letter = ascii_is_printable(code) ? '\0' : counterpart(code, CONTROLS, CONTROL_LETTERS);
  if (!letter && !ascii_is_printable(code)) return false;
  if (letter || code == '"' || code == '\\' || would_interpolate(code, next)) string_append_byte(text, '\\');
  string_append_byte(text, letter ? letter : (int)code);
  return true;
}

static void append_byte_escape(Value text, uint32_t code) {
  string_append_printf(text, code > UINT8_MAX ? "\\x{%X}" : "\\x%02X", code);
}

static void append_unicode_escape(Value text, uint32_t code) {
  string_append_printf(text, code > UINT16_MAX ? "\\u{%X}" : "\\u%04X", code);
}

EncodingId inspection_encoding(void) {
  EncodingId encoding =
      encoding_default_internal == ENCODING_NONE ? encoding_default_external : encoding_default_internal;
  return encoding_is_ascii_compatible(encoding) ? encoding : ENCODING_US_ASCII;
}

bool is_shown_as_itself(EncodingId encoding, uint32_t code) {
  enum { NEXT_LINE = 0x85 };
  if (encoding != inspection_encoding() || encoding == ENCODING_BINARY) return false;
  return code != NEXT_LINE && letters_is(encoding, UNICODE_PRINT, code);
}

static void append_numeric_escape(Value text, EncodingId encoding, uint32_t code) {
  (encoding_is_unicode(encoding) ? append_unicode_escape : append_byte_escape)(text, code);
}

static void append_inspected(Value text, Value string, int64_t offset, Character character) {
  EncodingId encoding = string_encoding(string);
  int64_t end = offset + character.size;
  uint32_t next = character.code == '#' && end < string_bytesize(string) ? string_peek(string, end).code : 0;
  if (!encoding_is_dummy(encoding) && append_ascii(text, character.code, next)) return;
  if (is_shown_as_itself(encoding, character.code))
    string_append_span(text, string, (ByteSpan){offset, end});
  else
    append_numeric_escape(text, encoding, character.code);
}

static void append_as_ascii(Value text, Value string, UNUSED int64_t offset, Character character) {
  if (ascii_is_printable(character.code))
    string_append_byte(text, (int)character.code);
  else if (!append_ascii(text, character.code, 0))
    append_numeric_escape(text, string_encoding(string), character.code);
}

/* Where the run of characters at `start` that never need an escape ends. */
static int64_t end_of_plain_run(Value string, int64_t start) {
  const char *at = string_bytes(string) + start;
  while (ascii_is_printable((uint8_t)*at) && *at != '"' && *at != '\\' && *at != '#') at++;
  return at - string_bytes(string);
}

static int64_t append_plain_run(Value text, Value string, int64_t start) {
  int64_t end = end_of_plain_run(string, start);
  string_append_span(text, string, (ByteSpan){start, end});
  return end;
}

/* Invalid bytes are escaped, and `append` writes the rest. */
static ALWAYS_INLINE void append_each(Value text, Value string, void (*append)(Value, Value, int64_t, Character)) {
  bool has_ascii = encoding_is_ascii_compatible(string_encoding(string));
  for (int64_t at = 0; at < string_bytesize(string);) {
    stop_if_asked();
    if (has_ascii) at = append_plain_run(text, string, at);
    if (at == string_bytesize(string)) break;
    Character character = string_peek(string, at);
    int size = character.size ? character.size : string_character_size(string, at);
    if (character.size)
      append(text, string, at, character);
    else
      for (int i = 0; i < size; i++) append_byte_escape(text, (uint8_t)string_bytes(string)[at + i]);
    at += size;
  }
}

Value string_inspect(Value string) {
  Value text = string_with_capacity(string_bytesize(string) + 2, inspection_encoding());
  string_append_byte(text, '"');
  if (as_string(string)->validity == VALIDITY_ASCII) as_string(text)->validity = VALIDITY_ASCII;
  append_each(text, string, append_inspected);
  string_append_byte(text, '"');
  return text;
}

Value string_displayable(Value string) {
  if (string_encoding(string) == inspection_encoding() || string_is_ascii(string)) return string;
  Value text = string_with_capacity(string_bytesize(string), ENCODING_US_ASCII);
  append_each(text, string, append_as_ascii);
  return text;
}

static const char ENCODING_SUFFIX[] = ".force_encoding(\"";
static const char COPY_SUFFIX[] = ".dup";

Value string_dump(Value self) {
  EncodingId encoding = string_encoding(self);
  bool has_ascii = encoding_is_ascii_compatible(encoding);
  Value text = string_with_capacity(string_bytesize(self) + 2, has_ascii ? encoding : ENCODING_BINARY);
  const uint8_t *bytes = (const uint8_t *)string_bytes(self);
  string_append_byte(text, '"');
  for (int64_t at = 0; at < string_bytesize(self);) {
    stop_if_asked();
    Character character = encoding == ENCODING_UTF_8 ? string_peek(self, at) : (Character){0};
    if (character.size > 1)
      append_unicode_escape(text, character.code);
    else if (!append_ascii(text, bytes[at], bytes[at + 1]))
      append_byte_escape(text, bytes[at]);
    at += max_int(character.size, 1);
  }
  string_append_byte(text, '"');
  if (!has_ascii) string_append_printf(text, "%s%s%s\")", COPY_SUFFIX, ENCODING_SUFFIX, encoding_name(encoding));
  return text;
}

/* The dumped text has no NUL but its last, so that is what ends it. */
typedef struct {
  const char *at;
  Value result;
  bool has_unicode, has_high_bytes;
} Undump;

static NORETURN void raise_malformed(const char *problem) { raise_error(classes.runtime_error, "%s", problem); }

static bool accept(Undump *undump, const char *text) {
  if (strncmp(undump->at, text, strlen(text)) != 0) return false;
  undump->at += strlen(text);
  return true;
}

static uint32_t read_hex(Undump *undump, size_t least, size_t most, const char *problem) {
  size_t count = min_int((int64_t)strspn(undump->at, "0123456789abcdefABCDEF"), (int64_t)most);
  if (count < least) raise_malformed(problem);
  uint32_t code = 0;
  for (; count > 0; count--, undump->at++)
    code = code * 16 + (*undump->at & 0xF) + (ascii_is_digit(*undump->at) ? 0 : 9);
  return code;
}

static void undump_code_point(Undump *undump, size_t least, size_t most) {
  uint32_t code = read_hex(undump, least, most, "invalid Unicode escape");
  if (code > UNICODE_MAX) raise_malformed("invalid Unicode codepoint (too large)");
  if (!string_append_code_point(undump->result, code)) raise_malformed("invalid Unicode codepoint");
}

static void undump_unicode(Undump *undump) {
  undump->has_unicode = true;
  string_set_encoding(undump->result, ENCODING_UTF_8);
  if (!accept(undump, "{")) {
    undump_code_point(undump, 4, 4);
    return;
  }
  while (!accept(undump, "}")) {
    if (!*undump->at) raise_malformed("unterminated Unicode escape");
    if (!accept(undump, " ")) undump_code_point(undump, 1, 7);
  }
}

static void undump_escape(Undump *undump) {
  char letter = *undump->at++;
  char control = counterpart(letter, CONTROL_LETTERS, CONTROLS);
  if (!letter) raise_malformed("invalid escape");
  if (letter == 'u') {
    undump_unicode(undump);
  } else if (letter == 'x') {
    uint32_t byte = read_hex(undump, 2, 2, "invalid hex escape");
    undump->has_high_bytes |= byte >= 0x80;
    string_append_byte(undump->result, (int)byte);
  } else {
    if (!control && !strchr("\\\"#", letter)) string_append_byte(undump->result, '\\');
    string_append_byte(undump->result, control ? control : letter);
  }
  if (undump->has_unicode && undump->has_high_bytes) raise_malformed("hex escape and Unicode escape are mixed");
}

static NORETURN void raise_not_dumped(void) {
  raise_malformed("invalid dumped string; not wrapped with '\"' nor '\"...\".force_encoding(\"...\")' form");
}

static void undump_encoding(Undump *undump) {
  accept(undump, COPY_SUFFIX);
  if (undump->has_unicode) raise_malformed("dumped string contained Unicode escape but used force_encoding");
  if (!accept(undump, ENCODING_SUFFIX)) raise_not_dumped();
  size_t size = strcspn(undump->at, "\"");
  if (strcmp(undump->at + size, "\")") != 0) raise_not_dumped();
  EncodingId encoding = 0;
  if (!encoding_find(undump->at, size, &encoding)) raise_malformed("dumped string has unknown encoding name");
  string_set_encoding(undump->result, encoding);
}

static Value string_undump(Value self) {
  string_check_ascii_compatible(self);
  if (!string_is_ascii(self)) raise_malformed("non-ASCII character detected");
  if ((int64_t)strlen(string_bytes(self)) != string_bytesize(self)) raise_malformed("string contains null byte");
  Undump undump = {.at = string_bytes(self), .result = string_with_capacity(0, string_encoding(self))};
  if (string_bytesize(self) < 2 || !accept(&undump, "\"")) raise_not_dumped();
  while (!accept(&undump, "\"")) {
    if (!*undump.at) raise_malformed("unterminated dumped string");
    if (accept(&undump, "\\"))
      undump_escape(&undump);
    else
      string_append_byte(undump.result, *undump.at++);
  }
  if (*undump.at) undump_encoding(&undump);
  return undump.result;
}

const MethodDef string_inspect_methods[] = {
    {"inspect", .fn0 = string_inspect},
    {"dump", .fn0 = string_dump},
    {"undump", .fn0 = string_undump},
    {0},
};
