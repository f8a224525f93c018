/* All that the VM knows of the JIT. */
#ifndef VM_JIT_HOOKS_H
#define VM_JIT_HOOKS_H
#include "vm/frame.h"

/* The `entry` of a Routine that has no compiled code. */
extern const char jit_interpreter_stub[];

/* The routine's countdown has run out. Compiles it, or not, and sets the countdown again if it should be. */
void jit_compile_entry(Routine *routine);
/* As routine_run, for a routine that is compiled. */
Value jit_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context);
/* `frame` is at a LOOP that has turned often enough. Returns the frame's result if compiled code ran it to its
 * end; otherwise VALUE_UNDEF, and the frame is to be interpreted from its `ip`. */
Value jit_run_loop(Frame *frame);

/* One Ruby frame within a run of compiled ones. */
typedef struct {
  CompiledRecord *record;
  char *stack_pointer;
  struct Unit *unit;
  const struct Site *site;
  uint32_t depth;                 /* Of inlining: 0 is the physical frame's own. */
  const uint8_t *values, *caller; /* Where its values are described, and where its caller is. */
  Routine *routine;
  uint32_t pc;
  Target *native; /* The C method that the innermost is calling, if it called one directly. */
} CompiledFrame;

/* These go outward, and are false when there are no more. */
bool jit_first_frame(CompiledRecord *record, CompiledFrame *frame);
bool jit_next_frame(CompiledFrame *frame);

/* Fills in `copy`, but not its registers. Returns false if an Env or a block that it should have was optimised
 * away, and reads as none. */
bool jit_peek_frame(const CompiledFrame *frame, Frame *copy);
/* A shortcut for `$~`, which every match sets. Gives the parent of the record's innermost frame that is not the core
 * library's, or if it has none, its own Env. NULL if it takes a walk to find out. */
Env *jit_find_program_env(const CompiledRecord *record, bool *is_parent);
/* VALUE_UNDEF if it holds an object that was optimised away. */
Value jit_peek_register(const CompiledFrame *frame, uint32_t reg);
/* The interpreter's frame that will take over when the call that `frame` is waiting on ends. It may be changed,
 * with heap_note_write on `*owner` afterwards. */
Frame *jit_force_frame(const CompiledFrame *frame, void **owner);
/* Cuts the stack back to `frame`, hands it to the interpreter, and goes on unwinding from there. `is_news` if the
 * routine has just been found to need other code. */
NORETURN void jit_unwind_to(const CompiledFrame *frame, Value thrown, bool is_news);
/* These cut the stack back, and have `frame` run its handler; or have the call that it is waiting on, or the frame
 * itself, end with `value`. They return if there is no code for that. */
void jit_try_to_handle(const CompiledFrame *frame, Value thrown);
void jit_try_to_end_call(const CompiledFrame *frame, Value value);
void jit_try_to_end_frame(const CompiledFrame *frame, Value value);

/* For a crash's report: what this thread is compiling, and whose unit has `address`. NULL if there is none. */
const Routine *jit_routine_in_hand(void);
const Routine *jit_routine_at(const void *address);

/* Only under --jit-log-samples, and with the lock: a thread begins and ends, and waits without the lock. */
void sampler_enter_thread(void);
void sampler_leave_thread(void);
void sampler_will_let_go(void);
void sampler_did_take_back(void);

/* Invalidates all compiled code, running or not. */
void jit_discard_all(void);

/* Keeps alive the compiled code that a stack has return addresses in. */
void jit_mark_stack(const void *start, const void *end);
#endif
