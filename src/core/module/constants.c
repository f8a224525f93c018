/* Reflection on constants, and autoload. */
#include "core/kernel/kernel.h"
#include "core/module/module.h"
#include "core/preload.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/definitions.h"

static Symbol checked_name(Value self, Symbol name) {
  if (name_is_constant(name)) return name;
  raise_name_error(self, name, string_printf("wrong constant name %s", symbol_text(name)));
}

static Symbol constant_name(Value self, Value name) { return checked_name(self, value_to_name(name)); }

static ConstantSearch search_argument(Args args) {
  return value_is_truthy(args_at(args, 1, VALUE_TRUE)) ? SEARCH_ALL : SEARCH_OWN;
}

/* Where the last name of a path such as "A::B::C" is to be looked for. */
typedef struct {
  Class *module; /* NULL if a module on the way does not exist. */
  Symbol name;
  ConstantSearch search;
} Place;

static Symbol path_part(Value self, Symbol path, const char *start, const char *end) {
  if (start == end) return checked_name(self, path);
  return checked_name(self, symbol_value(symbol_intern_value(start, (size_t)(end - start), symbol_encoding(path))));
}

static Place follow_path(Value self, Args args, bool must_exist) {
  Place place = {as_class(self), NO_SYMBOL, search_argument(args)};
  if (value_is_symbol(args.values[0])) return (Place){place.module, constant_name(self, args.values[0]), place.search};
  Symbol path = value_to_name(value_to_str(args.values[0]));
  const char *part = symbol_text(path);
  if (strncmp(part, "::", 2) == 0) {
    place.module = classes.object;
    part += 2;
  }
  for (const char *end = strstr(part, "::"); end; end = strstr(part, "::")) {
    Symbol name = path_part(self, path, part, end);
    if (!must_exist && !constant_is_defined(place.module, name, place.search)) return (Place){0};
    Value module = constant_get(place.module, name, place.search);
    if (!value_is_module(module))
      raise_error(classes.type_error, "%s does not refer to class/module", symbol_text(path));
    place.module = as_class(module);
    if (place.search == SEARCH_ALL) place.search = SEARCH_ANCESTORS;
    part = end + 2;
  }
  place.name = path_part(self, path, part, symbol_text(path) + symbol_size(path));
  return place;
}

static Value module_const_get(Value self, Args args, UNUSED Block block) {
  Place place = follow_path(self, args, true);
  return constant_get(place.module, place.name, place.search);
}

static Value module_const_defined(Value self, Args args, UNUSED Block block) {
  Place place = follow_path(self, args, false);
  return value_from_bool(place.module && constant_is_defined(place.module, place.name, place.search));
}

static Value module_const_source_location(Value self, Args args, UNUSED Block block) {
  Place place = follow_path(self, args, true);
  const Constant *constant = constant_own(place.module, place.name); /* Even while its autoload is under way. */
  if (!constant) constant = constant_find(place.module, place.name, place.search, NULL);
  if (!constant) return VALUE_NIL;
  return value_is_string(constant->file) ? ARRAY_OF(constant->file, value_from_int(constant->line)) : array_new();
}

static Value module_const_set(Value self, Value name, Value value) {
  assign_constant(as_class(self), constant_name(self, name), value);
  return value;
}

static Value module_const_missing(Value self, Value name) {
  raise_missing_constant(as_class(self), value_to_name(name));
}

static Constant *own_constant(Value self, Symbol name) {
  preload_for_constant(as_class(self), name);
  Constant *constant = constant_own(as_class(self), name);
  if (constant) return constant;
  raise_name_error(self, name,
                   string_printf("constant %s::%s not defined", module_text(as_class(self)), symbol_text(name)));
}

static Value module_remove_const(Value self, Value value) {
  Symbol name = value_to_name(value);
  if (!name_is_constant(name))
    raise_name_error(self, name, string_printf("'%s' is not allowed as a constant name", symbol_text(name)));
  check_module_not_frozen(as_class(self));
  const Constant *constant = own_constant(self, name);
  if (constant->is_deprecated)
    warn_deprecated("constant %s::%s is deprecated", module_text(as_class(self)), symbol_text(name));
  constant_remove(as_class(self), name);
  return constant->value == VALUE_UNDEF ? VALUE_NIL : constant->value;
}

/* Records in `seen`, for each constant of `module` that is not there yet, whether it is public. */
static void note_constants(Value seen, const Class *module) {
  preload_for_constants(module);
  TABLE_EACH (entry, &module->constants) {
    Value name = value_from_symbol((Symbol){(uint32_t)entry->key});
    if (hash_lookup(seen, name) == VALUE_UNDEF)
      hash_store(seen, name, value_from_bool(!((const Constant *)entry->value)->is_private));
  }
}

static void note_inherited_constants(Value seen, Class *module) {
  EACH_ANCESTOR (at, module) {
    if (at.holder == classes.object && module != classes.object) break;
    note_constants(seen, ancestor_module(at));
  }
}

static Value public_names(Value seen) {
  Value names = array_new();
  for (HashCursor at = {0}; hash_next(seen, &at);)
    if (at.value == VALUE_TRUE) array_push(names, at.key);
  return names;
}

static Value module_constants(Value self, Args args, UNUSED Block block) {
  Value seen = hash_new_by_identity();
  note_constants(seen, as_class(self));
  if (value_is_truthy(args_at(args, 0, VALUE_TRUE))) note_inherited_constants(seen, as_class(self));
  return public_names(seen);
}

static Scope *scope_of_caller(void) {
  bool in_body = false;
  Scope *scope = caller_scope(&in_body);
  return scope ? scope : scope_new_top();
}

/* Module.constants: those that the caller can see. */
static Value visible_constants(Value self, Args args, Block block) {
  if (args.count > 0 || as_class(self) != classes.module) return module_constants(self, args, block);
  Value seen = hash_new_by_identity();
  for (const Scope *scope = scope_of_caller(); scope; scope = scope->parent)
    if (scope->module && !scope->only_defines) note_constants(seen, scope->module);
  note_inherited_constants(seen, constant_base(scope_of_caller()));
  return public_names(seen);
}

static Value change_constants(Value self, Args names, void (*change)(Constant *constant)) {
  check_module_not_frozen(as_class(self));
  for (int i = 0; i < names.count; i++) {
    Symbol name = value_to_name(names.values[i]);
    change(own_constant(self, name));
    constant_name_changed(name);
  }
  return self;
}

static void make_public(Constant *constant) { constant->is_private = false; }
static void make_private(Constant *constant) { constant->is_private = true; }
static void make_deprecated(Constant *constant) { constant->is_deprecated = true; }

static Value module_public_constant(Value self, Args args, UNUSED Block block) {
  return change_constants(self, args, make_public);
}
static Value module_private_constant(Value self, Args args, UNUSED Block block) {
  return change_constants(self, args, make_private);
}
static Value module_deprecate_constant(Value self, Args args, UNUSED Block block) {
  return change_constants(self, args, make_deprecated);
}

static Value module_autoload(Value self, Value value, Value feature) {
  Symbol name = value_to_name(value);
  Value path = value_to_path(feature);
  if (!name_is_constant(name))
    raise_name_error(self, name, string_printf("autoload must be constant name: %s", symbol_text(name)));
  if (string_bytesize(path) == 0) raise_error(classes.argument_error, "empty file name");
  check_module_not_frozen(as_class(self));
  constant_set_autoload(as_class(self), name, string_deduplicated(path));
  return VALUE_NIL;
}

static Value module_autoload_path(Value self, Args args, UNUSED Block block) {
  return constant_autoload_path(as_class(self), value_to_name(args.values[0]), search_argument(args));
}

static Value module_of_caller(void) {
  Scope *scope = scope_of_caller();
  return (Value)class_skip_singletons(scope->module ? scope->module : class_of(scope->instance));
}

static Value kernel_autoload(UNUSED Value self, Value name, Value feature) {
  return module_autoload(module_of_caller(), name, feature);
}

static Value kernel_autoload_path(UNUSED Value self, Args args, Block block) {
  return module_autoload_path(module_of_caller(), args, block);
}

static const MethodDef methods[] = {
    {"const_get", .fn = module_const_get, .min = 1, .max = 2},
    {"const_defined?", .fn = module_const_defined, .min = 1, .max = 2},
    {"const_source_location", .fn = module_const_source_location, .min = 1, .max = 2},
    {"const_set", .fn2 = module_const_set},
    {"const_missing", .fn1 = module_const_missing},
    {"remove_const", .fn1 = module_remove_const, .visibility = VISIBILITY_PRIVATE},
    {"constants", .fn = module_constants, .max = 1},
    {"public_constant", .fn = module_public_constant, .max = ARITY_UNLIMITED},
    {"private_constant", .fn = module_private_constant, .max = ARITY_UNLIMITED},
    {"deprecate_constant", .fn = module_deprecate_constant, .max = ARITY_UNLIMITED},
    {"autoload", .fn2 = module_autoload},
    {"autoload?", .fn = module_autoload_path, .min = 1, .max = 2},
    {0},
};

static const MethodDef singleton_methods[] = {{"constants", .fn = visible_constants, .max = 1}, {0}};

static const MethodDef kernel_functions[] = {
    {"autoload", .fn2 = kernel_autoload},
    {"autoload?", .fn = kernel_autoload_path, .min = 1, .max = 2},
    {0},
};

void module_constants_init(void) {
  define_methods(classes.module, methods);
  define_singleton_methods(classes.module, singleton_methods);
  define_module_functions(classes.kernel, kernel_functions);
}
