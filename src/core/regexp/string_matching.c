/* String's and Symbol's methods that look for a pattern and change nothing. */
#include "core/regexp/internal.h"

/* Here a String is a pattern's source. */
static Value value_to_regexp(Value v) {
  Value needle = value_to_needle(v);
  return value_is_string(needle) ? regexp_from_source(needle, 0) : needle;
}

/* In these three `self` may be a Symbol. */

static Value text_match_index(Value self, Value other) {
  if (value_is_string(other)) raise_error(classes.type_error, "type mismatch: String given");
  if (value_is_regexp(other)) return regexp_match_index(other, self);
  return call1(other, SYM("=~"), text_operand(self));
}

static Value text_match(Value self, Args args, Block block) {
  Value regexp = value_to_regexp(args.values[0]);
  Value string = text_operand(self);
  Value match =
      args.count > 1 ? call2(regexp, SYM("match"), string, args.values[1]) : call1(regexp, SYM("match"), string);
  return block_is_given(block) && !value_is_nil(match) ? yield1(block, match) : match;
}

static Value text_is_match(Value self, Args args, Block block) {
  return regexp_is_match(value_to_regexp(args.values[0]), ARGS(self, args_at(args, 1, value_from_int(0))), block);
}

static const MethodDef text_methods[] = {
    {.name = "=~", .fn1 = text_match_index},
    {.name = "match", .fn = text_match, .min = 1, .max = 2},
    {.name = "match?", .fn = text_is_match, .min = 1, .max = 2},
    {0},
};

/* Partitions */

static Value empty_like(Value string) { return string_byte_slice(string, 0, 0); }

static Value parts_around_match(Value match) {
  return value_is_nil(match) ? match : ARRAY_OF(match_before(match), match_group(match, 0), match_after(match));
}

static Value parts_around_text(Value string, int64_t start, Value separator) {
  if (start < 0) return VALUE_NIL;
  int64_t end = start + string_bytesize(separator);
  return ARRAY_OF(string_byte_slice(string, 0, start), string_copy(separator),
                  string_byte_slice(string, end, string_bytesize(string) - end));
}

static Value string_partition(Value self, Value pattern) {
  Value needle = value_to_needle(pattern);
  Value parts = value_is_string(needle) ? parts_around_text(self, string_find(self, needle, 0), needle)
                                        : parts_around_match(regexp_search(needle, self, 0, SEARCH_FORWARD));
  return value_is_nil(parts) ? ARRAY_OF(string_copy(self), empty_like(self), empty_like(self)) : parts;
}

static Value string_rpartition(Value self, Value pattern) {
  Value needle =
      value_is_regexp(pattern) ? pattern : convert_if_possible(pattern, TYPE_STRING, "String", SYM("to_str"));
  if (value_is_nil(needle)) raise_error(classes.type_error, "type mismatch: %s given", class_text(pattern));
  int64_t size = string_bytesize(self);
  Value parts = value_is_string(needle) ? parts_around_text(self, string_find_last(self, needle, size), needle)
                                        : parts_around_match(regexp_search(needle, self, size, SEARCH_BACKWARD));
  return value_is_nil(parts) ? ARRAY_OF(empty_like(self), empty_like(self), string_copy(self)) : parts;
}

static const MethodDef partition_methods[] = {
    {.name = "partition", .fn1 = string_partition},
    {.name = "rpartition", .fn1 = string_rpartition},
    {0},
};

/* Going through every match. lib/core/string_patterns.rb has the loops that yield. */

static Value to_needle(UNUSED Value self, Value pattern) { return value_to_needle(pattern); }
static Value to_subject(UNUSED Value self, Value string) { return string_frozen(string); }
static Value matched_text(UNUSED Value self, Value match) { return match_group(match, 0); }

/* Sets `$~` to the result or, once there are no more matches, back to the last. */
static Value next_match(UNUSED Value self, Value needle, Value subject, Value previous) {
  Value match = needle_next_match(needle, subject, previous, false);
  set_last_match(value_is_nil(match) ? previous : match);
  return match;
}

static Value check_unmodified(UNUSED Value self, Value string, Value subject) {
  if (string_bytesize(string) != string_bytesize(subject)) raise_error(classes.runtime_error, "string modified");
  return VALUE_NIL;
}

static Value scan_subject(UNUSED Value self, Value string) {
  check_not_broken(string);
  return string_frozen(string);
}

static Value scan_item(UNUSED Value self, Value match) {
  return match_group_count(match) == 1 ? match_group(match, 0) : match_captures(match);
}

static Value scan_all(Value self, Value needle, Value subject) {
  Value items = array_new();
  Value first = needle_next_match(needle, subject, VALUE_NIL, true);
  for (Value match = first; !value_is_nil(match); match = needle_next_match(needle, subject, match, true))
    array_push(items, scan_item(self, match));
  set_last_match(first); /* It has been recycled, so it is the last too. */
  return items;
}

static const MethodDef matching_primitives[] = {
    {.name = "pattern_needle", .fn1 = to_needle},
    {.name = "pattern_subject", .fn1 = to_subject, .effects = EFFECTS_LEAF},
    {.name = "pattern_next_match", .fn3 = next_match},
    {.name = "pattern_check_unmodified", .fn2 = check_unmodified},
    {.name = "match_text", .fn1 = matched_text, .effects = EFFECTS_LEAF},
    {.name = "scan_subject", .fn1 = scan_subject},
    {.name = "scan_item", .fn1 = scan_item, .effects = EFFECTS_LEAF},
    {.name = "scan_all", .fn2 = scan_all},
    {0},
};

void string_matching_init(void) {
  define_methods(classes.string, text_methods);
  define_methods(classes.symbol, text_methods);
  define_methods(classes.string, partition_methods);
  define_primitives(matching_primitives);
}
