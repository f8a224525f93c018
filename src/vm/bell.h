/* How a thread that waits without the global lock is roused. A bell stays rung until its own thread resets it, so
 * "reset, look for work, wait" never sleeps through a ring. */
#ifndef VM_BELL_H
#define VM_BELL_H
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <time.h>

#include "base/base.h"

/* Deadlines are in clock_nanoseconds. */
#define NO_DEADLINE UINT64_MAX

static inline struct timespec deadline_timespec(uint64_t nanoseconds) {
  const uint64_t second = 1000000000;
  return (struct timespec){(time_t)(nanoseconds / second), (long)(nanoseconds % second)};
}

typedef enum { BELL_IDLE, BELL_WAITING, BELL_IN_CALL, BELL_RELAYED } BellUse;

/* A zeroed one may be rung. */
typedef struct {
  atomic_int is_rung;
  _Atomic BellUse use;
  pthread_t owner;
  sem_t *relay; /* What a ring posts to while it is BELL_RELAYED. */
  timer_t repeater;
  bool has_repeater;
  atomic_bool is_repeating;
} Bell;

typedef struct {
  long number;
  long arguments[6];
} SystemCall;

/* Any thread may call this, even in a signal handler. */
void bell_ring(Bell *bell);

/* The rest are for the bell's own thread, which begins with bell_adopt, and does so again in a forked child. */
void bell_adopt(Bell *bell);
void bell_retire(Bell *bell);
static inline void bell_reset(Bell *bell) { bell->is_rung = false; }
/* May return early. */
void bell_wait(Bell *bell, uint64_t deadline);
/* Until it is set to BELL_IDLE again, a ring, even an earlier one, breaks off whatever system call its thread makes,
 * or posts to `relay`. For code that is not ours. */
void bell_set_use(Bell *bell, BellUse use);
/* As syscall(2). Fails with EINTR if the bell is rung, or was already. */
long bell_call(Bell *bell, const SystemCall *call);
#endif
