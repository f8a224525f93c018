/* Loop-invariant code motion, from the blocks that run on every turn.
 *
 * A guard that moves exits to the start of the loop, and may fail although the loop would never have reached
 * it. That teaches the routine not to have guards moved, so it costs one recompilation at most. */
#include "jit/log/events.h"
#include "jit/passes/passes.h"

static bool runs_on_every_turn(const Loop *loop, const BasicBlock *block) {
  const BasicBlock *header = loop->header;
  for (uint32_t i = 1; i < header->predecessors.count; i++)
    if (!block_dominates(block, header->predecessors.items[i])) return false;
  return true;
}

static bool can_move(const Graph *graph, const Loop *loop, const Node *node) {
  if (node->op == IR_PIN) return !loop_contains(loop, node->anchor);
  if (node_is(node, READS)) return node->field != FIELD_VOLATILE && !(loop->writes & field_bit(node->field));
  /* A branch that has always gone one way says little about the turn on which the loop is entered. */
  if (node_is(node, CHECKS)) return graph->may_hoist && node->reason != EXIT_NEVER_RAN;
  return node_is(node, PURE);
}

static bool is_invariant(const Loop *loop, const Node *node) {
  for (uint32_t i = 0; i < node->input_count; i++)
    if (loop_contains(loop, node->inputs[i]->block)) return false;
  return true;
}

static void note_hoisted(Graph *graph, const Node *node) {
  if (node->op == IR_LOAD) DECIDE_FOR_UNIT(graph, LOAD_HOISTED);
  if (node->op == IR_GUARD && node->reason != EXIT_HOISTED)
    DECIDE_AT(graph, node, GUARD_HOISTED, .texts = {guard_name(node)});
}

static void hoist_from(Graph *graph, const Loop *loop, BasicBlock *block) {
  Node *entry = loop_entry(loop);
  EACH_NODE (node, block) {
    if (!can_move(graph, loop, node) || !is_invariant(loop, node)) continue;
    note_hoisted(graph, node);
    node_remove(node);
    node_insert_before(entry, node);
    if (!node->state) continue;
    node->state = entry->state;
    node->reason = EXIT_HOISTED;
  }
}

void pass_invariants(Graph *graph) {
  VECTOR_EACH (each, &graph->loops) {
    const Loop *loop = *each;
    for (uint32_t i = loop->header->index; i <= loop->last->index; i++) {
      BasicBlock *block = graph->blocks.items[i];
      if (block->loop == loop && runs_on_every_turn(loop, block)) hoist_from(graph, loop, block);
    }
  }
}
