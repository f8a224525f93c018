/* The process that stands between Rutile and the C compiler.
 *
 * A child that is cloned with no exit signal raises no SIGCHLD, and `wait` passes it over. But exec would make it an
 * ordinary child again, so the keeper starts the compiler as a child of its own, and only waits for it. When the
 * keeper gets SIGTERM, which it does if the program dies or execs, it kills the compiler and removes the folder. */
#ifndef JIT_CC_KEEPER_H
#define JIT_CC_KEEPER_H
#include <sys/types.h>

#include "base/base.h"

enum { KEEPER_CANNOT_START = 127 /* As env has it. */ };

typedef struct {
  char *const *arguments, *const *environment;
  const char *log;    /* Takes the command's output. */
  const char *folder; /* NULL if it is to stay. */
  pid_t program;
} Errand;

/* One at a time. The calling thread has every signal blocked, and keeps the errand as it is until keeper_wait returns.
 * Gives -1 if there can be no process. */
pid_t keeper_start(const Errand *errand);
/* Returns once it has ended, without releasing its number. Any thread may. */
void keeper_await(pid_t keeper);
/* Releases it, and gives the command's exit status. */
int keeper_wait(pid_t keeper);

/* With the files in it. */
void folder_remove(const char *path);
#endif
