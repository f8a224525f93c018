/* Lexical scopes: the modules that are open around some code. */
#ifndef VM_SCOPE_H
#define VM_SCOPE_H
#include "object/method.h"

typedef struct Scope {
  Internal internal;
  struct Scope *parent;        /* NULL at the top level, where the module is Object. */
  Class *module;               /* NULL for an instance_eval until scope_definee makes the singleton class. */
  Value instance;              /* The receiver of an instance_eval. */
  Value refinements;           /* In force here. A new Scope starts with its parent's. */
  bool only_defines;           /* From a block's class_eval or instance_eval: constants and class variables skip it. */
  bool runs_lambda;            /* That block is a lambda. */
  bool makes_module_functions; /* These two are what a bare `module_function` or `private` sets. */
  Visibility visibility;
} Scope;

extern const DataType scope_type;

Scope *scope_new(Scope *parent, Class *module);
/* A copy, for the code that comes after a `using`. */
Scope *scope_with_refinements(const Scope *scope, Value refinements);
Scope *scope_for_instance(Scope *parent, Value instance);
/* A file's: Object, with private methods. */
Scope *scope_new_top(void);
/* Where `def` puts a method. Raises TypeError if the instance can have no singleton class. */
Class *scope_definee(Scope *scope);
#endif
