/* What `ps` shows for the process. The kernel reads that from where it first put the arguments, and lets a longer
 * title run on into the environment, so both are moved out of the way. */
#include <errno.h>
#include <unistd.h>

#include "core/process/process.h"

static char *title_start, *arguments_end, *title_end;
static char **kept_arguments;

static char *copy_text(const char *text) { return memory_copy(text, strlen(text) + 1); }

char **process_free_title_space(int argc, char **argv) {
  if (!argc) return argv;
  kept_arguments = memory_allocate((argc + 1) * sizeof *argv);
  for (int i = 0; i < argc; i++) kept_arguments[i] = copy_text(argv[i]);
  program_invocation_short_name = kept_arguments[0] + (program_invocation_short_name - argv[0]);
  program_invocation_name = kept_arguments[0];
  title_start = argv[0];
  title_end = arguments_end = argv[argc - 1] + strlen(argv[argc - 1]) + 1;
  return kept_arguments;
}

static void move_environment(void) {
  for (char **entry = environ; *entry; entry++) {
    if (*entry != title_end) continue;
    title_end += strlen(*entry) + 1;
    *entry = copy_text(*entry);
  }
}

void process_set_title(const char *title) {
  if (!title_start) return;
  if (title_start + strlen(title) >= arguments_end) move_environment();
  memset(title_start, 0, title_end - title_start);
  strncat(title_start, title, title_end - title_start - 1);
}
