/* Numbers, and converting them to and from C's. Fixnums and flonums are handled in line. */
#ifndef RUBY_API_NUMERIC_H
#define RUBY_API_NUMERIC_H

#define RUBY_INTEGER_UNIFICATION 1

/* Fixnums */

#define RUBY_FIXNUM_MAX (LONG_MAX / 2)
#define RUBY_FIXNUM_MIN (LONG_MIN / 2)
#ifndef FIXNUM_MAX
#define FIXNUM_MAX RUBY_FIXNUM_MAX
#define FIXNUM_MIN RUBY_FIXNUM_MIN
#endif
#define RB_POSFIXABLE(n) ((n) < RUBY_FIXNUM_MAX + 1)
#define RB_NEGFIXABLE(n) ((n) >= RUBY_FIXNUM_MIN)
#define RB_FIXABLE(n) (RB_POSFIXABLE(n) && RB_NEGFIXABLE(n))
#define POSFIXABLE RB_POSFIXABLE
#define NEGFIXABLE RB_NEGFIXABLE
#define FIXABLE RB_FIXABLE

/* A constant expression, so that it may label a `case` or initialise a static. */
#define RB_INT2FIX(n) ((VALUE)(long)(n) << 1 | 1)
#define INT2FIX RB_INT2FIX
#define RB_LONG2FIX RB_INT2FIX
#define LONG2FIX RB_INT2FIX
#define RB_CHR2FIX(c) RB_INT2FIX((unsigned char)(c))
#define CHR2FIX RB_CHR2FIX

static inline long rb_fix2long(VALUE fixnum) { return (long)fixnum >> 1; }
static inline unsigned long rb_fix2ulong(VALUE fixnum) { return (unsigned long)rb_fix2long(fixnum); }
#define RB_FIX2LONG rb_fix2long
#define FIX2LONG rb_fix2long
#define RB_FIX2ULONG rb_fix2ulong
#define FIX2ULONG rb_fix2ulong

/* From C */

VALUE rb_int2inum(intptr_t n);
VALUE rb_uint2inum(uintptr_t n);
VALUE rb_ll2inum(long long n);
VALUE rb_ull2inum(unsigned long long n);
/* Every Integer has one form, so these two give a fixnum when that can hold it. */
VALUE rb_int2big(intptr_t n);
VALUE rb_uint2big(uintptr_t n);
#define rb_int_new rb_int2inum
#define rb_uint_new rb_uint2inum

static inline VALUE rb_long2num_inline(long n) { return RB_FIXABLE(n) ? RB_INT2FIX(n) : rb_int2inum(n); }
static inline VALUE rb_ulong2num_inline(unsigned long n) {
  return n <= (unsigned long)RUBY_FIXNUM_MAX ? RB_INT2FIX(n) : rb_uint2inum(n);
}
static inline VALUE rb_int2num_inline(int n) { return RB_INT2FIX(n); }
static inline VALUE rb_uint2num_inline(unsigned int n) { return RB_INT2FIX(n); }
/* A hash code, less the bits that a fixnum has no room for. */
static inline VALUE RB_ST2FIX(unsigned long code) {
  return RB_INT2FIX((long)code > 0 ? (long)code & RUBY_FIXNUM_MAX : (long)code | RUBY_FIXNUM_MIN);
}
#define ST2FIX RB_ST2FIX

#define RB_INT2NUM rb_int2num_inline
#define INT2NUM rb_int2num_inline
#define RB_UINT2NUM rb_uint2num_inline
#define UINT2NUM rb_uint2num_inline
#define RB_LONG2NUM rb_long2num_inline
#define LONG2NUM rb_long2num_inline
#define RB_ULONG2NUM rb_ulong2num_inline
#define ULONG2NUM rb_ulong2num_inline
#define RB_LL2NUM rb_long2num_inline
#define LL2NUM rb_long2num_inline
#define RB_ULL2NUM rb_ulong2num_inline
#define ULL2NUM rb_ulong2num_inline

/* To C. These call `to_int`, and raise TypeError or RangeError. An unsigned type also takes the negative numbers that
 * its signed twin does. */

long rb_num2long(VALUE number);
unsigned long rb_num2ulong(VALUE number);
long long rb_num2ll(VALUE number);
unsigned long long rb_num2ull(VALUE number);
long rb_num2int(VALUE number);
long rb_fix2int(VALUE number);
unsigned long rb_num2uint(VALUE number);
unsigned long rb_fix2uint(VALUE number);
short rb_num2short(VALUE number);
short rb_fix2short(VALUE number);
unsigned short rb_num2ushort(VALUE number);
unsigned short rb_fix2ushort(VALUE number);
VALUE rb_num2fix(VALUE number);
/* A String's first byte, or an Integer's lowest. */
char rb_num2char(VALUE string_or_number);
RUTILE_NORETURN void rb_out_of_int(long n);

static inline long rb_num2long_inline(VALUE v) { return RB_FIXNUM_P(v) ? rb_fix2long(v) : rb_num2long(v); }
static inline unsigned long rb_num2ulong_inline(VALUE v) { return RB_FIXNUM_P(v) ? rb_fix2ulong(v) : rb_num2ulong(v); }
static inline long long rb_num2ll_inline(VALUE v) { return RB_FIXNUM_P(v) ? rb_fix2long(v) : rb_num2ll(v); }
static inline unsigned long long rb_num2ull_inline(VALUE v) { return RB_FIXNUM_P(v) ? rb_fix2ulong(v) : rb_num2ull(v); }
static inline int rb_num2int_inline(VALUE v) {
  return (int)(RB_FIXNUM_P(v) && rb_fix2long(v) == (int)rb_fix2long(v) ? rb_fix2long(v) : rb_num2int(v));
}
static inline unsigned int rb_num2uint_inline(VALUE v) { return (unsigned int)rb_num2uint(v); }
static inline int rb_long2int_inline(long n) {
  if (n != (int)n) rb_out_of_int(n);
  return (int)n;
}
#define rb_long2int rb_long2int_inline

#define RB_NUM2LONG rb_num2long_inline
#define NUM2LONG rb_num2long_inline
#define RB_NUM2ULONG rb_num2ulong_inline
#define NUM2ULONG rb_num2ulong_inline
#define RB_NUM2LL rb_num2ll_inline
#define NUM2LL rb_num2ll_inline
#define RB_NUM2ULL rb_num2ull_inline
#define NUM2ULL rb_num2ull_inline
#define RB_NUM2INT rb_num2int_inline
#define NUM2INT rb_num2int_inline
#define RB_FIX2INT rb_num2int_inline
#define FIX2INT rb_num2int_inline
#define RB_NUM2UINT rb_num2uint_inline
#define NUM2UINT rb_num2uint_inline
#define RB_FIX2UINT rb_num2uint_inline
#define FIX2UINT rb_num2uint_inline
#define RB_NUM2SHORT rb_num2short
#define NUM2SHORT rb_num2short
#define RB_FIX2SHORT rb_num2short
#define FIX2SHORT rb_num2short
#define RB_NUM2USHORT rb_num2ushort
#define NUM2USHORT rb_num2ushort
#define RB_NUM2CHR rb_num2char
#define NUM2CHR rb_num2char

/* The system's types */

#define SIZET2NUM ULONG2NUM
#define NUM2SIZET NUM2ULONG
#define SSIZET2NUM LONG2NUM
#define NUM2SSIZET NUM2LONG
#define OFFT2NUM LONG2NUM
#define NUM2OFFT NUM2LONG
#define TIMET2NUM LONG2NUM
#define NUM2TIMET NUM2LONG
#define PIDT2NUM INT2NUM
#define NUM2PIDT NUM2INT
#define UIDT2NUM UINT2NUM
#define NUM2UIDT NUM2UINT
#define GIDT2NUM UINT2NUM
#define NUM2GIDT NUM2UINT
#define MODET2NUM UINT2NUM
#define NUM2MODET NUM2UINT
#define DEVT2NUM ULONG2NUM
#define NUM2DEVT NUM2ULONG
#define RLIM2NUM ULONG2NUM
#define NUM2RLIM NUM2ULONG
#define CLOCKID2NUM INT2NUM
#define NUM2CLOCKID NUM2INT
#define RB_SIZE2NUM SIZET2NUM
#define RB_NUM2SIZE NUM2SIZET
#define RB_SSIZE2NUM SSIZET2NUM
#define RB_NUM2SSIZE NUM2SSIZET

/* Floats */

VALUE rb_float_new(double d);
double rb_float_value(VALUE number);
double rb_num2dbl(VALUE number);
VALUE rb_Float(VALUE value);
VALUE rb_to_float(VALUE number);
VALUE rb_check_to_float(VALUE number);
VALUE rb_dbl_cmp(double a, double b);
double rb_cstr_to_dbl(const char *text, int is_strict);
double rb_str_to_dbl(VALUE string, int is_strict);
#define DBL2NUM rb_float_new
#define NUM2DBL rb_num2dbl
#define RFLOAT_VALUE rb_float_value
#define rb_float_new_in_heap rb_float_new

/* Any number */

VALUE rb_Integer(VALUE value);
VALUE rb_to_int(VALUE value);
VALUE rb_check_to_int(VALUE value);
VALUE rb_check_to_integer(VALUE value, const char *method);
VALUE rb_num_coerce_bin(VALUE a, VALUE b, ID operation);
VALUE rb_num_coerce_bit(VALUE a, VALUE b, ID operation);
VALUE rb_num_coerce_cmp(VALUE a, VALUE b, ID operation);
VALUE rb_num_coerce_relop(VALUE a, VALUE b, ID operation);
RUTILE_NORETURN void rb_num_zerodiv(void);
/* The sign of what `a <=> b` returned. Raises on nil. */
int rb_cmpint(VALUE order, VALUE a, VALUE b);
RUTILE_NORETURN void rb_cmperr(VALUE a, VALUE b);

/* Rationals and complex numbers */

VALUE rb_Rational(VALUE numerator, VALUE denominator);
VALUE rb_rational_new(VALUE numerator, VALUE denominator);
VALUE rb_rational_raw(VALUE numerator, VALUE denominator);
VALUE rb_rational_num(VALUE rational);
VALUE rb_rational_den(VALUE rational);
VALUE rb_flt_rationalize(VALUE number);
VALUE rb_flt_rationalize_with_prec(VALUE number, VALUE tolerance);
#define rb_Rational1(n) rb_Rational((n), INT2FIX(1))
#define rb_Rational2 rb_Rational
#define rb_rational_new1(n) rb_rational_new((n), INT2FIX(1))
#define rb_rational_new2 rb_rational_new
#define rb_rational_raw1(n) rb_rational_raw((n), INT2FIX(1))
#define rb_rational_raw2 rb_rational_raw

VALUE rb_Complex(VALUE real, VALUE imaginary);
VALUE rb_complex_new(VALUE real, VALUE imaginary);
VALUE rb_complex_new_polar(VALUE radius, VALUE angle);
VALUE rb_dbl_complex_new(double real, double imaginary);
VALUE rb_complex_real(VALUE number);
VALUE rb_complex_imag(VALUE number);
VALUE rb_complex_abs(VALUE number);
VALUE rb_complex_arg(VALUE number);
VALUE rb_complex_conjugate(VALUE number);
VALUE rb_complex_uminus(VALUE number);
VALUE rb_complex_plus(VALUE a, VALUE b);
VALUE rb_complex_minus(VALUE a, VALUE b);
VALUE rb_complex_mul(VALUE a, VALUE b);
VALUE rb_complex_div(VALUE a, VALUE b);
VALUE rb_complex_pow(VALUE a, VALUE b);
#define rb_Complex1(n) rb_Complex((n), INT2FIX(0))
#define rb_Complex2 rb_Complex
#define rb_complex_new1(n) rb_complex_new((n), INT2FIX(0))
#define rb_complex_new2 rb_complex_new
#define rb_complex_raw rb_complex_new
#define rb_complex_raw1 rb_complex_new1
#define rb_complex_raw2 rb_complex_new

/* Random numbers. The first two are from the default generator. */

unsigned int rb_genrand_int32(void);
double rb_genrand_real(void);
unsigned long rb_genrand_ulong_limited(unsigned long limit);
unsigned int rb_random_int32(VALUE generator);
double rb_random_real(VALUE generator);
unsigned long rb_random_ulong_limited(VALUE generator, unsigned long limit);
VALUE rb_random_bytes(VALUE generator, long count);
#endif
