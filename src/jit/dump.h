/* --jit-dump: showing each stage of a compilation, and what happens to the code afterwards, on standard error. */
#ifndef JIT_DUMP_H
#define JIT_DUMP_H
#include "vm/routine.h"

/* If `stage` is wanted for this routine, prints a heading and returns where to print the rest. Otherwise NULL. */
FILE *dump_stage(const Routine *routine, const char *stage);
/* One line of the stage "events". Never allocates from the heap. */
PRINTF_LIKE(2) void dump_event(const Routine *routine, const char *format, ...);
#endif
