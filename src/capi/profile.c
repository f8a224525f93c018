/* Frames for sampling profilers. One is the Routine of Ruby code, or the Method of a core method or an extension's. */
#include "capi/profile.h"

#include <signal.h>
#include <stdatomic.h>

#include "ruby/debug.h"
#include "vm/thread.h"
#include "vm/walk.h"

ProfileStack profile_stand_in;

int profile_read_stack(int start, int limit, VALUE *frames, int *lines) {
  int count = 0;
  for (Walk walk = {0}; count < limit && walk_next(&walk);) {
    bool is_programs = walk.routine && !walk.routine->code->is_core;
    const Method *method = walk.native ? walk.native->method : walk.routine ? walk.routine->method : NULL;
    if (!is_programs && (!method || method->owner->attached == (Value)classes.primitive)) continue;
    if (start-- > 0) continue;
    if (lines) lines[count] = is_programs ? code_line_at(walk.routine->code, walk.pc) : 0;
    frames[count++] = is_programs ? (VALUE)walk.routine : (VALUE)method;
  }
  return count;
}

static struct {
  VALUE frames[PROFILE_DEPTH];
  int lines[PROFILE_DEPTH];
  atomic_int count; /* 0 while it is being written. */
} sample;

static void trace_sample(UNUSED void *cell) { heap_mark_range(sample.frames, (size_t)sample.count); }

static void take_sample(UNUSED void *data) {
  static const DataType keeper_type = {.name = "profile sample", .trace = trace_sample};
  static void *keeper;
  trace_at_every_collection(&keeper, &keeper_type);
  sample.count = 0;
  sample.count = profile_read_stack(0, PROFILE_DEPTH, sample.frames, sample.lines);
}

/* A signal is blocked while its handler runs. */
static bool is_in_timer_handler(void) {
  sigset_t blocked;
  pthread_sigmask(SIG_BLOCK, NULL, &blocked);
  return sigismember(&blocked, SIGPROF) || sigismember(&blocked, SIGALRM) || sigismember(&blocked, SIGVTALRM);
}

static int copy_stack(ProfileStack stack, int start, int limit, VALUE *frames, int *lines) {
  int count = (int)max_int(min_int(stack.count - start, limit), 0);
  for (int i = 0; i < count; i++) {
    frames[i] = stack.frames[start + i];
    if (lines) lines[i] = stack.lines[start + i];
  }
  return count;
}

/* Samples that are each one late add up to the same profile. */
int rb_profile_frames(int start, int limit, VALUE *frames, int *lines) {
  if (!thread_has_lock()) return 0;
  if (profile_stand_in.frames) return copy_stack(profile_stand_in, start, limit, frames, lines);
  if (!is_in_timer_handler()) return profile_read_stack(start, limit, frames, lines);
  rb_postponed_job_register_one(0, take_sample, NULL);
  return copy_stack((ProfileStack){sample.frames, sample.lines, sample.count}, start, limit, frames, lines);
}

static const Routine *routine_of(VALUE frame) {
  return value_is_internal(frame, &routine_type) ? (const Routine *)frame : NULL;
}

static const Method *method_of(VALUE frame) {
  if (routine_of(frame)) return routine_home(routine_of(frame))->method;
  return value_has_type(frame, TYPE_INTERNAL) ? (const Method *)frame : NULL;
}

VALUE rb_profile_frame_path(VALUE frame) { return routine_of(frame) ? routine_of(frame)->code->path : VALUE_NIL; }

VALUE rb_profile_frame_absolute_path(VALUE frame) {
  if (routine_of(frame)) return routine_of(frame)->code->real_path;
  return method_of(frame) ? string_deduplicated(string_from_text("<cfunc>")) : VALUE_NIL;
}

VALUE rb_profile_frame_first_lineno(VALUE frame) {
  return routine_of(frame) ? value_from_int(routine_of(frame)->code->first_line) : VALUE_NIL;
}

VALUE rb_profile_frame_method_name(VALUE frame) {
  return method_of(frame) ? string_from_symbol(method_of(frame)->original_name) : VALUE_NIL;
}

VALUE rb_profile_frame_qualified_method_name(VALUE frame) {
  return method_of(frame) ? method_label(method_of(frame)) : VALUE_NIL;
}

VALUE rb_profile_frame_full_label(VALUE frame) {
  return routine_of(frame) ? routine_label(routine_of(frame)) : rb_profile_frame_qualified_method_name(frame);
}

VALUE rb_profile_frame_base_label(VALUE frame) {
  return routine_of(frame) ? string_from_symbol(routine_home(routine_of(frame))->code->name) : VALUE_NIL;
}

/* The full label, with the method's bare name for its qualified one. */
VALUE rb_profile_frame_label(VALUE frame) {
  if (!routine_of(frame)) return VALUE_NIL;
  Value full = rb_profile_frame_full_label(frame), qualified = rb_profile_frame_qualified_method_name(frame);
  int64_t prefix = value_is_nil(qualified) ? -1 : string_bytesize(full) - string_bytesize(qualified);
  if (prefix < 0) return full;
  Value label = string_byte_slice(full, 0, prefix);
  string_append(label, rb_profile_frame_method_name(frame));
  return label;
}

VALUE rb_profile_frame_singleton_method_p(VALUE frame) {
  return value_from_bool(method_of(frame) && method_of(frame)->owner->is_singleton);
}

VALUE rb_profile_frame_classpath(VALUE frame) {
  if (!method_of(frame)) return VALUE_NIL;
  const Class *owner = method_of(frame)->owner;
  if (!owner->is_singleton) return class_display_name(owner);
  return value_is_module(owner->attached) ? class_display_name(as_class(owner->attached))
                                          : value_default_to_s(owner->attached);
}
