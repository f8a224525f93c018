/* Array, and the primitives that its Ruby half uses. */
#include "jit/build/intrinsics/intrinsics.h"

static Node *array_size_of(Builder *b, const Call *call) { return tag(b, array_length(b, call->receiver)); }
static Node *array_empty(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, array_length(b, call->receiver), word(b, 0)));
}
static Node *array_first(Builder *b, const Call *call) { return array_item_or_nil(b, call->receiver, word(b, 0)); }

static Node *last_index(Builder *b, Node *array) {
  return emit(b, IR_SUB, T_ANYTHING, array_length(b, array), word(b, 1));
}
static Node *array_last(Builder *b, const Call *call) {
  return array_item_or_nil(b, call->receiver, last_index(b, call->receiver));
}

static Node *array_push_one(Builder *b, const Call *call) {
  append_item(b, check_unfrozen(b, call->receiver, NULL), call->arguments[0]);
  return call->receiver;
}

static Node *array_pop_one(Builder *b, const Call *call) {
  Label other = {0};
  Node *array = check_unfrozen(b, call->receiver, &other), *index = last_index(b, array);
  Node *item = array_item(b, check_index(b, array, index, &other), index);
  store(b, array, offsetof(Array, size), sizeof(uint32_t), FIELD_ARRAY_SIZE, index);
  return or_call(b, item, &other);
}

/* For `[a, b].min` and `[a, b].max`. Calling for other values would keep a new Array from being removed. */
static Node *primitive_extreme(Builder *b, const Call *call) {
  if (!node_is_constant(call->arguments[1]) || !relies_on_integer_order(b)) return NULL;
  const Node *made = node_unguarded(call->arguments[0]);
  Label other = {0},
        *otherwise =
            made->op == IR_ALLOCATE && (size_t)made->offset == array_inline_size(2) && may_guess(b) ? NULL : &other;
  Node *array = trusted_array(b, call->arguments[0]);
  Node *storage = check_value(b, compare(b, IF_EQUAL, array_length(b, array), word(b, 2)), array_storage(b, array),
                              T_ANYTHING, otherwise, EXIT_RANGE);
  Node *x = check_type(b, array_item(b, storage, word(b, 0)), T_FIXNUM, otherwise);
  Node *y = check_type(b, array_item(b, storage, word(b, 1)), T_FIXNUM, otherwise);
  Test is_less = compare(b, IF_LESS, x, y);
  return or_call(b, choose(b, call->arguments[1]->imm > 0 ? is_less : negate(is_less), y, x), &other);
}

static Node *primitive_array(Builder *b, const Call *call) {
  Label other = {0}, done = {0};
  check_object_type(b, call->arguments[0], TYPE_ARRAY, &other);
  jump(b, &done, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
  return reach(b, &done, constant(b, VALUE_FALSE));
}

static Node *primitive_walks_array(Builder *b, const Call *call) {
  if (known_class(b, call->arguments[0]) != classes.array) return NULL;
  return rely_on_builtin(b, classes.array, SYM("each")) ? constant(b, VALUE_TRUE) : NULL;
}

static Node *primitive_push(Builder *b, const Call *call) {
  append_item(b, trusted_array(b, call->arguments[0]), call->arguments[1]);
  return call->arguments[0];
}

const Intrinsic array_intrinsics[] = {
    {"Array#size", array_size_of, 0, true},
    {"Array#length", array_size_of, 0, true},
    {"Array#empty?", array_empty, 0, true},
    {"Array#first", array_first, 0, true},
    {"Array#last", array_last, 0, true},
    {"Array#push", array_push_one, 1, false},
    {"Array#pop", array_pop_one, 0, true},
    {"array?", primitive_array, 1, true},
    {"iterates_as_array?", primitive_walks_array, 1, true},
    {"yields_singly?", primitive_walks_array, 1, true},
    {"array_extreme", primitive_extreme, 2, true},
    {"array_push", primitive_push, 2, true},
    {0},
};
