/* How much of a program's time compiling may take, so that a short run does not lose by it.
 *
 * A routine that has only just become hot would need thousands of further calls to repay its compilation. Those are
 * compiled while the JIT is within its share of the time, and otherwise once they have been called that often, or once
 * the program as a whole is losing much to them.
 * --jit-wait turns all this off, since it depends on the clock, and --jit-call-threshold turns off the putting off. */
#ifndef JIT_PACE_H
#define JIT_PACE_H
#include "vm/routine.h"

/* Whether a hot routine, or a hot loop of it, is to become hot once more first. */
bool pace_puts_off(Routine *routine);
/* Whether putting off has cost so much that nothing is, and that waiting for the worker pays. */
bool pace_is_urgent(void);
/* For a routine that is compiled for the sake of something in it that was not put off. */
void pace_exempt(Routine *routine);
/* The program waits while a graph is built. For a huge routine, it first runs ten times as long as that will take. */
bool pace_is_too_soon_for(const Routine *routine);
#endif
