/* When to compile a routine or a loop, and the VM's ways into the result.
 *
 * Finished jobs are installed when some routine or loop next asks to be compiled, and one that is waiting asks often.
 * Interrupting the program instead would make its compiled loops exit. */
#include "jit/jit.h"

#include "base/options.h"
#include "jit/cc/cc.h"
#include "jit/code_cache.h"
#include "jit/code_space.h"
#include "jit/instruments/sampler/sampler.h"
#include "jit/pace.h"
#include "jit/runtime.h"
#include "jit/specialize.h"
#include "jit/worker.h"
#include "vm/interpreter.h"
#include "vm/jit_hooks.h"
#include "vm/trace.h"

/* Recompiles are capped: each step guesses less, and the last version has nothing left to exit for. */
enum { DROPS_BEFORE_COLD_CODE = 12, DROPS_BEFORE_NO_EXITS = 20, LONGEST_LOOP_BACKOFF = 16 };
/* How long a waiting routine or loop goes on before it asks again. */
enum { CALLS_BETWEEN_ASKING = 32, TURNS_BETWEEN_ASKING = 128 };
/* Most of a larger routine would have had too few runs to learn from. In instructions. */
enum { LARGEST_HASTENED = 400 };

static bool is_paused;

static void install_finished(bool waits) {
  Job *job = worker_collect(waits);
  if (!job) return;
  Activity previous = sampler_begin_activity(ACTIVITY_COMPILER);
  for (; job; job = worker_collect(waits)) job_install(job);
  backend.seal();
  sampler_end_activity(previous);
}

bool jit_is_paused(void) { return is_paused; }

void jit_finish_jobs(void) { install_finished(true); }

void jit_set_paused(bool paused) {
  jit_finish_jobs();
  is_paused = paused;
}

void jit_discard_all(void) {
  worker_each_unit(unit_discard);
  code_space_each(unit_discard);
}

static Job *job_for(Routine *routine, const Frame *loop_frame, uintptr_t key) {
  const JitRecord *record = record_of(routine);
  Job *job = memory_allocate(sizeof(Job));
  *job = (Job){routine,
               loop_frame,
               key,
               .may_inline = pass_is_on("inline"),
               .may_remove_envs = pass_is_on("escape"),
               .may_remove_cells = record->dropped < DROPS_BEFORE_COLD_CODE,
               .may_hoist = !record->hoisting_failed,
               .compiles_cold_code = record->dropped >= DROPS_BEFORE_COLD_CODE,
               .never_exits = record->dropped >= DROPS_BEFORE_NO_EXITS};
  return job;
}

/* What it has inlined goes on being interpreted meanwhile, but will probably not need code of its own. */
static void hand_over(Job *job) {
  Routine *routine = job->routine, **inlined = job->inlined.items;
  uint32_t count = job->inlined.count, ticket = worker_submit(job);
  for (uint32_t i = 0; i < count; i++) inlined[i]->awaited_job = ticket;
  if (job->key == ENTRY_KEY) routine->awaited_job = ticket;
}

/* Printing a graph reads the heap, so dumps are made here too. */
static void start_job(Routine *routine, const Frame *loop_frame, uintptr_t key) {
  /* Passing this one over would have its callees compiled in its place. */
  if (worker_is_full() || worker_is_far_behind()) install_finished(true);

  Job *job = job_for(routine, loop_frame, key);
  job_build(job);
  if (!options.jit_wait && !options.jit_dump) {
    hand_over(job);
    return;
  }
  job_generate(job);
  jobs_finish(&job, 1);
  job_install(job);
  backend.seal();
}

static void compile(Routine *routine, const Frame *loop_frame, uintptr_t key) {
  Activity previous = sampler_begin_activity(ACTIVITY_COMPILER);
  start_job(routine, loop_frame, key);
  sampler_end_activity(previous);
}

static bool is_ever_compiled(const Routine *routine) {
  return options.jit && !cc_has_failed() && !routine->uses_binding && !(routine->jit && routine->jit->is_refused) &&
         !routine_is_excluded(routine);
}

/* Only a quick worker is ever waited for. */
static bool worker_is_overloaded(void) {
  return backend.is_quick ? worker_is_far_behind() && !pace_is_urgent() : worker_is_far_behind() || worker_is_full();
}

static bool must_wait(const Routine *routine) {
  return !backend.emit || is_paused || defining_builtins || trace_needs_interpreter() || worker_is_overloaded() ||
         !code_cache_has_room() || pace_is_too_soon_for(routine);
}

static Unit *unit_of(const Routine *routine, uintptr_t key) {
  return routine->jit ? (Unit *)table_get(&routine->jit->units, key) : NULL;
}

static bool can_be_entered(const Code *code) {
  return (code->kind == CODE_METHOD || code->kind == CODE_BLOCK) && code->parameters.count <= MOST_PARAMETERS;
}

/* Gives the method or block around `block` the chance to be compiled first, with the block and its iterator inlined.
 * That has failed if it is not called again before the block is next hot. */
static bool defers_to_outer(Routine *block) {
  Routine *outer = block->outer;
  if (!outer || options.jit_call_threshold < CALLS_BETWEEN_ASKING || record_of(block)->has_deferred) return false;
  block->jit->has_deferred = true;
  if (outer->is_compiled || outer->awaited_job || !can_be_entered(outer->code) ||
      outer->code->instructions.count > LARGEST_HASTENED)
    return false;
  record_hasten(outer);
  pace_exempt(outer);

  return true;
}

void jit_compile_entry(Routine *routine) {
  install_finished(false);
  Unit *unit = unit_of(routine, ENTRY_KEY);
  if (unit && unit->code) unit_wake(unit);
  if (routine->is_compiled || !is_ever_compiled(routine) || !can_be_entered(routine->code)) return;
  routine->countdown = (int32_t)min_int(options.jit_call_threshold, INT32_MAX);
  if (worker_holds(routine->awaited_job))
    routine->countdown = CALLS_BETWEEN_ASKING;
  else if (routine->awaited_job)
    routine->awaited_job = 0;
  else if (!pace_puts_off(routine) && !defers_to_outer(routine) && !must_wait(routine) &&
           !(pass_is_on("specialize") && specialize_on_self(routine)))
    compile(routine, NULL, ENTRY_KEY);
  if (routine->awaited_job) routine->countdown = CALLS_BETWEEN_ASKING;
}

Value jit_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context) {
  for (int i = PARAMETERS_IN_REGISTERS; i < routine->parameter_count; i++)
    jit_extra_parameters[i - PARAMETERS_IN_REGISTERS] = parameters[i];
  return backend.enter(routine, self, parameters, block, parent, context);
}

/* Code with no exits is dropped only by redefinitions. A loop that keeps making them waits twice as long each time. */
static bool is_backing_off(JitRecord *record) {
  uint32_t setbacks = (uint32_t)max_int((int64_t)record->dropped - DROPS_BEFORE_NO_EXITS, 0) + record->abandoned;
  if (!setbacks) return false;
  if (record->loop_waits--) return true;
  record->loop_waits = 1U << min_int(setbacks, LONGEST_LOOP_BACKOFF);
  return false;
}

/* A short loop is hot because its routine is called often, and then code for the loop alone would be wasted. So the
 * routine is first due to be compiled at its next call, and the loop only if that call does not come. */
static bool defers_to_entry(Routine *routine) {
  if (routine->is_compiled || routine->countdown == 1) return false;
  record_hasten(routine);
  pace_exempt(routine);

  return routine->countdown == 1 && vm.loop_threshold > TURNS_BETWEEN_ASKING && can_be_entered(routine->code);
}

/* Has the loop compiled if it should be. Returns how many turns it is to wait, or 0 if its code is there. */
static uint32_t consider_loop(Frame *frame, uintptr_t key) {
  Routine *routine = frame->routine;
  if (!is_ever_compiled(routine) || !pass_is_on("osr")) return vm.loop_threshold;
  install_finished(false);
  if (!unit_of(routine, key)) {
    if (worker_holds(routine->awaited_job) || pace_puts_off(routine)) return vm.loop_threshold;
    if (defers_to_entry(routine)) return TURNS_BETWEEN_ASKING;
    if (is_backing_off(record_of(routine)) || must_wait(routine)) return vm.loop_threshold;
    compile(routine, frame, key);
  }
  return unit_of(routine, key) && unit_of(routine, key)->code ? 0 : TURNS_BETWEEN_ASKING;
}

/* The compiled frame stands in for the interpreted one, which is out of the chain meanwhile. */
Value jit_run_loop(Frame *frame) {
  Counter *turns = &frame->routine->counters[frame->ip->b];
  uintptr_t key = frame->ip->x + FIRST_LOOP_KEY;
  uint32_t wait = consider_loop(frame, key);
  frame->ip = frame->routine->code->instructions.items + frame->ip->x;
  turns->taken = (uint16_t)max_int((int64_t)vm.loop_threshold - wait, 1);
  if (wait) return VALUE_UNDEF;
  Unit *unit = unit_of(frame->routine, key);
  unit_wake(unit);
  if (frame->routine->keeps_env && !frame->env) frame->env = env_new(frame, 0);
  vm.top = frame->record.previous;
  Value result = backend.enter(&(Routine){.entry = unit->code}, (Value)frame, NULL, NO_BLOCK, NULL, CONTEXT_PLAIN);
  vm.top = &frame->record;
  if (!value_has_type(result, TYPE_INTERNAL)) return result;
  if (unit->is_dropped) turns->taken = vm.loop_threshold - vm.loop_threshold / 4;
  resumption_run_in((const Resumption *)result, frame);
  return VALUE_UNDEF;
}
