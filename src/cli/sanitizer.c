/* What the executable needs when it is built with AddressSanitizer. */
#include <glob.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

/* The collector scans the real stack, so AddressSanitizer must not move locals to a fake one.
 * Its leak checker cannot see into the collected heap, and would report all that only objects point to.
 * It would unmap our signal stack as its own when a thread ends. */
__attribute__((visibility("default"))) const char *__asan_default_options(void) { // NOLINT
  return "detect_stack_use_after_return=0:detect_leaks=0:use_sigaltstack=0";
}

#ifdef __SANITIZE_ADDRESS__
static int count_if_awake(const char *stat_path) {
  FILE *file = fopen(stat_path, "re");
  if (!file) return 0;
  char state = 'R';
  int is_awake = fscanf(file, "%*d (%*[^)]) %c", &state) != 1 || state != 'S';
  fclose(file);
  return is_awake;
}

static int awake_thread_count(void) {
  glob_t threads;
  if (glob("/proc/self/task/*/stat", GLOB_NOSORT, NULL, &threads)) return 0;
  int count = 0;
  for (size_t i = 0; i < threads.gl_pathc; i++) count += count_if_awake(threads.gl_pathv[i]);
  globfree(&threads);
  return count;
}

/* Unlike the C library's allocator, the sanitizer's does not take its locks for a fork, so a child would wait for ever
 * on one that another thread held. A thread that is starting or ending holds some, and one that sleeps holds none.
 * One look is not enough, since a thread may wake another and go to sleep in the course of it. */
static void await_other_threads(void) {
  enum { QUIET_LOOKS = 3, MOST_LOOKS = 5000, PAUSE_MICROSECONDS = 200 };
  for (int looks = 0, quiet = 0; quiet < QUIET_LOOKS && looks < MOST_LOOKS; looks++) {
    quiet = awake_thread_count() > 1 ? 0 : quiet + 1;
    if (!quiet) usleep(PAUSE_MICROSECONDS);
  }
}

/* The first to be registered runs last, when the other handlers have stopped their own threads. */
__attribute__((constructor)) static void guard_forks(void) { pthread_atfork(await_other_threads, NULL, NULL); }
#endif
