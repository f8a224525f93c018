/* Bytecode as a String that can be kept in a file. Only the very build that wrote one will read it. */
#ifndef EXT_RUBY_VM_STORED_H
#define EXT_RUBY_VM_STORED_H
#include "bytecode/code.h"

/* The linker's hash of this executable, in hexadecimal. */
Value build_name(void);
/* `extra` is a String to keep beside it. */
Value stored_write(Code *code, Value extra);
/* These raise RuntimeError if it is damaged or from another build. */
Code *stored_read(Value binary);
Value stored_extra(Value binary);
#endif
