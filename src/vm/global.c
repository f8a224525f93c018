#include "vm/global.h"

#include "object/array.h"
#include "object/string.h"
#include "object/upcalls.h"
#include "object/variables.h"
#include "vm/unwind.h"

static Table globals;
static bool warns_of_unset;

/* A getter only while warnings are verbose, so that at other times compiled code reads the variable directly. */
static Value get_unset(Global *global) {
  if (!global->is_defined) warn("global variable '%s' not initialized", symbol_text(global->name));
  return global->value;
}

void globals_warn_of_unset(bool warns) {
  if (warns == warns_of_unset) return;
  warns_of_unset = warns;
  TABLE_EACH (entry, &globals) {
    Global *global = (Global *)entry->value;
    if (global->getter == get_unset) global->getter = NULL;
    if (warns && !global->getter && !global->is_defined) global->getter = get_unset;
  }
}

Global *global_find(Symbol name) {
  Global *global = (Global *)table_get(&globals, name.id);
  if (global) return global;
  global = memory_allocate(sizeof(Global));
  *global = (Global){.value = VALUE_NIL, .getter = warns_of_unset ? get_unset : NULL, .name = symbol_keep(name)};
  heap_add_root(&global->value);
  table_put(&globals, name.id, (uintptr_t)global);
  return global;
}

Global *define_global(const char *name, Value value, Value (*getter)(Global *), void (*setter)(Global *, Value)) {
  Global *global = global_find(symbol_from_text(name));
  *global = (Global){value, getter, setter, global->name, true};
  return global;
}

void global_read_only(Global *global, UNUSED Value value) {
  Value error =
      exception_new(classes.name_error, string_printf("%s is a read-only variable", symbol_text(global->name)));
  variable_set(error, SYM("name"), value_from_symbol(global->name));
  raise_exception(error);
}

static Global *original_of(const Global *alias) { return (Global *)(alias->value - FIXNUM_TAG); }
static Value get_aliased(Global *alias) { return global_get(original_of(alias)); }

typedef struct {
  Global *global;
  Symbol own_name;
  Value value;
} Assignment;

static Value assign(void *data) {
  global_set(((Assignment *)data)->global, ((Assignment *)data)->value);
  return VALUE_NIL;
}

static void restore_name(void *data) { ((Assignment *)data)->global->name = ((Assignment *)data)->own_name; }

/* A setter's errors and warnings name the variable as the program wrote it. */
static void set_aliased(Global *alias, Value value) {
  Assignment assignment = {original_of(alias), original_of(alias)->name, value};
  assignment.global->name = alias->name;
  ensure(assign, restore_name, &assignment);
}

Global *global_find_original(Symbol name) {
  Global *global = global_find(name);
  while (global->getter == get_aliased) global = original_of(global);
  return global;
}

/* Sites may already hold the new name's Global, so that one forwards. The tag hides the pointer from the collector.
 * Later sites go straight to the original, unless it has a setter. */
void global_alias(Symbol new_name, Symbol old_name) {
  Global *original = global_find_original(old_name);
  if (!symbol_equal(global_find(new_name)->name, new_name))
    table_remove(&globals, new_name.id); /* It was an alias already. */
  Global *alias = global_find(new_name);
  if (original == alias) return;
  *alias = (Global){(Value)original + FIXNUM_TAG, get_aliased, set_aliased, new_name, original->is_defined};
  if (!original->setter || !original->is_defined) table_put(&globals, new_name.id, (uintptr_t)original);
}

Value global_names(void) {
  Value names = array_with_capacity(globals.count);
  TABLE_EACH (entry, &globals) array_push(names, value_from_symbol((Symbol){(uint32_t)entry->key}));
  return names;
}

void global_set(Global *global, Value value) {
  if (global->setter)
    global->setter(global, value);
  else
    global->value = value;
  global->is_defined = true;
  if (global->getter == get_unset) global->getter = NULL;
}
