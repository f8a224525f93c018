/* Lists of waiting fibers, on which Mutex, Queue, ConditionVariable and Thread#join are built. Waking a fiber takes it
 * off the list. After `fork` a list may name fibers whose threads are gone, and they are passed over. */
#include <math.h>

#include "core/numeric/numeric.h"
#include "core/process/process.h"
#include "core/thread/thread.h"
#include "vm/fiber.h"

static const double NANOSECONDS = 1e9;

static bool is_present(Value fiber) { return !fiber_thread(fiber)->has_ended; }

static bool remove_current(Value waiters) {
  for (int64_t i = array_size(waiters); i-- > 0;) {
    if (array_at(waiters, i) != fiber_current()) continue;
    array_splice(waiters, i, 1, NULL, 0);
    return true;
  }
  return false;
}

Value waiters_wait_by(Value waiters, Value blocker, ProtectedFunction wait, void *data) {
  array_push(waiters, fiber_current());
  Value thrown = VALUE_UNDEF, result = protect(wait, data, &thrown);
  bool was_woken = !remove_current(waiters);
  if (thrown == VALUE_UNDEF) return result;
  if (was_woken) waiters_wake_one(waiters, blocker); /* It will not take what it was woken for, so another must. */
  unwind(thrown);
}

typedef struct {
  Value blocker;
  uint64_t deadline;
} Wait;

static Value seconds_until(uint64_t deadline) {
  if (deadline == NO_DEADLINE) return VALUE_NIL;
  uint64_t now = clock_nanoseconds();
  return value_from_double(deadline > now ? (double)(deadline - now) / NANOSECONDS : 0);
}

static Value block_fiber(void *data) {
  const Wait *wait = data;
  Value scheduler = scheduler_current();
  if (!value_is_nil(scheduler)) return call2(scheduler, SYM("block"), wait->blocker, seconds_until(wait->deadline));
  return value_from_bool(thread_sleep(current_thread->wakes, wait->deadline, true));
}

void waiters_wait(Value waiters, Value blocker, uint64_t deadline) {
  waiters_wait_by(waiters, blocker, block_fiber, &(Wait){blocker, deadline});
}

static bool wake_first(Value waiters, Value blocker) {
  Value fiber = array_at(waiters, 0);
  array_drop_front(waiters, 1);
  if (!is_present(fiber)) return false;
  if (value_is_nil(scheduler_of(fiber)))
    thread_wake(fiber_thread(fiber));
  else
    call2(scheduler_of(fiber), SYM("unblock"), blocker, fiber);
  return true;
}

void waiters_wake_one(Value waiters, Value blocker) {
  while (array_size(waiters) && !wake_first(waiters, blocker)) {
  }
}

/* A scheduler may run a fiber as soon as it is woken, and that may join the list again. */
void waiters_wake_all(Value waiters, Value blocker) {
  for (int64_t count = array_size(waiters); count > 0 && array_size(waiters); count--) wake_first(waiters, blocker);
}

int64_t waiters_count(Value waiters) {
  int64_t count = 0;
  for (int64_t i = 0; i < array_size(waiters); i++) count += is_present(array_at(waiters, i));
  return count;
}

uint64_t deadline_from_limit(Value seconds) {
  if (value_is_nil(seconds)) return NO_DEADLINE;
  double nanoseconds = fmax(double_by_to_f(seconds) * NANOSECONDS, 0);
  return nanoseconds >= (double)INT64_MAX ? NO_DEADLINE : clock_nanoseconds() + (uint64_t)nanoseconds;
}
