/* Events for TracePoint. While nobody listens they cost nothing in the interpreter, whose dispatch table is
 * switched to watch each instruction, and nothing in compiled code, which is discarded. */
#ifndef VM_TRACE_H
#define VM_TRACE_H
#include "gc/observer.h"
#include "vm/frame.h"

// clang-format off
#define TRACE_EVENTS(X) /* name, Symbol */ \
  X(LINE, "line") X(CALL, "call") X(RETURN, "return") X(C_CALL, "c_call") \
  X(C_RETURN, "c_return") X(B_CALL, "b_call") X(B_RETURN, "b_return") X(CLASS, "class") \
  X(END, "end") X(RAISE, "raise") X(RESCUE, "rescue") X(SCRIPT_COMPILED, "script_compiled") \
  X(THREAD_BEGIN, "thread_begin") X(THREAD_END, "thread_end") X(FIBER_SWITCH, "fiber_switch")
// clang-format on

#define AS_ENUM(name, text) EVENT_##name,
typedef enum { TRACE_EVENTS(AS_ENUM) EVENT_COUNT } EventKind;
#undef AS_ENUM

typedef struct {
  EventKind kind;
  Value self;
  Value value;      /* What is returned, raised or evaluated; otherwise VALUE_UNDEF. */
  const Code *code; /* Where it happened. NULL if no Ruby code is running. */
  int32_t line;
  const Target *target; /* The method that it happened in, or NULL. */
  Frame *frame;         /* NULL unless it happened in an interpreted frame of the program's own. */
} TraceEvent;

/* `kinds` has a bit for each kind that `listener` is to be told of from now on. */
void trace_listen(uint32_t kinds, void (*listener)(const TraceEvent *event));
static inline bool trace_wants(EventKind kind) { return UNLIKELY(vm.traced_events >> kind & 1); }
/* Whether what is being traced happens where compiled code would not notice. */
bool trace_needs_interpreter(void);

/* Watches each instruction from now on, but keeps compiled code. That is where the debug counters count, and it keeps
 * a frame's `ip` up to date even where a fast path allocates. */
void trace_for_instruments(void);

/* While such an observer watches, nothing is compiled either, so each allocation has a place in the source. */
void trace_allocations_begin(HeapObserver *observer);
void trace_allocations_end(const HeapObserver *observer);
/* Whether it is a cell, made where the stack can be walked. */
bool allocation_has_a_place(NewMemory memory);

/* An event at the caller's place in the source. */
void trace_here(EventKind kind, Value value);
static inline void trace_if_wanted(EventKind kind, Value value) {
  if (trace_wants(kind)) trace_here(kind, value);
}

/* `thread` begins, ends or has switched fibers. Only for a kind that is wanted. */
void trace_thread(EventKind kind, Value thread);
/* The start or the end of a class body. */
void trace_class_body(EventKind kind, const Code *body, Value self);
/* A C method is about to run, or has returned `value`. */
void trace_native(EventKind kind, const Target *target, Value self, Value value);
/* `frame` is about to run its instruction. */
void trace_instruction(Frame *frame);
/* `frame` is being left with `value`. */
void trace_return(Frame *frame, Value value);

/* In interpreter.c. */
void interpreter_watch_instructions(bool watching);
#endif
