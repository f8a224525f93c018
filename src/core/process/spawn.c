/* Running other programs. posix_spawn starts them, because fork would copy the page tables of the whole heap.
 * Only a command with settings that posix_spawn lacks is forked.
 *
 * Redirections take effect together, so `out: :err, err: :out` swaps. Each source is therefore first copied to a
 * descriptor above every target, where no earlier redirection can overwrite it. */
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/report.h"
#include "core/io/io.h"
#include "core/process/command.h"
#include "core/process/process.h"
#include "vm/unwind.h"

typedef struct {
  const Command *command;
  Value copies; /* From each source, by identity, to the descriptor that stands in for it. */
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
} Launch;

static bool is_child_descriptor(Value source) { return value_is_array(source) && array_size(source) == 1; }

static bool is_runnable(Value path) {
  struct stat status;
  return stat(string_bytes(path), &status) == 0 && S_ISREG(status.st_mode) && access(string_bytes(path), X_OK) == 0;
}

static const char *find_program(const Command *command) {
  if (strchr(string_bytes(command->program), '/')) return string_bytes(command->program);
  for (const char *at = string_bytes(command->search_path);; at++) {
    int size = (int)strcspn(at, ":");
    Value path = string_printf("%.*s/%s", size ? size : 1, size ? at : ".", string_bytes(command->program));
    if (is_runnable(path)) return string_bytes(path_absolute(path, VALUE_NIL));
    if (!*(at += size)) raise_errno(ENOENT, string_bytes(command->program));
  }
}

/* The payload is found only from the stack, so it is scanned conservatively and keeps the bytes alive. */
static char **text_vector(Value strings) {
  const char **vector = heap_allocate(SPACE_WORDS, (array_size(strings) + 1) * sizeof *vector);
  for (int64_t i = 0; i < array_size(strings); i++) vector[i] = string_bytes(array_at(strings, i));
  return (char **)vector;
}

static char **environment_of(const Command *command) {
  return value_is_nil(command->environment) ? environ : text_vector(command->environment);
}

/* For a script with no #! line, which the kernel refuses. */
static char **arguments_for_shell(const Command *command, const char *program) {
  Value arguments = ARRAY_OF(string_from_text("sh"), string_from_system(program));
  array_append_values(arguments, array_items(command->arguments) + 1, array_size(command->arguments) - 1);
  return text_vector(arguments);
}

static int copy_above(Value source, int highest) {
  if (value_is_fixnum(source))
    return (int)check_system_call(fcntl((int)fixnum_value(source), F_DUPFD_CLOEXEC, highest + 1), NULL);
  int fd = open_path(array_at(source, 0), (int)fixnum_value(array_at(source, 1)), fixnum_value(array_at(source, 2)));
  int copy = fcntl(fd, F_DUPFD_CLOEXEC, highest + 1), error = errno;
  close(fd);
  if (copy < 0) raise_errno(error, NULL);
  return copy;
}

static int highest_target(const Command *command) {
  int highest = STDERR_FILENO;
  for (HashCursor at = {0}; hash_next(command->redirections, &at);)
    highest = (int)min_int(max_int(highest, fixnum_value(at.key)), INT32_MAX - 1);
  return highest;
}

static void copy_sources(Launch *launch) {
  Value redirections = launch->command->redirections;
  int highest = highest_target(launch->command);
  for (HashCursor at = {0}; hash_next(redirections, &at);)
    if (!value_is_nil(at.value) && !is_child_descriptor(at.value) &&
        hash_lookup(launch->copies, at.value) == VALUE_UNDEF)
      hash_store(launch->copies, at.value, value_from_int(copy_above(at.value, highest)));
}

enum { CLOSED = -1 };
typedef void (*Redirector)(Launch *launch, int source, int target);

static void redirect_all(Launch *launch, Redirector redirect) {
  Value redirections = launch->command->redirections;
  copy_sources(launch);
  for (HashCursor at = {0}; hash_next(redirections, &at);)
    if (!is_child_descriptor(at.value))
      redirect(launch, value_is_nil(at.value) ? CLOSED : (int)fixnum_value(hash_lookup(launch->copies, at.value)),
               (int)fixnum_value(at.key));
  for (HashCursor at = {0}; hash_next(redirections, &at);)
    if (is_child_descriptor(at.value))
      redirect(launch, (int)fixnum_value(array_at(at.value, 0)), (int)fixnum_value(at.key));
}

static void redirect_in_child(Launch *launch, int source, int target) {
  int error = source == CLOSED ? posix_spawn_file_actions_addclose(&launch->actions, target)
                               : posix_spawn_file_actions_adddup2(&launch->actions, source, target);
  if (error) raise_errno(error, NULL);
}

static void redirect_here(UNUSED Launch *launch, int source, int target) {
  if (source == CLOSED)
    close(target);
  else
    check_system_call(source == target ? fcntl(target, F_SETFD, 0) : dup2(source, target), NULL);
}

/* Pipes and sockets are non-blocking, which few programs expect of their standard streams. */
static void make_standard_streams_block(const Launch *launch) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
    Value source = hash_lookup(launch->command->redirections, value_from_int(fd));
    if (source == VALUE_UNDEF) descriptor_set_blocking(fd, true);
    if (value_is_fixnum(source)) descriptor_set_blocking((int)fixnum_value(source), true);
  }
}

static Value spawn_child(void *data) {
  Launch *launch = data;
  const Command *command = launch->command;
  const char *program = find_program(command);
  if (command->terminal) posix_spawn_file_actions_addopen(&launch->actions, STDIN_FILENO, command->terminal, O_RDWR, 0);
  redirect_all(launch, redirect_in_child);
  if (!value_is_nil(command->directory)) {
    check_system_call(access(string_bytes(command->directory), X_OK), string_bytes(command->directory));
    posix_spawn_file_actions_addchdir_np(&launch->actions, string_bytes(command->directory));
  }
  if (command->terminal) {
    posix_spawnattr_setflags(&launch->attributes, POSIX_SPAWN_SETSID);
  } else if (command->group != SAME_GROUP) {
    posix_spawnattr_setflags(&launch->attributes, POSIX_SPAWN_SETPGROUP);
    posix_spawnattr_setpgroup(&launch->attributes, command->group);
  }
  pid_t pid;
  char **environment = environment_of(command);
  int error =
      posix_spawn(&pid, program, &launch->actions, &launch->attributes, text_vector(command->arguments), environment);
  if (error == ENOEXEC)
    error = posix_spawn(&pid, "/bin/sh", &launch->actions, &launch->attributes, arguments_for_shell(command, program),
                        environment);
  if (error) raise_errno(error, string_bytes(command->program));
  return value_from_int(pid);
}

static void apply_settings(const Command *command) {
  if (!value_is_nil(command->directory))
    check_system_call(chdir(string_bytes(command->directory)), string_bytes(command->directory));
  if (command->terminal) {
    check_system_call(setsid(), "setsid");
    close((int)check_system_call(open(command->terminal, O_RDWR), command->terminal));
  } else if (command->group != SAME_GROUP)
    check_system_call(setpgid(0, command->group), "setpgid");
  for (int64_t i = 0; i < array_size(command->limits); i++) {
    const Value *limit = array_items(array_at(command->limits, i));
    struct rlimit bounds = {integer_low_bits(limit[1]), integer_low_bits(limit[2])};
    check_system_call(setrlimit((int)fixnum_value(limit[0]), &bounds), "setrlimit");
  }
  if (!value_is_nil(command->umask)) umask(fixnum_value(command->umask));
  if (!value_is_nil(command->group_id)) check_system_call(setgid(fixnum_value(command->group_id)), "setgid");
  if (!value_is_nil(command->user)) check_system_call(setuid(fixnum_value(command->user)), "setuid");
}

static Value replace_process(void *data) {
  Launch *launch = data;
  const Command *command = launch->command;
  const char *program = find_program(command);
  if (command->closes_others) check_system_call(close_range(STDERR_FILENO + 1, ~0U, CLOSE_RANGE_CLOEXEC), NULL);
  redirect_all(launch, redirect_here);
  apply_settings(command);
  char **environment = environment_of(command);
  execve(program, text_vector(command->arguments), environment);
  if (errno == ENOEXEC) execve("/bin/sh", arguments_for_shell(command, program), environment);
  raise_errno(errno, string_bytes(command->program));
}

/* The child reports a failure through a pipe, which a successful exec closes. */
static Value fork_child(void *data) {
  Launch *launch = data;
  find_program(launch->command);
  copy_sources(launch);
  int ends[2], error = 0;
  open_pipe(ends);
  pid_t pid = fork();
  if (pid == 0) {
    int report = fcntl(ends[1], F_DUPFD_CLOEXEC, highest_target(launch->command) + 1);
    Value thrown;
    protect(replace_process, launch, &thrown);
    Value number = variable_get(thrown, SYM("errno"));
    error = value_is_fixnum(number) ? (int)fixnum_value(number) : EINTR;
    _exit(write(report, &error, sizeof error) < 0);
  }
  if (pid < 0) error = errno;
  close(ends[1]);
  while (read(ends[0], &error, sizeof error) < 0 && errno == EINTR) continue;
  close(ends[0]);
  if (error && pid > 0) waitpid(pid, NULL, 0);
  if (error) raise_errno(error, string_bytes(launch->command->program));
  return value_from_int(pid);
}

static bool needs_fork(const Command *command) {
  return command->closes_others || array_size(command->limits) || !value_is_nil(command->umask) ||
         !value_is_nil(command->user) || !value_is_nil(command->group_id);
}

static void end_launch(void *data) {
  Launch *launch = data;
  for (HashCursor at = {0}; hash_next(launch->copies, &at);) close((int)fixnum_value(at.value));
  posix_spawn_file_actions_destroy(&launch->actions);
  posix_spawnattr_destroy(&launch->attributes);
}

static Value launch_with(ProtectedFunction start, const Command *command) {
  flush_standard_streams();
  Launch launch = {.command = command, .copies = hash_new_by_identity()};
  make_standard_streams_block(&launch);
  posix_spawn_file_actions_init(&launch.actions);
  posix_spawnattr_init(&launch.attributes);
  return ensure(start, end_launch, &launch);
}

static Value start_command(void *command) {
  return launch_with(needs_fork(command) ? fork_child : spawn_child, command);
}

static Value kernel_exec(UNUSED Value self, Args args, UNUSED Block block) {
  Command command = command_parse(args);
  io_flush_all();
  reports_prepare_for_exec();
  return launch_with(replace_process, &command);
}

/* The child's id; or VALUE_UNDEF, with `error` set. */
static Value try_to_start(Command *command, Value *error) {
  Value pid = rescue(start_command, command, classes.system_call_error, error);
  if (pid == VALUE_UNDEF) process_note_failed_start();
  return pid;
}

Value command_start(Command *command) {
  Value error, pid = try_to_start(command, &error);
  if (pid == VALUE_UNDEF) unwind(error);
  return pid;
}

static Value kernel_spawn(UNUSED Value self, Args args, UNUSED Block block) {
  Command command = command_parse(args);
  return command_start(&command);
}

static Value kernel_system(UNUSED Value self, Args args, UNUSED Block block) {
  Command command = command_parse(args);
  Value error, pid = try_to_start(&command, &error);
  if (pid == VALUE_UNDEF && command.raises) unwind(error);
  if (pid == VALUE_UNDEF) return VALUE_NIL;
  process_wait((int)fixnum_value(pid), 0);
  if (value_is_truthy(call0(process_last_status(), SYM("success?")))) return VALUE_TRUE;
  if (!command.raises) return VALUE_FALSE;
  const char *outcome = process_last_outcome();
  bool uses_shell = strcmp(string_bytes(command.program), "/bin/sh") == 0 && array_size(command.arguments) == 3;
  raise_error(classes.runtime_error, "Command failed with %s: %s", outcome,
              string_bytes(uses_shell ? array_at(command.arguments, 2) : command.program));
}

/* The parent's end of a new pipe, whose other end is added to `child_ends` and becomes the child's `target`. */
static IO *pipe_to_child(Command *command, Class *class, int target, Value child_ends) {
  if (hash_lookup(command->redirections, value_from_int(target)) != VALUE_UNDEF)
    raise_error(classes.argument_error, "fd %d specified twice", target);
  int ends[2], child_end = target == STDIN_FILENO ? 0 : 1;
  open_pipe(ends);
  array_push(child_ends, (Value)io_new(io_classes.io, ends[child_end], child_end ? O_WRONLY : O_RDONLY, VALUE_NIL));
  hash_store(command->redirections, value_from_int(target), value_from_int(ends[child_end]));
  IO *io = io_new(class, ends[!child_end], child_end ? O_RDONLY : O_WRONLY, VALUE_NIL);
  io->sync = true;
  return io;
}

static IO *pipes_to_child(Command *command, Class *class, OpenMode mode, Value child_ends) {
  int access = mode.flags & O_ACCMODE;
  IO *io = pipe_to_child(command, class, access == O_WRONLY ? STDIN_FILENO : STDOUT_FILENO, child_ends);
  if (access == O_RDWR)
    value_store(io, &io->write_side, (Value)pipe_to_child(command, class, STDIN_FILENO, child_ends));
  return io;
}

/* The parent's IO, and the child's input and output, either of which may be nil. */
static Value primitive_pipes_for_fork(UNUSED Value self, Value class, Value access, Value options) {
  OpenMode mode = open_mode_parse(access, options);
  Value ends = array_new();
  IO *io = pipes_to_child(&(Command){.redirections = hash_new()}, as_class(class), mode, ends);
  io_apply_mode(io, mode);
  if (!io->readable) array_prepend_values(ends, &(Value){VALUE_NIL}, 1);
  return ARRAY_OF((Value)io, array_at(ends, 1), array_at(ends, 0));
}

static Value primitive_set_child(UNUSED Value self, Value io, Value pid) {
  io_initialized(io)->pid = value_to_int32(pid);
  return io;
}

static Value open_pipeline(Class *class, Command command, OpenMode mode) {
  Value child_ends = array_new(), error;
  IO *io = pipes_to_child(&command, class, mode, child_ends);
  Value pid = try_to_start(&command, &error);
  for (int64_t i = 0; i < array_size(child_ends); i++) io_close_descriptor((IO *)array_at(child_ends, i));
  if (pid == VALUE_UNDEF) {
    io_close((Value)io);
    unwind(error);
  }
  io->pid = (int32_t)fixnum_value(pid);
  io_apply_mode(io, mode);
  return (Value)io;
}

static Value primitive_popen(UNUSED Value self, Args args, UNUSED Block block) {
  Value class = args.values[0], spawn_arguments = args.values[1], mode = args.values[2], io_options = args.values[3];
  Command command = command_parse((Args){array_items(spawn_arguments), (int32_t)array_size(spawn_arguments), false});
  return open_pipeline(as_class(class), command, open_mode_parse(mode, io_options));
}

static Value read_everything(void *io) { return call0((Value)io, SYM("read")); }
static void close_pipeline(void *io) { io_close((Value)io); }

static Value kernel_backquote(UNUSED Value self, Value line) {
  Value io = open_pipeline(io_classes.io, command_parse(ARGS(value_to_str(line))), (OpenMode){.flags = O_RDONLY});
  return ensure(read_everything, close_pipeline, (void *)io);
}

static const MethodDef starters[] = {
    {"spawn", .fn = kernel_spawn, .min = 1, .max = ARITY_UNLIMITED},
    {"exec", .fn = kernel_exec, .min = 1, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef kernel_functions[] = {
    {"system", .fn = kernel_system, .min = 1, .max = ARITY_UNLIMITED},
    {"`", .fn1 = kernel_backquote},
    {0},
};

static const MethodDef primitives[] = {
    {"popen", .fn = primitive_popen, .min = 4, .max = 4},
    {"pipes_for_fork", .fn3 = primitive_pipes_for_fork},
    {"set_child", .fn2 = primitive_set_child},
    {0},
};

void spawn_init(void) {
  define_module_functions(classes.kernel, starters);
  define_module_functions(classes.kernel, kernel_functions);
  define_singleton_methods(process_module, starters);
  define_primitives(primitives);
}
