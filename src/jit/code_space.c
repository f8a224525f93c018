/* Where units' code lives: next-fit allocation in one reserved range. */
#include <sys/mman.h>

#include "base/options.h"
#include "jit/unit.h"
#include "vm/jit_hooks.h"

enum { PAGE_SIZE = 4096, UNIT_ALIGNMENT = 64 };

static VECTOR(Unit *) units; /* By address. */
static uint32_t first_gap;   /* No gap before this unit is worth looking at. */

/* How many units start at or below `address`. */
static uint32_t count_up_to(const uint8_t *address) {
  uint32_t low = 0, high = units.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (units.items[middle]->code <= address)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static uint8_t *gap_start(uint32_t index) {
  return index ? units.items[index - 1]->code + align_up(units.items[index - 1]->size, UNIT_ALIGNMENT)
               : target_code_space;
}

static size_t gap_size(uint32_t index) {
  return (size_t)((index < units.count ? units.items[index]->code : target_code_space + CODE_SPACE_SIZE) -
                  gap_start(index));
}

/* perf's map cannot say when an address changed hands, so for its sake none is used twice until all have been. */
static bool claim_unused(Unit *unit) {
  static size_t used;
  if (unit->size > CODE_SPACE_SIZE - used) {
    used = CODE_SPACE_SIZE;
    return false;
  }
  unit->code = target_code_space + used;
  used += align_up(unit->size, UNIT_ALIGNMENT);
  VECTOR_PUSH(&units, unit);
  return true;
}

bool code_space_claim(Unit *unit) {
  if (options.jit_perf && claim_unused(unit)) return true;
  uint32_t index = first_gap;
  while (index <= units.count && gap_size(index) < unit->size) index++;
  if (index > units.count) return false;
  unit->code = gap_start(index);
  VECTOR_PUSH(&units, unit);
  memmove(&units.items[index + 1], &units.items[index], (units.count - 1 - index) * sizeof(Unit *));
  units.items[index] = unit;
  first_gap = index + 1;
  return true;
}

void code_space_release(const Unit *unit) {
  uint32_t index = count_up_to(unit->code) - 1;
  memmove(&units.items[index], &units.items[index + 1], (--units.count - index) * sizeof(Unit *));
  if (index < first_gap) first_gap = index;
}

Unit *code_space_find(const void *address) {
  if ((uintptr_t)address - (uintptr_t)target_code_space >= CODE_SPACE_SIZE) return NULL;
  uint32_t count = count_up_to(address);
  Unit *unit = count ? units.items[count - 1] : NULL;
  return unit && (const uint8_t *)address <= unit->code + unit->size ? unit : NULL;
}

void code_space_each(void (*visit)(Unit *)) {
  VECTOR_EACH (unit, &units) visit(*unit);
}
uint32_t code_space_count(void) { return units.count; }

/* The pages that are writable now. Units that are installed together mostly lie together. */
static uintptr_t open_start, open_end;

void code_space_seal(void) {
  if (open_end && mprotect((void *)open_start, open_end - open_start, PROT_READ | PROT_EXEC) != 0)
    panic("code cannot be made executable again");
  open_end = 0;
}

/* Where the system forbids executable memory, it is found out here, while no code is at stake. */
static bool can_execute(void) {
  static bool has_executed;
  return has_executed = has_executed || mprotect(target_code_space, PAGE_SIZE, PROT_READ | PROT_EXEC) == 0;
}

bool code_space_open(const Unit *unit) {
  uintptr_t start = (uintptr_t)unit->code / PAGE_SIZE * PAGE_SIZE,
            end = align_up((uintptr_t)unit->code + unit->size, PAGE_SIZE);
  if (start >= open_start && end <= open_end) return true;
  code_space_seal();
  if (!can_execute() || mprotect((void *)start, end - start, PROT_READ | PROT_WRITE) != 0) return false;
  open_start = start;
  open_end = end;
  return true;
}

__attribute__((no_sanitize("address"))) void jit_mark_stack(const void *start, const void *end) {
  for (const void *const *word = start; units.count && (const void *)word < end; word++)
    heap_mark_cell(code_space_find(*word));
}
