/* require and load.
 *
 * $LOADED_FEATURES is a plain Array that programs change, so its index is a Hash that is rebuilt whenever the Array
 * no longer equals the copy that was indexed. Requiring what is already loaded then makes no system call. */
#include "core/load.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

#include "bytecode/compile.h"
#include "core/io/io.h"
#include "core/kernel/kernel.h"
#include "core/preload.h"
#include "core/thread/thread.h"
#include "vm/caller.h"
#include "vm/constant_lookup.h"
#include "vm/global.h"
#include "vm/trace.h"
#include "vm/unwind.h"
#include "vm/vm.h"

enum { READ_SIZE = 16384 };

/* Libraries that are part of the core, which programs written for older Rubies still require. */
static const char *const provided_features[] = {"complex.so",        "enumerator.so", "pathname.so", "rational.so",
                                                "ruby2_keywords.rb", "fiber.so",      "set.rb",      "thread.rb"};

static struct {
  Value path, features, library;
  Value indexed_features, index;
  Value features_by_real_path; /* One file is loaded once, whatever links lead to it. */
  Value real_directories;      /* From an expanded entry of the load path. */
  Value under_way;             /* From the real path of each file that is being required to its Thread. */
} state;

Value load_path(void) { return state.path; }

static Value executable_path(void) {
  Value path = path_real(string_from_system("/proc/self/exe"));
  if (value_is_nil(path)) raise_errno(errno, "/proc/self/exe");
  return path;
}

/* A build's configurations share one library through a link. */
static Value find_library(void) {
  Value library = path_absolute(string_from_system("../../lib/rutile"), executable_path()), real = path_real(library);
  return value_is_nil(real) ? library : real;
}

Value library_folder(void) { return string_copy(state.library); }
Value library_path(const char *name) { return path_join(state.library, string_from_system(name)); }

/* RubyGems puts gems before the first entry that has this variable. */
void load_path_add_standard_library(void) {
  static const char *const folders[] = {"site_ruby/" DEFAULT_GEMS_FOLDER, "site_ruby/" BINARIES_FOLDER, "stdlib",
                                        DEFAULT_GEMS_FOLDER, BINARIES_FOLDER};
  heap_add_root(&state.library);
  state.library = find_library();
  for (size_t i = 0; i < COUNT_OF(folders); i++) {
    Value folder = library_path(folders[i]);
    variable_set(folder, SYM("@gem_prelude_index"), folder);
    array_push(state.path, folder);
  }
  constant_set_autoload(classes.object, SYM("RubyVM"), string_from_text("rutile/ruby_vm"));
  constant_set_autoload(classes.object, SYM("Ractor"), string_from_text("rutile/ractor"));
  constant_set_autoload(classes.object, SYM("UnicodeNormalize"), string_from_text("rutile/unicode_normalize"));
}

Value read_source(const char *path) {
  int fd = STDIN_FILENO;
  for (int attempts = 0; path && (fd = open(path, O_RDONLY | O_CLOEXEC)) < 0;)
    if (!descriptor_worth_retrying(&attempts)) return VALUE_NIL;
  Value text = string_with_capacity(0, ENCODING_UTF_8);
  char chunk[READ_SIZE];
  ssize_t size;
  while ((size = read(fd, chunk, sizeof chunk)) > 0) string_append_bytes(text, chunk, size);
  int error = errno;
  if (path) close(fd);
  errno = error;
  return size < 0 ? VALUE_NIL : text;
}

void raise_load_error_saying(Value path, Value message) {
  Value error = exception_new(classes.load_error, message);
  variable_set(error, SYM("path"), path);
  raise_exception(error);
}

NORETURN static void raise_load_error(Value name) {
  raise_load_error_saying(name, string_printf("cannot load such file -- %s", string_bytes(name)));
}

/* It has no `path`, or Bundler would take it for a file that a gem simply lacks, and say nothing. */
void raise_foreign_binary(Value name, Value path) {
  raise_load_error_saying(VALUE_NIL,
                          string_printf("cannot load such file -- %s (%s was not compiled for this version of "
                                        "Rutile; install its gem again from source)",
                                        string_bytes(name), string_bytes(path)));
}

Code *(*load_compiled_file)(Value path);

static Code *compile_file(Value path, Value real_path) {
  Value text = read_source(string_bytes(path));
  if (value_is_nil(text)) raise_load_error(path);
  Source source = {.text = string_bytes(text),
                   .size = string_bytesize(text),
                   .path = string_deduplicated(path),
                   .real_path = real_path,
                   .first_line = 1,
                   .encoding = ENCODING_UTF_8};
  return compile_source(&source);
}

static void run_file(Value path, Value real_path, Scope *scope, Value self) {
  Code *compiled = load_compiled_file ? load_compiled_file(string_copy(path)) : NULL;
  Routine *routine = routine_new(compiled ? compiled : compile_file(path, real_path), scope);
  trace_if_wanted(EVENT_SCRIPT_COMPILED, VALUE_NIL);
  run_routine(routine, self, NULL);
}

static bool index_is_current(void) {
  int64_t size = array_size(state.features);
  return size == array_size(state.indexed_features) &&
         memcmp(array_items(state.features), array_items(state.indexed_features), size * sizeof(Value)) == 0;
}

static void index_feature(Value feature) {
  array_push(state.indexed_features, feature);
  hash_store(state.index, value_to_path(feature), VALUE_TRUE);
}

static void refresh_index(void) {
  if (index_is_current()) return;
  state.indexed_features = array_new();
  state.index = hash_new();
  for (int64_t i = 0; i < array_size(state.features); i++) index_feature(array_at(state.features, i));
}

static bool is_loaded(Value feature) { return hash_lookup(state.index, feature) != VALUE_UNDEF; }

void feature_provide(Value feature) {
  check_not_frozen(state.features);
  refresh_index();
  array_push(state.features, feature);
  index_feature(feature);
}

static bool has_prefix(Value text, const char *prefix) {
  return strncmp(string_bytes(text), prefix, strlen(prefix)) == 0;
}

static bool has_suffix(Value text, const char *suffix) {
  int64_t start = string_bytesize(text) - (int64_t)strlen(suffix);
  return start >= 0 && strcmp(string_bytes(text) + start, suffix) == 0;
}

static Value with_suffix(Value name, const char *suffix) {
  Value longer = string_copy(name);
  if (!has_suffix(name, suffix)) string_append_text(longer, suffix);
  return longer;
}

static Value real_directory(Value entry) {
  Value real = value_is_string(entry) ? hash_lookup(state.real_directories, entry) : VALUE_UNDEF;
  if (real != VALUE_UNDEF) return real; /* Most entries are their own expansion. */
  Value directory = path_expand(value_to_path(entry), VALUE_NIL);
  real = hash_lookup(state.real_directories, directory);
  if (real != VALUE_UNDEF) return real;
  real = path_real(directory);
  if (value_is_nil(real)) return directory;
  hash_store(state.real_directories, directory, real);
  return real;
}

/* Whether joining it to a real directory leaves nothing to tidy. */
static bool is_plain_name(Value name) {
  const char *text = string_bytes(name);
  return string_is_ascii(name) && *text && *text != '.' && !strstr(text, "/.") && !strstr(text, "//") &&
         !has_suffix(name, "/");
}

static Value plain_path(Value directory, Value name) {
  Value path = string_with_capacity(string_bytesize(directory) + 1 + string_bytesize(name), string_encoding(name));
  string_append_bytes(path, string_bytes(directory), string_bytesize(directory));
  if (string_bytesize(directory) > 1) string_append_byte(path, '/');
  string_append_bytes(path, string_bytes(name), string_bytesize(name));
  return path;
}

/* The absolute paths that `name` could mean, in order. */
static Value candidates_for(Value name) {
  if (has_prefix(name, "/") || has_prefix(name, "~") || has_prefix(name, "./") || has_prefix(name, "../"))
    return ARRAY_OF(path_expand(name, VALUE_NIL));
  Value candidates = array_with_capacity(array_size(state.path));
  bool is_plain = is_plain_name(name);
  for (int64_t i = 0; i < array_size(state.path); i++) {
    Value directory = real_directory(array_at(state.path, i));
    array_push(candidates,
               is_plain && string_is_ascii(directory) ? plain_path(directory, name) : path_absolute(name, directory));
  }
  return candidates;
}

static bool is_loadable(Value path) {
  struct stat status;
  return stat(string_bytes(path), &status) == 0 && !S_ISDIR(status.st_mode) && access(string_bytes(path), R_OK) == 0;
}

static Value first_where(Value paths, bool (*test)(Value path)) {
  for (int64_t i = 0; i < array_size(paths); i++)
    if (test(array_at(paths, i))) return array_at(paths, i);
  return VALUE_NIL;
}

/* The file to load for `name`; false if that has been done, and nil if there is none. */
static Value resolve(Value name) {
  Value candidates = candidates_for(name);
  refresh_index();
  if (is_loaded(name) || !value_is_nil(first_where(candidates, is_loaded))) return VALUE_FALSE;
  return first_where(candidates, is_loadable);
}

typedef struct {
  Value path, real_path;
} Requirement;

static Value run_requirement(void *data) {
  const Requirement *requirement = data;
  if (has_suffix(requirement->path, EXTENSION_SUFFIX))
    extension_load(requirement->path);
  else
    run_file(requirement->path, string_copy(requirement->real_path), scope_new_top(), main_object);
  feature_provide(string_deduplicated(requirement->path));
  hash_store(state.features_by_real_path, requirement->real_path, requirement->path);
  return VALUE_TRUE;
}

static void end_requirement(void *data) {
  hash_remove(state.under_way, ((Requirement *)data)->real_path);
  loading_did_end();
}

/* NULL if there is none, or `fork` left it behind. */
static const Thread *loader_of(Value real_path) {
  Value thread = hash_lookup(state.under_way, real_path);
  return thread == VALUE_UNDEF || as_thread(thread)->has_ended ? NULL : as_thread(thread);
}

static void await_other_loader(Value real_path) {
  while (loader_of(real_path) && loader_of(real_path) != current_thread) loading_await();
}

static Value require_file(Value path) {
  Requirement requirement = {path, path_real(path)};
  if (value_is_nil(requirement.real_path)) raise_load_error(path);
  await_other_loader(requirement.real_path);
  Value earlier = hash_lookup(state.features_by_real_path, requirement.real_path);
  if (earlier != VALUE_UNDEF && is_loaded(earlier)) return VALUE_FALSE;
  if (loader_of(requirement.real_path)) {
    if (warnings_are_verbose())
      warn("loading in progress, circular require considered harmful - %s", string_bytes(path));
    return VALUE_FALSE;
  }
  hash_store(state.under_way, requirement.real_path, (Value)current_thread);
  return ensure(run_requirement, end_requirement, &requirement);
}

static bool names_extension(Value name) { return has_suffix(name, ".so") || has_suffix(name, EXTENSION_SUFFIX); }

/* Programs write "name.so" on every system, whatever the suffix of an extension is there. */
static Value as_extension(Value name) {
  int64_t size = string_bytesize(name) - (has_suffix(name, ".so") ? (int64_t)strlen(".so") : 0);
  return with_suffix(string_byte_slice(name, 0, size), EXTENSION_SUFFIX);
}

/* RubyGems keeps a gem's binary under `extensions`, and a copy in the gem's own lib for `require_relative`.
 * CRuby deletes our copy when it installs the same gem in the same place. */
static Value resolve_original_of_copy(Value name) {
  const char *text = string_bytes(name);
  for (const char *gems = strstr(text, "/gems/"); gems && text[0] == '/'; gems = strstr(gems + 1, "/gems/")) {
    const char *gem = gems + strlen("/gems/"), *lib = strchrnul(gem, '/');
    if (strncmp(lib, "/lib/", strlen("/lib/")) != 0) continue;
    Value path = resolve(string_printf("%.*s/" GEM_BINARIES_FOLDER "/%.*s/%s", (int)(gems - text), text,
                                       (int)(lib - gem), gem, lib + strlen("/lib/")));
    if (!value_is_nil(path)) return path;
  }
  return VALUE_NIL;
}

/* A ".so" file is found only so that the error can say what is wrong with it. */
static Value resolve_extension(Value name) {
  Value path = resolve(as_extension(name));
  if (value_is_nil(path)) path = resolve_original_of_copy(as_extension(name));
  return value_is_nil(path) && !has_suffix(name, EXTENSION_SUFFIX) ? resolve(with_suffix(name, ".so")) : path;
}

Value feature_resolve(Value name) {
  if (is_linked_library(name)) return name;
  Value path = names_extension(name) ? VALUE_NIL : resolve(with_suffix(name, ".rb"));
  if (value_is_nil(path) && !has_suffix(name, ".rb")) path = resolve_extension(name);
  return value_is_nil(path) && is_loaded(name) ? VALUE_FALSE : path;
}

Value require_feature(Value feature) {
  Value name = string_copy(value_to_path(feature));
  if (is_linked_library(name)) return require_linked_library(name);
  preload_for_feature(name);
  Value path = feature_resolve(name);
  if (value_is_nil(path)) raise_load_error(name);
  if (path == VALUE_FALSE) return path;
  if (has_suffix(path, ".so")) raise_foreign_binary(name, path);
  return require_file(path);
}

bool feature_is_loaded_or_loading(Value name) {
  Value path = resolve(with_suffix(name, ".rb"));
  if (!value_is_string(path)) return path == VALUE_FALSE;
  return loader_of(path_real(path)) == current_thread;
}

Value feature_extension_path(Value name) { return first_where(candidates_for(as_extension(name)), is_loadable); }

static Value resolve_feature_path(UNUSED Value self, Value feature) {
  Value name = string_copy(value_to_path(feature));
  Value path = first_where(candidates_for(with_suffix(name, ".rb")), is_loadable);
  if (!value_is_nil(path)) return ARRAY_OF(value_from_symbol(SYM("rb")), path);
  path = feature_extension_path(name);
  return value_is_nil(path) ? path : ARRAY_OF(value_from_symbol(SYM("so")), path);
}

void feature_await(Value name) {
  Value path = resolve(with_suffix(name, ".rb"));
  if (value_is_string(path)) await_other_loader(path_real(path));
}

static Value kernel_require(UNUSED Value self, Value feature) { return require_feature(feature); }

/* Of the calling code's file. An eval has only the name that it was given; nil if it was given none. */
static Value caller_directory(void) {
  const Routine *routine = caller_routine();
  if (!routine) return VALUE_NIL;
  Value path = value_is_nil(routine->code->real_path) ? routine->code->path : routine->code->real_path;
  return has_prefix(path, "(eval at ") ? VALUE_NIL : path_directory(path);
}

static Value kernel_dir(UNUSED Value self) { return caller_directory(); }

static Value kernel_require_relative(UNUSED Value self, Value feature) {
  Value directory = caller_directory();
  if (value_is_nil(directory)) raise_error(classes.load_error, "cannot infer basepath");
  return require_feature(path_absolute(value_to_path(feature), directory));
}

static Value kernel_load(UNUSED Value self, Args args, UNUSED Block block) {
  Value name = string_copy(value_to_path(args.values[0])), wrap = args_at(args, 1, VALUE_FALSE);
  Value path = first_where(candidates_for(name), is_loadable);
  if (value_is_nil(path)) path = name;
  if (!value_is_truthy(wrap)) {
    run_file(path, path_real(path), scope_new_top(), main_object);
    return VALUE_TRUE;
  }
  Class *module = value_has_type(wrap, TYPE_MODULE) ? as_class(wrap) : module_new(classes.module);
  Value wrapped_main = call0(main_object, SYM("clone"));
  variable_set(wrapped_main, SYM("wrapper"), (Value)module);
  class_include(singleton_class_of(wrapped_main), module);
  Scope *scope = scope_new(scope_new_top(), module);
  scope->visibility = VISIBILITY_PRIVATE;
  run_file(path, path_real(path), scope, wrapped_main);
  return VALUE_TRUE;
}

static const MethodDef kernel_functions[] = {
    {"require", .fn1 = kernel_require},
    {"require_relative", .fn1 = kernel_require_relative},
    {"load", .fn = kernel_load, .min = 1, .max = 2},
    {"__dir__", .fn0 = kernel_dir},
    {0},
};

static const MethodDef load_path_methods[] = {{"resolve_feature_path", .fn1 = resolve_feature_path}, {0}};

static void keep(Value *variable, Value value) {
  heap_add_root(variable);
  *variable = value;
}

void load_init(void) {
  keep(&state.path, array_new());
  keep(&state.features, array_new());
  keep(&state.indexed_features, array_new());
  keep(&state.index, hash_new());
  keep(&state.features_by_real_path, hash_new());
  keep(&state.real_directories, hash_new());
  keep(&state.under_way, hash_new());
  for (size_t i = 0; i < COUNT_OF(provided_features); i++) feature_provide(string_from_text(provided_features[i]));
  define_methods(singleton_class_of(state.path), load_path_methods);
  define_global("$LOAD_PATH", state.path, NULL, global_read_only);
  global_alias(SYM("$:"), SYM("$LOAD_PATH"));
  global_alias(SYM("$-I"), SYM("$LOAD_PATH"));
  define_global("$LOADED_FEATURES", state.features, NULL, global_read_only);
  global_alias(SYM("$\""), SYM("$LOADED_FEATURES"));
  define_module_functions(classes.kernel, kernel_functions);
}
