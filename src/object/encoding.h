/* Encodings: how a string's bytes divide into characters. */
#ifndef OBJECT_ENCODING_H
#define OBJECT_ENCODING_H
#include "base/base.h"

/* The first three have CRuby's indexes, which C extensions rely on. */
typedef uint8_t EncodingId;
enum { ENCODING_BINARY, ENCODING_UTF_8, ENCODING_US_ASCII };

const char *encoding_name(EncodingId encoding);
/* By name or alias, ignoring case. */
bool encoding_find(const char *name, size_t size, EncodingId *found);
bool encoding_is_ascii_compatible(EncodingId encoding);

/* The size of the character at `bytes`, which is before `end`; 0 if the bytes there are not a valid one. */
int encoding_character_size(EncodingId encoding, const char *bytes, const char *end);
/* The code point of a valid character of `size` bytes. */
uint32_t encoding_decode(EncodingId encoding, const char *bytes, int size);

enum { ENCODING_MAX_CHARACTER_SIZE = 4 };
/* Returns the number of bytes written; 0 if the encoding has no such character. */
int encoding_encode(EncodingId encoding, uint32_t code_point, char bytes[ENCODING_MAX_CHARACTER_SIZE]);
#endif
