/* Making, comparing and converting a Complex. Its arithmetic is in complex.c. */
#include <math.h>

#include "base/ascii.h"
#include "core/numeric/complex.h"
#include "object/hashing.h"

#define ZERO value_from_int(0)

/* Making one */

static Value part_from(Value value) {
  if (value_is_complex(value) && part_is_zero(complex_imaginary(value))) return complex_real(value);
  if (!value_can_be_part(value)) raise_error(classes.type_error, "not a real");
  return value;
}

static Value complex_from_rectangular(UNUSED Value class, Args args, UNUSED Block block) {
  Value real = part_from(args.values[0]);
  return complex_new(real, part_from(args_at(args, 1, ZERO)));
}

static Value complex_from_radius_and_angle(UNUSED Value class, Args args, UNUSED Block block) {
  Value radius = part_from(args.values[0]);
  return complex_from_polar(radius, part_from(args_at(args, 1, ZERO)));
}

static Value numeric_to_c(Value self) { return complex_new(self, ZERO); }
static Value numeric_i(Value self) { return complex_new(ZERO, self); }
static Value nil_to_c(UNUSED Value self) { return complex_new(ZERO, ZERO); }
static Value string_to_c(Value self) { return complex_parse(self, false); }

static bool is_numeric(Value v) { return value_is_kind_of(v, classes.numeric); }

static Value operand_from(Value value) {
  if (value_is_nil(value)) raise_inconvertible(value, "Complex");
  if (value_is_string(value)) value = complex_parse(value, true);
  return value_is_complex(value) && value_is_exact_zero(complex_imaginary(value)) ? complex_real(value) : value;
}

static Value convert_to_complex(Value value) {
  Value operand = operand_from(value);
  if (is_numeric(operand)) return value_can_be_part(operand) ? numeric_to_c(operand) : operand;
  Value answer = call_if_responds(operand, SYM("to_c"), NO_ARGS);
  if (answer == VALUE_UNDEF) raise_inconvertible(operand, "Complex");
  if (!value_is_complex(answer)) raise_wrong_answer(operand, "Complex", "to_c", answer);
  return answer;
}

static Value run_complex(void *data) {
  const Args *args = data;
  if (args->count == 1) return convert_to_complex(args->values[0]);
  Value real = operand_from(args->values[0]), imaginary = operand_from(args->values[1]);
  if (value_is_complex(real) && value_is_exact_zero(imaginary)) return real;
  if (is_numeric(real) && is_numeric(imaginary) && !(value_can_be_part(real) && value_can_be_part(imaginary))) {
    return part_add(real, part_multiply(imaginary, numeric_i(value_from_int(1))));
  }
  return complex_from_rectangular(VALUE_NIL, ARGS(real, imaginary), NO_BLOCK);
}

static bool is_never_a_number(Value v) { return !is_numeric(v) && !value_is_string(v) && !value_is_nil(v); }

/* Such a real part, and text that cannot be searched for digits, are refused even with `exception: false`. */
static Value kernel_complex(UNUSED Value self, Args args, UNUSED Block block) {
  if (args.count && value_is_string(args.values[0])) string_check_ascii_compatible(args.values[0]);
  if (args.count > 1 && value_is_real(args.values[1]) && is_never_a_number(args.values[0])) part_from(args.values[0]);
  if (args.count == 2 && value_is_real(args.values[0]) && value_is_real(args.values[1])) {
    return complex_new(args.values[0], args.values[1]);
  }
  return convert_with_option(run_complex, args, 2);
}

static Value complex_coerce(Value self, Value other) {
  if (value_is_complex(other)) return ARRAY_OF(other, self);
  if (!value_can_be_part(other)) raise_error(classes.type_error, "%s can't be coerced into Complex", class_text(other));
  return ARRAY_OF(numeric_to_c(other), self);
}

/* Comparing */

/* Identity is not enough, since NaN differs from itself. */
static bool parts_equal(Value a, Value b) { return value_is_truthy(call1(a, SYM("=="), b)); }

static Value complex_equal(Value self, Value other) {
  Value real = complex_real(self), imaginary = complex_imaginary(self);
  if (value_is_complex(other)) {
    return value_from_bool(parts_equal(real, complex_real(other)) && parts_equal(imaginary, complex_imaginary(other)));
  }
  return value_from_bool(value_can_be_part(other) ? parts_equal(real, other) && part_is_zero(imaginary)
                                                  : parts_equal(other, self));
}

static Value complex_eql(Value self, Value other) {
  return value_from_bool(
      value_is_complex(other) && real_class_of(complex_real(self)) == real_class_of(complex_real(other)) &&
      real_class_of(complex_imaginary(self)) == real_class_of(complex_imaginary(other)) && parts_equal(self, other));
}

static Value complex_hash(Value self) {
  uint64_t real = value_hash(complex_real(self));
  return value_from_int((int64_t)hash_combine(real, value_hash(complex_imaginary(self))) >> 1);
}

/* Only numbers on the real axis have an order. */
static Value complex_compare(Value self, Value other) {
  if (!is_numeric(other)) return coerce_and_compare(self, SYM("<=>"), other);
  if (!part_is_zero(complex_imaginary(self))) return VALUE_NIL;
  if (value_is_complex(other) && !part_is_zero(complex_imaginary(other))) return VALUE_NIL;
  if (value_is_complex(other)) other = complex_real(other);
  return call1(complex_real(self), SYM("<=>"), other);
}

static bool part_is(Value part, Symbol predicate) { return value_is_truthy(call0(part, predicate)); }

static Value complex_is_finite(Value self) {
  return value_from_bool(part_is(complex_real(self), SYM("finite?")) &&
                         part_is(complex_imaginary(self), SYM("finite?")));
}

static Value complex_is_infinite(Value self) {
  bool is_infinite =
      part_is(complex_real(self), SYM("infinite?")) || part_is(complex_imaginary(self), SYM("infinite?"));
  return is_infinite ? value_from_int(1) : VALUE_NIL;
}

/* Converting */

static void append_parts(Value text, Value self, Value (*describe)(Value part)) {
  Value imaginary = complex_imaginary(self);
  bool is_negative = value_is_float(imaginary) ? signbit(float_value(imaginary)) && !isnan(float_value(imaginary))
                                               : part_is_negative(imaginary);
  string_append(text, describe(complex_real(self)));
  string_append_byte(text, is_negative ? '-' : '+');
  string_append(text, describe(call0(imaginary, SYM("abs"))));
  string_append_text(text, ascii_is_digit(string_end(text)[-1]) ? "i" : "*i");
}

static Value complex_to_s(Value self) {
  Value text = string_new("", 0, ENCODING_US_ASCII);
  append_parts(text, self, value_to_s);
  return text;
}

static Value complex_inspect(Value self) {
  Value text = string_new("(", 1, ENCODING_US_ASCII);
  append_parts(text, self, value_inspect);
  string_append_byte(text, ')');
  return text;
}

/* A Float zero may stand for something tiny, so it will not do for the imaginary part. */
static Value real_part_alone(Value self, const char *wanted) {
  Value imaginary = complex_imaginary(self);
  if (!value_is_float(imaginary) && part_is_zero(imaginary)) return complex_real(self);
  raise_error(classes.range_error, "can't convert %s into %s", string_bytes(value_to_s(self)), wanted);
}

static Value complex_to_i(Value self) { return call0(real_part_alone(self, "Integer"), SYM("to_i")); }
static Value complex_to_f(Value self) { return call0(real_part_alone(self, "Float"), SYM("to_f")); }
static Value complex_to_c(Value self) { return self; }

static Value complex_to_r(Value self) {
  bool is_float_zero = value_is_float(complex_imaginary(self)) && part_is_zero(complex_imaginary(self));
  return call0(is_float_zero ? complex_real(self) : real_part_alone(self, "Rational"), SYM("to_r"));
}

static Value complex_rationalize(Value self, Args args, UNUSED Block block) {
  return call_method(real_part_alone(self, "Rational"), SYM("rationalize"), args, NO_BLOCK);
}

static Value complex_denominator(Value self) {
  Value first = call0(complex_real(self), SYM("denominator"));
  return call1(first, SYM("lcm"), call0(complex_imaginary(self), SYM("denominator")));
}

static Value numerator_over(Value part, Value denominator) {
  Value factor = call1(denominator, SYM("/"), call0(part, SYM("denominator")));
  return part_multiply(call0(part, SYM("numerator")), factor);
}

static Value complex_numerator(Value self) {
  Value denominator = complex_denominator(self);
  return complex_new(numerator_over(complex_real(self), denominator),
                     numerator_over(complex_imaginary(self), denominator));
}

static Value complex_parts(Value self) { return ARRAY_OF(complex_real(self), complex_imaginary(self)); }
static Value complex_is_real(UNUSED Value self) { return VALUE_FALSE; }

static const MethodDef methods[] = {
    {"real", .fn0 = complex_real, .effects = EFFECTS_LEAF},
    {"imaginary", .fn0 = complex_imaginary, .effects = EFFECTS_LEAF},
    {"imag", .fn0 = complex_imaginary, .effects = EFFECTS_LEAF},
    {"rectangular", .fn0 = complex_parts, .effects = EFFECTS_LEAF},
    {"rect", .fn0 = complex_parts, .effects = EFFECTS_LEAF},
    {"real?", .fn0 = complex_is_real, .effects = EFFECTS_LEAF},
    {"coerce", .fn1 = complex_coerce},
    {"==", .fn1 = complex_equal},
    {"eql?", .fn1 = complex_eql},
    {"hash", .fn0 = complex_hash},
    {"<=>", .fn1 = complex_compare},
    {"finite?", .fn0 = complex_is_finite},
    {"infinite?", .fn0 = complex_is_infinite},
    {"to_s", .fn0 = complex_to_s},
    {"inspect", .fn0 = complex_inspect},
    {"to_i", .fn0 = complex_to_i},
    {"to_f", .fn0 = complex_to_f},
    {"to_r", .fn0 = complex_to_r},
    {"to_c", .fn0 = complex_to_c},
    {"rationalize", .fn = complex_rationalize, .max = 1},
    {"numerator", .fn0 = complex_numerator},
    {"denominator", .fn0 = complex_denominator},
    {"marshal_dump", .fn0 = complex_parts, .visibility = VISIBILITY_PRIVATE},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"rectangular", .fn = complex_from_rectangular, .min = 1, .max = 2},
    {"rect", .fn = complex_from_rectangular, .min = 1, .max = 2},
    {"polar", .fn = complex_from_radius_and_angle, .min = 1, .max = 2},
    {0},
};

static const MethodDef numeric_methods[] = {{"to_c", .fn0 = numeric_to_c}, {"i", .fn0 = numeric_i}, {0}};
static const MethodDef nil_methods[] = {{"to_c", .fn0 = nil_to_c}, {0}};
static const MethodDef string_methods[] = {{"to_c", .fn0 = string_to_c}, {0}};
static const MethodDef functions[] = {{"Complex", .fn = kernel_complex, .max = ARITY_UNLIMITED}, {0}};

static void undefine_methods_of_ordered_numbers(void) {
  static const char *const names[] = {"<",         "<=",   ">",     ">=",       "between?", "clamp",  "positive?",
                                      "negative?", "step", "%",     "modulo",   "div",      "divmod", "remainder",
                                      "floor",     "ceil", "round", "truncate", "i"};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    method_add(method_new(METHOD_UNDEFINED, complex_class, symbol_from_text(names[i]), VISIBILITY_PUBLIC));
  }
}

void complex_class_init(void) {
  complex_class = define_number_class("Complex");
  define_methods(complex_class, methods);
  define_methods(complex_class, complex_arithmetic_methods);
  undefine_methods_of_ordered_numbers();
  define_singleton_methods(complex_class, singleton_methods);
  define_constant(complex_class, "I", numeric_i(value_from_int(1)));
  define_methods(classes.numeric, numeric_methods);
  define_methods(classes.nil, nil_methods);
  define_methods(classes.string, string_methods);
  define_module_functions(classes.kernel, functions);
}
