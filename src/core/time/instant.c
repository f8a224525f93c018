/* Exact amounts of time. Nearly all are whole nanoseconds and cost no allocation; the rest come from a Float or a
 * Rational. */
#include "core/numeric/rational.h"
#include "core/time/time.h"

#define MAX_SECONDS ((int64_t)1 << 55) /* A billion years, so that every year fits an int. */
#define ZERO value_from_int(0)

NORETURN static void raise_out_of_range(void) { raise_error(classes.range_error, "out of Time range"); }

struct timespec timespec_from_nanoseconds(Nanoseconds nanoseconds) {
  Nanoseconds fraction = nanoseconds % NANOSECONDS_PER_SECOND;
  if (fraction < 0) fraction += NANOSECONDS_PER_SECOND;
  Nanoseconds seconds = (nanoseconds - fraction) / NANOSECONDS_PER_SECOND;
  if (seconds > MAX_SECONDS || seconds < -MAX_SECONDS) raise_out_of_range();
  return (struct timespec){(time_t)seconds, (long)fraction};
}

/* A String has `to_r` too, but only what also has `to_int` counts as a number. */
Value exact_amount(Value amount) {
  if (value_is_exact(amount)) return amount;
  if (value_is_float(amount)) return rational_from_double(float_value(amount));
  Value exact = VALUE_UNDEF;
  if (responds_to(amount, SYM("to_int"), false)) {
    exact = call_if_responds(amount, SYM("to_r"), NO_ARGS);
    if (exact == VALUE_UNDEF) exact = value_to_integer(amount);
  }
  if (!value_is_exact(exact))
    raise_error(classes.type_error, "can't convert %s into an exact number", class_text(amount));
  return exact;
}

static Instant from_exact_nanoseconds(Value nanoseconds) {
  Value whole = exact_floor(nanoseconds), high = integer_shift(whole, -64);
  if (!value_is_fixnum(high) || !fits_int32(fixnum_value(high))) raise_out_of_range();
  return (Instant){(Nanoseconds)fixnum_value(high) * ((Nanoseconds)1 << 64) + integer_low_bits(whole),
                   exact_is_whole(nanoseconds) ? VALUE_FALSE : exact_subtract(nanoseconds, whole)};
}

Instant instant_from(Value amount, int64_t scale) {
  if (value_is_fixnum(amount)) return (Instant){.whole = (Nanoseconds)fixnum_value(amount) * scale};
  return from_exact_nanoseconds(exact_multiply(exact_amount(amount), value_from_int(scale)));
}

static Value excess_of(Instant instant) { return instant.excess ? instant.excess : ZERO; }

static Value exact_nanoseconds(Instant instant) {
  Value high = integer_shift(integer_from_int64((int64_t)(instant.whole >> 64)), 64);
  return exact_add(integer_add(high, integer_from_uint64((uint64_t)instant.whole)), excess_of(instant));
}

Value instant_seconds(Instant instant) {
  return exact_divide(exact_nanoseconds(instant), value_from_int(NANOSECONDS_PER_SECOND));
}

/* Rounds twice, as CRuby does. */
double instant_to_double(Instant instant) {
  if (instant.excess) return exact_to_double(instant_seconds(instant));
  Nanoseconds seconds = instant.whole / NANOSECONDS_PER_SECOND;
  bool is_whole = seconds * NANOSECONDS_PER_SECOND == instant.whole;
  return is_whole ? (double)seconds : (double)instant.whole / NANOSECONDS_PER_SECOND;
}

Instant instant_add(Instant a, Instant b) {
  if (!a.excess || !b.excess) return (Instant){a.whole + b.whole, a.excess ? a.excess : b.excess};
  Instant carried = from_exact_nanoseconds(exact_add(a.excess, b.excess));
  return (Instant){a.whole + b.whole + carried.whole, carried.excess};
}

Instant instant_subtract(Instant a, Instant b) {
  if (!b.excess) return (Instant){a.whole - b.whole, a.excess};
  return instant_add(a, (Instant){-b.whole - 1, exact_subtract(value_from_int(1), b.excess)});
}

int instant_compare(Instant a, Instant b) {
  if (a.whole != b.whole) return a.whole < b.whole ? -1 : 1;
  return a.excess || b.excess ? exact_compare(excess_of(a), excess_of(b)) : 0;
}
