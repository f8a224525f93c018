/* Which objects Ractors may share, and how the others get from one to another. These are the functions of the private
 * module Rutile::Sharing, on which lib/stdlib/rutile/ractor.rb builds Ractor.
 *
 * An object is shareable if it and all that it refers to are frozen. Modules, Ractors and ports always are. */
#include "core/thread/thread.h"
#include "object/range.h"
#include "vm/constant_lookup.h"

static Class *class_at(const char *path) { return as_class(constant_at_path(path)); }

static bool is_always_shareable(Value v) {
  if (!value_can_have_variables(v) || value_is_module(v)) return true;
  if (value_is_proc(v)) return value_is_symbol(as_proc(v)->body.word) || proc_is_isolated(v);
  return value_has_type(v, TYPE_OBJECT) &&
         (value_is_kind_of(v, class_at("Ractor")) || value_is_kind_of(v, class_at("Ractor::Port")));
}

bool (*wraps_unshareable_struct)(Value v);

/* Whether freezing it would not stop it from changing. */
static bool is_never_shareable(Value v) {
  static const char *const paths[] = {"Thread", "Thread::Mutex", "Thread::Queue", "Thread::ConditionVariable", "Fiber",
                                      "IO",     "Binding"};
  for (size_t i = 0; value_has_type(v, TYPE_DATA) && i < COUNT_OF(paths); i++)
    if (value_is_kind_of(v, class_at(paths[i]))) return true;
  return value_is_proc(v) || (wraps_unshareable_struct && wraps_unshareable_struct(v));
}

/* Its variables' values, then its items, its ends, or its keys and values in turn. */
static Value parts_of(Value v) {
  Value names = variable_names(v), parts = array_new();
  for (int64_t i = 0; i < array_size(names); i++) array_push(parts, variable_get(v, symbol_value(array_at(names, i))));
  if (value_is_array(v)) array_append(parts, v);
  if (value_is_range(v)) array_append(parts, ARRAY_OF(as_range(v)->begin, as_range(v)->end));
  for (HashCursor at = {0}; value_is_hash(v) && hash_next(v, &at);) array_append(parts, ARRAY_OF(at.key, at.value));
  return parts;
}

static void replace_parts(Value v, Value names, Value parts) {
  int64_t next = 0;
  for (; next < array_size(names); next++) variable_set(v, symbol_value(array_at(names, next)), array_at(parts, next));
  if (value_is_array(v)) array_splice(v, 0, array_size(v), array_items(parts) + next, array_size(parts) - next);
  if (value_is_range(v)) {
    value_store(as_range(v), &as_range(v)->begin, array_at(parts, next));
    value_store(as_range(v), &as_range(v)->end, array_at(parts, next + 1));
  }
  if (!value_is_hash(v)) return;
  hash_clear(v);
  for (; next < array_size(parts); next += 2) hash_store(v, array_at(parts, next), array_at(parts, next + 1));
}

/* Whether `test` holds for `root` and all that it leads to, apart from what is always shareable. */
static bool holds_throughout(Value root, bool (*test)(Value v)) {
  Value seen = hash_new_by_identity();
  for (Value pending = ARRAY_OF(root); array_size(pending);) {
    Value v = array_pop(pending);
    if (is_always_shareable(v) || hash_lookup(seen, v) != VALUE_UNDEF) continue;
    if (!test(v)) return false;
    hash_store(seen, v, VALUE_TRUE);
    array_append(pending, parts_of(v));
  }
  return true;
}

static bool is_immutable(Value v) { return value_is_frozen(v) && !is_never_shareable(v); }

bool value_is_shareable(Value v) {
  return is_always_shareable(v) || (is_immutable(v) && holds_throughout(v, is_immutable));
}

static bool make_immutable(Value v) {
  if (value_is_proc(v)) {
    proc_isolate_in_place(v);
    return true;
  }
  if (is_never_shareable(v))
    raise_error(class_at("Ractor::Error"), "can not make shareable object for %s", inspect_text(v));
  if (!value_is_frozen(v)) call0(v, SYM("freeze"));
  if (!value_is_frozen(v)) raise_error(class_at("Ractor::Error"), "#freeze does not freeze object correctly");
  return true;
}

static Value deep_copy(Value v, Value copies) {
  if (value_is_shareable(v)) return v;
  if (hash_lookup(copies, v) != VALUE_UNDEF) return hash_lookup(copies, v);
  if (value_is_proc(v)) raise_error(classes.type_error, "allocator undefined for %s", class_text(v));
  check_stack();
  Value copy = call0(v, SYM("clone")), names = variable_names(copy), parts = parts_of(copy);
  hash_store(copies, v, copy);
  for (int64_t i = 0; i < array_size(parts); i++) array_put(parts, i, deep_copy(array_at(parts, i), copies));
  replace_parts(copy, names, parts);
  return copy;
}

/* A class's instances all have one layout, so each layout has its own subclass of MovedObject. */
static Class *moved_class_for(Value v) {
  Class *base = class_at("Ractor::MovedObject");
  if (value_is_nil(variable_get((Value)base, SYM("layouts")))) variable_set((Value)base, SYM("layouts"), hash_new());
  Value by_type = variable_get((Value)base, SYM("layouts")), type = value_from_int(value_type(v));
  if (hash_lookup(by_type, type) == VALUE_UNDEF) hash_store(by_type, type, (Value)class_new(base));
  return as_class(hash_lookup(by_type, type));
}

static void mark_as_moved(Value v) {
  Class *moved = moved_class_for(v);
  singleton_class_of(v); /* This is how compiled code learns that an object's class can change. */
  value_header(v)->class_id = moved->id;
  heap_note_write(value_header(v));
}

static Value sharing_copy(UNUSED Value self, Value object) { return deep_copy(object, hash_new_by_identity()); }

static Value sharing_move(UNUSED Value self, Value object) {
  Value copies = hash_new_by_identity(), copy = deep_copy(object, copies);
  for (HashCursor at = {0}; hash_next(copies, &at);) mark_as_moved(at.key);
  return copy;
}

static Value sharing_make_shareable(UNUSED Value self, Value object) {
  holds_throughout(object, make_immutable);
  return object;
}

static Value sharing_is_shareable(UNUSED Value self, Value object) {
  return value_from_bool(value_is_shareable(object));
}
static Value sharing_body(UNUSED Value self, Value proc, Value receiver) { return proc_for_ractor(proc, receiver); }

static Value sharing_proc(UNUSED Value self, Value proc, Value receiver, Value lambda) {
  return proc_isolated(proc, receiver, value_is_truthy(lambda));
}

/* Threads inherit it. It is nil for the main Ractor. */
static Value sharing_ractor(UNUSED Value self) { return variable_get((Value)current_thread, SYM("ractor")); }

static Value sharing_enter(UNUSED Value self, Value ractor) {
  variable_set((Value)current_thread, SYM("ractor"), ractor);
  return ractor;
}

static const MethodDef functions[] = {
    {"shareable?", .fn1 = sharing_is_shareable},
    {"make_shareable", .fn1 = sharing_make_shareable},
    {"copy", .fn1 = sharing_copy},
    {"move", .fn1 = sharing_move},
    {"ractor_body", .fn2 = sharing_body},
    {"shareable_proc", .fn3 = sharing_proc},
    {"ractor", .fn0 = sharing_ractor},
    {"enter", .fn1 = sharing_enter},
    {0},
};

void sharing_init(void) {
  Class *rutile = as_class(constant_own(classes.object, SYM("Rutile"))->value);
  define_singleton_methods(define_module(rutile, "Sharing"), functions);
  constant_own(rutile, SYM("Sharing"))->is_private = true;
}
