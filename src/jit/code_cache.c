#include "jit/code_cache.h"

#include "base/counters.h"
#include "jit/code_space.h"
#include "jit/log/events.h"
#include "jit/stress.h"

enum { MEGABYTE = 1024 * 1024, LEAST_REFUSALS_PER_SWEEP = 8, UNITS_PER_REFUSAL = 4, SPARE_SHARE = 16 };

static size_t limit(void) { return (size_t)min_int((int64_t)options.jit_mem_size * MEGABYTE, CODE_SPACE_SIZE); }

size_t code_cache_size(void) {
  return counter_value(COUNTER_CODE_BYTES) + counter_value(COUNTER_TABLE_BYTES) - counter_value(COUNTER_FREED_BYTES);
}

static bool fits(size_t bytes) { return code_cache_size() + bytes <= limit(); }

/* A unit that is larger than the spare room has been turned away, and would be again. */
static bool owes_sweep;

bool code_cache_admits(size_t bytes) {
  owes_sweep |= !fits(bytes) && bytes <= limit();
  return fits(bytes);
}

static size_t unused_bytes;

static void sweep_unit(Unit *unit) {
  if (unit->is_asleep && !unit->is_dropped) {
    event_of_unit(unit, EVENT(UNLOADED), (Position){0});
    unit_abandon(unit);
  }
  if (unit->is_dropped)
    unused_bytes += unit_bytes(unit);
  else
    unit_put_to_sleep(unit);
}

/* Only the collector knows which unused units no stack returns to. */
static void sweep(void) {
  unused_bytes = 0;
  code_space_each(sweep_unit);
  bool may_collect = heap_set_enabled(false);
  heap_set_enabled(may_collect);
  bool is_worthwhile = unused_bytes >= limit() / SPARE_SHARE || (unused_bytes && stress_is_on(STRESS_UNLOADING));
  if (may_collect && is_worthwhile) heap_collect(COLLECT_MAJOR);
}

/* The more units there are, the longer each has between sweeps to show that it is in use. */
bool code_cache_has_room(void) {
  static uint32_t refusals;
  if (stress_is_on(STRESS_UNLOADING)) owes_sweep = ++refusals == LEAST_REFUSALS_PER_SWEEP;
  if (!owes_sweep) {
    if (fits(limit() / SPARE_SHARE)) return true;
    if (++refusals < LEAST_REFUSALS_PER_SWEEP + code_space_count() / UNITS_PER_REFUSAL) return false;
  }
  refusals = 0;
  owes_sweep = false;
  sweep();
  return fits(limit() / SPARE_SHARE);
}
