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

const Intrinsic data_new_intrinsic = {"new", data_new_instance, ANY_ARGUMENTS, false};

const Intrinsic record_intrinsics[] = {
    {"Struct#initialize", struct_initialize, ANY_ARGUMENTS, false},
    {"Data#with", data_with, ANY_ARGUMENTS, false},
    {0},
};
