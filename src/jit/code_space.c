#include "jit/code_space.h"

#include "vm/jit_hooks.h"

static VECTOR(Unit *) units; /* By address. */

uint32_t code_space_count(void) { return units.count; }
Unit *code_space_unit(uint32_t index) { return units.items[index]; }

uint32_t code_space_count_up_to(const uint8_t *address) {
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

void code_space_add(Unit *unit) {
  uint32_t index = code_space_count_up_to(unit->code);
  VECTOR_PUSH(&units, unit);
  memmove(&units.items[index + 1], &units.items[index], (units.count - 1 - index) * sizeof(Unit *));
  units.items[index] = unit;
}

void code_space_remove(const Unit *unit) {
  uint32_t index = code_space_count_up_to(unit->code) - 1;
  memmove(&units.items[index], &units.items[index + 1], (--units.count - index) * sizeof(Unit *));
}

static bool is_past(const uint8_t *address, const Unit *unit) { return address > unit->code + unit->size; }

Unit *code_space_find(const void *address) {
  if (!units.count || (const uint8_t *)address < units.items[0]->code || is_past(address, VECTOR_LAST(&units)))
    return NULL;
  Unit *unit = units.items[code_space_count_up_to(address) - 1];
  return is_past(address, unit) ? NULL : unit;
}

void code_space_each(void (*visit)(Unit *)) {
  VECTOR_EACH (unit, &units) visit(*unit);
}

READS_ANY_MEMORY void jit_mark_stack(const void *start, const void *end) {
  for (const void *const *word = start; units.count && (const void *)word < end; word++)
    heap_mark_cell(code_space_find(*word));
}
