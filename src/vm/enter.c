/* Entering interpreted frames: afresh, or part-way through after compiled code has given up. */
#include "base/counters.h"
#include "base/options.h"
#include "vm/interpreter.h"
#include "vm/jit_hooks.h"
#include "vm/unwind.h"

static void resume_call(const Resumption *resumption, uint32_t index, Frame *frame);

static NOINLINE Value interpret_with_landing(Frame *frame, const Resumption *resumption, uint32_t index) {
  jmp_buf landing;
  frame->landing = &landing;
  if (_setjmp(landing) == 0) {
    if (resumption) resume_call(resumption, index, frame);
  } else if (!frame->ip) {
    return frame->result;
  }
  return interpret(frame);
}

static NOINLINE void make_env(Frame *frame) {
  uint32_t count = frame->routine->code->local_count + 1U;
  frame->env = env_new(frame, count);
  for (uint32_t i = 0; i < count; i++)
    frame->env->slots[i] = frame->registers[i] == VALUE_UNDEF ? VALUE_NIL : frame->registers[i];
}

static NOINLINE void warm_up(Routine *routine) {
  routine->countdown = INT32_MAX;
  routine_prepare(routine);
  if (options.jit) jit_compile_entry(routine);
}

static ALWAYS_INLINE Value run_interpreted(Routine *routine, Value self, const Value *parameters, Block block,
                                           Env *parent, Value context) {
  if (UNLIKELY(!routine->calls)) routine_prepare(routine);
  const Code *code = routine->code;
  Value registers[code->register_count];
  uint32_t i = 0, parameter_count = routine->parameter_count, local_count = code->local_count;
  registers[0] = self;
  /* The barriers keep the compiler from making library calls of these loops, which are nearly always short. */
  for (; i < parameter_count; i++) {
    registers[i + 1] = parameters[i];
    __asm__("");
  }
  for (; i < local_count; i++) {
    registers[i + 1] = VALUE_NIL;
    __asm__("");
  }
  Frame frame = {{vm.top, RECORD_INTERPRETED},
                 routine,
                 code->instructions.items,
                 registers,
                 NULL,
                 parent,
                 block,
                 context,
                 NULL,
                 TRACED_NOTHING,
                 0};
  if (code->has_env) make_env(&frame);
  vm.top = &frame.record;
  if (UNLIKELY((uintptr_t)__builtin_frame_address(0) < vm_stack_limit())) vm_poll_slowly();
  Value result = UNLIKELY(code->needs_landing) ? interpret_with_landing(&frame, NULL, 0) : interpret(&frame);
  vm.top = frame.record.previous;
  return result;
}

Value routine_run(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context) {
  if (!routine->is_compiled && UNLIKELY(--routine->countdown <= 0)) warm_up(routine);
  if (routine->is_compiled) return jit_enter(routine, self, parameters, block, parent, context);
  return run_interpreted(routine, self, parameters, block, parent, context);
}

static void trace_resumption(void *cell) {
  const Resumption *resumption = cell;
  heap_mark_conservatively(&resumption->next,
                           (const Value *)(resumption->frames + resumption->frame_count) + resumption->register_count);
}

static const DataType resumption_type = {.name = "resumption", .trace = trace_resumption};

Resumption *resumption_new(uint32_t frame_count, uint32_t register_count) {
  Resumption *resumption = internal_allocate(&resumption_type, sizeof(Resumption) + frame_count * sizeof(Frame) +
                                                                   register_count * sizeof(Value));
  resumption->frame_count = frame_count;
  resumption->register_count = register_count;
  return resumption;
}

static void take_state(Frame *frame, const Frame *image) {
  frame->routine = image->routine;
  frame->context = image->context;
  frame->ip = image->ip;
  frame->env = image->env;
  /* A running frame stores to its Env without barriers, and this one may have grown old with no stack pointing at it.
   */
  if (frame->env) heap_note_write(frame->env);
  if (frame_registers_are_in_env(image))
    frame->registers = image->registers;
  else
    memcpy(frame->registers, image->registers, image->routine->code->register_count * sizeof(Value));
}

static Value resume_frame(const Resumption *resumption, uint32_t index) {
  Frame frame = resumption->frames[index];
  Value registers[frame.routine->code->register_count];
  frame.record = (Record){vm.top, RECORD_INTERPRETED};
  frame.registers = registers;
  frame.traced = TRACED_COUNTED;
  count(COUNTER_FRAMES_REBUILT);
  take_state(&frame, &resumption->frames[index]);
  vm.top = &frame.record;
  Value result = interpret_with_landing(&frame, resumption, index);
  vm.top = frame.record.previous;
  return result;
}

/* Completes the call that `frame` was in the middle of, if it was in one. */
static void resume_call(const Resumption *resumption, uint32_t index, Frame *frame) {
  Value result = resumption->value;
  if (index + 1 < resumption->frame_count) {
    result = resume_frame(resumption, index + 1);
  } else if (resumption->mode == RESUME_THROWING) {
    unwind(result);
  } else if (resumption->mode == RESUME_AT) {
    /* Compiled code answers a poll by exiting. Whether the stack is full is the same question here. */
    if ((uintptr_t)__builtin_frame_address(0) < vm_stack_limit()) vm_poll_slowly();
    return;
  }
  if (op_info[frame->ip->op].a == ARG_DST) frame->registers[frame->ip->a] = result;
  frame->ip++;
}

Value resumption_run(const Resumption *resumption) { return resume_frame(resumption, 0); }

void resumption_run_in(const Resumption *resumption, Frame *frame) {
  take_state(frame, &resumption->frames[0]);
  resume_call(resumption, 0, frame);
}
