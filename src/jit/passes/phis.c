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

void pass_phis(Graph *graph) {
  for (bool changed = true; changed;) {
    changed = false;
    EACH_BLOCK (block, graph)
      EACH_NODE (phi, block) {
        if (phi->op != IR_PHI) break;
        Node *only = only_input(phi);
        if (only) node_replace(phi, only);
        changed |= only != NULL;
      }
  }
  graph_update(graph);
}
