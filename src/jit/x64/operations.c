/* Choosing instructions for arithmetic, memory and tests. A result may share a register with any input. */
#include "jit/x64/emitter.h"

enum { DIGIT_ROL = 0, DIGIT_SHL = 4, DIGIT_SHR = 5, DIGIT_SAR = 7, DIGIT_MUL = 4, DIGIT_IDIV = 7 };

static bool is_double(Location location) { return location >= XMM0 && location < FIRST_SLOT; }
static bool is_small(const Node *value) { return node_is_constant(value) && fits_int32(value->imm); }

Operand emitter_place(const Emitter *emitter, Location location) {
  if (location < FIRST_SLOT) return in_register(location);
  return in_memory(RSP,
                   (int64_t)((emitter->graph->outgoing_words + (uint32_t)(location - FIRST_SLOT)) * sizeof(Value)));
}

static Operand input(const Node *node, uint32_t index) {
  return node_is_constant(node->inputs[index]) ? in_pool(node->inputs[index]->imm)
                                               : in_register(node->locations[index]);
}

static void store_constant(Emitter *emitter, Operand place, int64_t bits, int width) {
  if (width == 4 || fits_int32(bits)) {
    asm_op_immediate(&emitter->as, (width == 8 ? WIDE : 0) | 0xc7, 0, place, bits, 4);
    return;
  }
  asm_load_constant(&emitter->as, OTHER_SCRATCH, bits);
  asm_op(&emitter->as, X_STORE, OTHER_SCRATCH, place);
}

void emit_move(Emitter *emitter, const Node *value, Location from, Location to) {
  Assembler *as = &emitter->as;
  if (from == to) return;
  Operand source = from == NOWHERE ? in_pool(value->imm) : emitter_place(emitter, from),
          place = emitter_place(emitter, to);
  if (is_double(to)) {
    asm_op(as, is_double(from) ? X_MOVAPS : source.kind == OPERAND_REGISTER ? X_TO_XMM : X_LOAD_DOUBLE, to, source);
  } else if (is_double(from)) {
    asm_op(as, to >= FIRST_SLOT ? X_STORE_DOUBLE : X_FROM_XMM, from, place);
  } else if (from == NOWHERE) {
    if (to >= FIRST_SLOT)
      store_constant(emitter, place, value->imm, 8);
    else
      asm_load_constant(as, to, value->imm);
  } else if (to < FIRST_SLOT) {
    asm_op(as, X_LOAD, to, source);
  } else {
    if (from >= FIRST_SLOT) asm_op(as, X_LOAD, OTHER_SCRATCH, source);
    asm_op(as, X_STORE, from >= FIRST_SLOT ? OTHER_SCRATCH : from, place);
  }
}

static void copy_input(Emitter *emitter, const Node *node, uint32_t index, int reg) {
  emit_move(emitter, node->inputs[index], node->locations[index], (Location)reg);
}

int emitter_input(Emitter *emitter, const Node *node, uint32_t index, int scratch) {
  if (node->locations[index] != NOWHERE) return node->locations[index];
  copy_input(emitter, node, index, scratch);
  return scratch;
}

/* Input `base` plus the offset, and the input after it as an index if `indexed`. May use SCRATCH. */
static Operand address_of(Emitter *emitter, const Node *node, uint32_t base, bool indexed) {
  int64_t offset = node->offset;
  if (indexed && node_is_constant(node->inputs[base + 1])) {
    offset = (int64_t)((uint64_t)offset + ((uint64_t)node->inputs[base + 1]->imm << node->scale));
    indexed = false;
  }
  if (node_is_constant(node->inputs[base])) {
    uintptr_t address = (uintptr_t)node->inputs[base]->imm + (uintptr_t)offset;
    if (!indexed && is_within_reach(address)) return at_address(address);
    asm_load_constant(&emitter->as, SCRATCH, (int64_t)address);
    return (Operand){OPERAND_MEMORY, SCRATCH, indexed ? node->locations[base + 1] : NOWHERE, indexed ? node->scale : 0,
                     0};
  }
  if (indexed) return (Operand){OPERAND_MEMORY, node->locations[base], node->locations[base + 1], node->scale, offset};
  if (fits_int32(offset)) return in_memory(node->locations[base], offset);
  asm_load_constant(&emitter->as, SCRATCH, offset);
  return (Operand){OPERAND_MEMORY, node->locations[base], SCRATCH, 0, 0};
}

/* result = input `a` op input `b`, where `result` is not b's register. */
static void apply(Emitter *emitter, const Node *node, uint32_t opcode, int result, uint32_t a, uint32_t b) {
  Assembler *as = &emitter->as;
  const Node *right = node->inputs[b];
  bool is_immediate = right->rep == REP_WORD && is_small(right);
  if (is_immediate && opcode == X_IMUL) {
    asm_op_immediate(as, WIDE | 0x69, result, input(node, a), right->imm, 4);
    return;
  }
  copy_input(emitter, node, a, result);
  if (is_immediate)
    asm_arithmetic_immediate(as, opcode, in_register(result), right->imm, 8);
  else
    asm_op(as, opcode, result, input(node, b));
}

static void emit_binary(Emitter *emitter, const Node *node, uint32_t opcode) {
  Location result = node->location, scratch = node->rep == REP_DOUBLE ? DOUBLE_SCRATCH : SCRATCH;
  if (node->locations[1] != result || node->locations[0] == result) {
    apply(emitter, node, opcode, result, 0, 1);
  } else if (node_is(node, COMMUTES)) {
    apply(emitter, node, opcode, result, 1, 0);
  } else {
    apply(emitter, node, opcode, scratch, 0, 1);
    emit_move(emitter, node, scratch, result);
  }
}

static void emit_addition(Emitter *emitter, const Node *node) {
  int64_t amount = node->op == IR_ADD ? node->inputs[1]->imm : (int64_t)(0 - (uint64_t)node->inputs[1]->imm);
  if (node_is_constant(node->inputs[1]) && fits_int32(amount) && node->locations[0] != NOWHERE &&
      node->locations[0] != node->location)
    asm_op(&emitter->as, X_LEA, node->location, in_memory(node->locations[0], amount));
  else
    emit_binary(emitter, node, node->op == IR_ADD ? X_ADD : X_SUB);
}

static void emit_shift(Emitter *emitter, const Node *node, int digit) {
  bool is_constant = node_is_constant(node->inputs[1]);
  if (!is_constant) copy_input(emitter, node, 1, RCX);
  copy_input(emitter, node, 0, node->location);
  asm_op_immediate(&emitter->as, WIDE | (is_constant ? 0xc1 : 0xd3), digit, in_register(node->location),
                   node->inputs[1]->imm & 63, is_constant);
}

/* The instruction takes rax and rdx, whose values wait in scratch registers meanwhile. */
static void emit_division(Emitter *emitter, const Node *node) {
  Assembler *as = &emitter->as;
  copy_input(emitter, node, 1, OTHER_SCRATCH);
  emit_move(emitter, node, RAX, SCRATCH);
  emit_move(emitter, node, RDX, DOUBLE_SCRATCH);
  copy_input(emitter, node, 0, RAX);
  asm_bytes(as, 0x9948, 2); /* cqo */
  asm_op(as, WIDE | 0xf7, DIGIT_IDIV, in_register(OTHER_SCRATCH));
  asm_op(as, X_TEST, RDX, in_register(RDX));
  uint32_t is_exact = asm_jump_forward(as, CC_EQUAL);
  asm_op(as, X_XOR, RDX, in_register(OTHER_SCRATCH));
  uint32_t same_signs = asm_jump_forward(as, CC_NOT_SIGN);
  asm_op(as, X_XOR, RDX, in_register(OTHER_SCRATCH));
  asm_op(as, X_ADD, RDX, in_register(OTHER_SCRATCH));
  asm_op(as, X_XOR, RDX, in_register(OTHER_SCRATCH));
  asm_arithmetic_immediate(as, X_SUB, in_register(RAX), 1, 8);
  asm_land(as, same_signs);
  asm_op(as, X_XOR, RDX, in_register(OTHER_SCRATCH));
  asm_land(as, is_exact);
  emit_move(emitter, node, node->op == IR_FLOOR_DIV ? RAX : RDX, OTHER_SCRATCH);
  emit_move(emitter, node, SCRATCH, RAX);
  emit_move(emitter, node, DOUBLE_SCRATCH, RDX);
  emit_move(emitter, node, OTHER_SCRATCH, node->location);
}

static void emit_high_product(Emitter *emitter, const Node *node) {
  ASSERT(node_is_constant(node->inputs[1]), "only divisions by a constant multiply so");
  emit_move(emitter, node, RAX, SCRATCH);
  emit_move(emitter, node, RDX, OTHER_SCRATCH);
  copy_input(emitter, node, 0, RAX);
  asm_op(&emitter->as, WIDE | 0xf7, DIGIT_MUL, input(node, 1));
  emit_move(emitter, node, RDX, node->location);
  if (node->location != RAX) emit_move(emitter, node, SCRATCH, RAX);
  if (node->location != RDX) emit_move(emitter, node, OTHER_SCRATCH, RDX);
}

static void emit_masking(Emitter *emitter, const Node *node, uint32_t opcode, int64_t mask) {
  copy_input(emitter, node, 0, node->location);
  asm_op(&emitter->as, X_LOAD_DOUBLE, DOUBLE_SCRATCH, in_pool(mask));
  asm_op(&emitter->as, opcode, node->location, in_register(DOUBLE_SCRATCH));
}

static void emit_load(Emitter *emitter, const Node *node) {
  uint32_t opcode = node->rep == REP_DOUBLE ? X_LOAD_DOUBLE
                    : node->width == 8      ? X_LOAD
                    : node->width == 4      ? X_LOAD_32
                                            : X_LOAD_8;
  asm_op(&emitter->as, opcode, node->location, address_of(emitter, node, 0, node->input_count == 2));
}

static void emit_store(Emitter *emitter, const Node *node, Operand place, int width) {
  if (width == 1) {
    copy_input(emitter, node, 0, OTHER_SCRATCH); /* Its low byte needs no prefix. */
    asm_op(&emitter->as, X_STORE_8, OTHER_SCRATCH, place);
  } else if (node_is_constant(node->inputs[0]))
    store_constant(emitter, place, node->inputs[0]->imm, width);
  else
    asm_op(&emitter->as,
           is_double(node->locations[0]) ? X_STORE_DOUBLE
           : width == 8                  ? X_STORE
                                         : X_STORE_32,
           node->locations[0], place);
}

static Cc test_bits(Emitter *emitter, const Node *node) {
  const Node *mask = node->inputs[1];
  Operand tested =
      node->width ? address_of(emitter, node, 0, false) : in_register(emitter_input(emitter, node, 0, SCRATCH));
  if (!is_small(mask))
    asm_op(&emitter->as, X_TEST, emitter_input(emitter, node, 1, OTHER_SCRATCH), tested);
  else if (mask->imm >= 0 && mask->imm <= UINT8_MAX)
    asm_op_immediate(&emitter->as, 0xf6, 0, tested, mask->imm, 1);
  else
    asm_op_immediate(&emitter->as, (node->width == 4 ? 0 : WIDE) | 0xf7, 0, tested, mask->imm, 4);
  return CC_NOT_EQUAL;
}

static Cc compare_words(Emitter *emitter, const Node *node) {
  static const Cc as_given[] = {CC_EQUAL, CC_LESS, CC_LESS_EQUAL, CC_BELOW},
                  reversed[] = {CC_EQUAL, CC_GREATER, CC_GREATER_EQUAL, CC_ABOVE};
  Assembler *as = &emitter->as;
  if (node->width) {
    asm_arithmetic_immediate(as, X_CMP, address_of(emitter, node, 0, false), node->inputs[1]->imm, node->width);
    return CC_EQUAL;
  }
  uint32_t a = node_is_constant(node->inputs[0]), b = !a;
  int left = emitter_input(emitter, node, a, SCRATCH);
  if (!is_small(node->inputs[b]))
    asm_op(as, X_CMP, left, input(node, b));
  else if (node->inputs[b]->imm == 0)
    asm_op(as, X_TEST, left, in_register(left));
  else
    asm_arithmetic_immediate(as, X_CMP, in_register(left), node->inputs[b]->imm, 8);
  return (a ? reversed : as_given)[node->condition];
}

/* Comparing them the other way round gives conditions that are false for NaN. Equality has none, so it takes a mask. */
static Cc compare_doubles(Emitter *emitter, const Node *node) {
  Assembler *as = &emitter->as;
  if (node->condition != IF_EQUAL) {
    asm_op(as, X_UCOMISD, emitter_input(emitter, node, 1, DOUBLE_SCRATCH), input(node, 0));
    return node->condition == IF_LESS ? CC_ABOVE : CC_ABOVE_EQUAL;
  }
  copy_input(emitter, node, 0, DOUBLE_SCRATCH);
  asm_op_immediate(as, X_CMPSD, DOUBLE_SCRATCH, input(node, 1), 0, 1);
  emit_move(emitter, node, DOUBLE_SCRATCH, SCRATCH);
  asm_op(as, X_TEST, SCRATCH, in_register(SCRATCH));
  return CC_NOT_EQUAL;
}

static Cc make_test(Emitter *emitter, const Node *node) {
  switch (node->test) {
  case IR_HAS_BITS: return test_bits(emitter, node);
  case IR_COMPARE: return compare_words(emitter, node);
  case IR_COMPARE_DOUBLES: return compare_doubles(emitter, node);
  case IR_STACK_IS_BELOW: asm_op(&emitter->as, X_CMP, RSP, address_of(emitter, node, 0, false)); return CC_BELOW;
  default:
    apply(emitter, node,
          node->test == IR_ADD_OVERFLOWS   ? X_ADD
          : node->test == IR_SUB_OVERFLOWS ? X_SUB
                                           : X_IMUL,
          SCRATCH, 0, 1);
    return CC_OVERFLOW;
  }
}

Cc emit_test(Emitter *emitter, const Node *node) { return make_test(emitter, node) ^ !node->sense; }

static void emit_select(Emitter *emitter, const Node *node) {
  Cc holds = emit_test(emitter, node);
  bool is_reversed = node->locations[2] == node->location;
  copy_input(emitter, node, is_reversed ? 2 : 3, node->location);
  asm_op(&emitter->as, X_CMOV | (holds ^ is_reversed), node->location, input(node, is_reversed ? 3 : 2));
}

static Cc emit_checked(Emitter *emitter, const Node *node, uint32_t opcode) {
  emit_binary(emitter, node, opcode);
  return CC_OVERFLOW;
}

Cc emit_operation(Emitter *emitter, const Node *node) {
  Assembler *as = &emitter->as;
  Location result = node->location;
  switch (node->op) {
  case IR_PHI:
  case IR_PARAMETER: break;
  case IR_MOVE: emit_move(emitter, node->inputs[0], node->locations[0], result); break;
  case IR_ADD:
  case IR_SUB: emit_addition(emitter, node); break;
  case IR_MUL: emit_binary(emitter, node, X_IMUL); break;
  case IR_AND: emit_binary(emitter, node, X_AND); break;
  case IR_OR: emit_binary(emitter, node, X_OR); break;
  case IR_XOR: emit_binary(emitter, node, X_XOR); break;
  case IR_SHL: emit_shift(emitter, node, DIGIT_SHL); break;
  case IR_SAR: emit_shift(emitter, node, DIGIT_SAR); break;
  case IR_SHR: emit_shift(emitter, node, DIGIT_SHR); break;
  case IR_ROL: emit_shift(emitter, node, DIGIT_ROL); break;
  case IR_MUL_HIGH: emit_high_product(emitter, node); break;
  case IR_SCALE_ADD: asm_op(as, X_LEA, result, address_of(emitter, node, 0, true)); break;
  case IR_FLOOR_DIV:
  case IR_FLOOR_MOD: emit_division(emitter, node); break;
  case IR_ADD_CHECKED: return emit_checked(emitter, node, X_ADD);
  case IR_SUB_CHECKED: return emit_checked(emitter, node, X_SUB);
  case IR_MUL_CHECKED: return emit_checked(emitter, node, X_IMUL);
  case IR_FADD: emit_binary(emitter, node, X_ADDSD); break;
  case IR_FSUB: emit_binary(emitter, node, X_SUBSD); break;
  case IR_FMUL: emit_binary(emitter, node, X_MULSD); break;
  case IR_FDIV: emit_binary(emitter, node, X_DIVSD); break;
  case IR_FSQRT:
    copy_input(emitter, node, 0, result);
    asm_op(as, X_SQRTSD, result, in_register(result));
    break;
  case IR_FNEG: emit_masking(emitter, node, X_XORPS, INT64_MIN); break;
  case IR_FABS: emit_masking(emitter, node, X_ANDPS, INT64_MAX); break;
  case IR_INT_TO_DOUBLE:
    asm_op(as, X_XORPS, result, in_register(result)); /* Or it would wait for the register's last value. */
    asm_op(as, X_CVTSI2SD, result, input(node, 0));
    break;
  case IR_DOUBLE_TO_INT: asm_op(as, X_CVTTSD2SI, result, input(node, 0)); break;
  case IR_BITS_TO_DOUBLE:
  case IR_DOUBLE_TO_BITS: copy_input(emitter, node, 0, result); break;
  case IR_LOAD: emit_load(emitter, node); break;
  case IR_STORE: emit_store(emitter, node, address_of(emitter, node, 1, node->input_count == 3), node->width); break;
  case IR_PUT_OUTGOING: emit_store(emitter, node, in_memory(RSP, node->imm * (int64_t)sizeof(Value)), 8); break;
  case IR_OUTGOING: asm_op(as, X_LEA, result, in_memory(RSP, node->imm * (int64_t)sizeof(Value))); break;
  case IR_SELECT: emit_select(emitter, node); break;
  case IR_EXIT_UNLESS: return emit_test(emitter, node) ^ 1;
  default: panic("the back end has no instruction for %s", ir_op_info[node->op].name);
  }
  return CC_ALWAYS;
}
