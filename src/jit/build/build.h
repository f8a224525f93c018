/* Building SSA from bytecode and feedback, inlining on the way. */
#ifndef JIT_BUILD_BUILD_H
#define JIT_BUILD_BUILD_H
#include "jit/ir.h"
#include "vm/frame.h"

/* What to compile, and what the result turns out to rest on. */
typedef struct {
  Routine *routine;
  const Frame *loop_frame; /* For on-stack replacement: a frame at the LOOP to enter by. Otherwise NULL. */
  bool may_inline, may_remove_envs;
  bool compiles_cold_code; /* Code that has never run is compiled too, rather than made an exit. */
  bool never_exits;        /* Wherever a guess could fail, the general case is compiled as well. */
  bool may_hoist, is_profiled;
  FILE *log; /* For inlining decisions, or NULL. */
  VECTOR(Assumption *) assumptions;
  VECTOR(const void *) kept; /* Cells that must outlive the code, other than its constants. */
  VECTOR(const void *) payloads;
  const char *refusal; /* Why there is no graph. */
} Job;

/* False if it is refused. */
bool graph_build(Graph *graph, Job *job, Arena *arena);
#endif
