/* Finding what is allocated at any address, in a block or in a mapping of its own. */
#ifndef GC_ALLOCATION_H
#define GC_ALLOCATION_H
#include "gc/blocks.h"
#include "gc/large.h"

/* A cell or a payload. `size` is 0 if there is none. */
typedef struct {
  uintptr_t start;
  size_t size;
  HeapSpace space;
} Allocation;

static inline Allocation allocation_around(uintptr_t address) {
  const HeapBlock *block = block_around(address);
  if (block) {
    if (!block->cell_size) return (Allocation){0};
    uintptr_t start = block_cell_around(block, address);
    return (Allocation){start, bitset_has(block->live, block_bit(start)) ? block->cell_size : 0, block->space};
  }
  const Large *large = large_around(address);
  return large ? (Allocation){(uintptr_t)large->contents, large->size, large->space} : (Allocation){0};
}
#endif
