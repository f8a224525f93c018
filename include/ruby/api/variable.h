/* Instance variables, class variables, constants and global variables. */

/* A name without an `@` is hidden from Ruby code. */
VALUE rb_ivar_get(VALUE object, ID name);
VALUE rb_ivar_set(VALUE object, ID name, VALUE value);
VALUE rb_ivar_defined(VALUE object, ID name);
VALUE rb_attr_get(VALUE object, ID name);
VALUE rb_iv_get(VALUE object, const char *name);
VALUE rb_iv_set(VALUE object, const char *name, VALUE value);
unsigned long rb_ivar_count(VALUE object);
void rb_ivar_foreach(VALUE object, int (*visit)(ID name, VALUE value, unsigned long data), unsigned long data);
VALUE rb_obj_instance_variables(VALUE object);
VALUE rb_obj_remove_instance_variable(VALUE object, VALUE name);
void rb_copy_generic_ivar(VALUE copy, VALUE source);
void rb_free_generic_ivar(VALUE object);

VALUE rb_cvar_get(VALUE klass, ID name);
void rb_cvar_set(VALUE klass, ID name, VALUE value);
VALUE rb_cvar_defined(VALUE klass, ID name);
VALUE rb_cv_get(VALUE klass, const char *name);
void rb_cv_set(VALUE klass, const char *name, VALUE value);
void rb_define_class_variable(VALUE klass, const char *name, VALUE value);

/* `_at` looks only in the module, and `_from` in its ancestors apart from Object. */
VALUE rb_const_get(VALUE module, ID name);
VALUE rb_const_get_at(VALUE module, ID name);
VALUE rb_const_get_from(VALUE module, ID name);
int rb_const_defined(VALUE module, ID name);
int rb_const_defined_at(VALUE module, ID name);
int rb_const_defined_from(VALUE module, ID name);
void rb_const_set(VALUE module, ID name, VALUE value);
VALUE rb_const_remove(VALUE module, ID name);
VALUE rb_mod_remove_const(VALUE module, VALUE name);
VALUE rb_mod_constants(int argc, const VALUE *argv, VALUE module);
VALUE rb_autoload_p(VALUE module, ID name);
VALUE rb_autoload_load(VALUE module, ID name);
/* The value of these two is never collected. */
void rb_define_const(VALUE module, const char *name, VALUE value);
void rb_define_global_const(const char *name, VALUE value);
void rb_deprecate_constant(VALUE module, const char *name);

typedef VALUE rb_gvar_getter_t(ID name, VALUE *variable);
typedef void rb_gvar_setter_t(VALUE value, ID name, VALUE *variable);
rb_gvar_getter_t rb_gvar_var_getter;
rb_gvar_setter_t rb_gvar_var_setter;
rb_gvar_setter_t rb_gvar_readonly_setter;

/* The dollar sign may be left out. */
VALUE rb_gv_get(const char *name);
VALUE rb_gv_set(const char *name, VALUE value);
void rb_define_variable(const char *name, VALUE *variable);
void rb_define_readonly_variable(const char *name, const VALUE *variable);
void rb_define_hooked_variable(const char *name, VALUE *variable, rb_gvar_getter_t *getter, rb_gvar_setter_t *setter);
void rb_define_virtual_variable(const char *name, rb_gvar_getter_t *getter, rb_gvar_setter_t *setter);
void rb_alias_variable(ID new_name, ID old_name);
VALUE rb_f_global_variables(void);
/* `$_` */
VALUE rb_lastline_get(void);
void rb_lastline_set(VALUE line);
