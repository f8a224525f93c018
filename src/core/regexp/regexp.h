/* Regexp and MatchData, as the rest of the core library sees them. All offsets are in bytes. */
#ifndef CORE_REGEXP_REGEXP_H
#define CORE_REGEXP_REGEXP_H
#include "regexp/pattern.h"

extern const DataType regexp_type, match_type;

static inline bool value_is_regexp(Value v) { return value_is_data(v, &regexp_type); }
static inline bool value_is_match(Value v) { return value_is_data(v, &match_type); }

/* Regexp#source and #options, and Regexp#initialize from those two, without calling any method. */
Value regexp_written_source(Value regexp);
int regexp_written_options(Value regexp);
void regexp_initialize_as_written(Value regexp, Value source, int options);

/* A MatchData or nil, which is also put in the caller's `$~`. `offset` is on a character boundary; outside
 * 0..bytesize it gives nil. Raises if the string is broken or the encodings are incompatible. */
Value regexp_search(Value regexp, Value string, int64_t offset, SearchDirection direction);

/* Group 0, the whole match, is counted. */
int64_t match_group_count(Value match);
/* The group that `group` means. A String or a Symbol is a name, and raises IndexError if no group has it. Anything
 * else is converted to an integer and returned as it is, so it may be negative or too large. */
int64_t match_group_index(Value match, Value group);
/* Outside 0...match_group_count, as for a group that took no part. */
MatchSpan match_span(Value match, int64_t index);
/* The group's text as a new String, or nil. `match` may be nil, so `$1` is match_group($~, 1). */
Value match_group(Value match, int64_t index);
/* MatchData#[] with one group: a name, or a number that counts from the end if it is negative. */
Value match_fetch(Value match, Value group);
#endif
