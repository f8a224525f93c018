/* One compilation, from the decision to make it until its code is installed.
 *
 * Building and installing need the global lock. What lies between reads only the job, and may run on the worker. */
#ifndef JIT_JOB_H
#define JIT_JOB_H
#include "jit/backend.h"
#include "jit/sites.h"
#include "vm/frame.h"

typedef struct {
  Assumption *assumption;
  const char *breach; /* For the log: what it will mean if it breaks. NULL unless events are logged. */
} Dependency;

struct Job {
  Routine *routine;
  const Frame *loop_frame; /* For on-stack replacement: a frame at the LOOP to enter by. Only while building. */
  uintptr_t key;           /* In the routine's JitRecord. */
  bool may_inline, may_remove_envs, may_remove_cells, may_hoist;
  bool compiles_cold_code; /* Code that has never run is compiled too, rather than made an exit. */
  bool never_exits;        /* Wherever a guess could fail, the general case is compiled as well. */

  /* What building finds. */
  Arena arena, scratch;
  Graph graph;
  VECTOR(Dependency) dependencies;
  VECTOR(const void *) kept; /* Cells that must outlive the code, other than its constants. */
  VECTOR(const void *) payloads;
  VECTOR(Routine *) inlined;
  Unit *unit; /* It keeps all those alive, and has no code yet. */

  uint32_t number; /* The unit's. */

  const char *source; /* These two are the C back end's. */
  struct Library *library;
  MachineCode code;
  SiteTables tables;
  struct UnitMap *map; /* In the arena. Only for the sampler. */
  const char *refusal; /* Why there is no code. */
  uint64_t nanoseconds;
};

/* pipeline.c. Each does nothing once the job has a refusal. */
void job_build(Job *job);
void job_generate(Job *job);
/* Follows that, for as many as there are. */
void jobs_finish(Job *const *jobs, uint32_t count);
/* Logs the outcome, and frees the job. backend.seal must follow before any compiled code runs. */
void job_install(Job *job);

bool pass_is_on(const char *name);
#endif
