/* The constants of one module. Searching scopes and ancestors is in vm/constant_lookup.h. */
#ifndef OBJECT_CONSTANT_H
#define OBJECT_CONSTANT_H
#include "object/data.h"

typedef struct {
  Internal internal;
  Value value;         /* VALUE_UNDEF while it waits to be autoloaded. */
  Value autoload_path; /* A String, or nil. */
  Value file;          /* Where it was set: a String, or nil. */
  int32_t line;
  bool is_private, is_deprecated;
} Constant;

static inline Constant *constant_own(const Class *module, Symbol name) {
  return (Constant *)table_get(&module->constants, name.id);
}

/* Sets it without a warning or a hook, and names `value` if that is a module with no permanent name. */
Constant *constant_set(Class *module, Symbol name, Value value);
void constant_remove(Class *module, Symbol name);
void define_constant(Class *module, const char *name, Value value);
/* Names a module that has no permanent name, and those in its constants likewise. `name` is a frozen String or nil. */
void module_name_temporarily(Class *module, Value name);

/* Holds until any constant with one name is set, removed, hidden or uncovered. */
typedef struct {
  Internal internal;
  Assumption unchanged;
} ConstantWatch;

ConstantWatch *constant_watch(Symbol name);
/* The functions above call this; call it after changing a Constant's fields. */
void constant_name_changed(Symbol name);
#endif
