/* A String's storage: bytes, an encoding and a cached validity. The bytes are always NUL-terminated. */
#ifndef OBJECT_STRING_H
#define OBJECT_STRING_H
#include <stdarg.h>

#include "object/symbol.h"

typedef enum { VALIDITY_UNKNOWN, VALIDITY_ASCII, VALIDITY_VALID, VALIDITY_BROKEN } Validity;

typedef struct {
  Object object;
  char *bytes; /* Into `inline_bytes` or a payload. */
  int64_t size;
  uint64_t encoding : 8, validity : 8;
  uint64_t capacity : 48; /* Not counting the NUL. 0 while the payload is shared, so a write must copy first. */
  char inline_bytes[];
} String;

static inline String *as_string(Value v) { return (String *)v; }
static inline const char *string_bytes(Value v) { return as_string(v)->bytes; }
static inline int64_t string_bytesize(Value v) { return as_string(v)->size; }
static inline EncodingId string_encoding(Value v) { return as_string(v)->encoding; }

Value string_new(const char *bytes, int64_t size, EncodingId encoding);
Value string_with_capacity(int64_t capacity, EncodingId encoding);
Value string_from_text(const char *text); /* UTF-8. */
Value string_from_symbol(Symbol symbol);
/* A new, unfrozen, plain String with the same contents. */
Value string_copy(Value string);
/* The one frozen String with these contents, as for frozen literals. */
Value string_deduplicated(Value string);
Symbol string_to_symbol(Value string);
Validity string_validity(Value string); /* Never VALIDITY_UNKNOWN. */
bool string_equal(Value a, Value b);
uint64_t string_hash(Value string);

/* These do not check for a frozen string. */
void string_append_bytes(Value string, const char *bytes, int64_t size);
void string_append_text(Value string, const char *text);
void string_append(Value string, Value other); /* Reconciles the encodings, or raises. */

/* printf into a new UTF-8 String, or onto the end of one. */
PRINTF_LIKE(1) Value string_printf(const char *format, ...);
PRINTF_LIKE(2) void string_append_printf(Value string, const char *format, ...);
void string_append_vprintf(Value string, const char *format, va_list arguments);
#endif
