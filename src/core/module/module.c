/* Module: making and copying modules, their names, their order, and running code inside them. */
#include "core/module/module.h"

#include "core/eval.h"
#include "core/kernel/kernel.h"
#include "vm/caller.h"
#include "vm/definitions.h"
#include "vm/vm.h"

static Value module_allocate(Class *class) { return (Value)module_new(class); }

static Value module_initialize(Value self, UNUSED Args args, Block block) {
  if (block_is_given(block)) call_block_under(block, self, as_class(self), ARGS(self));
  return VALUE_NIL;
}

Class *module_blank_like(Class *source) {
  if (class_is_module(source)) return module_new(real_class_of((Value)source));
  if (source == classes.basic_object) raise_error(classes.type_error, "can't copy the root class");
  if (source->is_singleton) raise_error(classes.type_error, "can't copy singleton class");
  Class *blank = class_new(source->superclass);
  blank->allocator = source->allocator;
  return blank;
}

/* Each mixin goes next to the class, so the farthest of each side goes in first. */
static void copy_mixins(Class *copy, const Class *source) {
  bool is_prepended = false;
  for (uint32_t i = source->chain.count; i-- > 0;) {
    Class *module = source->chain.items[i];
    if (module == source)
      is_prepended = true;
    else
      (is_prepended ? class_prepend : class_include)(copy, module);
  }
}

/* `scope`, with `copy` wherever `source` is open. The same Scope if it is open nowhere. */
static Scope *scope_in_copy(Scope *scope, Class *copy, const Class *source) {
  if (!scope) return NULL;
  Scope *parent = scope_in_copy(scope->parent, copy, source);
  if (parent == scope->parent && (scope->module != source || !parent)) return scope;
  Scope *twin = scope_with_refinements(scope, scope->refinements);
  twin->parent = parent;
  if (scope->module == source) twin->module = copy;
  return twin;
}

/* So that the method sees the copy's constants and class variables. */
static void move_to_copy(Method *method, const Class *source) {
  const Routine *original = method->routine;
  Scope *scope = scope_in_copy(original->scope, method->owner, source);
  if (scope == original->scope) return;
  Routine *routine = routine_in_scope(original, scope);
  routine->passes_keywords_on = original->passes_keywords_on;
  value_store(routine, (Value *)&routine->method, (Value)method);
  value_store(method, (Value *)&method->routine, (Value)routine);
}

static void copy_methods(Class *copy, const Class *source) {
  TABLE_EACH (entry, &source->methods) {
    const Method *original = (const Method *)entry->value;
    Method *method = method_copy(original, copy, original->name, original->visibility);
    if (original->original_owner == source) method->original_owner = copy;
    if (method->kind == METHOD_RUBY && !method->is_builtin) move_to_copy(method, source);
    method_add(method);
  }
}

static void copy_constants(Class *copy, const Class *source) {
  TABLE_EACH (entry, &source->constants) {
    const Constant *original = (const Constant *)entry->value;
    Constant *constant = constant_set(copy, (Symbol){(uint32_t)entry->key}, original->value);
    Internal internal = constant->internal;
    *constant = *original;
    constant->internal = internal;
    heap_note_write(constant);
  }
}

void module_copy_contents(Class *copy, const Class *source) {
  copy_mixins(copy, source);
  copy_methods(copy, source);
  copy_constants(copy, source);
  TABLE_EACH (entry, &source->class_variables) {
    class_variable_add(copy, (Symbol){(uint32_t)entry->key}, entry->value);
    heap_note_write(copy);
  }
}

static Value module_initialize_copy(Value self, Value source) {
  if (self == source) return self;
  check_not_frozen(self);
  if (real_class_of(self) != real_class_of(source))
    raise_error(classes.type_error, "initialize_copy should take same class object");
  /* Methods written in C must not reach instances that are laid out differently. */
  if (as_class(self)->superclass != as_class(source)->superclass ||
      as_class(self)->allocator != as_class(source)->allocator || as_class(self)->is_singleton)
    raise_error(classes.type_error, "already initialized class");
  module_copy_contents(as_class(self), as_class(source));
  return self;
}

static Value module_name(Value self) { return as_class(self)->name; }

static Value module_set_temporary_name(Value self, Value name) {
  if (as_class(self)->has_permanent_name) raise_error(classes.runtime_error, "can't change permanent name");
  if (!value_is_nil(name)) {
    name = object_freeze(string_copy(value_to_str(name)));
    if (string_bytesize(name) == 0) raise_error(classes.argument_error, "empty class/module name");
    if (name_is_constant_path(name))
      raise_error(classes.argument_error, "the temporary name must not be a constant path to avoid confusion");
  }
  module_name_temporarily(as_class(self), name);
  return self;
}

static Value module_to_s(Value self) {
  const Class *module = as_class(self);
  if (module->is_singleton && value_is_module(module->attached))
    return string_printf("#<Class:%s>", inspect_text(module->attached));
  return class_display_name(module);
}

const char *module_text(Class *module) {
  Value name = call_if_responds((Value)module, SYM("name"), NO_ARGS);
  return string_bytes(value_is_string(name) ? name : class_display_name(module));
}

static Value module_has_instance(Value self, Value object) {
  return value_from_bool(value_is_kind_of(object, as_class(self)));
}
static Value module_is_same(Value self, Value other) { return value_from_bool(self == other); }
static Value module_is_singleton(Value self) { return value_from_bool(as_class(self)->is_singleton); }

static Value module_compare(Value self, Value other) {
  if (self == other) return value_from_int(0);
  if (!value_is_module(other)) return VALUE_NIL;
  if (class_inherits(as_class(self), as_class(other))) return value_from_int(-1);
  return class_inherits(as_class(other), as_class(self)) ? value_from_int(1) : VALUE_NIL;
}

/* Whether `self <=> other` is within lowest..highest; nil for unrelated modules. */
static Value order_is_within(Value self, Value other, int lowest, int highest) {
  if (!value_is_module(other)) raise_error(classes.type_error, "compared with non class/module");
  Value order = module_compare(self, other);
  return value_is_nil(order) ? order : value_from_bool(fixnum_value(order) >= lowest && fixnum_value(order) <= highest);
}

static Value module_less(Value self, Value other) { return order_is_within(self, other, -1, -1); }
static Value module_less_equal(Value self, Value other) { return order_is_within(self, other, -1, 0); }
static Value module_greater(Value self, Value other) { return order_is_within(self, other, 1, 1); }
static Value module_greater_equal(Value self, Value other) { return order_is_within(self, other, 0, 1); }

static Value module_eval(Value self, Args args, Block block) {
  if (!block_is_given(block)) return eval_string_under(self, as_class(self), args);
  if (args.count > 0) raise_arity(args.count, 0, 0);
  return call_block_under(block, self, as_class(self), ARGS(self));
}

static Value module_exec(Value self, Args args, Block block) {
  check_block_given(block);
  return call_block_under(block, self, as_class(self), args);
}

static Value module_nesting(UNUSED Value self) {
  Value nesting = array_new();
  bool in_body = false;
  for (Scope *scope = caller_scope(&in_body); scope && scope->parent; scope = scope->parent)
    if (!scope->only_defines) array_push(nesting, (Value)scope_definee(scope));
  return nesting;
}

static Value ignore_hook(UNUSED Value self, UNUSED Value argument) { return VALUE_NIL; }

static const MethodDef methods[] = {
    {"initialize", .fn = module_initialize, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = module_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"name", .fn0 = module_name, .effects = EFFECTS_LEAF},
    {"set_temporary_name", .fn1 = module_set_temporary_name},
    {"to_s", .fn0 = module_to_s},
    {"inspect", .fn0 = module_to_s},
    {"freeze", .fn0 = object_freeze},
    {"singleton_class?", .fn0 = module_is_singleton, .effects = EFFECTS_LEAF},
    {"===", .fn1 = module_has_instance, .effects = EFFECTS_LEAF},
    {"==", .fn1 = module_is_same, .effects = EFFECTS_LEAF},
    {"<=>", .fn1 = module_compare, .effects = EFFECTS_LEAF},
    {"<", .fn1 = module_less},
    {"<=", .fn1 = module_less_equal},
    {">", .fn1 = module_greater},
    {">=", .fn1 = module_greater_equal},
    {"module_eval", .fn = module_eval, .max = ARITY_UNLIMITED},
    {"class_eval", .fn = module_eval, .max = ARITY_UNLIMITED},
    {"module_exec", .fn = module_exec, .max = ARITY_UNLIMITED},
    {"class_exec", .fn = module_exec, .max = ARITY_UNLIMITED},
    {"included", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {"extended", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {"prepended", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {"const_added", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {"method_added", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {"method_removed", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {"method_undefined", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE},
    {0},
};

static const MethodDef class_hooks[] = {{"inherited", .fn1 = ignore_hook, .visibility = VISIBILITY_PRIVATE}, {0}};
static const MethodDef singleton_methods[] = {{"nesting", .fn0 = module_nesting}, {0}};

void module_init(void) {
  classes.module->allocator = module_allocate;
  define_methods(classes.module, methods);
  define_singleton_methods(classes.module, singleton_methods);
  define_methods(classes.class, class_hooks);
  module_mixins_init();
  module_refinement_init();
  module_definition_init();
  module_listing_init();
  module_constants_init();
  module_class_variables_init();
  module_class_init();
}
