/* How a Thread starts and ends, and waiting for that. Its hidden variables hold `arguments` until it runs, then `value`
 * or `error`, and `joiners`. */
#include <unistd.h>

#include "core/io/io.h"
#include "core/proc/proc.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "vm/fiber.h"
#include "vm/global.h"
#include "vm/interrupts.h"
#include "vm/trace.h"

static Value joiners_of(Thread *thread) {
  if (value_is_nil(variable_get((Value)thread, SYM("joiners"))))
    variable_set((Value)thread, SYM("joiners"), array_new());
  return variable_get((Value)thread, SYM("joiners"));
}

static bool has_flag(Value object, Symbol name) { return value_is_truthy(variable_get(object, name)); }

static Value run_block(void *data) {
  Value self = (Value)data, values = variable_remove(self, SYM("arguments"));
  Args args = {array_items(values), (int)array_size(values), has_flag(self, SYM("has_keywords"))};
  if (trace_wants(EVENT_THREAD_BEGIN)) trace_thread(EVENT_THREAD_BEGIN, self);
  variable_set(self, SYM("value"), call_block((Block){fiber_proc(fiber_current())}, args, NO_BLOCK));
  if (trace_wants(EVENT_THREAD_END)) trace_thread(EVENT_THREAD_END, self);
  return VALUE_NIL;
}

static Value close_scheduler(UNUSED void *data) {
  scheduler_close();
  return VALUE_NIL;
}

static Value write_report(void *error) {
  Value text = string_printf("%s terminated with exception (report_on_exception is true):\n",
                             string_bytes(thread_to_s((Value)current_thread)));
  Value message = exception_full_message((Value)error, isatty(STDERR_FILENO));
  string_append_bytes(text, string_bytes(message), string_bytesize(message));
  write_to_stderr(text);
  return VALUE_NIL;
}

static bool aborts_program(Value thread) {
  return has_flag(thread, SYM("abort_on_exception")) || has_flag((Value)thread_class, SYM("abort_on_exception")) ||
         value_is_truthy(global_get(global_find(SYM("$DEBUG"))));
}

static Value fail_with(void *exception) {
  Value self = (Value)current_thread, error = (Value)exception, ignored;
  bool is_exit = value_is_kind_of(error, classes.system_exit);
  if (!is_exit && has_flag(self, SYM("report_on_exception"))) protect(write_report, (void *)error, &ignored);
  if (is_exit || aborts_program(self)) thread_interrupt(main_thread, error);
  variable_set(self, SYM("error"), error);
  return VALUE_NIL;
}

/* Each pass leaves less to do, so a scheduler that raises cannot keep the other waiters asleep. */
static Value release_waiters(void *thread) {
  mutexes_release_all(thread);
  Value joiners = variable_get((Value)thread, SYM("joiners"));
  if (!value_is_nil(joiners)) waiters_wake_all(joiners, (Value)thread);
  loading_did_end();
  return VALUE_NIL;
}

static void run_thread(Thread *thread) {
  Value thrown = VALUE_NIL, late = VALUE_NIL;
  protect(run_block, thread, &thrown);
  protect(close_scheduler, NULL, value_is_nil(thrown) ? &thrown : &late);
  if (thread == main_thread) process_finish(thrown); /* It forked. */
  if (!value_is_nil(thrown) && thrown_is_exception(thrown)) protect(fail_with, (void *)thrown, &late);
  thread->has_ended = true;
  while (protect(release_waiters, thread, &late) == VALUE_UNDEF) {
  }
}

static void inherit(Value heir, Value source, Symbol name) { variable_set(heir, name, variable_get(source, name)); }

static Thread *new_thread(Value class) {
  Thread *thread = thread_new(as_class(class));
  inherit((Value)thread, (Value)current_thread, SYM("group"));
  inherit((Value)thread, (Value)current_thread, SYM("priority"));
  inherit((Value)thread, (Value)current_thread, SYM("ractor"));
  inherit((Value)thread, (Value)thread_class, SYM("report_on_exception"));
  return thread;
}

static Value start(Thread *thread, Args args, Value proc) {
  if (value_is_frozen(variable_get((Value)thread, SYM("group"))))
    raise_error(classes.thread_error, "can't start a new thread (frozen thread group)");
  Value storage = variable_get(fiber_current(), SYM("storage"));
  if (!value_is_nil(storage)) variable_set(thread->root_fiber, SYM("storage"), hash_copy(storage));
  variable_set((Value)thread, SYM("arguments"), array_from_args(args));
  variable_set((Value)thread, SYM("error"), VALUE_NIL); /* Later there may be no memory for it. */
  variable_set((Value)thread, SYM("has_keywords"), value_from_bool(args.keywords));
  fiber_set_proc(thread->root_fiber, proc);
  thread_start(thread, run_thread);
  return (Value)thread;
}

static Value thread_initialize(Value self, Args args, Block block) {
  if (!block_is_given(block)) raise_error(classes.thread_error, "must be called with a block");
  if (as_thread(self)->is_started) raise_error(classes.thread_error, "already initialized thread");
  return start(as_thread(self), args, proc_from_block(block, false));
}

static Value thread_new_method(Value class, Args args, Block block) {
  Thread *thread = new_thread(class);
  call_method((Value)thread, SYM("initialize"), args, block);
  if (!thread->is_started)
    raise_error(classes.thread_error, "uninitialized thread - check '%s#initialize'", class_text((Value)thread));
  return (Value)thread;
}

static Value thread_start_method(Value class, Args args, Block block) {
  return start(new_thread(class), args, proc_from_required_block(block));
}

static bool await_end(Thread *thread, uint64_t deadline) {
  for (bool has_waited = false; !thread->has_ended; has_waited = true) {
    if (has_waited && deadline_has_passed(deadline)) return false;
    waiters_wait(joiners_of(thread), (Value)thread, deadline);
  }
  return true;
}

static Value thread_join(Value self, Args args, UNUSED Block block) {
  Value limit = args_at(args, 0, VALUE_NIL);
  if (value_is_symbol(limit)) raise_error(classes.type_error, "can't convert Symbol into Float");
  uint64_t deadline = deadline_from_limit(limit);
  if (as_thread(self) == current_thread) raise_error(classes.thread_error, "Target thread must not be current thread");
  if (as_thread(self) == main_thread) raise_error(classes.thread_error, "Target thread must not be main thread");
  if (!await_end(as_thread(self), deadline)) return VALUE_NIL;
  if (has_flag(self, SYM("error"))) raise_exception(variable_get(self, SYM("error")));
  return self;
}

static Value thread_value(Value self) { return variable_get(thread_join(self, NO_ARGS, NO_BLOCK), SYM("value")); }

static Value thread_kill(Value self) {
  Thread *thread = as_thread(self);
  if (thread->is_dying || thread->has_ended) return self;
  if (thread == main_thread) call0((Value)classes.kernel, SYM("exit"));
  if (thread == current_thread) thread_die();
  thread_interrupt(thread, INTERRUPT_KILL);
  return self;
}

static Value thread_kill_other(UNUSED Value class, Value thread) { return thread_kill((Value)value_to_thread(thread)); }
static Value thread_exit(UNUSED Value class) { return thread_kill((Value)current_thread); }

/* An `ensure` clause may sleep or start more threads, so those that remain are killed again now and then. */
static Value kill_and_await_others(UNUSED void *data) {
  enum { PATIENCE_NANOSECONDS = 1000 * 1000 * 1000 };
  for (Value others; array_size(others = threads_alive()) > 1;) {
    uint64_t deadline = clock_nanoseconds() + PATIENCE_NANOSECONDS;
    for (int64_t i = 0; i < array_size(others); i++)
      if (array_at(others, i) != (Value)current_thread)
        thread_interrupt(as_thread(array_at(others, i)), INTERRUPT_KILL);
    for (int64_t i = 0; i < array_size(others); i++)
      if (array_at(others, i) != (Value)current_thread) await_end(as_thread(array_at(others, i)), deadline);
  }
  return VALUE_NIL;
}

/* Only a signal's exception ends the wait early. */
void threads_end_others(void) {
  Value ignored;
  current_thread->is_dying = true;
  current_thread->deferrals++;
  mutexes_release_all(current_thread);
  protect(kill_and_await_others, NULL, &ignored);
}

static const MethodDef methods[] = {
    {"initialize", .fn = thread_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"join", .fn = thread_join, .max = 1},
    {"value", .fn0 = thread_value},
    {"kill", .fn0 = thread_kill},
    {"terminate", .fn0 = thread_kill},
    {"exit", .fn0 = thread_kill},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"new", .fn = thread_new_method, .max = ARITY_UNLIMITED},
    {"start", .fn = thread_start_method, .max = ARITY_UNLIMITED},
    {"fork", .fn = thread_start_method, .max = ARITY_UNLIMITED},
    {"kill", .fn1 = thread_kill_other},
    {"exit", .fn0 = thread_exit},
    {0},
};

void thread_life_init(void) {
  define_methods(thread_class, methods);
  define_singleton_methods(thread_class, singleton_methods);
}
