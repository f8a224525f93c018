/* Native stacks, and switching between them. */
#ifndef VM_STACK_H
#define VM_STACK_H
#include "vm/frame.h"

typedef struct {
  char *start, *end; /* NULL for a stack that is not there. */
  void *pointer;     /* While it is parked. */
  Record *top;       /* Likewise. */
  uint64_t epoch;    /* The heap's, when it was parked. */
  bool is_mapped;    /* By stack_create, rather than being a thread's own. */
#ifdef __SANITIZE_THREAD__
  void *sanitizer_fiber;
#endif
} Stack;

/* The process's own. */
extern Stack main_stack;

const Stack *stack_running(void);

void stacks_init(void *main_end);
/* A stack that will call `entry` when it is first switched to. False if the system has no room for one. */
bool stack_create(Stack *stack, void (*entry)(void));
void stack_destroy(Stack *stack);
/* Parks the running stack and runs `next`. With `is_last`, the running one is never switched to again. */
void stack_switch(Stack *next, bool is_last);
/* Parks the running stack while it calls `body`, which may let other threads run theirs. */
void stack_park(void (*body)(void *data), void *data);
/* From within that `body`, makes `stack` the running one again while it calls another. */
void stack_unpark(Stack *stack, void (*body)(void *data), void *data);
/* Makes `stack` stand for the calling thread's own, which has thread_stack_size bytes, and makes it the running one. */
void stack_adopt(Stack *stack, void *end);
extern const size_t thread_stack_size;
/* The first thing that a new stack's `entry` does. */
void stack_did_start(void);
/* Marks what a parked stack refers to. */
void stack_trace(const Stack *stack);
#endif
