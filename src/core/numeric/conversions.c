/* Turning other objects into numbers: the implicit conversions, and Kernel#Integer and Kernel#Float. */
#include <math.h>

#include "core/numeric/numeric.h"

/* Implicit conversions */

void raise_wrong_answer(Value value, const char *wanted, const char *method, Value answer) {
  const char *name = class_text(value);
  raise_error(classes.type_error, "can't convert %s to %s (%s#%s gives %s)", name, wanted, name, method,
              class_text(answer));
}

void raise_not_converted_to_integer(Value value, const char *method, Value answer) {
  raise_wrong_answer(value, "Integer", method, answer);
}

void raise_inconvertible(Value value, const char *wanted) {
  raise_error(classes.type_error, "can't convert %s into %s", described_text(value), wanted);
}

Value value_to_integer(Value v) {
  if (value_is_integer(v)) return v;
  Value answer = call_if_responds(v, SYM("to_int"), NO_ARGS);
  if (answer == VALUE_UNDEF) {
    raise_error(classes.type_error, "no implicit conversion of %s into Integer", described_text(v));
  }
  if (!value_is_integer(answer)) raise_not_converted_to_integer(v, "to_int", answer);
  return answer;
}

static int64_t double_to_index(double d) {
  if (d >= -0x1p63 && d < 0x1p63) return (int64_t)d;
  if (isfinite(d)) raise_error(classes.range_error, "float %.10g out of range of integer", d);
  raise_error(classes.range_error, "float %s out of range of integer", isnan(d) ? "NaN" : d < 0 ? "-Inf" : "Inf");
}

int64_t value_to_index_slowly(Value v) {
  if (value_is_nil(v)) raise_error(classes.type_error, "no implicit conversion from nil to integer");
  if (value_is_float(v)) return double_to_index(float_value(v));
  Value integer = value_to_integer(v);
  int64_t index = (int64_t)integer_low_bits(integer);
  if (integer_magnitude_bits(integer) > 64 || (index < 0) != (integer_sign(integer) < 0)) {
    raise_error(classes.range_error, "bignum too big to convert into 'long'");
  }
  return index;
}

int value_to_int32(Value value) {
  int64_t n = value_to_index(value);
  if (!fits_int32(n)) {
    raise_error(classes.range_error, "integer %lld too %s to convert to 'int'", (long long)n, n < 0 ? "small" : "big");
  }
  return (int)n;
}

static Value float_by_to_f(Value value) {
  Value answer = value_is_nil(value) ? VALUE_UNDEF : call_if_responds(value, SYM("to_f"), NO_ARGS);
  if (answer == VALUE_UNDEF) raise_inconvertible(value, "Float");
  if (!value_is_float(answer)) raise_wrong_answer(value, "Float", "to_f", answer);
  return answer;
}

double value_to_double(Value v) {
  if (value_is_real(v)) return real_to_double(v);
  if (!value_is_kind_of(v, classes.numeric)) raise_inconvertible(v, "Float");
  return float_value(float_by_to_f(v));
}

double double_by_to_f(Value value) {
  if (value_is_real(value)) return real_to_double(value);
  if (value_is_string(value) || value_is_nil(value) || value == VALUE_TRUE || value == VALUE_FALSE)
    raise_error(classes.type_error, "no implicit conversion to float from %s",
                value_is_string(value) ? "string" : described_text(value));
  return float_value(float_by_to_f(value));
}

/* Explicit conversions */

Value string_if_possible(Value value) { return convert_if_possible(value, TYPE_STRING, "String", SYM("to_str")); }

Value convert_to_float(Value value) {
  if (value_is_real(value)) return value_is_float(value) ? value : value_from_double(integer_to_double(value));
  Value string = string_if_possible(value);
  return value_is_nil(string) ? float_by_to_f(value) : value_from_double(float_parse(string, true));
}

static Value ask_to_int(void *value) { return call_if_responds(*(Value *)value, SYM("to_int"), NO_ARGS); }

Value integer_if_possible(Value value) {
  Value ignored = VALUE_NIL;
  Value answer = rescue(ask_to_int, &value, classes.standard_error, &ignored);
  return value_is_integer(answer) ? answer : VALUE_NIL;
}

static Value convert_to_integer(Value value) {
  if (value_is_real(value)) return value_is_float(value) ? integer_from_double(float_value(value)) : value;
  if (value_is_string(value)) return integer_parse(value, 0, true);
  if (value_is_nil(value)) raise_inconvertible(value, "Integer");
  Value answer = integer_if_possible(value);
  if (!value_is_nil(answer)) return answer;
  Value string = string_if_possible(value);
  if (!value_is_nil(string)) return integer_parse(string, 0, true);
  answer = call_if_responds(value, SYM("to_i"), NO_ARGS);
  if (answer == VALUE_UNDEF) raise_inconvertible(value, "Integer");
  if (!value_is_integer(answer)) raise_not_converted_to_integer(value, "to_i", answer);
  return answer;
}

static Value run_integer(void *data) {
  const Args *args = data;
  Value base = args_at(*args, 1, VALUE_NIL);
  if (value_is_nil(base)) return convert_to_integer(args->values[0]);
  int radix = value_to_int32(base);
  if (radix == 0) return convert_to_integer(args->values[0]);
  Value string = string_if_possible(args->values[0]);
  if (value_is_nil(string)) raise_error(classes.argument_error, "base specified for non string value");
  return integer_parse(string, radix, true);
}

static Value run_float(void *args) { return convert_to_float(((const Args *)args)->values[0]); }

Value convert_with_option(ProtectedFunction conversion, Args args, int most) {
  Value raises = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"exception", NULL}, &raises);
  if (args.count < 1 || args.count > most) raise_arity(args.count, 1, most);
  if (raises == VALUE_UNDEF || raises == VALUE_TRUE) return conversion(&args);
  if (raises != VALUE_FALSE) {
    raise_error(classes.argument_error, "expected true or false as exception: %s", inspect_text(raises));
  }
  Value ignored = VALUE_NIL;
  Value result = rescue(conversion, &args, classes.standard_error, &ignored);
  return result == VALUE_UNDEF ? VALUE_NIL : result;
}

/* Whether the arguments are just some text and `exception: false`. It is often no number, and raising is slow. */
static bool only_tries_text(Args args) {
  if (args.count != 2 || !args.keywords || !value_is_string(args.values[0])) return false;
  return encoding_is_ascii_compatible(string_encoding(args.values[0])) && hash_size(args.values[1]) == 1 &&
         hash_lookup(args.values[1], value_from_symbol(SYM("exception"))) == VALUE_FALSE;
}

static Value kernel_integer(UNUSED Value self, Args args, UNUSED Block block) {
  return only_tries_text(args) ? integer_if_spelled(args.values[0]) : convert_with_option(run_integer, args, 2);
}

static Value kernel_float(UNUSED Value self, Args args, UNUSED Block block) {
  return only_tries_text(args) ? float_if_spelled(args.values[0]) : convert_with_option(run_float, args, 1);
}

static const MethodDef functions[] = {
    {"Integer", .fn = kernel_integer, .max = ARITY_UNLIMITED},
    {"Float", .fn = kernel_float, .max = ARITY_UNLIMITED},
    {0},
};

void numeric_conversions_init(void) { define_module_functions(classes.kernel, functions); }
