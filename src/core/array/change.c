/* Adding, removing and reordering an Array's items by position. */
#include <inttypes.h>

#include "core/array/array.h"

enum { SHORT_ROTATION = 32 };

static NORETURN void raise_too_small(int64_t index, int64_t minimum) {
  raise_error(classes.index_error, "index %" PRId64 " too small for array; minimum: -%" PRId64, index, minimum);
}

/* Where a store at `index` goes, which may be past the end. */
static int64_t position_to_store(Value array, int64_t index) {
  if (index < -array_size(array)) raise_too_small(index, array_size(array));
  if (index >= ARRAY_MAX_SIZE) raise_error(classes.index_error, "index %" PRId64 " too big", index);
  return index < 0 ? index + array_size(array) : index;
}

static void store_item(Value array, int64_t index, Value item) {
  check_not_frozen(array);
  int64_t position = position_to_store(array, index);
  if (position >= array_size(array)) array_resize(array, position + 1);
  array_put(array, position, item);
}

/* `source` is an Array whose items go in, or any other single item. */
static void store_run(Value array, int64_t index, int64_t removed, Value source) {
  Value items = array_if_convertible(source);
  if (removed < 0) raise_error(classes.index_error, "negative length (%" PRId64 ")", removed);
  check_not_frozen(array);
  int64_t start = position_to_store(array, index), count = value_is_nil(items) ? 1 : array_size(items);
  if (start > array_size(array)) array_resize(array, start);
  removed = min_int(removed, array_size(array) - start);
  array_splice(array, start, removed, value_is_nil(items) ? &source : array_items(items), count);
}

static Value array_set(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value place = args.values[0], source = args.values[args.count - 1];
  int64_t start, count;
  if (args.count == 3) {
    start = value_to_index(place);
    store_run(self, start, value_to_index(args.values[1]), source);
  } else if (value_is_range(place)) {
    range_to_open_span(place, array_size(self), &start, &count);
    store_run(self, start, count, source);
  } else {
    store_item(self, value_to_index(place), source);
  }
  return source;
}

static Value array_add(Value self, Value item) {
  check_not_frozen(self);
  array_push(self, item);
  return self;
}

static Value array_add_all(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  array_append_values(self, args.values, args.count);
  return self;
}

static Value array_unshift(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  array_prepend_values(self, args.values, args.count);
  return self;
}

static Value array_concat(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  /* Several are gathered first, since one of them may be the array itself. */
  Value added = args.count == 1 ? value_to_ary(args.values[0]) : array_new();
  if (args.count > 1)
    for (int i = 0; i < args.count; i++) array_append(added, value_to_ary(args.values[i]));
  check_not_frozen(self);
  array_append(self, added);
  return self;
}

static Value array_insert(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  int64_t index = value_to_index(args.values[0]), places = array_size(self) + 1;
  if (args.count == 1) return self;
  if (index < -places) raise_too_small(index, places);
  index = index < 0 ? index + places : position_to_store(self, index);
  if (index >= places) array_resize(self, index);
  array_splice(self, index, 0, args.values + 1, args.count - 1);
  return self;
}

static Value remove_item(Value array, int64_t index) {
  Value item = array_at(array, index);
  array_splice(array, index, 1, NULL, 0);
  return item;
}

static Value remove_run(Value array, int64_t start, int64_t count) {
  Value removed = array_part(array, start, count);
  array_splice(array, start, array_size(removed), NULL, 0);
  return removed;
}

static Value array_remove_last(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  if (!args.count) return array_pop(self);
  int64_t count = value_to_item_count(args.values[0]);
  return remove_run(self, max_int(array_size(self) - count, 0), count);
}

static Value array_shift(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  if (args.count) return remove_run(self, 0, value_to_item_count(args.values[0]));
  Value item = array_at(self, 0);
  if (array_size(self) > 0) array_drop_front(self, 1);
  return item;
}

static Value array_delete_at(Value self, Value position) {
  int64_t index = value_to_index(position), size = array_size(self);
  if (index < -size || index >= size) return VALUE_NIL;
  check_not_frozen(self);
  return remove_item(self, index < 0 ? index + size : index);
}

static Value array_slice_out(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Selection part = array_select_part(self, args);
  if (part.kind == SELECTS_NOTHING) return VALUE_NIL;
  return part.kind == SELECTS_ITEM ? remove_item(self, part.start) : remove_run(self, part.start, part.count);
}

static Value array_empty(Value self) {
  check_not_frozen(self);
  array_clear(self);
  return self;
}

static Value array_compact_in_place(Value self) {
  check_not_frozen(self);
  Array *array = as_array(self);
  Value *items = array_writable_items(self);
  int64_t kept = 0;
  for (int64_t i = 0; i < array->size; i++)
    if (!value_is_nil(items[i])) items[kept++] = items[i];
  if (kept == array->size) return VALUE_NIL;
  array->size = kept;
  heap_note_write(array);
  return self;
}

static Value array_compact(Value self) {
  Value result = array_copy(self);
  array_compact_in_place(result);
  return result;
}

static void reverse_values(Value *values, int64_t count) {
  for (int64_t low = 0, high = count - 1; low < high; low++, high--) {
    Value swapped = values[low];
    values[low] = values[high];
    values[high] = swapped;
  }
}

static Value array_reverse_in_place(Value self) {
  check_not_frozen(self);
  reverse_values(array_writable_items(self), array_size(self));
  heap_note_write(as_array(self));
  return self;
}

static Value array_reverse(Value self) { return array_reverse_in_place(array_copy(self)); }

/* Moves the first `turn` values to the end. */
static void rotate_values(Value *values, int64_t count, int64_t turn) {
  if (turn <= SHORT_ROTATION) {
    Value moved[SHORT_ROTATION];
    memcpy(moved, values, turn * sizeof(Value));
    memmove(values, values + turn, (count - turn) * sizeof(Value));
    memcpy(values + count - turn, moved, turn * sizeof(Value));
  } else {
    reverse_values(values, turn);
    reverse_values(values + turn, count - turn);
    reverse_values(values, count);
  }
}

static Value rotate(Value array, int64_t turn) {
  check_not_frozen(array);
  int64_t size = array_size(array);
  if (size < 2) return array;
  if (turn < 0 || turn >= size) turn = (turn % size + size) % size;
  rotate_values(array_writable_items(array), size, turn);
  heap_note_write(as_array(array));
  return array;
}

static Value array_rotate_in_place(Value self, Args args, UNUSED Block block) {
  return rotate(self, args.count ? value_to_index(args.values[0]) : 1);
}

static Value array_rotate(Value self, Args args, Block block) {
  return array_rotate_in_place(array_copy(self), args, block);
}

typedef struct {
  int64_t start, end;
} Extent;

/* What Array#fill covers, given a Range, or a start and a length that may each be nil. Pads the array to hold it. */
static Extent extent_to_fill(Value array, Value from, Value length) {
  int64_t start, count;
  if (value_is_range(from) && value_is_nil(length)) {
    range_to_open_span(from, array_size(array), &start, &count);
  } else {
    start = value_is_nil(from) ? 0 : value_to_index(from);
    if (start < 0) start = max_int(start + array_size(array), 0);
    count = value_is_nil(length) ? array_size(array) - start : value_to_index(length);
  }
  check_not_frozen(array);
  if (count < 0) return (Extent){0, 0};
  if (count > ARRAY_MAX_SIZE - start) raise_error(classes.argument_error, "argument too big");
  if (start + count > array_size(array)) array_resize(array, start + count);
  return (Extent){start, start + count};
}

/* Primitive.array_fill(array, item, from, length) */
static Value primitive_fill(UNUSED Value self, Args args, UNUSED Block block) {
  Extent extent = extent_to_fill(args.values[0], args.values[2], args.values[3]);
  array_set_run(args.values[0], extent.start, extent.end, args.values[1]);
  return args.values[0];
}

static Value primitive_extent_to_fill(UNUSED Value self, Value array, Value from, Value length) {
  Extent extent = extent_to_fill(array, from, length);
  return ARRAY_OF(value_from_int(extent.start), value_from_int(extent.end));
}

static Value primitive_store(UNUSED Value self, Value array, Value index, Value item) {
  store_item(array, fixnum_value(index), item);
  return item;
}

/* Removes as much of `start...end` as is there. Returns the array. */
static Value primitive_remove(UNUSED Value self, Value array, Value start, Value end) {
  int64_t count = min_int(fixnum_value(end), array_size(array)) - fixnum_value(start);
  if (count <= 0) return array;
  check_not_frozen(array);
  array_splice(array, fixnum_value(start), count, NULL, 0);
  return array;
}

static Value primitive_append(UNUSED Value self, Value array, Value other) {
  array_append(array, other);
  return array;
}

static Value primitive_reverse(UNUSED Value self, Value array) { return array_reverse_in_place(array); }

static const MethodDef change_methods[] = {
    {"[]=", .fn = array_set, .min = 2, .max = 3},
    {"<<", .fn1 = array_add},
    {"push", .fn = array_add_all, .max = ARITY_UNLIMITED},
    {"append", .fn = array_add_all, .max = ARITY_UNLIMITED},
    {"unshift", .fn = array_unshift, .max = ARITY_UNLIMITED},
    {"prepend", .fn = array_unshift, .max = ARITY_UNLIMITED},
    {"concat", .fn = array_concat, .max = ARITY_UNLIMITED},
    {"insert", .fn = array_insert, .min = 1, .max = ARITY_UNLIMITED},
    {"pop", .fn = array_remove_last, .max = 1},
    {"shift", .fn = array_shift, .max = 1},
    {"delete_at", .fn1 = array_delete_at},
    {"slice!", .fn = array_slice_out, .min = 1, .max = 2},
    {"clear", .fn0 = array_empty},
    {"compact!", .fn0 = array_compact_in_place},
    {"compact", .fn0 = array_compact, .effects = EFFECTS_LEAF},
    {"reverse!", .fn0 = array_reverse_in_place},
    {"reverse", .fn0 = array_reverse, .effects = EFFECTS_LEAF},
    {"rotate!", .fn = array_rotate_in_place, .max = 1},
    {"rotate", .fn = array_rotate, .max = 1},
    {0},
};

static const MethodDef change_primitives[] = {
    {"array_fill", .fn = primitive_fill, .min = 4, .max = 4},
    {"array_extent_to_fill", .fn3 = primitive_extent_to_fill},
    {"array_store", .fn3 = primitive_store},
    {"array_remove", .fn3 = primitive_remove},
    {"array_append", .fn2 = primitive_append},
    {"array_reverse!", .fn1 = primitive_reverse},
    {0},
};

void array_change_init(void) {
  define_methods(classes.array, change_methods);
  define_primitives(change_primitives);
}
