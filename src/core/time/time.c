/* The class Time: fields, arithmetic, comparison and conversion. */
#include "core/time/time.h"

#include <stdlib.h>

#include "core/io/io.h"
#include "core/numeric/rational.h"
#include "object/hashing.h"

enum { FRACTION_DIGITS = 9 };

static void time_trace(void *object) {
  const Time *time = object;
  heap_mark(time->excess);
  heap_mark(time->zone.exact_offset);
  heap_mark(time->zone.object);
}

const DataType time_type = {.name = "Time", .trace = time_trace};
Class *time_class;

Value time_allocate(Class *class) { return (Value)data_allocate(class, &time_type, sizeof(Time)); }

Time *as_time(Value self) {
  if (((Time *)self)->zone.kind == ZONE_UNINITIALIZED) raise_error(classes.type_error, "uninitialized Time");
  return (Time *)self;
}

static void compute_fields(Time *time) {
  if (time->zone.kind == ZONE_LOCAL) {
    localtime_r(&time->instant.tv_sec, &time->fields);
    return;
  }
  time_t wall = timespec_from_nanoseconds(instant_add(time_instant(time), zone_offset(time->zone)).whole).tv_sec;
  gmtime_r(&wall, &time->fields);
  time->fields.tm_gmtoff = time->zone.offset;
  time->fields.tm_isdst = time->zone.is_dst;
  time->fields.tm_zone = time->zone.kind == ZONE_UTC ? "UTC" : NULL;
}

Value time_store(Value self, Instant instant, Zone zone) {
  Time *time = (Time *)self;
  time->instant = timespec_from_nanoseconds(instant.whole);
  time->excess = instant.excess;
  time->zone = zone;
  heap_note_write(time);
  compute_fields(time);
  return self;
}

Value time_set(Value self, Instant instant, Zone zone) {
  return time_store(self, instant, zone_at_instant(zone, timespec_from_nanoseconds(instant.whole).tv_sec));
}

Value time_from_timespec(struct timespec instant) {
  return time_store(time_allocate(time_class), (Instant){.whole = nanoseconds_from_timespec(instant)},
                    (Zone){.kind = ZONE_LOCAL});
}

static Instant instant_of(Value self) { return time_instant(as_time(self)); }

struct timespec value_to_timespec(Value v) {
  return value_is_time(v) ? as_time(v)->instant : timespec_from_nanoseconds(nanoseconds_from_seconds(v));
}

static Value in_zone(Value self, Zone zone) {
  return time_set(time_allocate(real_class_of(self)), instant_of(self), zone);
}

/* A zone object that cannot tell the new offset keeps the old one. */
static Value moved_to(Value self, Instant instant) {
  Zone zone = as_time(self)->zone;
  bool asks = zone.kind == ZONE_OBJECT && responds_to(zone.object, SYM("utc_to_local"), false);
  return (asks ? time_set : time_store)(time_allocate(time_class), instant, zone);
}

static Value time_plus(Value self, Value seconds) {
  if (value_is_time(seconds)) raise_error(classes.type_error, "time + time?");
  return moved_to(self, instant_add(instant_of(self), instant_from(seconds, NANOSECONDS_PER_SECOND)));
}

static Value time_minus(Value self, Value other) {
  if (value_is_time(other))
    return value_from_double(instant_to_double(instant_subtract(instant_of(self), instant_of(other))));
  return moved_to(self, instant_subtract(instant_of(self), instant_from(other, NANOSECONDS_PER_SECOND)));
}

static Value compare_reversed(Value self, Value other, bool recursive) {
  Value result = recursive ? VALUE_NIL : call1(other, SYM("<=>"), self);
  return value_is_nil(result) ? result : value_from_int(-comparison_sign(result, self, other));
}

static Value time_compare(Value self, Value other) {
  if (!value_is_time(other)) return guard_recursion(SYM("<=>"), self, other, compare_reversed);
  return value_from_int(instant_compare(instant_of(self), instant_of(other)));
}

static Value time_is_eql(Value self, Value other) {
  return value_from_bool(value_is_time(other) && instant_compare(instant_of(self), instant_of(other)) == 0);
}
static Value time_hash(Value self) {
  Instant instant = instant_of(self);
  uint64_t hash = hash_bytes(&instant.whole, sizeof instant.whole);
  if (instant.excess) hash = hash_combine(hash, value_hash(instant.excess));
  return value_from_int((int64_t)hash >> 1);
}

/* `to_integer` rounds an exact count of the last digit that is kept. */
static Value rounded(Value self, Args args, Value (*to_integer)(Value exact)) {
  Value given = args_at(args, 0, VALUE_NIL);
  int64_t digits = value_is_nil(given) ? 0 : value_to_index(given);
  if (digits < 0) raise_error(classes.argument_error, "negative ndigits given");
  Value fraction = time_fraction(as_time(self)), places = integer_from_int64(digits);
  if (!exact_fits_places(fraction, places)) {
    Value scale = integer_power(value_from_int(10), places);
    fraction = exact_divide(to_integer(exact_multiply(fraction, scale)), scale);
  }
  Instant second = instant_from(value_from_int(as_time(self)->instant.tv_sec), NANOSECONDS_PER_SECOND);
  return moved_to(self, instant_add(second, instant_from(fraction, NANOSECONDS_PER_SECOND)));
}

static Value ceiling_of(Value exact) { return integer_negate(exact_floor(exact_negate(exact))); }
static Value time_floor(Value self, Args args, UNUSED Block block) { return rounded(self, args, exact_floor); }
static Value time_round(Value self, Args args, UNUSED Block block) { return rounded(self, args, exact_round); }
static Value time_ceil(Value self, Args args, UNUSED Block block) { return rounded(self, args, ceiling_of); }

Value time_fraction(const Time *time) {
  return value_simplified(instant_seconds((Instant){time->instant.tv_nsec, time->excess}));
}

#define FIELDS(X) /* identifier, name, its value for the Time `t` */                                             \
  X(year, "year", value_from_int(time_year(t)))                                                                  \
  X(month, "month", value_from_int(t->fields.tm_mon + 1))                                                        \
  X(day, "day", value_from_int(t->fields.tm_mday))                                                               \
  X(hour, "hour", value_from_int(t->fields.tm_hour))                                                             \
  X(min, "min", value_from_int(t->fields.tm_min))                                                                \
  X(sec, "sec", value_from_int(t->fields.tm_sec))                                                                \
  X(wday, "wday", value_from_int(t->fields.tm_wday))                                                             \
  X(yday, "yday", value_from_int(t->fields.tm_yday + 1))                                                         \
  X(usec, "usec", value_from_int(t->instant.tv_nsec / 1000))                                                     \
  X(nsec, "nsec", value_from_int(t->instant.tv_nsec))                                                            \
  X(subsec, "subsec", time_fraction(t))                                                                          \
  X(to_r, "to_r", instant_seconds(time_instant(t)))                                                              \
  X(to_f, "to_f", value_from_double(instant_to_double(time_instant(t))))                                         \
  X(to_i, "to_i", value_from_int(t->instant.tv_sec))                                                             \
  X(utc_offset, "utc_offset", t->zone.exact_offset ? t->zone.exact_offset : value_from_int(t->fields.tm_gmtoff)) \
  X(is_utc, "utc?", value_from_bool(t->zone.kind == ZONE_UTC))                                                   \
  X(is_dst, "dst?", value_from_bool(t->fields.tm_isdst > 0))                                                     \
  X(is_sunday, "sunday?", value_from_bool(t->fields.tm_wday == 0))                                               \
  X(is_monday, "monday?", value_from_bool(t->fields.tm_wday == 1))                                               \
  X(is_tuesday, "tuesday?", value_from_bool(t->fields.tm_wday == 2))                                             \
  X(is_wednesday, "wednesday?", value_from_bool(t->fields.tm_wday == 3))                                         \
  X(is_thursday, "thursday?", value_from_bool(t->fields.tm_wday == 4))                                           \
  X(is_friday, "friday?", value_from_bool(t->fields.tm_wday == 5))                                               \
  X(is_saturday, "saturday?", value_from_bool(t->fields.tm_wday == 6))

#define AS_METHOD(id, name, value)         \
  static Value time_get_##id(Value self) { \
    const Time *t = as_time(self);         \
    return value;                          \
  }
#define AS_ROW(id, name, value) {name, .fn0 = time_get_##id},

FIELDS(AS_METHOD)

static Value time_zone(Value self) {
  if (as_time(self)->zone.kind == ZONE_OBJECT) return as_time(self)->zone.object;
  const char *name = as_time(self)->fields.tm_zone;
  return name ? string_new(name, (int64_t)strlen(name), ENCODING_US_ASCII) : VALUE_NIL;
}

static Value time_to_a(Value self) {
  return ARRAY_OF(time_get_sec(self), time_get_min(self), time_get_hour(self), time_get_day(self), time_get_month(self),
                  time_get_year(self), time_get_wday(self), time_get_yday(self), time_get_is_dst(self),
                  time_zone(self));
}

static Value time_deconstruct_keys(Value self, Value keys) {
  static const struct {
    const char *name;
    Value (*get)(Value self);
  } parts[] = {{"year", time_get_year},     {"month", time_get_month}, {"day", time_get_day}, {"yday", time_get_yday},
               {"wday", time_get_wday},     {"hour", time_get_hour},   {"min", time_get_min}, {"sec", time_get_sec},
               {"subsec", time_get_subsec}, {"dst", time_get_is_dst},  {"zone", time_zone}};
  if (!value_is_nil(keys) && !value_is_array(keys))
    raise_error(classes.type_error, "wrong argument type %s (expected Array or nil)", class_text(keys));
  Value all = hash_new(), chosen = hash_new();
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    hash_store(all, value_from_symbol(symbol_from_text(parts[i].name)), parts[i].get(self));
  if (value_is_nil(keys)) return all;
  for (int64_t i = 0; i < array_size(keys); i++) {
    Value key = array_at(keys, i), part = value_is_symbol(key) ? hash_lookup(all, key) : VALUE_UNDEF;
    if (part != VALUE_UNDEF) hash_store(chosen, key, part);
  }
  return chosen;
}

static Value change_zone(Value self, Zone zone) {
  if (zone.kind == as_time(self)->zone.kind && (zone.kind == ZONE_LOCAL || zone.kind == ZONE_UTC)) return self;
  check_not_frozen(self);
  return time_set(self, instant_of(self), zone);
}

static Value time_utc(Value self) { return change_zone(self, (Zone){.kind = ZONE_UTC}); }
static Value time_getutc(Value self) { return in_zone(self, (Zone){.kind = ZONE_UTC}); }

static Value time_localtime(Value self, Args args, UNUSED Block block) {
  return change_zone(self, zone_from(args_at(args, 0, VALUE_NIL), real_class_of(self)));
}

static Value time_getlocal(Value self, Args args, UNUSED Block block) {
  return in_zone(self, zone_from(args_at(args, 0, VALUE_NIL), real_class_of(self)));
}

static Value time_initialize_copy(Value self, Value other) {
  if (!value_is_time(other)) raise_error(classes.type_error, "initialize_copy should take same class object");
  check_not_frozen(self);
  time_store(self, instant_of(other), as_time(other)->zone);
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
  const char *fraction = fraction_format(digits);
  if (as_time(self)->excess)
    fraction = string_bytes(string_printf(" %s", string_bytes(value_to_s(time_get_subsec(self)))));
  Value text = formatted(self, string_bytes(string_printf("%%F %%T%s %s", fraction, is_utc(self) ? "UTC" : "%z")));
  int odd_seconds = (int)labs(as_time(self)->fields.tm_gmtoff % 60);
  if (odd_seconds) string_append_printf(text, "%02d", odd_seconds);
  return text;
}

static Value time_xmlschema(Value self, Args args, UNUSED Block block) {
  const char *fraction = fraction_format(value_to_int32(args_at(args, 0, value_from_int(0))));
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
    {"to_a", .fn0 = time_to_a},
    {"deconstruct_keys", .fn1 = time_deconstruct_keys},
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
