/* Reading Strings and Symbols for extensions. */
#include "capi/data.h"
#include "core/module/module.h"
#include "core/string/string.h"

VALUE rb_str_length(VALUE string) { return value_from_int(string_length(string)); }
long rb_str_strlen(VALUE string) { return string_length(string); }
long rb_str_offset(VALUE string, long index) { return string_offset_of(string, index); }

long rb_str_sublen(VALUE string, long offset) {
  return offset < 0 || string_is_single_byte(string)
             ? offset
             : string_index_of(string, min_int(offset, string_bytesize(string)));
}

char *rb_str_subpos(VALUE string, long index, long *count) {
  int64_t length = string_length(string);
  if (index < 0) index += length;
  if (*count < 0 || index < 0 || index > length) return NULL;
  int64_t start = string_offset_of(string, index);
  *count = string_advance(string, start, min_int(*count, length - index)) - start;
  return RSTRING_PTR(string) + start;
}

VALUE rb_str_substr(VALUE string, long index, long count) {
  return string_element(string, ARGS(LONG2NUM(index), LONG2NUM(count)), NO_BLOCK);
}

int rb_str_cmp(VALUE a, VALUE b) { return string_compare(a, b); }
int rb_str_comparable(VALUE a, VALUE b) { return string_common_encoding(a, b) != ENCODING_NONE; }
unsigned long rb_str_hash(VALUE string) { return fixnum_value(value_from_int((int64_t)value_hash(string))); }
int rb_str_hash_cmp(VALUE a, VALUE b) { return !string_equal(a, b); }
void rb_must_asciicompat(VALUE string) { string_check_ascii_compatible(value_to_str(string)); }

VALUE rb_str_equal(VALUE string, VALUE other) {
  return value_is_string(other) ? value_from_bool(string_equal(string, other)) : CALL(string, "==", ARGS(other));
}

VALUE rb_str_plus(VALUE string, VALUE other) { return CALL(string, "+", ARGS(other)); }
VALUE rb_str_times(VALUE string, VALUE count) { return CALL(string, "*", ARGS(count)); }
VALUE rb_str_succ(VALUE string) { return string_successor(string); }
VALUE rb_str_inspect(VALUE string) { return string_inspect(string); }
VALUE rb_str_dump(VALUE string) { return string_dump(string); }

VALUE rb_str_split(VALUE string, const char *separator) {
  return CALL(value_to_str(string), "split", ARGS(rb_str_new_cstr(separator)));
}

VALUE rb_str_scrub(VALUE string, VALUE replacement) {
  return string_is_broken(string) ? string_scrubbed(string, replacement, NO_BLOCK) : VALUE_NIL;
}

/* Symbols */

VALUE rb_str_intern(VALUE string) { return string_to_symbol_value(string); }
ID rb_intern_str(VALUE string) { return id_from_symbol(string_to_symbol(string)); }
ID rb_to_id(VALUE name) { return id_from_symbol(value_to_name(name)); }

ID rb_intern3(const char *bytes, long size, rb_encoding *encoding) {
  EncodingId id = encoding_from_handle(encoding);
  if (validity_of(bytes, size, id) == VALIDITY_BROKEN) return rb_intern_str(string_new(bytes, size, id)); /* Raises. */
  return id_from_symbol(symbol_intern(bytes, size, id));
}

/* A Symbol or a String. */
static Value as_name(Value name) {
  Value converted = value_is_symbol(name) ? name : value_try_str(name);
  if (value_is_nil(converted)) raise_error(classes.type_error, "%s is not a symbol nor a string", inspect_text(name));
  return converted;
}

VALUE rb_to_symbol(VALUE name) { return value_is_symbol(name) ? name : string_to_symbol_value(as_name(name)); }

VALUE rb_check_symbol_cstr(const char *bytes, long size, rb_encoding *encoding) {
  Symbol found = symbol_find(bytes, size, encoding_from_handle(encoding));
  return found.id ? value_from_symbol(found) : VALUE_NIL;
}

VALUE rb_check_symbol(volatile VALUE *variable) {
  Value name = *variable = as_name(*variable);
  return value_is_symbol(name) ? name : rb_check_symbol_cstr(RSTRING_PTR(name), RSTRING_LEN(name), rb_enc_get(name));
}

static ID id_or_zero(Value symbol) { return value_is_nil(symbol) ? 0 : id_from_symbol(symbol_value(symbol)); }
ID rb_check_id(volatile VALUE *name) { return id_or_zero(rb_check_symbol(name)); }

ID rb_check_id_cstr(const char *bytes, long size, rb_encoding *encoding) {
  return id_or_zero(rb_check_symbol_cstr(bytes, size, encoding));
}

const char *rb_id2name(ID id) { return id ? symbol_text(symbol_from_id(id)) : NULL; }
VALUE rb_id2str(ID id) { return id ? symbol_frozen_name(symbol_from_id(id)) : VALUE_FALSE; }

VALUE rb_sym2str(VALUE symbol) {
  if (UNLIKELY(!value_is_symbol(symbol))) rb_unexpected_type(symbol, T_SYMBOL);
  return symbol_frozen_name(symbol_value(symbol));
}

VALUE rb_sym_to_s(VALUE symbol) { return string_copy(rb_sym2str(symbol)); }
VALUE rb_sym_to_proc(VALUE symbol) { return CALL(symbol, "to_proc", NO_ARGS); }

ID rb_id_attrset(ID id) {
  Value name = string_from_symbol(symbol_from_id(id));
  string_append_text(name, "=");
  return rb_intern_str(name);
}

int rb_is_const_id(ID id) { return name_is_constant(symbol_from_id(id)); }
int rb_is_instance_id(ID id) { return name_is_variable(symbol_from_id(id), "@"); }
int rb_is_class_id(ID id) { return name_is_variable(symbol_from_id(id), "@@"); }
int rb_is_local_id(ID id) { return name_is_variable(symbol_from_id(id), "") && !rb_is_const_id(id); }
int rb_is_global_id(ID id) { return *rb_id2name(id) == '$' && name_is_bare_symbol(rb_id2str(id)); }

int rb_enc_symname2_p(const char *name, long size, rb_encoding *encoding) {
  return name && name_is_bare_symbol(rb_enc_str_new(name, size, encoding));
}

int rb_enc_symname_p(const char *name, rb_encoding *encoding) {
  return name && rb_enc_symname2_p(name, (long)strlen(name), encoding);
}

int rb_symname_p(const char *name) { return rb_enc_symname_p(name, NULL); }
