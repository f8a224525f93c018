/* The one argument binder. It decides which argument goes to which parameter as a plan that depends only on
 * how many arguments there are and which keywords, so the JIT can follow the same plan at compile time. */
#ifndef VM_BINDER_H
#define VM_BINDER_H
#include "vm/routine.h"

/* A call's arguments, of which the last `keyword_count` may be the values of keywords that are in no Hash. */
typedef struct {
  Args args;
  const Symbol *keyword_names;
  int32_t keyword_count;
  bool had_empty_keywords; /* A `**` that had nothing in it has been left out. */
} Arguments;

static inline Arguments arguments_without_first(const Arguments *arguments) {
  Arguments rest = *arguments;
  rest.args = args_drop(rest.args, 1);
  return rest;
}

enum {
  SOURCE_NIL = -1,         /* A block got too few arguments. */
  SOURCE_MISSING = -2,     /* VALUE_UNDEF, so that the default is used. */
  SOURCE_REST = -3,        /* A new Array of `rest_count` arguments from `rest_start`. */
  SOURCE_NO_KEYWORDS = -4, /* A new empty Hash. */
};

typedef struct {
  int32_t *sources; /* For each parameter, an argument's index or one of the above. The caller provides it. */
  int32_t rest_start, rest_count;
} BindingPlan;

static inline bool parameters_match(const Parameters *parameters, int count) {
  return parameters->is_simple && parameters->required == count;
}
static inline bool parameters_take_keywords(const Parameters *parameters) {
  return parameters->keywords || parameters->has_keyword_rest;
}
/* Of a block that is not a lambda. An empty `**` stops it, unless there are only required parameters. */
static inline bool parameters_spread_array(const Parameters *parameters, bool had_empty_keywords) {
  return parameters->spreads_array && (!had_empty_keywords || (parameters->is_simple && !parameters->block_name.id));
}

bool binder_has_keyword(const Code *code, Symbol name);

/* False if the call is in error or its keywords must be gathered in a Hash. `strict` is for methods and lambdas. */
bool binding_plan(BindingPlan *plan, const Code *code, int32_t positional_count, const Symbol *keyword_names,
                  int32_t keyword_count, bool strict);

/* Fills in `parameters`, which has room for all of the routine's. Raises ArgumentError from a frame of the callee. */
void bind_arguments(Routine *routine, const Arguments *arguments, bool strict, Value *parameters);

/* A new Hash of the keywords that were passed by name. */
Value arguments_keywords(const Arguments *arguments);
/* The same arguments with any keywords in a Hash. `values` has room for all of them, and may be where they are. */
Args arguments_gather(const Arguments *arguments, Value *values);
#endif
