/* Method lookup, and breaking its cached results when they go stale. */
#include <stdlib.h>

#include "base/counters.h"
#include "object/array.h"
#include "object/method.h"
#include "object/upcalls.h"

/* The ids of the classes that may have Targets for one name. An id may be stale or repeated: it is only a hint
 * of where to look, which is what lets classes die without being taken off these lists. */
typedef VECTOR(uint32_t) Askers;
static Table askers_by_name;
static Table refined_names;

/* Those that are not HELD_BY_CLASS. The first `old_weak_count` have been through a collection. */
static VECTOR(Target *) weak_targets;
static uint32_t old_weak_count;
static Table targets_by_mortal_name;

static void trace_target(void *cell) {
  const Target *target = cell;
  heap_mark_cell(target->method);
  heap_mark_cell(target->routine);
  heap_mark_cell(target->receiver_class);
  heap_mark_cell(target->after);
  heap_mark(target->refinements);
  heap_mark(value_from_symbol(target->name));
  if (target->sibling && target->sibling->holding == HELD_BY_CLASS) heap_mark_cell(target->sibling);
}

const DataType target_type = {.name = "target", .trace = trace_target};

static int compare_ids(const void *a, const void *b) { return (int)*(const uint32_t *)a - (int)*(const uint32_t *)b; }

static void drop_stale_askers(Askers *askers, Symbol name) {
  qsort(askers->items, askers->count, sizeof(uint32_t), compare_ids);
  uint32_t kept = 0;
  VECTOR_EACH (id, askers)
    if ((!kept || askers->items[kept - 1] != *id) && class_table[*id] &&
        table_find(&class_table[*id]->targets, name.id))
      askers->items[kept++] = *id;
  askers->count = kept;
  if (kept > askers->capacity / 2)
    askers->items = vector_grow(NULL, askers->items, &askers->capacity, sizeof(uint32_t));
}

static void note_asker(const Class *class, Symbol name) {
  Askers *askers = (Askers *)table_get(&askers_by_name, name.id);
  if (!askers) table_put(&askers_by_name, name.id, (uintptr_t)(askers = memory_allocate(sizeof(Askers))));
  if (askers->count && askers->count == askers->capacity) drop_stale_askers(askers, name);
  VECTOR_PUSH(askers, class->id);
}

static void break_targets(Table *table, Symbol name) {
  Target *first = (Target *)table_get(table, name.id);
  table_remove(table, name.id);
  for (Target *target = first, *next; target; target = next) {
    next = target->sibling;
    target->sibling = NULL;
    assumption_break(&target->current);
  }
}

void method_name_changed(Class *module, Symbol name) {
  if (!defining_builtins) operators_note_change(module, name);
  if (module->refined) table_put(&refined_names, name.id, true);
  if (module->refined) method_name_changed(module->refined, name);
  if (targets_by_mortal_name.count) break_targets(&targets_by_mortal_name, name);
  break_targets(&module->targets, name);
  Askers *askers = module->no_heirs.broken ? (Askers *)table_get(&askers_by_name, name.id) : NULL;
  if (!askers) return;
  uint32_t kept = 0;
  VECTOR_EACH (id, askers) {
    Class *class = class_table[*id];
    if (class && class_inherits(class, module))
      break_targets(&class->targets, name);
    else if (class)
      askers->items[kept++] = *id;
  }
  askers->count = kept;
}

static Target *target_new(Class *class, Symbol name) {
  Target *target = internal_allocate(&target_type, sizeof(Target));
  target->receiver_class = class;
  target->name = name;
  return target;
}

static void aim_at(Target *target, Method *method) {
  target->method = method;
  target->routine = method->kind == METHOD_RUBY ? method->routine : NULL;
}

typedef struct {
  Target *target;
  bool has_visibility;
} Search;

/* Whether the search ends at `module`. */
static bool ends_at(Search *search, Class *module, Class *holder) {
  Method *method = method_own(module, search->target->name);
  if (!method || method->kind == METHOD_UNDEFINED) return method != NULL;
  if (!search->has_visibility) search->target->visibility = method->visibility;
  search->has_visibility = true;
  if (method->kind == METHOD_VISIBILITY) return false;
  aim_at(search->target, method);
  search->target->holder = holder;
  return true;
}

/* After a refinement, only those that came into force before it are left. */
static bool ends_in_refinement(Search *search, const Class *refined, Class *holder) {
  const Target *target = search->target;
  int64_t end = array_size(target->refinements);
  for (int64_t i = 0; i < end; i++)
    if (as_class(array_at(target->refinements, i)) == target->after && target->after->refined == refined) end = i;
  while (end--) {
    Class *refinement = as_class(array_at(target->refinements, end));
    if (refinement->refined == refined && ends_at(search, refinement, holder)) return true;
  }
  return false;
}

static uint8_t repeats_after(Ancestor at) {
  uint8_t repeats = 0;
  for (uint32_t i = at.index + 1; at.holder && i < at.holder->chain.count; i++)
    repeats += at.holder->chain.items[i] == ancestor_module(at) && repeats < UINT8_MAX;
  return repeats;
}

/* Of the places that the module at `first` has in that chain, the one that so many follow. */
static Ancestor place_with_repeats(Ancestor first, uint8_t repeats) {
  Ancestor at = first;
  while (ancestor_module(at) != ancestor_module(first) || repeats_after(at) > repeats) at.index++;
  return at;
}

/* A class's refinements come before even the modules that are prepended to it. */
static void resolve(Target *target, Ancestor at) {
  for (Search search = {target, false}; at.holder; at = ancestor_next(at)) {
    Class *module = ancestor_module(at);
    if (target->refinements != NO_REFINEMENTS) {
      if (at.index == 0 && ends_in_refinement(&search, at.holder, at.holder)) return;
      if (module != at.holder && ends_in_refinement(&search, module, at.holder)) return;
    }
    if (!ends_at(&search, module, at.holder)) continue;
    target->repeats = repeats_after(at);
    return;
  }
}

/* Where `module` is among the ancestors from `holder` on. The place has no holder if it is not there. */
static Ancestor place_of(Class *holder, const Class *module) {
  EACH_ANCESTOR (at, holder)
    if (ancestor_module(at) == module) return at;
  return (Ancestor){0};
}

static Ancestor start_of_search(const Target *target) {
  Class *after = target->after, *refined = after ? after->refined : NULL;
  Ancestor place = after ? place_of(target->after_holder, refined ? refined : after) : (Ancestor){0};
  if (!place.holder) return (Ancestor){target->receiver_class, 0};
  if (refined) return refined == place.holder ? (Ancestor){refined, 0} : place;
  return ancestor_next(place_with_repeats(place, target->after_repeats));
}

static void add_first(Target *target) {
  Class *class = target->receiver_class;
  target->sibling = (Target *)table_get(&class->targets, target->name.id);
  if (!target->sibling) note_asker(class, target->name);
  table_put(&class->targets, target->name.id, (Value)target);
  heap_note_write(class);
}

/* A mortal name has no methods, and most are never asked for again. */
static Table *table_for(Class *class, Symbol name) {
  return symbol_is_mortal(name) ? &targets_by_mortal_name : &class->targets;
}

static void add_weakly(Target *target, Holding holding) {
  Target *last = holding == HELD_WEAKLY ? method_lookup(target->receiver_class, target->name)
                                        : (Target *)table_get(&targets_by_mortal_name, target->name.id);
  while (last && last->sibling) last = last->sibling;
  if (last)
    last->sibling = target;
  else
    table_put(&targets_by_mortal_name, target->name.id, (Value)target);
  target->holding = holding;
  VECTOR_PUSH(&weak_targets, target);
}

static void unlink_from(Table *table, const Target *target) {
  Target *before = (Target *)table_get(table, target->name.id);
  if (before != target) {
    while (before->sibling != target) before = before->sibling;
    before->sibling = target->sibling;
  } else if (target->sibling) {
    table_put(table, target->name.id, (Value)target->sibling);
  } else {
    table_remove(table, target->name.id);
  }
}

static void purge_weak_targets(UNUSED void *cell, CollectionKind kind) {
  if (kind == COLLECT_MAJOR) old_weak_count = 0;
  for (uint32_t i = old_weak_count; i < weak_targets.count; i++) {
    Target *target = weak_targets.items[i];
    if (target->current.broken) continue;
    if (heap_survives((Value)target))
      weak_targets.items[old_weak_count++] = target;
    else if (target->holding == HELD_BY_NAME)
      unlink_from(&targets_by_mortal_name, target);
    else if (heap_survives((Value)target->receiver_class))
      unlink_from(&target->receiver_class->targets, target);
  }
  weak_targets.count = old_weak_count;
}

static void add_target(Target *target) {
  if (symbol_is_mortal(target->name))
    add_weakly(target, HELD_BY_NAME);
  else if (target->refinements != NO_REFINEMENTS ||
           (target->after && !class_inherits(target->receiver_class, target->after)))
    add_weakly(target, HELD_WEAKLY);
  else
    add_first(target);
}

/* The place that a search begins after. */
typedef struct {
  Class *holder, *module;
  uint8_t repeats;
} After;

static Target *find_target(Class *class, Symbol name, After after, Value refinements) {
  for (Target *target = (Target *)table_get(table_for(class, name), name.id); target; target = target->sibling)
    if (target->receiver_class == class && target->after == after.module && target->after_holder == after.holder &&
        target->after_repeats == after.repeats && target->refinements == refinements)
      return target;
  count(COUNTER_METHOD_CACHE_SEARCHES);
  Target *target = target_new(class, name);
  target->after = after.module;
  target->after_holder = after.holder;
  target->after_repeats = after.repeats;
  target->refinements = refinements;
  resolve(target, start_of_search(target));
  add_target(target);
  return target;
}

bool name_is_refined(Symbol name) { return table_get(&refined_names, name.id); }

Target *method_lookup_refined(Class *class, Symbol name, Value refinements) {
  return find_target(class, name, (After){0}, refinements);
}

CachedLookup lookup_cache[1 << LOOKUP_CACHE_BITS];
size_t lookup_cache_mask = 1023;
static bool cache_has_young; /* Something has been put in it since the last collection. */

static void purge_cache(UNUSED void *cell, CollectionKind kind) {
  if (kind == COLLECT_MINOR && !cache_has_young) return;
  cache_has_young = false;
  for (CachedLookup *cached = lookup_cache; cached <= lookup_cache + lookup_cache_mask; cached++)
    if (cached->target && !heap_survives((Value)cached->target)) *cached = (CachedLookup){0};
}

void lookups_init(void) {
  heap_purge_after_marking(classes.object, purge_cache);
  heap_purge_after_marking(classes.object, purge_weak_targets);
}

/* Once it has had to replace as many good entries as it has. */
static void grow_if_crowded(const CachedLookup *replaced) {
  static size_t evictions;
  if (!replaced->target || replaced->target->current.broken || ++evictions <= lookup_cache_mask) return;
  evictions = 0;
  lookup_cache_mask = (lookup_cache_mask * 2 + 1) % COUNT_OF(lookup_cache);
}

Target *method_lookup_slowly(Class *class, Symbol name, CachedLookup *cached) {
  Target *target = find_target(class, name, (After){0}, NO_REFINEMENTS);
  if (lookup_cache_mask + 1 < COUNT_OF(lookup_cache)) grow_if_crowded(cached);

  *cached = (CachedLookup){lookup_key(class->id, name), target};
  cache_has_young |= !heap_is_watched(target);
  return target;
}

void method_run_as(Class *class, Symbol name, Routine *copy) {
  break_targets(&class->targets, name);
  Target *target = method_lookup(class, name);
  value_store(target, (Value *)&target->routine, (Value)copy);
}

Target *method_lookup_super(const Target *from, Value refinements) {
  const Method *method = from->method;
  Class *after = class_inherits(from->holder, method->original_owner) ? method->original_owner : method->owner;
  return find_target(from->receiver_class, method->original_name, (After){from->holder, after, from->repeats},
                     after->refined ? refinements : NO_REFINEMENTS);
}

Target *method_bind(Method *method, Class *class) {
  Target *target = target_new(class, method->name);
  Ancestor place = place_of(class, method->owner->refined ? method->owner->refined : method->owner);
  aim_at(target, method);
  target->visibility = method->visibility;
  target->holder = place.holder ? place.holder : class;
  target->repeats = repeats_after(place);
  return target;
}
