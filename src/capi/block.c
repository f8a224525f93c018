/* Yielding, blocks that are written in C, Procs, Methods, `catch` and enumerators. */
#include "capi/frame.h"
#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "vm/errors.h"

void rb_need_block(void) {
  if (!rb_block_given_p()) raise_local_jump("no block given", SYM("noreason"), VALUE_NIL);
}

VALUE rb_block_proc(void) { return proc_from_required_block(current_block()); }

VALUE rb_block_lambda(void) {
  Block block = current_block();
  return block_is_given(block) ? proc_from_block(block, true) : proc_from_required_block(block);
}

static Value yield_args(Args args) {
  Block block = current_block();
  if (UNLIKELY(!block_is_given(block))) rb_need_block();
  return call_block(block, args, NO_BLOCK);
}

VALUE rb_yield(VALUE value) { return yield_args(args_from(value != VALUE_UNDEF, &value)); }
VALUE rb_yield_values2(int argc, const VALUE *argv) { return yield_args(args_from(argc, argv)); }

VALUE rb_yield_values_kw(int argc, const VALUE *argv, int keywords) {
  return yield_args(args_with_keywords(argc, argv, keywords));
}

VALUE rb_yield_values(int argc, ...) {
  Value values[argc + 1];
  va_list list;
  va_start(list, argc);
  Args args = args_from_list(list, argc, values);
  va_end(list);
  return yield_args(args);
}

/* Of a copy, since the callee may change the Array. */
static Args args_from_array(Value array, int keywords) {
  Value copy = array_copy(array);
  return args_with_keywords((int)array_size(copy), array_items(copy), keywords);
}

VALUE rb_yield_splat_kw(VALUE values, int keywords) {
  Value array = convert_if_possible(values, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(array)) raise_error(classes.argument_error, "not an array");
  return yield_args(args_from_array(array, keywords));
}

VALUE rb_yield_splat(VALUE values) { return rb_yield_splat_kw(values, RB_NO_KEYWORDS); }

VALUE rb_yield_block(UNUSED VALUE first, UNUSED VALUE data, int argc, const VALUE *argv, VALUE blockarg) {
  return call_block(current_block(), args_with_keywords(argc, argv, rb_keyword_given_p()), block_from_value(blockarg));
}

/* A function that stands for a block, and the self and the block of the method that it is "in". */
typedef struct {
  Internal internal;
  rb_block_call_func_t function;
  VALUE data;
  Value self;
  Block outer;
} Callback;

static void trace_callback(void *cell) {
  const Callback *callback = cell;
  rb_gc_mark_maybe(callback->data);
  heap_mark(callback->self);
  heap_mark(callback->outer.word);
}

static const DataType callback_type = {.name = "C block", .trace = trace_callback};

static Value callback_new(rb_block_call_func_t function, VALUE data, Block outer) {
  Callback *callback = internal_allocate(&callback_type, sizeof(Callback));
  *callback = (Callback){callback->internal, function, data, rb_current_receiver(), outer};
  return (Value)callback;
}

static Value run_callback(Value data, Args args, Block passed) {
  const Callback *callback = (const Callback *)data;
  Value buffer[ARGV_BUFFER_SIZE];
  ExtensionFrame frame = {
      .self = callback->self, .block = callback->outer, .has_keywords = args.keywords, .callback = data};
  frame_enter(&frame);
  Value result = callback->function(args_at(args, 0, VALUE_NIL), callback->data, args.count, argv_copy(args, buffer),
                                    proc_from_block(passed, false));
  frame_leave(&frame);
  return result;
}

static Block block_from_callback(Value callback) { return (Block){proc_from_function(run_callback, callback, false)}; }

Value proc_from_callback(rb_block_call_func_t function, VALUE data) {
  return block_from_callback(callback_new(function, data, NO_BLOCK)).word;
}

typedef struct {
  Value receiver;
  Symbol name;
  Args args;
} Iteration;

/* rb_iter_break throws the Callback, which is what `catch` passes here. */
static Value run_iteration(Value tagged, Args caught, UNUSED Block block) {
  const Iteration *iteration = (const Iteration *)(tagged - FIXNUM_TAG);
  return call_method(iteration->receiver, iteration->name, iteration->args, block_from_callback(caught.values[0]));
}

VALUE rb_block_call_kw(VALUE receiver, ID name, int argc, const VALUE *argv, rb_block_call_func_t function, VALUE data,
                       int keywords) {
  Iteration iteration = {receiver, symbol_from_id(name), args_with_keywords(argc, argv, keywords)};
  if (!function) return call_method(receiver, iteration.name, iteration.args, current_block());
  return catch_tag(callback_new(function, data, current_block()),
                   (Block){proc_from_function(run_iteration, (Value)&iteration + FIXNUM_TAG, false)});
}

VALUE rb_block_call(VALUE receiver, ID name, int argc, const VALUE *argv, rb_block_call_func_t function, VALUE data) {
  return rb_block_call_kw(receiver, name, argc, argv, function, data, RB_NO_KEYWORDS);
}

Value block_for_next_call;

static VALUE forget_block(UNUSED VALUE block) { return block_for_next_call = VALUE_FALSE; }

static Value run_old_iteration(Value tagged, Args caught, UNUSED Block block) {
  const VALUE *body_and_data = (const VALUE *)(tagged - FIXNUM_TAG);
  block_for_next_call = block_from_callback(caught.values[0]).word;
  return rb_ensure((VALUE(*)(VALUE))body_and_data[0], body_and_data[1], forget_block, block_for_next_call);
}

VALUE rb_iterate(VALUE (*body)(VALUE), VALUE body_data, rb_block_call_func_t function, VALUE data) {
  const VALUE body_and_data[] = {(VALUE)body, body_data};
  return catch_tag(callback_new(function ? function : rb_yield_block, data, current_block()),
                   (Block){proc_from_function(run_old_iteration, (Value)body_and_data + FIXNUM_TAG, false)});
}

VALUE rb_each(VALUE receiver) {
  return call_method(receiver, SYM("each"), NO_ARGS, take_block_for_call(current_block()));
}

void rb_iter_break_value(VALUE value) {
  if (current_frame()->callback) throw_tag(current_frame()->callback, value);
  raise_local_jump("break from proc-closure", SYM("break"), value);
}

void rb_iter_break(void) { rb_iter_break_value(VALUE_NIL); }

static Value checked_proc(Value proc) {
  if (!value_is_proc(proc))
    raise_error(classes.type_error, "wrong argument type %s (expected proc)", described_text(proc));
  return proc;
}

VALUE rb_proc_new(rb_block_call_func_t function, VALUE data) { return proc_from_callback(function, data); }
VALUE rb_obj_is_proc(VALUE object) { return value_from_bool(value_is_proc(object)); }
VALUE rb_proc_lambda_p(VALUE proc) { return value_from_bool(proc_is_lambda(checked_proc(proc))); }
int rb_proc_arity(VALUE proc) { return proc_arity(checked_proc(proc)); }

VALUE rb_proc_call_kw(VALUE proc, VALUE arguments, int keywords) {
  return call_block((Block){checked_proc(proc)}, args_from_array(arguments, keywords), NO_BLOCK);
}

VALUE rb_proc_call(VALUE proc, VALUE arguments) { return rb_proc_call_kw(proc, arguments, RB_NO_KEYWORDS); }

VALUE rb_proc_call_with_block_kw(VALUE proc, int argc, const VALUE *argv, VALUE block, int keywords) {
  return call_block((Block){checked_proc(proc)}, args_with_keywords(argc, argv, keywords), block_from_value(block));
}

VALUE rb_proc_call_with_block(VALUE proc, int argc, const VALUE *argv, VALUE block) {
  return rb_proc_call_with_block_kw(proc, argc, argv, block, RB_NO_KEYWORDS);
}

VALUE rb_obj_is_method(VALUE object) { return value_from_bool(method_object_entry(object) != NULL); }

VALUE rb_method_call_with_block_kw(int argc, const VALUE *argv, VALUE method, VALUE block, int keywords) {
  return call_builtin(method, SYM("call"), args_with_keywords(argc, argv, keywords), block_from_value(block));
}

VALUE rb_method_call_with_block(int argc, const VALUE *argv, VALUE method, VALUE block) {
  return rb_method_call_with_block_kw(argc, argv, method, block, RB_NO_KEYWORDS);
}

VALUE rb_method_call_kw(int argc, const VALUE *argv, VALUE method, int keywords) {
  return call_builtin(method, SYM("call"), args_with_keywords(argc, argv, keywords), current_block());
}

VALUE rb_method_call(int argc, const VALUE *argv, VALUE method) {
  return rb_method_call_kw(argc, argv, method, RB_NO_KEYWORDS);
}

VALUE rb_catch_obj(VALUE tag, rb_block_call_func_t function, VALUE data) {
  return catch_tag(tag, block_from_callback(callback_new(function, data, current_block())));
}

VALUE rb_catch(const char *tag, rb_block_call_func_t function, VALUE data) {
  return rb_catch_obj(tag ? rb_id2sym(rb_intern(tag)) : allocate_instance(classes.object), function, data);
}

void rb_throw_obj(VALUE tag, VALUE value) {
  throw_tag(tag, value);
  raise_uncaught_throw(tag, value);
}

void rb_throw(const char *tag, VALUE value) { rb_throw_obj(rb_id2sym(rb_intern(tag)), value); }

enum { SIZER_FUNCTION, SIZER_RECEIVER, SIZER_ENUMERATOR };

static VALUE call_sizer(UNUSED VALUE first, VALUE sizer, int argc, const VALUE *argv, UNUSED VALUE blockarg) {
  rb_enumerator_size_func *function = (rb_enumerator_size_func *)fixnum_value(array_at(sizer, SIZER_FUNCTION));
  return function(array_at(sizer, SIZER_RECEIVER), array_from_values(argv, argc), array_at(sizer, SIZER_ENUMERATOR));
}

VALUE rb_enumeratorize_with_size_kw(VALUE receiver, VALUE name, int argc, const VALUE *argv,
                                    rb_enumerator_size_func *size, int keywords) {
  Value arguments = ARRAY_OF(name), sizer = ARRAY_OF(value_from_int((intptr_t)size), receiver);
  array_append_values(arguments, argv, argc);
  Value enumerator = call_builtin(receiver, SYM("to_enum"), args_from_array(arguments, keywords && argc),
                                  size ? (Block){proc_from_callback(call_sizer, sizer)} : NO_BLOCK);
  array_push(sizer, enumerator);
  return enumerator;
}

VALUE rb_enumeratorize_with_size(VALUE receiver, VALUE name, int argc, const VALUE *argv,
                                 rb_enumerator_size_func *size) {
  bool keywords = rb_keyword_given_p() && argc && value_is_hash(argv[argc - 1]);
  return rb_enumeratorize_with_size_kw(receiver, name, argc, argv, size, keywords);
}

VALUE rb_enumeratorize(VALUE receiver, VALUE name, int argc, const VALUE *argv) {
  return rb_enumeratorize_with_size(receiver, name, argc, argv, NULL);
}

VALUE rb_enum_values_pack(int argc, const VALUE *argv) {
  return argc > 1 ? array_from_values(argv, argc) : args_at(args_from(argc, argv), 0, VALUE_NIL);
}
