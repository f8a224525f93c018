/* The bound on compiled code and its tables, --jit-mem-size, and the choice of what makes way.
 *
 * Compiled code counts nothing, so a unit is found to be cold by putting it to sleep: its routine goes back to the
 * interpreter's entry, whose first call wakes it. One that is still asleep at the next sweep is unloaded. */
#ifndef JIT_CODE_CACHE_H
#define JIT_CODE_CACHE_H
#include "base/base.h"

/* Whether a compilation is worth beginning. Each refusal is a step toward making room. May collect. */
bool code_cache_has_room(void);
/* Whether finished code fits. A refusal is such a step too. */
bool code_cache_admits(size_t bytes);
size_t code_cache_size(void);
#endif
