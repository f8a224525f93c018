/* Encodes seeded random instructions, and checks that Capstone reads each as what was meant and as just that long.
 * Both sides are written in one notation, in which memory is "SIZE[base+index*scale+offset]".
 *
 *   x64_encoder SEED COUNT */
#include <capstone/capstone.h>
#include <inttypes.h>
#include <stdlib.h>

#include "jit/x64/assembler.h"
#include "jit/x64/pages.h"

static uint8_t code_space[CODE_SPACE_SIZE];
uint8_t *target_code_space = code_space;
const char x64_returned_to_stale_code[1];

enum { NONE, XMM = 16, LONGEST_TEXT = 160 }; /* Any other width is that of a word register, in bytes. */
enum { MEMORY_ONLY = 1, REGISTER_ONLY = 2, IS_STORE = 4 };

typedef struct {
  uint32_t opcode;
  const char *mnemonic;
  int reg_width, operand_width, memory_size, flags;
  int digit, immediate_size; /* The digit stands for the register if that has no width. */
} Form;

// clang-format off
static const Form forms[] = {
  {X_ADD, "add", 8, 8, 8, 0, 0, 0},
  {X_OR, "or", 8, 8, 8, 0, 0, 0},
  {X_AND, "and", 8, 8, 8, 0, 0, 0},
  {X_SUB, "sub", 8, 8, 8, 0, 0, 0},
  {X_XOR, "xor", 8, 8, 8, 0, 0, 0},
  {X_CMP, "cmp", 8, 8, 8, 0, 0, 0},
  {X_TEST, "test", 8, 8, 8, IS_STORE, 0, 0},
  {X_STORE, "mov", 8, 8, 8, IS_STORE, 0, 0},
  {X_STORE_32, "mov", 4, 4, 4, IS_STORE, 0, 0},
  {X_STORE_8, "mov", 1, 1, 1, IS_STORE | MEMORY_ONLY, 0, 0},
  {X_LOAD, "mov", 8, 8, 8, 0, 0, 0},
  {X_LOAD_32, "mov", 4, 4, 4, 0, 0, 0},
  {X_LOAD_8, "movzx", 4, 1, 1, MEMORY_ONLY, 0, 0},
  {X_LEA, "lea", 8, 8, 8, MEMORY_ONLY, 0, 0},
  {X_IMUL, "imul", 8, 8, 8, 0, 0, 0},
  {X_CMOV | CC_LESS, "cmovl", 8, 8, 8, 0, 0, 0},
  {X_MOVAPS, "movaps", XMM, XMM, 16, 0, 0, 0},
  {X_XORPS, "xorps", XMM, XMM, 16, 0, 0, 0},
  {X_ANDPS, "andps", XMM, XMM, 16, 0, 0, 0},
  {X_LOAD_DOUBLE, "movsd", XMM, XMM, 8, 0, 0, 0},
  {X_STORE_DOUBLE, "movsd", XMM, XMM, 8, IS_STORE, 0, 0},
  {X_SQRTSD, "sqrtsd", XMM, XMM, 8, 0, 0, 0},
  {X_ADDSD, "addsd", XMM, XMM, 8, 0, 0, 0},
  {X_MULSD, "mulsd", XMM, XMM, 8, 0, 0, 0},
  {X_SUBSD, "subsd", XMM, XMM, 8, 0, 0, 0},
  {X_DIVSD, "divsd", XMM, XMM, 8, 0, 0, 0},
  {X_UCOMISD, "ucomisd", XMM, XMM, 8, 0, 0, 0},
  {X_CVTSI2SD, "cvtsi2sd", XMM, 8, 8, 0, 0, 0},
  {X_CVTTSD2SI, "cvttsd2si", 8, XMM, 8, 0, 0, 0},
  {X_TO_XMM, "movq", XMM, 8, 8, REGISTER_ONLY, 0, 0},
  {X_FROM_XMM, "movq", XMM, 8, 8, REGISTER_ONLY | IS_STORE, 0, 0},
  {WIDE | 0x69, "imul", 8, 8, 8, 0, 0, 4},
  {WIDE | 0xc7, "mov", NONE, 8, 8, 0, 0, 4},
  {0xc7, "mov", NONE, 4, 4, 0, 0, 4},
  {0xf6, "test", NONE, 1, 1, 0, 0, 1},
  {WIDE | 0xf7, "test", NONE, 8, 8, 0, 0, 4},
  {WIDE | 0xf7, "idiv", NONE, 8, 8, 0, 7, 0},
  {0xff, "push", NONE, 8, 8, 0, 6, 0},
};
enum { ARITHMETIC_FORMS = 6 };

static const char *const jumps[] = {"jo", "jno", "jb", "jae", "je", "jne", "jbe", "ja", "js", "jns", "jp", "jnp", "jl",
                                    "jge", "jle", "jg", "jmp"};
// clang-format on

static csh capstone;
static Assembler as;
static char meant[LONGEST_TEXT], read_back[LONGEST_TEXT];
static uint32_t start; /* Of the instruction under test. */
static bool uses_pool; /* Its address is then no part of the meaning, but its contents are. */

#define SAY(text, ...) snprintf((text) + strlen(text), LONGEST_TEXT - strlen(text), __VA_ARGS__)

/* Choosing */

static int below(int limit) { return (int)(random() % limit); }

/* Near a power of two, or anywhere below one; it fits `bits` with its sign. */
static int64_t any_number(int bits) {
  uint64_t power = (uint64_t)1 << below(bits), noise = (uint64_t)random() << 33 ^ (uint64_t)random() << 8 ^ below(256);
  uint64_t number = below(2) ? power + below(3) - 1 : noise % power;
  return (int64_t)((below(2) ? number : -number) << (64 - bits)) >> (64 - bits);
}

static int any_register(int width) { return below(16) + (width == XMM ? XMM0 : 0); }
static uintptr_t any_address(void) { return (uintptr_t)target_code_space + any_number(30); }

static Operand any_operand(int width, int flags) {
  if (flags & REGISTER_ONLY || (!(flags & MEMORY_ONLY) && !below(3))) return in_register(any_register(width));
  if (!below(5)) return below(2) ? in_pool(any_number(64)) : at_address(any_address());
  Operand operand = in_memory(any_register(8), any_number(32));
  int index = any_register(8);
  if (below(2) && index != RSP) operand.index = index, operand.scale = below(4);
  return operand;
}

/* What was meant */

static void say_register(int reg, int width) {
  static const char *const stems[] = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  if (width == XMM)
    SAY(meant, "xmm%d", reg - XMM0);
  else if (reg >= R8)
    SAY(meant, "r%d%s", reg, width == 8 ? "" : width == 4 ? "d" : "b");
  else if (width == 1)
    SAY(meant, "%.*sl", reg < RSP ? 1 : 2, stems[reg]);
  else
    SAY(meant, "%c%s", width == 8 ? 'r' : 'e', stems[reg]);
}

static void say_memory(Operand operand) {
  say_register(operand.base, 8);
  if (operand.index != NOWHERE) {
    SAY(meant, "+");
    say_register(operand.index, 8);
    SAY(meant, "*%d", 1 << operand.scale);
  }
  SAY(meant, "%+" PRId64, operand.offset);
}

static void say_operand(Operand operand, int width, int memory_size) {
  SAY(meant, " ");
  if (operand.kind == OPERAND_REGISTER) {
    say_register(operand.base, width);
    return;
  }
  uses_pool = operand.kind == OPERAND_POOL;
  SAY(meant, "%d[", memory_size);
  if (operand.kind == OPERAND_MEMORY)
    say_memory(operand);
  else
    SAY(meant, "%" PRIx64, operand.offset);
  SAY(meant, "]");
}

static void say_immediate(char *text, int64_t immediate, int width) {
  SAY(text, " %" PRIx64, width == 8 ? (uint64_t)immediate : (uint64_t)immediate % ((uint64_t)1 << 8 * width));
}

/* Encoding */

static void encode_form(void) {
  const Form *form = &forms[below(COUNT_OF(forms))];
  int reg = form->reg_width ? any_register(form->reg_width) : form->digit;
  if (form->reg_width == 1) reg |= R8; /* The back end stores a byte only from its scratch register. */
  Operand operand = any_operand(form->operand_width, form->flags);
  int64_t immediate = form->immediate_size ? any_number(8 * form->immediate_size) : 0;
  asm_op_immediate(&as, form->opcode, reg, operand, immediate, form->immediate_size);
  SAY(meant, "%s", form->mnemonic);
  if (form->reg_width && !(form->flags & IS_STORE)) say_operand(in_register(reg), form->reg_width, 0);
  say_operand(operand, form->operand_width, form->memory_size);
  if (form->flags & IS_STORE) say_operand(in_register(reg), form->reg_width, 0);
  if (form->immediate_size) say_immediate(meant, immediate, form->operand_width);
}

static void encode_arithmetic(void) {
  const Form *form = &forms[below(ARITHMETIC_FORMS)];
  int width = (int[]){1, 4, 8}[below(3)];
  Operand operand = any_operand(width, width == 1 ? MEMORY_ONLY : 0);
  int64_t immediate = any_number(width == 1 ? 8 : 32);
  asm_arithmetic_immediate(&as, form->opcode, operand, immediate, width);
  SAY(meant, "%s", form->mnemonic);
  say_operand(operand, width, width);
  say_immediate(meant, immediate, width);
}

/* Writing half a register clears the rest. */
static void encode_constant(void) {
  int reg = any_register(8);
  int64_t bits = any_number(64);
  asm_load_constant(&as, reg, bits);
  SAY(meant, "mov");
  say_operand(in_register(reg), (uint64_t)bits <= UINT32_MAX ? 4 : 8, 0);
  say_immediate(meant, bits, 8);
}

static void encode_call(void) {
  uintptr_t address = below(2) ? any_address() : (uintptr_t)target_code_space + any_number(46);
  asm_call(&as, address);
  SAY(meant, "call");
  if (is_within_reach(address))
    say_immediate(meant, (int64_t)address, 8);
  else
    say_operand(in_pool((int64_t)address), 8, 8);
}

static void pad(int size) {
  while (size--) asm_bytes(&as, 0x90, 1);
}

/* The distances lie on both sides of what one byte holds. */
static void encode_jump(void) {
  Cc cc = below(CC_ALWAYS + 1);
  uint32_t destination = asm_label(&as);
  pad(below(140));
  start = asm_here(&as);
  if (below(2)) {
    asm_jump_back(&as, cc, destination);
  } else {
    uint32_t jump = asm_jump_forward(&as, cc);
    destination = jump + below(300);
    asm_aim(&as, jump, destination);
  }
  SAY(meant, "%s", jumps[cc]);
  say_immediate(meant, (int64_t)(target_code_space + destination), 8);
}

/* What Capstone reads */

static void read_memory(const cs_insn *instruction, const cs_x86_op *operand) {
  x86_op_mem memory = operand->mem;
  SAY(read_back, " %d[", operand->size);
  if (memory.base == X86_REG_RIP) {
    uint64_t place = instruction->address + instruction->size + memory.disp;
    SAY(read_back, "%" PRIx64 "]", uses_pool ? *(const uint64_t *)place : place);
    return;
  }
  SAY(read_back, "%s", cs_reg_name(capstone, memory.base));
  if (memory.index) SAY(read_back, "+%s*%d", cs_reg_name(capstone, memory.index), memory.scale);
  SAY(read_back, "%+" PRId64 "]", memory.disp);
}

static void read_instruction(const cs_insn *instruction) {
  const cs_x86 *x86 = &instruction->detail->x86;
  SAY(read_back, "%s", instruction->id == X86_INS_MOVABS ? "mov" : instruction->mnemonic);
  for (const cs_x86_op *operand = x86->operands; operand < x86->operands + x86->op_count; operand++) {
    if (operand->type == X86_OP_REG) SAY(read_back, " %s", cs_reg_name(capstone, operand->reg));
    if (operand->type == X86_OP_MEM) read_memory(instruction, operand);
    if (operand->type == X86_OP_IMM)
      say_immediate(read_back, operand->imm, x86->op_count > 1 ? x86->operands->size : 8);
  }
}

static void read_code(void) {
  const uint8_t *code = target_code_space + start;
  cs_insn *instruction = NULL;
  if (!cs_disasm(capstone, code, as.code.code_size - start, (uintptr_t)code, 1, &instruction)) return;
  read_instruction(instruction);
  if (start + instruction->size != as.code.code_size) SAY(read_back, ", and more bytes");
  cs_free(instruction, 1);
}

static bool one_agrees(void) {
  static void (*const encoders[])(void) = {encode_form,       encode_form,     encode_form, encode_form,
                                           encode_arithmetic, encode_constant, encode_call, encode_jump};
  Arena arena = {0};
  as = (Assembler){.arena = &arena};
  *meant = *read_back = 0;
  start = 0;
  uses_pool = false;
  encoders[below(COUNT_OF(encoders))]();
  asm_finish(&as);
  target_install(&as.code, target_code_space);
  read_code();
  arena_free(&arena);
  return strcmp(meant, read_back) == 0;
}

int main(int argc, char **argv) {
  if (argc != 3 || cs_open(CS_ARCH_X86, CS_MODE_64, &capstone) != CS_ERR_OK) return EXIT_FAILURE;
  cs_option(capstone, CS_OPT_DETAIL, CS_OPT_ON);
  srandom(strtoul(argv[1], NULL, 10));
  long count = strtol(argv[2], NULL, 10);
  for (long i = 0; i < count; i++) {
    if (one_agrees()) continue;
    printf("instruction %ld was meant as `%s`, and reads as `%s`\n", i, meant, read_back);
    return EXIT_FAILURE;
  }
  printf("%ld instructions agree\n", count);
  return EXIT_SUCCESS;
}
