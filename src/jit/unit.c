/* A unit's life: installing it, and taking it out of use when what it assumed stops being true. */
#include "jit/unit.h"

#include "base/options.h"
#include "jit/dump.h"
#include "jit/instruments/instruments.h"
#include "jit/sites.h"
#include "vm/jit_hooks.h"

enum { LONGEST_BACKOFF = 10 };

typedef VECTOR(Unit *) Watchers;
static Table watchers_by_assumption;

/* Raising and setting `$~` walk the same few frames again and again. New code may reuse any of the addresses. */
static FoundSite recent_sites[256];

static void watch(Unit *unit, Assumption *assumption) {
  Watchers *watchers = (Watchers *)table_get(&watchers_by_assumption, (uintptr_t)assumption);
  if (!watchers)
    table_put(&watchers_by_assumption, (uintptr_t)assumption,
              (uintptr_t)(watchers = memory_allocate(sizeof(Watchers))));
  if (watchers->count && VECTOR_LAST(watchers) == unit) return;
  VECTOR_PUSH(watchers, unit);
  VECTOR_PUSH(&unit->assumptions, assumption);
  assumption->watched = true;
}

/* The assumption's owner may be dead already, so only its address is used. */
static void stop_watching(Unit *unit) {
  VECTOR_EACH (assumption, &unit->assumptions) {
    Watchers *watchers = (Watchers *)table_get(&watchers_by_assumption, (uintptr_t)*assumption);
    uint32_t index = watchers->count - 1;
    while (watchers->items[index] != unit) index--;
    watchers->items[index] = VECTOR_LAST(watchers);
    if (--watchers->count) continue;
    memory_free(watchers->items);
    memory_free(watchers);
    table_remove(&watchers_by_assumption, (uintptr_t)*assumption);
  }
  VECTOR_FREE(&unit->assumptions);
}

void assumption_notify_watchers(Assumption *assumption) {
  const Watchers *watchers;
  while ((watchers = (Watchers *)table_get(&watchers_by_assumption, (uintptr_t)assumption)))
    unit_invalidate(VECTOR_LAST(watchers), "a method, constant or class that it relied on has changed");
}

static void trace_unit(void *cell) {
  const Unit *unit = cell;
  heap_mark_cell(unit->routine);
  heap_mark_range(unit->references.items, unit->references.count);
  VECTOR_EACH (payload, &unit->payloads) heap_mark_payload(*payload);
}

static void release_unit(void *cell) {
  Unit *unit = cell;
  if (unit->code) code_space_release(unit);
  if (unit->counters) profile_retire_unit(unit);
  stop_watching(unit);
  VECTOR_FREE(&unit->sites);
  VECTOR_FREE(&unit->descriptions);
  VECTOR_FREE(&unit->constants);
  VECTOR_FREE(&unit->references);
  VECTOR_FREE(&unit->payloads);
}

static const DataType unit_type = {.name = "compiled code", .trace = trace_unit, .release = release_unit};

static void keep_references(Unit *unit, const Job *job, const Graph *graph) {
  Table kept = {0};
  VECTOR_EACH (cell, &job->kept) table_put(&kept, (uintptr_t)*cell, true);
  TABLE_EACH (entry, &graph->constants[CONSTANT_VALUES])
    if (((const Node *)entry->value)->is_reference)
      table_put(&kept, (uintptr_t)((const Node *)entry->value)->imm, true);
  TABLE_EACH (entry, &kept) VECTOR_PUSH(&unit->references, entry->key);
  table_free(&kept);
  VECTOR_EACH (payload, &job->payloads) VECTOR_PUSH(&unit->payloads, *payload);
}

static bool write_code(const Unit *unit, const MachineCode *code) {
  if (!code_space_set_writable(unit, true)) return false;
  target_install(code, unit->code);
  return code_space_set_writable(unit, false);
}

Unit *unit_install(const Job *job, const Graph *graph, const MachineCode *code, uintptr_t key) {
  JitRecord *record = record_of(job->routine);
  Unit *unit = internal_allocate(&unit_type, sizeof(Unit));
  *unit = (Unit){unit->internal,
                 job->routine,
                 key,
                 .size = code->bytes.count,
                 .code_size = code->code_size,
                 .frame_size = code->frame_size,
                 .slot_base = graph->outgoing_words};
  if (graph->is_profiled) profile_add_unit(unit, graph, code);
  if (!code_space_claim(unit) || !write_code(unit, code)) return NULL;
  if (options.jit_perf) perf_map_add(unit);
  memset(recent_sites, 0, sizeof recent_sites);
  sites_describe(unit, code);
  keep_references(unit, job, graph);
  VECTOR_EACH (assumption, &job->assumptions) watch(unit, *assumption);
  heap_note_outside_growth(unit->size + unit->descriptions.count);
  table_put(&record->units, key, (uintptr_t)unit);
  heap_note_write(record);
  if (key != ENTRY_KEY) return unit;
  job->routine->entry = unit->code;
  job->routine->is_compiled = true;
  return unit;
}

void unit_drop(Unit *unit, const char *why) {
  if (unit->is_dropped) return;
  unit->is_dropped = true;
  Routine *routine = unit->routine;
  dump_event(routine, "dropped: %s", why);
  table_remove(&routine->jit->units, unit->key);
  routine->jit->dropped++;
  if (unit->key != ENTRY_KEY) return;
  routine->entry = jit_interpreter_stub;
  routine->is_compiled = false;
  /* Each time it waits longer, and so learns more before the next try. */
  int64_t wait = (int64_t)(options.jit_call_threshold / 4 + 1) << min_int(routine->jit->dropped / 2, LONGEST_BACKOFF);
  routine->countdown = (int32_t)min_int(wait, INT32_MAX);
}

void unit_invalidate(Unit *unit, const char *why) {
  if (unit->is_invalid) return;
  unit->is_invalid = true;
  unit_drop(unit, why);
  stop_watching(unit);
  if (!code_space_set_writable(unit, true)) panic("stale code cannot be made writable");
  VECTOR_EACH (site, &unit->sites)
    if (site->is_call) target_patch_return(unit->code + site->return_offset);
  if (!code_space_set_writable(unit, false)) panic("patched code cannot be made executable");
}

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

const FoundSite *site_at(const uint8_t *return_address) {
  FoundSite *found = &recent_sites[(uintptr_t)return_address % COUNT_OF(recent_sites)];
  if (LIKELY(found->return_address == return_address)) return found;
  Unit *unit = code_space_find(return_address);
  *found = (FoundSite){return_address, unit, search_sites(unit, return_address)};
  return found;
}
