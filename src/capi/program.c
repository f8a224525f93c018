/* The running program: loading and evaluating code, where it is, and how it ends. */
#include "capi/frame.h"
#include "core/exception/exception.h"
#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "core/load.h"
#include "core/process/process.h"
#include "ruby/version.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/vm.h"

const int ruby_api_version[3] = {RUBY_API_VERSION_MAJOR, RUBY_API_VERSION_MINOR, RUBY_API_VERSION_TEENY};
const char ruby_version[] = RUBY_VERSION, ruby_engine[] = "ruby", ruby_platform[] = RUBY_PLATFORM;

static Value call_kernel(Symbol name, Args args) { return call_builtin(rb_mKernel, name, args, NO_BLOCK); }

VALUE rb_require_string(VALUE feature) { return require_feature(feature); }
VALUE rb_require(const char *feature) { return require_feature(string_from_text(feature)); }
VALUE rb_f_require(UNUSED VALUE self, VALUE feature) { return require_feature(feature); }
void rb_load(VALUE path, int wrap) { call_kernel(SYM("load"), ARGS(path, value_from_bool(wrap))); }
static VALUE load_plainly(VALUE path) { return call_kernel(SYM("load"), ARGS(path)); }
static VALUE load_wrapped(VALUE path) { return call_kernel(SYM("load"), ARGS(path, VALUE_TRUE)); }
void rb_load_protect(VALUE path, int wrap, int *state) { rb_protect(wrap ? load_wrapped : load_plainly, path, state); }
int rb_provided(const char *feature) { return feature_resolve(string_from_text(feature)) == VALUE_FALSE; }
void rb_provide(const char *feature) { feature_provide(string_deduplicated(string_from_text(feature))); }

VALUE rb_binding_new(void) { return call_kernel(SYM("binding"), NO_ARGS); }

/* It sees the locals of the Ruby code that called the extension. */
static VALUE evaluate(VALUE code) {
  Value binding = caller_routine() ? rb_binding_new() : constant_at_path("TOPLEVEL_BINDING");
  return call_kernel(SYM("eval"), ARGS(code, binding, string_from_text("eval")));
}

VALUE rb_eval_string(const char *code) { return evaluate(string_from_text(code)); }
VALUE rb_eval_string_protect(const char *code, int *state) {
  return rb_protect(evaluate, string_from_text(code), state);
}

VALUE rb_eval_cmd_kw(VALUE command, VALUE arguments, int keywords) {
  if (value_is_string(command)) return call_kernel(SYM("eval"), ARGS(command, constant_at_path("TOPLEVEL_BINDING")));
  Value copy = array_copy(arguments);
  return call_method(command, SYM("call"), args_with_keywords((int)array_size(copy), array_items(copy), keywords),
                     NO_BLOCK);
}

const char *rb_sourcefile(void) {
  const Routine *routine = caller_routine();
  return routine ? string_bytes(routine->code->path) : NULL;
}

int rb_sourceline(void) { return caller_line(); }

VALUE rb_make_backtrace(void) {
  Value backtrace = backtrace_capture(0, -1), lines = array_new();
  for (int64_t i = 0; i < backtrace_size(backtrace); i++) array_push(lines, backtrace_line_text(backtrace, i));
  return lines;
}

void rb_backtrace(void) {
  Value lines = rb_make_backtrace();
  for (int64_t i = 0; i < array_size(lines); i++) fprintf(stderr, "\tfrom %s\n", string_bytes(array_at(lines, i)));
}

int ruby_stack_check(void) { return (uintptr_t)__builtin_frame_address(0) < vm.true_stack_limit; }

VALUE rb_get_argv(void) { return constant_at_path("ARGV"); }
VALUE rb_last_status_get(void) { return process_last_status(); }
const char *ruby_signal_name(int number) { return signal_name(number); }

VALUE rb_process_status_wait(rb_pid_t pid, int flags) {
  return call_builtin((Value)status_class, SYM("wait"), ARGS(value_from_int(pid), value_from_int(flags)), NO_BLOCK);
}

static Value wait_for_child(void *data) {
  const int *pid_and_flags = data;
  return value_from_int(process_wait(pid_and_flags[0], pid_and_flags[1]));
}

rb_pid_t rb_waitpid(rb_pid_t pid, int *status, int flags) {
  Value error, child = rescue(wait_for_child, (int[]){pid, flags}, classes.system_call_error, &error);
  if (child == VALUE_UNDEF) {
    errno = value_to_int32(variable_get(error, SYM("errno")));
    return -1;
  }
  if (status && fixnum_value(child)) *status = ((const Status *)process_last_status())->bits;
  return (rb_pid_t)fixnum_value(child);
}

void rb_exit(int status) {
  raise_exception(call2(rb_eSystemExit, SYM("new"), value_from_int(status), string_from_text("exit")));
}

static VALUE run_end_function(UNUSED VALUE first, VALUE pair, UNUSED int argc, UNUSED const VALUE *argv,
                              UNUSED VALUE blockarg) {
  const VALUE *function_and_data = (const VALUE *)pair;
  current_frame()->error = current_exception();
  ((void (*)(VALUE))function_and_data[0])(function_and_data[1]);
  return VALUE_NIL;
}

void rb_set_end_proc(void (*function)(VALUE data), VALUE data) {
  VALUE *pair = memory_copy(((VALUE[]){(VALUE)function, data}), 2 * sizeof(VALUE));
  rb_gc_register_address(&pair[1]);
  process_at_exit(proc_from_callback(run_end_function, (VALUE)pair));
}
