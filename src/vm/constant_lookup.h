/* Finding constants through lexical scopes and ancestors, with autoload and `const_missing`. */
#ifndef VM_CONSTANT_LOOKUP_H
#define VM_CONSTANT_LOOKUP_H
#include "object/constant.h"
#include "vm/scope.h"

/* `X` and `base::X` as a program writes them. They set `constants_searched` on every module they look in, and
 * `*cacheable` to whether the result holds for as long as constant_watch(name), taken afterwards, does. */
Value constant_get_lexical(Scope *scope, Symbol name, bool *cacheable);
Value constant_get_scoped(Value base, Symbol name, bool *cacheable);
/* `defined?(X)` and `defined?(base::X)`. */
bool constant_is_defined_lexically(Scope *scope, Symbol name);
bool constant_is_defined_scoped(Value base, Symbol name);

/* The left side of `::`. Raises TypeError unless it is a module. */
Class *check_namespace(Value base);
/* The module that `X = 1` and `class X` put a constant in. */
Class *constant_base(Scope *scope);

typedef enum {
  SEARCH_OWN,       /* const_get(name, false) */
  SEARCH_ANCESTORS, /* As `Foo::X`, and the later parts of const_get's path: what Object has does not count. */
  SEARCH_ALL,       /* const_get(name): the ancestors, and for a module Object's too. */
} ConstantSearch;

/* The entry, private or not, without autoloading it; or NULL. `owner` may be NULL. */
Constant *constant_find(Class *module, Symbol name, ConstantSearch search, Class **owner);
/* Module#const_get for one name. Autoloads, and calls `const_missing` for a missing constant. */
Value constant_get(Class *module, Symbol name, ConstantSearch search);
/* Module#const_defined? for one name. It does not autoload. */
bool constant_is_defined(Class *module, Symbol name, ConstantSearch search);
/* The value of `module`'s own constant, private or not, autoloaded if need be; or VALUE_UNDEF. */
Value constant_load_own(Class *module, Symbol name);
/* What Module#const_missing does. */
NORETURN void raise_missing_constant(Class *module, Symbol name);

/* Module#autoload, once its arguments are checked. Does nothing if the constant has a value. */
void constant_set_autoload(Class *module, Symbol name, Value path);
/* Module#autoload?: the path, or nil. */
Value constant_autoload_path(Class *module, Symbol name, ConstantSearch search);

/* A constant that the core library defined, such as "Encoding::CompatibilityError". */
Value constant_at_path(const char *path);
#endif
