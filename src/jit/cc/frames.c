#include "jit/cc/frames.h"

#include <stdarg.h>

#include "jit/deopt.h"
#include "jit/runtime.h"

typedef struct Landing {
  jmp_buf buffer;
  Value value;
} Landing;

static FrameHead *head_of(char *stack_pointer) { return (FrameHead *)stack_pointer - 1; }

Value cc_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context) {
  Value first[PARAMETERS_IN_REGISTERS] = {0};
  for (int i = 0; i < PARAMETERS_IN_REGISTERS && i < routine->parameter_count; i++) first[i] = parameters[i];
  FrameHead head = {block.word, (Value)parent, .parameters = {first[2], first[3], first[4]}};
  char *outermost = (char *)(&head + 1);
  CompiledRecord record = {{vm.top, RECORD_COMPILED}, outermost, NULL, outermost};
  vm.top = &record.record;
  Value result = ((CompiledFunction *)routine->entry)(outermost, routine, self, context, first[0], first[1]);
  vm.top = record.record.previous;
  return result;
}

Value cc_interpret(char *caller, Routine *routine, Value self, Value context, Value first, Value second) {
  const FrameHead *head = head_of(caller);
  ((CompiledRecord *)vm.top)->anchor = caller;
  return runtime_interpret((const Value[]){(Value)routine, self, head->block, context, head->parent, first, second,
                                           head->parameters[0], head->parameters[1], head->parameters[2]});
}

Value cc_exit(char *stack_pointer, const uint8_t *site, uint64_t mask, ...) {
  uint64_t registers[REGISTER_COUNT] = {0};
  va_list values;
  va_start(values, mask);
  for (; mask; mask &= mask - 1) registers[__builtin_ctzll(mask)] = va_arg(values, uint64_t);
  va_end(values);
  head_of(stack_pointer)->site = site;
  return deoptimize(stack_pointer, registers, RESUME_AT);
}

/* At a call everything else is in the frame. */
Value cc_leave(char *stack_pointer, Value result, uint64_t ending) {
  if (ending == CALL_ENDED_FRAME) return result;
  uint64_t registers[REGISTER_COUNT] = {0};
  registers[backend.machine.result] = result;
  return deoptimize(stack_pointer, registers, ending == CALL_THREW ? RESUME_THROWING : RESUME_AFTER);
}

Value cc_call_with_landing(Value a, Value b, Value c, Value d, Value e, Value f, char *stack_pointer,
                           Value (*function)(Value, Value, Value, Value, Value, Value)) {
  Landing landing;
  head_of(stack_pointer)->landing = &landing;
  head_of(stack_pointer)->ending = CALL_RETURNED;
  if (_setjmp(landing.buffer)) return *(volatile Value *)&landing.value;
  return function(a, b, c, d, e, f);
}

static NORETURN void land(char *stack_pointer, Value value, CallEnding ending) {
  FrameHead *head = head_of(stack_pointer);
  head->ending = ending;
  head->landing->value = value;
  _longjmp(head->landing->buffer, 1);
}

void cc_return_into(char *stack_pointer, Value value) { land(stack_pointer, value, CALL_RETURNED); }
void cc_return_from(char *stack_pointer, Value value) { land(stack_pointer, value, CALL_ENDED_FRAME); }
void cc_throw_into(char *stack_pointer, Value thrown) { land(stack_pointer, thrown, CALL_THREW); }
