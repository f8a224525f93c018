/* What the JIT remembers about a routine from one compilation to the next: its code, and its failed guesses. */
#ifndef JIT_RECORD_H
#define JIT_RECORD_H
#include "vm/routine.h"

typedef struct Unit Unit;

typedef struct JitRecord {
  Internal internal;
  Table units;         /* 1 for its entry, or a loop's first instruction + 2 -> Unit */
  Table failures;      /* Instruction + 1 -> how many units have been dropped for a guess made there */
  uint32_t dropped;    /* How many of its own units have been. */
  uint32_t loop_waits; /* How many more times a hot loop is to ask before it is compiled. */
  uint32_t abandoned;  /* How many have been unloaded, or have found no room. */
  bool hoisting_failed, is_refused, has_been_specialized, has_deferred;
} JitRecord;

enum { ENTRY_KEY = 1, FIRST_LOOP_KEY = 2 };

/* Makes it if need be. */
JitRecord *record_of(Routine *routine);

static inline uint32_t record_failures_at(const Routine *routine, uint32_t pc) {
  return routine->jit ? (uint32_t)table_get(&routine->jit->failures, pc + 1) : 0;
}

/* By --jit-exclude. */
bool routine_is_excluded(const Routine *routine);

/* Has the routine compiled at its next call, because a loop or a block of its own is hot. */
void record_hasten(Routine *routine);
#endif
