/* What the command line knows of the JIT. Both lists end with NULL. */
#ifndef JIT_JIT_H
#define JIT_JIT_H

/* What --jit-dump can print. */
extern const char *const jit_stage_names[];
/* What --jit-disable can turn off. */
extern const char *const jit_pass_names[];
#endif
