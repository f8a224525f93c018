/* Integer, Float and Math. */
#include <math.h>

#include "jit/build/intrinsics/intrinsics.h"

static Node *fixnum_self(Builder *b, const Call *call) { return check_type(b, call->receiver, T_FIXNUM, NULL); }
static Node *double_self(Builder *b, const Call *call) { return check_double(b, call->receiver, NULL); }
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

static Node *integer_abs(Builder *b, const Call *call) {
  Node *x = fixnum_self(b, call), *sign = emit(b, IR_SAR, T_ANYTHING, x, word(b, 63));
  Node *mask = emit(b, IR_AND, T_ANYTHING, sign, word(b, -2));
  return checked_arithmetic(b, IR_SUB, T_FIXNUM, emit(b, IR_XOR, T_FIXNUM, x, mask), mask, NULL);
}

bool relies_on_order(Builder *b, Class *class) {
  return refinements_here(b) == NO_REFINEMENTS && rely_on_builtin(b, class, SYM("<=>"));
}

Node *order_of_words(Builder *b, Node *x, Node *y) {
  Node *is_less = emit(b, IR_SAR, T_ANYTHING, emit(b, IR_SUB, T_ANYTHING, x, y), word(b, 63));
  Node *is_greater = emit(b, IR_SHR, T_ANYTHING, emit(b, IR_SUB, T_ANYTHING, y, x), word(b, 63));
  return tag(b, emit(b, IR_OR, T_ANYTHING, is_less, is_greater));
}

static Node *order_of_fixnums(Builder *b, Node *left, Node *right) {
  Label other = {0};
  Node *x = untag(b, check_type(b, left, T_FIXNUM, &other)), *y = untag(b, check_type(b, right, T_FIXNUM, &other));
  return or_call(b, order_of_words(b, x, y), &other);
}

static Node *integer_order(Builder *b, const Call *call) {
  return order_of_fixnums(b, call->receiver, call->arguments[0]);
}
static Node *primitive_sign(Builder *b, const Call *call) {
  return order_of_fixnums(b, call->arguments[0], fixnum(b, 0));
}

static Node *comparable_clamp(Builder *b, const Call *call) {
  if (call->receiver_class != classes.integer || !relies_on_order(b, classes.integer)) return NULL;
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
  if (argument->types != T_FIXNUM && !failures_here(b)) return check_double(b, argument, NULL);
  Label not_fixnum = {0}, done = {0};
  jump(b, &done, on_double(b, IR_INT_TO_DOUBLE, untag(b, check_type(b, argument, T_FIXNUM, &not_fixnum))));
  reach(b, &not_fixnum, NULL);
  return reach(b, &done, check_double(b, argument, NULL));
}

/* Adding zero makes the root of -0.0 positive, as Ruby has it. */
static Node *math_sqrt(Builder *b, const Call *call) {
  Node *d = double_argument(b, call), *zero = graph_double(b->graph, 0);
  check(b, negate(make_test(b, IR_COMPARE_DOUBLES, IF_LESS, d, zero)), NULL, EXIT_RANGE);
  return box(b, on_double(b, IR_FABS, on_double(b, IR_FSQRT, d)));
}

static Node *math_function(Builder *b, Node *d, double (*function)(double)) {
  Node *result = changing_only(CALL_C(b, function, d), FIELD_CONSTANT);
  result->rep = REP_DOUBLE;
  result->state = NULL;
  return box(b, result);
}

static Node *math_sin(Builder *b, const Call *call) { return math_function(b, double_argument(b, call), sin); }
static Node *math_cos(Builder *b, const Call *call) { return math_function(b, double_argument(b, call), cos); }
static Node *math_exp(Builder *b, const Call *call) { return math_function(b, double_argument(b, call), exp); }

static Node *float_order(Builder *b, const Call *call) {
  Node *x = double_self(b, call), *y = check_double(b, call->arguments[0], NULL);
  Label not_less = {0}, not_greater = {0}, done = {0};
  branch(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS, x, y), &not_less, 0.5F);
  jump(b, &done, fixnum(b, -1));
  reach(b, &not_less, NULL);
  branch(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS, y, x), &not_greater, 0.9F);
  jump(b, &done, fixnum(b, 1));
  reach(b, &not_greater, NULL);
  check(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS_EQUAL, x, y), NULL, EXIT_RANGE);
  return reach(b, &done, fixnum(b, 0));
}

static Node *compare_doubles(Builder *b, Condition condition, Node *x, Node *y) {
  return boolean(b, make_test(b, IR_COMPARE_DOUBLES, condition, x, y));
}
static Node *float_zero(Builder *b, const Call *call) {
  return compare_doubles(b, IF_EQUAL, double_self(b, call), graph_double(b->graph, 0));
}
static Node *float_positive(Builder *b, const Call *call) {
  return compare_doubles(b, IF_LESS, graph_double(b->graph, 0), double_self(b, call));
}
static Node *float_negative(Builder *b, const Call *call) {
  return compare_doubles(b, IF_LESS, double_self(b, call), graph_double(b->graph, 0));
}
static Node *float_finite(Builder *b, const Call *call) {
  return compare_doubles(b, IF_LESS, on_double(b, IR_FABS, double_self(b, call)), graph_double(b->graph, INFINITY));
}

static Node *math_log(Builder *b, const Call *call) {
  Node *d = double_argument(b, call);
  check(b, make_test(b, IR_COMPARE_DOUBLES, IF_LESS, graph_double(b->graph, 0), d), NULL, EXIT_RANGE);
  return math_function(b, d, log);
}

static Node *integer_positive(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_LESS, fixnum(b, 0), fixnum_self(b, call)));
}
static Node *integer_negative(Builder *b, const Call *call) {
  return boolean(b, compare(b, IF_LESS, fixnum_self(b, call), fixnum(b, 0)));
}

static Node *number_positive(Builder *b, const Call *call) {
  return call->receiver_class == classes.integer && rely_on_builtin(b, classes.integer, SYM(">"))
             ? integer_positive(b, call)
             : NULL;
}
static Node *number_negative(Builder *b, const Call *call) {
  return call->receiver_class == classes.integer && rely_on_builtin(b, classes.integer, SYM("<"))
             ? integer_negative(b, call)
             : NULL;
}

static Node *integer_chr(Builder *b, const Call *call) {
  Label other = {0};
  Node *code = untag(b, check_type(b, call->receiver, T_FIXNUM, &other));
  branch(b, compare(b, IF_BELOW, code, word(b, 0x80)), &other, 0.9F);
  return or_call(b, new_character(b, code, ENCODING_US_ASCII), &other);
}

static bool is_two(const Node *value) {
  return node_is_constant(value) &&
         ((Value)value->imm == value_from_int(2) || (Value)value->imm == value_from_double(2));
}

static Node *integer_power(Builder *b, const Call *call) {
  if (!is_two(call->arguments[0]) || call->arguments[0]->types != T_FIXNUM) return NULL;
  Node *x = fixnum_self(b, call);
  Node *doubled =
      checked_arithmetic(b, IR_MUL, T_ANYTHING, emit(b, IR_SUB, T_ANYTHING, x, word(b, FIXNUM_TAG)), untag(b, x), NULL);
  return emit(b, IR_ADD, T_FIXNUM, doubled, word(b, FIXNUM_TAG));
}

static Node *float_power(Builder *b, const Call *call) {
  if (!is_two(call->arguments[0])) return NULL;
  Node *d = double_self(b, call);
  return box(b, emit(b, IR_FMUL, T_ANYTHING, d, d));
}

static Node *integer_divmod(Builder *b, const Call *call) {
  Node *x = untag(b, fixnum_self(b, call)), *y = untag(b, check_type(b, call->arguments[0], T_FIXNUM, NULL));
  y = check_value(b, compare(b, IF_LESS, word(b, 0), y), y, T_ANYTHING, NULL, EXIT_RANGE);
  Node *quotient = emit(b, IR_FLOOR_DIV, T_ANYTHING, x, y);
  Node *remainder = emit(b, IR_SUB, T_ANYTHING, x, emit(b, IR_MUL, T_ANYTHING, quotient, y));
  return new_array(b, (Node *[]){tag(b, quotient), tag(b, remainder)}, 2);
}

const Intrinsic number_intrinsics[] = {
    {"Integer#-@", integer_negate, 0, false},
    {"Integer#~", integer_invert, 0, false},
    {"Integer#succ", integer_succ, 0, false},
    {"Integer#pred", integer_pred, 0, false},
    {"Integer#abs", integer_abs, 0, false},
    {"Integer#odd?", integer_odd, 0, false},
    {"Integer#even?", integer_even, 0, false},
    {"Integer#zero?", integer_zero, 0, true},
    {"Integer#to_f", integer_to_f, 0, false},
    {"Integer#<=>", integer_order, 1, true},
    {"Comparable#clamp", comparable_clamp, 2, true},
    {"Float#-@", float_negate, 0, true},
    {"Float#abs", float_abs, 0, true},
    {"Float#to_i", float_to_i, 0, false},
    {"Float#floor", float_floor, 0, false},
    {"Float#ceil", float_ceil, 0, false},
    {"Float#round", float_round, 0, false},
    {"Float#nan?", float_is_nan, 0, true},
    {"Math.sqrt", math_sqrt, 1, false},
    {"Math.sin", math_sin, 1, false},
    {"Math.cos", math_cos, 1, false},
    {"Math.exp", math_exp, 1, false},
    {"Float#<=>", float_order, 1, false},
    {"Float#zero?", float_zero, 0, true},
    {"Float#positive?", float_positive, 0, true},
    {"Float#negative?", float_negative, 0, true},
    {"Float#finite?", float_finite, 0, true},
    {"comparison_sign", primitive_sign, 3, true},
    {"Integer#to_i", itself, 0, true},
    {"Float#to_f", itself, 0, true},
    {"Math.log", math_log, 1, false},
    {"Numeric#positive?", number_positive, 0, false},
    {"Numeric#negative?", number_negative, 0, false},
    {"Integer#chr", integer_chr, 0, true},
    {"Integer#**", integer_power, 1, false},
    {"Float#**", float_power, 1, true},
    {"Integer#divmod", integer_divmod, 1, false},
    {0},
};
