/* Conditions, loops and jumps. A condition is compiled straight to jumps, with no value in between. */
#include "bytecode/compiler.h"

/* `left && right` is decided early by a false `left`, and `left || right` by a true one. */
static void branch_on_both(Compiler *c, Node *left, Node *right, bool deciding, bool truth, Label *label) {
  Label decided = {0};
  compile_branch(c, left, deciding, deciding == truth ? label : &decided);
  compile_branch(c, right, truth, label);
  place_label(c, &decided);
}

static Register compile_tested(Compiler *c, Node *node) {
  if (!is_block_test(c, node) && !is_lazy_block(c, node)) return compile_operand(c, node);
  Register block = new_temporary(c);
  load_method_block(c, block);
  return block;
}

void compile_branch(Compiler *c, Node *node, bool truth, Label *label) {
  check_stack();
  note_statement(c, node);
  node = unwrap(node);
  Register first_free = c->next_register;
  Value constant = constant_value(c, node);
  if (constant != VALUE_UNDEF) {
    if (value_is_truthy(constant) == truth) jump_to(c, label);
  } else if (node_is(node, PM_AND_NODE)) {
    branch_on_both(c, AS(and, node)->left, AS(and, node)->right, false, truth, label);
  } else if (node_is(node, PM_OR_NODE)) {
    branch_on_both(c, AS(or, node)->left, AS(or, node)->right, true, truth, label);
  } else {
    jump_on(c, truth ? OP_JUMP_IF : OP_JUMP_UNLESS, compile_tested(c, node), label);
  }
  c->next_register = first_free;
}

static void compile_choice(Compiler *c, Node *condition, bool truth, const void *chosen, const void *other,
                           Register destination) {
  Node *node = c->node;
  Label otherwise = {0};
  Label done = {0};
  compile_branch(c, condition, !truth, &otherwise);
  cover_choice(c, node, condition, chosen, true);
  compile_into(c, chosen, destination);
  if (other || destination != DISCARDED || c->unit->coverage) jump_to(c, &done);
  place_label(c, &otherwise);
  cover_choice(c, node, condition, other, false);
  compile_into(c, other, destination);
  place_label(c, &done);
}

void compile_if(Compiler *c, const pm_if_node_t *node, Register destination) {
  compile_choice(c, node->predicate, true, node->statements, node->subsequent, destination);
}

void compile_unless(Compiler *c, const pm_unless_node_t *node, Register destination) {
  compile_choice(c, node->predicate, false, node->statements, node->else_clause, destination);
}

static void compile_short_circuit(Compiler *c, Node *left, Node *right, bool deciding, Register destination) {
  Label done = {0};
  if (destination == DISCARDED) {
    compile_branch(c, left, deciding, &done);
  } else {
    compile_into(c, left, destination);
    jump_on(c, deciding ? OP_JUMP_IF : OP_JUMP_UNLESS, destination, &done);
  }
  compile_into(c, right, destination);
  place_label(c, &done);
}

void compile_and(Compiler *c, const pm_and_node_t *node, Register destination) {
  compile_short_circuit(c, node->left, node->right, false, destination);
}

void compile_or(Compiler *c, const pm_or_node_t *node, Register destination) {
  compile_short_circuit(c, node->left, node->right, true, destination);
}

/* An integer at either end stands for that line of the input. */
static void jump_unless_end_holds(Compiler *c, Node *end, Label *label) {
  if (!node_is(end, PM_INTEGER_NODE)) {
    compile_branch(c, end, false, label);
    return;
  }
  Register number = push_node(c, end);
  Register line = new_temporary(c);
  emit_named(c, OP_GET_GLOBAL, line, 0, SYM("$."));
  emit_binary(c, SYM("=="), 0, number, number, line);
  jump_on(c, OP_JUMP_UNLESS, number, label);
}

void compile_flip_flop(Compiler *c, const pm_flip_flop_node_t *node, Register destination) {
  Label is_on = {0};
  Label done = {0};
  Local state = flip_flop_state(c, &node->base);
  read_local(c, state, destination);
  jump_on(c, OP_JUMP_IF, destination, &is_on);
  load_value(c, destination, VALUE_FALSE);
  jump_unless_end_holds(c, node->left, &done);
  load_value(c, destination, VALUE_TRUE);
  write_local(c, state, destination);
  if (node_has(node, PM_RANGE_FLAGS_EXCLUDE_END)) jump_to(c, &done);
  place_label(c, &is_on);
  jump_unless_end_holds(c, node->right, &done);
  write_local(c, state, push_value(c, VALUE_FALSE));
  place_label(c, &done);
}

/* In the condition, `next` tests again and `redo` passes the test. No earlier jump to either is still waiting. */
static void compile_loop_test(Compiler *c, Node *condition, bool continuing, Label *finished) {
  Enclosure *enclosure = c->enclosure;
  uint32_t start = next_pc(c);
  enclosure->loop.next = enclosure->loop.redo = (Label){0};
  compile_branch(c, condition, !continuing, finished);
  place_back_edge(c, &enclosure->loop.next, start);
  place_label(c, &enclosure->loop.redo);
  enclosure->loop.next = enclosure->loop.redo = (Label){0};
}

static void compile_loop(Compiler *c, Node *condition, bool continuing, const pm_statements_node_t *body,
                         Register destination) {
  Node *node = c->node;
  bool tests_last = node_has(node, PM_LOOP_FLAGS_BEGIN_MODIFIER);
  Enclosure enclosure = {.parent = c->enclosure, .is_loop = true, .loop.result = destination};
  Label finished = {0};
  c->enclosure = &enclosure;
  uint32_t head = next_pc(c);
  if (!tests_last) compile_loop_test(c, condition, continuing, &finished);
  uint32_t body_start = next_pc(c);
  cover_loop(c, node, body);
  compile_into(c, body, DISCARDED);
  place_back_edge(c, &enclosure.loop.redo, body_start);
  place_label(c, &enclosure.loop.next);
  if (tests_last) compile_loop_test(c, condition, continuing, &finished);
  jump_back(c, head);
  place_label(c, &finished);
  load_value(c, destination, VALUE_NIL);
  place_label(c, &enclosure.loop.exit);
  c->enclosure = enclosure.parent;
}

void compile_while(Compiler *c, const pm_while_node_t *node, Register destination) {
  compile_loop(c, node->predicate, true, node->statements, destination);
}

void compile_until(Compiler *c, const pm_until_node_t *node, Register destination) {
  compile_loop(c, node->predicate, false, node->statements, destination);
}

static Enclosure *nearest_loop(const Compiler *c) {
  Enclosure *enclosure = c->enclosure;
  while (enclosure && !enclosure->is_loop) enclosure = enclosure->parent;
  return enclosure;
}

/* The value that a jump carries. It is kept from the ensure clauses on the way, which could assign a local. */
static Register compile_carried(Compiler *c, const pm_arguments_node_t *arguments) {
  NodeList *list = argument_list(arguments);
  if (list->size > 1) return push_array(c, list);
  Node *value = list->size ? list->nodes[0] : NULL;
  for (const Enclosure *enclosure = c->enclosure; enclosure; enclosure = enclosure->parent)
    if (enclosure->handler.cleanup) return push_node(c, value);
  return compile_operand(c, value);
}

static void leave_frame(Compiler *c, Register value) {
  leave_enclosures(c, NULL);
  deliver(c, RETURNED, value);
  reenter_enclosures(c, NULL);
}

static void jump_out(Compiler *c, const Enclosure *outermost, Label *label) {
  leave_enclosures(c, outermost);
  jump_to(c, label);
  reenter_enclosures(c, outermost);
}

/* A singleton class's body that has a `return` gives [value, true] for that, and [value] otherwise. */
static Register wrap_returned(Compiler *c, Register value) {
  if (!c->is_singleton_body) compile_error(c, "Invalid return in class/module body");
  c->returns = true;
  Register pair = push_copy(c, value);
  push_value(c, VALUE_TRUE);
  emit_op(c, OP_NEW_ARRAY, pair, pair, 2, 0);
  return pair;
}

void emit_return(Compiler *c, Register value) {
  if (c->code->kind == CODE_BLOCK ? !c->is_lambda : c->code->kind == CODE_EVAL) {
    expect_return(c->parent);
    emit_op(c, OP_RETURN_OUTER, value, 0, 0, 0);
    return;
  }
  if (c->code->kind == CODE_CLASS) value = wrap_returned(c, value);
  leave_enclosures(c, NULL);
  emit_op(c, OP_RETURN, value, RETURN_IS_WRITTEN, 0, 0);
  reenter_enclosures(c, NULL);
}

void compile_return(Compiler *c, const pm_return_node_t *node, UNUSED Register destination) {
  if (c->code->kind == CODE_TOP && node->arguments)
    warn_at(c->code->path, line_of(c, c->node), false, "argument of top-level return is ignored");
  emit_return(c, compile_carried(c, node->arguments));
}

static void check_in_block(Compiler *c, const char *message) {
  if (c->code->kind != CODE_BLOCK) compile_error(c, message);
}

void compile_break(Compiler *c, const pm_break_node_t *node, UNUSED Register destination) {
  Enclosure *loop = nearest_loop(c);
  Register value = compile_carried(c, node->arguments);
  if (loop) {
    deliver(c, loop->loop.result, value);
    jump_out(c, loop, &loop->loop.exit);
  } else if (c->is_lambda) {
    leave_frame(c, value);
  } else {
    check_in_block(c, "Invalid break");
    c->breaks = c->parent->code->needs_landing = true;
    emit_op(c, OP_BREAK, value, 0, 0, 0);
  }
}

void compile_next(Compiler *c, const pm_next_node_t *node, UNUSED Register destination) {
  Enclosure *loop = nearest_loop(c);
  if (!loop) {
    check_in_block(c, "Invalid next");
    leave_frame(c, compile_carried(c, node->arguments));
  } else {
    if (node->arguments) compile_carried(c, node->arguments);
    jump_out(c, loop, &loop->loop.next);
  }
}

void compile_redo(Compiler *c, UNUSED const pm_redo_node_t *node, UNUSED Register destination) {
  Enclosure *loop = nearest_loop(c);
  if (!loop) check_in_block(c, "Invalid redo");
  jump_out(c, loop, loop ? &loop->loop.redo : &c->redo);
}

void compile_retry(Compiler *c, UNUSED const pm_retry_node_t *node, UNUSED Register destination) {
  const Enclosure *clause = c->enclosure;
  while (clause && !clause->handler.retry) clause = clause->parent;
  if (!clause) compile_error(c, "Invalid retry without rescue");
  jump_out(c, clause->parent, clause->handler.retry);
}
