/* Where each value is live, and where it is wanted in a register. Positions number the nodes in block order. */
#ifndef JIT_REGALLOC_LIFETIMES_H
#define JIT_REGALLOC_LIFETIMES_H
#include "base/bitset.h"
#include "jit/ir.h"

typedef struct {
  uint32_t start, end;   /* All of its life, holes included. */
  uint32_t bit;          /* In the blocks' sets, or 0 if it never leaves its block. */
  VECTOR(uint32_t) uses; /* As an input in warm code, in order. */
  const Node *phi;       /* One that it is an input of. */
} Lifetime;

typedef struct {
  uint32_t start, end;
  uint64_t *live_in, *live_out; /* Its own phis are not live in; its successor's inputs are live out. */
} BlockLife;

typedef struct {
  Lifetime *values; /* By node id. */
  BlockLife *blocks;
} Lifetimes;

Lifetimes lifetimes_compute(Graph *graph);

static inline bool needs_location(const Node *value) { return value && !node_is(value, FLOATS); }
static inline bool lifetimes_has(const Lifetimes *lifetimes, const uint64_t *set, const Node *value) {
  return bitset_has(set, lifetimes->values[value->id].bit);
}

/* How long after `position`, which is in `block`, until `value` is next wanted in a register. */
uint32_t lifetimes_next_use(const Lifetimes *lifetimes, const Node *value, const BasicBlock *block, uint32_t position);
bool lifetimes_used_in(const Lifetimes *lifetimes, const Node *value, const Loop *loop);
#endif
