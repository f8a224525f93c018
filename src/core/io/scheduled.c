/* Reads and writes that a fiber scheduler does itself.
 *
 * A hook may suspend its fiber, so it gets bytes of its own and never the IO's buffers. */
#include <errno.h>
#include <poll.h>

#include "core/io/buffer/buffer.h"
#include "core/numeric/integer.h"
#include "core/thread/thread.h"

bool io_scheduler_has(Symbol hook) {
  return !value_is_nil(scheduler_current()) && responds_to(scheduler_current(), hook, false);
}

Value io_call_scheduler(IO *io, Symbol hook, Args args) {
  if (!io->waiters) value_store(io, &io->waiters, array_new());
  return scheduler_await_io(io->waiters, hook, args);
}

/* A hook answers with a count or a negated errno. A length of 0 asks it for whatever one attempt moves. */
static int64_t transfer(IO *io, Symbol hook, Value buffer, int64_t position, short event) {
  Value zero = value_from_int(0);
  for (;; io_await_retry(io, event, event == POLLIN ? "io_fread" : "io_write")) {
    Value answer = position == CURRENT_POSITION
                       ? io_call_scheduler(io, hook, ARGS((Value)io, buffer, zero, zero))
                       : io_call_scheduler(io, hook, ARGS((Value)io, buffer, integer_from_int64(position), zero, zero));
    int64_t count = value_to_index(answer);
    if (count > extent_of(buffer)->size)
      raise_error(classes.range_error, "the scheduler reported more bytes than its buffer holds");
    if (count >= 0) return count;
    errno = (int)-max_int(count, -INT32_MAX);
  }
}

static Value read_through(IO *io, Symbol hook, int64_t most, int64_t position) {
  Value buffer = buffer_lent(buffer_zeros(most), 0);
  int64_t count = transfer(io, hook, buffer, position, POLLIN);
  io_open((Value)io);
  return string_new(buffer_bytes(buffer, 0, count), count, ENCODING_BINARY);
}

Value io_scheduled_read(IO *io, int64_t most, int64_t position) {
  Symbol hook = position == CURRENT_POSITION ? SYM("io_read") : SYM("io_pread");
  return io_scheduler_has(hook) ? read_through(io, hook, most, position) : VALUE_UNDEF;
}

/* Swaps where it can, so that a long line is not copied again for each part of it. */
static void move_to_end(IOBuffer *from, IOBuffer *to) {
  if (!io_buffer_size(to)) {
    IOBuffer empty = *to;
    *to = *from;
    *from = empty;
  } else if (io_buffer_size(from)) {
    io_buffer_append(to, from->bytes + from->start, io_buffer_size(from));
    from->start = from->end;
  }
}

typedef struct {
  IO *io;
  int64_t most;
} Filling;

static Value fill_input(void *data) {
  const Filling *filling = data;
  Value bytes = read_through(filling->io, SYM("io_read"), filling->most, CURRENT_POSITION);
  io_buffer_append(&filling->io->input, string_bytes(bytes), string_bytesize(bytes));
  return value_from_bool(string_bytesize(bytes) > 0);
}

static void restore_input(void *filling) {
  IO *io = ((Filling *)filling)->io;
  move_to_end(&io->input, &io->set_aside);
  move_to_end(&io->set_aside, &io->input);
}

/* What is already buffered is hidden meanwhile, or a hook that uses `read_nonblock` would be given it again. */
bool io_scheduled_fill(IO *io, int64_t most) {
  move_to_end(&io->input, &io->set_aside);
  return value_is_truthy(ensure(fill_input, restore_input, &(Filling){io, most}));
}

Value io_scheduled_write(IO *io, const char *bytes, int64_t size, int64_t position) {
  Symbol hook = position == CURRENT_POSITION ? SYM("io_write") : SYM("io_pwrite");
  if (!io_scheduler_has(hook)) return VALUE_UNDEF;
  Value buffer = buffer_lent(string_new(bytes, size, ENCODING_BINARY), BUFFER_READONLY);
  return value_from_int(transfer(io, hook, buffer, position, POLLOUT));
}

typedef struct {
  IO *io;
  Value bytes;
  int64_t written;
} Message;

static Value write_whole(void *data) {
  Message *message = data;
  Value buffer = buffer_lent(message->bytes, BUFFER_READONLY);
  Extent *rest = extent_of(buffer);
  while (rest->size) {
    int64_t count = transfer(io_open((Value)message->io), SYM("io_write"), buffer, CURRENT_POSITION, POLLOUT);
    message->written += count;
    rest->offset += count;
    rest->size -= count;
  }
  return VALUE_NIL;
}

static void keep_unwritten(void *data) {
  const Message *message = data;
  int64_t left = string_bytesize(message->bytes) - message->written;
  if (left && message->io->fd >= 0) io_put_back_output(message->io, string_end(message->bytes) - left, left);
}

static void write_buffered(IO *io) {
  while (io_buffer_size(&io->output)) {
    Value bytes = string_new(io->output.bytes + io->output.start, io_buffer_size(&io->output), ENCODING_BINARY);
    io->output.start = io->output.end;
    ensure(write_whole, keep_unwritten, &(Message){io, bytes, 0});
  }
}

static Value write_message(void *message) {
  write_buffered(((Message *)message)->io);
  return write_whole(message);
}

static void end_turn(void *message) { call0(((Message *)message)->io->write_turn, SYM("unlock")); }

void io_scheduled_write_all(IO *io, const char *bytes, int64_t size) {
  Message message = {io, string_new(bytes, size, ENCODING_BINARY), 0};
  if (!io->write_turn) value_store(io, &io->write_turn, mutex_new());
  call0(io->write_turn, SYM("lock"));
  ensure(write_message, end_turn, &message);
}

/* A hook that writes to the IO in its turn may flush it too. */
bool io_scheduled_flush(IO *io) {
  if (!io_scheduler_has(SYM("io_write")) || (io->write_turn && value_is_truthy(mutex_is_owned(io->write_turn))))
    return false;
  io_scheduled_write_all(io, "", 0);
  return true;
}
