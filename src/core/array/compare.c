/* Comparing and hashing whole Arrays.
 *
 * An array may contain itself, but watching for that costs more than comparing a few numbers or strings. So each
 * operation goes unguarded for as long as it meets only leaves, and starts again under a guard at anything else. */
#include "base/stop.h"
#include "core/array/array.h"
#include "object/hashing.h"

typedef bool (*Equality)(Value a, Value b);
typedef Value (*GuardedBody)(Value array, Value other, bool recursive);

static ALWAYS_INLINE Value items_match(Value a, Value b, Equality equal) {
  for (int64_t i = 0; i < array_size(a); i++)
    if (!equal(array_at(a, i), array_at(b, i)) || array_size(a) != array_size(b)) return VALUE_FALSE;
  return VALUE_TRUE;
}

/* Two arrays of one size begin with at least this many identical items. */
static int64_t identical_prefix(Value a, Value b) {
  enum { RUN = 32 };
  int64_t count = 0;
  while (count + RUN <= array_size(a) &&
         memcmp(array_items(a) + count, array_items(b) + count, RUN * sizeof(Value)) == 0)
    count += RUN;
  return count;
}

static ALWAYS_INLINE Value arrays_match(Value a, Value b, Equality equal, Symbol operation, GuardedBody guarded) {
  if (a == b) return VALUE_TRUE;
  if (array_size(a) != array_size(b)) return VALUE_FALSE;
  for (int64_t i = identical_prefix(a, b); i < array_size(a); i++) {
    Value left = array_at(a, i), right = array_at(b, i);
    if (left == right) continue;
    if (!value_is_leaf(left) || !value_is_leaf(right)) return guard_recursion(operation, a, b, guarded);
    stop_if_asked();
    if (!equal(left, right)) return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

static Value guarded_equal(Value a, Value b, bool recursive) {
  return recursive ? VALUE_TRUE : items_match(a, b, values_equal);
}

static Value guarded_eql(Value a, Value b, bool recursive) {
  return recursive ? VALUE_TRUE : items_match(a, b, values_eql);
}

static Value array_equal(Value self, Value other) {
  if (value_is_array(other)) return arrays_match(self, other, values_equal, SYM("=="), guarded_equal);
  return value_from_bool(responds_to(other, SYM("to_ary"), false) && values_equal(other, self));
}

static Value array_eql(Value self, Value other) {
  return value_is_array(other) ? arrays_match(self, other, values_eql, SYM("eql?"), guarded_eql) : VALUE_FALSE;
}

static Value order_by_size(Value a, Value b) {
  return value_from_int((array_size(a) > array_size(b)) - (array_size(a) < array_size(b)));
}

static Value guarded_order(Value a, Value b, bool recursive) {
  for (int64_t i = 0; !recursive && i < array_size(a) && i < array_size(b); i++) {
    Value order = values_order(array_at(a, i), array_at(b, i));
    if (order != value_from_int(0)) return order;
  }
  return order_by_size(a, b);
}

static Value array_order(Value self, Value argument) {
  Value other = array_if_convertible(argument);
  if (value_is_nil(other)) return VALUE_NIL;
  for (int64_t i = 0; self != other && i < array_size(self) && i < array_size(other); i++) {
    Value left = array_at(self, i), right = array_at(other, i);
    if (!value_is_leaf(left) || !value_is_leaf(right)) return guard_recursion(SYM("<=>"), self, other, guarded_order);
    Value order = values_order(left, right);
    if (order != value_from_int(0)) return order;
  }
  return order_by_size(self, other);
}

/* VALUE_UNDEF if it is not guarded and meets anything but a leaf. */
static ALWAYS_INLINE Value combine_items(Value array, bool is_guarded) {
  uint64_t hash = hash_combine(TYPE_ARRAY, array_size(array));
  for (int64_t i = 0; i < array_size(array); i++) {
    Value item = array_items(array)[i];
    if (!is_guarded && !value_is_leaf(item)) return VALUE_UNDEF;
    if (value_is_heap(item)) stop_if_asked();
    uint64_t code = value_is_heap(item) ? value_hash(item) : identity_hash(item);
    if (is_guarded && value_from_int((int64_t)code) == ENDLESS_HASH) return ENDLESS_HASH;
    hash = hash_combine(hash, code);
  }
  return value_from_int((int64_t)(hash >> 2));
}

static Value guarded_hash(Value array, UNUSED Value other, bool recursive) {
  return recursive ? ENDLESS_HASH : combine_items(array, true);
}

static Value array_hash(Value self) {
  Value hash = combine_items(self, false);
  return hash != VALUE_UNDEF ? hash : guard_recursion(SYM("hash"), self, VALUE_NIL, guarded_hash);
}

static const MethodDef compare_methods[] = {
    {"==", .fn1 = array_equal},
    {"eql?", .fn1 = array_eql},
    {"<=>", .fn1 = array_order},
    {"hash", .fn0 = array_hash},
    {0},
};

void array_compare_init(void) { define_methods(classes.array, compare_methods); }
