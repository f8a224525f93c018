/* What a back end tells the register allocator, and what it makes. */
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

/* Where a node's code begins. The C back end has these only for calls, and their offsets are only numbers. */
typedef struct {
  uint32_t offset;
  Cause cause;
  const Node *node;
} EmittedNode;

typedef struct {
  VECTOR(uint8_t) bytes;
  VECTOR(EmittedSite) sites; /* In order. */
  VECTOR(Relocation) relocations;
  VECTOR(Stretch) stretches; /* Of a profiled graph: all its instructions, in order, but for the counters' own. */
  VECTOR(EmittedCounter) counters;
  VECTOR(EmittedNode) nodes; /* Under --jit-log-samples, in order. */
  uint32_t code_size;        /* Constants follow the instructions. */
  uint32_t frame_size;       /* Not counting the return address. */
} MachineCode;
#endif
