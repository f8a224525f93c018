/* Running each kind of method and block, given its arguments. */
#include "vm/call.h"
#include "vm/unused_block.h"

#include "core/core.h"
#include "vm/caller.h"
#include "vm/dispatch.h"
#include "vm/errors.h"
#include "vm/trace.h"

MissingReason missing_reason;

static Value bind_and_run(Routine *routine, Value self, const Arguments *arguments, Block block, Env *parent,
                          Value context) {
  const Parameters *parameters = &routine->code->parameters;
  Args args = arguments->args;
  bool strict = context_is_lambda(context);
  if (!args.keywords && !arguments->keyword_count &&
      (strict ? parameters_match(parameters, args.count) : block_takes_as_given(parameters, args.count)))
    return routine_run(routine, self, args.values, block, parent, context);
  Value bound[parameters->count + 1];
  bind_arguments(routine, arguments, strict, bound);
  return routine_run(routine, self, bound, block, parent, context);
}

static NORETURN void raise_native_arity(const Method *method, int given) {
  if (method->fixed_arity >= 0) raise_arity(given, method->fixed_arity, method->fixed_arity);
  raise_arity(given, method->native->min, method->native->max);
}

Value call_native(Target *target, Value receiver, Args args, Block block) {
  const Method *method = target->method;
  const MethodDef *row = method->native;
  NativeRecord record = {{vm.top, RECORD_NATIVE}, target};
  vm.top = &record.record;
  if (UNLIKELY(!native_accepts(method, args.count))) raise_native_arity(method, args.count);
  if (UNLIKELY(vm.traced_events)) trace_native(EVENT_C_CALL, target, receiver, VALUE_UNDEF);
  Value result;
  switch (method->fixed_arity) {
  case 0: result = row->fn0(receiver); break;
  case 1: result = row->fn1(receiver, args.values[0]); break;
  case 2: result = row->fn2(receiver, args.values[0], args.values[1]); break;
  case 3: result = row->fn3(receiver, args.values[0], args.values[1], args.values[2]); break;
  default: result = row->fn(receiver, args, block);
  }
  if (UNLIKELY(vm.traced_events)) trace_native(EVENT_C_RETURN, target, receiver, result);
  vm.top = record.record.previous;
  return result;
}

typedef struct {
  Value values[8];
} ArgumentRoom;

static Args copy_with_keywords(const Arguments *arguments, ArgumentRoom *room) {
  Args args = arguments->args;
  int32_t positional_count = args.count - (args.keywords ? 1 : arguments->keyword_count);
  Value keywords = args.keywords ? hash_copy(args.values[positional_count]) : arguments_keywords(arguments);
  size_t size = (size_t)(positional_count + 1) * sizeof(Value);
  Value *values = size <= sizeof room->values ? room->values : heap_allocate(SPACE_WORDS, size);
  for (int32_t i = 0; i < positional_count; i++) values[i] = args.values[i];
  values[positional_count] = keywords;
  return (Args){values, positional_count + 1, true};
}

/* For callees written in C, which may keep the last argument without knowing that it was keywords. */
static Args with_own_keywords(const Arguments *arguments, ArgumentRoom *room) {
  return LIKELY(!arguments->args.keywords && !arguments->keyword_count) ? arguments->args
                                                                        : copy_with_keywords(arguments, room);
}

static Value call_found(Target *target, Value receiver, const Arguments *arguments, Block block) {
  if (UNLIKELY(!target->method)) return call_missing(receiver, target->name, arguments, block, MISSING_FUNCTION);
  return call_with_arguments(target, NULL, receiver, arguments, block);
}

static Value call_send(Value receiver, const Arguments *arguments, Block block) {
  if (arguments->args.count == arguments->keyword_count) raise_error(classes.argument_error, "no method name given");
  Value name = arguments->args.values[0];
  Arguments rest = arguments_without_first(arguments);
  return call_found(caller_lookup(class_of(receiver), value_is_symbol(name) ? symbol_value(name) : value_to_name(name)),
                    receiver, &rest, block);
}

static NOINLINE Value call_symbol(Symbol name, const Arguments *arguments, Block passed) {
  ArgumentRoom room;
  Args args = with_own_keywords(arguments, &room);
  if (!args.count) raise_error(classes.argument_error, "no receiver given");
  return call_public(args.values[0], name, args_drop(args, 1), passed);
}

static NOINLINE Value call_function(const Proc *proc, const Arguments *arguments, Block passed) {
  ArgumentRoom room;
  return proc->function(proc->data, with_own_keywords(arguments, &room), passed);
}

/* `self` is VALUE_UNDEF for the block's own, and `context` is CONTEXT_PLAIN for its usual one. */
static Value run_block(Block block, Value self, Value context, const Arguments *arguments, Block passed) {
  if (value_is_symbol(block.word)) return call_symbol(symbol_value(block.word), arguments, passed);
  if (!block_is_literal(block)) {
    if (!block_is_given(block)) raise_local_jump("no block given (yield)", SYM("noreason"), VALUE_NIL);
    const Proc *proc = as_proc(block.word);
    check_stack();
    if (proc->function) return call_function(proc, arguments, passed);
    if (context == CONTEXT_PLAIN && proc_is_lambda(block.word)) context = CONTEXT_LAMBDA;
    return run_block(proc->body, self, context, arguments, passed);
  }
  Env *parent = block_env(block);
  return bind_and_run(block_routine(block), self == VALUE_UNDEF ? parent->slots[0] : self, arguments, passed, parent,
                      context);
}

Value call_block_with_arguments(Block block, const Arguments *arguments, Block passed) {
  return run_block(block, VALUE_UNDEF, CONTEXT_PLAIN, arguments, passed);
}

static Value call_accessor(const Method *method, Value receiver, Args args) {
  int arity = method->kind == METHOD_WRITER;
  if (args.count != arity) raise_arity(args.count, arity, arity);
  if (method->kind == METHOD_READER) return variable_get(receiver, method->variable);
  check_not_frozen(receiver);
  variable_set(receiver, method->variable, args.values[0]);
  return args.values[0];
}

/* Apart, so that other calls do not carry the room for its arguments. */
static NOINLINE Value call_in_c(Target *target, Value receiver, const Arguments *arguments, Block block) {
  ArgumentRoom room;
  Args args = with_own_keywords(arguments, &room);
  if (target->method->kind != METHOD_NATIVE) return call_accessor(target->method, receiver, args);
  check_stack();
  return call_native(target, receiver, args, block);
}

Value call_with_arguments(Target *target, Routine *routine, Value receiver, const Arguments *arguments, Block block) {
  const Method *method = target->method;
  switch (method->kind) {
  case METHOD_RUBY:
    return bind_and_run(routine ? routine : target->routine, receiver, arguments, block, NULL, (Value)target);
  case METHOD_NATIVE:
  case METHOD_READER:
  case METHOD_WRITER: return call_in_c(target, receiver, arguments, block);
  case METHOD_PROC: return run_block((Block){method->proc}, receiver, (Value)target, arguments, block);
  case METHOD_SEND: return call_send(receiver, arguments, block);
  case METHOD_CALL_PROC: return call_block_with_arguments((Block){receiver}, arguments, block);
  default: panic("a Target has a method that cannot be called");
  }
}

Value call_missing(Value receiver, Symbol name, const Arguments *arguments, Block block, MissingReason reason) {
  Target *target = method_lookup_for(receiver, SYM("method_missing"));
  if (!target->method || (target->method->is_builtin && target->method->owner == classes.basic_object))
    raise_missing_method(receiver, name, with_own_keywords(arguments, &(ArgumentRoom){0}), reason);
  Value all = array_with_capacity(arguments->args.count + 1);
  array_push(all, value_from_symbol(name));
  array_append_values(all, arguments->args.values, arguments->args.count);
  Arguments named = *arguments;
  named.args = (Args){array_items(all), arguments->args.count + 1, arguments->args.keywords};
  missing_reason = reason;
  return call_with_arguments(target, NULL, receiver, &named, block);
}

Value call_target(Target *target, Value receiver, Args args, Block block) {
  const Method *method = target->method;
  if (target->routine && target->routine->exact_arity == args.count && !args.keywords)
    return routine_run(target->routine, receiver, args.values, block, NULL, (Value)target);
  if (method->kind == METHOD_NATIVE && !args.keywords && (uintptr_t)__builtin_frame_address(0) >= vm.true_stack_limit)
    return call_native(target, receiver, args, block);
  return call_with_arguments(target, NULL, receiver, &(Arguments){.args = args}, block);
}

Value call_method(Value receiver, Symbol name, Args args, Block block) {
  Target *target = method_lookup_for(receiver, name);
  return LIKELY(target->method) ? call_target(target, receiver, args, block)
                                : call_found(target, receiver, &(Arguments){.args = args}, block);
}

Value call_public(Value receiver, Symbol name, Args args, Block block) {
  return call_if_public(method_lookup_for(receiver, name), receiver, args, block);
}

Value call_if_public(Target *target, Value receiver, Args args, Block block) {
  if (target->method && target->visibility == VISIBILITY_PUBLIC) return call_target(target, receiver, args, block);
  MissingReason reason = !target->method                            ? MISSING_METHOD
                         : target->visibility == VISIBILITY_PRIVATE ? MISSING_PRIVATE
                                                                    : MISSING_PROTECTED;
  return call_missing(receiver, target->name, &(Arguments){.args = args}, block, reason);
}

Value call_block(Block block, Args args, Block passed) {
  if (block_is_literal(block) && !args.keywords &&
      block_takes_as_given(&block_routine(block)->code->parameters, args.count))
    return routine_run(block_routine(block), block_env(block)->slots[0], args.values, passed, block_env(block),
                       CONTEXT_PLAIN);
  return call_block_with_arguments(block, &(Arguments){.args = args}, passed);
}

Value call_block_under(Block block, Value self, Class *definee, Args args) {
  bool is_proc = !block_is_literal(block) && value_is_proc(block.word);
  Block body = is_proc ? as_proc(block.word)->body : block;
  if (!block_is_literal(body)) return call_block(block, args, NO_BLOCK);
  Scope *outer = env_scope(block_env(body), NULL);
  Scope *scope = definee ? scope_new(outer, definee) : scope_for_instance(outer, self);
  scope->only_defines = true;
  scope->runs_lambda = is_proc && proc_is_lambda(block.word);
  return run_block(body, self, (Value)scope, &(Arguments){.args = args}, NO_BLOCK);
}

Value call_block_in_scope(Block literal, Value self, Scope *scope) {
  return bind_and_run(routine_in_scope(block_routine(literal), scope), self, &(Arguments){0}, NO_BLOCK,
                      block_env(literal), (Value)scope);
}

Value run_routine(Routine *routine, Value self, Env *parent) {
  unused_block_note_file(routine->code);
  return routine_run(routine, self, NULL, NO_BLOCK, parent, CONTEXT_PLAIN);
}

Value allocate_instance(Class *class) {
  if (LIKELY(class->allocator)) return class->allocator(class);
  if (class->is_singleton) raise_error(classes.type_error, "can't create instance of singleton class");
  raise_error(classes.type_error, "allocator undefined for %s", string_bytes(class_display_name(class)));
}

Value class_new_instance(Value class, Args args, Block block) {
  Value instance = allocate_instance(as_class(class));
  call_method(instance, SYM("initialize"), args, block);
  return instance;
}
