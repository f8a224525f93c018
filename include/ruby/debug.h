/* For debuggers and profilers: looking at the stack, tracing events, and leaving work for a safe moment. */
#ifndef RUBY_DEBUG_H
#define RUBY_DEBUG_H 1
#include "ruby/ruby.h"

RUBY_SYMBOL_EXPORT_BEGIN
/* The frames of the stack, innermost first, for as long as `body` runs. An index counts as the locations do. */
typedef struct rb_debug_inspector_struct rb_debug_inspector_t;
typedef VALUE (*rb_debug_inspector_func_t)(const rb_debug_inspector_t *inspector, void *data);
VALUE rb_debug_inspector_open(rb_debug_inspector_func_t body, void *data);
VALUE rb_debug_inspector_backtrace_locations(const rb_debug_inspector_t *inspector);
VALUE rb_debug_inspector_frame_self_get(const rb_debug_inspector_t *inspector, long index);
VALUE rb_debug_inspector_frame_class_get(const rb_debug_inspector_t *inspector, long index);
VALUE rb_debug_inspector_frame_binding_get(const rb_debug_inspector_t *inspector, long index);
VALUE rb_debug_inspector_frame_iseq_get(const rb_debug_inspector_t *inspector, long index);
VALUE rb_debug_inspector_frame_depth(const rb_debug_inspector_t *inspector, long index);
#define RB_DEBUG_INSPECTOR_FRAME_DEPTH(inspector, index) rb_debug_inspector_frame_depth(inspector, index)
VALUE rb_debug_inspector_current_depth(void);

/* Fills in at most `limit` frames, which may be marked and passed to the functions below, and returns how many.
 * A signal may land where the stack cannot be read, so in a handler for SIGPROF, SIGALRM or SIGVTALRM it gives the
 * stack as it was just after the previous such call. */
int rb_profile_frames(int start, int limit, VALUE *frames, int *lines);
VALUE rb_profile_frame_path(VALUE frame);
VALUE rb_profile_frame_absolute_path(VALUE frame);
VALUE rb_profile_frame_label(VALUE frame);
VALUE rb_profile_frame_base_label(VALUE frame);
VALUE rb_profile_frame_full_label(VALUE frame);
VALUE rb_profile_frame_first_lineno(VALUE frame);
VALUE rb_profile_frame_classpath(VALUE frame);
VALUE rb_profile_frame_singleton_method_p(VALUE frame);
VALUE rb_profile_frame_method_name(VALUE frame);
VALUE rb_profile_frame_qualified_method_name(VALUE frame);

/* A job runs at the next poll, with the global lock. All but the first function are safe in a signal handler. */
typedef void (*rb_postponed_job_func_t)(void *data);
typedef unsigned int rb_postponed_job_handle_t;
#define POSTPONED_JOB_HANDLE_INVALID ((rb_postponed_job_handle_t)UINT_MAX)
rb_postponed_job_handle_t rb_postponed_job_preregister(unsigned int flags, rb_postponed_job_func_t job, void *data);
void rb_postponed_job_trigger(rb_postponed_job_handle_t handle);
int rb_postponed_job_register(unsigned int flags, rb_postponed_job_func_t job, void *data);
int rb_postponed_job_register_one(unsigned int flags, rb_postponed_job_func_t job, void *data);

/* `thread` is nil or 0 for all. Of the internal events only NEWOBJ is built, alone and for all threads. */
VALUE rb_tracepoint_new(VALUE thread, rb_event_flag_t events, void (*handler)(VALUE point, void *data), void *data);
VALUE rb_tracepoint_enable(VALUE point);
VALUE rb_tracepoint_disable(VALUE point);
VALUE rb_tracepoint_enabled_p(VALUE point);

/* The event that is being handled. */
typedef struct rb_trace_arg_struct rb_trace_arg_t;
rb_trace_arg_t *rb_tracearg_from_tracepoint(VALUE point);
rb_event_flag_t rb_tracearg_event_flag(rb_trace_arg_t *event);
VALUE rb_tracearg_event(rb_trace_arg_t *event);
VALUE rb_tracearg_lineno(rb_trace_arg_t *event);
VALUE rb_tracearg_path(rb_trace_arg_t *event);
VALUE rb_tracearg_parameters(rb_trace_arg_t *event);
VALUE rb_tracearg_method_id(rb_trace_arg_t *event);
VALUE rb_tracearg_callee_id(rb_trace_arg_t *event);
VALUE rb_tracearg_defined_class(rb_trace_arg_t *event);
VALUE rb_tracearg_binding(rb_trace_arg_t *event);
VALUE rb_tracearg_self(rb_trace_arg_t *event);
VALUE rb_tracearg_return_value(rb_trace_arg_t *event);
VALUE rb_tracearg_raised_exception(rb_trace_arg_t *event);
VALUE rb_tracearg_eval_script(rb_trace_arg_t *event);
/* Raises RuntimeError, as CRuby's does for every kind of event that Rutile reports. */
VALUE rb_tracearg_object(rb_trace_arg_t *event);
RUBY_SYMBOL_EXPORT_END
#endif
