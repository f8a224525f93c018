/* Turning other objects into Rationals: `to_r`, `rationalize`, and Kernel#Rational. */
#include <float.h>
#include <math.h>

#include "core/numeric/complex.h"

#define ZERO value_from_int(0)
#define ONE value_from_int(1)

/* to_r, and what depends on it */

static Value float_to_r(Value self) { return rational_from_double(float_value(self)); }
static Value string_to_r(Value self) { return rational_parse(self, false); }
static Value nil_to_r(UNUSED Value self) { return rational_from_exact(ZERO); }

static Value rational_by_to_r(Value value) {
  Value answer = call_if_responds(value, SYM("to_r"), NO_ARGS);
  if (answer == VALUE_UNDEF) raise_inconvertible(value, "Rational");
  if (!value_is_rational(answer)) raise_wrong_answer(value, "Rational", "to_r", answer);
  return answer;
}

static Value numeric_numerator(Value self) { return call0(call0(self, SYM("to_r")), SYM("numerator")); }
static Value numeric_denominator(Value self) { return call0(call0(self, SYM("to_r")), SYM("denominator")); }
static Value float_numerator(Value self) {
  return isfinite(float_value(self)) ? exact_numerator(float_to_r(self)) : self;
}
static Value float_denominator(Value self) {
  return isfinite(float_value(self)) ? exact_denominator(float_to_r(self)) : ONE;
}

static Value numeric_quo(Value self, Value other) {
  if (value_is_exact(self) && value_is_exact(other)) return exact_divide(self, other);
  if (value_is_float(other)) return call1(self, SYM("fdiv"), other);
  return call1(rational_by_to_r(self), SYM("/"), other);
}

/* rationalize */

/* The fraction with the smallest denominator in low...high. The two ends share the first terms of their continued
 * fractions; the answer has those, and then the least term that lies between the next two. */
static Value simplest_between(Value low, Value high) {
  Value top = ONE, bottom = ZERO, previous_top = ZERO, previous_bottom = ONE;
  for (;;) {
    Value term = integer_negate(exact_floor(exact_negate(low)));
    bool is_last = exact_compare(term, high) < 0;
    if (!is_last) term = integer_subtract(term, ONE);
    Value next_top = integer_add(integer_multiply(term, top), previous_top);
    Value next_bottom = integer_add(integer_multiply(term, bottom), previous_bottom);
    if (is_last) return rational_new(next_top, next_bottom);
    previous_top = top, previous_bottom = bottom;
    top = next_top, bottom = next_bottom;
    Value next_low = exact_divide(ONE, exact_subtract(high, term));
    high = exact_divide(ONE, exact_subtract(low, term));
    low = next_low;
  }
}

static Value exact_from(Value number) { return value_is_exact(number) ? number : rational_by_to_r(number); }

/* With a Float among them, the ends of the interval are Floats. */
static Value simplest_within(Value number, Value tolerance) {
  Value size = call0(number, SYM("abs")), margin = call0(tolerance, SYM("abs"));
  Value low = exact_from(call1(size, SYM("-"), margin)), high = exact_from(call1(size, SYM("+"), margin));
  Value exact = exact_from(number);
  if (exact_compare(low, high) >= 0) return exact;
  Value simplest = simplest_between(low, high);
  return exact_sign(exact) < 0 ? exact_negate(simplest) : simplest;
}

static Value rational_rationalize(Value self, Args args, UNUSED Block block) {
  return args.count ? simplest_within(self, args.values[0]) : self;
}

/* Without a tolerance, it is half of the last binary place. */
static Value float_rationalize(Value self, Args args, UNUSED Block block) {
  if (args.count) return simplest_within(self, args.values[0]);
  Value exact = float_to_r(self);
  int exponent = 0;
  frexp(float_value(self), &exponent);
  if (exact_sign(exact) == 0 || exponent >= DBL_MANT_DIG) return exact;
  return simplest_within(exact, rational_new(ONE, integer_shift(ONE, DBL_MANT_DIG + 1 - exponent)));
}

static Value whole_rationalize(Value self, UNUSED Args args, UNUSED Block block) {
  return rational_from_exact(value_is_nil(self) ? ZERO : self);
}

/* Kernel#Rational */

/* An exact number, if `value` is or can be read as one without `to_r`; otherwise `value`. */
static Value operand_from(Value value) {
  if (value_is_nil(value)) raise_inconvertible(value, "Rational");
  if (value_is_complex(value) && value_is_exact_zero(complex_imaginary(value))) value = complex_real(value);
  if (value_is_float(value)) return float_to_r(value);
  if (value_is_string(value)) return rational_parse(value, true);
  if (value_is_kind_of(value, classes.numeric)) return value;
  Value integer = integer_if_possible(value);
  if (!value_is_nil(integer)) return integer;
  Value string = string_if_possible(value);
  return value_is_nil(string) ? value : rational_parse(string, true);
}

Value convert_to_rational(Value value) { return rational_from_exact(exact_from(operand_from(value))); }

static Value ask_to_r(void *value) { return rational_by_to_r(*(Value *)value); }

static Value term_from(Value value) {
  Value operand = operand_from(value);
  if (value_is_kind_of(operand, classes.numeric)) return operand;
  if (!responds_to(operand, SYM("to_r"), true)) raise_error(classes.type_error, "not an integer");
  return rational_by_to_r(operand);
}

static Value run_rational(void *data) {
  const Args *args = data;
  if (args->count == 1) return convert_to_rational(args->values[0]);
  if (value_is_nil(args->values[1])) raise_inconvertible(VALUE_NIL, "Rational");
  Value top = term_from(args->values[0]), bottom = term_from(args->values[1]);
  if (value_is_exact(top) && value_is_exact(bottom)) return exact_divide(top, bottom);
  Value ignored = VALUE_NIL;
  Value exact = rescue(ask_to_r, &top, classes.standard_error, &ignored);
  return call1(exact == VALUE_UNDEF ? top : exact, SYM("/"), bottom);
}

static Value kernel_rational(UNUSED Value self, Args args, UNUSED Block block) {
  if (args.count >= 2 && value_is_integer(args.values[0]) && value_is_integer(args.values[1])) {
    Value ratio = rational_new(args.values[0], args.values[1]); /* Raises even with `exception: false`. */
    if (args.count == 2) return ratio;
  }
  return convert_with_option(run_rational, args, 2);
}

static const MethodDef numeric_methods[] = {
    {"numerator", .fn0 = numeric_numerator},
    {"denominator", .fn0 = numeric_denominator},
    {"quo", .fn1 = numeric_quo},
    {0},
};

static const MethodDef integer_methods[] = {
    {"to_r", .fn0 = rational_from_exact, .effects = EFFECTS_LEAF},
    {"rationalize", .fn = whole_rationalize, .max = 1},
    {0},
};

static const MethodDef float_methods[] = {
    {"to_r", .fn0 = float_to_r},
    {"rationalize", .fn = float_rationalize, .max = 1},
    {"numerator", .fn0 = float_numerator},
    {"denominator", .fn0 = float_denominator},
    {0},
};

static const MethodDef nil_methods[] = {
    {"to_r", .fn0 = nil_to_r}, {"rationalize", .fn = whole_rationalize, .max = 1}, {0}};
static const MethodDef rational_methods[] = {{"rationalize", .fn = rational_rationalize, .max = 1}, {0}};
static const MethodDef string_methods[] = {{"to_r", .fn0 = string_to_r}, {0}};
static const MethodDef functions[] = {{"Rational", .fn = kernel_rational, .max = ARITY_UNLIMITED}, {0}};

void rational_conversions_init(void) {
  define_methods(classes.numeric, numeric_methods);
  define_methods(classes.integer, integer_methods);
  define_methods(classes.float_, float_methods);
  define_methods(classes.nil, nil_methods);
  define_methods(rational_class, rational_methods);
  define_methods(classes.string, string_methods);
  define_module_functions(classes.kernel, functions);
}
