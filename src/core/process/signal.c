/* Signals. The native handler only counts one and asks for a poll on the main thread, where Ruby's handler runs or an
 * exception is raised. System calls are not restarted, so that one which is waiting returns and polls. */
#include <errno.h>
#include <signal.h>
#include <stdatomic.h>
#include <time.h>
#include <unistd.h>

#include "base/stop.h"
#include "core/io/io.h"
#include "core/numeric/gmp_work.h"
#include "core/process/process.h"
#include "jit/instruments/sampler/sampler.h"
#include "object/method.h"
#include "vm/constant_lookup.h"
#include "vm/interrupts.h"
#include "vm/vm.h"

enum { EXIT_SIGNAL = 0, NAMED_SIGNALS = 32 };

/* Work that goes on for this long without a poll is a loop that the program asked for, and none of the engine's own. */
enum { LONG_WORK_NANOSECONDS = 20 * 1000 * 1000 };

static atomic_int pending[NSIG];
static int64_t stop_noticed_at; /* By work_time, or 0. */
static bool handler_is_running; /* Handlers do not interrupt one another. */
/* By number: what `trap` would return, or false for what the process started with. */
static Value handlers[NSIG];

static const struct {
  const char *name;
  int number;
} other_names[] = {{"EXIT", EXIT_SIGNAL}, {"IO", SIGIO},     {"ABRT", SIGABRT},
                   {"IOT", SIGIOT},       {"CHLD", SIGCHLD}, {"CLD", SIGCLD}};

const char *signal_name(int number) {
  for (size_t i = 0; i < COUNT_OF(other_names); i++)
    if (other_names[i].number == number) return other_names[i].name;
  return sigabbrev_np(number);
}

static Value signal_list(UNUSED Value self) {
  Value list = hash_new();
  for (int number = 0; number < NAMED_SIGNALS; number++)
    if (sigabbrev_np(number) && number != SIGSTKFLT)
      hash_store(list, string_from_text(sigabbrev_np(number)), value_from_int(number));
  for (size_t i = 0; i < COUNT_OF(other_names); i++)
    hash_store(list, string_from_text(other_names[i].name), value_from_int(other_names[i].number));
  return list;
}

static Value signal_signame(UNUSED Value self, Value number) {
  const char *name = signal_name(value_to_int32(number));
  return name ? string_from_text(name) : VALUE_NIL;
}

static const char *name_from(Value signal) {
  if (value_is_symbol(signal)) return symbol_text(symbol_value(signal));
  Value name = convert_if_possible(signal, TYPE_STRING, "String", SYM("to_str"));
  if (value_is_nil(name)) raise_error(classes.argument_error, "bad signal type %s", class_text(signal));
  return value_to_c_text(name);
}

static int number_for_name(const char *name) {
  if (name[0] == '-') raise_error(classes.argument_error, "negative signal name: %s", name);
  if (strncmp(name, "SIG", 3) == 0) name += 3;
  Value number = hash_lookup(signal_list(VALUE_NIL), string_from_text(name));
  if (number == VALUE_UNDEF) raise_error(classes.argument_error, "unsupported signal 'SIG%s'", name);
  return (int)fixnum_value(number);
}

static int number_from(Value signal) {
  if (!value_is_integer(signal)) return number_for_name(name_from(signal));
  int number = value_to_int32(signal);
  if (number < 0 || number >= NSIG) raise_error(classes.argument_error, "invalid signal number (%d)", number);
  return number;
}

static bool is_command(Value handler, const char *command) {
  return value_is_string(handler) && strcmp(string_bytes(handler), command) == 0;
}

static bool raises_by_default(int number) {
  return number == SIGHUP || number == SIGINT || number == SIGQUIT || number == SIGALRM || number == SIGTERM ||
         number == SIGUSR1 || number == SIGUSR2;
}

static Value exception_for(int number) {
  if (number == SIGINT) return call1((Value)classes.interrupt, SYM("new"), string_from_text(""));
  return call1((Value)classes.signal_exception, SYM("new"), value_from_int(number));
}

void signal_run_handler(Value handler, int number) {
  if (value_is_nil(handler) || is_command(handler, "IGNORE") || is_command(handler, "SYSTEM_DEFAULT")) return;
  if (is_command(handler, "EXIT"))
    call0((Value)classes.kernel, SYM("exit"));
  else if (value_is_string(handler) && !is_command(handler, "DEFAULT"))
    call1(constant_at_path("TOPLEVEL_BINDING"), SYM("eval"), handler);
  else if (handler && !value_is_string(handler))
    call1(handler, SYM("call"), value_from_int(number));
  else if (raises_by_default(number))
    thread_interrupt(main_thread, exception_for(number));
}

static int first_pending(void) {
  for (int number = 1; number < NSIG; number++)
    if (pending[number]) return number;
  return 0;
}

bool signal_handler_is_running(void) { return handler_is_running && current_thread == main_thread; }

static Value handle_all_pending(UNUSED void *data) {
  for (int number; (number = first_pending());) {
    pending[number]--;
    signal_run_handler(handlers[number], number);
  }
  return VALUE_NIL;
}

static void handle_at_poll(void);

static void finish_handling(UNUSED void *data) {
  handler_is_running = false;
  if (first_pending()) interrupt_main_thread(handle_at_poll);
}

static void handle_at_poll(void) {
  stop_request = NULL;
  stop_noticed_at = 0;
  if (handler_is_running) return;
  handler_is_running = true;
  ensure(handle_all_pending, finish_handling, NULL);
}

static bool only_raises(int number) {
  return raises_by_default(number) && (!handlers[number] || is_command(handlers[number], "DEFAULT"));
}

static bool may_raise_at_once(void) {
  return thread_of_caller() == main_thread && thread_has_lock() && !handler_is_running && !defining_builtins &&
         !main_thread->deferrals && !array_size(main_thread->masks);
}

/* This thread's nanoseconds outside the collector. */
static int64_t work_time(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1000000000 + now.tv_nsec - (int64_t)heap_statistics.nanoseconds;
}

static void stop_long_work(bool is_patient) {
  if (!may_raise_at_once()) return;
  if (!stop_noticed_at) stop_noticed_at = work_time();
  if (is_patient && work_time() - stop_noticed_at < LONG_WORK_NANOSECONDS) return;
  stop_request = NULL;
  stop_noticed_at = 0;
  for (int number = 1; number < NSIG; number++) {
    if (!pending[number] || !only_raises(number)) continue;
    pending[number]--;
    raise_exception(exception_for(number));
  }
}

/* The handler does not return, so its signal would stay blocked. */
static void raise_from_handler(int number) {
  sigset_t own;
  sigemptyset(&own);
  sigaddset(&own, number);
  pthread_sigmask(SIG_UNBLOCK, &own, NULL);
  raise_exception(exception_for(number));
}

static void note_signal(int number) {
  if (only_raises(number)) {
    if (may_raise_at_once() && gmp_work_abandon(raise_from_handler, number)) return;
    stop_request = stop_long_work;
  }
  pending[number]++;
  interrupt_main_thread(handle_at_poll);
}

static int install(int number, sighandler_t action) {
  if (sampler_shares_signal(number, action)) return 0;
  return sigaction(number, &(struct sigaction){.sa_handler = action}, NULL);
}

static bool is_ignored(int number) {
  struct sigaction current;
  return sigaction(number, NULL, &current) == 0 && current.sa_handler == SIG_IGN;
}

/* SIGPIPE is caught so that a write fails instead. Ignoring it would do that too, but children would inherit it. */
static sighandler_t default_action(int number) {
  return raises_by_default(number) || number == SIGPIPE ? note_signal : SIG_DFL;
}

static sighandler_t action_for(Value handler, int number) {
  if (value_is_nil(handler) || is_command(handler, "IGNORE")) return SIG_IGN;
  if (is_command(handler, "SYSTEM_DEFAULT")) return SIG_DFL;
  return is_command(handler, "DEFAULT") ? default_action(number) : note_signal;
}

static Value handler_from(Value command) {
  if (value_is_symbol(command)) command = string_from_symbol(symbol_value(command));
  if (command == VALUE_FALSE) raise_error(classes.argument_error, "bad handler");
  if (!value_is_string(command)) return command;
  if (is_command(command, "") || is_command(command, "SIG_IGN") || is_command(command, "IGNORE"))
    return string_from_text("IGNORE");
  if (is_command(command, "SIG_DFL") || is_command(command, "DEFAULT")) return string_from_text("DEFAULT");
  return string_copy(command);
}

static Value current_handler(int number) {
  if (handlers[number]) return handlers[number];
  if (number != EXIT_SIGNAL && is_ignored(number)) return string_from_text("IGNORE");
  if (number == SIGPIPE) return VALUE_NIL;
  bool is_ours = number == EXIT_SIGNAL || number == SIGCHLD || raises_by_default(number);
  return string_from_text(is_ours ? "DEFAULT" : "SYSTEM_DEFAULT");
}

static Value signal_trap(UNUSED Value self, Args args, Block block) {
  int number = number_from(args.values[0]);
  if (number == SIGSEGV || number == SIGBUS || number == SIGILL || number == SIGFPE || number == SIGVTALRM)
    raise_error(classes.argument_error, "can't trap reserved signal: SIG%s", signal_name(number));
  if (args.count == 1 && !block_is_given(block))
    raise_error(classes.argument_error, "tried to create Proc object without a block");
  Value handler = args.count == 2 ? handler_from(args.values[1]) : proc_from_block(block, false);
  Value previous = current_handler(number);
  if (number != EXIT_SIGNAL && install(number, action_for(handler, number)) < 0)
    raise_errno(EINVAL, signal_name(number) ? string_bytes(string_printf("SIG%s", signal_name(number))) : NULL);
  handlers[number] = handler;
  return previous;
}

Value signal_take_exit_handler(void) {
  Value handler = handlers[EXIT_SIGNAL];
  handlers[EXIT_SIGNAL] = VALUE_FALSE;
  return handler ? handler : VALUE_NIL;
}

void die_of_signal(int number) {
  install(number, SIG_DFL);
  raise(number);
  _exit(1);
}

/* Negative for a process group. */
static int signed_number_from(Value signal) {
  if (value_is_integer(signal)) return value_to_int32(signal);
  const char *name = name_from(signal);
  return name[0] == '-' ? -number_for_name(name + 1) : number_for_name(name);
}

static Value process_kill(UNUSED Value self, Args args, UNUSED Block block) {
  int number = signed_number_from(args.values[0]);
  for (int i = 1; i < args.count; i++) {
    pid_t pid = value_to_int32(args.values[i]);
    check_system_call(number < 0 && number > -NSIG ? killpg(pid, -number) : kill(pid, number), NULL);
  }
  vm_poll();
  return value_from_int(args.count - 1);
}

static Value describe_signal(Value self, int number, Value message) {
  variable_set(self, SYM("signo"), value_from_int(number));
  variable_set(self, SYM("mesg"), message);
  return self;
}

/* From a name, or from a number and perhaps a message. */
static Value signal_exception_initialize(Value self, Args args, UNUSED Block block) {
  Value signal = args.values[0];
  bool is_named = value_is_symbol(signal) || value_is_string(signal);
  if (is_named && args.count == 2) raise_arity(2, 1, 1);
  int number = number_from(is_named ? signal : value_to_integer(signal));
  Value name = signal_name(number) ? string_printf("SIG%s", signal_name(number)) : string_printf("SIG%d", number);
  return describe_signal(self, number, args_at(args, 1, name));
}

static Value interrupt_initialize(Value self, Args args, UNUSED Block block) {
  return describe_signal(self, SIGINT, args_at(args, 0, string_from_text("Interrupt")));
}

static Value signal_exception_signo(Value self) { return variable_get(self, SYM("signo")); }
static Value signal_exception_signm(Value self) { return call0(self, SYM("message")); }

static const MethodDef signal_exception_methods[] = {
    {"initialize", .fn = signal_exception_initialize, .min = 1, .max = 2, .visibility = VISIBILITY_PRIVATE},
    {"signo", .fn0 = signal_exception_signo},
    {"signm", .fn0 = signal_exception_signm},
    {0},
};

static const MethodDef interrupt_methods[] = {
    {"initialize", .fn = interrupt_initialize, .max = 1, .visibility = VISIBILITY_PRIVATE},
    {0},
};

static const MethodDef signal_functions[] = {{"list", .fn0 = signal_list}, {"signame", .fn1 = signal_signame}, {0}};
static const MethodDef trap_functions[] = {{"trap", .fn = signal_trap, .min = 1, .max = 2}, {0}};
static const MethodDef process_functions[] = {{"kill", .fn = process_kill, .min = 2, .max = ARITY_UNLIMITED}, {0}};

void signal_init(void) {
  Class *module = define_module(classes.object, "Signal");
  define_methods(classes.signal_exception, signal_exception_methods);
  define_methods(classes.interrupt, interrupt_methods);
  define_module_functions(module, signal_functions);
  define_module_functions(module, trap_functions);
  define_module_functions(classes.kernel, trap_functions);
  define_module_functions(process_module, process_functions);
  for (int number = 0; number < NSIG; number++) {
    heap_add_root(&handlers[number]);
    if (default_action(number) != SIG_DFL && !is_ignored(number)) install(number, note_signal);
  }
}
