/* Walking the running fiber's stack outward, a frame at a time, whichever tier each frame is in. */
#ifndef VM_WALK_H
#define VM_WALK_H
#include "vm/jit_hooks.h"

/* for (Walk walk = {0}; walk_next(&walk);) stops at each record, and at each Ruby frame of a compiled one. */
typedef struct {
  Record *record;
  Routine *routine; /* NULL unless this is a Ruby frame. */
  uint32_t pc;
  Target *native; /* NULL unless this is a C method. */
  CompiledFrame compiled;
} Walk;

bool walk_next(Walk *walk);
/* For hot paths: zeroing all of it costs as much as a step, which sets the rest anyway. */
static inline void walk_begin(Walk *walk) { walk->record = NULL; }

static inline bool walk_is_compiled(const Walk *walk) { return walk->record->kind == RECORD_COMPILED; }

/* What `$!` is within this frame or record, or VALUE_UNDEF if that is up to those further out. In caller.c. */
Value walk_handled_exception(const Walk *walk);

/* These are for a Ruby frame. */
/* VALUE_UNDEF if it holds an object that compiled code has not made. */
Value walk_register(const Walk *walk, uint32_t reg);
/* Has compiled code make it, if need be. In caller.c. */
Value walk_self(const Walk *walk);
/* NULL if it has none, or none that anything else could refer to. */
Env *walk_env(const Walk *walk);
/* An Env that holds its named locals from now on, as a Binding needs. In caller.c. */
Env *walk_locals_env(const Walk *walk);
#endif
