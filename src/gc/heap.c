/* Allocation's slow path, and the policy: when to collect, and how much. */
#include "gc/heap.h"
#include "gc/observer.h"

#include <math.h>
#include <xxhash.h>

#include "base/malloc_stats.h"
#include "base/options.h"
#include "base/reserve.h"
#include "base/stop.h"
#include "base/vector.h"
#include "gc/allocation.h"
#include "gc/blocks.h"
#include "gc/embedder.h"
#include "gc/large.h"
#include "gc/mark.h"
#include "gc/region.h"
#include "gc/room.h"

enum {
  KILOBYTE = 1024,
  MEGABYTE = 1024 * 1024,
  INCREMENTAL_FROM = 16 * MEGABYTE, /* A smaller heap is marked in a few milliseconds anyway. */
  REMAPPED_FROM = MEGABYTE,         /* Below this, copying into a spare mapping beats faulting in new pages. */
  BYTES_BETWEEN_STEPS = 128 * KILOBYTE,
  CELLS_PER_STEP = 32 * 1024,
  MOST_STEPS_AT_ONCE = 4,
  MOST_CATCH_UPS = 8, /* A program that rewrites its heap faster than that is marked must wait in the end. */
  LONG_MINOR_NANOSECONDS = 6 * 1000 * 1000,
  MOST_YOUNG_LARGE_BYTES = 32 * MEGABYTE,
  RELEASED_PER_COLLECTION = 4 * MEGABYTE,
  STRESS_MINORS_PER_MAJOR = 64,
  STRESS_CELLS_PER_STEP = 2048,
};

HeapStatistics heap_statistics;
uint64_t heap_epoch;
HeapSampler *heap_sampler;

HeapPolicy heap_policy = {.smallest_nursery = 2 * (size_t)MEGABYTE,
                          .largest_nursery = 16 * (size_t)MEGABYTE,
                          .smallest_old_growth = 4 * (size_t)MEGABYTE,
                          .old_growth_factor = 1.5,
                          .outside_limit = 8 * (size_t)MEGABYTE,
                          .old_outside_limit = 128 * (size_t)MEGABYTE};

static uint64_t pause_start;
static size_t young_bytes, young_large_bytes, young_outside_bytes; /* Since the collector last ran. */
static size_t nursery_growth = 1;
static size_t bytes_after_major;
static bool is_enabled = true, is_collecting, is_marking, wants_full_marking;
static uint32_t stress_interval, stress_countdown, catch_ups;

/* Cells to release when they die. The first `old_owner_count` have survived a collection. */
static VECTOR(void *) owners;
static uint32_t old_owner_count;

void heap_init(void) { region_init(); }
void heap_release_when_dead(void *cell) { VECTOR_PUSH(&owners, cell); }

static void release_dead_owners(CollectionKind kind) {
  uint32_t kept = kind == COLLECT_MINOR ? old_owner_count : 0;
  for (uint32_t i = kept; i < owners.count; i++) {
    if (mark_is_set(owners.items[i]))
      owners.items[kept++] = owners.items[i];
    else
      embedder_release(owners.items[i]);
  }
  owners.count = old_owner_count = kept;
}

typedef struct {
  void *cell;
  void (*purge)(void *cell, CollectionKind kind);
} WeakHolder;

static VECTOR(WeakHolder) weak_holders;

void heap_purge_after_marking(void *cell, void (*purge)(void *, CollectionKind)) {
  VECTOR_PUSH(&weak_holders, (WeakHolder){cell, purge});
}
bool heap_survives(uintptr_t reference) {
  if (mark_reports_immediates) embedder_mark_immediate(reference, false);
  return !reference || reference % sizeof reference || mark_is_set((void *)reference);
}

static void purge_weak_holders(CollectionKind kind) {
  uint32_t kept = 0;
  VECTOR_EACH (holder, &weak_holders) {
    if (!mark_is_set(holder->cell)) continue;
    holder->purge(holder->cell, kind);
    weak_holders.items[kept++] = *holder;
  }
  weak_holders.count = kept;
}

static size_t nursery_size(void) { return heap_policy.smallest_nursery * nursery_growth; }

static size_t major_threshold(void) {
  return (size_t)max_int((int64_t)fmin((double)bytes_after_major * heap_policy.old_growth_factor, 0x1p62),
                         (int64_t)(bytes_after_major + heap_policy.smallest_old_growth));
}

/* A nursery of which much survives is too small for what the program is building, unless the pause is long. */
static void resize_nursery(size_t promoted) {
  size_t size = nursery_size();
  uint64_t pause = clock_nanoseconds() - pause_start;
  bool may_grow = size < heap_policy.largest_nursery && size < heap_statistics.old_bytes / 4;
  bool much_survives = promoted > size / 8;
  if (much_survives && may_grow && pause < LONG_MINOR_NANOSECONDS / 2)
    nursery_growth *= 2;
  else if ((promoted < size / 128 || (much_survives && pause > LONG_MINOR_NANOSECONDS)) && nursery_growth > 1)
    nursery_growth /= 2;
}

static void finish_collection(CollectionKind kind, const void *stack) {
  mark_to_completion(stack);
  if (options.gc_verify) mark_verify();
  purge_weak_holders(kind);
  release_dead_owners(kind);
  heap_statistics.last_kind = kind;
  observers_will_sweep(kind);
  size_t before = heap_statistics.old_bytes, after = blocks_sweep(kind) + large_sweep();
  heap_statistics.old_bytes = after;
  is_marking = false;
  if (kind == COLLECT_MINOR) {
    heap_statistics.minor_count++;
    resize_nursery(after - before);
  } else {
    heap_statistics.major_count++;
    heap_statistics.outside_bytes = 0;
    bytes_after_major = after;
    blocks_keep_empty(nursery_size() + major_threshold() - after);
    large_keep_spares(heap_statistics.last_cause == CAUSE_REQUEST ? 0 : major_threshold() - after);
  }
  blocks_release_surplus(heap_statistics.last_cause == CAUSE_REQUEST ? SIZE_MAX : RELEASED_PER_COLLECTION);
  if (kind == COLLECT_MAJOR) reserve_refill();
}

typedef void (*Work)(const void *stack);

static void collect_minor(const void *stack) { finish_collection(is_marking ? COLLECT_MAJOR : COLLECT_MINOR, stack); }

static void collect_major(const void *stack) {
  /* Marks from an unfinished cycle may be of cells that have died since. */
  if (is_marking) finish_collection(COLLECT_MAJOR, stack);
  mark_reset();
  mark_reports_immediates = true;
  finish_collection(COLLECT_MAJOR, stack);
  mark_reports_immediates = wants_full_marking = false;
  embedder_sweep_immediates();
}

/* While a major collection is under way there are no minor ones: its marks say nothing of age yet. */
static void begin_marking(const void *stack) {
  if (is_marking) return;
  is_marking = true;
  catch_ups = 0;

  mark_reset();
  mark_roots(stack);
}

/* It ends once what the program has done since the last catching up is less than a step's work. */
static void mark_incrementally(const void *stack) {
  begin_marking(stack);
  size_t steps_due = (size_t)min_int((int64_t)(young_bytes / BYTES_BETWEEN_STEPS), MOST_STEPS_AT_ONCE);
  size_t budget = stress_interval ? STRESS_CELLS_PER_STEP : CELLS_PER_STEP * (steps_due ? steps_due : 1);
  if (!mark_some(budget)) return;
  mark_catch_up(stack);
  if (mark_some(budget) || ++catch_ups == MOST_CATCH_UPS) finish_collection(COLLECT_MAJOR, stack);
}

static void tell_sampler_of_pause(bool has_finished, uint64_t nanoseconds) {
  HeapPause pause = {PAUSE_MARKING, pause_start, nanoseconds};
  if (has_finished) pause.kind = heap_statistics.last_kind == COLLECT_MINOR ? PAUSE_MINOR : PAUSE_MAJOR;
  heap_sampler->did_pause(pause);
}

static NOINLINE void work_below_registers(Work work) {
  const void *stack = __builtin_frame_address(0);
  if (heap_sampler) heap_sampler->will_pause();
  pause_start = clock_nanoseconds();
  uint64_t finished = heap_statistics.minor_count + heap_statistics.major_count;
  blocks_retire_runs();
  is_collecting = true;
  work(stack);
  heap_resume_stack(stack, embedder_stack_end());
  is_collecting = false;
  heap_epoch++;
  heap_statistics.allocated_bytes += young_bytes;
  young_bytes = young_large_bytes = young_outside_bytes = 0;
  uint64_t pause = clock_nanoseconds() - pause_start;
  heap_statistics.nanoseconds += pause;
  bool has_finished = finished != heap_statistics.minor_count + heap_statistics.major_count;
  if (heap_policy.did_collect && has_finished) heap_policy.did_collect(pause);
  if (heap_sampler) tell_sampler_of_pause(has_finished, pause);
}

static NOINLINE void run_collector(Work work, CollectionCause cause) {
  heap_statistics.last_cause = cause;
  __builtin_unwind_init(); /* Saves the callers' registers in this frame, where the scan finds them. */
  work_below_registers(work);
  __asm__ volatile("" ::: "memory"); /* A tail call would restore them first. */
}

void heap_collect(CollectionKind kind) {
  run_collector(kind == COLLECT_MINOR ? collect_minor : collect_major, CAUSE_REQUEST);
}
void heap_begin_major(void) { run_collector(begin_marking, CAUSE_REQUEST); }
bool heap_is_marking(void) { return is_marking; }
bool heap_is_collecting(void) { return is_collecting; }

void heap_make_room(void) {
  if (is_enabled) heap_collect(COLLECT_MAJOR);
  blocks_keep_empty(0);
  blocks_release_surplus(SIZE_MAX);
  large_drop_spares();
}

void heap_notice_limit(void) {
  if (address_space_limit() == SIZE_MAX) return;
  region_go_piecemeal();
  blocks_release_again();
}

void *memory_try_resize_for(const char *user, void *memory, size_t size) {
  void *resized = counted_realloc(user, memory, size);
  if (LIKELY(resized) || size >= ABSURD_SIZE) return resized;
  heap_make_room();
  return counted_realloc(user, memory, size);
}

/* A fixed interval can keep step with a loop, and so never collect at some of its allocations. */
static uint32_t next_stress_interval(void) {
  static uint64_t draws;
  if (!options.gc_stress_seed || !stress_interval) return stress_interval;
  uint64_t random = XXH3_64bits_withSeed(&draws, sizeof draws, options.gc_stress_seed);
  draws++;
  return 1 + (uint32_t)(random % (2 * stress_interval - 1));
}

static void collect_for_stress(void) {
  static uint32_t rounds;
  if (--stress_countdown) return;
  stress_countdown = next_stress_interval();
  run_collector(is_marking || ++rounds % STRESS_MINORS_PER_MAJOR == 0 ? mark_incrementally : collect_minor,
                CAUSE_STRESS);
}

void heap_request_full_marking(void) { wants_full_marking = true; }

static Work work_due(void) {
  if (wants_full_marking) return collect_major;
  if (is_marking) return mark_incrementally;
  if (heap_statistics.old_bytes < major_threshold() && heap_statistics.outside_bytes < heap_policy.old_outside_limit)
    return collect_minor;
  return heap_statistics.old_bytes < INCREMENTAL_FROM ? collect_major : mark_incrementally;
}

/* One large copy would fill the nursery by itself, and then each would be traced and promoted. */
static size_t nursery_used(void) {
  size_t allowed = (size_t)min_int((int64_t)heap_statistics.old_bytes / 4, MOST_YOUNG_LARGE_BYTES);
  return young_bytes - (young_large_bytes < allowed ? young_large_bytes : allowed);
}

static ALWAYS_INLINE void collect_if_due(void) {
  if (!is_enabled) return;
  if (stress_interval) collect_for_stress();
  if (young_outside_bytes >= heap_policy.outside_limit)
    run_collector(work_due(), CAUSE_OUTSIDE_GROWTH);
  else if (is_marking ? young_bytes >= BYTES_BETWEEN_STEPS : nursery_used() >= nursery_size())
    run_collector(work_due(), CAUSE_ALLOCATION);
}

static ALWAYS_INLINE void *try_to_allocate(HeapSpace space, size_t size) {
  if (size <= BLOCK_MAX_SIZE) return blocks_allocate(space, size, stress_interval || heap_observers, &young_bytes);
  Large *large = size < ABSURD_SIZE ? large_allocate(space, size) : NULL;
  if (!large) return NULL;
  young_bytes += size;
  if (size > MEGABYTE / 4) young_large_bytes += size;

  return large->contents;
}

static ALWAYS_INLINE void *try_while_sampled(HeapSampler *sampler, HeapSpace space, size_t size) {
  size_t before = young_bytes;
  sampler->is_refilling = true;
  void *memory = try_to_allocate(space, size);
  sampler->is_refilling = false;
  sampler->handed_out += young_bytes - before;
  if (UNLIKELY(sampler->handed_out >= sampler->next_report)) sampler->did_refill(space, memory, size);
  return memory;
}

static NOINLINE void *try_with_more_room(HeapSpace space, size_t size) {
  if (size >= ABSURD_SIZE) return NULL;
  heap_make_room();
  return try_to_allocate(space, size);
}

static ALWAYS_INLINE void *collect_and_allocate(HeapSpace space, size_t size) {
  collect_if_due();
  void *memory = UNLIKELY(heap_sampler) ? try_while_sampled(heap_sampler, space, size) : try_to_allocate(space, size);
  return LIKELY(memory) ? memory : try_with_more_room(space, size);
}

void *heap_try_allocate(HeapSpace space, size_t size) {
  void *memory = collect_and_allocate(space, size);
  if (heap_observers && memory) observers_did_allocate((NewMemory){space, memory, heap_rounded_size(size), false});
  return memory;
}

void *heap_allocate_slowly(HeapSpace space, size_t size) {
  stop_if_asked();
  void *memory = collect_and_allocate(space, size);
  if (!memory) embedder_out_of_memory();
  if (heap_observers) observers_did_allocate((NewMemory){space, memory, heap_rounded_size(size), true});
  return memory;
}

size_t heap_rounded_size(size_t size) {
  return size <= BLOCK_MAX_SIZE ? blocks_cell_size(size) : large_rounded_size(size);
}

static Large *grow_large(Large *large, size_t size) {
  Large *grown = large_grow(large, size);
  if (LIKELY(grown)) return grown;
  char *volatile kept_alive = large->contents;
  heap_make_room();
  grown = large_grow(large_of((uintptr_t)kept_alive), size);
  if (!grown) embedder_out_of_memory();
  return grown;
}

void *heap_grow_payload(HeapSpace space, void *payload, size_t kept, size_t size) {
  Large *large = block_around((uintptr_t)payload) ? NULL : large_around((uintptr_t)payload);
  if (large && size >= REMAPPED_FROM && large->contents == payload && large->space == space && size > large->size &&
      size < ABSURD_SIZE) {
    size_t old_size = large->size;
    large = grow_large(large, size);
    young_bytes += size - old_size;
    if (heap_observers) observers_did_allocate((NewMemory){space, large->contents, large->size - old_size, true});
    return large->contents;
  }
  void *grown = heap_allocate(space, size);
  return kept ? memcpy(grown, payload, kept) : grown;
}

void heap_note_outside_growth(size_t bytes) {
  young_outside_bytes += bytes;
  heap_statistics.outside_bytes += bytes;
  if (young_outside_bytes >= heap_policy.outside_limit) blocks_retire_runs(); /* So that the next allocation notices. */
}

bool heap_set_enabled(bool enabled) {
  bool previous = is_enabled;
  is_enabled = enabled;
  return previous;
}

uint32_t heap_set_stress(uint32_t interval) {
  uint32_t previous = stress_interval;
  stress_interval = interval;
  stress_countdown = next_stress_interval();
  blocks_retire_runs();
  return previous;
}

bool heap_has_cell_at(const void *address) {
  Allocation allocation = allocation_around((uintptr_t)address);
  return allocation.size && allocation.start == (uintptr_t)address && allocation.space == SPACE_CELLS;
}

void heap_count_cells(void) { blocks_retire_runs(); }

void heap_each_cell(void (*visit)(void *cell, void *context), void *context) {
  blocks_retire_runs();
  blocks_each_cell(false, visit, context);
  large_each_cell(false, visit, context);
}
