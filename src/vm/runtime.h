/* The functions behind the RUNTIME instruction: the parts of the language too rare or too large to be opcodes.
 * Both tiers call them. One that needs more of its frame than the Routine asks vm/caller.h. */
#ifndef VM_RUNTIME_H
#define VM_RUNTIME_H
#include "vm/routine.h"

typedef Value (*RuntimeHandler)(Routine *routine, const Value *arguments, uint32_t count);

/* Indexed by RuntimeFunction. */
extern const RuntimeHandler runtime_handlers[];
#endif
