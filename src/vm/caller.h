/* What a C method may ask about the Ruby code that called it, whichever tier that code is in.
 * "The caller" is the nearest Ruby frame that is not from lib/core. */
#ifndef VM_CALLER_H
#define VM_CALLER_H
#include "vm/routine.h"

/* NULL when no Ruby code is running. */
Routine *caller_routine(void);
int32_t caller_line(void);
Value caller_self(void);
/* The block of the method that the caller is in. */
Block caller_block(void);
/* The method that the caller is in, or NULL. */
Target *caller_target(void);

/* The Scope that `def` would use. With `in_body`, also whether the caller is directly in that Scope's body
 * (blocks and evals count, methods do not), which is when the Scope's visibility applies. */
Scope *caller_scope(bool *in_body);

/* False until a program makes one, so that nothing need look for the caller's before then. */
extern bool refinements_exist;
Value caller_refinements(void);
/* Puts them in force for the rest of the caller's code. */
void caller_set_refinements(Value refinements);
/* As a call written in the caller would look it up. */
static inline Target *caller_lookup(Class *class, Symbol name) {
  return method_lookup_with(class, name,
                            refinements_exist && name_is_refined(name) ? caller_refinements() : NO_REFINEMENTS);
}

/* An Env that holds the caller's named locals from now on, as a Binding needs. Slow for a compiled caller. */
Env *caller_env(void);
/* The same questions, of such an Env. Its self is slot 0; a slot that is VALUE_UNDEF reads as nil. */
Scope *env_scope(const Env *env, bool *in_body);
Target *env_target(const Env *env);

/* `$~` and `$_`, which belong to the caller's method and are shared with its blocks. */
typedef enum { SPECIAL_LAST_MATCH, SPECIAL_LAST_LINE } Special;
Value caller_special(Special which);
void caller_set_special(Special which, Value value);

/* `$!` */
Value current_exception(void);

/* The stack as it is now, less the `skip` innermost lines, in a raw form that is cheap to make: an object to
 * keep in a hidden variable. The running C method is the first line. `limit` may be -1 for all. */
Value backtrace_capture(int64_t skip, int64_t limit);
/* The same of any fiber. */
Value backtrace_capture_fiber(Value fiber, int64_t skip, int64_t limit);
bool value_is_backtrace(Value v);
int64_t backtrace_size(Value backtrace);

typedef struct {
  Value path, real_path; /* As in Code. */
  Value label;           /* "block in Foo#bar" */
  Symbol base_label;     /* "bar" */
  int32_t line;
} BacktraceLine;
BacktraceLine backtrace_line(Value backtrace, int64_t index);
#endif
