/* The frames of emitted C, and the ways into and out of them.
 *
 * A frame is a local array: a FrameHead, the outgoing area, and the slots. Nothing is known of where the compiler puts
 * it or what it keeps in registers, so the code itself stores its caller and its site, gives an exit the registers
 * that it needs, and looks at its unit's `is_invalid` after each call. A site's address is that of its function, plus
 * its number. */
#ifndef JIT_CC_FRAMES_H
#define JIT_CC_FRAMES_H
#include <setjmp.h>

#include "jit/backend.h"

/* How a call that `may_land` has ended. */
typedef enum { CALL_RETURNED, CALL_ENDED_FRAME, CALL_THREW } CallEnding;

enum { PARAMETERS_AS_ARGUMENTS = 2 };

typedef struct {
  /* What a call of compiled code passes besides its C arguments. */
  Value block, parent, parameters[PARAMETERS_IN_REGISTERS - PARAMETERS_AS_ARGUMENTS];
  uint64_t ending; /* A CallEnding. */
  struct Landing *landing;
  char *caller;
  const uint8_t *site;
} FrameHead;

/* A unit's function, and any Routine's `entry`. No more than this goes in registers on every processor. */
typedef Value CompiledFunction(char *caller, Routine *routine, Value self, Value context, Value first, Value second);

/* Where jit_interpreter_stub goes. */
CompiledFunction cc_interpret;

/* These are for emitted code. Each that leaves the frame gives what the frame is to return. */

/* The bits of the registers in `mask` follow, in order. */
Value cc_exit(char *stack_pointer, const uint8_t *site, uint64_t mask, ...);
/* After a call, when the unit is invalid or the ending is not CALL_RETURNED. */
Value cc_leave(char *stack_pointer, Value result, uint64_t ending);
/* Calls `function` so that the unwinder can come back to here, and sets the frame's ending. */
Value cc_call_with_landing(Value a, Value b, Value c, Value d, Value e, Value f, char *stack_pointer,
                           Value (*function)(Value, Value, Value, Value, Value, Value));

/* As in a Backend. */
Value cc_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context);
NORETURN void cc_return_into(char *stack_pointer, Value value);
NORETURN void cc_return_from(char *stack_pointer, Value value);
NORETURN void cc_throw_into(char *stack_pointer, Value thrown);
#endif
