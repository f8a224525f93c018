/* What the VM needs of the processor. Each has a folder that defines these. */
#ifndef VM_MACHINE_H
#define VM_MACHINE_H
#include "base/base.h"

/* Saves the registers on the running stack and its pointer in `from`, and goes on with the stack `to`. */
void machine_switch_stack(void **from, void *to);
/* Lays out a new stack as if it had been parked just before calling `entry`. */
void *machine_prepare_stack(void *end, void (*entry)(void));

/* For a signal handler's third argument. */
char *machine_interrupted_stack(const void *context);
const void *machine_interrupted_address(const void *context);
/* When the handler returns, `function` is called on `stack` instead. It must not return. */
void machine_redirect(void *context, char *stack, void (*function)(void));
#endif
