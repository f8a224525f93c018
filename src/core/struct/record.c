/* The members of Struct and Data instances, and the methods that are the same in both. */
#include "core/struct/record.h"

#include <ctype.h>
#include <inttypes.h>

#include "core/array/array.h"
#include "object/hashing.h"

#define FIELD_PREFIX "member "

bool record_is_field(Symbol variable) {
  return strncmp(symbol_text(variable), FIELD_PREFIX, strlen(FIELD_PREFIX)) == 0;
}

static VECTOR(Symbol) fields;

static NOINLINE void name_fields_through(int64_t index) {
  while (index >= fields.count)
    VECTOR_PUSH(&fields, string_to_symbol(string_printf(FIELD_PREFIX "%" PRIu32, fields.count)));
}

Symbol record_field(int64_t index) {
  if (UNLIKELY(index >= fields.count)) name_fields_through(index);
  return fields.items[index];
}

Value record_class_setting(Class *class, Symbol name) {
  for (; class; class = class->superclass) {
    Value setting = variable_lookup((Value) class, name);
    if (setting != VALUE_UNDEF) return setting;
  }
  return VALUE_UNDEF;
}

static Value class_members(Class *class) {
  Value members = record_class_setting(class, SYM("members"));
  if (members == VALUE_UNDEF) raise_error(classes.type_error, "uninitialized struct");
  return members;
}

Value record_members(Value record) { return class_members(real_class_of(record)); }

int64_t record_index_of(Value members, Value name) {
  Value symbol = value_is_symbol(name) ? name : string_to_symbol_value(name);
  for (int64_t i = 0; i < array_size(members); i++)
    if (array_at(members, i) == symbol) return i;
  return -1;
}

Value record_members_from(Args names) {
  Value members = array_with_capacity(names.count);
  for (int i = 0; i < names.count; i++) {
    Symbol name = value_to_name(names.values[i]);
    if (record_index_of(members, value_from_symbol(name)) >= 0)
      raise_error(classes.argument_error, "duplicate member: %s", symbol_text(name));
    array_push(members, value_from_symbol(name));
  }
  return members;
}

void record_define_accessor(Class *class, MethodKind kind, Symbol name, int64_t index) {
  Symbol field = record_field(index);
  Method *method = method_new(kind, class, name, VISIBILITY_PUBLIC);
  method->variable = field;
  method_add(method);
}

static Value class_members_copy(Value class) {
  Value members = class_members(as_class(class));
  return array_from_values(array_items(members), array_size(members));
}

static const MethodDef record_class_methods[] = {
    {.name = "members", .fn0 = class_members_copy},
    {0},
};

void record_class_define(Class *class, Value members) {
  class->allocator = plain_object_allocate;
  variable_set((Value) class, SYM("members"), members);
  define_singleton_methods(class, record_class_methods);
  for (int64_t i = 0; i < array_size(members); i++) {
    variable_expect(class, record_field(i));
    record_define_accessor(class, METHOD_READER, symbol_value(array_at(members, i)), i);
  }
}

Value record_class_finish(Class *class, Block body) {
  call1((Value) class->superclass, SYM("inherited"), (Value) class);
  if (block_is_given(body)) call_block_under(body, (Value) class, class, ARGS((Value) class));
  return (Value) class;
}

Value record_list(Value items, Value (*describe)(Value item)) {
  Value text = string_from_text("");
  for (int64_t i = 0; i < array_size(items); i++) {
    if (i > 0) string_append_text(text, ", ");
    string_append(text, describe(array_at(items, i)));
  }
  return text;
}

/* A name that could be a local variable's or a constant's is written bare, any other as a Symbol. */
static Value member_label(Symbol name) {
  const char *text = symbol_text(name);
  size_t size = symbol_size(name);
  bool bare = size > 0 && !(text[0] >= '0' && text[0] <= '9');
  for (size_t i = 0; bare && i < size; i++) bare = isalnum(text[i] & 0x7f) || text[i] == '_' || text[i] & 0x80;
  return bare ? string_from_symbol(name) : symbol_inspect(name);
}

static void append_members(Value text, Value record, bool named) {
  Value members = record_members(record);
  for (int64_t i = 0; i < array_size(members); i++) {
    string_append_text(text, i > 0 ? ", " : named ? " " : "");
    string_append(text, member_label(symbol_value(array_at(members, i))));
    string_append_text(text, "=");
    string_append(text, value_inspect(record_at(record, i)));
  }
}

Value record_inspect(Value record, const char *kind, bool recursive) {
  Value text = string_printf("#<%s ", kind);
  Value name = class_display_name(real_class_of(record));
  bool named = string_bytes(name)[0] != '#';
  if (named || recursive) string_append(text, name);
  if (recursive)
    string_append_text(text, ":...");
  else
    append_members(text, record, named);
  string_append_text(text, ">");
  return text;
}

Value record_values(Value record) {
  int64_t size = array_size(record_members(record));
  Value values = array_with_capacity(size);
  for (int64_t i = 0; i < size; i++) array_push(values, record_at(record, i));
  return values;
}

Value record_to_hash(Value record) {
  Value members = record_members(record);
  Value hash = hash_new();
  for (int64_t i = 0; i < array_size(members); i++) hash_store(hash, array_at(members, i), record_at(record, i));
  return hash;
}

Value record_pick(Value record, Value keys, int64_t (*index_of)(Value members, Value *key)) {
  if (value_is_nil(keys)) return record_to_hash(record);
  if (!value_is_array(keys))
    raise_error(classes.type_error, "wrong argument type %s (expected Array or nil)", class_text(keys));
  Value members = record_members(record);
  Value hash = hash_new();
  if (array_size(keys) > array_size(members)) return hash;
  for (int64_t i = 0; i < array_size(keys); i++) {
    Value key = array_at(keys, i);
    int64_t index = index_of(members, &key);
    if (index < 0) break;
    hash_store(hash, key, record_at(record, index));
  }
  return hash;
}

Value record_initialize_copy(Value record, Value original) {
  if (record == original) return record;
  check_not_frozen(record);
  if (real_class_of(record) != real_class_of(original))
    raise_error(classes.type_error, "initialize_copy should take same class object");
  int64_t size = array_size(record_members(record));
  for (int64_t i = 0; i < size; i++) record_put(record, i, record_at(original, i));
  return record;
}

/* As with Arrays, these go unguarded for as long as they meet only leaves. Then they answer VALUE_UNDEF, and are
 * started again under a guard. */

static ALWAYS_INLINE Value members_match(Value a, Value b, bool (*match)(Value a, Value b), bool is_guarded) {
  int64_t size = array_size(record_members(a));
  for (int64_t i = 0; i < size; i++) {
    Value left = record_at(a, i), right = record_at(b, i);
    if (left == right) continue;
    if (!is_guarded && !(value_is_leaf(left) && value_is_leaf(right))) return VALUE_UNDEF;
    if (!match(left, right)) return VALUE_FALSE;
  }
  return VALUE_TRUE;
}

static Value members_equal(Value a, Value b, bool recursive) {
  return recursive ? VALUE_TRUE : members_match(a, b, values_equal, true);
}

static Value members_eql(Value a, Value b, bool recursive) {
  return recursive ? VALUE_TRUE : members_match(a, b, values_eql, true);
}

static Value record_equal(Value self, Value other) {
  if (self == other || real_class_of(self) != real_class_of(other)) return value_from_bool(self == other);
  Value answer = members_match(self, other, values_equal, false);
  return answer != VALUE_UNDEF ? answer : guard_recursion(SYM("=="), self, other, members_equal);
}

static Value record_eql(Value self, Value other) {
  if (self == other || real_class_of(self) != real_class_of(other)) return value_from_bool(self == other);
  Value answer = members_match(self, other, values_eql, false);
  return answer != VALUE_UNDEF ? answer : guard_recursion(SYM("eql?"), self, other, members_eql);
}

static Value combine_members(Value record, bool is_guarded) {
  int64_t size = array_size(record_members(record));
  uint64_t hash = hash_word(real_class_of(record)->id);
  for (int64_t i = 0; i < size; i++) {
    Value member = record_at(record, i);
    if (!is_guarded && !value_is_leaf(member)) return VALUE_UNDEF;
    uint64_t code = value_hash(member);
    if (value_from_int((int64_t)code) == ENDLESS_HASH) return ENDLESS_HASH;
    hash = hash_combine(hash, code);
  }
  return value_from_int((int64_t)(hash >> 2));
}

static Value members_hash(Value record, UNUSED Value other, bool recursive) {
  return recursive ? ENDLESS_HASH : combine_members(record, true);
}

static Value record_hash(Value self) {
  Value hash = combine_members(self, false);
  return hash != VALUE_UNDEF ? hash : guard_recursion(SYM("hash"), self, VALUE_NIL, members_hash);
}

static Value record_members_copy(Value self) { return class_members_copy((Value)real_class_of(self)); }

/* With a block, Hash#to_h calls it on each pair and checks what it returns. */
static Value record_to_h(Value self, UNUSED Args args, Block block) {
  Value hash = record_to_hash(self);
  return block_is_given(block) ? call_method(hash, SYM("to_h"), NO_ARGS, block) : hash;
}

const MethodDef record_methods[] = {
    {.name = "==", .fn1 = record_equal},
    {.name = "eql?", .fn1 = record_eql},
    {.name = "hash", .fn0 = record_hash},
    {.name = "members", .fn0 = record_members_copy},
    {.name = "deconstruct", .fn0 = record_values},
    {.name = "to_h", .fn = record_to_h},
    {0},
};
