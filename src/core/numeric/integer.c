/* Integers of any size, over GMP.
 *
 * Operands are lent to GMP as read-only views. Sums, products and left shifts are written straight into the
 * collected heap. Other results pass through one scratch number that is never freed, so a raise leaks nothing.
 * Hash mixers and modular products stay within two limbs and never go below zero, so those do without GMP.
 * Every result is normalised: what fits a fixnum is one. */
#include "core/numeric/integer.h"

#include <float.h>
#include <math.h>

#include "core/numeric/gmp_work.h"
#include "vm/unwind.h"

_Static_assert(sizeof(mp_limb_t) == sizeof(uint64_t), "a Bignum's limbs are GMP's");

enum {
  LIMB_BITS = 64,
  MAX_INLINE_LIMBS = (HEAP_MAX_QUICK_SIZE - sizeof(Bignum)) / sizeof(uint64_t),
  MAX_LIMBS = 1 << 29,      /* GMP aborts at four times this. */
  KEPT_SCRATCH_LIMBS = 4096 /* A larger scratch number is given back once it has been copied. */
};

#define MAX_POWER_BITS ((uint64_t)1 << 34)

/* Representation */

typedef struct {
  __mpz_struct number;
  mp_limb_t limb; /* A fixnum's magnitude. */
} View;

static uint64_t magnitude(int64_t n) { return n < 0 ? -(uint64_t)n : (uint64_t)n; }

static inline mpz_srcptr view_in(View *view, Value n) {
  bool is_small = value_is_fixnum(n);
  view->limb = magnitude(fixnum_value(n));
  view->number = (__mpz_struct){._mp_size = is_small ? integer_sign(n) : (int)((Bignum *)n)->size,
                                ._mp_d = is_small ? &view->limb : ((Bignum *)n)->limbs};
  return &view->number;
}

/* Valid to the end of the enclosing block. */
#define VIEW(n) view_in(&(View){0}, n)

static inline Bignum *bignum_allocate(size_t limbs) {
  if (limbs > MAX_LIMBS) raise_error(classes.no_memory_error, "failed to allocate memory");
  size_t bytes = limbs * sizeof(uint64_t);
  bool is_inline = limbs <= MAX_INLINE_LIMBS;
  Bignum *number = object_allocate(classes.integer, TYPE_BIGNUM, sizeof(Bignum) + (is_inline ? bytes : 0));
  number->header.flags |= FLAG_FROZEN;
  number->limbs = is_inline ? (uint64_t *)(number + 1) : heap_allocate(SPACE_BYTES, bytes);
  return number;
}

static bool limb_fits_fixnum(uint64_t limb, bool negative) { return limb <= (uint64_t)FIXNUM_MAX + negative; }

static Value bignum_finish(Bignum *number, size_t limbs, bool negative) {
  while (limbs > 1 && number->limbs[limbs - 1] == 0) limbs--;
  uint64_t low = number->limbs[0];
  if (limbs == 1 && limb_fits_fixnum(low, negative)) return value_from_int(negative ? -(int64_t)low : (int64_t)low);
  number->size = negative ? -(int64_t)limbs : (int64_t)limbs;
  return (Value)number;
}

static Value integer_from_limbs(const uint64_t *limbs, size_t count, bool negative) {
  if (count == 0) return value_from_int(0);
  if (count == 1 && limbs[0] <= FIXNUM_MAX) return value_from_int(negative ? -(int64_t)limbs[0] : (int64_t)limbs[0]);
  Bignum *number = bignum_allocate(count);
  memcpy(number->limbs, limbs, count * sizeof(uint64_t));
  return bignum_finish(number, count, negative);
}

typedef __uint128_t Wide;

/* False if `n` is negative or has more than two limbs. */
static ALWAYS_INLINE bool find_wide(Value n, Wide *wide) {
  if (value_is_fixnum(n)) {
    *wide = (uint64_t)fixnum_value(n);
    return fixnum_value(n) >= 0;
  }
  const Bignum *number = (Bignum *)n;
  *wide = number->size == 2 ? (Wide)number->limbs[1] << LIMB_BITS | number->limbs[0] : number->limbs[0];
  return number->size == 1 || number->size == 2;
}

static ALWAYS_INLINE bool find_wides(Value a, Value b, Wide *x, Wide *y) { return find_wide(a, x) && find_wide(b, y); }

static Value integer_from_wide(Wide n) {
  if (n <= FIXNUM_MAX) return value_from_int((int64_t)n);
  Bignum *number = bignum_allocate(2);
  number->limbs[0] = (uint64_t)n;
  number->limbs[1] = (uint64_t)(n >> LIMB_BITS);
  number->size = n >> LIMB_BITS ? 2 : 1;
  return (Value)number;
}

static Value copy_scratch(UNUSED void *data) {
  mpz_ptr number = gmp_scratch();
  return integer_from_limbs(mpz_limbs_read(number), mpz_size(number), mpz_sgn(number) < 0);
}

static void shrink_scratch(UNUSED void *data) { mpz_realloc2(gmp_scratch(), LIMB_BITS); }

static Value take_scratch(void) {
  return gmp_scratch()->_mp_alloc > KEPT_SCRATCH_LIMBS ? ensure(copy_scratch, shrink_scratch, NULL)
                                                       : copy_scratch(NULL);
}

static size_t limbs_of(Value n) { return value_is_fixnum(n) ? 1 : magnitude(((Bignum *)n)->size); }

static NOINLINE Value apply(void (*operation)(mpz_ptr, mpz_srcptr, mpz_srcptr), Value a, Value b) {
  GMP_WORK(limbs_of(a) + limbs_of(b), operation(gmp_scratch(), VIEW(a), VIEW(b)));
  return take_scratch();
}

static bool both_fixnums(Value a, Value b) { return value_is_fixnum(a & b); }
static int sign_of(int64_t n) { return (n > 0) - (n < 0); }

/* Conversions */

Value integer_from_int64(int64_t n) {
  return LIKELY(fixnum_fits(n)) ? value_from_int(n) : integer_from_limbs(&(uint64_t){magnitude(n)}, 1, n < 0);
}

Value integer_from_uint64(uint64_t n) { return integer_from_wide(n); }

Value integer_from_words(const uint32_t *little_endian_words, size_t count, bool negative) {
  GMP_WORK(count / 2, mpz_import(gmp_scratch(), count, -1, sizeof(uint32_t), 0, 0, little_endian_words));
  if (negative) mpz_neg(gmp_scratch(), gmp_scratch());
  return take_scratch();
}

Value integer_from_digits(const char *digits, int base) {
  GMP_WORK(strlen(digits) / sizeof(uint64_t), mpz_set_str(gmp_scratch(), digits, base));
  return take_scratch();
}

Value integer_from_double(double d) {
  if (LIKELY(fabs(d) < 0x1p62)) return value_from_int((int64_t)d);
  if (!isfinite(d)) raise_error(classes.float_domain_error, "%s", string_bytes(float_to_string(d)));
  mpz_set_d(gmp_scratch(), d);
  return take_scratch();
}

uint64_t integer_low_bits(Value integer) {
  if (value_is_fixnum(integer)) return fixnum_value(integer);
  const Bignum *number = (Bignum *)integer;
  return number->size < 0 ? -number->limbs[0] : number->limbs[0];
}

static int decimal_length(uint64_t n) {
  int length = 1;
  for (; n >= 10000; n /= 10000) length += 4;
  return length + (n >= 10) + (n >= 100) + (n >= 1000);
}

/* Two digits at a time, since each division waits for the one before. */
static Value decimal_string(int64_t n) {
  uint64_t rest = magnitude(n);
  String *string = string_for_ascii(decimal_length(rest) + (n < 0), ENCODING_US_ASCII);
  char *start = string->bytes, *at = start + string->size;
  *start = '-';
  for (; rest >= 100; rest /= 100) {
    uint32_t pair = rest % 100;
    *--at = (char)('0' + pair % 10);
    *--at = (char)('0' + pair / 10);
  }
  *--at = (char)('0' + (uint32_t)rest % 10);
  if (rest >= 10) *--at = (char)('0' + (uint32_t)rest / 10);
  return (Value)string;
}

static Value fixnum_to_string(int64_t n, int base) {
  char text[LIMB_BITS + 1];
  char *end = text + sizeof text, *start = end;
  uint64_t rest = magnitude(n);
  do {
    uint64_t quotient = base & (base - 1) ? rest / base : rest >> __builtin_ctz(base);
    *--start = "0123456789abcdefghijklmnopqrstuvwxyz"[rest - quotient * base];
    rest = quotient;
  } while (rest);
  if (n < 0) *--start = '-';
  return string_new(start, end - start, ENCODING_US_ASCII);
}

Value integer_to_string(Value integer, int base) {
  if (value_is_fixnum(integer) && base == 10) return decimal_string(fixnum_value(integer));
  if (base < 2 || base > 36) raise_error(classes.argument_error, "invalid radix %d", base);
  if (value_is_fixnum(integer)) return fixnum_to_string(fixnum_value(integer), base);
  int64_t room = (int64_t)mpz_sizeinbase(VIEW(integer), base) + 1;
  Value string = string_with_capacity(room, ENCODING_US_ASCII);
  char *text = string_writable(string, room);
  GMP_WORK(limbs_of(integer), mpz_get_str(text, base, VIEW(integer)));
  string_set_bytesize(string, (int64_t)strlen(text));
  return string;
}

/* `number` times two to the `scale`. `inexact` says that the true magnitude is a little more. */
static double nearest_double(mpz_srcptr number, int64_t scale, bool inexact) {
  int64_t bits = (int64_t)mpz_sizeinbase(number, 2);
  if (bits + scale > DBL_MAX_EXP) return mpz_sgn(number) * HUGE_VAL;
  int64_t dropped = max_int(bits - DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG - scale);
  if (dropped > bits) return mpz_sgn(number) * 0.0;
  /* The bits that are kept, and one more that is worth half of the last. */
  size_t limb = (dropped - 1) / LIMB_BITS;
  __uint128_t window = (__uint128_t)mpz_getlimbn(number, (mp_size_t)limb + 1) << LIMB_BITS;
  uint64_t top = (window | mpz_getlimbn(number, (mp_size_t)limb)) >> (dropped - 1) % LIMB_BITS;
  bool above_half = inexact || (int64_t)mpz_scan1(number, 0) < dropped - 1;
  uint64_t kept = (top >> 1) + ((top & 1) && (above_half || (top & 2)));
  return mpz_sgn(number) * ldexp((double)kept, (int)(dropped + scale));
}

double integer_to_double(Value n) {
  return value_is_fixnum(n) ? (double)fixnum_value(n) : nearest_double(VIEW(n), 0, false);
}

/* Leaves the quotient in the scratch number, and says whether it is exact. */
static bool divide_scaled(mpz_srcptr numerator, int64_t scale, mpz_srcptr denominator) {
  mpz_mul_2exp(gmp_scratch(), numerator, scale);
  bool is_exact = mpz_divisible_p(gmp_scratch(), denominator);
  mpz_tdiv_q(gmp_scratch(), gmp_scratch(), denominator);
  return is_exact;
}

double integer_ratio_to_double(Value numerator, Value denominator) {
  int64_t top = (int64_t)integer_magnitude_bits(numerator), bottom = (int64_t)integer_magnitude_bits(denominator);
  if (top == 0 || max_int(top, bottom) <= DBL_MANT_DIG) {
    return integer_to_double(numerator) / integer_to_double(denominator);
  }
  int64_t scale = max_int(0, bottom - top + LIMB_BITS);
  bool inexact;
  GMP_WORK(max_int(top, bottom) / LIMB_BITS, inexact = !divide_scaled(VIEW(numerator), scale, VIEW(denominator)));
  return nearest_double(gmp_scratch(), -scale, inexact);
}

/* Comparing */

int integer_sign(Value n) { return sign_of(value_is_fixnum(n) ? fixnum_value(n) : ((Bignum *)n)->size); }

uint64_t integer_magnitude_bits(Value n) {
  mpz_srcptr number = VIEW(n);
  size_t size = mpz_size(number);
  return size ? size * LIMB_BITS - __builtin_clzll(number->_mp_d[size - 1]) : 0;
}

int integer_compare(Value a, Value b) {
  return sign_of(both_fixnums(a, b) ? fixnum_value(a) - fixnum_value(b) : mpz_cmp(VIEW(a), VIEW(b)));
}

int integer_compare_double(Value n, double d) {
  if (value_is_fixnum(n) && magnitude(fixnum_value(n)) >> DBL_MANT_DIG == 0) {
    double exact = (double)fixnum_value(n);
    return (exact > d) - (exact < d);
  }
  return sign_of(mpz_cmp_d(VIEW(n), d));
}

/* Arithmetic */

Value integer_negate(Value n) { return integer_subtract(value_from_int(0), n); }

/* The sum of the magnitudes of `large` and `small` or, with `subtract`, their difference. */
static Value combine_magnitudes(mpz_srcptr large, mpz_srcptr small, bool subtract, bool negative) {
  mp_size_t size = (mp_size_t)mpz_size(large), small_size = (mp_size_t)mpz_size(small);
  Bignum *result = bignum_allocate(size + 1);
  const mp_limb_t *limbs = mpz_limbs_read(large);
  if (small_size == 0)
    mpn_copyi(result->limbs, limbs, size);
  else if (subtract)
    mpn_sub(result->limbs, limbs, size, mpz_limbs_read(small), small_size);
  else
    result->limbs[size] = mpn_add(result->limbs, limbs, size, mpz_limbs_read(small), small_size);
  return bignum_finish(result, size + 1, negative);
}

static Value add_signed(mpz_srcptr a, mpz_srcptr b, bool b_is_negative) {
  bool a_is_negative = mpz_sgn(a) < 0, subtract = a_is_negative != b_is_negative;
  if (mpz_cmpabs(a, b) >= 0) return combine_magnitudes(a, b, subtract, a_is_negative);
  return combine_magnitudes(b, a, subtract, b_is_negative);
}

Value integer_add(Value a, Value b) {
  if (both_fixnums(a, b)) return integer_from_int64(fixnum_value(a) + fixnum_value(b));
  Wide x, y;
  if (find_wides(a, b, &x, &y) && x + y >= x) return integer_from_wide(x + y);
  return add_signed(VIEW(a), VIEW(b), integer_sign(b) < 0);
}

Value integer_subtract(Value a, Value b) {
  if (both_fixnums(a, b)) return integer_from_int64(fixnum_value(a) - fixnum_value(b));
  Wide x, y;
  if (find_wides(a, b, &x, &y) && x >= y) return integer_from_wide(x - y);
  return add_signed(VIEW(a), VIEW(b), integer_sign(b) > 0);
}

static Value multiply_views(mpz_srcptr longer, mpz_srcptr shorter) {
  mp_size_t long_size = (mp_size_t)mpz_size(longer), short_size = (mp_size_t)mpz_size(shorter);
  if (short_size == 0) return value_from_int(0);
  Bignum *product = bignum_allocate(long_size + short_size);
  GMP_WORK(short_size, mpn_mul(product->limbs, mpz_limbs_read(longer), long_size, mpz_limbs_read(shorter), short_size));
  return bignum_finish(product, long_size + short_size, mpz_sgn(longer) != mpz_sgn(shorter));
}

Value integer_multiply(Value a, Value b) {
  int64_t product = 0;
  if (both_fixnums(a, b) && !__builtin_mul_overflow(fixnum_value(a), fixnum_value(b), &product)) {
    return integer_from_int64(product);
  }
  Wide x, y, wide_product;
  if (find_wides(a, b, &x, &y) && !__builtin_mul_overflow(x, y, &wide_product)) return integer_from_wide(wide_product);
  mpz_srcptr left = VIEW(a), right = VIEW(b);
  return mpz_size(left) >= mpz_size(right) ? multiply_views(left, right) : multiply_views(right, left);
}

void raise_zero_division(void) { raise_error(classes.zero_division_error, "divided by 0"); }

static void check_divisor(Value divisor) {
  if (divisor == value_from_int(0)) raise_zero_division();
}

static Value divide_large(Value a, Value b) {
  Wide x, y;
  return find_wides(a, b, &x, &y) ? integer_from_wide(x / y) : apply(mpz_fdiv_q, a, b);
}

static Value reduce_large(Value a, Value b) {
  Wide x, y;
  if (!find_wides(a, b, &x, &y)) return apply(mpz_fdiv_r, a, b);
  return integer_from_wide(y & (y - 1) ? x % y : x & (y - 1));
}

Value integer_divide(Value a, Value b) {
  check_divisor(b);
  if (!both_fixnums(a, b)) return divide_large(a, b);
  int64_t x = fixnum_value(a), y = fixnum_value(b);
  return integer_from_int64(x / y - (x % y != 0 && (x < 0) != (y < 0)));
}

Value integer_modulo(Value a, Value b) {
  check_divisor(b);
  if (!both_fixnums(a, b)) return reduce_large(a, b);
  int64_t y = fixnum_value(b), rest = fixnum_value(a) % y;
  return value_from_int(rest != 0 && (rest < 0) != (y < 0) ? rest + y : rest);
}

Value integer_remainder(Value a, Value b) {
  check_divisor(b);
  return both_fixnums(a, b) ? value_from_int(fixnum_value(a) % fixnum_value(b)) : apply(mpz_tdiv_r, a, b);
}

/* False on overflow. */
static bool small_power(int64_t base, uint64_t exponent, int64_t *result) {
  *result = 1;
  for (; exponent; exponent >>= 1) {
    if ((exponent & 1) && __builtin_mul_overflow(*result, base, result)) return false;
    if (exponent > 1 && __builtin_mul_overflow(base, base, &base)) return false;
  }
  return true;
}

Value integer_power(Value base, Value exponent) {
  int64_t small = 0;
  if (both_fixnums(base, exponent) && small_power(fixnum_value(base), fixnum_value(exponent), &small)) {
    return integer_from_int64(small);
  }
  uint64_t bits = integer_magnitude_bits(base);
  if (bits <= 1) return integer_is_odd(exponent) ? base : integer_abs(base);
  if (!value_is_fixnum(exponent) || (uint64_t)fixnum_value(exponent) > MAX_POWER_BITS / bits) {
    raise_error(classes.argument_error, "exponent is too large");
  }
  GMP_WORK(bits * fixnum_value(exponent) / LIMB_BITS, mpz_pow_ui(gmp_scratch(), VIEW(base), fixnum_value(exponent)));
  return take_scratch();
}

/* `modulus` fits 32 bits, so no product overflows. */
static uint64_t small_power_modulo(uint64_t base, int64_t exponent, uint64_t modulus) {
  uint64_t power = 1 % modulus;
  for (; exponent > 0; exponent >>= 1, base = base * base % modulus)
    if (exponent & 1) power = power * base % modulus;
  return power;
}

Value integer_power_modulo(Value base, Value exponent, Value modulus) {
  check_divisor(modulus);
  if (both_fixnums(exponent, modulus) && (uint64_t)fixnum_value(modulus) <= UINT32_MAX) {
    int64_t reduced = fixnum_value(integer_modulo(base, modulus));
    return value_from_int((int64_t)small_power_modulo(reduced, fixnum_value(exponent), fixnum_value(modulus)));
  }
  GMP_WORK(limbs_of(base) + limbs_of(exponent) * limbs_of(modulus),
           mpz_powm(gmp_scratch(), VIEW(base), VIEW(exponent), VIEW(modulus)));
  return integer_modulo(take_scratch(), modulus);
}

Value integer_gcd(Value a, Value b) {
  if (!both_fixnums(a, b)) return apply(mpz_gcd, a, b);
  mp_limb_t x = magnitude(fixnum_value(a)), y = magnitude(fixnum_value(b));
  if (x == 1 || y == 1) return value_from_int(1);
  return integer_from_uint64(x && y ? mpn_gcd_1(&x, 1, y) : x | y);
}

Value integer_square_root(Value n) {
  /* Below this, a double's root never rounds up to the next integer. */
  if (value_is_fixnum(n) && fixnum_value(n) < (int64_t)1 << 52)
    return value_from_int((int64_t)sqrt((double)fixnum_value(n)));
  GMP_WORK(limbs_of(n), mpz_sqrt(gmp_scratch(), VIEW(n)));
  return take_scratch();
}

/* Bits */

Value integer_and(Value a, Value b) {
  Wide x, y;
  if (both_fixnums(a, b)) return a & b;
  if (find_wide(b, &y) && y <= UINT64_MAX) return integer_from_wide(integer_low_bits(a) & y);
  return find_wides(a, b, &x, &y) ? integer_from_wide(x & y) : apply(mpz_and, a, b);
}

Value integer_or(Value a, Value b) {
  Wide x, y;
  if (both_fixnums(a, b)) return a | b;
  return find_wides(a, b, &x, &y) ? integer_from_wide(x | y) : apply(mpz_ior, a, b);
}

Value integer_xor(Value a, Value b) {
  Wide x, y;
  if (both_fixnums(a, b)) return (a ^ b) | FIXNUM_TAG;
  return find_wides(a, b, &x, &y) ? integer_from_wide(x ^ y) : apply(mpz_xor, a, b);
}

static Value shift_right(Value n, uint64_t count) {
  if (value_is_fixnum(n)) return value_from_int(fixnum_value(n) >> (count < LIMB_BITS ? count : LIMB_BITS - 1));
  Wide wide;
  if (find_wide(n, &wide) && count < 2 * (uint64_t)LIMB_BITS) return integer_from_wide(wide >> count);
  GMP_WORK(limbs_of(n), mpz_fdiv_q_2exp(gmp_scratch(), VIEW(n), count));
  return take_scratch();
}

static Value shift_left(Value n, uint64_t count) {
  int64_t shifted = 0;
  if (n == value_from_int(0)) return n;
  if (value_is_fixnum(n) && count < LIMB_BITS - 1 &&
      !__builtin_mul_overflow(fixnum_value(n), (int64_t)1 << count, &shifted)) {
    return integer_from_int64(shifted);
  }
  Wide wide;
  if (find_wide(n, &wide) && wide <= UINT64_MAX && count <= LIMB_BITS) return integer_from_wide(wide << count);
  mpz_srcptr number = VIEW(n);
  size_t size = mpz_size(number), skipped = count / LIMB_BITS;
  if (skipped >= MAX_LIMBS) raise_error(classes.range_error, "shift width too big");
  Bignum *result = bignum_allocate(skipped + size + 1);
  uint64_t *limbs = result->limbs + skipped;
  limbs[size] = mpn_mul_1(limbs, mpz_limbs_read(number), (mp_size_t)size, (uint64_t)1 << count % LIMB_BITS);
  return bignum_finish(result, skipped + size + 1, mpz_sgn(number) < 0);
}

Value integer_shift(Value n, int64_t count) {
  return count < 0 ? shift_right(n, magnitude(count)) : shift_left(n, count);
}

bool integer_bit(Value n, uint64_t index) {
  return value_is_fixnum(n) ? integer_is_odd(shift_right(n, index)) : mpz_tstbit(VIEW(n), index);
}
