/* A parked fiber's stack is traced as part of its Fiber, and parking counts as a store to it. So a minor
 * collection rescans only the stacks that have run since the last one. */
#include "vm/fiber.h"

#include "gc/room.h"
#include "object/array.h"
#include "vm/call.h"
#include "vm/stack.h"
#include "vm/thread.h"
#include "vm/trace.h"
#include "vm/unwind.h"

typedef struct Fiber {
  Data data;
  FiberState state;
  bool message_is_thrown;
  bool is_blocking;
  bool is_doomed; /* It has been killed, and unwinds when it next runs. */
  Value proc;
  Value under_way;      /* See fiber_under_way. */
  Value message;        /* What it is being switched to with. */
  Args first_arguments; /* On the resumer's stack, which is parked for as long as they are needed. */
  struct Fiber *resumer, *resumed;
  Thread *thread;
  Env *home, *specials; /* See fiber_specials_env. */
  Stack *stack;         /* `own_stack`, or the main one. */
  Stack own_stack;
} Fiber;

static Fiber *current;
static Fiber *just_ended; /* It could not free the stack that it was running on. */

static void trace_fiber(void *cell) {
  const Fiber *fiber = cell;
  heap_mark(fiber->proc);
  heap_mark(fiber->message);
  heap_mark(fiber->under_way);
  heap_mark_cell(fiber->resumer);
  heap_mark_cell(fiber->resumed);
  heap_mark_cell(fiber->thread);
  heap_mark_cell(fiber->specials);
  if (fiber->stack) stack_trace(fiber->stack);
}

static void release_fiber(void *cell) { stack_destroy(&((Fiber *)cell)->own_stack); }

static const DataType fiber_type = {.name = "fiber", .trace = trace_fiber, .release = release_fiber};

Value fiber_allocate(Class *class) { return (Value)data_allocate(class, &fiber_type, sizeof(Fiber)); }

void fiber_set_proc(Value value, Value proc) {
  Fiber *fiber = (Fiber *)value;
  value_store(fiber, &fiber->proc, proc);
  if (!block_is_literal(as_proc(proc)->body)) return;
  fiber->home = block_env(as_proc(proc)->body);
  while (fiber->home->parent) fiber->home = fiber->home->parent;
}

void fiber_initialize(Value value, Value proc) {
  Fiber *fiber = (Fiber *)value;
  if (fiber->state != FIBER_UNINITIALIZED) raise_error(classes.runtime_error, "cannot initialize twice");
  fiber->state = FIBER_CREATED;
  value_store(fiber, (Value *)&fiber->thread, (Value)current_thread);
  fiber_set_proc(value, proc);
}

Value fiber_new_root(Class *class, Thread *thread) {
  Fiber *fiber = (Fiber *)fiber_allocate(class);
  fiber->state = FIBER_RUNNING;
  fiber->is_blocking = true;
  fiber->thread = thread;
  return (Value)fiber;
}

void fibers_init(Value main_fiber) {
  heap_add_root(&current);
  current = (Fiber *)main_fiber;
  current->stack = &main_stack;
}

void fiber_enter_root(Value fiber, void *stack_end) {
  current = (Fiber *)fiber;
  current->stack = &current->own_stack;
  stack_adopt(current->stack, stack_end);
}

void fiber_park(void (*body)(void *data), void *data) {
  Fiber *self = current;
  heap_note_write(self);
  stack_park(body, data);
  current = self;
}

void fiber_unpark(Value fiber, void (*body)(void *data), void *data) {
  Fiber *self = current = (Fiber *)fiber;
  stack_unpark(self->stack, body, data);
  heap_note_write(self);
}

void fiber_abandon(Value value) {
  Fiber *fiber = (Fiber *)value;
  fiber->state = FIBER_TERMINATED;
  fiber->stack = NULL;
}

Value fiber_current(void) { return (Value)current; }
Value fiber_proc(Value fiber) { return ((Fiber *)fiber)->proc; }
FiberState fiber_state(Value fiber) { return ((Fiber *)fiber)->state; }
Thread *fiber_thread(Value fiber) { return ((Fiber *)fiber)->thread; }
bool fiber_is_blocking(Value fiber) { return ((Fiber *)fiber)->is_blocking; }
void fiber_set_blocking(Value fiber, bool is_blocking) { ((Fiber *)fiber)->is_blocking = is_blocking; }

Record *fiber_top(Value value) {
  const Fiber *fiber = (Fiber *)value;
  if (fiber == current) return vm.top;
  return fiber->stack && fiber->state != FIBER_TERMINATED ? fiber->stack->top : NULL;
}

Value fiber_under_way(void) {
  if (UNLIKELY(!current->under_way)) value_store(current, &current->under_way, array_new());
  return current->under_way;
}

Env *fiber_specials_env(Env *home) {
  if (LIKELY(home != current->home)) return home;
  if (!current->specials)
    value_store(current, (Value *)&current->specials, (Value)env_new(&(Frame){.routine = home->routine}, 0));
  return current->specials;
}

/* Killing a root fiber kills its thread. */
static NORETURN void die(void) {
  current->is_doomed = false;
  unwind_to_end((Value)current);
}

/* The only jump that leaves a fiber is the end of its thread: the target of any other is not found. */
static NORETURN void rethrow(Value thrown) {
  if (thrown_is_exception(thrown)) raise_exception(thrown);
  unwind(thrown);
}

/* Returns, or raises, what the running fiber is next switched to with. */
static Value switch_to(Fiber *next, FiberState leaving_as, Value message, bool is_thrown) {
  Fiber *self = current;
  self->state = leaving_as;
  heap_note_write(self);
  value_store(next, &next->message, message);
  next->message_is_thrown = is_thrown;
  next->state = FIBER_RUNNING;
  next->resumed = NULL;
  current = next;
  stack_switch(next->stack, leaving_as == FIBER_TERMINATED);
  if (UNLIKELY(just_ended)) {
    stack_destroy(&just_ended->own_stack);
    just_ended = NULL;
  }
  message = self->message;
  self->message = VALUE_NIL;
  is_thrown = self->message_is_thrown;
  if (trace_wants(EVENT_FIBER_SWITCH)) trace_thread(EVENT_FIBER_SWITCH, (Value)current_thread);
  if (UNLIKELY(is_thrown)) rethrow(message);
  if (UNLIKELY(self->is_doomed)) die();
  return message;
}

static Fiber *innermost_resumed(Fiber *fiber) {
  while (fiber->resumed) fiber = fiber->resumed;
  return fiber;
}

/* A fiber that was only ever transferred to has no resumer, and ends by returning to the thread's own line of them. */
static Value return_to_resumer(FiberState leaving_as, Value message, bool is_thrown) {
  Fiber *resumer = current->resumer ? current->resumer : innermost_resumed((Fiber *)current_thread->root_fiber);
  current->resumer = NULL;
  return switch_to(resumer, leaving_as, message, is_thrown);
}

static Value run_body(UNUSED void *data) {
  if (trace_wants(EVENT_FIBER_SWITCH)) trace_thread(EVENT_FIBER_SWITCH, (Value)current_thread);
  return call_block((Block){current->proc}, current->first_arguments, NO_BLOCK);
}

static void start_fiber(void) {
  stack_did_start();
  Value thrown = VALUE_UNDEF, result = protect(run_body, NULL, &thrown);
  bool is_thrown = thrown != VALUE_UNDEF && !thrown_ends(thrown, (Value)current);
  if (thrown != VALUE_UNDEF) result = is_thrown ? thrown : VALUE_NIL;
  just_ended = current;
  return_to_resumer(FIBER_TERMINATED, result, is_thrown);
  panic("a fiber ran after it had ended");
}

static void give_stack(Fiber *fiber) {
  if (!stack_create(&fiber->own_stack, start_fiber)) {
    heap_make_room(); /* Abandoned fibers may be holding all the mappings that the system allows. */
    if (!stack_create(&fiber->own_stack, start_fiber))
      raise_error(classes.fiber_error, "can't allocate machine stack to fiber");
  }
  fiber->stack = &fiber->own_stack;
}

static void check_switchable(const Fiber *fiber) {
  if (fiber->state == FIBER_UNINITIALIZED) raise_error(classes.fiber_error, "uninitialized Fiber");
  if (fiber->thread != current_thread) raise_error(classes.fiber_error, "fiber called across threads");
  if (fiber->state == FIBER_TERMINATED) raise_error(classes.fiber_error, "dead fiber called");
}

static void check_resumable(const Fiber *fiber) {
  static const char *const refusals[] = {
      [FIBER_TRANSFERRED] = "attempt to resume a transferring fiber",
      [FIBER_RESUMING] = "attempt to resume a resuming fiber",
      [FIBER_TERMINATED] = "attempt to resume a terminated fiber",
  };
  if (fiber == current) raise_error(classes.fiber_error, "attempt to resume the current fiber");
  if (fiber->resumer) raise_error(classes.fiber_error, "attempt to resume a resumed fiber (double resume)");
  if (refusals[fiber->state]) raise_error(classes.fiber_error, "%s", refusals[fiber->state]);
  check_switchable(fiber);
}

static Value resume(Fiber *fiber, Value message, bool is_thrown) {
  value_store(fiber, (Value *)&fiber->resumer, (Value)current);
  current->resumed = fiber; /* Parking is the barrier. */
  return switch_to(fiber, FIBER_RESUMING, message, is_thrown);
}

static Value as_one_value(Args args) { return args.count > 1 ? array_from_args(args) : args_at(args, 0, VALUE_NIL); }

/* The message that passes `args` to `fiber`, which is made ready to run. */
static Value message_for(Fiber *fiber, Args args) {
  if (fiber->state != FIBER_CREATED) return as_one_value(args);
  give_stack(fiber);
  fiber->first_arguments = args;
  return VALUE_NIL;
}

Value fiber_resume(Value value, Args args) {
  Fiber *fiber = (Fiber *)value;
  if (UNLIKELY(fiber->state != FIBER_SUSPENDED || fiber->thread != current_thread)) check_resumable(fiber);
  return resume(fiber, message_for(fiber, args), false);
}

Value fiber_yield(Args args) {
  if (!current->resumer) raise_error(classes.fiber_error, "attempt to yield on a not resumed fiber");
  return return_to_resumer(FIBER_SUSPENDED, as_one_value(args), false);
}

Value fiber_transfer(Value value, Args args) {
  Fiber *fiber = (Fiber *)value;
  if (fiber->state == FIBER_RESUMING) raise_error(classes.fiber_error, "attempt to transfer to a resuming fiber");
  if (fiber->state == FIBER_SUSPENDED) raise_error(classes.fiber_error, "attempt to transfer to a yielding fiber");
  check_switchable(fiber);
  if (fiber == current) return as_one_value(args);
  return switch_to(fiber, FIBER_TRANSFERRED, message_for(fiber, args), false);
}

/* Goes to a parked fiber in the way that it expects. */
static Value reenter(Fiber *fiber, Value message, bool is_thrown) {
  if (fiber->state == FIBER_SUSPENDED) return resume(fiber, message, is_thrown);
  return switch_to(fiber, FIBER_TRANSFERRED, message, is_thrown);
}

Value fiber_raise(Value value, Value exception) {
  Fiber *fiber = innermost_resumed((Fiber *)value);
  if (fiber == current) raise_exception(exception);
  if (fiber->state == FIBER_CREATED) raise_error(classes.fiber_error, "cannot raise exception on unborn fiber");
  check_switchable(fiber);
  return reenter(fiber, exception, true);
}

void fiber_kill(Value value) {
  Fiber *fiber = (Fiber *)value;
  if (fiber->state == FIBER_TERMINATED) return;
  check_switchable(fiber);
  if (fiber == current) die();
  fiber->is_doomed = true;
  if (fiber->state == FIBER_CREATED)
    fiber->state = FIBER_TERMINATED;
  else if (fiber->state != FIBER_RESUMING)
    reenter(fiber, VALUE_NIL, false);
}
