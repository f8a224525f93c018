#include "jit/instruments/places.h"

#include "base/quote.h"
#include "object/string.h"

uint32_t count_started(const void *entries, uint32_t count, size_t size, uint32_t pc) {
  uint32_t low = 0, high = count;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (*(const uint32_t *)((const char *)entries + middle * size) <= pc)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

_Static_assert(offsetof(SourcePosition, start) == 0 && offsetof(Statement, start) == 0, "count_started reads them");

int32_t line_of_instruction(const Code *code, uint32_t pc) {
  uint32_t positions = count_started(code->positions.items, code->positions.count, sizeof(SourcePosition), pc),
           statements = count_started(code->statements.items, code->statements.count, sizeof(Statement), pc);
  const Statement *statement = statements ? &code->statements.items[statements - 1] : NULL;
  /* A position at the very start may be that of the definition. */
  uint32_t position_start = positions ? code->positions.items[positions - 1].start : 0;
  bool is_nearer = statement && (!position_start || statement->start > position_start);
  return is_nearer ? statement->line : code_line_at(code, pc);
}

static char *copy_text(Value string) { return memory_copy(string_bytes(string), strlen(string_bytes(string)) + 1); }

static SourcePlace place_in(const Routine *routine, Value name, int32_t line) {
  return (SourcePlace){copy_text(name), copy_text(routine->code->path), line};
}

SourcePlace place_of_routine(const Routine *routine) {
  return place_in(routine, routine_label(routine), routine->code->first_line);
}

SourcePlace place_of_unit(const Unit *unit) {
  const Routine *routine = unit->routine;
  if (unit->key == ENTRY_KEY) return place_of_routine(routine);
  return place_in(routine, string_printf("loop in %s", string_bytes(routine_label(routine))),
                  line_of_instruction(routine->code, unit_loop_start(unit)));
}

void place_free(SourcePlace place) {
  memory_free(place.name);
  memory_free(place.path);
}

void place_print(SourcePlace place, FILE *out) {
  quote_line(out, place.name, strlen(place.name));
  fputs(" (", out);
  quote_line(out, place.path, strlen(place.path));
  fprintf(out, ":%d)", place.line);
}
