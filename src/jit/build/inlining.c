/* Whether to inline a call. A budget decides, tiny methods are outside it, and every refusal has a reason. */
#include "jit/build/builder.h"
#include "jit/record.h"
#include "object/string.h"

/* Sizes are in instructions. */
enum {
  TINY_SIZE = 16,
  LARGEST_METHOD = 160,
  LARGEST_WITH_BLOCK = 600, /* Inlining an iterator and its block also saves an Env, and boxing its variables. */
  LARGEST_RECURSIVE = 48,
  BUDGET = 1600,
  HARD_BUDGET = 4000,
  DEEPEST = 12,
  MOST_RECURSIONS = 2,
  MOST_FORKS = 1, /* Inlining each receiver's method within each receiver's method grows exponentially. */
};

#define SELDOM 0.05F

static uint32_t recursions_of(const Builder *b, const Routine *routine) {
  uint32_t count = 0;
  for (const InlineFrame *frame = b->frame; frame; frame = frame->caller) count += frame->routine == routine;
  return count;
}

static bool makes_calls(const Code *code) {
  VECTOR_EACH (instruction, &code->instructions)
    if (op_info[instruction->op].b == ARG_OPERANDS) return true;
  return false;
}

static const char *refusal(const Builder *b, const Activation *callee) {
  const Routine *routine = callee->routine;
  uint32_t size = routine->code->instructions.count, recursions = recursions_of(b, routine);
  bool joins_block = routine->code->kind == CODE_BLOCK || (is_known_block(callee->block) && routine->code->yields);
  if (!b->job->may_inline) return "inlining is off";
  if (!routine->calls) return "it has never run";
  if (routine->uses_binding) return "its binding has been taken";
  if (b->frame->depth >= DEEPEST) return "too deep";
  if (recursions >= MOST_RECURSIONS || (recursions && size > LARGEST_RECURSIVE)) return "recursive";
  if (b->inlined_size > HARD_BUDGET) return "over the hard budget";
  if (b->forks > MOST_FORKS && !joins_block && (size > TINY_SIZE || makes_calls(routine->code)))
    return "polymorphic within polymorphic";
  if (size <= TINY_SIZE) return NULL;
  if (size > (joins_block ? LARGEST_WITH_BLOCK : LARGEST_METHOD)) return "too large";
  /* Its iterator has been inlined for the sake of this. */
  if (routine->code->kind == CODE_BLOCK && is_virtual(callee->parent)) return NULL;
  if (b->block->is_cold || b->block->frequency < SELDOM) return "seldom called";
  return b->inlined_size + size > BUDGET ? "over budget" : NULL;
}

bool should_inline(Builder *b, const Activation *callee) {
  const char *reason = refusal(b, callee);
  if (b->job->log)
    fprintf(b->job->log, "%*s%s (%u instructions, %u used): %s\n", (int)b->frame->depth * 2 + 2, "",
            string_bytes(routine_label(callee->routine)), callee->routine->code->instructions.count, b->inlined_size,
            reason ? reason : "inlined");
  if (!reason && callee->routine->outer && !frame_owning(b, callee->parent)) record_hasten(callee->routine->outer);
  return !reason;
}
