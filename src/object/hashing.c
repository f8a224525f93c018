/* Bytes are hashed with XXH3. */
#include "object/hashing.h"

#include <sys/random.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_seed;

__attribute__((constructor)) static void choose_seed(void) {
  if (getentropy(&hash_seed, sizeof hash_seed) != 0) panic("the system has no random seed to give");
}

uint64_t hash_bytes(const void *bytes, size_t size) { return XXH3_64bits_withSeed(bytes, size, hash_seed); }
