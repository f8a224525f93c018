/* Blocks: the part of the heap that holds everything up to BLOCK_MAX_SIZE. Private to the collector.
 *
 * They are cut from one reserved range of addresses, so a pointer finds its block by a shift. Each block has
 * one size class and two bitmaps on the side, with a bit for each granule at which a cell starts. `live`
 * records the survivors and the runs handed out since; `marks` is sticky between major collections. */
#ifndef GC_BLOCKS_H
#define GC_BLOCKS_H
#include "base/bitset.h"
#include "gc/heap.h"

enum {
  BLOCK_SHIFT = 16,
  BLOCK_SIZE = 1 << BLOCK_SHIFT,
  BLOCK_MAX_SIZE = BLOCK_SIZE / 2,
  BLOCK_BITMAP_WORDS = BLOCK_SIZE / HEAP_GRANULE / 64,
};

typedef struct HeapBlock {
  uint64_t marks[BLOCK_BITMAP_WORDS];
  uint64_t live[BLOCK_BITMAP_WORDS];
  struct HeapBlock *next; /* In whichever one list it is on: free, reusable or allocated into. */
  uint32_t cell_size;     /* 0 while it is free. */
  uint32_t reciprocal;    /* 2^32 / cell_size, rounded up: exact for every offset within a block. */
  uint32_t surviving_bytes;
  uint32_t cell_count; /* Of its live bits, unless it holds payloads. */
  uint8_t space, size_class;
} HeapBlock;

typedef struct {
  char *start;
  size_t used; /* Bytes. */
  HeapBlock *descriptors;
  /* For each block: all that is alive in it is marked. Small enough to stay in the cache, unlike the bitmaps. */
  bool *is_settled;

} BlockRegion;

extern BlockRegion block_region;

/* NULL if `address` is not in a block. */
static inline HeapBlock *block_around(uintptr_t address) {
  size_t offset = address - (uintptr_t)block_region.start;
  return offset < block_region.used ? &block_region.descriptors[offset >> BLOCK_SHIFT] : NULL;
}

static inline bool is_in_settled_block(uintptr_t address) {
  size_t offset = address - (uintptr_t)block_region.start;
  return offset < block_region.used && block_region.is_settled[offset >> BLOCK_SHIFT];
}

static inline char *block_start(const HeapBlock *block) {
  return block_region.start + ((size_t)(block - block_region.descriptors) << BLOCK_SHIFT);
}

static inline size_t block_bit(uintptr_t cell) { return cell % BLOCK_SIZE / HEAP_GRANULE; }

static inline uintptr_t block_cell_around(const HeapBlock *block, uintptr_t address) {
  uint64_t offset = address % BLOCK_SIZE;
  return address - offset + (offset * block->reciprocal >> 32) * block->cell_size;
}

size_t blocks_cell_size(size_t size);

/* A cell from a new run, of which the rest goes to heap_runs. With `alone`, the run is just that cell.
 * Adds the run's size to `handed_out`. NULL when there is no memory. */
void *blocks_allocate(HeapSpace space, size_t size, bool alone, size_t *handed_out);
/* Takes the unused part of each run back, so that `live` covers only real cells. */
void blocks_retire_runs(void);
void blocks_clear_marks(void);
/* Frees what is not marked. Returns the bytes that survive in all blocks. */
size_t blocks_sweep(CollectionKind kind);
/* Makes all but `kept_bytes` of the empty blocks surplus. */
void blocks_keep_empty(size_t kept_bytes);
/* Gives the system up to `most_bytes` of those. */
void blocks_release_surplus(size_t most_bytes);
/* For when the region has changed what releasing means. */
void blocks_release_again(void);
void blocks_each_cell(bool marked_only, void (*visit)(void *cell, void *context), void *context);
#endif
