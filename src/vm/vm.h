/* Starting the VM, and interrupting it. */
#ifndef VM_VM_H
#define VM_VM_H
#include "object/value.h"

/* Sets up the heap, the built-in classes, the main fiber and the JIT. `stack_end` is the address of a local
 * of main(), which must hold no Values itself. Afterwards the core library can be defined. */
void vm_init(void *stack_end);

/* The top-level self. */
extern Value main_object;

/* Has `handler` run at the next poll, where it may run Ruby code and raise. Safe in a signal handler. */
void vm_request_interrupt(void (*handler)(void));
/* Polls. For C code that waits or loops for long. */
void vm_poll(void);
/* For C code that recurses through a program's data, where shared parts can make the walk exponentially long. */
void check_stack_and_poll(void);
#endif
