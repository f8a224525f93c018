#include "bytecode/liveness.h"

static void add_range(uint64_t *set, uint32_t first, uint32_t count) {
  for (uint32_t reg = first; reg < first + count; reg++) bitset_add(set, reg);
}

static void add_read(const Code *code, const Instruction *instruction, ArgKind kind, uint32_t reg, uint64_t *set) {
  if (kind == ARG_SRC || kind == ARG_UPDATED) bitset_add(set, reg);
  if (kind == ARG_RANGE) add_range(set, reg, instruction->c);
  if (kind == ARG_OPERANDS) add_range(set, reg, call_operand_count(&code->calls.items[instruction->x]));
}

static bool goes_on(Opcode op) {
  return op != OP_JUMP && op != OP_LOOP && op != OP_RETURN && op != OP_BREAK && op != OP_RETURN_OUTER &&
         op != OP_RETHROW;
}

static void add_successors(Liveness liveness, const Code *code, uint32_t pc, uint64_t *set) {
  const Instruction *instruction = &code->instructions.items[pc];
  if (goes_on(instruction->op)) bitset_merge(set, liveness_before(liveness, pc + 1), liveness.words);
  if (op_info[instruction->op].x == ARG_TARGET)
    bitset_merge(set, liveness_before(liveness, instruction->x), liveness.words);
  if (instruction->op != OP_CASE) return;
  const CaseTable *table = &code->cases.items[instruction->x];
  for (uint32_t i = 0; i < table->count; i++)
    bitset_merge(set, liveness_before(liveness, table->arms[i].target), liveness.words);
  bitset_merge(set, liveness_before(liveness, table->otherwise), liveness.words);
}

static void add_handlers(Liveness liveness, const Code *code, uint32_t pc, uint64_t *set) {
  VECTOR_EACH (handler, &code->handlers) {
    if (pc < handler->start || pc >= handler->end) continue;
    if (handler->kind == HANDLER_RUNNING) {
      bitset_add(set, handler->reg);
      continue;
    }
    bool was_live = bitset_has(set, handler->reg);
    bitset_merge(set, liveness_before(liveness, handler->target), liveness.words);
    if (!was_live) bitset_remove(set, handler->reg);
  }
}

void liveness_during(Liveness liveness, const Code *code, uint32_t pc, uint64_t *set) {
  const Instruction *instruction = &code->instructions.items[pc];
  memset(set, 0, liveness.words * sizeof *set);
  add_successors(liveness, code, pc, set);
  if (op_info[instruction->op].a == ARG_DST) bitset_remove(set, instruction->a);
  add_handlers(liveness, code, pc, set);
  add_range(set, 0, code->has_env ? 1 : code->local_count + 1U);
}

static bool update(Liveness liveness, const Code *code, uint32_t pc, uint64_t *scratch) {
  const Instruction *instruction = &code->instructions.items[pc];
  const OpInfo *info = &op_info[instruction->op];
  liveness_during(liveness, code, pc, scratch);
  add_read(code, instruction, info->a, instruction->a, scratch);
  add_read(code, instruction, info->b, instruction->b, scratch);
  add_read(code, instruction, info->c, instruction->c, scratch);
  return bitset_merge(liveness.sets + pc * liveness.words, scratch, liveness.words);
}

Liveness liveness_compute(const Code *code, Arena *arena) {
  size_t words = bitset_words(code->register_count);
  Liveness liveness = {ARENA_NEW(arena, uint64_t, (code->instructions.count + 1) * words), words};
  uint64_t *scratch = ARENA_NEW(arena, uint64_t, words);
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t pc = code->instructions.count; pc--;) changed |= update(liveness, code, pc, scratch);
  }
  return liveness;
}
