/* --debug-counters: its report, and Rutile::Counters.
 *
 * The registry's numbers only ever rise. A reset moves the origin that they are read from, so it cannot spoil a
 * `measure` that is under way. */
#include "base/counters.h"

#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

#include "base/report.h"
#include "core/rutile/instruments.h"

typedef struct {
  uint64_t values[DEBUG_COUNTER_COUNT];
} Reading;

static Report report;
static Reading origin;

static uint64_t sum_of(CounterId first, CounterId last) {
  uint64_t sum = 0;
  for (CounterId id = first; id <= last; id++) sum += counters[id];
  return sum;
}

static Reading reading_since(const Reading *start) {
  allocations_settle();
  counters[COUNTER_FRAMES_TOTAL] = sum_of(COUNTER_FRAMES_METHOD, COUNTER_FRAMES_REBUILT);
  counters[COUNTER_COLLECTIONS_TOTAL] = sum_of(COUNTER_COLLECTIONS_MINOR, COUNTER_COLLECTIONS_MAJOR);
  counters[COUNTER_BARRIERS_TOTAL] = sum_of(COUNTER_BARRIERS_OBJECT, COUNTER_BARRIERS_CARD);
  Reading reading;
  for (int id = 0; id < DEBUG_COUNTER_COUNT; id++) reading.values[id] = counters[id] - start->values[id];
  return reading;
}

static Reading reading_now(void) { return reading_since(&(Reading){0}); }
static void reset(void) { origin = reading_now(); }

static void write_report(void) {
  Reading reading = reading_since(&origin);
  FILE *stream = report_stream(&report);
  fprintf(stream, "Debug counters of process %d\n", getpid());
  for (int id = 0; id < DEBUG_COUNTER_COUNT; id++)
    fprintf(stream, "%-32s %14" PRIu64 "  %s\n", counter_info[id].name, reading.values[id], counter_info[id].meaning);
}

void debug_counters_start(void) {
  report_open(&report, options.debug_counters_file);
  report_at_exit(write_report);
  pthread_atfork(NULL, NULL, reset);
  reset();
}

static void check_on(void) { check_instrument(options.debug_counters, "--debug-counters"); }

static Value hash_since(const Reading *start) {
  Reading reading = reading_since(start);
  Value hash = hash_new();
  for (int id = 0; id < DEBUG_COUNTER_COUNT; id++)
    hash_store(hash, string_from_text(counter_info[id].name), integer_from_uint64(reading.values[id]));
  return hash;
}

static Value counters_are_enabled(UNUSED Value self) { return value_from_bool(options.debug_counters); }

static Value counters_to_h(UNUSED Value self) {
  check_on();
  return hash_since(&origin);
}

/* Allocates nothing, so that reading one counter does not move another. */
static Value counters_at(Value self, Value name) {
  Value text = value_to_str(name);
  check_on();
  for (int id = 0; id < DEBUG_COUNTER_COUNT; id++)
    if (strlen(counter_info[id].name) == (size_t)string_bytesize(text) &&
        strcmp(counter_info[id].name, string_bytes(text)) == 0)
      return integer_from_uint64(reading_since(&origin).values[id]);
  raise_key_error(self, name, string_printf("no such counter: %s", inspect_text(text)));
}

static Value counters_reset(UNUSED Value self) {
  check_on();
  reset();
  return VALUE_NIL;
}

static Value counters_measure(UNUSED Value self, UNUSED Args args, Block block) {
  check_on();
  Reading start = reading_now();
  yield0(block);
  return hash_since(&start);
}

static const MethodDef functions[] = {
    {"enabled?", .fn0 = counters_are_enabled},
    {"to_h", .fn0 = counters_to_h},
    {"[]", .fn1 = counters_at},
    {"reset", .fn0 = counters_reset},
    {"measure", .fn = counters_measure, .min = 0, .max = 0},
    {0},
};

void debug_counters_init(void) { define_instrument("Counters", functions); }
