/* A String's storage: bytes, an encoding and a cached validity. The bytes are always NUL-terminated. */
#ifndef OBJECT_STRING_H
#define OBJECT_STRING_H
#include <stdarg.h>

#include "object/class.h"

typedef enum { VALIDITY_UNKNOWN, VALIDITY_ASCII, VALIDITY_VALID, VALIDITY_BROKEN } Validity;

typedef struct {
  Object object;
  char *bytes; /* Into `inline_bytes` or a payload. */
  int64_t size;
  uint8_t encoding, validity;
  /* Not counting the NUL. 0 while the payload is shared, so a write must copy first. It is not one bit-field, since
   * loading the whole word would stall after each store to `validity`. */
  uint16_t capacity_high;
  uint32_t capacity_low;
  char inline_bytes[];
} String;

/* Beside FLAG_CHILLED: it came from Symbol#to_s rather than from a literal. */
enum { STRING_FROM_SYMBOL = FLAG_FIRST_OWN };
/* Beside FLAG_CHILLED: C code is using its bytes, so a change raises. */
enum { STRING_LOCKED = FLAG_FIRST_OWN << 1 };

static inline String *as_string(Value v) { return (String *)v; }
static inline const char *string_bytes(Value v) { return as_string(v)->bytes; }
static inline int64_t string_bytesize(Value v) { return as_string(v)->size; }
static inline int64_t string_capacity(Value v) {
  return (int64_t)as_string(v)->capacity_high << 32 | as_string(v)->capacity_low;
}
static inline EncodingId string_encoding(Value v) { return as_string(v)->encoding; }
static inline const char *string_end(Value v) { return string_bytes(v) + string_bytesize(v); }
/* Exactly a String, with no singleton class and no instance variables. */
static inline bool string_is_plain(Value v) {
  return value_header(v)->class_id == CLASS_ID_string && !as_string(v)->object.spill;
}

Value string_new(const char *bytes, int64_t size, EncodingId encoding);
Value string_with_capacity(int64_t capacity, EncodingId encoding);
/* `size` ASCII characters, which the caller is to write. */
String *string_for_ascii(int64_t size, EncodingId encoding);
/* As many bytes as `model` has and in its encoding, which the caller is to write: ASCII, if `model` is. */
Value string_to_overwrite(Value model);
Value string_from_text(const char *text); /* UTF-8. */
Value string_from_symbol(Symbol symbol);
/* A new, unfrozen, plain String with the same contents. */
Value string_copy(Value string);
/* What evaluating a literal gives: a copy, which is chilled if `literal` is. */
Value string_from_literal(Value literal);
/* The one frozen String with these contents, as for frozen literals. It lives only while something else keeps it. */
Value string_deduplicated(Value string);
/* The same of some bytes, which makes no String if there is one already. */
Value string_deduplicated_bytes(const char *bytes, int64_t size, EncodingId encoding);
bool string_is_deduplicated(Value string);
Symbol string_to_symbol(Value string);
Value string_to_symbol_value(Value string); /* It may be collected. */
/* The Allocator: an empty BINARY string. */
Value string_allocate(Class *class);
/* A new plain String of `size` bytes from `offset`, which are within `string`, in the same encoding. */
Value string_byte_slice(Value string, int64_t offset, int64_t size);
/* `string` if it is frozen, otherwise a frozen copy. */
Value string_frozen(Value string);

Validity validity_of(const char *bytes, int64_t size, EncodingId encoding);
Validity string_scan_validity(Value string);
/* Never VALIDITY_UNKNOWN. Only a string in an ASCII-compatible encoding can be VALIDITY_ASCII. */
static inline Validity string_validity(Value v) {
  Validity known = as_string(v)->validity;
  return LIKELY(known != VALIDITY_UNKNOWN) ? known : string_scan_validity(v);
}
static inline bool string_is_ascii(Value v) { return string_validity(v) == VALIDITY_ASCII; }
static inline bool string_is_broken(Value v) { return string_validity(v) == VALIDITY_BROKEN; }
/* Each byte is a character, so indexes are offsets. */
static inline bool string_is_single_byte(Value v) {
  if (LIKELY(as_string(v)->validity == VALIDITY_ASCII)) return true;
  return (string_encoding(v) != ENCODING_UTF_8 && encoding_is_single_byte(string_encoding(v))) || string_is_ascii(v);
}

bool string_equal(Value a, Value b);
int string_compare(Value a, Value b); /* As String#<=>: -1, 0 or 1. */
uint64_t string_hash(Value string);

/* An "index" counts characters and an "offset" counts bytes. */
int64_t string_length(Value string);
/* The offset `count` characters after `offset`, or the size if the string ends first. */
int64_t string_advance(Value string, int64_t offset, int64_t count);
static inline int64_t string_offset_of(Value string, int64_t index) { return string_advance(string, 0, index); }
/* How many characters begin before `offset`, which is within 0..size. */
int64_t string_index_of(Value string, int64_t offset);
/* The size of the character at `offset`, which is before the end; as encoding_step if it is invalid. */
int string_character_size(Value string, int64_t offset);
/* Where the character that has the byte at `offset` begins. */
int64_t string_character_start(Value string, int64_t offset);
/* Whether `offset`, within 0..size, is not inside a character. */
bool string_is_boundary(Value string, int64_t offset);
/* The offset of the first `needle` at or after `offset`, or of the last at or before it; -1 if there is none.
 * A match begins on a boundary. Raises if the encodings are incompatible. */
int64_t string_find(Value string, Value needle, int64_t offset);
int64_t string_find_last(Value string, Value needle, int64_t offset);

/* The encoding that `a + b` would have, or ENCODING_NONE. */
EncodingId string_common_encoding(Value a, Value b);
EncodingId string_reconcile_encodings(Value a, Value b);
/* As string_common_encoding, but raises Encoding::CompatibilityError. */
static inline EncodingId string_check_compatible(Value a, Value b) {
  return LIKELY(string_encoding(a) == string_encoding(b)) ? string_encoding(a) : string_reconcile_encodings(a, b);
}
void string_check_ascii_compatible(Value string); /* Raises likewise. */
/* Encoding::CompatibilityError, which the core library defines. */
extern Class *compatibility_error_class;
NORETURN void raise_incompatible_encodings(EncodingId a, EncodingId b);

/* The rest change a string, and do not check for a frozen one. A source may lie within the string itself. */

/* The bytes, unshared and with room for `capacity`, to write to directly. Forgets the validity. */
char *string_writable(Value string, int64_t capacity);
/* Cuts the string short, or takes in bytes written through string_writable. */
void string_set_bytesize(Value string, int64_t size);
/* Gives back room that is far more than it uses. */
void string_trim_capacity(Value string);
void string_set_byte(Value string, int64_t offset, uint8_t byte);
void string_set_encoding(Value string, EncodingId encoding);
/* Takes the bytes and the encoding of `other`. */
void string_replace(Value string, Value other);
/* Puts `other` in place of `size` bytes at `offset`. Reconciles the encodings, or raises. */
void string_splice(Value string, int64_t offset, int64_t size, Value other);
/* Removes `size` bytes at `offset`. At either end that takes constant time. */
void string_remove(Value string, int64_t offset, int64_t size);
void string_append_byte(Value string, int byte);
void string_append_repeated(Value string, int byte, int64_t count); /* Nothing if `count` is negative. */
/* In the string's encoding. False, with nothing appended, if that has no such character. */
bool string_append_code_point(Value string, uint32_t code_point);
void string_append_bytes(Value string, const char *bytes, int64_t size);
/* The same of `size` bytes from `offset` of `source`, which may spare it a look at them. */
void string_append_part(Value string, Value source, int64_t offset, int64_t size);
void string_append_text(Value string, const char *text);
/* The same as string_append_bytes, but it forgets the validity rather than look at them. */
void string_append_unread(Value string, const char *bytes, int64_t size);
void string_append(Value string, Value other); /* Reconciles the encodings, or raises. */

/* printf into a new UTF-8 String, or onto the end of one. */
PRINTF_LIKE(1) Value string_printf(const char *format, ...);
PRINTF_LIKE(2) void string_append_printf(Value string, const char *format, ...);
void string_append_vprintf(Value string, const char *format, va_list arguments);
#endif
