/* Searching with a Regexp or a literal String, Regexp's methods for that, and `$~` with its relatives. */
#include "core/kernel/kernel.h"
#include "core/regexp/internal.h"
#include "vm/global.h"

void check_not_broken(Value string) {
  if (UNLIKELY(string_is_broken(string)))
    raise_error(classes.argument_error, "invalid byte sequence in %s", encoding_name(string_encoding(string)));
}

const MatchSpan *regexp_run(Value regexp, Search *search) {
  Pattern *pattern = regexp_pattern_for(regexp, search->subject);
  if (search->offset < 0 || search->offset > search_size(search)) return NULL;
  uint64_t timeout = as_regexp(regexp)->timeout;
  search->timeout = timeout ? timeout : regexp_default_timeout;
  return pattern_search(pattern, search);
}

Value regexp_search(Value regexp, Value string, int64_t offset, SearchDirection direction) {
  Search search = {.subject = string, .offset = offset, .direction = direction};
  const MatchSpan *spans = regexp_run(regexp, &search);
  return set_last_match(spans ? match_new(regexp, string_frozen(search.subject), spans) : VALUE_NIL);
}

/* Needles */

Value value_to_needle(Value v) {
  if (value_is_regexp(v) || value_is_string(v)) return v;
  Value string = convert_if_possible(v, TYPE_STRING, "String", SYM("to_str"));
  if (value_is_nil(string))
    raise_error(classes.type_error, "wrong argument type %s (expected Regexp)", described_text(v));
  return string;
}

const MatchSpan *needle_find(Value needle, Value subject, int64_t offset) {
  static MatchSpan literal;
  if (!value_is_string(needle)) return regexp_run(needle, &(Search){.subject = subject, .offset = offset});
  int64_t start = string_find(subject, needle, offset);
  literal = (MatchSpan){start, start + string_bytesize(needle)};
  return start < 0 ? NULL : &literal;
}

Value needle_next_match(Value needle, Value subject, Value previous, bool recycle) {
  MatchSpan last = value_is_nil(previous) ? (MatchSpan){-1, 0} : as_match(previous)->spans[0];
  int64_t offset = last.end;
  if (last.start == last.end) {
    if (offset == string_bytesize(subject)) return VALUE_NIL;
    offset += string_character_size(subject, offset);
  }
  const MatchSpan *spans = needle_find(needle, subject, offset);
  /* With \K in a look-behind, a match that consumed nothing is not empty, and would be found for ever. */
  if (spans && spans->start < spans->end && spans->end == last.end)
    spans = offset < string_bytesize(subject) ? needle_find(needle, subject, string_advance(subject, offset, 1)) : NULL;
  if (!spans) return VALUE_NIL;
  if (!recycle || value_is_nil(previous)) return match_new(needle, subject, spans);
  memcpy(as_match(previous)->spans, spans, as_match(previous)->count * sizeof(MatchSpan));
  return previous;
}

/* Regexp's methods */

/* The offset of the character at `position`, which counts from the end if negative; -1 if that is before the start. */
static int64_t offset_at(Value string, int64_t position) {
  if (position < 0) position += string_length(string);
  return position < 0 ? -1 : string_offset_of(string, position);
}

Value regexp_match_index(Value self, Value operand) {
  if (value_is_nil(operand)) return set_last_match(VALUE_NIL);
  Value match = regexp_search(self, text_operand(operand), 0, SEARCH_FORWARD);
  if (value_is_nil(match)) return match;
  return value_from_int(string_index_of(as_match(match)->subject, as_match(match)->spans[0].start));
}

static Value regexp_match_last_line(Value self) {
  Value line = caller_special(SPECIAL_LAST_LINE);
  return regexp_match_index(self, value_is_string(line) ? line : VALUE_NIL);
}

static Value regexp_case_equal(Value self, Value operand) {
  Value string = value_is_symbol(operand) ? text_operand(operand)
                                          : convert_if_possible(operand, TYPE_STRING, "String", SYM("to_str"));
  Value match = value_is_nil(string) ? set_last_match(VALUE_NIL) : regexp_search(self, string, 0, SEARCH_FORWARD);
  return value_from_bool(!value_is_nil(match));
}

static Value regexp_match(Value self, Args args, Block block) {
  int64_t position = args.count > 1 ? value_to_index(args.values[1]) : 0;
  as_regexp(self);
  if (value_is_nil(args.values[0])) return set_last_match(VALUE_NIL);
  Value string = text_operand(args.values[0]);
  Value match = regexp_search(self, string, offset_at(string, position), SEARCH_FORWARD);
  return block_is_given(block) && !value_is_nil(match) ? yield1(block, match) : match;
}

Value regexp_is_match(Value self, Args args, UNUSED Block block) {
  int64_t position = args.count > 1 ? value_to_index(args.values[1]) : 0;
  if (value_is_nil(args.values[0])) return VALUE_FALSE;
  Value string = text_operand(args.values[0]);
  int64_t offset = offset_at(string, position);
  if (position > 0 && offset == string_bytesize(string) && position > string_length(string)) return VALUE_FALSE;
  return value_from_bool(regexp_run(self, &(Search){.subject = string, .offset = offset}));
}

static Value regexp_last_match(UNUSED Value self, Args args, UNUSED Block block) {
  Value match = caller_special(SPECIAL_LAST_MATCH);
  return args.count && !value_is_nil(match) ? match_fetch(match, args.values[0]) : match;
}

static const MethodDef search_methods[] = {
    {.name = "=~", .fn1 = regexp_match_index},
    {.name = "~", .fn0 = regexp_match_last_line},
    {.name = "===", .fn1 = regexp_case_equal},
    {.name = "match", .fn = regexp_match, .min = 1, .max = 2},
    {.name = "match?", .fn = regexp_is_match, .min = 1, .max = 2},
    {0},
};

static const MethodDef search_singleton_methods[] = {
    {.name = "last_match", .fn = regexp_last_match, .max = 1},
    {0},
};

/* Global variables */

static Value get_match(UNUSED Global *global) { return caller_special(SPECIAL_LAST_MATCH); }
static Value get_matched_text(Global *global) { return match_group(get_match(global), 0); }
static Value get_text_before(Global *global) { return match_before(get_match(global)); }
static Value get_text_after(Global *global) { return match_after(get_match(global)); }
static Value get_last_group(Global *global) { return match_last_group(get_match(global)); }

static void set_match(UNUSED Global *global, Value value) {
  if (!value_is_nil(value) && !value_is_match(value))
    raise_error(classes.type_error, "wrong argument type %s (expected MatchData)", described_text(value));
  set_last_match(value);
}

static Value get_ignore_case(UNUSED Global *global) {
  warn_deprecated("variable $= is no longer effective");
  return VALUE_FALSE;
}

static void set_ignore_case(UNUSED Global *global, UNUSED Value value) {
  warn_deprecated("variable $= is no longer effective; ignored");
}

void regexp_search_init(void) {
  define_methods(classes.regexp, search_methods);
  define_singleton_methods(classes.regexp, search_singleton_methods);
  define_global("$~", VALUE_NIL, get_match, set_match);
  define_global("$=", VALUE_NIL, get_ignore_case, set_ignore_case);
  define_global("$&", VALUE_NIL, get_matched_text, global_read_only);
  define_global("$`", VALUE_NIL, get_text_before, global_read_only);
  define_global("$'", VALUE_NIL, get_text_after, global_read_only);
  define_global("$+", VALUE_NIL, get_last_group, global_read_only);
}
