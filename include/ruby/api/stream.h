/* IO objects, files, descriptors and Marshal. ruby/io.h has rb_io_t, modes and waiting. */
#ifndef RUBY_API_STREAM_H
#define RUBY_API_STREAM_H

/* The global variables as they are now. They cannot be assigned from C. */
VALUE rutile_global(const char *name);
#define rb_stdin rutile_global("$stdin")
#define rb_stdout rutile_global("$stdout")
#define rb_defout rb_stdout
#define rb_stderr rutile_global("$stderr")
#define rb_fs rutile_global("$;")
#define rb_output_fs rutile_global("$,")
#define rb_output_rs rutile_global("$\\")
VALUE rutile_record_separator(void);
#define rb_rs rutile_record_separator()
VALUE rutile_default_record_separator(void);
#define rb_default_rs rutile_default_record_separator()

/* These five work on anything that has `write`. */
VALUE rb_io_write(VALUE out, VALUE object);
VALUE rb_io_addstr(VALUE out, VALUE object);
VALUE rb_io_print(int argc, const VALUE *argv, VALUE out);
VALUE rb_io_printf(int argc, const VALUE *argv, VALUE out);
VALUE rb_io_puts(int argc, const VALUE *argv, VALUE out);

VALUE rb_io_gets(VALUE io);
VALUE rb_io_getbyte(VALUE io);
VALUE rb_io_ungetc(VALUE io, VALUE character);
VALUE rb_io_ungetbyte(VALUE io, VALUE byte);
VALUE rb_io_eof(VALUE io);
VALUE rb_io_flush(VALUE io);
VALUE rb_io_close(VALUE io);
VALUE rb_io_binmode(VALUE io);
VALUE rb_io_ascii8bit_binmode(VALUE io);
VALUE rb_io_fdopen(int descriptor, int flags, const char *path);
RUTILE_NORETURN void rb_eof_error(void);
void rb_write_error(const char *text);
void rb_write_error2(const char *bytes, long size);

VALUE rb_file_open(const char *path, const char *mode);
VALUE rb_file_open_str(VALUE path, const char *mode);
VALUE rb_get_path(VALUE value);
VALUE rb_str_encode_ospath(VALUE path);
VALUE rb_file_expand_path(VALUE path, VALUE base);
VALUE rb_file_absolute_path(VALUE path, VALUE base);
VALUE rb_file_dirname(VALUE path);
VALUE rb_file_directory_p(VALUE ignored, VALUE path);
off_t rb_file_size(VALUE file);
VALUE rb_dir_getwd(void);
#define FilePathValue(variable) ((variable) = rb_get_path(variable))
#define FilePathStringValue FilePathValue
#define rb_get_path_no_checksafe rb_get_path

/* As the system calls, but a new descriptor is closed by exec. */
int rb_cloexec_open(const char *path, int flags, mode_t permissions);
int rb_cloexec_dup(int descriptor);
int rb_cloexec_dup2(int from, int to);
int rb_cloexec_fcntl_dupfd(int descriptor, int lowest);
int rb_cloexec_pipe(int ends[2]);
int rb_pipe(int ends[2]);
void rb_fd_fix_cloexec(int descriptor);
/* Rutile needs no bound on the descriptors in use. */
static inline void rb_update_max_fd(int descriptor) { (void)descriptor; }

/* `io` is nil to get a String. */
VALUE rb_marshal_dump(VALUE object, VALUE io);
VALUE rb_marshal_load(VALUE source);
#endif
