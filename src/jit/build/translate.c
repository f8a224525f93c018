/* From instructions to nodes: the walk over a frame's bytecode, and the instructions too small for a file. */
#include "bytecode/runtime_functions.h"
#include "jit/build/builder.h"
#include "jit/stress.h"
#include "object/array.h"
#include "object/string.h"
#include "vm/call.h"
#include "vm/operators.h"
#include "vm/runtime.h"

static Node *in_register(const Builder *b, uint32_t reg) { return *register_slot(b, reg); }

bool exit_if_never_ran(Builder *b, bool has_run) {
  if (has_run || b->job->compiles_cold_code || !may_guess(b)) return false;
  DECIDE(b, NEVER_RAN);
  exit_now(b, EXIT_NEVER_RAN);
  return true;
}

/* At an exit for the way that a branch has never gone, its condition is known, and so need not be computed. Under
 * stress the exit is taken either way. */
static void guard_branch(Builder *b, Test test, bool jumps) {
  const Instruction *instruction = current_instruction(b);
  Node **condition = register_slot(b, instruction->a), *computed = *condition;
  if (computed->op == IR_BOOLEAN && !stress_takes_exits())
    *condition =
        constant(b, value_from_bool(jumps == (instruction->op == OP_JUMP_UNLESS) && instruction->op != OP_JUMP_IF_NIL));
  b->state = NULL;
  check(b, jumps ? test : negate(test), NULL, EXIT_NEVER_RAN);
  *condition = computed;
}

static void take_jump(Builder *b) {
  const Instruction *instruction = current_instruction(b);
  Node **value = register_slot(b, instruction->a);
  if (instruction->op == OP_JUMP_IF_GIVEN && (*value)->types & T_UNDEF) *value = pin(b, *value, T_VALUE);
  jump_to_pc(b, instruction->x);
}

static bool leaves_loop(const Builder *b) {
  return b->frame->loops && current_instruction(b)->x > b->frame->loops->end;
}

static float chance_of_jump(const Builder *b) {
  Counter counts = b->frame->routine->counters[current_instruction(b)->b];
  return leaves_loop(b) ? 0.1F : ((float)counts.taken + 0.5F) / ((float)counts.taken + (float)counts.not_taken + 1);
}

/* Jumps where the test holds, and goes on where it does not. */
static void build_branch(Builder *b, Test test) {
  Counter counts = b->frame->routine->counters[current_instruction(b)->b];
  bool is_open = !node_is_constant(test.node);
  if (is_open && exit_if_never_ran(b, counts.taken || counts.not_taken)) return;
  /* A loop that has not ended yet probably will, and until then the code after it is one exit anyway. */
  bool is_one_way =
      (!counts.not_taken || (!counts.taken && !leaves_loop(b))) && !b->job->compiles_cold_code && may_guess(b);
  if (is_open && is_one_way) {
    guard_branch(b, test, counts.taken != 0);
    if (counts.taken) take_jump(b);
    return;
  }
  Label goes_on = {0};
  branch(b, test, &goes_on, chance_of_jump(b));
  if (b->block) take_jump(b);
  reach(b, &goes_on, NULL);
}

static void build_conditional(Builder *b) {
  const Instruction *instruction = current_instruction(b);
  Node *value = in_register(b, instruction->a);
  switch (instruction->op) {
  case OP_JUMP_IF: build_branch(b, is_truthy(b, value)); break;
  case OP_JUMP_UNLESS: build_branch(b, negate(is_truthy(b, value))); break;
  case OP_JUMP_IF_NIL: build_branch(b, is_type(b, value, T_NIL)); break;
  default:
    build_branch(b, negate(is_type(b, value, T_UNDEF)));
    *register_slot(b, instruction->a) = constant(b, VALUE_NIL);
  }
}

static bool is_tested_next(const Builder *b) {
  const Instruction *instruction = current_instruction(b), *next = instruction + 1;
  return (next->op == OP_JUMP_IF || next->op == OP_JUMP_UNLESS) && next->a == instruction->a &&
         !bitset_has(b->frame->facts->jumped_to, b->frame->pc + 1);
}

/* When the result is only there to be branched on, each way of getting it branches by itself. Merging them
 * first would mean making true or false just to test it. */
void finish(Builder *b, Node *result) {
  if (!b->block) return;
  const Instruction *instruction = current_instruction(b);
  uint32_t pc = b->frame->pc;
  bool has_result = op_info[instruction->op].a == ARG_DST;
  if (has_result) *register_slot(b, instruction->a) = result;
  if (has_result && is_tested_next(b)) {
    b->frame->pc++;
    b->state = NULL;
    bool jumps = value_is_truthy((Value)result->imm) == (current_instruction(b)->op == OP_JUMP_IF);
    if (node_is_constant(result) && b->block->frequency < b->frequency)
      weigh(b, jumps ? chance_of_jump(b) : 1 - chance_of_jump(b));
    build_conditional(b);
  }
  jump_to_pc(b, b->frame->pc + 1);
  b->frame->pc = pc;
  b->state = NULL;
}

static void build_to_array(Builder *b, Node *value, Value (*convert)(Value)) {
  Label other = {0};
  finish(b, check_object_type(b, value, TYPE_ARRAY,
                              may_guess(b) && !failures_here(b) && value->types & T_ARRAY ? NULL : &other));
  reach(b, &other, NULL);
  Node *converted = CALL_C(b, convert, value);
  converted->types = T_ARRAY;
  finish(b, converted);
}

static bool has_plain_keys(Node *const *pairs, uint32_t count) {
  for (uint32_t i = 0; i < count; i += 2)
    if (!node_is_within(pairs[i], T_SYMBOL | T_FIXNUM) && pairs[i]->class != classes.string) return false;
  return true;
}

static bool is_literal_here(const Builder *b, const Node *value) {
  const Instruction *previous = current_instruction(b) - 1;
  return node_is_constant(value) && previous->op == OP_LOAD_LITERAL &&
         b->frame->code->literals.items[previous->x] == (Value)value->imm;
}

/* Unlike a constant's Array, a literal never changes. */
static Node *copy_of_literal(Builder *b, const Node *literal) {
  if (!is_literal_here(b, literal) || array_size((Value)literal->imm) > ARRAY_MAX_INLINE) return NULL;
  Node *items[ARRAY_MAX_INLINE];
  for (int64_t i = 0; i < array_size((Value)literal->imm); i++)
    items[i] = constant(b, array_at((Value)literal->imm, i));
  return new_array(b, items, (uint32_t)array_size((Value)literal->imm));
}

static Node *run_in_line(Builder *b, RuntimeFunction function, Node *const *arguments, uint32_t count) {
  switch (function) {
  case RUNTIME_NEW_HASH: return new_hash(b, arguments, count);
  case RUNTIME_FREEZE_LITERAL: return rely_on_builtin(b, classes.string, SYM("freeze")) ? arguments[0] : NULL;
  case RUNTIME_COPY_ARRAY: return copy_of_literal(b, arguments[0]);
  case RUNTIME_CHECK_DECONSTRUCTED: return may_guess(b) ? check_object_type(b, arguments[0], TYPE_ARRAY, NULL) : NULL;
  case RUNTIME_CHECK_DECONSTRUCTED_KEYS:
  case RUNTIME_TO_KEYWORDS: return may_guess(b) ? check_object_type(b, arguments[0], TYPE_HASH, NULL) : NULL;
  default: return NULL;
  }
}

Node *call_runtime_function(Builder *b, RuntimeFunction function, Node *const *arguments, uint32_t count) {
  Node *made = run_in_line(b, function, arguments, count);
  if (made) return made;
  bool is_quiet = function == RUNTIME_COPY_ARRAY || function == RUNTIME_HAS_VARIABLE ||
                  function == RUNTIME_CONCATENATE || (function == RUNTIME_NEW_HASH && has_plain_keys(arguments, count));
  Node *result = CALL_C(b, runtime_handlers[function], cell(b, b->frame->routine), pass_array(b, arguments, count),
                        word(b, count));
  if (is_quiet) changing_only(result, FIELD_CONSTANT);
  if (function == RUNTIME_NEW_HASH) return with_class(b, result, classes.hash, T_OTHER_HEAP);
  if (function == RUNTIME_CONCATENATE) return with_class(b, result, classes.string, T_STRING);
  return function == RUNTIME_COPY_ARRAY ? with_class(b, result, classes.array, T_ARRAY) : result;
}

static void build_runtime_call(Builder *b, const Instruction *instruction) {
  Node **arguments = register_slot(b, instruction->b);
  if (instruction->x == RUNTIME_NEW_RANGE && !failures_here(b) && may_guess(b) &&
      arguments[0]->types & arguments[1]->types & T_FIXNUM) {
    Node *begin = check_type(b, arguments[0], T_FIXNUM, NULL);
    finish(b, new_range(b, begin, check_type(b, arguments[1], T_FIXNUM, NULL), arguments[2]));
    return;
  }
  finish(b, call_runtime_function(b, instruction->x, arguments, instruction->c));
}

/* Only an eval can reach a scope whose registers were moved to the heap, where a parameter may still be unset. */
static Node *get_outer(Builder *b, const Instruction *instruction) {
  Node *value = env_get(b, env_out(b, instruction->c), instruction->b);
  const Routine *owner = b->frame->routine;
  for (uint32_t depth = 0; owner && depth < instruction->c; depth++) owner = owner->outer;
  if (owner && owner->code->has_env) return value;
  value->types |= T_UNDEF;
  return check_value(b, negate(is_type(b, value, T_UNDEF)), value, T_VALUE, NULL, EXIT_UNWINDS);
}

static Node *to_block(Builder *b, Node *value) {
  bool is_symbol = value->types == T_SYMBOL && refinements_here(b) == NO_REFINEMENTS &&
                   rely_on_builtin(b, classes.symbol, SYM("to_proc"));
  return is_symbol || value->types == T_NIL || value->class == classes.proc ? value
                                                                            : CALL_C(b, block_from_value, value);
}

static Node *make_proc(Builder *b, Node *block, bool is_lambda) {
  if (block->types == T_NIL) return block;
  if (block->types == T_BLOCK) return new_proc(b, block, is_lambda);
  return changing_only(CALL_C(b, proc_from_block, block, word(b, is_lambda)), FIELD_CONSTANT);
}

/* For the instructions that always give one value in one way. NULL for the rest. */
static Node *compute(Builder *b, const Instruction *instruction) {
  InlineFrame *frame = b->frame;
  switch (instruction->op) {
  case OP_MOVE: return in_register(b, instruction->b);
  case OP_LOAD_IMMEDIATE: return constant(b, (Value)(int64_t)(int32_t)instruction->x);
  case OP_LOAD_LITERAL: return constant(b, frame->code->literals.items[instruction->x]);
  case OP_NEW_STRING: return new_string(b, frame->code->literals.items[instruction->x]);
  case OP_NEW_ARRAY: return new_array(b, register_slot(b, instruction->b), instruction->c);
  case OP_ARRAY_SIZE: return tag(b, array_length(b, trusted_array(b, in_register(b, instruction->b))));
  case OP_ARRAY_AT:
    return array_item_or_nil(b, trusted_array(b, in_register(b, instruction->b)),
                             untag(b, in_register(b, instruction->c)));
  case OP_GET_CAPTURED: return env_get(b, frame->env, instruction->b);
  case OP_GET_OUTER: return get_outer(b, instruction);
  case OP_GET_VARIABLE:
    return get_variable(b, in_register(b, instruction->b), &frame->routine->variables[instruction->x],
                        frame->code->variables.items[instruction->x]);
  case OP_BLOCK: return literal_block(b, instruction->x);
  case OP_LOAD_BLOCK: return instruction->c ? env_block(b, env_out(b, instruction->c)) : frame->block;
  case OP_TO_BLOCK: return to_block(b, in_register(b, instruction->b));
  case OP_MAKE_PROC: return make_proc(b, in_register(b, instruction->b), instruction->c);
  case OP_IS_TRUTHY: return boolean(b, is_truthy(b, in_register(b, instruction->b)));
  default: return NULL;
  }
}

static void perform(Builder *b, const Instruction *instruction) {
  InlineFrame *frame = b->frame;
  Node *a = op_info[instruction->op].a == ARG_SRC ? in_register(b, instruction->a) : NULL;
  switch (instruction->op) {
  case OP_SEND: build_send(b); break;
  case OP_SUPER: build_super(b); break;
  case OP_YIELD: build_yield(b); break;
  case OP_ALLOCATE: build_allocate(b); break;
  case OP_SPLAT: build_to_array(b, in_register(b, instruction->b), splat_to_array); break;
  case OP_DESTRUCTURE: build_to_array(b, in_register(b, instruction->b), destructure_to_array); break;
  case OP_SET_CAPTURED: env_set(b, frame->env, instruction->b, a); break;
  case OP_SET_OUTER: env_set(b, env_out(b, instruction->c), instruction->b, a); break;
  case OP_SET_VARIABLE:
    set_variable(b, in_register(b, 0), &frame->routine->variables[instruction->x],
                 frame->code->variables.items[instruction->x], a);
    break;
  case OP_GET_GLOBAL: build_get_global(b); break;
  case OP_SET_GLOBAL: build_set_global(b, a); break;
  case OP_GET_CONSTANT: build_get_constant(b, NULL); break;
  case OP_GET_SCOPED: build_get_constant(b, in_register(b, instruction->b)); break;
  case OP_RUNTIME: build_runtime_call(b, instruction); break;
  case OP_JUMP: jump_to_pc(b, instruction->x); break;
  case OP_JUMP_IF:
  case OP_JUMP_UNLESS:
  case OP_JUMP_IF_NIL:
  case OP_JUMP_IF_GIVEN: build_conditional(b); break;
  case OP_CASE: build_case(b, a, &frame->code->cases.items[instruction->x]); break;
  case OP_LOOP: close_loop(b, instruction->x); break;
  case OP_RETURN: return_from(b, frame, a); break;
  case OP_BREAK: build_break(b, a); break;
  case OP_RETURN_OUTER: build_outer_return(b, a); break;
  case OP_RETHROW: build_rethrow(b); break;
  default: build_operator(b);
  }
}

void translate(Builder *b, uint32_t start, uint32_t end) {
  InlineFrame *frame = b->frame;

  for (frame->pc = start; frame->pc < end && !b->job->refusal; frame->pc++) {
    while (frame->loops && frame->pc > frame->loops->end) frame->loops = frame->loops->outer;
    if (frame->labels[frame->pc].edges) jump_to_pc(b, frame->pc);
    reach(b, &frame->labels[frame->pc], NULL);
    if (!b->block) continue;
    b->state = NULL;
    b->frequency = b->block->frequency;
    note_position(b);
    b->inlined_size += frame->caller != NULL;
    if (frame->facts->loop_ends[frame->pc]) open_loop(b);
    const Instruction *instruction = current_instruction(b);
    Node *result = compute(b, instruction);
    if (result)
      *register_slot(b, instruction->a) = result;
    else
      perform(b, instruction);
  }

  b->block = NULL;
}
