/* Rutile::JIT: whether it is compiling, and its statistics. */
#include "jit/jit.h"

#include "base/counters.h"
#include "core/rutile/instruments.h"
#include "jit/log/format.h"

static Value jit_is_enabled(UNUSED Value self) { return value_from_bool(options.jit); }
static Value jit_is_paused_now(UNUSED Value self) { return value_from_bool(jit_is_paused()); }

static Value switch_to(bool paused) {
  bool changes = options.jit && jit_is_paused() != paused;
  if (changes) jit_set_paused(paused);
  return value_from_bool(changes);
}

static Value jit_pause(UNUSED Value self) { return switch_to(true); }
static Value jit_resume(UNUSED Value self) { return switch_to(false); }

static Value jit_stats(UNUSED Value self) {
  Value stats = hash_new();
  for (CounterId id = 0; id < COUNTER_COUNT; id++)
    if (counter_is_of_jit(id))
      hash_store(stats, string_from_text(format_counter_name(id)), integer_from_uint64(counter_value(id)));
  return stats;
}

static const MethodDef functions[] = {
    {"enabled?", .fn0 = jit_is_enabled}, {"paused?", .fn0 = jit_is_paused_now}, {"pause", .fn0 = jit_pause},
    {"resume", .fn0 = jit_resume},       {"stats", .fn0 = jit_stats},           {0},
};

Class *jit_control_init(void) { return define_instrument("JIT", functions); }
