/* Waiting for another thread's `require`. That is rare, so there is one list for all files. */
#include "core/thread/thread.h"

static Value waiters;

void loading_await(void) { waiters_wait(waiters, VALUE_NIL, NO_DEADLINE); }
void loading_did_end(void) { waiters_wake_all(waiters, VALUE_NIL); }

void loading_init(void) {
  heap_add_root(&waiters);
  waiters = array_new();
}
