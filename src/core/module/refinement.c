/* Module#refine, `using` and Refinement. The refinements in force belong to a Scope, and are part of the key of
 * every lookup made from code in it. */
#include "core/module/module.h"
#include "vm/caller.h"
#include "vm/vm.h"

static Class *refinement_class;

/* A module's own refinements, oldest first. */
static Value own_refinements(Class *module) {
  Value own = variable_get((Value)module, SYM("refinements"));
  return value_is_nil(own) ? array_new() : own;
}

static bool has_item(Value array, Value item) {
  for (int64_t i = 0; i < array_size(array); i++)
    if (array_at(array, i) == item) return true;
  return false;
}

static void add_missing(Value refinements, Value more) {
  for (int64_t i = 0; more != NO_REFINEMENTS && i < array_size(more); i++)
    if (!has_item(refinements, array_at(more, i))) array_push(refinements, array_at(more, i));
}

static Class *refinement_of(Class *module, Class *refined) {
  Value own = own_refinements(module);
  for (int64_t i = 0; i < array_size(own); i++)
    if (as_class(array_at(own, i))->refined == refined) return as_class(array_at(own, i));
  Class *refinement = module_new(refinement_class);
  value_store(refinement, (Value *)&refinement->refined, (Value)refined);
  variable_set((Value)refinement, SYM("defined_in"), (Value)module);
  array_push(own, (Value)refinement);
  variable_set((Value)module, SYM("refinements"), own);
  return refinement;
}

/* All of a module's `refine` blocks share one list, so each sees the refinements that are made after it. */
static Value refinements_inside(Class *module, const Scope *outer) {
  if (variable_lookup((Value)module, SYM("inside")) == VALUE_UNDEF)
    variable_set((Value)module, SYM("inside"), array_new());
  Value inside = variable_get((Value)module, SYM("inside"));
  add_missing(inside, outer->refinements);
  add_missing(inside, own_refinements(module));
  return inside;
}

static Value module_refine(Value self, Args args, Block block) {
  if (!block_is_given(block)) raise_error(classes.argument_error, "no block given");
  if (!block_is_literal(block)) raise_error(classes.argument_error, "can't pass a Proc as a block to Module#refine");
  if (!value_is_module(args.values[0]))
    raise_error(classes.type_error, "wrong argument type %s (expected Class or Module)", class_text(args.values[0]));
  Class *refinement = refinement_of(as_class(self), as_class(args.values[0]));
  Scope *outer = env_scope(block_env(block), NULL), *scope = scope_new(outer, refinement);
  scope->only_defines = true;
  scope->refinements = refinements_inside(as_class(self), outer);
  refinements_exist = true;
  call_block_in_scope(block, (Value)refinement, scope);
  return (Value)refinement;
}

static Class *check_usable(Value module) {
  if (!value_has_type(module, TYPE_MODULE))
    raise_error(classes.type_error, "wrong argument type %s (expected Module)", class_text(module));
  if (as_class(module)->refined) raise_error(classes.argument_error, "refinement module is not allowed");
  return as_class(module);
}

static void activate(const Class *module) {
  Value refinements = array_new();
  add_missing(refinements, caller_refinements());
  for (uint32_t i = module->chain.count; i--;) add_missing(refinements, own_refinements(module->chain.items[i]));
  caller_set_refinements(refinements);
}

static Value module_using(Value self, Value module) {
  const Routine *routine = caller_routine();
  if (routine->code->kind == CODE_METHOD)
    raise_error(classes.runtime_error, "Module#using is not permitted in methods");
  if (caller_self() != self) raise_error(classes.runtime_error, "Module#using is not called on self");
  if (routine->code->kind == CODE_BLOCK && caller_scope(NULL)->module != as_class(self))
    raise_error(classes.runtime_error, "Module#using is not permitted in blocks");
  activate(check_usable(module));
  return self;
}

static Value main_using(Value self, Value module) {
  bool in_body = false;
  const Scope *scope = caller_scope(&in_body);
  CodeKind kind = caller_routine()->code->kind;
  if (!in_body || (kind != CODE_TOP && (kind != CODE_EVAL || scope->parent)))
    raise_error(classes.runtime_error, "main.using is permitted only at toplevel");
  activate(check_usable(module));
  return self;
}

static Value module_refinements(Value self) {
  Value own = own_refinements(as_class(self));
  return array_from_values(array_items(own), array_size(own));
}

static Value in_use(bool as_modules) {
  Value active = caller_refinements(), found = array_new();
  for (int64_t i = active == NO_REFINEMENTS ? 0 : array_size(active); i--;) {
    Value item = as_modules ? variable_get(array_at(active, i), SYM("defined_in")) : array_at(active, i);
    if (!has_item(found, item)) array_push(found, item);
  }
  return found;
}

static Value used_modules(UNUSED Value self) { return in_use(true); }
static Value used_refinements(UNUSED Value self) { return in_use(false); }
static Value refinement_target(Value self) {
  return as_class(self)->refined ? (Value)as_class(self)->refined : VALUE_NIL;
}

static Value refinement_to_s(Value self) {
  return string_printf("#<refinement:%s@%s>", inspect_text(refinement_target(self)),
                       inspect_text(variable_get(self, SYM("defined_in"))));
}

/* The copy runs with the refinements of the `refine` block, in the scope where it was written. */
static void import_method(Class *refinement, const Method *method) {
  if (method->kind != METHOD_RUBY || method->routine->code->is_core)
    raise_error(classes.argument_error, "Can't import method which is not defined with Ruby code: %s#%s",
                module_text(method->owner), symbol_text(method->name));
  Scope *scope = scope_with_refinements(
      method->routine->scope, variable_get(variable_get((Value)refinement, SYM("defined_in")), SYM("inside")));
  Method *copy = method_new(METHOD_RUBY, refinement, method->name, method->visibility);
  copy->routine = routine_new(method->routine->code, scope);
  value_store(copy->routine, (Value *)&copy->routine->method, (Value)copy);
  method_add(copy);
}

static Value refinement_import_methods(Value self, Args args, UNUSED Block block) {
  for (int i = 0; i < args.count; i++) {
    if (!value_has_type(args.values[i], TYPE_MODULE))
      raise_error(classes.type_error, "wrong argument type %s (expected Module)", class_text(args.values[i]));
    if (as_class(args.values[i])->chain.count > 1)
      warn("%s has ancestors, but Refinement#import_methods doesn't import their methods",
           module_text(as_class(args.values[i])));
  }
  for (int i = 0; i < args.count; i++)
    TABLE_EACH (entry, &as_class(args.values[i])->methods) import_method(as_class(self), (const Method *)entry->value);
  return self;
}

static Value refuse_include(UNUSED Value self, UNUSED Args args, UNUSED Block block) {
  raise_error(classes.type_error, "Refinement#include has been removed");
}
static Value refuse_prepend(UNUSED Value self, UNUSED Args args, UNUSED Block block) {
  raise_error(classes.type_error, "Refinement#prepend has been removed");
}

static const MethodDef module_methods[] = {
    {"refine", .fn = module_refine, .min = 1, .max = 1, .visibility = VISIBILITY_PRIVATE},
    {"using", .fn1 = module_using, .visibility = VISIBILITY_PRIVATE},
    {"refinements", .fn0 = module_refinements},
    {0},
};

static const MethodDef module_singleton_methods[] = {
    {"used_modules", .fn0 = used_modules}, {"used_refinements", .fn0 = used_refinements}, {0}};
static const MethodDef main_methods[] = {{"using", .fn1 = main_using, .visibility = VISIBILITY_PRIVATE}, {0}};

static const MethodDef refinement_methods[] = {
    {"target", .fn0 = refinement_target},
    {"to_s", .fn0 = refinement_to_s},
    {"inspect", .fn0 = refinement_to_s},
    {"import_methods", .fn = refinement_import_methods, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"include", .fn = refuse_include, .max = ARITY_UNLIMITED},
    {"prepend", .fn = refuse_prepend, .max = ARITY_UNLIMITED},
    {0},
};

void module_refinement_init(void) {
  refinement_class = define_class(classes.object, "Refinement", classes.module);
  define_methods(classes.module, module_methods);
  define_singleton_methods(classes.module, module_singleton_methods);
  define_methods(singleton_class_of(main_object), main_methods);
  define_methods(refinement_class, refinement_methods);
  const Symbol mixin_hooks[] = {SYM("append_features"), SYM("prepend_features"), SYM("extend_object")};
  for (size_t i = 0; i < COUNT_OF(mixin_hooks); i++)
    method_add(method_new(METHOD_UNDEFINED, refinement_class, mixin_hooks[i], VISIBILITY_PUBLIC));
}
