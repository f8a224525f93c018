#include "gc/region.h"

#include <errno.h>
#include <sys/mman.h>

#include "base/reserve.h"

#define LARGEST_REGION (INT64_C(1) << 38)

BlockRegion block_region;

static size_t most_blocks;
static bool is_piecemeal, is_far_off;
static char *descriptors_end, *settled_end; /* Of what is mapped, once that is piecemeal. */

static char *map_near(char *place, size_t size, int flags) {
  char *memory = mmap(place, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | flags, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

/* A block's size is a multiple of any system's page size. */
static char *boundary_from(const void *address) { return (char *)align_up((uintptr_t)address, BLOCK_SIZE); }
static bool map_at(char *place) { return map_near(place, BLOCK_SIZE, MAP_FIXED_NOREPLACE) == place; }

static char *unmap_from(const void *used_end, char *end) {
  char *start = boundary_from(used_end);
  if (start < end) munmap(start, (size_t)(end - start));
  return start;
}

void region_go_piecemeal(void) {
  if (is_piecemeal || !is_far_off) return;
  is_piecemeal = true;
  size_t count = block_region.used / BLOCK_SIZE;
  descriptors_end = unmap_from(block_region.descriptors + count, (char *)block_region.is_settled);
  settled_end = unmap_from(block_region.is_settled + count, block_region.start);
  unmap_from(block_region.start + block_region.used, block_region.start + most_blocks * BLOCK_SIZE);
  reserve_keep();
}

/* The main stack is near the top of the address space, which may have as few as 39 bits. The range is at most its third
 * quarter. */
void region_init(void) {
  char *far_off = boundary_from((void *)((uintptr_t)__builtin_frame_address(0) / 2));
  most_blocks = (size_t)min_int(LARGEST_REGION, (intptr_t)far_off / 2) / BLOCK_SIZE;
  size_t descriptors_size = align_up(most_blocks * sizeof(HeapBlock), BLOCK_SIZE);
  size_t tables_size = descriptors_size + align_up(most_blocks * sizeof(bool), BLOCK_SIZE);
  char *memory = map_near(far_off, tables_size + (most_blocks + 1) * BLOCK_SIZE, 0);
  char *tables = memory ? boundary_from(memory) : far_off;
  block_region = (BlockRegion){.start = tables + tables_size,
                               .descriptors = (HeapBlock *)tables,
                               .is_settled = (bool *)(tables + descriptors_size)};
  is_far_off = tables == far_off;
  if (memory) return;
  is_piecemeal = true;
  descriptors_end = tables;
  settled_end = tables + descriptors_size;
  reserve_keep();
}

static bool map_through(char **mapped_end, const void *needed_end) {
  if ((const char *)needed_end <= *mapped_end) return true;
  if (!map_at(*mapped_end)) return false;
  *mapped_end += BLOCK_SIZE;
  return true;
}

HeapBlock *region_extend(void) {
  size_t index = block_region.used / BLOCK_SIZE;
  if (index == most_blocks) return NULL;
  HeapBlock *block = &block_region.descriptors[index];
  if (is_piecemeal && !(map_through(&descriptors_end, block + 1) &&
                        map_through(&settled_end, block_region.is_settled + index + 1) && map_at(block_start(block))))
    return NULL;
  block_region.used += BLOCK_SIZE;
  return block;
}

/* Unmapping fails if it would split the range into more mappings than the system allows. */
void region_release(const HeapBlock *block) {
  if (!is_piecemeal || munmap(block_start(block), BLOCK_SIZE) != 0)
    madvise(block_start(block), BLOCK_SIZE, MADV_DONTNEED);
}

bool region_retake(const HeapBlock *block) { return !is_piecemeal || map_at(block_start(block)) || errno == EEXIST; }
