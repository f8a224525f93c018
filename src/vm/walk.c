#include "vm/walk.h"

static bool stop_in_compiled(Walk *walk, Target *native) {
  walk->native = native;
  walk->routine = native ? NULL : walk->compiled.routine;
  walk->pc = walk->compiled.pc;
  return true;
}

bool walk_next(Walk *walk) {
  if (walk->record && walk_is_compiled(walk)) {
    if (walk->native) return stop_in_compiled(walk, NULL);
    if (jit_next_frame(&walk->compiled)) return stop_in_compiled(walk, walk->compiled.native);
  }
  for (Record *record = walk->record ? walk->record->previous : vm.top; record; record = record->previous) {
    walk->record = record;
    if (record->kind == RECORD_COMPILED) {
      if (jit_first_frame((CompiledRecord *)record, &walk->compiled))
        return stop_in_compiled(walk, walk->compiled.native);
      continue;
    }
    walk->native = record->kind == RECORD_NATIVE ? ((NativeRecord *)record)->target : NULL;
    walk->routine = record->kind == RECORD_INTERPRETED ? ((Frame *)record)->routine : NULL;
    if (walk->routine) walk->pc = frame_pc((Frame *)record);
    return true;
  }
  return false;
}

Value walk_register(const Walk *walk, uint32_t reg) {
  return walk_is_compiled(walk) ? jit_peek_register(&walk->compiled, reg) : ((Frame *)walk->record)->registers[reg];
}

Env *walk_env(const Walk *walk) {
  if (!walk_is_compiled(walk)) return ((Frame *)walk->record)->env;
  Frame copy;
  jit_peek_frame(&walk->compiled, &copy);
  return copy.env;
}
