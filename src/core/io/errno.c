/* SystemCallError, and a subclass under Errno for each error that the C library names. */
#include <errno.h>

#include "core/io/io.h"
#include "vm/constant_lookup.h"

enum { ERRNO_LIMIT = 256 };

static Class *errno_classes[ERRNO_LIMIT];

Class *class_for_errno(int64_t number) {
  return number >= 0 && number < ERRNO_LIMIT && errno_classes[number] ? errno_classes[number]
                                                                      : classes.system_call_error;
}

static Value errno_message(Value number, const char *function, const char *detail) {
  Value message = string_from_text(value_is_nil(number) ? "unknown error" : strerror(value_to_int32(number)));
  if (detail && function) string_append_printf(message, " @ %s", function);
  if (detail) string_append_printf(message, " - %s", detail);
  return message;
}

Value errno_exception(int number, const char *function, const char *detail) {
  Value exception = exception_new(class_for_errno(number), errno_message(value_from_int(number), function, detail));
  variable_set(exception, SYM("errno"), value_from_int(number));
  return exception;
}

void raise_errno(int number, const char *detail) { raise_exception(errno_exception(number, NULL, detail)); }

Value path_exception(int number, const char *function, Value path) {
  if (value_is_nil(path)) return errno_exception(number, function, NULL);
  Value exception = errno_exception(number, function, string_bytes(path));
  string_set_encoding(variable_get(exception, SYM("mesg")), string_encoding(path));
  return exception;
}

void raise_path_error(const char *function, Value path) {
  int number = errno;
  raise_exception(path_exception(number, function, path));
}

int64_t check_system_call(int64_t result, const char *detail) {
  if (result < 0) raise_errno(errno, detail);
  return result;
}

static Value errno_of_class(Value class) {
  bool cacheable;
  return constant_get_scoped(class, SYM("Errno"), &cacheable);
}

static Value set_error(Value self, Value number, Value detail, Value function) {
  const char *function_text = value_is_nil(function) ? NULL : string_bytes(value_to_s(function));
  const char *detail_text = value_is_nil(detail) ? NULL : string_bytes(value_to_str(detail));
  variable_set(self, SYM("mesg"), errno_message(number, function_text, detail_text));
  variable_set(self, SYM("errno"), number);
  return self;
}

/* SystemCallError.new(message, errno, function) becomes the subclass for its number, which takes no number. */
static Value error_initialize(Value self, Args args, UNUSED Block block) {
  Value detail = args_at(args, 0, VALUE_NIL), second = args_at(args, 1, VALUE_NIL);
  if (real_class_of(self) != classes.system_call_error) {
    if (args.count > 2) raise_arity(args.count, 0, 2);
    return set_error(self, errno_of_class((Value)real_class_of(self)), detail, second);
  }
  if (args.count == 0) raise_arity(0, 1, 3);
  if (args.count == 1 && value_is_fixnum(detail)) second = detail, detail = VALUE_NIL;
  if (!value_is_nil(second)) {
    value_header(self)->class_id = class_for_errno(value_to_int32(second))->id;
    heap_note_write((void *)self);
  }
  return set_error(self, second, detail, args_at(args, 2, VALUE_NIL));
}

static Value error_errno(Value self) { return variable_get(self, SYM("errno")); }

static Value error_class_matches(Value class, Value other) {
  if (value_is_kind_of(other, as_class(class))) return VALUE_TRUE;
  if (as_class(class) == classes.system_call_error) return VALUE_FALSE;
  Value number = call_if_responds(other, SYM("errno"), NO_ARGS);
  return value_from_bool(number != VALUE_UNDEF && values_equal(number, errno_of_class(class)));
}

static const MethodDef error_methods[] = {
    {"initialize", .fn = error_initialize, .max = 3, .visibility = VISIBILITY_PRIVATE},
    {"errno", .fn0 = error_errno},
    {0},
};

static const MethodDef error_class_methods[] = {{"===", .fn1 = error_class_matches}, {0}};

static void define_errno(Class *module, const char *name, int number) {
  if (errno_classes[number]) {
    define_constant(module, name, (Value)errno_classes[number]);
    return;
  }
  errno_classes[number] = define_class(module, name, classes.system_call_error);
  define_constant(errno_classes[number], "Errno", value_from_int(number));
}

void errno_init(void) {
  define_methods(classes.system_call_error, error_methods);
  define_singleton_methods(classes.system_call_error, error_class_methods);
  Class *module = define_module(classes.object, "Errno");
  define_errno(module, "NOERROR", 0);
  define_errno(module, "ENOTSUP", ENOTSUP); /* The class has this name, and EOPNOTSUPP is the second. */
  for (int number = 1; number < ERRNO_LIMIT; number++)
    if (strerrorname_np(number)) define_errno(module, strerrorname_np(number), number);
  define_errno(module, "EWOULDBLOCK", EWOULDBLOCK);
  define_errno(module, "EDEADLOCK", EDEADLOCK);
}
