/* The class Time: fields, arithmetic, comparison and conversion. */
#include "core/time/time.h"

#include <math.h>
#include <stdlib.h>

#include "core/io/io.h"
#include "core/numeric/rational.h"

enum { DOUBLE_DIGITS = 53, FRACTION_DIGITS = 9 };
#define MAX_SECONDS ((int64_t)1 << 55) /* A billion years, so that every year fits an int. */

const DataType time_type = {.name = "Time"};
Class *time_class;

NORETURN static void raise_out_of_range(void) { raise_error(classes.range_error, "out of Time range"); }

struct timespec timespec_from_nanoseconds(Nanoseconds nanoseconds) {
  Nanoseconds fraction = nanoseconds % NANOSECONDS_PER_SECOND;
  if (fraction < 0) fraction += NANOSECONDS_PER_SECOND;
  Nanoseconds seconds = (nanoseconds - fraction) / NANOSECONDS_PER_SECOND;
  if (seconds > MAX_SECONDS || seconds < -MAX_SECONDS) raise_out_of_range();
  return (struct timespec){(time_t)seconds, (long)fraction};
}

/* Multiplying as doubles would round. The mantissa times the scale fits 128 bits exactly. */
static Nanoseconds scale_exactly(double amount, int64_t scale) {
  if (!isfinite(amount)) raise_error(classes.float_domain_error, "%s", string_bytes(float_to_string(amount)));
  if (fabs(amount) >= 0x1p90) raise_out_of_range();
  int exponent;
  Nanoseconds scaled = (Nanoseconds)ldexp(frexp(amount, &exponent), DOUBLE_DIGITS) * scale;
  exponent -= DOUBLE_DIGITS;
  return exponent >= 0 ? scaled * ((Nanoseconds)1 << exponent) : scaled >> min_int(-exponent, 127);
}

/* An Integer or a Rational. A String has `to_r` too, but only what also has `to_int` counts as a number. */
static Value exact_amount(Value amount) {
  if (value_is_exact(amount)) return amount;
  Value exact = VALUE_UNDEF;
  if (responds_to(amount, SYM("to_int"), false)) {
    exact = call_if_responds(amount, SYM("to_r"), NO_ARGS);
    if (exact == VALUE_UNDEF) exact = value_to_integer(amount);
  }
  if (!value_is_exact(exact))
    raise_error(classes.type_error, "can't convert %s into an exact number", class_text(amount));
  return exact;
}

Nanoseconds nanoseconds_from(Value amount, int64_t scale) {
  if (value_is_float(amount)) return scale_exactly(float_value(amount), scale);
  if (value_is_fixnum(amount)) return (Nanoseconds)fixnum_value(amount) * scale;
  Value count = exact_floor(exact_multiply(exact_amount(amount), value_from_int(scale)));
  Value high = integer_shift(count, -64);
  if (!value_is_fixnum(high) || !fits_int32(fixnum_value(high))) raise_out_of_range();
  return (Nanoseconds)fixnum_value(high) * ((Nanoseconds)1 << 64) + integer_low_bits(count);
}

Value time_allocate(Class *class) { return (Value)data_allocate(class, &time_type, sizeof(Time)); }

Time *as_time(Value self) {
  if (((Time *)self)->zone.kind == ZONE_UNINITIALIZED) raise_error(classes.type_error, "uninitialized Time");
  return (Time *)self;
}

static void compute_fields(Time *time) {
  if (time->zone.kind == ZONE_LOCAL) {
    tzset();
    localtime_r(&time->instant.tv_sec, &time->fields);
    return;
  }
  gmtime_r(&(time_t){time->instant.tv_sec + time->zone.offset}, &time->fields);
  time->fields.tm_gmtoff = time->zone.offset;
  time->fields.tm_zone = time->zone.kind == ZONE_UTC ? "UTC" : NULL;
}

Value time_set(Value self, Nanoseconds instant, Zone zone) {
  Time *time = (Time *)self;
  time->instant = timespec_from_nanoseconds(instant);
  time->zone = zone;
  compute_fields(time);
  return self;
}

Value time_from_timespec(struct timespec instant) {
  return time_set(time_allocate(time_class), nanoseconds_from_timespec(instant), (Zone){.kind = ZONE_LOCAL});
}

static bool is_time(Value v) { return value_is_data(v, &time_type); }
static Nanoseconds instant_of(Value self) { return nanoseconds_from_timespec(as_time(self)->instant); }

struct timespec value_to_timespec(Value v) {
  return is_time(v) ? as_time(v)->instant : timespec_from_nanoseconds(nanoseconds_from_seconds(v));
}

static Value in_zone(Value self, Zone zone) {
  return time_set(time_allocate(real_class_of(self)), instant_of(self), zone);
}

static Value moved_to(Value self, Nanoseconds instant) {
  return time_set(time_allocate(time_class), instant, as_time(self)->zone);
}

/* Rounds twice, as CRuby does. */
static Value seconds_as_float(Nanoseconds nanoseconds) {
  Nanoseconds whole = nanoseconds / NANOSECONDS_PER_SECOND;
  bool is_whole = whole * NANOSECONDS_PER_SECOND == nanoseconds;
  return value_from_double(is_whole ? (double)whole : (double)nanoseconds / NANOSECONDS_PER_SECOND);
}

static Value time_plus(Value self, Value seconds) {
  if (is_time(seconds)) raise_error(classes.type_error, "time + time?");
  return moved_to(self, instant_of(self) + nanoseconds_from_seconds(seconds));
}

static Value time_minus(Value self, Value other) {
  if (is_time(other)) return seconds_as_float(instant_of(self) - instant_of(other));
  Value back = value_is_float(other) ? value_from_double(-float_value(other)) : exact_negate(exact_amount(other));
  return moved_to(self, instant_of(self) + nanoseconds_from_seconds(value_simplified(back)));
}

static Value compare_reversed(Value self, Value other, bool recursive) {
  Value result = recursive ? VALUE_NIL : call1(other, SYM("<=>"), self);
  return value_is_nil(result) ? result : value_from_int(-comparison_sign(result, self, other));
}

static Value time_compare(Value self, Value other) {
  if (!is_time(other)) return guard_recursion(SYM("<=>"), self, other, compare_reversed);
  return value_from_int((instant_of(self) > instant_of(other)) - (instant_of(self) < instant_of(other)));
}

static Value time_is_eql(Value self, Value other) {
  return value_from_bool(is_time(other) && instant_of(self) == instant_of(other));
}
static Value time_hash(Value self) {
  return call0(value_from_int((int64_t)(instant_of(self) & FIXNUM_MAX)), SYM("hash"));
}

/* The nanoseconds in the last digit that is kept. */
static int64_t precision_from(Args args) {
  Value given = args_at(args, 0, VALUE_NIL);
  int64_t digits = value_is_nil(given) ? 0 : value_to_index(given), step = 1;
  if (digits < 0) raise_error(classes.argument_error, "negative ndigits given");
  for (; digits < FRACTION_DIGITS; digits++) step *= 10;
  return step;
}

static Value rounded_down(Value self, int64_t step, int64_t bias) {
  return moved_to(self, instant_of(self) + bias - (as_time(self)->instant.tv_nsec + bias) % step);
}

static Value time_floor(Value self, Args args, UNUSED Block block) {
  return rounded_down(self, precision_from(args), 0);
}

static Value time_round(Value self, Args args, UNUSED Block block) {
  int64_t step = precision_from(args);
  return rounded_down(self, step, step / 2);
}

static Value time_ceil(Value self, Args args, UNUSED Block block) {
  int64_t step = precision_from(args);
  return rounded_down(self, step, step - 1);
}

#define FIELDS(X) /* identifier, name, its value for the Time `t` */     \
  X(year, "year", value_from_int(time_year(t)))                          \
  X(month, "month", value_from_int(t->fields.tm_mon + 1))                \
  X(day, "day", value_from_int(t->fields.tm_mday))                       \
  X(hour, "hour", value_from_int(t->fields.tm_hour))                     \
  X(min, "min", value_from_int(t->fields.tm_min))                        \
  X(sec, "sec", value_from_int(t->fields.tm_sec))                        \
  X(wday, "wday", value_from_int(t->fields.tm_wday))                     \
  X(yday, "yday", value_from_int(t->fields.tm_yday + 1))                 \
  X(usec, "usec", value_from_int(t->instant.tv_nsec / 1000))             \
  X(nsec, "nsec", value_from_int(t->instant.tv_nsec))                    \
  X(to_i, "to_i", value_from_int(t->instant.tv_sec))                     \
  X(utc_offset, "utc_offset", value_from_int(t->fields.tm_gmtoff))       \
  X(is_utc, "utc?", value_from_bool(t->zone.kind == ZONE_UTC))           \
  X(is_dst, "dst?", value_from_bool(t->fields.tm_isdst > 0))             \
  X(is_sunday, "sunday?", value_from_bool(t->fields.tm_wday == 0))       \
  X(is_monday, "monday?", value_from_bool(t->fields.tm_wday == 1))       \
  X(is_tuesday, "tuesday?", value_from_bool(t->fields.tm_wday == 2))     \
  X(is_wednesday, "wednesday?", value_from_bool(t->fields.tm_wday == 3)) \
  X(is_thursday, "thursday?", value_from_bool(t->fields.tm_wday == 4))   \
  X(is_friday, "friday?", value_from_bool(t->fields.tm_wday == 5))       \
  X(is_saturday, "saturday?", value_from_bool(t->fields.tm_wday == 6))

#define AS_METHOD(id, name, value)         \
  static Value time_get_##id(Value self) { \
    const Time *t = as_time(self);         \
    return value;                          \
  }
#define AS_ROW(id, name, value) {name, .fn0 = time_get_##id},

FIELDS(AS_METHOD)

static Value time_to_f(Value self) { return seconds_as_float(instant_of(self)); }

static Value time_subsec(Value self) {
  Value nanoseconds = value_from_int(as_time(self)->instant.tv_nsec);
  return value_simplified(rational_new(nanoseconds, value_from_int(NANOSECONDS_PER_SECOND)));
}

static Value time_to_r(Value self) { return exact_add(time_get_to_i(self), time_subsec(self)); }

static Value time_zone(Value self) {
  const char *name = as_time(self)->fields.tm_zone;
  return name ? string_new(name, (int64_t)strlen(name), ENCODING_US_ASCII) : VALUE_NIL;
}

static Value time_to_a(Value self) {
  return ARRAY_OF(time_get_sec(self), time_get_min(self), time_get_hour(self), time_get_day(self), time_get_month(self),
                  time_get_year(self), time_get_wday(self), time_get_yday(self), time_get_is_dst(self),
                  time_zone(self));
}

static Value change_zone(Value self, Zone zone) {
  if (zone.kind == as_time(self)->zone.kind && zone.kind != ZONE_FIXED) return self;
  check_not_frozen(self);
  return time_set(self, instant_of(self), zone);
}

static Value time_utc(Value self) { return change_zone(self, (Zone){.kind = ZONE_UTC}); }
static Value time_getutc(Value self) { return in_zone(self, (Zone){.kind = ZONE_UTC}); }

static Value time_localtime(Value self, Args args, UNUSED Block block) {
  return change_zone(self, zone_from(args_at(args, 0, VALUE_NIL)));
}

static Value time_getlocal(Value self, Args args, UNUSED Block block) {
  return in_zone(self, zone_from(args_at(args, 0, VALUE_NIL)));
}

static Value time_initialize_copy(Value self, Value other) {
  if (!is_time(other)) raise_error(classes.type_error, "initialize_copy should take same class object");
  check_not_frozen(self);
  time_set(self, instant_of(other), as_time(other)->zone);
  ((Time *)self)->fields = as_time(other)->fields;
  return self;
}

static Value time_strftime(Value self, Value argument) {
  Value format = string_copy(value_to_str(argument));
  if (!encoding_is_ascii_compatible(string_encoding(format)))
    raise_error(classes.argument_error, "format should have ASCII compatible encoding");
  return time_format(as_time(self), string_bytes(format), string_bytesize(format), string_encoding(format));
}

static Value formatted(Value self, const char *format) {
  return time_format(as_time(self), format, strlen(format), ENCODING_US_ASCII);
}
static bool is_utc(Value self) { return as_time(self)->zone.kind == ZONE_UTC; }
static Value time_to_s(Value self) { return formatted(self, is_utc(self) ? "%F %T UTC" : "%F %T %z"); }
static Value time_ctime(Value self) { return formatted(self, "%c"); }

static const char *fraction_format(int64_t digits) {
  return digits > 0 ? string_bytes(string_printf(".%%%dN", (int)digits)) : "";
}

static Value time_inspect(Value self) {
  int digits = FRACTION_DIGITS;
  for (int64_t rest = as_time(self)->instant.tv_nsec; digits && rest % 10 == 0; rest /= 10) digits--;
  Value text = formatted(
      self, string_bytes(string_printf("%%F %%T%s %s", fraction_format(digits), is_utc(self) ? "UTC" : "%z")));
  int odd_seconds = (int)labs(as_time(self)->fields.tm_gmtoff % 60);
  if (odd_seconds) string_append_printf(text, "%02d", odd_seconds);
  return text;
}

static Value time_xmlschema(Value self, Args args, UNUSED Block block) {
  const char *fraction = fraction_format(value_to_c_int(args_at(args, 0, value_from_int(0))));
  Value format = string_printf("%%FT%%T%s%s", fraction, is_utc(self) ? "Z" : "%:z");
  return time_strftime(self, format);
}

// clang-format off
static const MethodDef time_methods[] = {
    FIELDS(AS_ROW)
    {"mon", .fn0 = time_get_month},
    {"mday", .fn0 = time_get_day},
    {"tv_sec", .fn0 = time_get_to_i},
    {"tv_usec", .fn0 = time_get_usec},
    {"tv_nsec", .fn0 = time_get_nsec},
    {"gmt_offset", .fn0 = time_get_utc_offset},
    {"gmtoff", .fn0 = time_get_utc_offset},
    {"gmt?", .fn0 = time_get_is_utc},
    {"isdst", .fn0 = time_get_is_dst},
    {"zone", .fn0 = time_zone},
    {"to_f", .fn0 = time_to_f},
    {"to_r", .fn0 = time_to_r},
    {"subsec", .fn0 = time_subsec},
    {"to_a", .fn0 = time_to_a},
    {"+", .fn1 = time_plus},
    {"-", .fn1 = time_minus},
    {"<=>", .fn1 = time_compare},
    {"eql?", .fn1 = time_is_eql},
    {"hash", .fn0 = time_hash},
    {"floor", .fn = time_floor, .max = 1},
    {"round", .fn = time_round, .max = 1},
    {"ceil", .fn = time_ceil, .max = 1},
    {"utc", .fn0 = time_utc},
    {"gmtime", .fn0 = time_utc},
    {"getutc", .fn0 = time_getutc},
    {"getgm", .fn0 = time_getutc},
    {"localtime", .fn = time_localtime, .max = 1},
    {"getlocal", .fn = time_getlocal, .max = 1},
    {"strftime", .fn1 = time_strftime},
    {"to_s", .fn0 = time_to_s},
    {"inspect", .fn0 = time_inspect},
    {"ctime", .fn0 = time_ctime},
    {"asctime", .fn0 = time_ctime},
    {"xmlschema", .fn = time_xmlschema, .max = 1},
    {"iso8601", .fn = time_xmlschema, .max = 1},
    {"initialize_copy", .fn1 = time_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {0},
};
// clang-format on

void time_class_init(void) {
  time_class = define_class(classes.object, "Time", classes.object);
  time_class->allocator = time_allocate;
  class_include(time_class, classes.comparable);
  define_methods(time_class, time_methods);
  time_construction_init();
}
