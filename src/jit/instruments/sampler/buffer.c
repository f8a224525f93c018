/* Raw samples, waiting to be logged. A program that allocates nothing never drains them, so each stack is stored as
 * its difference from the one before, which in such a program is a few frames. */
#include <sys/mman.h>

#include "jit/instruments/sampler/samples.h"

enum { BUFFER_SIZE = 64 * 1024 * 1024 }; /* Only the pages that are used cost anything. */

typedef struct {
  Sample sample;
  uint16_t count, shared; /* Of its own frames, and of the outer ones that the stack before it had too. */
  bool is_too_deep, is_unsure;
  RawFrame frames[];
} Stored;

uint64_t samples_dropped;

static char *buffer;
static size_t used;
static RawStack latest;

bool samples_reserve(void) {
  buffer = mmap(NULL, BUFFER_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return buffer != MAP_FAILED;
}

static size_t stored_size(uint32_t count) { return sizeof(Stored) + count * sizeof(RawFrame); }

static uint32_t count_shared(const RawStack *a, const RawStack *b) {
  uint32_t shared = 0;
  while (shared < a->count && shared < b->count &&
         memcmp(&a->frames[a->count - 1 - shared], &b->frames[b->count - 1 - shared], sizeof(RawFrame)) == 0)
    shared++;
  return shared;
}

static void advance(RawStack *stack, const Stored *stored) {
  memmove(stack->frames + stored->count, stack->frames + stack->count - stored->shared,
          stored->shared * sizeof(RawFrame));
  memcpy(stack->frames, stored->frames, stored->count * sizeof(RawFrame));
  stack->count = stored->count + stored->shared;
  stack->is_too_deep = stored->is_too_deep;
  stack->is_unsure = stored->is_unsure;
}

void samples_add(Sample sample, const RawStack *stack) {
  uint32_t shared = count_shared(&latest, stack), count = stack->count - shared;
  if (stored_size(count) > BUFFER_SIZE - used) {
    samples_dropped++;
    return;
  }
  Stored *stored = (Stored *)(buffer + used);
  *stored = (Stored){sample, (uint16_t)count, (uint16_t)shared, stack->is_too_deep, stack->is_unsure};
  memcpy(stored->frames, stack->frames, count * sizeof(RawFrame));
  used += stored_size(count);
  advance(&latest, stored);
}

void samples_forget(void) { used = latest.count = 0; }

void samples_drain(void (*visit)(const Sample *, const RawStack *)) {
  latest.count = 0;
  for (size_t at = 0; at < used;) {
    const Stored *stored = (const Stored *)(buffer + at);
    advance(&latest, stored);
    visit(&stored->sample, &latest);
    at += stored_size(stored->count);
  }
  samples_forget();
}
