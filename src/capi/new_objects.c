/* A cell has no type when the heap hands it out, and no extension may run there. So it waits, with the stack that made
 * it, for the next poll. */
#include "capi/new_objects.h"

#include "capi/frame.h"
#include "capi/profile.h"
#include "gc/observer.h"
#include "vm/trace.h"
#include "vm/vm.h"

typedef struct {
  Value cell;
  uint32_t first_frame, depth;
} Birth;

static VECTOR(NewObjectListener) listeners;
static VECTOR(Birth) births;
static VECTOR(VALUE) frames;
static VECTOR(int) lines;
static Value current = VALUE_UNDEF;
static bool is_telling;

static void trace_all(UNUSED void *keeper) {
  VECTOR_EACH (listener, &listeners) heap_mark(listener->point);
  VECTOR_EACH (birth, &births) heap_mark(birth->cell);
  heap_mark_range(frames.items, frames.count);
}

static bool is_ruby_object(Value cell) {
  ObjectType type = value_type(cell);
  return type != TYPE_NONE && type != TYPE_ENV && type != TYPE_INTERNAL;
}

static Value tell_listeners(UNUSED void *data) {
  VECTOR_EACH (birth, &births) {
    if (!is_ruby_object(current = birth->cell)) continue;
    profile_stand_in =
        (ProfileStack){frames.items + birth->first_frame, lines.items + birth->first_frame, (int)birth->depth};
    for (uint32_t i = 0; i < listeners.count; i++)
      listeners.items[i].handler(listeners.items[i].point, listeners.items[i].data);
  }
  return VALUE_NIL;
}

static void forget_births(UNUSED void *data) {
  births.count = frames.count = lines.count = 0;
  profile_stand_in = (ProfileStack){0};
  current = VALUE_UNDEF;
  is_telling = false;
}

static Value tell_unbidden(UNUSED void *data) {
  run_unbidden(tell_listeners);
  return VALUE_NIL;
}

static void settle(void) {
  if (is_telling) return;
  is_telling = true;
  ensure(tell_unbidden, forget_births, NULL);
}

/* One method of C may make millions of objects between two polls, and they share a stack. */
static Birth birth_here(Value cell) {
  static VALUE new_frames[PROFILE_DEPTH];
  static int new_lines[PROFILE_DEPTH];
  uint32_t depth = (uint32_t)profile_read_stack(0, PROFILE_DEPTH, new_frames, new_lines);
  bool is_as_before = depth && births.count && VECTOR_LAST(&births).depth == depth &&
                      memcmp(frames.items + frames.count - depth, new_frames, depth * sizeof *new_frames) == 0 &&
                      memcmp(lines.items + lines.count - depth, new_lines, depth * sizeof *new_lines) == 0;
  for (uint32_t i = 0; i < depth && !is_as_before; i++) {
    VECTOR_PUSH(&frames, new_frames[i]);
    VECTOR_PUSH(&lines, new_lines[i]);
  }
  return (Birth){cell, frames.count - depth, depth};
}

static void did_allocate(NewMemory memory) {
  if (is_telling || !allocation_has_a_place(memory)) return;
  Birth birth = birth_here((Value)memory.memory);
  VECTOR_PUSH(&births, birth);
  vm_request_interrupt(settle);
}

static HeapObserver observer = {.did_allocate = did_allocate};

static NewObjectListener *listener_for(Value point) {
  VECTOR_EACH (listener, &listeners)
    if (listener->point == point) return listener;
  return NULL;
}

bool new_objects_has_listener(Value point) { return listener_for(point); }
Value new_objects_current(void) { return current; }

void new_objects_add_listener(NewObjectListener listener) {
  static const DataType keeper_type = {.name = "new objects", .trace = trace_all};
  static void *keeper;
  trace_at_every_collection(&keeper, &keeper_type);
  settle();
  if (listener_for(listener.point)) return;
  if (!listeners.count) trace_allocations_begin(&observer);
  VECTOR_PUSH(&listeners, listener);
}

void new_objects_remove_listener(Value point) {
  settle();
  NewObjectListener *listener = listener_for(point);
  if (!listener) return;
  *listener = VECTOR_POP(&listeners);
  if (!listeners.count) trace_allocations_end(&observer);
}
