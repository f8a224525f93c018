/* What the files of the Hash class share. */
#ifndef CORE_HASH_HASH_H
#define CORE_HASH_HASH_H
#include "core/core.h"

/* Hash#[]: the key's value, or else the default. */
Value hash_get(Value hash, Value key);

/* A copy of the same class with the same defaults, but no instance variables. */
Value hash_duplicate(Value hash);

/* Answers VALUE_UNDEF to go on to the next entry. */
typedef Value (*HashVisitor)(Value key, Value value, Value context);
/* An iteration for visitors that run Ruby code, which may then add no key. Answers the first thing that
 * `visit` answers other than VALUE_UNDEF, or else `otherwise`. */
Value hash_search(Value hash, HashVisitor visit, Value context, Value otherwise);

void hash_contents_init(void);
void hash_iteration_init(void);
#endif
