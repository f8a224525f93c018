/* Clocks, and waiting for them. */
#include <errno.h>
#include <math.h>
#include <sys/resource.h>

#include "core/io/io.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "core/time/time.h"

/* Any object with `divmod` is an interval, which is how Active Support's durations can be slept for. */
static Nanoseconds signed_interval_of(Value timeout) {
  if (value_is_float(timeout) && !isfinite(float_value(timeout)))
    raise_error(classes.range_error, "%s out of Time range", isnan(float_value(timeout)) ? "NaN" : "Inf");
  if (value_is_kind_of(timeout, classes.numeric)) return nanoseconds_from_seconds(timeout);
  Value parts = call_if_responds(timeout, SYM("divmod"), ARGS(value_from_int(1)));
  if (parts == VALUE_UNDEF || !value_is_array(parts) || array_size(parts) < 2)
    raise_error(classes.type_error, "can't convert %s into time interval", class_text(timeout));
  Value whole = array_at(parts, 0), fraction = array_at(parts, 1);
  return nanoseconds_from_seconds(whole) + nanoseconds_from_seconds(fraction);
}

Nanoseconds interval_of(Value timeout) {
  Nanoseconds interval = signed_interval_of(timeout);
  if (interval < 0) raise_error(classes.argument_error, "time interval must not be negative");
  return interval;
}

uint64_t deadline_after(Value timeout) {
  if (value_is_nil(timeout)) return NO_DEADLINE;
  Nanoseconds interval = interval_of(timeout);
  return interval > INT64_MAX ? NO_DEADLINE : clock_nanoseconds() + (uint64_t)interval;
}

void wait_until(uint64_t deadline, struct pollfd *entries, size_t count) {
  check_system_call(blocking_poll(entries, count, deadline), NULL);
}

Value whole_seconds_since(uint64_t start) {
  return value_from_int((int64_t)(clock_nanoseconds() - start + NANOSECONDS_PER_SECOND / 2) / NANOSECONDS_PER_SECOND);
}

static Value kernel_sleep(UNUSED Value self, Args args, UNUSED Block block) {
  uint64_t start = clock_nanoseconds();
  if (value_is_nil(scheduler_current()))
    thread_sleep(current_thread->wakes, deadline_after(args_at(args, 0, VALUE_NIL)), false);
  else
    call_method(scheduler_current(), SYM("kernel_sleep"), args, NO_BLOCK);
  return whole_seconds_since(start);
}

static const struct {
  const char *name;
  clockid_t id;
} clocks[] = {
    {"CLOCK_REALTIME", CLOCK_REALTIME},
    {"CLOCK_MONOTONIC", CLOCK_MONOTONIC},
    {"CLOCK_PROCESS_CPUTIME_ID", CLOCK_PROCESS_CPUTIME_ID},
    {"CLOCK_THREAD_CPUTIME_ID", CLOCK_THREAD_CPUTIME_ID},
    {"CLOCK_MONOTONIC_RAW", CLOCK_MONOTONIC_RAW},
    {"CLOCK_REALTIME_COARSE", CLOCK_REALTIME_COARSE},
    {"CLOCK_MONOTONIC_COARSE", CLOCK_MONOTONIC_COARSE},
    {"CLOCK_BOOTTIME", CLOCK_BOOTTIME},
    {"CLOCK_BOOTTIME_ALARM", CLOCK_BOOTTIME_ALARM},
    {"CLOCK_REALTIME_ALARM", CLOCK_REALTIME_ALARM},
    {"CLOCK_TAI", CLOCK_TAI},
};

static const struct {
  const char *name;
  int64_t nanoseconds;
  bool is_float;
} units[] = {
    {"float_second", 1000000000, true}, {"float_millisecond", 1000000, true}, {"float_microsecond", 1000, true},
    {"second", 1000000000, false},      {"millisecond", 1000000, false},      {"microsecond", 1000, false},
    {"nanosecond", 1, false},
};

/* Older ways to read a clock, which programs name for portability. They differ only in being coarser. */
typedef struct {
  const char *name;
  clockid_t id;
  int64_t resolution; /* In nanoseconds; 0 for the clock's own. */
} Clock;

static const Clock coarse_clocks[] = {
    {"GETTIMEOFDAY_BASED_CLOCK_REALTIME", CLOCK_REALTIME, 1000},
    {"TIME_BASED_CLOCK_REALTIME", CLOCK_REALTIME, NANOSECONDS_PER_SECOND},
    {"TIMES_BASED_CLOCK_MONOTONIC", CLOCK_MONOTONIC, 10000000},
    {"GETRUSAGE_BASED_CLOCK_PROCESS_CPUTIME_ID", CLOCK_PROCESS_CPUTIME_ID, 1000},
    {"TIMES_BASED_CLOCK_PROCESS_CPUTIME_ID", CLOCK_PROCESS_CPUTIME_ID, 10000000},
    {"CLOCK_BASED_CLOCK_PROCESS_CPUTIME_ID", CLOCK_PROCESS_CPUTIME_ID, 1000},
};

static Clock clock_from(Value clock, const char *function) {
  if (!value_is_symbol(clock)) return (Clock){.id = value_to_int32(clock)};
  const char *name = symbol_text(symbol_value(clock));
  for (size_t i = 0; i < COUNT_OF(clocks); i++)
    if (strcmp(clocks[i].name, name) == 0) return (Clock){.id = clocks[i].id};
  for (size_t i = 0; i < COUNT_OF(coarse_clocks); i++)
    if (strcmp(coarse_clocks[i].name, name) == 0) return coarse_clocks[i];
  raise_errno(EINVAL, string_bytes(string_printf("%s(%s)", function, inspect_text(clock))));
}

static Value in_unit(struct timespec time, Value unit) {
  int64_t nanoseconds = time.tv_sec * NANOSECONDS_PER_SECOND + time.tv_nsec;
  const char *name = value_is_nil(unit) ? "float_second" : value_is_symbol(unit) ? symbol_text(symbol_value(unit)) : "";
  for (size_t i = 0; i < COUNT_OF(units); i++) {
    if (strcmp(units[i].name, name) != 0) continue;
    return units[i].is_float ? value_from_double((double)nanoseconds / (double)units[i].nanoseconds)
                             : integer_from_int64(nanoseconds / units[i].nanoseconds);
  }
  raise_error(classes.argument_error, "unexpected unit: %s", string_bytes(value_to_s(unit)));
}

static Value process_clock_gettime(UNUSED Value self, Args args, UNUSED Block block) {
  struct timespec time;
  Clock clock = clock_from(args.values[0], "clock_gettime");
  check_system_call(clock_gettime(clock.id, &time), "clock_gettime");
  if (clock.resolution) time.tv_nsec -= time.tv_nsec % clock.resolution;
  return in_unit(time, args_at(args, 1, VALUE_NIL));
}

static Value process_clock_getres(UNUSED Value self, Args args, UNUSED Block block) {
  struct timespec resolution;
  Clock clock = clock_from(args.values[0], "clock_getres");
  check_system_call(clock_getres(clock.id, &resolution), "clock_getres");
  if (clock.resolution) resolution = timespec_from_nanoseconds(clock.resolution);
  if (args_at(args, 1, VALUE_NIL) == value_from_symbol(SYM("hertz")))
    return value_from_double(NANOSECONDS_PER_SECOND / (double)nanoseconds_from_timespec(resolution));
  return in_unit(resolution, args_at(args, 1, VALUE_NIL));
}

static Value seconds_of(struct timeval time) {
  return value_from_double((double)time.tv_sec + (double)time.tv_usec / 1e6);
}

static Value primitive_cpu_times(UNUSED Value self) {
  struct rusage own, children;
  getrusage(RUSAGE_SELF, &own);
  getrusage(RUSAGE_CHILDREN, &children);
  return ARRAY_OF(seconds_of(own.ru_utime), seconds_of(own.ru_stime), seconds_of(children.ru_utime),
                  seconds_of(children.ru_stime));
}

static const MethodDef kernel_functions[] = {{"sleep", .fn = kernel_sleep, .max = 1}, {0}};

static const MethodDef process_functions[] = {
    {"clock_gettime", .fn = process_clock_gettime, .min = 1, .max = 2},
    {"clock_getres", .fn = process_clock_getres, .min = 1, .max = 2},
    {0},
};

static const MethodDef primitives[] = {{"cpu_times", .fn0 = primitive_cpu_times}, {0}};

void clock_init(void) {
  define_module_functions(classes.kernel, kernel_functions);
  define_module_functions(process_module, process_functions);
  define_primitives(primitives);
  for (size_t i = 0; i < COUNT_OF(clocks); i++)
    define_constant(process_module, clocks[i].name, value_from_int(clocks[i].id));
}
