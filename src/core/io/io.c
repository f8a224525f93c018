/* The class IO: its position, its settings, closing, and waiting for several at once. */
#include "core/io/io.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <poll.h>
#include <unistd.h>

#include "core/io/buffer/buffer.h"
#include "core/process/process.h"
#include "core/string/string.h"
#include "core/thread/thread.h"
#include "vm/constant_lookup.h"
#include "vm/unwind.h"
#include "vm/vm.h"

IOClasses io_classes;

Value value_to_io(Value v) {
  if (value_is_io(v)) return v;
  Value io = call_if_responds(v, SYM("to_io"), NO_ARGS);
  if (io == VALUE_UNDEF) raise_error(classes.type_error, "no implicit conversion of %s into IO", described_text(v));
  if (!value_is_io(io))
    raise_error(classes.type_error, "can't convert %s to IO (%s#to_io gives %s)", class_text(v), class_text(v),
                class_text(io));
  return io;
}

const char *value_to_c_text(Value v) {
  Value string = value_to_str(v);
  if (memchr(string_bytes(string), 0, string_bytesize(string)))
    raise_error(classes.argument_error, "string contains null byte");
  return string_bytes(string_copy(string));
}

Value string_from_system(const char *text) {
  return string_new(text, (int64_t)strlen(text), encoding_default_external);
}

static Value to_internal(void *string) { return string_transcode((Value)string, encoding_default_internal); }

Value string_from_outside(const char *bytes, int64_t size, EncodingId encoding) {
  Value string = string_new(bytes, size, encoding), error;
  if (encoding == ENCODING_US_ASCII && !string_is_ascii(string)) string_set_encoding(string, ENCODING_BINARY);
  if (encoding_default_internal == ENCODING_NONE || string_encoding(string) == ENCODING_BINARY) return string;
  Value converted = rescue(to_internal, (void *)string, as_class(constant_at_path("EncodingError")), &error);
  return converted == VALUE_UNDEF ? string : converted;
}

static int whence_from(Value whence) {
  if (whence == value_from_symbol(SYM("DATA"))) return SEEK_DATA;
  if (whence == value_from_symbol(SYM("HOLE"))) return SEEK_HOLE;
  if (whence == value_from_symbol(SYM("SET"))) return SEEK_SET;
  if (whence == value_from_symbol(SYM("CUR"))) return SEEK_CUR;
  if (whence == value_from_symbol(SYM("END"))) return SEEK_END;
  return value_to_int32(whence);
}

static Value seek(Value self, int64_t offset, int whence) {
  IO *io = io_open(self);
  io_settle(io);
  off_t position = lseek(io->fd, offset, whence);
  if (position < 0) raise_path_error("rb_io_seek", io->path);
  io->input.start = io->input.end;
  io_forget_text(io);
  return integer_from_int64(position);
}

static Value io_sysseek(Value self, Args args, UNUSED Block block) {
  int64_t offset = value_to_index(args.values[0]);
  if (io_buffer_size(&io_open(self)->input) && io_open(self)->shows_input)
    raise_error(classes.io_error, "sysseek for buffered IO");
  if (io_buffer_size(&io_open(self)->output)) warn("sysseek for buffered IO");
  return seek(self, offset, whence_from(args_at(args, 1, value_from_int(SEEK_SET))));
}

static Value io_seek(Value self, Args args, UNUSED Block block) {
  int64_t offset = value_to_index(args.values[0]);
  seek(self, offset, whence_from(args_at(args, 1, value_from_int(SEEK_SET))));
  return value_from_int(0);
}

static Value io_set_pos(Value self, Value offset) { return seek(self, value_to_index(offset), SEEK_SET); }

static Value io_pos(Value self) {
  IO *io = io_open(self);
  io_flush(io);
  off_t position = lseek(io->fd, 0, SEEK_CUR);
  if (position < 0) raise_path_error("rb_io_tell", io->path);
  return integer_from_int64(position - io_buffer_size(&io->input));
}

static Value io_rewind(Value self) {
  seek(self, 0, SEEK_SET);
  ((IO *)self)->line_number = 0;
  return value_from_int(0);
}

static IO *writing_half(Value self) {
  Value write_side = io_initialized(self)->write_side;
  return io_open(value_is_nil(write_side) ? self : write_side);
}

static Value io_flush_method(Value self) {
  io_settle(writing_half(self));
  return self;
}

static Value io_fsync(Value self) {
  IO *io = writing_half(self);
  io_flush(io);
  while (BLOCKING_CALL(SYS_fsync, io_open(self)->fd) < 0)
    if (errno != EINTR) raise_path_error("rb_io_fsync", io->path);
  return value_from_int(0);
}

static Value io_sync(Value self) { return value_from_bool(writing_half(self)->sync); }

static Value io_set_sync(Value self, Value sync) {
  writing_half(self)->sync = value_is_truthy(sync);
  return sync;
}

static void close_write_side(IO *io) {
  Value write_side = io->write_side;
  io->write_side = VALUE_NIL;
  if (!value_is_nil(write_side)) io_close_descriptor((IO *)write_side);
}

Value io_close(Value self) {
  IO *io = io_initialized(self);
  close_write_side(io);
  if (io->fd < 0) return VALUE_NIL;
  io_close_descriptor(io);
  if (io->pid) process_wait(io->pid, 0);
  return VALUE_NIL;
}

static Value io_close_write(Value self) {
  IO *io = io_initialized(self);
  if (!value_is_nil(io->write_side))
    close_write_side(io);
  else if (io->fd < 0 || !io->readable)
    io_close(self);
  else if (!io->pid)
    raise_error(classes.io_error, "closing non-duplex IO for writing");
  return VALUE_NIL;
}

static Value io_close_read(Value self) {
  IO *io = io_initialized(self);
  if (value_is_nil(io->write_side)) {
    if (io->fd < 0 || !io->writable) return io_close(self);
    if (!io->pid) raise_error(classes.io_error, "closing non-duplex IO for reading");
    return VALUE_NIL;
  }
  IO *writer = (IO *)io->write_side;
  io_flush(writer);
  io_close_descriptor(io);
  io_attach(io, writer->fd, O_WRONLY, io->path);
  io->sync = writer->sync;
  io->write_side = VALUE_NIL;
  writer->fd = -1;
  return VALUE_NIL;
}

static Value io_is_closed(Value self) { return value_from_bool(io_initialized(self)->fd < 0); }
static Value io_fileno(Value self) { return value_from_int(io_open(self)->fd); }
static Value io_is_tty(Value self) { return value_from_bool(isatty(io_open(self)->fd)); }
static Value io_to_io(Value self) { return self; }
static Value io_pid(Value self) { return io_open(self)->pid ? value_from_int(io_open(self)->pid) : VALUE_NIL; }
static Value io_is_binmode(Value self) { return value_from_bool(io_open(self)->binary); }
static Value io_is_autoclose(Value self) { return value_from_bool(io_open(self)->autoclose); }

static Value io_set_autoclose(Value self, Value autoclose) {
  io_open(self)->autoclose = value_is_truthy(autoclose);
  return autoclose;
}

static Value io_timeout(Value self) { return io_initialized(self)->timeout; }

static Value io_set_timeout(Value self, Value timeout) {
  deadline_after(timeout); /* Raises unless it is one. */
  IO *io = io_initialized(self);
  value_store(io, &io->timeout, timeout);
  return self;
}

static Value io_binmode(Value self) {
  io_apply_mode(io_open(self), (OpenMode){.binary = true, .encodings = BINARY_ENCODINGS});
  return self;
}

static Value io_external_encoding(Value self) {
  const IO *io = io_initialized(self);
  return io->writable && !io->encodings.has_external ? VALUE_NIL : encoding_object(io_read_encoding(io));
}

static Value io_internal_encoding(Value self) {
  IOEncodings encodings = io_initialized(self)->encodings;
  return encodings.has_internal ? encoding_object(encodings.internal) : VALUE_NIL;
}

static Value io_path(Value self) {
  Value path = ((IO *)self)->path;
  return value_is_nil(path) ? path : string_copy(path);
}

static Value io_inspect(Value self) {
  const IO *io = (IO *)self;
  if (!io->is_initialized) return value_default_to_s(self);
  if (!value_is_nil(io->path))
    return string_printf("#<%s:%s%s>", class_text(self), string_bytes(io->path), io->fd < 0 ? " (closed)" : "");
  if (io->fd < 0) return string_printf("#<%s:(closed)>", class_text(self));
  return string_printf("#<%s:fd %d>", class_text(self), io->fd);
}

static Value io_is_close_on_exec(Value self) {
  return value_from_bool(check_system_call(fcntl(io_open(self)->fd, F_GETFD), NULL) & FD_CLOEXEC);
}

static Value io_set_close_on_exec(Value self, Value closes) {
  check_system_call(fcntl(io_open(self)->fd, F_SETFD, value_is_truthy(closes) ? FD_CLOEXEC : 0), NULL);
  return VALUE_NIL;
}

static Value io_try_convert(UNUSED Value class, Value object) {
  return responds_to(object, SYM("to_io"), false) ? value_to_io(object) : VALUE_NIL;
}

enum { SELECT_READ, SELECT_WRITE, SELECT_ERROR, SELECT_SETS };

/* Appends an entry to `watched` for each IO of a set. Returns whether one has input buffered already. */
static bool watch_set(Value objects, int set, Value watched) {
  static const short events[SELECT_SETS] = {POLLIN, POLLOUT, POLLPRI};
  bool buffered = false;
  for (int64_t i = 0; i < array_size(objects); i++) {
    Value self = value_to_io(array_at(objects, i));
    const IO *io = set == SELECT_WRITE ? writing_half(self) : io_open(self);
    struct pollfd entry = {io->fd, events[set], 0};
    /* Asking for no event marks an IO that is ready without the system's help. */
    if (set == SELECT_READ && io_buffer_size(&io->input) + io_buffer_size(&io->text)) buffered = true, entry.events = 0;
    string_append_bytes(watched, (const char *)&entry, sizeof entry);
  }
  return buffered;
}

static Value ready_in_set(Value objects, int set, const struct pollfd *entries) {
  Value ready = array_new();
  for (int64_t i = 0; i < array_size(objects); i++)
    if (set == SELECT_ERROR ? entries[i].revents & POLLPRI : entries[i].revents || !entries[i].events)
      array_push(ready, array_at(objects, i));
  return ready;
}

static Value set_from(Value objects) {
  if (value_is_nil(objects)) return array_new();
  if (!value_is_array(objects))
    raise_error(classes.type_error, "wrong argument type %s (expected Array)", class_text(objects));
  return array_from_values(array_items(objects), array_size(objects));
}

static Value io_select(UNUSED Value self, Args args, UNUSED Block block) {
  Value scheduled = scheduler_try(SYM("io_select"), args), timeout = args_at(args, 3, VALUE_NIL);
  if (scheduled != VALUE_UNDEF) return scheduled;
  if (value_is_float(timeout) && isinf(float_value(timeout)))
    timeout = float_value(timeout) > 0 ? VALUE_NIL : value_from_int(-1);
  uint64_t deadline = deadline_after(timeout);
  Value sets[SELECT_SETS], watched = string_with_capacity(0, ENCODING_BINARY), result = array_new();
  for (int set = 0; set < SELECT_SETS; set++) {
    sets[set] = set_from(args_at(args, set, VALUE_NIL));
    if (watch_set(sets[set], set, watched)) deadline = 0;
  }
  struct pollfd *entries = heap_allocate(SPACE_BYTES, string_bytesize(watched) + 1);
  memcpy(entries, string_bytes(watched), string_bytesize(watched));
  wait_until(deadline, entries, string_bytesize(watched) / sizeof *entries);
  int64_t ready_count = 0;
  for (int set = 0; set < SELECT_SETS; entries += array_size(sets[set++])) {
    array_push(result, ready_in_set(sets[set], set, entries));
    ready_count += array_size(array_at(result, set));
  }
  return ready_count ? result : VALUE_NIL;
}

static Value primitive_await_events(UNUSED Value self, Value io, Value events, Value timeout) {
  short wanted = (short)fixnum_value(events);
  if (wanted & POLLIN && io_buffer_size(&io_open(io)->input)) return value_from_int(POLLIN);
  return io_await_events(io_open(io), wanted, timeout);
}

static const MethodDef waiting_primitives[] = {{"await_events", .fn3 = primitive_await_events}, {0}};

static const MethodDef io_methods[] = {
    {"seek", .fn = io_seek, .min = 1, .max = 2},
    {"sysseek", .fn = io_sysseek, .min = 1, .max = 2},
    {"pos", .fn0 = io_pos},
    {"tell", .fn0 = io_pos},
    {"pos=", .fn1 = io_set_pos},
    {"rewind", .fn0 = io_rewind},
    {"flush", .fn0 = io_flush_method},
    {"fsync", .fn0 = io_fsync},
    {"fdatasync", .fn0 = io_fsync},
    {"sync", .fn0 = io_sync},
    {"sync=", .fn1 = io_set_sync},
    {"close", .fn0 = io_close},
    {"close_read", .fn0 = io_close_read},
    {"close_write", .fn0 = io_close_write},
    {"closed?", .fn0 = io_is_closed},
    {"fileno", .fn0 = io_fileno},
    {"to_i", .fn0 = io_fileno},
    {"tty?", .fn0 = io_is_tty},
    {"isatty", .fn0 = io_is_tty},
    {"to_io", .fn0 = io_to_io},
    {"pid", .fn0 = io_pid},
    {"timeout", .fn0 = io_timeout},
    {"timeout=", .fn1 = io_set_timeout},
    {"binmode", .fn0 = io_binmode},
    {"binmode?", .fn0 = io_is_binmode},
    {"autoclose?", .fn0 = io_is_autoclose},
    {"autoclose=", .fn1 = io_set_autoclose},
    {"close_on_exec?", .fn0 = io_is_close_on_exec},
    {"close_on_exec=", .fn1 = io_set_close_on_exec},
    {"external_encoding", .fn0 = io_external_encoding},
    {"internal_encoding", .fn0 = io_internal_encoding},
    {"path", .fn0 = io_path},
    {"to_path", .fn0 = io_path},
    {"inspect", .fn0 = io_inspect},
    {0},
};

static const MethodDef io_class_methods[] = {
    {"try_convert", .fn1 = io_try_convert},
    {"select", .fn = io_select, .min = 1, .max = 4},
    {0},
};

static const MethodDef kernel_functions[] = {{"select", .fn = io_select, .min = 1, .max = 4}, {0}};

static void define_io_classes(void) {
  Class *io = io_classes.io = define_class(classes.object, "IO", classes.object);
  io->allocator = io_allocate;
  io_classes.file = define_class(classes.object, "File", io);
  io_classes.file_constants = define_module(io_classes.file, "Constants");
  io_classes.file_test = define_module(classes.object, "FileTest");
  io_classes.timeout_error = define_class(io, "TimeoutError", classes.io_error);
  class_include(io, classes.enumerable);
  class_include(io, io_classes.file_constants);
  define_constant(io, "SEEK_SET", value_from_int(SEEK_SET));
  define_constant(io, "SEEK_CUR", value_from_int(SEEK_CUR));
  define_constant(io, "SEEK_END", value_from_int(SEEK_END));
  define_constant(io, "SEEK_DATA", value_from_int(SEEK_DATA));
  define_constant(io, "SEEK_HOLE", value_from_int(SEEK_HOLE));
  define_methods(io, io_methods);
  define_primitives(waiting_primitives);
  define_singleton_methods(io, io_class_methods);
  define_module_functions(classes.kernel, kernel_functions);
}

void io_init(void) {
  errno_init();
  define_io_classes();
  mode_init();
  opening_init();
  writing_init();
  reading_init();
  unbuffered_init();
  control_init();
  path_init();
  file_init();
  stat_init();
  dir_init();
  glob_init();
  buffer_class_init();
}
