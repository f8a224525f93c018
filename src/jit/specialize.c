#include "jit/specialize.h"

#include "jit/log/events.h"
#include "jit/record.h"
#include "vm/feedback.h"

/* Each site that tests the class again costs about what a copy's share of the code cache does. */
enum { LEAST_VARYING_SITES = 4, LEAST_SHARE = 8 };

static bool varies_with_self(const Routine *routine, uint32_t call) {
  return routine->code->calls.items[call].flags & CALL_ON_SELF && routine->calls[call].others;
}

static uint32_t count_varying_sites(const Routine *routine) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < routine->code->calls.count; i++) count += varies_with_self(routine, i);
  for (uint32_t i = 0; i < routine->code->variables.count; i++)
    count += routine->variables[i].misses > SITE_MOST_SHAPES && routine->variables[i].seen[1];
  return count;
}

/* The busiest site that has seen each class of self, or NULL if there are too many classes or no such site. */
static const CallSite *witness_of(const Routine *routine) {
  const CallSite *best = NULL;
  for (uint32_t i = 0; i < routine->code->calls.count; i++) {
    const CallSite *site = &routine->calls[i];
    if (!varies_with_self(routine, i)) continue;
    if (site->is_megamorphic) return NULL;
    if (!best || call_site_sends(site) > call_site_sends(best)) best = site;
  }
  return best;
}

static bool copy_for(Routine *routine, Class *class) {
  const Target *target = method_lookup(class, routine->method->name);
  if (class->is_singleton || target->routine != routine) return false;
  Routine *copy = routine_copy(routine);
  record_of(copy)->has_been_specialized = true;
  method_run_as(class, routine->method->name, copy);
  event_of_routine(routine, EVENT(SPECIALIZED, .texts = {name_of_class(class)}));
  return true;
}

/* ruby2_keywords would not reach the copies of a method with a rest parameter. */
static bool can_be_copied(const Routine *routine) {
  const Code *code = routine->code;
  return code->kind == CODE_METHOD && routine->method && !code->is_core && !code->parameters.has_rest &&
         !(routine->jit && routine->jit->has_been_specialized);
}

bool specialize_on_self(Routine *routine) {
  if (!can_be_copied(routine) || count_varying_sites(routine) < LEAST_VARYING_SITES) return false;
  const CallSite *site = witness_of(routine);
  if (!site) return false;
  record_of(routine)->has_been_specialized = true;
  const CallEntry *entries[SITE_MOST_CLASSES];
  uint32_t count = call_site_entries(site, entries), copies = 0;
  for (uint32_t i = 0; i < count; i++)
    if (entries[i]->count >= call_site_sends(site) / LEAST_SHARE)
      copies += copy_for(routine, entries[i]->target->receiver_class);
  return copies;
}
