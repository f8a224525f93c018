/* Hashing for keys that a program chooses. It is seeded per process, so collisions cannot be planned. */
#ifndef OBJECT_HASHING_H
#define OBJECT_HASHING_H
#include "base/bytes.h"
#include "object/symbol.h"

/* Set before main() runs. */
extern uint64_t hash_seeds[2];

static inline uint64_t folded_product(uint64_t a, uint64_t b) {
  __uint128_t product = (__uint128_t)a * b;
  return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t hash_many_bytes(const void *bytes, size_t size);

static ALWAYS_INLINE uint64_t hash_bytes(const void *bytes, size_t size) {
  if (size > BYTES_SHORT) return hash_many_bytes(bytes, size);
  ShortBytes words = short_bytes(bytes, size);
  return folded_product(words.head ^ hash_seeds[0], words.tail ^ hash_seeds[1]) + size * 2; /* A fixnum drops a bit. */
}

/* Folds `word` into the hash so far. The order of the words matters. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
  return folded_product(hash ^ word ^ hash_seeds[0], 0x9E3779B97F4A7C15) + (hash << 1);
}

static inline uint64_t hash_word(uint64_t word) { return hash_combine(0, word); }

/* Of a Value that equals only itself. It fits a fixnum. A Symbol's is of its text, since its id may outlive it. */
static inline uint64_t identity_hash(Value value) {
  return (int64_t)(value_is_symbol(value) ? symbol_hash(symbol_value(value)) : hash_word(value)) >> 1;
}
#endif
