/* A buffer's bytes in bulk: strings, masks, dumps, and reading and writing IOs. */
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include "base/ascii.h"
#include "core/io/buffer/buffer.h"
#include "core/thread/thread.h"
#include "vm/vm.h"

enum { DUMP_WIDTH = 16, WIDEST_DUMP = 1024, MOST_INSPECTED = 256 };

static int64_t size_of(Value buffer) { return extent_of(buffer)->size; }

static Span span_at(Value self, Args args, int index) {
  return span_from(args_at(args, index, VALUE_NIL), args_at(args, index + 1, VALUE_NIL), size_of(self));
}

static Value buffer_get_string(Value self, Args args, UNUSED Block block) {
  EncodingId encoding = value_is_nil(args_at(args, 2, VALUE_NIL)) ? ENCODING_BINARY : value_to_encoding(args.values[2]);
  Span span = span_at(self, args, 0);
  return string_new(buffer_bytes(self, span.offset, span.length), span.length, encoding);
}

/* `args` are (source, offset, length, source offset). */
static Value copy_in(Value self, Args args, const char *source, int64_t source_size) {
  int64_t skipped = span_from(args_at(args, 3, VALUE_NIL), value_from_int(0), 0).offset;
  if (skipped > source_size)
    raise_error(classes.argument_error, "The given source offset is bigger than the source itself!");
  Span span = span_from(args_at(args, 1, VALUE_NIL), value_from_int(0), 0);
  span.length = span_from(VALUE_NIL, args_at(args, 2, VALUE_NIL), source_size - skipped).length;
  char *bytes = buffer_writable_bytes(self, span.offset, span.length);
  if (span.length > source_size - skipped)
    raise_error(classes.argument_error, "Specified source offset+length is bigger than the source size!");
  memmove(bytes, source + skipped, span.length);
  return value_from_int(span.length);
}

static Value buffer_set_string(Value self, Args args, UNUSED Block block) {
  Value string = value_to_str(args.values[0]);
  return copy_in(self, args, string_bytes(string), string_bytesize(string));
}

static Value buffer_copy_from(Value self, Args args, UNUSED Block block) {
  Value source = buffer_checked(args.values[0]);
  return copy_in(self, args, buffer_bytes(source, 0, 0), size_of(source));
}

static Value buffer_clear(Value self, Args args, UNUSED Block block) {
  int byte = value_to_int32(args.values[0]);
  Span span = span_at(self, args, 1);
  memset(buffer_writable_bytes(self, span.offset, span.length), byte, span.length);
  return self;
}

static Value buffer_compare(Value self, Value other) {
  int64_t order = size_of(self) - size_of(buffer_checked(other));
  if (!order) order = memcmp(buffer_bytes(self, 0, 0), buffer_bytes(other, 0, 0), size_of(self));
  return value_from_int((order > 0) - (order < 0));
}

/* The mask repeats. */
static Value apply_mask(Value self, char operator, Value mask) {
  int64_t size = size_of(self), mask_size = size_of(buffer_checked(mask));
  if (!mask_size) raise_buffer_error("MaskError", "Zero-length mask given!");
  char *bytes = buffer_writable_bytes(self, 0, size);
  const char *bits = buffer_bytes(mask, 0, mask_size);
  if ((uintptr_t)bits < (uintptr_t)bytes + size && (uintptr_t)bytes < (uintptr_t)bits + mask_size)
    raise_buffer_error("MaskError", "Mask overlaps source buffer!");
  for (int64_t i = 0, j = 0; i < size; i++, j = j + 1 == mask_size ? 0 : j + 1)
    bytes[i] = (char)(operator== '&' ? bytes[i] & bits[j] : operator== '|' ? bytes[i] | bits[j] : bytes[i] ^ bits[j]);
  return self;
}

static Value invert(Value self) {
  char *bytes = buffer_writable_bytes(self, 0, 0);
  for (int64_t i = 0; i < size_of(self); i++) bytes[i] = (char)~bytes[i];
  return self;
}

static Value and_in_place(Value self, Value mask) { return apply_mask(self, '&', mask); }
static Value or_in_place(Value self, Value mask) { return apply_mask(self, '|', mask); }
static Value xor_in_place(Value self, Value mask) { return apply_mask(self, '^', mask); }
static Value buffer_and(Value self, Value mask) { return and_in_place(buffer_copy(self), mask); }
static Value buffer_or(Value self, Value mask) { return or_in_place(buffer_copy(self), mask); }
static Value buffer_xor(Value self, Value mask) { return xor_in_place(buffer_copy(self), mask); }
static Value buffer_not(Value self) { return invert(buffer_copy(self)); }

static Value dump(Value self, int64_t start, int64_t end, int64_t width) {
  const uint8_t *bytes = (const uint8_t *)buffer_bytes(self, 0, end);
  Value text = string_from_text("");
  for (int64_t row = start; row < end; row += width) {
    int64_t count = min_int(width, end - row);
    string_append_printf(text, "%s0x%08lx ", row == start ? "" : "\n", row);
    for (int64_t i = 0; i < count; i++) string_append_printf(text, " %02x", bytes[row + i]);
    string_append_repeated(text, ' ', 3 * (width - count) + 1);
    for (int64_t i = 0; i < count; i++)
      string_append_byte(text, ascii_is_printable(bytes[row + i]) ? bytes[row + i] : '.');
  }
  return text;
}

static Value buffer_hexdump(Value self, Args args, UNUSED Block block) {
  Span span = span_at(self, args, 0);
  int64_t width = args.count > 2 ? buffer_amount(args.values[2], "Width") : DUMP_WIDTH;
  if (width < 1) raise_error(classes.argument_error, "Width must be at least 1!");
  if (width > WIDEST_DUMP) raise_error(classes.argument_error, "Width must be at most %d!", WIDEST_DUMP);
  if (!buffer_is_valid(self) || value_is_truthy(call0(self, SYM("null?")))) return VALUE_NIL;
  int64_t start = min_int(span.offset, size_of(self));
  return dump(self, start, start + min_int(span.length, size_of(self) - start), width);
}

static Value buffer_inspect(Value self) {
  Value text = string_copy(value_to_s(self));
  int64_t shown = min_int(size_of(self), MOST_INSPECTED);
  if (!buffer_is_valid(self) || !shown) return text;
  string_append_printf(text, "\n%s", string_bytes(dump(self, 0, shown, DUMP_WIDTH)));
  if (shown < size_of(self)) string_append_printf(text, "\n(and %ld more bytes not printed)", size_of(self) - shown);
  return text;
}

static ssize_t move_once(Value self, IO *io, int64_t offset, int64_t position, short event) {
  int64_t room = max_int(size_of(self) - offset, 0);
  if (event == POLLIN) {
    char *bytes = buffer_writable_bytes(self, offset, room);
    return position == CURRENT_POSITION ? descriptor_read(io, bytes, room) : pread(io->fd, bytes, room, position);
  }
  const char *bytes = buffer_bytes(self, offset, room);
  return position == CURRENT_POSITION ? descriptor_write(io, bytes, room) : pwrite(io->fd, bytes, room, position);
}

/* A scheduler's own hooks ask for one attempt from a blocking fiber, and count on EAGAIN from any descriptor. */
static bool may_wait(const IO *io, int64_t least) {
  if (!value_is_nil(scheduler_current())) return true;
  bool is_hook_attempt = !least && !value_is_nil(current_thread->scheduler);
  return !is_hook_attempt && descriptor_blocks(io->fd);
}

/* VALUE_UNDEF unless a scheduler has the hook. */
static Value move_by_scheduler(Value self, Value io, int64_t position, Span span, short event) {
  Value length = value_from_int(span.length), offset = value_from_int(span.offset);
  bool is_placed = position != CURRENT_POSITION;
  Symbol hook = event == POLLIN ? (is_placed ? SYM("io_pread") : SYM("io_read"))
                                : (is_placed ? SYM("io_pwrite") : SYM("io_write"));
  if (!io_scheduler_has(hook)) return VALUE_UNDEF;
  return io_call_scheduler(io_open(io), hook,
                           is_placed ? ARGS(io, self, integer_from_int64(position), length, offset)
                                     : ARGS(io, self, length, offset));
}

/* `rest` is (length, offset). Moves at least that length, and answers how much, or the negated errno. */
static Value move(Value self, Value target, int64_t position, Args rest, short event) {
  Value io = value_to_io(target);
  Span span = span_from(args_at(rest, 1, VALUE_NIL), args_at(rest, 0, VALUE_NIL), size_of(self));
  buffer_bytes(self, span.offset, span.length);
  Value scheduled = move_by_scheduler(self, io, position, span, event);
  if (scheduled != VALUE_UNDEF) return scheduled;
  for (int64_t moved = 0;; vm_poll()) {
    ssize_t size = move_once(self, io_open(io), span.offset + moved,
                             position == CURRENT_POSITION ? position : position + moved, event);
    if (size < 0 && errno != EAGAIN && errno != EINTR) return value_from_int(-errno);
    if (size < 0 && errno == EAGAIN && !may_wait(io_open(io), span.length))
      return value_from_int(moved ? moved : -EAGAIN);
    if (size < 0) io_await(io_open(io), event);
    if (size >= 0 && (!size || (moved += size) >= span.length)) return value_from_int(moved);
  }
}

static Value buffer_read(Value self, Args args, UNUSED Block block) {
  return move(self, args.values[0], CURRENT_POSITION, args_drop(args, 1), POLLIN);
}

static Value buffer_write(Value self, Args args, UNUSED Block block) {
  return move(self, args.values[0], CURRENT_POSITION, args_drop(args, 1), POLLOUT);
}

static Value buffer_pread(Value self, Args args, UNUSED Block block) {
  return move(self, args.values[0], buffer_amount(args.values[1], "Offset"), args_drop(args, 2), POLLIN);
}

static Value buffer_pwrite(Value self, Args args, UNUSED Block block) {
  return move(self, args.values[0], buffer_amount(args.values[1], "Offset"), args_drop(args, 2), POLLOUT);
}

static const MethodDef methods[] = {
    {"get_string", .fn = buffer_get_string, .max = 3},
    {"set_string", .fn = buffer_set_string, .min = 1, .max = 4},
    {"copy", .fn = buffer_copy_from, .min = 1, .max = 4},
    {"clear", .fn = buffer_clear, .min = 1, .max = 3},
    {"<=>", .fn1 = buffer_compare},
    {"&", .fn1 = buffer_and},
    {"|", .fn1 = buffer_or},
    {"^", .fn1 = buffer_xor},
    {"~", .fn0 = buffer_not},
    {"and!", .fn1 = and_in_place},
    {"or!", .fn1 = or_in_place},
    {"xor!", .fn1 = xor_in_place},
    {"not!", .fn0 = invert},
    {"hexdump", .fn = buffer_hexdump, .max = 3},
    {"inspect", .fn0 = buffer_inspect},
    {"read", .fn = buffer_read, .min = 1, .max = 3},
    {"write", .fn = buffer_write, .min = 1, .max = 3},
    {"pread", .fn = buffer_pread, .min = 2, .max = 4},
    {"pwrite", .fn = buffer_pwrite, .min = 2, .max = 4},
    {0},
};

void buffer_contents_init(void) { define_methods(buffer_class, methods); }
