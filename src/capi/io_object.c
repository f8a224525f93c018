/* IO objects for extensions: rb_io_t, modes and waiting. */
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include "capi/data.h"
#include "core/io/io.h"
#include "core/thread/thread.h"
#include "ruby/io.h"
#include "vm/vm.h"

_Static_assert(offsetof(rb_io_t, fd) == offsetof(IO, fd) && offsetof(rb_io_t, mode) == offsetof(IO, fd) + sizeof(int) &&
                   offsetof(rb_io_t, self) == offsetof(IO, self) && offsetof(rb_io_t, pathv) == offsetof(IO, path),
               "rb_io_t is the start of an IO");

VALUE rb_io_taint_check(VALUE object) {
  if (value_is_frozen(object)) raise_frozen(object);
  return object;
}

rb_io_t *rutile_open_io(VALUE io) { return (rb_io_t *)io_open(rb_io_taint_check(io)); }
VALUE rb_io_get_io(VALUE value) { return value_to_io(value); }
VALUE rb_io_check_io(VALUE value) { return CALL(rb_cIO, "try_convert", ARGS(value)); }

VALUE rb_io_get_write_io(VALUE io) {
  Value write_side = io_initialized(io)->write_side;
  return value_is_nil(write_side) ? io : write_side;
}

VALUE rb_io_set_write_io(VALUE io, VALUE write_io) {
  IO *stream = io_initialized(io);
  Value before = stream->write_side;
  value_store(stream, &stream->write_side, value_is_truthy(write_io) ? (Value)io_open(write_io) : VALUE_NIL);
  return before;
}

int rb_io_descriptor(VALUE io) {
  if (value_is_io(io)) return io_open(io)->fd;
  Value descriptor = call_if_responds(io, SYM("fileno"), NO_ARGS);
  return descriptor == VALUE_UNDEF ? io_open(value_to_io(io))->fd : value_to_int32(descriptor);
}

int rb_io_mode(VALUE io) {
  const IO *stream = io_open(io);
  return ((const rb_io_t *)stream)->mode | (fcntl(stream->fd, F_GETFL) & O_APPEND ? FMODE_APPEND : 0) |
         (stream->autoclose ? 0 : FMODE_EXTERNAL) | (value_is_nil(stream->write_side) ? 0 : FMODE_DUPLEX);
}

VALUE rb_io_path(VALUE io) { return CALL(io, "path", NO_ARGS); }
VALUE rb_io_closed_p(VALUE io) { return CALL(io, "closed?", NO_ARGS); }
VALUE rb_io_timeout(VALUE io) { return io_initialized(io)->timeout; }

VALUE rb_io_set_timeout(VALUE io, VALUE timeout) {
  CALL(io, "timeout=", ARGS(timeout));
  return io;
}

void rb_io_check_initialized(rb_io_t *io) {
  if (!io) raise_error(classes.io_error, "uninitialized stream");
  io_initialized(io->self);
}

void rb_io_check_closed(rb_io_t *io) {
  rb_io_check_initialized(io);
  io_open(io->self);
}

void rb_io_check_readable(rb_io_t *io) { io_for_reading(io->self); }
void rb_io_check_writable(rb_io_t *io) { io_for_writing(io->self); }
void rb_io_synchronized(rb_io_t *io) { ((IO *)io)->sync = true; }
int rb_io_read_pending(rb_io_t *io) { return io_buffer_size(&((IO *)io)->input) || io_buffer_size(&((IO *)io)->text); }

void rb_io_set_nonblock(rb_io_t *io) {
  int flags = fcntl(io->fd, F_GETFL);
  if (flags < 0 || fcntl(io->fd, F_SETFL, flags | O_NONBLOCK) < 0) raise_path_error(NULL, io->pathv);
}

ssize_t rb_io_bufwrite(VALUE io, const void *bytes, size_t size) {
  io_write_bytes(io_for_writing(io), bytes, (int64_t)size);
  return (ssize_t)size;
}

typedef struct {
  Internal internal;
  FILE *file;
} StdioStream;

/* The descriptor is the IO's to close. */
static void release_stdio_stream(void *object) {
  FILE *file = ((StdioStream *)object)->file;
  file->_fileno = -1;
  fclose(file);
}

FILE *rb_io_stdio_file(rb_io_t *io) {
  static const DataType type = {.name = "stdio stream", .release = release_stdio_stream};
  Value kept = variable_get(io->self, SYM("stdio_stream"));
  /* A copy of an IO has its hidden variables, but another descriptor. */
  if (!value_is_nil(kept) && fileno(((StdioStream *)kept)->file) == io->fd) return ((StdioStream *)kept)->file;
  FILE *file = fdopen(io_open(io->self)->fd, io->mode & FMODE_WRITABLE ? io->mode & FMODE_READABLE ? "r+" : "w" : "r");
  if (!file) raise_errno(errno, NULL);
  setvbuf(file, NULL, _IONBF, 0);
  StdioStream *stream = internal_allocate(&type, sizeof *stream);
  stream->file = file;
  variable_set(io->self, SYM("stdio_stream"), (Value)stream);
  return file;
}

/* Modes */

int rb_io_oflags_fmode(int flags) {
  int access = flags & O_ACCMODE;
  return (access == O_WRONLY ? 0 : FMODE_READABLE) | (access == O_RDONLY ? 0 : FMODE_WRITABLE) |
         (flags & O_APPEND ? FMODE_APPEND : 0) | (flags & O_CREAT ? FMODE_CREATE : 0) |
         (flags & O_EXCL ? FMODE_EXCL : 0) | (flags & O_TRUNC ? FMODE_TRUNC : 0);
}

static int fmode_of(OpenMode mode) {
  return rb_io_oflags_fmode(mode.flags) | (mode.binary ? FMODE_BINMODE : 0) | (mode.text ? FMODE_TEXTMODE : 0) |
         (mode.skips_bom ? FMODE_SETENC_BY_BOM : 0);
}

enum rb_io_mode rb_io_modestr_fmode(const char *text) {
  return fmode_of(open_mode_parse(string_from_text(text), VALUE_NIL));
}
int rb_io_modestr_oflags(const char *text) { return open_mode_parse(string_from_text(text), VALUE_NIL).flags; }

static void export_encodings(IOEncodings encodings, rb_encoding **enc, rb_encoding **enc2) {
  rb_encoding *external = encodings.has_external ? encoding_handle(encodings.external) : NULL;
  *enc = encodings.has_internal ? encoding_handle(encodings.internal) : external;
  *enc2 = encodings.has_internal ? external : NULL;
}

static IOEncodings import_encodings(const struct rb_io_encoding *given) {
  rb_encoding *external = given->enc2 ? given->enc2 : given->enc;
  return (IOEncodings){external != NULL, given->enc && given->enc2, encoding_from_handle(external),
                       encoding_from_handle(given->enc)};
}

void rb_io_extract_modeenc(VALUE *access, VALUE *permissions, VALUE options, int *flags, enum rb_io_mode *fmode,
                           struct rb_io_encoding *encoding) {
  OpenMode mode = open_mode_parse(*access, options);
  Value named_permissions = permissions ? option_at(options, SYM("perm")) : VALUE_NIL;
  if (!value_is_nil(named_permissions)) {
    if (!value_is_nil(*permissions)) raise_error(classes.argument_error, "perm specified twice");
    *permissions = named_permissions;
  }
  if (value_is_nil(*access)) *access = option_at(options, SYM("mode"));
  if (!value_is_nil(option_at(options, SYM("flags")))) *access = value_from_int(mode.flags);
  *flags = mode.flags;
  *fmode = fmode_of(mode);
  export_encodings(mode.encodings, &encoding->enc, &encoding->enc2);
  encoding->ecflags = rb_econv_prepare_options(options, &encoding->ecopts, (int)mode.conversion.flags);
}

int rb_io_extract_encoding_option(VALUE options, rb_encoding **enc, rb_encoding **enc2, enum rb_io_mode *fmode) {
  const Symbol names[] = {SYM("encoding"), SYM("external_encoding"), SYM("internal_encoding")};
  Value relevant = hash_new();
  for (size_t i = 0; !value_is_nil(options) && i < COUNT_OF(names); i++) {
    Value value = hash_lookup(options, value_from_symbol(names[i]));
    bool nil_means_something = symbol_equal(names[i], SYM("internal_encoding"));
    if (value != VALUE_UNDEF && (nil_means_something || !value_is_nil(value)))
      hash_store(relevant, value_from_symbol(names[i]), value);
  }
  if (!hash_size(relevant)) return false;
  OpenMode mode = open_mode_parse(value_from_int(O_WRONLY), relevant);
  export_encodings(mode.encodings, enc, enc2);
  if (fmode && mode.skips_bom) *fmode |= FMODE_SETENC_BY_BOM;
  return true;
}

VALUE rb_io_open_descriptor(VALUE klass, int descriptor, int mode, VALUE path, VALUE timeout,
                            struct rb_io_encoding *encoding) {
  IO *io = io_new(class_from(klass), descriptor, O_RDWR, value_is_nil(path) ? path : string_frozen(value_to_str(path)));
  io->readable = mode & FMODE_READABLE;
  io->writable = mode & FMODE_WRITABLE;
  io->binary = mode & FMODE_BINMODE;
  io->sync = mode & FMODE_SYNC;
  io->autoclose = !(mode & FMODE_EXTERNAL);
  io->timeout = timeout;
  if (!encoding) return (Value)io;
  io->encodings = import_encodings(encoding);
  io->conversion = conversion_options(value_is_hash(encoding->ecopts) ? encoding->ecopts : VALUE_NIL);
  io->conversion.flags = encoding->ecflags;
  return (Value)io;
}

/* Waiting */

VALUE rb_io_wait(VALUE io, VALUE events, VALUE timeout) {
  IO *stream = io_open(io);
  if (value_is_nil(timeout) || timeout == VALUE_UNDEF) timeout = stream->timeout;
  Value ready = io_await_events(stream, (short)value_to_int32(events), timeout);
  io_open(io);
  return value_is_nil(ready) ? VALUE_FALSE : ready;
}

VALUE rb_io_maybe_wait(int error, VALUE io, VALUE events, VALUE timeout) {
  io_open(io);
  if (error == EAGAIN) return rb_io_wait(io, events, timeout);
  if (error != EINTR) return VALUE_NIL;
  vm_poll();
  return events;
}

static int maybe_wait(int error, Value io, int event, Value timeout) {
  Value ready = rb_io_maybe_wait(error, io, value_from_int(event), timeout);
  if (ready == VALUE_FALSE)
    raise_error(io_classes.timeout_error, "Timed out waiting for IO to become %s!",
                event == POLLIN ? "readable" : "writable");
  return value_is_nil(ready) ? 0 : value_is_fixnum(ready) ? value_to_int32(ready) : event;
}

int rb_io_maybe_wait_readable(int error, VALUE io, VALUE timeout) { return maybe_wait(error, io, POLLIN, timeout); }
int rb_io_maybe_wait_writable(int error, VALUE io, VALUE timeout) { return maybe_wait(error, io, POLLOUT, timeout); }

static int retry_descriptor(int descriptor, int event) {
  int error = errno;
  if (descriptor < 0) raise_error(classes.io_error, "closed stream");
  if (error == EINTR) vm_poll();
  if (error == EAGAIN) rb_wait_for_single_fd(descriptor, event, NULL);
  return error == EINTR || error == EAGAIN;
}

int rb_io_wait_readable(int descriptor) { return retry_descriptor(descriptor, POLLIN); }
int rb_io_wait_writable(int descriptor) { return retry_descriptor(descriptor, POLLOUT); }

int rb_wait_for_single_fd(int descriptor, int events, struct timeval *timeout) {
  IO *borrowed = io_new(io_classes.io, descriptor, O_RDONLY, VALUE_NIL);
  borrowed->autoclose = false;
  Value seconds = timeout ? value_from_double((double)timeout->tv_sec + (double)timeout->tv_usec / 1e6) : VALUE_NIL;
  Value ready = io_await_events(borrowed, (short)events, seconds);
  return value_is_nil(ready) ? 0 : value_is_fixnum(ready) ? value_to_int32(ready) : events;
}
