#include "vm/dispatch.h"
#include "vm/counting.h"

#include "object/array.h"
#include "object/hash.h"
#include "object/string.h"
#include "vm/unused_block.h"

enum { STACK_ARGUMENTS = 16 };

static bool is_flagged_keywords(Value v) { return value_is_hash(v) && value_header(v)->flags & HASH_RUBY2_KEYWORDS; }

/* The arguments are copied, since the callee may change the array that they came from. */
static Args spread(CallSite *site, const CallInfo *call, const Value *operands, Value buffer[STACK_ARGUMENTS]) {
  Value array = operands[1];
  int64_t size = array_size(array);
  bool has_hash = call->flags & CALL_KEYWORD_HASH;
  bool flagged = !has_hash && call->flags & CALL_ENDS_IN_SPLAT && is_flagged_keywords(array_at(array, size - 1));
  site->splat_sizes |= 1 << (flagged ? IRREGULAR_SPLAT : min_int(size, IRREGULAR_SPLAT));
  Value *values = size < STACK_ARGUMENTS ? buffer : heap_allocate(SPACE_WORDS, (size_t)(size + 1) * sizeof(Value));
  for (int64_t i = 0; i < size; i++) values[i] = array_items(array)[i];
  if (has_hash) values[size++] = operands[2];
  return (Args){values, (int32_t)size, has_hash || flagged};
}

static Arguments arguments_of(Routine *routine, uint32_t index, const Value *operands, Value buffer[STACK_ARGUMENTS]) {
  const CallInfo *call = &routine->code->calls.items[index];
  Args args = {operands + 1, call->argument_count, (call->flags & CALL_KEYWORD_HASH) != 0};
  if (call->keyword_count)
    return (Arguments){args, routine->code->keyword_names.items + call->keyword_names, call->keyword_count, false};
  if (call->flags & CALL_SPLAT) args = spread(&routine->calls[index], call, operands, buffer);
  if (args.keywords && hash_size(args.values[args.count - 1]) == 0)
    return (Arguments){{args.values, args.count - 1, false}, .had_empty_keywords = call->flags & CALL_KEYWORD_HASH};
  if (args.keywords) routine->calls[index].has_had_keywords = true;
  return (Arguments){.args = args};
}

static bool is_allowed(const CallInfo *call, const Target *target, Value self) {
  if (call_is_always_allowed(call, target)) return true;
  return target->method && target->visibility == VISIBILITY_PROTECTED && value_is_kind_of(self, target->method->owner);
}

static Value read_attribute(const CallEntry *entry, Value object) {
  Value value = variable_site_try_get(entry->variable, object);
  return value != VALUE_UNDEF ? value
                              : variable_site_get_slowly(entry->variable, object, entry->target->method->variable);
}

static Value write_attribute(const CallEntry *entry, Value object, Value value) {
  if (!variable_site_try_set(entry->variable, object, value))
    variable_site_set_slowly(entry->variable, object, entry->target->method->variable, value);
  return value;
}

/* VALUE_UNDEF if it is left to the general `send`. */
static Value send_by_name(Routine *routine, const CallInfo *send, const CallEntry *entry, Value receiver,
                          const Arguments *arguments, Block block) {
  Args args = arguments->args;
  if (args.count == arguments->keyword_count || !value_is_symbol(args.values[0]) ||
      routine->scope->refinements != NO_REFINEMENTS) {
    entry->named->has_more = true;
    return VALUE_UNDEF;
  }
  CallInfo call = {symbol_value(args.values[0]), send->flags | CALL_ON_SELF, (uint16_t)(send->argument_count - 1),
                   .keyword_count = send->keyword_count};
  CallEntry *named = call_entry_named(routine, entry, &call);
  if (!named || !named->target->method) return VALUE_UNDEF;
  named->count++;
  if (named->path == PATH_READER) return read_attribute(named, receiver);
  if (named->path == PATH_WRITER) return write_attribute(named, receiver, args.values[1]);
  Arguments rest = arguments_without_first(arguments);
  return call_with_arguments(named->target, named->routine, receiver, &rest, block);
}

static Value send_generally(Routine *routine, uint32_t index, CallEntry *entry, const Value *operands, Value self) {
  const CallInfo *call = &routine->code->calls.items[index];
  Target *target = entry->target;
  Routine *callee = entry->path == PATH_GENERAL ? entry->routine : NULL;
  entry->count++;
  Value buffer[STACK_ARGUMENTS];
  Arguments arguments = arguments_of(routine, index, operands, buffer);
  Block block = call_block_operand(call, operands);
  if (!is_allowed(call, target, self))
    return call_missing(operands[0], call->name, &arguments, block, call_refusal(call, target));
  if (entry->path == PATH_PROTECTED_ACCESSOR)
    return call->argument_count ? write_attribute(entry, operands[0], operands[1]) : read_attribute(entry, operands[0]);
  if (target->method->kind == METHOD_CALL_PROC)
    call_site_note_block(routine, &routine->calls[index], (Block){operands[0]});
  Value result =
      entry->path == PATH_SEND ? send_by_name(routine, call, entry, operands[0], &arguments, block) : VALUE_UNDEF;
  return result != VALUE_UNDEF ? result : call_with_arguments(target, callee, operands[0], &arguments, block);
}

/* VALUE_UNDEF if the entry's path is the general one. */
static ALWAYS_INLINE Value follow_path(CallEntry *entry, const CallInfo *call, const Value *operands) {
  Block block = call_block_operand(call, operands);
  entry->count++;
  switch ((CallPath)entry->path) {
  case PATH_RUBY: return routine_run(entry->routine, operands[0], operands + 1, block, NULL, (Value)entry->target);
  case PATH_NATIVE:
    return call_native(entry->target, operands[0], (Args){operands + 1, call->argument_count, false}, block);
  case PATH_READER: return read_attribute(entry, operands[0]);
  case PATH_WRITER: return write_attribute(entry, operands[0], operands[1]);
  default: return VALUE_UNDEF;
  }
}

Value site_send_slowly(Routine *routine, uint32_t index, const Value *operands, Value self) {
  const CallInfo *call = &routine->code->calls.items[index];
  if (block_is_given(call_block_operand(call, operands))) unused_block_check(routine, index, operands[0]);
  CallEntry scratch, *entry = call_site_entry(routine, &routine->calls[index], call, operands[0], &scratch);
  return entry->path == PATH_GENERAL || entry->path > PATH_WRITER
             ? send_generally(routine, index, entry, operands, self)
             : follow_path(entry, call, operands);
}

/* A yield to `&:name` is a send of that name to its first argument, and is cached as one. */
static Value yield_to_symbol(Routine *routine, CallSite *site, const CallInfo *yield, const Value *operands) {
  if (!call_is_plain(yield) || !yield->argument_count || routine->scope->refinements != NO_REFINEMENTS)
    return VALUE_UNDEF;
  CallInfo call = {symbol_value(operands[0]), .argument_count = yield->argument_count - 1};
  CallEntry scratch;
  count_send(site, operands[1]);
  return follow_path(call_site_entry(routine, site, &call, operands[1], &scratch), &call, operands + 1);
}

Value site_yield_slowly(Routine *routine, uint32_t index, const Value *operands) {
  Value buffer[STACK_ARGUMENTS];
  Block block = {operands[0]};
  CallSite *site = &routine->calls[index];
  call_site_note_block(routine, site, block);
  Value result = site->block_form == FORM_SYMBOL
                     ? yield_to_symbol(routine, site, &routine->code->calls.items[index], operands)
                     : VALUE_UNDEF;
  if (result != VALUE_UNDEF) return result;
  Arguments arguments = arguments_of(routine, index, operands, buffer);
  return call_block_with_arguments(block, &arguments, NO_BLOCK);
}

static void check_super(const CallInfo *call, const Target *from, Value self) {
  if (!from) raise_error(classes.runtime_error, "super called outside of method");
  if (call->flags & CALL_IMPLICIT_SUPER && from->method->kind == METHOD_PROC)
    raise_error(classes.runtime_error,
                "implicit argument passing of super from method defined by define_method() is not "
                "supported. Specify all arguments explicitly.");
  if (class_of(self) != from->receiver_class && !value_is_kind_of(self, from->holder))
    raise_error(classes.type_error, "self has wrong type to call super in this context: %s (expected %s)",
                string_bytes(class_display_name(real_class_of(self))),
                string_bytes(class_display_name(from->method->owner)));
}

Value site_super(Routine *routine, uint32_t index, const Value *operands, Target *from) {
  const CallInfo *call = &routine->code->calls.items[index];
  CallSite *site = &routine->calls[index];
  check_super(call, from, operands[0]);
  if (site->from == from && !site->first.target->current.broken) {
    count(COUNTER_METHOD_CACHE_HITS);
  } else {
    count(COUNTER_METHOD_CACHE_MISSES);
    site->is_megamorphic |= site->from && site->from != from && !site->from->current.broken;
    site->first.target = method_lookup_super(from, routine->scope->refinements);
    site->from = from;
    heap_note_write(routine);
  }
  Target *target = site->first.target;
  Value buffer[STACK_ARGUMENTS];
  Arguments arguments = arguments_of(routine, index, operands, buffer);
  Block block = call_block_operand(call, operands);
  if (!target->method) return call_missing(operands[0], target->name, &arguments, block, MISSING_SUPER);
  return call_with_arguments(target, NULL, operands[0], &arguments, block);
}

Value site_allocate(Routine *routine, uint32_t index, Value class) {
  const CallInfo *call = &routine->code->calls.items[index];
  CallEntry scratch, *entry = &routine->calls[index].first;
  if (!call_entry_fits(entry, class)) entry = call_site_entry(routine, &routine->calls[index], call, class, &scratch);
  entry->count++;
  return target_is_class_new(call, entry->target) ? allocate_instance(as_class(class)) : VALUE_FALSE;
}
