/* `rescue` and `ensure`.
 *
 * A jump out of an `ensure` runs a copy of its clause, which the handlers being left must not cover. So a handler
 * is a series of ranges. Each is recorded as it closes, which puts inner ones before outer ones. */
#include "bytecode/compiler.h"

void open_handler(Compiler *c, Enclosure *enclosure, HandlerKind kind, Register thrown) {
  *enclosure = (Enclosure){.parent = c->enclosure, .handler = {.kind = kind, .thrown = thrown, .start = next_pc(c)}};
  c->enclosure = enclosure;
}

static void end_range(Compiler *c, Enclosure *enclosure) {
  if (enclosure->is_loop || enclosure->handler.start == next_pc(c)) return;
  Code *code = c->code;
  HandlerKind kind = enclosure->handler.kind;
  uint32_t chain = kind == HANDLER_RUNNING ? 0 : enclosure->handler.last_range;
  VECTOR_PUSH(&code->handlers,
              (Handler){kind, enclosure->handler.start, next_pc(c), chain, (uint16_t)enclosure->handler.thrown});
  enclosure->handler.last_range = code->handlers.count;
  code->needs_landing = true;
}

void close_handler(Compiler *c, Enclosure *enclosure) {
  end_range(c, enclosure);
  c->enclosure = enclosure->parent;
}

void place_handler(Compiler *c, Enclosure *enclosure) {
  while (enclosure->handler.last_range) {
    Handler *range = &c->code->handlers.items[enclosure->handler.last_range - 1];
    enclosure->handler.last_range = range->target;
    range->target = next_pc(c);
    c->is_reachable = true;
  }
}

void leave_enclosures(Compiler *c, const Enclosure *outermost) {
  Enclosure *innermost = c->enclosure;
  while (c->enclosure != outermost) {
    Enclosure *enclosure = c->enclosure;
    close_handler(c, enclosure);
    if (c->is_reachable) compile_into(c, enclosure->handler.cleanup, DISCARDED);
  }
  c->enclosure = innermost;
}

void reenter_enclosures(Compiler *c, const Enclosure *outermost) {
  for (Enclosure *enclosure = c->enclosure; enclosure != outermost; enclosure = enclosure->parent)
    enclosure->handler.start = next_pc(c);
}

/* `class` is NULL for StandardError. */
static Register push_rescue_test(Compiler *c, Node *class, Register exception) {
  Register first = c->next_register;
  bool is_splat = node_is(class, PM_SPLAT_NODE);
  if (is_splat)
    push_splat(c, class);
  else if (class)
    push_node(c, class);
  else
    push_value(c, (Value)classes.standard_error);
  push_copy(c, exception);
  call_runtime(c, is_splat ? RUNTIME_ANY_RESCUES : RUNTIME_RESCUES, first, first);
  return first;
}

static void compile_clause(Compiler *c, const pm_rescue_node_t *clause, Register exception, Register destination,
                           Label *done) {
  Label matched = {0};
  Label next = {0};
  NodeList *list = &clause->exceptions;
  c->node = &clause->base;
  for (size_t i = 0; i + 1 < list->size; i++)
    jump_on(c, OP_JUMP_IF, push_rescue_test(c, list->nodes[i], exception), &matched);
  jump_on(c, OP_JUMP_UNLESS, push_rescue_test(c, list->size ? list->nodes[list->size - 1] : NULL, exception), &next);
  place_label(c, &matched);
  if (clause->reference) assign_to_target(c, clause->reference, exception);
  compile_into(c, clause->statements, destination);
  jump_to(c, done);
  place_label(c, &next);
}

static void compile_rescue(Compiler *c, Node *body, const pm_rescue_node_t *clauses, const pm_else_node_t *otherwise,
                           Register destination) {
  Enclosure covered;
  Enclosure running;
  Label retry = {0};
  Label done = {0};
  Register exception = new_temporary(c);
  uint32_t start = next_pc(c);
  open_handler(c, &covered, HANDLER_RESCUE, exception);
  compile_into(c, body, otherwise ? DISCARDED : destination);
  close_handler(c, &covered);
  if (otherwise) compile_into(c, otherwise, destination);
  jump_to(c, &done);

  place_handler(c, &covered);
  open_handler(c, &running, HANDLER_RUNNING, exception);
  running.handler.retry = &retry;
  for (const pm_rescue_node_t *clause = clauses; clause; clause = clause->subsequent)
    compile_clause(c, clause, exception, destination, &done);
  emit_op(c, OP_RETHROW, exception, 0, 0, 0);
  close_handler(c, &running);
  place_back_edge(c, &retry, start);
  place_label(c, &done);
}

void compile_rescue_modifier(Compiler *c, const pm_rescue_modifier_node_t *node, Register destination) {
  pm_node_t *value = node->rescue_expression;
  pm_statements_node_t statements = {.base.type = PM_STATEMENTS_NODE, .body = {.size = 1, .nodes = &value}};
  pm_rescue_node_t clause = {.base = node->base, .statements = &statements};
  compile_rescue(c, node->expression, &clause, NULL, destination);
  c->node = &node->base;
}

static void compile_ensured(Compiler *c, const pm_begin_node_t *node, Register destination) {
  if (node->rescue_clause)
    compile_rescue(c, (Node *)node->statements, node->rescue_clause, node->else_clause, destination);
  else
    compile_into(c, node->statements, destination);
}

void compile_begin(Compiler *c, const pm_begin_node_t *node, Register destination) {
  Node *cleanup = node->ensure_clause ? (Node *)node->ensure_clause->statements : NULL;
  if (!cleanup) {
    compile_ensured(c, node, destination);
    return;
  }
  Enclosure covered;
  Enclosure running;
  Label done = {0};
  Register thrown = new_temporary(c);
  open_handler(c, &covered, HANDLER_ENSURE, thrown);
  covered.handler.cleanup = cleanup;
  compile_ensured(c, node, destination);
  close_handler(c, &covered);
  if (c->is_reachable) compile_into(c, cleanup, DISCARDED);
  jump_to(c, &done);

  place_handler(c, &covered);
  open_handler(c, &running, HANDLER_RUNNING, thrown);
  compile_into(c, cleanup, DISCARDED);
  emit_op(c, OP_RETHROW, thrown, 0, 0, 0);
  close_handler(c, &running);
  place_label(c, &done);
}
