/* The conversions and comparisons that core methods apply to their arguments, with CRuby's errors. */
#include "core/builtin.h"
#include "core/kernel/kernel.h"
#include "core/string/string.h"
#include "vm/fiber.h"
#include "vm/unwind.h"
#include "vm/vm.h"

static bool is_implicit_conversion(Symbol method) {
  static const char *const names[] = {"to_int", "to_ary", "to_str", "to_sym", "to_hash", "to_proc", "to_io"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(symbol_text(method), names[i]) == 0) return true;
  return false;
}

void raise_wrong_conversion(Value value, Value result, const char *class_name, Symbol method) {
  const char *from = class_text(value);
  raise_error(classes.type_error, "can't convert %s to %s (%s#%s gives %s)", from, class_name, from,
              symbol_text(method), class_text(result));
}

void raise_no_conversion(Value value, const char *class_name, Symbol method) {
  raise_error(classes.type_error, "%s %s into %s",
              is_implicit_conversion(method) ? "no implicit conversion of" : "can't convert", described_text(value),
              class_name);
}

static Value checked_result(Value value, Value result, ObjectType type, const char *class_name, Symbol method) {
  if (!value_has_type(result, type)) raise_wrong_conversion(value, result, class_name, method);
  return result;
}

Value convert_to(Value value, ObjectType type, const char *class_name, Symbol method) {
  if (value_has_type(value, type)) return value;
  Value result = call_if_responds(value, method, NO_ARGS);
  if (result == VALUE_UNDEF) raise_no_conversion(value, class_name, method);
  return checked_result(value, result, type, class_name, method);
}

Value convert_if_possible(Value value, ObjectType type, const char *class_name, Symbol method) {
  if (value_has_type(value, type)) return value;
  Value result = call_if_responds(value, method, NO_ARGS);
  if (result == VALUE_UNDEF || value_is_nil(result)) return VALUE_NIL;
  return checked_result(value, result, type, class_name, method);
}

Symbol value_to_name(Value v) {
  if (value_is_symbol(v)) return symbol_value(v);
  Value string = convert_if_possible(v, TYPE_STRING, "String", SYM("to_str"));
  if (value_is_nil(string)) raise_error(classes.type_error, "%s is not a symbol nor a string", inspect_text(v));
  return symbol_value(string_to_symbol_value(string));
}

Value value_inspect(Value v) { return string_displayable(value_to_s(call0(v, SYM("inspect")))); }

Value value_to_s(Value v) {
  if (value_is_string(v)) return v;
  Value string = call0(v, SYM("to_s"));
  return value_is_string(string) ? string : value_default_to_s(v);
}

Value value_default_to_s(Value v) { return string_printf("#<%s:0x%016lx>", class_text(v), (unsigned long)v); }

const char *inspect_text(Value v) { return string_bytes(value_inspect(v)); }

const char *class_text(Value v) { return string_bytes(class_display_name(real_class_of(v))); }

const char *described_text(Value v) {
  if (value_is_nil(v)) return "nil";
  if (v == VALUE_TRUE) return "true";
  return v == VALUE_FALSE ? "false" : class_text(v);
}

/* A leaf needs no record on the stack, so it is called as the plain function that it is. */
static bool answers_truthy(Value receiver, Symbol name, Value argument) {
  const Method *method = method_lookup_for(receiver, name)->method;
  bool is_leaf =
      method && method->kind == METHOD_NATIVE && method->native->fn1 && method->native->effects == EFFECTS_LEAF;
  return value_is_truthy(is_leaf ? method->native->fn1(receiver, argument) : call1(receiver, name, argument));
}

static inline bool are_plain_strings(Value a, Value b) {
  return value_is_string(a) && value_is_string(b) && value_header(a)->class_id == CLASS_ID_string;
}

bool values_equal(Value a, Value b) {
  if (a == b) return true;
  if (value_is_fixnum(a) && value_is_fixnum(b) && KEEPS_BUILTIN(integer, "==")) return false;
  if (are_plain_strings(a, b) && KEEPS_BUILTIN(string, "==")) return string_equal(a, b);
  return answers_truthy(a, SYM("=="), b);
}

bool values_eql(Value a, Value b) {
  if (a == b) return true;
  if (are_plain_strings(a, b) && KEEPS_BUILTIN(string, "eql?")) return string_equal(a, b);
  return answers_truthy(a, SYM("eql?"), b);
}

/* What is under way is an Array of (operation, object, other) triples. Each fiber has its own, because one may
 * be suspended in the middle of an `inspect`. */
enum { GUARD_ENTRY_SIZE = 3 };

typedef struct {
  Value under_way, object, other;
  Value (*body)(Value object, Value other, bool recursive);
} Guard;

static Value run_guarded(void *data) {
  const Guard *guard = data;
  return guard->body(guard->object, guard->other, false);
}

static void leave_guard(void *data) { as_array(((const Guard *)data)->under_way)->size -= GUARD_ENTRY_SIZE; }

static bool is_entry(const Value *entry, Symbol operation, Value object, Value other) {
  return entry[1] == object && entry[2] == other && entry[0] == value_from_symbol(operation);
}

Value guard_recursion(Symbol operation, Value object, Value other,
                      Value (*body)(Value object, Value other, bool recursive)) {
  Guard guard = {fiber_under_way(), object, other, body};
  for (int64_t i = 0; i < array_size(guard.under_way); i += GUARD_ENTRY_SIZE)
    if (is_entry(array_items(guard.under_way) + i, operation, object, other)) return body(object, other, true);
  check_stack_and_poll();
  array_reserve(guard.under_way, GUARD_ENTRY_SIZE);
  array_push(guard.under_way, value_from_symbol(operation));
  array_push(guard.under_way, object);
  array_push(guard.under_way, other);
  return ensure(run_guarded, leave_guard, &guard);
}
