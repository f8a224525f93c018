#include "core/numeric/gmp_work.h"

#include "base/malloc_stats.h"
#include "base/stop.h"
#include "gc/embedder.h"
#include "gc/room.h"

static const char user[] = "GMP";

/* Of each thread, since a library that an extension links may use GMP on threads of its own. */
static _Thread_local volatile enum { IDLE, CALCULATING, ALLOCATING } state;
static void (*volatile postponed_leave)(int);
static volatile int postponed_signal;

static mpz_t scratch;
static VECTOR(void *) blocks; /* All that the work under way has allocated, the scratch number's limbs included. */

static void free_blocks(void) {
  state = IDLE;
  postponed_leave = NULL;
  while (blocks.count) memory_free(VECTOR_POP(&blocks));
  mpz_init(scratch);
}

bool gmp_work_abandon(void (*leave)(int), int signal) {
  if (state == CALCULATING) {
    free_blocks();
    leave(signal);
  }
  if (state == IDLE) return false;
  postponed_signal = signal;
  postponed_leave = leave;
  return true;
}

static void resume_calculating(void) {
  state = CALCULATING;
  if (postponed_leave) gmp_work_abandon(postponed_leave, postponed_signal);
}

/* The latest block is nearly always the first to go. */
static void forget(const void *memory) {
  for (uint32_t i = blocks.count; memory && i-- > 0;) {
    if (blocks.items[i] != memory) continue;
    blocks.items[i] = VECTOR_LAST(&blocks);
    blocks.count--;
    return;
  }
}

static void *resize(void *memory, UNUSED size_t old_size, size_t size) {
  if (state != CALCULATING) return memory_resize_for(user, memory, size);
  state = ALLOCATING;
  forget(memory);
  void *resized = memory_try_resize_for(user, memory, size);
  if (!resized) {
    memory_free(memory);
    free_blocks();
    embedder_out_of_memory();
  }
  VECTOR_PUSH(&blocks, resized);
  resume_calculating();
  return resized;
}

static void *allocate(size_t size) { return resize(NULL, 0, size); }

static void release(void *memory, UNUSED size_t size) {
  if (state != CALCULATING) {
    memory_free(memory);
    return;
  }
  state = ALLOCATING;
  forget(memory);
  memory_free(memory);
  resume_calculating();
}

mpz_ptr gmp_scratch(void) {
  static bool is_ready;
  if (LIKELY(is_ready)) return scratch;
  is_ready = true;
  mp_set_memory_functions(allocate, resize, release);
  mpz_init(scratch);
  return scratch;
}

void gmp_work_begin(void) {
  stop_now_if_asked();
  mpz_clear(gmp_scratch());
  mpz_init(scratch); /* Which allocates nothing. */
  blocks.count = 0;
  state = CALCULATING;
}

void gmp_work_end(void) { state = IDLE; }
