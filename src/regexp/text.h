/* The subject as the matcher reads it: characters at byte offsets, with a quick way for those that are one byte. */
#ifndef REGEXP_TEXT_H
#define REGEXP_TEXT_H
#include "object/encoding.h"
#include "object/unicode.h"

typedef struct {
  const uint8_t *bytes;
  int64_t size;
  EncodingId encoding;
  int plain_below; /* A character that begins with a byte below this is that byte alone. */
} Text;

enum { ALL_PLAIN = 256 };

/* An offset that says "no match". */
enum { NOWHERE = -1 };

typedef struct {
  uint32_t code;
  int size;
} Character;

Character text_decode(const Text *text, int64_t at);
int64_t text_find_previous(const Text *text, int64_t at);

/* `at` is before the end. */
static inline Character text_at(const Text *text, int64_t at) {
  uint8_t byte = text->bytes[at];
  return LIKELY(byte < text->plain_below) ? (Character){byte, 1} : text_decode(text, at);
}

/* Where the character before `at`, which is not 0, begins. */
static inline int64_t text_previous(const Text *text, int64_t at) {
  return text->plain_below == ALL_PLAIN ? at - 1 : text_find_previous(text, at);
}

/* Whether a byte that can begin a character never appears inside one, so that searching for bytes is safe. */
static inline bool text_is_searchable(const Text *text) {
  return text->plain_below == ALL_PLAIN || text->encoding == ENCODING_UTF_8;
}

/* Full case folding. Returns how many it wrote. */
int text_fold(EncodingId encoding, uint32_t code, uint32_t folded[UNICODE_MAX_EXPANSION]);

/* Each of these returns the offset after what it matched at `at`, or NOWHERE. */
int64_t text_match_folded(const Text *text, int64_t at, const uint32_t *folded, int32_t count);
int64_t text_match_again(const Text *text, int64_t at, int64_t start, int64_t end, bool ignores_case);

/* The offset `count` characters before `at`, or NOWHERE. */
int64_t text_step_back(const Text *text, int64_t at, int32_t count);
bool text_is_word_edge(const Text *text, int64_t at, bool only_ascii);
#endif
