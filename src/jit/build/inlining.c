/* Whether to inline a call. A budget decides, tiny methods are outside it, and every refusal has a reason. */
#include <math.h>

#include "jit/build/builder.h"
#include "jit/record.h"

/* Sizes are in instructions. */
enum {
  TINY_SIZE = 16,
  LARGEST_METHOD = 160,
  LARGEST_WITH_BLOCK = 600, /* Inlining an iterator and its block also saves an Env, and boxing its variables. */
  LARGEST_RECURSIVE = 48,
  BUDGET = 1600,
  HARD_BUDGET = 4000,
  DEEPEST = MOST_DEPTH - 2,
  DEEPEST_METHOD = 14, /* Deeper than this only iterators, their blocks and the core library's helpers go. */
  BUDGET_FOR_LOOPS =
      300, /* Past this, a method that loops is better compiled alone, with a whole budget for its blocks. */
  MOST_RECURSIONS = 2,
  MOST_FORKS = 1, /* Inlining each receiver's method within each receiver's method grows exponentially. */
};

#define SELDOM 0.05F

typedef struct {
  Builder *b;
  const Call *call;
  const Routine *routine;
  uint32_t size;
} Candidate;

#define REFUSE(candidate, event, what, ...)                                                                        \
  DECIDE((candidate)->b, event,                                                                                    \
         .texts = {name_of_routine((candidate)->routine), name_of_class((candidate)->call->receiver_class), what}, \
         .numbers = {__VA_ARGS__})

static int64_t sends_of(const Candidate *candidate) { return (int64_t)candidate->call->sends; }

static bool is_too_complex(const Candidate *candidate, const char *what) {
  if (what) REFUSE(candidate, REFUSED_COMPLEX, what, sends_of(candidate));
  return what;
}

static bool is_too_large(const Candidate *candidate, uint32_t limit) {
  if (candidate->size > limit) REFUSE(candidate, REFUSED_SIZE, NULL, sends_of(candidate), candidate->size, limit);
  return candidate->size > limit;
}

static bool is_over_budget(const Candidate *candidate, uint32_t limit) {
  uint32_t used = candidate->b->inlined_size;
  if (used + candidate->size <= limit) return false;
  REFUSE(candidate, REFUSED_BUDGET, NULL, sends_of(candidate), used, candidate->size, limit);
  return true;
}

/* How often the innermost loop turns, or else the unit is entered. */
static float frequency_around(const Builder *b) {
  for (const InlineFrame *frame = b->frame; frame; frame = frame->caller)
    if (frame->loops) return frame->loops->header->frequency;
  return 1;
}

/* The branch counts say what share of the turns, or of the unit's runs, those sends were. */
static bool has_too_few_sends(const Candidate *candidate) {
  const BasicBlock *block = candidate->b->block;
  if (!block->is_cold && block->frequency >= SELDOM) return false;
  float share = fmaxf(block->frequency / frequency_around(candidate->b), 1e-6F);
  int64_t sends = max_int(sends_of(candidate), 1);
  REFUSE(candidate, REFUSED_FEW_SENDS, NULL, sends,
         max_int(llroundf((float)sends / share), (int64_t)candidate->call->site_sends));
  return true;
}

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

static bool has_loops(const Code *code) {
  VECTOR_EACH (instruction, &code->instructions)
    if (instruction->op == OP_LOOP || instruction->op == OP_BLOCK) return true;
  return false;
}

bool is_tiny_leaf(const Routine *routine) {
  return routine->calls && routine->code->instructions.count <= TINY_SIZE && !makes_calls(routine->code);
}

static const char *complexity(const Candidate *candidate, const Activation *callee, bool joins_block) {
  const Builder *b = candidate->b;
  const Routine *routine = candidate->routine;
  uint32_t recursions = recursions_of(b, routine);
  if (!b->job->may_inline) return "inlining is off";
  if (routine_is_excluded(routine)) return "--jit-exclude names it";
  if (!routine->calls) return "it has never run";
  if (routine->uses_binding) return "its binding has been taken";
  if (routine->is_returned_from && has_real_env_here(b, routine)) return "a block returns from it";
  if (b->frame->routine->is_broken_into && callee->block->op == IR_BLOCK_WORD &&
      callee->block->inputs[0] == b->frame->env)
    return "its block breaks out of it";
  bool stands_alone = !joins_block && !routine->code->is_core;
  if (b->frame->depth >= (stands_alone && !is_tiny_leaf(routine) ? DEEPEST_METHOD : DEEPEST)) return "it is too deep";
  if (stands_alone && b->inlined_size > BUDGET_FOR_LOOPS && has_loops(routine->code)) return "it has loops of its own";
  if (recursions >= MOST_RECURSIONS || (recursions && candidate->size > LARGEST_RECURSIVE)) return "it is recursive";
  return b->forks > MOST_FORKS && !joins_block && !is_tiny_leaf(routine) ? "polymorphic within polymorphic" : NULL;
}

static bool is_worth_inlining(const Candidate *candidate, const Activation *callee) {
  const Code *code = candidate->routine->code;
  bool joins_block = code->kind == CODE_BLOCK || (is_known_block(callee->block) && code->yields);
  if (is_too_complex(candidate, complexity(candidate, callee, joins_block))) return false;
  if (candidate->size > TINY_SIZE && is_too_large(candidate, joins_block ? LARGEST_WITH_BLOCK : LARGEST_METHOD))
    return false;
  /* A block's iterator has been inlined for the sake of the block. */
  if (candidate->size <= TINY_SIZE || (code->kind == CODE_BLOCK && is_virtual(callee->parent)))
    return !is_over_budget(candidate, HARD_BUDGET);
  return !has_too_few_sends(candidate) && !is_over_budget(candidate, BUDGET);
}

bool should_inline(Builder *b, const Call *call, const Activation *callee) {
  Routine *routine = callee->routine;
  Candidate candidate = {b, call, routine, routine->code->instructions.count};
  if (!is_worth_inlining(&candidate, callee)) return false;
  if (routine->code->kind == CODE_BLOCK)
    DECIDE(b, INLINED_BLOCK, .texts = {name_of_routine(routine)}, .numbers = {candidate.size});
  else
    DECIDE(b, INLINED_METHOD, .texts = {name_of_routine(routine), name_of_class(call->receiver_class)},
           .numbers = {candidate.size});
  if (routine->outer && !frame_owning(b, callee->parent)) record_hasten(routine->outer);
  return true;
}
