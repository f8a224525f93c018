/* Running strings as code. */
#ifndef CORE_EVAL_H
#define CORE_EVAL_H
#include "object/class.h"

/* The string forms of instance_eval (`definee` is NULL) and class_eval. `args` is the code, then optionally a file
 * name and a line; the count is checked here. The code sees the caller's locals. */
Value eval_string_under(Value self, Class *definee, Args args);
#endif
