/* What can be done to any object. */

VALUE rb_obj_alloc(VALUE klass);
void rb_obj_call_init(VALUE object, int argc, const VALUE *argv);
void rb_obj_call_init_kw(VALUE object, int argc, const VALUE *argv, int keywords);
VALUE rb_class_new_instance(int argc, const VALUE *argv, VALUE klass);
VALUE rb_class_new_instance_kw(int argc, const VALUE *argv, VALUE klass, int keywords);
VALUE rb_class_new_instance_pass_kw(int argc, const VALUE *argv, VALUE klass);
VALUE rb_obj_dup(VALUE object);
VALUE rb_obj_clone(VALUE object);
VALUE rb_obj_init_copy(VALUE copy, VALUE source);
void rb_check_copyable(VALUE copy, VALUE source);
#define RB_OBJ_INIT_COPY(copy, source) ((copy) != (source) && (rb_obj_init_copy(copy, source), 1))
#define OBJ_INIT_COPY RB_OBJ_INIT_COPY

/* A hidden object has no class. ObjectSpace does not list it, and it must not reach Ruby code. */
VALUE rb_obj_hide(VALUE object);
VALUE rb_obj_reveal(VALUE object, VALUE klass);

VALUE rb_obj_class(VALUE object);
const char *rb_obj_classname(VALUE object);
VALUE rb_obj_is_instance_of(VALUE object, VALUE klass);
VALUE rb_obj_is_kind_of(VALUE object, VALUE klass);
VALUE rb_obj_id(VALUE object);
VALUE rb_memory_id(VALUE object);
VALUE rb_equal(VALUE a, VALUE b);
int rb_eql(VALUE a, VALUE b);
VALUE rb_inspect(VALUE object);
VALUE rb_any_to_s(VALUE object);
void rb_p(VALUE object);

int rb_respond_to(VALUE object, ID name);
int rb_obj_respond_to(VALUE object, ID name, int include_private);
VALUE rb_obj_method(VALUE object, VALUE name);
int rb_obj_method_arity(VALUE object, ID name);
VALUE rb_obj_singleton_methods(int argc, const VALUE *argv, VALUE object);
VALUE rb_obj_instance_eval(int argc, const VALUE *argv, VALUE object);
VALUE rb_obj_instance_exec(int argc, const VALUE *argv, VALUE object);

/* `object.method`, unless it is of that T_ type already. The second gives nil where there is no such method. */
VALUE rb_convert_type(VALUE object, int type, const char *class_name, const char *method);
VALUE rb_check_convert_type(VALUE object, int type, const char *class_name, const char *method);

/* `body` is told whether it is already running for `object` further up the stack. */
VALUE rb_exec_recursive(VALUE (*body)(VALUE object, VALUE data, int recursive), VALUE object, VALUE data);
VALUE rb_exec_recursive_paired(VALUE (*body)(VALUE object, VALUE data, int recursive), VALUE object, VALUE other,
                               VALUE data);
