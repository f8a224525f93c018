/* The sampler: where a program's time and memory go, as events in the JIT's log. docs/internals/sampler.md has the
 * design. The VM's hooks are in vm/jit_hooks.h, and the heap's in gc/observer.h. */
#ifndef JIT_INSTRUMENTS_SAMPLER_SAMPLER_H
#define JIT_INSTRUMENTS_SAMPLER_SAMPLER_H
#include <signal.h>

#include "jit/unit.h"

/* What a thread is doing. During all but the first, a sample's stack is read only once that is over. */
typedef enum {
  ACTIVITY_PROGRAM,
  ACTIVITY_UNLOCKED,
  ACTIVITY_ALLOCATOR,
  ACTIVITY_COLLECTOR,
  ACTIVITY_COMPILER,
  ACTIVITY_SAMPLER,
} Activity;

/* Before the program runs, once the log is open. */
void sampler_start(void);

/* These need the global lock, and may be called while nothing is sampled. The first gives what the second needs. */
Activity sampler_begin_activity(Activity activity);
void sampler_end_activity(Activity previous);

/* If `number` is the signal that the sampler is using, has it call `action` for those that are not its own. */
bool sampler_shares_signal(int number, sighandler_t action);

/* unit_map.c: the place in the source of each of a unit's instructions. The first is in the graph's arena and
 * needs no lock, and the copy is one block of malloc's. */
struct UnitMap *unit_map_new(const Graph *graph, const MachineCode *code);
struct UnitMap *unit_map_copy(const struct UnitMap *map);
#endif
