/* The methods and constants that only Float has. Those it shares with Integer are in operators.c and rounding.c. */
#include <float.h>
#include <math.h>

#include "core/numeric/numeric.h"

static Value float_is_nan(Value self) { return value_from_bool(isnan(float_value(self))); }
static Value float_is_finite(Value self) { return value_from_bool(isfinite(float_value(self))); }
static Value float_is_positive(Value self) { return value_from_bool(float_value(self) > 0); }
static Value float_is_negative(Value self) { return value_from_bool(float_value(self) < 0); }
static Value float_next(Value self) { return value_from_double(nextafter(float_value(self), INFINITY)); }
static Value float_previous(Value self) { return value_from_double(nextafter(float_value(self), -INFINITY)); }
static Value float_to_s(Value self) { return float_to_string(float_value(self)); }
static Value float_coerce(Value self, Value other) { return ARRAY_OF(convert_to_float(other), self); }

static Value float_infinite_sign(Value self) {
  return isinf(float_value(self)) ? value_from_int(float_value(self) < 0 ? -1 : 1) : VALUE_NIL;
}

static Value float_eql(Value self, Value other) {
  return value_from_bool(value_is_float(other) && float_value(self) == float_value(other));
}

static Value float_angle(Value self) {
  if (isnan(float_value(self))) return self;
  return signbit(float_value(self)) ? value_from_double(M_PI) : value_from_int(0);
}

static const MethodDef methods[] = {
    {"nan?", .fn0 = float_is_nan, .effects = EFFECTS_LEAF},
    {"finite?", .fn0 = float_is_finite, .effects = EFFECTS_LEAF},
    {"infinite?", .fn0 = float_infinite_sign, .effects = EFFECTS_LEAF},
    {"positive?", .fn0 = float_is_positive, .effects = EFFECTS_LEAF},
    {"negative?", .fn0 = float_is_negative, .effects = EFFECTS_LEAF},
    {"next_float", .fn0 = float_next, .effects = EFFECTS_LEAF},
    {"prev_float", .fn0 = float_previous, .effects = EFFECTS_LEAF},
    {"eql?", .fn1 = float_eql, .effects = EFFECTS_LEAF},
    {"to_s", .fn0 = float_to_s, .effects = EFFECTS_LEAF},
    {"inspect", .fn0 = float_to_s, .effects = EFFECTS_LEAF},
    {"coerce", .fn1 = float_coerce},
    {"quo", .fn1 = real_divide},
    {"fdiv", .fn1 = real_divide},
    {"angle", .fn0 = float_angle},
    {"arg", .fn0 = float_angle},
    {"phase", .fn0 = float_angle},
    {0},
};

void float_class_init(void) {
  Class *class = classes.float_;
  define_methods(class, methods);
  define_constant(class, "INFINITY", value_from_double(INFINITY));
  define_constant(class, "NAN", value_from_double(NAN));
  define_constant(class, "EPSILON", value_from_double(DBL_EPSILON));
  define_constant(class, "MIN", value_from_double(DBL_MIN));
  define_constant(class, "MAX", value_from_double(DBL_MAX));
  define_constant(class, "RADIX", value_from_int(FLT_RADIX));
  define_constant(class, "MANT_DIG", value_from_int(DBL_MANT_DIG));
  define_constant(class, "DIG", value_from_int(DBL_DIG));
  define_constant(class, "MIN_EXP", value_from_int(DBL_MIN_EXP));
  define_constant(class, "MAX_EXP", value_from_int(DBL_MAX_EXP));
  define_constant(class, "MIN_10_EXP", value_from_int(DBL_MIN_10_EXP));
  define_constant(class, "MAX_10_EXP", value_from_int(DBL_MAX_10_EXP));
}
