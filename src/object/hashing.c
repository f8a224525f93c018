/* All but a few bytes are hashed with XXH3. */
#include "object/hashing.h"

#include <sys/random.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

uint64_t hash_seeds[2];

__attribute__((constructor)) static void choose_seed(void) {
  if (getentropy(hash_seeds, sizeof hash_seeds) != 0) panic("the system has no random seed to give");
}

uint64_t hash_many_bytes(const void *bytes, size_t size) { return XXH3_64bits_withSeed(bytes, size, hash_seeds[0]); }
