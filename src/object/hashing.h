/* Hashing for keys that a program chooses. It is seeded per process, so collisions cannot be planned. */
#ifndef OBJECT_HASHING_H
#define OBJECT_HASHING_H
#include "base/base.h"

/* Set before main() runs. */
extern uint64_t hash_seed;

uint64_t hash_bytes(const void *bytes, size_t size);

/* Folds `word` into the hash so far. The order of the words matters. */
static inline uint64_t hash_combine(uint64_t hash, uint64_t word) {
  __uint128_t product = (__uint128_t)(hash ^ word ^ hash_seed) * 0x9E3779B97F4A7C15;
  return ((uint64_t)product ^ (uint64_t)(product >> 64)) + (hash << 1);
}

static inline uint64_t hash_word(uint64_t word) { return hash_combine(0, word); }
#endif
