/* Running an extension's function without the global lock.
 *
 * The thread's bell may be rung from a signal handler, where an unblock function is not safe to call. So a ring only
 * posts to a semaphore, and one helper thread calls the functions of all those that were rung. */
#include "capi/capi.h"

#include <signal.h>

#include "ruby/thread.h"
#include "vm/blocking.h"
#include "vm/interrupts.h"

typedef struct Outing {
  void *(*body)(void *data);
  void *data, *result;
  rb_unblock_function_t *unblock;
  void *unblock_data;
  Bell *bell;
  bool was_unblocked;
  struct Outing *next;
} Outing;

static struct {
  pthread_mutex_t mutex;
  sem_t rings;
  Outing *outings; /* Those that have an unblock function of their own. */
  bool is_running;
} relay;

static _Thread_local Outing *own_outing;

static void unblock_those_rung(void) {
  pthread_mutex_lock(&relay.mutex);
  for (Outing *outing = relay.outings; outing; outing = outing->next) {
    if (!outing->bell->is_rung || outing->was_unblocked) continue;
    outing->was_unblocked = true;
    outing->unblock(outing->unblock_data);
  }
  pthread_mutex_unlock(&relay.mutex);
}

static void *run_relay(UNUSED void *data) {
  for (;;)
    if (sem_wait(&relay.rings) == 0) unblock_those_rung();
  return NULL;
}

static void forget_relay(void) { memset(&relay, 0, sizeof relay); }
static void forget_relay_after_fork(void) { pthread_atfork(NULL, NULL, forget_relay); }

static void start_relay(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, forget_relay_after_fork);
  pthread_mutex_init(&relay.mutex, NULL);
  sem_init(&relay.rings, 0, 0);
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, run_relay, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error) raise_error(classes.thread_error, "can't create Thread: %s", strerror(error));
  pthread_detach(thread);
  relay.is_running = true;
}

static bool is_relayed(const Outing *outing) { return outing->unblock && outing->unblock != RUBY_UBF_IO; }

static void listen_for_ring(Outing *outing) {
  own_outing = outing;
  if (outing->unblock == RUBY_UBF_IO) bell_set_use(outing->bell, BELL_IN_CALL);
  if (!is_relayed(outing) || !relay.is_running) return;
  pthread_mutex_lock(&relay.mutex);
  outing->next = relay.outings;
  relay.outings = outing;
  pthread_mutex_unlock(&relay.mutex);
  outing->bell->relay = &relay.rings;
  bell_set_use(outing->bell, BELL_RELAYED);
}

/* Afterwards its unblock function is not running, and will not be. After a `fork` it is not listed. */
static void stop_listening(Outing *outing) {
  int error = errno;
  own_outing = NULL;
  bell_set_use(outing->bell, BELL_IDLE);
  if (is_relayed(outing) && relay.is_running) {
    pthread_mutex_lock(&relay.mutex);
    Outing **link = &relay.outings;
    while (*link && *link != outing) link = &(*link)->next;
    if (*link) *link = outing->next;
    pthread_mutex_unlock(&relay.mutex);
  }
  errno = error;
}

static void go_out(void *data) {
  Outing *outing = data;
  listen_for_ring(outing);
  outing->result = outing->body(outing->data);
  stop_listening(outing);
}

void *rb_nogvl(void *(*body)(void *), void *data, rb_unblock_function_t *unblock, void *unblock_data, int flags) {
  Outing outing = {
      .body = body, .data = data, .unblock = unblock, .unblock_data = unblock_data, .bell = &current_thread->bell};
  bool takes_interrupts = !(flags & RB_NOGVL_INTR_FAIL);
  if (is_relayed(&outing) && !relay.is_running) start_relay();
  bell_reset(outing.bell);
  if (interrupts_forbid_blocking()) {
    if (!takes_interrupts) return NULL;
    prepare_to_block();
  }
  thread_without_lock(THREAD_IN_CALL, go_out, &outing);
  int error = errno;
  if (takes_interrupts) rb_thread_check_ints();
  errno = error;
  return outing.result;
}

void *rb_thread_call_without_gvl(void *(*body)(void *), void *data, rb_unblock_function_t *unblock,
                                 void *unblock_data) {
  return rb_nogvl(body, data, unblock, unblock_data, 0);
}

void *rb_thread_call_without_gvl2(void *(*body)(void *), void *data, rb_unblock_function_t *unblock,
                                  void *unblock_data) {
  return rb_nogvl(body, data, unblock, unblock_data, RB_NOGVL_INTR_FAIL);
}

/* The bell is left rung if something came for the thread meanwhile that it has not taken. */
static void come_back(void *data) {
  Outing *visit = data;
  visit->result = visit->body(visit->data);
  Bell *bell = &current_thread->bell;
  bell_reset(bell);
  if (interrupts_forbid_blocking()) bell_ring(bell);
}

void *rb_thread_call_with_gvl(void *(*body)(void *), void *data) {
  if (!thread_of_caller()) rb_bug("rb_thread_call_with_gvl() is called from non-ruby thread");
  if (thread_has_lock()) return body(data);
  Outing *outing = own_outing, visit = {.body = body, .data = data};
  stop_listening(outing);
  thread_with_lock(come_back, &visit);
  listen_for_ring(outing);
  return visit.result;
}

int ruby_thread_has_gvl_p(void) { return thread_has_lock(); }
