/* The declarations of the handlers in vm/runtime.h's table, for the files that define them. */
#ifndef VM_RUNTIME_HANDLERS_H
#define VM_RUNTIME_HANDLERS_H
#include "bytecode/runtime_functions.h"
#include "core/core.h"
#include "vm/runtime.h"

/* A handler's heading. bytecode/runtime_functions.h says what its `arguments` are. */
#define HANDLER(name) \
  Value runtime_##name(UNUSED Routine *routine, UNUSED const Value *arguments, UNUSED uint32_t count)

#define AS_DECLARATION(name, handler, meaning) HANDLER(handler);
RUNTIME_FUNCTIONS(AS_DECLARATION)
#undef AS_DECLARATION
#endif
