/* The functions that the RUNTIME instruction calls. vm/runtime.h says how, and vm/runtime*.c define them.
 * Names are passed as Symbols, and flags as true or false. */
#ifndef BYTECODE_RUNTIME_FUNCTIONS_H
#define BYTECODE_RUNTIME_FUNCTIONS_H

// clang-format off
#define RUNTIME_FUNCTIONS(X) /* name, handler, arguments and result */ \
  X(NEW_RANGE,              new_range,              "begin, end, excludes_end")
// clang-format on

#define AS_ENUM(name, ...) RUNTIME_##name,
typedef enum { RUNTIME_FUNCTIONS(AS_ENUM) RUNTIME_FUNCTION_COUNT } RuntimeFunction;
#undef AS_ENUM

extern const char *const runtime_function_names[RUNTIME_FUNCTION_COUNT];
#endif
