/* Which methods a module or an object has. */
#include "core/module/module.h"

/* Sets of visibilities. */
enum {
  PUBLIC = 1 << VISIBILITY_PUBLIC,
  PROTECTED = 1 << VISIBILITY_PROTECTED,
  PRIVATE = 1 << VISIBILITY_PRIVATE,
  NOT_PRIVATE = PUBLIC | PROTECTED
};

Method *module_nearest_method(Class *class, Symbol name) {
  EACH_ANCESTOR (at, class) {
    Method *method = method_own(ancestor_module(at), name);
    if (method) return method;
  }
  return NULL;
}

static bool is_listed(const Method *method, unsigned visibilities) {
  return method && method->kind != METHOD_UNDEFINED && (visibilities >> method->visibility & 1U);
}

static Value own_methods(const Class *module, unsigned visibilities) {
  Value names = array_new();
  TABLE_EACH (entry, &module->methods) {
    const Method *method = (const Method *)entry->value;
    if (is_listed(method, visibilities)) array_push(names, value_from_symbol(method->name));
  }
  return names;
}

/* The methods of `class` and its ancestors, up to but not including `end`. */
static Value inherited_methods(Class *class, Ancestor end, unsigned visibilities) {
  Value names = array_new();
  Value seen = hash_new_by_identity();
  EACH_ANCESTOR (at, class) {
    if (at.holder == end.holder && at.index == end.index) break;
    TABLE_EACH (entry, &ancestor_module(at)->methods) {
      const Method *method = (const Method *)entry->value;
      Value name = value_from_symbol(method->name);
      if (hash_lookup(seen, name) == VALUE_UNDEF && is_listed(method, visibilities)) array_push(names, name);
      hash_store(seen, name, VALUE_TRUE);
    }
  }
  return names;
}

static bool wants_inherited(Args args, int index) { return value_is_truthy(args_at(args, index, VALUE_TRUE)); }

static Value instance_methods(Value self, Args args, unsigned visibilities) {
  return wants_inherited(args, 0) ? inherited_methods(as_class(self), (Ancestor){0}, visibilities)
                                  : own_methods(as_class(self), visibilities);
}

static Value is_defined(Value self, Args args, unsigned visibilities) {
  Symbol name = value_to_name(args.values[0]);
  Class *module = as_class(self);
  return value_from_bool(is_listed(
      wants_inherited(args, 1) ? module_nearest_method(module, name) : method_own(module, name), visibilities));
}

static Ancestor place_after(Class *class) {
  Ancestor at = {class, 0};
  while (ancestor_module(at) != class) at = ancestor_next(at);
  return ancestor_next(at);
}

static Value object_methods(Value self, Args args, unsigned visibilities) {
  return inherited_methods(class_of(self), wants_inherited(args, 0) ? (Ancestor){0} : place_after(real_class_of(self)),
                           visibilities);
}

#define DEFINE_QUERY(name, query, visibilities) \
  static Value name(Value self, Args args, UNUSED Block block) { return query(self, args, visibilities); }

DEFINE_QUERY(module_instance_methods, instance_methods, NOT_PRIVATE)
DEFINE_QUERY(module_public_instance_methods, instance_methods, PUBLIC)
DEFINE_QUERY(module_protected_instance_methods, instance_methods, PROTECTED)
DEFINE_QUERY(module_private_instance_methods, instance_methods, PRIVATE)
DEFINE_QUERY(module_has_method, is_defined, NOT_PRIVATE)
DEFINE_QUERY(module_has_public_method, is_defined, PUBLIC)
DEFINE_QUERY(module_has_protected_method, is_defined, PROTECTED)
DEFINE_QUERY(module_has_private_method, is_defined, PRIVATE)
DEFINE_QUERY(object_public_methods, object_methods, PUBLIC)
DEFINE_QUERY(object_protected_methods, object_methods, PROTECTED)
DEFINE_QUERY(object_private_methods, object_methods, PRIVATE)

static Value module_undefined_instance_methods(Value self) {
  Value names = array_new();
  TABLE_EACH (entry, &as_class(self)->methods) {
    const Method *method = (const Method *)entry->value;
    if (method->kind == METHOD_UNDEFINED) array_push(names, value_from_symbol(method->name));
  }
  return names;
}

static Value object_singleton_methods(Value self, Args args, UNUSED Block block) {
  Class *class = class_of(self);
  if (wants_inherited(args, 0)) return inherited_methods(class, (Ancestor){real_class_of(self), 0}, NOT_PRIVATE);
  return class->is_singleton && class->attached == self ? own_methods(class, NOT_PRIVATE) : array_new();
}

static Value object_all_methods(Value self, Args args, Block block) {
  return wants_inherited(args, 0) ? object_methods(self, args, NOT_PRIVATE)
                                  : object_singleton_methods(self, args, block);
}

static const MethodDef methods[] = {
    {"instance_methods", .fn = module_instance_methods, .max = 1},
    {"public_instance_methods", .fn = module_public_instance_methods, .max = 1},
    {"protected_instance_methods", .fn = module_protected_instance_methods, .max = 1},
    {"private_instance_methods", .fn = module_private_instance_methods, .max = 1},
    {"undefined_instance_methods", .fn0 = module_undefined_instance_methods},
    {"method_defined?", .fn = module_has_method, .min = 1, .max = 2},
    {"public_method_defined?", .fn = module_has_public_method, .min = 1, .max = 2},
    {"protected_method_defined?", .fn = module_has_protected_method, .min = 1, .max = 2},
    {"private_method_defined?", .fn = module_has_private_method, .min = 1, .max = 2},
    {0},
};

static const MethodDef kernel_methods[] = {
    {"methods", .fn = object_all_methods, .max = 1},
    {"public_methods", .fn = object_public_methods, .max = 1},
    {"protected_methods", .fn = object_protected_methods, .max = 1},
    {"private_methods", .fn = object_private_methods, .max = 1},
    {"singleton_methods", .fn = object_singleton_methods, .max = 1},
    {0},
};

void module_listing_init(void) {
  define_methods(classes.module, methods);
  define_methods(classes.kernel, kernel_methods);
}
