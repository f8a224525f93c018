/* The thread that optimises and emits while the program runs on. It never touches the heap or takes the global lock,
 * and programs cannot see it. It starts with the first job, in a forked child too. Jobs finish in order.
 *
 * All of these need the global lock. */
#ifndef JIT_WORKER_H
#define JIT_WORKER_H
#include "jit/job.h"

/* Whether a job must be collected before another is submitted. */
bool worker_is_full(void);
/* Whether it has as much waiting as is worth holding in memory. */
bool worker_is_far_behind(void);
/* Takes a job that has been built, and gives its ticket, which is not 0. Its unit is a root until it is collected. */
uint32_t worker_submit(Job *job);
/* Whether the job with that ticket has yet to be collected. */
bool worker_holds(uint32_t ticket);
/* The oldest job if it has been generated, or with `waits`, once it has. Otherwise NULL. */
Job *worker_collect(bool waits);
void worker_each_unit(void (*visit)(Unit *unit));
#endif
