/* Environments, literal blocks and Procs.
 *
 * A scope that contains a block keeps its named locals in an Env. A literal block is then just that Env's
 * address, with the block's number within the scope in the top 16 bits: passing one allocates nothing, and
 * it stays valid however long it is kept. */
#ifndef OBJECT_CLOSURE_H
#define OBJECT_CLOSURE_H
#include "object/value.h"

typedef struct Routine Routine;

/* An Env has no class or shape, so the header's shape field holds the number of slots. */
typedef struct Env {
  Header header;
  struct Env *parent; /* Of the scope around a block or an eval; otherwise NULL. */
  Routine *routine;
  Block block;
  Value context;  /* As in a Frame. */
  Value specials; /* In a scope with no parent, `$~` and `$_`: see vm/frame.h. */
  Value slots[];  /* Numbered as the registers are: self, then the named locals. */
} Env;

static inline uint32_t env_slot_count(const Env *env) { return env->header.shape_id; }

static inline Block block_literal(const Env *env, uint32_t child) {
  return (Block){(Value)env | (Value)(child + 1) << HEAP_ADDRESS_BITS};
}
static inline bool block_is_literal(Block block) { return block.word >> HEAP_ADDRESS_BITS != 0; }
static inline Env *block_env(Block literal) { return (Env *)(literal.word & (((Value)1 << HEAP_ADDRESS_BITS) - 1)); }
static inline uint32_t block_child(Block literal) { return (uint32_t)(literal.word >> HEAP_ADDRESS_BITS) - 1; }

typedef Value (*BlockFunction)(Value data, Args args, Block block);

enum { PROC_LAMBDA = FLAG_FIRST_OWN };

typedef struct {
  Object object;
  Block body; /* A literal block or a Symbol; nil when `function` is the body. */
  BlockFunction function;
  Value data;
} Proc;

static inline Proc *as_proc(Value v) { return (Proc *)v; }
static inline bool proc_is_lambda(Value v) { return value_header(v)->flags & PROC_LAMBDA; }

/* nil for no block; the same Proc if the block is one already. */
Value proc_from_block(Block block, bool lambda);
Value proc_from_function(BlockFunction function, Value data, bool lambda);
#endif
