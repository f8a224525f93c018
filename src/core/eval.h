/* Running strings as code. */
#ifndef CORE_EVAL_H
#define CORE_EVAL_H
#include "object/class.h"
#include "object/closure.h"

/* The string forms of instance_eval (`definee` is NULL) and class_eval. `args` is the code, then optionally a file
 * name and a line; the count is checked here. The code sees the caller's locals. */
Value eval_string_under(Value self, Class *definee, Args args);

Value binding_new(Env *env, Value path, int32_t line);
/* Makes `binding`, or TOPLEVEL_BINDING if that is nil, stand for `env` from now on. */
void binding_keep_env(Value binding, Env *env);
#endif
