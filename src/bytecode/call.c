/* Method calls, `super` and `yield`, and the calls that have opcodes of their own. */
#include "bytecode/compiler.h"

/* OP_SEND if it has no opcode. */
static Opcode binary_opcode(Symbol name) {
#define AS_TEST(opcode, text) \
  if (symbol_equal(name, SYM(text))) return OP_##opcode;
  BINARY_OPERATORS(AS_TEST)
#undef AS_TEST
  return OP_SEND;
}

static Opcode unary_opcode(Symbol name) {
  if (symbol_equal(name, SYM("!"))) return OP_NOT;
  return symbol_equal(name, SYM("nil?")) ? OP_IS_NIL : OP_SEND;
}

static bool is_named(Compiler *c, const pm_call_node_t *node, Symbol name) {
  return symbol_equal(name_of(c, node->name), name);
}

static Opcode opcode_of(Compiler *c, const pm_call_node_t *node) {
  NodeList *arguments = argument_list(node->arguments);
  if (!node->receiver || node->block || node_has(node, PM_CALL_NODE_FLAGS_SAFE_NAVIGATION)) return OP_SEND;
  if (arguments->size > 2 || !has_only_plain_items(arguments)) return OP_SEND;
  if (names_primitives(c, node->receiver)) {
    if (arguments->size == 1 && is_named(c, node, SYM("array_size"))) return OP_ARRAY_SIZE;
    if (arguments->size == 2 && is_named(c, node, SYM("array_at"))) return OP_ARRAY_AT;
    if (arguments->size == 2 && is_named(c, node, SYM("hidden")) && node_is(arguments->nodes[1], PM_SYMBOL_NODE))
      return OP_GET_VARIABLE;
  }
  if (arguments->size == 0) return unary_opcode(name_of(c, node->name));
  return arguments->size == 1 ? binary_opcode(name_of(c, node->name)) : OP_SEND;
}

bool is_operator_call(Compiler *c, const pm_call_node_t *node) { return opcode_of(c, node) != OP_SEND; }

static bool has_no_operands(const pm_call_node_t *node) { return !node->arguments && !node->block; }

bool is_block_test(Compiler *c, Node *node) {
  if (!node_is(node, PM_CALL_NODE)) return false;
  const pm_call_node_t *call = AS(call, node);
  return !call->receiver && has_no_operands(call) && is_named(c, call, SYM("block_given?"));
}

void finish_call(Compiler *c, Opcode op, const Call *call, Register destination) {
  emit_op(c, op, register_for(c, destination), call->first, 0, add_call(c, call->info));
}

void emit_binary(Compiler *c, Symbol name, uint16_t flags, Register destination, Register left, Register right) {
  Call call = {.info = {.name = name, .flags = flags, .argument_count = 1}, .first = left};
  Opcode op = binary_opcode(name);
  if (op != OP_SEND) {
    emit_op(c, op, destination, left, right, add_call(c, call.info));
    return;
  }
  if (right != left + 1) {
    call.first = push_copy(c, left);
    push_copy(c, right);
  }
  finish_call(c, OP_SEND, &call, destination);
}

static CallInfo info_of(Compiler *c, const pm_call_node_t *node) {
  CallInfo info = {.name = name_of(c, node->name)};
  if (!node->receiver || node_has(node, PM_CALL_NODE_FLAGS_IGNORE_VISIBILITY)) info.flags |= CALL_ON_SELF;
  if (node_has(node, PM_CALL_NODE_FLAGS_VARIABLE_CALL)) info.flags |= CALL_LIKE_VARIABLE;
  return info;
}

static void compile_operator(Compiler *c, const pm_call_node_t *node, Opcode op, Register destination) {
  NodeList *arguments = argument_list(node->arguments);
  if (op == OP_GET_VARIABLE) {
    Register object = compile_operand(c, arguments->nodes[0]);
    emit_named(c, op, register_for(c, destination), object, symbol_value(constant_value(c, arguments->nodes[1])));
    return;
  }
  bool is_primitive = op == OP_ARRAY_SIZE || op == OP_ARRAY_AT;
  Node *left = is_primitive ? arguments->nodes[0] : node->receiver;
  Node *right = op_info[op].c == ARG_SRC ? arguments->nodes[arguments->size - 1] : NULL;
  Register b = keep_across(c, compile_operand(c, left), right);
  Register operand_c = right ? compile_operand(c, right) : 0;
  CallInfo info = info_of(c, node);
  info.argument_count = (uint16_t)arguments->size;
  emit_op(c, op, destination, b, operand_c, is_primitive ? 0 : add_call(c, info));
}

/* Allocating at the call site gives each one its own cache for `initialize`. */
static void finish_new(Compiler *c, const Call *call, Register destination) {
  Label slow = {0};
  Label done = {0};
  Register instance = new_temporary(c);
  emit_op(c, OP_ALLOCATE, instance, call->first, 0,
          add_call(c, (CallInfo){.name = call->info.name, .flags = call->info.flags & CALL_ON_SELF}));
  jump_on(c, OP_JUMP_UNLESS, instance, &slow);
  deliver(c, call->first, instance);
  Call initialize = *call;
  initialize.info.name = SYM("initialize");
  initialize.info.flags = (call->info.flags | CALL_ON_SELF) & ~CALL_LIKE_VARIABLE;
  finish_call(c, OP_SEND, &initialize, DISCARDED);
  deliver(c, destination, instance);
  jump_to(c, &done);
  place_label(c, &slow);
  finish_call(c, OP_SEND, call, destination);
  place_label(c, &done);
}

void compile_call_on(Compiler *c, const pm_call_node_t *node, Register destination) {
  Call call = {.info = info_of(c, node), .first = c->next_register - 1};
  push_arguments(c, &call, argument_list(node->arguments), node->block);
  /* The value of a `break` would be taken for that of `initialize`, and dropped. */
  if (is_named(c, node, SYM("new")) && !call.block_breaks)
    finish_new(c, &call, destination);
  else
    finish_call(c, OP_SEND, &call, destination);
}

static void compile_safe_call(Compiler *c, const pm_call_node_t *node, Register destination) {
  Label skip = {0};
  Register receiver = push_node(c, node->receiver);
  cover_safe_call(c, &node->base, receiver);
  jump_on(c, OP_JUMP_IF_NIL, receiver, &skip);
  compile_call_on(c, node, receiver);
  place_label(c, &skip);
  deliver(c, destination, receiver);
}

/* With nothing after it, the receiver can stay in whatever register it is in. */
static void compile_lone_receiver_call(Compiler *c, const pm_call_node_t *node, Register destination) {
  if (node_is(node->receiver, PM_STRING_NODE) && is_named(c, node, SYM("freeze"))) {
    Register literal = new_temporary(c);
    compile_read_only(c, node->receiver, literal);
    call_runtime(c, RUNTIME_FREEZE_LITERAL, destination, literal);
    return;
  }
  Call call = {.info = info_of(c, node), .first = node->receiver ? compile_operand(c, node->receiver) : SELF};
  finish_call(c, OP_SEND, &call, destination);
}

static void compile_send(Compiler *c, const pm_call_node_t *node, Register destination) {
  if (exposes_locals(c, node->name)) expect_return(c);
  if (node_has(node, PM_CALL_NODE_FLAGS_SAFE_NAVIGATION)) {
    compile_safe_call(c, node, destination);
  } else if (has_no_operands(node) && !is_named(c, node, SYM("new"))) {
    compile_lone_receiver_call(c, node, destination);
  } else {
    if (node->receiver)
      push_node(c, node->receiver);
    else
      push_copy(c, SELF);
    compile_call_on(c, node, destination);
  }
}

void compile_call(Compiler *c, const pm_call_node_t *node, Register destination) {
  Opcode op = opcode_of(c, node);
  if (node_has(node, PM_CALL_NODE_FLAGS_ATTRIBUTE_WRITE)) {
    compile_attribute_write(c, node, destination);
  } else if (op != OP_SEND) {
    compile_operator(c, node, op, register_for(c, destination));
  } else if (is_block_test(c, &node->base)) {
    Register block = new_temporary(c);
    load_method_block(c, block);
    emit_op(c, OP_IS_TRUTHY, register_for(c, destination), block, 0, 0);
  } else {
    compile_send(c, node, destination);
  }
}

static Call begin_super(Compiler *c, uint16_t flags) {
  note_block_use(c);
  return (Call){.info = {.name = home_code(c, NULL)->name, .flags = CALL_ON_SELF | flags}, .first = push_copy(c, SELF)};
}

static void finish_super(Compiler *c, Call *call, Register destination) {
  if (!(call->info.flags & CALL_WITH_BLOCK)) push_method_block(c, call);
  finish_call(c, OP_SUPER, call, destination);
}

void compile_super(Compiler *c, const pm_super_node_t *node, Register destination) {
  Call call = begin_super(c, 0);
  push_arguments(c, &call, argument_list(node->arguments), node->block);
  finish_super(c, &call, destination);
}

void compile_implicit_super(Compiler *c, const pm_forwarding_super_node_t *node, Register destination) {
  Call call = begin_super(c, CALL_IMPLICIT_SUPER);
  push_method_arguments(c, &call);
  if (node->block) push_literal_block(c, &call, node->block);
  finish_super(c, &call, destination);
}

void compile_yield(Compiler *c, const pm_yield_node_t *node, Register destination) {
  if (home_code(c, NULL)->kind != CODE_METHOD) compile_error(c, "Invalid yield");
  for (Compiler *at = c; at; at = at->parent) at->code->yields = true;
  note_block_use(c);
  Call call = {.info = {.name = SYM("yield")}, .first = new_temporary(c)};
  push_arguments(c, &call, argument_list(node->arguments), NULL);
  load_method_block(c, call.first);
  finish_call(c, OP_YIELD, &call, destination);
}
