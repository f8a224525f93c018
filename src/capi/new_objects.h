/* TracePoints for RUBY_INTERNAL_EVENT_NEWOBJ. */
#ifndef CAPI_NEW_OBJECTS_H
#define CAPI_NEW_OBJECTS_H
#include "capi/capi.h"

typedef struct {
  Value point;
  void (*handler)(VALUE point, void *data);
  void *data;
} NewObjectListener;

bool new_objects_has_listener(Value point);
void new_objects_add_listener(NewObjectListener listener);
/* It is first told of those that are owed to it. */
void new_objects_remove_listener(Value point);
/* What a handler is being told of, or VALUE_UNDEF. */
Value new_objects_current(void);
#endif
