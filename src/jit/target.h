/* What the rest of the JIT knows of the processor. */
#ifndef JIT_TARGET_H
#define JIT_TARGET_H
#include "jit/ir.h"

enum { MOST_C_ARGUMENTS = 6 };

typedef struct {
  const char *register_names[REGISTER_COUNT];
  uint32_t allocatable;           /* A bit for each register. The rest are the back end's own. */
  Location scratch;               /* A word register that a cycle of moves may go through. */
  Location result, double_result; /* The latter is also where a double argument goes. */
  Location c_arguments[MOST_C_ARGUMENTS];
  Location passed[PASSED_FIRST + PARAMETERS_IN_REGISTERS];
} TargetMachine;

extern const TargetMachine target;

/* A place in the code that the interpreter may take over from: an exit, or the return from a call. */
typedef struct {
  uint32_t return_offset;
  const Node *node;
} EmittedSite;

typedef struct {
  uint32_t offset, end; /* Of 32 bits that are relative to `end`. */
  uintptr_t address;
} Relocation;

/* Instructions that have one cause, and that have each run as often as `counter` says. */
typedef struct {
  uint32_t offset, size;
  uint32_t counter;
  Cause cause;
} Stretch;

typedef struct {
  uint32_t offset;       /* Of the code that adds 1 to it. */
  uint32_t plain_offset; /* Where what follows would be if nothing were counted. */
} EmittedCounter;

typedef struct {
  VECTOR(uint8_t) bytes;
  VECTOR(EmittedSite) sites; /* In order. */
  VECTOR(Relocation) relocations;
  VECTOR(Stretch) stretches; /* Of a profiled graph: all its instructions, in order, but for the counters' own. */
  VECTOR(EmittedCounter) counters;
  uint32_t code_size;  /* Constants follow the instructions. */
  uint32_t frame_size; /* Not counting the return address. */
} MachineCode;

/* The graph has had its registers allocated. */
MachineCode target_emit(Graph *graph);
/* Has the code count in `counts`, which has a place for each counter. Comes before target_install. */
void target_aim_counters(const MachineCode *code, uint64_t *counts);
/* Copies the code to where it will run. */
void target_install(const MachineCode *code, uint8_t *address);
/* Makes a call that returns to `address` deoptimise instead. */
void target_patch_return(uint8_t *address);
enum { PATCH_SIZE = 5 };

/* What an exit finds below its frame. */
typedef struct {
  uint64_t registers[REGISTER_COUNT];
  uint8_t *return_address;
} SavedRegisters;

/* Calls `routine->entry` under a new CompiledRecord. Parameters beyond the registers are in jit_extra_parameters. */
Value target_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context);
/* Drops all that is below the frame at `stack_pointer`, and deoptimises it with RESUME_THROWING. */
NORETURN void target_throw_into(char *stack_pointer, Value thrown);

/* Drops all that is below `stack_pointer`, and returns `value` from the call that was made with it. */
NORETURN void target_return_into(char *stack_pointer, Value value);

/* Reserved within reach of the engine's own code and data. */
enum { CODE_SPACE_SIZE = 256 * 1024 * 1024 };
extern uint8_t target_code_space[CODE_SPACE_SIZE];
#endif
