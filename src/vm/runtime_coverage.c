/* The counting that bytecode/coverage.h compiles into a source that is being measured. */
#include "bytecode/coverage.h"
#include "core/proc/proc.h"
#include "vm/caller.h"
#include "vm/runtime_handlers.h"

HANDLER(count) {
  Value counts = arguments[0], log = arguments[2];
  int64_t index = fixnum_value(arguments[1]);
  Value before = array_at(counts, index);
  if (!coverage_is_counting || !value_is_fixnum(before)) return VALUE_NIL;
  array_put(counts, index, value_from_int(fixnum_value(before) + 1));
  if (before == value_from_int(0) && !value_is_nil(log)) array_push(log, value_from_int(index + 1));
  return VALUE_NIL;
}

/* A block counts only when it runs as a method's body. */
HANDLER(count_call) {
  const Target *target = coverage_is_counting ? caller_target() : NULL;
  const Routine *body = target ? method_routine(target->method) : NULL;
  if (!body || body->code != routine->code) return VALUE_NIL;
  Value *calls = hash_slot(arguments[0], (Value)target->method, value_from_int(0));
  *calls = value_from_int(fixnum_value(*calls) + 1);
  return VALUE_NIL;
}
