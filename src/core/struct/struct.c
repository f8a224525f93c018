/* Struct: a record whose members can be changed, and reached by position. Its iterators are in lib/core/struct.rb. */
#include <ctype.h>
#include <inttypes.h>

#include "core/struct/record.h"

static Value keyword_init(Class *class) {
  Value setting = record_class_setting(class, SYM("keyword_init"));
  return setting == VALUE_UNDEF ? VALUE_NIL : setting;
}

static Value struct_class_keyword_init(Value class) { return keyword_init(as_class(class)); }

static Value struct_class_inspect(Value class) {
  Value text = string_copy(class_display_name(as_class(class)));
  if (keyword_init(as_class(class)) == VALUE_TRUE) string_append_text(text, "(keyword_init: true)");
  return text;
}

static const MethodDef subclass_methods[] = {
    {.name = "new", .fn = class_new_instance, .max = ARITY_UNLIMITED},
    {.name = "[]", .fn = class_new_instance, .max = ARITY_UNLIMITED},
    {.name = "keyword_init?", .fn0 = struct_class_keyword_init},
    {.name = "inspect", .fn0 = struct_class_inspect},
    {0},
};

/* Struct.new("Point", ...) makes Struct::Point. */
static void name_subclass(Class *class, Value name) {
  Value parent = (Value) class->superclass;
  Symbol constant = string_to_symbol(name);
  unsigned char initial = string_bytes(name)[0];
  if (isascii(initial) && !isupper(initial))
    raise_name_error(parent, constant, string_printf("identifier %s needs to be constant", string_bytes(name)));
  if (constant_own(class->superclass, constant)) {
    warn("redefining constant %s::%s", string_bytes(class_display_name(class->superclass)), string_bytes(name));
    constant_remove(class->superclass, constant);
  }
  call2(parent, SYM("const_set"), name, (Value) class);
}

static void define_writers(Class *class, Value members) {
  for (int64_t i = 0; i < array_size(members); i++) {
    Value name = string_copy(string_from_symbol(symbol_value(array_at(members, i))));
    string_append_text(name, "=");
    record_define_accessor(class, METHOD_WRITER, string_to_symbol(name), i);
  }
}

void struct_class_define(Class *class, Value members) {
  record_class_define(class, members);
  define_writers(class, members);
  define_singleton_methods(class, subclass_methods);
}

/* Struct.new(name = nil, *members, keyword_init: nil) { body } -> Class */
static Value struct_define(Value self, Args args, Block body) {
  Value by_keywords = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"keyword_init", NULL}, &by_keywords);
  Value name = VALUE_NIL;
  if (args.count > 0 && !value_is_symbol(args.values[0])) {
    if (!value_is_nil(args.values[0])) name = value_to_str(args.values[0]);
    args = args_drop(args, 1);
  }
  Value members = record_members_from(args);
  Class *class = class_new(as_class(self));
  struct_class_define(class, members);
  if (by_keywords != VALUE_UNDEF && !value_is_nil(by_keywords))
    variable_set((Value) class, SYM("keyword_init"), value_from_bool(value_is_truthy(by_keywords)));
  if (!value_is_nil(name)) name_subclass(class, name);
  return record_class_finish(class, body);
}

static bool is_name(Value key) { return value_is_symbol(key) || value_is_string(key); }

/* The position that a name or an offset stands for, or -1. */
static int64_t find_member(Value members, Value key) {
  if (is_name(key)) return record_index_of(members, key);
  int64_t index = value_to_index(key);
  if (index < 0) index += array_size(members);
  return index >= 0 && index < array_size(members) ? index : -1;
}

static int64_t checked_offset(Value members, Value offset) {
  int64_t given = value_to_index(offset), size = array_size(members);
  if (given >= -size && given < size) return given < 0 ? given + size : given;
  raise_error(classes.index_error, "offset %" PRId64 " too %s for struct(size:%" PRId64 ")", given,
              given < 0 ? "small" : "large", size);
}

static int64_t checked_member(Value self, Value key) {
  Value members = record_members(self);
  if (!is_name(key)) return checked_offset(members, key);
  int64_t index = record_index_of(members, key);
  if (index >= 0) return index;
  Symbol name = value_to_name(key);
  raise_name_error(self, name, string_printf("no member '%s' in struct", symbol_text(name)));
}

static void assign_keywords(Value self, Value members, Value keywords) {
  Value unknown = array_new();
  for (HashCursor at = {0}; hash_next(keywords, &at);) {
    int64_t index = find_member(members, at.key);
    if (index < 0)
      array_push(unknown, at.key);
    else
      record_put(self, index, at.value);
  }
  if (array_size(unknown) > 0)
    raise_error(classes.argument_error, "unknown keywords: %s", string_bytes(record_list(unknown, value_to_s)));
}

static bool initialises_by_keywords(Value self, Args args) {
  Value setting = keyword_init(real_class_of(self));
  if (value_is_nil(setting)) return args.keywords && args.count == 1;
  if (setting == VALUE_FALSE || args.count == 0) return false;
  if (args.count > 1 || !value_is_hash(args.values[0])) raise_arity(args.count, 0, 0);
  return true;
}

static Value struct_initialize(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value members = record_members(self);
  bool by_keywords = initialises_by_keywords(self, args);
  Args values = by_keywords ? NO_ARGS : args;
  if (values.count > array_size(members)) raise_error(classes.argument_error, "struct size differs");
  record_fill(self, array_size(members), values);
  if (by_keywords) assign_keywords(self, members, args.values[0]);
  return VALUE_NIL;
}

Value struct_get(Value self, Value key) { return record_at(self, checked_member(self, key)); }

Value struct_set(Value self, Value key, Value value) {
  int64_t index = checked_member(self, key);
  check_not_frozen(self);
  record_put(self, index, value);
  return value;
}

static Value struct_size(Value self) { return value_from_int(array_size(record_members(self))); }

static Value struct_dig(Value self, Args keys, UNUSED Block block) {
  int64_t index = find_member(record_members(self), keys.values[0]);
  return value_dig(index < 0 ? VALUE_NIL : record_at(self, index), args_drop(keys, 1));
}

/* As Array#values_at, except that a single offset must be in range. */
static Value struct_values_at(Value self, Args selectors, UNUSED Block block) {
  Value result = array_new();
  for (int i = 0; i < selectors.count; i++) {
    Value selector = selectors.values[i];
    Value part = value_is_range(selector) ? call1(record_values(self), SYM("values_at"), selector)
                                          : ARRAY_OF(record_at(self, checked_offset(record_members(self), selector)));
    part = value_to_ary(part);
    array_append_values(result, array_items(part), array_size(part));
  }
  return result;
}

static int64_t find_key(Value members, Value *key) { return find_member(members, *key); }

static Value struct_deconstruct_keys(Value self, Value keys) { return record_pick(self, keys, find_key); }

static Value describe(Value self, UNUSED Value other, bool recursive) {
  return record_inspect(self, "struct", recursive);
}

static Value struct_inspect(Value self) { return guard_recursion(SYM("inspect"), self, VALUE_NIL, describe); }

static const MethodDef struct_methods[] = {
    {.name = "initialize", .fn = struct_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {.name = "initialize_copy", .fn1 = record_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {.name = "[]", .fn1 = struct_get},
    {.name = "[]=", .fn2 = struct_set},
    {.name = "size", .fn0 = struct_size},
    {.name = "length", .fn0 = struct_size},
    {.name = "to_a", .fn0 = record_values},
    {.name = "values", .fn0 = record_values},
    {.name = "dig", .fn = struct_dig, .min = 1, .max = ARITY_UNLIMITED},
    {.name = "values_at", .fn = struct_values_at, .max = ARITY_UNLIMITED},
    {.name = "deconstruct_keys", .fn1 = struct_deconstruct_keys},
    {.name = "inspect", .fn0 = struct_inspect},
    {.name = "to_s", .fn0 = struct_inspect},
    {0},
};

static const MethodDef struct_singleton_methods[] = {
    {.name = "new", .fn = struct_define, .max = ARITY_UNLIMITED},
    {0},
};

/* A member's reader may hide any method, `size` and `[]` too, so lib/core goes through these. */
static Value primitive_members(UNUSED Value self, Value record) { return record_members(record); }

static Value primitive_at(UNUSED Value self, Value record, Value index) {
  return record_at(record, fixnum_value(index));
}

static const MethodDef struct_primitives[] = {
    {.name = "struct_members", .fn1 = primitive_members},
    {.name = "struct_at", .fn2 = primitive_at},
    {0},
};

void struct_class_init(void) {
  Class *class = define_class(classes.object, "Struct", classes.object);
  class->allocator = NULL;
  class_include(class, classes.enumerable);
  define_methods(class, record_methods);
  define_methods(class, struct_methods);
  define_singleton_methods(class, struct_singleton_methods);
  define_primitives(struct_primitives);
  data_class_init();
}
