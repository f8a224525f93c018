/* Looking for an item of an Array without a block. */
#include "base/stop.h"
#include "core/array/array.h"
#include "core/builtin.h"

/* The class of `wanted` if it is a fixnum, a Symbol or a plain String and has its built-in `==`, or CLASS_ID_NONE.
 * An item of that class is compared without a call. */
static inline uint32_t plain_class_of(Value wanted) {
  if (value_is_fixnum(wanted)) return KEEPS_BUILTIN(integer, "==") ? CLASS_ID_integer : CLASS_ID_NONE;
  if (value_is_symbol(wanted)) return KEEPS_BUILTIN(symbol, "==") ? CLASS_ID_symbol : CLASS_ID_NONE;
  return class_id_of(wanted) == CLASS_ID_string && KEEPS_BUILTIN(string, "==") ? CLASS_ID_string : CLASS_ID_NONE;
}

/* `item == wanted` */
static ALWAYS_INLINE bool is_wanted(Value item, Value wanted, uint32_t plain_class) {
  if (item == wanted) return true;
  if (plain_class == CLASS_ID_integer && value_is_fixnum(item)) return false;
  if (plain_class == CLASS_ID_symbol && value_is_symbol(item)) return false;
  bool are_strings = plain_class == CLASS_ID_string && class_id_of(item) == CLASS_ID_string;
  if (are_strings && string_bytesize(item) != string_bytesize(wanted)) return false;
  stop_if_asked();
  return are_strings ? string_equal(item, wanted) : values_equal(item, wanted);
}

static ALWAYS_INLINE int64_t find_as(Value array, Value wanted, uint32_t plain_class) {
  for (int64_t i = 0; i < array_size(array); i++)
    if (is_wanted(array_items(array)[i], wanted, plain_class)) return i;
  return -1;
}

/* The index of the first item that equals `wanted`, or -1. */
static int64_t find(Value array, Value wanted) {
  switch (plain_class_of(wanted)) {
  case CLASS_ID_integer: return find_as(array, wanted, CLASS_ID_integer);
  case CLASS_ID_symbol: return find_as(array, wanted, CLASS_ID_symbol);
  case CLASS_ID_string: return find_as(array, wanted, CLASS_ID_string);
  default: return find_as(array, wanted, CLASS_ID_NONE);
  }
}

static Value array_includes(Value self, Value wanted) { return value_from_bool(find(self, wanted) >= 0); }

static Value array_delete(Value self, Args args, Block block) {
  Value wanted = args.values[0], found = VALUE_UNDEF;
  int64_t kept = 0;
  uint32_t plain_class = plain_class_of(wanted);
  for (int64_t i = 0; i < array_size(self); i++) {
    Value item = array_at(self, i);
    if (is_wanted(item, wanted, plain_class)) {
      check_not_frozen(self);
      found = item;
    } else if (kept++ < array_size(self) && found != VALUE_UNDEF) {
      array_put(self, kept - 1, item);
    }
  }
  if (found == VALUE_UNDEF) return block_is_given(block) ? yield1(block, wanted) : VALUE_NIL;
  if (kept < array_size(self)) array_resize(self, kept);
  return found;
}

static Value find_row(Value array, int64_t column, Value wanted) {
  for (int64_t i = 0; i < array_size(array); i++) {
    Value row = array_if_convertible(array_at(array, i));
    if (!value_is_nil(row) && array_size(row) > column && values_equal(array_at(row, column), wanted)) return row;
  }
  return VALUE_NIL;
}

static Value array_assoc(Value self, Value key) { return find_row(self, 0, key); }
static Value array_rassoc(Value self, Value value) { return find_row(self, 1, value); }

static Value primitive_index(UNUSED Value self, Value array, Value wanted) {
  int64_t index = find(array, wanted);
  return index < 0 ? VALUE_NIL : value_from_int(index);
}

static Value primitive_rindex(UNUSED Value self, Value array, Value wanted) {
  for (int64_t i = array_size(array) - 1; i >= 0; i = min_int(i, array_size(array)) - 1)
    if (values_equal(array_at(array, i), wanted)) return value_from_int(i);
  return VALUE_NIL;
}

static Value primitive_count(UNUSED Value self, Value array, Value wanted) {
  uint32_t plain_class = plain_class_of(wanted);
  int64_t count = 0;
  for (int64_t i = 0; i < array_size(array); i++) count += is_wanted(array_items(array)[i], wanted, plain_class);
  return value_from_int(count);
}

/* Goes through the fixnums that `array` begins with, and answers how many there are. */
static ALWAYS_INLINE int64_t extreme_fixnum(Value array, bool is_greatest, Value *extreme) {
  const Value *items = array_items(array);
  int64_t best = (int64_t)items[0], count = 1;
  for (; count < array_size(array) && value_is_fixnum(items[count]); count++)
    best = is_greatest ? max_int(best, (int64_t)items[count]) : min_int(best, (int64_t)items[count]);
  *extreme = (Value)best;
  return count;
}

/* The same for flonums, of which none is NaN. */
static int64_t extreme_flonum(Value array, int64_t direction, Value *extreme) {
  const Value *items = array_items(array);
  double best = flonum_value(items[0]) * (double)direction;
  int64_t count = 1, place = 0;
  for (; count < array_size(array) && value_is_flonum(items[count]); count++) {
    double item = flonum_value(items[count]) * (double)direction;
    place = item > best ? count : place;
    best = item > best ? item : best;
  }
  *extreme = items[place];
  return count;
}

/* The first of the least items when `direction` is -1, or of the greatest when it is 1. */
static Value primitive_extreme(UNUSED Value self, Value array, Value direction) {
  Value best = array_at(array, 0);
  int64_t seen = 1;
  if (value_is_fixnum(best) && KEEPS_BUILTIN(integer, "<=>"))
    seen = fixnum_value(direction) > 0 ? extreme_fixnum(array, true, &best) : extreme_fixnum(array, false, &best);
  else if (value_is_flonum(best) && KEEPS_BUILTIN(float_, "<=>"))
    seen = extreme_flonum(array, fixnum_value(direction), &best);
  bool has_text = class_id_of(best) == CLASS_ID_string && KEEPS_BUILTIN(string, "<=>");
  for (int64_t i = seen; i < array_size(array); i++) {
    Value item = array_at(array, i);
    stop_if_asked();
    has_text &= class_id_of(item) == CLASS_ID_string;
    if ((has_text ? string_compare(item, best) : values_compare(item, best)) == fixnum_value(direction)) best = item;
  }
  return best;
}

static const MethodDef search_methods[] = {
    {"include?", .fn1 = array_includes},
    {"delete", .fn = array_delete, .min = 1, .max = 1},
    {"assoc", .fn1 = array_assoc},
    {"rassoc", .fn1 = array_rassoc},
    {0},
};

static const MethodDef search_primitives[] = {
    {"array_index", .fn2 = primitive_index},
    {"array_rindex", .fn2 = primitive_rindex},
    {"array_count", .fn2 = primitive_count},
    {"array_extreme", .fn2 = primitive_extreme},
    {0},
};

void array_search_init(void) {
  define_methods(classes.array, search_methods);
  define_primitives(search_primitives);
}
