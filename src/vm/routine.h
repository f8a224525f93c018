/* A Routine is Code made ready to run in one lexical Scope, with all that running it has taught.
 *
 * The same Code may have many. Because the Scope is fixed, a constant's cache needs no key; and a call site
 * can have a Routine of its own for a core iterator, whose feedback then describes that site alone. */
#ifndef VM_ROUTINE_H
#define VM_ROUTINE_H
#include "bytecode/code.h"
#include "vm/scope.h"

enum { LAMBDA_ARITIES_SHIFT = 8 };

struct Routine {
  Internal internal;
  const void *entry;        /* Where compiled callers go: compiled code, or a stub that interprets. */
  uint16_t parameter_count; /* The code's, where the way in from C can reach it in one load. */
  int32_t exact_arity;      /* How many arguments it can take just as they are, or -1. */
  Code *code;
  Scope *scope;
  Routine *outer;         /* For a block or an eval, the Routine around it. */
  Method *method;         /* The Method it was last defined as, which names it in backtraces. */
  Routine **children;     /* A payload, made with the feedback; each is made on first use. */
  struct CallSite *calls; /* The feedback: see vm/feedback.h. NULL until it first runs. */
  struct VariableSite *variables;
  struct ConstantSite *constants;
  struct Global **globals;
  struct Counter *counters;
  int32_t countdown;      /* Calls left until it is compiled. */
  uint32_t awaited_job;   /* The ticket of a compilation that has it in it, or 0. */
  uint32_t block_arities; /* Bit n: as a block, it takes n arguments just as they are. Bit 8 + n: as a lambda. */
  bool is_compiled;
  bool has_caught;                       /* One of its handlers has been unwound to. */
  bool is_returned_from, is_broken_into; /* By a block in another unit, while it, or the block's call, was inlined. */
  bool keeps_env;     /* Something has looked for its frame's Env, as setting `$~` does, so compiled code makes one. */
  bool uses_binding;  /* One of its frames has had its registers moved to the heap. */
  uint8_t copy_depth; /* 0, or how many call sites' own copies of core methods lead to this one. */
  uint8_t times_put_off;   /* How often it has been hot while the JIT was over its share of the time. */
  bool passes_keywords_on; /* ruby2_keywords */
  struct JitRecord *jit;   /* The JIT's notes on it, or NULL. */
};

extern const DataType routine_type;

Routine *routine_new(Code *code, Scope *scope);
/* The same method, with no feedback yet. */
Routine *routine_copy(const Routine *routine);
/* The same code in another Scope, ready to run. */
Routine *routine_in_scope(const Routine *routine, Scope *scope);
/* Makes the feedback, if it has none yet. */
void routine_prepare(Routine *routine);
/* The Routine of a child that is a method or a class body, which runs in `scope`. */
Routine *routine_for_child(Routine *routine, uint32_t child, Scope *scope);
Routine *routine_make_block(Routine *routine, uint32_t child);

/* The Routine of a child that is a block. `routine` has run. */
static inline Routine *routine_block(Routine *routine, uint32_t child) {
  Routine *block = routine->children[child];
  return LIKELY(block) ? block : routine_make_block(routine, child);
}

static inline Routine *block_routine(Block literal) {
  return routine_block(block_env(literal)->routine, block_child(literal));
}

/* The method, class body or file that a block or an eval is in. */
const Routine *routine_home(const Routine *routine);

/* The parts of a name, for those who may not allocate. */
typedef struct {
  int block_depth;
  const char *owner, *separator, *name;
} RoutineLabel;

RoutineLabel label_of_method(const Method *method);
RoutineLabel label_of_routine(const Routine *routine);
/* As snprintf. */
void label_write(RoutineLabel label, char *text, size_t size);

Value method_label(const Method *method);
/* What a backtrace calls it, such as "block in Foo#bar", as a String. */
Value routine_label(const Routine *routine);
#endif
