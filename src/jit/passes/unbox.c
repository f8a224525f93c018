/* A phi of boxed Floats becomes a phi of doubles, boxed again only if something needs that.
 *
 * A local that is first assigned inside a loop is nil on the first turn, and `binding` could show it, so it
 * has a phi that only states use. That becomes a double too, with a NaN of its own for nil. */
#include "jit/passes/passes.h"

typedef struct {
  bool is_candidate;
  bool meets_box; /* Unboxing it would save making a box. */
  bool is_used;   /* By more than states and candidates that are not. */
  Node *unboxed;
} Note;

typedef struct {
  Graph *graph;
  VECTOR(Node *) phis;
  Note *notes;
} Unboxer;

static Note *note_of(const Unboxer *unboxer, Node *node) { return &unboxer->notes[node_unguarded(node)->id]; }

static bool can_be_unboxed(const Unboxer *unboxer, Node *input) {
  Node *value = node_unguarded(input);
  return value->op == IR_BOX || note_of(unboxer, value)->is_candidate ||
         (node_is_constant(value) && node_is_within(value, T_FLOAT | T_NIL));
}

static bool change(bool *flag, bool value) {
  bool changed = *flag != value;
  *flag = value;
  return changed;
}

static bool reconsider(const Unboxer *unboxer, Node *phi) {
  Note *note = note_of(unboxer, phi);
  bool changed = false, fits = !(phi->types & T_NIL && note->is_used);
  for (uint32_t i = 0; i < phi->input_count; i++) {
    Node *input = phi->inputs[i];
    fits &= can_be_unboxed(unboxer, input);
    if (note->is_used || !note->is_candidate) changed |= change(&note_of(unboxer, input)->is_used, true);
  }
  return (!fits && change(&note->is_candidate, false)) || changed;
}

/* Candidates that feed one another must all be unboxed or all stay as they are. */
static bool spread_boxes(const Unboxer *unboxer, Node *phi) {
  Note *note = note_of(unboxer, phi);
  bool changed = false;
  for (uint32_t i = 0; note->is_candidate && i < phi->input_count; i++) {
    Note *other = note_of(unboxer, phi->inputs[i]);
    if (node_unguarded(phi->inputs[i])->op == IR_BOX || other->meets_box) changed |= change(&note->meets_box, true);
    if (note->meets_box && other->is_candidate) changed |= change(&other->meets_box, true);
  }
  return changed;
}

static void repeat(const Unboxer *unboxer, bool (*step)(const Unboxer *, Node *)) {
  for (bool changed = true; changed;) {
    changed = false;
    VECTOR_EACH (phi, &unboxer->phis) changed |= step(unboxer, *phi);
  }
}

static void choose(Unboxer *unboxer) {
  EACH_BLOCK (block, unboxer->graph)
    EACH_NODE (node, block) {
      if (node->op == IR_PHI) {
        VECTOR_PUSH_IN(unboxer->graph->scratch, &unboxer->phis, node);
        note_of(unboxer, node)->is_candidate =
            node->rep == REP_WORD && node->types & T_FLOAT && node_is_within(node, T_FLOAT | T_NIL);
      } else {
        for (uint32_t i = 0; i < node->input_count; i++) note_of(unboxer, node->inputs[i])->is_used = true;
      }
    }
  repeat(unboxer, reconsider);
  repeat(unboxer, spread_boxes);
}

static Node *unboxed_input(const Unboxer *unboxer, Node *input) {
  Node *value = node_unguarded(input);
  if (value->op == IR_BOX) return value->inputs[0];
  if (!node_is_constant(value)) return note_of(unboxer, value)->unboxed;
  return graph_double(unboxer->graph,
                      value->types == T_NIL ? double_from_bits(DOUBLE_NIL) : float_value((Value)value->imm));
}

static void swap_in(Graph *graph, Node *phi, Node *unboxed) {
  Node *replacement = unboxed;
  if (!unboxed->may_be_nil) {
    replacement = node_insert_before(block_first_after_phis(phi->block), node_new(graph, IR_BOX, unboxed, NULL));
    replacement->types = T_FLOAT;
  }
  node_replace(phi, replacement);
}

static void convert(const Unboxer *unboxer) {
  Graph *graph = unboxer->graph;
  VECTOR_EACH (phi, &unboxer->phis) {
    if (!note_of(unboxer, *phi)->meets_box) continue;
    Node *unboxed = node_insert_before(*phi, node_new(graph, IR_PHI, NULL, NULL));
    unboxed->rep = REP_DOUBLE;
    unboxed->may_be_nil = ((*phi)->types & T_NIL) != 0;
    node_set_inputs(graph, unboxed, (*phi)->inputs, (*phi)->input_count);
    note_of(unboxer, *phi)->unboxed = unboxed;
  }
  VECTOR_EACH (phi, &unboxer->phis) {
    Node *unboxed = note_of(unboxer, *phi)->unboxed;
    for (uint32_t i = 0; unboxed && i < unboxed->input_count; i++)
      unboxed->inputs[i] = unboxed_input(unboxer, unboxed->inputs[i]);
  }
  VECTOR_EACH (phi, &unboxer->phis)
    if (note_of(unboxer, *phi)->unboxed) swap_in(graph, *phi, note_of(unboxer, *phi)->unboxed);
}

/* The builder follows each UNBOX with a BOX so that phis can be seen to be Floats. The original serves better now. */
static void drop_reboxing(Graph *graph) {
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) {
      Node *unbox = node->op == IR_BOX ? node_current(node->inputs[0]) : NULL;
      if (!unbox || unbox->op != IR_UNBOX || node_unguarded(unbox->inputs[0])->op == IR_BOX) continue;
      node->op = IR_PIN;
      node->inputs[0] = unbox->inputs[0];
      node->imm = T_FLOAT;
      node->anchor = block;
    }
}

void pass_unbox(Graph *graph) {
  Unboxer unboxer = {.graph = graph, .notes = ARENA_NEW(graph->scratch, Note, graph->node_count)};
  choose(&unboxer);
  convert(&unboxer);
  graph_update(graph);
  drop_reboxing(graph);
}
