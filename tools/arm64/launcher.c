/* Starts the arm64 executable under the emulator. It stands where that would, so that whatever runs RbConfig.ruby works
 * without the kernel being told about arm64 programs. A script would do, but a shell alters the environment. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The build defines EMULATOR, a list of strings, and the paths EXECUTABLE and CROSS_TOOLS. */
static char *const emulator[] = {EMULATOR};

/* A PATH that leads to this machine's compiler is to find the cross compiler first. */
static void offer_cross_tools(void) {
  char *path = getenv("PATH"), *longer;
  if (!path || !strstr(path, "/usr/bin") || strstr(path, CROSS_TOOLS)) return;
  if (asprintf(&longer, "%s:%s", CROSS_TOOLS, path) > 0) setenv("PATH", longer, 1);
}

int main(int argc, char **argv) {
  char *program[] = {"-0", argv[0], EXECUTABLE};
  char **command = malloc(sizeof emulator + sizeof program + argc * sizeof *argv);
  char **rest = mempcpy(mempcpy(command, emulator, sizeof emulator), program, sizeof program);
  memcpy(rest, argv + 1, argc * sizeof *argv);
  offer_cross_tools();
  execv(command[0], command);
  perror(command[0]);
  return 127;
}
