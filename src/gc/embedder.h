/* All that the collector knows about objects and roots. The layers above define these. */
#ifndef GC_EMBEDDER_H
#define GC_EMBEDDER_H
#include "base/base.h"

/* Calls the heap_mark functions on everything that `cell` refers to. */
void embedder_trace(void *cell);
/* Marks the roots other than heap_add_root's and the running stack. */
void embedder_trace_roots(void);
/* The highest address of the running stack. */
const void *embedder_stack_end(void);
/* Whether every store to `cell` is barriered, even by the function that allocated it. */
bool embedder_is_always_barriered(const void *cell);
/* Frees what a dead cell owns. It must not allocate, or follow the cell's references. */
void embedder_release(void *cell);
/* Some immediates stand for memory too. A major collection that marks all at once reports each one that it meets,
 * and each word of a stack as a guess, and then has the rest freed. No barrier sees them, so no other kind can. */
void embedder_mark_immediate(uintptr_t word, bool is_guess);
void embedder_sweep_immediates(void);
NORETURN void embedder_out_of_memory(void);
#endif
