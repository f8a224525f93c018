/* IO, File and Dir: what their files share, and what processes and loading need from them. */
#ifndef CORE_IO_IO_H
#define CORE_IO_IO_H
#include <sys/stat.h>

#include "core/encoding/conversion.h"

/* The bytes start...end are waiting. In malloc's memory, because a dead IO still has to be flushed. */
typedef struct {
  char *bytes;
  int64_t start, end, capacity;
} IOBuffer;

/* Text is read as `external`, or else as the default, and then converted to `internal` if there is one. */
typedef struct {
  bool has_external, has_internal;
  EncodingId external, internal;
} IOEncodings;

#define BINARY_ENCODINGS ((IOEncodings){.has_external = true, .external = ENCODING_BINARY})

typedef struct {
  Data data;
  int fd; /* -1 once closed. */
  /* C extensions see these as the bits of one int, and the struct as far as `path`: see ruby/io.h. */
  bool readable : 1, writable : 1, binary : 1;
  bool sync : 1;            /* Every write is flushed. */
  bool writes_terminal : 1; /* Each write is flushed, so that a prompt shows. */
  Value self;
  Value path; /* A String, or nil. */
  bool is_initialized, autoclose;
  bool is_socket;   /* So each transfer can ask not to wait, whatever the descriptor's flags. */
  bool shows_input; /* The input buffer was filled for something other than a `read` of so many bytes. */
  IOEncodings encodings;
  ConversionOptions conversion;
  Value decoder, encoder; /* Converters, or false until they are needed. */
  Value timeout;          /* In seconds, or nil. */
  int32_t pid;            /* Of the child that IO.popen started, or 0. */
  int64_t line_number;
  Value write_side; /* The IO that a two-way pipe writes to, or nil. */
  Value waiters;    /* The fibers that a scheduler is holding until it is ready; false before the first. */
  Value write_turn; /* A Mutex that keeps each write through a scheduler whole; false before the first. */
  Value sender;     /* The Thread that is writing to the socket without the global lock, or false. */
  int socket_family, socket_type; /* 0 until they have been asked for. */
  IOBuffer input, output;
  IOBuffer set_aside; /* What `input` held, while a scheduler reads more. */
  IOBuffer text;      /* What has been taken from `input` and converted. */
} IO;

typedef struct {
  Class *io, *file, *file_constants, *file_test, *timeout_error;
} IOClasses;

extern IOClasses io_classes;
extern const DataType io_type;

static inline bool value_is_io(Value v) { return value_is_data(v, &io_type); }
static inline int64_t io_buffer_size(const IOBuffer *buffer) { return buffer->end - buffer->start; }

/* errno.c */
void errno_init(void);
Class *class_for_errno(int64_t number);
Value errno_exception(int number, const char *function, const char *detail);
/* `path` may be nil. */
Value path_exception(int number, const char *function, Value path);
/* Raises for `errno`. CRuby's messages name the C `function` that failed, and programs match on them. */
NORETURN void raise_path_error(const char *function, Value path);
/* The result of a system call, unless it is negative. */
int64_t check_system_call(int64_t result, const char *detail);

enum { CURRENT_POSITION = -1 };

/* scheduled.c */
bool io_scheduler_has(Symbol hook);
/* The fiber is interrupted if `io` is closed meanwhile. */
Value io_call_scheduler(IO *io, Symbol hook, Args args);
/* A String that is empty at the end of the file, and a count. VALUE_UNDEF if no scheduler has the hook. */
Value io_scheduled_read(IO *io, int64_t most, int64_t position);
Value io_scheduled_write(IO *io, const char *bytes, int64_t size, int64_t position);
/* The scheduler must have `io_read` for the first, and `io_write` for the second. */
bool io_scheduled_fill(IO *io, int64_t most);
void io_scheduled_write_all(IO *io, const char *bytes, int64_t size);
/* False if that is not the scheduler's job. */
bool io_scheduled_flush(IO *io);

/* stream.c: the buffers and the descriptor. */
Value io_allocate(Class *class);
/* `flags` are open(2)'s. */
void io_attach(IO *io, int fd, int flags, Value path);
/* Binary and unbuffered, for reading and writing. */
void io_attach_socket(IO *io, int fd);
IO *io_new(Class *class, int fd, int flags, Value path);
/* Each raises IOError unless the stream is as it says. The last two also make it ready to go in that direction. */
IO *io_initialized(Value self);
IO *io_open(Value self);
IO *io_for_reading(Value self);
IO *io_for_writing(Value self);
/* As read(2) and write(2), but where those would keep other threads or fibers waiting, these fail with EAGAIN. */
ssize_t descriptor_read(const IO *io, void *bytes, size_t size);
ssize_t descriptor_write(const IO *io, const void *bytes, size_t size);
/* By its O_NONBLOCK flag, which every copy of the descriptor shares. */
bool descriptor_blocks(int fd);
void descriptor_set_blocking(int fd, bool blocks);
/* Waits until `io` is ready for one of the poll(2) `events`, through the fiber scheduler if there is one. */
void io_await(IO *io, short events);
/* The same with a timeout of its own. Returns the events that are ready, or nil. */
Value io_await_events(IO *io, short events, Value timeout);
/* After a failed read or write: waits until it is worth trying again, or raises the failure. */
void io_await_retry(IO *io, short event, const char *function);
/* Reads once more into the input buffer. False at the end of the file. */
bool io_fill(IO *io);
/* The same, but takes no more than `wanted` from what cannot be given back, such as a pipe. */
bool io_fill_sparingly(IO *io, int64_t wanted);
void io_buffer_append(IOBuffer *buffer, const char *bytes, int64_t size);
void io_buffer_prepend(IOBuffer *buffer, const char *bytes, int64_t size);
/* At the front of the output buffer. */
void io_put_back_output(IO *io, const char *bytes, int64_t size);
void io_write_bytes(IO *io, const char *bytes, int64_t size);
/* The same, but other threads may run meanwhile. */
void io_write_string(IO *io, Value string);
/* For before the descriptor is closed, since its number could be reused under such a write. */
void io_await_sender(const IO *io);
void io_flush(IO *io);
/* Moves the descriptor to where the program believes it is, and empties both buffers if it can. */
void io_settle(IO *io);
/* Closes the descriptor even if the last flush fails, and then raises. */
void io_close_descriptor(IO *io);
/* For the end of the program. Prints each failure, and returns whether no output has ever been lost so. */
bool io_flush_all(void);
/* At exit: returns text in an encoding with shifts to its first state. */
void io_finish_all_encodings(void);
/* For a failed call that makes a descriptor: whether to try again, after polling or closing dead IOs. */
bool descriptor_worth_retrying(int *attempts);

/* text.c */
typedef enum { TEXT_CHARACTER, TEXT_LINE, TEXT_ALL } TextExtent;

EncodingId io_read_encoding(const IO *io);
/* That of the Strings that reading gives. */
static inline EncodingId io_text_encoding(const IO *io) {
  return io->encodings.has_internal ? io->encodings.internal : io_read_encoding(io);
}
static inline bool io_decodes(const IO *io) {
  return io->encodings.has_internal || io->conversion.flags & CONVERT_UNIVERSAL_NEWLINE;
}
/* Adds to the buffer of converted text. False at the end of the file. */
bool io_decode(IO *io, TextExtent extent);
void io_forget_text(IO *io);
/* The bytes to write for `string`. */
Value io_encode(IO *io, Value string);
void io_finish_encoding(IO *io);
/* ENCODING_NONE if the input begins with none. */
EncodingId io_take_byte_order_mark(IO *io);

/* mode.c and open.c */
typedef struct {
  int flags;
  bool has_flags, binary, text, skips_bom;
  IOEncodings encodings;
  ConversionOptions conversion;
} OpenMode;

void mode_init(void);
void opening_init(void);
/* The trailing keywords, removed from `args`, or nil. */
Value take_options(Args *args);
/* nil if `options` is, or lacks `name`. */
Value option_at(Value options, Symbol name);
/* `mode` is a String, an Integer or nil. */
OpenMode open_mode_parse(Value mode, Value options);
void io_apply_mode(IO *io, OpenMode mode);
int open_path(Value path, int flags, mode_t permissions);
void open_pipe(int ends[2]);

/* io.c */
Value value_to_io(Value v);
/* IO#close, which also waits for the child of IO.popen. */
Value io_close(Value self);
/* Text from the operating system, in the default external encoding. */
Value string_from_system(const char *text);
/* The same in any encoding, and then converted to Encoding.default_internal if there is one and it can be. */
Value string_from_outside(const char *bytes, int64_t size, EncodingId encoding);
/* By `to_str`; raises ArgumentError if it has a NUL. */
const char *value_to_c_text(Value v);

/* reading.c, writing.c and unbuffered.c */
void unbuffered_init(void);
void reading_init(void);
void writing_init(void);
/* For the arguments (length, destination) of a read. The destination is a String to fill, or nil. */
int64_t io_length_from(Value length);
Value io_destination_from(Args args, int index);
/* The new String `bytes`, or `destination` with those bytes in its own encoding. */
Value io_deliver_bytes(Value bytes, Value destination);
typedef ssize_t (*Transfer)(void *data, char *bytes, size_t size);
/* Calls `transfer` once, with room for `most` bytes, as read(2) would be called. Returns what it got, in `destination`
 * unless that is nil; or VALUE_UNDEF, with `errno` set and `destination` as it was. */
Value io_receive(int64_t most, Value destination, Transfer transfer, void *data);
/* One read that bypasses the input buffer, waiting if need be. Empty at the end of the file. */
Value io_read_directly(IO *io, int64_t most, Value destination);
/* What a non-blocking `call` does if it has to wait for `event`: raises, or returns :wait_readable or :wait_writable.
 */
Value io_would_block(short event, const char *call, bool raises);
/* These work on anything that has `write`. */
Value io_puts(Value self, Args args, Block block);
Value io_print(Value self, Args args, Block block);
Value io_printf(Value self, Args args, Block block);
void flush_standard_streams(void);
/* For when the command line has chosen the default encodings. */
void standard_streams_apply_encodings(void);
/* As `write` and `puts` on $stderr. */
void write_to_stderr(Value string);
void put_line_to_stderr(Value string);

/* control.c */
void control_init(void);

/* path.c */
void path_init(void);
/* Absolute and free of `.` and `..`. `base` is nil for the working directory. */
Value path_absolute(Value path, Value base);
/* The same, after replacing a leading `~`. */
Value path_expand(Value path, Value base);
Value path_directory(Value path);
Value path_join(Value left, Value right);
/* With every symbolic link resolved; nil, with `errno` set, if that fails. */
Value path_real(Value path);
Value working_directory(void);

/* file.c, stat.c, dir.c and glob.c */
void file_init(void);
void stat_init(void);
void dir_init(void);
void glob_init(void);
/* Every name in it but `.` and `..`; nil, with `errno` set, if it cannot be read. */
Value directory_children(const char *path);
#endif
