/* What a call instruction does, for the interpreter and for compiled code that could not do better.
 * `index` names the CallInfo and the CallSite; `operands` are the receiver, the arguments and the block. */
#ifndef VM_DISPATCH_H
#define VM_DISPATCH_H
#include "vm/binder.h"
#include "vm/call.h"
#include "vm/feedback.h"
#include "vm/interpreter.h"

static inline bool call_is_plain(const CallInfo *call) {
  return !(call->flags & (CALL_SPLAT | CALL_KEYWORD_HASH)) && !call->keyword_count;
}

/* Whether there is a method, and its visibility lets this call through whoever makes it. */
static inline bool call_is_always_allowed(const CallInfo *call, const Target *target) {
  return target->method && (target->visibility == VISIBILITY_PUBLIC || call->flags & CALL_ON_SELF);
}

static inline MissingReason call_refusal(const CallInfo *call, const Target *target) {
  if (!target->method && call->flags & CALL_LIKE_VARIABLE) return MISSING_VARIABLE_OR_METHOD;
  if (!target->method) return call->flags & CALL_ON_SELF ? MISSING_FUNCTION : MISSING_METHOD;
  return target->visibility == VISIBILITY_PRIVATE ? MISSING_PRIVATE : MISSING_PROTECTED;
}

static inline Block call_block_operand(const CallInfo *call, const Value *operands) {
  return call->flags & CALL_WITH_BLOCK ? (Block){operands[call->argument_count + 1]} : NO_BLOCK;
}

static inline bool native_accepts(const Method *method, int count) {
  if (method->fixed_arity >= 0) return count == method->fixed_arity;
  return count >= method->native->min && (method->native->max == ARITY_UNLIMITED || count <= method->native->max);
}

/* Raises ArgumentError unless native_accepts. */
Value call_native(Target *target, Value receiver, Args args, Block block);
/* `routine` may stand in for a Ruby method's own; otherwise it is NULL. */
Value call_with_arguments(Target *target, Routine *routine, Value receiver, const Arguments *arguments, Block block);
Value call_block_with_arguments(Block block, const Arguments *arguments, Block passed);
Value call_missing(Value receiver, Symbol name, const Arguments *arguments, Block block, MissingReason reason);

Value site_send_slowly(Routine *routine, uint32_t index, const Value *operands, Value self);
Value site_yield_slowly(Routine *routine, uint32_t index, const Value *operands);
/* `from` is the method that the `super` is in, or NULL. */
Value site_super(Routine *routine, uint32_t index, const Value *operands, Target *from);
Value site_allocate(Routine *routine, uint32_t index, Value class);

static inline bool target_is_class_new(const CallInfo *call, const Target *target) {
  return call_is_always_allowed(call, target) && target->method->kind == METHOD_NATIVE &&
         target->method->native->fn == class_new_instance;
}

static ALWAYS_INLINE Value site_send(Routine *routine, uint32_t index, const Value *operands, Value self) {
  CallEntry *entry = &routine->calls[index].first;
  if (LIKELY(call_entry_fits(entry, operands[0]))) {
    const CallInfo *call = &routine->code->calls.items[index];
    entry->count++;
    if (entry->path == PATH_RUBY)
      return routine_run(entry->routine, operands[0], operands + 1, call_block_operand(call, operands), NULL,
                         (Value)entry->target);
    if (entry->path == PATH_NATIVE)
      return call_native(entry->target, operands[0], (Args){operands + 1, call->argument_count, false},
                         call_block_operand(call, operands));
    Value read = entry->path == PATH_READER ? variable_site_try_get(entry->variable, operands[0]) : VALUE_UNDEF;
    if (read != VALUE_UNDEF) return read;
    entry->count--;
  }
  return site_send_slowly(routine, index, operands, self);
}

/* Whether a block that is not a lambda can take `count` arguments just as they are. */
static inline bool block_takes_as_given(const Parameters *parameters, int count) {
  return parameters->is_simple && parameters->required <= count && !(count == 1 && parameters->spreads_array);
}

static ALWAYS_INLINE Value site_yield(Routine *routine, uint32_t index, const Value *operands) {
  Block block = {operands[0]};
  const CallInfo *call = &routine->code->calls.items[index];
  if (LIKELY(block_is_literal(block) && call_is_plain(call))) {
    Routine *body = block_routine(block);
    if (LIKELY(block_takes_as_given(&body->code->parameters, call->argument_count))) {
      call_site_note_block(routine, &routine->calls[index], block);
      return routine_run(body, block_env(block)->slots[0], operands + 1, NO_BLOCK, block_env(block), CONTEXT_PLAIN);
    }
  }
  return site_yield_slowly(routine, index, operands);
}
#endif
