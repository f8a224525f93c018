/* Method and UnboundMethod. Each holds a Target, which keeps its entry however the class changes afterwards. */
#include "core/kernel/kernel.h"
#include "core/module/module.h"
#include "core/preload.h"
#include "core/proc/proc.h"
#include "object/hashing.h"
#include "vm/caller.h"
#include "vm/definitions.h"

static void trace_method_object(void *cell) {
  const MethodObject *method = cell;
  heap_mark_cell(method->target);
  heap_mark(method->receiver);
  heap_mark_cell(method->owner);
}

static const DataType method_object_type = {.name = "method", .trace = trace_method_object};
static Class *method_class, *unbound_method_class;

static inline const MethodObject *as_method(Value v) { return (const MethodObject *)v; }
static Method *entry_of(Value v) { return as_method(v)->target->method; }

Method *method_object_entry(Value v) { return value_is_data(v, &method_object_type) ? entry_of(v) : NULL; }

static Value method_object_new(Target *target, Value receiver, Class *owner) {
  MethodObject *method = data_allocate(receiver == VALUE_UNDEF ? unbound_method_class : method_class,
                                       &method_object_type, sizeof(MethodObject));
  method->target = target;
  method->receiver = receiver;
  method->owner = owner;
  return (Value)method;
}

/* `data` is the receiver and the name. */
static Value call_method_missing(Value data, Args args, Block block) {
  Value all = ARRAY_OF(array_at(data, 1));
  array_append_values(all, args.values, args.count);
  missing_reason = MISSING_METHOD;
  return call_method(array_at(data, 0), SYM("method_missing"), (Args){array_items(all), args.count + 1, args.keywords},
                     block);
}

static Value method_for_missing(Value receiver, Symbol name) {
  Class *class = class_of(receiver);
  Method *entry = method_new(METHOD_PROC, class, name, VISIBILITY_PUBLIC);
  entry->proc = proc_from_function(call_method_missing, ARRAY_OF(receiver, value_from_symbol(name)), true);
  return method_object_new(method_bind(entry, class), receiver, class);
}

static Value find_method(Class *class, Value receiver, Value name_value, bool only_public) {
  Symbol name = value_to_name(name_value);
  preload_for_method(classes.kernel, name);
  Target *target = caller_lookup(class, name);
  if (target->method && (!only_public || target->visibility == VISIBILITY_PUBLIC))
    return method_object_new(
        target, receiver,
        (target->method->owner->refined ? target->method : module_nearest_method(class, name))->owner);
  if (receiver != VALUE_UNDEF && object_responds_to_missing(receiver, name, !only_public))
    return method_for_missing(receiver, name);
  if (!target->method) raise_undefined_method(class, name);
  raise_name_error((Value) class, name,
                   string_printf("method '%s' for %s '%s' is %s", symbol_text(name),
                                 class_is_module(class) ? "module" : "class", module_text(class),
                                 target->visibility == VISIBILITY_PRIVATE ? "private" : "protected"));
}

static Value object_method(Value self, Value name) { return find_method(class_of(self), self, name, false); }
static Value object_public_method(Value self, Value name) { return find_method(class_of(self), self, name, true); }
static Value module_instance_method(Value self, Value name) {
  return find_method(as_class(self), VALUE_UNDEF, name, false);
}
static Value module_public_instance_method(Value self, Value name) {
  return find_method(as_class(self), VALUE_UNDEF, name, true);
}

static Value object_singleton_method(Value self, Value name_value) {
  Symbol name = value_to_name(name_value);
  Class *class = class_of(self);
  Target *target = method_lookup(class, name);
  if (target->method && class->is_singleton && target->holder == class)
    return method_object_new(target, self, target->method->owner);
  raise_name_error(self, name,
                   string_printf("undefined singleton method '%s' for '%s'", symbol_text(name), inspect_text(self)));
}

Value method_call(Value self, Args args, Block block) {
  return call_target(as_method(self)->target, as_method(self)->receiver, args, block);
}

static Value method_to_proc(Value self) { return proc_from_function(method_call, self, true); }

const Method *proc_method_entry(Value proc) {
  return as_proc(proc)->function == method_call ? entry_of(as_proc(proc)->data) : NULL;
}

static Value method_receiver(Value self) { return as_method(self)->receiver; }
static Value method_owner(Value self) { return (Value)as_method(self)->owner; }
static Value method_name(Value self) { return value_from_symbol(entry_of(self)->name); }
static Value method_original_name(Value self) { return value_from_symbol(entry_of(self)->original_name); }
static Value method_get_arity(Value self) { return value_from_int(method_arity(entry_of(self))); }
static Value method_get_parameters(Value self) { return method_parameters(entry_of(self)); }
static Value method_source_location(Value self) { return routine_source_location(method_routine(entry_of(self))); }
static Value method_unbind(Value self) {
  return method_object_new(as_method(self)->target, VALUE_UNDEF, as_method(self)->owner);
}

static Value method_super_method(Value self) {
  Target *target = method_lookup_super(as_method(self)->target, NO_REFINEMENTS);
  return target->method ? method_object_new(target, as_method(self)->receiver, target->method->owner) : VALUE_NIL;
}

static Target *bound_target(Value self, Value receiver) {
  Method *entry = entry_of(self);
  Class *class = class_of(receiver);
  Target *usual = method_lookup(class, entry->name);
  if (usual->method == entry) return usual;
  if (class_is_module(entry->owner) || class_inherits(class, entry->owner)) return method_bind(entry, class);
  if (entry->owner->is_singleton) raise_error(classes.type_error, "singleton method called for a different object");
  raise_error(classes.type_error, "bind argument must be an instance of %s", module_text(entry->owner));
}

static Value unbound_bind(Value self, Value receiver) {
  return method_object_new(bound_target(self, receiver), receiver, as_method(self)->owner);
}

static Value unbound_bind_call(Value self, Args args, Block block) {
  return call_target(bound_target(self, args.values[0]), args.values[0], args_drop(args, 1), block);
}

/* The same for a method and its aliases, even those that are rows of their own in C. */
static uintptr_t body_identity(const Method *entry) {
  switch (entry->kind) {
  case METHOD_RUBY: return (uintptr_t)entry->routine;
  case METHOD_PROC: return as_proc(entry->proc)->function == call_method_missing ? entry->name.id : entry->proc;
  case METHOD_READER:
  case METHOD_WRITER: return entry->variable.id;
  case METHOD_NATIVE: {
    const MethodDef *row = entry->native; /* Just one of these is set. */
    return (uintptr_t)row->fn0 | (uintptr_t)row->fn1 | (uintptr_t)row->fn2 | (uintptr_t)row->fn3 | (uintptr_t)row->fn;
  }
  default: return 0;
  }
}

static Value method_equal(Value self, Value other) {
  const Method *a = entry_of(self);
  const Method *b = method_object_entry(other);
  return value_from_bool(b && as_method(self)->receiver == as_method(other)->receiver && a->kind == b->kind &&
                         a->original_owner == b->original_owner && body_identity(a) == body_identity(b));
}

static Value method_hash(Value self) {
  return value_from_int((int64_t)hash_combine(hash_word(as_method(self)->receiver), body_identity(entry_of(self))) >>
                        1);
}

/* "Array#", "Array(Kernel)#" or "Foo." */
static Value describe_place(const MethodObject *method) {
  const Class *owner = method->owner;
  if (method->receiver == VALUE_UNDEF) return string_printf("%s#", inspect_text((Value)owner));
  if (owner->is_singleton && owner->attached == method->receiver)
    return string_printf("%s.", inspect_text(owner->attached));
  if (owner->is_singleton)
    return string_printf("%s(%s).", inspect_text(method->receiver), inspect_text(owner->attached));
  Class *class = value_is_module(method->receiver) ? method->target->receiver_class : real_class_of(method->receiver);
  if (class == owner) return string_printf("%s#", inspect_text((Value)owner));
  return string_printf("%s(%s)#", inspect_text((Value) class), inspect_text((Value)owner));
}

static Value method_inspect(Value self) {
  const Method *entry = entry_of(self);
  Value text = string_printf("#<%s: %s%s", class_text(self), string_bytes(describe_place(as_method(self))),
                             symbol_text(entry->name));
  if (!symbol_equal(entry->name, entry->original_name))
    string_append_printf(text, "(%s)", symbol_text(entry->original_name));
  string_append(text, parameters_text(method_parameters(entry)));
  append_source_location(text, method_routine(entry));
  string_append_text(text, ">");
  return text;
}

static Value method_twin(Value self) {
  return method_object_new(as_method(self)->target, as_method(self)->receiver, as_method(self)->owner);
}
static Value method_dup(Value self) { return object_finish_dup(method_twin(self), self); }
static Value method_clone(Value self, Args args, UNUSED Block block) {
  return object_finish_clone(method_twin(self), self, args);
}

static const MethodDef shared_methods[] = {
    {"owner", .fn0 = method_owner},
    {"name", .fn0 = method_name},
    {"original_name", .fn0 = method_original_name},
    {"arity", .fn0 = method_get_arity},
    {"parameters", .fn0 = method_get_parameters},
    {"source_location", .fn0 = method_source_location},
    {"super_method", .fn0 = method_super_method},
    {"==", .fn1 = method_equal, .effects = EFFECTS_LEAF},
    {"eql?", .fn1 = method_equal, .effects = EFFECTS_LEAF},
    {"hash", .fn0 = method_hash, .effects = EFFECTS_LEAF},
    {"inspect", .fn0 = method_inspect},
    {"to_s", .fn0 = method_inspect},
    {"dup", .fn0 = method_dup},
    {"clone", .fn = method_clone, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef bound_methods[] = {
    {"call", .fn = method_call, .max = ARITY_UNLIMITED},
    {"[]", .fn = method_call, .max = ARITY_UNLIMITED},
    {"===", .fn = method_call, .max = ARITY_UNLIMITED},
    {"to_proc", .fn0 = method_to_proc},
    {"receiver", .fn0 = method_receiver},
    {"unbind", .fn0 = method_unbind},
    {0},
};

static const MethodDef unbound_methods[] = {
    {"bind", .fn1 = unbound_bind},
    {"bind_call", .fn = unbound_bind_call, .min = 1, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef kernel_methods[] = {
    {"method", .fn1 = object_method},
    {"public_method", .fn1 = object_public_method},
    {"singleton_method", .fn1 = object_singleton_method},
    {0},
};

static const MethodDef module_methods[] = {
    {"instance_method", .fn1 = module_instance_method},
    {"public_instance_method", .fn1 = module_public_instance_method},
    {0},
};

static Class *define_method_class(const char *name, const MethodDef *methods) {
  Class *class = define_class(classes.object, name, classes.object);
  forbid_instances(class);
  define_methods(class, shared_methods);
  define_methods(class, methods);
  return class;
}

void proc_method_init(void) {
  method_class = define_method_class("Method", bound_methods);
  unbound_method_class = define_method_class("UnboundMethod", unbound_methods);
  define_methods(classes.kernel, kernel_methods);
  define_methods(classes.module, module_methods);
}
