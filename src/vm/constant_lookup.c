/* A constant that waits for an autoload is loaded when a search reaches it. While its file runs it counts as
 * absent, and if the file does not define it, it is removed; either way the search goes on past it.
 * Other threads wait for the whole file, so that they never see a class half defined. */
#include "vm/constant_lookup.h"

#include "core/kernel/kernel.h"
#include "core/load.h"
#include "core/module/module.h"
#include "core/preload.h"
#include "vm/definitions.h"
#include "vm/thread.h"
#include "vm/unwind.h"
#include "vm/vm.h"

/* A Hash from each Constant whose file is running to its Thread and path. False until there has been one. */
static Value being_loaded;
enum { LOAD_THREAD, LOAD_PATH };

/* Where the private constant is that `const_missing` is now being asked about, or NULL. */
static Class *private_holder;

typedef struct {
  Symbol name;
  bool loads;     /* Whether to run autoloads. */
  bool cacheable; /* Cleared by what must happen again next time. */
  Constant *constant;
  Class *owner;
} Search;

/* The engine's own files count as core, so they avoid RubyGems' `require`, which fails in a signal handler. */
static Value require_autoloaded(void *constant) {
  Value path = ((Constant *)constant)->autoload_path;
  if (strncmp(string_bytes(path), "rutile/", strlen("rutile/")) == 0) return require_feature(path);
  return call1(main_object, SYM("require"), path);
}

static void finish_loading(void *constant) { hash_remove(being_loaded, (Value)constant); }

/* nil if there is none, or `fork` left its thread behind. */
static Value load_of(const Constant *constant, int detail) {
  Value load = being_loaded && hash_size(being_loaded) ? hash_lookup(being_loaded, (Value)constant) : VALUE_UNDEF;
  return load == VALUE_UNDEF || as_thread(array_at(load, LOAD_THREAD))->has_ended ? VALUE_NIL : array_at(load, detail);
}

static bool is_unavailable(const Constant *constant) {
  return constant->value == VALUE_UNDEF && (load_of(constant, LOAD_THREAD) == (Value)current_thread ||
                                            feature_is_loaded_or_loading(constant->autoload_path));
}

static Constant *constant_once_loaded(Search *search, Class *module) {
  Constant *constant = constant_own(module, search->name);
  if (!constant || value_is_nil(load_of(constant, LOAD_THREAD))) return constant;
  search->cacheable = false;
  if (search->loads && load_of(constant, LOAD_THREAD) != (Value)current_thread)
    feature_await(load_of(constant, LOAD_PATH));
  return constant_own(module, search->name);
}

static void autoload(Class *module, Symbol name, Constant *constant) {
  if (!being_loaded) {
    heap_add_root(&being_loaded);
    being_loaded = hash_new_by_identity();
  }
  hash_store(being_loaded, (Value)constant, ARRAY_OF((Value)current_thread, constant->autoload_path));
  ensure(require_autoloaded, finish_loading, constant);
  if (constant->value != VALUE_UNDEF || constant_own(module, name) != constant) return;
  constant_remove(module, name);
  if (warnings_are_verbose())
    warn("Expected %s to define %s%s%s but it didn't", string_bytes(constant->autoload_path),
         module == classes.object ? "" : module_text(module), module == classes.object ? "" : "::", symbol_text(name));
}

static bool search_own(Search *search, Class *module) {
  module->constants_searched = true;
  preload_for_constant(module, search->name);
  Constant *constant = constant_once_loaded(search, module);
  if (!constant) return false;
  if (constant->value == VALUE_UNDEF) {
    search->cacheable = false;
    if (is_unavailable(constant)) return false;
    if (search->loads) autoload(module, search->name, constant);
    constant = constant_own(module, search->name);
    if (!constant || (search->loads && constant->value == VALUE_UNDEF)) return false;
  }
  search->constant = constant;
  search->owner = module;
  return true;
}

/* Only `module` itself comes before the modules prepended to it. An autoload may change the chains as they are walked.
 */
static bool search_ancestors(Search *search, Class *module, bool counts_object) {
  if (search_own(search, module)) return true;
  for (Class *class = module; class; class = class->superclass) {
    for (uint32_t i = 0; i < class->chain.count; i++) {
      Class *ancestor = class->chain.items[i];
      if (ancestor == classes.object && !counts_object) {
        ancestor->constants_searched = true;
        if (constant_own(ancestor, search->name)) return false;
      }
      if (ancestor != module && search_own(search, ancestor)) return true;
    }
  }
  return false;
}

static bool search_module(Search *search, Class *module, ConstantSearch reach) {
  if (reach == SEARCH_OWN) return search_own(search, module);
  if (search_ancestors(search, module, reach == SEARCH_ALL || module == classes.object)) return true;
  return reach == SEARCH_ALL && class_is_module(module) && search_ancestors(search, classes.object, true);
}

static Scope *innermost_body(Scope *scope) {
  while (scope->only_defines) scope = scope->parent;
  return scope;
}

Class *constant_base(Scope *scope) { return scope_definee(innermost_body(scope)); }

/* An instance_eval of a string gives its receiver a singleton class only when something is put there. */
static Class *searched_module(const Scope *scope) {
  if (scope->module) return scope->module;
  bool can_have_singleton = value_can_have_variables(scope->instance) && !value_is_frozen(scope->instance);
  return can_have_singleton ? singleton_class_of(scope->instance) : class_of(scope->instance);
}

static bool search_scope(Search *search, const Scope *scope) {
  if (search_own(search, searched_module(scope))) return true;
  return scope->instance != VALUE_UNDEF && search_own(search, real_class_of(scope->instance));
}

static bool search_lexically(Search *search, Scope *scope) {
  for (const Scope *at = scope; at->parent; at = at->parent)
    if (!at->only_defines && search_scope(search, at)) return true;
  return search_module(search, searched_module(innermost_body(scope)), SEARCH_ALL);
}

static Value found_value(Search *search) {
  Value value = search->constant->value;
  if (!search->constant->is_deprecated) return value;
  search->cacheable = false;
  warn_deprecated("constant %s::%s is deprecated",
                  search->owner == classes.object ? "" : string_bytes(class_display_name(search->owner)),
                  symbol_text(search->name));
  return value;
}

static Value ask_const_missing(Search *search, Class *module) {
  search->cacheable = false;
  static bool is_rooted;
  if (!is_rooted) heap_add_root((void *)&private_holder);
  is_rooted = true;
  private_holder = search->owner;
  return call1((Value)module, SYM("const_missing"), value_from_symbol(search->name));
}

static Value get_public(Search *search, Class *module, ConstantSearch reach) {
  bool is_visible = search_module(search, module, reach) && !search->constant->is_private;
  return is_visible ? found_value(search) : ask_const_missing(search, module);
}

static Search loading_search(Symbol name) { return (Search){.name = name, .loads = true, .cacheable = true}; }

Value constant_get_lexical(Scope *scope, Symbol name, bool *cacheable) {
  Search search = loading_search(name);
  Value value = search_lexically(&search, scope) ? found_value(&search)
                                                 : ask_const_missing(&search, searched_module(innermost_body(scope)));
  *cacheable = search.cacheable;
  return value;
}

Class *check_namespace(Value base) {
  if (!value_is_module(base)) raise_error(classes.type_error, "%s is not a class/module", inspect_text(base));
  return as_class(base);
}

Value constant_get_scoped(Value base, Symbol name, bool *cacheable) {
  Search search = loading_search(name);
  Value value = get_public(&search, check_namespace(base), SEARCH_ANCESTORS);
  *cacheable = search.cacheable;
  return value;
}

Value constant_get(Class *module, Symbol name, ConstantSearch search) {
  Search state = loading_search(name);
  return search_module(&state, module, search) ? found_value(&state) : ask_const_missing(&state, module);
}

Value constant_load_own(Class *module, Symbol name) {
  Search search = loading_search(name);
  return search_own(&search, module) ? search.constant->value : VALUE_UNDEF;
}

Constant *constant_find(Class *module, Symbol name, ConstantSearch search, Class **owner) {
  Search state = {.name = name};
  search_module(&state, module, search);
  if (owner) *owner = state.owner;
  return state.constant;
}

bool constant_is_defined(Class *module, Symbol name, ConstantSearch search) {
  return constant_find(module, name, search, NULL) != NULL;
}

bool constant_is_defined_lexically(Scope *scope, Symbol name) {
  return search_lexically(&(Search){.name = name}, scope);
}

bool constant_is_defined_scoped(Value base, Symbol name) {
  const Constant *constant = value_is_module(base) ? constant_find(as_class(base), name, SEARCH_ANCESTORS, NULL) : NULL;
  return constant && !constant->is_private;
}

/* A module with no name describes itself. */
static const char *namespace_text(Class *module) {
  Value name = call_if_responds((Value)module, SYM("name"), NO_ARGS);
  return value_is_string(name) ? string_bytes(name) : inspect_text((Value)module);
}

void raise_missing_constant(Class *module, Symbol name) {
  Class *holder = private_holder;
  private_holder = NULL;
  if (holder && constant_own(holder, name))
    raise_name_error((Value)holder, name,
                     string_printf("private constant %s::%s referenced", module_text(holder), symbol_text(name)));
  if (module == classes.object)
    raise_name_error((Value)module, name, string_printf("uninitialized constant %s", symbol_text(name)));
  raise_name_error((Value)module, name,
                   string_printf("uninitialized constant %s::%s", namespace_text(module), symbol_text(name)));
}

void constant_set_autoload(Class *module, Symbol name, Value path) {
  preload_for_constant(module, name);
  const Constant *old = constant_own(module, name);
  if (old && (old->value != VALUE_UNDEF || !value_is_nil(load_of(old, LOAD_THREAD)))) return;
  Value kept = string_deduplicated(path);
  Constant *constant = constant_set(module, name, VALUE_UNDEF);
  value_store(constant, &constant->autoload_path, kept);
  note_constant_position(constant);
  announce_constant(module, name);
}

Value constant_autoload_path(Class *module, Symbol name, ConstantSearch search) {
  const Constant *constant = constant_find(module, name, search, NULL);
  return constant ? constant->autoload_path : VALUE_NIL;
}

Value constant_at_path(const char *path) {
  Value value = (Value)classes.object;
  for (const char *part = path; *part; part += strspn(part, ":")) {
    size_t size = strcspn(part, ":");
    value = constant_get(check_namespace(value), symbol_intern(part, size, ENCODING_UTF_8), SEARCH_ANCESTORS);
    part += size;
  }
  return value;
}
