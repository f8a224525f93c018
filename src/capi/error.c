/* Making and raising exceptions, and warnings. */
#include "capi/frame.h"
#include "core/exception/exception.h"
#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "core/load.h"
#include "vm/global.h"

/* The String for a function's own `format, ...`. */
#define FORMATTED(format)                        \
  __extension__({                                \
    va_list arguments;                           \
    va_start(arguments, format);                 \
    Value text = rb_vsprintf(format, arguments); \
    va_end(arguments);                           \
    text;                                        \
  })

VALUE rb_exc_new_str(VALUE error_class, VALUE message) {
  return rb_class_new_instance(1, (Value[]){value_to_str(message)}, error_class);
}

VALUE rb_exc_new(VALUE error_class, const char *message, long size) {
  return rb_exc_new_str(error_class, rb_str_new(message, size));
}

VALUE rb_exc_new_cstr(VALUE error_class, const char *message) {
  return rb_exc_new(error_class, message, (long)strlen(message));
}

VALUE rb_make_exception(int argc, const VALUE *argv) {
  return argc ? exception_from_arguments(args_from(argc, argv)) : VALUE_NIL;
}

void rb_exc_raise(VALUE exception) {
  if (value_is_string(exception)) raise_error(classes.type_error, "exception class/object expected");
  raise_exception(exception_from_arguments(value_is_nil(exception) ? NO_ARGS : ARGS(exception)));
}

void rb_exc_fatal(VALUE exception) { rb_exc_raise(exception); }
void rb_raise(VALUE error_class, const char *format, ...) {
  rb_exc_raise(rb_exc_new_str(error_class, FORMATTED(format)));
}
void rb_fatal(const char *format, ...) { rb_exc_raise(rb_exc_new_str(rb_eFatal, FORMATTED(format))); }

/* It may be called from any thread, or from the collector, so it makes no object. */
void rb_bug(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("[BUG] ", stderr);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fprintf(stderr, "\nA C extension reported this.\n%s\n", ruby_description);
  abort();
}

void rb_bug_errno(const char *message, int number) { rb_bug("%s: %s", message, strerror(number)); }

void rb_assert_failure(const char *file, int line, const char *function, const char *expression) {
  rb_bug("Assertion Failed: %s:%d:%s: %s", file, line, function, expression);
}

void rb_notimplement(void) {
  const Target *target = current_target();
  raise_error(classes.not_implemented_error, "%s() function is unimplemented on this machine",
              target ? symbol_text(target->method->original_name) : "");
}

void rb_interrupt(void) { rb_exc_raise(rb_exc_new_cstr(rb_eInterrupt, "")); }
void rb_error_frozen(const char *what) { raise_error(classes.frozen_error, "can't modify frozen %s", what); }
void rb_error_frozen_object(VALUE object) { raise_frozen(object); }

NORETURN static void raise_with_detail(Class *class, Value message, Symbol name, Value detail) {
  Value error = exception_new(class, message);
  variable_set(error, name, detail);
  raise_exception(error);
}

void rb_frozen_error_raise(VALUE receiver, const char *format, ...) {
  raise_with_detail(classes.frozen_error, FORMATTED(format), SYM("receiver"), receiver);
}

void rb_name_error(ID name, const char *format, ...) {
  raise_with_detail(classes.name_error, FORMATTED(format), SYM("name"), rb_id2sym(name));
}

void rb_name_error_str(VALUE name, const char *format, ...) {
  raise_with_detail(classes.name_error, FORMATTED(format), SYM("name"), name);
}

void rb_loaderror(const char *format, ...) { raise_load_error_saying(VALUE_NIL, FORMATTED(format)); }
void rb_loaderror_with_path(VALUE path, const char *format, ...) { raise_load_error_saying(path, FORMATTED(format)); }

void rb_invalid_str(const char *text, const char *type) {
  raise_error(classes.argument_error, "invalid string for %s: %s", type, inspect_text(string_from_text(text)));
}

static Value detail_from(const char *text) { return text ? string_from_text(text) : VALUE_NIL; }

VALUE rb_syserr_new_str(int number, VALUE detail) {
  return class_new_instance(rb_eSystemCallError, ARGS(detail, value_from_int(number)), NO_BLOCK);
}

VALUE rb_syserr_new(int number, const char *detail) { return rb_syserr_new_str(number, detail_from(detail)); }
void rb_syserr_fail(int number, const char *detail) { raise_exception(rb_syserr_new(number, detail)); }
void rb_syserr_fail_str(int number, VALUE detail) { raise_exception(rb_syserr_new_str(number, detail)); }
void rb_sys_fail(const char *detail) { rb_syserr_fail(errno, detail); }
void rb_sys_fail_str(VALUE detail) { rb_syserr_fail_str(errno, detail); }

void rb_mod_syserr_fail_str(VALUE module, int number, VALUE detail) {
  Value error = rb_syserr_new_str(number, detail);
  rb_extend_object(error, module);
  raise_exception(error);
}

void rb_mod_syserr_fail(VALUE module, int number, const char *detail) {
  rb_mod_syserr_fail_str(module, number, detail_from(detail));
}

void rb_mod_sys_fail(VALUE module, const char *detail) { rb_mod_syserr_fail(module, errno, detail); }
void rb_mod_sys_fail_str(VALUE module, VALUE detail) { rb_mod_syserr_fail_str(module, errno, detail); }

void rb_readwrite_syserr_fail(enum rb_io_wait_readwrite waiting, int number, const char *detail) {
  bool reads = waiting == RB_IO_WAIT_READABLE;
  if (number != EAGAIN && number != EINPROGRESS)
    rb_mod_syserr_fail(reads ? rb_mWaitReadable : rb_mWaitWritable, number, detail);
  Value name = string_printf("IO::%sWait%s", strerrorname_np(number), reads ? "Readable" : "Writable");
  rb_exc_raise(rb_class_new_instance(1, (Value[]){detail_from(detail)}, rb_path_to_class(name)));
}

void rb_readwrite_sys_fail(enum rb_io_wait_readwrite waiting, const char *detail) {
  rb_readwrite_syserr_fail(waiting, errno, detail);
}

int rb_errno(void) { return errno; }
void rb_errno_set(int number) { errno = number; }
int *rb_errno_ptr(void) { return &errno; }

VALUE *rb_ruby_verbose_ptr(void) { return &global_find(SYM("$VERBOSE"))->value; }
VALUE *rb_ruby_debug_ptr(void) { return &global_find(SYM("$DEBUG"))->value; }

static void warn_in(rb_warning_category_t category, Value message) {
  _Static_assert(RB_WARN_CATEGORY_STRICT_UNUSED_BLOCK - 1 == (int)WARNING_STRICT_UNUSED_BLOCK, "they are in one order");
  if (category == RB_WARN_CATEGORY_NONE)
    warn("%s", string_bytes(message));
  else
    warn_in_category((WarningCategory)(category - 1), string_bytes(message));
}

void rb_warn(const char *format, ...) {
  if (!value_is_nil(ruby_verbose)) warn_in(RB_WARN_CATEGORY_NONE, FORMATTED(format));
}

void rb_warning(const char *format, ...) {
  if (warnings_are_verbose()) warn_in(RB_WARN_CATEGORY_NONE, FORMATTED(format));
}

void rb_category_warn(rb_warning_category_t category, const char *format, ...) {
  if (!value_is_nil(ruby_verbose)) warn_in(category, FORMATTED(format));
}

void rb_category_warning(rb_warning_category_t category, const char *format, ...) {
  if (warnings_are_verbose()) warn_in(category, FORMATTED(format));
}

void rb_sys_warning(const char *format, ...) {
  int number = errno;
  if (warnings_are_verbose()) warn("%s: %s", string_bytes(FORMATTED(format)), strerror(number));
  errno = number;
}

void rb_compile_warn(const char *file, int line, const char *format, ...) {
  warn_at(string_from_text(file), line, false, string_bytes(FORMATTED(format)));
}
