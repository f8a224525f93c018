/* Ordering by `<=>`, and the half of Comparable that is not in lib/core/comparable.rb.
 *
 * Two fixnums, two floats or two plain Strings are ordered without a call, for as long as their class's `<=>` is the
 * built-in one. */
#include "core/builtin.h"
#include "core/core.h"
#include "object/range.h"

static bool is_plain_string(Value v) { return value_is_heap(v) && value_header(v)->class_id == CLASS_ID_string; }

static Value order_of_doubles(double a, double b) {
  return a < b || a >= b ? value_from_int((a > b) - (a < b)) : VALUE_NIL;
}

Value values_order(Value a, Value b) {
  if (value_is_fixnum(a) && value_is_fixnum(b) && KEEPS_BUILTIN(integer, "<=>"))
    return value_from_int(((int64_t)a > (int64_t)b) - ((int64_t)a < (int64_t)b));
  if (value_is_float(a) && value_is_float(b) && KEEPS_BUILTIN(float_, "<=>"))
    return order_of_doubles(float_value(a), float_value(b));
  if (is_plain_string(a) && is_plain_string(b) && KEEPS_BUILTIN(string, "<=>"))
    return value_from_int(string_compare(a, b));
  return call1(a, SYM("<=>"), b);
}

int64_t double_rank(double d) {
  int64_t magnitude = (int64_t)(double_bits(d) & INT64_MAX);
  return d < 0 ? -magnitude : magnitude;
}

void raise_comparison_failed(Value a, Value b) {
  const char *other = !value_is_heap(b) || value_is_float(b) ? inspect_text(b) : class_text(b);
  raise_error(classes.argument_error, "comparison of %s with %s failed", class_text(a), other);
}

int comparison_sign(Value result, Value a, Value b) {
  if (LIKELY(value_is_fixnum(result))) return (fixnum_value(result) > 0) - (fixnum_value(result) < 0);
  if (value_is_nil(result)) raise_comparison_failed(a, b);
  if (value_is_bignum(result)) return ((Bignum *)result)->size > 0 ? 1 : -1;
  if (value_is_truthy(call1(result, SYM(">"), value_from_int(0)))) return 1;
  return value_is_truthy(call1(result, SYM("<"), value_from_int(0))) ? -1 : 0;
}

int values_compare(Value a, Value b) { return comparison_sign(values_order(a, b), a, b); }

static Value guarded_order(Value a, Value b, bool recursive) { return recursive ? VALUE_NIL : values_order(a, b); }

/* Guarded, because the default `<=>` asks `==`. */
static Value comparable_equal(Value self, Value other) {
  if (self == other) return VALUE_TRUE;
  Value order = guard_recursion(SYM("<=>"), self, other, guarded_order);
  return value_from_bool(!value_is_nil(order) && comparison_sign(order, self, other) == 0);
}

/* Either limit may be nil. */
static Value clamp(Value value, Value min, Value max) {
  if (!value_is_nil(min) && !value_is_nil(max) && values_compare(min, max) > 0)
    raise_error(classes.argument_error, "min argument must be less than or equal to max argument");
  int against_min = value_is_nil(min) ? 1 : values_compare(value, min);
  if (against_min <= 0) return against_min == 0 ? value : min;
  return !value_is_nil(max) && values_compare(value, max) > 0 ? max : value;
}

static Value comparable_clamp(Value self, Args args, UNUSED Block block) {
  if (args.count == 2) return clamp(self, args.values[0], args.values[1]);
  if (!value_is_range(args.values[0]))
    raise_error(classes.type_error, "wrong argument type %s (expected Range)", described_text(args.values[0]));
  const Range *range = as_range(args.values[0]);
  if (!value_is_nil(range->end) && value_is_truthy(range->excludes_end))
    raise_error(classes.argument_error, "cannot clamp with an exclusive range");
  return clamp(self, range->begin, range->end);
}

static Value primitive_is_plain_object(UNUSED Value self, Value v) {
  return value_from_bool(value_has_type(v, TYPE_OBJECT));
}

static Value primitive_comparison_sign(UNUSED Value self, Value result, Value a, Value b) {
  return value_from_int(comparison_sign(result, a, b));
}

static const MethodDef comparable_methods[] = {
    {"==", .fn1 = comparable_equal},
    {"clamp", .fn = comparable_clamp, .min = 1, .max = 2},
    {0},
};

static const MethodDef comparable_primitives[] = {
    {"plain_object?", .fn1 = primitive_is_plain_object, .effects = EFFECTS_LEAF},
    {"comparison_sign", .fn3 = primitive_comparison_sign},
    {0},
};

void comparable_init(void) {
  define_methods(classes.comparable, comparable_methods);
  define_primitives(comparable_primitives);
}
