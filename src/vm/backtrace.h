/* Capturing backtraces. The rest of the interface is in vm/caller.h. */
#ifndef VM_BACKTRACE_H
#define VM_BACKTRACE_H
#include "vm/routine.h"

/* Without the line for `raise` itself, and with a first one for `callee` unless that is NULL. The same walk finds
 * current_exception, for `handled`. */
Value backtrace_for_raise(Routine *callee, Value *handled);

/* What a line was made from: a core method, or else the program's own routine. */
typedef struct {
  const Method *core_method;
  const Routine *routine;
} BacktraceSource;
BacktraceSource backtrace_source(Value backtrace, int64_t index);
/* Prism's id for the node that a line was running, or -1. */
int64_t backtrace_node_id(Value backtrace, int64_t index);
#endif
