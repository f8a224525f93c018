/* A Time is a count of nanoseconds since 1970, with the zone it is seen in and the calendar fields that gives.
 * Anything finer than a nanosecond is rounded down. */
#ifndef CORE_TIME_TIME_H
#define CORE_TIME_TIME_H
#include <time.h>

#include "core/core.h"

typedef __int128 Nanoseconds;

enum { NANOSECONDS_PER_SECOND = 1000000000, SECONDS_PER_DAY = 86400, TM_YEAR_BASE = 1900 };

typedef struct {
  enum { ZONE_UNINITIALIZED, ZONE_LOCAL, ZONE_UTC, ZONE_FIXED } kind;
  int32_t offset; /* Seconds east of UTC, for ZONE_FIXED. */
} Zone;

typedef struct {
  Data data;
  struct timespec instant;
  Zone zone;
  struct tm fields; /* With tm_gmtoff and tm_zone, which is NULL for a fixed offset. */
} Time;

extern const DataType time_type;
extern Class *time_class;

static inline Nanoseconds nanoseconds_from_timespec(struct timespec time) {
  return (Nanoseconds)time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
}

static inline int64_t time_year(const Time *time) { return (int64_t)time->fields.tm_year + TM_YEAR_BASE; }

/* time.c */
/* Raises RangeError beyond the years that the C library can name. */
struct timespec timespec_from_nanoseconds(Nanoseconds nanoseconds);
/* `amount` of a unit that is `scale` nanoseconds long. Raises TypeError unless it is a number. */
Nanoseconds nanoseconds_from(Value amount, int64_t scale);
static inline Nanoseconds nanoseconds_from_seconds(Value amount) {
  return nanoseconds_from(amount, NANOSECONDS_PER_SECOND);
}
/* Of a Time or a number of seconds. */
struct timespec value_to_timespec(Value v);
Value time_from_timespec(struct timespec instant);
Value time_allocate(Class *class);
Value time_set(Value self, Nanoseconds instant, Zone zone);
Time *as_time(Value self);

/* construction.c */
void time_construction_init(void);
/* From nil for local time, seconds east of UTC, or text such as "+09:00" and "UTC". */
Zone zone_from(Value zone);

/* strftime.c */
Value time_format(const Time *time, const char *format, size_t size, EncodingId encoding);
#endif
