/* Making a Time: from the clock, from a count of seconds, or from calendar fields in a zone. */
#include <strings.h>

#include "base/ascii.h"
#include "core/io/io.h"
#include "core/time/time.h"

enum { YEAR, MONTH, DAY, HOUR, MINUTE, SECOND, SEVENTH, FIELDS_OF_TO_A = 10, MAX_YEAR = 1000000000 };

NORETURN static void raise_out_of_range(const char *what) {
  raise_error(classes.argument_error, "%s out of range", what);
}

static bool read_two_digits(const char **text, int *number) {
  if (!ascii_is_digit((*text)[0]) || !ascii_is_digit((*text)[1])) return false;
  *number = ((*text)[0] - '0') * 10 + (*text)[1] - '0';
  *text += 2;
  return true;
}

/* "+HH", then perhaps minutes and seconds, all with colons or all without. */
static bool parse_offset(const char *text, int32_t *offset) {
  int sign = *text == '-' ? -1 : 1, parts[3] = {0};
  if (!*text || !strchr("+-", *text++) || !read_two_digits(&text, &parts[0])) return false;
  bool has_colons = *text == ':';
  for (int i = 1; i < 3 && *text; i++)
    if ((has_colons && *text++ != ':') || !read_two_digits(&text, &parts[i])) return false;
  if (*text || parts[1] > 59 || parts[2] > 59) return false;
  if (parts[0] > 23) raise_out_of_range("utc_offset");
  *offset = sign * (parts[0] * 3600 + parts[1] * 60 + parts[2]);
  return true;
}

static Zone zone_from_text(const char *text) {
  static const char military_zones[] = "YXWVUTSRQPONZABCDEFGHIKLM"; /* From 12 hours west to 12 east. */
  if (strcasecmp(text, "UTC") == 0 || strcmp(text, "Z") == 0 || strcmp(text, "-00:00") == 0)
    return (Zone){.kind = ZONE_UTC};
  const char *letter = strlen(text) == 1 ? strchr(military_zones, *text) : NULL;
  Zone zone = {ZONE_FIXED, letter ? (int32_t)(letter - military_zones - 12) * 3600 : 0};
  if (!letter && !parse_offset(text, &zone.offset))
    raise_error(classes.argument_error,
                "\"+HH:MM\", \"-HH:MM\", \"UTC\" or \"A\"..\"I\",\"K\"..\"Z\" expected for utc_offset: %s", text);
  return zone;
}

Zone zone_from(Value zone) {
  if (value_is_nil(zone)) return (Zone){.kind = ZONE_LOCAL};
  Value text = convert_if_possible(zone, TYPE_STRING, "String", SYM("to_str"));
  if (!value_is_nil(text)) return zone_from_text(value_to_c_text(text));
  if (responds_to(zone, SYM("utc_to_local"), false) || responds_to(zone, SYM("local_to_utc"), false))
    raise_not_built("a time zone object");
  struct timespec offset = timespec_from_nanoseconds(nanoseconds_from_seconds(zone));
  if (offset.tv_nsec) raise_not_built("a UTC offset with a fraction of a second");
  if (offset.tv_sec <= -SECONDS_PER_DAY || offset.tv_sec >= SECONDS_PER_DAY) raise_out_of_range("utc_offset");
  return (Zone){ZONE_FIXED, (int32_t)offset.tv_sec};
}

static Value take_zone_option(Args *args) {
  Value zone = VALUE_UNDEF;
  take_keywords(args, (const char *const[]){"in", NULL}, &zone);
  return zone == VALUE_UNDEF ? VALUE_NIL : zone;
}

static Value as_number(Value field) { return value_is_string(field) ? integer_parse(field, 10, true) : field; }

static int field_from(Value field, int lowest, int highest, const char *name) {
  if (value_is_nil(field)) return lowest;
  int64_t number = value_to_index(as_number(field));
  if (number < lowest || number > highest) raise_out_of_range(number < 0 ? "argument" : name);
  return (int)number;
}

static int month_from(Value month) {
  static const char names[][4] = {"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
  for (int i = 0; value_is_string(month) && i < (int)COUNT_OF(names); i++)
    if (strcasecmp(string_bytes(month), names[i]) == 0) return i + 1;
  return field_from(month, 1, 12, "mon");
}

static Nanoseconds seconds_field(Value seconds) {
  Nanoseconds nanoseconds = value_is_nil(seconds) ? 0 : nanoseconds_from_seconds(as_number(seconds));
  if (nanoseconds < 0) raise_out_of_range("argument");
  if (nanoseconds >= 61LL * NANOSECONDS_PER_SECOND) raise_out_of_range("sec");
  return nanoseconds;
}

/* What the fields would mean in UTC. */
static Nanoseconds wall_clock_from(Args args) {
  int64_t year = value_to_index(as_number(args.values[YEAR]));
  if (year > MAX_YEAR || year < -MAX_YEAR) raise_error(classes.range_error, "out of Time range");
  struct tm fields = {.tm_year = (int)year - TM_YEAR_BASE};
  fields.tm_mon = month_from(args_at(args, MONTH, VALUE_NIL)) - 1;
  fields.tm_mday = field_from(args_at(args, DAY, VALUE_NIL), 1, 31, "mday");
  fields.tm_hour = field_from(args_at(args, HOUR, VALUE_NIL), 0, 24, "argument");
  fields.tm_min = field_from(args_at(args, MINUTE, VALUE_NIL), 0, fields.tm_hour == 24 ? 0 : 59, "min");
  Nanoseconds seconds = seconds_field(args_at(args, SECOND, VALUE_NIL));
  if (fields.tm_hour == 24 && seconds >= NANOSECONDS_PER_SECOND) raise_out_of_range("sec");
  return (Nanoseconds)timegm(&fields) * NANOSECONDS_PER_SECOND + seconds;
}

static int64_t local_offset_at(time_t instant) {
  struct tm fields;
  return localtime_r(&instant, &fields)->tm_gmtoff;
}

/* mktime may resolve a clock change either way. Ruby reads a skipped hour with the offset before the change, and a
 * repeated one with the offset after it, unless it was told that daylight saving time applies. */
static int64_t local_offset_for(time_t wall, bool is_dst) {
  tzset();
  int64_t before = local_offset_at(wall - SECONDS_PER_DAY), after = local_offset_at(wall + SECONDS_PER_DAY);
  bool before_fits = local_offset_at(wall - before) == before, after_fits = local_offset_at(wall - after) == after;
  return after_fits && (!is_dst || !before_fits) ? after : before;
}

static Value set_wall_clock(Value self, Nanoseconds wall, Zone zone, bool is_dst) {
  int64_t offset =
      zone.kind == ZONE_LOCAL ? local_offset_for(timespec_from_nanoseconds(wall).tv_sec, is_dst) : zone.offset;
  return time_set(self, wall - (Nanoseconds)offset * NANOSECONDS_PER_SECOND, zone);
}

static Value set_to_now(Value self, Value zone) {
  struct timespec now;
  clock_gettime(CLOCK_REALTIME, &now);
  return time_set(self, nanoseconds_from_timespec(now), zone_from(zone));
}

static Value time_initialize(Value self, Args args, UNUSED Block block) {
  check_not_frozen(self);
  Value zone = take_zone_option(&args), seventh = args_at(args, SEVENTH, VALUE_NIL);
  if (args.count > SEVENTH + 1) raise_arity(args.count, 0, SEVENTH + 1);
  if (!args.count) return set_to_now(self, zone);
  if (args.count == 1 && value_is_string(args.values[YEAR])) raise_not_built("Time.new with a String to parse");
  if (!value_is_nil(zone) && !value_is_nil(seventh))
    raise_error(classes.argument_error, "timezone argument given as positional and keyword arguments");
  bool is_dst = seventh == value_from_symbol(SYM("dst"));
  if (!value_is_nil(seventh) && !is_dst && seventh != value_from_symbol(SYM("std"))) zone = seventh;
  return set_wall_clock(self, wall_clock_from(args), zone_from(zone), is_dst);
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
  if (args.count == 1 && value_is_data(seconds, &time_type))
    return time_set(time, nanoseconds_from_timespec(as_time(seconds)->instant),
                    value_is_nil(zone) ? as_time(seconds)->zone : zone_from(zone));
  Nanoseconds instant = nanoseconds_from_seconds(seconds);
  if (args.count > 1)
    instant += nanoseconds_from(args.values[1], unit_from(args_at(args, 2, value_from_symbol(SYM("usec")))));
  return time_set(time, instant, zone_from(zone));
}

static Nanoseconds with_microseconds(Nanoseconds wall, Value microseconds) {
  if (value_is_nil(microseconds)) return wall;
  Nanoseconds fraction = nanoseconds_from(as_number(microseconds), 1000);
  if (fraction < 0 || fraction >= NANOSECONDS_PER_SECOND) raise_out_of_range("subsecx");
  return wall - timespec_from_nanoseconds(wall).tv_nsec + fraction;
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
