/* From allocated IR to C.
 *
 * A register is a local variable, which the compiler allocates afresh, and a slot is a word of the frame. The text
 * needs no header. It is made of numbers and of the constants here: nothing that a program wrote is ever in it. */
#ifndef JIT_CC_SOURCE_H
#define JIT_CC_SOURCE_H
#include "jit/job.h"

/* The name under which a library exports a unit's function, given its number. */
#define UNIT_SYMBOL "unit_%u"

/* Begins each file. */
void cc_write_prelude(FILE *out);
/* Sets the job's `source` and its code's sites. */
void cc_write_source(Job *job);

/* expressions.c */

/* The types and macros that the rest uses. */
extern const char cc_definitions[];

/* Where the value is kept, as a word or as a double. */
void write_place(FILE *out, const Graph *graph, Location location, Rep rep);
/* The node's input, as the bits of a word or as a double. */
void write_input(FILE *out, const Graph *graph, const Node *node, uint32_t index, Rep rep);
/* Whether the node's test is `sense`. */
void write_test(FILE *out, const Graph *graph, const Node *node);
/* Everything that neither calls nor jumps. For one that may exit, it is an expression for whether it must. */
void write_operation(FILE *out, const Graph *graph, const Node *node);
#endif
