/* ObjectSpace::WeakMap: by identity, and an entry lasts while both its key and its value do. */
#include "core/object_space/object_space.h"

typedef struct {
  Data data;
  Table entries;
  Table recent; /* The keys stored since the last collection: all that a minor one need look at. */
} WeakMap;

static WeakMap *as_map(Value v) { return (WeakMap *)v; }

/* Between a Value and its key in a Table, either way. `false` is 0, which a Table cannot hold. */
static uintptr_t flipped(uintptr_t key) { return key ^ VALUE_UNDEF; }

static void release_map(void *cell) {
  table_free(&((WeakMap *)cell)->entries);
  table_free(&((WeakMap *)cell)->recent);
}

static void purge_map(void *cell, CollectionKind kind) {
  WeakMap *map = cell;
  const Table *suspects = kind == COLLECT_MINOR ? &map->recent : &map->entries;
  TABLE_EACH (suspect, suspects)
    if (!heap_survives(flipped(suspect->key)) || !heap_survives(suspect->value))
      table_remove(&map->entries, suspect->key);
  table_free(&map->recent);
}

static const DataType weak_map_type = {.name = "weak map", .release = release_map};

static Value map_allocate(Class *class) {
  WeakMap *map = data_allocate(class, &weak_map_type, sizeof(WeakMap));
  heap_purge_after_marking(map, purge_map);
  return (Value)map;
}

static const TableEntry *find(Value self, Value key) { return table_find(&as_map(self)->entries, flipped(key)); }

static Value map_get(Value self, Value key) {
  const TableEntry *entry = find(self, key);
  return entry ? entry->value : VALUE_NIL;
}

static Value map_set(Value self, Value key, Value value) {
  if (!find(self, key)) heap_note_outside_growth(2 * sizeof(TableEntry));
  table_put(&as_map(self)->entries, flipped(key), value);
  table_put(&as_map(self)->recent, flipped(key), value);
  return value;
}

static Value map_has_key(Value self, Value key) { return value_from_bool(find(self, key) != NULL); }
static Value map_size(Value self) { return value_from_int(as_map(self)->entries.count); }

static Value map_delete(Value self, Args args, Block block) {
  Value key = args.values[0];
  Value value = map_get(self, key);
  table_remove(&as_map(self)->recent, flipped(key));
  if (table_remove(&as_map(self)->entries, flipped(key))) return value;
  return block_is_given(block) ? yield1(block, key) : VALUE_NIL;
}

typedef enum { KEYS = 1, VALUES = 2, PAIRS = KEYS | VALUES } Parts;

/* The room is made first, so that no collection comes in the middle. */
static Value snapshot(Value self, Parts parts) {
  const Table *entries = &as_map(self)->entries;
  Value items = array_with_capacity((int64_t)entries->count * (parts == PAIRS ? 2 : 1));
  TABLE_EACH (entry, entries) {
    if (parts & KEYS) array_push(items, flipped(entry->key));
    if (parts & VALUES) array_push(items, entry->value);
  }
  return items;
}

static Value map_keys(Value self) { return snapshot(self, KEYS); }
static Value map_values(Value self) { return snapshot(self, VALUES); }

/* The block may change the map, so the keys are listed first. */
static Value each_entry(Value self, Parts parts, Block block) {
  Value keys = map_keys(self);
  for (int64_t i = 0; i < array_size(keys); i++) {
    Value key = array_at(keys, i);
    const TableEntry *entry = find(self, key);
    if (!entry) continue;
    if (parts == PAIRS)
      yield2(block, key, entry->value);
    else
      yield1(block, parts == KEYS ? key : entry->value);
  }
  return self;
}

static Value map_each(Value self, UNUSED Args args, Block block) { return each_entry(self, PAIRS, block); }
static Value map_each_key(Value self, UNUSED Args args, Block block) { return each_entry(self, KEYS, block); }
static Value map_each_value(Value self, UNUSED Args args, Block block) { return each_entry(self, VALUES, block); }

static Value describe(Value item) { return value_is_heap(item) ? value_default_to_s(item) : value_inspect(item); }

static Value map_inspect(Value self) {
  Value items = snapshot(self, PAIRS);
  Value text = string_printf("#<%s:0x%016lx", class_text(self), (unsigned long)self);
  for (int64_t i = 0; i < array_size(items); i++) {
    const char *between_pairs = i == 0 ? ": " : ", ";
    string_append_text(text, i % 2 ? " => " : between_pairs);
    string_append(text, describe(array_at(items, i)));
  }
  string_append_text(text, ">");
  return text;
}

static const MethodDef methods[] = {
    {"[]", .fn1 = map_get},           {"[]=", .fn2 = map_set},
    {"key?", .fn1 = map_has_key},     {"include?", .fn1 = map_has_key},
    {"member?", .fn1 = map_has_key},  {"size", .fn0 = map_size},
    {"length", .fn0 = map_size},      {"delete", .fn = map_delete, .min = 1, .max = 1},
    {"keys", .fn0 = map_keys},        {"values", .fn0 = map_values},
    {"each", .fn = map_each},         {"each_pair", .fn = map_each},
    {"each_key", .fn = map_each_key}, {"each_value", .fn = map_each_value},
    {"inspect", .fn0 = map_inspect},  {0},
};

void weak_map_init(Class *object_space) {
  Class *class = define_class(object_space, "WeakMap", classes.object);
  class->allocator = map_allocate;
  class_include(class, classes.enumerable);
  define_methods(class, methods);
}
