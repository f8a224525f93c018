/* The stages of a job, from bytecode to installed code. */
#include "base/options.h"
#include "jit/build/build.h"
#include "jit/code_cache.h"
#include "jit/code_space.h"
#include "jit/dump.h"
#include "jit/instruments/instruments.h"
#include "jit/instruments/places.h"
#include "jit/instruments/sampler/sampler.h"
#include "jit/jit.h"
#include "jit/log/events.h"
#include "jit/lower.h"
#include "jit/passes/passes.h"
#include "jit/regalloc/regalloc.h"
#include "vm/jit_hooks.h"

#define PASSES(X) X(phis) X(types) X(redundancy) X(escape) X(unbox) X(invariants) X(ranges) X(barriers) X(dead_code)
#define AS_NAME(name) #name,
const char *const jit_stage_names[] = {"events",   "bytecode", "inline", "build", PASSES(AS_NAME) "lower",
                                       "regalloc", "asm",      NULL};
const char *const jit_pass_names[] = {"inline", "osr", "specialize", PASSES(AS_NAME) NULL};

bool pass_is_on(const char *name) { return !option_list_has(options.jit_disable, name); }

static _Thread_local const Routine *in_hand;

const Routine *jit_routine_in_hand(void) { return in_hand; }

const Routine *jit_routine_at(const void *address) {
  const Unit *unit = code_space_find(address);
  return unit ? unit->routine : NULL;
}

static uint64_t begin_work(const Job *job) {
  in_hand = job->routine;
  return clock_nanoseconds();
}

static void after_stage(Job *job, const char *stage) {
  FILE *out = dump_stage(job->routine, stage);
  if (out) graph_print(&job->graph, out);
  if (options.jit_verify) graph_verify(&job->graph, stage);
  arena_free(&job->scratch);
}

static void run_pass(Job *job, const char *name, void (*pass)(Graph *)) {
  if (!pass_is_on(name)) return;
  pass(&job->graph);
  after_stage(job, name);
}

#define RUN(name) run_pass(job, #name, pass_##name)

/* Forwarded loads and folded branches show more about the phis. */
static void simplify(Job *job) {
  RUN(redundancy);
  RUN(phis);
  RUN(types);
  RUN(dead_code);
}

static void optimize(Job *job) {
  RUN(phis);
  RUN(types);
  simplify(job);
  if (job->may_remove_cells) RUN(escape);
  if (job->graph.has_virtual_cells) {
    RUN(phis);
    RUN(types);
    simplify(job);
  }
  RUN(unbox);
  if (job->graph.loops.count) {
    RUN(invariants);
    RUN(redundancy);
  }
  RUN(ranges);
  RUN(redundancy);
  RUN(barriers);
  RUN(dead_code);
}

static void end_work(Job *job, CounterId counter, uint64_t start) {
  in_hand = NULL;

  uint64_t elapsed = clock_nanoseconds() - start;
  job->nanoseconds += elapsed;
  count_always(counter, elapsed);
}

/* The graph holds references that nothing traces, so the collector waits until the unit has them. */
void job_build(Job *job) {
  uint64_t start = begin_work(job);
  bool collector_was_enabled = heap_set_enabled(false);
  FILE *out = dump_stage(job->routine, "bytecode");
  if (out) code_dump(job->routine->code, out);
  if (graph_build(job)) after_stage(job, "build");
  job->unit = unit_new(job);
  job->number = job->unit->number;
  heap_set_enabled(collector_was_enabled);
  end_work(job, COUNTER_BUILD_NANOSECONDS, start);
}

static void generate(Job *job) {
  Graph *graph = &job->graph;
  optimize(job);
  graph_lower(graph);
  if (pass_is_on("dead_code")) pass_dead_code(graph);
  if (graph->is_profiled) graph_spread_purposes(graph);
  after_stage(job, "lower");
  if (graph->outgoing_words > MOST_SLOTS || !graph_allocate_registers(graph)) {
    job->refusal = "its frame would be too large";
    return;
  }
  after_stage(job, "regalloc");
  backend.emit(job);
  if (options.jit_log_samples) job->map = unit_map_new(graph, &job->code);
  job->tables = sites_describe(graph, &job->code);
}

void job_generate(Job *job) {
  uint64_t start = begin_work(job);
  if (!job->refusal) generate(job);
  end_work(job, COUNTER_GENERATE_NANOSECONDS, start);
}

/* They share the time equally. */
void jobs_finish(Job *const *jobs, uint32_t count) {
  Job *batch[MOST_JOBS];
  uint32_t size = 0;
  for (uint32_t i = 0; backend.finish && i < count; i++)
    if (!jobs[i]->refusal) batch[size++] = jobs[i];
  if (!size) return;
  uint64_t start = clock_nanoseconds();
  backend.finish(batch, size);
  uint64_t elapsed = clock_nanoseconds() - start;
  count_always(COUNTER_GENERATE_NANOSECONDS, elapsed);
  for (uint32_t i = 0; i < size; i++) batch[i]->nanoseconds += elapsed / size;
}

static void announce(Job *job) {
  const Unit *unit = job->unit;
  int64_t microseconds = (int64_t)job->nanoseconds / 1000;
  Event event = job->key == ENTRY_KEY
                    ? EVENT(COMPILED, .numbers = {unit->size, microseconds})
                    : EVENT(COMPILED_LOOP, .numbers = {line_of_instruction(unit->routine->code, unit_loop_start(unit)),
                                                       unit->size, microseconds});
  event_of_compilation(unit, event, &job->graph);
  FILE *out = dump_stage(job->routine, "asm");
  if (out) unit_disassemble(unit, out);
}

static void give_up(const Job *job, const char *reason) {
  event_of_unit(job->unit, EVENT(NOT_COMPILED, .texts = {reason}), (Position){0});
  unit_abandon(job->unit);
}

static void install(Job *job) {
  if (job->unit->is_invalid) return;
  if (!job->refusal && !code_cache_admits(job->code.bytes.count + site_tables_size(&job->tables))) {
    give_up(job, "the code cache is full");
    return;
  }
  if (!job->refusal && !unit_install(job)) job->refusal = "the system gives no memory for code";
  job->routine->jit->is_refused = job->refusal != NULL;
  if (job->refusal)
    give_up(job, job->refusal);
  else
    announce(job);
}

void job_install(Job *job) {
  uint64_t start = clock_nanoseconds();
  job->unit->library = job->library;
  install(job);
  graph_free(&job->graph);
  arena_free(&job->arena);
  arena_free(&job->scratch);
  memory_free(job);
  count_always(COUNTER_BUILD_NANOSECONDS, clock_nanoseconds() - start);
}
