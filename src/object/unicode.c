/* Binary searches over the generated tables. */
#include "object/unicode.h"

#include <stdlib.h>

/* A part of `ranges`. */
typedef struct {
  uint16_t start, count;
} Run;

enum { MAX_PROPERTY_NAME = 48 };

typedef struct {
  char name[MAX_PROPERTY_NAME];
  Run run;
} Property;

typedef struct {
  uint32_t from;
  uint32_t to[UNICODE_MAX_EXPANSION]; /* Padded with 0. */
} Expansion;

#include "object/unicode_tables.inc"

_Static_assert(COUNT_OF(class_runs) == UNICODE_XDIGIT + 1, "the generator lists every UnicodeClass");

const uint32_t unicode_fold_pair_count = COUNT_OF(unicode_fold_pairs);

bool code_set_has(CodeSet set, uint32_t code_point) {
  uint32_t low = 0;
  for (uint32_t high = set.count; low < high;) {
    uint32_t middle = (low + high) / 2;
    if (set.ranges[middle].last < code_point)
      low = middle + 1;
    else
      high = middle;
  }
  return low < set.count && set.ranges[low].first <= code_point;
}

static CodeSet set_of(Run run) { return (CodeSet){ranges + run.start, run.count}; }

CodeSet unicode_class(UnicodeClass class) { return set_of(class_runs[class]); }

static bool names_match(const char *canonical, const char *name, size_t size) {
  for (size_t i = 0; i < size; i++) {
    if (name[i] == ' ' || name[i] == '-' || name[i] == '_') continue;
    if (!*canonical || *canonical++ != (name[i] | ('a' - 'A'))) return false;
  }
  return !*canonical;
}

bool unicode_find_property(const char *name, size_t size, CodeSet *found) {
  for (size_t i = 0; i < COUNT_OF(properties); i++) {
    if (!names_match(properties[i].name, name, size)) continue;
    *found = set_of(properties[i].run);
    return true;
  }
  return false;
}

int unicode_find_age(const char *name, size_t size) {
  for (size_t i = 0; i < COUNT_OF(ages); i++)
    if (names_match(ages[i].name, name, size)) return (int)i;
  return -1;
}

CodeSet unicode_added_at_age(int age) { return (CodeSet){age_ranges + ages[age].run.start, ages[age].run.count}; }

/* Both CasePair and Expansion begin with their key. */
static int compare_keys(const void *a, const void *b) {
  uint32_t left = *(const uint32_t *)a;
  uint32_t right = *(const uint32_t *)b;
  return (left > right) - (left < right);
}

#define FIND(table, key) bsearch(&(key), table, COUNT_OF(table), sizeof *(table), compare_keys)

uint32_t unicode_fold(uint32_t code_point) {
  if (code_point < 0x80) return code_point - 'A' < 26 ? code_point + ('a' - 'A') : code_point;
  const CasePair *pair = FIND(unicode_fold_pairs, code_point);
  return pair ? pair->to : code_point;
}

static const Expansion *find_expansion(CaseMapping mapping, uint32_t code_point) {
  switch (mapping) {
  case CASE_UPPER: return FIND(upper_expansions, code_point);
  case CASE_LOWER: return FIND(lower_expansions, code_point);
  case CASE_TITLE: return FIND(title_expansions, code_point);
  default: return FIND(fold_expansions, code_point);
  }
}

static const CasePair *find_pair(CaseMapping mapping, uint32_t code_point) {
  if (mapping == CASE_FOLD) return FIND(unicode_fold_pairs, code_point);
  if (mapping == CASE_LOWER) return FIND(lower_pairs, code_point);
  /* title_pairs has only what differs from upper case. */
  const CasePair *title = mapping == CASE_TITLE ? FIND(title_pairs, code_point) : NULL;
  return title ? title : FIND(upper_pairs, code_point);
}

int unicode_map_case(CaseMapping mapping, uint32_t code_point, uint32_t mapped[UNICODE_MAX_EXPANSION]) {
  const Expansion *expansion = find_expansion(mapping, code_point);
  if (expansion) {
    memcpy(mapped, expansion->to, sizeof expansion->to);
    return mapped[2] ? 3 : 2;
  }
  const CasePair *pair = find_pair(mapping, code_point);
  mapped[0] = pair ? pair->to : code_point;
  return 1;
}
