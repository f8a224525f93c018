#include "gc/large.h"
#include "base/counters.h"
#include "gc/observer.h"

#include <sys/mman.h>
#include <unistd.h>

#include "base/bitset.h"
#include "base/vector.h"

/* Mapping afresh costs a page fault for every page, many times what clearing one does. */
enum { MOST_SPARES = 64, USUAL_SPARE_BYTES = 8 * 1024 * 1024, LARGEST_ROUNDED = 32 * 1024 * 1024 };
static VECTOR(Large *) spares;
static size_t spare_bytes, most_spare_bytes = USUAL_SPARE_BYTES;
static uint32_t unwanted_count; /* The first so many were there before the latest major collection. */

static VECTOR(Large *) mappings; /* By falling address, which is the order that mmap tends to give. */

/* In eighths of a power of two, so that a spare of just the right size is likely. */
size_t large_rounded_size(size_t size) {
  size_t whole = sizeof(Large) + size, step = ((size_t)1 << (63 - __builtin_clzll(whole))) / 8;
  size_t page = (size_t)getpagesize();
  return align_up(whole, whole > LARGEST_ROUNDED || step < page ? page : step) - sizeof(Large);
}

/* The index of the first mapping that starts at or below `address`. */
static uint32_t position_of(uintptr_t address) {
  uint32_t low = 0, high = mappings.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if ((uintptr_t)mappings.items[middle] > address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static void enlist(Large *large) {
  uint32_t at = position_of((uintptr_t)large);
  VECTOR_PUSH(&mappings, large);
  memmove(&mappings.items[at + 1], &mappings.items[at], (mappings.count - 1 - at) * sizeof(Large *));
  mappings.items[at] = large;
}

static void delist(uintptr_t address) {
  uint32_t at = position_of(address);
  memmove(&mappings.items[at], &mappings.items[at + 1], (--mappings.count - at) * sizeof(Large *));
}

static void drop_cards(Large *large) {
  memory_free(large->cards);
  large->cards = NULL;
}

static void unmap(Large *large) {
  heap_statistics.mapped_bytes -= large->size;
  munmap(large, sizeof(Large) + large->size);
}

static Large *take_spare_at(uint32_t index) {
  Large *spare = spares.items[index];
  memmove(&spares.items[index], &spares.items[index + 1], (--spares.count - index) * sizeof(Large *));
  spare_bytes -= spare->size;
  unwanted_count -= index < unwanted_count;

  return spare;
}

static void trim_spares(void) {
  while (spares.count > MOST_SPARES || spare_bytes > most_spare_bytes) unmap(take_spare_at(0));
}

void large_keep_spares(size_t bytes) {
  most_spare_bytes = (size_t)max_int((int64_t)bytes, USUAL_SPARE_BYTES);
  while (unwanted_count) unmap(take_spare_at(0));
  trim_spares();
  unwanted_count = spares.count;
}

void large_drop_spares(void) {
  while (spares.count) unmap(take_spare_at(0));
}

static void retire(Large *large) {
  if (large->size > most_spare_bytes / 2 || large->size > LARGEST_ROUNDED) {
    unmap(large);
    return;
  }
  VECTOR_PUSH(&spares, large);
  spare_bytes += large->size;
  trim_spares();
}

/* NULL if there is none of that size, and none up to twice it whose end can be given back. */
static Large *take_spare(size_t size) {
  uint32_t best = spares.count;
  for (uint32_t i = spares.count; i--;) {
    size_t found = spares.items[i]->size;
    if (found >= size && found <= 2 * size && (best == spares.count || found < spares.items[best]->size)) best = i;
  }
  if (best == spares.count) return NULL;
  Large *spare = take_spare_at(best);
  if (spare->size > size) munmap(spare->contents + size, spare->size - size);
  heap_statistics.mapped_bytes -= spare->size - size;
  return spare;
}

static Large *zeroed_mapping(size_t size) {
  Large *spare = take_spare(size);
  if (spare) return memset(spare, 0, sizeof(Large) + size);
  Large *large = mmap(NULL, sizeof(Large) + size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (large == MAP_FAILED) return NULL;
  heap_statistics.mapped_bytes += size;
  return large;
}

Large *large_allocate(HeapSpace space, size_t size) {
  size = large_rounded_size(size);
  Large *large = zeroed_mapping(size);
  if (!large) return NULL;
  *large = (Large){.size = size, .space = space};
  enlist(large);
  return large;
}

Large *large_grow(Large *large, size_t size) {
  size = large_rounded_size(size);
  uintptr_t old_address = (uintptr_t)large;
  Large *grown = mremap(large, sizeof(Large) + large->size, sizeof(Large) + size, MREMAP_MAYMOVE);
  if (grown == MAP_FAILED) return NULL;
  heap_statistics.mapped_bytes += size - grown->size;
  grown->size = size;
  drop_cards(grown); /* Installing it is a barriered store, so its owner is about to be rescanned whole. */
  delist(old_address);
  enlist(grown);
  return grown;
}

static bool holds(const Large *large, uintptr_t address) { return address - (uintptr_t)large->contents < large->size; }

/* A loop mostly stores into one array. */
Large *large_around(uintptr_t address) {
  static uint32_t recent;
  if (recent < mappings.count && holds(mappings.items[recent], address)) return mappings.items[recent];
  if (!mappings.count || address < (uintptr_t)VECTOR_LAST(&mappings)) return NULL;
  recent = position_of(address);
  return holds(mappings.items[recent], address) ? mappings.items[recent] : NULL;
}

static size_t card_words(const Large *large) { return bitset_words(large->size / CARD_SIZE + 1); }

bool large_mark_card(uintptr_t address) {
  Large *large = large_around(address);
  if (!large || large->space != SPACE_WORDS) return false;
  count(COUNTER_BARRIERS_CARD);
  if (!large->cards) large->cards = memory_allocate(card_words(large) * sizeof(uint64_t));
  bitset_add(large->cards, (address - (uintptr_t)large->contents) / CARD_SIZE);
  return true;
}

void large_take_cards(void (*scan)(const void *start, const void *end)) {
  VECTOR_EACH (each, &mappings) {
    Large *large = *each;
    if (large->cards && large->is_marked)
      BITSET_EACH (card, large->cards, card_words(large))
        scan(large->contents + card * CARD_SIZE,
             large->contents + min_int((int64_t)(card + 1) * CARD_SIZE, (int64_t)large->size));
    drop_cards(large);
  }
}

void large_clear_marks(void) {
  VECTOR_EACH (each, &mappings) (*each)->is_marked = false;
}

size_t large_sweep(void) {
  size_t surviving = 0;
  uint32_t kept = 0;
  VECTOR_EACH (each, &mappings) {
    Large *large = *each;
    if (large->is_marked) {
      surviving += large->size;
      mappings.items[kept++] = large;
    } else {
      if (heap_observers && large->space == SPACE_CELLS) observers_will_free(large->contents);
      retire(large);
    }
  }
  mappings.count = kept;
  return surviving;
}

void large_each_cell(bool marked_only, void (*visit)(void *cell, void *context), void *context) {
  VECTOR_EACH (each, &mappings)
    if ((*each)->space == SPACE_CELLS && ((*each)->is_marked || !marked_only)) visit((*each)->contents, context);
}
