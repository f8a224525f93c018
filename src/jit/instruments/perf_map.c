/* The file in which `perf` looks up addresses that belong to no executable: /tmp/perf-PID.map, a line for each unit.
 *
 * The lines are kept in memory too, because a forked child runs its parent's code under a number of its own. */
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "jit/instruments/instruments.h"
#include "jit/instruments/places.h"

static FILE *lines;
static char *text;
static size_t size, written;
static char path[32];
static int fd = -1;

static void give_up(void) {
  fprintf(stderr, "%s: cannot write %s: %s\n", program_invocation_short_name, path, strerror(errno));
  if (fd >= 0) close(fd);
  fd = -1;
}

static void write_new_lines(void) {
  while (fd >= 0 && written < size) {
    ssize_t count = write(fd, text + written, size - written);
    if (count >= 0)
      written += (size_t)count;
    else if (errno != EINTR)
      give_up();
  }
}

/* Anyone can guess the name, so whatever has it already is replaced and never written through. */
static void begin_file(void) {
  if (fd >= 0) close(fd);
  snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
  unlink(path);
  fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (fd < 0) give_up();
  written = 0;
  write_new_lines();
}

void perf_map_start(void) {
  begin_file();
  if (fd < 0) exit(EXIT_FAILURE);
  pthread_atfork(NULL, NULL, begin_file);
}

void perf_map_add(const Unit *unit) {
  if (!lines && !(lines = open_memstream(&text, &size))) panic("out of memory");
  SourcePlace place = place_of_unit(unit);
  fprintf(lines, "%" PRIxPTR " %x ", (uintptr_t)unit->code, unit->size);
  place_print(place, lines);
  fputc('\n', lines);
  fflush(lines);
  place_free(place);
  write_new_lines();
}
