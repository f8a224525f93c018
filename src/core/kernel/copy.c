/* dup and clone: a blank object from the class's allocator gets the variables, and `initialize_copy` does the rest. */
#include "core/builtin.h"
#include "core/finalizer.h"
#include "core/hash/hash.h"
#include "core/kernel/kernel.h"
#include "core/module/module.h"
#include "object/shape.h"
#include "vm/frame.h"

void object_copy_state(Value copy, Value source) {
  if (value_header(source)->shape_id < SHAPE_DICTIONARY) return; /* It has no variables. */
  Value names = variable_names(source);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    if (symbol_equal(name, SYM("sentinel")))
      finalizers_copy(copy, source);
    else if (!symbol_equal(name, SYM("object_id")))
      variable_set(copy, name, variable_lookup(source, name));
  }
}

static Value blank_like(Value source) {
  return value_is_module(source) ? (Value)module_blank_like(as_class(source))
                                 : allocate_instance(real_class_of(source));
}

static void copy_singleton_class(Value copy, Value source) {
  Class *singleton = class_of(source);
  if (!singleton->is_singleton || singleton->attached != source) return;
  module_copy_contents(singleton_class_of(copy), singleton);
  object_copy_state((Value)class_of(copy), (Value)singleton);
}

static Value object_initialize_copy(Value self, Value source);
static Value object_initialize_dup(Value self, Value source);

static bool runs_function(Value receiver, Symbol name, Value (*function)(Value, Value)) {
  const Method *method = method_lookup_for(receiver, name)->method;
  return method && method->kind == METHOD_NATIVE && method->native->fn1 == function;
}

/* Whether `initialize_dup` would do nothing that anyone could see. */
static bool copies_without_hooks(Value copy, Value source) {
  return class_id_of(copy) == class_id_of(source) && !value_is_frozen(copy) && !vm.traced_events &&
         runs_function(copy, SYM("initialize_dup"), object_initialize_dup) &&
         runs_function(copy, SYM("initialize_copy"), object_initialize_copy);
}

Value object_finish_dup(Value copy, Value source) {
  object_copy_state(copy, source);
  if (value_is_module(source)) copy_singleton_class(copy, source);
  if (!copies_without_hooks(copy, source)) call1(copy, SYM("initialize_dup"), source);
  return copy;
}

/* A plain Array or Hash with no variables, whose copying no program has hooked into. */
#define IS_BARE(field, object)                                                       \
  (class_id_of(object) == CLASS_ID_##field && value_header(object)->shape_id == 0 && \
   KEEPS_BUILTIN(field, "initialize_dup") && KEEPS_BUILTIN(field, "initialize_copy"))

Value object_dup(Value object) {
  if (IS_BARE(array, object)) return array_slice(object, 0, array_size(object));
  if (IS_BARE(hash, object)) return hash_duplicate(object);
  return value_can_have_variables(object) ? object_finish_dup(blank_like(object), object) : object;
}

/* true, false or nil. Raises unless `args`, less the keywords, has `positional` arguments. */
static Value freeze_option(Args args, int positional) {
  Value freeze = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"freeze", NULL}, &freeze);
  if (args.count != positional) raise_arity(args.count, positional, positional);
  if (freeze == VALUE_UNDEF) return VALUE_NIL;
  if (freeze == VALUE_TRUE || !value_is_truthy(freeze)) return freeze;
  raise_error(classes.argument_error, "unexpected value for freeze: %s", class_text(freeze));
}

Value object_finish_clone(Value copy, Value source, Args args) {
  Value freeze = freeze_option(args, 0);
  object_copy_state(copy, source);
  copy_singleton_class(copy, source);
  if (value_is_nil(freeze)) {
    call1(copy, SYM("initialize_clone"), source);
    if (value_is_string(source) && !(value_header(source)->flags & STRING_LOCKED))
      value_header(copy)->flags |= value_header(source)->flags & (FLAG_CHILLED | STRING_FROM_SYMBOL);
    return value_is_frozen(source) ? object_freeze(copy) : copy;
  }
  call_method(copy, SYM("initialize_clone"), (Args){(const Value[]){source, args.values[0]}, 2, true}, NO_BLOCK);
  return freeze == VALUE_TRUE ? object_freeze(copy) : copy;
}

static Value object_clone(Value self, Args args, UNUSED Block block) {
  if (value_can_have_variables(self)) return object_finish_clone(blank_like(self), self, args);
  if (freeze_option(args, 0) == VALUE_FALSE) raise_error(classes.argument_error, "can't unfreeze %s", class_text(self));
  return self;
}

static Value object_initialize_copy(Value self, Value source) {
  if (self == source) return self;
  check_not_frozen(self);
  if (real_class_of(self) != real_class_of(source))
    raise_error(classes.type_error, "initialize_copy should take same class object");
  return self;
}

static Value object_initialize_dup(Value self, Value source) {
  call1(self, SYM("initialize_copy"), source);
  return self;
}

static Value object_initialize_clone(Value self, Args args, UNUSED Block block) {
  freeze_option(args, 1);
  return object_initialize_dup(self, args.values[0]);
}

static const MethodDef methods[] = {
    {"dup", .fn0 = object_dup},
    {"clone", .fn = object_clone, .max = ARITY_UNLIMITED},
    {"initialize_copy", .fn1 = object_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"initialize_dup", .fn1 = object_initialize_dup, .visibility = VISIBILITY_PRIVATE},
    {"initialize_clone", .fn = object_initialize_clone, .min = 1, .max = 2, .visibility = VISIBILITY_PRIVATE},
    {0},
};

void kernel_copy_init(void) { define_methods(classes.kernel, methods); }
