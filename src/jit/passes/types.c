/* Type inference. It starts by assuming that a phi is nothing and widens it until nothing changes, which is
 * what proves that a counter stays a fixnum. The guards that this makes needless go in the redundancy pass. */
#include "jit/passes/passes.h"

static bool is_derived(const Node *node) {
  return node->op == IR_PHI || node->op == IR_PIN || (node->op == IR_GUARD && node->input_count == 2);
}

static Types derive(const Node *node) {
  if (node->op != IR_PHI) return node->inputs[node->input_count - 1]->types & (Types)node->imm;
  Types types = 0;
  for (uint32_t i = 0; i < node->input_count; i++) types |= node->inputs[i]->types;
  return types;
}

static void infer(Graph *graph) {
  VECTOR(Node *) derived = {0};
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) {
      if (!is_derived(node) || node->rep != REP_WORD) continue;
      node->types = 0;
      VECTOR_PUSH_IN(graph->scratch, &derived, node);
    }
  for (bool changed = true; changed;) {
    changed = false;
    VECTOR_EACH (node, &derived) {
      Types types = derive(*node);
      changed |= types != (*node)->types;
      (*node)->types = types;
    }
  }
}

static Node *insert_check(Graph *graph, Node *entry, IrOp op, Node *a, Node *b) {
  Node *check = node_insert_before(entry, node_new(graph, op, a, b));
  check->state = entry->state;
  check->reason = EXIT_HOISTED;
  check->sense = true;
  return check;
}

static Node *check_on_entry(Graph *graph, Node *entry, Node *value, Types types) {
  if (types == T_FLOAT) {
    Node *box =
        node_insert_before(entry, node_new(graph, IR_BOX, insert_check(graph, entry, IR_UNBOX, value, NULL), NULL));
    box->types = T_FLOAT;
    return box;
  }
  Node *test = node_insert_before(entry, node_new(graph, IR_IS_TYPE, value, NULL));
  Node *guard = insert_check(graph, entry, IR_GUARD, test, value);
  test->imm = guard->imm = guard->types = types;
  return guard;
}

/* The phi of a loop that `node` insists is a number, and which kind; otherwise NULL. */
static Node *checked_phi(const Node *node, Types *types) {
  bool checks_fixnum = node->op == IR_GUARD && node->input_count == 2 && node->imm == T_FIXNUM;
  if (!checks_fixnum && node->op != IR_UNBOX) return NULL;
  Node *phi = node_unguarded(node->inputs[node->input_count - 1]);
  *types = checks_fixnum ? T_FIXNUM : T_FLOAT;
  return phi->op == IR_PHI && block_is_loop_header(phi->block) && loop_contains(phi->block->loop, node->block) ? phi
                                                                                                               : NULL;
}

static bool comes_round_as(const Node *phi, Types types) {
  for (uint32_t i = 1; i < phi->input_count; i++)
    if (!node_is_within(phi->inputs[i], types) && node_unguarded(phi->inputs[i])->op != IR_PHI) return false;
  return true;
}

static bool guess_at_entries(Graph *graph) {
  bool has_guessed = false;
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) {
      Types types;
      Node *phi = block->is_cold ? NULL : checked_phi(node, &types);
      if (!phi || node_is_within(phi->inputs[0], types) || (phi->inputs[0]->types & T_VALUE) != T_VALUE ||
          !comes_round_as(phi, types))
        continue;
      phi->inputs[0] = check_on_entry(graph, loop_entry(phi->block->loop), phi->inputs[0], types);
      has_guessed = true;
    }
  return has_guessed;
}

void pass_types(Graph *graph) {
  infer(graph);
  /* A guess at an inner loop's entry is a check of an outer loop's phi. */
  while (graph->may_hoist && guess_at_entries(graph)) infer(graph);
}
