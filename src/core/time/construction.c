/* Making a Time: from the clock, from a count of seconds, or from calendar fields in a zone. */
#include <strings.h>

#include "core/time/time.h"

enum { SEVENTH = FIELD_COUNT, DEFAULT_PRECISION = 9, FIELDS_OF_TO_A = 10, MAX_YEAR = 1000000000 };

NORETURN static void raise_out_of_range(const char *what) {
  raise_error(classes.argument_error, "%s out of range", what);
}

static Value take_zone_option(Args *args) {
  Value zone = VALUE_UNDEF;
  take_keywords(args, (const char *const[]){"in", NULL}, &zone);
  return zone == VALUE_UNDEF ? VALUE_NIL : zone;
}

static Value as_number(Value field) { return value_is_string(field) ? integer_parse(field, 10, true) : field; }

/* CRuby names a field only if its number would fit in the field's bits. */
static const char *name_for(int64_t number, int highest, const char *name) {
  return number >= 0 && number < 1 << (32 - __builtin_clz((unsigned)highest)) ? name : "argument";
}

static int field_from(Value field, int lowest, int highest, const char *name) {
  if (value_is_nil(field)) return lowest;
  int64_t number = value_to_index(as_number(field));
  if (number < lowest || number > highest) raise_out_of_range(name_for(number, highest, name));
  return (int)number;
}

static int month_from(Value month) {
  static const char names[][4] = {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
  Value text = convert_if_possible(month, TYPE_STRING, "String", SYM("to_str"));
  if (!value_is_nil(text)) month = text;
  for (int i = 0; value_is_string(month) && i < (int)COUNT_OF(names); i++)
    if (strcasecmp(string_bytes(month), names[i]) == 0) return i + 1;
  return field_from(month, 1, 12, "mon");
}

static Instant seconds_field(Value seconds) {
  Instant instant = value_is_nil(seconds) ? (Instant){0} : instant_from(as_number(seconds), NANOSECONDS_PER_SECOND);
  if (instant.whole < 0) raise_out_of_range("argument");
  if (instant.whole >= 61LL * NANOSECONDS_PER_SECOND)
    raise_out_of_range(instant.whole < 64LL * NANOSECONDS_PER_SECOND ? "sec" : "argument");
  return instant;
}

/* What the fields would mean in UTC. */
static Instant wall_clock_from(Args args) {
  int64_t year = value_to_index(as_number(args.values[FIELD_YEAR]));
  if (year > MAX_YEAR || year < -MAX_YEAR) raise_error(classes.range_error, "out of Time range");
  struct tm fields = {.tm_year = (int)year - TM_YEAR_BASE};
  fields.tm_mon = month_from(args_at(args, FIELD_MONTH, VALUE_NIL)) - 1;
  fields.tm_mday = field_from(args_at(args, FIELD_DAY, VALUE_NIL), 1, 31, "mday");
  fields.tm_hour = field_from(args_at(args, FIELD_HOUR, VALUE_NIL), 0, 24, "hour");
  fields.tm_min = field_from(args_at(args, FIELD_MINUTE, VALUE_NIL), 0, 59, "min");
  if (fields.tm_hour == 24 && fields.tm_min) raise_out_of_range("min");
  Instant seconds = seconds_field(args_at(args, FIELD_SECOND, VALUE_NIL));
  if (fields.tm_hour == 24 && seconds.whole >= NANOSECONDS_PER_SECOND) raise_out_of_range("sec");
  seconds.whole += (Nanoseconds)timegm(&fields) * NANOSECONDS_PER_SECOND;
  return seconds;
}

static Value set_wall_clock(Value self, Instant wall, Zone zone, bool is_dst) {
  zone = zone_at_wall_clock(zone, timespec_from_nanoseconds(wall.whole).tv_sec, is_dst);
  return time_store(self, instant_subtract(wall, zone_offset(zone)), zone);
}

static Value set_to_now(Value self, Value zone) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return time_set(self, (Instant){.whole = nanoseconds_from_timespec(now)}, zone_from(zone, real_class_of(self)));
}

static Value set_from_text(Value self, Value text, Value zone, Value precision) {
  int64_t digits = precision == VALUE_UNDEF  ? DEFAULT_PRECISION
                   : value_is_nil(precision) ? -1
                                             : value_to_index(precision);
  Value fields[FIELD_COUNT], named = time_parse(text, digits, fields);
  Instant wall = wall_clock_from((Args){fields, FIELD_COUNT, false});
  return set_wall_clock(self, wall, zone_from(value_is_nil(named) ? zone : named, real_class_of(self)), false);
}

static Value time_initialize(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value options[2];
  take_keywords(&args, (const char *const[]){"in", "precision", NULL}, options);
  Value zone = options[0] == VALUE_UNDEF ? VALUE_NIL : options[0], seventh = args_at(args, SEVENTH, VALUE_NIL);
  if (args.count > SEVENTH + 1) raise_arity(args.count, 0, SEVENTH + 1);
  if (!args.count) return set_to_now(self, zone);
  if (args.count == 1 && value_is_string(args.values[0])) return set_from_text(self, args.values[0], zone, options[1]);
  if (!value_is_nil(zone) && !value_is_nil(seventh))
    raise_error(classes.argument_error, "timezone argument given as positional and keyword arguments");
  bool is_dst = seventh == value_from_symbol(SYM("dst"));
  if (!value_is_nil(seventh) && !is_dst && seventh != value_from_symbol(SYM("std"))) zone = seventh;
  return set_wall_clock(self, wall_clock_from(args), zone_from(zone, real_class_of(self)), is_dst);
}

static Value time_now(Value class, Args args, UNUSED Block block) {
  Value zone = take_zone_option(&args);
  if (args.count) raise_arity(args.count, 0, 0);
  return set_to_now(time_allocate(as_class(class)), zone);
}

static int64_t unit_from(Value unit) {
  const char *name = value_is_symbol(unit) ? symbol_text(symbol_value(unit)) : "";
  if (strcmp(name, "millisecond") == 0) return 1000000;
  if (strcmp(name, "usec") == 0 || strcmp(name, "microsecond") == 0) return 1000;
  if (strcmp(name, "nsec") == 0 || strcmp(name, "nanosecond") == 0) return 1;
  raise_error(classes.argument_error, "unexpected unit: %s", string_bytes(value_to_s(unit)));
}

static Value time_at(Value class, Args args, UNUSED Block block) {
  Value zone = take_zone_option(&args);
  if (args.count < 1 || args.count > 3) raise_arity(args.count, 1, 3);
  Value time = time_allocate(as_class(class)), seconds = args.values[0];
  if (args.count == 1 && value_is_time(seconds)) {
    const Time *original = as_time(seconds);
    return value_is_nil(zone) ? time_store(time, time_instant(original), original->zone)
                              : time_set(time, time_instant(original), zone_from(zone, as_class(class)));
  }
  Instant instant = instant_from(seconds, NANOSECONDS_PER_SECOND);
  if (args.count > 1)
    instant =
        instant_add(instant, instant_from(args.values[1], unit_from(args_at(args, 2, value_from_symbol(SYM("usec"))))));
  return time_set(time, instant, zone_from(zone, as_class(class)));
}

static Instant with_microseconds(Instant wall, Value microseconds) {
  if (value_is_nil(microseconds)) return wall;
  Instant fraction = instant_from(as_number(microseconds), 1000);
  if (fraction.whole < 0 || fraction.whole >= NANOSECONDS_PER_SECOND) raise_out_of_range("subsecx");
  fraction.whole += wall.whole - timespec_from_nanoseconds(wall.whole).tv_nsec;
  return fraction;
}

/* From the year down to microseconds, or in the order of Time#to_a. */
static Value from_fields(Value class, Args args, Zone zone) {
  Value time = time_allocate(as_class(class));
  const Value *v = args.values;
  if (args.count == FIELDS_OF_TO_A)
    return set_wall_clock(time, wall_clock_from(ARGS(v[5], v[4], v[3], v[2], v[1], v[0])), zone, value_is_truthy(v[8]));
  if (args.count < 1 || args.count > SEVENTH + 2) raise_arity(args.count, 1, SEVENTH + 2);
  return set_wall_clock(
      time, with_microseconds(wall_clock_from(args), args.count == SEVENTH + 1 ? v[SEVENTH] : VALUE_NIL), zone, false);
}

static Value time_in_utc(Value class, Args args, UNUSED Block block) {
  return from_fields(class, args, (Zone){.kind = ZONE_UTC});
}
static Value time_in_local(Value class, Args args, UNUSED Block block) {
  return from_fields(class, args, (Zone){.kind = ZONE_LOCAL});
}

static const MethodDef class_methods[] = {
    {"now", .fn = time_now, .max = ARITY_UNLIMITED},
    {"at", .fn = time_at, .max = ARITY_UNLIMITED},
    {"utc", .fn = time_in_utc, .max = ARITY_UNLIMITED},
    {"gm", .fn = time_in_utc, .max = ARITY_UNLIMITED},
    {"local", .fn = time_in_local, .max = ARITY_UNLIMITED},
    {"mktime", .fn = time_in_local, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef methods[] = {
    {"initialize", .fn = time_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {0},
};

void time_construction_init(void) {
  define_singleton_methods(time_class, class_methods);
  define_methods(time_class, methods);
}
