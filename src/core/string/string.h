/* What the files of String, Symbol and Encoding share, beyond what core/core.h lists. */
#ifndef CORE_STRING_STRING_H
#define CORE_STRING_STRING_H
#include "base/ascii.h"
#include "core/core.h"

/* Bytes of a string. */
typedef struct {
  int64_t start, end;
} ByteSpan;

static inline Value string_span(Value string, ByteSpan span) {
  return string_byte_slice(string, span.start, span.end - span.start);
}

static inline void string_append_span(Value string, Value source, ByteSpan span) {
  string_append_part(string, source, span.start, span.end - span.start);
}

typedef struct {
  uint32_t code;
  int size; /* 0 if the bytes are not a valid character. */
} Character;

/* `offset` is before the end. */
static inline Character string_peek(Value string, int64_t offset) {
  const char *at = string_bytes(string) + offset;
  if (as_string(string)->validity == VALIDITY_ASCII || (string_encoding(string) == ENCODING_UTF_8 && !(*at & 0x80)))
    return (Character){(uint8_t)*at, 1};
  int size = encoding_character_size(string_encoding(string), at, string_end(string));
  return (Character){size ? encoding_decode(string_encoding(string), at, size) : UINT32_MAX, size};
}

NORETURN void raise_invalid_bytes(Value string);

/* As string_peek, but an invalid character raises ArgumentError. */
static inline Character string_read(Value string, int64_t offset) {
  Character character = string_peek(string, offset);
  if (UNLIKELY(!character.size)) raise_invalid_bytes(string);
  return character;
}

/* The offset after the character at `offset` if that is `code`; otherwise, or at the end, `offset` itself. */
static inline int64_t string_skip(Value string, int64_t offset, uint32_t code) {
  if (offset == string_bytesize(string)) return offset;
  Character character = string_peek(string, offset);
  return character.code == code ? offset + character.size : offset;
}

/* Likewise for the character that ends at `offset`. */
int64_t string_skip_back(Value string, int64_t offset, uint32_t code);

static inline Value value_try_str(Value v) {
  return value_is_string(v) ? v : convert_if_possible(v, TYPE_STRING, "String", SYM("to_str"));
}

/* An edit returns a new String, or nil if it would change nothing. It gives a method and its `!` twin. */
typedef Value (*Edit)(Value string, Args args);

#define DEFINE_TWINS(kind, name)                                                                                \
  static Value name##_copy(Value self, Args args, UNUSED Block block) { return kind##_copy(name, self, args); } \
  static Value name##_in_place(Value self, Args args, UNUSED Block block) { return kind##_in_place(name, self, args); }
#define TWIN_ROWS(text, name, least, most)                         \
  {text, .fn = name##_copy, .min = (least), .max = (most)}, {      \
    text "!", .fn = name##_in_place, .min = (least), .max = (most) \
  }

/* The characters that every one of some selectors, such as "a-z" and "^aeiou", picks. */
typedef struct {
  Value selectors; /* An Array of Strings. */
  uint8_t has_small[UINT8_MAX + 1];
} CharacterSet;

/* Converts and checks `selectors`, for use on `string`. With none, every character is in the set. */
void character_set_init(CharacterSet *set, Value string, Args selectors);
bool character_set_has(CharacterSet *set, uint32_t code);

/* Appends the character with an Integer's code, as String#<< does. Raises RangeError. */
void string_append_character(Value string, Value code);
/* Between these, any change raises RuntimeError. */
void string_lock(Value string);
void string_unlock(Value string);
Value string_crypt(Value self, Value salt);
Value string_dump(Value self);
/* The encoding of what `inspect` returns, and whether that can hold a character beyond ASCII unescaped. */
EncodingId inspection_encoding(void);
bool is_shown_as_itself(EncodingId encoding, uint32_t code);
/* What some `inspect` returned, with escapes for all but ASCII unless it is in that encoding. */
Value string_displayable(Value string);
/* As String#encode with no options. Always a new String. */
Value string_transcode(Value string, EncodingId to);
/* As String#scrub. `replacement` may be nil. */
Value string_scrubbed(Value string, Value replacement, Block block);
/* False if `encoding_or_name` is a name that no encoding has. */
bool value_find_encoding(Value encoding_or_name, EncodingId *found);

/* Symbol#name, which lives at least as long as the Symbol. */
Value symbol_frozen_name(Symbol symbol);
/* Whether a Symbol of that name is shown without quotes. */
bool name_is_bare_symbol(Value name);

/* Methods that Symbol has too. */
Value string_element(Value self, Args args, Block block);
Value string_start_with(Value self, Args args, Block block);
Value string_end_with(Value self, Args args, Block block);
Value string_casecmp(Value self, Value other);
Value string_casecmp_equal(Value self, Value other);
Value string_successor(Value self);
Value string_upcased(Value string, Args options); /* These four always give a new String. */
Value string_downcased(Value string, Args options);
Value string_capitalized(Value string, Args options);
Value string_swapcased(Value string, Args options);

bool string_has_prefix(Value string, Value prefix);
bool string_has_suffix(Value string, Value suffix);
/* Raises IndexError if `offset` is inside a character. */
void string_check_boundary(Value string, int64_t offset);
/* Where `string` would end without the line ending, of any platform, that it has before `end`. */
int64_t string_skip_line_ending(Value string, int64_t end);

extern const MethodDef string_case_methods[], string_element_methods[], string_inspect_methods[],
    string_search_methods[], string_successor_methods[], string_transcode_methods[], string_translate_methods[],
    string_trim_methods[], string_piece_primitives[];
#endif
