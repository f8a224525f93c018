/* A Complex is two "parts": Numerics that are `real?`, of any class, which it works on by sending them operators. */
#ifndef CORE_NUMERIC_COMPLEX_H
#define CORE_NUMERIC_COMPLEX_H
#include "core/numeric/numeric.h"
#include "core/numeric/rational.h"

typedef struct {
  Data data;
  Value real, imaginary;
} Complex;

extern const DataType complex_type;
extern Class *complex_class;

/* complex_new is in object/upcalls.h. */
static inline bool value_is_complex(Value v) { return value_is_data(v, &complex_type); }
static inline Value complex_real(Value v) { return ((Complex *)v)->real; }
static inline Value complex_imaginary(Value v) { return ((Complex *)v)->imaginary; }

/* complex.c */
bool value_can_be_part(Value v);
bool part_is_zero(Value part);
bool part_is_negative(Value part);
Value part_negate(Value part);
Value part_add(Value a, Value b);
Value part_subtract(Value a, Value b);
Value part_multiply(Value a, Value b);

Value complex_from_polar(Value radius, Value angle);
Value complex_abs(Value self);
Value complex_angle(Value self);
Value complex_multiply(Value self, Value other);
Value complex_divide(Value self, Value other);
extern const MethodDef complex_arithmetic_methods[];

/* complex_power.c */
Value complex_power(Value self, Value other);
/* `base` is negative and `exponent` is not a whole number. */
Value complex_power_of_negative(double base, double exponent);
Value complex_square_root(Value number);

/* parsing.c: String#to_c or, with `strict`, Complex(). */
Value complex_parse(Value string, bool strict);
#endif
