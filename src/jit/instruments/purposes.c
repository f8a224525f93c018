/* A guard is more than its comparison and its jump: the loads and the arithmetic that nothing else uses go with it. */
#include "jit/instruments/instruments.h"

enum { USED_BY_GUARD = 1, USED_OTHERWISE = 2 };

/* Where a branch has never been taken, the guard in its place tests the program's own condition. */
static void note_inputs(uint8_t *users, const Node *node) {
  bool guards = node->cause.purpose == PURPOSE_GUARD && !(node->state && node->reason == EXIT_NEVER_RAN);
  for (uint32_t i = 0; i < node->input_count; i++)
    users[node->inputs[i]->id] |= guards ? USED_BY_GUARD : USED_OTHERWISE;
}

/* Phis may come before what they use, so a backward walk would meet them too late. */
static void note_phis_and_states(Graph *graph, uint8_t *users) {
  graph->visit++;
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) {
      if (node->op == IR_PHI) note_inputs(users, node);
      for (State *state = node->state; state && state->visit != graph->visit; state = state->caller) {
        state->visit = graph->visit;
        for (uint32_t i = 0; i < state->count; i++)
          if (state->values[i]) users[state->values[i]->id] |= USED_OTHERWISE;
      }
    }
}

void graph_spread_purposes(Graph *graph) {
  uint8_t *users = ARENA_NEW(graph->arena, uint8_t, graph->node_count);
  note_phis_and_states(graph, users);
  for (uint32_t i = graph->blocks.count; i--;)
    for (Node *node = graph->blocks.items[i]->last; node; node = node->previous) {
      if (users[node->id] == USED_BY_GUARD && node_is(node, PURE | READS) && node->cause.purpose == PURPOSE_NONE)
        node->cause.purpose = PURPOSE_GUARD;
      note_inputs(users, node);
    }
}
