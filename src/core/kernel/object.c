/* What every object answers: identity, class, freezing, and sending messages to it. */
#include "core/eval.h"
#include "core/kernel/kernel.h"
#include "object/hashing.h"
#include "vm/caller.h"

static Value answer_nil(UNUSED Value self) { return VALUE_NIL; }
static Value answer_false(UNUSED Value self) { return VALUE_FALSE; }
static Value answer_self(Value self) { return self; }
static Value ignore_name(UNUSED Value self, UNUSED Value name) { return VALUE_NIL; }

static Value object_is_same(Value self, Value other) { return value_from_bool(self == other); }
static Value object_not(Value self) { return value_from_bool(!value_is_truthy(self)); }
static Value object_case_equal(Value self, Value other) { return value_from_bool(values_equal(self, other)); }
static Value object_not_equal(Value self, Value other) { return object_not(call1(self, SYM("=="), other)); }
static Value object_not_match(Value self, Value other) { return object_not(call1(self, SYM("=~"), other)); }

static Value object_compare(Value self, Value other) {
  return values_equal(self, other) ? value_from_int(0) : VALUE_NIL;
}

static Value object_hash(Value self) { return value_from_int((int64_t)identity_hash(self)); }

/* Ids are multiples of 8, which no immediate is. An object's is counted out so that it is never reused; a Float
 * or Integer on the heap has nowhere to keep one, and uses its negated address. */
enum { ID_STEP = 8 };
static int64_t last_id;

Value object_id(Value object) {
  if (value_is_symbol(object)) symbol_keep(symbol_value(object)); /* Or another would come to have its id. */
  if (!value_is_heap(object)) return integer_from_int64((int64_t)object);
  if (!value_can_have_variables(object)) return value_from_int(-(int64_t)object);
  Value id = variable_get(object, SYM("object_id"));
  if (value_is_nil(id)) variable_set(object, SYM("object_id"), id = value_from_int(last_id += ID_STEP));
  return id;
}

bool object_has_id(Value cell, Value id) {
  if (value_is_float(cell) || value_is_bignum(cell)) return object_id(cell) == id;
  return value_can_have_variables(cell) && variable_lookup(cell, SYM("object_id")) == id;
}

bool object_id_was_given(Value id) {
  return value_is_fixnum(id) && fixnum_value(id) > 0 && fixnum_value(id) <= last_id && fixnum_value(id) % ID_STEP == 0;
}

Value object_freeze(Value object) {
  if (value_is_string(object) && value_header(object)->flags & STRING_LOCKED) string_thaw(object); /* Raises. */
  if (value_is_frozen(object)) return object;
  value_header(object)->flags |= FLAG_FROZEN;
  if (value_header(object)->class_id < FIXED_CLASS_IDS) return object;
  Class *class = class_of(object);
  if (class->is_singleton && class->attached == object) class->object.header.flags |= FLAG_FROZEN;
  return object;
}

static Value object_is_frozen(Value self) { return value_from_bool(value_is_frozen(self)); }
static Value object_class(Value self) { return (Value)real_class_of(self); }
static Value object_singleton_class(Value self) { return (Value)expose_singleton_class(self); }

Class *value_to_module(Value v) {
  if (!value_is_module(v)) raise_error(classes.type_error, "class or module required");
  return as_class(v);
}

static Value object_is_a(Value self, Value class) {
  return value_from_bool(value_is_kind_of(self, value_to_module(class)));
}

static Value object_is_instance_of(Value self, Value class) {
  return value_from_bool(real_class_of(self) == value_to_module(class));
}

Value unsupported_method(UNUSED Value self, UNUSED Args args, UNUSED Block block) {
  Symbol name = backtrace_line(backtrace_capture(0, 1), 0).base_label;
  raise_error(classes.not_implemented_error, "%s() function is unimplemented on this machine", symbol_text(name));
}

bool method_is_supported(const Method *method) {
  return method->kind != METHOD_NATIVE || method->native->fn != unsupported_method;
}

static Value object_responds_to(Value self, Args args, UNUSED Block block) {
  Symbol name = value_to_name(args.values[0]);
  bool include_private = value_is_truthy(args_at(args, 1, VALUE_FALSE));
  const Target *target = caller_lookup(class_of(self), name);
  if (target->method && (include_private || target->visibility == VISIBILITY_PUBLIC))
    return value_from_bool(method_is_supported(target->method));
  return value_from_bool(object_responds_to_missing(self, name, include_private));
}

bool object_responds_to_missing(Value object, Symbol name, bool include_private) {
  Target *hook = method_lookup(class_of(object), SYM("respond_to_missing?"));
  if (!hook->method || hook->method->is_builtin) return false;
  Args args = ARGS(value_from_symbol(name), value_from_bool(include_private));
  return value_is_truthy(call_target(hook, object, args, NO_BLOCK));
}

static Value deny_missing(UNUSED Value self, UNUSED Value name, UNUSED Value include_private) { return VALUE_FALSE; }

static Value object_method_missing(Value self, Args args, UNUSED Block block) {
  if (args.count == 0 || !value_is_symbol(args.values[0])) raise_error(classes.argument_error, "no method name given");
  raise_missing_method(self, symbol_value(args.values[0]), args_drop(args, 1), missing_reason);
}

Value object_public_send(Value self, Args args, Block block) {
  if (args.count == 0) raise_error(classes.argument_error, "no method name given");
  return call_if_public(caller_lookup(class_of(self), value_to_name(args.values[0])), self, args_drop(args, 1), block);
}

static Value object_instance_eval(Value self, Args args, Block block) {
  if (!block_is_given(block)) return eval_string_under(self, NULL, args);
  if (args.count > 0) raise_arity(args.count, 0, 0);
  return call_block_under(block, self, NULL, ARGS(self));
}

static Value object_instance_exec(Value self, Args args, Block block) {
  check_block_given(block);
  return call_block_under(block, self, NULL, args);
}

void check_block_given(Block block) {
  if (!block_is_given(block)) yield0(block); /* Raises the LocalJumpError. */
}

static const MethodDef basic_object_methods[] = {
    {"initialize", .fn0 = answer_nil, .visibility = VISIBILITY_PRIVATE, .effects = EFFECTS_LEAF},
    {"==", .fn1 = object_is_same, .effects = EFFECTS_LEAF},
    {"equal?", .fn1 = object_is_same, .effects = EFFECTS_LEAF},
    {"!", .fn0 = object_not, .effects = EFFECTS_LEAF},
    {"!=", .fn1 = object_not_equal},
    {"__id__", .fn0 = object_id},
    {"instance_eval", .fn = object_instance_eval, .max = ARITY_UNLIMITED},
    {"instance_exec", .fn = object_instance_exec, .max = ARITY_UNLIMITED},
    {"method_missing", .fn = object_method_missing, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"singleton_method_added", .fn1 = ignore_name, .visibility = VISIBILITY_PRIVATE},
    {"singleton_method_removed", .fn1 = ignore_name, .visibility = VISIBILITY_PRIVATE},
    {"singleton_method_undefined", .fn1 = ignore_name, .visibility = VISIBILITY_PRIVATE},
    {0},
};

static const MethodDef kernel_methods[] = {
    {"nil?", .fn0 = answer_false, .effects = EFFECTS_LEAF},
    {"itself", .fn0 = answer_self, .effects = EFFECTS_LEAF},
    {"===", .fn1 = object_case_equal},
    {"!~", .fn1 = object_not_match},
    {"<=>", .fn1 = object_compare},
    {"eql?", .fn1 = object_is_same, .effects = EFFECTS_LEAF},
    {"hash", .fn0 = object_hash, .effects = EFFECTS_LEAF},
    {"object_id", .fn0 = object_id},
    {"to_s", .fn0 = value_default_to_s},
    {"class", .fn0 = object_class, .effects = EFFECTS_LEAF},
    {"singleton_class", .fn0 = object_singleton_class},
    {"freeze", .fn0 = object_freeze},
    {"frozen?", .fn0 = object_is_frozen, .effects = EFFECTS_LEAF},
    {"is_a?", .fn1 = object_is_a},
    {"kind_of?", .fn1 = object_is_a},
    {"instance_of?", .fn1 = object_is_instance_of},
    {"respond_to?", .fn = object_responds_to, .min = 1, .max = 2},
    {"respond_to_missing?", .fn2 = deny_missing, .visibility = VISIBILITY_PRIVATE},
    {"public_send", .fn = object_public_send, .max = ARITY_UNLIMITED},
    {0},
};

void kernel_object_init(void) {
  define_methods(classes.basic_object, basic_object_methods);
  define_methods(classes.kernel, kernel_methods);
  method_add(method_new(METHOD_SEND, classes.basic_object, SYM("__send__"), VISIBILITY_PUBLIC));
  method_add(method_new(METHOD_SEND, classes.kernel, SYM("send"), VISIBILITY_PUBLIC));
}
