/* Ctrl-C in a long loop of C.
 *
 * Such a loop cannot poll: a poll may run any Ruby code and return, or let another thread run. But a signal that has
 * no `trap` only ever raises, and that is safe wherever NoMemoryError could be raised. The heap's slow path asks, which
 * covers every loop that allocates. Others that can take long ask for themselves. */
#ifndef BASE_STOP_H
#define BASE_STOP_H
#include "base/base.h"

enum { STOP_INTERVAL = 1 << 20 }; /* For loops whose turns are too quick to ask at each. */

/* Set while such a signal waits. If `is_patient`, it raises only once the signal has waited for long. */
extern void (*volatile stop_request)(bool is_patient);

static inline void stop_if_asked(void) {
  void (*request)(bool) = stop_request;
  if (UNLIKELY(request)) request(true);
}

/* Before long work that will have no other chance to ask. */
static inline void stop_now_if_asked(void) {
  void (*request)(bool) = stop_request;
  if (UNLIKELY(request)) request(false);
}
#endif
