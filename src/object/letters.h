/* Character classes and case in any encoding: Unicode's rules in its own encodings, and tables in the rest. */
#ifndef OBJECT_LETTERS_H
#define OBJECT_LETTERS_H
#include "object/encoding.h"
#include "object/unicode.h"

/* Empty for a dummy encoding. */
CodeSet letters_class(EncodingId encoding, UnicodeClass class);
static inline bool letters_is(EncodingId encoding, UnicodeClass class, uint32_t code) {
  return code_set_has(letters_class(encoding, class), code);
}

/* As unicode_map_case and unicode_fold, for a character beyond ASCII. */
int letters_map_case(EncodingId encoding, CaseMapping mapping, uint32_t code, uint32_t mapped[UNICODE_MAX_EXPANSION]);
uint32_t letters_fold(EncodingId encoding, uint32_t code);

/* Outside Unicode's encodings: the `index`th character beyond ASCII that has a case, and what letters_fold makes of it.
 * False after the last. */
bool letters_case_pair(EncodingId encoding, uint32_t index, CasePair *pair);
#endif
