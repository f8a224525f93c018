/* Stacks as rb_profile_frames gives them. */
#ifndef CAPI_PROFILE_H
#define CAPI_PROFILE_H
#include "capi/capi.h"

enum { PROFILE_DEPTH = 2048 };

typedef struct {
  const VALUE *frames;
  const int *lines;
  int count;
} ProfileStack;

/* From the innermost frame, less the first `start`. `lines` may be NULL. Gives the count, and allocates nothing. */
int profile_read_stack(int start, int limit, VALUE *frames, int *lines);
/* If it has frames, rb_profile_frames gives them in place of the stack that is running. */
extern ProfileStack profile_stand_in;
#endif
