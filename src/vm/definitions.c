/* Defining methods, constants, subclasses and class variables on a program's behalf.
 *
 * No hook is called while the core library is being defined: none can have been overridden yet. */
#include "vm/definitions.h"

#include "core/kernel/kernel.h"
#include "core/preload.h"
#include "core/proc/proc.h"
#include "vm/caller.h"
#include "vm/operators.h"

static const char *module_name(const Class *module) { return string_bytes(class_display_name(module)); }

static const char *module_kind(const Class *module) { return class_is_module(module) ? "module" : "class"; }

void check_module_not_frozen(Class *module) {
  Value subject = module->is_singleton ? module->attached : (Value)module;
  if (!value_is_frozen((Value)module) && !value_is_frozen(subject)) return;
  const char *kind = class_text(subject);
  Value error =
      exception_new(classes.frozen_error, string_printf("can't modify frozen %s: %s", kind, inspect_text(subject)));
  variable_set(error, SYM("receiver"), subject);
  raise_exception(error);
}

void announce_method_change(Class *module, Symbol name, MethodChange change) {
  if (defining_builtins) return;
  const Symbol hooks[] = {SYM("method_added"), SYM("method_removed"), SYM("method_undefined")};
  const Symbol singleton_hooks[] = {SYM("singleton_method_added"), SYM("singleton_method_removed"),
                                    SYM("singleton_method_undefined")};
  if (module->is_singleton)
    call1(module->attached, singleton_hooks[change], value_from_symbol(name));
  else
    call1((Value)module, hooks[change], value_from_symbol(name));
}

static bool is_always_private(Symbol name) {
  return symbol_equal(name, SYM("initialize")) || symbol_equal(name, SYM("initialize_copy")) ||
         symbol_equal(name, SYM("initialize_dup")) || symbol_equal(name, SYM("initialize_clone")) ||
         symbol_equal(name, SYM("respond_to_missing?"));
}

/* Losing these breaks code that has nothing to do with the class. */
static bool is_vital(Symbol name) {
  return symbol_equal(name, SYM("object_id")) || symbol_equal(name, SYM("__id__")) ||
         symbol_equal(name, SYM("__send__"));
}

static void warn_of_redefinition(const Method *method) {
  if (defining_builtins || method->kind != METHOD_RUBY || !is_vital(method->name)) return;
  const Method *old = method_lookup(method->owner, method->name)->method;
  if (old && old->is_builtin) warn("redefining '%s' may cause serious problems", symbol_text(method->name));
}

static void warn_of_discarding(const Method *method) {
  const Method *old = method_own(method->owner, method->name);
  if (!old || old->is_shared || old->kind == METHOD_UNDEFINED || old->kind == METHOD_VISIBILITY) return;
  const char *name = symbol_text(method->name);
  Value message = string_printf("method redefined; discarding old %s", name);
  const Routine *routine = method_routine(old);
  if (routine && !routine->code->is_core)
    string_append_printf(message, "\n%s:%d: warning: previous definition of %s was here",
                         string_bytes(routine->code->path), routine->code->first_line, name);
  warn("%s", string_bytes(message));
}

static void warn_of_slowdown(const Method *method) {
  const Method *old = method_own(method->owner, method->name);
  if (old && old->is_builtin && operator_stands_for(method->owner, method->name))
    warn_of_performance("Redefining '%s#%s' disables interpreter and JIT optimizations", module_name(method->owner),
                        symbol_text(method->name));
}

void add_method(Method *method) {
  check_module_not_frozen(method->owner);
  preload_for_method(method->owner, method->name);
  warn_of_redefinition(method);
  if (!defining_builtins && warnings_are_verbose()) warn_of_discarding(method);
  if (!defining_builtins && warning_categories[WARNING_PERFORMANCE]) warn_of_slowdown(method);
  if (!method->owner->is_singleton && is_always_private(method->name)) method->visibility = VISIBILITY_PRIVATE;
  method_add(method);
  announce_method_change(method->owner, method->name, METHOD_WAS_ADDED);
}

void add_module_function(Method *method) {
  method->visibility = VISIBILITY_PRIVATE;
  add_method(method);
  Method *copy = method_copy(method, singleton_class_of((Value)method->owner), method->name, VISIBILITY_PUBLIC);
  copy->original_owner = copy->owner;
  add_method(copy);
}

void raise_undefined_method(Class *module, Symbol name) {
  raise_name_error(
      (Value)module, name,
      string_printf("undefined method '%s' for %s '%s'", symbol_text(name), module_kind(module), module_name(module)));
}

void alias_method(Class *module, Symbol new_name, Symbol old_name) {
  check_module_not_frozen(module);
  const Target *target = method_lookup(module, old_name);
  if (!target->method && class_is_module(module))
    target = method_lookup(module->refined ? module->refined : classes.object, old_name);
  if (!target->method) raise_undefined_method(module, old_name);
  add_method(method_share(target->method, module, new_name, target->visibility));
}

void undefine_method(Class *module, Symbol name) {
  check_module_not_frozen(module);
  if (!defining_builtins && (is_vital(name) || symbol_equal(name, SYM("initialize"))))
    warn("undefining '%s' may cause serious problems", symbol_text(name));
  if (!method_lookup(module, name)->method)
    raise_undefined_method(
        module->is_singleton && value_is_module(module->attached) ? as_class(module->attached) : module, name);
  method_add(method_new(METHOD_UNDEFINED, module, name, VISIBILITY_PUBLIC));
  announce_method_change(module, name, METHOD_WAS_UNDEFINED);
}

static void warn_of_reassignment(const Class *module, Symbol name, const Constant *old) {
  if (module == classes.object)
    warn("already initialized constant %s", symbol_text(name));
  else
    warn("already initialized constant %s::%s", module_name(module), symbol_text(name));
  if (!value_is_nil(old->file))
    warn_at(old->file, old->line, false,
            string_bytes(string_printf("previous definition of %s was here", symbol_text(name))));
}

void note_constant_position(Constant *constant) {
  const Routine *routine = defining_builtins ? NULL : caller_routine();
  if (!routine) return;
  constant->line = caller_line();
  value_store(constant, &constant->file, routine->code->path);
}

void assign_constant(Class *module, Symbol name, Value value) {
  check_not_frozen((Value)module);
  preload_for_constant(module, name);
  const Constant *old = constant_own(module, name);
  if (old && old->value != VALUE_UNDEF) warn_of_reassignment(module, name, old);
  note_constant_position(constant_set(module, name, value));
  announce_constant(module, name);
}

void announce_constant(Class *module, Symbol name) {
  if (!defining_builtins) call1((Value)module, SYM("const_added"), value_from_symbol(name));
}

Class *check_inheritable(Value superclass) {
  if (!value_is_class(superclass)) {
    const char *article =
        value_is_nil(superclass) || superclass == VALUE_TRUE || superclass == VALUE_FALSE ? "" : "an instance of ";
    raise_error(classes.type_error, "superclass must be an instance of Class (given %s%s)", article,
                described_text(superclass));
  }
  if (as_class(superclass)->is_singleton) raise_error(classes.type_error, "can't make subclass of singleton class");
  if (as_class(superclass) == classes.class) raise_error(classes.type_error, "can't make subclass of Class");
  if (!class_is_initialized(as_class(superclass))) raise_error(classes.type_error, "can't inherit uninitialized class");
  return as_class(superclass);
}

static Class *announce_subclass(Class *class) {
  if (!defining_builtins) call1((Value) class->superclass, SYM("inherited"), (Value) class);
  return class;
}

Class *make_subclass(Value superclass) { return announce_subclass(class_new(check_inheritable(superclass))); }

Class *make_named_subclass(Value superclass, Class *under, Symbol name) {
  Class *class = class_new(check_inheritable(superclass));
  assign_constant(under, name, (Value) class);
  return announce_subclass(class);
}

/* The nearest and the furthest modules that have the variable. */
typedef struct {
  Class *nearest, *furthest;
  Value *place; /* In the furthest. NULL if none has it. */
} Holders;

static ALWAYS_INLINE void add_holder(Holders *holders, Class *module, Symbol name) {
  TableEntry *entry = table_find(&module->class_variables, name.id);
  if (entry) *holders = (Holders){holders->nearest ? holders->nearest : module, module, &entry->value};
}

/* A class variable's name -> how many modules have been given it. With one, nothing can overtake it. */
static Table holder_counts;

void class_variable_add(Class *module, Symbol name, Value value) {
  table_put(&holder_counts, symbol_keep(name).id, table_get(&holder_counts, name.id) + 1);
  table_put(&module->class_variables, name.id, value);
  heap_note_write(module);
}

/* The singleton class of a module shares that module's. */
static ALWAYS_INLINE Holders class_variable_holders(Class *module, Symbol name) {
  Holders holders = {0};
  bool is_unique = table_get(&holder_counts, name.id) == 1;
  if (module->is_singleton || module->chain.items[0] != module) add_holder(&holders, module, name);
  if (module->is_singleton && value_is_module(module->attached)) module = as_class(module->attached);
  EACH_ANCESTOR (at, module) {
    if (is_unique && holders.place) break;
    add_holder(&holders, ancestor_module(at), name);
  }
  if (holders.nearest != holders.furthest)
    raise_error(classes.runtime_error, "class variable %s of %s is overtaken by %s", symbol_text(name),
                module_name(holders.nearest), module_name(holders.furthest));
  return holders;
}

Value class_variable_lookup(Class *module, Symbol name) {
  const Value *place = class_variable_holders(module, name).place;
  return place ? *place : VALUE_UNDEF;
}

Value class_variable_get(Class *module, Symbol name) {
  Value value = class_variable_lookup(module, name);
  if (value != VALUE_UNDEF) return value;
  raise_name_error((Value)module, name,
                   string_printf("uninitialized class variable %s in %s", symbol_text(name), module_name(module)));
}

void class_variable_set(Class *module, Symbol name, Value value) {
  Holders holders = class_variable_holders(module, name);
  Class *holder = holders.place ? holders.furthest : module;
  check_not_frozen((Value)holder);
  if (holders.place)
    value_store(holder, holders.place, value);
  else
    class_variable_add(holder, name, value);
}
