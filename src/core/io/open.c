/* Making IOs: IO.new, File.new, pipes, dup and reopen. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "core/io/io.h"
#include "vm/blocking.h"

enum { DEFAULT_PERMISSIONS = 0666 };

int open_path(Value path, int flags, mode_t permissions) {
  path = string_frozen(path);
  for (int attempts = 0;;) {
    int fd = (int)BLOCKING_CALL(SYS_openat, AT_FDCWD, (long)string_bytes(path), flags | O_CLOEXEC, permissions);
    if (fd >= 0) return fd;
    if (!descriptor_worth_retrying(&attempts)) raise_path_error("rb_sysopen", path);
  }
}

void open_pipe(int ends[2]) {
  for (int attempts = 0; pipe2(ends, O_CLOEXEC) < 0;)
    if (!descriptor_worth_retrying(&attempts)) raise_errno(errno, NULL);
}

static mode_t permissions_from(Value permissions) {
  return value_is_nil(permissions) ? DEFAULT_PERMISSIONS : (mode_t)value_to_int32(permissions);
}

static void adopt_descriptor(Value self, Args args, Value options) {
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  int fd = value_to_int32(args.values[0]);
  OpenMode mode = open_mode_parse(args_at(args, 1, VALUE_NIL), options);
  int actual = (int)check_system_call(fcntl(fd, F_GETFL), NULL) & O_ACCMODE;
  if (mode.has_flags && actual != O_RDWR && actual != (mode.flags & O_ACCMODE)) raise_errno(EINVAL, NULL);
  Value path = option_at(options, SYM("path"));
  IO *io = (IO *)self;
  if (io->fd >= 0) io_settle(io);
  io_attach(io, fd, mode.has_flags ? mode.flags : actual, value_is_nil(path) ? path : string_copy(value_to_str(path)));
  io->autoclose = option_at(options, SYM("autoclose")) != VALUE_FALSE;
  io->sync = fd == STDERR_FILENO;
  io_apply_mode(io, mode);
}

static Value io_initialize(Value self, Args args, UNUSED Block block) {
  Value options = take_options(&args);
  adopt_descriptor(self, args, options);
  return self;
}

static Value io_for_fd(Value class, Args args, Block block) {
  return io_initialize(io_allocate(as_class(class)), args, block);
}

static Value io_new_method(Value class, Args args, Block block) {
  if (block_is_given(block)) {
    const char *name = inspect_text(class);
    warn("%s::new() does not take block; use %s::open() instead", name, name);
  }
  return class_new_instance(class, args, block);
}

static Value file_initialize(Value self, Args args, Block block) {
  if (((IO *)self)->is_initialized) raise_error(classes.runtime_error, "reinitializing File");
  if (args.count - args.keywords < 3 && value_is_fixnum(args.values[0])) return io_initialize(self, args, block);
  Value options = take_options(&args);
  if (args.count < 1 || args.count > 3) raise_arity(args.count, 1, 3);
  Value path = string_copy(value_to_path(args.values[0]));
  OpenMode mode = open_mode_parse(args_at(args, 1, VALUE_NIL), options);
  mode_t permissions = permissions_from(args_at(args, 2, option_at(options, SYM("perm"))));
  bool is_nameless = (mode.flags & O_TMPFILE) == O_TMPFILE;
  io_attach((IO *)self, open_path(path, mode.flags, permissions), mode.flags, is_nameless ? VALUE_NIL : path);
  io_apply_mode((IO *)self, mode);
  return self;
}

/* File.new for IO.read and its kin, which a backtrace should name instead. It takes no descriptor for a path. */
static Value primitive_open_file(UNUSED Value self, Value path, Value mode, Value options) {
  bool has_options = hash_size(options) > 0;
  Args args = {(Value[]){value_to_path(path), mode, options}, 2 + has_options, has_options};
  return file_initialize(io_allocate(io_classes.file), args, NO_BLOCK);
}

static Value io_sysopen(UNUSED Value class, Args args, UNUSED Block block) {
  Value path = value_to_path(args.values[0]);
  int flags = open_mode_parse(args_at(args, 1, VALUE_NIL), VALUE_NIL).flags;
  return value_from_int(open_path(path, flags, permissions_from(args_at(args, 2, VALUE_NIL))));
}

/* A subclass's `initialize` runs, but not its `new`. */
static Value pipe_end(Value class, IO *holder) {
  Value end = class_new_instance(
      class, ARGS(value_from_int(holder->fd), value_from_int(holder->readable ? O_RDONLY : O_WRONLY)), NO_BLOCK);
  holder->fd = -1;
  return end;
}

static Value primitive_pipe(UNUSED Value self, Value class) {
  int ends[2];
  open_pipe(ends);
  descriptor_set_blocking(ends[0], false);
  descriptor_set_blocking(ends[1], false);
  IO *reader = io_new(io_classes.io, ends[0], O_RDONLY, VALUE_NIL);
  IO *writer = io_new(io_classes.io, ends[1], O_WRONLY, VALUE_NIL);
  Value pair = ARRAY_OF(pipe_end(class, reader), pipe_end(class, writer));
  io_initialized(array_at(pair, 1))->sync = true;
  io_initialized(array_at(pair, 1))->encodings = (IOEncodings){0};
  return pair;
}

static void copy_settings(IO *to, const IO *from) {
  to->is_initialized = true;
  to->readable = from->readable;
  to->writable = from->writable;
  to->is_socket = from->is_socket;
  to->socket_family = to->socket_type = 0;
  to->binary = from->binary;
  to->encodings = from->encodings;
  to->conversion = from->conversion;
  to->timeout = from->timeout;
  heap_note_write(to);
  io_forget_text(to);
  to->sync = from->sync;
  to->writes_terminal = from->writes_terminal;
  to->line_number = from->line_number;
  value_store(to, &to->path, from->path);
}

static Value io_initialize_copy(Value self, Value other) {
  IO *copy = (IO *)self, *original = io_open(value_to_io(other));
  if (copy == original) return self;
  if (copy->is_initialized) raise_error(classes.runtime_error, "reinitializing IO");
  io_settle(original);
  for (int attempts = 0; (copy->fd = fcntl(original->fd, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)) < 0;)
    if (!descriptor_worth_retrying(&attempts)) raise_errno(errno, NULL);
  copy_settings(copy, original);
  copy->autoclose = true;
  if (!value_is_nil(original->write_side))
    value_store(copy, &copy->write_side, call0(original->write_side, SYM("dup")));
  return self;
}

static void redirect(IO *io, IO *source) {
  io_settle(source);
  io_flush(io);
  io->input.start = io->input.end;
  if (io->fd != source->fd) check_system_call(dup3(source->fd, io->fd, io->fd > STDERR_FILENO ? O_CLOEXEC : 0), NULL);
  copy_settings(io, source);
  io->sync |= io->fd == STDERR_FILENO;
}

static const char *access_like(const IO *io) {
  bool appends = io->fd >= 0 && fcntl(io->fd, F_GETFL) & O_APPEND;
  if (!io->writable) return "r";
  if (io->readable) return appends ? "a+" : "r+";
  return appends ? "a" : "w";
}

static void reopen_path(IO *io, Args args) {
  Value options = take_options(&args);
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  Value path = string_copy(value_to_path(args.values[0]));
  Value access = args_at(args, 1, VALUE_NIL);
  bool keeps_mode = io->is_initialized && value_is_nil(access) && value_is_nil(options);
  if (value_is_nil(access) && value_is_nil(option_at(options, SYM("mode")))) access = string_from_text(access_like(io));
  OpenMode mode = open_mode_parse(access, options);
  if (keeps_mode) mode.binary = io->binary, mode.encodings = io->encodings, mode.conversion = io->conversion;
  if (io->fd >= 0) io_flush(io); /* Opening may truncate the very file that this has yet to write to. */
  IO *file = io_new(io_classes.file, open_path(path, mode.flags, DEFAULT_PERMISSIONS), mode.flags, path);
  if (io->fd >= 0) {
    redirect(io, file);
    io_close_descriptor(file);
  } else {
    io_attach(io, file->fd, mode.flags, path);
    file->fd = -1;
  }
  io_apply_mode(io, mode);
}

static Value io_reopen(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  if (args.count > 1 || !responds_to(args.values[0], SYM("to_io"), false)) {
    reopen_path((IO *)self, args);
    return self;
  }
  IO *source = io_open(value_to_io(args.values[0]));
  redirect(io_open(self), source);
  if (real_class_of(self) != real_class_of((Value)source)) { /* As on CRuby, it loses its singleton class. */
    value_header(self)->class_id = real_class_of((Value)source)->id;
    heap_note_write((void *)self);
  }
  return self;
}

static const MethodDef io_methods[] = {
    {"initialize", .fn = io_initialize, .min = 1, .max = 3, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = io_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"reopen", .fn = io_reopen, .min = 1, .max = 3},
    {0},
};

static const MethodDef io_class_methods[] = {
    {"new", .fn = io_new_method, .max = ARITY_UNLIMITED},
    {"for_fd", .fn = io_for_fd, .min = 1, .max = 3},
    {"sysopen", .fn = io_sysopen, .min = 1, .max = 3},
    {0},
};

static const MethodDef file_methods[] = {
    {"initialize", .fn = file_initialize, .min = 1, .max = 4, .visibility = VISIBILITY_PRIVATE},
    {0},
};

static const MethodDef primitives[] = {
    {"io_pipe", .fn1 = primitive_pipe}, {"open_file", .fn3 = primitive_open_file}, {0}};

void opening_init(void) {
  define_methods(io_classes.io, io_methods);
  define_singleton_methods(io_classes.io, io_class_methods);
  define_methods(io_classes.file, file_methods);
  define_primitives(primitives);
}
