/* Cells and payloads too large for a block, each mapped on its own. Private to the collector. */
#ifndef GC_LARGE_H
#define GC_LARGE_H
#include "gc/heap.h"

enum { CARD_SIZE = 1024 };

typedef struct {
  size_t size;     /* Of `contents`. */
  uint64_t *cards; /* A bit for each CARD_SIZE bytes that were written since the last collection, or NULL. */
  HeapSpace space;
  bool is_marked;
  _Alignas(HEAP_GRANULE) char contents[];
} Large;

static inline Large *large_of(uintptr_t contents) { return (Large *)(contents - offsetof(Large, contents)); }

size_t large_rounded_size(size_t size);
/* These two give NULL when the system has no memory. */
Large *large_allocate(HeapSpace space, size_t size);
Large *large_grow(Large *large, size_t size);
/* NULL if `address` is in none. */
Large *large_around(uintptr_t address);

/* False if `address` is in no payload that has cards. */
bool large_mark_card(uintptr_t address);
/* Passes each written card of each marked payload to `scan`, and forgets all cards. */
void large_take_cards(void (*scan)(const void *start, const void *end));
void large_clear_marks(void);
/* After a major collection: how much of what is freed may be kept for reuse, if that is more than the usual. */
void large_keep_spares(size_t bytes);
void large_drop_spares(void);
/* Frees those that are not marked. Returns the bytes that survive. */
size_t large_sweep(void);
void large_each_cell(bool marked_only, void (*visit)(void *cell, void *context), void *context);
#endif
