/* A plain wait is on a futex. A system call is broken off by a signal, but the signal may land just before the call
 * begins, and most calls cannot unblock one atomically as ppoll does. So its handler has a timer send it again. */
#include "vm/bell.h"

#include <errno.h>
#include <linux/futex.h>
#include <signal.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { BELL_SIGNAL = SIGVTALRM /* Ruby programs may not trap it. */, REPEAT_NANOSECONDS = 1000000 };

static _Thread_local Bell *own_bell;

static void set_repeater(Bell *bell, long nanoseconds) {
  bell->is_repeating = nanoseconds != 0;
  timer_settime(bell->repeater, 0, &(struct itimerspec){.it_value.tv_nsec = nanoseconds}, NULL);
}

static void repeat_while_in_call(UNUSED int number) {
  Bell *bell = own_bell;
  if (bell && bell->use == BELL_IN_CALL && bell->is_rung && bell->has_repeater) set_repeater(bell, REPEAT_NANOSECONDS);
}

static void make_repeater(Bell *bell) {
  sigaction(BELL_SIGNAL, &(struct sigaction){.sa_handler = repeat_while_in_call}, NULL);
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = BELL_SIGNAL, ._sigev_un._tid = gettid()};
  bell->has_repeater = timer_create(CLOCK_MONOTONIC, &event, &bell->repeater) == 0;
}

void bell_adopt(Bell *bell) {
  bell->owner = pthread_self();
  bell->has_repeater = false;
  own_bell = bell;
}

void bell_retire(Bell *bell) {
  own_bell = NULL;
  if (bell->has_repeater) timer_delete(bell->repeater);
}

void bell_ring(Bell *bell) {
  if (atomic_exchange(&bell->is_rung, true)) return;
  int error = errno;
  BellUse use = bell->use;
  if (use == BELL_WAITING) syscall(SYS_futex, &bell->is_rung, FUTEX_WAKE_PRIVATE, 1);
  if (use == BELL_IN_CALL) pthread_kill(bell->owner, BELL_SIGNAL);
  if (use == BELL_RELAYED) sem_post(bell->relay);
  errno = error;
}

void bell_wait(Bell *bell, uint64_t deadline) {
  struct timespec end = deadline_timespec(deadline);
  bell->use = BELL_WAITING;
  syscall(SYS_futex, &bell->is_rung, FUTEX_WAIT_BITSET_PRIVATE, false, deadline == NO_DEADLINE ? NULL : &end, NULL,
          FUTEX_BITSET_MATCH_ANY);
  bell->use = BELL_IDLE;
}

void bell_set_use(Bell *bell, BellUse use) {
  if (use == BELL_IN_CALL && !bell->has_repeater) make_repeater(bell);
  bell->use = use;
  if (use != BELL_IN_CALL && bell->is_repeating) set_repeater(bell, 0);
  if (use == BELL_IN_CALL && bell->is_rung && bell->has_repeater) set_repeater(bell, REPEAT_NANOSECONDS);
  if (use == BELL_RELAYED && bell->is_rung) sem_post(bell->relay);
}

long bell_call(Bell *bell, const SystemCall *call) {
  if (!bell->has_repeater) make_repeater(bell);
  const long *a = call->arguments;
  bell->use = BELL_IN_CALL;
  errno = EINTR;
  long result = bell->is_rung ? -1 : syscall(call->number, a[0], a[1], a[2], a[3], a[4], a[5]);
  bell->use = BELL_IDLE;
  if (bell->is_repeating) set_repeater(bell, 0);
  return result;
}
