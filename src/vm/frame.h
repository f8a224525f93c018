/* Frames. All are on the native stack, and linked from vm.top through records.
 *
 * An interpreted frame is a record. Compiled frames write none: one CompiledRecord stands for each unbroken
 * run of them, and the JIT's side tables describe them. C frames are never looked into. */
#ifndef VM_FRAME_H
#define VM_FRAME_H
#include <setjmp.h>

#include "vm/routine.h"

typedef enum {
  RECORD_INTERPRETED, /* Frame */
  RECORD_COMPILED,    /* CompiledRecord */
  RECORD_NATIVE,      /* NativeRecord */
  RECORD_PROTECT,     /* ProtectRecord */
  RECORD_CATCH,       /* ValueRecord, of the tag */
  RECORD_HANDLING,    /* ValueRecord, of `$!` */
  RECORD_EXTENSION,   /* Begins with a ValueRecord, of `$!` or VALUE_UNDEF: see capi/frame.h */
} RecordKind;

typedef struct Record {
  struct Record *previous;
  RecordKind kind;
} Record;

/* A frame's context says how it was called. A method's is its Target, and a file's or a class body's is
 * CONTEXT_PLAIN. A block's is one of these two, or a Target under define_method, or a Scope under instance_eval. */
#define CONTEXT_PLAIN VALUE_FALSE
#define CONTEXT_LAMBDA VALUE_TRUE

typedef struct {
  Record record;
  Routine *routine;
  const Instruction *ip; /* Up to date whenever the frame calls out. NULL once it has been made to return. */
  Value *registers;      /* They move if a binding is taken, so this is read again after each call. */
  Env *env;              /* Its own. A scope without blocks has one only once something has asked for it. */
  Env *parent;
  Block block;
  Value context;
  jmp_buf *landing; /* Only if the code needs one. */
  enum { TRACED_NOTHING, TRACED_COUNTED, TRACED_ENTRY, TRACED_EXIT } traced;
  Value result; /* Once `ip` is NULL. */
} Frame;

typedef struct {
  Record record;
  char *anchor;              /* The innermost compiled frame's stack pointer, at its last call into C. */
  struct Resumption *forced; /* Frames of this run that have been rebuilt while still waiting on a call. */
  char *outermost;           /* The stack pointer from which the outermost was called. */
} CompiledRecord;

typedef struct {
  Record record;
  Target *target;
} NativeRecord;

typedef struct {
  Record record;
  jmp_buf landing;
  Value thrown;
} ProtectRecord;

typedef struct {
  Record record;
  Value value;
} ValueRecord;

typedef struct {
  Record *top;
  /* One comparison with this, at entries and back edges, serves both overflow and interrupts. */
  uintptr_t stack_limit;
  uintptr_t true_stack_limit;
  uint32_t redefined_operators; /* A bit for each opcode whose fast paths may be wrong now. */
  uint32_t traced_events;       /* See vm/trace.h. */
  uint16_t loop_threshold;
} Vm;

extern Vm vm;

/* Any thread may raise it. */
static inline uintptr_t vm_stack_limit(void) { return __atomic_load_n(&vm.stack_limit, __ATOMIC_RELAXED); }

/* Runs pending interrupts, and raises SystemStackError if the stack is nearly full. */
void vm_poll_slowly(void);
void vm_set_stack_limit(uintptr_t limit);

static inline uint32_t frame_pc(const Frame *frame) {
  return (uint32_t)(frame->ip - frame->routine->code->instructions.items);
}

static inline bool context_is_lambda(Value context) {
  return context != CONTEXT_PLAIN && (!value_is_internal(context, &scope_type) || ((Scope *)context)->runs_lambda);
}

/* The Env `depth` scopes out from one whose parent is `parent`; depth >= 1. */
static inline Env *env_outer(Env *parent, uint32_t depth) {
  while (--depth) parent = parent->parent;
  return parent;
}

/* An Env for `frame`, with `slot_count` slots that are still to be filled in. */
static inline Env *env_new(const Frame *frame, uint32_t slot_count) {
  Env *env = heap_allocate(SPACE_CELLS, sizeof(Env) + slot_count * sizeof(Value));
  *env =
      (Env){{.type = TYPE_ENV, .shape_id = slot_count}, frame->parent, frame->routine, frame->block, frame->context, 0};
  return env;
}

static inline bool frame_registers_are_in_env(const Frame *frame) {
  return frame->env && frame->registers == frame->env->slots;
}

/* An Env that holds the named locals of an interpreted frame from now on. */
Env *frame_locals_env(Frame *frame);

/* The Target of the method that a frame with this context and parent is in, or NULL. */
Target *context_target(Value context, const Env *parent);
#endif
