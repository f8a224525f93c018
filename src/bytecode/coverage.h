/* Coverage is compiled in: code from a source that is being measured has instructions that count, in both tiers, and
 * other code has none.
 *
 * The counts go in the source's record, an Array with an item for each of the kinds below, which is nil if that kind
 * is not wanted. A "span" is the four Integers first line, first column, last line, last column. */
#ifndef BYTECODE_COVERAGE_H
#define BYTECODE_COVERAGE_H
#include "bytecode/compile.h"

enum {
  COVERAGE_LINES,     /* An Array with a count for each line that begins a statement, and nil for the others. */
  COVERAGE_NEW_LINES, /* An Array that a line's number is added to when its count leaves 0. */
  COVERAGE_BRANCHES,  /* An Array of [kind, span, arms] for each decision, an arm being [count, kind, span]. */
  COVERAGE_METHODS,   /* A Hash by identity from the Code of each method and block to its span. */
  COVERAGE_CALLS,     /* A Hash by identity from each Method that has been called to how often. */
  COVERAGE_KINDS
};

/* Unless NULL, is asked about each source. It gives a record, or nil. */
extern Value (*coverage_record_for)(const Source *source);
extern bool coverage_is_counting;
#endif
