#include "vm/scope.h"

static void trace_scope(void *cell) {
  const Scope *scope = cell;
  heap_mark_cell(scope->parent);
  heap_mark_cell(scope->module);
  heap_mark(scope->instance);
  heap_mark(scope->refinements);
}

const DataType scope_type = {.name = "scope", .trace = trace_scope};

Scope *scope_new(Scope *parent, Class *module) {
  Scope *scope = internal_allocate(&scope_type, sizeof(Scope));
  scope->parent = parent;
  scope->module = module;
  scope->instance = VALUE_UNDEF;
  scope->refinements = parent ? parent->refinements : NO_REFINEMENTS;
  return scope;
}

Scope *scope_with_refinements(const Scope *scope, Value refinements) {
  Scope *copy = scope_new(NULL, NULL);
  Internal own = copy->internal;
  *copy = *scope;
  copy->internal = own;
  copy->refinements = refinements;
  return copy;
}

Scope *scope_for_instance(Scope *parent, Value instance) {
  Scope *scope = scope_new(parent, NULL);
  scope->instance = instance;
  return scope;
}

Scope *scope_new_top(void) {
  Scope *scope = scope_new(NULL, classes.object);
  scope->visibility = VISIBILITY_PRIVATE;
  return scope;
}

Class *scope_definee(Scope *scope) {
  if (!scope->module) value_store(scope, (Value *)&scope->module, (Value)singleton_class_of(scope->instance));
  return scope->module;
}
