/* Reading, writing, files, descriptors and Marshal for extensions. */
#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "capi/data.h"
#include "core/io/io.h"
#include "vm/constant_lookup.h"
#include "vm/global.h"

VALUE rutile_global(const char *name) { return global_get(global_find(symbol_from_text(name))); }

VALUE rutile_record_separator(void) {
  static Global *separator;
  if (!separator) separator = global_find(SYM("$/"));
  return global_get(separator);
}

VALUE rutile_default_record_separator(void) {
  static Value newline;
  if (!newline) {
    heap_add_root(&newline);
    newline = string_deduplicated_bytes("\n", 1, ENCODING_US_ASCII);
  }
  return newline;
}

VALUE rb_io_write(VALUE out, VALUE object) { return call1(out, SYM("write"), object); }
VALUE rb_io_print(int argc, const VALUE *argv, VALUE out) { return io_print(out, args_from(argc, argv), NO_BLOCK); }
VALUE rb_io_printf(int argc, const VALUE *argv, VALUE out) { return io_printf(out, args_from(argc, argv), NO_BLOCK); }
VALUE rb_io_puts(int argc, const VALUE *argv, VALUE out) { return io_puts(out, args_from(argc, argv), NO_BLOCK); }

VALUE rb_io_addstr(VALUE out, VALUE object) {
  rb_io_write(out, object);
  return out;
}

/* Unlike IO#gets, it leaves `$_` alone. */
VALUE rb_io_gets(VALUE io) {
  Value last_line = rb_lastline_get(), line = CALL(io, "gets", ARGS(rb_default_rs));
  rb_lastline_set(last_line);
  return line;
}

VALUE rb_io_getbyte(VALUE io) { return CALL(io, "getbyte", NO_ARGS); }
VALUE rb_io_ungetc(VALUE io, VALUE character) { return CALL(io, "ungetc", ARGS(character)); }
VALUE rb_io_ungetbyte(VALUE io, VALUE byte) { return CALL(io, "ungetbyte", ARGS(byte)); }
VALUE rb_io_eof(VALUE io) { return CALL(io, "eof?", NO_ARGS); }
VALUE rb_io_flush(VALUE io) { return value_is_io(io) ? CALL(io, "flush", NO_ARGS) : call0(io, SYM("flush")); }
VALUE rb_io_close(VALUE io) { return io_close(io); }
VALUE rb_io_binmode(VALUE io) { return CALL(io, "binmode", NO_ARGS); }
VALUE rb_io_ascii8bit_binmode(VALUE io) { return rb_io_binmode(io); }
void rb_eof_error(void) { raise_error(classes.eof_error, "end of file reached"); }
void rb_write_error2(const char *bytes, long size) { write_to_stderr(rb_str_new(bytes, size)); }
void rb_write_error(const char *text) { write_to_stderr(rb_str_new_cstr(text)); }

VALUE rb_io_fdopen(int descriptor, int flags, const char *path) {
  bool is_file = path && strcmp(path, "-") != 0;
  return (Value)io_new(is_file ? io_classes.file : io_classes.io, descriptor, flags,
                       path ? string_from_system(path) : VALUE_NIL);
}

/* Files */

VALUE rb_file_open_str(VALUE path, const char *mode) {
  path = value_to_path(path);
  if (!mode) raise_error(classes.argument_error, "mode not specified");
  return class_new_instance((Value)io_classes.file, ARGS(path, string_from_text(mode)), NO_BLOCK);
}

VALUE rb_file_open(const char *path, const char *mode) { return rb_file_open_str(string_from_system(path), mode); }
VALUE rb_get_path(VALUE value) { return rb_str_new_frozen(value_to_path(value)); }
VALUE rb_str_encode_ospath(VALUE path) { return path; }
VALUE rb_dir_getwd(void) { return working_directory(); }

#define CALL_FILE(name, ...) CALL(rb_cFile, name, ARGS(__VA_ARGS__))

VALUE rb_file_expand_path(VALUE path, VALUE base) { return CALL_FILE("expand_path", path, base); }
VALUE rb_file_absolute_path(VALUE path, VALUE base) { return CALL_FILE("absolute_path", path, base); }
VALUE rb_file_dirname(VALUE path) { return CALL_FILE("dirname", path); }
VALUE rb_file_directory_p(UNUSED VALUE ignored, VALUE path) { return CALL_FILE("directory?", path); }
off_t rb_file_size(VALUE file) { return NUM2OFFT(call0(file, SYM("size"))); }

/* Descriptors. The three standard ones stay open across exec. */

void rb_fd_fix_cloexec(int descriptor) { fcntl(descriptor, F_SETFD, descriptor > STDERR_FILENO ? FD_CLOEXEC : 0); }

static int fixed(int descriptor) {
  if (descriptor >= 0 && descriptor <= STDERR_FILENO) rb_fd_fix_cloexec(descriptor);
  return descriptor;
}

int rb_cloexec_open(const char *path, int flags, mode_t permissions) {
  return fixed(open(path, flags | O_CLOEXEC, permissions));
}
int rb_cloexec_dup(int descriptor) { return rb_cloexec_fcntl_dupfd(descriptor, 0); }
int rb_cloexec_dup2(int from, int to) { return from == to ? to : fixed(dup3(from, to, O_CLOEXEC)); }

int rb_cloexec_fcntl_dupfd(int descriptor, int lowest) {
  return fcntl(descriptor, F_DUPFD_CLOEXEC, (int)max_int(lowest, STDERR_FILENO + 1));
}

int rb_cloexec_pipe(int ends[2]) {
  if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) < 0) return -1;
  fixed(ends[0]);
  fixed(ends[1]);
  return 0;
}

int rb_pipe(int ends[2]) {
  for (int attempts = 0; rb_cloexec_pipe(ends) < 0;)
    if (!descriptor_worth_retrying(&attempts)) return -1;
  return 0;
}

/* Marshal */

VALUE rb_marshal_dump(VALUE object, VALUE io) {
  return call_method(constant_at_path("Marshal"), SYM("dump"), value_is_nil(io) ? ARGS(object) : ARGS(object, io),
                     NO_BLOCK);
}

VALUE rb_marshal_load(VALUE source) { return call1(constant_at_path("Marshal"), SYM("load"), source); }
