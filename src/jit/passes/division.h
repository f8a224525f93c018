/* Dividing by a constant with a multiplication, as in Granlund and Montgomery, "Division by Invariant Integers". */
#ifndef JIT_PASSES_DIVISION_H
#define JIT_PASSES_DIVISION_H
#include "jit/ir.h"

/* Replaces a FLOOR_DIV or a FLOOR_MOD, if its divisor is a positive constant. The bounds are the dividend's. */
void division_reduce(Graph *graph, Node *division, int64_t least, int64_t greatest);
#endif
