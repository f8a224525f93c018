/* Encoding x86-64 instructions. Registers have their hardware numbers; double registers come 16 higher. */
#ifndef JIT_X64_ASSEMBLER_H
#define JIT_X64_ASSEMBLER_H
#include "jit/target.h"

enum { RAX, RCX, RDX, RBX, RSP, RBP, RSI, RDI, R8, R9, R10, R11, R12, R13, R14, R15, XMM0, XMM15 = XMM0 + 15 };

/* The low four bits of a conditional opcode. The opposite of each differs in its lowest bit. */
typedef enum {
  CC_OVERFLOW = 0,
  CC_BELOW = 2,
  CC_ABOVE_EQUAL,
  CC_EQUAL,
  CC_NOT_EQUAL,
  CC_BELOW_EQUAL,
  CC_ABOVE,
  CC_SIGN,
  CC_NOT_SIGN,
  CC_LESS = 12,
  CC_GREATER_EQUAL,
  CC_LESS_EQUAL,
  CC_GREATER,
  CC_ALWAYS
} Cc;

typedef enum { OPERAND_REGISTER, OPERAND_MEMORY, OPERAND_ABSOLUTE, OPERAND_POOL } OperandKind;

typedef struct {
  OperandKind kind;
  int base, index, scale; /* `index` is NOWHERE for none. */
  int64_t offset;         /* Or an address within reach, or the bits of a constant. */
} Operand;

static inline Operand in_register(int reg) { return (Operand){OPERAND_REGISTER, reg, NOWHERE, 0, 0}; }
static inline Operand in_memory(int base, int64_t offset) {
  return (Operand){OPERAND_MEMORY, base, NOWHERE, 0, offset};
}
static inline Operand in_pool(int64_t bits) { return (Operand){OPERAND_POOL, 0, NOWHERE, 0, bits}; }
static inline Operand at_address(uintptr_t address) {
  return (Operand){OPERAND_ABSOLUTE, 0, NOWHERE, 0, (int64_t)address};
}
static inline bool operand_is(Operand operand, int reg) {
  return operand.kind == OPERAND_REGISTER && operand.base == reg;
}
/* Whether 32 bits reach it from anywhere in the code space. */
bool is_within_reach(uintptr_t address);

/* An opcode is its mandatory prefix, its escape and its byte, from high to low, with WIDE for 64-bit operands. */
enum {
  WIDE = 1 << 24,
  X_ADD = WIDE | 0x03,
  X_OR = WIDE | 0x0b,
  X_AND = WIDE | 0x23,
  X_SUB = WIDE | 0x2b,
  X_XOR = WIDE | 0x33,
  X_CMP = WIDE | 0x3b,
  X_TEST = WIDE | 0x85,
  X_STORE = WIDE | 0x89,
  X_STORE_32 = 0x89,
  X_STORE_8 = 0x88,
  X_LOAD = WIDE | 0x8b,
  X_LOAD_32 = 0x8b,
  X_LOAD_8 = 0x0fb6,
  X_LEA = WIDE | 0x8d,
  X_IMUL = WIDE | 0x0faf,
  X_CMOV = WIDE | 0x0f40,
  X_MOVAPS = 0x0f28,
  X_XORPS = 0x0f57,
  X_ANDPS = 0x0f54,
  X_LOAD_DOUBLE = 0xf20f10,
  X_STORE_DOUBLE = 0xf20f11,
  X_SQRTSD = 0xf20f51,
  X_ADDSD = 0xf20f58,
  X_MULSD = 0xf20f59,
  X_SUBSD = 0xf20f5c,
  X_DIVSD = 0xf20f5e,
  X_CMPSD = 0xf20fc2,
  X_UCOMISD = 0x660f2e,
  X_CVTSI2SD = WIDE | 0xf20f2a,
  X_CVTTSD2SI = WIDE | 0xf20f2c,
  X_TO_XMM = WIDE | 0x660f6e,
  X_FROM_XMM = WIDE | 0x660f7e,
};

typedef struct {
  uint32_t offset, end; /* As in a Relocation. */
  int64_t bits;
} PoolUse;

typedef struct {
  Arena *arena;
  MachineCode code;
  VECTOR(PoolUse) pool_uses;
  bool is_counting;
  bool needs_counter, needs_stretch; /* Before the next instruction. */
  Cause cause;
  uint32_t added_size; /* How much longer counting has made the code so far. */
} Assembler;

static inline uint32_t asm_here(const Assembler *as) { return as->code.bytes.count; }
void asm_bytes(Assembler *as, uint64_t little_endian, int count);
/* `reg` is a register, or the digit that extends the opcode. */
void asm_op(Assembler *as, uint32_t opcode, int reg, Operand operand);
void asm_op_immediate(Assembler *as, uint32_t opcode, int reg, Operand operand, int64_t immediate, int size);
/* One of X_ADD to X_CMP, with a constant that fits 32 bits, on `width` bytes. */
void asm_arithmetic_immediate(Assembler *as, uint32_t opcode, Operand operand, int64_t immediate, int width);
/* Leaves the flags alone. */
void asm_load_constant(Assembler *as, int reg, int64_t bits);
void asm_call(Assembler *as, uintptr_t address);
void asm_call_through(Assembler *as, Operand operand);
/* A place for asm_jump_back or asm_aim to go to. */
uint32_t asm_label(Assembler *as);
void asm_jump_back(Assembler *as, Cc cc, uint32_t destination);
/* Returns what asm_land needs, which is also a label for what follows the jump. */
uint32_t asm_jump_forward(Assembler *as, Cc cc);
void asm_land(Assembler *as, uint32_t jump);
void asm_aim(const Assembler *as, uint32_t jump, uint32_t destination);
void asm_align(Assembler *as, uint32_t alignment);
/* Appends the constants. */
void asm_finish(Assembler *as);

/* counting.c */
/* Of the instructions that follow. */
void asm_set_cause(Assembler *as, Cause cause);
/* What follows may run more or less often than what came before. */
static inline void asm_count_anew(Assembler *as) { as->needs_counter = as->needs_stretch = as->is_counting; }
void asm_begin_stretch(Assembler *as);
/* As asm_here and `label` would be if nothing were counted. */
static inline uint32_t asm_plain_here(const Assembler *as) { return asm_here(as) - as->added_size; }
uint32_t asm_plain_label(const Assembler *as, uint32_t label);
void asm_stop_counting(Assembler *as);

/* The graph has had its registers allocated. */
MachineCode target_emit(Graph *graph);
/* Has the code count in `counts`, which has a place for each counter. Comes before target_install. */
void target_aim_counters(const MachineCode *code, uint64_t *counts);
/* Copies the code to where it will run. */
void target_install(const MachineCode *code, uint8_t *address);
/* Makes a call that returns to `address` deoptimise instead. */
void target_patch_return(uint8_t *address);
enum { PATCH_SIZE = 5 };
#endif
