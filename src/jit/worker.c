#include "jit/worker.h"

#include <malloc.h>
#include <pthread.h>
#include <signal.h>

#include "vm/bell.h"

enum { MOST_NODES_IN_BATCH = 6000, QUIET_NANOSECONDS = 50 * 1000 * 1000 };

/* A ring. The counts only rise: collected <= finished <= generated <= submitted. */
static Job *jobs[MOST_JOBS];
static Unit *units[MOST_JOBS];
static uint32_t node_counts[MOST_JOBS];
static uint32_t submitted, collected, waiting_nodes;
static uint32_t generated;
static _Atomic uint32_t finished;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER; /* Of `submitted` and `is_busy`, and for the conditions. */
static pthread_cond_t has_work = PTHREAD_COND_INITIALIZER, has_progressed = PTHREAD_COND_INITIALIZER;
static bool is_running, is_busy, is_parked;

static void generate_next(void) {
  is_busy = true;
  pthread_mutex_unlock(&mutex);
  job_generate(jobs[generated % MOST_JOBS]);
  pthread_mutex_lock(&mutex);
  is_busy = false;
  generated++;
  pthread_cond_broadcast(&has_progressed);
}

/* This may take seconds, so `fork` does not wait for it. The child finishes the same batch again. */
static void finish_batch(void) {
  Job *batch[MOST_JOBS];
  uint32_t count = generated - finished;
  for (uint32_t i = 0; i < count; i++) batch[i] = jobs[(finished + i) % MOST_JOBS];
  pthread_mutex_unlock(&mutex);
  jobs_finish(batch, count);
  pthread_mutex_lock(&mutex);
  finished = generated;
  pthread_cond_broadcast(&has_progressed);
}

static bool batch_is_full(void) {
  uint32_t nodes = 0;
  for (uint32_t i = finished; i != generated; i++) nodes += node_counts[i % MOST_JOBS];
  return nodes > MOST_NODES_IN_BATCH;
}

static void advance(void) {
  if (generated != submitted) generate_next();
  if (!backend.finish)
    finished = generated;
  else if (generated == submitted || batch_is_full())
    finish_batch();
}

static bool has_nothing_to_do(void) { return finished == submitted || is_parked; }

/* A large graph takes megabytes, which malloc would keep. They go back once a burst of jobs is over. */
static void await_work(void) {
  struct timespec end = deadline_timespec(clock_nanoseconds() + QUIET_NANOSECONDS);
  while (has_nothing_to_do() && pthread_cond_clockwait(&has_work, &mutex, CLOCK_MONOTONIC, &end) == 0) continue;
  if (!has_nothing_to_do()) return;
  pthread_mutex_unlock(&mutex);
  malloc_trim(0);
  pthread_mutex_lock(&mutex);
  while (has_nothing_to_do()) pthread_cond_wait(&has_work, &mutex);
}

static void *work(UNUSED void *argument) {
  pthread_mutex_lock(&mutex);
  for (;;) {
    await_work();
    advance();
  }
  return NULL;
}

/* A child must not inherit half a job. */
static void park(void) {
  pthread_mutex_lock(&mutex);
  is_parked = true;
  while (is_busy) pthread_cond_wait(&has_progressed, &mutex);
}

static void resume(void) {
  is_parked = false;
  pthread_cond_signal(&has_work);
  pthread_mutex_unlock(&mutex);
}

static void forget_thread(void) {
  is_running = is_parked = false;
  pthread_mutex_init(&mutex, NULL);
  pthread_cond_init(&has_work, NULL);
  pthread_cond_init(&has_progressed, NULL);
}

/* It inherits a mask that leaves every signal but its own faults to the program's threads. */
static bool start_thread(void) {
  sigset_t all, previous;
  sigfillset(&all);
  sigdelset(&all, SIGSEGV);

  pthread_sigmask(SIG_SETMASK, &all, &previous);
  pthread_t thread;
  bool has_started = pthread_create(&thread, NULL, work, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (!has_started) return false;
  pthread_setname_np(thread, "rutile-jit");
  pthread_detach(thread);
  return true;
}

/* Where the system allows no more threads, the program's own does the work. */
static void see_to_work(void) {
  if (is_running || finished == submitted || (is_running = start_thread())) return;
  pthread_mutex_lock(&mutex);
  while (finished != submitted) advance();
  pthread_mutex_unlock(&mutex);
}

static void prepare(void) {
  static bool is_prepared;
  if (is_prepared) return;
  is_prepared = true;
  for (int i = 0; i < MOST_JOBS; i++) heap_add_root(&units[i]);
  pthread_atfork(park, resume, forget_thread);
}

bool worker_is_full(void) { return submitted - collected == backend.most_jobs; }
bool worker_is_far_behind(void) { return waiting_nodes > backend.most_waiting_nodes; }
bool worker_holds(uint32_t ticket) { return ticket > collected; }

uint32_t worker_submit(Job *job) {
  prepare();
  uint32_t place = submitted % MOST_JOBS;
  jobs[place] = job;
  units[place] = job->unit;
  waiting_nodes += node_counts[place] = job->graph.node_count;
  pthread_mutex_lock(&mutex);
  submitted++;
  pthread_mutex_unlock(&mutex);
  pthread_cond_signal(&has_work);
  see_to_work();
  return submitted;
}

static void await_oldest(void) {
  pthread_mutex_lock(&mutex);
  while (finished == collected) pthread_cond_wait(&has_progressed, &mutex);
  pthread_mutex_unlock(&mutex);
}

Job *worker_collect(bool waits) {
  if (collected == submitted) return NULL;
  see_to_work();
  if (waits) await_oldest();
  if (finished == collected) return NULL;
  uint32_t place = collected++ % MOST_JOBS;
  waiting_nodes -= node_counts[place];
  units[place] = NULL;
  return jobs[place];
}

void worker_each_unit(void (*visit)(Unit *)) {
  for (uint32_t ticket = collected; ticket < submitted; ticket++) visit(units[ticket % MOST_JOBS]);
}
