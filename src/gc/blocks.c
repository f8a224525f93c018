#include "gc/blocks.h"

#include "base/options.h"
#include "gc/observer.h"
#include "gc/region.h"

enum {
  QUICK_CLASSES = HEAP_MAX_QUICK_SIZE / HEAP_GRANULE,
  CLASSES_PER_DOUBLING = 4,
  RUN_SIZE = 8192,                /* Zeroing a run then leaves it in the nearest cache. */
  WORTH_REUSING = BLOCK_SIZE / 8, /* In a fuller block, the free cells wait for their neighbours to die. */
  /* Finding a run costs as much as many allocations, and nearly all that fills it soon dies, so a block of short runs
   * would cost that again at every collection. Such blocks are left alone until they waste too much. */
  LEAST_ROOMY_RUN = 1024,
  GRADES = 5, /* The first is roomy, and the runs of each other one are half as long as those before. */
  LEAST_WASTE_ALLOWED = 1024 * 1024,
  SURVIVING_PER_WASTED = 6,
};

typedef struct {
  HeapBlock *current, *reusable[GRADES];
  uint32_t offset; /* How far into `current` runs have been looked for. */
} Supply;

HeapRun heap_runs[SPACE_COUNT][HEAP_SIZE_CLASSES];

static Supply supplies[SPACE_COUNT][HEAP_SIZE_CLASSES];
static uint64_t cell_starts[HEAP_SIZE_CLASSES][BLOCK_BITMAP_WORDS];
static HeapBlock *allocated_into, *empty_blocks, *surplus_blocks, *released_blocks;
static size_t surviving_bytes, cramped_free_bytes;

static unsigned size_class_of(size_t size) {
  if (size <= HEAP_MAX_QUICK_SIZE) return (unsigned)((size + HEAP_GRANULE - 1) / HEAP_GRANULE);
  unsigned top_bit = 63 - (unsigned)__builtin_clzll(size - 1);
  unsigned step = (unsigned)((size - 1) >> (top_bit - 2)) % CLASSES_PER_DOUBLING;
  return QUICK_CLASSES + (top_bit - 8) * CLASSES_PER_DOUBLING + step + 1;
}

static size_t class_cell_size(unsigned size_class) {
  if (size_class <= QUICK_CLASSES) return (size_t)size_class * HEAP_GRANULE;
  unsigned rank = size_class - QUICK_CLASSES - 1;
  size_t base = (size_t)HEAP_MAX_QUICK_SIZE << rank / CLASSES_PER_DOUBLING;
  return base + base / CLASSES_PER_DOUBLING * (rank % CLASSES_PER_DOUBLING + 1);
}

size_t blocks_cell_size(size_t size) { return class_cell_size(size_class_of(size)); }

static void push(HeapBlock **list, HeapBlock *block) {
  block->next = *list;
  *list = block;
}

static HeapBlock *pop(HeapBlock **list) {
  HeapBlock *block = *list;
  if (block) *list = block->next;
  return block;
}

static void set_settled(const HeapBlock *block, bool is_settled) {
  block_region.is_settled[block - block_region.descriptors] = is_settled;
}

static HeapBlock *take_empty_block(void) {
  if (empty_blocks) return pop(&empty_blocks);
  if (surplus_blocks) return pop(&surplus_blocks);

  if (released_blocks && !region_retake(released_blocks)) return NULL;
  HeapBlock *block = released_blocks ? pop(&released_blocks) : region_extend();
  if (block) heap_statistics.mapped_bytes += BLOCK_SIZE;
  return block;
}

static HeapBlock *format_block(HeapSpace space, unsigned size_class) {
  HeapBlock *block = take_empty_block();
  if (!block) return NULL;
  size_t size = class_cell_size(size_class);
  block->space = (uint8_t)space;
  block->size_class = (uint8_t)size_class;
  block->cell_size = (uint32_t)size;
  block->reciprocal = (uint32_t)((((uint64_t)1 << 32) + size - 1) / size);
  if (!cell_starts[size_class][0])
    for (size_t offset = 0; offset + size <= BLOCK_SIZE; offset += size)
      bitset_add(cell_starts[size_class], block_bit(offset));
  return block;
}

static ALWAYS_INLINE void set_live(HeapBlock *block, size_t start, size_t end, bool live) {
  size_t first = start / HEAP_GRANULE, last = end / HEAP_GRANULE - 1;
  for (size_t word = first / 64; word <= last / 64; word++) {
    uint64_t mask = cell_starts[block->size_class][word];
    if (word == first / 64) mask &= UINT64_MAX << first % 64;
    if (word == last / 64) mask &= UINT64_MAX >> (63 - last % 64);
    block->live[word] = live ? block->live[word] | mask : block->live[word] & ~mask;
  }
  uint64_t cells = block->space == SPACE_CELLS ? (end - start) * block->reciprocal >> 32 : 0;
  heap_statistics.allocated_cells += live ? cells : -cells;
  block->cell_count += (uint32_t)(live ? cells : -cells);
}

/* The offset of the first free cell from `offset` on, or BLOCK_SIZE. */
static size_t next_free_cell(const HeapBlock *block, size_t offset) {
  size_t bit = offset / HEAP_GRANULE;
  uint64_t wanted = UINT64_MAX << bit % 64;
  for (size_t word = bit / 64; word < BLOCK_BITMAP_WORDS; word++, wanted = UINT64_MAX) {
    uint64_t free = cell_starts[block->size_class][word] & ~block->live[word] & wanted;
    if (free) return (word * 64 + (size_t)__builtin_ctzll(free)) * HEAP_GRANULE;
  }
  return BLOCK_SIZE;
}

/* The next free stretch of the current block, no longer than `most` unless one cell is. */
static HeapRun next_run(Supply *supply, size_t most) {
  HeapBlock *block = supply->current;
  size_t size = block->cell_size, start = next_free_cell(block, supply->offset);
  if (start == BLOCK_SIZE) return (HeapRun){0};
  size_t words = (size_t)min_int((int64_t)bitset_words(block_bit(start) + most / HEAP_GRANULE), BLOCK_BITMAP_WORDS);
  size_t room = bitset_next(block->live, words, block_bit(start)) * HEAP_GRANULE - start;
  size_t cells = (room < most ? room : most) * block->reciprocal >> 32;
  size_t end = start + (cells ? cells : 1) * size;
  supply->offset = (uint32_t)end;
  set_live(block, start, end, true);
  return (HeapRun){block_start(block) + start, block_start(block) + end};
}

static size_t free_bytes_of(const HeapBlock *block) {
  return BLOCK_SIZE - BLOCK_SIZE % block->cell_size - block->surviving_bytes;
}

static HeapBlock *take_cramped_block(Supply *supply) {
  for (int grade = 1; grade < GRADES; grade++) {
    if (!supply->reusable[grade]) continue;
    cramped_free_bytes -= free_bytes_of(supply->reusable[grade]);
    return pop(&supply->reusable[grade]);
  }
  return NULL;
}

static HeapBlock *next_block(HeapSpace space, unsigned size_class) {
  Supply *supply = &supplies[space][size_class];
  HeapBlock *block = pop(&supply->reusable[0]);
  if (!block && cramped_free_bytes > LEAST_WASTE_ALLOWED + surviving_bytes / SURVIVING_PER_WASTED)
    block = take_cramped_block(supply);
  if (!block) block = format_block(space, size_class);
  return block ? block : take_cramped_block(supply);
}

static HeapRun find_run(HeapSpace space, unsigned size_class, size_t most) {
  Supply *supply = &supplies[space][size_class];
  for (;;) {
    HeapRun run = supply->current ? next_run(supply, most) : (HeapRun){0};
    if (run.cursor) return run;
    supply->current = next_block(space, size_class);
    supply->offset = 0;
    if (!supply->current) return run;
    push(&allocated_into, supply->current);
    set_settled(supply->current, false);
  }
}

static size_t run_size = RUN_SIZE;

void heap_lengthen_runs(size_t bytes) { run_size = RUN_SIZE + bytes; }

void *blocks_allocate(HeapSpace space, size_t size, bool alone, size_t *handed_out) {
  unsigned size_class = size_class_of(size);
  size = class_cell_size(size_class);
  HeapRun *run = &heap_runs[space][size_class];
  if (run->cursor == run->limit) {
    *run = find_run(space, size_class, alone ? size : run_size);
    if (!run->cursor) return NULL;
    memset(run->cursor, 0, (size_t)(run->limit - run->cursor));
    *handed_out += (size_t)(run->limit - run->cursor);
  }
  run->cursor += size;
  return run->cursor - size;
}

void blocks_retire_runs(void) {
  for (int space = 0; space < SPACE_COUNT; space++)
    for (int size_class = 0; size_class < HEAP_SIZE_CLASSES; size_class++) {
      HeapRun *run = &heap_runs[space][size_class];
      Supply *supply = &supplies[space][size_class];
      if (run->cursor != run->limit) {
        size_t start = (uintptr_t)run->cursor % BLOCK_SIZE;
        set_live(supply->current, start, supply->offset, false);
        supply->offset = (uint32_t)start;
      }
      *run = (HeapRun){0};
    }
}

static HeapBlock *blocks_end(void) { return block_region.descriptors + block_region.used / BLOCK_SIZE; }

void blocks_clear_marks(void) {
  memset(block_region.is_settled, false, block_region.used / BLOCK_SIZE);

  for (HeapBlock *block = block_region.descriptors; block < blocks_end(); block++)
    if (block->cell_size) memset(block->marks, 0, sizeof block->marks);
}

static NOINLINE void tell_of_dead_cells(const HeapBlock *block) {
  BITSET_EACH (bit, block->live, BLOCK_BITMAP_WORDS)
    if (!bitset_has(block->marks, bit)) observers_will_free(block_start(block) + bit * HEAP_GRANULE);
}

/* Each survivor that follows a free cell ends one. */
static size_t count_free_runs(const HeapBlock *block) {
  size_t stride = block->cell_size / HEAP_GRANULE, runs = 1; /* It is below 64. */
  for (int i = 0; i < BLOCK_BITMAP_WORDS; i++) {
    uint64_t follows_survivor = block->live[i] << stride | (i ? block->live[i - 1] >> (64 - stride) : 0);
    if (block->live[i]) runs += (size_t)__builtin_popcountll(block->live[i] & ~follows_survivor);
  }
  return runs;
}

static void offer_for_reuse(HeapBlock *block) {
  size_t run = block->cell_size >= LEAST_ROOMY_RUN ? block->cell_size : free_bytes_of(block) / count_free_runs(block);
  int grade = 0;
  while (grade < GRADES - 1 && run < (size_t)LEAST_ROOMY_RUN >> grade) grade++;
  push(&supplies[block->space][block->size_class].reusable[grade], block);
  if (grade) cramped_free_bytes += free_bytes_of(block);
}

static void sweep_block(HeapBlock *block) {
  if (UNLIKELY(heap_observers) && block->space == SPACE_CELLS) tell_of_dead_cells(block);
  uint32_t survivors = 0;
  for (int i = 0; i < BLOCK_BITMAP_WORDS; i++) {
    block->live[i] = block->marks[i];
    if (block->marks[i]) survivors += (uint32_t)__builtin_popcountll(block->marks[i]);
  }
  if (block->space == SPACE_CELLS) heap_statistics.freed_cells += block->cell_count - survivors;
  block->cell_count = block->space == SPACE_CELLS ? survivors : 0;
  surviving_bytes -= block->surviving_bytes;
  block->surviving_bytes = survivors * block->cell_size;
  surviving_bytes += block->surviving_bytes;
  set_settled(block, !options.gc_verify); /* That looks for references to what is dead. */

  if (!survivors) {
    block->cell_size = 0;
    push(&empty_blocks, block);
  } else if (free_bytes_of(block) >= WORTH_REUSING) {
    offer_for_reuse(block);
  }
}

size_t blocks_sweep(CollectionKind kind) {
  for (int space = 0; space < SPACE_COUNT; space++)
    for (int size_class = 0; size_class < HEAP_SIZE_CLASSES; size_class++) {
      Supply *supply = &supplies[space][size_class];
      supply->current = NULL;
      if (kind == COLLECT_MAJOR) *supply = (Supply){0};
    }
  if (kind == COLLECT_MINOR) {
    while (allocated_into) sweep_block(pop(&allocated_into));
  } else {
    allocated_into = NULL;
    cramped_free_bytes = 0;
    for (HeapBlock *block = blocks_end(); block-- > block_region.descriptors;)
      if (block->cell_size) sweep_block(block);
  }
  return surviving_bytes;
}

void blocks_keep_empty(size_t kept_bytes) {
  HeapBlock **rest = &empty_blocks;
  for (size_t kept = 0; kept < kept_bytes && (*rest || surplus_blocks); kept += BLOCK_SIZE) {
    if (!*rest) push(rest, pop(&surplus_blocks));
    rest = &(*rest)->next;
  }
  while (*rest) push(&surplus_blocks, pop(rest));
}

void blocks_release_surplus(size_t most_bytes) {
  for (size_t released = 0; surplus_blocks && released < most_bytes; released += BLOCK_SIZE) {
    HeapBlock *block = pop(&surplus_blocks);
    region_release(block);
    heap_statistics.mapped_bytes -= BLOCK_SIZE;
    push(&released_blocks, block);
  }
}

void blocks_release_again(void) {
  for (const HeapBlock *block = released_blocks; block; block = block->next) region_release(block);
}

void blocks_each_cell(bool marked_only, void (*visit)(void *cell, void *context), void *context) {
  for (HeapBlock *block = block_region.descriptors; block < blocks_end(); block++) {
    if (!block->cell_size || block->space != SPACE_CELLS) continue;
    const uint64_t *cells = marked_only ? block->marks : block->live;
    BITSET_EACH (bit, cells, BLOCK_BITMAP_WORDS) visit(block_start(block) + bit * HEAP_GRANULE, context);
  }
}
