/* Sorting, by a stable merge sort.
 *
 * A merge never trusts the comparison to be consistent, so no block can send it out of bounds. It works on entries
 * in memory that the collector does not scan, while private copies of the arrays keep every value alive; a
 * comparison that raises, or that changes the array being sorted, leaves nothing half done. */
#include <math.h>

#include "core/array/array.h"

enum { LONGEST_INSERTION_SORT = 12, ENTRIES_ON_STACK = 32 };

typedef struct {
  Value key; /* Or its rank: a signed integer that orders as the key does. */
  Value item;
} Entry;

typedef bool (*ComesAfter)(Value a, Value b, Block block);

static bool rank_comes_after(Value a, Value b, UNUSED Block block) { return (int64_t)a > (int64_t)b; }

static bool key_comes_after(Value a, Value b, Block block) {
  return (block_is_given(block) ? comparison_sign(yield2(block, a, b), a, b) : values_compare(a, b)) > 0;
}

/* Merges the sorted runs before and from `middle`. `spare` has room for the first of them. */
static ALWAYS_INLINE void merge(Entry *entries, int64_t middle, int64_t count, Entry *spare, ComesAfter after,
                                Block block) {
  memcpy(spare, entries, middle * sizeof(Entry));
  const Entry *left = spare, *right = entries + middle;
  Entry *out = entries;
  while (left < spare + middle && right < entries + count) {
    bool takes_right = after(left->key, right->key, block);
    *out++ = *(takes_right ? right : left);
    right += takes_right;
    left += !takes_right;
  }
  memcpy(out, left, (spare + middle - left) * sizeof(Entry));
}

static void sort_by_key(Entry *entries, int64_t count, Entry *spare, Block block) {
  if (count < 2) return;
  int64_t middle = count / 2;
  sort_by_key(entries, middle, spare, block);
  sort_by_key(entries + middle, count - middle, spare, block);
  merge(entries, middle, count, spare, key_comes_after, block);
}

static void insertion_sort_by_rank(Entry *entries, int64_t count) {
  for (int64_t i = 1; i < count; i++) {
    Entry inserted = entries[i];
    int64_t place = i;
    for (; place > 0 && rank_comes_after(entries[place - 1].key, inserted.key, NO_BLOCK); place--)
      entries[place] = entries[place - 1];
    entries[place] = inserted;
  }
}

static void sort_by_rank(Entry *entries, int64_t count, Entry *spare) {
  if (count <= LONGEST_INSERTION_SORT) {
    insertion_sort_by_rank(entries, count);
    return;
  }
  int64_t middle = count / 2;
  sort_by_rank(entries, middle, spare);
  sort_by_rank(entries + middle, count - middle, spare);
  if (rank_comes_after(entries[middle - 1].key, entries[middle].key, NO_BLOCK))
    merge(entries, middle, count, spare, rank_comes_after, NO_BLOCK);
}

/* Whether the keys are all fixnums, or all floats other than NaN, and in their usual order. */
static bool can_be_ranked(Value keys) {
  bool are_fixnums = value_is_fixnum(array_at(keys, 0));
  for (int64_t i = 0; i < array_size(keys); i++) {
    Value key = array_items(keys)[i];
    if (are_fixnums ? !value_is_fixnum(key) : !value_is_float(key) || isnan(float_value(key))) return false;
  }
  return method_is_builtin(array_at(keys, 0), SYM("<=>"));
}

static Value rank_of(Value key) { return value_is_fixnum(key) ? key : (Value)double_rank(float_value(key)); }

/* Reorders `items` by `keys`, which may be the same array. No program can reach either. */
static Value sort_private(Value items, Value keys, Block block) {
  int64_t count = array_size(items), room = count + count / 2;
  if (count < 2) return items;
  Entry on_stack[ENTRIES_ON_STACK];
  Entry *entries = room <= ENTRIES_ON_STACK ? on_stack : heap_allocate(SPACE_BYTES, room * sizeof(Entry));
  bool is_ranked = !block_is_given(block) && can_be_ranked(keys);
  for (int64_t i = 0; i < count; i++)
    entries[i] = (Entry){is_ranked ? rank_of(array_at(keys, i)) : array_at(keys, i), array_at(items, i)};
  volatile Value kept_alive = keys;
  if (is_ranked)
    sort_by_rank(entries, count, entries + count);
  else
    sort_by_key(entries, count, entries + count, block);
  (void)kept_alive;
  for (int64_t i = 0; i < count; i++) as_array(items)->items[i] = entries[i].item;
  heap_note_write(as_array(items));
  return items;
}

static Value array_sort(Value self, UNUSED Args args, Block block) {
  Value copy = array_copy(self);
  return sort_private(copy, copy, block);
}

static Value array_sort_in_place(Value self, Args args, Block block) {
  check_not_frozen(self);
  Value sorted = array_sort(self, args, block);
  check_not_frozen(self);
  array_take_items_of(self, sorted);
  return self;
}

static Value primitive_sort(UNUSED Value self, Args args, Block block) {
  return array_sort(args.values[0], NO_ARGS, block);
}

static Value primitive_sort_by(UNUSED Value self, Value items, Value keys) {
  return sort_private(array_part(items, 0, array_size(keys)), array_copy(keys), NO_BLOCK);
}

static const MethodDef sort_methods[] = {
    {"sort", .fn = array_sort},
    {"sort!", .fn = array_sort_in_place},
    {0},
};

static const MethodDef sort_primitives[] = {
    {"array_sort", .fn = primitive_sort, .min = 1, .max = 1},
    {"array_sort_by", .fn2 = primitive_sort_by},
    {0},
};

void array_sort_init(void) {
  define_methods(classes.array, sort_methods);
  define_primitives(sort_primitives);
}
