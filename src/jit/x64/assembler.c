#include "jit/x64/assembler.h"

#include "jit/x64/pages.h"

enum { REX = 0x40, MOD_NO_OFFSET = 0, MOD_BYTE = 1, MOD_WORD = 2, MOD_REGISTER = 3, USES_SIB = 4, RIP_RELATIVE = 5 };

static bool fits_int8(int64_t n) { return n == (int8_t)n; }

bool is_within_reach(uintptr_t address) {
  int64_t distance = (int64_t)(address - (uintptr_t)target_code_space);
  return distance > -(INT32_MAX / 2) && distance < INT32_MAX / 2;
}

void asm_bytes(Assembler *as, uint64_t little_endian, int count) {
  if (UNLIKELY(as->needs_stretch) && count) asm_begin_stretch(as);
  for (; count--; little_endian >>= 8) VECTOR_PUSH_IN(as->arena, &as->code.bytes, (uint8_t)little_endian);
}

static void patch_distance(uint8_t *place, int64_t distance) {
  int32_t narrow = (int32_t)distance;
  memcpy(place, &narrow, sizeof narrow);
}

static void put_triple(Assembler *as, int high, int middle, int low) {
  asm_bytes(as, (uint64_t)(high << 6 | (middle & 7) << 3 | (low & 7)), 1);
}

static void put_memory(Assembler *as, int reg, Operand operand) {
  int mod = operand.offset == 0 && (operand.base & 7) != RBP ? MOD_NO_OFFSET
            : fits_int8(operand.offset)                      ? MOD_BYTE
                                                             : MOD_WORD;
  bool has_sib = operand.index != NOWHERE || (operand.base & 7) == RSP;
  put_triple(as, mod, reg, has_sib ? USES_SIB : operand.base);
  if (has_sib) put_triple(as, operand.scale, operand.index == NOWHERE ? RSP : operand.index, operand.base);
  asm_bytes(as, (uint64_t)operand.offset, mod == MOD_WORD ? 4 : mod);
}

static void put_relative(Assembler *as, Operand operand, int bytes_after) {
  uint32_t end = asm_here(as) + 4 + (uint32_t)bytes_after;
  if (operand.kind == OPERAND_POOL)
    VECTOR_PUSH_IN(as->arena, &as->pool_uses, (PoolUse){asm_here(as), end, operand.offset});
  else
    VECTOR_PUSH_IN(as->arena, &as->code.relocations, (Relocation){asm_here(as), end, (uintptr_t)operand.offset});
  asm_bytes(as, 0, 4);
}

void asm_op_immediate(Assembler *as, uint32_t opcode, int reg, Operand operand, int64_t immediate, int size) {
  int rex = (opcode & WIDE ? 8 : 0) | (reg & 8) >> 1 | (operand.index == NOWHERE ? 0 : (operand.index & 8) >> 2) |
            (operand.base & 8) >> 3;
  bool is_low_byte = opcode == 0xf6 && operand.kind == OPERAND_REGISTER && operand.base >= RSP;
  if (opcode & 0xff0000) asm_bytes(as, opcode >> 16, 1);
  if (rex || is_low_byte) asm_bytes(as, (uint64_t)(REX | rex), 1);
  if (opcode & 0xff00) asm_bytes(as, opcode >> 8, 1);
  asm_bytes(as, opcode, 1);
  if (operand.kind == OPERAND_REGISTER) {
    put_triple(as, MOD_REGISTER, reg, operand.base);
  } else if (operand.kind == OPERAND_MEMORY) {
    put_memory(as, reg, operand);
  } else {
    put_triple(as, MOD_NO_OFFSET, reg, RIP_RELATIVE);
    put_relative(as, operand, size);
  }
  asm_bytes(as, (uint64_t)immediate, size);
}

void asm_op(Assembler *as, uint32_t opcode, int reg, Operand operand) {
  asm_op_immediate(as, opcode, reg, operand, 0, 0);
}

void asm_arithmetic_immediate(Assembler *as, uint32_t opcode, Operand operand, int64_t immediate, int width) {
  bool is_short = width == 1 || fits_int8(immediate);
  uint32_t form = width == 1 ? 0x80 : is_short ? 0x83 : 0x81;
  asm_op_immediate(as, (width == 8 ? WIDE : 0) | form, (int)(opcode & 0xff) >> 3, operand, immediate, is_short ? 1 : 4);
}

void asm_load_constant(Assembler *as, int reg, int64_t bits) {
  bool is_unsigned_32 = (uint64_t)bits <= UINT32_MAX;
  if (!is_unsigned_32 && fits_int32(bits)) {
    asm_op_immediate(as, WIDE | 0xc7, 0, in_register(reg), bits, 4);
    return;
  }
  if (!is_unsigned_32 || reg >= R8) asm_bytes(as, (uint64_t)(REX | (is_unsigned_32 ? 0 : 8) | reg >> 3), 1);
  asm_bytes(as, (uint64_t)(0xb8 | (reg & 7)), 1);
  asm_bytes(as, (uint64_t)bits, is_unsigned_32 ? 4 : 8);
}

void asm_call_through(Assembler *as, Operand operand) {
  asm_op(as, 0xff, 2, operand);
  asm_count_anew(as);
}

void asm_call(Assembler *as, uintptr_t address) {
  if (!is_within_reach(address)) {
    asm_call_through(as, in_pool((int64_t)address));
    return;
  }
  asm_bytes(as, 0xe8, 1);
  put_relative(as, at_address(address), 0);
  asm_count_anew(as);
}

uint32_t asm_label(Assembler *as) {
  asm_count_anew(as);
  return asm_here(as);
}

uint32_t asm_jump_forward(Assembler *as, Cc cc) {
  if (cc == CC_ALWAYS)
    asm_bytes(as, 0xe9, 1);
  else
    asm_bytes(as, 0x800f | (uint64_t)cc << 8, 2);
  asm_bytes(as, 0, 4);
  return asm_label(as);
}

void asm_aim(const Assembler *as, uint32_t jump, uint32_t destination) {
  patch_distance(&as->code.bytes.items[jump - 4], (int64_t)destination - jump);
}
void asm_land(Assembler *as, uint32_t jump) { asm_aim(as, jump, asm_label(as)); }

void asm_jump_back(Assembler *as, Cc cc, uint32_t destination) {
  if (as->needs_stretch) asm_begin_stretch(as);
  uint32_t short_end = asm_here(as) + 2;
  int64_t distance = (int64_t)destination - short_end;
  bool would_be_short = fits_int8((int64_t)asm_plain_label(as, destination) - (asm_plain_here(as) + 2));
  if (fits_int8(distance))
    asm_bytes(as, (cc == CC_ALWAYS ? 0xeb : 0x70 | cc) | (uint64_t)(uint8_t)distance << 8, 2);
  else
    asm_aim(as, asm_jump_forward(as, cc), destination);
  if (would_be_short) as->added_size += asm_here(as) - short_end;
  asm_count_anew(as);
}

void asm_align(Assembler *as, uint32_t alignment) {
  static const uint64_t no_ops[] = {0,        0x90,       0x9066,   0x1f0f,  0x401f0f,
                                    0x441f0f, 0x441f0f66, 0x801f0f, 0x841f0f}; /* By length. */
  while (asm_plain_here(as) % alignment) {
    int length = (int)min_int(alignment - asm_plain_here(as) % alignment, COUNT_OF(no_ops) - 1);
    asm_bytes(as, no_ops[length], length);
  }
}

void asm_finish(Assembler *as) {
  asm_stop_counting(as);
  as->code.code_size = asm_here(as);
  asm_bytes(as, 0xcccccccccc, PATCH_SIZE); /* Room for a patch after a last call. */
  asm_align(as, sizeof(int64_t));
  Table placed = {0};
  VECTOR_EACH (use, &as->pool_uses) {
    uintptr_t key = (uintptr_t)use->bits + 1, place = key ? table_get(&placed, key) : 0;
    if (!place) {
      place = asm_here(as);
      if (key) table_put(&placed, key, place);
      asm_bytes(as, (uint64_t)use->bits, sizeof(int64_t));
    }
    patch_distance(&as->code.bytes.items[use->offset], (int64_t)place - use->end);
  }
  table_free(&placed);
}

void target_install(const MachineCode *code, uint8_t *address) {
  memcpy(address, code->bytes.items, code->bytes.count);
  VECTOR_EACH (relocation, &code->relocations)
    patch_distance(address + relocation->offset,
                   (int64_t)(relocation->address - (uintptr_t)(address + relocation->end)));
}

extern const char x64_returned_to_stale_code[];

void target_patch_return(uint8_t *address) {
  address[0] = 0xe8;
  patch_distance(address + 1, (int64_t)((uintptr_t)x64_returned_to_stale_code - (uintptr_t)(address + PATCH_SIZE)));
}
