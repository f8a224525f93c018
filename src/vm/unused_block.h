/* The warning about a block that is passed to a method with no use for one. */
#ifndef VM_UNUSED_BLOCK_H
#define VM_UNUSED_BLOCK_H
#include "vm/routine.h"

/* A method has been defined with this body. */
void unused_block_note_method(const Code *body);
/* A file is about to run. Its methods count even if it never defines them. */
void unused_block_note_file(const Code *code);
/* Call `index` of `caller` is about to pass a block to `receiver`. May run Ruby code. */
void unused_block_check(const Routine *caller, uint32_t index, Value receiver);
#endif
