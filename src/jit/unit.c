/* A unit's life: installing it, and taking it out of use when what it assumed stops being true. */
#include "jit/unit.h"

#include "base/options.h"
#include "jit/code_space.h"
#include "jit/instruments/instruments.h"
#include "jit/instruments/sampler/sampler.h"
#include "jit/job.h"
#include "jit/log/events.h"
#include "vm/walk.h"

enum { LONGEST_BACKOFF = 10 };

typedef struct {
  VECTOR(Unit *) units;
  char *breach; /* As in a Dependency. */
} Watchers;

static Table watchers_by_assumption;

/* Raising and setting `$~` walk the same few frames again and again. New code may reuse any of the addresses. */
static FoundSite recent_sites[256];

static char *copy_text(const char *text) { return text ? memory_copy(text, strlen(text) + 1) : NULL; }

static void watch(Unit *unit, Dependency dependency) {
  Watchers *watchers = (Watchers *)table_get(&watchers_by_assumption, (uintptr_t)dependency.assumption);
  if (!watchers) {
    watchers = memory_allocate(sizeof(Watchers));
    watchers->breach = copy_text(dependency.breach);
    table_put(&watchers_by_assumption, (uintptr_t)dependency.assumption, (uintptr_t)watchers);
  }
  if (watchers->units.count && VECTOR_LAST(&watchers->units) == unit) return;
  VECTOR_PUSH(&watchers->units, unit);
  VECTOR_PUSH(&unit->assumptions, dependency.assumption);
  dependency.assumption->watched = true;
}

/* The assumption's owner may be dead already, so only its address is used. */
static void stop_watching(Unit *unit) {
  VECTOR_EACH (assumption, &unit->assumptions) {
    Watchers *watchers = (Watchers *)table_get(&watchers_by_assumption, (uintptr_t)*assumption);
    uint32_t index = watchers->units.count - 1;
    while (watchers->units.items[index] != unit) index--;
    watchers->units.items[index] = VECTOR_LAST(&watchers->units);
    if (--watchers->units.count) continue;
    VECTOR_FREE(&watchers->units);
    memory_free(watchers->breach);
    memory_free(watchers);
    table_remove(&watchers_by_assumption, (uintptr_t)*assumption);
  }
  VECTOR_FREE(&unit->assumptions);
}

void assumption_notify_watchers(Assumption *assumption) {
  const Watchers *watchers;
  while ((watchers = (Watchers *)table_get(&watchers_by_assumption, (uintptr_t)assumption)))
    unit_invalidate(VECTOR_LAST(&watchers->units), watchers->breach);
}

static void trace_unit(void *cell) {
  const Unit *unit = cell;
  heap_mark_cell(unit->routine);
  heap_mark_range(unit->references.items, unit->references.count);
  VECTOR_EACH (payload, &unit->payloads) heap_mark_payload(*payload);
}

size_t unit_bytes(const Unit *unit) {
  return unit->size + tables_size(unit->sites.count, unit->descriptions.count, unit->constants.count);
}

static void release_unit(void *cell) {
  Unit *unit = cell;
  backend.release(unit);
  if (unit->code) code_space_remove(unit);
  if (unit->sites.items) count_always(COUNTER_FREED_BYTES, unit_bytes(unit));
  if (unit->counters) profile_retire_unit(unit);
  stop_watching(unit);
  VECTOR_FREE(&unit->sites);
  VECTOR_FREE(&unit->descriptions);
  VECTOR_FREE(&unit->constants);
  VECTOR_FREE(&unit->references);
  VECTOR_FREE(&unit->payloads);
  memory_free(unit->map);
  memory_free(unit->name);
  table_free(&unit->exits_by_site);
}

static const DataType unit_type = {.name = "compiled code", .trace = trace_unit, .release = release_unit};

#define COPY_VECTOR(to, from)                                                       \
  ((to)->items = memory_copy((from)->items, (from)->count * sizeof *(from)->items), \
   (to)->count = (to)->capacity = (from)->count)

static void keep_references(Unit *unit, const Job *job) {
  Table kept = {0};
  VECTOR_EACH (cell, &job->kept) table_put(&kept, (uintptr_t)*cell, true);
  TABLE_EACH (entry, &job->graph.constants[CONSTANT_VALUES])
    if (((const Node *)entry->value)->is_reference)
      table_put(&kept, (uintptr_t)((const Node *)entry->value)->imm, true);
  TABLE_EACH (entry, &kept) VECTOR_PUSH(&unit->references, entry->key);
  table_free(&kept);
  VECTOR_EACH (payload, &job->payloads) VECTOR_PUSH(&unit->payloads, *payload);
}

Unit *unit_new(const Job *job) {
  static uint32_t last_number;
  JitRecord *record = record_of(job->routine);
  Unit *unit = internal_allocate(&unit_type, sizeof(Unit));
  *unit = (Unit){unit->internal, job->routine, job->key, .number = ++last_number, .never_exits = job->never_exits};
  if (events_are_logged) unit->name = copy_text(name_of_routine(job->routine));
  keep_references(unit, job);
  VECTOR_EACH (dependency, &job->dependencies) watch(unit, *dependency);
  table_put(&record->units, job->key, (uintptr_t)unit);
  heap_note_write(record);
  return unit;
}

static void take_tables(Unit *unit, const SiteTables *tables) {
  COPY_VECTOR(&unit->sites, &tables->sites);
  COPY_VECTOR(&unit->descriptions, &tables->descriptions);
  COPY_VECTOR(&unit->constants, &tables->constants);
  count_always(COUNTER_CODE_BYTES, unit->size);
  count_always(COUNTER_TABLE_BYTES, unit_bytes(unit) - unit->size);
  heap_note_outside_growth(unit_bytes(unit));
}

bool unit_install(const Job *job) {
  Unit *unit = job->unit;
  unit->size = job->code.bytes.count;
  unit->code_size = job->code.code_size;
  unit->frame_size = job->code.frame_size;
  unit->slot_base = job->graph.outgoing_words;
  if (job->graph.is_profiled) profile_add_unit(unit, &job->graph, &job->code);
  if (job->map) unit->map = unit_map_copy(job->map);
  if (!backend.install(job)) return false;
  if (options.jit_perf) perf_map_add(unit);
  memset(recent_sites, 0, sizeof recent_sites);
  take_tables(unit, &job->tables);
  unit_wake(unit);
  return true;
}

void unit_wake(Unit *unit) {
  unit->is_asleep = false;
  if (unit->key != ENTRY_KEY) return;
  unit->routine->entry = unit->code;
  unit->routine->is_compiled = true;
}

static void interpret_for(const Unit *unit, int64_t calls) {
  if (unit->key != ENTRY_KEY) return;
  unit->routine->entry = jit_interpreter_stub;
  unit->routine->is_compiled = false;
  unit->routine->awaited_job = 0;
  unit->routine->countdown = (int32_t)min_int(calls, INT32_MAX);
}

void unit_put_to_sleep(Unit *unit) {
  unit->is_asleep = true;
  interpret_for(unit, 1);
}

/* Each time the routine waits longer, and so learns more before the next try. */
static void retire(Unit *unit, int64_t first_wait, uint32_t setbacks) {
  unit->is_dropped = true;
  table_remove(&unit->routine->jit->units, unit->key);
  interpret_for(unit, first_wait << min_int(setbacks, LONGEST_BACKOFF));
}

void unit_drop(Unit *unit) {
  if (!unit->is_dropped) retire(unit, options.jit_call_threshold / 4 + 1, ++unit->routine->jit->dropped / 2);
}

void unit_abandon(Unit *unit) { retire(unit, options.jit_call_threshold, ++unit->routine->jit->abandoned); }

static Position where_the_program_is(void) {
  for (Walk walk = {0}; events_are_logged && walk_next(&walk);)
    if (walk.routine && !walk.routine->code->is_core) return (Position){walk.routine, walk.pc, 0, 0};
  return (Position){0};
}

void unit_invalidate(Unit *unit, const char *cause) {
  if (unit->is_invalid) return;
  unit->is_invalid = true;
  event_of_unit(unit, EVENT(INVALIDATED, .texts = {cause}), where_the_program_is());
  unit_drop(unit);
  stop_watching(unit);
  backend.invalidate(unit);
}

void unit_discard(Unit *unit) { unit_invalidate(unit, "tracing has begun"); }

static const Site *search_sites(const Unit *unit, const uint8_t *return_address) {
  uint32_t offset = (uint32_t)(return_address - unit->code), low = 0, high = unit->sites.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (unit->sites.items[middle].return_offset == offset) return &unit->sites.items[middle];
    if (unit->sites.items[middle].return_offset < offset)
      low = middle + 1;
    else
      high = middle;
  }
  panic("compiled code has no site at offset %u", offset);
}

FoundSite *site_at(const uint8_t *return_address) {
  FoundSite *found = &recent_sites[(uintptr_t)return_address % COUNT_OF(recent_sites)];
  if (LIKELY(found->return_address == return_address)) return found;
  Unit *unit = code_space_find(return_address);
  *found = (FoundSite){return_address, unit, search_sites(unit, return_address), PROGRAM_UNKNOWN, 0};
  return found;
}
