/* Checks, in debug builds, that compiled code keeps the rules in bytecode/opcodes.h. The JIT would turn a breach
 * into a wrong answer far from its cause. */
#include "bytecode/compiler.h"
#include "bytecode/liveness.h"
#include "object/string.h"

static void require(bool holds, const Code *code, uint32_t pc, const char *rule) {
  if (holds) return;
  code_dump(code, stderr);
  panic("%s:%d: at instruction %u: %s", string_bytes(code->path), code_line_at(code, pc), pc, rule);
}

/* One past the last register that an operand names; 0 if it names none. */
static uint32_t registers_end(const Code *code, const Instruction *instruction, ArgKind kind, uint32_t operand) {
  switch (kind) {
  case ARG_DST:
  case ARG_SRC:
  case ARG_UPDATED: return operand + 1;
  case ARG_RANGE: return operand + instruction->c;
  case ARG_OPERANDS: return operand + call_operand_count(&code->calls.items[instruction->x]);
  default: return 0;
  }
}

static void verify_registers(const Code *code, uint32_t pc) {
  const Instruction *instruction = &code->instructions.items[pc];
  const OpInfo *info = &op_info[instruction->op];
  require(registers_end(code, instruction, info->a, instruction->a) <= code->register_count &&
              registers_end(code, instruction, info->b, instruction->b) <= code->register_count &&
              registers_end(code, instruction, info->c, instruction->c) <= code->register_count,
          code, pc, "a register is outside the frame");
  require(info->a != ARG_DST || instruction->a > (code->has_env ? code->local_count : SELF), code, pc,
          "self, or the register of a captured local, is written");
}

static void verify_jump(const Code *code, uint32_t pc) {
  const Instruction *jump = &code->instructions.items[pc];
  require(jump->x < code->instructions.count, code, pc, "a jump leaves the code");
  require((jump->op == OP_LOOP) == (jump->x <= pc), code, pc, "only LOOP goes backward");
}

static void verify_loop(const Code *code, uint32_t end) {
  uint32_t head = code->instructions.items[end].x;
  for (uint32_t pc = 0; pc < code->instructions.count; pc++) {
    const Instruction *jump = &code->instructions.items[pc];
    if (op_info[jump->op].x != ARG_TARGET || (pc >= head && pc <= end)) continue;
    require(jump->x <= head || jump->x > end, code, pc, "a jump enters the middle of a loop");
  }
}

static void verify_temporaries(const Code *code) {
  Arena arena = {0};
  Liveness liveness = liveness_compute(code, &arena);
  size_t unwritten = bitset_next(liveness_before(liveness, 0), liveness.words, code->local_count + 1U);
  require(unwritten >= code->register_count, code, 0, "a temporary may be read before it is written");
  arena_free(&arena);
}

void verify_code(const Code *code) {
  for (uint32_t pc = 0; pc < code->instructions.count; pc++) {
    Opcode op = code->instructions.items[pc].op;
    verify_registers(code, pc);
    if (op_info[op].x == ARG_TARGET) verify_jump(code, pc);
    if (op == OP_LOOP) verify_loop(code, pc);
  }
  verify_temporaries(code);
}
