/* The main program's text. */
#ifndef CLI_PROGRAM_H
#define CLI_PROGRAM_H
#include "bytecode/code.h"
#include "cli/flags.h"

typedef struct {
  Value path, text;
  bool is_file;
  int64_t start; /* What comes before is for another interpreter. */
  int32_t first_line;
  bool shebang_has_return;
} MainProgram;

/* Also adds the flags on its `#!` line to `invocation`. Exits if there is no program. */
MainProgram main_program_read(Invocation *invocation);
/* Also defines DATA. */
Code *main_program_compile(const MainProgram *program, const Invocation *invocation);

/* settings.c: gives the flags their effect on the core library. */
void settings_apply(const Invocation *invocation, const MainProgram *program);
#endif
