/* How the program ends: exit handlers, the report of an uncaught exception, and the exit status. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/report.h"
#include "core/finalizer.h"
#include "core/io/io.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "vm/caller.h"
#include "vm/unwind.h"

static Value exit_handlers;
void (*process_last_step)(void);

void process_at_exit(Value proc) { array_push(exit_handlers, proc); }

static Value write_report(void *exception) {
  write_to_stderr(exception_full_message((Value)exception, isatty(STDERR_FILENO)));
  return VALUE_NIL;
}

/* It allocates nothing. */
static const char *name_of_class(Value exception) {
  Value name = real_class_of(exception)->name;
  return value_is_nil(name) ? "an exception of an anonymous class" : string_bytes(name);
}

static void report(Value exception) {
  Value thrown;
  if (protect(write_report, (void *)exception, &thrown) == VALUE_UNDEF)
    fprintf(stderr, "%s: %s\n", program_invocation_short_name, name_of_class(exception));
}

/* The signal that the process should die of, or 0. A broken standard output ends a pipeline as SIGPIPE would. */
static int fatal_signal(Value exception) {
  if (value_is_nil(exception)) return 0;
  if (value_is_truthy(variable_get(exception, SYM("ends_quietly")))) return SIGPIPE;
  Value number = variable_get(exception, SYM("signo"));
  return value_is_fixnum(number) ? (int)fixnum_value(number) : 0;
}

static bool is_exit(Value exception) { return value_is_kind_of(exception, classes.system_exit); }

static bool deserves_report(Value exception) {
  if (value_is_nil(exception) || is_exit(exception)) return false;
  return !fatal_signal(exception) || (value_is_kind_of(exception, classes.signal_exception) &&
                                      real_class_of(exception) != classes.signal_exception);
}

static int exit_status(Value exception) {
  if (value_is_nil(exception)) return EXIT_SUCCESS;
  if (!is_exit(exception)) return EXIT_FAILURE;
  Value status = variable_get(exception, SYM("status"));
  return value_is_fixnum(status) ? (int)fixnum_value(status) : EXIT_SUCCESS;
}

typedef struct {
  Value error;    /* `$!` for the next handler. */
  Value decisive; /* What sets the exit status. */
  Value handler;
  bool is_trap;
  int signal, status; /* What the process ends with. */
} Ending;

static Value call_handler(void *data) {
  const Ending *ending = data;
  if (ending->is_trap)
    signal_run_handler(ending->handler, 0);
  else
    yield0(block_from_value(ending->handler));
  return VALUE_NIL;
}

static Value call_handler_with_error(void *ending) {
  return with_current_exception(((Ending *)ending)->error, call_handler, ending);
}

/* The `earlier` error is the cause of whatever a handler raises, but it has a report of its own. */
static void report_apart_from(Value exception, Value earlier) {
  Value cause = variable_get(exception, SYM("cause"));
  if (cause == earlier) variable_set(exception, SYM("cause"), VALUE_NIL);
  report(exception);
  variable_set(exception, SYM("cause"), cause);
}

static void run_handler(Ending *ending, Value handler, bool is_trap) {
  Value thrown;
  ending->handler = handler;
  ending->is_trap = is_trap;
  if (protect(call_handler_with_error, ending, &thrown) != VALUE_UNDEF || !thrown_is_exception(thrown)) return;
  if (deserves_report(thrown)) report_apart_from(thrown, ending->error);
  ending->error = ending->decisive = thrown;
}

static void run_exit_handlers(Ending *ending) {
  Value trap = signal_take_exit_handler();
  if (!value_is_nil(trap)) run_handler(ending, trap, true);
  while (array_size(exit_handlers)) run_handler(ending, array_pop(exit_handlers), false);
}

static Value close_scheduler(UNUSED Value data, UNUSED Args args, UNUSED Block block) {
  scheduler_close();
  return VALUE_NIL;
}

static Value wind_up(void *data) {
  Ending *ending = data;
  Value error = ending->error;
  if (!value_is_nil(current_thread->scheduler)) process_at_exit(proc_from_function(close_scheduler, VALUE_NIL, false));
  run_exit_handlers(ending);
  threads_end_others();
  finalizers_run_all();
  if (deserves_report(error)) report(error);
  if (process_last_step) process_last_step();
  io_finish_all_encodings();
  ending->signal = fatal_signal(ending->decisive);
  ending->status = exit_status(ending->decisive);
  return VALUE_NIL;
}

/* Even these steps can run out of memory, and what is buffered must still be written. */
void process_finish(Value thrown) {
  Value error = thrown_is_exception(thrown) ? thrown : VALUE_NIL;
  Ending ending = {.error = error, .decisive = error, .status = EXIT_FAILURE};
  if (protect(wind_up, &ending, &thrown) == VALUE_UNDEF && thrown_is_exception(thrown)) report(thrown);
  bool flushed = io_flush_all();
  reports_finish();
  if (ending.signal) die_of_signal(ending.signal);
  exit(ending.status == EXIT_SUCCESS && !flushed ? EXIT_FAILURE : ending.status);
}

static int status_from(Value status) {
  if (status == VALUE_TRUE || status == VALUE_FALSE) return status == VALUE_TRUE ? EXIT_SUCCESS : EXIT_FAILURE;
  return value_to_int32(status);
}

NORETURN static void raise_exit(int status, Value message) {
  raise_exception(call2((Value)classes.system_exit, SYM("new"), value_from_int(status), message));
}

static Value kernel_exit(UNUSED Value self, Args args, UNUSED Block block) {
  raise_exit(status_from(args_at(args, 0, VALUE_TRUE)), string_from_text("exit"));
}

static Value kernel_exit_at_once(UNUSED Value self, Args args, UNUSED Block block) {
  int status = status_from(args_at(args, 0, VALUE_FALSE));
  reports_finish();
  _exit(status);
}

static Value kernel_abort(UNUSED Value self, Args args, UNUSED Block block) {
  if (!args.count) {
    if (!value_is_nil(current_exception())) report(current_exception());
    raise_exit(EXIT_FAILURE, string_from_text("exit"));
  }
  Value message = value_to_str(args.values[0]);
  put_line_to_stderr(message);
  raise_exit(EXIT_FAILURE, message);
}

static Value kernel_at_exit(UNUSED Value self, UNUSED Args args, Block block) {
  if (!block_is_given(block)) raise_error(classes.argument_error, "called without a block");
  Value proc = proc_from_block(block, false);
  process_at_exit(proc);
  return proc;
}

static const MethodDef exit_functions[] = {
    {"exit", .fn = kernel_exit, .max = 1},
    {"exit!", .fn = kernel_exit_at_once, .max = 1},
    {"abort", .fn = kernel_abort, .max = 1},
    {0},
};

static const MethodDef kernel_functions[] = {{"at_exit", .fn = kernel_at_exit}, {0}};

void exit_init(void) {
  heap_add_root(&exit_handlers);
  exit_handlers = array_new();
  define_module_functions(classes.kernel, exit_functions);
  define_module_functions(classes.kernel, kernel_functions);
  define_singleton_methods(process_module, exit_functions);
}
