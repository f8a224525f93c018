/* A parked fiber's stack is traced as part of its Fiber, and parking counts as a store to it. So a minor
 * collection rescans only the stacks that have run since the last one. */
#include "vm/fiber.h"

#include "object/array.h"
#include "vm/call.h"
#include "vm/stack.h"
#include "vm/unwind.h"

typedef struct Fiber {
  Data data;
  FiberState state;
  bool message_is_thrown;
  Value proc;
  Value message;        /* What it is being switched to with. */
  Args first_arguments; /* On the resumer's stack, which is parked for as long as they are needed. */
  struct Fiber *resumer;
  Stack *stack; /* `own_stack`, or the main one. */
  Stack own_stack;
} Fiber;

static Fiber *current, *main_fiber;

static void trace_fiber(void *cell) {
  const Fiber *fiber = cell;
  heap_mark(fiber->proc);
  heap_mark(fiber->message);
  heap_mark_cell(fiber->resumer);
  if (fiber->stack) stack_trace(fiber->stack);
}

static void release_fiber(void *cell) { stack_destroy(&((Fiber *)cell)->own_stack); }

static const DataType fiber_type = {.name = "fiber", .trace = trace_fiber, .release = release_fiber};

Value fiber_allocate(Class *class) { return (Value)data_allocate(class, &fiber_type, sizeof(Fiber)); }

void fiber_initialize(Value value, Value proc) {
  Fiber *fiber = (Fiber *)value;
  if (fiber->state != FIBER_UNINITIALIZED) raise_error(classes.runtime_error, "cannot initialize twice");
  fiber->state = FIBER_CREATED;
  value_store(fiber, &fiber->proc, proc);
}

void fibers_init(Class *class) {
  heap_add_root(&current);
  heap_add_root(&main_fiber);
  current = main_fiber = (Fiber *)fiber_allocate(class);
  current->state = FIBER_RUNNING;
  current->stack = &main_stack;
}

Value fiber_current(void) { return (Value)current; }
Value fiber_proc(Value fiber) { return ((Fiber *)fiber)->proc; }
FiberState fiber_state(Value fiber) { return ((Fiber *)fiber)->state; }

/* Returns, or raises, what the running fiber is next switched to with. */
static Value switch_to(Fiber *next, FiberState leaving_as, Value message, bool is_thrown) {
  Fiber *self = current;
  self->state = leaving_as;
  heap_note_write(self);
  value_store(next, &next->message, message);
  next->message_is_thrown = is_thrown;
  next->state = FIBER_RUNNING;
  current = next;
  stack_switch(next->stack, leaving_as == FIBER_TERMINATED);
  if (next->state == FIBER_TERMINATED) stack_destroy(&next->own_stack);
  message = self->message;
  self->message = VALUE_NIL;
  if (self->message_is_thrown) raise_exception(message); /* No jump leaves a fiber: its target is not found. */
  return message;
}

static Value return_to_resumer(FiberState leaving_as, Value message, bool is_thrown) {
  Fiber *resumer = current->resumer;
  current->resumer = NULL;
  return switch_to(resumer, leaving_as, message, is_thrown);
}

static Value run_body(UNUSED void *data) {
  return call_block((Block){current->proc}, current->first_arguments, NO_BLOCK);
}

static void start_fiber(void) {
  stack_did_start();
  Value thrown = VALUE_UNDEF, result = protect(run_body, NULL, &thrown);
  return_to_resumer(FIBER_TERMINATED, thrown == VALUE_UNDEF ? result : thrown, thrown != VALUE_UNDEF);
  panic("a fiber ran after it had ended");
}

static void give_stack(Fiber *fiber) {
  if (!stack_create(&fiber->own_stack, start_fiber)) {
    heap_collect(COLLECT_MAJOR); /* Abandoned fibers may be holding all the mappings that the system allows. */
    if (!stack_create(&fiber->own_stack, start_fiber))
      raise_error(classes.fiber_error, "can't allocate machine stack to fiber");
  }
  fiber->stack = &fiber->own_stack;
}

static void check_resumable(const Fiber *fiber) {
  static const char *const refusals[] = {
      [FIBER_UNINITIALIZED] = "uninitialized Fiber",
      [FIBER_RUNNING] = "attempt to resume the current fiber",
      [FIBER_RESUMING] = "attempt to resume a resuming fiber",
      [FIBER_TERMINATED] = "attempt to resume a terminated fiber",
  };
  if (fiber->state == FIBER_RESUMING && fiber->resumer)
    raise_error(classes.fiber_error, "attempt to resume a resumed fiber (double resume)");
  if (refusals[fiber->state]) raise_error(classes.fiber_error, "%s", refusals[fiber->state]);
}

static Value resume(Fiber *fiber, Value message, bool is_thrown) {
  value_store(fiber, (Value *)&fiber->resumer, (Value)current);
  return switch_to(fiber, FIBER_RESUMING, message, is_thrown);
}

static Value as_one_value(Args args) { return args.count > 1 ? array_from_args(args) : args_at(args, 0, VALUE_NIL); }

Value fiber_resume(Value value, Args args) {
  Fiber *fiber = (Fiber *)value;
  check_resumable(fiber);
  if (fiber->state == FIBER_SUSPENDED) return resume(fiber, as_one_value(args), false);
  give_stack(fiber);
  fiber->first_arguments = args;
  return resume(fiber, VALUE_NIL, false);
}

Value fiber_yield(Args args) {
  if (!current->resumer) raise_error(classes.fiber_error, "attempt to yield on a not resumed fiber");
  return return_to_resumer(FIBER_SUSPENDED, as_one_value(args), false);
}

Value fiber_raise(Value value, Value exception) {
  Fiber *fiber = (Fiber *)value;
  if (fiber == current) raise_exception(exception);
  if (fiber->state == FIBER_CREATED) raise_error(classes.fiber_error, "cannot raise exception on unborn fiber");
  if (fiber->state == FIBER_TERMINATED) raise_error(classes.fiber_error, "dead fiber called");
  if (fiber->state == FIBER_RESUMING) raise_not_built("Fiber#raise on a fiber that is resuming another");
  check_resumable(fiber);
  return resume(fiber, exception, true);
}
