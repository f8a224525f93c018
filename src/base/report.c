/* A process learns that it descends from the first one through a variable in the environment, named after the path
 * as it was given. A lock on the file would not do alone: it is gone once the first process is. */
#define MEMORY_USER NULL
#include "base/report.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <xxhash.h>

#include "base/vector.h"

enum { BUFFER_SIZE = 64 * 1024 };

typedef void (*Writer)(void);

static Report *reports;
static VECTOR(Writer) writers, exec_writers;
static bool has_finished;

static void complain(Report *report) {
  if (report->has_failed) return;
  report->has_failed = true;
  fprintf(stderr, "%s: cannot write %s: %s\n", program_invocation_short_name, report->own_path, strerror(errno));
}

static bool open_file(Report *report, const char *path) {
  char *previous = report->own_path;
  report->own_path = memory_copy(path, strlen(path) + 1);
  memory_free(previous);
  report->fd = open(report->own_path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | O_NOCTTY, 0666);
  return report->fd >= 0 && fstat(report->fd, &report->file) == 0;
}

static bool is_open_as(const struct stat *file, int fd) {
  struct stat other;
  return fstat(fd, &other) == 0 && other.st_dev == file->st_dev && other.st_ino == file->st_ino;
}

/* A daemon may close every descriptor, and then get this one's number for a file of its own. */
static bool holds_file(const Report *report) {
  return report->fd == STDERR_FILENO || is_open_as(&report->file, report->fd);
}

/* Claims to have written everything, or stdio would try the same bytes again. */
static ssize_t write_buffer(void *cookie, const char *bytes, size_t size) {
  Report *report = cookie;
  int saved_errno = errno;
  if (!report->has_failed && !holds_file(report) && !open_file(report, report->own_path)) complain(report);
  for (size_t done = 0; done < size && !report->has_failed;) {
    ssize_t written = write(report->fd, bytes + done, size - done);
    if (written >= 0)
      done += (size_t)written;
    else if (errno == EAGAIN)
      poll(&(struct pollfd){.fd = report->fd, .events = POLLOUT}, 1, -1);
    else if (errno != EINTR)
      complain(report);
  }
  errno = saved_errno;
  return (ssize_t)size;
}

static int64_t nanoseconds_of(struct timespec time) { return time.tv_sec * 1000000000 + time.tv_nsec; }

/* A file of this name from an earlier run is replaced. One from this run was written before an `exec`. */
static bool open_file_with_pid(Report *report) {
  const char *name = strrchr(report->path, '/') + 1, *dot = strrchr(name, '.');
  const char *extension = dot && dot != name ? dot : name + strlen(name);
  char path[PATH_MAX + 16];
  snprintf(path, sizeof path, "%.*s.%d%s", (int)(extension - report->path), report->path, getpid(), extension);
  if (!open_file(report, path)) return false;
  return nanoseconds_of(report->file.st_mtim) >= report->run_start || ftruncate(report->fd, 0) == 0;
}

/* Standard output or error if that is what the file is, so that neither overwrites the other. Otherwise -1. */
static int standard_descriptor_for(const struct stat *file) {
  return is_open_as(file, STDOUT_FILENO) ? STDOUT_FILENO : is_open_as(file, STDERR_FILENO) ? STDERR_FILENO : -1;
}

/* `owner` is 0 if no process of this run has the plain path. */
static void tell_descendants(const Report *report, const char *variable, pid_t owner) {
  char value[PATH_MAX + 64];
  snprintf(value, sizeof value, "%d:%" PRId64 ":%s", owner, report->run_start, report->path);
  setenv(variable, value, true);
}

static bool open_as_first(Report *report, const char *path, const char *variable) {
  if (!open_file(report, path)) return false;
  int standard = standard_descriptor_for(&report->file);
  if (standard >= 0) return dup3(standard, report->fd, O_CLOEXEC) >= 0;
  if (!S_ISREG(report->file.st_mode)) return true;
  if (!(report->path = realpath(path, NULL))) return false;
  memory_free(report->own_path);
  report->own_path = strdup(report->path);
  struct timespec now;
  clock_gettime(CLOCK_REALTIME_COARSE, &now); /* The clock that stamps files. */
  report->run_start = nanoseconds_of(now);
  bool is_taken = flock(report->fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK;
  tell_descendants(report, variable, is_taken ? 0 : getpid());
  if (!is_taken) return ftruncate(report->fd, 0) == 0;
  close(report->fd);
  return open_file_with_pid(report);
}

static bool open_path(Report *report, const char *path) {
  char variable[40], *rest;
  snprintf(variable, sizeof variable, "RUTILE_REPORT_%016" PRIX64, (uint64_t)XXH3_64bits(path, strlen(path)));
  if (!(rest = getenv(variable))) return open_as_first(report, path, variable);
  long owner = strtol(rest, &rest, 10);
  report->run_start = strtoll(rest + (*rest == ':'), &rest, 10);
  if (strncmp(rest, ":/", 2) != 0) return open_as_first(report, path, variable);
  report->path = strdup(rest + 1);
  if (owner != getpid()) return open_file_with_pid(report);
  if (!open_file(report, report->path)) return false;
  flock(report->fd, LOCK_EX | LOCK_NB); /* An `exec` let go of it. */
  return true;
}

/* What is in the buffers is the parent's to write. */
static void leave_parents_files(void) {
  has_finished = false;
  for (Report *report = reports; report; report = report->next) {
    __fpurge(report->stream);
    if (!report->path) continue;
    if (holds_file(report)) close(report->fd);
    report->fd = -1;
    report->has_begun = report->has_failed = false;
  }
}

void report_open(Report *report, const char *path) {
  if (!path) {
    report->fd = STDERR_FILENO;
    report->own_path = "standard error";
  } else if (!open_path(report, path)) {
    complain(report);
    exit(EXIT_FAILURE);
  }
  report->stream = fopencookie(report, "w", (cookie_io_functions_t){.write = write_buffer});
  setvbuf(report->stream, memory_allocate(BUFFER_SIZE), _IOFBF, BUFFER_SIZE);
  if (!reports) pthread_atfork(NULL, NULL, leave_parents_files);
  report->next = reports;
  reports = report;
  fflush(report_stream(report));
}

static void begin_file(Report *report) {
  report->has_begun = true;
  if (report->fd < 0 && !open_file_with_pid(report)) complain(report);
  bool is_new = !report->path || lseek(report->fd, 0, SEEK_END) == 0;
  if (is_new && report->begin) report->begin(report->stream);
}

FILE *report_stream(Report *report) {
  flockfile(report->stream);
  if (!report->has_begun) begin_file(report);
  funlockfile(report->stream);
  return report->stream;
}

static void reports_flush(void) {
  for (Report *report = reports; report; report = report->next) fflush(report->stream);
}

void report_at_exit(void (*write)(void)) { VECTOR_PUSH(&writers, write); }

void report_before_exec(void (*write)(void)) { VECTOR_PUSH(&exec_writers, write); }

void reports_prepare_for_exec(void) {
  VECTOR_EACH (write, &exec_writers) (*write)();
  reports_flush();
}

void reports_finish(void) {
  if (has_finished) return;
  has_finished = true;
  reports_flush();
  for (uint32_t i = 0; i < writers.count; i++) {
    writers.items[i]();
    reports_flush();
  }
}
