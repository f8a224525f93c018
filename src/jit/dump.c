#include "jit/dump.h"

#include "base/options.h"
#include "object/string.h"

bool dump_is_wanted(const Routine *routine, const char *stage) {
  return options.jit_dump && option_list_has(options.jit_dump, stage) &&
         (!options.jit_dump_only || strstr(symbol_text(routine->code->name), options.jit_dump_only));
}

static void print_name(const Routine *routine) {
  const Code *code = routine->code;
  fprintf(stderr, "%s%s (%s:%d)", code->kind == CODE_BLOCK ? "block in " : "", symbol_text(code->name),
          string_bytes(code->path), code->first_line);
}

FILE *dump_stage(const Routine *routine, const char *stage) {
  if (!dump_is_wanted(routine, stage)) return NULL;
  fprintf(stderr, "== %s: ", stage);
  print_name(routine);
  fputc('\n', stderr);
  return stderr;
}
