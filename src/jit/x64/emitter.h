/* From allocated IR to x86-64. A constant is in no register, so the emitter keeps three to itself. */
#ifndef JIT_X64_EMITTER_H
#define JIT_X64_EMITTER_H
#include "jit/x64/assembler.h"

enum { SCRATCH = R11, OTHER_SCRATCH = RCX /* Also where a shift's count must be. */, DOUBLE_SCRATCH = XMM15 };

/* A jump to something that comes later: a block, or a node's code out of line. */
typedef struct {
  uint32_t jump;
  const void *destination;
} Pending;

typedef struct {
  Assembler as;
  const Graph *graph;
  uint32_t *block_starts; /* 0 until it has been emitted. */
  VECTOR(Pending) to_blocks, out_of_line;
} Emitter;

/* operations.c */
Operand emitter_place(const Emitter *emitter, Location location);
/* In its register, or if it is a constant, in `scratch`. */
int emitter_input(Emitter *emitter, const Node *node, uint32_t index, int scratch);
void emit_move(Emitter *emitter, const Node *value, Location from, Location to);
/* Makes the node's test, and returns the condition under which it is `sense`. */
Cc emit_test(Emitter *emitter, const Node *node);
/* Everything that neither calls nor jumps. Returns the condition under which it must exit, or CC_ALWAYS for never. */
Cc emit_operation(Emitter *emitter, const Node *node);
#endif
