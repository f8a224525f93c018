/* An IO's descriptor and its two buffers.
 *
 * A file has one position, so turning from reading to writing gives back what was read ahead, and turning the
 * other way flushes. Waiting may run signal handlers and other threads, which may use or close the same IO: nothing
 * here keeps a pointer into a buffer across a wait. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "gc/embedder.h"
#include "gc/room.h"
#include "vm/unwind.h"
#include "vm/vm.h"

enum { BUFFER_SIZE = 8192, LARGEST_IDLE_BUFFER = 1 << 17 };

/* The IOs that have an output buffer, held weakly, to be flushed when the program ends. */
static Table buffered_writers;
static bool has_lost_output;

/* Makes room for `extra` bytes at the end. */
static void buffer_reserve(IOBuffer *buffer, int64_t extra) {
  if (buffer->start == buffer->end) buffer->start = buffer->end = 0;
  if (buffer->end + extra <= buffer->capacity) return;
  int64_t size = io_buffer_size(buffer);
  if (buffer->start) memmove(buffer->bytes, buffer->bytes + buffer->start, size);
  buffer->start = 0;
  buffer->end = size;
  if (size + extra <= buffer->capacity) return;
  int64_t capacity = max_int(max_int(size + extra, buffer->capacity * 2), BUFFER_SIZE);
  char *bytes =
      capacity == BUFFER_SIZE ? memory_resize(buffer->bytes, capacity) : memory_try_resize(buffer->bytes, capacity);
  if (!bytes) embedder_out_of_memory();
  buffer->bytes = bytes;
  buffer->capacity = capacity;
}

void io_buffer_append(IOBuffer *buffer, const char *bytes, int64_t size) {
  if (!size) return;
  buffer_reserve(buffer, size);
  memcpy(buffer->bytes + buffer->end, bytes, size);
  buffer->end += size;
}

static void buffer_free(IOBuffer *buffer) {
  memory_free(buffer->bytes);
  *buffer = (IOBuffer){0};
}

static void drop_output(IO *io) {
  if (io->output.bytes) table_remove(&buffered_writers, (uintptr_t)io);
  buffer_free(&io->output);
}

static void drop_buffers(IO *io) {
  buffer_free(&io->input);
  buffer_free(&io->set_aside);
  buffer_free(&io->text);
  drop_output(io);
}

/* After a failed read or write: whether the failure was only "not yet", in which case this has waited. */
static bool waited_for(int fd, short event) {
  if (errno == EAGAIN)
    poll(&(struct pollfd){.fd = fd, .events = event}, 1, -1);
  else if (errno != EINTR)
    return false;
  return true;
}

/* Flushes where nothing can be raised. Returns 0 or an errno. */
static int drain(IO *io) {
  while (io_buffer_size(&io->output)) {
    ssize_t written = write(io->fd, io->output.bytes + io->output.start, io_buffer_size(&io->output));
    if (written >= 0)
      io->output.start += written;
    else if (!waited_for(io->fd, POLLOUT))
      return errno;
  }
  return 0;
}

/* A reader that has gone away wanted no more, so a broken pipe loses nothing. */
static void drain_or_complain(IO *io, const char *name) {
  int error = drain(io);
  io->output.start = io->output.end;
  if (!error || error == EPIPE) return;
  fprintf(stderr, "%s: could not write to %s: %s\n", program_invocation_short_name, name, strerror(error));
  has_lost_output = true;
}

static void io_trace(void *object) {
  const IO *io = object;
  heap_mark(io->path);
  heap_mark(io->write_side);
  heap_mark(io->waiters);
  heap_mark(io->write_turn);
  heap_mark(io->sender);
  heap_mark(io->conversion.replacement);
  heap_mark(io->conversion.fallback);
  heap_mark(io->decoder);
  heap_mark(io->encoder);
  heap_mark(io->timeout);
}

static void io_release(void *object) {
  IO *io = object;
  drain_or_complain(io, "an IO that was never closed");
  if (io->fd > STDERR_FILENO && io->autoclose) close(io->fd);
  drop_buffers(io);
}

const DataType io_type = {"IO", io_trace, io_release};

Value io_allocate(Class *class) {
  IO *io = data_allocate(class, &io_type, sizeof(IO));
  io->self = (Value)io;
  io->fd = -1;
  io->path = io->write_side = io->timeout = VALUE_NIL;
  return (Value)io;
}

void io_attach_socket(IO *io, int fd) {
  io->fd = fd;
  io->is_initialized = io->autoclose = io->readable = io->writable = true;
  io->is_socket = io->binary = io->sync = true;
  io->encodings = BINARY_ENCODINGS;
  io->socket_family = io->socket_type = 0;
}

void io_attach(IO *io, int fd, int flags, Value path) {
  io->fd = fd;
  io->is_socket = false;
  io->is_initialized = io->autoclose = true;
  io->readable = (flags & O_ACCMODE) != O_WRONLY;
  io->writable = (flags & O_ACCMODE) != O_RDONLY;
  io->writes_terminal = io->writable && isatty(fd);
  value_store(io, &io->path, path);
}

IO *io_new(Class *class, int fd, int flags, Value path) {
  IO *io = (IO *)io_allocate(class);
  io_attach(io, fd, flags, path);
  return io;
}

IO *io_initialized(Value self) {
  if (!value_is_io(self)) raise_error(classes.type_error, "wrong argument type %s (expected IO)", class_text(self));
  if (!((IO *)self)->is_initialized) raise_error(classes.io_error, "uninitialized stream");
  return (IO *)self;
}

IO *io_open(Value self) {
  IO *io = io_initialized(self);
  if (io->fd < 0) raise_error(classes.io_error, "closed stream");
  return io;
}

IO *io_for_reading(Value self) {
  IO *io = io_open(self);
  if (!io->readable) raise_error(classes.io_error, "not opened for reading");
  io_flush(io);
  if (!value_is_nil(io->write_side)) io_flush((IO *)io->write_side);
  return io;
}

static void give_back_input(IO *io) {
  if (io_buffer_size(&io->input) && !io->is_socket && lseek(io->fd, -io_buffer_size(&io->input), SEEK_CUR) >= 0)
    io->input.start = io->input.end;
}

IO *io_for_writing(Value self) {
  Value write_side = io_initialized(self)->write_side;
  IO *io = io_open(value_is_nil(write_side) ? self : write_side);
  if (!io->writable) raise_error(classes.io_error, "not opened for writing");
  give_back_input(io);
  return io;
}

void io_settle(IO *io) {
  io_flush(io);
  give_back_input(io);
}

NORETURN static void raise_failure(const IO *io, const char *function) {
  int number = errno;
  Value error = path_exception(number, function, io->path);
  if (number == EPIPE && io->fd <= STDERR_FILENO) variable_set(error, SYM("ends_quietly"), VALUE_TRUE);
  raise_exception(error);
}

static void handle_interrupts(IO *io) {
  vm_poll();
  io_open((Value)io);
}

static bool must_not_block(const IO *io) {
  return array_size(threads_living()) > 1 || !value_is_nil(current_thread->scheduler) || !value_is_nil(io->timeout);
}

static bool is_ready(int fd, short event) {
  if (poll(&(struct pollfd){.fd = fd, .events = event}, 1, 0) > 0) return true;
  errno = EAGAIN;
  return false;
}

/* Bytes move only under the global lock, because other threads may change the buffers that they are in. */
ssize_t descriptor_read(const IO *io, void *bytes, size_t size) {
  if (io->is_socket) return recv(io->fd, bytes, size, MSG_DONTWAIT);
  return must_not_block(io) && !is_ready(io->fd, POLLIN) ? -1 : read(io->fd, bytes, size);
}

bool descriptor_blocks(int fd) { return !(fcntl(fd, F_GETFL) & O_NONBLOCK); }

void descriptor_set_blocking(int fd, bool blocks) {
  int flags = fcntl(fd, F_GETFL), wanted = blocks ? flags & ~O_NONBLOCK : flags | O_NONBLOCK;
  if (flags >= 0 && flags != wanted) fcntl(fd, F_SETFL, wanted);
}

static bool may_block_part_way(int fd) {
  struct stat status;
  return descriptor_blocks(fd) && fstat(fd, &status) == 0 && !S_ISREG(status.st_mode);
}

/* `fork` may have left that thread behind. */
static bool is_sending(const IO *io) { return io->sender && !as_thread(io->sender)->has_ended; }

ssize_t descriptor_write(const IO *io, const void *bytes, size_t size) {
  int fd = io->fd;
  if (is_sending(io)) {
    errno = EAGAIN;
    return -1;
  }
  if (io->is_socket) return send(fd, bytes, size, MSG_DONTWAIT);
  if (!must_not_block(io)) return write(fd, bytes, size);
  if (!is_ready(fd, POLLOUT)) return -1;
  return write(fd, bytes, size > PIPE_BUF && may_block_part_way(fd) ? PIPE_BUF : size);
}

/* IO::READABLE, IO::PRIORITY and IO::WRITABLE have poll's values. After a hang-up, neither direction would wait. */
Value io_await_events(IO *io, short events, Value timeout) {
  if (!value_is_nil(scheduler_current())) {
    Value ready = io_call_scheduler(io, SYM("io_wait"), ARGS((Value)io, value_from_int(events), timeout));
    return value_is_truthy(ready) ? ready : VALUE_NIL;
  }
  int ready = blocking_await(io->fd, events, deadline_after(timeout));
  if (ready & (POLLHUP | POLLERR | POLLNVAL)) ready |= POLLIN | POLLOUT;
  return ready & events ? value_from_int(ready & events) : VALUE_NIL;
}

void io_await(IO *io, short events) {
  if (value_is_nil(io_await_events(io, events, io->timeout)) && !value_is_nil(io->timeout))
    raise_error(io_classes.timeout_error, "Blocking operation timed out!");
}

static bool awaited(IO *io, short event) {
  if (errno != EAGAIN) return errno == EINTR;
  io_await(io, event);
  return true;
}

void io_await_retry(IO *io, short event, const char *function) {
  if (!awaited(io, event)) raise_failure(io, function);
  handle_interrupts(io);
}

static bool fill(IO *io, int64_t most) {
  if (io->fd == STDIN_FILENO && isatty(STDIN_FILENO)) flush_standard_streams(); /* Shows the prompt. */
  if (io_scheduler_has(SYM("io_read"))) return io_scheduled_fill(io, min_int(most, BUFFER_SIZE));
  if (io_buffer_size(&io->input) + io_buffer_size(&io->text) > LARGEST_IDLE_BUFFER)
    handle_interrupts(io); /* It may be endless. */
  for (;;) {
    buffer_reserve(&io->input, BUFFER_SIZE);
    ssize_t size =
        descriptor_read(io, io->input.bytes + io->input.end, min_int(most, io->input.capacity - io->input.end));
    if (size >= 0) {
      io->input.end += size;
      return size > 0;
    }
    io_await_retry(io, POLLIN, "io_fread");
  }
}

bool io_fill(IO *io) { return fill(io, INT64_MAX); }

bool io_fill_sparingly(IO *io, int64_t wanted) {
  return fill(io, wanted < BUFFER_SIZE && !io->is_socket && lseek(io->fd, 0, SEEK_CUR) >= 0 ? INT64_MAX : wanted);
}

void io_buffer_prepend(IOBuffer *input, const char *bytes, int64_t size) {
  if (!size) return;
  if (input->start < size) {
    buffer_reserve(input, size);
    memmove(input->bytes + input->start + size, input->bytes + input->start, io_buffer_size(input));
    input->start += size;
    input->end += size;
  }
  input->start -= size;
  memcpy(input->bytes + input->start, bytes, size);
}

/* If this fails, the last `unaccepted` bytes are dropped, since their `write` raises. The rest wait for another try. */
static void flush_as(IO *io, const char *function, int64_t unaccepted) {
  IOBuffer *output = &io->output;
  if (io_buffer_size(output) && io_scheduled_flush(io)) return;
  while (io_buffer_size(output)) {
    ssize_t written = descriptor_write(io, output->bytes + output->start, io_buffer_size(output));
    if (written >= 0) {
      output->start += written;
    } else if (!awaited(io, POLLOUT)) {
      output->end -= min_int(unaccepted, io_buffer_size(output));
      raise_failure(io, function);
    }
    if (io_buffer_size(output) || written < 0) handle_interrupts(io);
  }
  if (output->capacity > LARGEST_IDLE_BUFFER) drop_output(io);
}

void io_flush(IO *io) { flush_as(io, "rb_io_flush_raw", 0); }

static void expect_output(IO *io) {
  if (!io->output.bytes) table_put(&buffered_writers, (uintptr_t)io, true);
}

void io_put_back_output(IO *io, const char *bytes, int64_t size) {
  expect_output(io);
  io_buffer_prepend(&io->output, bytes, size);
}

/* Only what a first attempt has not `written` is copied. It goes before what other threads have added meanwhile. */
static void write_rest(IO *io, const char *bytes, int64_t size, int64_t written) {
  if (written == size) return;
  if (written < 0 && errno != EAGAIN && errno != EINTR) raise_failure(io, "io_write");
  written = max_int(written, 0);
  io_put_back_output(io, bytes + written, size - written);
  flush_as(io, "io_write", size - written);
}

void io_write_bytes(IO *io, const char *bytes, int64_t size) {
  if (!size) return;
  if (io->sync && io_scheduler_has(SYM("io_write"))) {
    io_scheduled_write_all(io, bytes, size);
  } else if (io->sync && !io_buffer_size(&io->output)) {
    write_rest(io, bytes, size, descriptor_write(io, bytes, size));
  } else {
    expect_output(io);
    io_buffer_append(&io->output, bytes, size);
    if (io->sync || io->writes_terminal || io_buffer_size(&io->output) >= BUFFER_SIZE) flush_as(io, "io_write", size);
  }
}

typedef struct {
  int fd;
  const char *bytes;
  int64_t size, written;
} Sending;

static void send_once(void *data) {
  Sending *sending = data;
  sending->written = send(sending->fd, sending->bytes, sending->size, MSG_DONTWAIT);
}

/* Sending wakes the reader, which often takes over this processor. The lock must not be held then, or every thread
 * waits. But if one wants it already, getting it back could take a whole time slice. */
static bool should_send_without_lock(const IO *io) {
  return io->is_socket && io->sync && array_size(threads_living()) > 1 && !lock_is_wanted() && !is_sending(io) &&
         !io_buffer_size(&io->output) && value_is_nil(scheduler_current());
}

void io_write_string(IO *io, Value string) {
  if (!should_send_without_lock(io)) {
    io_write_bytes(io, string_bytes(string), string_bytesize(string));
    return;
  }
  Value steady = string_frozen(string);
  Sending sending = {io->fd, string_bytes(steady), string_bytesize(steady), 0};
  value_store(io, &io->sender, (Value)current_thread);
  thread_without_lock(THREAD_RUNNABLE, send_once, &sending);
  io->sender = VALUE_FALSE;
  write_rest(io, sending.bytes, sending.size, sending.written);
}

void io_await_sender(const IO *io) {
  while (is_sending(io)) thread_pass();
}

static Value flush_for_close(void *io) {
  io_finish_encoding(io);
  flush_as(io, "fptr_finalize_flush", 0);
  return VALUE_NIL;
}

static bool close_descriptor(int fd) {
  Value scheduled = scheduler_try(SYM("io_close"), ARGS(value_from_int(fd)));
  return (scheduled != VALUE_UNDEF && value_is_truthy(scheduled)) || close(fd) == 0 || errno == EINTR;
}

/* If another thread is waiting to write, the bytes in the buffer are its own, and it is told that they were lost. */
void io_close_descriptor(IO *io) {
  Value thrown = VALUE_NIL;
  io_await_sender(io);
  if (io->fd < 0) return;
  bool flushed = blocking_is_watched(io->fd, POLLOUT) || protect(flush_for_close, io, &thrown) != VALUE_UNDEF;
  int fd = io->fd;
  io->fd = -1;
  blocking_note_close(fd);
  drop_buffers(io);
  /* The standard descriptors stay taken, or the next file opened would receive the engine's own messages. */
  bool closed = fd <= STDERR_FILENO || !io->autoclose || close_descriptor(fd);
  if (!flushed) unwind(thrown);
  if (!closed) raise_path_error("fptr_finalize_flush", io->path);
  if (io->waiters) scheduler_note_close(io->waiters);
}

void io_finish_all_encodings(void) {
  Value writers = array_with_capacity(buffered_writers.count); /* Writing may change the table. */
  TABLE_EACH (entry, &buffered_writers)
    if (((IO *)entry->key)->encoder) array_push(writers, entry->key); // NOLINT(performance-no-int-to-ptr)
  while (array_size(writers)) io_finish_encoding((IO *)array_pop(writers));
}

bool io_flush_all(void) {
  TABLE_EACH (entry, &buffered_writers) {
    IO *io = (IO *)entry->key; // NOLINT(performance-no-int-to-ptr)
    drain_or_complain(io, value_is_nil(io->path) ? "an IO" : string_bytes(io->path));
  }
  return !has_lost_output;
}

bool descriptor_worth_retrying(int *attempts) {
  if (errno == EINTR)
    vm_poll();
  else if ((errno == EMFILE || errno == ENFILE) && (*attempts)++ == 0)
    heap_collect(COLLECT_MAJOR);
  else
    return false;
  return true;
}
