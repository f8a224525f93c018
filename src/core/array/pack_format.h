/* The templates of Array#pack and String#unpack, read one directive at a time. */
#ifndef CORE_ARRAY_PACK_FORMAT_H
#define CORE_ARRAY_PACK_FORMAT_H
#include "core/core.h"

enum { BER_BITS = 7 }; /* In each byte of a `w`. */

typedef enum {
  FIELD_UNKNOWN,
  FIELD_SIGNED,
  FIELD_UNSIGNED,
  FIELD_FLOAT,
  FIELD_UTF_8,
  FIELD_BER,
  FIELD_STRING, /* a A Z */
  FIELD_DIGITS, /* b B h H */
  FIELD_BASE64,
  FIELD_UUENCODED,
  FIELD_QUOTED_PRINTABLE,
  FIELD_SKIP,
  FIELD_BACK,
  FIELD_POSITION,
  FIELD_POINTER,
} FieldKind;

typedef struct {
  FieldKind kind;
  char letter;
  int width;          /* Of a number, in bytes; of a digit, in bits. */
  bool is_big_endian; /* For digits: the first is the high part of its byte. */
  bool has_star, has_count;
  int64_t count; /* 1 if there is none. */
} Directive;

typedef struct {
  Value text;
  const char *method; /* For messages. */
  int64_t position;
} PackFormat;

/* False at the end. Raises ArgumentError for a bad directive. */
bool pack_format_next(PackFormat *format, Directive *directive);

/* How far to shift the `index`th byte of a number. */
static inline int directive_byte_shift(const Directive *directive, int index) {
  return 8 * (directive->is_big_endian ? directive->width - 1 - index : index);
}

/* How far to shift the `index`th of a run of digits within its byte. */
static inline int directive_digit_shift(const Directive *directive, int64_t index) {
  int offset = (int)(index * directive->width % 8);
  return directive->is_big_endian ? 8 - directive->width - offset : offset;
}

/* The hidden variable in which a packed String keeps, in an Array, the Strings that it points to. */
#define POINTEES SYM("pointees")

/* Bytes as printable text, in pack_text.c. `line` is the directive's count. */
void base64_encode(Value out, Value source, int64_t line);
void uuencode(Value out, Value source, int64_t line);
void quoted_printable_encode(Value out, Value source, int64_t line);
/* Each decodes `source` from `*position` into a new String, and moves that past what it has read. */
Value base64_decode(Value source, int64_t *position, bool strict);
Value uudecode(Value source, int64_t *position);
Value quoted_printable_decode(Value source, int64_t *position);
#endif
