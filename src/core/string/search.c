/* Finding a string or a pattern within a string. */
#include "base/bytes.h"
#include "core/regexp/regexp.h"
#include "core/string/string.h"

/* An offset, or -1. A search from outside the string fails, but still clears `$~`. */
static int64_t find(Value self, Value pattern, int64_t offset, SearchDirection direction) {
  if (value_is_regexp(pattern)) {
    Value match = regexp_search(pattern, self, offset, direction);
    return value_is_nil(match) ? -1 : match_span(match, 0).start;
  }
  if (offset < 0) return -1;
  return direction == SEARCH_FORWARD ? string_find(self, pattern, offset) : string_find_last(self, pattern, offset);
}

static Value to_pattern(Value v) { return value_is_regexp(v) ? v : value_to_str(v); }

static int64_t start_argument(Args args, SearchDirection direction) {
  if (args.count > 1) return value_to_index(args.values[1]);
  return direction == SEARCH_FORWARD ? 0 : INT64_MAX;
}

/* Within 0..size, or -1. */
static int64_t resolve_start(int64_t start, int64_t size, SearchDirection direction) {
  if (start < 0) return max_int(start + size, -1);
  if (start <= size) return start;
  return direction == SEARCH_FORWARD ? -1 : size;
}

static Value find_index(Value self, Args args, SearchDirection direction) {
  int64_t index = start_argument(args, direction);
  Value pattern = to_pattern(args.values[0]);
  if (index != 0) index = resolve_start(index, string_length(self), direction);
  int64_t found = find(self, pattern, index < 0 ? -1 : string_offset_of(self, index), direction);
  return found < 0 ? VALUE_NIL : value_from_int(string_index_of(self, found));
}

static Value find_offset(Value self, Args args, SearchDirection direction) {
  int64_t offset = start_argument(args, direction);
  Value pattern = to_pattern(args.values[0]);
  offset = resolve_start(offset, string_bytesize(self), direction);
  if (offset >= 0) string_check_boundary(self, offset);
  int64_t found = find(self, pattern, offset, direction);
  return found < 0 ? VALUE_NIL : value_from_int(found);
}

static Value first_index(Value self, Args args, UNUSED Block block) { return find_index(self, args, SEARCH_FORWARD); }
static Value last_index(Value self, Args args, UNUSED Block block) { return find_index(self, args, SEARCH_BACKWARD); }
static Value first_offset(Value self, Args args, UNUSED Block block) { return find_offset(self, args, SEARCH_FORWARD); }
static Value last_offset(Value self, Args args, UNUSED Block block) { return find_offset(self, args, SEARCH_BACKWARD); }
static Value includes(Value self, Value other) {
  return value_from_bool(string_find(self, value_to_str(other), 0) >= 0);
}

/* Whether `affix` is at `start`, and `inner_edge`, its edge within the string, does not split a character. */
static ALWAYS_INLINE bool has_affix(Value string, Value affix, int64_t start, int64_t inner_edge) {
  string_check_compatible(string, affix);
  return string_bytesize(affix) <= string_bytesize(string) &&
         bytes_equal(string_bytes(string) + start, string_bytes(affix), string_bytesize(affix)) &&
         string_is_boundary(string, inner_edge);
}

bool string_has_prefix(Value string, Value prefix) { return has_affix(string, prefix, 0, string_bytesize(prefix)); }

bool string_has_suffix(Value string, Value suffix) {
  int64_t start = string_bytesize(string) - string_bytesize(suffix);
  return has_affix(string, suffix, start, start);
}

Value string_start_with(Value self, Args args, UNUSED Block block) {
  for (int i = 0; i < args.count; i++) {
    Value prefix = to_pattern(args.values[i]);
    if (value_is_string(prefix) ? string_has_prefix(self, prefix) : find(self, prefix, 0, SEARCH_ANCHORED) >= 0)
      return VALUE_TRUE;
  }
  return VALUE_FALSE;
}

Value string_end_with(Value self, Args args, UNUSED Block block) {
  for (int i = 0; i < args.count; i++)
    if (string_has_suffix(self, value_to_str(args.values[i]))) return VALUE_TRUE;
  return VALUE_FALSE;
}

const MethodDef string_search_methods[] = {
    {"index", .fn = first_index, .min = 1, .max = 2},
    {"rindex", .fn = last_index, .min = 1, .max = 2},
    {"byteindex", .fn = first_offset, .min = 1, .max = 2},
    {"byterindex", .fn = last_offset, .min = 1, .max = 2},
    {"include?", .fn1 = includes},
    {"start_with?", .fn = string_start_with, .max = ARITY_UNLIMITED},
    {"end_with?", .fn = string_end_with, .max = ARITY_UNLIMITED},
    {0},
};
