/* Data: a record that is frozen once initialised, and whose `initialize` always takes keywords. */
#include "core/struct/record.h"

Class *data_class;

static Value freeze(Value data) {
  value_header(data)->flags |= FLAG_FROZEN;
  return data;
}

static Value initialise_with(Value data, Value keywords, Block block) {
  call_method(data, SYM("initialize"), (Args){&keywords, hash_size(keywords) > 0, hash_size(keywords) > 0}, block);
  return data;
}

/* Point.new(1, 2) or Point.new(x: 1, y: 2) */
Value data_new(Value class, Args args, Block block) {
  Value data = allocate_instance(as_class(class));
  if (args.keywords && args.count == 1) return initialise_with(data, args.values[0], block);
  Value members = record_members(data);
  int size = (int)array_size(members);
  if (args.keywords) raise_arity(args.count, 0, 0);
  if (args.count > size) raise_arity(args.count, 0, size);
  if (args.count == size && method_is_builtin(data, SYM("initialize"))) {
    record_fill(data, size, args);
    return freeze(data);
  }
  Value keywords = hash_new();
  for (int i = 0; i < args.count; i++) hash_store(keywords, array_at(members, i), args.values[i]);
  return initialise_with(data, keywords, block);
}

static const MethodDef subclass_methods[] = {
    {.name = "new", .fn = data_new, .max = ARITY_UNLIMITED},
    {.name = "[]", .fn = data_new, .max = ARITY_UNLIMITED},
    {0},
};

static void undefine_singleton_method(Class *class, Symbol name) {
  method_add(method_new(METHOD_UNDEFINED, singleton_class_of((Value) class), name, VISIBILITY_PUBLIC));
}

/* Data.define(*members) { body } -> Class */
static Value data_define(Value self, Args names, Block body) {
  Value members = record_members_from(names);
  for (int64_t i = 0; i < array_size(members); i++) {
    Symbol name = symbol_value(array_at(members, i));
    if (symbol_size(name) > 0 && symbol_text(name)[symbol_size(name) - 1] == '=')
      raise_error(classes.argument_error, "invalid data member: %s", symbol_text(name));
  }
  Class *class = class_new(as_class(self));
  record_class_define(class, members);
  define_singleton_methods(class, subclass_methods);
  undefine_singleton_method(class, SYM("define"));
  return record_class_finish(class, body);
}

/* A key names a member by a Symbol or a String. */
static Value name_from(Value key) {
  if (value_is_symbol(key) || value_is_string(key)) return key;
  return string_from_symbol(value_to_name(key));
}

static void reject_keywords(const char *problem, Value keys) {
  if (array_size(keys) == 0) return;
  raise_error(classes.argument_error, "%s keyword%s: %s", problem, array_size(keys) > 1 ? "s" : "",
              string_bytes(record_list(keys, value_inspect)));
}

static Value data_initialize(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value members = record_members(self);
  if (args.count > 1 || (args.count == 1 && !value_is_hash(args.values[0]))) raise_arity(args.count, 0, 0);
  Value keywords = args.count == 1 ? args.values[0] : hash_new();
  Value values = array_with_capacity(array_size(members));
  Value missing = array_from_values(array_items(members), array_size(members));
  Value unknown = array_new();
  for (int64_t i = 0; i < array_size(members); i++) array_push(values, VALUE_NIL);
  for (HashCursor at = {0}; hash_next(keywords, &at);) {
    Value name = name_from(at.key);
    int64_t index = record_index_of(members, name);
    if (index < 0) {
      array_push(unknown, name);
      continue;
    }
    array_put(values, index, at.value);
    array_put(missing, index, VALUE_NIL);
  }
  for (int64_t i = 0; i < array_size(missing); i++)
    if (!value_is_nil(array_at(missing, i))) reject_keywords("missing", call0(missing, SYM("compact")));
  record_fill(self, array_size(members), (Args){array_items(values), (int32_t)array_size(values), false});
  freeze(self);
  reject_keywords("unknown", unknown);
  return VALUE_NIL;
}

static Value data_initialize_copy(Value self, Value original) { return freeze(record_initialize_copy(self, original)); }

static Value data_with(Value self, Args args, UNUSED Block block) {
  if (args.count > args.keywords) raise_arity(args.count, 0, 0);
  if (args.count == 0) return self;
  Value keywords = record_to_hash(self);
  for (HashCursor at = {0}; hash_next(args.values[0], &at);) hash_store(keywords, at.key, at.value);
  return initialise_with(allocate_instance(real_class_of(self)), keywords, NO_BLOCK);
}

static int64_t find_member(Value members, Value *key) {
  *key = name_from(*key);
  return record_index_of(members, *key);
}

static Value data_deconstruct_keys(Value self, Value keys) { return record_pick(self, keys, find_member); }

static Value describe(Value self, UNUSED Value other, bool recursive) {
  return record_inspect(self, "data", recursive);
}

static Value data_inspect(Value self) { return guard_recursion(SYM("inspect"), self, VALUE_NIL, describe); }

static const MethodDef data_methods[] = {
    {.name = "initialize", .fn = data_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {.name = "initialize_copy", .fn1 = data_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {.name = "with", .fn = data_with, .max = ARITY_UNLIMITED},
    {.name = "deconstruct_keys", .fn1 = data_deconstruct_keys},
    {.name = "inspect", .fn0 = data_inspect},
    {.name = "to_s", .fn0 = data_inspect},
    {0},
};

static const MethodDef data_singleton_methods[] = {
    {.name = "define", .fn = data_define, .max = ARITY_UNLIMITED},
    {0},
};

void data_class_init(void) {
  Class *class = data_class = define_class(classes.object, "Data", classes.object);
  class->allocator = NULL;
  define_methods(class, record_methods);
  define_methods(class, data_methods);
  define_singleton_methods(class, data_singleton_methods);
  undefine_singleton_method(class, SYM("new"));
}
