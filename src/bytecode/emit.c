/* Appending instructions and table entries to a Code, handing out temporaries, and resolving jumps. */
#include "bytecode/compiler.h"
#include "object/string.h"

Symbol name_of(Compiler *c, pm_constant_id_t id) {
  Unit *unit = c->unit;
  if (!unit->names[id].id) {
    const pm_constant_t *constant = pm_parser_constant(unit->parser, id);
    unit->names[id] =
        symbol_intern((const char *)pm_constant_start(constant), pm_constant_length(constant), unit->encoding);
  }
  return unit->names[id];
}

/* A call in a chain that spans lines is on the line of its name. */
pm_line_column_t place_at(const Compiler *c, uint32_t offset) {
  const pm_parser_t *parser = c->unit->parser;
  return pm_line_offset_list_line_column(pm_parser_line_offsets(parser), offset, pm_parser_start_line(parser));
}

int32_t line_of(const Compiler *c, Node *node) {
  bool has_message = node_is(node, PM_CALL_NODE) && AS(call, node)->message_loc.length;
  return line_at(c, has_message ? AS(call, node)->message_loc.start : node->location.start);
}

/* What runs first, where that may be on another line. */
static Node *leading_part(Node *node) {
  switch (node->type) {
  case PM_IF_NODE: return AS(if, node)->predicate;
  case PM_UNLESS_NODE: return AS(unless, node)->predicate;
  case PM_MULTI_WRITE_NODE: return AS(multi_write, node)->value;
  case PM_CASE_NODE: return AS(case, node)->predicate ? node : AS(case, node)->conditions.nodes[0];
  default: return node;
  }
}

void note_statement(Compiler *c, Node *node) {
  Code *code = c->code;
  if (!node || !(node->flags & PM_NODE_FLAG_NEWLINE) || code->is_core || !c->is_reachable) return;
  if (node_is(node, PM_BEGIN_NODE)) return;
  Statement statement = {next_pc(c), line_at(c, leading_part(node)->location.start)};
  if (code->statements.count && VECTOR_LAST(&code->statements).start == statement.start) code->statements.count--;
  if (code->statements.count && VECTOR_LAST(&code->statements).line == statement.line) return;
  VECTOR_PUSH(&code->statements, statement);
  cover_line(c, statement.line);
}

Register new_temporary(Compiler *c) {
  if (c->next_register >= UINT16_MAX) compile_error(c, "too many variables and temporary values in one scope");
  if (c->next_register == c->code->register_count) c->code->register_count++;
  return c->next_register++;
}

Register register_for(Compiler *c, Register destination) { return destination >= 0 ? destination : new_temporary(c); }

/* The others never show in a backtrace. */
static bool needs_position(Opcode op) {
  switch (op) {
  case OP_MOVE:
  case OP_LOAD_IMMEDIATE:
  case OP_LOAD_LITERAL:
  case OP_GET_CAPTURED:
  case OP_SET_CAPTURED:
  case OP_GET_OUTER:
  case OP_SET_OUTER:
  case OP_GET_VARIABLE:
  case OP_JUMP:
  case OP_JUMP_IF:
  case OP_JUMP_UNLESS: return false;
  default: return true;
  }
}

static void note_position(Compiler *c) {
  Code *code = c->code;
  if (code->positions.count && VECTOR_LAST(&code->positions).node_id == c->node->node_id) return;
  VECTOR_PUSH(&code->positions, (SourcePosition){next_pc(c), line_of(c, c->node), c->node->node_id});
}

static bool goes_on(Opcode op) {
  return op != OP_JUMP && op != OP_LOOP && op != OP_RETURN && op != OP_BREAK && op != OP_RETURN_OUTER &&
         op != OP_RETHROW;
}

void emit_op(Compiler *c, Opcode op, Register a, int32_t b, int32_t operand_c, uint32_t x) {
  if (!c->is_reachable) return;
  ASSERT(a >= 0 && b >= 0 && operand_c >= 0, "an operand is not a register");
  if (needs_position(op)) note_position(c);
  VECTOR_PUSH(&c->code->instructions, (Instruction){op, (uint16_t)a, (uint16_t)b, (uint16_t)operand_c, x});
  c->is_reachable = goes_on(op);
}

void deliver(Compiler *c, Register destination, Register source) {
  if (destination == RETURNED)
    emit_op(c, OP_RETURN, source, 0, 0, 0);
  else if (destination != DISCARDED && destination != source)
    emit_op(c, OP_MOVE, destination, source, 0, 0);
}

uint32_t add_literal(Compiler *c, Value value) {
  VECTOR_PUSH(&c->code->literals, value);
  heap_note_write(c->code);
  return c->code->literals.count - 1;
}

static bool fits_instruction(Value value) {
  if (value_is_fixnum(value)) return fits_int32((int64_t)value);
  return value == VALUE_NIL || value == VALUE_TRUE || value == VALUE_FALSE;
}

void load_value(Compiler *c, Register destination, Value value) {
  if (destination == DISCARDED || !c->is_reachable) return;
  Register r = register_for(c, destination);
  if (fits_instruction(value))
    emit_op(c, OP_LOAD_IMMEDIATE, r, 0, 0, (uint32_t)value);
  else
    emit_op(c, OP_LOAD_LITERAL, r, 0, 0, add_literal(c, value));
  deliver(c, destination, r);
}

uint32_t add_call(Compiler *c, CallInfo call) {
  if (c->is_reachable) VECTOR_PUSH(&c->code->calls, call);
  return c->code->calls.count - 1;
}

void emit_named(Compiler *c, Opcode op, Register a, Register b, Symbol name) {
  if (!c->is_reachable) return;
  Code *code = c->code;
  uint32_t index = 0;
  if (op_info[op].x == ARG_VARIABLE) {
    index = code->variables.count;
    VECTOR_PUSH(&code->variables, name);
  } else if (op_info[op].x == ARG_CONSTANT) {
    index = code->constants.count;
    VECTOR_PUSH(&code->constants, name);
  } else {
    index = code->globals.count;
    VECTOR_PUSH(&code->globals, name);
  }
  emit_op(c, op, a, b, 0, index);
}

Register push_value(Compiler *c, Value value) {
  Register r = new_temporary(c);
  load_value(c, r, value);
  return r;
}

Register push_copy(Compiler *c, Register source) {
  Register r = new_temporary(c);
  deliver(c, r, source);
  return r;
}

Register push_node(Compiler *c, Node *node) {
  Register r = new_temporary(c);
  compile_into(c, node, r);
  return r;
}

Register push_name(Compiler *c, pm_constant_id_t name) { return push_value(c, value_from_symbol(name_of(c, name))); }

void call_runtime(Compiler *c, RuntimeFunction function, Register destination, Register first) {
  int32_t count = c->next_register - first;
  if (count == 0) new_temporary(c);
  emit_op(c, OP_RUNTIME, destination >= 0 ? destination : first, first, count, function);
  if (destination == RETURNED) deliver(c, RETURNED, first);
  c->next_register = first;
}

Register reduce_by_runtime(Compiler *c, RuntimeFunction function, Register first) {
  call_runtime(c, function, first, first);
  return new_temporary(c);
}

static int32_t new_counter(Compiler *c) { return (int32_t)(c->code->counter_count++ & UINT16_MAX); }

void jump_on(Compiler *c, Opcode op, Register tested, Label *label) {
  if (!c->is_reachable) return;
  emit_op(c, op, tested, op == OP_JUMP ? 0 : new_counter(c), 0, label->last_use);
  label->last_use = next_pc(c);
}

void jump_to(Compiler *c, Label *label) { jump_on(c, OP_JUMP, 0, label); }

void jump_back(Compiler *c, uint32_t target) {
  if (c->is_reachable) emit_op(c, OP_LOOP, 0, new_counter(c), 0, target);
}

void place_label(Compiler *c, Label *label) {
  while (label->last_use) {
    Instruction *jump = &c->code->instructions.items[label->last_use - 1];
    label->last_use = jump->x;
    jump->x = next_pc(c);
    c->is_reachable = true;
  }
}

void place_back_edge(Compiler *c, Label *label, uint32_t target) {
  if (!label->last_use) return;
  Label after = {0};
  jump_to(c, &after);
  place_label(c, label);
  jump_back(c, target);
  place_label(c, &after);
}
