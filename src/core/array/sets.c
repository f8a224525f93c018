/* Arrays as sets, whose items are the same if they are eql?.
 *
 * A few items are scanned, and more are put in a Hash. Programs can tell, since a scan never calls `hash`, so the
 * limit is CRuby's. */
#include "base/stop.h"
#include "core/array/array.h"
#include "core/builtin.h"

enum { LONGEST_SCAN = 16, LARGEST_FIRST_SET = 8192 };

static bool is_short(Value array) { return array_size(array) <= LONGEST_SCAN; }

/* A huge array may have few distinct items, so its set starts no larger than a cache. */
static Value scratch_set_for(Value array) { return hash_with_capacity(min_int(array_size(array), LARGEST_FIRST_SET)); }

/* A bag of items to ask about: an Array to scan, or a Hash of them. */
static Value bag_of(Value array, bool scanned) {
  if (scanned) return array;
  Value hash = scratch_set_for(array);
  for (int64_t i = 0; i < array_size(array); i++) {
    stop_if_asked();
    hash_slot(hash, array_at(array, i), VALUE_TRUE);
  }
  return hash;
}

static bool bag_has(Value bag, Value item) {
  stop_if_asked();
  if (value_is_hash(bag)) return hash_lookup(bag, item) != VALUE_UNDEF;
  bool by_identity =
      value_is_fixnum(item) ? KEEPS_BUILTIN(integer, "eql?") : value_is_symbol(item) && KEEPS_BUILTIN(symbol, "eql?");
  for (int64_t i = 0; i < array_size(bag); i++)
    if (by_identity ? item == array_items(bag)[i] : values_eql(item, array_items(bag)[i])) return true;
  return false;
}

/* A Hash is quicker unless one side is short enough that filling it would cost more than all the scans. */
static Value bag_for_lookups(Value array, Value of_items) {
  return bag_of(array, is_short(array) || is_short(of_items));
}

/* Whether the Hash `seen` lacked `key`, which it has from now on. */
static bool is_first_sight(Value seen, Value key) {
  stop_if_asked();
  int64_t size = hash_size(seen);
  hash_slot(seen, key, VALUE_TRUE);
  return hash_size(seen) > size;
}

static Value without_repeats(Value array, bool scanned) {
  Value result = array_new(), seen = scanned ? VALUE_NIL : scratch_set_for(array);
  for (int64_t i = 0; i < array_size(array); i++) {
    Value item = array_at(array, i);
    if (scanned ? !bag_has(result, item) : is_first_sight(seen, item)) array_push(result, item);
  }
  return result;
}

static Value items_by_membership(Value array, Value other, bool wanted) {
  Value result = array_new(), bag = bag_for_lookups(other, array);
  for (int64_t i = 0; i < array_size(array); i++) {
    Value item = array_at(array, i);
    if (bag_has(bag, item) == wanted) array_push(result, item);
  }
  return result;
}

static Value array_minus(Value self, Value other) { return items_by_membership(self, value_to_ary(other), false); }

static Value array_and(Value self, Value other) {
  Value shared = items_by_membership(self, value_to_ary(other), true);
  return without_repeats(shared, is_short(shared));
}

static Value array_intersects(Value self, Value other) {
  Value bag = bag_for_lookups(value_to_ary(other), self);
  for (int64_t i = 0; i < array_size(self); i++)
    if (bag_has(bag, array_at(self, i))) return VALUE_TRUE;
  return VALUE_FALSE;
}

static Value array_union(Value self, Args args, UNUSED Block block) {
  Value all = array_copy(self);
  for (int i = 0; i < args.count; i++) array_append(all, value_to_ary(args.values[i]));
  return without_repeats(all, is_short(all));
}

static Value array_or(Value self, Value other) { return array_union(self, ARGS(other), NO_BLOCK); }

static Value fold_arguments(Value array, Args args, Value (*operation)(Value, Value)) {
  Value result = args.count ? array : array_copy(array);
  for (int i = 0; i < args.count; i++) result = operation(result, args.values[i]);
  return result;
}

static Value array_difference(Value self, Args args, UNUSED Block block) {
  return fold_arguments(self, args, array_minus);
}
static Value array_intersection(Value self, Args args, UNUSED Block block) {
  return fold_arguments(self, args, array_and);
}

static Value primitive_uniq(UNUSED Value self, Value array) { return without_repeats(array, array_size(array) < 2); }
static Value primitive_first_sight(UNUSED Value self, Value seen, Value key) {
  return value_from_bool(is_first_sight(seen, key));
}

static const MethodDef set_methods[] = {
    {"-", .fn1 = array_minus},
    {"&", .fn1 = array_and},
    {"|", .fn1 = array_or},
    {"intersect?", .fn1 = array_intersects},
    {"difference", .fn = array_difference, .max = ARITY_UNLIMITED},
    {"intersection", .fn = array_intersection, .max = ARITY_UNLIMITED},
    {"union", .fn = array_union, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef set_primitives[] = {
    {"array_uniq", .fn1 = primitive_uniq},
    {"first_sight?", .fn2 = primitive_first_sight},
    {0},
};

void array_sets_init(void) {
  define_methods(classes.array, set_methods);
  define_primitives(set_primitives);
}
