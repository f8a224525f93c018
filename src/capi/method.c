/* Defining methods, and the way into an extension's function from a call. */
#include <sys/mman.h>
#include <unistd.h>

#include "capi/frame.h"
#include "capi/thunk.h"
#include "core/kernel/kernel.h"
#include "core/proc/proc.h"
#include "gc/embedder.h"
#include "vm/caller.h"
#include "vm/definitions.h"
#include "vm/walk.h"

enum { ARITY_ARRAY = -2, ARITY_ARGV = -1, ARITY_MOST = 15, THUNKS_PER_PAGE = 256 };

/* Defines the entry for a function of the given parameters. The function's type is the extension's word, which an
 * extension keeps no more strictly than CRuby does. */
#define ENTRY(name, parameters, ...)                                                                         \
  __attribute__((no_sanitize("undefined"))) static Value name(Value self, Args args, Block block,            \
                                                              const ExtensionRow *row) {                     \
    UNUSED Value buffer[ARGV_BUFFER_SIZE];                                                                   \
    UNUSED const Value *a = args.values;                                                                     \
    ExtensionFrame frame = {.self = self, .block = block, .has_keywords = args.keywords, .is_method = true}; \
    frame_enter(&frame);                                                                                     \
    Value result = ((Value(*) parameters)row->function)(__VA_ARGS__);                                        \
    frame_leave(&frame);                                                                                     \
    return result;                                                                                           \
  }

// clang-format off
typedef Value V;
#define V4 V, V, V, V
#define FOUR(first) a[first], a[(first) + 1], a[(first) + 2], a[(first) + 3]
ENTRY(enter_array, (V, V), self, array_from_args(args))
ENTRY(enter_argv, (int, V *, V), args.count, argv_copy(args, buffer), self)
ENTRY(enter0, (V), self)
ENTRY(enter1, (V, V), self, a[0])
ENTRY(enter2, (V, V, V), self, a[0], a[1])
ENTRY(enter3, (V, V, V, V), self, a[0], a[1], a[2])
ENTRY(enter4, (V, V4), self, FOUR(0))
ENTRY(enter5, (V, V4, V), self, FOUR(0), a[4])
ENTRY(enter6, (V, V4, V, V), self, FOUR(0), a[4], a[5])
ENTRY(enter7, (V, V4, V, V, V), self, FOUR(0), a[4], a[5], a[6])
ENTRY(enter8, (V, V4, V4), self, FOUR(0), FOUR(4))
ENTRY(enter9, (V, V4, V4, V), self, FOUR(0), FOUR(4), a[8])
ENTRY(enter10, (V, V4, V4, V, V), self, FOUR(0), FOUR(4), a[8], a[9])
ENTRY(enter11, (V, V4, V4, V, V, V), self, FOUR(0), FOUR(4), a[8], a[9], a[10])
ENTRY(enter12, (V, V4, V4, V4), self, FOUR(0), FOUR(4), FOUR(8))
ENTRY(enter13, (V, V4, V4, V4, V), self, FOUR(0), FOUR(4), FOUR(8), a[12])
ENTRY(enter14, (V, V4, V4, V4, V, V), self, FOUR(0), FOUR(4), FOUR(8), a[12], a[13])
ENTRY(enter15, (V, V4, V4, V4, V, V, V), self, FOUR(0), FOUR(4), FOUR(8), a[12], a[13], a[14])

/* By arity, from ARITY_ARRAY. */
static const ExtensionEntry entries[] = {
    enter_array, enter_argv, enter0, enter1, enter2, enter3, enter4, enter5, enter6, enter7, enter8, enter9, enter10,
    enter11, enter12, enter13, enter14, enter15};
// clang-format on

/* In place of a thunk, where the system forbids executable memory. The innermost frame is the method's own. */
static Value enter_by_walking(Value self, Args args, Block block) {
  Walk walk;
  for (walk_begin(&walk); walk_next(&walk) && !walk.native;) continue;
  const ExtensionRow *row = (const ExtensionRow *)walk.native->method->native;
  return row->entry(self, args, block, row);
}

/* A page's thunks are all written at once, so that it is never writable again. Their rows follow it. */
static ExtensionRow *new_page_of_rows(void) {
  const size_t size = align_up((size_t)THUNKS_PER_PAGE * THUNK_SIZE, (size_t)getpagesize());
  uint8_t *code = mmap(NULL, size + THUNKS_PER_PAGE * sizeof(ExtensionRow), PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (code == MAP_FAILED) embedder_out_of_memory();
  ExtensionRow *rows = (ExtensionRow *)(code + size);
  for (size_t i = 0; i < THUNKS_PER_PAGE; i++) {
    thunk_write(code + i * THUNK_SIZE, &rows[i]);
    rows[i].definition.fn = (Value(*)(Value, Args, Block))(code + i * THUNK_SIZE);
  }
  if (mprotect(code, size, PROT_READ | PROT_EXEC) == 0) return rows;
  munmap(code, size);
  for (size_t i = 0; i < THUNKS_PER_PAGE; i++) rows[i].definition.fn = enter_by_walking;
  return rows;
}

static ExtensionRow *new_row(void) {
  static ExtensionRow *rows;
  static size_t used;
  if (used % THUNKS_PER_PAGE == 0) rows = new_page_of_rows();
  return &rows[used++ % THUNKS_PER_PAGE];
}

/* Rows are never freed, so a function has only one for each arity, however many objects it is defined on. */
static const MethodDef *row_for(rutile_any_function function, int arity, Symbol name) {
  static Table rows[COUNT_OF(entries)];
  static const MethodDef unsupported = {"unsupported", .fn = unsupported_method, .max = ARITY_UNLIMITED};
  if (arity < ARITY_ARRAY || arity > ARITY_MOST)
    raise_error(classes.argument_error, "arity out of range: %d for -2..15", arity);
  if (function == RUBY_METHOD_FUNC(rb_f_notimplement)) return &unsupported;
  ExtensionRow *row = (ExtensionRow *)table_get(&rows[arity - ARITY_ARRAY], (uintptr_t)function);
  if (row) return &row->definition;
  row = new_row();
  row->entry = entries[arity - ARITY_ARRAY];
  row->function = (void (*)(void))function;
  row->definition.name = symbol_text(symbol_keep(name));
  row->definition.min = (int8_t)max_int(arity, 0);
  row->definition.max = (int8_t)max_int(arity, ARITY_UNLIMITED);
  table_put(&rows[arity - ARITY_ARRAY], (uintptr_t)function, (uintptr_t)row);
  return &row->definition;
}

static Method *native_method(Class *owner, Symbol name, rutile_any_function function, int arity,
                             Visibility visibility) {
  const MethodDef *row = row_for(function, arity, name);
  Method *method = method_new(METHOD_NATIVE, owner, name, visibility);
  method->native = row;
  method->fixed_arity = -1;
  return method;
}

static Class *definee(VALUE klass) { return value_is_nil(klass) ? classes.object : class_from(klass); }

void rb_define_method_id(VALUE klass, ID name, rutile_any_function function, int arity) {
  add_method(native_method(definee(klass), symbol_from_id(name), function, arity, VISIBILITY_PUBLIC));
}

void rb_define_method(VALUE klass, const char *name, rutile_any_function function, int arity) {
  rb_define_method_id(klass, rb_intern(name), function, arity);
}

void rb_define_private_method(VALUE klass, const char *name, rutile_any_function function, int arity) {
  add_method(native_method(definee(klass), symbol_from_text(name), function, arity, VISIBILITY_PRIVATE));
}

void rb_define_protected_method(VALUE klass, const char *name, rutile_any_function function, int arity) {
  add_method(native_method(definee(klass), symbol_from_text(name), function, arity, VISIBILITY_PROTECTED));
}

void rb_define_singleton_method(VALUE object, const char *name, rutile_any_function function, int arity) {
  rb_define_method((Value)singleton_class_of(object), name, function, arity);
}

void rb_define_module_function(VALUE module, const char *name, rutile_any_function function, int arity) {
  rb_define_private_method(module, name, function, arity);
  rb_define_singleton_method(module, name, function, arity);
}

void rb_define_global_function(const char *name, rutile_any_function function, int arity) {
  rb_define_module_function(rb_mKernel, name, function, arity);
}

VALUE rb_f_notimplement(UNUSED int argc, UNUSED const VALUE *argv, UNUSED VALUE self, UNUSED VALUE marker) {
  rb_notimplement();
}

static void add_accessor(MethodKind kind, Class *owner, Symbol name, Symbol variable, Visibility visibility) {
  Method *method = method_new(kind, owner, name, visibility);
  method->variable = variable;
  add_method(method);
}

static Visibility default_visibility(const Class *owner) {
  bool in_body;
  const Scope *scope = caller_scope(&in_body);
  return in_body && scope->module == owner && scope->parent ? scope->visibility : VISIBILITY_PUBLIC;
}

void rb_attr(VALUE klass, ID id, int reader, int writer, int follows_visibility) {
  Class *owner = class_from(klass);
  Symbol name = symbol_from_id(id), variable = string_to_symbol(string_printf("@%s", symbol_text(name)));
  Visibility visibility = follows_visibility ? default_visibility(owner) : VISIBILITY_PUBLIC;
  if (reader) add_accessor(METHOD_READER, owner, name, variable, visibility);
  if (writer)
    add_accessor(METHOD_WRITER, owner, string_to_symbol(string_printf("%s=", symbol_text(name))), variable, visibility);
}

void rb_define_attr(VALUE klass, const char *name, int reader, int writer) {
  rb_attr(klass, rb_intern(name), reader, writer, false);
}

void rb_alias(VALUE klass, ID new_name, ID old_name) {
  alias_method(class_from(klass), symbol_from_id(new_name), symbol_from_id(old_name));
}

void rb_define_alias(VALUE klass, const char *new_name, const char *old_name) {
  rb_alias(klass, rb_intern(new_name), rb_intern(old_name));
}

/* Unlike `undef`, it needs no such method to exist. */
void rb_undef_method(VALUE klass, const char *name) {
  check_module_not_frozen(definee(klass));
  define_undefined(definee(klass), symbol_from_text(name));
}

void rb_undef(VALUE klass, ID name) {
  if (value_is_nil(klass)) raise_error(classes.type_error, "no class to undef method");
  undefine_method(class_from(klass), symbol_from_id(name));
}

void rb_remove_method_id(VALUE klass, ID name) {
  call_builtin(klass, SYM("remove_method"), ARGS(rb_id2sym(name)), NO_BLOCK);
}

void rb_remove_method(VALUE klass, const char *name) { rb_remove_method_id(klass, rb_intern(name)); }

static const Target *target_in(VALUE klass, ID name) { return method_lookup(class_from(klass), symbol_from_id(name)); }

int rb_method_boundp(VALUE klass, ID name, int exclude_private) {
  const Target *target = target_in(klass, name);
  return target->method && !(exclude_private && target->visibility == VISIBILITY_PRIVATE);
}

int rb_method_basic_definition_p(VALUE klass, ID name) {
  const Method *method = target_in(klass, name)->method;
  return method && method->is_builtin;
}

int rb_mod_method_arity(VALUE module, ID name) {
  const Method *method = target_in(module, name)->method;
  return method ? method_arity(method) : 0;
}

int rb_obj_method_arity(VALUE object, ID name) { return rb_mod_method_arity((Value)class_of(object), name); }
