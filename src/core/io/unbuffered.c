/* Reads and writes that are one system call each: the sys, positional and non-blocking methods. They convert no text
 * and never read ahead, since the descriptor may be shared with another process. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "core/io/io.h"

enum { LARGEST_READ = 1 << 30, SCRATCH_SIZE = 1 << 20 };

static Class *would_block_reading, *would_block_writing;

static Value receive_in_place(int64_t most, Value destination, Transfer transfer, void *data) {
  check_not_frozen(destination);
  ssize_t size = transfer(data, string_writable(destination, max_int(most, string_bytesize(destination))), most);
  if (size < 0) return VALUE_UNDEF;
  string_set_bytesize(destination, min_int(size, most));
  return destination;
}

/* Programs ask for far more than usually comes, so a new String is made only once its size is known. Copying is left
 * out while the room that they ask for is being used. */
Value io_receive(int64_t most, Value destination, Transfer transfer, void *data) {
  static char scratch[SCRATCH_SIZE];
  static int64_t last_size;
  if (!value_is_nil(destination)) return receive_in_place(most, destination, transfer, data);
  if (most > SCRATCH_SIZE || last_size > most / 2) {
    Value bytes = receive_in_place(most, string_with_capacity(most, ENCODING_BINARY), transfer, data);
    last_size = bytes == VALUE_UNDEF ? 0 : string_bytesize(bytes);
    return bytes == VALUE_UNDEF || last_size > most / 2 ? bytes
                                                        : string_new(string_bytes(bytes), last_size, ENCODING_BINARY);
  }
  last_size = transfer(data, scratch, most);
  return last_size < 0 ? VALUE_UNDEF : string_new(scratch, min_int(last_size, most), ENCODING_BINARY);
}

typedef struct {
  const IO *io;
  int64_t position;
} Place;

static ssize_t read_at(void *data, char *bytes, size_t size) {
  const Place *place = data;
  if (place->position == CURRENT_POSITION) return descriptor_read(place->io, bytes, size);
  return pread(place->io->fd, bytes, size, place->position);
}

/* Empty at the end of the file. */
static Value read_waiting(IO *io, int64_t wanted, int64_t position, Value destination) {
  wanted = min_int(wanted, LARGEST_READ);
  Value scheduled = io_scheduled_read(io, wanted, position);
  if (scheduled != VALUE_UNDEF) return io_deliver_bytes(scheduled, destination);
  for (;; io_await_retry(io, POLLIN, "io_fread")) {
    Value bytes = io_receive(wanted, destination, read_at, &(Place){io, position});
    if (bytes != VALUE_UNDEF) return bytes;
  }
}

Value io_read_directly(IO *io, int64_t most, Value destination) {
  return read_waiting(io, most, CURRENT_POSITION, destination);
}

static Value unless_empty(Value bytes) {
  if (!string_bytesize(bytes)) raise_error(classes.eof_error, "end of file reached");
  return bytes;
}

static Value read_or_raise(Value self, int64_t wanted, int64_t position, Value destination) {
  IO *io = io_for_reading(self);
  if (!wanted) return value_is_nil(destination) ? string_new("", 0, ENCODING_BINARY) : destination;
  if (position == CURRENT_POSITION && !io->shows_input) io_settle(io);
  if (position == CURRENT_POSITION && io_buffer_size(&io->input))
    raise_error(classes.io_error, "sysread for buffered IO");
  return unless_empty(read_waiting(io, wanted, position, destination));
}

static int64_t position_from(Value offset) {
  int64_t position = value_to_index(offset);
  if (position < 0) raise_errno(EINVAL, NULL);
  return position;
}

static Value io_sysread(Value self, Args args, UNUSED Block block) {
  int64_t wanted = io_length_from(args.values[0]);
  return read_or_raise(self, wanted, CURRENT_POSITION, io_destination_from(args, 1));
}

static Value io_pread(Value self, Args args, UNUSED Block block) {
  int64_t wanted = value_to_index(args.values[0]), position = position_from(args.values[1]);
  if (wanted < 0) raise_error(classes.argument_error, "negative string size (or size too big)");
  return read_or_raise(self, wanted, position, io_destination_from(args, 2));
}

static ssize_t write_once(const IO *io, Value string, int64_t position) {
  if (position == CURRENT_POSITION) return descriptor_write(io, string_bytes(string), string_bytesize(string));
  return pwrite(io->fd, string_bytes(string), string_bytesize(string), position);
}

static IO *flushed_writer(Value self) {
  IO *io = io_for_writing(self);
  io_flush(io);
  return io;
}

static Value write_waiting(Value self, Value string, int64_t position) {
  IO *io = flushed_writer(self);
  Value scheduled = io_scheduled_write(io, string_bytes(string), string_bytesize(string), position);
  if (scheduled != VALUE_UNDEF) return scheduled;
  for (;; io_await_retry(io, POLLOUT, "io_write")) {
    ssize_t size = write_once(io, string, position);
    if (size >= 0) return value_from_int(size);
  }
}

static Value io_syswrite(Value self, Value object) {
  Value string = value_to_s(object);
  if (io_buffer_size(&io_for_writing(self)->output)) warn("syswrite for buffered IO");
  return write_waiting(self, string, CURRENT_POSITION);
}

static Value io_pwrite(Value self, Value object, Value offset) {
  int64_t position = position_from(offset);
  return write_waiting(self, value_to_s(object), position);
}

static bool take_raises_option(Args *args, int most_arguments) {
  Value options = args->keywords ? args->values[args->count - 1] : VALUE_NIL;
  bool has_one = args->keywords && hash_size(options) == 1;
  Value raises = has_one ? hash_lookup(options, value_from_symbol(SYM("exception"))) : VALUE_UNDEF;
  if (raises != VALUE_UNDEF)
    take_options(args);
  else if (args->keywords)
    take_keywords(args, (const char *const[]){"exception", NULL}, &raises);
  if (args->count < 1 || args->count > most_arguments) raise_arity(args->count, 1, most_arguments);
  if (raises != VALUE_UNDEF && raises != VALUE_TRUE && raises != VALUE_FALSE)
    raise_error(classes.argument_error, "expected true or false as exception: %s", inspect_text(raises));
  return raises != VALUE_FALSE;
}

Value io_would_block(short event, const char *call, bool raises) {
  if (!raises) return value_from_symbol(event == POLLIN ? SYM("wait_readable") : SYM("wait_writable"));
  Class *error = event == POLLIN ? would_block_reading : would_block_writing;
  raise_exception(call1((Value)error, SYM("new"), string_printf("%s would block", call)));
}

/* The descriptor stays non-blocking. Every other read and write copes with that by waiting. */
static void stop_blocking(const IO *io) {
  if (!io->is_socket) descriptor_set_blocking(io->fd, false);
}

static Value io_read_nonblock(Value self, Args args, UNUSED Block block) {
  bool raises = take_raises_option(&args, 2);
  int64_t wanted = io_length_from(args.values[0]);
  Value destination = io_destination_from(args, 1);
  IO *io = io_for_reading(self);
  if (!wanted || io_buffer_size(&io->input))
    return call2(self, SYM("readpartial"), value_from_int(wanted), destination);
  stop_blocking(io);
  Value bytes = io_receive(min_int(wanted, LARGEST_READ), destination, read_at, &(Place){io, CURRENT_POSITION});
  if (bytes != VALUE_UNDEF) return raises || string_bytesize(bytes) ? unless_empty(bytes) : VALUE_NIL;
  if (errno != EAGAIN) raise_path_error("io_read_nonblock", io->path);
  return io_would_block(POLLIN, "read", raises);
}

static Value io_write_nonblock(Value self, Args args, UNUSED Block block) {
  bool raises = take_raises_option(&args, 1);
  Value string = value_to_s(args.values[0]);
  const IO *io = flushed_writer(self);
  stop_blocking(io);
  ssize_t size = write_once(io, string, CURRENT_POSITION);
  if (size >= 0) return value_from_int(size);
  if (errno != EAGAIN) raise_path_error("io_write_nonblock", io->path);
  return io_would_block(POLLOUT, "write", raises);
}

static const MethodDef io_methods[] = {
    {"sysread", .fn = io_sysread, .min = 1, .max = 2},
    {"syswrite", .fn1 = io_syswrite},
    {"pread", .fn = io_pread, .min = 2, .max = 3},
    {"pwrite", .fn2 = io_pwrite},
    {"read_nonblock", .fn = io_read_nonblock, .min = 1, .max = 3},
    {"write_nonblock", .fn = io_write_nonblock, .min = 1, .max = 2},
    {0},
};

static Class *define_would_block(const char *name, const char *other_name, const char *connecting_name,
                                 const char *module_name) {
  Class *module = define_module(io_classes.io, module_name);
  Class *error = define_class(io_classes.io, name, class_for_errno(EAGAIN));
  class_include(error, module);
  define_constant(io_classes.io, other_name, (Value)error);
  class_include(define_class(io_classes.io, connecting_name, class_for_errno(EINPROGRESS)), module);
  return error;
}

void unbuffered_init(void) {
  define_methods(io_classes.io, io_methods);
  would_block_reading =
      define_would_block("EAGAINWaitReadable", "EWOULDBLOCKWaitReadable", "EINPROGRESSWaitReadable", "WaitReadable");
  would_block_writing =
      define_would_block("EAGAINWaitWritable", "EWOULDBLOCKWaitWritable", "EINPROGRESSWaitWritable", "WaitWritable");
}
