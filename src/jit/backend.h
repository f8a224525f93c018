/* A back end turns lowered IR into code that runs, and holds no Ruby semantics. There are two: the processor's own, if
 * Rutile has one for it, and the system's C compiler.
 *
 * Both lay a frame out alike. Its `stack_pointer` is the address of its outgoing area, which its slots follow, and the
 * word below is the address of the site that it waits at. So one set of side tables, and one reader, serve both. */
#ifndef JIT_BACKEND_H
#define JIT_BACKEND_H
#include "jit/unit.h"

typedef struct Job Job;
enum { MOST_JOBS = 256 };

typedef struct {
  TargetMachine machine;
  bool links_frames; /* The second word below a stack pointer is the caller's. Otherwise frames adjoin. */
  /* How far the worker may fall behind, and whether it is quick enough that the program then waits for it. */
  uint32_t most_jobs, most_waiting_nodes;
  bool is_quick;

  void (*start)(void); /* Comes before any other, unless the JIT is off. */

  /* These two may run on the worker. The graph has had its registers allocated. */
  void (*emit)(Job *job);
  /* If there is one, it takes emitted jobs in batches, and gives each its code or a refusal. */
  void (*finish)(Job *const *jobs, uint32_t count);

  /* Has the code count in `counts`, which has a place for each counter. NULL if it cannot count its instructions. */
  void (*aim_counters)(const MachineCode *code, uint64_t *counts);
  /* For the sampler, where frames adjoin: how much of its frame a unit has at `address`; and how many words it may have
   * pushed besides, as it does for a quiet call. */
  uint32_t (*frame_size_at)(const Unit *unit, const uint8_t *address);
  uint32_t most_pushed_words;

  /* Gives the job's unit its `code`, and adds it to the code space. False if the system gives no memory for it. */
  bool (*install)(const Job *job);
  /* Must follow that before any compiled code runs. */
  void (*seal)(void);
  /* The unit has `is_invalid` set. Each of its frames is to deoptimise when the call that it waits on returns. */
  void (*invalidate)(const Unit *unit);
  /* The unit is dead, whether it was installed or not. */
  void (*release)(const Unit *unit);

  /* Calls `routine->entry` under a new CompiledRecord. Parameters beyond the registers are in jit_extra_parameters. */
  Value (*enter)(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context);
  /* These drop all that is below a frame that `may_land`. Then the call that it waits on returns `value`; or the frame
   * itself does; or it is deoptimised with RESUME_THROWING. */
  NORETURN void (*return_into)(char *stack_pointer, Value value);
  NORETURN void (*return_from)(char *stack_pointer, Value value);
  NORETURN void (*throw_into)(char *stack_pointer, Value thrown);
} Backend;

/* The one in use: zeroed until jit_start. */
extern Backend backend;
/* Each processor's folder defines this, as NULL if it has none. */
extern const Backend *const native_backend;

static inline const uint8_t *frame_site_address(const char *stack_pointer) {
  return ((const uint8_t *const *)stack_pointer)[-1];
}

/* The stack pointer of the frame's caller, or its record's `outermost`. */
static inline char *frame_caller(char *stack_pointer, const Unit *unit) {
  return backend.links_frames ? ((char **)stack_pointer)[-2] : stack_pointer + unit->frame_size + sizeof(void *);
}
#endif
