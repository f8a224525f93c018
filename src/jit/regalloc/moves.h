/* Moves that must seem to happen all at once, put in an order that works. */
#ifndef JIT_REGALLOC_MOVES_H
#define JIT_REGALLOC_MOVES_H
#include "jit/ir.h"

typedef struct {
  Node *value;
  Location from, to; /* `from` is NOWHERE for a constant. */
} Move;

typedef VECTOR(Move) Moves;

void move_insert(Graph *graph, Node *before, Move move);
/* No two have the same destination. Leaves `moves` empty. */
void moves_insert(Graph *graph, Node *before, Moves *moves);
#endif
