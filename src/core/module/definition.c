/* Defining, hiding and removing methods by reflection. */
#include "core/kernel/kernel.h"
#include "core/module/module.h"
#include "core/proc/proc.h"
#include "vm/caller.h"
#include "vm/definitions.h"
#include "vm/vm.h"

/* The Scope whose default visibility applies to what the caller defines in `module`, or NULL. */
static const Scope *governing_scope(const Class *module) {
  bool in_body = false;
  const Scope *scope = caller_scope(&in_body);
  return scope && in_body && scope->module == module && caller_self() == (Value)module ? scope : NULL;
}

static void add_in_scope(Method *method, const Scope *scope) {
  if (scope) method->visibility = scope->visibility;
  if (scope && scope->makes_module_functions)
    add_module_function(method);
  else
    add_method(method);
}

static void define_accessor(Value defined, MethodKind kind, Class *module, Symbol attribute) {
  const char *text = symbol_text(attribute);
  Symbol name = kind == METHOD_READER ? attribute : string_to_symbol(string_printf("%s=", text));
  Symbol variable = string_to_symbol(string_printf("@%s", text));
  const Scope *scope = governing_scope(module);
  Method *method = method_new(kind, module, name, scope ? scope->visibility : VISIBILITY_PUBLIC);
  method->variable = variable;
  add_method(method);
  if (kind == METHOD_WRITER) variable_expect(module, variable);
  array_push(defined, value_from_symbol(name));
}

static Value define_attributes(Value self, Args names, bool reader, bool writer) {
  Value defined = array_new();
  for (int i = 0; i < names.count; i++) {
    Symbol name = value_to_name(names.values[i]);
    if (!name_is_variable(name, ""))
      raise_name_error(self, name, string_printf("invalid attribute name '%s'", symbol_text(name)));
    if (reader) define_accessor(defined, METHOD_READER, as_class(self), name);
    if (writer) define_accessor(defined, METHOD_WRITER, as_class(self), name);
  }
  return defined;
}

static Value module_attr_reader(Value self, Args args, UNUSED Block block) {
  return define_attributes(self, args, true, false);
}
static Value module_attr_writer(Value self, Args args, UNUSED Block block) {
  return define_attributes(self, args, false, true);
}
static Value module_attr_accessor(Value self, Args args, UNUSED Block block) {
  return define_attributes(self, args, true, true);
}

static Value module_attr(Value self, Args args, Block block) {
  if (args.count != 2 || (args.values[1] != VALUE_TRUE && args.values[1] != VALUE_FALSE))
    return module_attr_reader(self, args, block);
  warn_deprecated("optional boolean argument is obsoleted");
  return define_attributes(self, ARGS(args.values[0]), true, args.values[1] == VALUE_TRUE);
}

static Method *method_from_method(Class *module, Symbol name, Method *body) {
  Class *owner = body->owner;
  if (!class_is_module(owner) && !class_inherits(module, owner)) {
    if (owner->is_singleton) raise_error(classes.type_error, "can't bind singleton method to a different class");
    raise_error(classes.type_error, "bind argument must be a subclass of %s", module_text(owner));
  }
  Method *method = method_share(body, module, name, VISIBILITY_PUBLIC);
  method->original_owner = module;
  return method;
}

/* The Method that define_method's arguments describe. */
static Method *method_from_arguments(Class *module, Args args, Block block) {
  Symbol name = value_to_name(args.values[0]);
  Value body = args.count > 1 ? args.values[1] : proc_from_required_block(block);
  Method *entry = method_object_entry(body);
  if (entry) return method_from_method(module, name, entry);
  if (!value_is_proc(body))
    raise_error(classes.type_error, "wrong argument type %s (expected Proc/Method/UnboundMethod)", class_text(body));
  Method *method = method_new(METHOD_PROC, module, name, VISIBILITY_PUBLIC);
  method->proc = body;
  return method;
}

static Value module_define_method(Value self, Args args, Block block) {
  Method *method = method_from_arguments(as_class(self), args, block);
  add_in_scope(method, governing_scope(as_class(self)));
  return value_from_symbol(method->name);
}

static Value object_define_singleton_method(Value self, Args args, Block block) {
  Method *method = method_from_arguments(singleton_class_of(self), args, block);
  add_method(method);
  return value_from_symbol(method->name);
}

static Value module_alias_method(Value self, Value new_name, Value old_name) {
  Symbol name = value_to_name(new_name);
  alias_method(as_class(self), name, value_to_name(old_name));
  return value_from_symbol(name);
}

static Value module_undef_method(Value self, Args args, UNUSED Block block) {
  for (int i = 0; i < args.count; i++) undefine_method(as_class(self), value_to_name(args.values[i]));
  return self;
}

static void remove_method(Class *module, Symbol name) {
  check_module_not_frozen(module);
  if (symbol_equal(name, SYM("initialize")) || symbol_equal(name, SYM("object_id")) ||
      symbol_equal(name, SYM("__id__")) || symbol_equal(name, SYM("__send__")))
    warn("removing '%s' may cause serious problems", symbol_text(name));
  const Method *method = method_own(module, name);
  if (!method || method->kind == METHOD_UNDEFINED)
    raise_name_error((Value)module, name,
                     string_printf("method '%s' not defined in %s", symbol_text(name), module_text(module)));
  method_remove(module, name);
  announce_method_change(module, name, METHOD_WAS_REMOVED);
}

static Value module_remove_method(Value self, Args args, UNUSED Block block) {
  for (int i = 0; i < args.count; i++) remove_method(as_class(self), value_to_name(args.values[i]));
  return self;
}

/* A module may name Object's methods too. */
static const Target *existing_method(Class *module, Symbol name) {
  const Target *target = method_lookup(module, name);
  if (!target->method && class_is_module(module)) target = method_lookup(classes.object, name);
  if (!target->method) raise_undefined_method(module, name);
  return target;
}

static void set_visibility(Class *module, Symbol name, Visibility visibility) {
  check_module_not_frozen(module);
  const Method *own = method_own(module, name);
  if (own && own->kind != METHOD_UNDEFINED) {
    if (own->visibility != visibility) method_add(method_copy(own, module, name, visibility));
  } else if (existing_method(module, name)->visibility != visibility) {
    method_add(method_new(METHOD_VISIBILITY, module, name, visibility));
    announce_method_change(module, name, METHOD_WAS_ADDED);
  }
}

static void set_visibilities(Class *module, Args args, Visibility visibility) {
  Value names = args.count == 1 && value_is_array(args.values[0]) ? args.values[0] : array_from_args(args);
  for (int64_t i = 0; i < array_size(names); i++) set_visibility(module, value_to_name(array_at(names, i)), visibility);
}

static void set_default_visibility(Visibility visibility, bool makes_module_functions) {
  bool in_body = false;
  Scope *scope = caller_scope(&in_body);
  if (!scope || !in_body) return;
  scope->visibility = visibility;
  scope->makes_module_functions = makes_module_functions;
}

/* What `private` and its kin return. */
static Value arguments_as_value(Args args) {
  return args.count > 1 ? array_from_args(args) : args_at(args, 0, VALUE_NIL);
}

static Value declare_visibility(Value self, Args args, Visibility visibility) {
  if (args.count == 0) set_default_visibility(visibility, false);
  set_visibilities(as_class(self), args, visibility);
  return arguments_as_value(args);
}

static Value module_public(Value self, Args args, UNUSED Block block) {
  return declare_visibility(self, args, VISIBILITY_PUBLIC);
}
static Value module_protected(Value self, Args args, UNUSED Block block) {
  return declare_visibility(self, args, VISIBILITY_PROTECTED);
}
static Value module_private(Value self, Args args, UNUSED Block block) {
  return declare_visibility(self, args, VISIBILITY_PRIVATE);
}

static Value module_public_class_method(Value self, Args args, UNUSED Block block) {
  set_visibilities(singleton_class_of(self), args, VISIBILITY_PUBLIC);
  return self;
}

static Value module_private_class_method(Value self, Args args, UNUSED Block block) {
  set_visibilities(singleton_class_of(self), args, VISIBILITY_PRIVATE);
  return self;
}

/* A method that is a module function already may be named again without a warning. */
static void excuse_replacing_itself(const Method *method) {
  Method *old = method_own(method->owner, method->name);
  if (old && method_routine(old) && method_routine(method) && method_routine(old)->code == method_routine(method)->code)
    old->is_shared = true;
}

static Value module_module_function(Value self, Args args, UNUSED Block block) {
  if (value_is_class(self)) raise_error(classes.type_error, "module_function must be called for modules");
  if (args.count == 0) set_default_visibility(VISIBILITY_PRIVATE, true);
  for (int i = 0; i < args.count; i++) {
    Symbol name = value_to_name(args.values[i]);
    set_visibility(as_class(self), name, VISIBILITY_PRIVATE);
    Class *singleton = singleton_class_of(self);
    Method *own = method_own(as_class(self), name);
    Method *body = own && own->kind != METHOD_VISIBILITY ? own : existing_method(as_class(self), name)->method;
    Method *copy = method_share(body, singleton, name, VISIBILITY_PUBLIC);
    copy->original_owner = singleton;
    excuse_replacing_itself(copy);
    add_method(copy);
  }
  return arguments_as_value(args);
}

static void pass_keywords_on(Class *module, Symbol name) {
  existing_method(module, name);
  const Method *method = method_own(module, name);
  Routine *routine = method ? method_routine(method) : NULL;
  const char *obstacle = NULL;
  if (!method)
    obstacle = "can only set in method defining module";
  else if (!routine)
    obstacle = "method not defined in Ruby";
  else if (!routine_pass_keywords_on(routine))
    obstacle = "method accepts keywords or post arguments or method does not accept argument splat";
  if (obstacle)
    warn("Skipping set of ruby2_keywords flag for %s (%s)", symbol_text(name), obstacle);
  else
    method_name_changed(module, name); /* Call sites have planned how to bind its arguments. */
}

static Value module_ruby2_keywords(Value self, Args args, UNUSED Block block) {
  check_module_not_frozen(as_class(self));
  for (int i = 0; i < args.count; i++) pass_keywords_on(as_class(self), value_to_name(args.values[i]));
  return VALUE_NIL;
}

static const MethodDef methods[] = {
    {"attr", .fn = module_attr, .max = ARITY_UNLIMITED},
    {"attr_reader", .fn = module_attr_reader, .max = ARITY_UNLIMITED},
    {"attr_writer", .fn = module_attr_writer, .max = ARITY_UNLIMITED},
    {"attr_accessor", .fn = module_attr_accessor, .max = ARITY_UNLIMITED},
    {"define_method", .fn = module_define_method, .min = 1, .max = 2},
    {"alias_method", .fn2 = module_alias_method},
    {"undef_method", .fn = module_undef_method, .max = ARITY_UNLIMITED},
    {"remove_method", .fn = module_remove_method, .max = ARITY_UNLIMITED},
    {"public_class_method", .fn = module_public_class_method, .max = ARITY_UNLIMITED},
    {"private_class_method", .fn = module_private_class_method, .max = ARITY_UNLIMITED},
    {"public", .fn = module_public, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"protected", .fn = module_protected, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"private", .fn = module_private, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"module_function", .fn = module_module_function, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"ruby2_keywords", .fn = module_ruby2_keywords, .min = 1, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {0},
};

static const MethodDef kernel_methods[] = {
    {"define_singleton_method", .fn = object_define_singleton_method, .min = 1, .max = 2},
    {0},
};

/* At the top level these stand for Object's, or the wrapper's in a wrapped `load`. */
static Value main_public(Value self, Args args, Block block) {
  return module_public(top_level_module(self), args, block);
}
static Value main_private(Value self, Args args, Block block) {
  return module_private(top_level_module(self), args, block);
}
static Value main_define_method(Value self, Args args, Block block) {
  return module_define_method(top_level_module(self), args, block);
}
static Value main_ruby2_keywords(Value self, Args args, Block block) {
  return module_ruby2_keywords(top_level_module(self), args, block);
}

static const MethodDef main_methods[] = {
    {"public", .fn = main_public, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"private", .fn = main_private, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"define_method", .fn = main_define_method, .min = 1, .max = 2, .visibility = VISIBILITY_PRIVATE},
    {"ruby2_keywords", .fn = main_ruby2_keywords, .min = 1, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {0},
};

void module_definition_init(void) {
  define_methods(classes.module, methods);
  define_methods(classes.kernel, kernel_methods);
  define_methods(singleton_class_of(main_object), main_methods);
}
