/* Adding nodes to the current block. */
#include "jit/build/builder.h"

void note_escape(Builder *b, const Node *node) {
  if (!is_virtual(node)) return;
  const InlineFrame *frame = b->frame;
  while (frame->depth != node->imm) frame = frame->caller;
  table_put(b->escaping, frame->path, true);
  b->must_restart = true;
}

Node *add(Builder *b, Node *node) {
  if (!b->block) return node;
  Node *simpler = node_simplify(b->graph, node);
  if (simpler) return simpler;
  for (uint32_t i = 0; i < node->input_count; i++) note_escape(b, node->inputs[i]);
  return block_append(b->block, node);
}

Node *emit(Builder *b, IrOp op, Types types, Node *x, Node *y) {
  Node *node = node_new(b->graph, op, x, y);
  node->types = types;
  return add(b, node);
}

Node *emit_checked(Builder *b, IrOp op, Types types, Node *x, Node *y, ExitReason reason) {
  uint32_t first_new = b->graph->node_count;
  Node *node = emit(b, op, types, x, y);
  if (node->id == first_new) {
    node->state = state_before(b);
    node->reason = reason;
  }
  return node;
}

static Node *add_access(Builder *b, Node *node, size_t offset, uint8_t width, Field field) {
  node->offset = (int32_t)offset;
  node->width = width;
  node->field = field;
  return add(b, node);
}

Node *load(Builder *b, Node *base, size_t offset, uint8_t width, Field field) {
  return add_access(b, node_new(b->graph, IR_LOAD, base, NULL), offset, width, field);
}

Node *load_reference(Builder *b, Node *base, size_t offset, Field field) {
  Node *value = load(b, base, offset, sizeof(Value), field);
  value->types = T_VALUE;
  return value;
}

Node *store(Builder *b, Node *base, size_t offset, uint8_t width, Field field, Node *value) {
  return add_access(b, node_new(b->graph, IR_STORE, value, base), offset, width, field);
}

void initialize(Builder *b, Node *base, size_t offset, uint8_t width, Field field, Node *value) {
  store(b, base, offset, width, field, value)->initializes = true;
}

Node *pass_array(Builder *b, Node *const *values, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) emit(b, IR_PUT_OUTGOING, T_ANYTHING, values[i], NULL)->imm = i;
  b->graph->outgoing_words = (uint32_t)max_int(b->graph->outgoing_words, count);
  return emit(b, IR_OUTGOING, T_ANYTHING, NULL, NULL);
}

Node *add_calling_node(Builder *b, Node *call) {
  call->types = T_VALUE;
  call->state = state_during_call(b);
  for (const State *state = call->state; state; state = state->caller)
    call->may_land |= state->routine->code->needs_landing;
  b->makes_calls |= b->block != NULL;
  add(b, call);
  catch_after(b, call);
  return call;
}

Node *call_c(Builder *b, uintptr_t function, Node *const *arguments, uint32_t count) {
  Node *call = node_new(b->graph, IR_CALL_C, NULL, NULL);
  node_set_inputs(b->graph, call, arguments, count);
  call->imm = (int64_t)function;
  return add_calling_node(b, call);
}

Node *changing_only(Node *call, Field field) {
  call->changes_little = true;
  call->field = field;
  return call;
}

void keep_alive(Builder *b, const void *kept) { VECTOR_PUSH_IN(b->arena, &b->job->kept, kept); }

void depend_on(Builder *b, Assumption *assumption, const void *owner, const char *breach) {
  ASSERT(!assumption->broken, "code is being built on a broken assumption");
  VECTOR_PUSH_IN(b->arena, &b->job->dependencies, (Dependency){assumption, breach});
  if (owner) keep_alive(b, owner);
}

void depend_on_target(Builder *b, Target *target) {
  DEPEND_ON(b, &target->current, target, "the method %s of %s changed", symbol_text(target->name),
            name_of_class(target->receiver_class));
}

void emit_count(Builder *b, CounterId counter) {
  if (!options.debug_counters) return;
  Node *place = address(b, &counters[counter]), *before = load(b, place, 0, sizeof(uint64_t), FIELD_VOLATILE);
  store(b, place, 0, sizeof(uint64_t), FIELD_VOLATILE, emit(b, IR_ADD, T_ANYTHING, before, word(b, 1)));
}

Test make_test(Builder *b, IrOp op, Condition condition, Node *x, Node *y) {
  Node *node = node_new(b->graph, op, x, y);
  node->condition = condition;
  return (Test){add(b, node), true};
}

Test compare(Builder *b, Condition condition, Node *x, Node *y) { return make_test(b, IR_COMPARE, condition, x, y); }

Test is_type(Builder *b, Node *value, Types types) {
  Node *node = node_new(b->graph, IR_IS_TYPE, value, NULL);
  node->imm = types;
  return (Test){add(b, node), true};
}

Test is_truthy(Builder *b, Node *value) {
  if (value->op == IR_BOOLEAN) return (Test){value->inputs[0], value->sense};
  return negate(is_type(b, value, T_FALSY));
}

Node *boolean(Builder *b, Test test) {
  Node *node = node_new(b->graph, IR_BOOLEAN, test.node, NULL);
  node->sense = test.sense;
  node->types = T_TRUE | T_FALSE;
  return add(b, node);
}
