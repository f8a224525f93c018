/* Leaving frames early: exceptions, `break`, `return` from a block, and `throw`. One unwinder serves them
 * all, in every tier. What it carries is "thrown": an exception, or an internal object for a jump. */
#ifndef VM_UNWIND_H
#define VM_UNWIND_H
#include "object/upcalls.h"

typedef Value (*ProtectedFunction)(void *data);

/* Runs `body`. If anything unwinds out of it, returns VALUE_UNDEF and puts that in `thrown`, which the caller
 * passes to unwind() unless it is an exception that the caller means to rescue. */
Value protect(ProtectedFunction body, void *data, Value *thrown);
NORETURN void unwind(Value thrown);
static inline bool thrown_is_exception(Value thrown) { return !value_has_type(thrown, TYPE_INTERNAL); }

/* Kills `victim`, the running thread or fiber, with a jump that nothing on its stack is the target of. */
NORETURN void unwind_to_end(Value victim);
bool thrown_ends(Value thrown, Value victim);

/* Runs `body`, then `cleanup` however `body` was left. */
Value ensure(ProtectedFunction body, void (*cleanup)(void *data), void *data);
/* Runs `body`. If it raises a kind of `class`, returns VALUE_UNDEF and puts that in `exception`. */
Value rescue(ProtectedFunction body, void *data, Class *class, Value *exception);
/* Runs `body` with `$!` set to `exception`, as at_exit handlers are. */
Value with_current_exception(Value exception, ProtectedFunction body, void *data);

/* Kernel#catch and Kernel#throw. throw_tag returns only if nothing catches the tag. */
Value catch_tag(Value tag, Block block);
void throw_tag(Value tag, Value value);
#endif
