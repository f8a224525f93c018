/* Look-ups in the generated tables of the encodings that are not Unicode's. */
#include "object/letters.h"

#include <stdlib.h>

/* A part of `ranges` or of `letters`. */
typedef struct {
  uint16_t start, count;
} Run;

typedef struct {
  uint16_t code, folded;
  uint8_t mapped[CASE_FOLD + 1][2]; /* One or two characters, or none if it stays as it is. */
} Letter;

typedef struct {
  Run letters;
  Run classes[UNICODE_XDIGIT + 1];
} Alphabet;

#include "object/letter_tables.inc"

CodeSet letters_class(EncodingId encoding, UnicodeClass class) {
  if (encoding_is_unicode(encoding)) return unicode_class(class);
  Run run = alphabets[encoding].classes[class];
  return (CodeSet){ranges + run.start, run.count};
}

static int compare_with_letter(const void *key, const void *element) {
  uint32_t code = *(const uint32_t *)key;
  const Letter *letter = element;
  return (code > letter->code) - (code < letter->code);
}

static const Letter *find_letter(EncodingId encoding, uint32_t code) {
  Run run = alphabets[encoding].letters;
  return bsearch(&code, letters + run.start, run.count, sizeof(Letter), compare_with_letter);
}

int letters_map_case(EncodingId encoding, CaseMapping mapping, uint32_t code, uint32_t mapped[UNICODE_MAX_EXPANSION]) {
  if (encoding_is_unicode(encoding)) return unicode_map_case(mapping, code, mapped);
  const Letter *letter = find_letter(encoding, code);
  mapped[0] = letter && letter->mapped[mapping][0] ? letter->mapped[mapping][0] : code;
  mapped[1] = letter ? letter->mapped[mapping][1] : 0;
  return mapped[1] ? 2 : 1;
}

uint32_t letters_fold(EncodingId encoding, uint32_t code) {
  if (encoding_is_unicode(encoding)) return unicode_fold(code);
  const Letter *letter = find_letter(encoding, code);
  return letter ? letter->folded : code;
}

bool letters_case_pair(EncodingId encoding, uint32_t index, CasePair *pair) {
  Run run = alphabets[encoding].letters;
  if (index >= run.count) return false;
  *pair = (CasePair){letters[run.start + index].code, letters[run.start + index].folded};
  return true;
}
