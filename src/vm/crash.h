/* What is printed when Rutile or a C extension faults, before the signal kills the process. */
#ifndef VM_CRASH_H
#define VM_CRASH_H
#include "base/base.h"

/* Has the fatal signals other than SIGSEGV, which vm/stack.c sees first, give a report. */
void crashes_init(void);
/* For a signal handler, with its first and third arguments. */
void crash(int number, const void *context);
#endif
