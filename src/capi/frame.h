/* What the API needs to know of the extension's code that is running: CRuby's functions take no self and no block.
 *
 * Each entry into an extension links one of these among the VM's records, so unwinding and switching fibers need no
 * help from us. */
#ifndef CAPI_FRAME_H
#define CAPI_FRAME_H
#include "capi/capi.h"
#include "vm/frame.h"
#include "vm/unwind.h"

typedef struct {
  Record record;
  Value error; /* `$!` while it runs, or VALUE_UNDEF for whatever that is further out. */
  Value self;
  Block block;
  bool has_keywords, is_method;
  Value callback; /* What rb_iter_break ends, or false. */
} ExtensionFrame;

_Static_assert(offsetof(ExtensionFrame, error) == offsetof(ValueRecord, value), "current_exception reads it");

static inline void frame_enter(ExtensionFrame *frame) {
  frame->record = (Record){vm.top, RECORD_EXTENSION};
  frame->error = VALUE_UNDEF;
  vm.top = &frame->record;
}

static inline void frame_leave(const ExtensionFrame *frame) { vm.top = frame->record.previous; }

/* For an extension's code that runs outside any frame, as a mark function does. */
ExtensionFrame *frame_of_last_resort(void);

/* Only records of rb_protect and its kin lie above it. */
static inline ExtensionFrame *current_frame(void) {
  for (Record *record = vm.top; record; record = record->previous)
    if (LIKELY(record->kind == RECORD_EXTENSION)) return (ExtensionFrame *)record;
  return frame_of_last_resort();
}

/* Runs an extension's code that is no method and no block. */
Value in_plain_frame(ProtectedFunction body, void *data);
/* The same, from a poll. No exception of another thread's may land in it, since nothing would see that. */
void run_unbidden(ProtectedFunction body);
/* The extension's method that is running, or NULL. Slower than the rest, since it walks the stack. */
Target *current_target(void);

/* An extension may write to its `argv`, so it gets a copy: in `buffer`, or else in scratch memory that that holds. */
enum { ARGV_BUFFER_SIZE = 16 };

static inline Value *argv_copy(Args args, Value buffer[ARGV_BUFFER_SIZE]) {
  if (UNLIKELY(args.count > ARGV_BUFFER_SIZE))
    return memcpy(rb_alloc_tmp_buffer2(buffer, args.count, sizeof(Value)), args.values, args.count * sizeof(Value));
  for (int i = 0; i < args.count; i++) buffer[i] = ((const volatile Value *)args.values)[i]; /* Not a call to memcpy. */
  return buffer;
}

/* Reads `count` VALUEs into `values`. */
static inline Args args_from_list(va_list list, int count, Value *values) {
  for (int i = 0; i < count; i++) values[i] = va_arg(list, VALUE);
  return args_from(count, values);
}

/* What rb_iterate has left for the next call, or false. Its frame keeps it alive. */
extern Value block_for_next_call;

static inline Block take_block_for_call(Block otherwise) {
  if (LIKELY(!block_for_next_call)) return otherwise;
  Block block = {block_for_next_call};
  block_for_next_call = VALUE_FALSE;
  return block;
}

/* A Proc that calls an extension's function. `data` may be any word, and is kept alive if it is an object. */
Value proc_from_callback(rb_block_call_func_t function, VALUE data);
#endif
