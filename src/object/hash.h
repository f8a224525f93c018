/* A Hash's storage: entries in insertion order, scanned linearly while few and indexed once many.
 * Looking a key up may call its `hash` and `eql?`. Nothing here checks for a frozen hash.
 *
 * Entries move only when a key is added, which is refused during an iteration. So a position is all that
 * an iteration needs, whatever is removed meanwhile. */
#ifndef OBJECT_HASH_H
#define OBJECT_HASH_H
#include "object/class.h"

enum {
  HASH_RUBY2_KEYWORDS = FLAG_FIRST_OWN,
  HASH_BY_IDENTITY = FLAG_FIRST_OWN << 1,
  HASH_HAS_DEFAULT_PROC = FLAG_FIRST_OWN << 2,
};

typedef struct {
  Value key; /* VALUE_UNDEF once removed. */
  Value value;
} HashEntry;

typedef struct {
  Object object;
  HashEntry *entries; /* Into `inline_entries` or a payload. The keys' codes and the index follow them. */
  Value fallback;     /* The default value, or with HASH_HAS_DEFAULT_PROC the Proc. */
  uint32_t size;
  uint32_t first, used; /* Every live entry is within first...used. */
  uint32_t capacity;
  uint32_t iterations; /* How many are under way. */
  uint32_t generation; /* Changes when entries move, so a search that ran Ruby code knows to start again. */
  HashEntry inline_entries[];
} Hash;

static inline Hash *as_hash(Value v) { return (Hash *)v; }
static inline int64_t hash_size(Value hash) { return as_hash(hash)->size; }
static inline bool hash_is_by_identity(Value hash) { return value_header(hash)->flags & HASH_BY_IDENTITY; }

/* What `value.hash` answers, without the call where the core library's method is known. Always fits a fixnum. */
uint64_t value_hash(Value value);
/* The same, of an immediate, a Float or an Integer. It never calls a method. */
uint64_t primitive_value_hash(Value value);

/* What every Array or Hash that contains itself, at any depth, hashes to: it is eql? to its own unrollings. */
#define ENDLESS_HASH value_from_int(0x1d5ca7e90b3f461)

/* The Allocator of Hash. */
Value hash_allocate(Class *class);
Value hash_new(void);
Value hash_with_capacity(int64_t capacity);
Value hash_new_by_identity(void);
/* Makes in the zeroed `model`, which is outside the heap, what a literal with these few different immediate keys would
 * be. Returns its size. */
size_t hash_make_model(Hash *model, const Value *keys, uint32_t count);
/* A new plain Hash with the same entries and way of comparing, and no default. */
Value hash_copy(Value hash);
/* Gives `hash` the entries and way of comparing of `source`. Calls no method. */
void hash_replace_entries(Value hash, Value source);
/* Makes room for `extra` more keys, unless an iteration is under way. */
void hash_reserve(Value hash, int64_t extra);

/* VALUE_UNDEF when the key is absent. */
Value hash_lookup(Value hash, Value key);
/* The same, but where among the entries it is, or -1. */
int64_t hash_position(Value hash, Value key);
/* As Hash#[]=, an unfrozen String key is copied and frozen. Raises for a new key during an iteration. */
void hash_store(Value hash, Value key, Value value);
/* Where the key's value is, having stored `initial` if it had none. A String key is not copied. The address is stale
 * once any key is added. */
Value *hash_slot(Value hash, Value key, Value initial);

/* For a key that is a frozen, plain String, and is hashed once for many uses. */
uint32_t hash_string_code(Value key);
int64_t hash_string_position(Value hash, Value key, uint32_t code);
void hash_string_store(Value hash, Value key, Value value, uint32_t code);
/* hash_store for each of `count` keys and values in turn. */
void hash_store_pairs(Value hash, const Value *pairs, int64_t count);
/* The removed value, or VALUE_UNDEF. */
Value hash_remove(Value hash, Value key);
/* Removes the entry at a cursor's `position - 1`, if it is still there. */
void hash_remove_at(Value hash, int64_t position);
void hash_clear(Value hash);

/* for (HashCursor at = {0}; hash_next(hash, &at);) visits each entry, and is safe whatever the body does. */
typedef struct {
  int64_t position; /* Just past the entry. */
  Value key, value;
} HashCursor;

static inline bool hash_next(Value hash, HashCursor *cursor) {
  const Hash *table = as_hash(hash);
  for (int64_t i = max_int(cursor->position, table->first); i < table->used; i++) {
    if (table->entries[i].key == VALUE_UNDEF) continue;
    *cursor = (HashCursor){i + 1, table->entries[i].key, table->entries[i].value};
    return true;
  }
  return false;
}

/* For the collector. */
void hash_trace(Value hash);
#endif
