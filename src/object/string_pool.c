/* The deduplicated strings: an open-addressed set, at most half full, that does not keep them alive.
 *
 * A Hash would not do, since ASCII text in two encodings is one key there and two strings here. */
#include "base/vector.h"
#include "object/data.h"
#include "object/string.h"

enum { LEAST_CAPACITY = 1024 };

typedef struct {
  Value string; /* false in a slot that was never used, and nil once its string has died. */
  uint64_t hash;
} Slot;

static Slot *slots;
static size_t capacity, used; /* Dead slots count as used. */
static VECTOR(Slot) young;    /* Added since the last collection, so all that a minor one can kill. */
static void *purger;          /* A cell, since the collector calls back on behalf of one. */

static Slot *next_slot(Slot *slot) { return slot + 1 == slots + capacity ? slots : slot + 1; }

static Slot *find_identical(uint64_t hash, Value entry) {
  Slot *slot = &slots[hash & (capacity - 1)];
  while (slot->string != entry) slot = next_slot(slot);
  return slot;
}

/* Taking a dead slot matters: text that is deduplicated anew after each collection would lengthen its own run. */
static Slot *find_vacant(uint64_t hash) {
  Slot *slot = &slots[hash & (capacity - 1)];
  while (value_is_truthy(slot->string)) slot = next_slot(slot);
  return slot;
}

static void rebuild(void) {
  Slot *old = slots;
  size_t old_capacity = capacity;
  size_t alive = 0, enough = LEAST_CAPACITY;
  for (size_t i = 0; i < old_capacity; i++) alive += value_is_truthy(old[i].string);
  while (enough < alive * 4) enough *= 2;
  slots = memory_allocate(enough * sizeof(Slot));
  capacity = enough;
  used = alive;
  for (size_t i = 0; i < old_capacity; i++)
    if (value_is_truthy(old[i].string)) *find_vacant(old[i].hash) = old[i];
  memory_free(old);
}

static void purge(UNUSED void *cell, CollectionKind kind) {
  if (kind == COLLECT_MAJOR) {
    for (size_t i = 0; i < capacity; i++)
      if (!heap_survives(slots[i].string)) slots[i].string = VALUE_NIL;
  } else {
    VECTOR_EACH (entry, &young)
      if (!heap_survives(entry->string)) find_identical(entry->hash, entry->string)->string = VALUE_NIL;
  }
  young.count = 0;
}

static void start(void) {
  static const DataType purger_type = {.name = "string pool"};
  rebuild();
  heap_add_root((void *)&purger);
  purger = internal_allocate(&purger_type, sizeof(Internal));
  heap_purge_after_marking(purger, purge);
}

static bool holds(const Slot *slot, uint64_t hash, Value string) {
  return slot->hash == hash && !value_is_nil(slot->string) &&
         string_encoding(slot->string) == string_encoding(string) && string_equal(slot->string, string);
}

/* false if there is none. */
static Value find_equal(uint64_t hash, Value string) {
  if (UNLIKELY(!slots)) start();
  Slot *slot = &slots[hash & (capacity - 1)];
  while (slot->string && !holds(slot, hash, string)) slot = next_slot(slot);
  return slot->string;
}

bool string_is_deduplicated(Value string) { return find_equal(string_hash(string), string) == string; }

Value string_deduplicated_bytes(const char *bytes, int64_t size, EncodingId encoding) {
  String view = {.bytes = (char *)bytes, .size = size, .encoding = encoding};
  Value found = find_equal(string_hash((Value)&view), (Value)&view);
  if (found) return found;
  Value string = string_new(bytes, size, encoding);
  value_header(string)->flags |= FLAG_FROZEN;
  return string_deduplicated(string);
}

Value string_deduplicated(Value string) {
  uint64_t hash = string_hash(string);
  Value found = find_equal(hash, string);
  if (found) return found;
  Slot added = {string_frozen(string_is_plain(string) ? string : string_copy(string)), hash};
  Slot *slot = find_vacant(hash);
  used += !slot->string;
  *slot = added;
  VECTOR_PUSH(&young, added);
  if (used * 2 > capacity) rebuild();
  return added.string;
}
