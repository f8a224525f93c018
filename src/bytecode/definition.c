/* The constructs that open a scope (blocks, methods and class bodies), with `alias` and `undef`. */
#include "bytecode/compiler.h"
#include "object/array.h"
#include "object/string.h"

static Code *compile_body(Compiler *c, const void *body) {
  cover_calls(c);
  uint32_t start = next_pc(c);
  compile_into(c, body, RETURNED);
  place_back_edge(c, &c->redo, start);
  return end_scope(c);
}

static Code *compile_scope(Compiler *c, const pm_constant_id_list_t *locals, Node *parameters, Node *body) {
  declare_parameters(c, parameters);
  declare_locals(c, locals, parameters, body);
  if (c->code->kind == CODE_METHOD && c->code->parameters.block_name.id) note_block_use(c);
  compile_prologue(c, parameters);
  return compile_body(c, body);
}

static void begin_block(Compiler *block, Compiler *parent, Node *node) {
  begin_scope(block, parent->unit, parent, CODE_BLOCK, parent->code->name, node);
}

void push_literal_block(Compiler *c, Call *call, const pm_block_node_t *node) {
  Compiler block;
  begin_block(&block, c, &node->base);
  uint32_t child = add_child(c, compile_scope(&block, &node->locals, node->parameters, node->body));
  attach_literal_block(c, call, child, block.breaks);
}

void compile_lambda(Compiler *c, const pm_lambda_node_t *node, Register destination) {
  Compiler block;
  begin_block(&block, c, &node->base);
  block.is_lambda = true;
  Register literal = new_temporary(c);
  emit_op(c, OP_BLOCK, literal, 0, 0, add_child(c, compile_scope(&block, &node->locals, node->parameters, node->body)));
  emit_op(c, OP_MAKE_PROC, destination, literal, 1, 0);
}

/* Returns the targets that take one parameter each; empty if the one parameter is an Array of all the values. */
static pm_node_list_t declare_loop_parameters(Compiler *c, const pm_for_node_t *node) {
  Parameters *parameters = &c->code->parameters;
  pm_node_list_t targets = {.size = 1, .nodes = (pm_node_t **)&node->index};
  if (node_is(node->index, PM_MULTI_TARGET_NODE)) {
    const pm_multi_target_node_t *multiple = AS(multi_target, node->index);
    parameters->spreads_array = true;
    parameters->has_rest = node_is(multiple->rest, PM_SPLAT_NODE);
    targets = parameters->has_rest ? (pm_node_list_t){0} : multiple->lefts;
  }
  parameters->required = (uint16_t)targets.size;
  parameters->count = parameters->required + parameters->has_rest;
  parameters->is_simple = !parameters->has_rest;
  while (c->code->local_count < parameters->count) declare_local(c, NO_SYMBOL);
  return targets;
}

static Code *compile_loop_body(Compiler *c, const pm_for_node_t *node) {
  NodeList targets = declare_loop_parameters(c, node);
  declare_locals(c, NULL, node->index, (Node *)node->statements);
  for (Register slot = 1; slot <= c->code->parameters.count; slot++) {
    Register value = c->code->has_env ? push_local(c, (Local){.slot = slot}) : slot;
    assign_to_target(c, targets.size ? targets.nodes[slot - 1] : node->index, value);
  }
  return compile_body(c, node->statements);
}

void compile_for(Compiler *c, const pm_for_node_t *node, Register destination) {
  Call call = {.info.name = SYM("each"), .first = push_node(c, node->collection)};
  Compiler block;
  begin_block(&block, c, &node->base);
  block.shares_locals = true;
  uint32_t child = add_child(c, compile_loop_body(&block, node));
  attach_literal_block(c, &call, child, block.breaks);
  finish_call(c, OP_SEND, &call, destination);
}

/* compile.c has moved it to the start of the program. */
void compile_begin_block(Compiler *c, UNUSED const pm_pre_execution_node_t *node, Register destination) {
  load_value(c, destination, VALUE_NIL);
}

/* It is registered the first time it is reached, which an Array among the literals records. */
void compile_end_block(Compiler *c, const pm_post_execution_node_t *node, Register destination) {
  Label registered = {0};
  Register seen = new_temporary(c);
  Register record = push_value(c, array_new());
  emit_op(c, OP_ARRAY_AT, seen, record, push_value(c, value_from_int(0)), 0);
  jump_on(c, OP_JUMP_IF, seen, &registered);
  call_runtime(c, RUNTIME_APPEND_ITEMS, DISCARDED, record);
  Call call = {.info.name = SYM("at_exit"), .first = push_value(c, (Value)classes.kernel)};
  Compiler block;
  begin_block(&block, c, &node->base);
  block.shares_locals = true;
  attach_literal_block(c, &call, add_child(c, compile_scope(&block, NULL, NULL, (Node *)node->statements)), false);
  finish_call(c, OP_SEND, &call, DISCARDED);
  place_label(c, &registered);
  load_value(c, destination, VALUE_NIL);
}

static void push_child(Compiler *c, Code *child) { push_value(c, value_from_int(add_child(c, child))); }

void compile_def(Compiler *c, const pm_def_node_t *node, Register destination) {
  Register first = c->next_register;
  if (node->receiver) push_node(c, node->receiver);
  Compiler method;
  begin_scope(&method, c->unit, NULL, CODE_METHOD, name_of(c, node->name), &node->base);
  push_child(c, compile_scope(&method, &node->locals, (Node *)node->parameters, node->body));
  call_runtime(c, node->receiver ? RUNTIME_DEFINE_SINGLETON_METHOD : RUNTIME_DEFINE_METHOD, destination, first);
}

/* The module is in the last temporary. */
static void run_body(Compiler *c, Symbol label, const pm_constant_id_list_t *locals, Node *body, Register destination) {
  Register module = c->next_register - 1;
  Compiler inner;
  begin_scope(&inner, c->unit, NULL, CODE_CLASS, label, c->node);
  push_child(c, compile_scope(&inner, locals, NULL, body));
  call_runtime(c, RUNTIME_RUN_BODY, destination, module);
}

static Symbol body_label(Compiler *c, const char *keyword, pm_constant_id_t name) {
  Value label = string_printf("<%s:%s>", keyword, symbol_text(name_of(c, name)));
  return symbol_intern(string_bytes(label), (size_t)string_bytesize(label), c->unit->encoding);
}

static Register push_module_name(Compiler *c, Node *path, pm_constant_id_t name) {
  bool is_scoped = node_is(path, PM_CONSTANT_PATH_NODE);
  Register first = is_scoped ? push_path_base(c, AS(constant_path, path)->parent)
                             : reduce_by_runtime(c, RUNTIME_CONSTANT_BASE, c->next_register);
  push_name(c, name);
  push_value(c, value_from_bool(is_scoped));
  return first;
}

void compile_class(Compiler *c, const pm_class_node_t *node, Register destination) {
  Register first = push_module_name(c, node->constant_path, node->name);
  if (node->superclass) push_node(c, node->superclass);
  reduce_by_runtime(c, RUNTIME_OPEN_CLASS, first);
  run_body(c, body_label(c, "class", node->name), &node->locals, node->body, destination);
}

void compile_module(Compiler *c, const pm_module_node_t *node, Register destination) {
  reduce_by_runtime(c, RUNTIME_OPEN_MODULE, push_module_name(c, node->constant_path, node->name));
  run_body(c, body_label(c, "module", node->name), &node->locals, node->body, destination);
}

static Code *compile_singleton_body(Compiler *c, const pm_singleton_class_node_t *node) {
  c->is_singleton_body = true;
  declare_parameters(c, NULL);
  declare_locals(c, &node->locals, NULL, node->body);
  Register value = push_node(c, node->body);
  if (c->returns) emit_op(c, OP_NEW_ARRAY, value, value, 1, 0);
  deliver(c, RETURNED, value);
  return end_scope(c);
}

/* A `return` in the body is passed out as its result, and made again here: see wrap_returned. */
void compile_singleton_class(Compiler *c, const pm_singleton_class_node_t *node, Register destination) {
  Register result = reduce_by_runtime(c, RUNTIME_OPEN_SINGLETON_CLASS, push_node(c, node->expression));
  Compiler inner;
  begin_scope(&inner, c->unit, NULL, CODE_CLASS, SYM("singleton class"), c->node);
  push_child(c, compile_singleton_body(&inner, node));
  reduce_by_runtime(c, RUNTIME_RUN_BODY, result);
  if (inner.returns) {
    Label ended = {0};
    Register has_returned = push_value(c, value_from_int(1));
    emit_op(c, OP_ARRAY_AT, has_returned, result, has_returned, 0);
    emit_op(c, OP_ARRAY_AT, result, result, push_value(c, value_from_int(0)), 0);
    jump_on(c, OP_JUMP_UNLESS, has_returned, &ended);
    emit_return(c, result);
    place_label(c, &ended);
  }
  deliver(c, destination, result);
}

void compile_alias(Compiler *c, const pm_alias_method_node_t *node, Register destination) {
  Register first = push_node(c, node->new_name);
  push_node(c, node->old_name);
  call_runtime(c, RUNTIME_ALIAS_METHOD, destination, first);
}

static Register push_global_name(Compiler *c, Node *node) {
  return push_name(c, node_is(node, PM_BACK_REFERENCE_READ_NODE) ? AS(back_reference_read, node)->name
                                                                 : AS(global_variable_read, node)->name);
}

void compile_global_alias(Compiler *c, const pm_alias_global_variable_node_t *node, Register destination) {
  if (node_is(node->new_name, PM_NUMBERED_REFERENCE_READ_NODE))
    compile_error(c, "can't make alias for the number variables");
  Register first = push_global_name(c, node->new_name);
  push_global_name(c, node->old_name);
  call_runtime(c, RUNTIME_ALIAS_GLOBAL, destination, first);
}

void compile_undef(Compiler *c, const pm_undef_node_t *node, Register destination) {
  EACH_NODE (name, &node->names) call_runtime(c, RUNTIME_UNDEFINE_METHOD, DISCARDED, push_node(c, name));
  load_value(c, destination, VALUE_NIL);
}
