/* The methods that only Integer has. Those it shares with Float are in operators.c and rounding.c. */
#include <math.h>

#include "core/numeric/numeric.h"
#include "object/range.h"
#include "vm/constant_lookup.h"

#define ZERO value_from_int(0)
#define ONE value_from_int(1)

/* Bits */

static Value int_and(Value self, Value other) {
  return value_is_integer(other) ? integer_and(self, other) : coerce_and_call_bitwise(self, SYM("&"), other);
}

static Value int_or(Value self, Value other) {
  return value_is_integer(other) ? integer_or(self, other) : coerce_and_call_bitwise(self, SYM("|"), other);
}

static Value int_xor(Value self, Value other) {
  return value_is_integer(other) ? integer_xor(self, other) : coerce_and_call_bitwise(self, SYM("^"), other);
}

static Value int_complement(Value self) { return integer_subtract(value_from_int(-1), self); }

/* No Integer has as many bits as the largest fixnum, so that stands for any larger count. */
static int64_t bit_count_from(Value value) {
  Value count = value_to_integer(value);
  return value_is_fixnum(count) ? fixnum_value(count) : integer_sign(count) * FIXNUM_MAX;
}

static Value int_shift_left(Value self, Value count) { return integer_shift(self, bit_count_from(count)); }
static Value int_shift_right(Value self, Value count) { return integer_shift(self, -bit_count_from(count)); }

static Value low_bits(Value n, int64_t count) {
  if (integer_sign(n) >= 0 && (uint64_t)count >= integer_magnitude_bits(n)) return n;
  return integer_and(n, integer_subtract(integer_shift(ONE, count), ONE));
}

/* A negative length takes all the bits from `start` up. */
static Value bit_field(Value n, int64_t start, int64_t length) {
  Value shifted = integer_shift(n, -start);
  return length < 0 ? shifted : low_bits(shifted, length);
}

static Value bits_in_range(Value n, const Range *range) {
  int64_t extra = !value_is_truthy(range->excludes_end);
  if (value_is_nil(range->begin)) {
    int64_t end = bit_count_from(range->end);
    if (end < 0 || low_bits(n, end + extra) == ZERO) return ZERO;
    raise_error(classes.argument_error, "The beginless range for Integer#[] results in infinity");
  }
  int64_t start = bit_count_from(range->begin);
  if (value_is_nil(range->end)) return bit_field(n, start, -1);
  int64_t end = bit_count_from(range->end);
  return bit_field(n, start, end < start ? -1 : end - start + extra);
}

static Value int_bits_at(Value self, Args args, UNUSED Block block) {
  Value place = args.values[0];
  if (args.count == 1 && value_is_range(place)) return bits_in_range(self, as_range(place));
  int64_t index = bit_count_from(place);
  if (args.count == 2) return bit_field(self, index, bit_count_from(args.values[1]));
  return value_from_int(index >= 0 && integer_bit(self, index));
}

static Value int_has_all_bits(Value self, Value mask) {
  mask = value_to_integer(mask);
  return real_equal(integer_and(self, mask), mask);
}

static bool shares_bits(Value n, Value mask) { return integer_and(n, value_to_integer(mask)) != ZERO; }
static Value int_has_any_bits(Value self, Value mask) { return value_from_bool(shares_bits(self, mask)); }
static Value int_has_no_bits(Value self, Value mask) { return value_from_bool(!shares_bits(self, mask)); }

static Value int_bit_length(Value self) {
  return integer_from_uint64(integer_magnitude_bits(integer_sign(self) < 0 ? int_complement(self) : self));
}

static Value int_size(Value self) {
  return integer_from_uint64(value_is_fixnum(self) ? sizeof(Value) : (integer_magnitude_bits(self) + 7) / 8);
}

/* Arithmetic */

static Value int_successor(Value self) { return integer_add(self, ONE); }
static Value int_predecessor(Value self) { return integer_subtract(self, ONE); }
static Value int_is_odd(Value self) { return value_from_bool(integer_is_odd(self)); }
static Value int_is_even(Value self) { return value_from_bool(!integer_is_odd(self)); }

static Value int_div(Value self, Value other) {
  if (value_is_integer(other)) return integer_divide(self, other);
  if (!value_is_float(other)) return coerce_and_call(self, SYM("div"), other);
  if (float_value(other) == 0) raise_zero_division();
  return integer_from_double(floor(integer_to_double(self) / float_value(other)));
}

static Value int_ceildiv(Value self, Value other) {
  return call0(int_div(self, call1(ZERO, SYM("-"), other)), SYM("-@"));
}

static Value int_fdiv(Value self, Value other) {
  if (!value_is_real(other)) return value_from_double(value_to_double(coerce_and_call(self, SYM("fdiv"), other)));
  if (value_is_integer(other) && other != ZERO) return value_from_double(integer_ratio_to_double(self, other));
  double dividend = integer_to_double(self), divisor = real_to_double(other);
  if (isfinite(dividend) || !isfinite(divisor) || divisor == 0) {
    return value_from_double((isinf(divisor) ? integer_sign(self) : dividend) / divisor);
  }
  /* Too large for a double, though the quotient may not be. Scaling makes any double a whole number. */
  int exponent = 0;
  Value whole = integer_from_double(ldexp(frexp(divisor, &exponent), 64));
  if (exponent > 64) return int_fdiv(self, integer_from_double(divisor));
  return value_from_double(integer_ratio_to_double(integer_shift(self, 64 - exponent), whole));
}

static Value int_pow(Value self, Args args, UNUSED Block block) {
  Value exponent = args.values[0];
  if (args.count == 1) return real_power(self, exponent);
  if (!value_is_integer(exponent)) {
    raise_error(classes.type_error, "Integer#pow() 2nd argument not allowed unless a 1st argument is integer");
  }
  if (integer_sign(exponent) < 0) {
    raise_error(classes.range_error, "Integer#pow() 1st argument cannot be negative when 2nd argument specified");
  }
  if (!value_is_integer(args.values[1])) {
    raise_error(classes.type_error, "Integer#pow() 2nd argument not allowed unless all arguments are integers");
  }
  return integer_power_modulo(self, exponent, args.values[1]);
}

static Value int_gcd(Value self, Value other) {
  if (!value_is_integer(other)) raise_error(classes.type_error, "not an integer");
  return integer_gcd(self, other);
}

static Value int_lcm(Value self, Value other) {
  Value divisor = int_gcd(self, other);
  return divisor == ZERO ? ZERO : integer_abs(integer_multiply(integer_divide(self, divisor), other));
}

static Value int_gcdlcm(Value self, Value other) { return ARRAY_OF(int_gcd(self, other), int_lcm(self, other)); }

static NORETURN void raise_out_of_domain(const char *message) {
  raise_error(as_class(constant_at_path("Math::DomainError")), "%s", message);
}

static Value int_sqrt(UNUSED Value class, Value value) {
  Value n = value_to_integer(value);
  if (integer_sign(n) < 0) raise_out_of_domain("Numerical argument is out of domain - \"isqrt\"");
  return integer_square_root(n);
}

/* Conversions */

/* Printing takes a long number apart in far fewer steps than dividing by ten would. */
static Value decimal_digits(Value n) {
  Value text = integer_to_string(n, 10), digits = array_with_capacity(string_bytesize(text));
  for (const char *at = string_end(text); at > string_bytes(text);) array_push(digits, value_from_int(*--at - '0'));
  return digits;
}

static Value int_digits(Value self, Args args, UNUSED Block block) {
  Value base = value_to_integer(args_at(args, 0, value_from_int(10)));
  if (integer_sign(base) < 0) raise_error(classes.argument_error, "negative radix");
  if (integer_compare(base, ONE) <= 0) raise_error(classes.argument_error, "invalid radix %s", inspect_text(base));
  if (integer_sign(self) < 0) raise_out_of_domain("out of domain");
  if (base == value_from_int(10)) return decimal_digits(self);
  Value digits = array_new();
  do {
    array_push(digits, integer_modulo(self, base));
    self = integer_divide(self, base);
  } while (self != ZERO);
  return digits;
}

static Value int_to_s(Value self, Args args, UNUSED Block block) {
  return integer_to_string(self, args.count ? value_to_int32(args.values[0]) : 10);
}

static NORETURN void raise_not_a_character(Value n) {
  raise_error(classes.range_error, "%s out of char range", value_is_fixnum(n) ? inspect_text(n) : "bignum");
}

static EncodingId implied_encoding(Value n) {
  if (fixnum_value(n) <= UINT8_MAX) return fixnum_value(n) <= INT8_MAX ? ENCODING_US_ASCII : ENCODING_BINARY;
  Value internal = call0(constant_at_path("Encoding"), SYM("default_internal"));
  if (value_is_nil(internal)) raise_not_a_character(n);
  return value_to_encoding(internal);
}

static Value int_chr(Value self, Args args, UNUSED Block block) {
  enum { LAST_CODE_POINT = 0x10ffff };
  if (!value_is_fixnum(self) || (uint64_t)fixnum_value(self) > UINT32_MAX) raise_not_a_character(self);
  uint32_t code_point = fixnum_value(self);
  EncodingId encoding = args.count ? value_to_encoding(args.values[0]) : implied_encoding(self);
  Value character = string_with_capacity(ENCODING_MAX_CHARACTER_SIZE, encoding);
  if (string_append_code_point(character, code_point)) return character;
  bool is_beyond_unicode = code_point > LAST_CODE_POINT && encoding_is_unicode(encoding);
  if (encoding_is_single_byte(encoding) || is_beyond_unicode) raise_not_a_character(self);
  raise_error(classes.range_error, "invalid codepoint 0x%X in %s", code_point, encoding_name(encoding));
}

static Value int_coerce(Value self, Value other) {
  if (value_is_integer(other)) return ARRAY_OF(other, self);
  return ARRAY_OF(convert_to_float(other), convert_to_float(self));
}

static Value int_try_convert(UNUSED Value class, Value value) {
  if (value_is_integer(value)) return value;
  Value converted = call_if_responds(value, SYM("to_int"), NO_ARGS);
  if (converted == VALUE_UNDEF || value_is_nil(converted)) return VALUE_NIL;
  if (!value_is_integer(converted)) raise_not_converted_to_integer(value, "to_int", converted);
  return converted;
}

static Value int_itself(Value self) { return self; }
static Value int_denominator(UNUSED Value self) { return ONE; }
static Value int_is_integer(UNUSED Value self) { return VALUE_TRUE; }

static const MethodDef methods[] = {
    {"&", .fn1 = int_and},
    {"|", .fn1 = int_or},
    {"^", .fn1 = int_xor},
    {"~", .fn0 = int_complement, .effects = EFFECTS_LEAF},
    {"<<", .fn1 = int_shift_left},
    {">>", .fn1 = int_shift_right},
    {"[]", .fn = int_bits_at, .min = 1, .max = 2},
    {"allbits?", .fn1 = int_has_all_bits},
    {"anybits?", .fn1 = int_has_any_bits},
    {"nobits?", .fn1 = int_has_no_bits},
    {"bit_length", .fn0 = int_bit_length, .effects = EFFECTS_LEAF},
    {"size", .fn0 = int_size, .effects = EFFECTS_LEAF},
    {"succ", .fn0 = int_successor, .effects = EFFECTS_LEAF},
    {"next", .fn0 = int_successor, .effects = EFFECTS_LEAF},
    {"pred", .fn0 = int_predecessor, .effects = EFFECTS_LEAF},
    {"odd?", .fn0 = int_is_odd, .effects = EFFECTS_LEAF},
    {"even?", .fn0 = int_is_even, .effects = EFFECTS_LEAF},
    {"div", .fn1 = int_div},
    {"ceildiv", .fn1 = int_ceildiv},
    {"fdiv", .fn1 = int_fdiv},
    {"pow", .fn = int_pow, .min = 1, .max = 2},
    {"gcd", .fn1 = int_gcd},
    {"lcm", .fn1 = int_lcm},
    {"gcdlcm", .fn1 = int_gcdlcm},
    {"digits", .fn = int_digits, .max = 1},
    {"to_s", .fn = int_to_s, .max = 1},
    {"inspect", .fn = int_to_s, .max = 1},
    {"chr", .fn = int_chr, .max = 1},
    {"coerce", .fn1 = int_coerce},
    {"ord", .fn0 = int_itself, .effects = EFFECTS_LEAF},
    {"numerator", .fn0 = int_itself, .effects = EFFECTS_LEAF},
    {"denominator", .fn0 = int_denominator, .effects = EFFECTS_LEAF},
    {"integer?", .fn0 = int_is_integer, .effects = EFFECTS_LEAF},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"sqrt", .fn1 = int_sqrt},
    {"try_convert", .fn1 = int_try_convert},
    {0},
};

void integer_class_init(void) {
  define_methods(classes.integer, methods);
  define_singleton_methods(classes.integer, singleton_methods);
}
