/* Global variables. */
#ifndef VM_GLOBAL_H
#define VM_GLOBAL_H
#include "object/symbol.h"

/* Never freed. With no getter and no setter it is a plain variable. */
typedef struct Global {
  Value value;
  Value (*getter)(struct Global *global);
  void (*setter)(struct Global *global, Value value);
  Symbol name;
  bool is_defined;
} Global;

/* Makes it if need be. `name` includes the dollar sign. */
Global *global_find(Symbol name);
/* For the core library. Either function may be NULL, to read or write `value`. */
Global *define_global(const char *name, Value value, Value (*getter)(Global *), void (*setter)(Global *, Value));
/* A setter that raises NameError. */
void global_read_only(Global *global, Value value);
Global *global_find_original(Symbol name); /* As global_find, but it sees through an alias. */
void global_alias(Symbol new_name, Symbol old_name);
/* Whether reading one that was never assigned gives a warning from now on. */
void globals_warn_of_unset(bool warns);
Value global_names(void); /* An Array of Symbols. */

static inline Value global_get(Global *global) { return global->getter ? global->getter(global) : global->value; }
void global_set(Global *global, Value value);
#endif
