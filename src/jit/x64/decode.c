/* What kind of work an x86-64 instruction does, from Capstone's reading of it. */
#include "jit/instruments/instruction_set.h"

static bool is_in_group(const cs_insn *instruction, x86_insn_group group) {
  return memchr(instruction->detail->groups, group, instruction->detail->groups_count);
}

static bool mnemonic_starts(const cs_insn *instruction, const char *start) {
  return strncmp(instruction->mnemonic, start, strlen(start)) == 0;
}

/* Capstone says how each operand is accessed, but version 4 is wrong about several, such as those of `test`. */
static KindSet access_to_first_operand(const cs_insn *instruction) {
  switch (instruction->id) {
  case X86_INS_CMP:
  case X86_INS_TEST:
  case X86_INS_BT:
  case X86_INS_PUSH:
  case X86_INS_CALL:
  case X86_INS_JMP:
  case X86_INS_MUL:
  case X86_INS_IMUL:
  case X86_INS_DIV:
  case X86_INS_IDIV: return kind_bit(KIND_LOAD);
  default: break;
  }
  bool overwrites = mnemonic_starts(instruction, "mov") || mnemonic_starts(instruction, "vmov") ||
                    mnemonic_starts(instruction, "set");
  return kind_bit(KIND_STORE) | (overwrites ? 0 : kind_bit(KIND_LOAD));
}

static KindSet kinds_of_operands(const cs_insn *instruction) {
  const cs_x86 *x86 = &instruction->detail->x86;
  KindSet kinds = 0;
  for (uint8_t i = 0; i < x86->op_count; i++) {
    const cs_x86_op *operand = &x86->operands[i];
    if (operand->type == X86_OP_MEM) kinds |= i ? kind_bit(KIND_LOAD) : access_to_first_operand(instruction);
    if (operand->type == X86_OP_REG && operand->reg >= X86_REG_XMM0 && operand->reg <= X86_REG_XMM31)
      kinds |= kind_bit(KIND_FLOAT);
  }
  return kinds;
}

static KindSet kinds_of_instruction(const cs_insn *instruction) {
  if (instruction->id == X86_INS_NOP) return kind_bit(KIND_NOP);
  if (instruction->id == X86_INS_LEA) return 0;
  KindSet kinds = kinds_of_operands(instruction);
  if (instruction->id == X86_INS_PUSH) kinds |= kind_bit(KIND_STORE);
  if (instruction->id == X86_INS_POP) kinds |= kind_bit(KIND_LOAD);
  if (is_in_group(instruction, X86_GRP_JUMP) || is_in_group(instruction, X86_GRP_RET)) kinds |= kind_bit(KIND_BRANCH);
  if (is_in_group(instruction, X86_GRP_CALL)) kinds |= kind_bit(KIND_CALL);
  return kinds;
}

const InstructionSet instruction_set = {CS_ARCH_X86, CS_MODE_64, kinds_of_instruction};
