/* The parts of reading a subject that depend on its encoding. */
#include "regexp/text.h"

#include "object/letters.h"

Character text_decode(const Text *text, int64_t at) {
  const char *bytes = (const char *)text->bytes;
  int size = encoding_step(text->encoding, bytes + at, bytes + text->size);
  return (Character){encoding_decode(text->encoding, bytes + at, size), size};
}

/* Going back in an encoding such as EUC-JP, where any byte of a character might begin another. Reading forward from
 * the last ASCII punctuation for each step would be quadratic. */

enum { LONGEST_LEGACY_CHARACTER = 4 };

static int size_at(const Text *text, int64_t at) {
  const char *bytes = (const char *)text->bytes;
  return encoding_character_size(text->encoding, bytes + at, bytes + text->size);
}

/* Where the one character that could end at `at` begins; NOWHERE if there are several. */
static int64_t only_start(const Text *text, int64_t at) {
  int64_t start = NOWHERE;
  for (int size = 1; size <= min_int(at, LONGEST_LEGACY_CHARACTER); size++) {
    if (size_at(text, at - size) != size) continue;
    if (start != NOWHERE) return NOWHERE;
    start = at - size;
  }
  return start;
}

static bool may_be_inside_character(const Text *text, int64_t at) {
  for (int before = 1; before <= min_int(at, LONGEST_LEGACY_CHARACTER - 1); before++)
    if (size_at(text, at - before) > before) return true;
  return false;
}

static int64_t start_of_character(const Text *text, int64_t boundary, int64_t at) {
  const char *bytes = (const char *)text->bytes;
  return encoding_character_start(text->encoding, bytes + boundary, bytes + at, bytes + text->size) - bytes;
}

static int64_t find_legacy_previous(const Text *text, int64_t at) {
  int64_t start = only_start(text, at), boundary = at - 1;
  if (start != NOWHERE) return start;
  while (may_be_inside_character(text, boundary)) boundary--;
  return start_of_character(text, boundary, at - 1);
}

int64_t text_find_previous(const Text *text, int64_t at) {
  if (text->encoding == ENCODING_UTF_8 && text->bytes[at - 1] < 0x80) return at - 1;
  return encoding_is_unicode(text->encoding) ? start_of_character(text, 0, at - 1) : find_legacy_previous(text, at);
}

int64_t text_step_back(const Text *text, int64_t at, int32_t count) {
  if (count > at) return NOWHERE;
  if (text->plain_below == ALL_PLAIN) return at - count;
  for (; count > 0 && at > 0; count--) at = text_previous(text, at);
  return count ? NOWHERE : at;
}

static uint32_t fold_ascii(uint32_t code) { return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code; }

static uint32_t fold_simply(EncodingId encoding, uint32_t code) {
  return code < 0x80 ? fold_ascii(code) : letters_fold(encoding, code);
}

int text_fold(EncodingId encoding, uint32_t code, uint32_t folded[UNICODE_MAX_EXPANSION]) {
  int count = code < 0x80 ? 1 : letters_map_case(encoding, CASE_FOLD, code, folded);
  if (count == 1 && (code < 0x80 || !encoding_is_unicode(encoding))) folded[0] = fold_simply(encoding, code);
  return count;
}

int64_t text_match_folded(const Text *text, int64_t at, const uint32_t *folded, int32_t count) {
  for (int32_t matched = 0; matched < count;) {
    if (at == text->size) return NOWHERE;
    Character character = text_at(text, at);
    uint32_t own[UNICODE_MAX_EXPANSION];
    int own_count = text_fold(text->encoding, character.code, own);
    for (int i = 0; i < own_count; i++)
      if (matched == count || own[i] != folded[matched++]) return NOWHERE;
    at += character.size;
  }
  return at;
}

int64_t text_match_again(const Text *text, int64_t at, int64_t start, int64_t end, bool ignores_case) {
  int64_t size = end - start;
  if (size < 0 || size > text->size - at) return NOWHERE;
  if (!ignores_case) return memcmp(text->bytes + at, text->bytes + start, size) == 0 ? at + size : NOWHERE;
  while (start < end) {
    if (at == text->size) return NOWHERE;
    Character wanted = text_at(text, start);
    Character found = text_at(text, at);
    if (fold_simply(text->encoding, wanted.code) != fold_simply(text->encoding, found.code)) return NOWHERE;
    start += wanted.size;
    at += found.size;
  }
  return at;
}

static bool is_word_at(const Text *text, int64_t at, bool only_ascii) {
  uint32_t code = text_at(text, at).code;
  if (code < 0x80) return fold_ascii(code) - 'a' < 26 || code - '0' < 10 || code == '_';
  return !only_ascii && letters_is(text->encoding, UNICODE_WORD, code);
}

bool text_is_word_edge(const Text *text, int64_t at, bool only_ascii) {
  bool before = at > 0 && is_word_at(text, text_previous(text, at), only_ascii);
  bool after = at < text->size && is_word_at(text, at, only_ascii);
  return before != after;
}
