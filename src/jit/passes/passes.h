/* The optimising passes. Each leaves the graph analysed and up to date, and none depends on another having run. */
#ifndef JIT_PASSES_PASSES_H
#define JIT_PASSES_PASSES_H
#include "jit/ir.h"

/* Removes each phi that has only one input besides itself. */
void pass_phis(Graph *graph);
/* Finds the types of phis, and moves the first check of a loop variable's type out of the loop. */
void pass_types(Graph *graph);
/* Keeps Floats that cross a merge or go round a loop as doubles. */
void pass_unbox(Graph *graph);
/* Folds constants and branches, and removes repeated computations, loads and guards. */
void pass_redundancy(Graph *graph);
/* Moves what does not change in a loop to before it. */
void pass_invariants(Graph *graph);
/* Removes the allocations that nothing outside the unit sees. At most once for a graph. */
void pass_escape(Graph *graph);
/* Decides comparisons and overflows by what integers can be. No pass that moves nodes may follow it. */
void pass_ranges(Graph *graph);
/* Removes repeated write barriers, and moves them out of loops. No pass that finds constants may follow it. */
void pass_barriers(Graph *graph);
/* Removes what nothing uses. */
void pass_dead_code(Graph *graph);
#endif
