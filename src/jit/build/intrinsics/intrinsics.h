/* IR for the hottest C methods. Each covers the usual arguments, and exits on the rest for the first time or two;
 * after that the site calls the C method. Those that end in or_call never exit: they call it for the rest.
 * One that gives NULL, and has not finished the instruction, has no IR for this call. */
#ifndef JIT_BUILD_INTRINSICS_INTRINSICS_H
#define JIT_BUILD_INTRINSICS_INTRINSICS_H
#include "jit/build/builder.h"

enum { ANY_ARGUMENTS = -1 /* Keywords too. */ };

typedef struct {
  const char *label; /* As in a backtrace; a primitive's is its bare name. */
  Node *(*build)(Builder *b, const Call *call);
  int32_t argument_count;
  bool never_exits;
} Intrinsic;

/* Each ends with {0}. */
extern const Intrinsic number_intrinsics[], array_intrinsics[], range_intrinsics[], string_intrinsics[],
    hash_intrinsics[], object_intrinsics[], record_intrinsics[];

/* Each class that Data.define makes has a `new` of its own. */
extern const Intrinsic data_new_intrinsic;

/* Finishes the instruction with `result`, and leaves the call to be made wherever `otherwise` was taken. */
Node *or_call(Builder *b, Node *result, Label *otherwise);
/* The core library has checked the types of a primitive's arguments, in some way that the graph may not show. */
Node *trusted(Builder *b, Node *value, Types types);
Node *trusted_index(Builder *b, Node *value);
/* Whether `value` is of `types`, which are T_FIXNUM, T_SYMBOL or T_STRING, the last meaning exactly a String. Where it
 * is an operator's argument and has always been so, it is checked and replaced. */
bool guess_argument(Builder *b, Node **value, Types types);

/* The items of an Array that has Contents, checked to be as many as it was made with. */
Node **items_of_literal(Builder *b, Node *array);
/* Goes on where the two Strings are equal. */
void branch_on_strings(Builder *b, Node *x, Node *y, Label *differs);
/* Goes on where the String is one ASCII character, and gives its byte. */
Node *check_character(Builder *b, Node *string, Label *otherwise);
/* -1, 0 or 1, for two integers whose difference fits a word. */
Node *order_of_words(Builder *b, Node *x, Node *y);
bool relies_on_each(Builder *b, Class *class);
/* On the `<=>` of `class`, as C code would call it. */
bool relies_on_order(Builder *b, Class *class);

static inline Node *fixnum(const Builder *b, int64_t n) { return constant(b, value_from_int(n)); }
static inline Node *itself(UNUSED Builder *b, const Call *call) { return call->receiver; }
#endif
