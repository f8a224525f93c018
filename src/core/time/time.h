/* A Time is an exact count of nanoseconds since 1970, with the zone it is seen in and the calendar fields that gives.
 */
#ifndef CORE_TIME_TIME_H
#define CORE_TIME_TIME_H
#include <time.h>

#include "core/core.h"

typedef __int128 Nanoseconds;

enum { NANOSECONDS_PER_SECOND = 1000000000, SECONDS_PER_DAY = 86400, TM_YEAR_BASE = 1900 };

/* A moment, or a length of time. */
typedef struct {
  Nanoseconds whole;
  Value excess; /* A Rational between 0 and 1, or false. */
} Instant;

typedef struct {
  enum { ZONE_UNINITIALIZED, ZONE_LOCAL, ZONE_UTC, ZONE_FIXED, ZONE_OBJECT } kind;
  int32_t offset;     /* Seconds east of UTC, rounded down. */
  Value exact_offset; /* A Rational if it is not whole, or false. */
  Value object;       /* For ZONE_OBJECT, whose `offset` and `is_dst` are what it last answered. */
  bool is_dst;
} Zone;

typedef struct {
  Data data;
  struct timespec instant;
  Value excess; /* As in Instant. */
  Zone zone;
  struct tm fields; /* With tm_gmtoff and tm_zone, which is NULL unless the zone is local, UTC or from a dump. */
} Time;

enum { FIELD_YEAR, FIELD_MONTH, FIELD_DAY, FIELD_HOUR, FIELD_MINUTE, FIELD_SECOND, FIELD_COUNT };

extern const DataType time_type;
extern Class *time_class;

static inline Nanoseconds nanoseconds_from_timespec(struct timespec time) {
  return (Nanoseconds)time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

static inline int64_t time_year(const Time *time) { return (int64_t)time->fields.tm_year + TM_YEAR_BASE; }

static inline bool value_is_time(Value v) { return value_is_data(v, &time_type); }
static inline Instant time_instant(const Time *time) {
  return (Instant){nanoseconds_from_timespec(time->instant), time->excess};
}

/* instant.c */
/* Raises RangeError beyond the years that the C library can name. */
struct timespec timespec_from_nanoseconds(Nanoseconds nanoseconds);
/* An Integer or a Rational. Raises TypeError unless `amount` is a number. */
Value exact_amount(Value amount);
/* `amount` of a unit that is `scale` nanoseconds long. */
Instant instant_from(Value amount, int64_t scale);
/* Rounded down. */
static inline Nanoseconds nanoseconds_from_seconds(Value amount) {
  return instant_from(amount, NANOSECONDS_PER_SECOND).whole;
}
Value instant_seconds(Instant instant); /* A Rational. */
double instant_to_double(Instant instant);
Instant instant_add(Instant a, Instant b);
Instant instant_subtract(Instant a, Instant b);
int instant_compare(Instant a, Instant b);

/* process/clock.c: a length of time to wait. Raises if it is negative. */
Nanoseconds interval_of(Value timeout);

/* time.c */
/* Of a Time or a number of seconds. */
struct timespec value_to_timespec(Value v);
Value time_from_timespec(struct timespec instant);
Value time_allocate(Class *class);
Value time_set(Value self, Instant instant, Zone zone);
/* The same, where a zone object has been asked for its offset already. */
Value time_store(Value self, Instant instant, Zone zone);
Time *as_time(Value self);
/* The part of a second: 0 or a Rational. */
Value time_fraction(const Time *time);

/* zone.c */
/* From nil for local time, seconds east of UTC, text such as "+09:00" and "UTC", or a zone object. */
Zone zone_from(Value zone, Class *time_class);
/* What `find_timezone` makes of a name; ZONE_UNINITIALIZED if nothing. */
Zone zone_found_by(Class *time_class, Value name);
/* These two fill in the offset. A `wall` clock is what the fields would mean in UTC. */
Zone zone_at_instant(Zone zone, time_t instant);
Zone zone_at_wall_clock(Zone zone, time_t wall, bool is_dst);
Instant zone_offset(Zone zone);
const char *zone_abbreviation(const Time *time); /* Or NULL. */

/* parse.c: fills in the `fields`, and returns the zone's text or nil. A negative `precision` keeps every digit. */
Value time_parse(Value text, int64_t precision, Value fields[FIELD_COUNT]);

/* construction.c */
void time_construction_init(void);

/* strftime.c */
Value time_format(const Time *time, const char *format, size_t size, EncodingId encoding);
#endif
