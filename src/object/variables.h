/* Instance variables, of any kind of object. Nothing here checks for a frozen one.
 * A name without an `@` is hidden from programs, so the core library may keep its own state in one. */
#ifndef OBJECT_VARIABLES_H
#define OBJECT_VARIABLES_H
#include "object/class.h"

static inline bool value_can_have_variables(Value v) { return value_type(v) >= TYPE_OBJECT; }

/* VALUE_UNDEF when it is not set. May collect. */
Value variable_lookup(Value object, Symbol name);

static inline Value variable_get(Value object, Symbol name) {
  Value value = variable_lookup(object, name);
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

void variable_set(Value object, Symbol name, Value value);
/* Sets `count` variables, to nil once `values` runs out. The names are the same for every instance of its class. */
void variables_fill(Value object, Symbol (*name_at)(int64_t index), int64_t count, Args values);
/* Moves the object to a current shape if its own is outdated. */
void variables_update_shape(Value object);
/* The removed value, or VALUE_UNDEF. */
Value variable_remove(Value object, Symbol name);
/* An Array of Symbols in the order they were first set, hidden ones included. */
Value variable_names(Value object);
/* Sets on `to` every variable of `from`, hidden ones included. */
void variables_copy(Value to, Value from);

/* Tells `class` that one of its methods assigns `name`, so that new instances have room for it. */
void variable_expect(Class *class, Symbol name);

/* For the collector. */
void variables_trace(Object *object);
#endif
