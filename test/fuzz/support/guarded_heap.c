/* Shows AddressSanitizer where cells and payloads end. To it the collected heap is one mapping, in which an overrun
 * would go unseen.
 *
 * While the heap has an observer, every allocation takes the slow path, which is wrapped here. Guard zones last until
 * the next sweep, which may hand their memory out again. */
#include <sanitizer/asan_interface.h>

#include "base/vector.h"
#include "gc/embedder.h"
#include "gc/observer.h"
#include "harness.h"

WRAPS(heap_allocate_slowly);
WRAPS(heap_try_allocate);
WRAPS(heap_grow_payload);
WRAPS(heap_rounded_size);

enum { GUARD_SIZE = 32 };

typedef struct {
  const char *start;
  size_t size;
} Zone;

static VECTOR(Zone) zones;
static size_t largest_allocation = SIZE_MAX / 2;

static void guard(const char *start, size_t size) {
  __asan_poison_memory_region(start, size);
  VECTOR_PUSH(&zones, (Zone){start, size});
}

static void forget_zones(UNUSED CollectionKind kind) {
  VECTOR_EACH (zone, &zones) __asan_unpoison_memory_region(zone->start, zone->size);
  zones.count = 0;
}

void *__wrap_heap_try_allocate(HeapSpace space, size_t size) {
  char *memory = size <= largest_allocation ? __real_heap_try_allocate(space, size + GUARD_SIZE) : NULL;
  if (memory && heap_observers) guard(memory + size, GUARD_SIZE);
  return memory;
}

void *__wrap_heap_allocate_slowly(HeapSpace space, size_t size) {
  void *memory = __wrap_heap_try_allocate(space, size);
  if (!memory) embedder_out_of_memory();
  return memory;
}

void *__wrap_heap_grow_payload(HeapSpace space, void *payload, size_t kept, size_t size) {
  void *grown = __wrap_heap_allocate_slowly(space, size);
  return kept ? memcpy(grown, payload, kept) : grown;
}

size_t __wrap_heap_rounded_size(size_t size) { return align_up(size, HEAP_GRANULE); }

static void ignore_allocation(UNUSED NewMemory allocation) {}

void guarded_heap_start(size_t largest) {
  static HeapObserver observer = {.did_allocate = ignore_allocation, .will_sweep = forget_zones};
  largest_allocation = largest;
  heap_add_observer(&observer);
}

void guarded_heap_seal(Value string) {
  value_header(string)->flags |= FLAG_FROZEN;
  int64_t spare = string_capacity(string) - string_bytesize(string);
  if (spare > 0) guard(string_end(string) + 1, (size_t)spare);
}
