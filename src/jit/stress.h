/* --jit-stress: making the JIT's rare paths common, to test them. A program must behave the same under each. */
#ifndef JIT_STRESS_H
#define JIT_STRESS_H
#include "base/base.h"

typedef enum {
  STRESS_EXITS,        /* Every check that could exit also does so now and then, although it holds. */
  STRESS_INVALIDATION, /* The same, and some of those exits invalidate all code, running frames' included. */
  STRESS_REGISTERS,    /* The register allocator has only a few. */
  STRESS_UNLOADING,    /* The code cache is always being swept. */
} StressKind;

bool stress_is_on(StressKind kind);
static inline bool stress_takes_exits(void) { return stress_is_on(STRESS_EXITS) || stress_is_on(STRESS_INVALIDATION); }

/* How many more checks compiled code passes before it takes an exit. */
extern uint64_t stress_checks_left;
/* For every exit, once its frames have been read. */
void stress_note_exit(void);
/* The few of `registers` that STRESS_REGISTERS leaves. */
uint32_t stress_few_of(uint32_t registers);
#endif
