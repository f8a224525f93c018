/* TracePoints whose handler is a C function. An rb_trace_arg_t is just the TracePoint, which knows the event. */
#include "capi/frame.h"
#include "capi/new_objects.h"
#include "ruby/debug.h"
#include "vm/constant_lookup.h"

/* By the number of the flag's bit. */
static const char *const event_names[] = {
    "line",   "class",    "end",          "call",       "return",       "c_call",          "c_return", "raise",
    "b_call", "b_return", "thread_begin", "thread_end", "fiber_switch", "script_compiled", "rescue"};

static Value event_symbol(size_t bit) { return value_from_symbol(symbol_from_text(event_names[bit])); }
static Value ask(Value point, Symbol name) { return call_builtin(point, name, NO_ARGS, NO_BLOCK); }

typedef void (*TraceHandler)(VALUE point, void *data);

static TraceHandler handler_of(Value point) { return (TraceHandler)fixnum_value(variable_get(point, SYM("handler"))); }
/* Such a point is never enabled as a TracePoint. */
static bool is_for_new_objects(Value point) { return !value_is_nil(variable_get(point, SYM("new_objects_data"))); }

static VALUE run_handler(VALUE point, VALUE data, UNUSED int argc, UNUSED const VALUE *argv, UNUSED VALUE blockarg) {
  handler_of(point)(point, (void *)data);
  return VALUE_NIL;
}

VALUE rb_tracepoint_new(VALUE thread, rb_event_flag_t events, void (*handler)(VALUE point, void *data), void *data) {
  bool wants_objects = events == RUBY_INTERNAL_EVENT_NEWOBJ && !value_is_truthy(thread);
  if (!wants_objects && events & ~RUBY_EVENT_TRACEPOINT_ALL) raise_not_built("tracing the collector's events");
  Value names = array_new();
  for (size_t bit = 0; bit < COUNT_OF(event_names); bit++)
    if (events >> bit & 1) array_push(names, event_symbol(bit));
  Value point =
      call_builtin(constant_at_path("TracePoint"), SYM("new"), args_from((int)array_size(names), array_items(names)),
                   (Block){proc_from_callback(run_handler, (VALUE)data)});
  variable_set(point, SYM("handler"), value_from_int((intptr_t)handler));
  if (value_is_truthy(thread)) variable_set(point, SYM("thread"), thread);
  if (wants_objects) variable_set(point, SYM("new_objects_data"), integer_from_uint64((uintptr_t)data));
  return point;
}

VALUE rb_tracepoint_enable(VALUE point) {
  if (is_for_new_objects(point)) {
    void *data = (void *)integer_low_bits(variable_get(point, SYM("new_objects_data")));
    new_objects_add_listener((NewObjectListener){point, handler_of(point), data});
    return VALUE_FALSE;
  }
  Value keywords = hash_new();
  hash_store(keywords, value_from_symbol(SYM("target_thread")), variable_get(point, SYM("thread")));
  return call_builtin(point, SYM("enable"), (Args){&keywords, 1, true}, NO_BLOCK);
}

VALUE rb_tracepoint_disable(VALUE point) {
  new_objects_remove_listener(point);
  return ask(point, SYM("disable"));
}

VALUE rb_tracepoint_enabled_p(VALUE point) {
  return new_objects_has_listener(point) ? VALUE_TRUE : ask(point, SYM("enabled?"));
}

rb_trace_arg_t *rb_tracearg_from_tracepoint(VALUE point) { return (rb_trace_arg_t *)point; }

rb_event_flag_t rb_tracearg_event_flag(rb_trace_arg_t *event) {
  if (is_for_new_objects((Value)event)) return RUBY_INTERNAL_EVENT_NEWOBJ;
  const char *name = symbol_text(symbol_value(rb_tracearg_event(event)));
  for (size_t bit = 0; bit < COUNT_OF(event_names); bit++)
    if (strcmp(name, event_names[bit]) == 0) return 1U << bit;
  return RUBY_EVENT_NONE;
}

VALUE rb_tracearg_event(rb_trace_arg_t *event) { return ask((Value)event, SYM("event")); }
VALUE rb_tracearg_lineno(rb_trace_arg_t *event) { return ask((Value)event, SYM("lineno")); }
VALUE rb_tracearg_path(rb_trace_arg_t *event) { return ask((Value)event, SYM("path")); }
VALUE rb_tracearg_parameters(rb_trace_arg_t *event) { return ask((Value)event, SYM("parameters")); }
VALUE rb_tracearg_method_id(rb_trace_arg_t *event) { return ask((Value)event, SYM("method_id")); }
VALUE rb_tracearg_callee_id(rb_trace_arg_t *event) { return ask((Value)event, SYM("callee_id")); }
VALUE rb_tracearg_defined_class(rb_trace_arg_t *event) { return ask((Value)event, SYM("defined_class")); }
VALUE rb_tracearg_binding(rb_trace_arg_t *event) { return ask((Value)event, SYM("binding")); }
VALUE rb_tracearg_self(rb_trace_arg_t *event) { return ask((Value)event, SYM("self")); }
VALUE rb_tracearg_return_value(rb_trace_arg_t *event) { return ask((Value)event, SYM("return_value")); }
VALUE rb_tracearg_raised_exception(rb_trace_arg_t *event) { return ask((Value)event, SYM("raised_exception")); }
VALUE rb_tracearg_eval_script(rb_trace_arg_t *event) { return ask((Value)event, SYM("eval_script")); }

VALUE rb_tracearg_object(rb_trace_arg_t *event) {
  if (is_for_new_objects((Value)event) && new_objects_current() != VALUE_UNDEF) return new_objects_current();
  raise_error(classes.runtime_error, "not supported by this event");
}
