/* Unicode's character properties and case mappings, in the version that CRuby follows. */
#ifndef OBJECT_UNICODE_H
#define OBJECT_UNICODE_H
#include "base/base.h"

enum { UNICODE_MAX = 0x10FFFF };

typedef struct {
  uint32_t first, last; /* Both included. */
} CodeRange;

/* Sorted ranges that neither overlap nor touch. */
typedef struct {
  const CodeRange *ranges;
  uint32_t count;
} CodeSet;

bool code_set_has(CodeSet set, uint32_t code_point);

/* The POSIX brackets: UNICODE_ALPHA is [[:alpha:]]. */
typedef enum {
  UNICODE_ALNUM,
  UNICODE_ALPHA,
  UNICODE_ASCII,
  UNICODE_BLANK,
  UNICODE_CNTRL,
  UNICODE_DIGIT,
  UNICODE_GRAPH,
  UNICODE_LOWER,
  UNICODE_PRINT,
  UNICODE_PUNCT,
  UNICODE_SPACE,
  UNICODE_UPPER,
  UNICODE_WORD,
  UNICODE_XDIGIT,
} UnicodeClass;

CodeSet unicode_class(UnicodeClass class);
static inline bool unicode_is(UnicodeClass class, uint32_t code_point) {
  return code_set_has(unicode_class(class), code_point);
}

/* The set of \p{name}, ignoring case, spaces, hyphens and underscores. The tables have all but the ages. */
bool unicode_find_property(const char *name, size_t size, CodeSet *found);
/* Which version a name such as "Age=6.0" means, counting from 0 for the oldest; or -1. */
int unicode_find_age(const char *name, size_t size);
CodeSet unicode_added_at_age(int age);

enum { UNICODE_MAX_EXPANSION = 3 };
typedef enum { CASE_UPPER, CASE_LOWER, CASE_TITLE, CASE_FOLD } CaseMapping;

/* The full mapping, in which one character may become several. Returns how many it wrote. */
int unicode_map_case(CaseMapping mapping, uint32_t code_point, uint32_t mapped[UNICODE_MAX_EXPANSION]);

/* Simple case folding: two characters differ only in case exactly when they fold to the same one. */
uint32_t unicode_fold(uint32_t code_point);

typedef struct {
  uint32_t from, to;
} CasePair;

/* Every character that unicode_fold changes, sorted by `from`. No `to` is also a `from`. */
extern const CasePair unicode_fold_pairs[];
extern const uint32_t unicode_fold_pair_count;
#endif
