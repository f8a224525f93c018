/* Types and flags, and the checks that the headers' idea of an object is the engine's. */
#include "capi/wrapper.h"
#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "core/numeric/complex.h"
#include "core/numeric/rational.h"
#include "core/regexp/regexp.h"
#include "core/struct/record.h"
#include "core/thread/thread.h"

#define SAME(ours, theirs) _Static_assert((Value)(ours) == (Value)(theirs), #ours " is " #theirs)
SAME(VALUE_NIL, Qnil);
SAME(VALUE_TRUE, Qtrue);
SAME(VALUE_UNDEF, Qundef);
SAME(SYMBOL_TAG, RUBY_SYMBOL_FLAG);
SAME(sizeof(Object), sizeof(struct RBasic));
SAME(TYPE_FLOAT, RUTILE_LAYOUT_FLOAT);
SAME(TYPE_BIGNUM, RUTILE_LAYOUT_BIGNUM);
SAME(TYPE_OBJECT, RUTILE_LAYOUT_OBJECT);
SAME(TYPE_CLASS, RUTILE_LAYOUT_CLASS);
SAME(TYPE_MODULE, RUTILE_LAYOUT_MODULE);
SAME(TYPE_STRING, RUTILE_LAYOUT_STRING);
SAME(TYPE_ARRAY, RUTILE_LAYOUT_ARRAY);
SAME(TYPE_HASH, RUTILE_LAYOUT_HASH);
SAME(TYPE_DATA, RUTILE_LAYOUT_DATA);
SAME(CELL_WATCHED, RUTILE_FL_WATCHED);
SAME(FLAG_FROZEN, RUBY_FL_FREEZE);
SAME(FLAG_FIRST_OWN, RUBY_FL_USER1);
SAME(FLAG_CHILLED, RUTILE_FL_CHILLED);
SAME(offsetof(Data, type), offsetof(struct RData, kind));
SAME(offsetof(struct RData, data), offsetof(struct RTypedData, data));

static enum ruby_value_type data_type_code(const DataType *type) {
  if (type == &io_type) return T_FILE;
  if (type == &regexp_type) return T_REGEXP;
  if (type == &match_type) return T_MATCH;
  if (type == &rational_type) return T_RATIONAL;
  return type == &complex_type ? T_COMPLEX : T_DATA;
}

/* A Struct or a Data is a plain object, and so are these, which CRuby keeps in C. */
static enum ruby_value_type plain_type_code(Value object) {
  for (const Class *class = class_of(object); class && class != classes.object; class = class->superclass) {
    if ((Value) class == rb_cStruct || class == data_class) return T_STRUCT;
    if ((Value) class == rb_cEnumerator || (Value) class == rb_cSet) return T_DATA;
  }
  return T_OBJECT;
}

enum ruby_value_type rutile_shared_layout_type(VALUE object) {
  switch (value_type(object)) {
  case TYPE_OBJECT: return plain_type_code(object);
  case TYPE_DATA: return data_type_code(((const Data *)object)->type);
  case TYPE_RANGE: return T_STRUCT;
  case TYPE_PROC: return T_DATA;
  default: return T_IMEMO;
  }
}

static const char *const type_names[T_MASK + 1] = {
    [T_OBJECT] = "Object",   [T_CLASS] = "Class",     [T_MODULE] = "Module",     [T_FLOAT] = "Float",
    [T_STRING] = "String",   [T_REGEXP] = "Regexp",   [T_ARRAY] = "Array",       [T_HASH] = "Hash",
    [T_STRUCT] = "Struct",   [T_BIGNUM] = "Integer",  [T_FILE] = "File",         [T_DATA] = "Data",
    [T_MATCH] = "MatchData", [T_COMPLEX] = "Complex", [T_RATIONAL] = "Rational", [T_NIL] = "nil",
    [T_TRUE] = "true",       [T_FALSE] = "false",     [T_SYMBOL] = "Symbol",     [T_FIXNUM] = "Integer"};

void raise_wrong_type(const char *given, const char *expected) {
  raise_error(classes.type_error, "wrong argument type %s (expected %s)", given, expected);
}

void rb_unexpected_type(VALUE v, int type) {
  if (v == VALUE_UNDEF) rb_bug("undef leaked to the Ruby space");
  raise_wrong_type(described_text(v), type_names[type & T_MASK] ? type_names[type & T_MASK] : "an internal type");
}

/* Passing as T_DATA promises an RData. */
void rb_check_type(VALUE v, int type) {
  if (type == T_DATA ? !value_is_data(v, &untyped_wrapper_type) : (int)rb_type(v) != type) rb_unexpected_type(v, type);
}

VALUE rutile_computed_flags(VALUE object, VALUE wanted) {
  VALUE flags = 0;
  if (value_is_class(object) && as_class(object)->is_singleton) flags |= FL_SINGLETON;
  if (wanted & FL_EXIVAR && !value_has_type(object, TYPE_OBJECT) && rb_ivar_count(object)) flags |= FL_EXIVAR;
  if (wanted & FL_SHAREABLE && value_is_shareable(object)) flags |= FL_SHAREABLE;
  return flags & wanted;
}

VALUE rb_obj_freeze(VALUE object) { return object_freeze(object); }
void rb_obj_freeze_inline(VALUE object) { object_freeze(object); }
VALUE rb_obj_frozen_p(VALUE object) { return value_from_bool(value_is_frozen(object)); }
void rb_check_frozen(VALUE object) { check_not_frozen(object); }

Class *class_from(VALUE module) {
  if (!value_is_module(module)) rb_unexpected_type(module, T_CLASS);
  return as_class(module);
}
