/* Arithmetic on Integers of any size. Every operand is a fixnum or a Bignum, and no method is called. */
#ifndef CORE_NUMERIC_INTEGER_H
#define CORE_NUMERIC_INTEGER_H
#include "core/core.h"

int integer_sign(Value n);
static inline bool integer_is_odd(Value n) { return integer_low_bits(n) & 1; }
/* Of the absolute value: 0 for 0. */
uint64_t integer_magnitude_bits(Value n);

/* These answer -1, 0 or 1. The comparison with a double, which is not NaN, is exact. */
int integer_compare(Value a, Value b);
int integer_compare_double(Value n, double d);

Value integer_negate(Value n);
static inline Value integer_abs(Value n) { return integer_sign(n) < 0 ? integer_negate(n) : n; }
Value integer_add(Value a, Value b);
Value integer_subtract(Value a, Value b);
Value integer_multiply(Value a, Value b);
/* These round the quotient down, but integer_remainder toward zero. They raise ZeroDivisionError. */
Value integer_divide(Value a, Value b);
Value integer_modulo(Value a, Value b);
Value integer_remainder(Value a, Value b);
/* The exponents are not negative. */
Value integer_power(Value base, Value exponent);
Value integer_power_modulo(Value base, Value exponent, Value modulus);
Value integer_gcd(Value a, Value b);
Value integer_square_root(Value n);

Value integer_and(Value a, Value b);
Value integer_or(Value a, Value b);
Value integer_xor(Value a, Value b);
/* Left, or right if `count` is negative. */
Value integer_shift(Value n, int64_t count);
/* In two's complement. */
bool integer_bit(Value n, uint64_t index);

/* These two give the nearest double. `denominator` is not 0. */
double integer_to_double(Value n);
double integer_ratio_to_double(Value numerator, Value denominator);
/* Truncates. Raises FloatDomainError. */
Value integer_from_double(double d);
/* `digits` has only digits of `base`, which is from 2 to 36, and ends with a NUL. */
Value integer_from_digits(const char *digits, int base);

NORETURN void raise_zero_division(void);
#endif
