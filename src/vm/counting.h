/* The debug counters of frames and caches. A miss is counted on its slow path. A hit has no such path, so while the
 * counters are on, the interpreter's dispatch table sends each instruction here first, to see what it will find. */
#ifndef VM_COUNTING_H
#define VM_COUNTING_H
#include "base/counters.h"
#include "vm/frame.h"

/* `frame` is about to run its instruction. Only under --debug-counters. */
void count_instruction(Frame *frame);
void count_send_slowly(const struct CallSite *site, Value receiver);

/* Before a site_send that is not the interpreter's SEND. */
static inline void count_send(const struct CallSite *site, Value receiver) {
  if (UNLIKELY(options.debug_counters)) count_send_slowly(site, receiver);
}
#endif
