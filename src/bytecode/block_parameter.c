/* A method's `&block` that is only passed on or tested needs no Proc, and then the JIT can inline through it.
 * Its local stays nil until a Binding asks for it. */
#include "bytecode/compiler.h"

typedef struct {
  Compiler *c;
  pm_constant_id_t name;
  int other_uses;
} Census;

static bool is_read_of(Node *node, pm_constant_id_t name) {
  return node_is(node, PM_LOCAL_VARIABLE_READ_NODE) && AS(local_variable_read, node)->name == name;
}

/* A read counts once by itself, and is discounted by a parent that needs no Proc of it. */
static int other_uses_in(const Census *census, Node *node) {
  pm_constant_id_t name = census->name;
  switch (node->type) {
  case PM_LOCAL_VARIABLE_READ_NODE: return is_read_of(node, name);
  case PM_LOCAL_VARIABLE_WRITE_NODE: return AS(local_variable_write, node)->name == name;
  case PM_LOCAL_VARIABLE_TARGET_NODE: return AS(local_variable_target, node)->name == name;
  case PM_LOCAL_VARIABLE_OR_WRITE_NODE: return AS(local_variable_or_write, node)->name == name;
  case PM_LOCAL_VARIABLE_AND_WRITE_NODE: return AS(local_variable_and_write, node)->name == name;
  case PM_LOCAL_VARIABLE_OPERATOR_WRITE_NODE: return AS(local_variable_operator_write, node)->name == name;
  case PM_CALL_NODE: return exposes_locals(census->c, AS(call, node)->name);
  case PM_BLOCK_ARGUMENT_NODE: return -is_read_of(AS(block_argument, node)->expression, name);
  case PM_IF_NODE: return -is_read_of(AS(if, node)->predicate, name);
  case PM_UNLESS_NODE: return -is_read_of(AS(unless, node)->predicate, name);
  default: return 0;
  }
}

static pm_visit_result_t count_uses(Node *node, void *census) {
  check_stack();
  ((Census *)census)->other_uses += other_uses_in(census, node);
  return PM_VISIT_DESCEND;
}

bool block_parameter_needs_proc(Compiler *c, pm_constant_id_t name) {
  if (c->code->kind != CODE_METHOD) return true;
  Census census = {c, name, 0};
  pm_visit_node(c->node, count_uses, &census);
  c->code->parameters.block_is_lazy = census.other_uses == 0;
  return census.other_uses != 0;
}

bool is_lazy_block(Compiler *c, Node *node) {
  if (!node_is(node, PM_LOCAL_VARIABLE_READ_NODE)) return false;
  const Compiler *home = c;
  uint32_t depth = 0;
  for (; home->parent; home = home->parent) depth++;
  const Parameters *parameters = &home->code->parameters;
  Symbol name = name_of(c, AS(local_variable_read, node)->name);
  return parameters->block_is_lazy && symbol_equal(name, parameters->block_name) &&
         find_local(c, name, AS(local_variable_read, node)->depth).depth == depth;
}
