#include "jit/x64/pages.h"

#include <sys/mman.h>

#include "base/options.h"

enum { PAGE_SIZE = 4096, UNIT_ALIGNMENT = 64, GROWTH = 1024 * 1024, ROOM_FOR_MALLOC = 512 * GROWTH };

extern uint8_t __executable_start[], _end[]; /* NOLINT(bugprone-reserved-identifier): the linker's names. */

uint8_t *target_code_space;
static size_t mapped;
static uint32_t first_gap; /* No gap before this unit is worth looking at. */

/* Nothing else is put just below the executable, but under valgrind there is no room there. */
void pages_start(void) {
  uintptr_t below = (uintptr_t)__executable_start - CODE_SPACE_SIZE, above = (uintptr_t)_end + ROOM_FOR_MALLOC;
  target_code_space = (uint8_t *)align_up((intptr_t)below > 0 ? below : above, PAGE_SIZE);
}

static bool map_through(const uint8_t *end) {
  size_t needed = align_up((size_t)(end - target_code_space), GROWTH);
  if (needed <= mapped) return true;
  uint8_t *place = target_code_space + mapped;
  if (mmap(place, needed - mapped, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE, -1, 0) != place)
    return false;
  mapped = needed;
  return true;
}

static uint8_t *gap_start(uint32_t index) {
  if (!index) return target_code_space;
  const Unit *previous = code_space_unit(index - 1);
  return previous->code + align_up(previous->size, UNIT_ALIGNMENT);
}

static size_t gap_size(uint32_t index) {
  const uint8_t *end = index < code_space_count() ? code_space_unit(index)->code : target_code_space + CODE_SPACE_SIZE;
  return (size_t)(end - gap_start(index));
}

/* perf's map cannot say when an address changed hands, so for its sake none is used twice until all have been. */
static bool claim_unused(Unit *unit) {
  static size_t used;
  if (unit->size > CODE_SPACE_SIZE - used || !map_through(target_code_space + used + unit->size)) {
    used = CODE_SPACE_SIZE;
    return false;
  }
  unit->code = target_code_space + used;
  used += align_up(unit->size, UNIT_ALIGNMENT);
  return true;
}

static bool claim_gap(Unit *unit) {
  uint32_t index = first_gap;
  while (index <= code_space_count() && gap_size(index) < unit->size) index++;
  if (index > code_space_count() || !map_through(gap_start(index) + unit->size)) return false;
  unit->code = gap_start(index);
  first_gap = index + 1;
  return true;
}

bool pages_claim(Unit *unit) {
  if (!(options.jit_perf && claim_unused(unit)) && !claim_gap(unit)) return false;
  code_space_add(unit);
  return true;
}

void pages_release(const Unit *unit) {
  if (unit->code) first_gap = (uint32_t)min_int(first_gap, code_space_count_up_to(unit->code) - 1);
}

/* The pages that are writable now. Units that are installed together mostly lie together. */
static uintptr_t open_start, open_end;

void pages_seal(void) {
  if (open_end && mprotect((void *)open_start, open_end - open_start, PROT_READ | PROT_EXEC) != 0)
    panic("code cannot be made executable again");
  open_end = 0;
}

/* Where the system forbids executable memory, it is found out here, while no code is at stake. */
static bool can_execute(void) {
  static bool has_executed;
  return has_executed = has_executed || mprotect(target_code_space, PAGE_SIZE, PROT_READ | PROT_EXEC) == 0;
}

bool pages_open(const Unit *unit) {
  uintptr_t start = (uintptr_t)unit->code / PAGE_SIZE * PAGE_SIZE,
            end = align_up((uintptr_t)unit->code + unit->size, PAGE_SIZE);
  if (start >= open_start && end <= open_end) return true;
  pages_seal();
  if (!can_execute() || mprotect((void *)start, end - start, PROT_READ | PROT_WRITE) != 0) return false;
  open_start = start;
  open_end = end;
  return true;
}
