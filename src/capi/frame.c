/* Frames of extensions' code, and the questions that are answered from them. */
#include "capi/frame.h"

#include "vm/interrupts.h"
#include "vm/vm.h"
#include "vm/walk.h"

ExtensionFrame *frame_of_last_resort(void) {
  static ExtensionFrame frame;
  frame = (ExtensionFrame){.error = VALUE_UNDEF, .self = main_object, .block = NO_BLOCK};
  return &frame;
}

Value in_plain_frame(ProtectedFunction body, void *data) {
  ExtensionFrame frame = {.self = main_object, .block = NO_BLOCK};
  frame_enter(&frame);
  Value result = body(data);
  frame_leave(&frame);
  return result;
}

static Value run_in_plain_frame(void *body) { return in_plain_frame(*(ProtectedFunction *)body, NULL); }
void run_unbidden(ProtectedFunction body) { without_interrupts(run_in_plain_frame, (void *)&body); }

/* A block that is written in C counts as part of the method that passed it. */
Target *current_target(void) {
  bool is_next = false;
  Walk walk;
  for (walk_begin(&walk); walk_next(&walk);) {
    if (is_next && walk.native) return walk.native;
    if (walk.record->kind != RECORD_EXTENSION) continue;
    const ExtensionFrame *frame = (const ExtensionFrame *)walk.record;
    if (!frame->is_method && !frame->callback) return NULL;
    is_next = frame->is_method;
  }
  return NULL;
}

Block current_block(void) { return current_frame()->block; }
int rb_block_given_p(void) { return block_is_given(current_block()); }
int rb_keyword_given_p(void) { return current_frame()->has_keywords; }
VALUE rb_current_receiver(void) { return current_frame()->self; }

ID rb_frame_this_func(void) {
  const Target *target = current_target();
  return target ? id_from_symbol(target->method->original_name) : 0;
}

ID rb_frame_callee(void) {
  const Target *target = current_target();
  return target ? id_from_symbol(target->method->name) : 0;
}

int rb_frame_method_id_and_class(ID *name, VALUE *owner) {
  const Target *target = current_target();
  if (!target) return false;
  if (name) *name = id_from_symbol(target->method->original_name);
  if (owner) *owner = (Value)target->method->original_owner;
  return true;
}
