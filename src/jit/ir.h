/* The JIT's one intermediate representation: a control-flow graph of nodes in SSA form.
 *
 * Blocks are kept in an order in which only a loop's back edges go backward. No edge goes from a block with
 * two successors to one with several predecessors, so every edge has a place for moves.
 *
 * A guard gives back the value it checked, and whatever is safe only after the check uses that. Those uses
 * are all that ties a load to its guard, which is what lets passes move either. */
#ifndef JIT_IR_H
#define JIT_IR_H
#include <stdio.h>

#include "jit/ir_ops.h"
#include "vm/routine.h"

typedef enum { REP_NONE, REP_WORD, REP_DOUBLE, REP_TEST, REP_ANY } Rep;

typedef struct {
  const char *name;
  Rep rep;
  unsigned properties;
} IrOpInfo;

extern const IrOpInfo ir_op_info[IR_OP_COUNT];

/* The set of things that a word may be. */
typedef uint16_t Types;
enum {
  T_FIXNUM = 1 << 0,
  T_FLONUM = 1 << 1,
  T_SYMBOL = 1 << 2,
  T_NIL = 1 << 3,
  T_FALSE = 1 << 4,
  T_TRUE = 1 << 5,
  T_HEAP_FLOAT = 1 << 6,
  T_ARRAY = 1 << 7,
  T_STRING = 1 << 8,
  T_OTHER_HEAP = 1 << 9,
  T_BLOCK = 1 << 10, /* A literal block. */
  T_UNDEF = 1 << 11,
  T_FLOAT = T_FLONUM | T_HEAP_FLOAT,
  T_FALSY = T_NIL | T_FALSE,
  T_HEAP = T_HEAP_FLOAT | T_ARRAY | T_STRING | T_OTHER_HEAP | T_BLOCK,
  T_ALIGNED = T_HEAP | T_FALSE, /* Its low three bits are clear. */
  T_VALUE = T_BLOCK - 1,
  T_ANYTHING = T_UNDEF * 2 - 1,
};

/* Memory is divided into fields. A store to one leaves all the others as they were. */
typedef uint8_t Field;
enum {
  FIELD_CONSTANT, /* Never changes once it has been initialised. */
  FIELD_VOLATILE, /* Every load and store happens just as it is written. */
  FIELD_CLASS,
  FIELD_SHAPE,
  FIELD_FLAGS,
  FIELD_SPILL,
  FIELD_ARRAY_SIZE,
  FIELD_ARRAY_STORAGE,
  FIELD_ARRAY_ITEM,
  FIELD_STRING,
  FIELD_RANGE,
  FIELD_GLOBAL,
  FIELD_FIRST_SLOT, /* Env slots and instance variables share out the rest. */
  FIELD_FIRST_VARIABLE = 32,
  FIELD_COUNT = 128,
};

typedef unsigned __int128 FieldSet __attribute__((aligned(8))); /* As an arena aligns. */
static inline FieldSet field_bit(Field field) { return (FieldSet)1 << field; }
#define ALL_FIELDS (~field_bit(FIELD_CONSTANT))

typedef enum { IF_EQUAL, IF_LESS, IF_LESS_EQUAL, IF_BELOW /* Unsigned. */ } Condition;

/* A register, from 0; then a stack slot, from FIRST_SLOT. */
typedef int16_t Location;
enum { NOWHERE = -1, FIRST_DOUBLE_REGISTER = 16, REGISTER_COUNT = 32, FIRST_SLOT = REGISTER_COUNT };

/* The order of PARAMETERs, and of CALL_COMPILED's inputs. */
enum { PASSED_ROUTINE, PASSED_SELF, PASSED_BLOCK, PASSED_CONTEXT, PASSED_PARENT, PASSED_FIRST };
enum { PARAMETERS_IN_REGISTERS = 5, MOST_PARAMETERS = 64 };

typedef struct Node Node;
typedef struct BasicBlock BasicBlock;

/* What the interpreter needs to take over one frame: these four, its registers, then any virtual Env's slots. */
enum { STATE_BLOCK, STATE_CONTEXT, STATE_PARENT, STATE_ENV, STATE_FIRST_REGISTER };

/* Before the innermost frame's may come one with no routine, for the cells that the others refer to. Each is a
 * VIRTUAL_CELL, what each of its slots holds, and what it is instead unless that is NULL or IS_THE_CELL. */
typedef struct State {
  struct State *caller; /* In the middle of the call that this frame was inlined for. States share them. */
  Routine *routine;
  uint32_t pc, count;
  uint32_t visit; /* So that a pass can handle a shared one once. */
  Node *values[]; /* NULL where nothing is live. A double stands for its Float. */
} State;

/* The instruction that a node was built for, in the innermost inlined frame. */
typedef struct {
  Routine *routine;
  uint32_t pc;
  uint32_t depth : 8, caller : 24; /* How many frames are around it, and as in a Cause, where the next one waits. */
} Position;

enum { CELL_SLOT_SIZE = 4, LARGEST_VIRTUAL_CELL = 256, MOST_VIRTUAL_CELLS = 256, IS_THE_CELL = 0x34 /* No Value. */ };

/* How a cell that is not allocated has been used. */
typedef struct {
  uint64_t header;
  uint32_t size;
  uint8_t widths[LARGEST_VIRTUAL_CELL / CELL_SLOT_SIZE]; /* Of the accesses at each slot, or 0. */
  uint64_t raw_slots;                                    /* Those that hold a double's bits. */
} CellLayout;

/* The four bytes at the first are the class and the type; those at the second, the type and the shape. */
enum { HEADER_CLASS_OFFSET = 1, HEADER_TYPE_OFFSET = 4 };

static inline int64_t header_bits(uint64_t header, int64_t offset, int width) {
  return (int64_t)(header >> offset * 8 & (((uint64_t)1 << width * 8) - 1));
}

/* See jit/log/events.h. */
typedef struct {
  CounterId kind;
  const char *texts[3];
  int64_t numbers[4];
} Event;

typedef struct {
  Event event;
  uint32_t position, order, times;
} Decision;

enum {
  FIRST_EXIT = COUNTER_EXIT_NEVER_RAN,
  FIRST_DECISION = COUNTER_INLINED_METHOD,
  DECISION_KINDS = COUNTER_BUILD_NANOSECONDS - FIRST_DECISION
};

/* Why a node is there. It takes the graph's as it is made, and a purpose on its op's row comes before that. */
typedef struct {
  uint32_t position : 24; /* 1 + an index into the graph's positions; or 0, for that of the code around it. */
  Purpose purpose : 8;
} Cause;

struct Node {
  IrOp op : 8;
  Rep rep : 8;
  Types types;
  uint32_t id, input_count;
  Node **inputs;
  State *state;
  BasicBlock *block;
  Node *previous, *next;
  Node *replacement; /* Once it has been replaced. Its uses are updated when they are next looked at. */
  Node *shortcut;    /* A guard or a pin: what node_unguarded last found, since their chains grow long. */
  int64_t imm;
  int32_t offset;
  uint8_t width, scale;
  Field field;
  IrOp test : 8;
  Condition condition : 8;
  ExitReason reason : 8;
  bool sense : 1;
  bool initializes : 1;    /* A STORE to a cell that nothing else can refer to yet. */
  bool changes_little : 1; /* A call that writes no field but `field`. */
  bool may_be_nil : 1;     /* A double PHI that only states use, and that holds DOUBLE_NIL for nil. */
  bool is_reference : 1;   /* A CONSTANT that the collector must know of. */
  bool must_stay : 1;      /* An ALLOCATE that a walk of the stack will look for. */
  bool catches : 1;        /* A call after which the code looks for an exception, */
  bool ensures : 1;        /* or for a jump too. */
  bool may_land : 1;       /* A call that the unwinder may end early, if it has a state, to go on in this frame. */
  bool keeps_doubles : 1;  /* A quiet call that comes while double registers are in use. */
  bool lasts : 1;          /* A BARRIER that holds while its cell is in a register or the frame: see gc/heap.h. */
  Class *class;            /* Its exact class, if that is known to last. */
  union {
    Target *native;                  /* A call: the C method that it stands for in backtraces. */
    Routine *routine;                /* VIRTUAL_BLOCK and BLOCK_WORD: the block's. */
    BasicBlock *anchor;              /* PIN */
    const CellLayout *layout;        /* VIRTUAL_CELL */
    const struct Contents *contents; /* ALLOCATE of an Array or a Hash: see jit/build/builder.h. */
  };
  Cause cause;
  Location location;         /* These three come from register allocation. */
  Location *locations;       /* Of the inputs. NOWHERE for a constant. */
  Location *state_locations; /* Of each value of each frame of the state, innermost first. */
};

typedef struct Loop {
  BasicBlock *header; /* Its first predecessor is the only one outside the loop. */
  BasicBlock *last;   /* In the order of the blocks. */
  struct Loop *outer;
  FieldSet writes;
  uint32_t index;
} Loop;

struct BasicBlock {
  uint32_t index;
  Node *first, *last;
  VECTOR(BasicBlock *) predecessors;
  BasicBlock *successors[2];
  float frequency;       /* A guess at how often it runs, where the entry is 1. */
  bool is_cold;          /* Rare, compared with the code around it. */
  BasicBlock *dominator; /* These come from graph_analyze. */
  uint32_t tree_start, tree_end;
  Loop *loop; /* The innermost. */
};

enum { CONSTANT_WORDS, CONSTANT_DOUBLES, CONSTANT_VALUES, CONSTANT_KINDS };

typedef struct {
  Arena *arena;
  Arena *scratch; /* Emptied after each pass. */
  VECTOR(BasicBlock *) blocks;
  VECTOR(Loop *) loops; /* Inner ones before outer ones. */
  uint32_t node_count, visit;
  Table constants[CONSTANT_KINDS];
  bool may_hoist; /* Guesses made before a loop have not failed in this routine. */
  bool is_lowered, is_allocated;
  uint32_t outgoing_words, slot_count;
  bool is_built; /* From then on the heap is out of bounds. */
  bool has_virtual_cells;
  bool is_profiled;   /* Its code will count its instructions. */
  bool has_positions; /* Only instruments need them. */
  uint32_t tally[DECISION_KINDS];
  VECTOR(Decision) decisions;
  VECTOR(Position) positions;
  Cause cause; /* Of the nodes being made. Zero between stages. */
} Graph;

#define EACH_BLOCK(block, graph)                                \
  for (BasicBlock **block##_at = (graph)->blocks.items, *block; \
       block##_at < (graph)->blocks.items + (graph)->blocks.count && (block = *block##_at); block##_at++)
/* The body may remove `node`, or insert before it. */
#define EACH_NODE(node, block) \
  for (Node *node = (block)->first, *node##_next; node && (node##_next = node->next, true); node = node##_next)

static inline bool node_is(const Node *node, unsigned property) { return ir_op_info[node->op].properties & property; }
static inline bool node_is_constant(const Node *node) { return node->op == IR_CONSTANT; }
static inline bool node_is_within(const Node *node, Types types) { return !(node->types & ~types); }

/* Unused inputs are NULL, and come last. */
Node *node_new(Graph *graph, IrOp op, Node *a, Node *b);
void node_set_inputs(Graph *graph, Node *node, Node *const *inputs, uint32_t count);
Node *graph_word(Graph *graph, int64_t word);
Node *graph_value(Graph *graph, Value value);
Node *graph_double(Graph *graph, double d);
Node *graph_test(Graph *graph, bool holds);
/* The nodes that are made from now on are for this instruction. */
void graph_set_position(Graph *graph, Position position);
BasicBlock *block_new(Graph *graph);
void graph_free(Graph *graph);

Node *block_append(BasicBlock *block, Node *node);
Node *node_insert_before(Node *place, Node *node);
void node_remove(Node *node);
/* Removes it, and has its uses use `replacement`. */
void node_replace(Node *node, Node *replacement);
void block_link(Graph *graph, BasicBlock *from, BasicBlock *to);
uint32_t block_predecessor_index(const BasicBlock *block, const BasicBlock *predecessor);
Node *block_first_after_phis(const BasicBlock *block);

Node *node_current(Node *node);
void node_update_inputs(Node *node);
/* Brings every input and state up to date with replacements. A pass that replaces ends with this. */
void graph_update(Graph *graph);

/* The value itself, without the guards that it has been through. */
Node *node_unguarded(Node *node);
/* The same, and also from before it was unboxed and boxed again. */
Node *node_origin(Node *node);
/* What a state keeps for `node`: no guards, and a double rather than its box. */
Node *node_for_state(Node *node);
FieldSet node_writes(const Node *node);
Types types_of_value(Value value);

/* An existing or constant node that `node` always equals, or NULL. It may instead make `node` simpler. */
Node *node_simplify(Graph *graph, Node *node);

/* Drops unreachable blocks, numbers the rest, and finds dominators and loops. False if a loop has two entries. */
bool graph_analyze(Graph *graph);
static inline bool block_dominates(const BasicBlock *a, const BasicBlock *b) {
  return a->tree_start <= b->tree_start && b->tree_start < a->tree_end;
}
bool loop_contains(const Loop *loop, const BasicBlock *block);
static inline bool block_is_loop_header(const BasicBlock *block) { return block->loop && block->loop->header == block; }
/* The LOOP_ENTRY before `loop`. */
Node *loop_entry(const Loop *loop);

void graph_print(const Graph *graph, FILE *out);
/* Aborts if the graph breaks a rule of the IR. `stage` is for the message. */
void graph_verify(Graph *graph, const char *stage);
#endif
