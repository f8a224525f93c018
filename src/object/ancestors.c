/* Including and prepending modules. Each class keeps its own stretch of the ancestors as a flat chain, so a
 * change to a module's chain is repeated in the chain of everything that already has that module. */
#include "object/class.h"
#include "object/constant.h"
#include "object/method.h"
#include "object/upcalls.h"

enum { ABSENT = -1 };

static int64_t index_between(const Class *holder, const Class *module, uint32_t start, uint32_t end) {
  for (uint32_t i = start; i < end; i++)
    if (holder->chain.items[i] == module) return i;
  return ABSENT;
}

static int64_t index_in(const Class *holder, const Class *module) {
  return index_between(holder, module, 0, holder->chain.count);
}

bool class_inherits(const Class *class, const Class *ancestor) {
  bool is_module = class_is_module(ancestor);
  if (class && !is_module && ancestor->depth < CLASS_LINEAGE) return class->lineage[ancestor->depth] == ancestor->id;
  for (; class; class = class->superclass)
    if (class == ancestor || (is_module && index_in(class, ancestor) != ABSENT)) return true;
  return false;
}

Assumption *module_heirs_unchanged(Class *module) {
  if (!module->heirs_unchanged) module->heirs_unchanged = memory_allocate(sizeof(Assumption));
  return module->heirs_unchanged;
}

static void note_new_heir(Class *module, const Class *heir) {
  assumption_break(&module->no_heirs);
  if (!module->heirs_unchanged || heir->is_singleton) return;
  assumption_break(module->heirs_unchanged);
  *module->heirs_unchanged = (Assumption){0}; /* Only compiled code relies on it, and all that is gone. */
}

static void insert(Class *holder, uint32_t index, Class *module) {
  VECTOR_PUSH(&holder->chain, module);
  Class **items = holder->chain.items;
  memmove(items + index + 1, items + index, (holder->chain.count - 1 - index) * sizeof(Class *));
  items[index] = module;
  heap_note_write(holder);
  note_new_heir(module, holder);
  if (holder->no_heirs.broken || holder->targets.count || !holder->is_singleton)
    TABLE_EACH (entry, &module->methods) method_name_changed(holder, (Symbol){(uint32_t)entry->key});
  if (holder->no_heirs.broken || holder->constants_searched)
    TABLE_EACH (entry, &module->constants) constant_name_changed((Symbol){(uint32_t)entry->key});
}

/* Puts `module`'s chain into `holder`'s from `index` on, skipping what is there already. What is prepended is
 * looked for only in front of the holder, so a module can be both prepended and inherited. */
static void splice(Class *holder, uint32_t index, const Class *module, bool prepending) {
  for (uint32_t i = 0; i < module->chain.count; i++) {
    Class *added = module->chain.items[i];
    uint32_t end = prepending ? (uint32_t)index_in(holder, holder) : holder->chain.count;
    int64_t found = index_between(holder, added, 0, end);
    if (found != ABSENT)
      index = (uint32_t)max_int(index, found + 1);
    else if (prepending || !class_inherits(holder->superclass, added))
      insert(holder, index++, added);
  }
}

static void splice_into_heirs(Class *changed, const Class *module, bool prepending) {
  for (uint32_t id = 1; id < class_table_size; id++) {
    Class *heir = class_table[id];
    int64_t at = heir && heir != changed ? index_in(heir, changed) : ABSENT;
    if (at == ABSENT) continue;
    bool in_front = at < index_in(heir, heir);
    if (!prepending)
      at++;
    else
      while (at > 0 &&
             index_between(changed, heir->chain.items[at - 1], 0, (uint32_t)index_in(changed, changed)) != ABSENT)
        at--;
    splice(heir, (uint32_t)at, module, in_front);
  }
}

static void add_module(Class *class, const Class *module, bool prepending) {
  if (index_in(module, class) != ABSENT)
    raise_error(classes.argument_error, "cyclic %s detected", prepending ? "prepend" : "include");
  splice(class, prepending ? 0 : (uint32_t)index_in(class, class) + 1, module, prepending);
  if (class_is_module(class) && class->no_heirs.broken) splice_into_heirs(class, module, prepending);
}

void class_include(Class *class, Class *module) { add_module(class, module, false); }
void class_prepend(Class *class, Class *module) { add_module(class, module, true); }
