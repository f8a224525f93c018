#include "jit/pace.h"

#include "base/counters.h"
#include "base/options.h"
#include "vm/feedback.h"

enum { MOST_TIMES_PUT_OFF = 15, MILLISECOND = 1000 * 1000, SECOND = 1000 * MILLISECOND };

/* Since the first routine became hot. */
static uint64_t running_time(void) {
  static uint64_t start;
  if (!start) start = clock_nanoseconds();
  return clock_nanoseconds() - start;
}

/* The worker's time is not free either: it shares caches, and often a core. */
static uint64_t compiling_time(void) {
  return counter_value(COUNTER_BUILD_NANOSECONDS) + counter_value(COUNTER_GENERATE_NANOSECONDS) / 2;
}

/* About what the calls that were put off would have saved if they had been compiled. */
static uint64_t forgone_time;

static uint64_t saving_of_one_call(const Code *code) {
  enum { FOR_THE_FRAME = 50, MOST_FOR_INSTRUCTIONS = 40 };
  return FOR_THE_FRAME + (uint64_t)min_int(code->instructions.count / 2, MOST_FOR_INSTRUCTIONS);
}

/* Little of what is compiled while a program loads its files is ever repaid. One that has run for long will probably go
 * on as long again, and so can afford more. */
static uint64_t allowance(void) {
  enum { ADVANCE = MILLISECOND / 4, EARLY_SHARE = 128, LATER_SHARE = 8 };

  uint64_t elapsed = running_time();
  return ADVANCE + elapsed / EARLY_SHARE + (elapsed > SECOND ? (elapsed - SECOND) / LATER_SHARE : 0);
}

bool pace_is_urgent(void) {
  enum { TOLERATED_SHARE = 12 };
  return forgone_time > MILLISECOND + running_time() / TOLERATED_SHARE;
}

bool pace_puts_off(Routine *routine) {
  if (options.jit_wait || options.jit_call_threshold != DEFAULT_CALL_THRESHOLD) return false;
  if (routine->times_put_off == MOST_TIMES_PUT_OFF) return false;
  if (compiling_time() <= allowance() || pace_is_urgent()) return false;
  routine->times_put_off++;
  forgone_time += DEFAULT_CALL_THRESHOLD * saving_of_one_call(routine->code);
  return true;
}

void pace_exempt(Routine *routine) { routine->times_put_off = MOST_TIMES_PUT_OFF; }

/* Code that has never run is not built, and generated code has much of it. */
static uint64_t nanoseconds_to_build(const Routine *routine) {
  enum { FOR_AN_INSTRUCTION = 100, FOR_A_CALL_THAT_RAN = 5000 };
  uint64_t total = (uint64_t)routine->code->instructions.count * FOR_AN_INSTRUCTION;
  for (uint32_t i = 0; routine->calls && i < routine->code->calls.count; i++)
    if (routine->calls[i].seen || routine->calls[i].first.target) total += FOR_A_CALL_THAT_RAN;
  return total;
}

bool pace_is_too_soon_for(const Routine *routine) {
  enum { HUGE_SIZE = 2000, TIMES_AS_LONG = 10 };
  static uint64_t spent;
  if (options.jit_wait) return false;
  uint64_t earned = running_time() - spent;
  if (routine->code->instructions.count < HUGE_SIZE) return false;
  uint64_t cost = nanoseconds_to_build(routine) * TIMES_AS_LONG;
  if (earned >= cost) spent += cost;
  return earned < cost;
}
