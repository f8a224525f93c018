/* The deduplicated strings: an open-addressed set in an Array, at most half full. It keeps them for good.
 *
 * A Hash would not do, since ASCII text in two encodings is one key there and two strings here. */
#include "object/array.h"
#include "object/string.h"

enum { FIRST_SLOT_COUNT = 1024 };

static Value slots;
static int64_t used;

static int64_t slot_for(Value table, Value string) {
  uint64_t mask = array_size(table) - 1;
  for (uint64_t i = string_hash(string) & mask;; i = (i + 1) & mask) {
    Value entry = array_items(table)[i];
    if (value_is_nil(entry)) return (int64_t)i;
    if (string_encoding(entry) == string_encoding(string) && string_equal(entry, string)) return (int64_t)i;
  }
}

static Value empty_table(int64_t size) {
  Value table = array_with_capacity(size);
  while (array_size(table) < size) array_push(table, VALUE_NIL);
  return table;
}

static void grow(void) {
  Value larger = empty_table(array_size(slots) * 2);
  for (int64_t i = 0; i < array_size(slots); i++) {
    Value entry = array_at(slots, i);
    if (!value_is_nil(entry)) array_put(larger, slot_for(larger, entry), entry);
  }
  slots = larger;
}

Value string_deduplicated(Value string) {
  if (!slots) {
    heap_add_root(&slots);
    slots = empty_table(FIRST_SLOT_COUNT);
  }
  int64_t slot = slot_for(slots, string);
  if (!value_is_nil(array_at(slots, slot))) return array_at(slots, slot);
  Value pooled = string_frozen(string_is_plain(string) ? string : string_copy(string));
  array_put(slots, slot, pooled);
  if (++used * 2 > array_size(slots)) grow();
  return pooled;
}
