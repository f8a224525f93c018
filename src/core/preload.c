/* Loading RubyGems and the error helpers on first need. lib/stdlib/rutile/preload.rb does the loading itself.
 *
 * Until then, stand-ins take the place of the methods that they define. A program may have an alias of the stand-in for
 * `require`, so afterwards it passes each call on to the `require` of RubyGems. */
#include "core/preload.h"

#include <stdlib.h>

#include "core/io/io.h"
#include "core/load.h"
#include "core/thread/thread.h"
#include "vm/constant_lookup.h"
#include "vm/unwind.h"
#include "vm/vm.h"

static const char *const constant_names[] = {"Gem",        "Monitor",         "MonitorMixin",
                                             "RbConfig",   "CROSS_COMPILING", "RUBYGEMS_ACTIVATION_MONITOR",
                                             "DidYouMean", "ErrorHighlight",  "SyntaxSuggest"};
static const char *const feature_names[] = {"rubygems",     "bundled_gems",    "monitor",
                                            "did_you_mean", "error_highlight", "syntax_suggest"};
static const char *const corrected_errors[] = {"NameError", "KeyError", "LoadError", "NoMatchingPatternKeyError"};
static const char *const other_described_errors[] = {"TypeError", "ArgumentError", "SyntaxError"};

/* A program's own methods of these names, in a core class, would see the load or be replaced by it. */
static const char *const observer_names[] = {
    "require",  "gem",      "inherited", "const_added",     "method_added",     "singleton_method_added",
    "included", "extended", "prepended", "append_features", "prepend_features", "extend_object"};

/* What RubyGems reads as it loads. A program that changes these later does not move its gems. */
static const char *const watched_variables[] = {"GEM_HOME", "GEM_PATH",      "GEM_SPEC_CACHE",
                                                "HOME",     "XDG_DATA_HOME", "BUNDLER_SETUP"};

static struct {
  bool is_pending; /* It has not begun, or not ended. */
  Thread *loader;
  uint32_t core_class_count;
  ErrorHelpers helpers;
  char *variables[COUNT_OF(watched_variables)];
  Value contested_features; /* A Hash of those of default gems that have another version installed, once asked for. */
  Method *plain_require, *stand_in, *gem_stand_in, *gems_require;
} state;

static bool is_among(const char *text, size_t size, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (*text == *names[i] && strncmp(text, names[i], size) == 0 && !names[i][size]) return true;
  return false;
}

static Value first_environment(void) {
  Value environment = hash_new();
  for (size_t i = 0; i < COUNT_OF(watched_variables); i++)
    hash_store(environment, string_from_text(watched_variables[i]),
               state.variables[i] ? string_from_system(state.variables[i]) : VALUE_NIL);
  return environment;
}

static Value ruby_half(void) {
  Class *rutile = as_class(constant_at_path("Rutile"));
  if (!constant_own(rutile, SYM("Preload"))) require_feature(library_path("stdlib/rutile/preload.rb"));
  return constant_load_own(rutile, SYM("Preload"));
}

static Value enabled_helpers(void) {
  Value names = array_new();
  if (state.helpers.error_highlight) array_push(names, string_from_text("error_highlight"));
  if (state.helpers.did_you_mean) array_push(names, string_from_text("did_you_mean"));
  if (state.helpers.syntax_suggest) array_push(names, string_from_text("syntax_suggest/core_ext"));
  return names;
}

/* It counts as shared, so that replacing it draws no warning. */
static void add_to_kernel(Method *method, Symbol name) {
  method_add(method_share(method, classes.kernel, name, VISIBILITY_PRIVATE));
}

static Value run_loading(UNUSED void *stress_interval) {
  add_to_kernel(state.plain_require, SYM("gem_original_require"));
  add_to_kernel(state.stand_in, SYM("require"));
  add_to_kernel(state.gem_stand_in, SYM("gem"));
  return call_method(ruby_half(), SYM("load_all"), ARGS(library_folder(), first_environment(), enabled_helpers()),
                     NO_BLOCK);
}

/* If it failed before it defined anything, as when no descriptor is free, the next need tries again. */
static void end_loading(void *stress_interval) {
  heap_set_stress(*(uint32_t *)stress_interval);
  Method *latest = method_own(classes.kernel, SYM("require"));
  if (latest && latest->kind != METHOD_NATIVE) state.gems_require = latest;

  state.is_pending = !constant_own(classes.object, SYM("Gem"));
  state.loader = NULL;
  loading_did_end();
}

bool preload_is_running(void) { return state.loader == current_thread; }

/* Returns at once on the thread that is loading, or if `fork` left that thread behind. */
void preload(void) {
  while (state.is_pending && state.loader && state.loader != current_thread && !state.loader->has_ended)
    loading_await();
  if (!state.is_pending || state.loader) return;
  state.loader = current_thread;
  uint32_t stress_interval = heap_set_stress(0); /* On CRuby it is over before `GC.stress` can be set. */
  ensure(run_loading, end_loading, &stress_interval);
}

/* rbconfig.rb is often required for itself, and must be able to define its constants. */
static bool is_being_defined(Symbol name) {
  return (symbol_equal(name, SYM("RbConfig")) || symbol_equal(name, SYM("CROSS_COMPILING"))) &&
         (constant_own(classes.object, SYM("RbConfig")) || feature_is_loaded_or_loading(string_from_text("rbconfig")));
}

void preload_for_constant(const Class *module, Symbol name) {
  if (!state.is_pending || (module != classes.object && module != classes.kernel)) return;
  const char *text = symbol_text(name);
  if (is_among(text, strlen(text), constant_names, COUNT_OF(constant_names)) && !is_being_defined(name)) preload();
}

void preload_for_constants(const Class *module) {
  if (module == classes.object) preload();
}

static bool is_core(const Class *module) {
  if (module->is_singleton) return value_is_module(module->attached) && is_core(as_class(module->attached));
  return module->id < state.core_class_count || class_inherits(class_of((Value)classes.object), module);
}

void preload_for_method(const Class *module, Symbol name) {
  if (!state.is_pending || !is_core(module)) return;
  const char *text = symbol_text(name);
  if (is_among(text, strlen(text), observer_names, COUNT_OF(observer_names))) preload();
}

void preload_for_mixin(const Class *host, Class *mixin) {
  for (size_t i = 0; state.is_pending && is_core(host) && i < COUNT_OF(observer_names); i++)
    if (method_lookup(mixin, symbol_from_text(observer_names[i]))->method) preload();
}

void preload_for_subclasses(const Class *class) {
  if (state.is_pending && is_core(class)) preload();
}

void preload_for_feature(Value name) {
  const char *text = string_bytes(name);
  if (state.is_pending && is_among(text, strcspn(text, "/."), feature_names, COUNT_OF(feature_names))) preload();
}

static Class *error_class(const char *name) { return as_class(constant_at_path(name)); }

static Class *first_ancestor_among(const Class *class, const char *const *names, size_t count) {
  for (size_t i = 0; i < count; i++)
    if (class_inherits(class, error_class(names[i]))) return error_class(names[i]);
  return NULL;
}

Class *preload_for_error(const Class *error) {
  if (!state.is_pending || preload_is_running() || !class_inherits(error, classes.exception) ||
      !array_size(enabled_helpers()))
    return NULL;
  Class *class = first_ancestor_among(error, corrected_errors, COUNT_OF(corrected_errors));
  if (!class) class = first_ancestor_among(error, other_described_errors, COUNT_OF(other_described_errors));
  if (class) preload();
  return class;
}

static Value try_for_error(void *exception) { return (Value)preload_for_error(class_of((Value)exception)); }

void preload_for_report(Value exception) {
  Value failure;
  if (!state.is_pending || rescue(try_for_error, (void *)exception, classes.exception, &failure) != VALUE_UNDEF) return;
  state.helpers = (ErrorHelpers){0};
  if (!value_is_kind_of(failure, classes.standard_error) && !value_is_kind_of(failure, classes.load_error))
    raise_exception(failure);
}

static bool is_contested(Value path) {
  Value folder = library_path(DEFAULT_GEMS_FOLDER);
  if (strncmp(string_bytes(path), string_bytes(folder), string_bytesize(folder)) != 0) return false;
  if (!state.contested_features)
    state.contested_features = call2(ruby_half(), SYM("contested_files"), library_folder(), first_environment());
  return hash_lookup(state.contested_features, path) != VALUE_UNDEF;
}

static bool needs_rubygems(Value name) {
  Value path = feature_resolve(name);
  return value_is_nil(path) || (path != VALUE_FALSE && is_contested(path));
}

static bool counts_as_preloaded(Value name) { return strcmp(string_bytes(name), "rbconfig") == 0; }

static Value stand_in_require(Value self, Value feature) {
  Value name = string_copy(value_to_path(feature));
  if (state.is_pending && (state.loader || needs_rubygems(name))) preload();
  if (!state.gems_require) return value_from_bool(value_is_truthy(require_feature(name)) && !counts_as_preloaded(name));
  return call_target(method_bind(state.gems_require, class_of(self)), self, ARGS(name), NO_BLOCK);
}

static Value stand_in_gem(Value self, Args args, Block block) {
  preload();
  return call_method(self, SYM("gem"), args, block);
}

static const MethodDef kernel_stand_ins[] = {
    {"require", .fn1 = stand_in_require, .visibility = VISIBILITY_PRIVATE},
    {"gem", .fn = stand_in_gem, .min = 1, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {0},
};

/* did_you_mean prepends a module, which hides these. */
static Value call_correctable(Value self, Symbol name) {
  preload();
  Value method = call1(constant_at_path("DidYouMean::Correctable"), SYM("instance_method"), value_from_symbol(name));
  return call1(method, SYM("bind_call"), self);
}

static Value stand_in_corrections(Value self) { return call_correctable(self, SYM("corrections")); }
static Value stand_in_original_message(Value self) { return call_correctable(self, SYM("original_message")); }
static Value stand_in_spell_checker(Value self) { return call_correctable(self, SYM("spell_checker")); }

static const MethodDef error_stand_ins[] = {
    {"corrections", .fn0 = stand_in_corrections},
    {"original_message", .fn0 = stand_in_original_message},
    {"spell_checker", .fn0 = stand_in_spell_checker},
    {0},
};

void preload_when_needed(ErrorHelpers helpers) {
  heap_add_root(&state.contested_features);
  heap_add_root((void *)&state.loader);
  heap_add_root((void *)&state.plain_require);
  heap_add_root((void *)&state.stand_in);
  heap_add_root((void *)&state.gem_stand_in);
  heap_add_root((void *)&state.gems_require);
  for (size_t i = 0; i < COUNT_OF(watched_variables); i++) {
    const char *value = getenv(watched_variables[i]);
    if (value) state.variables[i] = memory_copy(value, strlen(value) + 1);
  }
  state.plain_require = method_own(classes.kernel, SYM("require"));
  define_methods(classes.kernel, kernel_stand_ins);
  state.stand_in = method_own(classes.kernel, SYM("require"));
  state.gem_stand_in = method_own(classes.kernel, SYM("gem"));
  for (size_t i = 0; helpers.did_you_mean && i < COUNT_OF(corrected_errors); i++)
    define_methods(error_class(corrected_errors[i]), error_stand_ins);
  state.helpers = helpers;
  state.core_class_count = class_table_size;
  state.is_pending = true;
  if (getenv("BUNDLER_SETUP")) preload();
}
