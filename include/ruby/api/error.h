/* Raising, rescuing and warning. Raising unwinds through C frames with longjmp, as in CRuby. */

RUTILE_NORETURN RUTILE_PRINTF(2, 3) void rb_raise(VALUE error_class, const char *format, ...);
RUTILE_NORETURN void rb_exc_raise(VALUE exception);
RUTILE_NORETURN void rb_exc_fatal(VALUE exception);
RUTILE_NORETURN RUTILE_PRINTF(1, 2) void rb_fatal(const char *format, ...);
/* These two abort the process. */
RUTILE_NORETURN RUTILE_PRINTF(1, 2) void rb_bug(const char *format, ...);
RUTILE_NORETURN void rb_bug_errno(const char *message, int number);

VALUE rb_exc_new(VALUE error_class, const char *message, long size);
VALUE rb_exc_new_cstr(VALUE error_class, const char *message);
VALUE rb_exc_new_str(VALUE error_class, VALUE message);
#define rb_exc_new2 rb_exc_new_cstr
#define rb_exc_new3 rb_exc_new_str
VALUE rb_make_exception(int argc, const VALUE *argv);

RUTILE_NORETURN void rb_memerror(void);
RUTILE_NORETURN void rb_notimplement(void);
RUTILE_NORETURN void rb_interrupt(void);
RUTILE_NORETURN void rb_error_frozen(const char *what);
RUTILE_NORETURN void rb_error_frozen_object(VALUE object);
RUTILE_NORETURN RUTILE_PRINTF(2, 3) void rb_frozen_error_raise(VALUE receiver, const char *format, ...);
RUTILE_NORETURN RUTILE_PRINTF(2, 3) void rb_name_error(ID name, const char *format, ...);
RUTILE_NORETURN RUTILE_PRINTF(2, 3) void rb_name_error_str(VALUE name, const char *format, ...);
RUTILE_NORETURN RUTILE_PRINTF(1, 2) void rb_loaderror(const char *format, ...);
RUTILE_NORETURN RUTILE_PRINTF(2, 3) void rb_loaderror_with_path(VALUE path, const char *format, ...);
RUTILE_NORETURN void rb_invalid_str(const char *text, const char *type);

/* SystemCallError. The `sys` functions take the number from errno. */
VALUE rb_syserr_new(int number, const char *detail);
VALUE rb_syserr_new_str(int number, VALUE detail);
RUTILE_NORETURN void rb_syserr_fail(int number, const char *detail);
RUTILE_NORETURN void rb_syserr_fail_str(int number, VALUE detail);
RUTILE_NORETURN void rb_sys_fail(const char *detail);
RUTILE_NORETURN void rb_sys_fail_str(VALUE detail);
RUTILE_NORETURN void rb_mod_syserr_fail(VALUE module, int number, const char *detail);
RUTILE_NORETURN void rb_mod_syserr_fail_str(VALUE module, int number, VALUE detail);
RUTILE_NORETURN void rb_mod_sys_fail(VALUE module, const char *detail);
RUTILE_NORETURN void rb_mod_sys_fail_str(VALUE module, VALUE detail);
enum rb_io_wait_readwrite { RB_IO_WAIT_READABLE, RB_IO_WAIT_WRITABLE };
#define RB_IO_WAIT_READABLE RB_IO_WAIT_READABLE
#define RB_IO_WAIT_WRITABLE RB_IO_WAIT_WRITABLE
/* The error is an IO::WaitReadable or an IO::WaitWritable too. */
RUTILE_NORETURN void rb_readwrite_syserr_fail(enum rb_io_wait_readwrite waiting, int number, const char *detail);
RUTILE_NORETURN void rb_readwrite_sys_fail(enum rb_io_wait_readwrite waiting, const char *detail);
int rb_errno(void);
void rb_errno_set(int number);
int *rb_errno_ptr(void);

/* `$!` */
VALUE rb_errinfo(void);
void rb_set_errinfo(VALUE exception);

VALUE rb_protect(VALUE (*body)(VALUE), VALUE data, int *state);
/* Carries on with what rb_protect stopped. */
RUTILE_NORETURN void rb_jump_tag(int state);
VALUE rb_ensure(VALUE (*body)(VALUE), VALUE data, VALUE (*cleanup)(VALUE), VALUE cleanup_data);
VALUE rb_rescue(VALUE (*body)(VALUE), VALUE data, VALUE (*handler)(VALUE, VALUE), VALUE handler_data);
/* The classes to rescue follow, and then (VALUE)0. */
VALUE rb_rescue2(VALUE (*body)(VALUE), VALUE data, VALUE (*handler)(VALUE, VALUE), VALUE handler_data, ...);
VALUE rb_vrescue2(VALUE (*body)(VALUE), VALUE data, VALUE (*handler)(VALUE, VALUE), VALUE handler_data,
                  va_list error_classes);

typedef enum {
  RB_WARN_CATEGORY_NONE,
  RB_WARN_CATEGORY_DEPRECATED,
  RB_WARN_CATEGORY_EXPERIMENTAL,
  RB_WARN_CATEGORY_PERFORMANCE,
  RB_WARN_CATEGORY_STRICT_UNUSED_BLOCK
} rb_warning_category_t;

/* A `warn` is silent if $VERBOSE is nil, and a `warning` unless it is true. */
RUTILE_PRINTF(1, 2) void rb_warn(const char *format, ...);
RUTILE_PRINTF(1, 2) void rb_warning(const char *format, ...);
RUTILE_PRINTF(1, 2) void rb_sys_warning(const char *format, ...);
RUTILE_PRINTF(2, 3) void rb_category_warn(rb_warning_category_t category, const char *format, ...);
RUTILE_PRINTF(2, 3) void rb_category_warning(rb_warning_category_t category, const char *format, ...);
RUTILE_PRINTF(3, 4) void rb_compile_warn(const char *file, int line, const char *format, ...);

VALUE *rb_ruby_verbose_ptr(void);
VALUE *rb_ruby_debug_ptr(void);
#define ruby_verbose (*rb_ruby_verbose_ptr())
#define ruby_debug (*rb_ruby_debug_ptr())
