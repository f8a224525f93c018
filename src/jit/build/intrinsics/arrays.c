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

Node **items_of_literal(Builder *b, Node *array) {
  const Contents *contents = contents_of(array);
  array = trusted_array(b, array);
  Node *storage = check_value(b, compare(b, IF_EQUAL, array_length(b, array), word(b, contents->count)),
                              array_storage(b, array), T_ANYTHING, NULL, EXIT_RANGE);
  Node **items = ARENA_NEW(b->arena, Node *, contents->count);
  for (uint32_t i = 0; i < contents->count; i++) items[i] = array_item(b, storage, word(b, i));
  return items;
}

static Types types_among(const Contents *contents) {
  Types types = 0;
  for (uint32_t i = 0; i < contents->count; i++) types |= contents->values[i]->types;
  return types;
}

static bool has_any_within(const Contents *contents, Types types) {
  for (uint32_t i = 0; i < contents->count; i++)
    if (node_is_within(contents->values[i], types)) return true;
  return false;
}

static Node *check_ordered(Builder *b, Node *item, bool is_float) {
  if (!is_float) return check_type(b, item, T_FIXNUM, NULL);
  Node *d = check_double(b, item, NULL);
  check(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS_EQUAL, d, d), NULL, EXIT_RANGE);
  return d;
}

/* For `[a, b].min` and the like, of Integers or of Floats. With neither known, the first failure decides. */
static Node *primitive_extreme(Builder *b, const Call *call) {
  const Contents *contents = contents_of(call->arguments[0]);
  if (!contents || !contents->count || !node_is_constant(call->arguments[1]) || !may_guess(b)) return NULL;
  bool is_float = has_any_within(contents, T_FLOAT) || failures_here(b);
  if (!(types_among(contents) & (is_float ? T_FLOAT : T_FIXNUM)) || (is_float && has_any_within(contents, T_FIXNUM)) ||
      !relies_on_order(b, is_float ? classes.float_ : classes.integer))
    return NULL;
  Node **items = items_of_literal(b, call->arguments[0]), *best = check_ordered(b, items[0], is_float);
  IrOp test = is_float ? IR_COMPARE_DOUBLES : IR_COMPARE;
  for (uint32_t i = 1; i < contents->count; i++) {
    Node *item = check_ordered(b, items[i], is_float);
    bool is_max = call->arguments[1]->imm > 0;
    best = choose(b, make_test(b, test, IF_LESS, is_max ? best : item, is_max ? item : best), item, best);
  }
  return is_float ? box(b, best) : best;
}

static Class *class_of_all(Builder *b, const Contents *contents) {
  Class *class = contents && contents->count ? known_class(b, contents->values[0]) : NULL;
  for (uint32_t i = 1; class && i < contents->count; i++)
    if (known_class(b, contents->values[i]) != class) return NULL;
  return class;
}

static Node *check_exactly(Builder *b, Node *value, Class *class) {
  return class == classes.integer ? check_type(b, value, T_FIXNUM, NULL) : check_class(b, value, class, NULL);
}

/* For a literal of Symbols, of Integers or of Strings. */
static Node *array_includes(Builder *b, const Call *call) {
  const Contents *contents = contents_of(call->receiver);
  Class *class = class_of_all(b, contents);
  if ((class != classes.symbol && class != classes.integer && class != classes.string) ||
      !rely_on_builtin(b, class, SYM("==")))
    return NULL;
  Node **items = items_of_literal(b, call->receiver);
  Node *wanted = class == classes.symbol ? call->arguments[0] : check_exactly(b, call->arguments[0], class);
  for (uint32_t i = 0; i < contents->count; i++) {
    check(b, compare(b, IF_EQUAL, items[i], contents->values[i]), NULL, EXIT_VALUE);
    items[i] = check_exactly(b, contents->values[i], class);
  }
  Label found = {0};
  for (uint32_t i = 0; i < contents->count; i++) {
    Label differs = {0};
    if (class == classes.string)
      branch_on_strings(b, items[i], wanted, &differs);
    else
      branch(b, compare(b, IF_EQUAL, items[i], wanted), &differs, 0.2F);
    jump(b, &found, NULL);
    reach(b, &differs, NULL);
  }
  finish(b, constant(b, VALUE_FALSE));
  reach(b, &found, NULL);
  return constant(b, VALUE_TRUE);
}

static Node *primitive_array(Builder *b, const Call *call) {
  Label other = {0}, done = {0};
  check_object_type(b, call->arguments[0], TYPE_ARRAY, &other);
  jump(b, &done, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
  return reach(b, &done, constant(b, VALUE_FALSE));
}

/* Finishes the instruction with true where `source` is exactly of `class`, if that has its built-in `each`. */
static void finish_if_plain(Builder *b, Node *source, Class *class) {
  const Class *known = known_class(b, source);
  if (!b->block || (known && known != class) || !relies_on_each(b, class)) return;
  Label other = {0};
  check_class(b, source, class, &other);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
}

static Node *primitive_walks_array(Builder *b, const Call *call) {
  finish_if_plain(b, call->arguments[0], classes.array);
  return constant(b, VALUE_FALSE);
}

static Node *primitive_yields_singly(Builder *b, const Call *call) {
  finish_if_plain(b, call->arguments[0], classes.array);
  finish_if_plain(b, call->arguments[0], classes.range);
  finish_if_plain(b, call->arguments[0], classes.hash);
  return constant(b, VALUE_FALSE);
}

static Node *primitive_to_index(Builder *b, const Call *call) {
  return check_type(b, call->arguments[0], T_FIXNUM, NULL);
}

static Node *primitive_push(Builder *b, const Call *call) {
  append_item(b, trusted_array(b, call->arguments[0]), call->arguments[1]);
  return call->arguments[0];
}

const Intrinsic array_intrinsics[] = {
    {"Array#include?", array_includes, 1, false},
    {"Array#deconstruct", itself, 0, true},
    {"Array#size", array_size_of, 0, true},
    {"Array#length", array_size_of, 0, true},
    {"Array#empty?", array_empty, 0, true},
    {"Array#first", array_first, 0, true},
    {"Array#last", array_last, 0, true},
    {"Array#push", array_push_one, 1, false},
    {"Array#pop", array_pop_one, 0, true},
    {"array?", primitive_array, 1, true},
    {"iterates_as_array?", primitive_walks_array, 1, true},
    {"yields_singly?", primitive_yields_singly, 1, true},
    {"to_index", primitive_to_index, 1, false},
    {"array_extreme", primitive_extreme, 2, true},
    {"array_push", primitive_push, 2, true},
    {0},
};
