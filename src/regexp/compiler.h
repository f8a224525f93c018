/* What the compiler's files share: a Program that is still growing. */
#ifndef REGEXP_COMPILER_H
#define REGEXP_COMPILER_H
#include "regexp/program.h"

typedef struct {
  Tree *tree;
  Arena *arena;
  Program program; /* Its tables are the vectors below until the end. */
  VECTOR(RxInstruction) code;
  VECTOR(uint8_t) bytes;
  VECTOR(uint32_t) codes;
  VECTOR(CharacterSet) sets;
  RangeList ranges;
  VECTOR(ByteSet) guards;
  VECTOR(Region) regions;
  VECTOR(Subroutine) subroutines;
  VECTOR(int32_t) namesakes;
  bool memoises;
  bool looks_behind;  /* The code being written is in a look-behind. */
  int32_t region;     /* The innermost around it, or RX_NONE. */
  int32_t turn_start; /* The register in which the innermost loop around it checks for an empty turn, or RX_NONE. */
} Compiler;

static inline int32_t next_address(const Compiler *compiler) { return (int32_t)compiler->code.count; }

static inline int32_t emit(Compiler *compiler, RxInstruction instruction) {
  VECTOR_PUSH_IN(compiler->arena, &compiler->code, instruction);
  return next_address(compiler) - 1;
}

static inline int32_t new_register(Compiler *compiler) { return compiler->program.register_count++; }

/* Jumps whose target is not known yet, chained through the operand that will hold it. */
typedef struct {
  int32_t last;
} Label;

#define NEW_LABEL ((Label){RX_NONE})

/* compile.c */
void compile_node(Compiler *compiler, Node *node);
/* An instruction that may go to `label`. */
void emit_branch(Compiler *compiler, RxInstruction instruction, Label *label);
/* Tries the code that follows, then `label`; with `label_first`, the other way round. */
void emit_split(Compiler *compiler, Label *label, bool label_first);
void bind_label(Compiler *compiler, Label label);

/* compile_repeat.c */
void compile_repeat(Compiler *compiler, Node *node);
/* Compiles `node` as a span that gives nothing back, if it is a repeat that can be one. */
bool compile_possessive_span(Compiler *compiler, Node *node);

/* compile_text.c */
/* Compiles the run of characters that begins at `first`, and returns the node after it. */
Node *compile_characters(Compiler *compiler, Node *first, bool alone);
/* Sets the program's `required` to the longest run of characters that every match contains. */
void choose_required_literal(Compiler *compiler, bool has_prefix);
void compile_set(Compiler *compiler, Node *node);
/* The index of a set that matches just what `node` does, or RX_NONE. */
int32_t single_character_set(Compiler *compiler, Node *node);

/* predict.c */
void predict_bytes(Compiler *compiler);
/* The index of the instruction that is the program's prefix, or RX_NONE. */
int32_t predict_start(Compiler *compiler);
#endif
