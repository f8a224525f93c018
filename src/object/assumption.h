/* Something that rarely changes, so caches and compiled code rely on it instead of checking it.
 * Once broken it stays broken; whoever owns it makes a new one for the new state of affairs. */
#ifndef OBJECT_ASSUMPTION_H
#define OBJECT_ASSUMPTION_H
#include "base/base.h"

typedef struct {
  bool broken;
  bool watched; /* Compiled code depends on it. */
} Assumption;

/* Defined by the JIT: discards the code that depends on `assumption`. Never allocates from the heap. */
void assumption_notify_watchers(Assumption *assumption);

static inline void assumption_break(Assumption *assumption) {
  assumption->broken = true;
  if (assumption->watched) assumption_notify_watchers(assumption);
}
#endif
