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
NORETURN void embedder_out_of_memory(void);
#endif
