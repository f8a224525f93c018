/* MatchData: one cell with the spans of a match, and a frozen copy of the text that they are in. */
#include <inttypes.h>

#include "core/regexp/internal.h"
#include "object/method.h"

static Class *match_class;

static void trace_match(void *object) {
  const Match *match = object;
  heap_mark(match->regexp);
  heap_mark(match->subject);
  if (match->spans != match->inline_spans) heap_mark_payload(match->spans);
}

const DataType match_type = {.name = "MatchData", .trace = trace_match};

Value match_new(Value needle, Value subject, const MatchSpan *spans) {
  bool is_literal = value_is_string(needle);
  int64_t count = is_literal ? 1 : as_regexp(needle)->pattern->group_count;
  Match *match = data_allocate(match_class, &match_type, sizeof(Match) + count * sizeof(MatchSpan));
  /* A literal needle may change later, so its Regexp is made from the matched text if it is asked for. */
  match->regexp = is_literal ? VALUE_NIL : needle;
  match->subject = subject;
  match->count = count;
  match->spans = memcpy(match->inline_spans, spans, count * sizeof(MatchSpan));
  return (Value)match;
}

/* A blank one matches nothing in an empty string, so that no method has to check for it. */
static Value match_allocate(Class *class) {
  Value subject = string_frozen(string_from_text(""));
  Match *match = data_allocate(class, &match_type, sizeof(Match) + sizeof(MatchSpan));
  match->regexp = VALUE_NIL;
  match->subject = subject;
  match->count = 1;
  match->spans = match->inline_spans;
  return (Value)match;
}

static Value match_initialize_copy(Value self, Value other) {
  check_not_frozen(self);
  if (real_class_of(self) != real_class_of(other))
    raise_error(classes.type_error, "initialize_copy should take same class object");
  Match *match = as_match(self);
  const Match *original = as_match(other);
  size_t size = original->count * sizeof(MatchSpan);
  match->spans = memcpy(heap_allocate(SPACE_BYTES, size), original->spans, size);
  match->regexp = original->regexp;
  match->subject = original->subject;
  match->count = original->count;
  heap_note_write(match);
  return self;
}

/* Groups */

int64_t match_group_count(Value match) { return as_match(match)->count; }

MatchSpan match_span(Value match, int64_t index) {
  bool took_part = index >= 0 && index < as_match(match)->count && as_match(match)->spans[index].end >= 0;
  if (!took_part) return (MatchSpan){-1, -1};
  return as_match(match)->spans[index];
}

static Value slice_of(Value match, int64_t start, int64_t end) {
  return string_byte_slice(as_match(match)->subject, start, max_int(end - start, 0));
}

Value match_group(Value match, int64_t index) {
  if (value_is_nil(match)) return match;
  MatchSpan span = match_span(match, index);
  return span.start < 0 ? VALUE_NIL : slice_of(match, span.start, span.end);
}

Value match_before(Value match) {
  return value_is_nil(match) ? match : slice_of(match, 0, as_match(match)->spans[0].start);
}

Value match_after(Value match) {
  if (value_is_nil(match)) return match;
  return slice_of(match, as_match(match)->spans[0].end, string_bytesize(as_match(match)->subject));
}

int64_t match_last_group_index(Value match) {
  for (int64_t i = match_group_count(match) - 1; i > 0; i--)
    if (match_span(match, i).start >= 0) return i;
  return -1;
}

Value match_last_group(Value match) {
  return value_is_nil(match) ? match : match_group(match, match_last_group_index(match));
}

static Value groups_from(Value match, int64_t first) {
  Value groups = array_with_capacity(match_group_count(match) - first);
  for (int64_t i = first; i < match_group_count(match); i++) array_push(groups, match_group(match, i));
  return groups;
}

Value match_captures(Value match) { return groups_from(match, 1); }
static Value match_to_a(Value self) { return groups_from(self, 0); }
static Value match_to_s(Value self) { return match_group(self, 0); }
static Value match_size(Value self) { return value_from_int(match_group_count(self)); }
static Value match_string(Value self) { return as_match(self)->subject; }

static Value match_regexp(Value self) {
  Match *match = as_match(self);
  if (value_is_nil(match->regexp))
    value_store(match, &match->regexp, regexp_from_source(regexp_escape(match_to_s(self)), 0));
  return match->regexp;
}

/* Names */

/* The Symbol of each group from 1 on, or nil. */
static Value names_of(Value match) {
  Value regexp = as_match(match)->regexp;
  return value_is_nil(regexp) ? VALUE_NIL : regexp_names(regexp);
}

static int64_t name_count(Value names) { return value_is_nil(names) ? 0 : array_size(names); }

static bool name_is(Value symbol, Value name) {
  if (value_is_symbol(name)) return symbol == name;
  size_t size = symbol_size(symbol_value(symbol));
  return size == (size_t)string_bytesize(name) &&
         memcmp(symbol_text(symbol_value(symbol)), string_bytes(name), size) == 0;
}

/* The last group of that name that took part, or else the last; 0 if there is none. */
static int64_t find_named_group(Value match, Value name) {
  Value names = names_of(match);
  int64_t last = 0;
  for (int64_t group = name_count(names); group > 0; group--) {
    if (!name_is(array_at(names, group - 1), name)) continue;
    if (match_span(match, group).start >= 0) return group;
    if (!last) last = group;
  }
  return last;
}

static bool is_name(Value group) { return value_is_symbol(group) || value_is_string(group); }

int64_t match_group_index(Value match, Value group) {
  if (!is_name(group)) return value_to_index(group);
  int64_t index = find_named_group(match, group);
  if (!index) raise_error(classes.index_error, "undefined group name reference: %s", string_bytes(text_operand(group)));
  return index;
}

Value match_fetch(Value match, Value group) {
  int64_t index = match_group_index(match, group);
  return match_group(match, index < 0 ? index + match_group_count(match) : index);
}

static Value match_names(Value self) {
  Value regexp = as_match(self)->regexp;
  return value_is_nil(regexp) ? array_new() : regexp_distinct_names(regexp);
}

static Value named_groups(Value match, bool by_symbol) {
  Value names = names_of(match);
  Value result = hash_new();
  for (int64_t i = 0; i < name_count(names); i++) {
    Value name = array_at(names, i);
    hash_store(result, by_symbol ? name : text_operand(name), match_fetch(match, name));
  }
  return result;
}

static Value match_named_captures(Value self, Args args, UNUSED Block block) {
  Value symbolize = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"symbolize_names", NULL}, &symbolize);
  if (args.count) raise_arity(args.count, 0, 0);
  return named_groups(self, symbolize != VALUE_UNDEF && value_is_truthy(symbolize));
}

static Value match_deconstruct_keys(Value self, Value keys) {
  if (value_is_nil(keys) || value_is_nil(names_of(self))) return named_groups(self, true);
  if (!value_is_array(keys))
    raise_error(classes.type_error, "wrong argument type %s (expected Array)", described_text(keys));
  Value result = hash_new();
  if (array_size(keys) > array_size(match_names(self))) return result;
  for (int64_t i = 0; i < array_size(keys); i++) {
    Value key = array_at(keys, i);
    if (!value_is_symbol(key))
      raise_error(classes.type_error, "wrong argument type %s (expected Symbol)", described_text(key));
    if (!find_named_group(self, key)) break;
    hash_store(result, key, match_fetch(self, key));
  }
  return result;
}

/* Indexing */

static Value match_index(Value self, Args args, UNUSED Block block) {
  Value first = args.values[0];
  if (value_is_nil(args_at(args, 1, VALUE_NIL)))
    return value_is_range(first) ? call1(match_to_a(self), SYM("[]"), first) : match_fetch(self, first);
  return call2(match_to_a(self), SYM("[]"), first, args.values[1]);
}

static Value match_values_at(Value self, Args args, UNUSED Block block) {
  Value result = array_with_capacity(args.count);
  for (int i = 0; i < args.count; i++) {
    if (value_is_range(args.values[i]))
      array_append(result, value_to_ary(call1(match_to_a(self), SYM("values_at"), args.values[i])));
    else
      array_push(result, match_fetch(self, args.values[i]));
  }
  return result;
}

/* Positions */

static int64_t existing_group(Value match, Value group) {
  int64_t index = match_group_index(match, group);
  if (index < 0 || index >= match_group_count(match))
    raise_error(classes.index_error, "index %" PRId64 " out of matches", index);
  return index;
}

static MatchSpan existing_span(Value match, Value group) { return match_span(match, existing_group(match, group)); }
static Value byte_position(int64_t offset) { return offset < 0 ? VALUE_NIL : value_from_int(offset); }

static Value character_position(Value match, int64_t offset) {
  return offset < 0 ? VALUE_NIL : value_from_int(string_index_of(as_match(match)->subject, offset));
}

static Value match_begin(Value self, Value group) { return character_position(self, existing_span(self, group).start); }
static Value match_end(Value self, Value group) { return character_position(self, existing_span(self, group).end); }
static Value match_byte_begin(Value self, Value group) { return byte_position(existing_span(self, group).start); }
static Value match_byte_end(Value self, Value group) { return byte_position(existing_span(self, group).end); }
static Value match_text(Value self, Value group) { return match_group(self, existing_group(self, group)); }

static Value match_offset(Value self, Value group) {
  MatchSpan span = existing_span(self, group);
  return ARRAY_OF(character_position(self, span.start), character_position(self, span.end));
}

static Value match_byte_offset(Value self, Value group) {
  MatchSpan span = existing_span(self, group);
  return ARRAY_OF(byte_position(span.start), byte_position(span.end));
}

static Value match_text_length(Value self, Value group) {
  Value text = match_text(self, group);
  return value_is_nil(text) ? text : value_from_int(string_length(text));
}

/* Comparing and showing */

static Value match_equal(Value self, Value other) {
  if (!value_is_match(other) || !string_equal(as_match(self)->subject, as_match(other)->subject)) return VALUE_FALSE;
  if (!regexps_equal(match_regexp(self), match_regexp(other))) return VALUE_FALSE;
  return value_from_bool(
      memcmp(as_match(self)->spans, as_match(other)->spans, as_match(self)->count * sizeof(MatchSpan)) == 0);
}

static Value match_hash(Value self) {
  MatchSpan span = as_match(self)->spans[0];
  uint64_t hash = string_hash(as_match(self)->subject) ^ (uint64_t)span.start << 32 ^ (uint64_t)span.end << 2;
  return value_from_int((int64_t)(hash >> 2));
}

static Value match_inspect(Value self) {
  Value names = names_of(self);
  Value result = string_printf("#<%s", class_text(self));
  for (int64_t i = 0; i < match_group_count(self); i++) {
    Value text = match_group(self, i);
    string_append_text(result, " ");
    if (i > 0 && value_is_nil(names)) string_append_printf(result, "%" PRId64 ":", i);
    if (i > 0 && !value_is_nil(names))
      string_append_printf(result, "%s:", symbol_text(symbol_value(array_at(names, i - 1))));
    string_append(result, value_is_nil(text) ? string_from_text("nil") : string_inspect(text));
  }
  string_append_text(result, ">");
  return result;
}

static const MethodDef match_methods[] = {
    {.name = "initialize_copy", .fn1 = match_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {.name = "[]", .fn = match_index, .min = 1, .max = 2},
    {.name = "values_at", .fn = match_values_at, .max = ARITY_UNLIMITED},
    {.name = "to_a", .fn0 = match_to_a},
    {.name = "to_s", .fn0 = match_to_s},
    {.name = "captures", .fn0 = match_captures},
    {.name = "deconstruct", .fn0 = match_captures},
    {.name = "size", .fn0 = match_size},
    {.name = "length", .fn0 = match_size},
    {.name = "pre_match", .fn0 = match_before},
    {.name = "post_match", .fn0 = match_after},
    {.name = "string", .fn0 = match_string},
    {.name = "regexp", .fn0 = match_regexp},
    {.name = "names", .fn0 = match_names},
    {.name = "named_captures", .fn = match_named_captures, .max = ARITY_UNLIMITED},
    {.name = "deconstruct_keys", .fn1 = match_deconstruct_keys},
    {.name = "begin", .fn1 = match_begin},
    {.name = "end", .fn1 = match_end},
    {.name = "offset", .fn1 = match_offset},
    {.name = "bytebegin", .fn1 = match_byte_begin},
    {.name = "byteend", .fn1 = match_byte_end},
    {.name = "byteoffset", .fn1 = match_byte_offset},
    {.name = "match", .fn1 = match_text},
    {.name = "match_length", .fn1 = match_text_length},
    {.name = "==", .fn1 = match_equal},
    {.name = "eql?", .fn1 = match_equal},
    {.name = "hash", .fn0 = match_hash},
    {.name = "inspect", .fn0 = match_inspect},
    {0},
};

void match_class_init(void) {
  match_class = define_class(classes.object, "MatchData", classes.object);
  match_class->allocator = match_allocate;
  Class *singleton = singleton_class_of((Value)match_class);
  define_undefined(singleton, SYM("new"));
  define_undefined(singleton, SYM("allocate"));
  define_methods(match_class, match_methods);
}
