/* Making IOs: modes and their options, IO.new, File.new, pipes, dup and reopen. */
#include <errno.h>
#include <fcntl.h>
#include <strings.h>
#include <unistd.h>

#include "core/io/io.h"
#include "vm/blocking.h"

enum { DEFAULT_PERMISSIONS = 0666 };

Value take_options(Args *args) {
  if (!args->keywords) return VALUE_NIL;
  args->keywords = false;
  return args->values[--args->count];
}

Value option_at(Value options, Symbol name) {
  Value value = value_is_nil(options) ? VALUE_UNDEF : hash_lookup(options, value_from_symbol(name));
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

EncodingId io_read_encoding(const IO *io) {
  return io->encodings.has_external ? io->encodings.external : encoding_default_external;
}

/* nil leaves the choice to Encoding.default_internal, and "-" asks for no conversion. */
static void set_internal_encoding(IOEncodings *encodings, Value name) {
  if (value_is_string(name) && strcmp(string_bytes(name), "-") == 0) return;
  EncodingId internal = value_is_nil(name) ? encoding_default_internal : value_to_encoding(name);
  if (internal == ENCODING_NONE) return;
  if (!encodings->has_external) encodings->external = encoding_default_external;
  encodings->has_external = true;
  encodings->has_internal = encodings->external != internal && encodings->external != ENCODING_BINARY;
  encodings->internal = internal;
}

/* `name` is an Encoding, or text such as "UTF-8", "UTF-16LE:UTF-8" or "BOM|UTF-8". Returns the second name, or nil. */
static Value parse_encoding(OpenMode *mode, Value name) {
  Value internal = VALUE_NIL;
  if (value_is_string(name) || responds_to(name, SYM("to_str"), false)) {
    const char *text = value_to_c_text(name);
    mode->skips_bom = strncasecmp(text, "bom|", 4) == 0;
    if (mode->skips_bom) text += 4;
    size_t size = strcspn(text, ":");
    if (text[size]) internal = string_from_text(text + size + 1);
    name = string_new(text, (int64_t)size, ENCODING_US_ASCII);
  }
  mode->encodings = (IOEncodings){.has_external = true, .external = value_to_encoding(name)};
  return internal;
}

static bool parse_mode_letters(OpenMode *mode, const char *letters, size_t count) {
  switch (letters[0]) {
  case 'r': mode->flags = O_RDONLY; break;
  case 'w': mode->flags = O_WRONLY | O_CREAT | O_TRUNC; break;
  case 'a': mode->flags = O_WRONLY | O_CREAT | O_APPEND; break;
  default: return false;
  }
  for (size_t i = 1; i < count; i++) {
    if (letters[i] == '+')
      mode->flags = (mode->flags & ~O_ACCMODE) | O_RDWR;
    else if (letters[i] == 'b')
      mode->binary = true;
    else if (letters[i] == 'x' && letters[0] == 'w')
      mode->flags |= O_EXCL;
    else if (letters[i] != 't')
      return false;
  }
  if (!memchr(letters, 't', count)) return true;
  if (!mode->binary && (mode->flags & O_ACCMODE) != O_WRONLY) raise_not_built("newline conversion on an IO");
  return !mode->binary;
}

/* This and the next return the name of the internal encoding, or nil. */
static Value parse_access(OpenMode *mode, Value access) {
  mode->has_flags = true;
  if (!value_is_string(access) && responds_to(access, SYM("to_int"), false)) {
    mode->flags = value_to_c_int(access);
    return VALUE_NIL;
  }
  const char *text = value_to_c_text(access);
  size_t count = strcspn(text, ":");
  if (!parse_mode_letters(mode, text, count)) raise_error(classes.argument_error, "invalid access mode %s", text);
  return text[count] ? parse_encoding(mode, string_from_text(text + count + 1)) : VALUE_NIL;
}

static Value parse_encoding_options(OpenMode *mode, Value options) {
  Value external = option_at(options, SYM("external_encoding"));
  Value internal = hash_lookup(options, value_from_symbol(SYM("internal_encoding")));
  if (value_is_nil(external) && internal == VALUE_UNDEF) external = option_at(options, SYM("encoding"));
  if (mode->encodings.has_external && !(value_is_nil(external) && internal == VALUE_UNDEF))
    raise_error(classes.argument_error, "encoding specified twice");
  Value paired = value_is_nil(external) ? VALUE_NIL : parse_encoding(mode, external);
  return internal == VALUE_UNDEF ? paired : value_is_nil(internal) ? string_from_text("-") : internal;
}

static void refuse_conversions(Value options) {
  static const char *const names[] = {"textmode", "newline", "universal_newline", "crlf_newline", "cr_newline",
                                      "invalid",  "undef",   "replace",           "xml",          "fallback",
                                      "open_args"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (value_is_truthy(option_at(options, symbol_from_text(names[i]))))
      raise_not_built(string_bytes(string_printf("IO's option %s:", names[i])));
}

static void parse_options(OpenMode *mode, Value options) {
  Value flags = option_at(options, SYM("flags")), binary = option_at(options, SYM("binmode"));
  if (!value_is_nil(flags)) mode->flags |= value_to_c_int(flags);
  if (!value_is_nil(binary) && mode->binary) raise_error(classes.argument_error, "binmode specified twice");
  mode->binary |= value_is_truthy(binary);
  refuse_conversions(options);
}

OpenMode open_mode_parse(Value access, Value options) {
  OpenMode mode = {.flags = O_RDONLY};
  Value named = option_at(options, SYM("mode"));
  if (!value_is_nil(named) && !value_is_nil(access)) raise_error(classes.argument_error, "mode specified twice");
  if (!value_is_nil(named)) access = named;
  Value internal = value_is_nil(access) ? VALUE_NIL : parse_access(&mode, access);
  if (!value_is_nil(options)) {
    parse_options(&mode, options);
    Value named_internal = parse_encoding_options(&mode, options);
    if (!value_is_nil(named_internal)) internal = named_internal;
  }
  if (mode.binary && !mode.encodings.has_external && value_is_nil(internal)) mode.encodings = BINARY_ENCODINGS;
  set_internal_encoding(&mode.encodings, internal);
  return mode;
}

static bool input_starts_with(IO *io, const char *prefix, int64_t size) {
  while (io_buffer_size(&io->input) < size)
    if (!io_fill(io)) return false;
  return memcmp(io->input.bytes + io->input.start, prefix, size) == 0;
}

static void skip_byte_order_mark(IO *io) {
  if (input_starts_with(io, "\xFF\xFE", 2) || input_starts_with(io, "\xFE\xFF", 2) ||
      input_starts_with(io, "\0\0\xFE\xFF", 4))
    raise_not_built("reading a byte order mark other than UTF-8's");
  if (!input_starts_with(io, "\xEF\xBB\xBF", 3)) return;
  io->input.start += 3;
  io->encodings.external = ENCODING_UTF_8;
}

void io_apply_mode(IO *io, OpenMode mode) {
  io->binary = mode.binary;
  io->encodings = mode.encodings;
  if (mode.skips_bom && io->readable) skip_byte_order_mark(io);
}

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
  return value_is_nil(permissions) ? DEFAULT_PERMISSIONS : (mode_t)value_to_c_int(permissions);
}

static void adopt_descriptor(Value self, Args args, Value options) {
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  int fd = value_to_c_int(args.values[0]);
  OpenMode mode = open_mode_parse(args_at(args, 1, VALUE_NIL), options);
  int actual = (int)check_system_call(fcntl(fd, F_GETFL), NULL) & O_ACCMODE;
  if (mode.has_flags && actual != O_RDWR && actual != (mode.flags & O_ACCMODE)) raise_errno(EINVAL, NULL);
  Value path = option_at(options, SYM("path"));
  IO *io = (IO *)self;
  io_attach(io, fd, mode.has_flags ? mode.flags : actual, value_is_nil(path) ? path : string_copy(value_to_str(path)));
  io->autoclose = option_at(options, SYM("autoclose")) != VALUE_FALSE;
  io->sync = fd == STDERR_FILENO;
  io_apply_mode(io, mode);
}

static Value io_initialize(Value self, Args args, UNUSED Block block) {
  if (((IO *)self)->is_initialized) raise_error(classes.runtime_error, "reinitializing IO");
  Value options = take_options(&args);
  adopt_descriptor(self, args, options);
  return self;
}

static Value io_for_fd(Value class, Args args, Block block) {
  return io_initialize(io_allocate(as_class(class)), args, block);
}

static Value file_initialize(Value self, Args args, Block block) {
  if (((IO *)self)->is_initialized) raise_error(classes.runtime_error, "reinitializing File");
  if (args.count - args.keywords < 3 && value_is_fixnum(args.values[0])) return io_initialize(self, args, block);
  Value options = take_options(&args);
  if (args.count < 1 || args.count > 3) raise_arity(args.count, 1, 3);
  Value path = string_copy(value_to_path(args.values[0]));
  OpenMode mode = open_mode_parse(args_at(args, 1, VALUE_NIL), options);
  mode_t permissions = permissions_from(args_at(args, 2, option_at(options, SYM("perm"))));
  io_attach((IO *)self, open_path(path, mode.flags, permissions), mode.flags, path);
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

static Value primitive_pipe(UNUSED Value self, Value class) {
  int ends[2];
  open_pipe(ends);
  IO *reader = io_new(as_class(class), ends[0], O_RDONLY, VALUE_NIL);
  IO *writer = io_new(as_class(class), ends[1], O_WRONLY, VALUE_NIL);
  writer->sync = true;
  io_apply_mode(reader, open_mode_parse(VALUE_NIL, VALUE_NIL));
  return ARRAY_OF((Value)reader, (Value)writer);
}

static void copy_settings(IO *to, const IO *from) {
  to->is_initialized = true;
  to->readable = from->readable;
  to->writable = from->writable;
  to->binary = from->binary;
  to->encodings = from->encodings;
  to->sync = from->sync;
  to->line_buffered = from->line_buffered;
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
  bool appends = fcntl(io->fd, F_GETFL) & O_APPEND;
  if (!io->writable) return "r";
  if (io->readable) return appends ? "a+" : "r+";
  return appends ? "a" : "w";
}

static Value io_reopen(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  IO *io = io_open(self);
  if (args.count == 1 && responds_to(args.values[0], SYM("to_io"), false)) {
    redirect(io, io_open(value_to_io(args.values[0])));
    return self;
  }
  Value path = value_to_path(args.values[0]);
  io_flush(io); /* Opening may truncate the very file that this has yet to write to. */
  Value with_access[] = {path, string_from_text(access_like(io))};
  Value file = io_allocate(io_classes.file);
  file_initialize(file, args.count == 1 ? (Args){with_access, 2, false} : args, NO_BLOCK);
  redirect(io, (IO *)file);
  io_close_descriptor((IO *)file);
  return self;
}

static Value io_set_encoding(Value self, Args args, UNUSED Block block) {
  Value options = take_options(&args), external = args_at(args, 0, VALUE_NIL), internal = args_at(args, 1, VALUE_NIL);
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  IO *io = io_initialized(self);
  OpenMode mode = {0};
  if (!value_is_nil(options)) refuse_conversions(options);
  Value paired = value_is_nil(external) && value_is_nil(internal) ? VALUE_NIL : parse_encoding(&mode, external);
  set_internal_encoding(&mode.encodings, value_is_nil(internal) ? paired : internal);
  io->encodings = mode.encodings;
  return self;
}

static const MethodDef io_methods[] = {
    {"initialize", .fn = io_initialize, .min = 1, .max = 3, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = io_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"reopen", .fn = io_reopen, .min = 1, .max = 3},
    {"set_encoding", .fn = io_set_encoding, .min = 1, .max = 3},
    {0},
};

static const MethodDef io_class_methods[] = {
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
