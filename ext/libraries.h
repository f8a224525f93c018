/* The native libraries that are linked into the executable. Each has a folder here with a `NAME_library_init`, and a
 * Ruby half, lib/stdlib/NAME.rb, which begins by requiring "rutile/NAME.so". Until then it costs nothing. */
#ifndef EXT_LIBRARIES_H
#define EXT_LIBRARIES_H
#include "core/core.h"

#define LINKED_LIBRARIES(X) X(coverage) X(monitor) X(objspace) X(pty) X(ruby_vm) X(socket)

#define AS_DECLARATION(name) void name##_library_init(void);
LINKED_LIBRARIES(AS_DECLARATION)
#undef AS_DECLARATION

/* A module under Rutile, for the functions that only a library's Ruby half calls. */
Class *library_internals(const char *name);
/* As `class NAME < superclass`, or as `module NAME` if that is NULL: a program may have opened it already. */
Class *library_class(Class *under, const char *name, Class *superclass);

/* A RubyVM::InstructionSequence, once that library has been loaded. */
Value ruby_vm_sequence_for(Routine *routine);
#endif
