/* The debug inspector: the lines of a backtrace, each paired with the frame that it stands for. */
#include "../../ext/libraries.h"
#include "capi/frame.h"
#include "core/eval.h"
#include "core/exception/exception.h"
#include "ruby/debug.h"
#include "vm/backtrace.h"
#include "vm/caller.h"
#include "vm/walk.h"

typedef struct {
  Walk walk;  /* It has no record if the line is a core method's that left no frame of its own. */
  Value self; /* Known only of Ruby code and of extensions' methods; otherwise nil. */
} Place;

struct rb_debug_inspector_struct {
  Value backtrace, locations;
  Place *places;
  Value holder; /* Of `places`. */
};

static bool is_frame_of(const Walk *walk, BacktraceSource source) {
  if (!source.core_method) return walk->routine == source.routine;
  return walk->native ? walk->native->method == source.core_method
                      : walk->routine && walk->routine->method == source.core_method;
}

/* Leaves `walk` there. */
static Place find_place(Walk *walk, BacktraceSource source) {
  Value self = VALUE_NIL;
  for (Walk ahead = *walk; walk_next(&ahead);) {
    if (is_frame_of(&ahead, source)) {
      *walk = ahead;
      return (Place){ahead, ahead.routine ? walk_self(&ahead) : self};
    }
    const ExtensionFrame *frame = ahead.record->kind == RECORD_EXTENSION ? (const ExtensionFrame *)ahead.record : NULL;
    self = frame && frame->is_method ? frame->self : VALUE_NIL;
  }
  return (Place){.self = VALUE_NIL};
}

VALUE rb_debug_inspector_open(rb_debug_inspector_func_t body, void *data) {
  rb_debug_inspector_t inspector = {.backtrace = backtrace_capture(0, -1), .locations = array_new()};
  int64_t count = backtrace_size(inspector.backtrace);
  inspector.places = rb_alloc_tmp_buffer2(&inspector.holder, count, sizeof(Place));
  Walk walk = {0};
  for (int64_t i = 0; i < count; i++) {
    inspector.places[i] = find_place(&walk, backtrace_source(inspector.backtrace, i));
    array_push(inspector.locations, location_new(inspector.backtrace, i));
  }
  Value result = body(&inspector, data);
  rb_free_tmp_buffer(&inspector.holder);
  return result;
}

static const Place *place_at(const rb_debug_inspector_t *inspector, long index) {
  if (index < 0 || index >= backtrace_size(inspector->backtrace)) raise_error(classes.argument_error, "no such frame");
  return &inspector->places[index];
}

VALUE rb_debug_inspector_backtrace_locations(const rb_debug_inspector_t *inspector) { return inspector->locations; }
VALUE rb_debug_inspector_frame_self_get(const rb_debug_inspector_t *inspector, long index) {
  return place_at(inspector, index)->self;
}

/* NULL unless it is the program's own Ruby code. */
static Routine *routine_at(const rb_debug_inspector_t *inspector, long index) {
  Routine *routine = place_at(inspector, index)->walk.routine;
  return backtrace_source(inspector->backtrace, index).core_method ? NULL : routine;
}

VALUE rb_debug_inspector_frame_class_get(const rb_debug_inspector_t *inspector, long index) {
  const Routine *routine = routine_at(inspector, index);
  const Method *method =
      routine ? routine_home(routine)->method : backtrace_source(inspector->backtrace, index).core_method;
  return method ? (Value)method->owner : VALUE_NIL;
}

VALUE rb_debug_inspector_frame_binding_get(const rb_debug_inspector_t *inspector, long index) {
  const Routine *routine = routine_at(inspector, index);
  if (!routine) return VALUE_NIL;
  const Walk *walk = &inspector->places[index].walk;
  return binding_new(walk_locals_env(walk), routine->code->path, code_line_at(routine->code, walk->pc));
}

VALUE rb_debug_inspector_frame_iseq_get(const rb_debug_inspector_t *inspector, long index) {
  Routine *routine = routine_at(inspector, index);
  if (!routine) return VALUE_NIL;
  require_feature(string_from_text("rutile/ruby_vm"));
  return ruby_vm_sequence_for(routine);
}

VALUE rb_debug_inspector_frame_depth(const rb_debug_inspector_t *inspector, long index) {
  place_at(inspector, index);
  return value_from_int(backtrace_size(inspector->backtrace) - index);
}

VALUE rb_debug_inspector_current_depth(void) { return value_from_int(backtrace_size(backtrace_capture(0, -1))); }
