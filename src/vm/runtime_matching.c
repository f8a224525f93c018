/* The runtime functions behind `when`, `rescue`, patterns and a regexp's groups. */
#include "core/regexp/regexp.h"
#include "vm/caller.h"
#include "vm/runtime_handlers.h"
#include "vm/trace.h"

HANDLER(match_group) {
  Value match = caller_special(SPECIAL_LAST_MATCH);
  return value_is_nil(match) ? VALUE_NIL : match_fetch(match, arguments[0]);
}

HANDLER(any_matches) {
  for (int64_t i = 0; i < array_size(arguments[0]); i++) {
    Value item = array_at(arguments[0], i);
    if (value_is_truthy(count == 1 ? item : call1(item, SYM("==="), arguments[1]))) return VALUE_TRUE;
  }
  return VALUE_FALSE;
}

static bool rescues(Value module, Value exception) {
  if (!value_is_module(module)) raise_error(classes.type_error, "class or module required for rescue clause");
  return value_is_truthy(call1(module, SYM("==="), exception));
}

static Value enter_rescue(Value exception) {
  trace_if_wanted(EVENT_RESCUE, exception);
  return VALUE_TRUE;
}

HANDLER(rescues) { return rescues(arguments[0], arguments[1]) ? enter_rescue(arguments[1]) : VALUE_FALSE; }

HANDLER(any_rescues) {
  for (int64_t i = 0; i < array_size(arguments[0]); i++)
    if (rescues(array_at(arguments[0], i), arguments[1])) return enter_rescue(arguments[1]);
  return VALUE_FALSE;
}

HANDLER(check_deconstructed) {
  if (!value_is_array(arguments[0])) raise_error(classes.type_error, "deconstruct must return Array");
  return arguments[0];
}

HANDLER(check_deconstructed_keys) {
  if (!value_is_hash(arguments[0])) raise_error(classes.type_error, "deconstruct_keys must return Hash");
  return arguments[0];
}

HANDLER(hash_without) {
  Value rest = hash_copy(arguments[0]);
  for (int64_t i = 0; i < array_size(arguments[1]); i++) hash_remove(rest, array_at(arguments[1], i));
  return rest;
}

static Value mismatch_text(Mismatch mismatch, Value a, Value b) {
  switch (mismatch) {
  case MISMATCH_VALUE: return string_printf("%s === %s does not return true", inspect_text(a), inspect_text(b));
  case MISMATCH_GUARD: return string_from_text("guard clause does not return true");
  case MISMATCH_DECONSTRUCT: return string_printf("%s does not respond to #deconstruct", inspect_text(a));
  case MISMATCH_DECONSTRUCT_KEYS: return string_printf("%s does not respond to #deconstruct_keys", inspect_text(a));
  case MISMATCH_LENGTH:
  case MISMATCH_LEAST_LENGTH:
    return string_printf("%s length mismatch (given %d, expected %d%s)", inspect_text(a), (int)array_size(a),
                         (int)fixnum_value(b), mismatch == MISMATCH_LENGTH ? "" : "+");
  case MISMATCH_FIND: return string_printf("%s does not match to find pattern", inspect_text(a));
  case MISMATCH_KEY: return string_printf("key not found: %s", inspect_text(b));
  case MISMATCH_NOT_EMPTY: return string_printf("%s is not empty", inspect_text(a));
  default: return string_printf("rest of %s is not empty", inspect_text(a));
  }
}

HANDLER(raise_no_match) {
  const char *subject = inspect_text(arguments[0]);
  if (count == 1) raise_error(classes.no_matching_pattern_error, "%s", subject);
  Mismatch mismatch = (Mismatch)fixnum_value(array_at(arguments[1], 0));
  Value a = array_at(arguments[1], 1);
  Value b = array_at(arguments[1], 2);
  Value message = string_printf("%s: %s", subject, string_bytes(mismatch_text(mismatch, a, b)));
  if (mismatch != MISMATCH_KEY) raise_exception(exception_new(classes.no_matching_pattern_error, message));
  Value error = exception_new(classes.no_matching_pattern_key_error, message);
  variable_set(error, SYM("matchee"), a);
  variable_set(error, SYM("key"), b);
  raise_exception(error);
}
