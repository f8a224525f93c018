/* Zones: reading one from an argument, and finding its offset. A zone object, such as one of TZInfo's, is asked. */
#include <strings.h>

#include "base/ascii.h"
#include "core/io/io.h"
#include "core/numeric/rational.h"
#include "core/time/time.h"

NORETURN static void raise_bad_offset(void) { raise_error(classes.argument_error, "utc_offset out of range"); }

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
  if (parts[0] > 23) raise_bad_offset();
  *offset = sign * (parts[0] * 3600 + parts[1] * 60 + parts[2]);
  return true;
}

Zone zone_found_by(Class *class, Value name) {
  Value object = call_if_responds((Value) class, SYM("find_timezone"), ARGS(name));
  bool is_found = object != VALUE_UNDEF && value_is_truthy(object);
  return is_found ? (Zone){.kind = ZONE_OBJECT, .object = object} : (Zone){.kind = ZONE_UNINITIALIZED};
}

static Zone zone_from_text(Value name, Class *class) {
  static const char military_zones[] = "YXWVUTSRQPONZABCDEFGHIKLM"; /* From 12 hours west to 12 east. */
  const char *text = value_to_c_text(name);
  if (strcasecmp(text, "UTC") == 0 || strcmp(text, "Z") == 0 || strcmp(text, "-00:00") == 0)
    return (Zone){.kind = ZONE_UTC};
  const char *letter = strlen(text) == 1 ? strchr(military_zones, *text) : NULL;
  Zone zone = {.kind = ZONE_FIXED, .offset = letter ? (int32_t)(letter - military_zones - 12) * 3600 : 0};
  if (!letter && !parse_offset(text, &zone.offset)) zone = zone_found_by(class, name);
  if (zone.kind == ZONE_UNINITIALIZED)
    raise_error(classes.argument_error,
                "\"+HH:MM\", \"-HH:MM\", \"UTC\" or \"A\"..\"I\",\"K\"..\"Z\" expected for utc_offset: %s", text);
  return zone;
}

static Zone with_offset(Zone zone, Value seconds) {
  if (exact_compare(exact_abs(seconds), value_from_int(SECONDS_PER_DAY)) >= 0) raise_bad_offset();
  zone.offset = (int32_t)fixnum_value(exact_floor(seconds));
  zone.exact_offset = exact_is_whole(seconds) ? VALUE_FALSE : seconds;
  return zone;
}

Zone zone_from(Value zone, Class *class) {
  if (value_is_nil(zone)) return (Zone){.kind = ZONE_LOCAL};
  if (!value_is_exact(zone) &&
      (responds_to(zone, SYM("utc_to_local"), false) || responds_to(zone, SYM("local_to_utc"), false)))
    return (Zone){.kind = ZONE_OBJECT, .object = zone};
  Value text = convert_if_possible(zone, TYPE_STRING, "String", SYM("to_str"));
  return value_is_nil(text) ? with_offset((Zone){.kind = ZONE_FIXED}, exact_amount(zone)) : zone_from_text(text, class);
}

Instant zone_offset(Zone zone) {
  return instant_from(zone.exact_offset ? zone.exact_offset : value_from_int(zone.offset), NANOSECONDS_PER_SECOND);
}

/* What a zone object is asked about: a Time in UTC, of whole seconds. */
static Value question_about(time_t seconds) {
  Instant instant = {.whole = (Nanoseconds)seconds * NANOSECONDS_PER_SECOND};
  return time_set(time_allocate(time_class), instant, (Zone){.kind = ZONE_UTC});
}

static Value ask(Zone zone, Symbol method, time_t seconds) {
  Value answer = call_if_responds(zone.object, method, ARGS(question_about(seconds)));
  if (answer == VALUE_UNDEF)
    raise_error(classes.type_error, "can't convert %s into an exact number", class_text(zone.object));
  return answer;
}

static int field_of(Value time, Symbol name) { return value_to_int32(call0(time, name)); }

static Value wall_clock_of(Value local) {
  if (value_is_integer(local)) return local;
  if (value_is_time(local)) return value_from_int(as_time(local)->instant.tv_sec + as_time(local)->fields.tm_gmtoff);
  struct tm fields = {.tm_year = (int)((int64_t)field_of(local, SYM("year")) - TM_YEAR_BASE)};
  fields.tm_mon = (int)((int64_t)field_of(local, SYM("mon")) - 1);
  fields.tm_mday = field_of(local, SYM("mday"));
  fields.tm_hour = field_of(local, SYM("hour"));
  fields.tm_min = field_of(local, SYM("min"));
  fields.tm_sec = field_of(local, SYM("sec"));
  return value_from_int(timegm(&fields));
}

static Zone with_dst(Zone zone, time_t seconds) {
  Value answer = call_if_responds(zone.object, SYM("dst?"), ARGS(question_about(seconds)));
  zone.is_dst = answer != VALUE_UNDEF && value_is_truthy(answer);
  return zone;
}

Zone zone_at_instant(Zone zone, time_t instant) {
  if (zone.kind != ZONE_OBJECT) return zone;
  Value wall = wall_clock_of(ask(zone, SYM("utc_to_local"), instant));
  return with_dst(with_offset(zone, integer_subtract(wall, value_from_int(instant))), instant);
}

static int32_t local_offset_at(time_t instant) {
  struct tm fields;
  return (int32_t)localtime_r(&instant, &fields)->tm_gmtoff;
}

/* mktime may resolve a clock change either way. Ruby reads a skipped hour with the offset before the change, and a
 * repeated one with the offset after it, unless it was told that daylight saving time applies. */
static int32_t local_offset_for(time_t wall, bool is_dst) {
  int32_t before = local_offset_at(wall - SECONDS_PER_DAY), after = local_offset_at(wall + SECONDS_PER_DAY);
  bool before_fits = local_offset_at(wall - before) == before, after_fits = local_offset_at(wall - after) == after;
  return after_fits && (!is_dst || !before_fits) ? after : before;
}

Zone zone_at_wall_clock(Zone zone, time_t wall, bool is_dst) {
  if (zone.kind == ZONE_LOCAL) zone.offset = local_offset_for(wall, is_dst);
  if (zone.kind != ZONE_OBJECT) return zone;
  Value instant = value_to_integer(call0(ask(zone, SYM("local_to_utc"), wall), SYM("to_i")));
  return with_dst(with_offset(zone, integer_subtract(value_from_int(wall), instant)), wall);
}

const char *zone_abbreviation(const Time *time) {
  if (time->zone.kind != ZONE_OBJECT) return time->fields.tm_zone;
  Value object = time->zone.object, question = question_about(time->instant.tv_sec);
  Value name = call_if_responds(object, SYM("abbr"), ARGS(question));
  if (name == VALUE_UNDEF) name = call_if_responds(object, SYM("strftime"), ARGS(string_from_text("%Z"), question));
  if (name == VALUE_UNDEF) name = call_if_responds(object, SYM("name"), NO_ARGS);
  return name == VALUE_UNDEF ? NULL : string_bytes(string_copy(value_to_s(name)));
}
