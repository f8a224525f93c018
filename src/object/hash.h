/* A Hash's storage: entries in insertion order, scanned linearly while few and indexed once many.
 * Looking a key up may call its `hash` and `eql?`. Nothing here checks for a frozen hash. */
#ifndef OBJECT_HASH_H
#define OBJECT_HASH_H
#include "object/value.h"

enum { HASH_RUBY2_KEYWORDS = FLAG_FIRST_OWN };

Value hash_new(void);
Value hash_new_by_identity(void);
/* A new plain Hash with the same entries and way of comparing, and no default. */
Value hash_copy(Value hash);
int64_t hash_size(Value hash);
/* VALUE_UNDEF when the key is absent. */
Value hash_lookup(Value hash, Value key);
/* As Hash#[]=, an unfrozen String key is copied and frozen. */
void hash_store(Value hash, Value key, Value value);
/* The removed value, or VALUE_UNDEF. */
Value hash_remove(Value hash, Value key);

/* for (HashCursor at = {0}; hash_next(hash, &at);) visits each entry, and is safe whatever the body does. */
typedef struct {
  int64_t position;
  Value key, value;
} HashCursor;
bool hash_next(Value hash, HashCursor *cursor);

/* For the collector. */
void hash_trace(Value hash);
#endif
