/* Including and prepending modules. Each class keeps its own stretch of the ancestors as a flat chain, so a
 * change to a module's chain is repeated in the chain of everything that already has that module. */
#include <stdlib.h>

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

/* The part of a chain that stands for a class or a module: what is prepended to it begins at `front`. */
typedef struct {
  Class *holder;
  uint32_t front, own;
} Stretch;

/* Puts `module`'s chain before or after the stretch's own place, skipping what is there already. What is prepended is
 * looked for only in front of that place, and nothing before the stretch counts, so a module can come twice. */
static void splice(Stretch into, const Class *module, bool prepending) {
  Class *holder = into.holder;
  uint32_t index = prepending ? into.front : into.own + 1;
  for (uint32_t i = 0; i < module->chain.count; i++) {
    Class *added = module->chain.items[i];
    int64_t found = index_between(holder, added, into.front, prepending ? into.own : holder->chain.count);
    if (found != ABSENT) {
      index = (uint32_t)max_int(index, found + 1);
    } else if (prepending || !class_inherits(holder->superclass, added)) {
      insert(holder, index++, added);
      into.own += prepending;
    }
  }
}

static Stretch stretch_at(Class *heir, uint32_t own) {
  const Class *module = heir->chain.items[own];
  uint32_t front = own, prepended_count = (uint32_t)index_in(module, module);
  while (front > 0 && index_between(module, heir->chain.items[front - 1], 0, prepended_count) != ABSENT) front--;
  return (Stretch){heir, front, own};
}

static bool has_from(Stretch stretch, const Class *module) {
  return index_between(stretch.holder, module, stretch.front, stretch.holder->chain.count) != ABSENT ||
         class_inherits(stretch.holder->superclass, module);
}

typedef struct {
  const Class *changed, *added;
  bool prepending;
} Addition;

static void splice_into_heir(Class *heir, Addition addition, bool in_front) {
  uint32_t own = (uint32_t)index_in(heir, heir), first = in_front ? 0 : own;
  for (uint32_t at = in_front ? own : heir->chain.count; at-- > first;) {
    if (heir->chain.items[at] != addition.changed) continue;
    Stretch stretch = stretch_at(heir, at);
    if (addition.prepending || !has_from(stretch, addition.added)) splice(stretch, addition.added, addition.prepending);
    at = stretch.front;
  }
}

static int compare_depths(const void *a, const void *b) {
  return (int)(*(Class *const *)a)->depth - (int)(*(Class *const *)b)->depth;
}

/* An heir skips what its superclass has, so the order shows. CRuby begins with the latest heir. A subclass that
 * includes the module must have done so before its superclass, and one that prepends it has most likely done so after.
 */
static void splice_into_heirs(Addition addition) {
  VECTOR(Class *) heirs = {0};
  for (uint32_t id = 1; id < class_table_size; id++) {
    Class *class = class_table[id];
    if (class && class != addition.changed && index_in(class, addition.changed) != ABSENT) VECTOR_PUSH(&heirs, class);
  }
  if (heirs.count) qsort(heirs.items, heirs.count, sizeof(Class *), compare_depths);
  for (uint32_t i = heirs.count; i--;) splice_into_heir(heirs.items[i], addition, true);
  VECTOR_EACH (heir, &heirs) splice_into_heir(*heir, addition, false);
  VECTOR_FREE(&heirs);
}

static void add_module(Class *class, const Class *module, bool prepending) {
  if (index_in(module, class) != ABSENT)
    raise_error(classes.argument_error, "cyclic %s detected", prepending ? "prepend" : "include");
  /* They come first, since their stretches are recognised by what the class has now. */
  if (class_is_module(class) && class->no_heirs.broken) splice_into_heirs((Addition){class, module, prepending});
  splice((Stretch){class, 0, (uint32_t)index_in(class, class)}, module, prepending);
}

void class_include(Class *class, Class *module) { add_module(class, module, false); }
void class_prepend(Class *class, Class *module) { add_module(class, module, true); }
