/* Asking whether an object responds, and the conversions that the language itself makes on the answer. */
#include "core/kernel/kernel.h"
#include "vm/caller.h"
#include "vm/unwind.h"

bool method_is_builtin(Value receiver, Symbol name) {
  const Method *method = method_lookup_for(receiver, name)->method;
  return method && method->is_builtin;
}

/* NULL unless the program has its own. */
static Target *overridden(Value receiver, Symbol name) {
  Target *target = method_lookup_for(receiver, name);
  bool is_default = !target->method || (target->method->is_builtin && (target->method->owner == classes.kernel ||
                                                                       target->method->owner == classes.basic_object));
  return is_default ? NULL : target;
}

static bool ask(Target *question, Value receiver, Symbol name, bool include_private) {
  const Method *method = question->method;
  bool takes_only_name = method->kind == METHOD_RUBY && method->routine->code->parameters.count == 1 &&
                         !method->routine->code->parameters.has_rest;
  Args args = ARGS(value_from_symbol(name), value_from_bool(include_private));
  if (symbol_equal(question->name, SYM("respond_to?")) && (takes_only_name || !include_private)) args.count = 1;
  return value_is_truthy(call_target(question, receiver, args, NO_BLOCK));
}

bool responds_to(Value receiver, Symbol name, bool include_private) {
  Target *question = overridden(receiver, SYM("respond_to?"));
  if (question) return ask(question, receiver, name, include_private);
  const Target *target = method_lookup_for(receiver, name);
  if (target->method && (include_private || target->visibility == VISIBILITY_PUBLIC))
    return method_is_supported(target->method);
  question = overridden(receiver, SYM("respond_to_missing?"));
  return question && ask(question, receiver, name, include_private);
}

typedef struct {
  Value receiver;
  Symbol name;
  Args args;
} Attempt;

static Value attempt_call(void *data) {
  const Attempt *attempt = data;
  return call_method(attempt->receiver, attempt->name, attempt->args, NO_BLOCK);
}

Value call_if_responds(Value receiver, Symbol name, Args args) {
  Target *question = overridden(receiver, SYM("respond_to?"));
  if (question && !ask(question, receiver, name, true)) return VALUE_UNDEF;
  Target *target = method_lookup_for(receiver, name);
  if (target->method) return call_target(target, receiver, args, NO_BLOCK);
  Target *fallback = overridden(receiver, SYM("respond_to_missing?"));
  if ((fallback && !ask(fallback, receiver, name, true)) || !overridden(receiver, SYM("method_missing")))
    return VALUE_UNDEF;
  Value error = VALUE_NIL;
  Value result = rescue(attempt_call, &(Attempt){receiver, name, args}, classes.no_method_error, &error);
  if (result == VALUE_UNDEF && (fallback || question)) unwind(error); /* It said that it would respond. */
  return result;
}

static Value array_by(Value value, Symbol conversion) {
  Value array = convert_if_possible(value, TYPE_ARRAY, "Array", conversion);
  return array == VALUE_NIL ? ARRAY_OF(value) : array;
}

Value splat_to_array(Value value) { return value == VALUE_NIL ? array_new() : array_by(value, SYM("to_a")); }
Value destructure_to_array(Value value) { return array_by(value, SYM("to_ary")); }

/* `data` is the name and the refinements. */
static Value call_refined(Value data, Args args, Block block) {
  if (!args.count) raise_error(classes.argument_error, "no receiver given");
  Target *target = method_lookup_with(class_of(args.values[0]), symbol_value(array_at(data, 0)), array_at(data, 1));
  return call_if_public(target, args.values[0], args_drop(args, 1), block);
}

/* VALUE_UNDEF unless the caller's refinements decide what `&value` passes. */
static Value refined_proc(Value value) {
  if (!refinements_exist || value == VALUE_NIL || value_is_proc(value)) return VALUE_UNDEF;
  bool may_matter = name_is_refined(SYM("to_proc")) || (value_is_symbol(value) && name_is_refined(symbol_value(value)));
  Value refinements = may_matter ? caller_refinements() : NO_REFINEMENTS;
  if (refinements == NO_REFINEMENTS) return VALUE_UNDEF;
  Target *to_proc = method_lookup_with(class_of(value), SYM("to_proc"), refinements);
  if (to_proc->method && to_proc->method->owner->refined) return call_target(to_proc, value, NO_ARGS, NO_BLOCK);
  return value_is_symbol(value) ? proc_from_function(call_refined, ARRAY_OF(value, refinements), true) : VALUE_UNDEF;
}

Block block_from_value(Value value) {
  Value refined = refined_proc(value);
  if (value_is_proc(refined)) return (Block){refined};
  if (value == VALUE_NIL || value_is_proc(value) ||
      (value_is_symbol(value) && method_is_builtin(value, SYM("to_proc"))))
    return (Block){value};
  Value proc = call_if_responds(value, SYM("to_proc"), NO_ARGS);
  if (proc == VALUE_UNDEF) raise_error(classes.type_error, "no implicit conversion of %s into Proc", class_text(value));
  if (!value_is_proc(proc))
    raise_error(classes.type_error, "can't convert %s to Proc (%s#to_proc gives %s)", class_text(value),
                class_text(value), class_text(proc));
  return (Block){proc};
}
