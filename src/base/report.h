/* Where an instrument writes: a file of this process's own, or standard error.
 *
 * The first process of a run writes the path that it was given. Its descendants, forked or started with the same flag,
 * write NAME.PID.EXT beside it, and so does a process that finds another one still writing the path. A program
 * that `exec` starts appends to its process's file. Devices and pipes are shared.
 *
 * A stream is buffered, so that a record reaches a shared file whole: fflush after each one that should outlive a
 * crash. Any thread may write; flockfile keeps a record together. The first write that fails is reported. */
#ifndef BASE_REPORT_H
#define BASE_REPORT_H
#include <stdio.h>
#include <sys/stat.h>

#include "base/base.h"

/* Static, and zeroed but for `begin`. */
typedef struct Report {
  void (*begin)(FILE *stream); /* If set, called whenever a new file starts, to write its header. */

  FILE *stream;
  char *path;     /* The first process's, absolute. NULL if all processes share `fd`. */
  char *own_path; /* What this process writes. */
  int64_t run_start;
  int fd;
  struct stat file; /* What `fd` was opened on. */
  bool has_begun, has_failed;
  struct Report *next;
} Report;

/* Before the program starts. `path` is NULL for standard error. Exits with status 1 if it cannot be written. */
void report_open(Report *report, const char *path);
static inline bool report_is_open(const Report *report) { return report->stream; }
/* Ask again for each record: a forked child's file starts here. */
FILE *report_stream(Report *report);

/* Has `write` called once as each process ends, with the global lock, after those that were added earlier.
 * It must not run Ruby code or raise. */
void report_at_exit(void (*write)(void));
/* For whatever ends the process: calls those functions and flushes. */
void reports_finish(void);
/* The same for `exec`, after which the process may go on. */
void report_before_exec(void (*write)(void));
void reports_prepare_for_exec(void);
#endif
