/* The Math module: the C library's functions, with errors where they would answer NaN. */
#include <float.h>
#include <math.h>

#include "core/numeric/complex.h"

static Class *domain_error_class;

static void check_domain(bool is_outside, const char *function) {
  if (is_outside) raise_error(domain_error_class, "Numerical argument is out of domain - %s", function);
}

// clang-format off
#define PLAIN_FUNCTIONS(X) /* name, when `x` is outside its domain */                                  \
  X(sin, false) X(cos, false) X(tan, false) X(asin, fabs(x) > 1) X(acos, fabs(x) > 1) X(atan, false)   \
  X(sinh, false) X(cosh, false) X(tanh, false) X(asinh, false) X(acosh, x < 1) X(atanh, fabs(x) > 1)   \
  X(exp, false) X(expm1, false) X(erf, false) X(erfc, false)
// clang-format on

#define AS_FUNCTION(name, is_outside)                           \
  static Value math_##name(UNUSED Value self, Value argument) { \
    double x = value_to_double(argument);                       \
    check_domain(is_outside, #name);                            \
    return value_from_double(name(x));                          \
  }
PLAIN_FUNCTIONS(AS_FUNCTION)

static Value math_sqrt(UNUSED Value self, Value argument) {
  if (value_is_complex(argument)) return complex_square_root(argument);
  double x = value_to_double(argument);
  check_domain(x < 0, "sqrt");
  return value_from_double(x == 0 ? 0.0 : sqrt(x));
}

/* The C library's cube root may be one unit off even for a perfect cube; a step of Newton's method mends that. */
static Value math_cbrt(UNUSED Value self, Value argument) {
  double x = value_to_double(argument), root = cbrt(x);
  return value_from_double(isfinite(root) && root != 0 ? (2 * root + x / root / root) / 3 : root);
}

static Value math_atan2(UNUSED Value self, Value y, Value x) {
  double run = value_to_double(x);
  return value_from_double(atan2(value_to_double(y), run));
}

static Value math_hypot(UNUSED Value self, Value x, Value y) {
  double run = value_to_double(x);
  return value_from_double(hypot(run, value_to_double(y)));
}

/* An Integer beyond a double's range still has a logarithm: that of its leading bits, plus that of the scale. */
static double logarithm(Value argument, double (*function)(double), const char *name) {
  int64_t bits = value_is_bignum(argument) ? (int64_t)integer_magnitude_bits(argument) : 0;
  int64_t dropped = bits >= DBL_MAX_EXP ? bits - DBL_MANT_DIG : 0;
  double x = value_to_double(dropped ? integer_shift(argument, -dropped) : argument);
  check_domain(x < 0, name);
  return dropped ? function(x) + (double)dropped * function(2) : function(x);
}

static Value math_log(UNUSED Value self, Args args, UNUSED Block block) {
  double result = logarithm(args.values[0], log, "log");
  return value_from_double(args.count == 2 ? result / logarithm(args.values[1], log, "log") : result);
}

static Value math_log2(UNUSED Value self, Value x) { return value_from_double(logarithm(x, log2, "log2")); }
static Value math_log10(UNUSED Value self, Value x) { return value_from_double(logarithm(x, log10, "log10")); }

static Value math_log1p(UNUSED Value self, Value argument) {
  double x = value_to_double(argument);
  check_domain(x < -1, "log1p");
  return value_from_double(isinf(x) ? logarithm(argument, log, "log1p") : log1p(x));
}

static Value math_frexp(UNUSED Value self, Value x) {
  int exponent = 0;
  double fraction = frexp(value_to_double(x), &exponent);
  return ARRAY_OF(value_from_double(fraction), value_from_int(exponent));
}

static Value math_ldexp(UNUSED Value self, Value x, Value exponent) {
  double fraction = value_to_double(x);
  return value_from_double(ldexp(fraction, value_to_int32(exponent)));
}

static Value math_gamma(UNUSED Value self, Value argument) {
  enum { LAST_EXACT_FACTORIAL = 22 };
  double x = value_to_double(argument);
  check_domain(x < 0 && x == floor(x), "gamma");
  if (x != floor(x) || x < 1 || x > LAST_EXACT_FACTORIAL + 1) return value_from_double(tgamma(x));
  double factorial = 1;
  for (int factor = 2; factor < x; factor++) factorial *= factor;
  return value_from_double(factorial);
}

static Value math_lgamma(UNUSED Value self, Value argument) {
  double x = value_to_double(argument);
  check_domain(x == -INFINITY, "lgamma");
  int sign = 1;
  double result = lgamma_r(x, &sign);
  return ARRAY_OF(value_from_double(result), value_from_int(sign));
}

#define AS_ROW(name, is_outside) {#name, .fn1 = math_##name},
static const MethodDef functions[] = {
    {"sqrt", .fn1 = math_sqrt},
    {"cbrt", .fn1 = math_cbrt},
    {"atan2", .fn2 = math_atan2},
    {"hypot", .fn2 = math_hypot},
    {"log", .fn = math_log, .min = 1, .max = 2},
    {"log2", .fn1 = math_log2},
    {"log10", .fn1 = math_log10},
    {"log1p", .fn1 = math_log1p},
    {"frexp", .fn1 = math_frexp},
    {"ldexp", .fn2 = math_ldexp},
    {"gamma", .fn1 = math_gamma},
    {"lgamma", .fn1 = math_lgamma},
    PLAIN_FUNCTIONS(AS_ROW){0},
};

void math_init(void) {
  Class *math = define_module(classes.object, "Math");
  domain_error_class = define_class(math, "DomainError", classes.argument_error);
  define_constant(math, "PI", value_from_double(M_PI));
  define_constant(math, "E", value_from_double(M_E));
  define_module_functions(math, functions);
}
