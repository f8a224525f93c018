/* What sub and gsub are made of. A result is built from left to right, in a new String: the subject's text up to a
 * match, then its replacement. lib/core/string_patterns.rb has the methods, and the loops that yield. */
#include "base/stop.h"
#include "core/regexp/internal.h"
#include "core/regexp/reader.h"

static void append_part(Value result, Value string, int64_t start, int64_t end) {
  if (end <= start) return;
  if (LIKELY(string_encoding(result) == string_encoding(string)))
    string_append_part(result, string, start, end - start);
  else
    string_append(result, string_byte_slice(string, start, end - start));
}

static void append_group(Value result, Value match, int64_t index) {
  MatchSpan span = match_span(match, index);
  append_part(result, as_match(match)->subject, span.start, span.end);
}

static Value result_for(Value subject) {
  return string_with_capacity(string_bytesize(subject), string_encoding(subject));
}

/* Templates: replacements in which a backslash refers to the match. */

typedef struct {
  Value result, match;
  Reader template;
} Expansion;

/* After the `\k`. */
static bool expand_named_group(Expansion *expansion) {
  Reader *reader = &expansion->template;
  if (!read_if(reader, '<')) return false;
  int64_t start = reader->at;
  int64_t end = start;
  for (; !read_if(reader, '>'); end = reader->at) {
    if (reader->at == reader->end) raise_error(classes.runtime_error, "invalid group name reference format");
    read_code(reader);
  }
  Value name = string_byte_slice(reader->text, start, end - start);
  append_group(expansion->result, expansion->match, match_group_index(expansion->match, name));
  return true;
}

/* After a backslash that is not the last character. False if the two stand for themselves. */
static bool expand_reference(Expansion *expansion) {
  Value result = expansion->result;
  const Match *match = as_match(expansion->match);
  int64_t start = expansion->template.at;
  uint32_t code = read_code(&expansion->template);
  switch (code) {
  case '0':
  case '&': append_group(result, expansion->match, 0); return true;
  case '1' ... '9':
    if (match->count > 1 && value_is_nil(regexp_names(match->regexp)))
      append_group(result, expansion->match, code - '0');
    return true;
  case '`': append_part(result, match->subject, 0, match->spans[0].start); return true;
  case '\'': append_part(result, match->subject, match->spans[0].end, string_bytesize(match->subject)); return true;
  case '+': append_group(result, expansion->match, match_last_group_index(expansion->match)); return true;
  case '\\': append_part(result, expansion->template.text, start, expansion->template.at); return true;
  case 'k': return expand_named_group(expansion);
  default: return false;
  }
}

static void append_template(Value result, Value match, Value template) {
  Expansion expansion = {result, match, reader_of(template)};
  Reader *reader = &expansion.template;
  int64_t copied = 0;
  while (reader->at < reader->end) {
    int64_t start = reader->at;
    if (read_code(reader) != '\\' || reader->at == reader->end) continue;
    append_part(result, template, copied, start);
    copied = expand_reference(&expansion) ? reader->at : start;
  }
  append_part(result, template, copied, reader->end);
}

/* Replacements that are not blocks */

static Value value_to_replacement(Value v) {
  if (value_is_string(v)) return v;
  Value hash = convert_if_possible(v, TYPE_HASH, "Hash", SYM("to_hash"));
  return value_is_nil(hash) ? value_to_str(v) : hash;
}

static Value value_for(Value hash, Value match) {
  Value key = match_group(set_last_match(match), 0);
  Value found = hash_lookup(hash, key);
  return value_to_s(found == VALUE_UNDEF ? call1(hash, SYM("default"), key) : found);
}

static void append_replacement(Value result, Value match, Value replacement) {
  if (value_is_hash(replacement))
    string_append(result, value_for(replacement, match));
  else if (memchr(string_bytes(replacement), '\\', string_bytesize(replacement)))
    append_template(result, match, replacement);
  else
    string_append(result, replacement);
}

/* A new String, or nil if nothing matched. */
static Value substitute(Value string, Value pattern, Value replacement, bool is_global) {
  replacement = value_to_replacement(replacement);
  Value needle = value_to_needle(pattern);
  Value subject = string_frozen(string);
  Value last = needle_next_match(needle, subject, VALUE_NIL, false);
  if (value_is_nil(last)) return set_last_match(VALUE_NIL);
  Value result = result_for(subject);
  int64_t copied = 0;
  for (Value match = last; !value_is_nil(match);) {
    stop_if_asked();
    append_part(result, subject, copied, as_match(match)->spans[0].start);
    append_replacement(result, match, replacement);
    copied = as_match(match)->spans[0].end;
    last = match;
    /* A Hash's default can see the match, so only a String's is recycled. */
    match = is_global ? needle_next_match(needle, subject, match, value_is_string(replacement)) : VALUE_NIL;
  }
  append_part(result, subject, copied, string_bytesize(subject));
  set_last_match(last);
  return result;
}

static Value substitute_first(UNUSED Value self, Value string, Value pattern, Value replacement) {
  return substitute(string, pattern, replacement, false);
}

static Value substitute_all(UNUSED Value self, Value string, Value pattern, Value replacement) {
  return substitute(string, pattern, replacement, true);
}

/* For blocks. `result` and `previous` are nil until the first match has been replaced. */

static Value append_substitution(UNUSED Value self, Args args, UNUSED Block block) {
  Value result = args.values[0];
  Value previous = args.values[1];
  const Match *match = as_match(args.values[2]);
  Value replacement = value_to_s(args.values[3]);
  if (value_is_nil(result)) result = result_for(match->subject);
  append_part(result, match->subject, value_is_nil(previous) ? 0 : as_match(previous)->spans[0].end,
              match->spans[0].start);
  string_append(result, replacement);
  return result;
}

static Value finish_substitution(UNUSED Value self, Value result, Value previous) {
  if (value_is_nil(previous)) return VALUE_NIL;
  const Match *match = as_match(previous);
  append_part(result, match->subject, match->spans[0].end, string_bytesize(match->subject));
  return result;
}

/* What a method makes of the result, which is nil if nothing matched. */

static Value result_or_copy(UNUSED Value self, Value string, Value result) {
  return value_is_nil(result) ? string_copy(string) : result;
}

static Value check_modifiable(UNUSED Value self, Value string) {
  check_not_frozen(string);
  return VALUE_NIL;
}

static Value take_result(UNUSED Value self, Value string, Value result) {
  if (value_is_nil(result)) return VALUE_NIL;
  check_not_frozen(string);
  string_replace(string, result);
  return string;
}

static const MethodDef substitution_primitives[] = {
    {.name = "substitute_first", .fn3 = substitute_first},
    {.name = "substitute_all", .fn3 = substitute_all},
    {.name = "substitution_append", .fn = append_substitution, .min = 4, .max = 4},
    {.name = "substitution_finish", .fn2 = finish_substitution},
    {.name = "substitution_or_copy", .fn2 = result_or_copy},
    {.name = "substitution_check_target", .fn1 = check_modifiable},
    {.name = "substitution_apply", .fn2 = take_result},
    {0},
};

void string_substitution_init(void) { define_primitives(substitution_primitives); }
