/* Integers of any size. Where a name says "big", a fixnum will do too. */
#ifndef RUBY_API_BIGNUM_H
#define RUBY_API_BIGNUM_H

VALUE rb_cstr_to_inum(const char *text, int base, int is_strict);
VALUE rb_str_to_inum(VALUE string, int base, int is_strict);
VALUE rb_cstr2inum(const char *text, int base);
VALUE rb_str2inum(VALUE string, int base);
VALUE rb_big2str(VALUE integer, int base);
VALUE rb_fix2str(VALUE integer, int base);

long rb_big2long(VALUE integer);
unsigned long rb_big2ulong(VALUE integer);
long long rb_big2ll(VALUE integer);
unsigned long long rb_big2ull(VALUE integer);
double rb_big2dbl(VALUE integer);
VALUE rb_dbl2big(double d);
#define rb_big2int rb_big2long
#define rb_big2uint rb_big2ulong

/* 1 unless it is negative. */
int rb_big_sign(VALUE integer);
int rb_bigzero_p(VALUE integer);
#define RBIGNUM_SIGN(n) (rb_big_sign(n) != 0)
#define RBIGNUM_POSITIVE_P RBIGNUM_SIGN
#define RBIGNUM_NEGATIVE_P(n) (!rb_big_sign(n))

VALUE rb_big_cmp(VALUE a, VALUE b);
VALUE rb_big_eq(VALUE a, VALUE b);
VALUE rb_big_eql(VALUE a, VALUE b);
VALUE rb_big_plus(VALUE a, VALUE b);
VALUE rb_big_minus(VALUE a, VALUE b);
VALUE rb_big_mul(VALUE a, VALUE b);
VALUE rb_big_div(VALUE a, VALUE b);
VALUE rb_big_idiv(VALUE a, VALUE b);
VALUE rb_big_modulo(VALUE a, VALUE b);
VALUE rb_big_divmod(VALUE a, VALUE b);
VALUE rb_big_pow(VALUE a, VALUE b);
VALUE rb_big_and(VALUE a, VALUE b);
VALUE rb_big_or(VALUE a, VALUE b);
VALUE rb_big_xor(VALUE a, VALUE b);
VALUE rb_big_lshift(VALUE a, VALUE b);
VALUE rb_big_rshift(VALUE a, VALUE b);
VALUE rb_int_positive_pow(long base, unsigned long exponent);
static inline VALUE rb_big_norm(VALUE integer) { return integer; }

/* The size of the absolute value, in bytes or in words of some bits, and how many bits of the last are left over. */
size_t rb_absint_size(VALUE integer, int *spare_bits);
size_t rb_absint_numwords(VALUE integer, size_t word_bits, size_t *spare_bits);
int rb_absint_singlebit_p(VALUE integer);

#define INTEGER_PACK_MSWORD_FIRST 0x01
#define INTEGER_PACK_LSWORD_FIRST 0x02
#define INTEGER_PACK_MSBYTE_FIRST 0x10
#define INTEGER_PACK_LSBYTE_FIRST 0x20
#define INTEGER_PACK_NATIVE_BYTE_ORDER 0x40
#define INTEGER_PACK_2COMP 0x80
#define INTEGER_PACK_FORCE_BIGNUM 0x100
#define INTEGER_PACK_NEGATIVE 0x200
#define INTEGER_PACK_FORCE_GENERIC_IMPLEMENTATION 0x400
#define INTEGER_PACK_LITTLE_ENDIAN (INTEGER_PACK_LSWORD_FIRST | INTEGER_PACK_LSBYTE_FIRST)
#define INTEGER_PACK_BIG_ENDIAN (INTEGER_PACK_MSWORD_FIRST | INTEGER_PACK_MSBYTE_FIRST)

/* To and from `count` words of `size` bytes, whose top `nails` bits are unused. Packing returns the sign, which is
 * doubled if the number did not fit. */
int rb_integer_pack(VALUE integer, void *words, size_t count, size_t size, size_t nails, int flags);
VALUE rb_integer_unpack(const void *words, size_t count, size_t size, size_t nails, int flags);
/* The same in two's complement, with the least significant word first. */
void rb_big_pack(VALUE integer, unsigned long *words, long count);
VALUE rb_big_unpack(unsigned long *words, long count);
#endif
