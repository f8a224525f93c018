/* Finding constants through lexical scopes and ancestors, with autoload and `const_missing`. */
#ifndef VM_CONSTANT_LOOKUP_H
#define VM_CONSTANT_LOOKUP_H
#include "object/constant.h"
#include "vm/scope.h"

/* `X` and `base::X` as a program writes them. They set `constants_searched` on every module they look in, and
 * `*cacheable` to whether the result holds for as long as constant_watch(name), taken afterwards, does. */
Value constant_get_lexical(Scope *scope, Symbol name, bool *cacheable);
Value constant_get_scoped(Value base, Symbol name, bool *cacheable);

/* A constant that the core library defined, such as "Encoding::CompatibilityError". */
Value constant_at_path(const char *path);
#endif
