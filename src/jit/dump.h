/* --jit-dump: showing each stage of a compilation on standard error. */
#ifndef JIT_DUMP_H
#define JIT_DUMP_H
#include "vm/routine.h"

/* If `stage` is wanted for this routine, prints a heading and returns where to print the rest. Otherwise NULL. */
FILE *dump_stage(const Routine *routine, const char *stage);
bool dump_is_wanted(const Routine *routine, const char *stage);
#endif
