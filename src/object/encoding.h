/* Encodings: how a string's bytes divide into characters. */
#ifndef OBJECT_ENCODING_H
#define OBJECT_ENCODING_H
#include "base/base.h"

/* The first three have CRuby's indexes, which C extensions rely on. */
typedef uint8_t EncodingId;
enum {
  ENCODING_BINARY,
  ENCODING_UTF_8,
  ENCODING_US_ASCII,
  ENCODING_UTF_16BE,
  ENCODING_UTF_16LE,
  ENCODING_UTF_32BE,
  ENCODING_UTF_32LE,
  ENCODING_UTF_16,
  ENCODING_UTF_32,
  ENCODING_UTF8_MAC,
  ENCODING_EUC_JP,
  ENCODING_WINDOWS_31J,
  ENCODING_ISO_8859_1 = 22,
};

/* Ids are below this. */
extern int encoding_count;
/* For C extensions. The first gives ENCODING_NONE when no id is left. */
EncodingId encoding_add_dummy(const char *name);
void encoding_add_alias(EncodingId encoding, const char *alias);

const char *encoding_name(EncodingId encoding);
/* As messages and `inspect` write it, which for BINARY gives both its names. */
const char *encoding_display_name(EncodingId encoding);
/* Its other names, each followed by a space. */
const char *encoding_aliases(EncodingId encoding);
/* By name or alias, ignoring case. */
bool encoding_find(const char *name, size_t size, EncodingId *found);
/* Inline, since the three usual encodings need no look at the table. */
bool encoding_form_has_ascii(EncodingId encoding);
static inline bool encoding_is_ascii_compatible(EncodingId encoding) {
  return LIKELY(encoding <= ENCODING_US_ASCII) || encoding_form_has_ascii(encoding);
}
/* Its code points are Unicode's. */
bool encoding_is_unicode(EncodingId encoding);
/* It has a name but no rules, so its text is handled as bytes. */
bool encoding_is_dummy(EncodingId encoding);
bool encoding_is_single_byte(EncodingId encoding);
/* The size of its smallest character: 1, 2 or 4. */
int encoding_unit_size(EncodingId encoding);

/* Encoding.default_external and default_internal. The second is ENCODING_NONE unless a program sets it. */
enum { ENCODING_NONE = UINT8_MAX };
extern EncodingId encoding_default_external, encoding_default_internal;
/* What the environment's locale asks for, which is also the first default_external. */
extern EncodingId encoding_of_locale;

/* The size of the character at `bytes`, which is before `end`; 0 if the bytes there are not a valid one. */
int encoding_character_size(EncodingId encoding, const char *bytes, const char *end);
/* The same, but an invalid character is one unit long, or as much of that as is left. Never 0. */
int encoding_step(EncodingId encoding, const char *bytes, const char *end);
/* Where the character that has the byte at `at` begins, in the text from `start` to `end`. */
const char *encoding_character_start(EncodingId encoding, const char *start, const char *at, const char *end);
/* How many bytes at `bytes` could begin a valid character, though they are not one. */
int encoding_partial_size(EncodingId encoding, const char *bytes, const char *end);
/* The code point of a valid character of `size` bytes. */
uint32_t encoding_decode(EncodingId encoding, const char *bytes, int size);

enum { ENCODING_MAX_CHARACTER_SIZE = 6 };
/* Returns the number of bytes written; 0 if the encoding has no such character. */
int encoding_encode(EncodingId encoding, uint32_t code_point, char bytes[ENCODING_MAX_CHARACTER_SIZE]);
#endif
