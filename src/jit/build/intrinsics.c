/* IR for the hottest C methods. Each covers the usual arguments, and exits on the rest for the first time or two;
 * after that the site calls the C method. Those that end in or_call never exit: they call it for the rest. */
#include <math.h>

#include "core/kernel/kernel.h"
#include "jit/build/builder.h"
#include "object/array.h"
#include "object/hash.h"
#include "object/range.h"
#include "object/string.h"

typedef Node *(*Intrinsic)(Builder *b, const Call *call);

static Node *fixnum_self(Builder *b, const Call *call) { return check_type(b, call->receiver, T_FIXNUM, NULL); }
static Node *double_self(Builder *b, const Call *call) { return check_double(b, call->receiver, NULL); }
static Node *fixnum(const Builder *b, int64_t n) { return constant(b, value_from_int(n)); }
static Node *on_double(Builder *b, IrOp op, Node *d) { return emit(b, op, T_ANYTHING, d, NULL); }

/* Finishes the instruction with `result`, and leaves the call to be made wherever `otherwise` was taken. */
static Node *or_call(Builder *b, Node *result, Label *otherwise) {
  finish(b, result);
  reach(b, otherwise, NULL);
  return NULL;
}

static Node *choose(Builder *b, Test test, Node *if_true, Node *if_false) {
  Label is_false = {0}, done = {0};
  branch(b, test, &is_false, 0.5F);
  jump(b, &done, if_true);
  reach(b, &is_false, NULL);
  return reach(b, &done, if_false);
}

static Node *plus(Builder *b, Node *x, int64_t n) {
  return checked_arithmetic(b, IR_ADD, T_FIXNUM, x, word(b, n * 2), NULL);
}
static Node *negated(Builder *b, Node *x) { return checked_arithmetic(b, IR_SUB, T_FIXNUM, word(b, 2), x, NULL); }
static Test is_odd(Builder *b, const Call *call) {
  return make_test(b, IR_HAS_BITS, IF_EQUAL, fixnum_self(b, call), word(b, 2));
}

static Node *integer_negate(Builder *b, const Call *call) { return negated(b, fixnum_self(b, call)); }
static Node *integer_invert(Builder *b, const Call *call) {
  return emit(b, IR_XOR, T_FIXNUM, fixnum_self(b, call), word(b, -2));
}
static Node *integer_succ(Builder *b, const Call *call) { return plus(b, fixnum_self(b, call), 1); }
static Node *integer_pred(Builder *b, const Call *call) { return plus(b, fixnum_self(b, call), -1); }
static Node *integer_odd(Builder *b, const Call *call) { return boolean(b, is_odd(b, call)); }
static Node *integer_even(Builder *b, const Call *call) { return boolean(b, negate(is_odd(b, call))); }
static Node *integer_zero(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, call->receiver, fixnum(b, 0)));
}
static Node *integer_to_f(Builder *b, const Call *call) {
  return box(b, on_double(b, IR_INT_TO_DOUBLE, untag(b, fixnum_self(b, call))));
}
static Node *itself(UNUSED Builder *b, const Call *call) { return call->receiver; }

static Node *integer_abs(Builder *b, const Call *call) {
  Node *x = fixnum_self(b, call), *sign = emit(b, IR_SAR, T_ANYTHING, x, word(b, 63));
  Node *mask = emit(b, IR_AND, T_ANYTHING, sign, word(b, -2));
  return checked_arithmetic(b, IR_SUB, T_FIXNUM, emit(b, IR_XOR, T_FIXNUM, x, mask), mask, NULL);
}

static bool relies_on_integer_order(Builder *b) {
  return refinements_here(b) == NO_REFINEMENTS && rely_on_builtin(b, classes.integer, SYM("<=>"));
}

static Node *order_of_fixnums(Builder *b, Node *left, Node *right) {
  Label other = {0};
  Node *x = untag(b, check_type(b, left, T_FIXNUM, &other)), *y = untag(b, check_type(b, right, T_FIXNUM, &other));
  Node *is_less = emit(b, IR_SAR, T_ANYTHING, emit(b, IR_SUB, T_ANYTHING, x, y), word(b, 63));
  Node *is_greater = emit(b, IR_SHR, T_ANYTHING, emit(b, IR_SUB, T_ANYTHING, y, x), word(b, 63));
  return or_call(b, tag(b, emit(b, IR_OR, T_ANYTHING, is_less, is_greater)), &other);
}

static Node *integer_order(Builder *b, const Call *call) {
  return order_of_fixnums(b, call->receiver, call->arguments[0]);
}
static Node *primitive_compare(Builder *b, const Call *call) {
  return relies_on_integer_order(b) ? order_of_fixnums(b, call->arguments[0], call->arguments[1]) : NULL;
}
static Node *primitive_sign(Builder *b, const Call *call) {
  return order_of_fixnums(b, call->arguments[0], fixnum(b, 0));
}

static Node *comparable_clamp(Builder *b, const Call *call) {
  if (call->receiver_class != classes.integer || !relies_on_integer_order(b)) return NULL;
  Label other = {0};
  Node *x = check_type(b, call->receiver, T_FIXNUM, &other);
  Node *low = check_type(b, call->arguments[0], T_FIXNUM, &other);
  Node *high = check_type(b, call->arguments[1], T_FIXNUM, &other);
  branch(b, compare(b, IF_LESS_EQUAL, low, high), &other, 0.99F);
  x = choose(b, compare(b, IF_LESS, x, low), low, x);
  return or_call(b, choose(b, compare(b, IF_LESS, high, x), high, x), &other);
}

static Node *float_negate(Builder *b, const Call *call) { return box(b, on_double(b, IR_FNEG, double_self(b, call))); }
static Node *float_abs(Builder *b, const Call *call) { return box(b, on_double(b, IR_FABS, double_self(b, call))); }

static Node *truncated(Builder *b, Node *d) {
  check(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS, on_double(b, IR_FABS, d), graph_double(b->graph, 0x1p61)), NULL,
        EXIT_RANGE);
  return on_double(b, IR_DOUBLE_TO_INT, d);
}

static Node *float_to_i(Builder *b, const Call *call) { return tag(b, truncated(b, double_self(b, call))); }

static Node *float_floor(Builder *b, const Call *call) {
  Node *d = double_self(b, call), *whole = truncated(b, d);
  Label is_floor = {0}, done = {0};
  branch(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS, d, on_double(b, IR_INT_TO_DOUBLE, whole)), &is_floor, 0.25F);
  jump(b, &done, emit(b, IR_SUB, T_ANYTHING, whole, word(b, 1)));
  reach(b, &is_floor, NULL);
  return tag(b, reach(b, &done, whole));
}

static Node *float_is_nan(Builder *b, const Call *call) {
  Node *d = double_self(b, call);
  return boolean(b, negate(make_test(b, IR_COMPARE_DOUBLES, IF_LESS_EQUAL, d, d)));
}

/* Twice the fraction is exact, and truncates to 1 or -1 just when it is at least a half. */
static Node *float_round(Builder *b, const Call *call) {
  Node *d = double_self(b, call), *whole = truncated(b, d);
  Node *fraction = emit(b, IR_FSUB, T_ANYTHING, d, on_double(b, IR_INT_TO_DOUBLE, whole));
  Node *carry = on_double(b, IR_DOUBLE_TO_INT, emit(b, IR_FADD, T_ANYTHING, fraction, fraction));
  return tag(b, emit(b, IR_ADD, T_ANYTHING, whole, carry));
}

static Node *float_ceil(Builder *b, const Call *call) {
  Node *d = double_self(b, call), *whole = truncated(b, d);
  Test has_fraction = make_test(b, IR_COMPARE_DOUBLES, IF_LESS, on_double(b, IR_INT_TO_DOUBLE, whole), d);
  return tag(b, choose(b, has_fraction, emit(b, IR_ADD, T_ANYTHING, whole, word(b, 1)), whole));
}

static Node *double_argument(Builder *b, const Call *call) {
  Node *argument = call->arguments[0];
  return argument->types == T_FIXNUM ? on_double(b, IR_INT_TO_DOUBLE, untag(b, argument))
                                     : check_double(b, argument, NULL);
}

/* Adding zero makes the root of -0.0 positive, as Ruby has it. */
static Node *math_sqrt(Builder *b, const Call *call) {
  Node *d = double_argument(b, call), *zero = graph_double(b->graph, 0);
  check(b, negate(make_test(b, IR_COMPARE_DOUBLES, IF_LESS, d, zero)), NULL, EXIT_RANGE);
  return box(b, on_double(b, IR_FABS, on_double(b, IR_FSQRT, d)));
}

static Node *math_function(Builder *b, const Call *call, double (*function)(double)) {
  Node *result = changing_only(CALL_C(b, function, double_argument(b, call)), FIELD_CONSTANT);
  result->rep = REP_DOUBLE;
  result->state = NULL;
  return box(b, result);
}

static Node *math_sin(Builder *b, const Call *call) { return math_function(b, call, sin); }
static Node *math_cos(Builder *b, const Call *call) { return math_function(b, call, cos); }
static Node *math_exp(Builder *b, const Call *call) { return math_function(b, call, exp); }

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

/* For `[a, b].min` and `[a, b].max`. */
static Node *primitive_extreme(Builder *b, const Call *call) {
  if (!node_is_constant(call->arguments[1]) || !relies_on_integer_order(b)) return NULL;
  Label other = {0};
  Node *array = trusted_array(b, call->arguments[0]);
  Node *storage = check_value(b, compare(b, IF_EQUAL, array_length(b, array), word(b, 2)), array_storage(b, array),
                              T_ANYTHING, &other, EXIT_RANGE);
  Node *x = check_type(b, array_item(b, storage, word(b, 0)), T_FIXNUM, &other);
  Node *y = check_type(b, array_item(b, storage, word(b, 1)), T_FIXNUM, &other);
  Test is_less = compare(b, IF_LESS, x, y);
  return or_call(b, choose(b, call->arguments[1]->imm > 0 ? is_less : negate(is_less), y, x), &other);
}

/* A stale "unknown" is harmless, so readers that find the validity out need not count as changing it. */
static void check_known_ascii(Builder *b, Node *string, Label *otherwise) {
  Node *validity = load(b, string, offsetof(String, validity), 1, FIELD_STRING);
  branch(b, compare(b, IF_EQUAL, validity, word(b, VALIDITY_ASCII)), otherwise, 0.9F);
}

static Node *string_size_in_bytes(Builder *b, Node *string) {
  return load(b, string, offsetof(String, size), sizeof(int64_t), FIELD_STRING);
}
static Node *string_bytesize_of(Builder *b, const Call *call) {
  return tag(b, string_size_in_bytes(b, call->receiver));
}
static Node *string_empty(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, string_size_in_bytes(b, call->receiver), word(b, 0)));
}

static Node *string_length_of(Builder *b, const Call *call) {
  Label other = {0};
  check_known_ascii(b, call->receiver, &other);
  return or_call(b, string_bytesize_of(b, call), &other);
}

static Node *byte_at(Builder *b, Node *string, Node *index, Label *otherwise) {
  Node *bytes = load(b, string, offsetof(String, bytes), sizeof(char *), FIELD_STRING);
  bytes = check_value(b, compare(b, IF_BELOW, index, string_size_in_bytes(b, string)), bytes, T_ANYTHING, otherwise,
                      EXIT_RANGE);
  return tag(b, load(b, emit(b, IR_ADD, T_ANYTHING, bytes, index), 0, 1, FIELD_STRING));
}

static Node *string_getbyte(Builder *b, const Call *call) {
  return byte_at(b, call->receiver, untag(b, check_type(b, call->arguments[0], T_FIXNUM, NULL)), NULL);
}

static Node *string_ord(Builder *b, const Call *call) {
  Label other = {0};
  check_known_ascii(b, call->receiver, &other);
  return or_call(b, byte_at(b, call->receiver, word(b, 0), &other), &other);
}

/* The core library has checked the types of a primitive's arguments, in some way that the graph may not show. */
static Node *trusted(Builder *b, Node *value, Types types) {
  return node_is_within(value, types) ? value : pin(b, value, types);
}
static Node *trusted_index(Builder *b, Node *value) { return untag(b, trusted(b, value, T_FIXNUM)); }

static Node *primitive_bytesize(Builder *b, const Call *call) {
  return tag(b, string_size_in_bytes(b, trusted(b, call->arguments[0], T_STRING)));
}

static Node *primitive_byte_at(Builder *b, const Call *call) {
  Label other = {0};
  Node *string = trusted(b, call->arguments[0], T_STRING);
  return or_call(b, byte_at(b, string, trusted_index(b, call->arguments[1]), &other), &other);
}

static Node *hash_counter(Builder *b, Node *hash, size_t offset) {
  return load(b, hash, offset, sizeof(uint32_t), FIELD_VOLATILE);
}
static Node *hash_size_of(Builder *b, const Call *call) {
  return tag(b, hash_counter(b, call->receiver, offsetof(Hash, size)));
}
static Node *hash_empty(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, hash_counter(b, call->receiver, offsetof(Hash, size)), word(b, 0)));
}

/* The address of the entry at `index`, if it is there and has not been removed. */
static Node *live_entry(Builder *b, Node *hash, Node *index, Label *otherwise) {
  branch(b, compare(b, IF_BELOW, index, hash_counter(b, hash, offsetof(Hash, used))), otherwise, 0.9F);
  Node *entry = emit(b, IR_ADD, T_ANYTHING, load(b, hash, offsetof(Hash, entries), sizeof(HashEntry *), FIELD_VOLATILE),
                     emit(b, IR_SHL, T_ANYTHING, index, word(b, __builtin_ctz(sizeof(HashEntry)))));
  Node *key = load(b, entry, offsetof(HashEntry, key), sizeof(Value), FIELD_VOLATILE);
  branch(b, negate(compare(b, IF_EQUAL, key, word(b, VALUE_UNDEF))), otherwise, 0.99F);
  return entry;
}

static Node *primitive_next_position(Builder *b, const Call *call) {
  Label other = {0};
  Node *index = emit(b, IR_ADD, T_ANYTHING, trusted_index(b, call->arguments[1]), word(b, 1));
  live_entry(b, call->arguments[0], index, &other);
  return or_call(b, tag(b, index), &other);
}

static Node *entry_part(Builder *b, const Call *call, size_t offset) {
  Label removed = {0}, done = {0};
  Node *entry = live_entry(b, call->arguments[0], trusted_index(b, call->arguments[1]), &removed);
  jump(b, &done, load_reference(b, entry, offset, FIELD_VOLATILE));
  reach(b, &removed, NULL);
  return reach(b, &done, constant(b, VALUE_NIL));
}

static Node *primitive_key(Builder *b, const Call *call) { return entry_part(b, call, offsetof(HashEntry, key)); }
static Node *primitive_value(Builder *b, const Call *call) { return entry_part(b, call, offsetof(HashEntry, value)); }

static Node *is_same(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, call->receiver, call->arguments[0]));
}
static Node *is_falsy(Builder *b, const Call *call) { return boolean(b, negate(is_truthy(b, call->receiver))); }
static Node *always_false(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_FALSE); }
static Node *always_true(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_TRUE); }
static Node *always_nil(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_NIL); }

static Node *is_different(Builder *b, const Call *call) {
  Target *equal = method_lookup(call->receiver_class, SYM("=="));
  depend_on(b, &equal->current, equal);
  if (!equal->method || !equal->method->is_builtin || equal->method->original_owner != classes.basic_object)
    return NULL;
  return boolean(b, negate(compare(b, IF_EQUAL, call->receiver, call->arguments[0])));
}

static Node *responds(Builder *b, const Call *call) {
  const Node *name = call->arguments[0];
  if (!node_is_constant(name) || name->types != T_SYMBOL) return NULL;
  Target *asked = lookup_here(b, call->receiver_class, symbol_value((Value)name->imm));
  Target *hook = method_lookup(call->receiver_class, SYM("respond_to_missing?"));
  bool is_public = asked->method && asked->visibility == VISIBILITY_PUBLIC;
  if (!is_public && hook->method && !hook->method->is_builtin) return NULL;
  depend_on(b, &asked->current, asked);
  depend_on(b, &hook->current, hook);
  return constant(b, value_from_bool(is_public && method_is_supported(asked->method)));
}

static Node *class_of_receiver(Builder *b, const Call *call) {
  return cell(b, class_skip_singletons(call->receiver_class));
}

/* A module may be included later, but a class's superclasses never change. */
static Node *inherits(Builder *b, const Class *class, const Node *ancestor) {
  if (!class || !node_is_constant(ancestor) || !value_is_module((Value)ancestor->imm)) return NULL;
  bool does = class_inherits(class, as_class((Value)ancestor->imm));
  return does || value_is_class((Value)ancestor->imm) ? constant(b, value_from_bool(does)) : NULL;
}

static Node *is_kind_of(Builder *b, const Call *call) { return inherits(b, call->receiver_class, call->arguments[0]); }
static Node *module_matches(Builder *b, const Call *call) {
  return inherits(b, known_class(b, call->arguments[0]), call->receiver);
}

static Node *primitive_fixnum(Builder *b, const Call *call) {
  return boolean(b, is_type(b, call->arguments[0], T_FIXNUM));
}
static Node *primitive_same(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, call->arguments[0], call->arguments[1]));
}

static Node *primitive_array(Builder *b, const Call *call) {
  Label other = {0}, done = {0};
  check_object_type(b, call->arguments[0], TYPE_ARRAY, &other);
  jump(b, &done, constant(b, VALUE_TRUE));
  reach(b, &other, NULL);
  return reach(b, &done, constant(b, VALUE_FALSE));
}

static Node *primitive_unfrozen(Builder *b, const Call *call) {
  Label other = {0};
  Node *flags = load(b, check_heap(b, call->arguments[0], &other), 0, 1, FIELD_FLAGS);
  branch(b, negate(make_test(b, IR_HAS_BITS, IF_EQUAL, flags, word(b, FLAG_FROZEN | FLAG_CHILLED))), &other, 0.99F);
  return or_call(b, call->arguments[0], &other);
}

static Node *primitive_walks_array(Builder *b, const Call *call) {
  if (known_class(b, call->arguments[0]) != classes.array) return NULL;
  return rely_on_builtin(b, classes.array, SYM("each")) ? constant(b, VALUE_TRUE) : NULL;
}

static Node *primitive_push(Builder *b, const Call *call) {
  append_item(b, trusted_array(b, call->arguments[0]), call->arguments[1]);
  return call->arguments[0];
}

static Node *range_part(Builder *b, const Call *call, size_t offset) {
  Node *range = call->arguments[0];
  return load_reference(b, range->class ? range : pin(b, range, T_OTHER_HEAP), offset, FIELD_RANGE);
}

static Node *primitive_begin(Builder *b, const Call *call) { return range_part(b, call, offsetof(Range, begin)); }
static Node *primitive_end(Builder *b, const Call *call) { return range_part(b, call, offsetof(Range, end)); }
static Node *primitive_excludes(Builder *b, const Call *call) {
  return boolean(b, is_truthy(b, range_part(b, call, offsetof(Range, excludes_end))));
}

static Node *range_covers(Builder *b, const Call *call) {
  if (!relies_on_integer_order(b)) return NULL;
  Label other = {0}, outside = {0};
  Node *x = check_type(b, call->arguments[0], T_FIXNUM, &other);
  Node *begin = check_type(b, load_reference(b, call->receiver, offsetof(Range, begin), FIELD_RANGE), T_FIXNUM, &other);
  Node *end = check_type(b, load_reference(b, call->receiver, offsetof(Range, end), FIELD_RANGE), T_FIXNUM, &other);
  Test excludes_end = is_truthy(b, load_reference(b, call->receiver, offsetof(Range, excludes_end), FIELD_RANGE));
  branch(b, compare(b, IF_LESS_EQUAL, begin, x), &outside, 0.8F);
  Node *limit = emit(b, IR_ADD, T_ANYTHING, untag(b, end), choose(b, excludes_end, word(b, 0), word(b, 1)));
  branch(b, compare(b, IF_LESS, untag(b, x), limit), &outside, 0.5F);
  finish(b, constant(b, VALUE_TRUE));
  reach(b, &outside, NULL);
  return or_call(b, constant(b, VALUE_FALSE), &other);
}

typedef struct {
  const char *label; /* As in a backtrace; a primitive's is its bare name. */
  Intrinsic build;
  int32_t argument_count;
  bool never_exits;
} IntrinsicRow;

static const IntrinsicRow rows[] = {
    {"Integer#-@", integer_negate, 0, false},
    {"Integer#~", integer_invert, 0, false},
    {"Integer#succ", integer_succ, 0, false},
    {"Integer#pred", integer_pred, 0, false},
    {"Integer#abs", integer_abs, 0, false},
    {"Integer#odd?", integer_odd, 0, false},
    {"Integer#even?", integer_even, 0, false},
    {"Integer#zero?", integer_zero, 0, true},
    {"Integer#to_f", integer_to_f, 0, false},
    {"Integer#to_i", itself, 0, true},
    {"Integer#<=>", integer_order, 1, true},
    {"Comparable#clamp", comparable_clamp, 2, true},
    {"Float#-@", float_negate, 0, true},
    {"Float#abs", float_abs, 0, true},
    {"Float#to_f", itself, 0, true},
    {"Float#to_i", float_to_i, 0, false},
    {"Float#floor", float_floor, 0, false},
    {"Float#ceil", float_ceil, 0, false},
    {"Float#round", float_round, 0, false},
    {"Float#nan?", float_is_nan, 0, true},
    {"Math.sqrt", math_sqrt, 1, false},
    {"Math.sin", math_sin, 1, false},
    {"Math.cos", math_cos, 1, false},
    {"Math.exp", math_exp, 1, false},
    {"Array#size", array_size_of, 0, true},
    {"Array#length", array_size_of, 0, true},
    {"Array#empty?", array_empty, 0, true},
    {"Array#first", array_first, 0, true},
    {"Array#last", array_last, 0, true},
    {"Array#push", array_push_one, 1, false},
    {"Array#pop", array_pop_one, 0, true},
    {"Hash#size", hash_size_of, 0, true},
    {"Hash#length", hash_size_of, 0, true},
    {"Hash#empty?", hash_empty, 0, true},
    {"Range#===", range_covers, 1, true},
    {"Range#cover?", range_covers, 1, true},
    {"String#size", string_length_of, 0, true},
    {"String#length", string_length_of, 0, true},
    {"String#ord", string_ord, 0, true},
    {"String#bytesize", string_bytesize_of, 0, true},
    {"String#empty?", string_empty, 0, true},
    {"String#getbyte", string_getbyte, 1, false},
    {"BasicObject#==", is_same, 1, true},
    {"BasicObject#equal?", is_same, 1, true},
    {"BasicObject#!=", is_different, 1, true},
    {"BasicObject#!", is_falsy, 0, true},
    {"BasicObject#initialize", always_nil, 0, true},
    {"NilClass#nil?", always_true, 0, true},
    {"Kernel#nil?", always_false, 0, true},
    {"Kernel#class", class_of_receiver, 0, true},
    {"Kernel#respond_to?", responds, 1, true},
    {"Kernel#is_a?", is_kind_of, 1, true},
    {"Kernel#kind_of?", is_kind_of, 1, true},
    {"Module#===", module_matches, 1, true},
    {"fixnum?", primitive_fixnum, 1, true},
    {"array?", primitive_array, 1, true},
    {"same?", primitive_same, 2, true},
    {"compare", primitive_compare, 2, true},
    {"comparison_sign", primitive_sign, 3, true},
    {"check_not_frozen", primitive_unfrozen, 1, true},
    {"iterates_as_array?", primitive_walks_array, 1, true},
    {"yields_singly?", primitive_walks_array, 1, true},
    {"array_extreme", primitive_extreme, 2, true},
    {"array_push", primitive_push, 2, true},
    {"string_bytesize", primitive_bytesize, 1, true},
    {"string_byte_at", primitive_byte_at, 2, true},
    {"hash_position_after", primitive_next_position, 2, true},
    {"hash_key_at", primitive_key, 2, true},
    {"hash_value_at", primitive_value, 2, true},
    {"range_begin", primitive_begin, 1, true},
    {"range_end", primitive_end, 1, true},
    {"range_excludes_end?", primitive_excludes, 1, true},
};

static const IntrinsicRow *row_for(const Method *method) {
  static Table by_definition; /* To an IntrinsicRow, or 0 for none. Classes may share a MethodDef. */
  uintptr_t key = (uintptr_t)method->original_owner->id << 32 | method->original_name.id;
  if (!table_find(&by_definition, key)) {
    const char *label = string_bytes(method_label(method));
    const IntrinsicRow *found = NULL;
    for (const IntrinsicRow *row = rows; row < rows + COUNT_OF(rows); row++)
      if (strcmp(row->label, label) == 0) found = row;
    table_put(&by_definition, key, (uintptr_t)found);
  }
  return (const IntrinsicRow *)table_get(&by_definition, key);
}

Node *build_intrinsic(Builder *b, const Call *call, const Target *target) {
  const IntrinsicRow *row = row_for(target->method);
  if (!row || row->argument_count != call->count || !(row->never_exits || may_guess(b))) return NULL;
  Call with_class = *call;
  /* After `super` the receiver may have gained a singleton class since its method was looked up. */
  with_class.receiver_class = target->receiver_class;
  return target->after ? NULL : row->build(b, &with_class);
}
