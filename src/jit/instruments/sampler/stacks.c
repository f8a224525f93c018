/* Reading a stack that may have been stopped at any instruction. Unlike vm/walk.h, this trusts nothing: a record may
 * be half written, and an anchor out of date. It reads only the running stack's own memory and the list of units. */
#include "jit/backend.h"
#include "jit/code_space.h"
#include "jit/instruments/sampler/samples.h"
#include "vm/stack.h"

enum { RED_ZONE = 128 }; /* A function that calls nothing may keep its frame below the stack pointer. */

typedef struct {
  RawStack *stack;
  uint32_t most_frames;
  const char *stack_pointer;
  const char *low, *high; /* All that may be read. */
} StackReader;

static void add_frame(StackReader *reader, RawKind kind, const void *cell, uintptr_t place) {
  RawStack *stack = reader->stack;
  if (stack->count < reader->most_frames)
    stack->frames[stack->count++] = (RawFrame){cell, place, kind};
  else
    stack->is_too_deep = true;
}

static bool can_read(const StackReader *reader, const void *start, size_t size) {
  return (uintptr_t)start % sizeof(void *) == 0 && (uintptr_t)start >= (uintptr_t)reader->low &&
         (uintptr_t)start <= (uintptr_t)reader->high - size;
}

READS_ANY_MEMORY static const uint8_t *word_at(const StackReader *reader, uintptr_t slot) {
  return can_read(reader, (const void *)slot, sizeof(void *)) ? *(const uint8_t *const *)slot : NULL;
}

/* Adds the compiled frames from the one at `stack_pointer`, which is waiting for a call to come back to `address`.
 * They are believed only if they end exactly where their run began, or if there is no room for more. */
static bool read_callers(StackReader *reader, uintptr_t stack_pointer, const uint8_t *address, uintptr_t outermost) {
  uint32_t count = reader->stack->count;
  for (const Unit *unit; stack_pointer < outermost && (unit = code_space_find(address));) {
    add_frame(reader, RAW_WAITING_UNIT, unit, (uintptr_t)(address - unit->code) - 1);
    if (reader->stack->is_too_deep) return true;
    stack_pointer += unit->frame_size + sizeof(void *);
    address = word_at(reader, stack_pointer - sizeof(void *));
  }
  if (stack_pointer != outermost) reader->stack->count = count;
  return stack_pointer == outermost;
}

/* The code may have pushed some words for a quiet call. */
static bool read_running(StackReader *reader, const Unit *unit, const uint8_t *address, uintptr_t outermost) {
  uintptr_t caller = (uintptr_t)reader->stack_pointer + backend.frame_size_at(unit, address);
  add_frame(reader, RAW_RUNNING_UNIT, unit, (uintptr_t)(address - unit->code));
  for (uint32_t pushed = 0; pushed <= backend.most_pushed_words; pushed++, caller += sizeof(void *))
    if (read_callers(reader, caller + sizeof(void *), word_at(reader, caller), outermost)) return true;
  return false;
}

/* While sampling, compiled code stores its anchor before every call to C, and a quiet one then pushes some words. */
static bool read_waiting(StackReader *reader, uintptr_t anchor, uintptr_t outermost) {
  return read_callers(reader, anchor, word_at(reader, anchor - sizeof(void *)), outermost) ||
         read_callers(reader, anchor, word_at(reader, anchor - (backend.most_pushed_words + 1) * sizeof(void *)),
                      outermost);
}

/* The C back end's frames say themselves where they are. */
static const Unit *unit_of_linked(const StackReader *reader, uintptr_t frame) {
  return code_space_find(word_at(reader, frame - sizeof(void *)));
}

static uintptr_t caller_of_linked(const StackReader *reader, uintptr_t frame) {
  return (uintptr_t)word_at(reader, frame - 2 * sizeof(void *));
}

static bool read_linked_callers(StackReader *reader, uintptr_t frame, uintptr_t outermost) {
  uint32_t count = reader->stack->count;
  for (const Unit *unit; frame != outermost && (unit = unit_of_linked(reader, frame));) {
    uintptr_t call = (uintptr_t)word_at(reader, frame + unit->map->call_number_place * sizeof(Value));
    add_frame(reader, RAW_WAITING_UNIT, unit, (uint32_t)call);
    if (reader->stack->is_too_deep) return true;
    if (caller_of_linked(reader, frame) <= frame) break;
    frame = caller_of_linked(reader, frame);
  }
  if (frame != outermost) reader->stack->count = count;
  return frame == outermost;
}

/* The anchor lags by a few instructions, both on the way into a function and on the way back from one. */
static bool read_linked(StackReader *reader, const Unit *running, uintptr_t frame, uintptr_t outermost) {
  if (!running) return read_linked_callers(reader, frame, outermost);
  add_frame(reader, RAW_RUNNING_UNIT, running, 0);
  if (frame == outermost) return true;
  uintptr_t caller = caller_of_linked(reader, frame);
  if (unit_of_linked(reader, frame) == running)
    frame = caller;
  else if (caller != outermost && unit_of_linked(reader, caller) == running)
    frame = caller_of_linked(reader, caller);
  return read_linked_callers(reader, frame, outermost);
}

READS_ANY_MEMORY static bool read_compiled(StackReader *reader, const CompiledRecord *record, const uint8_t *address) {
  if (!can_read(reader, record, sizeof *record)) return false;
  const Unit *unit = code_space_find(address);
  uintptr_t anchor = (uintptr_t)record->anchor, outermost = (uintptr_t)record->outermost;
  if (backend.links_frames) return read_linked(reader, unit, anchor, outermost);
  return unit ? read_running(reader, unit, address, outermost) : read_waiting(reader, anchor, outermost);
}

READS_ANY_MEMORY static bool read_record(StackReader *reader, const Record *record, const uint8_t *address) {
  if (record->kind == RECORD_COMPILED) return read_compiled(reader, (const CompiledRecord *)record, address);
  if (record->kind == RECORD_INTERPRETED) {
    const Frame *frame = (const Frame *)record;
    if (!can_read(reader, frame, sizeof *frame)) return false;
    add_frame(reader, RAW_ROUTINE, frame->routine, (uintptr_t)frame->ip);
  } else if (record->kind == RECORD_NATIVE) {
    if (!can_read(reader, record, sizeof(NativeRecord))) return false;
    add_frame(reader, RAW_NATIVE, ((const NativeRecord *)record)->target, 0);
  }
  return true;
}

/* Two records in one C function's frame may be in either order, so a cycle is ended by counting. */
READS_ANY_MEMORY void raw_stack_read(RawStack *stack, const void *address, const char *stack_pointer,
                                     uint32_t most_frames) {
  const Stack *running = stack_running();
  bool is_on_it =
      stack_pointer >= running->start + RED_ZONE && stack_pointer < running->end; /* Not while fibers switch. */
  StackReader reader = {stack, most_frames, stack_pointer, is_on_it ? stack_pointer - RED_ZONE : running->start,
                        running->end};
  stack->count = 0;
  stack->is_too_deep = stack->is_unsure = false;
  const Record *record = vm.top;
  for (uint32_t steps = 0; record && !stack->is_too_deep; record = record->previous, address = NULL) {
    if (!can_read(&reader, record, sizeof *record) || ++steps > 4 * MOST_RAW_FRAMES) {
      stack->is_unsure = true;
      return;
    }
    if (!read_record(&reader, record, address)) stack->is_unsure = true;
  }
}
