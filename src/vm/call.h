/* Calling methods, blocks and whole scopes from C. call_method itself is in object/upcalls.h. */
#ifndef VM_CALL_H
#define VM_CALL_H
#include "object/upcalls.h"
#include "vm/routine.h"

/* `target` has a method. */
Value call_target(Target *target, Value receiver, Args args, Block block);
/* As a call with an explicit receiver from an unrelated object: `public_send`. */
Value call_public(Value receiver, Symbol name, Args args, Block block);
Value call_if_public(Target *target, Value receiver, Args args, Block block);
/* VALUE_UNDEF if the receiver does not respond, by the rules of implicit conversions such as `to_ary`. */
Value call_if_responds(Value receiver, Symbol name, Args args);
/* Asks `respond_to?`, or does what the built-in one would. */
bool responds_to(Value receiver, Symbol name, bool include_private);
/* Whether `name` on `receiver` is still the core library's. */
bool method_is_builtin(Value receiver, Symbol name);

/* Why the call that is now in `method_missing` got there. */
typedef enum {
  MISSING_METHOD,
  MISSING_FUNCTION, /* The same, where a private method would have done. */
  MISSING_VARIABLE_OR_METHOD,
  MISSING_PRIVATE,
  MISSING_PROTECTED,
  MISSING_SUPER
} MissingReason;
extern MissingReason missing_reason;
/* Defined by the core library: what BasicObject#method_missing does. */
NORETURN void raise_missing_method(Value receiver, Symbol name, Args args, MissingReason reason);

/* `passed` is the block that the block receives. Raises LocalJumpError if `block` is not given. */
Value call_block(Block block, Args args, Block passed);
static inline Value yield0(Block block) { return call_block(block, NO_ARGS, NO_BLOCK); }
static inline Value yield1(Block block, Value a) { return call_block(block, ARGS(a), NO_BLOCK); }
static inline Value yield2(Block block, Value a, Value b) { return call_block(block, ARGS(a, b), NO_BLOCK); }

/* instance_exec when `definee` is NULL, class_exec otherwise. */
Value call_block_under(Block block, Value self, Class *definee, Args args);

/* As class_exec, and the calls in the block see the refinements of `scope`. */
Value call_block_in_scope(Block literal, Value self, Scope *scope);

/* Runs a file, a class body or an eval. Only an eval has a `parent`: the Env that it runs inside. */
Value run_routine(Routine *routine, Value self, Env *parent);

/* What `&value` passes. Raises TypeError. */
Block block_from_value(Value value);
/* What `*value` spreads, and what a multiple assignment takes apart: `value` itself if it is an Array. */
Value splat_to_array(Value value);
Value destructure_to_array(Value value);

/* Raises TypeError if the class has no allocator. */
Value allocate_instance(Class *class);
/* Class#new. Its row must name this function, which is how ALLOCATE knows it. */
Value class_new_instance(Value class, Args args, Block block);

/* ArgumentError: "wrong number of arguments". `max` may be ARITY_UNLIMITED. */
NORETURN void raise_arity(int given, int min, int max);

/* For C methods. Takes the keywords off `args`, and puts the value of each of `names` (which ends with NULL)
 * in `values`, or VALUE_UNDEF. Raises ArgumentError for any other keyword. */
void take_keywords(Args *args, const char *const *names, Value *values);
#endif
