/* Making and editing nodes and blocks. */
#include "jit/ir.h"

#define AS_INFO(name, rep, properties, meaning) {#name, REP_##rep, properties},
const IrOpInfo ir_op_info[IR_OP_COUNT] = {IR_OPS(AS_INFO)};

const char *exit_reason_name(ExitReason reason) { return strrchr(counter_info[FIRST_EXIT + reason].name, '.') + 1; }

void node_set_inputs(Graph *graph, Node *node, Node *const *inputs, uint32_t count) {
  node->inputs = arena_copy(graph->arena, inputs, count * sizeof(Node *));
  node->input_count = count;
}

Node *node_new(Graph *graph, IrOp op, Node *a, Node *b) {
  Node *node = arena_allocate(graph->arena, sizeof(Node) + 2 * sizeof(Node *));
  node->op = op;
  node->rep = ir_op_info[op].rep == REP_ANY ? REP_WORD : ir_op_info[op].rep;
  node->types = T_ANYTHING;
  node->id = graph->node_count++;
  node->location = NOWHERE;
  node->cause = graph->cause;
  if (ir_op_info[op].properties >> PURPOSE_SHIFT) node->cause.purpose = ir_op_info[op].properties >> PURPOSE_SHIFT;
  node->inputs = (Node **)(node + 1);
  node->inputs[0] = a;
  node->inputs[1] = b;
  node->input_count = b ? 2 : a ? 1 : 0;
  return node;
}

static Node *constant(Graph *graph, Table *known, Rep rep, int64_t bits) {
  const uintptr_t zero_key = 0x7ff5555555555558; /* A table has no key 0. Should this one come up, it is not shared. */
  uintptr_t key = bits ? (uintptr_t)bits : zero_key;
  Node *node = (Node *)table_get(known, key);
  if (node && node->imm == bits) return node;
  node = node_new(graph, IR_CONSTANT, NULL, NULL);
  node->rep = rep;
  node->imm = bits;
  table_put(known, key, (uintptr_t)node);
  return node;
}

Node *graph_word(Graph *graph, int64_t word) {
  return constant(graph, &graph->constants[CONSTANT_WORDS], REP_WORD, word);
}
Node *graph_double(Graph *graph, double d) {
  return constant(graph, &graph->constants[CONSTANT_DOUBLES], REP_DOUBLE, (int64_t)double_bits(d));
}

Node *graph_value(Graph *graph, Value value) {
  Node *node = constant(graph, &graph->constants[CONSTANT_VALUES], REP_WORD, (int64_t)value);
  node->types = types_of_value(value);
  node->is_reference = value_is_heap(value);
  if (value_is_symbol(value)) symbol_keep(symbol_value(value));
  return node;
}

Node *graph_test(Graph *graph, bool holds) {
  Node *node = node_new(graph, IR_CONSTANT, NULL, NULL);
  node->rep = REP_TEST;
  node->imm = holds;
  return node;
}

void graph_set_position(Graph *graph, Position position) {
  if (!graph->has_positions) return;
  VECTOR_PUSH_IN(graph->arena, &graph->positions, position);
  graph->cause.position = graph->positions.count;
}

void graph_free(Graph *graph) {
  for (size_t i = 0; i < COUNT_OF(graph->constants); i++) table_free(&graph->constants[i]);
}

Types types_of_value(Value value) {
  switch (value) {
  case VALUE_NIL: return T_NIL;
  case VALUE_FALSE: return T_FALSE;
  case VALUE_TRUE: return T_TRUE;
  case VALUE_UNDEF: return T_UNDEF;
  default: break;
  }
  if (!value_is_heap(value)) return value_is_fixnum(value) ? T_FIXNUM : value_is_flonum(value) ? T_FLONUM : T_SYMBOL;
  return value_is_float(value)    ? T_HEAP_FLOAT
         : value_is_array(value)  ? T_ARRAY
         : value_is_string(value) ? T_STRING
                                  : T_OTHER_HEAP;
}

BasicBlock *block_new(Graph *graph) { return ARENA_NEW(graph->arena, BasicBlock, 1); }

static Node *link_between(BasicBlock *block, Node *previous, Node *node, Node *next) {
  node->block = block;
  node->previous = previous;
  node->next = next;
  *(previous ? &previous->next : &block->first) = node;
  *(next ? &next->previous : &block->last) = node;
  return node;
}

Node *block_append(BasicBlock *block, Node *node) { return link_between(block, block->last, node, NULL); }

Node *node_insert_before(Node *place, Node *node) {
  if (!node->cause.position) node->cause.position = place->cause.position;
  return link_between(place->block, place->previous, node, place);
}

void node_remove(Node *node) {
  *(node->previous ? &node->previous->next : &node->block->first) = node->next;
  *(node->next ? &node->next->previous : &node->block->last) = node->previous;
  node->block = NULL;
}

void node_replace(Node *node, Node *replacement) {
  node_remove(node);
  node->replacement = replacement;
}

void block_link(Graph *graph, BasicBlock *from, BasicBlock *to) {
  from->successors[from->successors[0] != NULL] = to;
  VECTOR_PUSH_IN(graph->arena, &to->predecessors, from);
}

uint32_t block_predecessor_index(const BasicBlock *block, const BasicBlock *predecessor) {
  uint32_t index = 0;
  while (block->predecessors.items[index] != predecessor) index++;
  return index;
}

Node *block_first_after_phis(const BasicBlock *block) {
  Node *node = block->first;
  while (node->op == IR_PHI) node = node->next;
  return node;
}

Node *node_current(Node *node) {
  while (node->replacement) node = node->replacement;
  return node;
}

void node_update_inputs(Node *node) {
  for (uint32_t i = 0; i < node->input_count; i++) node->inputs[i] = node_current(node->inputs[i]);
}

/* NULL unless it is a guard that gives back a value, or a pin. */
static Node *guarded_by(const Node *node) {
  if (node->op != IR_PIN && (node->op != IR_GUARD || node->input_count != 2)) return NULL;
  return node->shortcut ? node->shortcut : node->inputs[node->input_count - 1];
}

Node *node_unguarded(Node *node) {
  Node *first = node_current(node), *value = first;
  for (Node *inner; (inner = guarded_by(value));) value = node_current(inner);
  if (value != first) first->shortcut = value;
  return value;
}

Node *node_origin(Node *node) {
  node = node_unguarded(node);
  Node *unbox = node->op == IR_BOX ? node_current(node->inputs[0]) : NULL;
  return unbox && unbox->op == IR_UNBOX ? node_origin(unbox->inputs[0]) : node;
}

Node *node_for_state(Node *node) {
  node = node_unguarded(node);
  return node->op == IR_BOX ? node_current(node->inputs[0]) : node;
}

void graph_update(Graph *graph) {
  graph->visit++;
  EACH_BLOCK (block, graph)
    EACH_NODE (node, block) {
      node_update_inputs(node);
      for (State *state = node->state; state && state->visit != graph->visit; state = state->caller) {
        state->visit = graph->visit;
        for (uint32_t i = 0; i < state->count; i++)
          if (state->values[i]) state->values[i] = node_for_state(state->values[i]);
      }
    }
}

FieldSet node_writes(const Node *node) {
  if (node_is(node, CALLS)) return node->changes_little ? field_bit(node->field) & ALL_FIELDS : ALL_FIELDS;
  return node->op == IR_STORE && !node->initializes ? field_bit(node->field) : 0;
}
