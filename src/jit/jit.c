/* The pipeline from a routine to installed code, and the VM's ways into that code. */
#include "jit/jit.h"

#include "base/options.h"
#include "jit/dump.h"
#include "jit/instruments/instruments.h"
#include "jit/lower.h"
#include "jit/passes/passes.h"
#include "jit/regalloc/regalloc.h"
#include "jit/runtime.h"
#include "jit/unit.h"
#include "vm/interpreter.h"
#include "vm/jit_hooks.h"
#include "vm/trace.h"

/* Recompiles are capped: each step guesses less, and the last version has nothing left to exit for. */
enum { DROPS_BEFORE_COLD_CODE = 12, DROPS_BEFORE_NO_EXITS = 20, LONGEST_LOOP_BACKOFF = 16 };

#define PASSES(X) X(phis) X(types) X(redundancy) X(unbox) X(invariants) X(dead_code)
#define AS_NAME(name) #name,
const char *const jit_stage_names[] = {"events",   "bytecode", "inline", "build", PASSES(AS_NAME) "lower",
                                       "regalloc", "asm",      NULL};
const char *const jit_pass_names[] = {"inline", "escape", "osr", PASSES(AS_NAME) NULL};

static bool is_on(const char *pass) { return !option_list_has(options.jit_disable, pass); }

static void after_stage(const Job *job, Graph *graph, const char *stage) {
  FILE *out = dump_stage(job->routine, stage);
  if (out) graph_print(graph, out);
  if (options.jit_verify) graph_verify(graph, stage);
}

static void run_pass(const Job *job, Graph *graph, const char *name, void (*pass)(Graph *)) {
  if (!is_on(name)) return;
  pass(graph);
  after_stage(job, graph, name);
}

#define RUN(name) run_pass(job, graph, #name, pass_##name)

static void optimize(const Job *job, Graph *graph) {
  RUN(phis);
  RUN(types);
  RUN(redundancy);
  /* Forwarded loads and folded branches show more about the phis. */
  RUN(phis);
  RUN(types);
  RUN(dead_code);
  RUN(unbox);
  if (graph->loops.count) RUN(invariants);
  RUN(redundancy);
  RUN(dead_code);
}

static Unit *translate(Job *job, Graph *graph, Arena *arena, uintptr_t key) {
  FILE *out = dump_stage(job->routine, "bytecode");
  if (out) code_dump(job->routine->code, out);
  job->log = dump_stage(job->routine, "inline");
  if (!graph_build(graph, job, arena)) return NULL;
  after_stage(job, graph, "build");
  optimize(job, graph);
  graph_lower(graph);
  if (is_on("dead_code")) pass_dead_code(graph);
  if (graph->is_profiled) graph_spread_purposes(graph);
  after_stage(job, graph, "lower");
  job->refusal = "its frame would be too large";
  if (graph->outgoing_words > MOST_SLOTS || !graph_allocate_registers(graph)) return NULL;
  after_stage(job, graph, "regalloc");
  MachineCode code = target_emit(graph);
  job->refusal = "there is no memory for code";
  Unit *unit = unit_install(job, graph, &code, key);
  out = unit ? dump_stage(job->routine, "asm") : NULL;
  if (out) unit_disassemble(unit, out);
  return unit;
}

static Job job_for(Routine *routine, const Frame *loop_frame) {
  const JitRecord *record = record_of(routine);
  return (Job){routine,
               loop_frame,
               .may_inline = is_on("inline"),
               .may_remove_envs = is_on("escape"),
               .compiles_cold_code = record->dropped >= DROPS_BEFORE_COLD_CODE,
               .never_exits = record->dropped >= DROPS_BEFORE_NO_EXITS,
               .may_hoist = !record->hoisting_failed,
               .is_profiled = options.jit_profile_instructions != NULL};
}

/* The graph holds references that nothing traces, so the collector waits until the unit has them. */
static Unit *compile(Routine *routine, const Frame *loop_frame, uintptr_t key) {
  bool collector_was_enabled = heap_set_enabled(false);
  uint64_t start = clock_nanoseconds();
  Arena arena = {0};
  Graph graph = {0};
  Job job = job_for(routine, loop_frame);
  Unit *unit = translate(&job, &graph, &arena, key);
  graph_free(&graph);
  arena_free(&arena);
  heap_set_enabled(collector_was_enabled);
  routine->jit->is_refused = !unit;
  if (unit)
    dump_event(routine, "compiled%s: %u bytes in %.2f ms", loop_frame ? " from a loop" : "", unit->size,
               (double)(clock_nanoseconds() - start) / 1e6);
  else
    dump_event(routine, "not compiled: %s", job.refusal);
  return unit;
}

static bool is_paused(void) { return defining_builtins || trace_needs_interpreter(); }

static bool may_compile(const Routine *routine) {
  return options.jit && !is_paused() && !routine->uses_binding && !(routine->jit && routine->jit->is_refused);
}

void jit_compile_entry(Routine *routine) {
  const Code *code = routine->code;
  if (is_paused()) routine->countdown = (int32_t)min_int(options.jit_call_threshold, INT32_MAX);
  if (!may_compile(routine) || (code->kind != CODE_METHOD && code->kind != CODE_BLOCK) ||
      code->parameters.count > MOST_PARAMETERS)
    return;
  compile(routine, NULL, ENTRY_KEY);
}

Value jit_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context) {
  for (int i = PARAMETERS_IN_REGISTERS; i < routine->parameter_count; i++)
    jit_extra_parameters[i - PARAMETERS_IN_REGISTERS] = parameters[i];
  return target_enter(routine, self, parameters, block, parent, context);
}

/* Code with no exits is dropped only by redefinitions. A loop that keeps making them waits twice as long each time. */
static bool must_wait(JitRecord *record) {
  if (record->dropped <= DROPS_BEFORE_NO_EXITS) return false;
  if (record->loop_waits--) return true;
  record->loop_waits = 1U << min_int(record->dropped - DROPS_BEFORE_NO_EXITS, LONGEST_LOOP_BACKOFF);
  return false;
}

static Unit *unit_for_loop(Frame *frame) {
  Routine *routine = frame->routine;
  if (!may_compile(routine) || !is_on("osr")) return NULL;
  uintptr_t key = frame->ip->x + FIRST_LOOP_KEY;
  Unit *unit = (Unit *)table_get(&record_of(routine)->units, key);
  if (unit) return unit;
  if (must_wait(routine->jit)) return NULL;
  if (!routine->is_compiled) record_hasten(routine);
  return compile(routine, frame, key);
}

/* The compiled frame stands in for the interpreted one, which is out of the chain meanwhile. */
Value jit_run_loop(Frame *frame) {
  Counter *turns = &frame->routine->counters[frame->ip->b];
  Unit *unit = unit_for_loop(frame);
  turns->taken = unit ? vm.loop_threshold : 1;
  frame->ip = frame->routine->code->instructions.items + frame->ip->x;
  if (!unit) return VALUE_UNDEF;
  if (frame->routine->keeps_env && !frame->env) frame->env = env_new(frame, 0);
  vm.top = frame->record.previous;
  Value result = target_enter(&(Routine){.entry = unit->code}, (Value)frame, NULL, NO_BLOCK, NULL, CONTEXT_PLAIN);
  vm.top = &frame->record;
  if (!value_has_type(result, TYPE_INTERNAL)) return result;
  if (unit->is_dropped) turns->taken = vm.loop_threshold - vm.loop_threshold / 4;
  const Resumption *resumption = (const Resumption *)result;
  resumption_run_in(resumption, frame);

  return VALUE_UNDEF;
}
