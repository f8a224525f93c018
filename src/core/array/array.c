/* Array: making one, and making one from others. The methods that yield are in lib/core/array.rb. */
#include "core/array/array.h"
#include "base/stop.h"

int64_t value_to_item_count(Value count) {
  int64_t number = value_to_index(count);
  if (number < 0) raise_error(classes.argument_error, "negative array size");
  return number;
}

void array_set_run(Value array, int64_t start, int64_t end, Value item) {
  Value *items = array_writable_items(array);
  enum { CHUNK = 8 }; /* Compilers vectorise a loop of known length. */
  int64_t at = start;
  for (; at + CHUNK <= end; at += CHUNK)
    for (int i = 0; i < CHUNK; i++) items[at + i] = item;
  for (; at < end; at++) items[at] = item;
  if (value_is_heap(item)) array_note_stores(array, start, end - start);
}

/* Array[*items] */
static Value array_of(Value class, Args args, UNUSED Block block) {
  Value array = array_allocate(as_class(class));
  array_append_values(array, args.values, args.count);
  return array;
}

static Value array_try_convert(UNUSED Value class, Value object) { return array_if_convertible(object); }

static Value array_replace(Value self, Value other) {
  check_not_frozen(self);
  array_take_items_of(self, value_to_ary(other));
  return self;
}

static Value array_to_a(Value self) { return real_class_of(self) == classes.array ? self : array_copy(self); }
static Value array_itself(Value self) { return self; }

static Value array_plus(Value self, Value other) {
  other = value_to_ary(other);
  Value result = array_with_capacity(array_size(self) + array_size(other));
  array_append(result, self);
  array_append(result, other);
  return result;
}

static Value repeated(Value array, int64_t times) {
  if (times < 0) raise_error(classes.argument_error, "negative argument");
  if (times > 0 && array_size(array) > ARRAY_MAX_SIZE / times) raise_error(classes.argument_error, "argument too big");
  int64_t size = array_size(array) * times;
  Value result = array_with_capacity(size);
  if (size > 0) array_append(result, array);
  for (int64_t run = array_size(result); array_size(result) < size; stop_if_asked()) {
    if (array_size(result) <= STOP_INTERVAL) run = array_size(result);
    array_append_values(result, array_items(result), min_int(run, size - array_size(result)));
  }
  return result;
}

/* Array#*(times) and Array#*(separator) */
static Value array_times(Value self, Value argument) {
  if (value_is_fixnum(argument)) return repeated(self, fixnum_value(argument));
  Value separator = convert_if_possible(argument, TYPE_STRING, "String", SYM("to_str"));
  return value_is_nil(separator) ? repeated(self, value_to_index(argument)) : array_join(self, separator);
}

/* For Array#initialize(source): whether that was an array, whose items `array` now has. */
static Value primitive_adopt(UNUSED Value self, Value array, Value source) {
  check_not_frozen(array);
  if (value_is_fixnum(source)) return VALUE_FALSE;
  Value other = array_if_convertible(source);
  if (!value_is_nil(other)) array_take_items_of(array, other);
  return value_from_bool(!value_is_nil(other));
}

/* Empties `array`, makes room for `size` items, and returns that as a fixnum. */
static Value primitive_prepare(UNUSED Value self, Value array, Value size) {
  int64_t count = value_to_item_count(size);
  check_not_frozen(array);
  as_array(array)->size = 0;
  array_reserve(array, count);
  return value_from_int(count);
}

static Value primitive_initialize(Value self, Value array, Value size, Value item) {
  int64_t count = fixnum_value(primitive_prepare(self, array, size));
  for (int64_t start = 0; start < count; start += STOP_INTERVAL) {
    as_array(array)->size = min_int(start + STOP_INTERVAL, count);
    array_set_run(array, start, array_size(array), item);
    stop_if_asked();
  }
  return array;
}

static Value primitive_push(UNUSED Value self, Value array, Value item) {
  array_push(array, item);
  return array;
}

/* An empty Array with room for as many items as `model` has. */
static Value primitive_sized_like(UNUSED Value self, Value model) { return array_with_capacity(array_size(model)); }
static Value primitive_copy(UNUSED Value self, Value array) { return array_copy(array); }
static Value primitive_replace(UNUSED Value self, Value array, Value other) { return array_replace(array, other); }

static const MethodDef array_singleton_methods[] = {
    {"[]", .fn = array_of, .max = ARITY_UNLIMITED},
    {"try_convert", .fn1 = array_try_convert},
    {0},
};

static const MethodDef array_methods[] = {
    {"replace", .fn1 = array_replace},
    {"initialize_copy", .fn1 = array_replace, .visibility = VISIBILITY_PRIVATE},
    {"to_a", .fn0 = array_to_a, .effects = EFFECTS_LEAF},
    {"to_ary", .fn0 = array_itself, .effects = EFFECTS_LEAF},
    {"deconstruct", .fn0 = array_itself, .effects = EFFECTS_LEAF},
    {"+", .fn1 = array_plus},
    {"*", .fn1 = array_times},
    {0},
};

static const MethodDef array_primitives[] = {
    {"array_try_convert", .fn1 = array_try_convert},
    {"array_adopt?", .fn2 = primitive_adopt},
    {"array_prepare", .fn2 = primitive_prepare},
    {"array_initialize", .fn3 = primitive_initialize},
    {"array_push", .fn2 = primitive_push},
    {"array_sized_like", .fn1 = primitive_sized_like, .effects = EFFECTS_LEAF},
    {"array_copy", .fn1 = primitive_copy, .effects = EFFECTS_LEAF},
    {"array_replace", .fn2 = primitive_replace},
    {0},
};

void array_class_init(void) {
  classes.array->allocator = array_allocate;
  class_include(classes.array, classes.enumerable);
  define_singleton_methods(classes.array, array_singleton_methods);
  define_methods(classes.array, array_methods);
  define_primitives(array_primitives);
#define AS_CALL(name) array_##name##_init();
  ARRAY_PARTS(AS_CALL)
#undef AS_CALL
  enumerable_init();
}
