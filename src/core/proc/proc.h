/* What the files of Proc, Method and UnboundMethod share, and what the rest of the core library may ask of them. */
#ifndef CORE_PROC_PROC_H
#define CORE_PROC_PROC_H
#include "core/core.h"

/* Raises ArgumentError if there is no block. */
Value proc_from_required_block(Block block);

typedef struct {
  Data data;
  Target *target;
  Value receiver; /* VALUE_UNDEF in an UnboundMethod. */
  Class *owner;   /* The entry's, unless a subclass has changed its visibility. */
} MethodObject;

/* Method#call */
Value method_call(Value self, Args args, Block block);

/* The entry behind a Method or an UnboundMethod; NULL for any other value. */
Method *method_object_entry(Value v);
/* The entry behind a Proc from Method#to_proc; NULL for any other Proc. */
const Method *proc_method_entry(Value proc);

/* signature.c: what `arity`, `parameters` and `source_location` answer. A Routine is NULL for a body written in C. */
Routine *method_routine(const Method *method);
Routine *proc_routine(Value proc);
int method_arity(const Method *method);
int proc_arity(Value proc);
Value routine_parameters(const Routine *routine, bool is_strict);
Value method_parameters(const Method *method);
Value proc_parameters(Value proc, bool as_lambda);
Value routine_source_location(const Routine *routine);
/* Appends " file:line", if there is a source location. */
void append_source_location(Value text, const Routine *routine);
/* "(a, b=..., *c)" for what `parameters` gave. */
Value parameters_text(Value parameters);

/* ruby2_keywords. False if its parameters do not allow that. */
bool routine_pass_keywords_on(Routine *routine);

void proc_method_init(void);
#endif
