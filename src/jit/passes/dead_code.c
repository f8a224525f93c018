/* Marks what has an effect and whatever that uses, and removes the rest. */
#include "base/bitset.h"
#include "jit/passes/passes.h"

typedef struct {
  Graph *graph;
  uint64_t *needed;
  VECTOR(Node *) pending;
} Marker;

static void need(Marker *marker, Node *node) {
  if (!node || bitset_has(marker->needed, node->id)) return;
  bitset_add(marker->needed, node->id);
  VECTOR_PUSH_IN(marker->graph->scratch, &marker->pending, node);
}

static void need_uses(Marker *marker, const Node *node) {
  for (uint32_t i = 0; i < node->input_count; i++) need(marker, node->inputs[i]);
  for (State *state = node->state; state && state->visit != marker->graph->visit; state = state->caller) {
    state->visit = marker->graph->visit;
    for (uint32_t i = 0; i < state->count; i++) need(marker, state->values[i]);
  }
}

void pass_dead_code(Graph *graph) {
  Marker marker = {.graph = graph, .needed = ARENA_NEW(graph->scratch, uint64_t, bitset_words(graph->node_count))};
  graph->visit++;
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block)
      if (!node_is(node, PURE | READS) && node->op != IR_PHI && node->op != IR_PARAMETER) need(&marker, node);
  while (marker.pending.count) need_uses(&marker, VECTOR_POP(&marker.pending));
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block)
      if (!bitset_has(marker.needed, node->id)) node_remove(node);
}
