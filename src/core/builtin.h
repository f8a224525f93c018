/* Asking, in a few instructions, whether a core class still has its built-in method, so that a fast path may stand
 * in for calling it. */
#ifndef CORE_BUILTIN_H
#define CORE_BUILTIN_H
#include "object/method.h"

static inline bool cached_is_builtin(Target **cached, Class *class, Symbol name) {
  if (UNLIKELY(!*cached || (*cached)->current.broken)) {
    if (!*cached) heap_add_root((void *)cached);
    *cached = method_lookup(class, name);
  }
  return (*cached)->method && (*cached)->method->is_builtin;
}

/* `field` names one of `classes`. Each use keeps its own lookup. */
#define KEEPS_BUILTIN(field, literal)                        \
  __extension__({                                            \
    static Target *cached;                                   \
    cached_is_builtin(&cached, classes.field, SYM(literal)); \
  })
#endif
