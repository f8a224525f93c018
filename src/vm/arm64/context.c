/* The part of handling a signal that depends on the processor. */
#include "vm/machine.h"

#include <ucontext.h>

enum { FRAME_POINTER = 29, LINK_REGISTER = 30 };

char *machine_interrupted_stack(const void *context) { return (char *)((const ucontext_t *)context)->uc_mcontext.sp; }

const void *machine_interrupted_address(const void *context) {
  return (const void *)((const ucontext_t *)context)->uc_mcontext.pc;
}

void machine_redirect(void *context, char *stack, void (*function)(void)) {
  mcontext_t *registers = &((ucontext_t *)context)->uc_mcontext;
  registers->sp = (uintptr_t)stack / 16 * 16;
  registers->regs[FRAME_POINTER] = registers->regs[LINK_REGISTER] = 0; /* It has no caller. */
  registers->pc = (uintptr_t)function;
}
