/* The folder exists only while a batch is being compiled, unless --jit-save-temps keeps it. */
#include "jit/cc/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "base/report.h"
#include "base/vector.h"
#include "jit/cc/keeper.h"

enum { NAME_ROOM = 32 };
static const char folder_variable[] = "TMPDIR=";

typedef struct {
  char source[PATH_MAX + NAME_ROOM], library[PATH_MAX + NAME_ROOM], log[PATH_MAX + NAME_ROOM];
} Files;

/* As they were at the start. The compiler's own temporary files go in our folder too. */
static char *command, *parent_folder;
static VECTOR(char *) environment;
static char folder_setting[sizeof folder_variable + PATH_MAX];

/* Held for all but the wait for the compiler, so that neither `fork` nor the program's end has to wait for that. */
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static char folder[PATH_MAX]; /* Empty while there is none. */
static pid_t keeper;
static bool is_stopped;

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

static void forget_parents_batch(void) {
  *folder = 0;
  keeper = 0;
  unlock();
}

static void remove_folder(void) {
  if (options.jit_save_temps || !*folder) return;
  folder_remove(folder);
  *folder = 0;
}

static void stop(void) {
  lock();
  is_stopped = true;
  if (keeper > 0 && kill(keeper, SIGTERM) == 0) keeper_await(keeper);
  remove_folder();
  unlock();
}

static char *copy_text(const char *text) { return memory_copy(text, strlen(text) + 1); }

static char *absolute(const char *path) {
  char current[PATH_MAX], joined[2 * PATH_MAX];
  if (*path == '/' || !getcwd(current, sizeof current)) return copy_text(path);
  snprintf(joined, sizeof joined, "%s/%s", current, path);
  return copy_text(joined);
}

void compiler_start(void) {
  const char *temporary = getenv("TMPDIR");
  parent_folder = absolute(temporary && *temporary ? temporary : P_tmpdir);
  command = strchr(options.jit_cc, '/') ? absolute(options.jit_cc) : copy_text(options.jit_cc);
  for (char **setting = environ; *setting; setting++)
    if (strncmp(*setting, folder_variable, strlen(folder_variable)) != 0)
      VECTOR_PUSH(&environment, copy_text(*setting));
  VECTOR_PUSH(&environment, folder_setting);
  VECTOR_PUSH(&environment, NULL);
  pthread_atfork(lock, unlock, forget_parents_batch);
  report_at_exit(stop);
}

PRINTF_LIKE(1) static bool fail(const char *format, ...) {
  char reason[PATH_MAX];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(reason, sizeof reason, format, arguments);
  va_end(arguments);
  dprintf(STDERR_FILENO, "%s: warning: the JIT is off from here on, because %s\n", program_invocation_short_name,
          reason);
  return false;
}

static bool make_folder(void) {
  if (*folder) return true;
  snprintf(folder, sizeof folder, "%s/rutile-jit-XXXXXX", parent_folder);
  if (!mkdtemp(folder)) {
    *folder = 0;
    return fail("no folder can be made in %s: %m", parent_folder);
  }
  snprintf(folder_setting, sizeof folder_setting, "%s%s", folder_variable, folder);
  if (options.jit_save_temps)
    dprintf(STDERR_FILENO, "%s: the JIT's files are in %s\n", program_invocation_short_name, folder);
  return true;
}

/* dlopen takes a name that it has loaded already for the same library, so none is used twice. */
static bool name_files(Files *files) {
  static uint32_t batch;
  if (!make_folder()) return false;
  snprintf(files->source, sizeof files->source, "%s/%u.c", folder, ++batch);
  snprintf(files->library, sizeof files->library, "%s/%u.so", folder, batch);
  snprintf(files->log, sizeof files->log, "%s/%u.log", folder, batch);
  return true;
}

static bool write_source(const Files *files, void (*write)(FILE *, const void *), const void *data) {
  FILE *out = fopen(files->source, "wxe");
  if (out) write(out, data);
  return (out && !(ferror(out) | fclose(out))) || fail("%s cannot be written: %m", files->source);
}

/* With every signal blocked, no handler of the program's runs in the keeper. */
static int run_errand(const Errand *errand) {
  sigset_t all, previous;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &previous);
  pid_t pid = keeper = keeper_start(errand);
  unlock();
  if (pid > 0) keeper_await(pid);
  lock();
  keeper = 0;
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  return pid > 0 ? keeper_wait(pid) : KEEPER_CANNOT_START;
}

static bool report_failure(const Files *files, int status) {
  if (status == KEEPER_CANNOT_START) return fail("the C compiler %s cannot be started", command);
  char line[256] = "";
  FILE *log = fopen(files->log, "re");
  if (log && fgets(line, sizeof line, log)) line[strcspn(line, "\n")] = 0;
  if (log) fclose(log);
  return fail("the C compiler %s ended with status %d%s%s", command, status, *line ? ": " : "", line);
}

/* env looks a bare name up in the PATH of the start. The IR is optimised already, so -O2 would take half as long
 * again and gain little. Fusing a multiplication and an addition would change results. */
static bool compile(Files *files) {
  // clang-format off
  char *arguments[] = {"/usr/bin/env", command, "-O1", "-w", "-pipe", "-fPIC", "-shared", "-nostdlib",
                       "-ffp-contract=off", "-fno-math-errno", "-fno-stack-protector", "-fcf-protection=none",
                        "-o", files->library, files->source, NULL};
  // clang-format on
  int status = run_errand(&(Errand){arguments + (*command == '/'), environment.items, files->log,
                                    options.jit_save_temps ? NULL : folder, getpid()});
  return !is_stopped && (!status || report_failure(files, status));
}

void *compiler_run(void (*write)(FILE *, const void *), const void *data) {
  static Files files;
  void *library = NULL;
  lock();
  if (!is_stopped && name_files(&files) && write_source(&files, write, data) && compile(&files) &&
      !(library = dlopen(files.library, RTLD_NOW | RTLD_LOCAL)))
    fail("its code cannot be loaded: %s", dlerror());
  remove_folder();
  unlock();
  return library;
}
