#include "jit/instruments/places.h"

#include "base/quote.h"
#include "object/string.h"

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
                  code_line_at(routine->code, (uint32_t)(unit->key - FIRST_LOOP_KEY)));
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
