/* An IO's descriptor and mode, and waiting for it. */
#ifndef RUBY_IO_H
#define RUBY_IO_H
#include <errno.h>
#include <poll.h>
#include <stdio.h>

#include "ruby/encoding.h"
RUBY_SYMBOL_EXPORT_BEGIN

enum rb_io_mode {
  RUBY_IO_MODE_READABLE = 0x1,
  RUBY_IO_MODE_WRITABLE = 0x2,
  RUBY_IO_MODE_READABLE_WRITABLE = 0x3,
  RUBY_IO_MODE_BINARY = 0x4,
  RUBY_IO_MODE_SYNCHRONISED = 0x8,
  RUBY_IO_MODE_TTY = 0x10,
  RUBY_IO_MODE_DUPLEX = 0x20,
  RUBY_IO_MODE_APPEND = 0x40,
  RUBY_IO_MODE_CREATE = 0x80,
  RUBY_IO_MODE_EXCLUSIVE = 0x400,
  RUBY_IO_MODE_TRUNCATE = 0x800,
  RUBY_IO_MODE_TEXT = 0x1000,
  RUBY_IO_MODE_EXTERNAL = 0x10000,
  RUBY_IO_MODE_TEXT_SET_ENCODING_FROM_BOM = 0x100000
};
#define FMODE_READABLE RUBY_IO_MODE_READABLE
#define FMODE_WRITABLE RUBY_IO_MODE_WRITABLE
#define FMODE_READWRITE RUBY_IO_MODE_READABLE_WRITABLE
#define FMODE_BINMODE RUBY_IO_MODE_BINARY
#define FMODE_SYNC RUBY_IO_MODE_SYNCHRONISED
#define FMODE_TTY RUBY_IO_MODE_TTY
#define FMODE_DUPLEX RUBY_IO_MODE_DUPLEX
#define FMODE_APPEND RUBY_IO_MODE_APPEND
#define FMODE_CREATE RUBY_IO_MODE_CREATE
#define FMODE_EXCL RUBY_IO_MODE_EXCLUSIVE
#define FMODE_TRUNC RUBY_IO_MODE_TRUNCATE
#define FMODE_TEXTMODE RUBY_IO_MODE_TEXT
#define FMODE_EXTERNAL RUBY_IO_MODE_EXTERNAL
#define FMODE_SETENC_BY_BOM RUBY_IO_MODE_TEXT_SET_ENCODING_FROM_BOM

/* The start of the IO object itself, so it is always up to date and lives as long. */
typedef struct rb_io {
  struct RBasic basic;
  const void *type;
  int fd;   /* -1 once closed. */
  int mode; /* The flags up to FMODE_TTY. rb_io_mode gives the rest too. */
  VALUE self;
  VALUE pathv;
} rb_io_t;

struct RFile {
  struct RBasic basic;
  const void *type;
  int fd, mode;
  rb_io_t *fptr; /* Itself. */
};
#define RFILE(io) ((struct RFile *)(io))

/* Text is `enc2` outside and `enc` inside; or if it is not converted, `enc` on both sides. Either may be NULL. */
typedef struct rb_io_encoding {
  rb_encoding *enc, *enc2;
  int ecflags;
  VALUE ecopts;
} rb_io_enc_t;
#define HAVE_RB_IO_T 1
#define RUBY_IO_WAIT_METHODS 1 /* IO has `wait` and its kin itself. */

/* Raises unless it is an IO that is open and not frozen. */
rb_io_t *rutile_open_io(VALUE io);
#define RB_IO_POINTER(io, pointer) ((void)((pointer) = rutile_open_io(io)))
#define GetOpenFile RB_IO_POINTER

VALUE rb_io_get_io(VALUE value);
VALUE rb_io_check_io(VALUE value);
VALUE rb_io_get_write_io(VALUE io);
VALUE rb_io_set_write_io(VALUE io, VALUE write_io);
VALUE rb_io_taint_check(VALUE object); /* Raises if it is frozen. */
static inline VALUE rutile_unfrozen(VALUE object) { return RB_OBJ_FROZEN(object) ? rb_io_taint_check(object) : object; }
#ifndef RUTILE_ENGINE
#define rb_io_taint_check(object) rutile_unfrozen(object)
#endif
VALUE rb_io_open_descriptor(VALUE klass, int descriptor, int mode, VALUE path, VALUE timeout,
                            struct rb_io_encoding *encoding);

int rb_io_descriptor(VALUE io);
int rb_io_mode(VALUE io);
VALUE rb_io_path(VALUE io);
VALUE rb_io_closed_p(VALUE io);
VALUE rb_io_timeout(VALUE io);
VALUE rb_io_set_timeout(VALUE io, VALUE timeout);

void rb_io_check_initialized(rb_io_t *io);
void rb_io_check_closed(rb_io_t *io);
void rb_io_check_readable(rb_io_t *io);
void rb_io_check_writable(rb_io_t *io);
#define rb_io_check_byte_readable rb_io_check_readable
#define rb_io_check_char_readable rb_io_check_readable
void rb_io_set_nonblock(rb_io_t *io);
void rb_io_synchronized(rb_io_t *io);
int rb_io_read_pending(rb_io_t *io);
/* An unbuffered stream on the same descriptor, which the caller must not close. */
FILE *rb_io_stdio_file(rb_io_t *io);
ssize_t rb_io_bufwrite(VALUE io, const void *bytes, size_t size);

/* Modes. `flags` are open(2)'s. */

enum rb_io_mode rb_io_modestr_fmode(const char *text);
int rb_io_modestr_oflags(const char *text);
int rb_io_oflags_fmode(int flags);
void rb_io_extract_modeenc(VALUE *access, VALUE *permissions, VALUE options, int *flags, enum rb_io_mode *mode,
                           struct rb_io_encoding *encoding);
/* Whether the options name any encoding. */
int rb_io_extract_encoding_option(VALUE options, rb_encoding **enc, rb_encoding **enc2, enum rb_io_mode *mode);

/* Waiting, through the fiber scheduler if there is one */

#define RB_WAITFD_IN POLLIN
#define RB_WAITFD_PRI POLLPRI
#define RB_WAITFD_OUT POLLOUT
typedef enum rb_io_event {
  RUBY_IO_READABLE = RB_WAITFD_IN,
  RUBY_IO_PRIORITY = RB_WAITFD_PRI,
  RUBY_IO_WRITABLE = RB_WAITFD_OUT
} rb_io_event_t;

/* As a timeout: the IO's own. */
#define RUBY_IO_TIMEOUT_DEFAULT Qnil

/* The events that are ready, or false if the time ran out. */
VALUE rb_io_wait(VALUE io, VALUE events, VALUE timeout);
/* After a call failed with `error`: waits if that means "not yet". nil if it means something else. */
VALUE rb_io_maybe_wait(int error, VALUE io, VALUE events, VALUE timeout);
/* The same, but these raise IO::TimeoutError, and answer whether to try again. */
int rb_io_maybe_wait_readable(int error, VALUE io, VALUE timeout);
int rb_io_maybe_wait_writable(int error, VALUE io, VALUE timeout);
/* Likewise for a descriptor and `errno`. */
int rb_io_wait_readable(int descriptor);
int rb_io_wait_writable(int descriptor);
int rb_wait_for_single_fd(int descriptor, int events, struct timeval *timeout);

RUBY_SYMBOL_EXPORT_END
#endif
