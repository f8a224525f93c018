/* Sets of small integers, as arrays of words whose length the caller knows. */
#ifndef BASE_BITSET_H
#define BASE_BITSET_H
#include "base/base.h"

static inline size_t bitset_words(size_t bits) { return (bits + 63) / 64; }
static inline bool bitset_has(const uint64_t *set, size_t bit) { return set[bit / 64] >> (bit % 64) & 1; }
static inline void bitset_add(uint64_t *set, size_t bit) { set[bit / 64] |= (uint64_t)1 << (bit % 64); }
static inline void bitset_remove(uint64_t *set, size_t bit) { set[bit / 64] &= ~((uint64_t)1 << (bit % 64)); }

/* Whether `set` grew. */
static inline bool bitset_merge(uint64_t *set, const uint64_t *other, size_t words) {
  uint64_t gained = 0;
  for (size_t i = 0; i < words; i++) {
    gained |= other[i] & ~set[i];
    set[i] |= other[i];
  }
  return gained != 0;
}

/* The least member that is at least `from`, or `words * 64`. */
static inline size_t bitset_next(const uint64_t *set, size_t words, size_t from) {
  for (size_t i = from / 64; i < words; i++) {
    uint64_t word = i == from / 64 ? set[i] & (UINT64_MAX << (from % 64)) : set[i];
    if (word) return i * 64 + (size_t)__builtin_ctzll(word);
  }
  return words * 64;
}

#define BITSET_EACH(bit, set, words) \
  for (size_t bit = bitset_next(set, words, 0); bit < (size_t)(words)*64; bit = bitset_next(set, words, bit + 1))
#endif
