#include "base/table.h"

static void append(Table *table, TableEntry entry) {
  uint32_t *buckets = table_buckets(table);
  uint32_t mask = table->capacity * 2 - 1;
  uint32_t i = table_hash(entry.key) & mask;
  while (buckets[i]) i = (i + 1) & mask;
  table->entries[table->used++] = entry;
  buckets[i] = table->used;
  table->count++;
}

static void rebuild(const char *user, Table *table) {
  Table fresh = {.capacity = 4};
  while (fresh.capacity < table->count * 2) fresh.capacity *= 2;
  fresh.entries = memory_allocate_for(user, fresh.capacity * (sizeof(TableEntry) + 2 * sizeof(uint32_t)));
  TABLE_EACH (entry, table) append(&fresh, *entry);
  table_free(table);
  *table = fresh;
}

void table_put_for(const char *user, Table *table, uintptr_t key, uintptr_t value) {
  ASSERT(key != 0, "a table's key is zero");
  TableEntry *entry = table_find(table, key);
  if (entry) {
    entry->value = value;
    return;
  }
  if (table->used == table->capacity) rebuild(user, table);
  append(table, (TableEntry){key, value});
}

bool table_remove(Table *table, uintptr_t key) {
  TableEntry *entry = table_find(table, key);
  if (!entry) return false;
  *entry = (TableEntry){0};
  table->count--;
  return true;
}

void table_free(Table *table) {
  memory_free(table->entries);
  *table = (Table){0};
}

TableEntry *table_next(const Table *table, TableEntry *entry) {
  for (size_t i = entry ? (size_t)(entry - table->entries) + 1 : 0; i < table->used; i++)
    if (table->entries[i].key) return &table->entries[i];
  return NULL;
}
