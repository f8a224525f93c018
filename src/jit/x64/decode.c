/* Decoding x86-64 through Capstone. It is loaded only when asked for, as linking it would slow every start. */
#include "jit/instruments/decode.h"

#include <capstone/capstone.h>
#include <dlfcn.h>

#define LOOK_UP(library, name) ((__typeof__(name) *)dlsym(library, #name))

static csh handle;
static cs_insn *instruction;
static __typeof__(cs_disasm_iter) *read_instruction;

const char *decoder_load(void) {
  if (instruction) return NULL;
  void *library = dlopen(RUTILE_CAPSTONE_LIBRARY, RTLD_LAZY);
  if (!library || LOOK_UP(library, cs_open)(CS_ARCH_X86, CS_MODE_64, &handle) != CS_ERR_OK)
    return "machine code cannot be read without " RUTILE_CAPSTONE_LIBRARY;
  LOOK_UP(library, cs_option)(handle, CS_OPT_DETAIL, CS_OPT_ON);
  read_instruction = LOOK_UP(library, cs_disasm_iter);
  instruction = LOOK_UP(library, cs_malloc)(handle);
  return NULL;
}

static bool is_in_group(x86_insn_group group) {
  return memchr(instruction->detail->groups, group, instruction->detail->groups_count);
}

static bool mnemonic_starts(const char *start) { return strncmp(instruction->mnemonic, start, strlen(start)) == 0; }

/* Capstone says how each operand is accessed, but version 4 is wrong about several, such as those of `test`. */
static KindSet access_to_first_operand(void) {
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
  bool overwrites = mnemonic_starts("mov") || mnemonic_starts("vmov") || mnemonic_starts("set");
  return kind_bit(KIND_STORE) | (overwrites ? 0 : kind_bit(KIND_LOAD));
}

static KindSet kinds_of_operands(void) {
  const cs_x86 *x86 = &instruction->detail->x86;
  KindSet kinds = 0;
  for (uint8_t i = 0; i < x86->op_count; i++) {
    const cs_x86_op *operand = &x86->operands[i];
    if (operand->type == X86_OP_MEM) kinds |= i ? kind_bit(KIND_LOAD) : access_to_first_operand();
    if (operand->type == X86_OP_REG && operand->reg >= X86_REG_XMM0 && operand->reg <= X86_REG_XMM31)
      kinds |= kind_bit(KIND_FLOAT);
  }
  return kinds;
}

static KindSet kinds_of_instruction(void) {
  if (instruction->id == X86_INS_NOP) return kind_bit(KIND_NOP);
  if (instruction->id == X86_INS_LEA) return 0;
  KindSet kinds = kinds_of_operands();
  if (instruction->id == X86_INS_PUSH) kinds |= kind_bit(KIND_STORE);
  if (instruction->id == X86_INS_POP) kinds |= kind_bit(KIND_LOAD);
  if (is_in_group(X86_GRP_JUMP) || is_in_group(X86_GRP_RET)) kinds |= kind_bit(KIND_BRANCH);
  if (is_in_group(X86_GRP_CALL)) kinds |= kind_bit(KIND_CALL);
  return kinds;
}

bool decoder_next(Decoder *decoder) {
  size_t size = (size_t)(decoder->end - decoder->next);
  uint64_t address = (uintptr_t)decoder->next;
  decoder->address = decoder->next;
  if (!size || decoder_load() || !read_instruction(handle, &decoder->next, &size, &address, instruction)) return false;
  decoder->mnemonic = instruction->mnemonic;
  decoder->operands = instruction->op_str;
  decoder->kinds = kind_bit(KIND_ALL) | kinds_of_instruction();
  return true;
}
