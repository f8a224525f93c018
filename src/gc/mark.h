/* Marking, and the remembered set that the write barrier feeds. Private to the collector. */
#ifndef GC_MARK_H
#define GC_MARK_H
#include "gc/heap.h"

/* While set, what is not a reference goes to embedder_mark_immediate. */
extern bool mark_reports_immediates;

bool mark_is_set(const void *cell);
/* Forgets every mark, to begin a major collection. */
void mark_reset(void);
/* `stack` is the lowest address in use of the running stack, with the registers saved above it. */
void mark_roots(const void *stack);
/* Traces at most `budget` cells, or a large one in part. Returns whether nothing is left waiting. */
bool mark_some(size_t budget);
/* Adds the roots, and all that has been written since it was traced, to what is waiting. */
void mark_catch_up(const void *stack);
/* Marks all that is reachable and not marked yet, given that the barrier has seen every store. */
void mark_to_completion(const void *stack);
/* Aborts if a marked cell refers to anything unmarked, which means that a barrier is missing. */
void mark_verify(void);
#endif
