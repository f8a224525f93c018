/* Regexps for extensions, and Onigmo's searching functions over them.
 *
 * Those are handed bare bytes, while a search needs a String with its known validity. So rb_reg_onig_match lends out a
 * pattern that remembers the String, and bytes that are its tail are searched in place. Any others are copied. */
#include "capi/data.h"
#include "core/regexp/internal.h"
#include "ruby/re.h"

/* An OnigRegex is one of these, or a Regexp. */
typedef struct {
  Header none;
  Value regexp, subject;
} Loan;

static bool is_loan(const OnigRegexType *pattern) { return ((const Header *)pattern)->type == TYPE_NONE; }

static Value regexp_of(const OnigRegexType *pattern) {
  return is_loan(pattern) ? ((const Loan *)pattern)->regexp : (Value)pattern;
}

static Value checked(Value v, int type) {
  Check_Type(v, type);
  return v;
}

VALUE rb_reg_new_str(VALUE source, int options) { return regexp_from_source(source, options); }
VALUE rb_reg_new(const char *source, long size, int options) { return rb_enc_reg_new(source, size, NULL, options); }
VALUE rb_reg_regcomp(VALUE source) { return regexp_from_source(source, 0); }
VALUE rb_reg_quote(VALUE string) { return regexp_escape(string); }
VALUE rb_reg_source(VALUE regexp) { return regexp_written_source(checked(regexp, T_REGEXP)); }
int rb_reg_options(VALUE regexp) { return regexp_written_options(checked(regexp, T_REGEXP)); }
VALUE rb_reg_match(VALUE regexp, VALUE string) { return regexp_match_index(checked(regexp, T_REGEXP), string); }

VALUE rb_enc_reg_new(const char *source, long size, rb_encoding *encoding, int options) {
  return regexp_from_source(rb_enc_str_new(source, size, encoding), options);
}

long rb_reg_search(VALUE regexp, VALUE string, long offset, int is_backward) {
  Value match =
      regexp_search(checked(regexp, T_REGEXP), string, offset, is_backward ? SEARCH_BACKWARD : SEARCH_FORWARD);
  return value_is_nil(match) ? -1 : match_span(match, 0).start;
}

/* Matches */

VALUE rb_backref_get(void) { return caller_special(SPECIAL_LAST_MATCH); }
void rb_backref_set(VALUE match) { set_last_match(value_is_nil(match) ? match : checked(match, T_MATCH)); }
/* A match that a program can reach is never overwritten. */
void rb_match_busy(UNUSED VALUE match) {}

VALUE rb_reg_nth_match(int group, VALUE match) {
  if (value_is_nil(match) || group >= 0) return match_group(match, group);
  return group + match_group_count(match) > 0 ? match_group(match, group + match_group_count(match)) : VALUE_NIL;
}

VALUE rb_reg_nth_defined(int group, VALUE match) {
  if (value_is_nil(match) || abs(group) >= match_group_count(match)) return VALUE_NIL;
  return value_from_bool(!value_is_nil(rb_reg_nth_match(group, match)));
}

VALUE rb_reg_last_match(VALUE match) { return match_group(match, 0); }
VALUE rb_reg_match_pre(VALUE match) { return match_before(match); }
VALUE rb_reg_match_post(VALUE match) { return match_after(match); }
VALUE rb_reg_match_last(VALUE match) { return match_last_group(match); }
int rb_reg_backref_number(VALUE match, VALUE name) { return rb_long2int(match_group_index(match, name)); }

/* Regions */

OnigRegion *onig_region_new(void) { return memory_allocate(sizeof(OnigRegion)); }
void onig_region_init(OnigRegion *region) { *region = (OnigRegion){0}; }
size_t onig_region_memsize(const OnigRegion *region) { return sizeof *region + region->allocated * sizeof(MatchSpan); }

void onig_region_free(OnigRegion *region, int frees_itself) {
  if (!region) return;
  memory_free(region->beg);
  memory_free(region->end);
  onig_region_init(region);
  if (frees_itself) memory_free(region);
}

static void clear_from(OnigRegion *region, int first) {
  for (int i = first; i < region->num_regs; i++) region->beg[i] = region->end[i] = ONIG_REGION_NOTPOS;
}

void onig_region_clear(OnigRegion *region) { clear_from(region, 0); }

static NOINLINE void grow(OnigRegion *region, int count) {
  region->beg = memory_resize(region->beg, count * sizeof(OnigPosition));
  region->end = memory_resize(region->end, count * sizeof(OnigPosition));
  region->allocated = count;
}

static void set_count(OnigRegion *region, int count) {
  if (UNLIKELY(count > region->allocated)) grow(region, count);
  region->num_regs = count;
}

int onig_region_resize(OnigRegion *region, int count) {
  int before = region->num_regs;
  set_count(region, count);
  clear_from(region, before);
  return ONIG_NORMAL;
}

int onig_region_set(OnigRegion *region, int group, int start, int end) {
  if (group < 0) return ONIGERR_INVALID_ARGUMENT;
  if (group >= region->num_regs) onig_region_resize(region, group + 1);
  region->beg[group] = start;
  region->end[group] = end;
  return ONIG_NORMAL;
}

void onig_region_copy(OnigRegion *to, const OnigRegion *from) {
  set_count(to, from->num_regs);
  for (int i = 0; i < from->num_regs; i++) to->beg[i] = from->beg[i], to->end[i] = from->end[i];
}

int rb_reg_region_copy(OnigRegion *to, const OnigRegion *from) {
  onig_region_copy(to, from);
  return ONIG_NORMAL;
}

/* Searching */

OnigPosition rb_reg_onig_match(VALUE regexp, VALUE string,
                               OnigPosition (*search)(OnigRegex, VALUE, OnigRegion *, void *), void *data,
                               OnigRegion *region) {
  Loan loan = {.regexp = regexp, .subject = string};
  return search((OnigRegex)&loan, string, region, data);
}

static inline bool is_tail_of(Value string, const char *start, const char *end) {
  return end == string_end(string) && start >= string_bytes(string);
}

static NOINLINE Search search_of_copy(OnigRegex pattern, const char *start, const char *end) {
  Value regexp = regexp_of(pattern);
  EncodingId encoding = is_loan(pattern) ? string_encoding(((Loan *)pattern)->subject) : regexp_encoding(regexp);
  return (Search){.subject = string_new(start, end - start, encoding)};
}

static ALWAYS_INLINE const MatchSpan *find(OnigRegex pattern, const OnigUChar *text, const OnigUChar *end,
                                           const OnigUChar *at, SearchDirection direction, OnigOptionType options) {
  if (UNLIKELY(options != ONIG_OPTION_NONE)) raise_not_built("an option to onig_match or onig_search");
  const char *start = (const char *)text;
  Value lent = is_loan(pattern) ? ((Loan *)pattern)->subject : VALUE_FALSE;
  Search search = LIKELY(lent && is_tail_of(lent, start, (const char *)end))
                      ? (Search){.subject = lent, .base = start - string_bytes(lent)}
                      : search_of_copy(pattern, start, (const char *)end);
  search.offset = at - text;
  search.direction = direction;
  return regexp_run(regexp_of(pattern), &search);
}

static ALWAYS_INLINE void fill(OnigRegion *region, OnigRegex pattern, const MatchSpan *spans) {
  if (!region) return;
  set_count(region, ((Regexp *)regexp_of(pattern))->pattern->group_count);
  if (!spans) onig_region_clear(region);
  for (int i = 0; spans && i < region->num_regs; i++) region->beg[i] = spans[i].start, region->end[i] = spans[i].end;
}

OnigPosition onig_match(OnigRegex pattern, const OnigUChar *text, const OnigUChar *end, const OnigUChar *at,
                        OnigRegion *region, OnigOptionType options) {
  const MatchSpan *spans = find(pattern, text, end, at, SEARCH_ANCHORED, options);
  fill(region, pattern, spans);
  return spans ? spans->end - (at - text) : ONIG_MISMATCH;
}

OnigPosition onig_search(OnigRegex pattern, const OnigUChar *text, const OnigUChar *end, const OnigUChar *from,
                         const OnigUChar *limit, OnigRegion *region, OnigOptionType options) {
  bool is_backward = limit < from;
  const MatchSpan *spans = find(pattern, text, end, from, is_backward ? SEARCH_BACKWARD : SEARCH_FORWARD, options);
  if (spans && (is_backward ? spans->start < limit - text : spans->start > limit - text)) spans = NULL;
  fill(region, pattern, spans);
  return spans ? spans->start : ONIG_MISMATCH;
}

/* Names */

int onig_number_of_captures(const OnigRegexType *pattern) {
  return as_regexp(regexp_of(pattern))->pattern->group_count - 1;
}

int onig_number_of_names(const OnigRegexType *pattern) {
  return (int)array_size(regexp_distinct_names(regexp_of(pattern)));
}

static bool group_is_named(Value names, int group, const void *name, size_t size) {
  Symbol symbol = symbol_value(array_at(names, group - 1));
  return symbol_size(symbol) == size && memcmp(symbol_text(symbol), name, size) == 0;
}

int onig_name_to_backref_number(OnigRegex pattern, const OnigUChar *name, const OnigUChar *end,
                                const OnigRegion *region) {
  Value names = regexp_names(regexp_of(pattern));
  int last = ONIGERR_UNDEFINED_NAME_REFERENCE;
  for (int group = value_is_nil(names) ? 0 : (int)array_size(names); group > 0; group--) {
    if (!group_is_named(names, group, name, end - name)) continue;
    if (!region || (group < region->num_regs && region->beg[group] != ONIG_REGION_NOTPOS)) return group;
    last = (int)max_int(last, group);
  }
  return last;
}

int onig_foreach_name(OnigRegex pattern,
                      int (*visit)(const OnigUChar *, const OnigUChar *, int, int *, OnigRegex, void *), void *data) {
  Value names = regexp_names(regexp_of(pattern)), distinct = regexp_distinct_names(regexp_of(pattern));
  int answer = 0;
  for (int64_t i = 0; !answer && i < array_size(distinct); i++) {
    const OnigUChar *name = (const OnigUChar *)string_bytes(array_at(distinct, i));
    size_t size = string_bytesize(array_at(distinct, i));
    int *groups = heap_allocate(SPACE_BYTES, array_size(names) * sizeof(int)), count = 0;
    for (int group = 1; group <= array_size(names); group++)
      if (group_is_named(names, group, name, size)) groups[count++] = group;
    answer = visit(name, name + size, count, groups, pattern, data);
  }
  return answer;
}
