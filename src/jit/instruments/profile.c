/* From counters to counts. As a unit is installed, the instructions under each of its counters are classified into
 * weights; a take multiplies the two. When the unit is freed its products are added to its lines, which stay. */
#include "jit/instruments/profile.h"
#include "jit/backend.h"

#include <pthread.h>

#include "jit/instruments/instruments.h"

_Static_assert(KIND_BARRIER - KIND_GUARD == PURPOSE_BARRIER - PURPOSE_GUARD, "each purpose is a kind");

/* The instructions that one counter covers on one line. */
typedef struct {
  uint32_t counter, line; /* The latter is an index into the unit's lines. */
  uint32_t of[KIND_COUNT];
} Weight;

typedef struct UnitCounters {
  uint64_t *counts; /* Compiled code writes them, under the global lock. */
  uint32_t count;
  uint32_t first_line; /* Among all lines. */
  VECTOR(Weight) weights;
} UnitCounters;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER; /* For the four below. */
static Profile retired;                                   /* Every line, with only what freed units counted. */
static Table running;                                     /* The UnitCounters of all the others. */
static uint32_t unit_count;
static uint64_t start_time;

static void lock(void) { pthread_mutex_lock(&mutex); }
static void unlock(void) { pthread_mutex_unlock(&mutex); }

typedef struct {
  const Graph *graph;
  const Routine *routine;
  const ProfiledUnit *unit;
  UnitCounters *counters;
  VECTOR(ProfiledLine) lines;
  VECTOR(SourcePlace) routines;
  Table routine_numbers; /* Code -> 1 + an index into `routines` */
  Table line_numbers;    /* That above a line of the source -> 1 + an index into `lines` */
} Weigher;

/* Copies of one core method share their Code, and so their lines. */
static uintptr_t routine_number(Weigher *weigher, const Routine *routine) {
  uintptr_t number = table_get(&weigher->routine_numbers, (uintptr_t)routine->code);
  if (number) return number;
  VECTOR_PUSH(&weigher->routines, place_of_routine(routine));
  table_put(&weigher->routine_numbers, (uintptr_t)routine->code, weigher->routines.count);
  return weigher->routines.count;
}

static uint32_t line_index(Weigher *weigher, const Routine *routine, int32_t line) {
  uintptr_t number = routine_number(weigher, routine), key = number << 32 | (uint32_t)line;
  if (!table_get(&weigher->line_numbers, key)) {
    SourcePlace place = weigher->routines.items[number - 1];
    VECTOR_PUSH(&weigher->lines, (ProfiledLine){weigher->unit, .place = {place.name, place.path, line}});
    table_put(&weigher->line_numbers, key, weigher->lines.count);
  }
  return (uint32_t)table_get(&weigher->line_numbers, key) - 1;
}

/* Only the way into a unit has no position. */
static uint32_t line_of(Weigher *weigher, Cause cause) {
  if (!cause.position) return line_index(weigher, weigher->routine, weigher->unit->place.line);
  Position position = weigher->graph->positions.items[cause.position - 1];
  return line_index(weigher, position.routine, line_of_instruction(position.routine->code, position.pc));
}

static Weight *weight_for(UnitCounters *counters, uint32_t counter, uint32_t line) {
  for (uint32_t i = counters->weights.count; i-- && counters->weights.items[i].counter == counter;)
    if (counters->weights.items[i].line == line) return &counters->weights.items[i];
  VECTOR_PUSH(&counters->weights, (Weight){counter, .line = line});
  return &VECTOR_LAST(&counters->weights);
}

static void weigh(Weigher *weigher, const MachineCode *code, const Stretch *stretch) {
  Weight *weight = weight_for(weigher->counters, stretch->counter, line_of(weigher, stretch->cause));
  UNUSED bool ends_counter = stretch == &VECTOR_LAST(&code->stretches) || stretch[1].counter != stretch->counter;
  Decoder decoder = decoder_for(code->bytes.items + stretch->offset, stretch->size);
  while (decoder_next(&decoder)) {
    for (InstructionKind kind = 0; kind < KIND_COUNT; kind++) weight->of[kind] += (decoder.kinds & kind_bit(kind)) != 0;
    if (stretch->cause.purpose) weight->of[KIND_GUARD + stretch->cause.purpose - PURPOSE_GUARD]++;
    ASSERT(!(decoder.kinds & (kind_bit(KIND_BRANCH) | kind_bit(KIND_CALL))) ||
               (ends_counter && decoder.next == decoder.end),
           "a jump or a call is not followed by a new counter");
  }
  ASSERT(decoder.next == decoder.end || decoder_load(), "a stretch is not made of whole instructions");
}

void profile_add_unit(Unit *unit, const Graph *graph, const MachineCode *code) {
  ProfiledUnit *profiled = memory_allocate(sizeof *profiled);
  profiled->place = place_of_unit(unit);
  UnitCounters *counters = memory_allocate(sizeof *counters);
  counters->count = code->counters.count;
  counters->counts = memory_allocate(counters->count * sizeof(uint64_t));
  backend.aim_counters(code, counters->counts);
  Weigher weigher = {graph, unit->routine, profiled, .counters = counters};
  VECTOR_EACH (stretch, &code->stretches) weigh(&weigher, code, stretch);

  lock(); /* Not before: naming may collect, and so retire other units. */
  profiled->number = ++unit_count;
  counters->first_line = retired.lines.count;
  VECTOR_EACH (line, &weigher.lines) VECTOR_PUSH(&retired.lines, *line);
  table_put(&running, (uintptr_t)counters, true);
  unlock();

  unit->counters = counters;
  VECTOR_FREE(&weigher.lines);
  VECTOR_FREE(&weigher.routines);
  table_free(&weigher.routine_numbers);
  table_free(&weigher.line_numbers);
}

static void add_counts(Profile *profile, const UnitCounters *counters) {
  VECTOR_EACH (weight, &counters->weights) {
    uint64_t count = __atomic_load_n(&counters->counts[weight->counter], __ATOMIC_RELAXED);
    Tally *tally = &profile->lines.items[counters->first_line + weight->line].tally;
    for (InstructionKind kind = 0; count && kind < KIND_COUNT; kind++) tally->of[kind] += count * weight->of[kind];
  }
}

void profile_retire_unit(Unit *unit) {
  UnitCounters *counters = unit->counters;
  lock();
  add_counts(&retired, counters);
  table_remove(&running, (uintptr_t)counters);
  unlock();
  memory_free(counters->counts);
  VECTOR_FREE(&counters->weights);
  memory_free(counters);
}

Profile profile_take(void) {
  lock();
  Profile profile = {.to = clock_nanoseconds() - start_time, .generation = retired.generation};
  VECTOR_EACH (line, &retired.lines) VECTOR_PUSH(&profile.lines, *line);
  TABLE_EACH (entry, &running) add_counts(&profile, (const UnitCounters *)entry->key);
  unlock();
  return profile;
}

Profile profile_between(const Profile *earlier, const Profile *later) {
  if (earlier->generation != later->generation)
    return profile_between(&(Profile){.generation = later->generation}, later);
  Profile profile = {.from = earlier->to, .to = later->to, .generation = later->generation};
  for (uint32_t i = 0; i < later->lines.count; i++) {
    ProfiledLine line = later->lines.items[i];
    for (InstructionKind kind = 0; i < earlier->lines.count && kind < KIND_COUNT; kind++)
      line.tally.of[kind] -= earlier->lines.items[i].tally.of[kind];
    if (line.tally.of[KIND_ALL]) VECTOR_PUSH(&profile.lines, line);
  }
  return profile;
}

Tally profile_total(const Profile *profile) {
  Tally total = {0};
  VECTOR_EACH (line, &profile->lines)
    for (InstructionKind kind = 0; kind < KIND_COUNT; kind++) total.of[kind] += line->tally.of[kind];
  return total;
}

static void start_from_zero(void) {
  VECTOR_EACH (line, &retired.lines) line->tally = (Tally){0};
  TABLE_EACH (entry, &running) {
    const UnitCounters *counters = (const UnitCounters *)entry->key;
    memset(counters->counts, 0, counters->count * sizeof(uint64_t));
  }
  retired.generation++;
  start_time = clock_nanoseconds();
  unlock();
}

void profile_start(void) {
  start_time = clock_nanoseconds();
  pthread_atfork(lock, unlock, start_from_zero);
}
