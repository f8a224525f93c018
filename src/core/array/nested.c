/* Arrays of arrays: taking the nesting apart, or turning it around. */
#include <inttypes.h>

#include "base/stop.h"
#include "core/array/array.h"

/* A cycle nests without end, so it is enough to look for one whenever the depth reaches a power of two. */
static void check_no_cycle(Value suspended, Value entered) {
  int64_t size = array_size(suspended);
  if ((size & (size - 1)) != 0) return;
  Value seen = hash_new_by_identity();
  hash_store(seen, entered, VALUE_TRUE);
  for (int64_t i = 0; i < size; i += 2) hash_store(seen, array_at(suspended, i), VALUE_TRUE);
  if (hash_size(seen) <= size / 2) raise_error(classes.argument_error, "tried to flatten recursive array");
}

enum { SHALLOW_NESTING = 8 };

/* Appends the items of `array`, flattened by `levels` or, if that is negative, entirely. Returns whether any was
 * an array. It keeps its own stack, of arrays and positions in them, since the nesting may be very deep. */
static bool flatten_into(Value result, Value array, int64_t levels) {
  Value suspended = array_new();
  bool was_nested = false;
  for (int64_t position = 0; position < array_size(array) || array_size(suspended) > 0;) {
    if (position >= array_size(array)) {
      position = fixnum_value(array_pop(suspended));
      array = array_pop(suspended);
      continue;
    }
    Value item = array_at(array, position++);
    int64_t depth = array_size(suspended) / 2;
    Value inner = depth == levels ? VALUE_NIL : array_if_convertible(item);
    if (value_is_nil(inner)) {
      array_push(result, item);
      continue;
    }
    stop_if_asked();
    array_push(suspended, array);
    array_push(suspended, value_from_int(position));
    if (levels < 0 && depth > SHALLOW_NESTING) check_no_cycle(suspended, inner);
    array = inner;
    position = 0;
    was_nested = true;
  }
  return was_nested;
}

static int64_t levels_to_flatten(Args args) {
  Value levels = args_at(args, 0, VALUE_NIL);
  return value_is_nil(levels) ? -1 : value_to_index(levels);
}

static Value array_flatten(Value self, Args args, UNUSED Block block) {
  Value result = array_with_capacity(array_size(self));
  flatten_into(result, self, levels_to_flatten(args));
  return result;
}

static Value array_flatten_in_place(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value result = array_with_capacity(array_size(self));
  if (!flatten_into(result, self, levels_to_flatten(args))) return VALUE_NIL;
  check_not_frozen(self);
  array_take_items_of(self, result);
  return self;
}

static Value array_transpose(Value self) {
  Value columns = array_new();
  for (int64_t i = 0; i < array_size(self); i++) {
    Value row = value_to_ary(array_at(self, i));
    while (i == 0 && array_size(columns) < array_size(row)) array_push(columns, array_with_capacity(array_size(self)));
    if (array_size(row) != array_size(columns))
      raise_error(classes.index_error, "element size differs (%" PRId64 " should be %" PRId64 ")", array_size(row),
                  array_size(columns));
    for (int64_t j = 0; j < array_size(row); j++) array_push(array_at(columns, j), array_at(row, j));
  }
  return columns;
}

/* `first`, then the item at `index` of each of `arrays`. */
static Value primitive_zip_row(UNUSED Value self, Value first, Value arrays, Value index) {
  Value row = array_with_capacity(array_size(arrays) + 1);
  array_push(row, first);
  for (int64_t i = 0; i < array_size(arrays); i++) array_push(row, array_at(array_at(arrays, i), fixnum_value(index)));
  return row;
}

/* The items of `array` at each of `indexes`. */
static Value primitive_gather(UNUSED Value self, Value array, Value indexes) {
  Value result = array_with_capacity(array_size(indexes));
  for (int64_t i = 0; i < array_size(indexes); i++)
    array_push(result, array_at(array, fixnum_value(array_at(indexes, i))));
  return result;
}

/* For to_h. `index` is the pair's place in an Array, or nil if it came from some other Enumerable. */
static Value primitive_store_pair(UNUSED Value self, Value hash, Value item, Value index) {
  Value pair = array_if_convertible(item);
  if (!value_is_nil(pair) && array_size(pair) == 2) {
    hash_store(hash, array_at(pair, 0), array_at(pair, 1));
    return hash;
  }
  const char *place = value_is_nil(index) ? "" : string_bytes(string_printf(" at %" PRId64, fixnum_value(index)));
  if (value_is_nil(pair))
    raise_error(classes.type_error, "wrong element type %s%s (expected array)", class_text(item), place);
  raise_error(classes.argument_error, "%s%s (expected 2, was %" PRId64 ")",
              value_is_nil(index) ? "element has wrong array length" : "wrong array length", place, array_size(pair));
}

static const MethodDef nested_methods[] = {
    {"flatten", .fn = array_flatten, .max = 1},
    {"flatten!", .fn = array_flatten_in_place, .max = 1},
    {"transpose", .fn0 = array_transpose},
    {0},
};

static const MethodDef nested_primitives[] = {
    {"array_zip_row", .fn3 = primitive_zip_row, .effects = EFFECTS_LEAF},
    {"array_gather", .fn2 = primitive_gather, .effects = EFFECTS_LEAF},
    {"store_pair", .fn3 = primitive_store_pair},
    {0},
};

void array_nested_init(void) {
  define_methods(classes.array, nested_methods);
  define_primitives(nested_primitives);
}
