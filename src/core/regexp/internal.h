/* What the files of this folder share.
 *
 * A "needle" is what String's methods search for: a Regexp, or a String that is taken literally. */
#ifndef CORE_REGEXP_INTERNAL_H
#define CORE_REGEXP_INTERNAL_H
#include "core/core.h"
#include "core/regexp/regexp.h"
#include "vm/caller.h"

enum { REGEXP_FIXED_ENCODING = 16, REGEXP_NO_ENCODING = 32 };

typedef struct {
  Data data;
  Pattern *pattern; /* In the Regexp's own encoding. NULL until it is initialised. */
  Pattern *other;   /* In the encoding of the last subject that needed another. */
  int options;
  uint64_t timeout; /* In nanoseconds; 0 for the default. */
} Regexp;

typedef struct {
  Data data;
  Value regexp;  /* nil for the match of a literal, until it is asked for. */
  Value subject; /* Frozen. */
  int64_t count;
  MatchSpan *spans; /* `inline_spans`, or in a copy a payload. */
  MatchSpan inline_spans[];
} Match;

static inline Match *as_match(Value v) { return (Match *)v; }

/* regexp.c */
extern uint64_t regexp_default_timeout;
/* Raises TypeError if it is not initialised. */
Regexp *as_regexp(Value v);
static inline Value regexp_source(Value v) { return as_regexp(v)->pattern->source.text; }
static inline EncodingId regexp_encoding(Value v) { return as_regexp(v)->pattern->source.encoding; }
/* nil, or an Array with the Symbol of each group from 1 on. */
static inline Value regexp_names(Value v) { return as_regexp(v)->pattern->names; }
Value regexp_distinct_names(Value regexp); /* As Regexp#names. */
bool regexps_equal(Value a, Value b);
/* As Regexp.new: not frozen. */
Value regexp_from_source(Value source, int options);
/* The Pattern to search `subject` with. Raises if that is broken or its encoding does not fit. */
Pattern *regexp_pattern_for(Value regexp, Value subject);
/* A String, or a Symbol's name. */
static inline Value text_operand(Value v) {
  return value_is_symbol(v) ? string_from_symbol(symbol_value(v)) : value_to_str(v);
}

/* source.c */
/* `source` as a literal, such as /a\/b/i. */
Value regexp_literal_text(Value source, int options);
Value regexp_escape(Value string);
void regexp_source_init(void);

/* search.c */
Value value_to_needle(Value v); /* Raises TypeError. */
void check_not_broken(Value string);
/* As pattern_search, with the pattern and the timeout that `regexp` has for the subject. */
const MatchSpan *regexp_run(Value regexp, Search *search);
/* The spans of the first match from `offset` on, valid until the next search; NULL if there is none. For a Regexp,
 * `subject` is frozen. */
const MatchSpan *needle_find(Value needle, Value subject, int64_t offset);
/* The match after `previous`, or given nil the first; nil if there is none. `subject` is frozen. With `recycle`,
 * `previous` is overwritten and returned. */
Value needle_next_match(Value needle, Value subject, Value previous, bool recycle);
static inline Value set_last_match(Value match) {
  caller_set_special(SPECIAL_LAST_MATCH, match);
  return match;
}
Value regexp_match_index(Value self, Value operand);       /* Regexp#=~ */
Value regexp_is_match(Value self, Args args, Block block); /* Regexp#match? */
void regexp_search_init(void);

/* match.c */
/* `subject` is frozen, and there is a span for each of the needle's groups. */
Value match_new(Value needle, Value subject, const MatchSpan *spans);
/* These three take nil for no match, and then give nil. */
Value match_before(Value match);
Value match_after(Value match);
Value match_last_group(Value match);
int64_t match_last_group_index(Value match); /* Of the last that took part, other than 0; or -1. */
Value match_captures(Value match);
void match_class_init(void);

void string_matching_init(void);
void string_substitution_init(void);
void string_splitting_init(void);
#endif
