/* When the instruction profile is written: at exit, and at intervals.
 *
 * Intervals are timed by a native thread, which Ruby knows nothing of and no signal reaches. Asking the program's own
 * threads to report would take a poll, and a poll leaves compiled code, which changes what is being counted. */
#include <pthread.h>
#include <signal.h>
#include <time.h>

#include "base/options.h"
#include "base/report.h"
#include "jit/instruments/profile.h"

static Report report;
static bool is_csv;
/* Held for a whole report, and across `fork`, so that no child inherits half of one. */
static pthread_mutex_t writing = PTHREAD_MUTEX_INITIALIZER;
static Profile at_last_interval;
static bool has_ended;

static void lock(void) { pthread_mutex_lock(&writing); }
static void unlock(void) { pthread_mutex_unlock(&writing); }

KindSet profile_chosen_kinds(void) {
  KindSet kinds = 0;
  for (const char *name = options.jit_profile_instructions; *name; name += *name == ',') {
    size_t size = strcspn(name, ",");
    kinds |= kind_named(name, size);
    name += size;
  }
  return kinds;
}

static void write_profile(const Profile *profile, const char *period) {
  FILE *out = report_stream(&report);
  flockfile(out);
  (is_csv ? profile_write_csv : profile_write_text)(profile, profile_chosen_kinds(), period, out);
  if (!is_csv && options.jit_profile_interval) fputc('\n', out);
  fflush(out);
  funlockfile(out);
}

static void end_interval(void) {
  Profile now = profile_take(), interval = profile_between(&at_last_interval, &now);
  if (interval.lines.count) write_profile(&interval, "interval");
  profile_free(&interval);
  profile_free(&at_last_interval);
  at_last_interval = now;
}

static void report_whole_run(void) {
  lock();
  has_ended = true;
  if (options.jit_profile_interval) end_interval();
  Profile now = profile_take(), run = profile_between(&(Profile){0}, &now);
  write_profile(&run, "run");
  profile_free(&run);
  profile_free(&now);
  unlock();
}

static void *report_intervals(UNUSED void *data) {
  struct timespec interval = {options.jit_profile_interval / 1000, options.jit_profile_interval % 1000 * 1000000L};
  for (;;) {
    nanosleep(&interval, NULL);
    lock();
    if (!has_ended) end_interval();
    unlock();
  }
  return NULL;
}

static void start_timing(void) {
  sigset_t all, before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, report_intervals, NULL);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (error)
    fprintf(stderr, "the instruction profile will be written only at exit: %s\n", strerror(error));
  else
    pthread_detach(thread);
}

static void go_on_in_child(void) {
  unlock();
  start_timing();
}

static bool names_csv(const char *path) {
  const char *extension = path ? strrchr(path, '.') : NULL;
  return extension && strcmp(extension, ".csv") == 0;
}

void profile_reports_start(void) {
  is_csv = names_csv(options.jit_profile_output);
  if (is_csv) report.begin = profile_write_csv_header;
  report_open(&report, options.jit_profile_output);
  report_at_exit(report_whole_run);
  if (!options.jit_profile_interval) return;
  /* After profile_start's, so that `fork` takes the two locks in the order that a report does. */
  pthread_atfork(lock, unlock, go_on_in_child);
  start_timing();
}
