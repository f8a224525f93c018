/* Sets of code points, as sorted ranges. */
#include "regexp/charset.h"

#include <stdlib.h>

void charset_collect(Arena *arena, RangeList *list, CodeSet set) {
  for (uint32_t i = 0; i < set.count; i++) VECTOR_PUSH_IN(arena, list, set.ranges[i]);
}

static int compare_ranges(const void *a, const void *b) {
  uint32_t left = ((const CodeRange *)a)->first;
  uint32_t right = ((const CodeRange *)b)->first;
  return (left > right) - (left < right);
}

CodeSet charset_from_list(RangeList *list) {
  if (!list->count) return EMPTY_CHARSET;
  qsort(list->items, list->count, sizeof(CodeRange), compare_ranges);
  CodeRange *joined = list->items;
  VECTOR_EACH (range, list) {
    if (range->first > (uint64_t)joined->last + 1)
      *++joined = *range;
    else if (range->last > joined->last)
      joined->last = range->last;
  }
  return (CodeSet){list->items, (uint32_t)(joined - list->items) + 1};
}

CodeSet charset_of_range(Arena *arena, uint32_t first, uint32_t last) {
  return (CodeSet){arena_copy(arena, &(CodeRange){first, last}, sizeof(CodeRange)), 1};
}

CodeSet charset_union(Arena *arena, CodeSet a, CodeSet b) {
  RangeList list = {0};
  charset_collect(arena, &list, a);
  charset_collect(arena, &list, b);
  return charset_from_list(&list);
}

CodeSet charset_intersection(Arena *arena, CodeSet a, CodeSet b) {
  RangeList list = {0};
  for (uint32_t i = 0, j = 0; i < a.count && j < b.count;) {
    CodeRange common = {max_int(a.ranges[i].first, b.ranges[j].first), min_int(a.ranges[i].last, b.ranges[j].last)};
    if (common.first <= common.last) VECTOR_PUSH_IN(arena, &list, common);
    if (a.ranges[i].last == common.last)
      i++;
    else
      j++;
  }
  return (CodeSet){list.items, list.count};
}

CodeSet charset_complement(Arena *arena, CodeSet set) {
  RangeList list = {0};
  uint64_t next = 0;
  for (uint32_t i = 0; i < set.count; i++) {
    if (set.ranges[i].first > next) VECTOR_PUSH_IN(arena, &list, (CodeRange){next, set.ranges[i].first - 1});
    next = (uint64_t)set.ranges[i].last + 1;
  }
  if (next <= UINT32_MAX) VECTOR_PUSH_IN(arena, &list, (CodeRange){next, UINT32_MAX});
  return (CodeSet){list.items, list.count};
}

CodeSet charset_ascii_part(Arena *arena, CodeSet set) {
  return charset_intersection(arena, set, unicode_class(UNICODE_ASCII));
}

static void add_code(Arena *arena, RangeList *list, uint32_t code) {
  VECTOR_PUSH_IN(arena, list, (CodeRange){code, code});
}

static CodeSet charset_with_ascii_cases(Arena *arena, CodeSet set) {
  RangeList list = {0};
  charset_collect(arena, &list, set);
  for (uint32_t lower = 'a', upper = 'A'; lower <= 'z'; lower++, upper++) {
    if (code_set_has(set, lower)) add_code(arena, &list, upper);
    if (code_set_has(set, upper)) add_code(arena, &list, lower);
  }
  return charset_from_list(&list);
}

CodeSet charset_with_cases_of(Arena *arena, CodeSet set, EncodingId encoding) {
  RangeList list = {0};
  charset_collect(arena, &list, charset_with_ascii_cases(arena, set));
  CasePair pair;
  for (uint32_t i = 0; letters_case_pair(encoding, i, &pair); i++) {
    if (code_set_has(set, pair.from)) add_code(arena, &list, pair.to);
    if (code_set_has(set, pair.to)) add_code(arena, &list, pair.from);
  }
  return charset_from_list(&list);
}

static bool crosses_ascii(CasePair pair) { return (pair.from < 0x80) != (pair.to < 0x80); }

/* `set` with what its members fold to or, with `backward`, with what folds to them. */
static CodeSet follow_folds(Arena *arena, CodeSet set, CodeSet crossing, bool backward) {
  RangeList list = {0};
  charset_collect(arena, &list, set);
  for (uint32_t i = 0; i < unicode_fold_pair_count; i++) {
    CasePair pair = unicode_fold_pairs[i];
    if (code_set_has(crosses_ascii(pair) ? crossing : set, backward ? pair.to : pair.from))
      add_code(arena, &list, backward ? pair.from : pair.to);
  }
  return charset_from_list(&list);
}

CodeSet charset_with_unicode_cases(Arena *arena, CodeSet set, CodeSet crossing) {
  crossing = charset_intersection(arena, set, crossing);
  CodeSet folded = follow_folds(arena, set, crossing, false);
  return follow_folds(arena, folded, charset_with_ascii_cases(arena, crossing), true);
}

CodeSet charset_of_expanding_folds(void) {
  static Arena arena;
  static CodeSet found;
  if (found.count) return found;
  /* Only Latin, Greek and Armenian have any, and these blocks hold them. */
  static const CodeRange blocks[] = {{0x80, 0x58F}, {0x1E00, 0x1FFF}, {0xFB00, 0xFB1F}};
  RangeList list = {0};
  uint32_t folded[UNICODE_MAX_EXPANSION];
  for (size_t i = 0; i < COUNT_OF(blocks); i++)
    for (uint32_t code = blocks[i].first; code <= blocks[i].last; code++)
      if (unicode_map_case(CASE_FOLD, code, folded) > 1) add_code(&arena, &list, code);
  found = charset_from_list(&list);
  return found;
}
