/* What the files of Module and Class share, and what the rest of the core library may ask of them. */
#ifndef CORE_MODULE_MODULE_H
#define CORE_MODULE_MODULE_H
#include "core/core.h"

/* An empty class with the same superclass, or an empty module. */
Class *module_blank_like(Class *source);
/* Gives `copy` the mixins, methods, constants and class variables of `source`. */
void module_copy_contents(Class *copy, const Class *source);

/* The entry that decides `name`'s visibility for instances of `class`, of whatever kind; or NULL. */
Method *module_nearest_method(Class *class, Symbol name);

/* Whether `name` is `sigil` followed by an identifier. */
bool name_is_variable(Symbol name, const char *sigil);
bool name_is_constant(Symbol name);
/* Whether the String is like "A", "A::B" or "::A". */
bool name_is_constant_path(Value text);
/* value_to_name, for an instance or class variable of `object`. Raises NameError unless it begins with `sigil`. */
Symbol value_to_variable_name(Value object, Value value, const char *sigil);

/* What the methods of `main`, or of its clone in a wrapped `load`, act on: Object, or the wrapper. */
Value top_level_module(Value main);

/* The name of a module for messages, by its `name` method if it has one. */
const char *module_text(Class *module);

void module_class_init(void);
void module_mixins_init(void);
void module_refinement_init(void);
void module_definition_init(void);
void module_listing_init(void);
void module_constants_init(void);
void module_class_variables_init(void);
#endif
