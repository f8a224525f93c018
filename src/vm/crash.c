/* The heap may be in any state, so nothing here allocates from it. The safest parts come first, since a second fault
 * ends the report. */
#include "vm/crash.h"

#include <execinfo.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "base/options.h"
#include "object/string.h"
#include "vm/machine.h"
#include "vm/walk.h"

enum { MOST_FRAMES = 60 };

#define SAY(...) dprintf(STDERR_FILENO, __VA_ARGS__)

static void say_place(const Code *code, int32_t line) {
  SAY("%s:%d:in '%s%s'\n", string_bytes(code->path), line, code->kind == CODE_BLOCK ? "block in " : "",
      symbol_text(code->name));
}

static void say_unit(const Routine *routine, const char *lead) {
  const Code *code = routine->code;
  SAY("\n%s ", lead);
  say_place(code, code->first_line);
  SAY("To run without that unit, add '--jit-exclude=%s'. --disable-jit runs without any.\n", symbol_text(code->name));
}

static void say_c_frames(void) {
  void *addresses[MOST_FRAMES];
  SAY("\nC backtrace (addr2line -fe reads the offsets):\n");
  backtrace_symbols_fd(addresses, backtrace(addresses, MOST_FRAMES), STDERR_FILENO);
}

/* Gives the routine of the innermost unit, or NULL. */
static const Routine *say_ruby_frames(void) {
  const Routine *innermost = NULL;
  SAY("\nRuby backtrace:\n");
  Walk walk = {0};
  for (int count = 0; count < MOST_FRAMES && walk_next(&walk); count++) {
    if (walk.native) SAY("C method '%s'\n", symbol_text(walk.native->name));
    if (walk.routine) say_place(walk.routine->code, code_line_at(walk.routine->code, walk.pc));
    if (!innermost && walk.routine && walk_is_compiled(&walk) && !walk.compiled.depth) innermost = walk.routine;
  }
  return innermost;
}

static void report(int number, const void *address) {
  const Routine *compiling = jit_routine_in_hand(), *running = jit_routine_at(address);
  SAY("rutile: [BUG] %s at %p\n", strsignal(number), address);
  if (compiling) say_unit(compiling, "The JIT was compiling");
  if (running) say_unit(running, "It was in the compiled code of");
  say_c_frames();
  /* Compiled code says where it is only when it calls C. */
  if (running && vm.top->kind == RECORD_COMPILED) vm.top = vm.top->previous;
  const Routine *caller = say_ruby_frames();
  if (caller && !compiling && !running) say_unit(caller, "The innermost compiled code is that of");
}

void crash(int number, const void *context) {
  static bool has_begun;
  signal(number, SIG_DFL);
  if (!has_begun) {
    has_begun = true;
    report(number, machine_interrupted_address(context));
  }
  raise(number);
}

static void on_signal(int number, UNUSED siginfo_t *fault, void *context) { crash(number, context); }

void crashes_init(void) {
  static const int numbers[] = {SIGBUS, SIGILL, SIGABRT};
  for (size_t i = 0; i < COUNT_OF(numbers); i++)
    sigaction(numbers[i], &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
}
