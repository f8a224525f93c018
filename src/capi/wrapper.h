/* What the object half of the API shares about wrapped structs and hidden objects. */
#ifndef CAPI_WRAPPER_H
#define CAPI_WRAPPER_H
#include "capi/capi.h"

extern const DataType untyped_wrapper_type;
NORETURN void raise_wrong_type(const char *given, const char *expected);

/* Calls the free functions that had to wait until the collector was done. */
void wrappers_free_pending(void);
/* For the end of the program: calls the free function of every object that is still alive. */
void wrappers_free_all(void);
/* Counts the calls that the collector is making to extensions' functions. */
extern int collector_calls;

/* What its `dsize` says, if the cell is TypedData; otherwise 0. */
size_t wrapper_outside_size(const void *cell);
/* Whether it wraps a struct that freezing is not known to protect. */
bool wrapper_is_unshareable(Value v);

/* Sets rb_cObject and the other variables. */
void class_variables_start(void);
#endif
