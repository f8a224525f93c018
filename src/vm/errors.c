#include "vm/errors.h"

#include "core/core.h"
#include "core/exception/exception.h"
#include "object/array.h"
#include "object/string.h"
#include "object/variables.h"
#include "vm/backtrace.h"
#include "vm/call.h"
#include "vm/caller.h"
#include "vm/trace.h"
#include "vm/unwind.h"

Value exception_new(Class *class, Value message) {
  Value exception = plain_object_allocate(class);
  variable_set(exception, SYM("mesg"), message);
  return exception;
}

static bool is_among_causes(Value exception, Value cause) {
  for (; cause != VALUE_NIL; cause = variable_get(cause, SYM("cause")))
    if (cause == exception) return true;
  return false;
}

/* `cause` is VALUE_UNDEF unless current_exception is known already. */
static void note_cause(Value exception, Value cause) {
  if (variable_lookup(exception, SYM("cause")) != VALUE_UNDEF) return;
  if (cause == VALUE_UNDEF) cause = current_exception();
  variable_set(exception, SYM("cause"), is_among_causes(exception, cause) ? VALUE_NIL : cause);
}

void exception_note_cause(Value exception) { note_cause(exception, VALUE_UNDEF); }

/* A class may override `set_backtrace` to hide its library's lines. */
static void give_backtrace(Value exception, Value backtrace) {
  variable_set(exception, SYM("bt"), backtrace);
  if (!method_is_builtin(exception, SYM("set_backtrace")))
    call_if_responds(exception, SYM("set_backtrace"), ARGS(exception_backtrace(exception)));
}

void raise_exception_in(Routine *callee, Value exception) {
  if (value_is_frozen(exception)) unwind(exception);
  Value handled = VALUE_UNDEF;
  if (variable_get(exception, SYM("bt")) == VALUE_NIL) give_backtrace(exception, backtrace_for_raise(callee, &handled));
  note_cause(exception, handled);
  trace_if_wanted(EVENT_RAISE, exception);
  unwind(exception);
}

void raise_exception(Value exception) { raise_exception_in(NULL, exception); }

void raise_error(Class *class, const char *format, ...) {
  Value message = string_from_text("");
  va_list arguments;
  va_start(arguments, format);
  string_append_vprintf(message, format, arguments);
  va_end(arguments);
  raise_exception(exception_new(class, message));
}

void raise_not_built(const char *what) {
  raise_error(classes.not_implemented_error, "%s is not implemented in Rutile yet", what);
}
void raise_stack_overflow(void) { raise_error(classes.system_stack_error, "stack level too deep"); }

/* Its `inspect` may be what tries to change it. */
static Value frozen_message(Value object, UNUSED Value other, bool is_recursive) {
  Value class_name = class_display_name(class_of(object));
  return string_printf("can't modify frozen %s: %s", string_bytes(class_name),
                       is_recursive ? " ..." : inspect_text(object));
}

void raise_frozen(Value object) {
  Value error = exception_new(classes.frozen_error, guard_recursion(SYM("frozen"), object, VALUE_NIL, frozen_message));
  variable_set(error, SYM("receiver"), object);
  raise_exception(error);
}

void raise_local_jump(const char *message, Symbol reason, Value exit_value) {
  Value error = exception_new(classes.local_jump_error, string_from_text(message));
  variable_set(error, SYM("reason"), value_from_symbol(reason));
  variable_set(error, SYM("exit_value"), exit_value);
  raise_exception(error);
}

Value arity_message(int given, int min, int max) {
  Value message = string_printf("wrong number of arguments (given %d, expected %d", given, min);
  if (max == ARITY_UNLIMITED)
    string_append_text(message, "+");
  else if (max != min)
    string_append_printf(message, "..%d", max);
  return message;
}

void raise_arity(int given, int min, int max) {
  raise_error(classes.argument_error, "%s)", string_bytes(arity_message(given, min, max)));
}

Value keywords_message(const char *adjective, Value keys) {
  Value message = string_printf("%s keyword%s: ", adjective, array_size(keys) > 1 ? "s" : "");
  for (int64_t i = 0; i < array_size(keys); i++)
    string_append_printf(message, "%s%s", i ? ", " : "", inspect_text(array_at(keys, i)));
  return message;
}
