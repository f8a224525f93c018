/* Rational's methods. With an exact operand the result is exact, with a Float it is a Float, and anything else is
 * asked to coerce. Rounding is in rounding.c. */
#include <math.h>

#include "core/numeric/complex.h"
#include "object/hashing.h"

static Value rational_to_f(Value self) { return value_from_double(exact_to_double(self)); }

/* Arithmetic */

#define DEFINE_OPERATOR(name, operator)                                                                     \
  static Value rational_##name(Value self, Value other) {                                                   \
    if (value_is_exact(other)) return exact_##name(self, other);                                            \
    if (value_is_float(other)) return value_from_double(exact_to_double(self) operator float_value(other)); \
    return coerce_and_call(self, SYM(#operator), other);                                                    \
  }
DEFINE_OPERATOR(add, +)
DEFINE_OPERATOR(subtract, -)
DEFINE_OPERATOR(multiply, *)
DEFINE_OPERATOR(divide, /)

static Value rational_fdiv(Value self, Value other) {
  if (value_is_exact_zero(other)) other = value_from_double(0.0);
  return call0(rational_divide(self, other), SYM("to_f"));
}

static Value rational_power(Value self, Value other) {
  other = value_simplified(other);
  if (value_is_complex(other) && part_is_zero(other)) return rational_from_exact(value_from_int(1));
  if (value_is_integer(other)) return exact_power(self, other);
  bool is_one = value_simplified(self) == value_from_int(1);
  if (is_one && (value_is_rational(other) || value_is_complex(other))) return self;
  if (value_is_rational(other) && exact_sign(self) == 0) return exact_power(self, exact_numerator(other));
  if (value_is_rational(other)) other = rational_to_f(other);
  return value_is_float(other) ? real_power(rational_to_f(self), other) : coerce_and_call(self, SYM("**"), other);
}

static Value rational_coerce(Value self, Value other) {
  if (value_is_exact(other)) return ARRAY_OF(rational_from_exact(other), self);
  if (value_is_float(other)) return ARRAY_OF(other, rational_to_f(self));
  if (!value_is_complex(other)) raise_error(classes.type_error, "%s can't be coerced into Rational", class_text(other));
  if (value_is_exact_zero(complex_imaginary(other))) return ARRAY_OF(convert_to_rational(other), self);
  return ARRAY_OF(other, complex_new(self, value_from_int(0)));
}

/* Comparing */

static Value rational_compare(Value self, Value other) {
  if (value_is_exact(other)) return value_from_int(exact_compare(self, other));
  if (!value_is_float(other)) return coerce_and_compare(self, SYM("<=>"), other);
  double x = exact_to_double(self), y = float_value(other);
  return isnan(y) ? VALUE_NIL : value_from_int((x > y) - (x < y));
}

static Value rational_equal(Value self, Value other) {
  if (value_is_float(other)) return value_from_bool(exact_to_double(self) == float_value(other));
  if (!value_is_exact(other)) return value_from_bool(values_equal(other, self));
  return value_from_bool(integer_compare(exact_numerator(self), exact_numerator(other)) == 0 &&
                         integer_compare(exact_denominator(self), exact_denominator(other)) == 0);
}

static Value rational_hash(Value self) {
  uint64_t hash =
      hash_combine(primitive_value_hash(exact_numerator(self)), primitive_value_hash(exact_denominator(self)));
  return value_from_int((int64_t)hash >> 1);
}

static Value rational_is_positive(Value self) { return value_from_bool(exact_sign(self) > 0); }
static Value rational_is_negative(Value self) { return value_from_bool(exact_sign(self) < 0); }

/* Converting */

static Value rational_to_i(Value self) {
  Value whole = integer_divide(integer_abs(exact_numerator(self)), exact_denominator(self));
  return exact_sign(self) < 0 ? integer_negate(whole) : whole;
}

static Value rational_to_s(Value self) {
  Value text = integer_to_string(exact_numerator(self), 10);
  string_append_byte(text, '/');
  string_append(text, integer_to_string(exact_denominator(self), 10));
  return text;
}

static Value rational_inspect(Value self) {
  Value text = string_printf("(%s)", string_bytes(rational_to_s(self)));
  string_set_encoding(text, ENCODING_US_ASCII);
  return text;
}

static Value rational_parts(Value self) { return ARRAY_OF(exact_numerator(self), exact_denominator(self)); }

static const MethodDef methods[] = {
    {"numerator", .fn0 = exact_numerator, .effects = EFFECTS_LEAF},
    {"denominator", .fn0 = exact_denominator, .effects = EFFECTS_LEAF},
    {"+", .fn1 = rational_add},
    {"-", .fn1 = rational_subtract},
    {"*", .fn1 = rational_multiply},
    {"/", .fn1 = rational_divide},
    {"quo", .fn1 = rational_divide},
    {"fdiv", .fn1 = rational_fdiv},
    {"**", .fn1 = rational_power},
    {"-@", .fn0 = exact_negate, .effects = EFFECTS_LEAF},
    {"abs", .fn0 = exact_abs, .effects = EFFECTS_LEAF},
    {"magnitude", .fn0 = exact_abs, .effects = EFFECTS_LEAF},
    {"coerce", .fn1 = rational_coerce},
    {"<=>", .fn1 = rational_compare},
    {"==", .fn1 = rational_equal},
    {"hash", .fn0 = rational_hash, .effects = EFFECTS_LEAF},
    {"positive?", .fn0 = rational_is_positive, .effects = EFFECTS_LEAF},
    {"negative?", .fn0 = rational_is_negative, .effects = EFFECTS_LEAF},
    {"to_i", .fn0 = rational_to_i, .effects = EFFECTS_LEAF},
    {"to_f", .fn0 = rational_to_f, .effects = EFFECTS_LEAF},
    {"to_r", .fn0 = rational_from_exact, .effects = EFFECTS_LEAF},
    {"to_s", .fn0 = rational_to_s},
    {"inspect", .fn0 = rational_inspect},
    {"marshal_dump", .fn0 = rational_parts, .visibility = VISIBILITY_PRIVATE},
    {0},
};

void rational_class_init(void) {
  rational_class = define_number_class("Rational");
  define_methods(rational_class, methods);
  rational_conversions_init();
}
