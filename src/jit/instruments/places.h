/* Names for places in a program, copied out of the heap so that they outlive its code and need no lock. */
#ifndef JIT_INSTRUMENTS_PLACES_H
#define JIT_INSTRUMENTS_PLACES_H
#include "jit/unit.h"

typedef struct {
  char *name; /* As in a backtrace. */
  char *path;
  int32_t line;
} SourcePlace;

/* How many of the entries, which are in order and each begin with their `start`, start at or before `pc`. */
uint32_t count_started(const void *entries, uint32_t count, size_t size, uint32_t pc);

/* As code_line_at, but also for an instruction that cannot raise, which has no position of its own. */
int32_t line_of_instruction(const Code *code, uint32_t pc);

/* Both allocate in the heap. */
SourcePlace place_of_routine(const Routine *routine);
/* One that is entered by a loop is "loop in" its routine, at that loop's line. */
SourcePlace place_of_unit(const Unit *unit);
void place_free(SourcePlace place);

/* "name (path:line)", kept to one line. */
void place_print(SourcePlace place, FILE *out);
#endif
