#include "jit/stress.h"

#include "base/options.h"
#include "jit/code_space.h"
#include "jit/jit.h"

const char *const jit_stress_names[] = {"exits", "invalidation", "registers", "unloading", NULL};

uint64_t stress_checks_left = 1;

bool stress_is_on(StressKind kind) {
  return options.jit_stress && option_list_has(options.jit_stress, jit_stress_names[kind]);
}

/* The same in every run. The high bits of a linear congruential generator are the good ones. */
static uint32_t next_random(void) {
  static uint64_t state;
  state = state * 6364136223846793005 + 1442695040888963407;
  return (uint32_t)(state >> 33);
}

static void invalidate(Unit *unit) { unit_invalidate(unit, "--jit-stress asked for it"); }

/* Short intervals reach the checks near a unit's entry, and long ones those deep in a run. */
void stress_note_exit(void) {
  enum { MOST_INTERVAL_BITS = 10, EXITS_PER_INVALIDATION = 64 };
  if (stress_checks_left) return;
  uint32_t bits = next_random() % MOST_INTERVAL_BITS;
  stress_checks_left = 1 + next_random() % (2U << bits);
  if (stress_is_on(STRESS_INVALIDATION) && next_random() % EXITS_PER_INVALIDATION == 0) code_space_each(invalidate);
}

uint32_t stress_few_of(uint32_t registers) {
  enum { MOST_THAT_ONE_NODE_NEEDS = 5 };
  uint32_t rest = registers;
  for (int i = 0; i < MOST_THAT_ONE_NODE_NEEDS; i++) rest &= rest - 1;
  return registers & ~rest;
}
