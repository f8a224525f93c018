/* The text of Symbols and IDs. */
#ifndef RUBY_API_SYMBOL_H
#define RUBY_API_SYMBOL_H

ID rb_intern_str(VALUE string);
VALUE rb_str_intern(VALUE string);
/* Of a Symbol, or of whatever has `to_str`. */
ID rb_to_id(VALUE name);
VALUE rb_to_symbol(VALUE name);
/* The same, but 0 and nil rather than a new Symbol. They replace `*name` with what `to_str` gives. */
ID rb_check_id(volatile VALUE *name);
VALUE rb_check_symbol(volatile VALUE *name);

/* NULL and false for the ID 0. */
const char *rb_id2name(ID id);
VALUE rb_id2str(ID id);
VALUE rb_sym2str(VALUE symbol); /* Frozen. */
VALUE rb_sym_to_s(VALUE symbol);
VALUE rb_sym_to_proc(VALUE symbol);
/* `name=` for `name`. */
ID rb_id_attrset(ID id);

int rb_is_const_id(ID id);
int rb_is_instance_id(ID id);
int rb_is_class_id(ID id);
int rb_is_local_id(ID id);
int rb_is_global_id(ID id);
/* Whether a Symbol of that name needs no quotes. */
int rb_symname_p(const char *name);
#endif
