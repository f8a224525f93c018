/* The keeper shares the program's memory, so that a large heap costs it nothing. It must take no lock, malloc's
 * included. */
#include "jit/cc/keeper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdalign.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

void folder_remove(const char *path) {
  int folder = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return;
  alignas(struct dirent64) char entries[4096];
  for (ssize_t size; (size = getdents64(folder, entries, sizeof entries)) > 0;)
    for (ssize_t at = 0; at < size; at += ((struct dirent64 *)(entries + at))->d_reclen)
      unlinkat(folder, ((struct dirent64 *)(entries + at))->d_name, 0);
  close(folder);
  rmdir(path);
}

/* A copy of a pipe's end would keep its reader waiting. The lowest free numbers are then the standard three. */
static bool replace_descriptors(const char *log) {
  closefrom(0);
  return open("/dev/null", O_RDONLY) >= 0 && open(log, O_WRONLY | O_CREAT | O_TRUNC, S_IRUSR | S_IWUSR) >= 0 &&
         dup(STDOUT_FILENO) >= 0;
}

/* In a group of its own, Ctrl-C does not reach it, and its own children can be killed with it. */
static pid_t spawn(const Errand *errand) {
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK);
  pid_t pid;
  return posix_spawn(&pid, errand->arguments[0], NULL, &attributes, errand->arguments, errand->environment) ? -1 : pid;
}

static int exit_status_of(int status) { return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status); }

/* False if the keeper is told to stop first. */
static bool await_child(pid_t child, int *status) {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, SIGTERM);
  while (waitpid(child, status, WNOHANG) == 0)
    if (sigwaitinfo(&awaited, NULL) == SIGTERM) return false;
  return true;
}

static int run_errand(const Errand *errand) {
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  if (getppid() != errand->program) kill(getpid(), SIGTERM);
  sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  pid_t child = replace_descriptors(errand->log) ? spawn(errand) : -1;
  if (child < 0) return KEEPER_CANNOT_START;
  int status;
  if (await_child(child, &status)) return exit_status_of(status);
  kill(-child, SIGKILL);
  waitpid(child, &status, 0);
  if (errand->folder) folder_remove(errand->folder);
  return exit_status_of(status);
}

/* Returning would end it as a thread, and for that qemu-user needs a lock that another may have held at the clone.
 * Before _exit, which never returns, ASan would take this stack for the program's and clear its guard zones. */
static int keep(void *errand) { return (int)syscall(SYS_exit_group, run_errand(errand)); }

/* qemu-user makes only ordinary children. */
pid_t keeper_start(const Errand *errand) {
  static alignas(16) char stack[64 * 1024];
  pid_t keeper = clone(keep, stack + sizeof stack, CLONE_VM, (void *)errand);
  return keeper < 0 && errno == EINVAL ? clone(keep, stack + sizeof stack, SIGCHLD, (void *)errand) : keeper;
}

void keeper_await(pid_t keeper) {
  siginfo_t ending;
  while (waitid(P_PID, (id_t)keeper, &ending, WEXITED | WNOWAIT | __WALL) < 0 && errno == EINTR) continue;
}

/* If something else has reaped it, what it left behind will tell. */
int keeper_wait(pid_t keeper) {
  int status = 0;
  waitpid(keeper, &status, __WALL);
  return exit_status_of(status);
}
