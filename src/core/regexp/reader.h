/* Reads a String a character at a time, for syntax that must be recognised in any encoding. */
#ifndef CORE_REGEXP_READER_H
#define CORE_REGEXP_READER_H
#include "object/string.h"

typedef struct {
  Value text;
  int64_t at, end;
} Reader;

enum { INVALID_CHARACTER = INT32_MAX };

static inline Reader reader_of(Value text) { return (Reader){text, 0, string_bytesize(text)}; }

/* An invalid character is read as one byte. */
static inline uint32_t read_code(Reader *reader) {
  const char *bytes = string_bytes(reader->text);
  EncodingId encoding = string_encoding(reader->text);
  int size = encoding_character_size(encoding, bytes + reader->at, bytes + reader->end);
  uint32_t code = size ? encoding_decode(encoding, bytes + reader->at, size) : INVALID_CHARACTER;
  reader->at += size ? size : 1;
  return code;
}

static inline bool read_if(Reader *reader, uint32_t code) {
  Reader ahead = *reader;
  if (reader->at == reader->end || read_code(&ahead) != code) return false;
  *reader = ahead;
  return true;
}
#endif
