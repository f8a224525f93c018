/* Following the binder's plan at compile time. */
#include "jit/build/builder.h"
#include "object/hash.h"
#include "vm/dispatch.h"

static Node *hash_of(Builder *b, const Symbol *names, Node *const *values, int32_t count) {
  Node **pairs = ARENA_NEW(b->arena, Node *, 2 * count);
  for (size_t i = 0; i < (size_t)count; i++) {
    pairs[2 * i] = constant(b, value_from_symbol(names[i]));
    pairs[2 * i + 1] = values[i];
  }
  return call_runtime_function(b, RUNTIME_NEW_HASH, pairs, 2 * (uint32_t)count);
}

/* A call's keywords, parted into those that the callee names, which stay in `call`, and the rest. */
typedef struct {
  Call call;
  Symbol *other_names;
  Node **other_values;
  int32_t other_count;
} Parted;

static Parted part_keywords(const Builder *b, const Call *call, const Code *code) {
  int32_t first = call->count - call->keyword_count;
  Symbol *names = ARENA_NEW(b->arena, Symbol, call->keyword_count);
  Parted parted = {*call, ARENA_NEW(b->arena, Symbol, call->keyword_count),
                   ARENA_NEW(b->arena, Node *, call->keyword_count), 0};
  parted.call.arguments = arena_copy(b->arena, call->arguments, (size_t)call->count * sizeof(Node *));
  parted.call.keyword_names = names;
  parted.call.keyword_count = 0;
  parted.call.count = first;
  for (int32_t i = 0; i < call->keyword_count; i++) {
    if (binder_has_keyword(code, call->keyword_names[i])) {
      names[parted.call.keyword_count++] = call->keyword_names[i];
      parted.call.arguments[parted.call.count++] = call->arguments[first + i];
    } else {
      parted.other_names[parted.other_count] = call->keyword_names[i];
      parted.other_values[parted.other_count++] = call->arguments[first + i];
    }
  }
  return parted;
}

static Node *other_keywords(Builder *b, const Parted *parted) {
  return hash_of(b, parted->other_names, parted->other_values, parted->other_count);
}

static Node *follow_source(Builder *b, const Parted *parted, const BindingPlan *plan, int32_t source) {
  switch (source) {
  case SOURCE_NIL: return constant(b, VALUE_NIL);
  case SOURCE_MISSING: return constant(b, VALUE_UNDEF);
  case SOURCE_REST: return new_array(b, parted->call.arguments + plan->rest_start, (uint32_t)plan->rest_count);
  case SOURCE_NO_KEYWORDS: return other_keywords(b, parted);
  default: return parted->call.arguments[source];
  }
}

static Node **spread_lone_array(Builder *b, const Parameters *declared, Node *argument) {
  if (!declared->is_simple || !(argument->types & T_ARRAY) || !may_guess(b)) return NULL;
  Node *array = check_object_type(b, argument, TYPE_ARRAY, NULL),
       **parameters = ARENA_NEW(b->arena, Node *, declared->count);
  for (int i = 0; i < declared->count; i++) parameters[i] = array_item_or_nil(b, array, word(b, i));
  return parameters;
}

/* Keywords are a last positional Hash to a method that takes none. ruby2_keywords might flag it in a rest parameter. */
static bool gathers_as_positional(const Parameters *declared) {
  return !parameters_take_keywords(declared) && !declared->refuses_keywords && !declared->has_rest;
}

Node **bind_parameters(Builder *b, const Call *call, const Code *code, bool strict) {
  const Parameters *declared = &code->parameters;
  if (declared->count > MOST_PARAMETERS) return NULL;
  if (!strict && parameters_spread_array(declared, call->had_empty_keywords) &&
      call->count - call->keyword_count <= 1 && call->count)
    return call->keyword_count ? NULL : spread_lone_array(b, declared, call->arguments[0]);
  Parted parted = part_keywords(b, call, code);
  bool gathers = parted.other_count && !declared->has_keyword_rest;
  if (gathers && !gathers_as_positional(declared)) return NULL;
  BindingPlan plan = {.sources = ARENA_NEW(b->arena, int32_t, declared->count)};
  if (!binding_plan(&plan, code, call->count - call->keyword_count + gathers, parted.call.keyword_names,
                    parted.call.keyword_count, strict))
    return NULL;
  if (gathers) parted.call.arguments[parted.call.count] = other_keywords(b, &parted);
  Node **parameters = ARENA_NEW(b->arena, Node *, declared->count);
  for (int i = 0; i < declared->count; i++) parameters[i] = follow_source(b, &parted, &plan, plan.sources[i]);
  return parameters;
}
