/* malloc and its kin, counted for --malloc-stats. Any thread may call these, with or without the global lock.
 *
 * What is known of each block is kept on the side, so blocks are as the C library makes them: one may be freed here
 * that was not allocated here. A resize counts as a free and an allocation. */
#ifndef BASE_MALLOC_STATS_H
#define BASE_MALLOC_STATS_H
#include <stdlib.h>

#include "base/vector.h"

extern bool malloc_stats_are_on;

void *malloc_stats_calloc(const char *user, size_t items, size_t size);
void *malloc_stats_realloc(const char *user, void *memory, size_t size);
void malloc_stats_free(void *memory);

/* These fail as the C library's do. `user` is a source file's __FILE__, or a library's name, and lasts for good.
 * NULL counts nothing. */
static inline void *counted_malloc(const char *user, size_t size) {
  return UNLIKELY(malloc_stats_are_on) ? malloc_stats_realloc(user, NULL, size) : malloc(size);
}

static inline void *counted_calloc(const char *user, size_t items, size_t size) {
  return UNLIKELY(malloc_stats_are_on) ? malloc_stats_calloc(user, items, size) : calloc(items, size);
}

static inline void *counted_realloc(const char *user, void *memory, size_t size) {
  return UNLIKELY(malloc_stats_are_on) ? malloc_stats_realloc(user, memory, size) : realloc(memory, size);
}

static inline void counted_free(void *memory) {
  UNLIKELY(malloc_stats_are_on) ? malloc_stats_free(memory) : free(memory);
}

/* Before any other thread starts. A forked child begins again from nothing. */
void malloc_stats_start(void);
void malloc_stats_reset(void);
/* Every block that is still allocated has survived one more collection. */
void malloc_stats_note_collection(void);

typedef struct {
  uint64_t count, bytes;
} Amount;

typedef struct {
  const char *user;
  Amount all, live;
} MallocTally;

enum { MALLOC_BANDS = 65, MALLOC_SMALLEST_CLASS = 16 };

/* Band 0 is for the number 0, and band n for those from 2**(n-1) up to 2**n - 1. */
typedef struct {
  VECTOR(MallocTally) by_user;
  MallocTally by_size[MALLOC_BANDS]; /* By the band of the size less one, so that each ends at a power of two. */
  MallocTally by_age[MALLOC_BANDS];  /* By the band of the collections survived, when freed or so far. */
} MallocStats;

/* The caller frees `by_user`. */
void malloc_stats_read(MallocStats *copy);
#endif
