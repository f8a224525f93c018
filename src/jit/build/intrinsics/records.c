/* Making a Struct or a Data. Their members are instance variables, so reading and writing them needs nothing here. */
#include "core/struct/record.h"
#include "jit/build/intrinsics/intrinsics.h"

/* NULL unless its instances have been filled in at once, in a shape that is still current. */
static const Shape *usual_shape(const Class *class) {
  const Shape *shape = class && class->filled_shape ? &shapes[class->filled_shape] : NULL;
  return shape && !shape->is_outdated && shape->room == class->inline_slots ? shape : NULL;
}

/* What each member is given, by position or by keyword, or else `missing`. NULL if the call is in error. */
static Node **members_given(Builder *b, const Call *call, Class *class, Node *missing) {
  Value members = record_class_setting(class, SYM("members"));
  if (call->count > array_size(members) || (call->keyword_count && call->keyword_count != call->count)) return NULL;
  if (!missing && call->count < array_size(members)) return NULL;
  Node **values = ARENA_NEW(b->arena, Node *, array_size(members));
  for (int64_t i = 0; i < array_size(members); i++) values[i] = missing;
  for (int32_t i = 0; i < call->count; i++) {
    int64_t index = call->keyword_count ? record_index_of(members, value_from_symbol(call->keyword_names[i])) : i;
    if (index < 0) return NULL;
    values[index] = call->arguments[i];
  }
  return values;
}

static bool takes_as_given(const Call *call, Class *class) {
  Value by_keywords = record_class_setting(class, SYM("keyword_init"));
  return by_keywords == VALUE_UNDEF || (by_keywords == VALUE_TRUE) == (call->keyword_count > 0);
}

static Node *struct_initialize(Builder *b, const Call *call) {
  Class *class = known_class(b, call->receiver);
  Node *nil = constant(b, VALUE_NIL);
  Node **values = usual_shape(class) && takes_as_given(call, class) ? members_given(b, call, class, nil) : NULL;
  if (!values) return NULL;
  fill_variables(b, call->receiver, class->filled_shape, values);
  return nil;
}

static bool has_own_initialize(Builder *b, Class *class) {
  Target *target = method_lookup(class, SYM("initialize"));
  depend_on_target(b, target);
  return !target->method || !target->method->is_builtin || target->method->owner != data_class;
}

static Node *new_data(Builder *b, Class *class, Node *const *values) {
  DECIDE(b, INLINED_NEW, .texts = {name_of_class(class)});
  Node *data = new_object(b, class);
  fill_variables(b, data, class->filled_shape, values);
  return set_frozen(b, data);
}

static Node *data_new_instance(Builder *b, const Call *call) {
  Class *class =
      call->receiver_class && call->receiver_class->is_singleton ? as_class(call->receiver_class->attached) : NULL;
  Node **values = usual_shape(class) && !has_own_initialize(b, class) ? members_given(b, call, class, NULL) : NULL;
  return values ? new_data(b, class, values) : NULL;
}

static Node *data_with(Builder *b, const Call *call) {
  Class *class = call->receiver_class;
  if (!call->keyword_count || !usual_shape(class) || class->is_singleton || has_own_initialize(b, class)) return NULL;
  Node *kept = constant(b, VALUE_UNDEF), **values = members_given(b, call, class, kept);
  if (!values) return NULL;
  for (uint32_t i = 0; i < shapes[class->filled_shape].count; i++)
    if (values[i] == kept) values[i] = get_variable_in_shape(b, call->receiver, class->filled_shape, record_field(i));
  return new_data(b, class, values);
}

static Node *member(Builder *b, const Call *call, int64_t index) {
  return get_variable_in_shape(b, call->receiver, call->receiver_class->filled_shape, record_field(index));
}

static Node *record_to_array(Builder *b, const Call *call) {
  const Shape *shape = usual_shape(call->receiver_class);
  if (!shape || shape->count > ARRAY_MAX_INLINE) return NULL;
  Node *items[ARRAY_MAX_INLINE];
  uint32_t count = shape->count;
  for (uint32_t i = 0; i < count; i++) items[i] = member(b, call, i);
  return new_array(b, items, count);
}

static int64_t index_of_member(const Call *call, const Node *name) {
  if (!node_is_constant(name) || name->types != T_SYMBOL) return -1;
  return record_index_of(record_class_setting(call->receiver_class, SYM("members")), (Value)name->imm);
}

static Node *struct_at(Builder *b, const Call *call) {
  int64_t index = usual_shape(call->receiver_class) ? index_of_member(call, call->arguments[0]) : -1;
  return index < 0 ? NULL : member(b, call, index);
}

/* For the keys of a pattern, where all are members. */
static Node *record_pick_keys(Builder *b, const Call *call) {
  const Contents *keys = usual_shape(call->receiver_class) ? contents_of(call->arguments[0]) : NULL;
  if (!keys || call->arguments[0]->types != T_ARRAY || keys->count > usual_shape(call->receiver_class)->count)
    return NULL;
  for (uint32_t i = 0; i < keys->count; i++)
    if (index_of_member(call, keys->values[i]) < 0) return NULL;
  Node **given = items_of_literal(b, call->arguments[0]), **pairs = ARENA_NEW(b->arena, Node *, 2 * keys->count);
  for (size_t i = 0; i < keys->count; i++) {
    check(b, compare(b, IF_EQUAL, given[i], keys->values[i]), NULL, EXIT_VALUE);
    pairs[2 * i] = keys->values[i];
    pairs[2 * i + 1] = member(b, call, index_of_member(call, keys->values[i]));
  }
  return call_runtime_function(b, RUNTIME_NEW_HASH, pairs, 2 * keys->count);
}

const Intrinsic data_new_intrinsic = {"new", data_new_instance, ANY_ARGUMENTS, false};

const Intrinsic record_intrinsics[] = {
    {"Struct#initialize", struct_initialize, ANY_ARGUMENTS, false},
    {"Struct#[]", struct_at, 1, false},
    {"Struct#to_a", record_to_array, 0, false},
    {"Struct#deconstruct", record_to_array, 0, false},
    {"Data#deconstruct", record_to_array, 0, false},
    {"Struct#deconstruct_keys", record_pick_keys, 1, false},
    {"Data#deconstruct_keys", record_pick_keys, 1, false},
    {"Data#with", data_with, ANY_ARGUMENTS, false},
    {0},
};
