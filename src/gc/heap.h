/* The collected heap: non-moving, generational by sticky mark bits, with incremental major marking.
 *
 * Native stacks are scanned conservatively, interior pointers included, so C code roots nothing that it
 * holds in a local. The heap itself is scanned precisely, through gc/embedder.h.
 *
 * It holds cells (objects, whose first byte is their flags) and payloads (headerless memory that one cell
 * owns and traces). After storing a reference or a payload pointer in a cell, call heap_note_write.
 * There is one exemption: a cell stays remembered while a stack points at it, so the function that
 * allocated a cell may fill it in without barriers. Arrays, hashes and classes are not exempt, because
 * rescanning a large one at every collection would be quadratic. */
#ifndef GC_HEAP_H
#define GC_HEAP_H
#include "base/base.h"

enum {
  CELL_WATCHED = 1 << 0, /* Old and not remembered: the next store must tell the collector. */
  HEAP_GRANULE = 16,
  HEAP_MAX_QUICK_SIZE = 256, /* Up to here there is a size class for every granule. */
  HEAP_SIZE_CLASSES = 45,
  HEAP_ADDRESS_BITS = 48, /* A reference may carry a tag above these. */
};

typedef enum {
  SPACE_CELLS,
  SPACE_WORDS, /* Payloads that may hold references. */
  SPACE_BYTES, /* Payloads that hold none. */
  SPACE_COUNT
} HeapSpace;

/* A run of zeroed free memory. Compiled code bumps these too. */
typedef struct {
  char *cursor, *limit;
} HeapRun;

extern HeapRun heap_runs[SPACE_COUNT][HEAP_SIZE_CLASSES];

void heap_init(void);
void *heap_allocate_slowly(HeapSpace space, size_t size);

/* Zeroed memory; `size` is not 0. May collect; never runs Ruby code. Raises NoMemoryError. */
static inline void *heap_allocate(HeapSpace space, size_t size) {
  if (size <= HEAP_MAX_QUICK_SIZE) {
    size = align_up(size, HEAP_GRANULE);
    HeapRun *run = &heap_runs[space][size / HEAP_GRANULE];
    char *memory = run->cursor;
    if (LIKELY((uintptr_t)memory + size <= (uintptr_t)run->limit)) {
      run->cursor = memory + size;
      return memory;
    }
  }
  return heap_allocate_slowly(space, size);
}

/* The same, but NULL instead of raising. */
void *heap_try_allocate(HeapSpace space, size_t size);

/* The room that a request for `size` bytes really gets. */
size_t heap_rounded_size(size_t size);

/* A payload of `size` bytes that starts with the first `kept` bytes at `payload`. A large one is
 * remapped rather than copied, so nothing else may still point into the old one. */
void *heap_grow_payload(HeapSpace space, void *payload, size_t kept, size_t size);

/* Where the cell or payload around `pointer` begins. */
void *heap_start_of(const void *pointer);

void heap_remember(void *cell);
void heap_remember_slot(void *cell, const void *slot);

static inline bool heap_is_watched(const void *cell) { return *(const uint8_t *)cell & CELL_WATCHED; }

/* The write barrier. Nothing may allocate between the store and this. */
static inline void heap_note_write(void *cell) {
  if (UNLIKELY(heap_is_watched(cell))) heap_remember(cell);
}

/* The barrier for one slot of an Array's or a Hash's payload: a large one is rescanned by cards. */
static inline void heap_note_slot_write(void *cell, const void *slot) {
  if (UNLIKELY(heap_is_watched(cell))) heap_remember_slot(cell, slot);
}

/* For a cell that C extensions store into with no barrier. While it lives, every collection traces it again.
 * Call it once for a cell. */
void heap_add_unbarriered(void *cell);

/* Has embedder_release called when `cell` dies. For the few that own something outside the heap. */
void heap_release_when_dead(void *cell);

/* Makes a C variable that holds a reference, an immediate or NULL a root for good. */
void heap_add_root(void *variable);

/* For tracing. heap_mark takes any reference, tagged or not, and ignores immediates and NULL. */
void heap_mark(uintptr_t reference);
void heap_mark_range(const uintptr_t *references, size_t count);
static inline void heap_mark_cell(const void *cell) { heap_mark((uintptr_t)cell); }
/* Keeps the payload around `pointer`, but does not look inside. Ignores NULL and pointers into cells. */
void heap_mark_payload(const void *pointer);
void heap_mark_conservatively(const void *start, const void *end);

/* Changes whenever the collector has looked at the heap. A stack that was parked meanwhile must be passed
 * to heap_resume_stack before it runs again, which renews the exemption from barriers above. */
extern uint64_t heap_epoch;
void heap_resume_stack(const void *start, const void *end);

/* Counts memory held outside the heap toward the next collection. */
void heap_note_outside_growth(size_t bytes);

typedef enum { COLLECT_MINOR, COLLECT_MAJOR } CollectionKind;
void heap_collect(CollectionKind kind);
/* Begins a major collection, which later allocations carry on a step at a time. */
void heap_begin_major(void);
bool heap_is_marking(void);
/* Makes the next collection a major one that marks all at once. */
void heap_request_full_marking(void);

/* For a cell with references that its trace function leaves out. While it lives, `purge` is called after each
 * collection's marking, to drop those for which heap_survives is false. It must not allocate. A minor collection
 * can only kill what was added since the last one, so a large table should remember whether anything was. */
void heap_purge_after_marking(void *cell, void (*purge)(void *cell, CollectionKind kind));
/* True of immediates too, which it keeps. */
bool heap_survives(uintptr_t reference);

/* Returns the previous setting. */
bool heap_set_enabled(bool enabled);
/* Collects at every `interval`th allocation; 0 turns that off. Returns the previous setting. */
uint32_t heap_set_stress(uint32_t interval);

/* Visits every cell that has not been found dead. `visit` must not allocate from the heap. */
void heap_each_cell(void (*visit)(void *cell, void *context), void *context);

typedef enum { CAUSE_ALLOCATION, CAUSE_OUTSIDE_GROWTH, CAUSE_REQUEST, CAUSE_STRESS } CollectionCause;

typedef struct {
  uint64_t minor_count, major_count, nanoseconds;
  size_t old_bytes, mapped_bytes, allocated_bytes;
  uint64_t allocated_cells, freed_cells; /* The first is up to date after heap_count_cells. */
  size_t outside_bytes;                  /* Noted since the last major collection. */
  CollectionKind last_kind;
  CollectionCause last_cause;
} HeapStatistics;

void heap_count_cells(void);

/* The policy's numbers, in bytes. They may be changed at any time. */
typedef struct {
  size_t smallest_nursery, largest_nursery;  /* How much is allocated between minor collections. */
  size_t smallest_old_growth;                /* How much the old generation grows between major ones, */
  double old_growth_factor;                  /* or by what factor, if that is more. */
  size_t outside_limit;                      /* How much outside growth brings on a minor collection, */
  size_t old_outside_limit;                  /* and how much a major one. */
  void (*did_collect)(uint64_t nanoseconds); /* If set, told of each finished collection. It must not allocate. */
} HeapPolicy;

extern HeapPolicy heap_policy;

extern HeapStatistics heap_statistics;
#endif
