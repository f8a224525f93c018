/* The part of handling a signal that depends on the processor. */
#include "vm/machine.h"

#include <ucontext.h>

char *machine_interrupted_stack(const void *context) {
  return (char *)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RSP];
}

const void *machine_interrupted_address(const void *context) {
  return (const void *)((const ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
}

void machine_redirect(void *context, char *stack, void (*function)(void)) {
  greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
  registers[REG_RSP] = (greg_t)((uintptr_t)stack / 16 * 16 - sizeof(void *)); /* As a call would leave it. */
  registers[REG_RIP] = (greg_t)function;
}
