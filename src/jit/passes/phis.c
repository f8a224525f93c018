/* The builder gives a loop a phi for everything that the loop might assign. Most turn out to be needless. */
#include "jit/passes/passes.h"

/* NULL if it has several. */
static Node *only_input(Node *phi) {
  Node *only = NULL;
  for (uint32_t i = 0; i < phi->input_count; i++) {
    Node *input = node_current(phi->inputs[i]), *value = node_origin(input);
    if (value == phi || input == only) continue;
    if (only && node_origin(only) != value) return NULL;
    only = only ? value : input;
  }
  return only;
}

/* Where each way in has checked the value for itself, what relies on that must stay below the merge. */
static Node *stand_in(Graph *graph, const Node *phi, Node *value) {
  if (node_is_within(value, phi->types) && (!phi->class || phi->class == value->class)) return value;
  Node *pin = node_insert_before(block_first_after_phis(phi->block), node_new(graph, IR_PIN, value, NULL));
  pin->imm = pin->types = phi->types;
  pin->class = phi->class;
  pin->anchor = phi->block;
  return pin;
}

void pass_phis(Graph *graph) {
  for (bool changed = true; changed;) {
    changed = false;
    EACH_BLOCK (block, graph)
      EACH_NODE (phi, block) {
        if (phi->op != IR_PHI) break;
        Node *only = only_input(phi);
        if (only) node_replace(phi, stand_in(graph, phi, only));
        changed |= only != NULL;
      }
  }
  graph_update(graph);
}
