#define MEMORY_USER NULL
#include "base/malloc_stats.h"

#include <pthread.h>

#include "base/table.h"

typedef struct {
  size_t size;
  uint64_t born; /* How many collections there had been. */
  uint32_t user; /* An index into `by_user`. */
} LiveBlock;

bool malloc_stats_are_on;

static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static _Thread_local bool is_locked; /* The tables here free memory too. */
static MallocStats stats;            /* Its `live` amounts, and the live blocks' ages, are left to the reader. */
static Table live_blocks, users_by_address;
static uint64_t collections;

static void lock(void) {
  pthread_mutex_lock(&mutex);
  is_locked = true;
}

static void unlock(void) {
  is_locked = false;
  pthread_mutex_unlock(&mutex);
}

static int band_of(uint64_t number) { return number ? 64 - __builtin_clzll(number) : 0; }
static int size_band(size_t size) { return band_of((size > MALLOC_SMALLEST_CLASS ? size : MALLOC_SMALLEST_CLASS) - 1); }
static int age_band(const LiveBlock *block) { return band_of(collections - block->born); }

static void add(Amount *amount, size_t size) {
  amount->count++;
  amount->bytes += size;
}

static const char *without_prefix(const char *text, const char *prefix, size_t size) {
  return strncmp(text, prefix, size) == 0 ? text + size : text;
}

/* This file's own name shows how the compiler spells the root of the source tree. */
static const char *short_name(const char *file) {
  const char *in_tree = without_prefix(file, __FILE__, strlen(__FILE__) - strlen("src/base/malloc_stats.c"));
  const char *gems = strstr(in_tree, "gems/");
  return gems ? gems + strlen("gems/") : in_tree;
}

/* A header's name has another address in each file that includes it. */
static uint32_t index_of_user(const char *user) {
  const TableEntry *known = table_find(&users_by_address, (uintptr_t)user);
  if (known) return (uint32_t)known->value;
  const char *name = short_name(user);
  uint32_t index = 0;
  while (index < stats.by_user.count && strcmp(stats.by_user.items[index].user, name) != 0) index++;
  if (index == stats.by_user.count) VECTOR_PUSH(&stats.by_user, (MallocTally){.user = name});
  table_put(&users_by_address, (uintptr_t)user, index);
  return index;
}

/* The entry stays, with no value. malloc gives the same address again and again, and each removal of it would
 * lengthen the search for it. */
static void forget(void *memory) {
  LiveBlock *block = (LiveBlock *)table_get(&live_blocks, (uintptr_t)memory);
  if (!block) return;
  add(&stats.by_age[age_band(block)].all, block->size);
  table_put(&live_blocks, (uintptr_t)memory, 0);
  memory_free(block);
}

static void *note_allocation(const char *user, void *memory, size_t size) {
  if (!user || !memory) return memory;
  lock();
  forget(memory); /* The last block at this address may have gone to plain free(). */
  LiveBlock block = {size, collections, index_of_user(user)};
  table_put(&live_blocks, (uintptr_t)memory, (uintptr_t)memory_copy(&block, sizeof block));
  add(&stats.by_user.items[block.user].all, size);
  add(&stats.by_size[size_band(size)].all, size);
  unlock();
  return memory;
}

static void note_free(void *memory) {
  if (!memory || is_locked) return;
  lock();
  forget(memory);
  unlock();
}

void *malloc_stats_calloc(const char *user, size_t items, size_t size) {
  return note_allocation(user, calloc(items, size), items * size);
}

/* The old block is forgotten first: once it is free, another thread may get its address. */
void *malloc_stats_realloc(const char *user, void *memory, size_t size) {
  note_free(memory);
  return note_allocation(user, realloc(memory, size), size);
}

void malloc_stats_free(void *memory) {
  note_free(memory);
  free(memory);
}

void malloc_stats_note_collection(void) {
  lock();
  collections++;
  unlock();
}

void malloc_stats_reset(void) {
  lock();
  TABLE_EACH (entry, &live_blocks) memory_free((void *)entry->value);
  table_free(&live_blocks);
  table_free(&users_by_address);
  VECTOR_FREE(&stats.by_user);
  stats = (MallocStats){0};
  unlock();
}

static void begin_in_child(void) {
  unlock();
  malloc_stats_reset();
}

void malloc_stats_start(void) {
  if (!malloc_stats_are_on) pthread_atfork(lock, unlock, begin_in_child);
  malloc_stats_are_on = true;
}

void malloc_stats_read(MallocStats *copy) {
  lock();
  *copy = stats;
  copy->by_user.items = memory_copy(stats.by_user.items, stats.by_user.count * sizeof(MallocTally));
  copy->by_user.capacity = stats.by_user.count;
  TABLE_EACH (entry, &live_blocks) {
    const LiveBlock *block = (const LiveBlock *)entry->value;
    if (!block) continue;
    add(&copy->by_user.items[block->user].live, block->size);
    add(&copy->by_size[size_band(block->size)].live, block->size);
    add(&copy->by_age[age_band(block)].all, block->size);
    add(&copy->by_age[age_band(block)].live, block->size);
  }
  unlock();
}
