/* Arithmetic on sets of code points. Sets are immutable, and results live in the arena or share an operand. */
#ifndef REGEXP_CHARSET_H
#define REGEXP_CHARSET_H
#include "base/vector.h"
#include "object/letters.h"

typedef VECTOR(CodeRange) RangeList;

#define EMPTY_CHARSET ((CodeSet){0})

void charset_collect(Arena *arena, RangeList *list, CodeSet set);
/* Sorts and joins the list's ranges, in place. */
CodeSet charset_from_list(RangeList *list);
CodeSet charset_of_range(Arena *arena, uint32_t first, uint32_t last);
CodeSet charset_union(Arena *arena, CodeSet a, CodeSet b);
CodeSet charset_intersection(Arena *arena, CodeSet a, CodeSet b);
CodeSet charset_complement(Arena *arena, CodeSet set);
CodeSet charset_ascii_part(Arena *arena, CodeSet set);

static inline bool charset_is_ascii(CodeSet set) { return !set.count || set.ranges[set.count - 1].last < 0x80; }

/* `set` with the other case of each letter in it, in an encoding that is not Unicode's. */
CodeSet charset_with_cases_of(Arena *arena, CodeSet set, EncodingId encoding);
/* `set` with every other case of its members. Only those in `crossing` bring in a case from the other side of the
 * end of ASCII, so that [a-z] gains the Kelvin sign and [\w] does not. */
CodeSet charset_with_unicode_cases(Arena *arena, CodeSet set, CodeSet crossing);
/* The characters whose case folds to several, as "ß" does to "ss". */
CodeSet charset_of_expanding_folds(void);
#endif
