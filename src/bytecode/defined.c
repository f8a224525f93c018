/* `defined?`. Receivers have to be evaluated to be asked about, and an exception from one means "no". */
#include "bytecode/compiler.h"
#include "object/string.h"

static const char *require_defined(Compiler *c, Node *node, Label *undefined);

static void require_by_runtime(Compiler *c, RuntimeFunction test, Register first, Label *undefined) {
  call_runtime(c, test, first, first);
  jump_on(c, OP_JUMP_UNLESS, first, undefined);
}

static void require_all(Compiler *c, NodeList *nodes, Label *undefined) {
  EACH_NODE (node, nodes) require_defined(c, node, undefined);
}

static Register push_defined_value(Compiler *c, Node *node, Label *undefined);

/* Leaves the receiver as the last temporary. */
static Register require_method(Compiler *c, const pm_call_node_t *node, Label *undefined) {
  require_all(c, argument_list(node->arguments), undefined);
  Register receiver = node->receiver ? push_defined_value(c, node->receiver, undefined) : push_copy(c, SELF);
  Register first = push_copy(c, receiver);
  push_name(c, node->name);
  push_copy(c, SELF);
  push_value(c, value_from_bool(!node->receiver));
  require_by_runtime(c, RUNTIME_HAS_METHOD, first, undefined);
  return receiver;
}

static bool is_plain_call(Node *node) {
  return node_is(node, PM_CALL_NODE) && !node_is(AS(call, node)->block, PM_BLOCK_NODE);
}

/* Each call of a chain is made only once. */
static Register push_defined_value(Compiler *c, Node *node, Label *undefined) {
  check_stack();
  if (!is_plain_call(node) || node_has(node, PM_CALL_NODE_FLAGS_SAFE_NAVIGATION)) {
    require_defined(c, node, undefined);
    return push_node(c, node);
  }
  Register result = require_method(c, AS(call, node), undefined);
  compile_call_on(c, AS(call, node), result);
  c->next_register = result + 1;
  return result;
}

static void require_path(Compiler *c, const pm_constant_path_node_t *node, Label *undefined) {
  Register first = node->parent ? push_defined_value(c, node->parent, undefined) : push_path_base(c, NULL);
  push_name(c, node->name);
  require_by_runtime(c, RUNTIME_HAS_SCOPED, first, undefined);
}

static void require_variable(Compiler *c, pm_constant_id_t name, Label *undefined) {
  Register first = push_copy(c, SELF);
  push_name(c, name);
  require_by_runtime(c, RUNTIME_HAS_VARIABLE, first, undefined);
}

static void require_block(Compiler *c, Label *undefined) {
  note_block_use(c);
  Register block = new_temporary(c);
  load_method_block(c, block);
  jump_on(c, OP_JUMP_UNLESS, block, undefined);
}

static void require_parts(Compiler *c, Node *node, Label *undefined) {
  switch (node->type) {
  case PM_ARRAY_NODE: require_all(c, &AS(array, node)->elements, undefined); break;
  case PM_HASH_NODE: require_all(c, &AS(hash, node)->elements, undefined); break;
  case PM_KEYWORD_HASH_NODE: require_all(c, &AS(keyword_hash, node)->elements, undefined); break;
  case PM_SPLAT_NODE: require_defined(c, AS(splat, node)->expression, undefined); break;
  case PM_ASSOC_SPLAT_NODE: require_defined(c, AS(assoc_splat, node)->value, undefined); break;
  case PM_ASSOC_NODE:
    require_defined(c, AS(assoc, node)->key, undefined);
    require_defined(c, AS(assoc, node)->value, undefined);
    break;
  default: break;
  }
}

static const char *require_unwrapped(Compiler *c, Node *node, Label *undefined) {
  switch (node ? node->type : PM_NIL_NODE) {
  case PM_NIL_NODE: return "nil";
  case PM_SELF_NODE: return "self";
  case PM_TRUE_NODE: return "true";
  case PM_FALSE_NODE: return "false";
  case PM_LOCAL_VARIABLE_READ_NODE:
  case PM_IT_LOCAL_VARIABLE_READ_NODE: return "local-variable";
  case PM_MULTI_WRITE_NODE: return "assignment";
  case PM_MATCH_WRITE_NODE: return require_defined(c, (Node *)AS(match_write, node)->call, undefined);
  case PM_INSTANCE_VARIABLE_READ_NODE:
    require_variable(c, AS(instance_variable_read, node)->name, undefined);
    return "instance-variable";
  case PM_CLASS_VARIABLE_READ_NODE:
    require_by_runtime(c, RUNTIME_HAS_CLASS_VARIABLE, push_name(c, AS(class_variable_read, node)->name), undefined);
    return "class variable";
  case PM_GLOBAL_VARIABLE_READ_NODE:
    require_by_runtime(c, RUNTIME_HAS_GLOBAL, push_name(c, AS(global_variable_read, node)->name), undefined);
    return "global-variable";
  case PM_BACK_REFERENCE_READ_NODE:
  case PM_NUMBERED_REFERENCE_READ_NODE:
    jump_on(c, OP_JUMP_UNLESS, push_node(c, node), undefined);
    return "global-variable";
  case PM_CONSTANT_READ_NODE:
    require_by_runtime(c, RUNTIME_HAS_CONSTANT, push_name(c, AS(constant_read, node)->name), undefined);
    return "constant";
  case PM_CONSTANT_PATH_NODE: require_path(c, AS(constant_path, node), undefined); return "constant";
  case PM_YIELD_NODE: require_block(c, undefined); return "yield";
  case PM_SUPER_NODE:
  case PM_FORWARDING_SUPER_NODE: require_by_runtime(c, RUNTIME_HAS_SUPER, c->next_register, undefined); return "super";
  case PM_CALL_NODE:
    if (!is_plain_call(node)) return "expression";
    require_method(c, AS(call, node), undefined);
    return "method";
  default: require_parts(c, node, undefined); return is_assignment(node) ? "assignment" : "expression";
  }
}

/* Jumps to `undefined` unless the node is defined, and returns what it is. */
static const char *require_defined(Compiler *c, Node *node, Label *undefined) {
  check_stack();
  Register first_free = c->next_register;
  const char *description = require_unwrapped(c, unwrap(node), undefined);
  c->next_register = first_free;
  return description;
}

static bool may_run_code(Node *node) {
  return node_is(node, PM_CALL_NODE)
             ? AS(call, node)->receiver || AS(call, node)->arguments
             : node_is(node, PM_CONSTANT_PATH_NODE) || node_is(node, PM_ARRAY_NODE) || node_is(node, PM_HASH_NODE);
}

void compile_defined(Compiler *c, const pm_defined_node_t *node, Register destination) {
  if (destination == DISCARDED) return;
  Label undefined = {0};
  Label done = {0};
  Enclosure covered = {0};
  bool is_covered = may_run_code(unwrap(node->value));
  if (is_covered) open_handler(c, &covered, HANDLER_RESCUE, new_temporary(c));
  const char *description = require_defined(c, node->value, &undefined);
  if (is_covered) close_handler(c, &covered);
  load_value(c, destination,
             string_deduplicated(string_new(description, (int64_t)strlen(description), ENCODING_US_ASCII)));
  jump_to(c, &done);
  place_handler(c, &covered);
  place_label(c, &undefined);
  load_value(c, destination, VALUE_NIL);
  place_label(c, &done);
}
