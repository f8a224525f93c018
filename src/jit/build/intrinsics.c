/* IR for the hottest C methods. Each covers the usual arguments, and exits on the rest for the first time or two;
 * after that the site calls the C method. */
#include <math.h>

#include "jit/build/builder.h"
#include "object/array.h"
#include "object/range.h"
#include "object/string.h"

typedef Node *(*Intrinsic)(Builder *b, const Call *call);

static Node *fixnum_self(Builder *b, const Call *call) { return check_type(b, call->receiver, T_FIXNUM, NULL); }
static Node *double_self(Builder *b, const Call *call) { return check_double(b, call->receiver, NULL); }
static Node *fixnum(const Builder *b, int64_t n) { return constant(b, value_from_int(n)); }
static Node *on_double(Builder *b, IrOp op, Node *d) { return emit(b, op, T_ANYTHING, d, NULL); }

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

static Node *string_size_in_bytes(Builder *b, Node *string) {
  return load(b, string, offsetof(String, size), sizeof(int64_t), FIELD_STRING);
}
static Node *string_bytesize_of(Builder *b, const Call *call) {
  return tag(b, string_size_in_bytes(b, call->receiver));
}
static Node *string_empty(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, string_size_in_bytes(b, call->receiver), word(b, 0)));
}

static Node *string_getbyte(Builder *b, const Call *call) {
  Node *index = untag(b, check_type(b, call->arguments[0], T_FIXNUM, NULL));
  Node *bytes = load(b, call->receiver, offsetof(String, bytes), sizeof(char *), FIELD_STRING);
  bytes = check_value(b, compare(b, IF_BELOW, index, string_size_in_bytes(b, call->receiver)), bytes, T_ANYTHING, NULL,
                      EXIT_RANGE);
  return tag(b, load(b, emit(b, IR_ADD, T_ANYTHING, bytes, index), 0, 1, FIELD_STRING));
}

static Node *is_same(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_EQUAL, call->receiver, call->arguments[0]));
}
static Node *is_falsy(Builder *b, const Call *call) { return boolean(b, negate(is_truthy(b, call->receiver))); }
static Node *always_false(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_FALSE); }
static Node *always_nil(Builder *b, UNUSED const Call *call) { return constant(b, VALUE_NIL); }

static Node *is_different(Builder *b, const Call *call) {
  Target *equal = method_lookup(call->receiver_class, SYM("=="));
  depend_on(b, &equal->current, equal);
  if (!equal->method || !equal->method->is_builtin || equal->method->original_owner != classes.basic_object)
    return NULL;
  return boolean(b, negate(compare(b, IF_EQUAL, call->receiver, call->arguments[0])));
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
    {"Float#-@", float_negate, 0, true},
    {"Float#abs", float_abs, 0, true},
    {"Float#to_f", itself, 0, true},
    {"Float#to_i", float_to_i, 0, false},
    {"Float#floor", float_floor, 0, false},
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
    {"String#bytesize", string_bytesize_of, 0, true},
    {"String#empty?", string_empty, 0, true},
    {"String#getbyte", string_getbyte, 1, false},
    {"BasicObject#==", is_same, 1, true},
    {"BasicObject#equal?", is_same, 1, true},
    {"BasicObject#!=", is_different, 1, true},
    {"BasicObject#!", is_falsy, 0, true},
    {"BasicObject#initialize", always_nil, 0, true},
    {"Kernel#nil?", always_false, 0, true},
    {"Kernel#class", class_of_receiver, 0, true},
    {"Kernel#is_a?", is_kind_of, 1, true},
    {"Kernel#kind_of?", is_kind_of, 1, true},
    {"Module#===", module_matches, 1, true},
    {"fixnum?", primitive_fixnum, 1, true},
    {"array?", primitive_array, 1, true},
    {"same?", primitive_same, 2, true},
    {"array_push", primitive_push, 2, true},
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
