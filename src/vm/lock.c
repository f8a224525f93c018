/* The waiters time the holder's slice themselves, so there is no timer thread and a lone thread is never disturbed. */
#include "vm/lock.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#include "vm/bell.h"
#include "vm/vm.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#endif

enum { SLICE_NANOSECONDS = 20 * 1000 * 1000 };

static pthread_mutex_t guard; /* Of these three. */
static bool is_held;
static Ticket *_Atomic first;
static Ticket *last;

static _Atomic uint64_t turn, overdue_turn; /* Each holder has the next number. */
static void (*overdue_handler)(void);

void ticket_init(Ticket *ticket) { sem_init(&ticket->granted, 0, 0); }

void lock_init(void (*on_overdue)(void)) {
  pthread_mutex_init(&guard, NULL);
  is_held = true;
  first = last = NULL;
  turn++;
  overdue_handler = on_overdue;
}

static void admit(Ticket *ticket) {
  ticket->is_in_use = true;
  ticket->next = NULL;
  if (!is_held)
    sem_post(&ticket->granted);
  else if (first)
    last->next = ticket;
  else
    first = ticket;
  last = ticket;
  is_held = true;
}

void lock_reserve(Ticket *ticket) {
  pthread_mutex_lock(&guard);
  if (!ticket->is_in_use) admit(ticket);
  pthread_mutex_unlock(&guard);
}

static bool is_granted_within_a_slice(Ticket *ticket) {
  uint64_t timed_turn = turn;
  struct timespec end = deadline_timespec(clock_nanoseconds() + SLICE_NANOSECONDS);
  while (sem_clockwait(&ticket->granted, CLOCK_MONOTONIC, &end) != 0) {
    if (errno == EINTR) continue;
    if (turn != timed_turn) return false;
    overdue_turn = timed_turn;
    vm_request_interrupt(overdue_handler);
    return false;
  }
#ifdef __SANITIZE_THREAD__
  __tsan_acquire(&ticket->granted); /* It knows sem_wait, but not sem_clockwait. */
#endif
  return true;
}

void lock_take(Ticket *ticket) {
  lock_reserve(ticket);
  for (bool granted = sem_trywait(&ticket->granted) == 0; !granted;) granted = is_granted_within_a_slice(ticket);
  ticket->is_in_use = false;
}

void lock_release(void) {
  pthread_mutex_lock(&guard);
  Ticket *next = first;
  if (next) first = next->next;
  is_held = next != NULL;
  turn++;
  pthread_mutex_unlock(&guard);
  if (next) sem_post(&next->granted);
}

bool lock_is_wanted(void) { return first != NULL; }
bool lock_is_overdue(void) { return overdue_turn == turn; }
