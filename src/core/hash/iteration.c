/* Iterating over a Hash while Ruby code runs. The table counts the iterations under way, and refuses new keys
 * until each has been left, normally or not. lib/core/hash.rb loops over the primitives here. */
#include "core/hash/hash.h"
#include "vm/unwind.h"

typedef struct {
  Value hash;
  HashVisitor visit;
  Value context, otherwise;
} Search;

static Value run_search(void *data) {
  const Search *search = data;
  for (HashCursor at = {0}; hash_next(search->hash, &at);) {
    Value answer = search->visit(at.key, at.value, search->context);
    if (answer != VALUE_UNDEF) return answer;
  }
  return search->otherwise;
}

static void finish_search(void *data) { as_hash(((Search *)data)->hash)->iterations--; }

Value hash_search(Value hash, HashVisitor visit, Value context, Value otherwise) {
  if (hash_size(hash) == 0) return otherwise;
  as_hash(hash)->iterations++;
  return ensure(run_search, finish_search, &(Search){hash, visit, context, otherwise});
}

static Value begin_iteration(UNUSED Value self, Value hash) {
  as_hash(hash)->iterations++;
  return VALUE_NIL;
}

static Value end_iteration(UNUSED Value self, Value hash) {
  as_hash(hash)->iterations--;
  return VALUE_NIL;
}

/* The position of the first entry after `position`, which may be -1; nil if there is none. */
static Value position_after(UNUSED Value self, Value hash, Value position) {
  HashCursor at = {.position = fixnum_value(position) + 1};
  return hash_next(hash, &at) ? value_from_int(at.position - 1) : VALUE_NIL;
}

/* NULL if it has been removed since its position was taken. */
static HashEntry *entry_at(Value hash, Value position) {
  const Hash *table = as_hash(hash);
  int64_t i = fixnum_value(position);
  return i < table->used && table->entries[i].key != VALUE_UNDEF ? &table->entries[i] : NULL;
}

static Value key_at(UNUSED Value self, Value hash, Value position) {
  const HashEntry *entry = entry_at(hash, position);
  return entry ? entry->key : VALUE_NIL;
}

static Value value_at(UNUSED Value self, Value hash, Value position) {
  const HashEntry *entry = entry_at(hash, position);
  return entry ? entry->value : VALUE_NIL;
}

static Value put_at(UNUSED Value self, Value hash, Value position, Value value) {
  check_not_frozen(hash);
  HashEntry *entry = entry_at(hash, position);
  if (entry) value_store(as_hash(hash), &entry->value, value);
  return value;
}

static Value remove_at(UNUSED Value self, Value hash, Value position) {
  check_not_frozen(hash);
  hash_remove_at(hash, fixnum_value(position));
  return VALUE_NIL;
}

static Value entry_count(UNUSED Value self, Value hash) { return value_from_int(hash_size(hash)); }
static Value copy_entries(UNUSED Value self, Value hash) { return hash_copy(hash); }
static Value coerce_to_hash(UNUSED Value self, Value value) { return value_to_hash(value); }

static Value check_modifiable(UNUSED Value self, Value hash) {
  check_not_frozen(hash);
  return hash;
}

static const MethodDef primitives[] = {
    {"hash_begin_iteration", .fn1 = begin_iteration},
    {"hash_end_iteration", .fn1 = end_iteration},
    {"hash_position_after", .fn2 = position_after, .effects = EFFECTS_LEAF},
    {"hash_key_at", .fn2 = key_at, .effects = EFFECTS_LEAF},
    {"hash_value_at", .fn2 = value_at, .effects = EFFECTS_LEAF},
    {"hash_put_at", .fn3 = put_at},
    {"hash_remove_at", .fn2 = remove_at},
    {"hash_size", .fn1 = entry_count, .effects = EFFECTS_LEAF},
    {"hash_copy", .fn1 = copy_entries, .effects = EFFECTS_LEAF},
    {"hash_coerce", .fn1 = coerce_to_hash},
    {"hash_check_modifiable", .fn1 = check_modifiable},
    {0},
};

void hash_iteration_init(void) { define_primitives(primitives); }
