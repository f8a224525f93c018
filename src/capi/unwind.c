/* Stopping what unwinds: rb_protect, rb_ensure and rb_rescue.
 *
 * What they stop is `$!` for the rest of the extension's method, or until the extension clears it. */
#include "capi/frame.h"
#include "core/exception/exception.h"
#include "vm/fiber.h"
#include "vm/jumps.h"

/* CRuby's numbers, which a few extensions compare with. */
enum { STATE_RETURN = 1, STATE_BREAK = 2, STATE_RAISE = 6, STATE_THROW = 7 };

typedef struct {
  VALUE (*function)(VALUE);
  VALUE data;
} Body;

/* The function may return anything, even VALUE_UNDEF, so it is `thrown` that tells. */
static Value run_body(void *body) { return ((Body *)body)->function(((Body *)body)->data); }

static Value attempt(VALUE (*function)(VALUE), VALUE data, Value *thrown) {
  *thrown = VALUE_UNDEF;
  return protect(run_body, &(Body){function, data}, thrown);
}

/* Not what Ruby code further out is rescuing, as on CRuby. */
VALUE rb_errinfo(void) {
  for (const Record *record = vm.top; record; record = record->previous) {
    const ExtensionFrame *frame = (const ExtensionFrame *)record;
    if (record->kind == RECORD_EXTENSION && frame->error != VALUE_UNDEF) return frame->error;
  }
  return variable_get(fiber_current(), SYM("stopped_error"));
}

void rb_set_errinfo(VALUE exception) {
  if (!value_is_nil(exception) && !value_is_exception(exception))
    raise_error(classes.type_error, "assigning non-exception to $!");
  current_frame()->error = exception;
  variable_set(fiber_current(), SYM("stopped_error"), exception);
}

static int state_of(Value thrown) {
  if (thrown_is_exception(thrown)) return STATE_RAISE;
  const Jump *jump = (const Jump *)thrown;
  return jump->broken_block ? STATE_BREAK : jump->env ? STATE_RETURN : STATE_THROW;
}

/* The fiber keeps it too, since rb_jump_tag may be called from another frame. */
VALUE rb_protect(VALUE (*body)(VALUE), VALUE data, int *state) {
  Value thrown, result = attempt(body, data, &thrown);
  if (state) *state = thrown == VALUE_UNDEF ? 0 : state_of(thrown);
  if (thrown == VALUE_UNDEF) return result;
  if (thrown_is_exception(thrown)) current_frame()->error = thrown;
  variable_set(fiber_current(), thrown_is_exception(thrown) ? SYM("stopped_error") : SYM("stopped_jump"), thrown);
  return VALUE_NIL;
}

void rb_jump_tag(int state) {
  Symbol name = state == STATE_RAISE ? SYM("stopped_error") : SYM("stopped_jump");
  Value thrown = state ? variable_get(fiber_current(), name) : VALUE_NIL, error = current_frame()->error;
  if (state == STATE_RAISE && error != VALUE_UNDEF && !value_is_nil(error)) thrown = error;
  if (value_is_nil(thrown)) raise_error(classes.local_jump_error, "unknown longjmp status %d", state);
  variable_set(fiber_current(), name, VALUE_NIL);
  unwind(thrown);
}

typedef struct {
  Value exception;
  VALUE (*function)(VALUE, VALUE);
  VALUE data;
} Handling;

static Value run_handler(void *data) {
  const Handling *handling = data;
  return handling->function(handling->data, handling->exception);
}

/* In a frame of its own, so that `$!` is as before however it is left. */
static Value with_error(Value exception, ProtectedFunction body, void *data) {
  ExtensionFrame frame = *current_frame();
  frame_enter(&frame);
  frame.error = exception;
  Value result = body(data);
  frame_leave(&frame);
  return result;
}

VALUE rb_ensure(VALUE (*body)(VALUE), VALUE data, VALUE (*cleanup)(VALUE), VALUE cleanup_data) {
  Value thrown, result = attempt(body, data, &thrown);
  if (thrown == VALUE_UNDEF) {
    cleanup(cleanup_data);
    return result;
  }
  with_error(thrown_is_exception(thrown) ? thrown : VALUE_NIL, run_body, &(Body){cleanup, cleanup_data});
  unwind(thrown);
}

static bool is_among(Value exception, va_list error_classes) {
  for (VALUE class; (class = va_arg(error_classes, VALUE));)
    if (value_is_truthy(rb_obj_is_kind_of(exception, class))) return true;
  return false;
}

VALUE rb_vrescue2(VALUE (*body)(VALUE), VALUE data, VALUE (*handler)(VALUE, VALUE), VALUE handler_data,
                  va_list error_classes) {
  Value thrown, result = attempt(body, data, &thrown);
  if (thrown == VALUE_UNDEF) return result;
  if (!thrown_is_exception(thrown) || !is_among(thrown, error_classes)) unwind(thrown);
  return handler ? with_error(thrown, run_handler, &(Handling){thrown, handler, handler_data}) : VALUE_NIL;
}

VALUE rb_rescue2(VALUE (*body)(VALUE), VALUE data, VALUE (*handler)(VALUE, VALUE), VALUE handler_data, ...) {
  va_list error_classes;
  va_start(error_classes, handler_data);
  Value result = rb_vrescue2(body, data, handler, handler_data, error_classes);
  va_end(error_classes);
  return result;
}

VALUE rb_rescue(VALUE (*body)(VALUE), VALUE data, VALUE (*handler)(VALUE, VALUE), VALUE handler_data) {
  return rb_rescue2(body, data, handler, handler_data, rb_eStandardError, (VALUE)0);
}
