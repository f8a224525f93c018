#include "jit/regalloc/moves.h"

#include "jit/backend.h"

void move_insert(Graph *graph, Node *before, Move move) {
  if (move.from == move.to) return;
  Node *node = node_insert_before(before, node_new(graph, IR_MOVE, move.value, NULL));
  node->rep = move.value->rep;
  node->location = move.to;
  if (move.from >= FIRST_SLOT || move.to >= FIRST_SLOT) node->cause.purpose = PURPOSE_SPILL;
  node->locations = arena_copy(graph->arena, &move.from, sizeof(Location));
}

static bool is_awaited(const Moves *moves, const Move *move) {
  VECTOR_EACH (other, moves)
    if (other != move && other->from == move->to) return true;
  return false;
}

static void break_cycle(Graph *graph, Node *before, Moves *moves) {
  Location blocked = moves->items[0].to;
  bool is_saved = false;
  VECTOR_EACH (move, moves) {
    if (move->from != blocked) continue;
    if (!is_saved) move_insert(graph, before, (Move){move->value, blocked, backend.machine.scratch});
    is_saved = true;
    move->from = backend.machine.scratch;
  }
}

void moves_insert(Graph *graph, Node *before, Moves *moves) {
  while (moves->count) {
    uint32_t count = moves->count;
    for (uint32_t i = 0; i < moves->count;) {
      Move *move = &moves->items[i];
      if (move->from != move->to && is_awaited(moves, move)) {
        i++;
        continue;
      }
      move_insert(graph, before, *move);
      *move = VECTOR_POP(moves);
    }
    if (moves->count == count) break_cycle(graph, before, moves);
  }
}
