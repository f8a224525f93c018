/* Integers of any size for extensions, and their words. */
#include "capi/data.h"
#include "core/numeric/numeric.h"

VALUE rb_str_to_inum(VALUE string, int base, int is_strict) {
  return integer_parse(value_to_str(string), base, is_strict);
}
VALUE rb_cstr_to_inum(const char *text, int base, int is_strict) {
  return integer_parse(string_from_text(text), base, is_strict);
}
VALUE rb_str2inum(VALUE string, int base) { return rb_str_to_inum(string, base, base == 0); }
VALUE rb_cstr2inum(const char *text, int base) { return rb_cstr_to_inum(text, base, base == 0); }
VALUE rb_fix2str(VALUE integer, int base) { return rb_big2str(integer, base); }

VALUE rb_big2str(VALUE integer, int base) {
  if (base < 2 || base > 36) raise_error(classes.argument_error, "invalid radix %d", base);
  return integer_to_string(value_to_integer(integer), base);
}

long rb_big2long(VALUE integer) { return rb_num2long(integer); }
unsigned long rb_big2ulong(VALUE integer) { return rb_num2ulong(integer); }
long long rb_big2ll(VALUE integer) { return rb_num2ll(integer); }
unsigned long long rb_big2ull(VALUE integer) { return rb_num2ull(integer); }
double rb_big2dbl(VALUE integer) { return integer_to_double(integer); }
VALUE rb_dbl2big(double d) { return integer_from_double(d); }
int rb_big_sign(VALUE integer) { return integer_sign(integer) >= 0; }
int rb_bigzero_p(VALUE integer) { return integer_sign(integer) == 0; }
VALUE rb_int_positive_pow(long base, unsigned long exponent) {
  return integer_power(LONG2NUM(base), ULONG2NUM(exponent));
}

#define DEFINE_OPERATOR(name, method) \
  VALUE rb_big_##name(VALUE a, VALUE b) { return CALL(a, method, ARGS(b)); }

DEFINE_OPERATOR(cmp, "<=>")
DEFINE_OPERATOR(eq, "==")
DEFINE_OPERATOR(eql, "eql?")
DEFINE_OPERATOR(plus, "+")
DEFINE_OPERATOR(minus, "-")
DEFINE_OPERATOR(mul, "*")
DEFINE_OPERATOR(div, "/")
DEFINE_OPERATOR(idiv, "div")
DEFINE_OPERATOR(modulo, "%")
DEFINE_OPERATOR(divmod, "divmod")
DEFINE_OPERATOR(pow, "**")
DEFINE_OPERATOR(and, "&")
DEFINE_OPERATOR(or, "|")
DEFINE_OPERATOR(xor, "^")
DEFINE_OPERATOR(lshift, "<<")
DEFINE_OPERATOR(rshift, ">>")

size_t rb_absint_numwords(VALUE integer, size_t word_bits, size_t *spare_bits) {
  if (!word_bits) return SIZE_MAX;
  size_t bits = integer_magnitude_bits(value_to_integer(integer)), spare = (word_bits - bits % word_bits) % word_bits;
  if (spare_bits) *spare_bits = spare;
  return bits / word_bits + (spare != 0);
}

size_t rb_absint_size(VALUE integer, int *spare_bits) {
  size_t spare = 0, size = rb_absint_numwords(integer, CHAR_BIT, &spare);
  if (spare_bits) *spare_bits = (int)spare;
  return size;
}

int rb_absint_singlebit_p(VALUE integer) {
  Value magnitude = integer_abs(value_to_integer(integer));
  return integer_sign(magnitude) && !integer_sign(integer_and(magnitude, integer_subtract(magnitude, INT2FIX(1))));
}

/* Words */

typedef struct {
  size_t count, size, nails;
  int flags;
} Layout;

static size_t word_bits(Layout layout) { return layout.size * CHAR_BIT - layout.nails; }
static size_t total_bits(Layout layout) { return layout.count * word_bits(layout); }

static Layout checked_layout(Layout layout) {
  int words = layout.flags & (INTEGER_PACK_MSWORD_FIRST | INTEGER_PACK_LSWORD_FIRST);
  int bytes = layout.flags & (INTEGER_PACK_MSBYTE_FIRST | INTEGER_PACK_LSBYTE_FIRST | INTEGER_PACK_NATIVE_BYTE_ORDER);
  if (layout.count > 1 && __builtin_popcount(words) != 1) raise_error(classes.argument_error, "unexpected word order");
  if (__builtin_popcount(bytes) != 1) raise_error(classes.argument_error, "unexpected byte order");
  if (!layout.size || layout.size > INT32_MAX)
    raise_error(classes.argument_error, "invalid wordsize: %zu", layout.size);
  if (layout.nails >= layout.size * CHAR_BIT) raise_error(classes.argument_error, "too big nails: %zu", layout.nails);
  if (layout.count > (size_t)INT64_MAX / CHAR_BIT / layout.size)
    raise_error(classes.argument_error, "too big numwords * wordsize: %zu * %zu", layout.count, layout.size);
  return layout;
}

/* Up to 8 bits of the number, from `bit` on, that are the byte at `offset` of the words. */
typedef struct {
  size_t offset, bit;
  int width;
} Piece;

/* The `index`th from the least significant. */
static Piece piece_at(Layout layout, size_t index) {
  _Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "native order, and limbs read as bytes");
  size_t word = index / layout.size, byte = index % layout.size;
  size_t word_place = layout.flags & INTEGER_PACK_MSWORD_FIRST ? layout.count - 1 - word : word;
  size_t byte_place = layout.flags & INTEGER_PACK_MSBYTE_FIRST ? layout.size - 1 - byte : byte;
  int64_t width = min_int(CHAR_BIT, (int64_t)word_bits(layout) - (int64_t)byte * CHAR_BIT);
  return (Piece){word_place * layout.size + byte_place, word * word_bits(layout) + byte * CHAR_BIT,
                 (int)max_int(width, 0)};
}

/* Of an Integer that is not negative. */
static uint8_t byte_of(Value integer, size_t index) {
  if (value_is_fixnum(integer)) return index < sizeof(int64_t) ? fixnum_value(integer) >> (index * CHAR_BIT) : 0;
  const Bignum *number = (Bignum *)integer;
  return index < number->size * sizeof(uint64_t) ? ((const uint8_t *)number->limbs)[index] : 0;
}

int rb_integer_pack(VALUE integer, void *words, size_t count, size_t size, size_t nails, int flags) {
  Layout layout = checked_layout((Layout){count, size, nails, flags});
  integer = value_to_integer(integer);
  int sign = integer_sign(integer);
  bool inverts = sign < 0 && flags & INTEGER_PACK_2COMP;
  Value source = inverts ? integer_subtract(value_from_int(-1), integer) : integer_abs(integer);
  for (size_t i = 0; i < count * size; i++) {
    Piece piece = piece_at(layout, i);
    unsigned pair = byte_of(source, piece.bit / CHAR_BIT) | byte_of(source, piece.bit / CHAR_BIT + 1) << CHAR_BIT;
    ((uint8_t *)words)[piece.offset] = ((inverts ? ~pair : pair) >> piece.bit % CHAR_BIT) & ((1U << piece.width) - 1);
  }
  return integer_magnitude_bits(source) > total_bits(layout) ? sign * 2 : sign;
}

VALUE rb_integer_unpack(const void *words, size_t count, size_t size, size_t nails, int flags) {
  Layout layout = checked_layout((Layout){count, size, nails, flags});
  size_t room = align_up(count * size + 2, sizeof(uint32_t));
  uint8_t *bytes = heap_allocate(SPACE_BYTES, room);
  for (size_t i = 0; i < count * size; i++) {
    Piece piece = piece_at(layout, i);
    unsigned pair = (((const uint8_t *)words)[piece.offset] & ((1U << piece.width) - 1)) << piece.bit % CHAR_BIT;
    bytes[piece.bit / CHAR_BIT] |= pair;
    bytes[piece.bit / CHAR_BIT + 1] |= pair >> CHAR_BIT;
  }
  Value magnitude = integer_from_words((const uint32_t *)bytes, room / sizeof(uint32_t), false);
  bool is_negative = flags & INTEGER_PACK_NEGATIVE;
  if (!(flags & INTEGER_PACK_2COMP)) return is_negative ? integer_negate(magnitude) : magnitude;
  is_negative |= count && integer_magnitude_bits(magnitude) == total_bits(layout);
  return is_negative ? integer_subtract(magnitude, integer_shift(INT2FIX(1), (int64_t)total_bits(layout))) : magnitude;
}

enum { AS_LONGS = INTEGER_PACK_LSWORD_FIRST | INTEGER_PACK_NATIVE_BYTE_ORDER | INTEGER_PACK_2COMP };

void rb_big_pack(VALUE integer, unsigned long *words, long count) {
  rb_integer_pack(integer, words, count, sizeof *words, 0, AS_LONGS);
}

VALUE rb_big_unpack(unsigned long *words, long count) {
  return rb_integer_unpack(words, count, sizeof *words, 0, AS_LONGS);
}
