/* The interpreter: one computed-goto loop. A call to a Ruby method or block is a C call back into it. */
#ifndef __clang__
/* Merging the instructions' endings would leave the processor one jump to predict them all by. */
#pragma GCC optimize("no-crossjumping", "no-gcse", "no-tree-tail-merge")
#endif

#include "vm/interpreter.h"
#include "vm/counting.h"

#include "object/string.h"
#include "vm/dispatch.h"
#include "vm/global.h"
#include "vm/jit_hooks.h"
#include "vm/jumps.h"
#include "vm/operators.h"
#include "vm/runtime.h"
#include "vm/trace.h"
#include "vm/unwind.h"

#define A registers[ip->a]
#define B registers[ip->b]
#define C registers[ip->c]
#define SITE (&routine->calls[ip->x])
#define CODE (routine->code)

#define DISPATCH() goto *labels[ip->op]
#define NEXT() goto *labels[(++ip)->op]
#define GO_TO(pc) goto *labels[(ip = CODE->instructions.items + (pc))->op]

/* Anything that may run Ruby code may also walk the stack, and move this frame's registers. */
#define CALL_OUT(statement)       \
  do {                            \
    frame->ip = ip;               \
    statement;                    \
    registers = frame->registers; \
  } while (0)

#define FINISH_WITH(expression)      \
  do {                               \
    CALL_OUT(result = (expression)); \
    A = result;                      \
    NEXT();                          \
  } while (0)

#define BRANCH(condition)                         \
  do {                                            \
    Counter *counter = &routine->counters[ip->b]; \
    if (condition) {                              \
      counter_add(counter, &counter->taken);      \
      GO_TO(ip->x);                               \
    }                                             \
    counter_add(counter, &counter->not_taken);    \
    NEXT();                                       \
  } while (0)

/* A comparison is nearly always followed by its branch, which is cheaper to test for than to dispatch to. */
#define TRY_FAST_PATH(opcode, attempt)                                                              \
  if (LIKELY(operator_is_intact(opcode, routine)) && LIKELY((result = (attempt)) != VALUE_UNDEF)) { \
    A = result;                                                                                     \
    if (is_comparison(opcode) && ip[1].op == OP_JUMP_UNLESS && ip[1].a == ip->a) {                  \
      ip++;                                                                                         \
      BRANCH(result == VALUE_FALSE);                                                                \
    }                                                                                               \
    NEXT();                                                                                         \
  }

static NOINLINE Value send_operator(Frame *frame, Value a, Value b, Value c) {
  const Value operands[] = {a, b, c};
  call_site_note_operator_send(&frame->routine->calls[frame->ip->x], b);
  count_send(&frame->routine->calls[frame->ip->x], a);
  return site_send(frame->routine, frame->ip->x, operands, frame->registers[0]);
}

static inline Global *site_global(Routine *routine, uint32_t index) {
  if (UNLIKELY(!routine->globals[index])) routine->globals[index] = global_find(CODE->globals.items[index]);
  return routine->globals[index];
}

/* Where each opcode goes: to its own code, or while tracing, to `watch` first. */
static const void *labels[OP_COUNT];
static bool is_watching;

void interpreter_watch_instructions(bool watching) {
  is_watching = watching;
  interpret(NULL);
}

// NOLINTNEXTLINE(readability-function-size,readability-function-cognitive-complexity)
Value interpret(Frame *frame) {
#define AS_LABEL(name, ...) &&run_##name,
  static const void *const own_labels[] = {OPCODES(AS_LABEL)};
#undef AS_LABEL
  if (UNLIKELY(!frame)) { /* Only this function can name its labels. */
    for (int op = 0; op < OP_COUNT; op++) labels[op] = is_watching ? &&watch : own_labels[op];
    return VALUE_NIL;
  }
  Routine *routine = frame->routine;
  const Instruction *ip = frame->ip;
  Value *registers = frame->registers;
  Value result;
  DISPATCH();

watch:
  CALL_OUT(trace_instruction(frame));
  goto *own_labels[ip->op];

  // clang-format off
#define AS_HANDLER(name, method) \
  run_##name: \
  TRY_FAST_PATH(OP_##name, binary_operator(OP_##name, B, C, &SITE->seen)) \
  FINISH_WITH(send_operator(frame, B, C, VALUE_NIL));
  BINARY_OPERATORS(AS_HANDLER)
#undef AS_HANDLER
  // clang-format on

run_SET_INDEX:
  if (LIKELY(operator_is_intact(OP_SET_INDEX, routine)) && set_index_operator(A, B, C, &SITE->seen) != VALUE_UNDEF)
    NEXT();
  CALL_OUT(send_operator(frame, A, B, C));
  NEXT();
run_NOT:
  TRY_FAST_PATH(OP_NOT, unary_operator(OP_NOT, B, &SITE->seen))
  FINISH_WITH(send_operator(frame, B, VALUE_NIL, VALUE_NIL));
run_IS_NIL:
  TRY_FAST_PATH(OP_IS_NIL, unary_operator(OP_IS_NIL, B, &SITE->seen))
  FINISH_WITH(send_operator(frame, B, VALUE_NIL, VALUE_NIL));
run_TO_STRING:
  if (!value_is_string(B)) FINISH_WITH(send_operator(frame, B, VALUE_NIL, VALUE_NIL));
  A = noting(&SITE->seen, SEEN_IDENTITY, B);
  NEXT();

run_SEND:
  CALL_OUT(result = site_send(routine, ip->x, &B, registers[0]));
  routine = frame->routine; /* The call may have been `using`. */
  A = result;
  NEXT();
run_SUPER:
  FINISH_WITH(site_super(routine, ip->x, &B, context_target(frame->context, frame->parent)));
run_YIELD:
  FINISH_WITH(site_yield(routine, ip->x, &B));
run_ALLOCATE:
  FINISH_WITH(site_allocate(routine, ip->x, B));

run_MOVE:
  A = B;
  NEXT();
run_LOAD_IMMEDIATE:
  A = (Value)(int64_t)(int32_t)ip->x;
  NEXT();
run_LOAD_LITERAL:
  A = CODE->literals.items[ip->x];
  NEXT();
run_NEW_STRING:
  FINISH_WITH(string_from_literal(CODE->literals.items[ip->x]));
run_NEW_ARRAY:
  FINISH_WITH(array_from_values(&B, ip->c));
run_SPLAT:
  FINISH_WITH(value_is_array(B) ? B : splat_to_array(B));
run_DESTRUCTURE:
  FINISH_WITH(value_is_array(B) ? B : destructure_to_array(B));
run_ARRAY_SIZE:
  A = value_from_int(array_size(B));
  NEXT();
run_ARRAY_AT:
  A = array_at(B, fixnum_value(C));
  NEXT();

run_GET_CAPTURED:
  A = frame->env->slots[ip->b];
  NEXT();
run_SET_CAPTURED:
  frame->env->slots[ip->b] = A; /* A running frame's Env needs no barrier: the stack points at it. */
  NEXT();
run_GET_OUTER:
  result = env_outer(frame->parent, ip->c)->slots[ip->b];
  A = result == VALUE_UNDEF ? VALUE_NIL : result;
  NEXT();
run_SET_OUTER : {
  Env *env = env_outer(frame->parent, ip->c);
  value_store(env, &env->slots[ip->b], A);
  NEXT();
}
run_GET_VARIABLE:
  result = variable_site_try_get(&routine->variables[ip->x], B);
  if (UNLIKELY(result == VALUE_UNDEF))
    FINISH_WITH(variable_site_get_slowly(&routine->variables[ip->x], B, CODE->variables.items[ip->x]));
  A = result;
  NEXT();
run_SET_VARIABLE:
  if (UNLIKELY(!variable_site_try_set(&routine->variables[ip->x], registers[0], A)))
    CALL_OUT(variable_site_set_slowly(&routine->variables[ip->x], registers[0], CODE->variables.items[ip->x], A));
  NEXT();
run_GET_GLOBAL:
  FINISH_WITH(global_get(site_global(routine, ip->x)));
run_SET_GLOBAL:
  CALL_OUT(global_set(site_global(routine, ip->x), A));
  NEXT();
run_GET_CONSTANT:
  if (UNLIKELY(!constant_site_is_current(&routine->constants[ip->x])))
    FINISH_WITH(constant_site_get(routine, ip->x, VALUE_UNDEF));
  A = routine->constants[ip->x].value;
  NEXT();
run_GET_SCOPED:
  FINISH_WITH(constant_site_get(routine, ip->x, B));

run_BLOCK:
  A = block_literal(frame->env, ip->x).word;
  NEXT();
run_LOAD_BLOCK:
  A = ip->c ? env_outer(frame->parent, ip->c)->block.word : frame->block.word;
  NEXT();
run_TO_BLOCK:
  FINISH_WITH(block_from_value(B).word);
run_MAKE_PROC:
  FINISH_WITH(proc_from_block((Block){B}, ip->c));
run_IS_TRUTHY:
  A = value_from_bool(value_is_truthy(B));
  NEXT();
run_RUNTIME:
  FINISH_WITH(runtime_handlers[ip->x](routine, &B, ip->c));

run_JUMP:
  GO_TO(ip->x);
run_JUMP_IF:
  BRANCH(value_is_truthy(A));
run_JUMP_UNLESS:
  BRANCH(!value_is_truthy(A));
run_JUMP_IF_NIL:
  BRANCH(value_is_nil(A));
run_JUMP_IF_GIVEN:
  result = A;
  if (result == VALUE_UNDEF) A = VALUE_NIL;
  BRANCH(result != VALUE_UNDEF);
run_CASE : {
  const CaseTable *table = &CODE->cases.items[ip->x];
  uint32_t arm = case_table_arm(table, A, routine);
  Counter *counter = case_counter(routine, table, arm);
  counter_add(counter, &counter->taken);
  if (arm > table->count) NEXT();
  GO_TO(arm < table->count ? table->arms[arm].target : table->otherwise);
}
run_LOOP:
  if (UNLIKELY((uintptr_t)frame < vm_stack_limit())) CALL_OUT(vm_poll_slowly());
  if (LIKELY(++routine->counters[ip->b].taken < vm.loop_threshold)) GO_TO(ip->x);
  CALL_OUT(result = jit_run_loop(frame));
  if (result != VALUE_UNDEF) return result;
  routine = frame->routine;
  ip = frame->ip;
  DISPATCH();

run_RETURN:
  return A;
run_BREAK:
  frame->ip = ip;
  return jump_break(frame, A);
run_RETURN_OUTER:
  frame->ip = ip;
  return jump_return(frame, A);
run_RETHROW:
  frame->ip = ip;
  unwind(A);
}
