/* Sorting, which is stable.
 *
 * A merge never trusts the comparison to be consistent, so no block can send it out of bounds. It works on entries
 * in memory that the collector does not scan, while private copies of the arrays keep every value alive; a
 * comparison that raises, or that changes the array being sorted, leaves nothing half done.
 *
 * Keys of the usual kinds are first dealt into buckets by a rank, which is one word. Only where ranks tie, as they do
 * for strings that begin alike, are the keys themselves compared. Arrays are ranked by one column after another. */
#include <math.h>

#include "base/stop.h"
#include "core/array/array.h"

enum { LONGEST_INSERTION_SORT = 24, MOST_BUCKET_BITS = 8, ENTRIES_ON_STACK = 64, MOST_RANKED_COLUMNS = 16 };

typedef struct {
  Value key; /* Or its rank: an unsigned integer that is never less for a greater key. */
  Value item;
} Entry;

#define RANK_OF_ZERO ((uint64_t)1 << 63)

static bool comes_after(Value a, Value b, Block block) {
  stop_if_asked();
  Value order = block_is_given(block) ? yield2(block, a, b) : values_order(a, b);
  return value_is_fixnum(order) ? fixnum_value(order) > 0 : comparison_sign(order, a, b) > 0;
}

/* Merges the sorted runs before and from `middle`. `spare` has room for the first of them. */
static ALWAYS_INLINE void merge(Entry *entries, int64_t middle, int64_t count, Entry *spare, Block block) {
  memcpy(spare, entries, middle * sizeof(Entry));
  const Entry *left = spare, *right = entries + middle;
  for (Entry *out = entries; left < spare + middle; out++)
    *out = right < entries + count && comes_after(left->key, right->key, block) ? *right++ : *left++;
}

static void sort_by_key(Entry *entries, int64_t count, Entry *spare, Block block) {
  int64_t middle = count / 2;
  if (middle > 1) sort_by_key(entries, middle, spare, block);
  if (count - middle > 1) sort_by_key(entries + middle, count - middle, spare, block);
  merge(entries, middle, count, spare, block);
}

static void insertion_sort_by_rank(Entry *entries, int64_t count) {
  for (int64_t i = 1; i < count; i++) {
    Entry inserted = entries[i];
    int64_t place = i;
    for (; place > 0 && entries[place - 1].key > inserted.key; place--) entries[place] = entries[place - 1];
    entries[place] = inserted;
  }
}

/* Buckets of equal width, which between them cover some ranks. */
typedef struct {
  uint64_t least;
  int shift, count; /* There are none if the ranks are in order already. */
} Buckets;

static Buckets buckets_for(const Entry *entries, int64_t count) {
  uint64_t least = entries[0].key, greatest = least;
  bool is_sorted = true;
  for (int64_t i = 1; i < count; i++) {
    is_sorted &= entries[i].key >= greatest;
    least = entries[i].key < least ? entries[i].key : least;
    greatest = entries[i].key > greatest ? entries[i].key : greatest;
  }
  if (is_sorted) return (Buckets){0};
  int bits = (int)min_int(64 - __builtin_clzll(count), MOST_BUCKET_BITS);
  int shift = (int)max_int(64 - __builtin_clzll(greatest - least) - bits, 0);
  return (Buckets){least, shift, (int)((greatest - least) >> shift) + 1};
}

static size_t bucket_of(Buckets buckets, Entry entry) { return (entry.key - buckets.least) >> buckets.shift; }

/* Leaves in `ends` where each bucket ends. */
static void deal(Entry *entries, int64_t count, Entry *spare, Buckets buckets, uint32_t *ends) {
  memset(ends, 0, (buckets.count + 1) * sizeof *ends);
  for (int64_t i = 0; i < count; i++) ends[bucket_of(buckets, spare[i] = entries[i]) + 1]++;
  for (int i = 1; i < buckets.count; i++) ends[i] += ends[i - 1];
  for (int64_t i = 0; i < count; i++) entries[ends[bucket_of(buckets, spare[i])]++] = spare[i];
}

/* Leaves only runs short enough for an insertion sort out of order. Each level settles at least five bits. */
static void sort_roughly(Entry *entries, int64_t count, Entry *spare) {
  stop_if_asked();
  Buckets buckets = buckets_for(entries, count);
  if (!buckets.count) return;
  uint32_t ends[(1 << MOST_BUCKET_BITS) + 1], start = 0;
  deal(entries, count, spare, buckets, ends);
  for (int i = 0; buckets.shift && i < buckets.count; start = ends[i++])
    if (ends[i] - start > LONGEST_INSERTION_SORT) sort_roughly(entries + start, ends[i] - start, spare);
}

static void sort_by_rank(Entry *entries, int64_t count, Entry *spare) {
  if (count > LONGEST_INSERTION_SORT) sort_roughly(entries, count, spare);
  insertion_sort_by_rank(entries, count);
}

static Value text_rank(const char *bytes, int64_t size) {
  uint64_t prefix = 0;
  for (int64_t i = 0; i < min_int(size, sizeof prefix); i++) prefix |= (uint64_t)(uint8_t)bytes[i] << (56 - 8 * i);
  return prefix;
}

/* False unless `key` is a fixnum, a Float other than NaN, a Symbol or a String. */
static bool find_rank(Value key, Value *rank) {
  if (value_is_fixnum(key))
    *rank = key + RANK_OF_ZERO;
  else if (value_is_float(key) && !isnan(float_value(key)))
    *rank = (Value)double_rank(float_value(key)) + RANK_OF_ZERO;
  else if (value_is_symbol(key))
    *rank = text_rank(symbol_text(symbol_value(key)), (int64_t)symbol_size(symbol_value(key)));
  else if (value_is_string(key))
    *rank = text_rank(string_bytes(key), string_bytesize(key));
  else
    return false;
  return true;
}

static bool has_builtin_order(Value key) { return method_is_builtin(key, SYM("<=>")); }

/* What a sort is by: each entry's `item` is the index of one of the keys. */
typedef struct {
  Value keys;
  Entry *spare;
} Sorting;

static Value key_of(const Sorting *sorting, Entry entry) { return array_at(sorting->keys, (int64_t)entry.item); }
static Value part_of(Value key, int64_t column) { return value_is_array(key) ? array_at(key, column) : key; }

/* Gives each entry the rank of its key, or of an Array's item in `column`. False unless those are all of one kind that
 * has ranks, and in their usual order. */
static bool rank_keys(const Sorting *sorting, Entry *entries, int64_t count, int64_t column) {
  Value first = key_of(sorting, entries[0]), model = part_of(first, column);
  for (int64_t i = 0; i < count; i++) {
    Value key = key_of(sorting, entries[i]), part = part_of(key, column);
    if (class_id_of(key) != class_id_of(first) || class_id_of(part) != class_id_of(model)) return false;
    if (!find_rank(part, &entries[i].key)) return false;
  }
  return has_builtin_order(first) && (model == first || has_builtin_order(model));
}

static void sort_by_comparing(const Sorting *sorting, Entry *entries, int64_t count, Block block) {
  for (int64_t i = 0; i < count; i++) entries[i].key = key_of(sorting, entries[i]);
  sort_by_key(entries, count, sorting->spare, block);
}

static bool all_agree(const Sorting *sorting, const Entry *entries, int64_t count, int64_t column) {
  Value model = part_of(key_of(sorting, entries[0]), column);
  for (int64_t i = 1; i < count; i++) {
    stop_if_asked();
    Value part = part_of(key_of(sorting, entries[i]), column);
    if (part != model && !(value_is_string(part) && value_is_string(model) && string_equal(part, model))) return false;
  }
  return true;
}

static void sort_from_column(const Sorting *sorting, Entry *entries, int64_t count, int64_t column);

static void settle_tie(const Sorting *sorting, Entry *entries, int64_t count, int64_t column) {
  if (!all_agree(sorting, entries, count, column))
    sort_by_comparing(sorting, entries, count, NO_BLOCK);
  else if (value_is_array(key_of(sorting, entries[0])))
    sort_from_column(sorting, entries, count, column + 1);
}

static void sort_from_column(const Sorting *sorting, Entry *entries, int64_t count, int64_t column) {
  if (column == MOST_RANKED_COLUMNS || !rank_keys(sorting, entries, count, column)) {
    sort_by_comparing(sorting, entries, count, NO_BLOCK);
    return;
  }
  sort_by_rank(entries, count, sorting->spare);
  Value first = key_of(sorting, entries[0]);
  if (value_is_fixnum(first) || value_is_float(first)) return;
  for (int64_t start = 0, end = 0; start < count; start = end) {
    while (end < count && entries[end].key == entries[start].key) end++;
    if (end - start > 1) settle_tie(sorting, entries + start, end - start, column);
  }
}

/* Leaves each entry's `item` the index of the key that belongs there. */
static void sort_entries(Entry *entries, Value keys, Block block) {
  int64_t count = array_size(keys);
  Sorting sorting = {keys, entries + count};
  for (int64_t i = 0; i < count; i++) entries[i].item = (Value)i;
  if (block_is_given(block))
    sort_by_comparing(&sorting, entries, count, block);
  else
    sort_from_column(&sorting, entries, count, 0);
}

/* Reorders `items` by `keys`, which may be the same array. No program can reach either. */
static Value sort_private(Value items, Value keys, Block block) {
  int64_t count = array_size(items), room = count * 2;
  if (count < 2) return items;
  Entry on_stack[ENTRIES_ON_STACK];
  Entry *entries = room <= ENTRIES_ON_STACK ? on_stack : heap_allocate(SPACE_BYTES, room * sizeof(Entry));
  volatile Value kept_alive = keys;
  sort_entries(entries, keys, block);
  (void)kept_alive;
  for (int64_t i = 0; i < count; i++) entries[i].item = array_at(items, (int64_t)entries[i].item);
  for (int64_t i = 0; i < count; i++) array_writable_items(items)[i] = entries[i].item;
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
