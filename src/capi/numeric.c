/* Numbers for extensions: converting to and from C's, coercing, Rational, Complex and Random. */
#include <math.h>

#include "capi/data.h"
#include "core/numeric/complex.h"

VALUE rb_int2inum(intptr_t n) { return integer_from_int64(n); }
VALUE rb_uint2inum(uintptr_t n) { return integer_from_uint64(n); }
VALUE rb_ll2inum(long long n) { return integer_from_int64(n); }
VALUE rb_ull2inum(unsigned long long n) { return integer_from_uint64(n); }
VALUE rb_int2big(intptr_t n) { return integer_from_int64(n); }
VALUE rb_uint2big(uintptr_t n) { return integer_from_uint64(n); }

/* To C's integers */

typedef struct {
  uint64_t bits;
  bool is_negative;
} Wide;

/* From the least signed word to the greatest unsigned one. */
static Wide to_wide(Value number, const char *type) {
  if (value_is_fixnum(number)) return (Wide){fixnum_value(number), fixnum_value(number) < 0};
  bool is_large_float = value_is_float(number) && float_value(number) >= 0x1p63 && float_value(number) < 0x1p64;
  if (value_is_float(number) && !is_large_float) return (Wide){value_to_index(number), float_value(number) <= -1};
  Value integer = value_to_integer(number);
  Wide wide = {integer_low_bits(integer), integer_sign(integer) < 0};
  if (integer_magnitude_bits(integer) > 64)
    raise_error(classes.range_error, "bignum too big to convert into '%s'", type);
  if (wide.is_negative && (int64_t)wide.bits >= 0) raise_error(classes.range_error, "bignum out of range of %s", type);
  return wide;
}

static NORETURN void raise_out_of(Wide n, const char *type) {
  if (n.is_negative) raise_error(classes.range_error, "integer %ld too small to convert to '%s'", (long)n.bits, type);
  raise_error(classes.range_error, "integer %lu too big to convert to '%s'", (unsigned long)n.bits, type);
}

static uint64_t within(Wide n, int64_t least, uint64_t most, const char *type) {
  if (n.is_negative ? (int64_t)n.bits < least : n.bits > most) raise_out_of(n, type);
  return n.bits;
}

static Wide from_signed(int64_t n) { return (Wide){n, n < 0}; }

static void refuse_non_number(Value v) {
  if (value_is_nil(v)) raise_error(classes.type_error, "no implicit conversion from nil");
  if (value_is_string(v)) raise_error(classes.type_error, "no implicit conversion from string");
  if (v == VALUE_TRUE || v == VALUE_FALSE) raise_error(classes.type_error, "no implicit conversion from boolean");
}

long rb_num2long(VALUE number) { return value_to_index(number); }
unsigned long rb_num2ulong(VALUE number) { return to_wide(number, "unsigned long").bits; }
long rb_num2int(VALUE number) { return value_to_int32(number); }
long rb_fix2int(VALUE number) { return value_to_int32(number); }
unsigned long rb_fix2uint(VALUE number) { return rb_num2uint(number); }
short rb_fix2short(VALUE number) { return rb_num2short(number); }
unsigned short rb_fix2ushort(VALUE number) { return rb_num2ushort(number); }
void rb_out_of_int(long n) { raise_out_of(from_signed(n), "int"); }

long long rb_num2ll(VALUE number) {
  refuse_non_number(number);
  Wide wide = to_wide(number, "long long");
  if (!wide.is_negative && wide.bits > LLONG_MAX)
    raise_error(classes.range_error, "bignum too big to convert into 'long long'");
  return (long long)wide.bits;
}

unsigned long long rb_num2ull(VALUE number) { return to_wide(number, "unsigned long long").bits; }

unsigned long rb_num2uint(VALUE number) {
  return within(to_wide(number, "unsigned long"), INT_MIN, UINT_MAX, "unsigned int");
}

short rb_num2short(VALUE number) {
  return (short)within(from_signed(rb_num2long(number)), SHRT_MIN, SHRT_MAX, "short");
}

unsigned short rb_num2ushort(VALUE number) {
  return (unsigned short)within(to_wide(number, "unsigned long"), SHRT_MIN, USHRT_MAX, "unsigned short");
}

char rb_num2char(VALUE v) {
  return value_is_string(v) && string_bytesize(v) ? *string_bytes(v) : (char)value_to_int32(v);
}

VALUE rb_num2fix(VALUE number) {
  long n = rb_num2long(number);
  if (!fixnum_fits(n)) raise_error(classes.range_error, "integer %ld out of range of fixnum", n);
  return value_from_int(n);
}

/* Floats */

VALUE rb_float_new(double d) { return value_from_double(d); }
double rb_float_value(VALUE number) { return float_value(number); }
VALUE rb_Float(VALUE value) { return convert_to_float(value); }
VALUE rb_to_float(VALUE number) { return value_from_double(value_to_double(number)); }
double rb_str_to_dbl(VALUE string, int is_strict) { return float_parse(value_to_str(string), is_strict); }
double rb_cstr_to_dbl(const char *text, int is_strict) {
  return text ? float_parse(string_from_text(text), is_strict) : 0;
}
VALUE rb_dbl_cmp(double a, double b) { return isunordered(a, b) ? VALUE_NIL : value_from_int((a > b) - (a < b)); }

VALUE rb_check_to_float(VALUE number) {
  if (!value_is_kind_of(number, classes.numeric)) return VALUE_NIL;
  Value answer = value_is_float(number) ? number : call_if_responds(number, SYM("to_f"), NO_ARGS);
  return value_is_float(answer) ? answer : VALUE_NIL;
}

double rb_num2dbl(VALUE number) { return double_by_to_f(number); }

/* Any number */

#define CALL_KERNEL(name, ...) CALL(rb_mKernel, name, ARGS(__VA_ARGS__))

static Value integer_by(Value value, Symbol method) {
  Value answer = value_is_integer(value) ? value : call_if_responds(value, method, NO_ARGS);
  return value_is_integer(answer) ? answer : VALUE_NIL;
}

VALUE rb_Integer(VALUE value) { return value_is_integer(value) ? value : CALL_KERNEL("Integer", value); }
VALUE rb_to_int(VALUE value) { return value_to_integer(value); }
VALUE rb_check_to_int(VALUE value) { return integer_by(value, SYM("to_int")); }
VALUE rb_check_to_integer(VALUE value, const char *method) { return integer_by(value, symbol_from_text(method)); }
VALUE rb_num_coerce_bin(VALUE a, VALUE b, ID operation) { return coerce_and_call(a, symbol_from_id(operation), b); }
VALUE rb_num_coerce_bit(VALUE a, VALUE b, ID operation) {
  return coerce_and_call_bitwise(a, symbol_from_id(operation), b);
}
VALUE rb_num_coerce_cmp(VALUE a, VALUE b, ID operation) { return coerce_and_compare(a, symbol_from_id(operation), b); }

VALUE rb_num_coerce_relop(VALUE a, VALUE b, ID operation) {
  Value answer = rb_num_coerce_cmp(a, b, operation);
  if (value_is_nil(answer)) raise_comparison_failed(a, b);
  return answer;
}

void rb_num_zerodiv(void) { raise_zero_division(); }
int rb_cmpint(VALUE order, VALUE a, VALUE b) { return comparison_sign(order, a, b); }
void rb_cmperr(VALUE a, VALUE b) { raise_comparison_failed(a, b); }

/* Rationals and complex numbers */

VALUE rb_Rational(VALUE numerator, VALUE denominator) { return CALL_KERNEL("Rational", numerator, denominator); }
VALUE rb_rational_raw(VALUE numerator, VALUE denominator) { return rb_rational_new(numerator, denominator); }
VALUE rb_rational_num(VALUE rational) { return exact_numerator(rational); }
VALUE rb_rational_den(VALUE rational) { return exact_denominator(rational); }
VALUE rb_flt_rationalize(VALUE number) { return CALL(number, "rationalize", NO_ARGS); }

VALUE rb_flt_rationalize_with_prec(VALUE number, VALUE tolerance) {
  return CALL(number, "rationalize", ARGS(tolerance));
}

VALUE rb_rational_new(VALUE numerator, VALUE denominator) {
  return rational_new(value_to_integer(numerator), value_to_integer(denominator));
}

VALUE rb_Complex(VALUE real, VALUE imaginary) { return CALL_KERNEL("Complex", real, imaginary); }
VALUE rb_complex_new(VALUE real, VALUE imaginary) { return complex_new(real, imaginary); }
VALUE rb_complex_new_polar(VALUE radius, VALUE angle) { return complex_from_polar(radius, angle); }
VALUE rb_dbl_complex_new(double real, double imaginary) { return complex_new(DBL2NUM(real), DBL2NUM(imaginary)); }
VALUE rb_complex_real(VALUE number) { return complex_real(number); }
VALUE rb_complex_imag(VALUE number) { return complex_imaginary(number); }
VALUE rb_complex_abs(VALUE number) { return complex_abs(number); }
VALUE rb_complex_arg(VALUE number) { return complex_angle(number); }
VALUE rb_complex_conjugate(VALUE number) { return CALL(number, "conjugate", NO_ARGS); }
VALUE rb_complex_uminus(VALUE number) { return CALL(number, "-@", NO_ARGS); }
VALUE rb_complex_plus(VALUE a, VALUE b) { return CALL(a, "+", ARGS(b)); }
VALUE rb_complex_minus(VALUE a, VALUE b) { return CALL(a, "-", ARGS(b)); }
VALUE rb_complex_mul(VALUE a, VALUE b) { return complex_multiply(a, b); }
VALUE rb_complex_div(VALUE a, VALUE b) { return complex_divide(a, b); }
VALUE rb_complex_pow(VALUE a, VALUE b) { return complex_power(a, b); }

/* Random numbers */

unsigned long rb_random_ulong_limited(VALUE generator, unsigned long limit) {
  Value drawn = value_to_integer(call1(generator, SYM("rand"), integer_add(ULONG2NUM(limit), value_from_int(1))));
  if (integer_sign(drawn) < 0 || integer_compare(drawn, ULONG2NUM(limit)) > 0)
    raise_error(classes.range_error, "random number too %s %s", integer_sign(drawn) < 0 ? "small" : "big",
                inspect_text(drawn));
  return integer_low_bits(drawn);
}

unsigned int rb_random_int32(VALUE generator) { return rb_random_ulong_limited(generator, UINT32_MAX); }
double rb_random_real(VALUE generator) { return rb_num2dbl(call0(generator, SYM("rand"))); }
VALUE rb_random_bytes(VALUE generator, long count) { return call1(generator, SYM("bytes"), LONG2NUM(count)); }
unsigned int rb_genrand_int32(void) { return rb_random_int32(rb_cRandom); }
double rb_genrand_real(void) { return rb_random_real(rb_cRandom); }
unsigned long rb_genrand_ulong_limited(unsigned long limit) { return rb_random_ulong_limited(rb_cRandom, limit); }
