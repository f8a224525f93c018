/* Does each search three times, by the plain program, the memoising one and PCRE2, and aborts if they disagree.
 * A short subject would seldom reach the second by itself, and a pattern that is used once never the third. */
#include <inttypes.h>

#include "base/options.h"
#include "harness.h"
#include "regexp/pcre.h"
#include "regexp/program.h"

WRAPS(pattern_search);

enum { MOST_PATIENCE = 2000 }; /* A larger memoising program takes too long to compile for each input. */

static void compare(const Pattern *pattern, const char *tier, const MatchSpan *expected, const MatchSpan *actual) {
  if (!expected != !actual) panic("%s %s, and the plain program does not", tier, actual ? "matches" : "fails");
  for (int32_t i = 0; expected && i < pattern->group_count; i++) {
    if (expected[i].end == actual[i].end && (expected[i].end < 0 || expected[i].start == actual[i].start)) continue;
    panic("%s has group %d at %" PRId64 "...%" PRId64 ", and the plain program at %" PRId64 "...%" PRId64, tier, i,
          actual[i].start, actual[i].end, expected[i].start, expected[i].end);
  }
}

/* A copy whose patience is less than none gives way at its first step. */
static void compare_memoising(Pattern *pattern, Search *search, const MatchSpan *expected) {
  Program impatient = *pattern->program;
  if (!impatient.patience || impatient.patience > MOST_PATIENCE) return;
  pattern_program(pattern, true);
  impatient.patience = -MOST_PATIENCE;
  Pattern copy = *pattern;
  copy.program = &impatient;
  compare(pattern, "the memoising program", expected, __real_pattern_search(&copy, search));
}

static void compare_pcre(Pattern *pattern, Search search, const MatchSpan *expected) {
  const MatchSpan *actual = NULL;
  search.timeout = 0; /* With one, it declines long subjects. */
  pattern->search_count = options.jit_call_threshold;
  options.jit = true;
  bool has_answer = pcre_tier_search(pattern, &search, &actual);
  options.jit = false;
  if (has_answer) compare(pattern, "PCRE2", expected, actual);
}

/* StringScanner can start one inside a character. The tiers need not agree on that, but must stay within the subject.
 */
static void search_from_next_byte(Pattern *pattern, Search search) {
  if (search.direction == SEARCH_ANCHORED && search.offset++ < search_size(&search))
    __real_pattern_search(pattern, &search);
}

const MatchSpan *__wrap_pattern_search(Pattern *pattern, Search *search) {
  size_t size = (size_t)pattern->group_count * sizeof(MatchSpan);
  options.jit = false;
  const MatchSpan *spans = __real_pattern_search(pattern, search);
  if (spans) spans = memcpy(heap_allocate(SPACE_BYTES, size), spans, size);
  compare_memoising(pattern, search, spans);
  compare_pcre(pattern, *search, spans);
  search_from_next_byte(pattern, *search);
  return spans;
}
