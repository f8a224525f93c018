#include "vm/binder.h"

#include "object/array.h"
#include "object/hash.h"
#include "object/string.h"
#include "vm/call.h"
#include "vm/errors.h"

static int fewest(const Parameters *parameters) { return parameters->required + parameters->post; }
static int most(const Parameters *parameters) {
  return parameters->has_rest ? ARITY_UNLIMITED : fewest(parameters) + parameters->optional;
}
static int first_keyword(const Parameters *parameters) {
  return fewest(parameters) + parameters->optional + parameters->has_rest;
}
static Symbol keyword_name(const Code *code, int i) { return code->locals.items[first_keyword(&code->parameters) + i]; }

bool binder_has_keyword(const Code *code, Symbol name) {
  for (int i = 0; i < code->parameters.keywords; i++)
    if (symbol_equal(name, keyword_name(code, i))) return true;
  return false;
}

static bool count_fits(const Parameters *parameters, int count) {
  return count >= fewest(parameters) && (parameters->has_rest || count <= most(parameters));
}

static void plan_positionals(BindingPlan *plan, const Parameters *parameters, int32_t count) {
  int32_t *source = plan->sources, next = 0, spare = count - fewest(parameters);
  for (int i = 0; i < parameters->required; i++) *source++ = next < count ? next++ : SOURCE_NIL;
  for (int i = 0; i < parameters->optional; i++) *source++ = spare-- > 0 ? next++ : SOURCE_MISSING;
  if (parameters->has_rest) {
    *source++ = SOURCE_REST;
    plan->rest_start = next;
    plan->rest_count = spare > 0 ? spare : 0;
    next += plan->rest_count;
  }
  for (int i = 0; i < parameters->post; i++) *source++ = next < count ? next++ : SOURCE_NIL;
}

static bool plan_keywords(BindingPlan *plan, const Code *code, int32_t first_value, const Symbol *names,
                          int32_t count) {
  const Parameters *parameters = &code->parameters;
  int32_t *sources = plan->sources + first_keyword(parameters), used = 0;
  for (int i = 0; i < parameters->keywords; i++) {
    sources[i] = SOURCE_MISSING;
    for (int32_t given = 0; given < count; given++)
      if (symbol_equal(names[given], keyword_name(code, i))) sources[i] = first_value + given;
    if (sources[i] != SOURCE_MISSING)
      used++;
    else if (i < parameters->required_keywords)
      return false;
  }
  if (parameters->has_keyword_rest) sources[parameters->keywords] = SOURCE_NO_KEYWORDS;
  return used == count;
}

bool binding_plan(BindingPlan *plan, const Code *code, int32_t positional_count, const Symbol *keyword_names,
                  int32_t keyword_count, bool strict) {
  if (strict && !count_fits(&code->parameters, positional_count)) return false;
  plan_positionals(plan, &code->parameters, positional_count);
  return plan_keywords(plan, code, positional_count, keyword_names, keyword_count);
}

static void follow_plan(const BindingPlan *plan, int count, const Value *values, Value *parameters) {
  for (int i = 0; i < count; i++) {
    switch (plan->sources[i]) {
    case SOURCE_NIL: parameters[i] = VALUE_NIL; break;
    case SOURCE_MISSING: parameters[i] = VALUE_UNDEF; break;
    case SOURCE_REST:
      parameters[i] = plan->rest_count ? array_from_values(values + plan->rest_start, plan->rest_count) : array_new();
      break;
    case SOURCE_NO_KEYWORDS: parameters[i] = hash_new(); break;
    default: parameters[i] = values[plan->sources[i]];
    }
  }
}

static NORETURN void raise_in_callee(Routine *routine, Value message) {
  raise_exception_in(routine, exception_new(classes.argument_error, message));
}

static NORETURN void raise_keywords(Routine *routine, const char *adjective, Value keys) {
  raise_in_callee(routine, keywords_message(adjective, keys));
}

static NORETURN void raise_count(Routine *routine, int given) {
  const Parameters *parameters = &routine->code->parameters;
  Value message = arity_message(given, fewest(parameters), most(parameters));
  for (int i = 0; i < parameters->required_keywords; i++) {
    if (i == 0) string_append_printf(message, "; required keyword%s: ", parameters->required_keywords > 1 ? "s" : "");
    string_append_printf(message, "%s%s", i ? ", " : "", symbol_text(keyword_name(routine->code, i)));
  }
  string_append_text(message, ")");
  raise_in_callee(routine, message);
}

static Value hash_key_array(Value hash) {
  Value keys = array_new();
  for (HashCursor at = {0}; hash_next(hash, &at);) array_push(keys, at.key);
  return keys;
}

static Value other_keywords(const Code *code, Value keywords) {
  Value others = keywords == VALUE_NIL ? hash_new() : hash_copy(keywords);
  value_header(others)->flags &= ~HASH_RUBY2_KEYWORDS;
  for (int i = 0; i < code->parameters.keywords; i++) hash_remove(others, value_from_symbol(keyword_name(code, i)));
  return others;
}

static void bind_keyword_hash(Routine *routine, Value keywords, Value *parameters) {
  const Code *code = routine->code;
  Value missing = VALUE_NIL;
  int64_t unused = keywords == VALUE_NIL ? 0 : hash_size(keywords);
  for (int i = 0; i < code->parameters.keywords; i++) {
    Value name = value_from_symbol(keyword_name(code, i));
    parameters[i] = keywords == VALUE_NIL ? VALUE_UNDEF : hash_lookup(keywords, name);
    if (parameters[i] != VALUE_UNDEF)
      unused--;
    else if (i < code->parameters.required_keywords)
      array_push(missing == VALUE_NIL ? missing = array_new() : missing, name);
  }
  if (missing != VALUE_NIL) raise_keywords(routine, "missing", missing);
  if (code->parameters.has_keyword_rest)
    parameters[code->parameters.keywords] = unused || (keywords != VALUE_NIL && hash_is_by_identity(keywords))
                                                ? other_keywords(code, keywords)
                                                : hash_new();
  else if (unused)
    raise_keywords(routine, "unknown", hash_key_array(other_keywords(code, keywords)));
}

/* Keywords that the callee does not take become a last positional Hash, which it is free to change. */
static Args keywords_as_positional(const Routine *routine, Args args) {
  Value all = array_from_args(args), copy = hash_copy(args.values[args.count - 1]);
  value_header(copy)->flags &= ~HASH_RUBY2_KEYWORDS;
  if (routine->passes_keywords_on) value_header(copy)->flags |= HASH_RUBY2_KEYWORDS;
  array_put(all, args.count - 1, copy);
  return (Args){array_items(all), args.count, false};
}

static void bind_generally(Routine *routine, Args args, bool strict, bool spreads, BindingPlan *plan, Value *bound) {
  const Parameters *parameters = &routine->code->parameters;
  Value keywords = VALUE_NIL;
  if (args.keywords && parameters->refuses_keywords) raise_error(classes.argument_error, "no keywords accepted");
  if (args.keywords && parameters_take_keywords(parameters))
    keywords = args.values[--args.count];
  else if (args.keywords)
    args = keywords_as_positional(routine, args);
  if (spreads) {
    Value spread = destructure_to_array(args.values[0]);
    args = (Args){array_items(spread), (int32_t)array_size(spread), false};
  }
  if (strict && !count_fits(parameters, args.count)) raise_count(routine, args.count);
  plan_positionals(plan, parameters, args.count);
  follow_plan(plan, first_keyword(parameters), args.values, bound);
  if (parameters_take_keywords(parameters)) bind_keyword_hash(routine, keywords, bound + first_keyword(parameters));
}

Value arguments_keywords(const Arguments *arguments) {
  const Value *values = arguments->args.values + arguments->args.count - arguments->keyword_count;
  Value keywords = hash_with_capacity(arguments->keyword_count);
  for (int32_t i = 0; i < arguments->keyword_count; i++)
    hash_store(keywords, value_from_symbol(arguments->keyword_names[i]), values[i]);
  return keywords;
}

Args arguments_gather(const Arguments *arguments, Value *values) {
  if (!arguments->keyword_count) return arguments->args;
  int32_t positional_count = arguments->args.count - arguments->keyword_count;
  for (int32_t i = 0; i < positional_count; i++) values[i] = arguments->args.values[i];
  values[positional_count] = arguments_keywords(arguments);

  return (Args){values, positional_count + 1, true};
}

void bind_arguments(Routine *routine, const Arguments *arguments, bool strict, Value *parameters) {
  const Code *code = routine->code;
  Args args = arguments->args;
  int32_t sources[code->parameters.count + 1];
  BindingPlan plan = {.sources = sources};
  bool spreads = !strict && args.count == 1 && !args.keywords && !arguments->keyword_count &&
                 parameters_spread_array(&code->parameters, arguments->had_empty_keywords);
  if (!args.keywords && !spreads &&
      binding_plan(&plan, code, args.count - arguments->keyword_count, arguments->keyword_names,
                   arguments->keyword_count, strict)) {
    follow_plan(&plan, code->parameters.count, args.values, parameters);
    return;
  }
  Value gathered[arguments->keyword_count ? args.count : 1];
  bind_generally(routine, arguments_gather(arguments, gathered), strict, spreads, &plan, parameters);
}

/* NULL unless `key` is a Symbol with one of the names. */
static Value *place_of_keyword(Value key, const char *const *names, Value *values) {
  if (!value_is_symbol(key)) return NULL;
  SymbolName name = symbol_name(symbol_value(key));
  for (int i = 0; name.is_ascii && names[i]; i++)
    if (strcmp(names[i], name.text) == 0 && strlen(names[i]) == name.size) return &values[i];
  return NULL;
}

void take_keywords(Args *args, const char *const *names, Value *values) {
  for (int i = 0; names[i]; i++) values[i] = VALUE_UNDEF;
  if (!args->keywords) return;
  Value keywords = args->values[--args->count], unknown = VALUE_NIL;
  args->keywords = false;
  for (HashCursor at = {0}; hash_next(keywords, &at);) {
    Value *place = place_of_keyword(at.key, names, values);
    if (place)
      *place = at.value;
    else
      array_push(unknown == VALUE_NIL ? unknown = array_new() : unknown, at.key);
  }
  if (unknown != VALUE_NIL)
    raise_exception(exception_new(classes.argument_error, keywords_message("unknown", unknown)));
}
