/* A map from non-zero words to words that keeps insertion order. A zeroed Table is empty.
 *
 * For the engine's own keys (symbol ids, addresses), which a program cannot choose to collide. */
#ifndef BASE_TABLE_H
#define BASE_TABLE_H
#include "base/base.h"

typedef struct {
  uintptr_t key; /* 0 once removed. */
  uintptr_t value;
} TableEntry;

typedef struct {
  TableEntry *entries; /* `capacity` entries, then twice as many 32-bit buckets. */
  uint32_t count, used, capacity;
} Table;

static inline uint32_t *table_buckets(const Table *table) { return (uint32_t *)(table->entries + table->capacity); }
static inline uint32_t table_hash(uintptr_t key) { return (uint32_t)((key * 0x9E3779B97F4A7C15) >> 32); }

/* The entry stays where it is until the next table_put. */
static inline TableEntry *table_find(const Table *table, uintptr_t key) {
  if (!table->count) return NULL;
  const uint32_t *buckets = table_buckets(table);
  uint32_t mask = table->capacity * 2 - 1;
  for (uint32_t i = table_hash(key) & mask; buckets[i]; i = (i + 1) & mask)
    if (table->entries[buckets[i] - 1].key == key) return &table->entries[buckets[i] - 1];
  return NULL;
}

/* 0 when the key is absent. */
static inline uintptr_t table_get(const Table *table, uintptr_t key) {
  const TableEntry *entry = table_find(table, key);
  return entry ? entry->value : 0;
}

#define table_put(...) table_put_for(MEMORY_USER, __VA_ARGS__)
void table_put_for(const char *user, Table *table, uintptr_t key, uintptr_t value);
bool table_remove(Table *table, uintptr_t key);
void table_free(Table *table);

/* The first entry after `entry` (or the very first, given NULL); NULL at the end. */
TableEntry *table_next(const Table *table, TableEntry *entry);

/* The body may remove entries but not add any. */
#define TABLE_EACH(entry, table) \
  for (TableEntry *entry = table_next(table, NULL); entry; entry = table_next(table, entry))
#endif
