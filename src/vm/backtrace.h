/* Capturing backtraces. The rest of the interface is in vm/caller.h. */
#ifndef VM_BACKTRACE_H
#define VM_BACKTRACE_H
#include "vm/routine.h"

/* Without the line for `raise` itself, and with a first one for `callee` unless that is NULL. */
Value backtrace_for_raise(Routine *callee);
#endif
