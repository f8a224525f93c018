/* Lowering: spells out every RUBY operation in operations that a back end knows. */
#ifndef JIT_LOWER_H
#define JIT_LOWER_H
#include "jit/ir.h"

void graph_lower(Graph *graph);
#endif
