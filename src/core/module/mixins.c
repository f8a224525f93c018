/* include, prepend and extend, and the ancestors that result. */
#include "core/module/module.h"
#include "core/preload.h"
#include "vm/definitions.h"
#include "vm/vm.h"

static Class *mixin_argument(Value v) {
  if (!value_has_type(v, TYPE_MODULE))
    raise_error(classes.type_error, "wrong argument type %s (expected Module)", described_text(v));
  return as_class(v);
}

static Class *host_argument(Value v) {
  if (!value_is_module(v))
    raise_error(classes.type_error, "wrong argument type %s (expected Class)", described_text(v));
  check_module_not_frozen(as_class(v));
  return as_class(v);
}

/* Has each module, last first, mix itself into `host` by `action`, and then tells it so by `hook`. */
static Value mix_in(Value host, Args modules, Symbol action, Symbol hook, const char *verb) {
  for (int i = 0; i < modules.count; i++)
    if (mixin_argument(modules.values[i])->refined) raise_error(classes.type_error, "Cannot %s refinement", verb);
  for (int i = modules.count; i-- > 0;) {
    call1(modules.values[i], action, host);
    call1(modules.values[i], hook, host);
  }
  return host;
}

static Value module_include(Value self, Args args, UNUSED Block block) {
  return mix_in(self, args, SYM("append_features"), SYM("included"), "include");
}

static Value module_prepend(Value self, Args args, UNUSED Block block) {
  return mix_in(self, args, SYM("prepend_features"), SYM("prepended"), "prepend");
}

static Value object_extend(Value self, Args args, UNUSED Block block) {
  return mix_in(self, args, SYM("extend_object"), SYM("extended"), "extend object with");
}

Value top_level_module(Value main) {
  Value wrapper = variable_get(main, SYM("wrapper"));
  return value_is_nil(wrapper) ? (Value)classes.object : wrapper;
}

static Value main_include(Value self, Args args, Block block) {
  return module_include(top_level_module(self), args, block);
}

static Value module_append_features(Value self, Value host) {
  preload_for_mixin(host_argument(host), mixin_argument(self));
  class_include(as_class(host), as_class(self));
  return self;
}

static Value module_prepend_features(Value self, Value host) {
  preload_for_mixin(host_argument(host), mixin_argument(self));
  class_prepend(as_class(host), as_class(self));
  return self;
}

static Value module_extend_object(Value self, Value object) {
  Class *singleton = singleton_class_of(object);
  check_module_not_frozen(singleton);
  preload_for_mixin(singleton, mixin_argument(self));
  class_include(singleton, as_class(self));
  return object;
}

static Value module_ancestors(Value self) {
  preload_for_error(as_class(self));
  Value ancestors = array_new();
  EACH_ANCESTOR (at, as_class(self)) array_push(ancestors, (Value)ancestor_module(at));
  return ancestors;
}

static Value module_included_modules(Value self) {
  preload_for_error(as_class(self));
  Value modules = array_new();
  EACH_ANCESTOR (at, as_class(self))
    if (ancestor_module(at) != at.holder) array_push(modules, (Value)ancestor_module(at));
  return modules;
}

static Value module_includes(Value self, Value module) {
  return value_from_bool(class_inherits(as_class(self), mixin_argument(module)) && self != module);
}

static const MethodDef methods[] = {
    {"include", .fn = module_include, .min = 1, .max = ARITY_UNLIMITED},
    {"prepend", .fn = module_prepend, .min = 1, .max = ARITY_UNLIMITED},
    {"append_features", .fn1 = module_append_features, .visibility = VISIBILITY_PRIVATE},
    {"prepend_features", .fn1 = module_prepend_features, .visibility = VISIBILITY_PRIVATE},
    {"extend_object", .fn1 = module_extend_object, .visibility = VISIBILITY_PRIVATE},
    {"ancestors", .fn0 = module_ancestors},
    {"included_modules", .fn0 = module_included_modules},
    {"include?", .fn1 = module_includes},
    {0},
};

static const MethodDef kernel_methods[] = {{"extend", .fn = object_extend, .min = 1, .max = ARITY_UNLIMITED}, {0}};

static Value main_to_s(UNUSED Value self) { return string_from_text("main"); }

static const MethodDef main_methods[] = {
    {"include", .fn = main_include, .min = 1, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"to_s", .fn0 = main_to_s},
    {"inspect", .fn0 = main_to_s},
    {0},
};

void module_mixins_init(void) {
  define_methods(classes.module, methods);
  define_methods(classes.kernel, kernel_methods);
  define_methods(singleton_class_of(main_object), main_methods);
}
