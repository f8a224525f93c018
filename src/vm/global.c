#include "vm/global.h"

#include "object/array.h"
#include "object/string.h"
#include "object/upcalls.h"
#include "object/variables.h"

static Table globals;

Global *global_find(Symbol name) {
  Global *global = (Global *)table_get(&globals, name.id);
  if (global) return global;
  global = memory_allocate(sizeof(Global));
  *global = (Global){.value = VALUE_NIL, .name = symbol_keep(name)};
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

static Value get_aliased(Global *alias) { return global_get((Global *)(alias->value - FIXNUM_TAG)); }
static void set_aliased(Global *alias, Value value) { global_set((Global *)(alias->value - FIXNUM_TAG), value); }

/* Sites may already hold the new name's Global, so that one forwards. The tag hides the pointer from the collector. */
void global_alias(Symbol new_name, Symbol old_name) {
  Global *original = global_find(old_name), *alias = global_find(new_name);
  if (original == alias) return;
  *alias = (Global){(Value)original + FIXNUM_TAG, get_aliased, set_aliased, new_name, original->is_defined};
  table_put(&globals, new_name.id, (uintptr_t)original);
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
}
