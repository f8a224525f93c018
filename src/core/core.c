/* Starting the core library: the C half, then the Ruby half. */
#include "core/core.h"

#include "bytecode/compile.h"
#include "core/sources.h"
#include "vm/vm.h"

static void run_source(const CoreSource *file) {
  Source source = {.text = file->text,
                   .size = file->size,
                   .path = string_from_text(file->name),
                   .real_path = VALUE_NIL,
                   .first_line = 1,
                   .encoding = ENCODING_UTF_8,
                   .is_core = true};
  run_routine(routine_new(compile_source(&source), scope_new_top()), main_object, NULL);
}

void core_init(void) {
  defining_builtins = true;
#define AS_CALL(name) name##_init();
  CORE_PARTS(AS_CALL)
#undef AS_CALL
  for (const CoreSource *file = core_sources; file->name; file++) run_source(file);
  defining_builtins = false;
}
