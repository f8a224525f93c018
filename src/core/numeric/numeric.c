/* Numeric: the coerce protocol, and the methods that any number gets from the few that its class defines. */
#include "core/numeric/numeric.h"

#include <float.h>
#include <math.h>

#define ZERO value_from_int(0)

/* Coercion */

static NORETURN void raise_not_coercible(Value a, Value b) {
  const char *name = value_is_heap(b) && !value_is_float(b) ? class_text(b) : inspect_text(b);
  raise_error(classes.type_error, "%s can't be coerced into %s", name, class_text(a));
}

/* nil if `b` cannot or will not coerce, which with `required` is an error. */
static Value coerced_pair(Value a, Value b, bool required) {
  Value pair = call_if_responds(b, SYM("coerce"), ARGS(a));
  if (!required && (pair == VALUE_UNDEF || value_is_nil(pair))) return VALUE_NIL;
  if (pair == VALUE_UNDEF) raise_not_coercible(a, b);
  if (!value_is_array(pair) || array_size(pair) != 2) raise_error(classes.type_error, "coerce must return [x, y]");
  return pair;
}

Value coerce_and_call(Value a, Symbol operator, Value b) {
  Value pair = coerced_pair(a, b, true);
  return call1(array_at(pair, 0), operator, array_at(pair, 1));
}

Value coerce_and_call_bitwise(Value a, Symbol operator, Value b) {
  Value pair = coerced_pair(a, b, true);
  Value answer = call_if_responds(array_at(pair, 0), operator, ARGS(array_at(pair, 1)));
  if (answer == VALUE_UNDEF) raise_not_coercible(a, b);
  return answer;
}

Value coerce_and_compare(Value a, Symbol operator, Value b) {
  Value pair = coerced_pair(a, b, false);
  return value_is_nil(pair) ? VALUE_NIL : call1(array_at(pair, 0), operator, array_at(pair, 1));
}

static Value numeric_coerce(Value self, Value other) {
  if (class_of(self) == class_of(other)) return ARRAY_OF(other, self);
  Value converted = convert_to_float(self);
  return ARRAY_OF(convert_to_float(other), converted);
}

/* Signs */

static bool stands_to_zero(Value number, Symbol relation) {
  Value answer = call_if_responds(number, relation, ARGS(ZERO));
  if (answer == VALUE_UNDEF) raise_comparison_failed(number, ZERO);
  return value_is_truthy(answer);
}

static bool is_negative(Value n) { return value_is_integer(n) ? integer_sign(n) < 0 : stands_to_zero(n, SYM("<")); }
static bool is_positive(Value n) { return value_is_integer(n) ? integer_sign(n) > 0 : stands_to_zero(n, SYM(">")); }
static Value numeric_is_negative(Value self) { return value_from_bool(is_negative(self)); }
static Value numeric_is_positive(Value self) { return value_from_bool(is_positive(self)); }
static Value numeric_is_zero(Value self) { return value_from_bool(values_equal(self, ZERO)); }
static Value numeric_nonzero(Value self) { return value_is_truthy(call0(self, SYM("zero?"))) ? VALUE_NIL : self; }
static Value numeric_negate(Value self) { return coerce_and_call(ZERO, SYM("-"), self); }
static Value numeric_abs(Value self) { return is_negative(self) ? call0(self, SYM("-@")) : self; }
static Value numeric_abs2(Value self) { return call1(self, SYM("*"), self); }
static Value numeric_angle(Value self) { return is_negative(self) ? value_from_double(M_PI) : ZERO; }
static Value numeric_polar(Value self) { return ARRAY_OF(call0(self, SYM("abs")), call0(self, SYM("arg"))); }
static Value numeric_rectangular(Value self) { return ARRAY_OF(self, ZERO); }

/* Division */

static Value numeric_div(Value self, Value other) {
  if (values_equal(ZERO, other)) raise_zero_division();
  return call0(call1(self, SYM("/"), other), SYM("floor"));
}

static Value numeric_fdiv(Value self, Value other) { return call1(convert_to_float(self), SYM("/"), other); }

static Value numeric_modulo(Value self, Value other) {
  return call1(self, SYM("-"), call1(other, SYM("*"), call1(self, SYM("div"), other)));
}

static Value numeric_divmod(Value self, Value other) {
  Value quotient = numeric_div(self, other);
  return ARRAY_OF(quotient, numeric_modulo(self, other));
}

static Value numeric_remainder(Value self, Value other) {
  if (value_is_integer(self) && value_is_integer(other)) return integer_remainder(self, other);
  if (!value_is_kind_of(other, classes.numeric)) {
    Value pair = coerced_pair(self, other, true);
    self = array_at(pair, 0);
    other = array_at(pair, 1);
  }
  Value modulo = call1(self, SYM("%"), other);
  if (values_equal(modulo, ZERO)) return modulo;
  if (!(is_negative(self) && is_positive(other)) && !(is_positive(self) && is_negative(other))) return modulo;
  return value_is_float(other) && isinf(float_value(other)) ? self : call1(modulo, SYM("-"), other);
}

/* Identity */

static Value numeric_compare(Value self, Value other) { return values_equal(self, other) ? ZERO : VALUE_NIL; }

static Value numeric_eql(Value self, Value other) {
  if (value_is_real(self)) {
    return class_id_of(self) == class_id_of(other) ? real_equal(self, other) : VALUE_FALSE;
  }
  return value_from_bool(value_type(self) == value_type(other) && values_equal(self, other));
}

static Value numeric_clone(Value self, Args args, UNUSED Block block) {
  Value freeze = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"freeze", NULL}, &freeze);
  if (args.count) raise_arity(args.count, 0, 0);
  if (freeze == VALUE_FALSE) raise_error(classes.argument_error, "can't unfreeze %s", class_text(self));
  if (freeze != VALUE_UNDEF && freeze != VALUE_TRUE && freeze != VALUE_NIL) {
    raise_error(classes.argument_error, "unexpected value for freeze: %s", class_text(freeze));
  }
  return self;
}

static Value numeric_refuse_singleton_method(Value self, Value name) {
  Symbol symbol = value_to_name(name);
  call1((Value)singleton_class_of(self), SYM("remove_method"), name);
  raise_error(classes.type_error, "can't define singleton method \"%s\" for %s", symbol_text(symbol), class_text(self));
}

static Value numeric_to_int(Value self) { return call0(self, SYM("to_i")); }
static Value answer_self(Value self) { return self; }
static Value answer_zero(UNUSED Value self) { return ZERO; }
static Value answer_true(UNUSED Value self) { return VALUE_TRUE; }
static Value answer_false(UNUSED Value self) { return VALUE_FALSE; }
static Value answer_nil(UNUSED Value self) { return VALUE_NIL; }

/* Stepping */

/* How many values a step over Floats yields, as a Float. It allows for the rounding error in the operands, so
 * that 0.1.step(0.3, 0.1) reaches 0.3. */
static Value float_step_count(UNUSED Value self, Value from, Value to, Value by) {
  double start = float_value(from), limit = float_value(to), stride = float_value(by);
  if (isinf(stride)) return value_from_double(stride > 0 ? start <= limit : start >= limit);
  double steps = (limit - start) / stride;
  double error = fmin((fabs(start) + fabs(limit) + fabs(limit - start)) / fabs(stride) * DBL_EPSILON, 0.5);
  if (steps < 0) return value_from_double(0);
  steps = floor(steps + error);
  double beyond = (steps + 1) * stride + start;
  if (start < limit ? beyond <= limit : start > limit && beyond >= limit) steps++;
  return value_from_double(steps + 1);
}

static Value step_descends(UNUSED Value self, Value stride) {
  if (value_is_integer(stride)) return value_from_bool(integer_sign(stride) < 0);
  Value ascends = call_if_responds(stride, SYM(">"), ARGS(ZERO));
  if (ascends == VALUE_UNDEF) raise_not_coercible(stride, ZERO);
  return value_from_bool(!value_is_truthy(ascends));
}

static Value is_float(UNUSED Value self, Value value) { return value_from_bool(value_is_float(value)); }
static Value as_float(UNUSED Value self, Value value) { return value_from_double(value_to_double(value)); }

static const MethodDef methods[] = {
    {"coerce", .fn1 = numeric_coerce},
    {"+@", .fn0 = answer_self, .effects = EFFECTS_LEAF},
    {"-@", .fn0 = numeric_negate},
    {"<=>", .fn1 = numeric_compare},
    {"eql?", .fn1 = numeric_eql},
    {"positive?", .fn0 = numeric_is_positive},
    {"negative?", .fn0 = numeric_is_negative},
    {"zero?", .fn0 = numeric_is_zero},
    {"nonzero?", .fn0 = numeric_nonzero},
    {"abs", .fn0 = numeric_abs},
    {"magnitude", .fn0 = numeric_abs},
    {"abs2", .fn0 = numeric_abs2},
    {"div", .fn1 = numeric_div},
    {"fdiv", .fn1 = numeric_fdiv},
    {"%", .fn1 = numeric_modulo},
    {"modulo", .fn1 = numeric_modulo},
    {"divmod", .fn1 = numeric_divmod},
    {"remainder", .fn1 = numeric_remainder},
    {"to_int", .fn0 = numeric_to_int},
    {"integer?", .fn0 = answer_false, .effects = EFFECTS_LEAF},
    {"finite?", .fn0 = answer_true, .effects = EFFECTS_LEAF},
    {"infinite?", .fn0 = answer_nil, .effects = EFFECTS_LEAF},
    {"real?", .fn0 = answer_true},
    {"real", .fn0 = answer_self},
    {"imaginary", .fn0 = answer_zero},
    {"imag", .fn0 = answer_zero},
    {"conjugate", .fn0 = answer_self},
    {"conj", .fn0 = answer_self},
    {"angle", .fn0 = numeric_angle},
    {"arg", .fn0 = numeric_angle},
    {"phase", .fn0 = numeric_angle},
    {"polar", .fn0 = numeric_polar},
    {"rectangular", .fn0 = numeric_rectangular},
    {"rect", .fn0 = numeric_rectangular},
    {"dup", .fn0 = answer_self},
    {"clone", .fn = numeric_clone, .max = ARITY_UNLIMITED},
    {"singleton_method_added", .fn1 = numeric_refuse_singleton_method},
    {0},
};

static const MethodDef primitives[] = {
    {"step_float?", .fn1 = is_float, .effects = EFFECTS_LEAF},
    {"step_float", .fn1 = as_float},
    {"step_float_count", .fn3 = float_step_count, .effects = EFFECTS_LEAF},
    {"step_descends?", .fn1 = step_descends},
    {0},
};

Class *define_number_class(const char *name) {
  Class *class = define_class(classes.object, name, classes.numeric);
  forbid_instances(class);
  define_undefined(singleton_class_of((Value) class), SYM("allocate"));
  return class;
}

void numeric_init(void) {
  class_include(classes.numeric, classes.comparable);
  define_methods(classes.numeric, methods);
  define_primitives(primitives);
  forbid_instances(classes.integer);
  forbid_instances(classes.float_);
  rational_class_init();
  complex_class_init();
  numeric_operators_init();
  numeric_rounding_init();
  numeric_conversions_init();
  integer_class_init();
  float_class_init();
  math_init();
}
