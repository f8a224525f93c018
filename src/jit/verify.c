/* Checks the rules that ir.h states, so that a pass that breaks one is caught before the next runs. */
#include "jit/ir.h"

typedef struct {
  const Graph *graph;
  const char *stage;
  uint32_t *positions; /* By node id, from 1. */
} Verifier;

static void require(const Verifier *verifier, const Node *node, bool holds, const char *rule) {
  if (holds) return;
  graph_print(verifier->graph, stderr);
  panic("after %s, v%u (%s) breaks a rule of the IR: %s", verifier->stage, node->id, ir_op_info[node->op].name, rule);
}

/* `user` is the node before which `value` must be available. */
static void check_available(const Verifier *verifier, const Node *node, const Node *value, const Node *user) {
  require(verifier, node, !value->replacement, "it uses a node that has been replaced");
  require(verifier, node, value->rep != REP_NONE, "it uses a node that has no result");
  if (node_is(value, FLOATS)) return;
  require(verifier, node, value->block && verifier->positions[value->id], "it uses a node that is in no block");
  require(verifier, node,
          block_dominates(value->block, user->block) && verifier->positions[value->id] < verifier->positions[user->id],
          "it uses a node that does not dominate it");
}

static Rep expected_input(const Node *node, uint32_t index) {
  IrOp op = node->test && index < 2 ? node->test : node->op;
  if (op == IR_PHI) return node->rep;
  if ((op == IR_GUARD || op == IR_BOOLEAN || op == IR_BRANCH) && index == 0) return REP_TEST;
  if (op == IR_CALL_C || (op == IR_STORE && index == 0)) return REP_ANY;
  bool takes_doubles = (op >= IR_FADD && op <= IR_FABS) || op == IR_COMPARE_DOUBLES || op == IR_BOX ||
                       op == IR_DOUBLE_TO_INT || op == IR_DOUBLE_TO_BITS;
  return takes_doubles ? REP_DOUBLE : REP_WORD;
}

static void check_inputs(const Verifier *verifier, const Node *node) {
  for (uint32_t i = 0; i < node->input_count; i++) {
    const Node *input = node->inputs[i];
    check_available(verifier, node, input, node->op == IR_PHI ? node->block->predecessors.items[i]->last : node);
    require(verifier, node, !node_is(input, FLOATS) || node_is_constant(input), "it uses something virtual");
    require(verifier, node, !input->may_be_nil || node->may_be_nil, "it uses a double that may be nil");
    require(verifier, node, expected_input(node, i) == REP_ANY || expected_input(node, i) == input->rep,
            "an input has the wrong representation");
  }
  for (const State *state = node->state; state; state = state->caller)
    for (uint32_t i = 0; i < state->count; i++)
      if (state->values[i]) check_available(verifier, node, state->values[i], node);
}

static void check_node(const Verifier *verifier, const BasicBlock *block, const Node *node) {
  require(verifier, node, node->block == block, "it names another block than its own");
  require(verifier, node, node_is(node, ENDS) == (node == block->last), "a block ends with one terminator");
  require(verifier, node, !node_is(node, verifier->graph->is_lowered ? RUBY : MACHINE),
          "it belongs to the other level");
  require(verifier, node, node->state || !(node_is(node, CHECKS) || node->op == IR_EXIT || node->op == IR_EXIT_UNLESS),
          "it may exit but has no state");
  if (node->op == IR_PHI) {
    require(verifier, node, !node->previous || node->previous->op == IR_PHI, "phis come first");
    require(verifier, node, node->input_count == block->predecessors.count, "a phi has an input for each predecessor");
  }
  if (node->op != IR_MOVE) check_inputs(verifier, node);
}

static void check_edges(const Verifier *verifier, const BasicBlock *block) {
  IrOp end = block->last->op;
  int expected = end == IR_JUMP ? 1 : end == IR_BRANCH || end == IR_JUMP_IF ? 2 : 0;
  require(verifier, block->last, (block->successors[0] != NULL) + (block->successors[1] != NULL) == expected,
          "it has the wrong number of successors");
  for (int i = 0; i < expected; i++)
    require(verifier, block->last, expected == 1 || block->successors[i]->predecessors.count == 1,
            "a branch goes straight to a merge");
  VECTOR_EACH (predecessor, &block->predecessors)
    require(verifier, block->last, (*predecessor)->successors[0] == block || (*predecessor)->successors[1] == block,
            "an edge is known at one end only");
}

void graph_verify(Graph *graph, const char *stage) {
  Verifier verifier = {graph, stage, ARENA_NEW(graph->scratch, uint32_t, graph->node_count)};
  uint32_t position = 0;
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) verifier.positions[node->id] = ++position;
  EACH_BLOCK (block, graph) {
    if (!block->last) panic("after %s, b%u is empty", stage, block->index);
    check_edges(&verifier, block);
    EACH_NODE (node, block) check_node(&verifier, block, node);
  }
}
