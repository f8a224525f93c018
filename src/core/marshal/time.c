/* Time#_dump and Time._load.
 *
 * Two little-endian words hold the calendar fields in UTC, down to the microsecond. A year that does not fit its
 * field is clamped, and the excess follows. The String's variables give the nanoseconds, the offset and the zone. */
#include "core/time/time.h"

#include "core/marshal/marshal.h"
#include "core/numeric/rational.h"

typedef struct {
  uint8_t shift, width;
} Field;

static const Field HOUR = {0, 5}, DAY = {5, 5}, MONTH = {10, 4}, YEAR = {14, 16}, IS_UTC = {30, 1},
                   HAS_FIELDS = {31, 1}, MICROSECOND = {32, 20}, SECOND = {52, 6}, MINUTE = {58, 6};
/* What the two words hold without HAS_FIELDS, in dumps by early versions. */
static const Field OLD_SECONDS = {0, 31};

enum { FIELD_BYTES = 8, LAST_YEAR = UINT16_MAX, MOST_EXTRA_YEARS = 1000000000 };

static uint64_t in_field(Field field, int64_t number) { return (uint64_t)number << field.shift; }
static int from_field(Field field, uint64_t bits) {
  return (int)(bits >> field.shift & (((uint64_t)1 << field.width) - 1));
}

bool is_time_detail(Symbol name) {
  const Symbol details[] = {SYM("nano_num"), SYM("nano_den"), SYM("submicro"), SYM("offset"), SYM("zone")};
  for (size_t i = 0; i < COUNT_OF(details); i++)
    if (symbol_equal(name, details[i])) return true;
  return false;
}

static Value little_endian(uint64_t bits, int least_size) {
  Value bytes = string_new("", 0, ENCODING_BINARY);
  for (; bits || string_bytesize(bytes) < least_size; bits >>= 8) string_append_byte(bytes, (uint8_t)bits);
  return bytes;
}

static uint64_t from_little_endian(const char *bytes, int64_t size) {
  uint64_t bits = 0;
  while (size--) bits = bits << 8 | (uint8_t)bytes[size];
  return bits;
}

static void copy_instance_variables(Value to, Value from) {
  Value pairs = marshal_variables(from);
  for (int64_t i = 0; i < array_size(pairs); i += 2) {
    Symbol name = symbol_value(array_at(pairs, i));
    if (is_instance_variable(name)) variable_set(to, name, array_at(pairs, i + 1));
  }
}

/* Dumping */

static Value packed_fields(const Time *time) {
  struct tm utc;
  gmtime_r(&time->instant.tv_sec, &utc);
  int64_t year = max_int(0, min_int(utc.tm_year, LAST_YEAR));
  Value bytes = little_endian(in_field(HAS_FIELDS, 1) | in_field(IS_UTC, time->zone.kind == ZONE_UTC) |
                                  in_field(YEAR, year) | in_field(MONTH, utc.tm_mon) | in_field(DAY, utc.tm_mday) |
                                  in_field(HOUR, utc.tm_hour) | in_field(MINUTE, utc.tm_min) |
                                  in_field(SECOND, utc.tm_sec) | in_field(MICROSECOND, time->instant.tv_nsec / 1000),
                              FIELD_BYTES);
  Value excess = little_endian(max_int(utc.tm_year - year, year - utc.tm_year), 0);
  if (string_bytesize(excess)) wire_put_bytes(bytes, string_bytes(excess), string_bytesize(excess));
  return bytes;
}

/* `submicro` repeats the whole ones in binary-coded decimal, for Ruby 1.9.1. */
static void add_nanoseconds(Value bytes, const Time *time) {
  int count = (int)(time->instant.tv_nsec % 1000);
  if (!count && !time->excess) return;
  Value exact = time->excess ? exact_add(value_from_int(count), time->excess) : value_from_int(count);
  variable_set(bytes, SYM("nano_num"), exact_numerator(exact));
  variable_set(bytes, SYM("nano_den"), exact_denominator(exact));
  if (count)
    variable_set(bytes, SYM("submicro"), little_endian(count / 100 << 4 | count / 10 % 10 | count % 10 << 12, 1));
}

static Value zone_name(const Time *time) {
  if (time->zone.kind == ZONE_OBJECT) return call0(time->zone.object, SYM("name"));
  const char *name = time->fields.tm_zone;
  return name ? string_deduplicated(string_new(name, (int64_t)strlen(name), ENCODING_US_ASCII)) : VALUE_NIL;
}

static Value time_dump(Value self, UNUSED Args args, UNUSED Block block) {
  const Time *time = as_time(self);
  Value bytes = packed_fields(time);
  copy_instance_variables(bytes, self);
  add_nanoseconds(bytes, time);
  Value offset = time->zone.exact_offset ? time->zone.exact_offset : value_from_int(time->fields.tm_gmtoff);
  if (time->zone.kind != ZONE_UTC) variable_set(bytes, SYM("offset"), offset);
  variable_set(bytes, SYM("zone"), zone_name(time));
  return bytes;
}

/* Loading */

static NORETURN void raise_not_a_time(void) { raise_error(classes.type_error, "marshaled time format differ"); }

static int year_from(Value bytes, int clamped) {
  if (string_bytesize(bytes) == FIELD_BYTES || (clamped != 0 && clamped != LAST_YEAR)) return clamped;
  Value excess = wire_get_bytes(&(Wire){bytes, FIELD_BYTES});
  uint64_t years = from_little_endian(string_bytes(excess), string_bytesize(excess));
  if (string_bytesize(excess) > FIELD_BYTES || years > MOST_EXTRA_YEARS)
    raise_error(classes.range_error, "out of Time range");
  return clamped ? clamped + (int)years : -(int)years;
}

static int64_t seconds_from(Value bytes, uint64_t bits) {
  if (!from_field(HAS_FIELDS, bits)) return from_field(OLD_SECONDS, bits);
  struct tm utc = {.tm_year = year_from(bytes, from_field(YEAR, bits)),
                   .tm_mon = from_field(MONTH, bits),
                   .tm_mday = from_field(DAY, bits),
                   .tm_hour = from_field(HOUR, bits),
                   .tm_min = from_field(MINUTE, bits),
                   .tm_sec = from_field(SECOND, bits)};
  return timegm(&utc);
}

static Instant instant_of(Value bytes, uint64_t bits) {
  Instant instant = {.whole = (Nanoseconds)seconds_from(bytes, bits) * NANOSECONDS_PER_SECOND +
                              from_field(MICROSECOND, bits) * 1000LL};
  Value numerator = variable_get(bytes, SYM("nano_num")), denominator = variable_get(bytes, SYM("nano_den"));
  if (value_is_nil(numerator) || value_is_nil(denominator)) return instant;
  if (!value_is_exact(numerator) || !value_is_exact(denominator)) raise_not_a_time();
  return instant_add(instant, instant_from(exact_divide(numerator, denominator), 1));
}

static Zone zone_of(Class *class, Value bytes, uint64_t bits) {
  if (from_field(HAS_FIELDS, bits) && from_field(IS_UTC, bits)) return (Zone){.kind = ZONE_UTC};
  Value name = variable_get(bytes, SYM("zone"));
  Zone found = value_is_nil(name) ? (Zone){.kind = ZONE_UNINITIALIZED} : zone_found_by(class, name);
  return found.kind == ZONE_OBJECT ? found : zone_from(variable_get(bytes, SYM("offset")), class);
}

static Value time_load(Value class, Value string) {
  Value bytes = value_to_str(string);
  if (string_bytesize(bytes) < FIELD_BYTES) raise_not_a_time();
  uint64_t bits = from_little_endian(string_bytes(bytes), FIELD_BYTES);
  Instant instant = instant_of(bytes, bits);
  Value time = time_set(time_allocate(as_class(class)), instant, zone_of(as_class(class), bytes, bits));
  Value name = variable_get(bytes, SYM("zone"));
  if (as_time(time)->zone.kind == ZONE_FIXED && value_is_string(name) && string_is_ascii(name))
    as_time(time)->fields.tm_zone = symbol_text(string_to_symbol(name));
  copy_instance_variables(time, bytes);
  return time;
}

static const MethodDef methods[] = {{"_dump", .fn = time_dump, .max = 1, .visibility = VISIBILITY_PRIVATE}, {0}};
static const MethodDef singleton_methods[] = {{"_load", .fn1 = time_load, .visibility = VISIBILITY_PRIVATE}, {0}};

void marshal_time_init(void) {
  define_methods(time_class, methods);
  define_singleton_methods(time_class, singleton_methods);
}
