/* What can be done to any object. */
#include "capi/frame.h"
#include "core/kernel/kernel.h"

VALUE rb_obj_alloc(VALUE klass) {
  Check_Type(klass, T_CLASS);
  return allocate_instance(as_class(klass));
}

void rb_obj_call_init_kw(VALUE object, int argc, const VALUE *argv, int keywords) {
  call_method(object, SYM("initialize"), args_with_keywords(argc, argv, keywords), current_block());
}

void rb_obj_call_init(VALUE object, int argc, const VALUE *argv) {
  rb_obj_call_init_kw(object, argc, argv, RB_NO_KEYWORDS);
}

VALUE rb_class_new_instance_kw(int argc, const VALUE *argv, VALUE klass, int keywords) {
  Value object = rb_obj_alloc(klass);
  rb_obj_call_init_kw(object, argc, argv, keywords);
  return object;
}

VALUE rb_class_new_instance(int argc, const VALUE *argv, VALUE klass) {
  return rb_class_new_instance_kw(argc, argv, klass, RB_NO_KEYWORDS);
}

VALUE rb_class_new_instance_pass_kw(int argc, const VALUE *argv, VALUE klass) {
  return rb_class_new_instance_kw(argc, argv, klass, RB_PASS_CALLED_KEYWORDS);
}

VALUE rb_obj_dup(VALUE object) { return object_dup(object); }
VALUE rb_obj_clone(VALUE object) { return call_builtin(object, SYM("clone"), NO_ARGS, NO_BLOCK); }
void rb_check_copyable(VALUE copy, UNUSED VALUE source) { check_not_frozen(copy); }

VALUE rb_obj_init_copy(VALUE copy, VALUE source) {
  Method *method = method_own(classes.kernel, SYM("initialize_copy"));
  return call_target(method_bind(method, class_of(copy)), copy, ARGS(source), NO_BLOCK);
}

VALUE rb_obj_reveal(VALUE object, VALUE klass) {
  if (!value_is_heap(object)) return object;
  value_header(object)->class_id = as_class(klass ? klass : rutile_hidden_class)->id;
  heap_note_write((void *)object);
  return object;
}

VALUE rb_obj_hide(VALUE object) { return rb_obj_reveal(object, 0); }

VALUE rb_obj_class(VALUE object) { return rb_class_real(rb_class_of(object)); }
const char *rb_obj_classname(VALUE object) { return class_text(object); }
VALUE rb_obj_id(VALUE object) { return object_id(object); }
VALUE rb_memory_id(VALUE object) { return object_id(object); }

VALUE rb_obj_is_instance_of(VALUE object, VALUE klass) {
  return value_from_bool(real_class_of(object) == value_to_module(klass));
}

VALUE rb_obj_is_kind_of(VALUE object, VALUE klass) {
  return value_from_bool((Value)class_of(object) == klass || value_is_kind_of(object, value_to_module(klass)));
}

VALUE rb_equal(VALUE a, VALUE b) { return value_from_bool(values_equal(a, b)); }
int rb_eql(VALUE a, VALUE b) { return values_eql(a, b); }
VALUE rb_inspect(VALUE object) { return value_inspect(object); }
VALUE rb_any_to_s(VALUE object) { return value_default_to_s(object); }
void rb_p(VALUE object) { call_builtin(rb_mKernel, SYM("p"), ARGS(object), NO_BLOCK); }

int rb_respond_to(VALUE object, ID name) { return responds_to(object, symbol_from_id(name), false); }

int rb_obj_respond_to(VALUE object, ID name, int include_private) {
  return responds_to(object, symbol_from_id(name), include_private);
}

VALUE rb_obj_method(VALUE object, VALUE name) { return call_builtin(object, SYM("method"), ARGS(name), NO_BLOCK); }

VALUE rb_obj_singleton_methods(int argc, const VALUE *argv, VALUE object) {
  return call_builtin(object, SYM("singleton_methods"), args_from(argc, argv), NO_BLOCK);
}

VALUE rb_obj_instance_eval(int argc, const VALUE *argv, VALUE object) {
  return call_builtin(object, SYM("instance_eval"), args_from(argc, argv), current_block());
}

VALUE rb_obj_instance_exec(int argc, const VALUE *argv, VALUE object) {
  return call_builtin(object, SYM("instance_exec"), args_from(argc, argv), current_block());
}

VALUE rb_check_convert_type(VALUE object, int type, const char *class_name, const char *method) {
  if (RB_TYPE_P(object, type) && type != T_DATA) return object;
  Value result = call_if_responds(object, symbol_from_text(method), NO_ARGS);
  if (result == VALUE_UNDEF || value_is_nil(result)) return VALUE_NIL;
  if (!RB_TYPE_P(result, type)) raise_wrong_conversion(object, result, class_name, symbol_from_text(method));
  return result;
}

VALUE rb_convert_type(VALUE object, int type, const char *class_name, const char *method) {
  if (RB_TYPE_P(object, type)) return object;
  Value result = call_if_responds(object, symbol_from_text(method), NO_ARGS);
  if (result == VALUE_UNDEF) raise_no_conversion(object, class_name, symbol_from_text(method));
  if (!RB_TYPE_P(result, type)) raise_wrong_conversion(object, result, class_name, symbol_from_text(method));
  return result;
}

typedef struct {
  VALUE (*body)(VALUE object, VALUE data, int recursive);
  VALUE data;
} Recursion;

/* guard_recursion passes on no data, but nothing else runs between its start and its call of this. */
static Recursion starting;

static Value run_recursion(Value object, UNUSED Value other, bool recursive) {
  return starting.body(object, starting.data, recursive);
}

VALUE rb_exec_recursive_paired(VALUE (*body)(VALUE, VALUE, int), VALUE object, VALUE other, VALUE data) {
  const Target *target = current_target();
  starting = (Recursion){body, data};
  Value result =
      guard_recursion(target ? target->method->original_name : SYM("recursion"), object, other, run_recursion);
  RB_GC_GUARD(data);
  return result;
}

VALUE rb_exec_recursive(VALUE (*body)(VALUE, VALUE, int), VALUE object, VALUE data) {
  return rb_exec_recursive_paired(body, object, VALUE_NIL, data);
}
