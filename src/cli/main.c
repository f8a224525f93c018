/* The `rutile` command: reads the flags, starts the engine, runs the program and ends the process. */
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "bytecode/compile.h"
#include "cli/program.h"
#include "core/io/io.h"
#include "core/preload.h"
#include "core/process/process.h"
#include "core/rutile/instruments.h"
#include "jit/jit.h"
#include "vm/global.h"
#include "vm/unwind.h"
#include "vm/vm.h"

/* With -c or --dump, a syntax error is reported under the command's name rather than the script's. */
NORETURN static void inspect_program(const MainProgram *program, const Invocation *invocation) {
  global_set(global_find(SYM("$0")), string_from_system(program_invocation_short_name));
  const Code *code = main_program_compile(program, invocation);
  if (options.dump_bytecode)
    code_dump(code, stdout);
  else
    puts("Syntax OK");
  finish_printing();
}

static Value run_program(void *data) {
  Invocation *invocation = data;
  core_init();
  heap_set_stress(options.gc_stress);
  MainProgram program = main_program_read(invocation);
  jit_start();
  instruments_start();
  settings_apply(invocation, &program);
  if (invocation->checks_syntax || options.dump_bytecode) inspect_program(&program, invocation);
  if (!invocation->lacks.gems)
    preload_when_needed((ErrorHelpers){.error_highlight = !invocation->lacks.error_highlight,
                                       .did_you_mean = !invocation->lacks.did_you_mean,
                                       .syntax_suggest = !invocation->lacks.syntax_suggest});
  VECTOR_EACH (library, &invocation->libraries) call1(main_object, SYM("require"), string_from_system(*library));
  run_routine(routine_new(main_program_compile(&program, invocation), scope_new_top()), main_object, NULL);
  vm_poll(); /* A signal may have come during its last call. */
  return VALUE_NIL;
}

/* Not inlined, because the collector does not scan main's own frame. */
NOINLINE NORETURN static void run(Invocation *invocation) {
  Value thrown;
  process_finish(protect(run_program, invocation, &thrown) == VALUE_UNDEF ? thrown : VALUE_NIL);
}

/* If one of the standard descriptors began closed, a file could take its number and receive what the program prints. */
static void occupy_standard_descriptors(void) {
  for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
    if (fcntl(fd, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

/* glibc gives back the top of its heap once 128 KB are free there, until it has seen a larger block freed. Objects do
 * not come from it, so that is where a library's state would be: zlib's would be faulted in afresh for each stream.
 * mallopt would stop it from adapting any further. */
static void raise_malloc_thresholds(void) {
  enum { MEGABYTE = 1024 * 1024 };
  void *volatile block = malloc(MEGABYTE);
  free(block);
}

int main(int argc, char **argv) {
  raise_malloc_thresholds();

  occupy_standard_descriptors();
  Invocation invocation = {0};
  flags_parse(&invocation, process_free_title_space(argc, argv));
  if (options.malloc_stats) malloc_stats_start();
  vm_init(&invocation);
  run(&invocation);
}
