/* Forking, waiting for children, and Process::Status. */
#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/report.h"
#include "core/io/io.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "vm/global.h"
#include "vm/unwind.h"

enum { COMMAND_NOT_FOUND = 127 };

const DataType status_type = {.name = "Process::Status"};
Class *status_class;

Value process_last_status(void) { return variable_get((Value)current_thread, SYM("last_status")); }
static void remember_status(Value status) { variable_set((Value)current_thread, SYM("last_status"), status); }
static Value get_last_status(UNUSED Global *global) { return process_last_status(); }

Value status_new(int pid, int bits) {
  Status *status = data_allocate(status_class, &status_type, sizeof(Status));
  status->pid = pid;
  status->bits = bits;
  return (Value)status;
}

void process_note_failed_start(void) { remember_status(status_new(-1, W_EXITCODE(COMMAND_NOT_FOUND, 0))); }

/* nil if WNOHANG found no child. On a failure the status has a pid of -1, and `errno` is set. */
static Value wait_for_status(int pid, int flags) {
  Value status = flags & WNOHANG ? VALUE_UNDEF
                                 : scheduler_try(SYM("process_wait"), ARGS(value_from_int(pid), value_from_int(flags)));
  if (status != VALUE_UNDEF && !value_is_nil(status) && !value_is_data(status, &status_type))
    raise_error(classes.type_error, "wrong argument type %s (expected Process::Status)", described_text(status));
  errno = ECHILD;
  if (status != VALUE_UNDEF) return status;
  Status *waited = (Status *)status_new(0, 0);
  int bits = 0;
  do waited->pid = (int)BLOCKING_CALL(SYS_wait4, pid, (long)&bits, flags);
  while (waited->pid < 0 && errno == EINTR);
  waited->bits = bits;
  return waited->pid ? (Value)waited : VALUE_NIL;
}

int process_wait(int pid, int flags) {
  Value status = wait_for_status(pid, flags);
  int child = value_is_nil(status) ? 0 : (int)check_system_call(((Status *)status)->pid, NULL);
  remember_status(status);
  return child;
}

static int bits_of(Value self) { return ((Status *)self)->bits; }
static Value number_if(bool condition, int number) { return condition ? value_from_int(number) : VALUE_NIL; }

static Value status_pid(Value self) { return value_from_int(((Status *)self)->pid); }
static Value status_to_i(Value self) { return value_from_int(bits_of(self)); }
static Value status_is_exited(Value self) { return value_from_bool(WIFEXITED(bits_of(self))); }
static Value status_is_signaled(Value self) { return value_from_bool(WIFSIGNALED(bits_of(self))); }
static Value status_is_stopped(Value self) { return value_from_bool(WIFSTOPPED(bits_of(self))); }
static Value status_is_coredump(Value self) {
  return value_from_bool(WIFSIGNALED(bits_of(self)) && WCOREDUMP(bits_of(self)));
}
static Value status_exitstatus(Value self) { return number_if(WIFEXITED(bits_of(self)), WEXITSTATUS(bits_of(self))); }
static Value status_termsig(Value self) { return number_if(WIFSIGNALED(bits_of(self)), WTERMSIG(bits_of(self))); }
static Value status_stopsig(Value self) { return number_if(WIFSTOPPED(bits_of(self)), WSTOPSIG(bits_of(self))); }
static Value status_is_success(Value self) {
  return WIFEXITED(bits_of(self)) ? value_from_bool(!bits_of(self)) : VALUE_NIL;
}

static Value status_equal(Value self, Value other) {
  return value_from_bool(
      values_equal(status_to_i(self), value_is_data(other, &status_type) ? status_to_i(other) : other));
}

static const char *outcome_of(Value self) {
  int bits = bits_of(self), number = WIFSTOPPED(bits) ? WSTOPSIG(bits) : WTERMSIG(bits);
  Value text = string_from_text(WIFSTOPPED(bits) ? "stopped " : "");
  if (WIFEXITED(bits))
    string_append_printf(text, "exit %d", WEXITSTATUS(bits));
  else if (signal_name(number))
    string_append_printf(text, "SIG%s (signal %d)", signal_name(number), number);
  else
    string_append_printf(text, "signal %d", number);
  if (status_is_coredump(self)) string_append_text(text, " (core dumped)");
  return string_bytes(text);
}

const char *process_last_outcome(void) { return outcome_of(process_last_status()); }
static Value status_to_s(Value self) { return string_printf("pid %d %s", ((Status *)self)->pid, outcome_of(self)); }

static Value status_inspect(Value self) {
  return string_printf("#<%s: %s>", class_text(self), string_bytes(status_to_s(self)));
}

static int pid_in(Args args) { return value_to_int32(args_at(args, 0, value_from_int(-1))); }
static int flags_in(Args args) {
  return value_is_nil(args_at(args, 1, VALUE_NIL)) ? 0 : value_to_int32(args.values[1]);
}

static Value status_wait(UNUSED Value self, Args args, UNUSED Block block) {
  return wait_for_status(pid_in(args), flags_in(args));
}

static Value process_wait_method(UNUSED Value self, Args args, UNUSED Block block) {
  int child = process_wait(pid_in(args), flags_in(args));
  return number_if(child, child);
}

static Value process_wait2(Value self, Args args, Block block) {
  Value child = process_wait_method(self, args, block);
  return value_is_nil(child) ? child : ARRAY_OF(child, process_last_status());
}

static Value process_get_last_status(UNUSED Value self) { return process_last_status(); }

static Value process_fork_hook(UNUSED Value self) {
  flush_standard_streams();
  return value_from_int(check_system_call(fork(), "fork(2)"));
}

static bool daemon_flag(Args args, int index, const char *name) {
  Value flag = args_at(args, index, VALUE_NIL);
  if (value_is_truthy(flag) && flag != VALUE_TRUE)
    raise_error(classes.argument_error, "expected true or false as %s: %s", name, inspect_text(flag));
  return flag == VALUE_TRUE;
}

/* The second fork leaves a process that leads no session, and so can never gain a terminal. */
static Value process_daemon(Value self, Args args, UNUSED Block block) {
  bool keeps_directory = daemon_flag(args, 0, "nochdir"), keeps_streams = daemon_flag(args, 1, "noclose");
  if (process_fork_hook(self) != value_from_int(0)) reports_finish(), _exit(0);
  check_system_call(setsid(), "daemon");
  if (process_fork_hook(self) != value_from_int(0)) _exit(0);
  if (!keeps_directory) check_system_call(chdir("/"), "daemon");
  if (keeps_streams) return value_from_int(0);
  int null = open_path(string_from_text("/dev/null"), O_RDWR, 0);
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) dup2(null, fd);
  close(null);
  return value_from_int(0);
}

static Value run_child(void *block) { return yield0(*(Block *)block); }

/* Goes through Process._fork, which libraries override to learn of every fork. */
static Value process_fork(UNUSED Value self, UNUSED Args args, Block block) {
  Value child = value_to_integer(call0((Value)process_module, SYM("_fork")));
  if (child != value_from_int(0)) return child;
  if (!block_is_given(block)) return VALUE_NIL;
  Value thrown;
  process_finish(protect(run_child, &block, &thrown) == VALUE_UNDEF ? thrown : VALUE_NIL);
}

static const MethodDef status_methods[] = {
    {"pid", .fn0 = status_pid},
    {"to_i", .fn0 = status_to_i},
    {"exited?", .fn0 = status_is_exited},
    {"signaled?", .fn0 = status_is_signaled},
    {"stopped?", .fn0 = status_is_stopped},
    {"coredump?", .fn0 = status_is_coredump},
    {"exitstatus", .fn0 = status_exitstatus},
    {"termsig", .fn0 = status_termsig},
    {"stopsig", .fn0 = status_stopsig},
    {"success?", .fn0 = status_is_success},
    {"==", .fn1 = status_equal},
    {"to_s", .fn0 = status_to_s},
    {"inspect", .fn0 = status_inspect},
    {0},
};

static const MethodDef status_class_methods[] = {{"wait", .fn = status_wait, .max = 2}, {0}};

static const MethodDef process_functions[] = {
    {"daemon", .fn = process_daemon, .max = 2},       {"wait", .fn = process_wait_method, .max = 2},
    {"waitpid", .fn = process_wait_method, .max = 2}, {"wait2", .fn = process_wait2, .max = 2},
    {"waitpid2", .fn = process_wait2, .max = 2},      {0},
};

static const MethodDef process_methods[] = {
    {"last_status", .fn0 = process_get_last_status},
    {"_fork", .fn0 = process_fork_hook},
    {"fork", .fn = process_fork},
    {0},
};

static const MethodDef kernel_functions[] = {{"fork", .fn = process_fork}, {0}};

void children_init(void) {
  status_class = define_class(process_module, "Status", classes.object);
  forbid_instances(status_class);
  define_methods(status_class, status_methods);
  define_singleton_methods(status_class, status_class_methods);
  define_module_functions(process_module, process_functions);
  define_singleton_methods(process_module, process_methods);
  define_module_functions(classes.kernel, kernel_functions);
  define_constant(process_module, "WNOHANG", value_from_int(WNOHANG));
  define_constant(process_module, "WUNTRACED", value_from_int(WUNTRACED));
  define_global("$?", VALUE_NIL, get_last_status, global_read_only);
}
