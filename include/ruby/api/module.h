/* Defining classes, modules and methods, and asking about them. */

/* These reopen what exists. What they return is never collected. */
VALUE rb_define_class(const char *name, VALUE superclass);
VALUE rb_define_class_under(VALUE outer, const char *name, VALUE superclass);
VALUE rb_define_class_id_under(VALUE outer, ID name, VALUE superclass);
VALUE rb_define_module(const char *name);
VALUE rb_define_module_under(VALUE outer, const char *name);
VALUE rb_define_module_id_under(VALUE outer, ID name);

/* These make anonymous ones, and call no hook. */
VALUE rb_class_new(VALUE superclass);
VALUE rb_define_class_id(ID name, VALUE superclass);
VALUE rb_module_new(void);
VALUE rb_define_module_id(ID name);
VALUE rb_class_inherited(VALUE superclass, VALUE klass);
void rb_check_inheritable(VALUE superclass);

void rb_include_module(VALUE klass, VALUE module);
void rb_prepend_module(VALUE klass, VALUE module);
void rb_extend_object(VALUE object, VALUE module);
VALUE rb_singleton_class(VALUE object);

VALUE rb_class_real(VALUE klass);
VALUE rb_class_superclass(VALUE klass);
VALUE rb_class_get_superclass(VALUE klass);
#define RCLASS_SUPER rb_class_get_superclass
VALUE rb_class_subclasses(VALUE klass);
VALUE rb_class_attached_object(VALUE klass);
VALUE rb_class_inherited_p(VALUE module, VALUE other);
VALUE rb_mod_ancestors(VALUE module);
VALUE rb_mod_included_modules(VALUE module);
VALUE rb_mod_include_p(VALUE module, VALUE other);
VALUE rb_mod_module_eval(int argc, const VALUE *argv, VALUE module);
VALUE rb_mod_module_exec(int argc, const VALUE *argv, VALUE module);

VALUE rb_mod_name(VALUE module);
VALUE rb_class_name(VALUE klass);
VALUE rb_class_path(VALUE module);
VALUE rb_class_path_cached(VALUE module);
const char *rb_class2name(VALUE klass);
VALUE rb_path2class(const char *path);
VALUE rb_path_to_class(VALUE path);

typedef VALUE (*rb_alloc_func_t)(VALUE klass);
#define HAVE_RB_DEFINE_ALLOC_FUNC 1
void rb_define_alloc_func(VALUE klass, rb_alloc_func_t allocator);
void rb_undef_alloc_func(VALUE klass);
rb_alloc_func_t rb_get_alloc_func(VALUE klass);

/* An `arity` from 0 to 15 means function(self, ...); -1 function(argc, argv, self); -2 function(self, array). */
#pragma GCC diagnostic push
#ifndef __cplusplus
#pragma GCC diagnostic ignored "-Wstrict-prototypes"
#endif
typedef VALUE (*rutile_any_function)(ANYARGS);
#pragma GCC diagnostic pop
void rb_define_method(VALUE klass, const char *name, rutile_any_function function, int arity);
void rb_define_method_id(VALUE klass, ID name, rutile_any_function function, int arity);
void rb_define_private_method(VALUE klass, const char *name, rutile_any_function function, int arity);
void rb_define_protected_method(VALUE klass, const char *name, rutile_any_function function, int arity);
void rb_define_singleton_method(VALUE object, const char *name, rutile_any_function function, int arity);
void rb_define_module_function(VALUE module, const char *name, rutile_any_function function, int arity);
void rb_define_global_function(const char *name, rutile_any_function function, int arity);
/* A method with this function raises NotImplementedError, and `respond_to?` denies it. */
VALUE rb_f_notimplement(int argc, const VALUE *argv, VALUE self, VALUE marker);

/* Neither C++ nor C23 converts a function to that type unasked. */
#define RUBY_METHOD_FUNC(function) ((rutile_any_function)(void (*)(void))(function))
#ifndef RUTILE_ENGINE
#define rb_define_method(klass, name, function, arity) rb_define_method(klass, name, RUBY_METHOD_FUNC(function), arity)
#define rb_define_method_id(klass, name, function, arity) \
  rb_define_method_id(klass, name, RUBY_METHOD_FUNC(function), arity)
#define rb_define_private_method(klass, name, function, arity) \
  rb_define_private_method(klass, name, RUBY_METHOD_FUNC(function), arity)
#define rb_define_protected_method(klass, name, function, arity) \
  rb_define_protected_method(klass, name, RUBY_METHOD_FUNC(function), arity)
#define rb_define_singleton_method(object, name, function, arity) \
  rb_define_singleton_method(object, name, RUBY_METHOD_FUNC(function), arity)
#define rb_define_module_function(module, name, function, arity) \
  rb_define_module_function(module, name, RUBY_METHOD_FUNC(function), arity)
#define rb_define_global_function(name, function, arity) \
  rb_define_global_function(name, RUBY_METHOD_FUNC(function), arity)
#endif

void rb_define_attr(VALUE klass, const char *name, int reader, int writer);
void rb_attr(VALUE klass, ID name, int reader, int writer, int follows_visibility);
void rb_define_alias(VALUE klass, const char *new_name, const char *old_name);
void rb_alias(VALUE klass, ID new_name, ID old_name);
void rb_undef_method(VALUE klass, const char *name);
void rb_undef(VALUE klass, ID name);
void rb_remove_method(VALUE klass, const char *name);
void rb_remove_method_id(VALUE klass, ID name);

int rb_method_boundp(VALUE klass, ID name, int exclude_private);
int rb_method_basic_definition_p(VALUE klass, ID name);
int rb_mod_method_arity(VALUE module, ID name);
VALUE rb_class_instance_methods(int argc, const VALUE *argv, VALUE module);
VALUE rb_class_public_instance_methods(int argc, const VALUE *argv, VALUE module);
VALUE rb_class_protected_instance_methods(int argc, const VALUE *argv, VALUE module);
VALUE rb_class_private_instance_methods(int argc, const VALUE *argv, VALUE module);
