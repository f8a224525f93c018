/* Calling methods from an extension. */
#include "capi/frame.h"
#include "vm/dispatch.h"

/* As `**`, which passes nothing for an empty Hash. */
Args args_with_keywords(int argc, const VALUE *argv, int keywords) {
  if (!keywords || argc == 0) return args_from(argc, argv);
  if (!value_is_hash(argv[argc - 1])) {
    Value converted = array_from_values(argv, argc);
    array_put(converted, argc - 1, value_to_hash(argv[argc - 1]));
    argv = array_items(converted);
  }
  return hash_size(argv[argc - 1]) ? (Args){argv, argc, true} : args_from(argc - 1, argv);
}

static Method *builtin_method(Class *class, Symbol name) {
  EACH_ANCESTOR (at, class) {
    Method *method = method_own(ancestor_module(at), name);
    if (method && method->is_builtin && method->kind != METHOD_VISIBILITY && method->kind != METHOD_UNDEFINED)
      return method;
  }
  return class == classes.kernel ? NULL : builtin_method(classes.kernel, name);
}

Value call_builtin(Value receiver, Symbol name, Args args, Block block) {
  Target *target = method_lookup(class_of(receiver), name);
  if (LIKELY(target->method && target->method->is_builtin)) return call_target(target, receiver, args, block);
  Method *method = builtin_method(class_of(receiver), name);
  return method ? call_target(method_bind(method, class_of(receiver)), receiver, args, block)
                : call_method(receiver, name, args, block);
}

VALUE rb_funcall(VALUE receiver, ID name, int argc, ...) {
  Value values[argc + 1];
  va_list list;
  va_start(list, argc);
  Args args = args_from_list(list, argc, values);
  va_end(list);
  return call_method(receiver, symbol_from_id(name), args, take_block_for_call(NO_BLOCK));
}

VALUE rb_funcallv(VALUE receiver, ID name, int argc, const VALUE *argv) {
  return call_method(receiver, symbol_from_id(name), args_from(argc, argv), take_block_for_call(NO_BLOCK));
}

VALUE rb_funcallv_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords) {
  return call_method(receiver, symbol_from_id(name), args_with_keywords(argc, argv, keywords), NO_BLOCK);
}

/* The callee may change the Array. */
VALUE rb_apply(VALUE receiver, ID name, VALUE arguments) {
  Value copy = array_copy(arguments);
  return rb_funcallv(receiver, name, (int)array_size(copy), array_items(copy));
}

static Value call_from_outside(Value receiver, ID name, Args args, Block block) {
  Target *target = method_lookup(class_of(receiver), symbol_from_id(name));
  bool is_kin = target->method && target->visibility == VISIBILITY_PROTECTED &&
                value_is_kind_of(rb_current_receiver(), target->method->owner);
  return is_kin ? call_target(target, receiver, args, block) : call_if_public(target, receiver, args, block);
}

VALUE rb_funcall_with_block_kw(VALUE receiver, ID name, int argc, const VALUE *argv, VALUE block, int keywords) {
  return call_from_outside(receiver, name, args_with_keywords(argc, argv, keywords), block_from_value(block));
}

VALUE rb_funcall_with_block(VALUE receiver, ID name, int argc, const VALUE *argv, VALUE block) {
  return rb_funcall_with_block_kw(receiver, name, argc, argv, block, RB_NO_KEYWORDS);
}

VALUE rb_funcallv_public_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords) {
  return call_from_outside(receiver, name, args_with_keywords(argc, argv, keywords), NO_BLOCK);
}

VALUE rb_funcallv_public(VALUE receiver, ID name, int argc, const VALUE *argv) {
  return call_from_outside(receiver, name, args_from(argc, argv), NO_BLOCK);
}

VALUE rb_funcall_passing_block_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords) {
  return call_from_outside(receiver, name, args_with_keywords(argc, argv, keywords), current_block());
}

VALUE rb_funcall_passing_block(VALUE receiver, ID name, int argc, const VALUE *argv) {
  return call_from_outside(receiver, name, args_from(argc, argv), current_block());
}

VALUE rb_check_funcall_kw(VALUE receiver, ID name, int argc, const VALUE *argv, int keywords) {
  return call_if_responds(receiver, symbol_from_id(name), args_with_keywords(argc, argv, keywords));
}

VALUE rb_check_funcall(VALUE receiver, ID name, int argc, const VALUE *argv) {
  return call_if_responds(receiver, symbol_from_id(name), args_from(argc, argv));
}

VALUE rb_call_super_kw(int argc, const VALUE *argv, int keywords) {
  const ExtensionFrame *frame = current_frame();
  const Target *from = current_target();
  if (!from) raise_error(classes.runtime_error, "super called outside of method");
  Target *target = method_lookup_super(from, NO_REFINEMENTS);
  Args args = args_with_keywords(argc, argv, keywords);
  return target->method
             ? call_target(target, frame->self, args, frame->block)
             : call_missing(frame->self, target->name, &(Arguments){.args = args}, frame->block, MISSING_SUPER);
}

VALUE rb_call_super(int argc, const VALUE *argv) { return rb_call_super_kw(argc, argv, RB_NO_KEYWORDS); }
