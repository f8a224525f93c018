/* Counting cells as the heap makes and frees them.
 *
 * A new cell has no type yet, and a long String or Array gets its payload only after its cell. So new cells wait in a
 * list, and are looked at when a collection is about to free some, or when somebody reads the numbers. */
#define MEMORY_USER NULL
#include "base/counters.h"
#include "core/rutile/instruments.h"
#include "gc/observer.h"

typedef struct {
  const void *cell;
  size_t size;
  AllocationSite *site; /* NULL without --malloc-stats. */
} NewCell;

static VECTOR(NewCell) new_cells;

/* Each family of counters has a row for each type, in this order. */
#define AS_CHECK(prefix, type, name, meaning) \
  _Static_assert(COUNTER_##prefix##_##type - COUNTER_##prefix##_FLOAT == TYPE_##type - TYPE_FLOAT, "out of order");
CELL_TYPES(AS_CHECK, ALLOCATED)
_Static_assert(COUNTER_ALLOCATED_DATA - COUNTER_ALLOCATED_TOTAL == COUNTER_FREED_DATA - COUNTER_FREED_TOTAL, "unlike");

static ObjectType type_of(const void *cell) {
  ObjectType type = ((const Header *)cell)->type;
  return type == TYPE_NONE ? TYPE_INTERNAL : type;
}

const char *allocation_kind_name(int kind) {
  if (kind == TYPE_NONE) return "payload";
  return strrchr(counter_info[COUNTER_ALLOCATED_FLOAT + kind - TYPE_FLOAT].name, '.') + 1;
}

/* Removing a string's first bytes moves `bytes` along. */
static bool string_is_inline(const String *string) {
  return (uintptr_t)string->bytes - (uintptr_t)string->inline_bytes < HEAP_MAX_QUICK_SIZE &&
         heap_start_of(string->bytes) == string;
}

/* Whether its bytes, elements and instance variables are all in the cell itself. */
static bool is_inline(const void *cell) {
  ObjectType type = type_of(cell);
  if (type >= TYPE_OBJECT && ((const Object *)cell)->spill) return false;
  switch (type) {
  case TYPE_STRING: return string_is_inline(as_string((Value)cell));
  case TYPE_ARRAY: return as_array((Value)cell)->items == as_array((Value)cell)->inline_items;
  case TYPE_HASH: return as_hash((Value)cell)->entries == as_hash((Value)cell)->inline_entries;
  case TYPE_BIGNUM: return ((const Bignum *)cell)->limbs == (const uint64_t *)((const Bignum *)cell + 1);
  default: return true;
  }
}

/* `total` is the first row of a family. */
static void count_cell(CounterId total, const void *cell) {
  CounterId like = is_inline(cell) ? COUNTER_ALLOCATED_INLINE : COUNTER_ALLOCATED_NOT_INLINE;
  count(total);
  count(total + like - COUNTER_ALLOCATED_TOTAL);
  count(total + COUNTER_ALLOCATED_FLOAT - COUNTER_ALLOCATED_TOTAL + type_of(cell) - TYPE_FLOAT);
}

static void add_to_site(AllocationSite *site, int kind, size_t size) {
  if (!site) return;
  site->by_kind[kind].count++;
  site->by_kind[kind].bytes += size;
}

void allocations_settle(void) {
  VECTOR_EACH (fresh, &new_cells) {
    count_cell(COUNTER_ALLOCATED_TOTAL, fresh->cell);
    add_to_site(fresh->site, type_of(fresh->cell), fresh->size);
  }
  new_cells.count = 0;
}

static void did_allocate(NewMemory allocation) {
  AllocationSite *site = options.malloc_stats ? allocation_site_here(allocation.may_raise) : NULL;
  counters[COUNTER_HEAP_BYTES] += allocation.size;
  if (allocation.space == SPACE_CELLS) {
    VECTOR_PUSH(&new_cells, (NewCell){allocation.memory, allocation.size, site});
    return;
  }
  count(COUNTER_HEAP_PAYLOADS);
  add_to_site(site, TYPE_NONE, allocation.size);
}

static void will_sweep(CollectionKind kind) {
  static const CounterId by_cause[] = {
      [CAUSE_ALLOCATION] = COUNTER_COLLECTIONS_FOR_ALLOCATION,
      [CAUSE_OUTSIDE_GROWTH] = COUNTER_COLLECTIONS_FOR_OUTSIDE_GROWTH,
      [CAUSE_REQUEST] = COUNTER_COLLECTIONS_FOR_REQUEST,
      [CAUSE_STRESS] = COUNTER_COLLECTIONS_FOR_STRESS,
  };
  allocations_settle();
  count(kind == COLLECT_MINOR ? COUNTER_COLLECTIONS_MINOR : COUNTER_COLLECTIONS_MAJOR);
  count(by_cause[heap_statistics.last_cause]);
  if (options.malloc_stats) malloc_stats_note_collection();
}

static void will_free(const void *cell) { count_cell(COUNTER_FREED_TOTAL, cell); }

void allocations_watch(void) {
  static HeapObserver observer = {.did_allocate = did_allocate, .will_sweep = will_sweep, .will_free = will_free};
  heap_add_observer(&observer);
}
