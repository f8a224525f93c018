/* The VM's own errors. The functions for raising in general are in object/upcalls.h. */
#ifndef VM_ERRORS_H
#define VM_ERRORS_H
#include "vm/routine.h"

/* Raises as if from the first line of `callee`, which has not been entered. */
NORETURN void raise_exception_in(Routine *callee, Value exception);
/* `reason` is what LocalJumpError#reason answers. */
NORETURN void raise_local_jump(const char *message, Symbol reason, Value exit_value);
NORETURN void raise_stack_overflow(void);

/* "wrong number of arguments (given 1, expected 2", for the caller to finish. */
Value arity_message(int given, int min, int max);
/* "unknown keywords: :a, :b" */
Value keywords_message(const char *adjective, Value keys);
/* Makes `$!` its cause, unless that is settled. */
void exception_note_cause(Value exception);
#endif
