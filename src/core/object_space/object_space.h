/* What the files of ObjectSpace share. */
#ifndef CORE_OBJECT_SPACE_OBJECT_SPACE_H
#define CORE_OBJECT_SPACE_OBJECT_SPACE_H
#include "core/core.h"

/* An Array of the instances of `class` that a program may be given. Some may be garbage. */
Value census_take(const Class *class);

void object_space_init(void);
void weak_map_init(Class *object_space);
void weak_key_map_init(Class *object_space);
#endif
