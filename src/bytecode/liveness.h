/* Which registers hold a value that something may still read, at each instruction.
 *
 * Self always counts, and so do the named locals of a scope without an Env, since `binding` can arrive
 * unannounced. What a handler reads counts throughout the instructions that it covers. */
#ifndef BYTECODE_LIVENESS_H
#define BYTECODE_LIVENESS_H
#include "base/bitset.h"
#include "bytecode/code.h"

typedef struct {
  uint64_t *sets;
  size_t words; /* In each set. */
} Liveness;

Liveness liveness_compute(const Code *code, Arena *arena);

/* Just before the instruction at `pc` runs. */
static inline const uint64_t *liveness_before(Liveness liveness, uint32_t pc) {
  return liveness.sets + pc * liveness.words;
}

/* Fills `set` with what must outlast a call made by the instruction at `pc`, however that call ends. */
void liveness_during(Liveness liveness, const Code *code, uint32_t pc, uint64_t *set);
#endif
