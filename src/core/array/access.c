/* Reading an Array's items by position. */
#include <inttypes.h>

#include "core/array/array.h"

static int64_t from_either_end(Value array, int64_t index) { return index < 0 ? index + array_size(array) : index; }

Value array_item_at(Value self, Value index) { return array_at(self, from_either_end(self, value_to_index(index))); }

static Selection select_run(Value array, int64_t start, int64_t count) {
  if (start < 0 || start > array_size(array) || count < 0) return (Selection){.kind = SELECTS_NOTHING};
  return (Selection){SELECTS_RUN, start, min_int(count, array_size(array) - start)};
}

Selection array_select_part(Value array, Args args) {
  int64_t start, count;
  if (args.count == 2) {
    start = value_to_index(args.values[0]);
    count = value_to_index(args.values[1]);
    return select_run(array, from_either_end(array, start), count);
  }
  if (value_is_range(args.values[0])) {
    bool starts_inside = range_to_span(args.values[0], array_size(array), &start, &count);
    return starts_inside ? select_run(array, start, count) : (Selection){.kind = SELECTS_NOTHING};
  }
  start = from_either_end(array, value_to_index(args.values[0]));
  return (Selection){start >= 0 && start < array_size(array) ? SELECTS_ITEM : SELECTS_NOTHING, start, 1};
}

/* The span that a sequence covers, as a Range from low to high. `progression` is [begin, end, step, exclude_end?]. */
static Value span_of_progression(Value progression, bool descends) {
  Value first = array_at(progression, 0), last = array_at(progression, 1);
  bool excludes_last = value_is_truthy(array_at(progression, 3));
  if (!descends) return range_new(first, last, excludes_last);
  if (!excludes_last || value_is_nil(last)) return range_new(last, first, excludes_last);
  return range_new(value_to_index(last) == INT64_MAX ? last : integer_from_int64(value_to_index(last) + 1), first,
                   false);
}

/* A sequence that skips items must not reach beyond the array. */
static void check_span_fits(Value span, int64_t size, Value sequence) {
  int64_t start, count;
  bool fits = range_to_span(span, size, &start, &count);
  if (fits) range_to_open_span(span, size, &start, &count);
  if (!fits || count > size) raise_error(classes.range_error, "%s out of range", inspect_text(sequence));
}

/* Indexing by an Enumerator::ArithmeticSequence. */
static Value array_stepped_part(Value self, Value sequence, Value progression) {
  int64_t step = value_to_index(array_at(progression, 2)), start, count;
  Value span = span_of_progression(progression, step < 0);
  if (step < -1 || step > 1) check_span_fits(span, array_size(self), sequence);
  if (!range_to_span(span, array_size(self), &start, &count)) return VALUE_NIL;
  if (step == 0) raise_error(classes.argument_error, "slice step cannot be zero");
  Value part = array_new();
  step = max_int(min_int(step, ARRAY_MAX_SIZE), -ARRAY_MAX_SIZE);
  for (int64_t i = step < 0 ? count - 1 : 0; i >= 0 && i < count; i += step)
    array_push(part, array_at(self, start + i));
  return part;
}

static Value array_get(Value self, Args args, UNUSED Block block) {
  if (args.count == 1 && value_is_fixnum(args.values[0])) return array_item_at(self, args.values[0]);
  if (args.count == 1 && !value_is_range(args.values[0])) {
    Value progression = variable_lookup(args.values[0], SYM("progression"));
    if (progression != VALUE_UNDEF) return array_stepped_part(self, args.values[0], progression);
  }
  Selection part = array_select_part(self, args);
  if (part.kind == SELECTS_NOTHING) return VALUE_NIL;
  return part.kind == SELECTS_ITEM ? array_at(self, part.start) : array_part(self, part.start, part.count);
}

static Value array_fetch(Value self, Args args, Block block) {
  if (args.count == 2 && block_is_given(block)) warn("block supersedes default value argument");
  int64_t given = value_to_index(args.values[0]), size = array_size(self);
  if (given >= -size && given < size) return array_at(self, from_either_end(self, given));
  if (block_is_given(block)) return yield1(block, args.values[0]);
  if (args.count == 2) return args.values[1];
  raise_error(classes.index_error, "index %" PRId64 " outside of array bounds: %" PRId64 "...%" PRId64, given, -size,
              size);
}

static Value array_fetch_values(Value self, Args args, Block block) {
  Value result = array_with_capacity(args.count);
  for (int i = 0; i < args.count; i++) array_push(result, array_fetch(self, ARGS(args.values[i]), block));
  return result;
}

/* Appends what `range` covers of `array`, with nil for each place past its end. */
static void append_covered(Value result, Value array, Value range) {
  int64_t start, count;
  range_to_open_span(range, array_size(array), &start, &count);
  int64_t size = array_size(result) + min_int(count, (int64_t)ARRAY_MAX_SIZE + 1);
  if (start < array_size(array))
    array_append_values(result, array_items(array) + start, min_int(count, array_size(array) - start));
  array_resize(result, size);
}

static Value array_values_at(Value self, Args args, UNUSED Block block) {
  Value result = array_with_capacity(args.count);
  for (int i = 0; i < args.count; i++) {
    if (value_is_range(args.values[i]))
      append_covered(result, self, args.values[i]);
    else
      array_push(result, array_item_at(self, args.values[i]));
  }
  return result;
}

static Value array_dig(Value self, Args args, UNUSED Block block) {
  return value_dig(array_item_at(self, args.values[0]), args_drop(args, 1));
}

static Value array_first(Value self, Args args, UNUSED Block block) {
  return args.count ? array_part(self, 0, value_to_item_count(args.values[0])) : array_at(self, 0);
}

static Value array_last(Value self, Args args, UNUSED Block block) {
  if (!args.count) return array_at(self, array_size(self) - 1);
  int64_t count = value_to_item_count(args.values[0]);
  return array_part(self, max_int(array_size(self) - count, 0), count);
}

static Value array_take(Value self, Value count) {
  int64_t taken = value_to_index(count);
  if (taken < 0) raise_error(classes.argument_error, "attempt to take negative size");
  return array_part(self, 0, taken);
}

static Value array_drop(Value self, Value count) {
  int64_t dropped = value_to_index(count);
  if (dropped < 0) raise_error(classes.argument_error, "attempt to drop negative size");
  return array_part(self, min_int(dropped, array_size(self)), array_size(self));
}

static Value array_length(Value self) { return value_from_int(array_size(self)); }
static Value array_is_empty(Value self) { return value_from_bool(array_size(self) == 0); }

static Value primitive_take(UNUSED Value self, Value array, Value count) { return array_take(array, count); }
static Value primitive_drop(UNUSED Value self, Value array, Value count) { return array_drop(array, count); }

static const MethodDef access_methods[] = {
    {"[]", .fn = array_get, .min = 1, .max = 2},
    {"slice", .fn = array_get, .min = 1, .max = 2},
    {"at", .fn1 = array_item_at},
    {"fetch", .fn = array_fetch, .min = 1, .max = 2},
    {"fetch_values", .fn = array_fetch_values, .max = ARITY_UNLIMITED},
    {"values_at", .fn = array_values_at, .max = ARITY_UNLIMITED},
    {"dig", .fn = array_dig, .min = 1, .max = ARITY_UNLIMITED},
    {"first", .fn = array_first, .max = 1},
    {"last", .fn = array_last, .max = 1},
    {"take", .fn1 = array_take},
    {"drop", .fn1 = array_drop},
    {"size", .fn0 = array_length, .effects = EFFECTS_LEAF},
    {"length", .fn0 = array_length, .effects = EFFECTS_LEAF},
    {"empty?", .fn0 = array_is_empty, .effects = EFFECTS_LEAF},
    {0},
};

static const MethodDef access_primitives[] = {
    {"array_take", .fn2 = primitive_take},
    {"array_drop", .fn2 = primitive_drop},
    {0},
};

void array_access_init(void) {
  define_methods(classes.array, access_methods);
  define_primitives(access_primitives);
}
