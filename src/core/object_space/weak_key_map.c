/* ObjectSpace::WeakKeyMap: keys match by `eql?` and are weak; values are strong.
 *
 * `eql?` may collect or change the map in the middle of a search. So the entries with one hash code are a chain of
 * cells, which a search keeps alive by pointing at them, and one that leaves its chain forgets its key. */
#include "core/object_space/object_space.h"

typedef struct Entry {
  Internal internal;
  Value key; /* VALUE_UNDEF once removed. */
  Value value;
  struct Entry *next;
} Entry;

typedef struct {
  Data data;
  Table chains; /* Hash code -> Entry */
  int64_t size;
  bool has_recent_keys; /* Added since the last collection. */
} WeakKeyMap;

static WeakKeyMap *as_map(Value v) { return (WeakKeyMap *)v; }

static void trace_entry(void *cell) {
  heap_mark(((const Entry *)cell)->value);
  heap_mark_cell(((const Entry *)cell)->next);
}

static void trace_map(void *cell) {
  TABLE_EACH (chain, &((WeakKeyMap *)cell)->chains) heap_mark(chain->value);
}

static void release_map(void *cell) { table_free(&((WeakKeyMap *)cell)->chains); }

static const DataType entry_type = {.name = "weak key map entry", .trace = trace_entry};
static const DataType weak_key_map_type = {.name = "weak key map", .trace = trace_map, .release = release_map};

/* Takes the removed entries out of a chain. A cell here only comes to point at an older one, or to be pointed at by
 * the map, which is the caller's to tell the collector. */
static void tidy_chain(WeakKeyMap *map, TableEntry *chain) {
  Entry *first = (Entry *)chain->value;
  for (Entry **link = &first; *link;) {
    if ((*link)->key != VALUE_UNDEF) {
      link = &(*link)->next;
      continue;
    }
    *link = (*link)->next;
    map->size--;
  }
  chain->value = (uintptr_t)first;
  if (!first) table_remove(&map->chains, chain->key);
}

static void remove_where(WeakKeyMap *map, bool (*is_kept)(Value key)) {
  TABLE_EACH (chain, &map->chains) {
    for (Entry *entry = (Entry *)chain->value; entry; entry = entry->next)
      if (!is_kept(entry->key)) entry->key = VALUE_UNDEF;
    tidy_chain(map, chain);
  }
}

static void purge_map(void *cell, CollectionKind kind) {
  WeakKeyMap *map = cell;
  if (kind == COLLECT_MAJOR || map->has_recent_keys) remove_where(map, heap_survives);
  map->has_recent_keys = false;
}

static Value map_allocate(Class *class) {
  WeakKeyMap *map = data_allocate(class, &weak_key_map_type, sizeof(WeakKeyMap));
  heap_purge_after_marking(map, purge_map);
  return (Value)map;
}

static uintptr_t code_of(Value key) { return value_hash(key) << 1 | 1; /* Never 0. */ }

static Entry *find_with_code(Value self, Value key, uintptr_t code) {
  for (Entry *entry = (Entry *)table_get(&as_map(self)->chains, code); entry; entry = entry->next)
    if (entry->key != VALUE_UNDEF && values_eql(key, entry->key) && entry->key != VALUE_UNDEF) return entry;
  return NULL;
}

static Entry *find(Value self, Value key) { return find_with_code(self, key, code_of(key)); }

static Value map_get(Value self, Value key) {
  const Entry *entry = find(self, key);
  return entry ? entry->value : VALUE_NIL;
}

static Value map_get_key(Value self, Value key) {
  const Entry *entry = find(self, key);
  return entry ? entry->key : VALUE_NIL;
}

static Value map_has_key(Value self, Value key) { return value_from_bool(find(self, key) != NULL); }

static Entry *add_entry(WeakKeyMap *map, Value key, uintptr_t code) {
  Entry *entry = internal_allocate(&entry_type, sizeof(Entry));
  entry->key = key;
  entry->next = (Entry *)table_get(&map->chains, code);
  table_put(&map->chains, code, (uintptr_t)entry);
  heap_note_write(map);
  map->size++;
  map->has_recent_keys = true;
  return entry;
}

static Value map_set(Value self, Value key, Value value) {
  if (!value_can_have_variables(key))
    raise_error(classes.argument_error, "WeakKeyMap keys must be garbage collectable");
  uintptr_t code = code_of(key);
  Entry *entry = find_with_code(self, key, code);
  if (!entry) entry = add_entry(as_map(self), key, code);
  value_store(entry, &entry->value, value);
  return value;
}

static Value map_delete(Value self, Args args, Block block) {
  uintptr_t code = code_of(args.values[0]);
  Entry *entry = find_with_code(self, args.values[0], code);
  if (!entry) return block_is_given(block) ? yield1(block, args.values[0]) : VALUE_NIL;
  entry->key = VALUE_UNDEF;
  TableEntry *chain = table_find(&as_map(self)->chains, code);
  for (Entry *link = (Entry *)chain->value; link; link = link->next) heap_note_write(link);
  heap_note_write(as_map(self));
  tidy_chain(as_map(self), chain);
  return entry->value;
}

static bool keep_none(UNUSED Value key) { return false; }

static Value map_clear(Value self) {
  remove_where(as_map(self), keep_none);
  return self;
}

static Value map_inspect(Value self) {
  return string_printf("#<%s:0x%016lx size=%ld>", class_text(self), (unsigned long)self, as_map(self)->size);
}

static const MethodDef methods[] = {
    {"[]", .fn1 = map_get},
    {"[]=", .fn2 = map_set},
    {"getkey", .fn1 = map_get_key},
    {"key?", .fn1 = map_has_key},
    {"delete", .fn = map_delete, .min = 1, .max = 1},
    {"clear", .fn0 = map_clear},
    {"inspect", .fn0 = map_inspect},
    {0},
};

void weak_key_map_init(Class *object_space) {
  Class *class = define_class(object_space, "WeakKeyMap", classes.object);
  class->allocator = map_allocate;
  define_methods(class, methods);
}
