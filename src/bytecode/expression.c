/* Choosing the function that compiles a node, and the nodes that only read something. */
#include "bytecode/compiler.h"

static bool is_plain_begin(const pm_begin_node_t *node) {
  return !node->rescue_clause && !node->else_clause && !node->ensure_clause;
}

Node *unwrap(Node *node) {
  while (node) {
    switch (node->type) {
    case PM_PARENTHESES_NODE: node = AS(parentheses, node)->body; break;
    case PM_ELSE_NODE: node = (Node *)AS(else, node)->statements; break;
    case PM_EMBEDDED_STATEMENTS_NODE: node = (Node *)AS(embedded_statements, node)->statements; break;
    case PM_EMBEDDED_VARIABLE_NODE: node = AS(embedded_variable, node)->variable; break;
    case PM_IMPLICIT_NODE: node = AS(implicit, node)->value; break;
    case PM_SHAREABLE_CONSTANT_NODE: node = AS(shareable_constant, node)->write; break;
    case PM_PINNED_EXPRESSION_NODE: node = AS(pinned_expression, node)->expression; break;
    case PM_PINNED_VARIABLE_NODE: node = AS(pinned_variable, node)->variable; break;
    case PM_BEGIN_NODE:
      if (!is_plain_begin(AS(begin, node))) return node;
      node = (Node *)AS(begin, node)->statements;
      break;
    case PM_STATEMENTS_NODE:
      if (AS(statements, node)->body.size > 1) return node;
      node = AS(statements, node)->body.size ? AS(statements, node)->body.nodes[0] : NULL;
      break;
    default: return node;
    }
  }
  return NULL;
}

static int destinations_of(Node *node) {
#define AS_CASE(type, kind, function, destinations) \
  case PM_##type##_NODE: return destinations;
  switch (node->type) {
    NODE_COMPILERS(AS_CASE) // NOLINT(bugprone-branch-clone)
  default: return TO_LOCAL | TO_NOWHERE;
  }
#undef AS_CASE
}

static void dispatch(Compiler *c, Node *node, Register destination) {
#define AS_CASE(type, kind, function, destinations) \
  case PM_##type##_NODE: compile_##function(c, (const void *)node, destination); break;
  switch (node->type) {
    NODE_COMPILERS(AS_CASE)
  default:
    if (!is_assignment(node)) raise_not_built(pm_node_type(node->type));
    compile_assignment(c, node, destination);
  }
#undef AS_CASE
}

static int kind_of_destination(const Compiler *c, Register destination) {
  if (destination == DISCARDED) return TO_NOWHERE;
  if (destination == RETURNED) return TO_CALLER;
  return is_temporary(c, destination) ? TO_TEMPORARY : TO_LOCAL;
}

void compile_into(Compiler *c, const void *any_node, Register destination) {
  check_stack();
  Node *node = unwrap(any_node);
  Node *outer = c->node;
  Register first_free = c->next_register;
  if (node) c->node = node;
  note_statement(c, node);
  Value value = constant_value(c, node);
  int kind = kind_of_destination(c, destination);
  if (value != VALUE_UNDEF)
    load_value(c, destination, value);
  else if ((destinations_of(node) & kind) == kind)
    dispatch(c, node, destination);
  else
    deliver(c, destination, compile_operand(c, node));
  c->next_register = first_free;
  c->node = outer;
}

static Local local_read_by(Compiler *c, Node *node) {
  if (node_is(node, PM_LOCAL_VARIABLE_READ_NODE))
    return find_local(c, name_of(c, AS(local_variable_read, node)->name), AS(local_variable_read, node)->depth);
  Local it = {.slot = 1};
  for (; c->shares_locals; c = c->parent) it.depth++;
  return it;
}

Register compile_operand(Compiler *c, Node *node) {
  node = unwrap(node);
  if (node_is(node, PM_SELF_NODE)) return SELF;
  if (!node_is(node, PM_LOCAL_VARIABLE_READ_NODE) && !node_is(node, PM_IT_LOCAL_VARIABLE_READ_NODE))
    return push_node(c, node);
  Local local = local_read_by(c, node);
  return is_in_register(c, local) ? local.slot : push_local(c, local);
}

void compile_statements(Compiler *c, const pm_statements_node_t *node, Register destination) {
  for (size_t i = 0; i < node->body.size; i++)
    compile_into(c, node->body.nodes[i], i + 1 == node->body.size ? destination : DISCARDED);
}

void compile_self(Compiler *c, UNUSED const pm_self_node_t *node, Register destination) {
  deliver(c, destination, SELF);
}

void compile_local_read(Compiler *c, const pm_local_variable_read_node_t *node, Register destination) {
  read_local(c, local_read_by(c, &node->base), destination);
}

void compile_it(Compiler *c, const pm_it_local_variable_read_node_t *node, Register destination) {
  read_local(c, local_read_by(c, &node->base), destination);
}

void compile_variable_read(Compiler *c, const pm_instance_variable_read_node_t *node, Register destination) {
  emit_named(c, OP_GET_VARIABLE, destination, 0, name_of(c, node->name));
}

void compile_global_read(Compiler *c, const pm_global_variable_read_node_t *node, Register destination) {
  emit_named(c, OP_GET_GLOBAL, destination, 0, name_of(c, node->name));
}

void compile_class_variable_read(Compiler *c, const pm_class_variable_read_node_t *node, Register destination) {
  call_runtime(c, RUNTIME_GET_CLASS_VARIABLE, destination, push_name(c, node->name));
}

bool names_primitives(Compiler *c, Node *node) {
  return c->code->is_core && node_is(node, PM_CONSTANT_READ_NODE) &&
         symbol_equal(name_of(c, AS(constant_read, node)->name), SYM("Primitive"));
}

void compile_constant_read(Compiler *c, const pm_constant_read_node_t *node, Register destination) {
  if (names_primitives(c, &node->base))
    load_value(c, destination, (Value)classes.primitive);
  else
    emit_named(c, OP_GET_CONSTANT, destination, 0, name_of(c, node->name));
}

Register push_path_base(Compiler *c, Node *parent) {
  return parent ? push_node(c, parent) : push_value(c, (Value)classes.object);
}

void compile_constant_path(Compiler *c, const pm_constant_path_node_t *node, Register destination) {
  emit_named(c, OP_GET_SCOPED, destination, push_path_base(c, node->parent), name_of(c, node->name));
}

void compile_back_reference(Compiler *c, const pm_back_reference_read_node_t *node, Register destination) {
  emit_named(c, OP_GET_GLOBAL, destination, 0, name_of(c, node->name));
}

/* Prism makes the number 0 when it is too large for any match. */
void compile_numbered_reference(Compiler *c, const pm_numbered_reference_read_node_t *node, Register destination) {
  if (node->number)
    call_runtime(c, RUNTIME_MATCH_GROUP, destination, push_value(c, value_from_int(node->number)));
  else
    load_value(c, destination, VALUE_NIL);
}
