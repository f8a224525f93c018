/* Changing classes as a program does it: with the frozen checks, warnings and hooks that the object model leaves
 * out. The keywords (`def`, `alias`, `class`, `X = 1`) and Module's methods both go through these. */
#ifndef VM_DEFINITIONS_H
#define VM_DEFINITIONS_H
#include "object/constant.h"
#include "object/method.h"

/* Raises FrozenError, naming the object if `module` is its singleton class. */
void check_module_not_frozen(Class *module);

/* Calls `method_added` on the module, or `singleton_method_added` on a singleton class's object; and so on. */
typedef enum { METHOD_WAS_ADDED, METHOD_WAS_REMOVED, METHOD_WAS_UNDEFINED } MethodChange;
void announce_method_change(Class *module, Symbol name, MethodChange change);

/* method_add, with the frozen check and the hook. `initialize` and its kin become private. */
void add_method(Method *method);
/* Adds `method` as private, and a public copy to its owner's singleton class. */
void add_module_function(Method *method);
/* These raise NameError if there is no such method. */
void alias_method(Class *module, Symbol new_name, Symbol old_name);
void undefine_method(Class *module, Symbol name);
/* NameError: "undefined method 'name' for class 'Foo'". */
NORETURN void raise_undefined_method(Class *module, Symbol name);

/* constant_set, with the frozen check, the warning, the caller's position and `const_added`. */
void assign_constant(Class *module, Symbol name, Value value);
/* Two of its steps: recording where the caller is, and `const_added`. */
void note_constant_position(Constant *constant);
void announce_constant(Class *module, Symbol name);

/* False only of what Class.allocate gives. */
static inline bool class_is_initialized(const Class *class) {
  return class->superclass || class == classes.basic_object;
}
/* Raises TypeError unless `superclass` is a class that may have subclasses. */
Class *check_inheritable(Value superclass);
/* check_inheritable, class_new, then `inherited`. */
Class *make_subclass(Value superclass);
/* The same for `class Name`: the constant is assigned before `inherited` is called. */
Class *make_named_subclass(Value superclass, Class *under, Symbol name);

/* Class variables, which are shared with ancestors. VALUE_UNDEF when there is none. */
Value class_variable_lookup(Class *module, Symbol name);
/* Raises NameError when there is none. */
Value class_variable_get(Class *module, Symbol name);
void class_variable_set(Class *module, Symbol name, Value value);
/* To `module` itself, which does not have it yet. */
void class_variable_add(Class *module, Symbol name, Value value);
#endif
