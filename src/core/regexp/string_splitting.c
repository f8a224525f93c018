/* String#split. Each kind of separator says where the next one is, and one loop makes the fields. */
#include <endian.h>

#include "base/ascii.h"
#include "core/kernel/kernel.h"
#include "core/numeric/numeric.h"
#include "core/regexp/internal.h"
#include "core/regexp/reader.h"
#include "vm/global.h"

enum { GUESSED_FIELD_SIZE = 2 };

static Global *field_separator;

typedef struct {
  Value subject; /* Frozen if the needle is a Regexp, whose search may let other code run. */
  Value needle;  /* nil to split at runs of white space. */
  Value fields;
  int64_t start;          /* Of the next field. */
  const MatchSpan *found; /* By the last search. */
} Splitter;

static inline void add_field(const Splitter *splitter, int64_t start, int64_t end) {
  array_push(splitter->fields, string_byte_slice(splitter->subject, start, max_int(end - start, 0)));
}

/* Passes a word at a time what is above the space, so that the length of a field upsets no branch. */
static int64_t skip_above_space(Value subject, int64_t at) {
  const uint64_t ones = 0x0101010101010101;
  for (uint64_t word = 0; at + (int64_t)sizeof word <= string_bytesize(subject); at += sizeof word) {
    memcpy(&word, string_bytes(subject) + at, sizeof word);
    uint64_t low_bytes = (le64toh(word) - ones * (' ' + 1)) & ~le64toh(word) & ones << 7;
    if (low_bytes) return at + __builtin_ctzll(low_bytes) / 8;
  }
  return at;
}

/* The end of the run of characters from `at` that are white space, or that are not. */
static ALWAYS_INLINE int64_t skip_run(Value subject, int64_t at, bool of_spaces) {
  Reader reader = {subject, at, string_bytesize(subject)};
  if (string_encoding(subject) == ENCODING_UTF_8 || string_is_single_byte(subject)) {
    if (!of_spaces) at = skip_above_space(subject, at);
    while (at < reader.end && ascii_is_space((uint8_t)string_bytes(subject)[at]) == of_spaces) at++;
    return at;
  }
  while (at < reader.end && ascii_is_space(read_code(&reader)) == of_spaces) at = reader.at;
  return at;
}

static bool split_at_spaces(Splitter *splitter) {
  int64_t end = skip_run(splitter->subject, splitter->start, false);
  if (end == string_bytesize(splitter->subject)) return false;
  add_field(splitter, splitter->start, end);
  splitter->start = skip_run(splitter->subject, end, true);
  return true;
}

/* A separator that consumes nothing does not count at the start of a field. */
static const MatchSpan *find_separator(const Splitter *splitter) {
  const MatchSpan *spans = needle_find(splitter->needle, splitter->subject, splitter->start);
  if (!spans || spans->end > splitter->start) return spans;
  if (splitter->start == string_bytesize(splitter->subject)) return NULL;
  return needle_find(splitter->needle, splitter->subject, string_advance(splitter->subject, splitter->start, 1));
}

static bool split_at_needle(Splitter *splitter) {
  const MatchSpan *spans = splitter->found = find_separator(splitter);
  if (!spans) return false;
  add_field(splitter, splitter->start, spans->start);
  splitter->start = spans->end;
  int32_t count = value_is_string(splitter->needle) ? 1 : as_regexp(splitter->needle)->pattern->group_count;
  for (int32_t i = 1; i < count; i++)
    if (spans[i].end >= 0) add_field(splitter, spans[i].start, spans[i].end);
  return true;
}

static void drop_trailing_empty_fields(Value fields) {
  while (array_size(fields) && !string_bytesize(array_at(fields, array_size(fields) - 1))) array_pop(fields);
}

static Value split(Value string, Value needle, int64_t limit) {
  Splitter splitter = {
      .subject = value_is_regexp(needle) ? string_frozen(string) : string,
      .needle = needle,
      .fields = array_with_capacity(min_int(string_bytesize(string) / GUESSED_FIELD_SIZE, ARRAY_MAX_INLINE))};
  if (!string_bytesize(string)) return splitter.fields;
  bool (*split_once)(Splitter *) = value_is_nil(needle) ? split_at_spaces : split_at_needle;
  if (limit != 1) check_not_broken(string);
  if (limit != 1 && value_is_nil(needle)) splitter.start = skip_run(string, 0, true);
  for (int64_t count = 1; count != limit && split_once(&splitter);) count++;
  if (limit != 1 && value_is_regexp(needle) && string_bytesize(regexp_source(needle)))
    set_last_match(splitter.found ? match_new(needle, splitter.subject, splitter.found) : VALUE_NIL);
  add_field(&splitter, splitter.start, string_bytesize(splitter.subject));
  if (limit == 0) drop_trailing_empty_fields(splitter.fields);
  return splitter.fields;
}

static Value default_separator(void) {
  Value separator = global_get(field_separator);
  if (!value_is_nil(separator)) warn_deprecated("$; is set to non-nil value");
  return separator;
}

static Value separator_from(Value pattern) {
  if (value_is_nil(pattern)) pattern = default_separator();
  if (value_is_nil(pattern)) return VALUE_NIL;
  Value needle = value_to_needle(pattern);
  if (!value_is_string(needle)) return needle;
  check_not_broken(needle);
  Reader reader = reader_of(needle);
  return read_if(&reader, ' ') && reader.at == reader.end ? VALUE_NIL : needle;
}

static Value string_split(Value self, Args args, Block block) {
  int limit = args.count > 1 ? value_to_int32(args.values[1]) : 0;
  Value fields = split(self, separator_from(args_at(args, 0, VALUE_NIL)), limit);
  if (!block_is_given(block)) return fields;
  for (int64_t i = 0; i < array_size(fields); i++) yield1(block, array_at(fields, i));
  return self;
}

static void set_field_separator(Global *global, Value value) {
  bool is_ready = value_is_nil(value) || value_is_regexp(value);
  Value separator = is_ready ? value : convert_if_possible(value, TYPE_STRING, "String", SYM("to_str"));
  if (!is_ready && value_is_nil(separator))
    raise_error(classes.type_error, "value of %s must be String or Regexp", symbol_text(global->name));
  if (!value_is_nil(separator)) warn_deprecated("non-nil '%s' is deprecated", symbol_text(global->name));
  global->value = separator;
}

static const MethodDef splitting_methods[] = {
    {.name = "split", .fn = string_split, .max = 2},
    {0},
};

void string_splitting_init(void) {
  define_methods(classes.string, splitting_methods);
  field_separator = define_global("$;", VALUE_NIL, NULL, set_field_separator);
  global_alias(SYM("$-F"), SYM("$;"));
}
