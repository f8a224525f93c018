/* The fiber scheduler's interface. A thread may have one scheduler, which is asked to do the waiting for its
 * non-blocking fibers. Each kind of wait calls its own hook. */
#include "core/kernel/kernel.h"
#include "core/thread/thread.h"
#include "vm/fiber.h"

Value scheduler_of(Value fiber) { return fiber_is_blocking(fiber) ? VALUE_NIL : fiber_thread(fiber)->scheduler; }
Value scheduler_current(void) { return scheduler_of(fiber_current()); }

Value scheduler_try(Symbol hook, Args args) {
  Value scheduler = scheduler_current();
  return value_is_nil(scheduler) ? VALUE_UNDEF : call_if_responds(scheduler, hook, args);
}

typedef struct {
  Symbol hook;
  Args args;
} HookCall;

static Value call_hook(void *data) {
  const HookCall *call = data;
  return call_method(scheduler_current(), call->hook, call->args, NO_BLOCK);
}

Value scheduler_await_io(Value waiters, Symbol hook, Args args) {
  return waiters_wait_by(waiters, args.values[0], call_hook, &(HookCall){hook, args});
}

void scheduler_note_close(Value waiters) {
  Value fibers = array_copy(waiters);
  for (int64_t i = 0; i < array_size(fibers); i++) {
    Value fiber = array_at(fibers, i);
    if (fiber_thread(fiber)->has_ended || value_is_nil(scheduler_of(fiber))) continue;
    Value error = exception_new(classes.io_error, string_from_text("stream closed in another thread"));
    call_if_responds(scheduler_of(fiber), SYM("fiber_interrupt"), ARGS(fiber, error));
  }
}

static Value ask_to_close(UNUSED void *data) {
  if (call_if_responds(current_thread->scheduler, SYM("scheduler_close"), NO_ARGS) == VALUE_UNDEF)
    call_if_responds(current_thread->scheduler, SYM("close"), NO_ARGS);
  return VALUE_NIL;
}

static void remove_scheduler(UNUSED void *data) { current_thread->scheduler = VALUE_NIL; }

void scheduler_close(void) {
  if (!value_is_nil(current_thread->scheduler)) ensure(ask_to_close, remove_scheduler, NULL);
}

static void check_interface(Value scheduler) {
  static const char *const required[] = {"block", "unblock", "io_wait", "kernel_sleep"};
  for (size_t i = 0; i < COUNT_OF(required); i++)
    if (!responds_to(scheduler, string_to_symbol(string_from_text(required[i])), false))
      raise_error(classes.argument_error, "Scheduler must implement #%s", required[i]);
}

static Value fiber_set_scheduler(UNUSED Value self, Value scheduler) {
  if (!value_is_nil(scheduler)) check_interface(scheduler);
  scheduler_close();
  value_store(current_thread, &current_thread->scheduler, scheduler);
  return scheduler;
}

static Value fiber_scheduler(UNUSED Value self) { return current_thread->scheduler; }
static Value fiber_current_scheduler(UNUSED Value self) { return scheduler_current(); }

static Value fiber_schedule(UNUSED Value self, Args args, Block block) {
  if (value_is_nil(current_thread->scheduler)) raise_error(classes.runtime_error, "No scheduler is available!");
  return call_method(current_thread->scheduler, SYM("fiber"), args, block);
}

static Value yield_fiber(void *block) { return yield1(*(Block *)block, fiber_current()); }
static void stop_blocking(UNUSED void *data) { fiber_set_blocking(fiber_current(), false); }

static Value fiber_blocking(UNUSED Value self, UNUSED Args args, Block block) {
  check_block_given(block);
  if (fiber_is_blocking(fiber_current())) return yield_fiber(&block);
  fiber_set_blocking(fiber_current(), true);
  return ensure(yield_fiber, stop_blocking, &block);
}

static const MethodDef fiber_singleton_methods[] = {
    {"set_scheduler", .fn1 = fiber_set_scheduler},
    {"scheduler", .fn0 = fiber_scheduler},
    {"current_scheduler", .fn0 = fiber_current_scheduler},
    {"schedule", .fn = fiber_schedule, .max = ARITY_UNLIMITED},
    {"blocking", .fn = fiber_blocking},
    {0},
};

void scheduler_init(Class *fiber_class) { define_singleton_methods(fiber_class, fiber_singleton_methods); }
