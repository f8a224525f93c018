#include "gc/mark.h"
#include "base/counters.h"

#include "base/malloc_stats.h"
#include "base/options.h"
#include "base/vector.h"
#include "gc/allocation.h"
#include "gc/embedder.h"

#define ADDRESS_MASK (((uintptr_t)1 << HEAP_ADDRESS_BITS) - 1)

enum {
  CELLS_FETCHED_AHEAD = 8,
  LONG_RANGE = 16 * 1024, /* In words. It is in a mapping of its own, and is a step's work by itself. */
  WORDS_PER_PIECE = 512,
  FIRST_CELLS = 256,
};

typedef struct {
  const uintptr_t *start, *end;
} Range;

typedef VECTOR(void *) Cells;

static Cells gray, remembered;
static bool has_lost_cells; /* One of those could not grow, so any marked cell may be waiting to be traced. */
static bool is_short_of_memory;
static VECTOR(Range) gray_ranges; /* Parts of large payloads, which may have changed or moved since. */
static bool is_stepping;
static VECTOR(void *) unbarriered; /* Weak. */
static VECTOR(uintptr_t *) roots;
static VECTOR(uintptr_t) loose_payloads; /* Seen on a stack; their owners may not be. */
static const void *being_verified;
bool mark_reports_immediates;

/* These lists can need as much memory as the cells on them, just when there is none. */
static NOINLINE bool grow(Cells *cells) {
  size_t capacity = cells->capacity ? (size_t)cells->capacity * 2 : FIRST_CELLS;
  bool is_hopeless = is_short_of_memory || capacity > UINT32_MAX;
  void **items = is_hopeless ? NULL : counted_realloc(MEMORY_USER, cells->items, capacity * sizeof(void *));
  if (items) *cells = (Cells){items, cells->count, (uint32_t)capacity};
  if (!items) has_lost_cells = is_short_of_memory = true;
  return items;
}

static ALWAYS_INLINE void push_cell(Cells *cells, void *cell) {
  if (LIKELY(cells->count < cells->capacity) || grow(cells)) cells->items[cells->count++] = cell;
}

void *heap_start_of(const void *pointer) { return (void *)allocation_around((uintptr_t)pointer).start; }

bool mark_is_set(const void *cell) {
  const HeapBlock *block = block_around((uintptr_t)cell);
  return block ? bitset_has(block->marks, block_bit((uintptr_t)cell)) : large_of((uintptr_t)cell)->is_marked;
}

static NOINLINE void check_new_mark(uintptr_t start) {
  if (being_verified)
    panic("heap check: the cell at %p (header %#lx) refers to %#lx, but no barrier said so", being_verified,
          *(const uintptr_t *)being_verified, start);
  Allocation found = allocation_around(start);
  if (!found.size || found.start != start) panic("heap check: a reference to %#lx, where nothing is alive", start);
}

/* Whether it was unmarked. */
static ALWAYS_INLINE bool set_mark(uintptr_t start) {
  HeapBlock *block = block_around(start);
  if (LIKELY(block)) {
    if (bitset_has(block->marks, block_bit(start))) return false;
    bitset_add(block->marks, block_bit(start));
  } else {
    if (large_of(start)->is_marked) return false;
    large_of(start)->is_marked = true;
  }
  if (UNLIKELY(options.gc_verify)) check_new_mark(start);
  return true;
}

static ALWAYS_INLINE void mark(uintptr_t reference) {
  if (reference % sizeof(uintptr_t) || !reference) {
    if (UNLIKELY(mark_reports_immediates) && reference % 2 == 0) embedder_mark_immediate(reference, false);
    return;
  }
  reference &= ADDRESS_MASK;
  if (!is_in_settled_block(reference) && set_mark(reference)) push_cell(&gray, (void *)reference);
}

void heap_mark(uintptr_t reference) { mark(reference); }

static void mark_later(const void *start, const void *end) { VECTOR_PUSH(&gray_ranges, (Range){start, end}); }

void heap_mark_range(const uintptr_t *references, size_t count) {
  if (UNLIKELY(count > LONG_RANGE) && is_stepping)
    mark_later(references, references + count);
  else
    for (size_t i = 0; i < count; i++) mark(references[i]);
}

void heap_mark_payload(const void *pointer) {
  if (is_in_settled_block((uintptr_t)pointer)) return;
  const HeapBlock *block = block_around((uintptr_t)pointer);
  if (!pointer || (block && block->space == SPACE_CELLS)) return;
  Allocation payload = allocation_around((uintptr_t)pointer);
  if (payload.size && payload.space != SPACE_CELLS) set_mark(payload.start);
}

/* Only where something begins is there a mark. */
static ALWAYS_INLINE bool is_marked_in_block(uintptr_t address) {
  const HeapBlock *block = block_around(address);
  return block && (is_in_settled_block(address) || bitset_has(block->marks, block_bit(address)));
}

READS_ANY_MEMORY void heap_mark_conservatively(const void *start, const void *end) {
  if (being_verified) return;
  for (const uintptr_t *word = start; word < (const uintptr_t *)end; word++) {
    if (UNLIKELY(mark_reports_immediates)) embedder_mark_immediate(*word, true);
    if (is_marked_in_block(*word & ADDRESS_MASK)) continue;

    Allocation found = allocation_around(*word & ADDRESS_MASK);
    if (!found.size) continue;
    if (found.space == SPACE_CELLS)
      mark(found.start);
    else if (found.space == SPACE_BYTES)
      set_mark(found.start);
    else if (!mark_is_set((void *)found.start))
      VECTOR_PUSH(&loose_payloads, found.start);
  }
}

static void remember(void *cell) {
  *(uint8_t *)cell &= (uint8_t)~CELL_WATCHED;
  push_cell(&remembered, cell);
}

void heap_remember(void *cell) {
  count(COUNTER_BARRIERS_OBJECT);
  remember(cell);
}

void heap_remember_slot(void *cell, const void *slot) {
  if (block_around((uintptr_t)slot) || !large_mark_card((uintptr_t)slot)) heap_remember(cell);
}

READS_ANY_MEMORY void heap_resume_stack(const void *start, const void *end) {
  for (const uintptr_t *word = start; word < (const uintptr_t *)end; word++) {
    Allocation found = allocation_around(*word & ADDRESS_MASK);
    void *cell = (void *)found.start;
    if (found.size && found.space == SPACE_CELLS && heap_is_watched(cell) && !embedder_is_always_barriered(cell))
      remember(cell);
  }
}

void heap_add_root(void *variable) { VECTOR_PUSH(&roots, variable); }
void heap_add_unbarriered(void *cell) { VECTOR_PUSH(&unbarriered, cell); }

static inline void trace(void *cell) {
  /* Writing only when the bit changes leaves a forked child's old pages shared. */
  if (!heap_is_watched(cell)) *(uint8_t *)cell |= CELL_WATCHED;
  embedder_trace(cell);
}

void mark_reset(void) {
  blocks_clear_marks();
  large_clear_marks();
  remembered.count = 0;
}

void mark_roots(const void *stack) {
  VECTOR_EACH (root, &roots) mark(**root);
  embedder_trace_roots();
  heap_mark_conservatively(stack, embedder_stack_end());
}

/* Each cell waits in a short queue while its memory is fetched. Returns how many it has traced. */
static size_t trace_cells(size_t most) {
  void *queue[CELLS_FETCHED_AHEAD];
  size_t taken = 0, traced = 0;
  for (;; traced++) {
    for (; gray.count && taken < most && taken - traced < CELLS_FETCHED_AHEAD; taken++)
      __builtin_prefetch(queue[taken % CELLS_FETCHED_AHEAD] = VECTOR_POP(&gray), 1);
    if (traced == taken) return traced;
    trace(queue[traced % CELLS_FETCHED_AHEAD]);
  }
}

/* If the payload has been remapped, its owner is to be traced again. */
static void scan_piece(void) {
  Range range = VECTOR_POP(&gray_ranges);
  const uintptr_t *end = range.end - range.start > WORDS_PER_PIECE ? range.start + WORDS_PER_PIECE : range.end;
  const Large *large = large_around((uintptr_t)range.start);
  if (!large || (const char *)end > large->contents + large->size) return;
  if (end < range.end) mark_later(end, range.end);
  heap_mark_conservatively(range.start, end);
}

/* A piece of a range counts as a cell for every four words. */
static bool trace_some(size_t budget) {
  size_t done = trace_cells(budget);
  while (gray_ranges.count && done + WORDS_PER_PIECE < budget) {
    scan_piece();
    done += WORDS_PER_PIECE / 4;
    done += trace_cells(budget - done);
  }
  return !gray.count && !gray_ranges.count;
}

bool mark_some(size_t budget) {
  is_stepping = true;
  bool is_done = trace_some(budget);
  is_stepping = false;
  return is_done;
}

static void take_remembered(void) {
  while (remembered.count) {
    void *cell = VECTOR_POP(&remembered);
    if (mark_is_set(cell)) push_cell(&gray, cell);
  }
}

void mark_catch_up(const void *stack) {
  mark_roots(stack);
  take_remembered();
  large_take_cards(mark_later);
}

/* Last, since by then nearly every one has been marked, and traced precisely, through its owner. */
static void mark_loose_payloads(void) {
  while (loose_payloads.count) {
    Allocation payload = allocation_around(VECTOR_POP(&loose_payloads));
    if (!payload.size || payload.space != SPACE_WORDS || !set_mark(payload.start)) continue;
    heap_mark_conservatively((void *)payload.start, (void *)(payload.start + payload.size));
    trace_some(SIZE_MAX);
  }
}

/* Those that are not marked yet will be traced if they come to be. */
static void trace_unbarriered_again(void) {
  VECTOR_EACH (cell, &unbarriered)
    if (mark_is_set(*cell)) trace(*cell);
}

static void drop_dead_unbarriered(void) {
  uint32_t kept = 0;
  VECTOR_EACH (cell, &unbarriered)
    if (mark_is_set(*cell)) unbarriered.items[kept++] = *cell;
  unbarriered.count = kept;
}

static void trace_from(void *cell, UNUSED void *context) {
  trace(cell);
  trace_some(SIZE_MAX);
}

static void trace_lost_cells(void) {
  while (UNLIKELY(has_lost_cells)) {
    has_lost_cells = false;
    blocks_each_cell(true, trace_from, NULL);
    large_each_cell(true, trace_from, NULL);
  }
}

void mark_to_completion(const void *stack) {
  trace_unbarriered_again();
  mark_roots(stack);
  take_remembered();
  large_take_cards(heap_mark_conservatively);
  trace_some(SIZE_MAX);
  do {
    trace_lost_cells();
    mark_loose_payloads();
  } while (has_lost_cells);
  is_short_of_memory = false;
  drop_dead_unbarriered();
}

static void verify_cell(void *cell, UNUSED void *context) {
  being_verified = cell;
  embedder_trace(cell);
  being_verified = NULL;
}

void mark_verify(void) {
  blocks_each_cell(true, verify_cell, NULL);
  large_each_cell(true, verify_cell, NULL);
}
