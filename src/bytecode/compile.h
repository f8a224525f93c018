/* From source text to Code, through Prism. */
#ifndef BYTECODE_COMPILE_H
#define BYTECODE_COMPILE_H
#include "bytecode/code.h"
#include "object/closure.h"

typedef struct {
  const char *text;
  size_t size;
  Value path, real_path; /* As in Code. */
  int32_t first_line;
  EncodingId encoding; /* Unless a magic comment names another. */
  bool is_main, is_core;
  bool is_exposed;                       /* The main script: other code may ask TOPLEVEL_BINDING for its locals. */
  bool freezes_literals, thaws_literals; /* Either overrides the command line's `frozen-string-literal`. */
  Symbol label;                          /* Unless NO_SYMBOL, what backtraces call the top level. */
  Value coverage;                        /* Unless 0, the record to fill in: see bytecode/coverage.h. */
  /* For an eval: the Code of each scope around it, innermost first. Each has an Env when the eval runs. */
  const Code *const *outer;
  uint32_t outer_count;
  Value binding;       /* Unless 0, a Binding that is given the code's Env, so that it keeps any new locals. */
  Symbol new_local;    /* Unless NO_SYMBOL, a local that the code has whether or not it names it. */
  size_t *data_offset; /* Unless NULL, is set to where the text after an `__END__` line begins, if there is one. */
} Source;

/* Raises SyntaxError. */
Code *compile_source(const Source *source);
#endif
