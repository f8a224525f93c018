/* st_table. Entries are kept in the order they came, followed by an index of twice as many buckets, probed linearly.
 * A removed entry stays in the index until the next rebuild, so removing moves nothing.
 *
 * Hashing, comparing and callbacks are the extension's code, which may change the table: `rebuilds` shows that. */
#include "capi/data.h"
#include "object/hashing.h"

enum { LEAST_CAPACITY = 4 };
static const st_index_t REMOVED = MAX_ST_INDEX_VAL;

typedef struct st_table_entry {
  st_index_t hash;
  st_data_t key, value;
} Entry;

/* Each is one more than an entry's position, or 0. */
static uint32_t *buckets_of(const st_table *table) { return (uint32_t *)(table->entries + table->capacity); }
static size_t storage_size(st_index_t capacity) { return capacity * (sizeof(Entry) + 2 * sizeof(uint32_t)); }
static st_index_t hash_of(const st_table *table, st_data_t key) { return hash_word(table->type->hash(key)) >> 1; }

static void append(st_table *table, Entry entry) {
  st_index_t mask = table->capacity * 2 - 1, i = entry.hash & mask;
  while (buckets_of(table)[i]) i = (i + 1) & mask;
  table->entries[table->used++] = entry;
  buckets_of(table)[i] = (uint32_t)table->used;
}

static void rebuild(st_table *table, st_index_t room) {
  if (room > INT32_MAX) raise_error(classes.runtime_error, "st_table too big");
  st_index_t capacity = LEAST_CAPACITY;
  while (capacity < room) capacity *= 2;
  Entry *entries = ruby_xcalloc(1, storage_size(capacity));
  st_table old = *table;
  *table =
      (st_table){old.type, old.num_entries, .capacity = capacity, .rebuilds = old.rebuilds + 1, .entries = entries};
  for (st_index_t i = old.first; i < old.used; i++)
    if (old.entries[i].hash != REMOVED) append(table, old.entries[i]);
  ruby_xfree(old.entries);
}

static void add(st_table *table, Entry entry) {
  if (table->used == table->capacity) rebuild(table, table->num_entries * 2);
  append(table, entry);
  table->num_entries++;
}

static void remove_entry(st_table *table, Entry *entry) {
  entry->hash = REMOVED;
  table->num_entries--;
  while (table->first < table->used && table->entries[table->first].hash == REMOVED) table->first++;
}

static Entry *find(st_table *table, st_index_t hash, st_data_t key) {
  st_index_t mask = table->capacity * 2 - 1, rebuilds = table->rebuilds;
  for (st_index_t i = hash & mask; table->num_entries && buckets_of(table)[i]; i = (i + 1) & mask) {
    Entry *entry = &table->entries[buckets_of(table)[i] - 1];
    if (entry->hash != hash) continue;
    bool is_same = entry->key == key || table->type->compare(key, entry->key) == 0;
    if (table->rebuilds != rebuilds) return find(table, hash, key);
    if (is_same && entry->hash == hash) return entry;
  }
  return NULL;
}

/* Kinds of key */

int st_numcmp(st_data_t a, st_data_t b) { return a != b; }
st_index_t st_numhash(st_data_t key) { return key; }
st_index_t st_hash(const void *bytes, size_t size, st_index_t code) {
  return hash_combine(code, hash_bytes(bytes, size));
}
st_index_t st_hash_uint32(st_index_t code, unsigned int word) { return hash_combine(code, word); }
st_index_t st_hash_uint(st_index_t code, st_index_t word) { return hash_combine(code, word); }
st_index_t st_hash_end(st_index_t code) { return hash_word(code); }

int st_locale_insensitive_strncasecmp(const char *a, const char *b, size_t size) {
  for (size_t i = 0; i < size; i++) {
    int difference = rb_tolower((uint8_t)a[i]) - rb_tolower((uint8_t)b[i]);
    if (difference || !a[i]) return (difference > 0) - (difference < 0);
  }
  return 0;
}

int st_locale_insensitive_strcasecmp(const char *a, const char *b) { return st_strncasecmp(a, b, SIZE_MAX); }

static int compare_text(st_data_t a, st_data_t b) { return strcmp((const char *)a, (const char *)b); }
static int compare_caseless(st_data_t a, st_data_t b) { return st_strcasecmp((const char *)a, (const char *)b); }
static st_index_t hash_text(st_data_t key) { return hash_bytes((const char *)key, strlen((const char *)key)); }

static st_index_t hash_caseless(st_data_t key) {
  st_index_t code = 0;
  for (const char *at = (const char *)key; *at; at++) code = hash_combine(code, rb_tolower(*at));
  return code;
}

/* Making */

st_table *st_init_table_with_size(const struct st_hash_type *type, st_index_t size) {
  st_table made = {.type = type};
  if (size) rebuild(&made, size);
  return memcpy(ruby_xmalloc(sizeof made), &made, sizeof made);
}

st_table *st_init_table(const struct st_hash_type *type) { return st_init_table_with_size(type, 0); }

#define DEFINE_KIND(name, compare, hash)                                                                           \
  static const struct st_hash_type name##_type = {compare, hash};                                                  \
  st_table *rb_st_init_##name##_with_size(st_index_t size) { return st_init_table_with_size(&name##_type, size); } \
  st_table *rb_st_init_##name(void) { return st_init_table(&name##_type); }

DEFINE_KIND(numtable, st_numcmp, st_numhash)
DEFINE_KIND(strtable, compare_text, hash_text)
DEFINE_KIND(strcasetable, compare_caseless, hash_caseless)

st_table *st_copy(st_table *table) {
  st_table *copy = st_init_table_with_size(table->type, table->num_entries);
  for (st_index_t i = table->first; i < table->used; i++)
    if (table->entries[i].hash != REMOVED) add(copy, table->entries[i]);
  return copy;
}

void st_clear(st_table *table) {
  ruby_xfree(table->entries);
  *table = (st_table){.type = table->type, .rebuilds = table->rebuilds + 1};
}

void st_free_table(st_table *table) {
  st_clear(table);
  ruby_xfree(table);
}

size_t st_memsize(const st_table *table) { return sizeof *table + storage_size(table->capacity); }
size_t st_table_size(const st_table *table) { return table->num_entries; }

/* Keys */

int st_lookup(st_table *table, st_data_t key, st_data_t *value) {
  const Entry *entry = find(table, hash_of(table, key), key);
  if (entry && value) *value = entry->value;
  return entry != NULL;
}

int st_get_key(st_table *table, st_data_t key, st_data_t *stored_key) {
  const Entry *entry = find(table, hash_of(table, key), key);
  if (entry && stored_key) *stored_key = entry->key;
  return entry != NULL;
}

int st_insert(st_table *table, st_data_t key, st_data_t value) {
  st_index_t hash = hash_of(table, key);
  Entry *entry = find(table, hash, key);
  if (entry)
    entry->value = value;
  else
    add(table, (Entry){hash, key, value});
  return entry != NULL;
}

void st_add_direct(st_table *table, st_data_t key, st_data_t value) {
  add(table, (Entry){hash_of(table, key), key, value});
}

static int take(st_table *table, Entry *entry, st_data_t *key, st_data_t *value) {
  if (value) *value = entry ? entry->value : 0;
  if (!entry) return false;
  *key = entry->key;
  remove_entry(table, entry);
  return true;
}

int st_delete(st_table *table, st_data_t *key, st_data_t *value) {
  return take(table, find(table, hash_of(table, *key), *key), key, value);
}

int st_shift(st_table *table, st_data_t *key, st_data_t *value) {
  return take(table, table->num_entries ? &table->entries[table->first] : NULL, key, value);
}

int st_update(st_table *table, st_data_t key, st_update_callback_func *change, st_data_t data) {
  st_index_t hash = hash_of(table, key);
  Entry *entry = find(table, hash, key);
  bool existed = entry != NULL;
  Entry changed = existed ? *entry : (Entry){hash, key, 0};
  st_index_t rebuilds = table->rebuilds;
  int answer = change(&changed.key, &changed.value, data, existed);
  if (table->rebuilds != rebuilds || (entry && entry->hash == REMOVED)) entry = find(table, hash, key);
  if (answer == ST_DELETE && entry) remove_entry(table, entry);
  if (answer == ST_CONTINUE && entry) *entry = changed;
  if (answer == ST_CONTINUE && !entry) add(table, changed);
  return existed;
}

/* Iterating */

int st_foreach(st_table *table, st_foreach_callback_func *visit, st_data_t data) {
  for (st_index_t i = table->first; i < table->used; i++) {
    Entry seen = table->entries[i];
    if (seen.hash == REMOVED) continue;
    st_index_t rebuilds = table->rebuilds;
    int answer = visit(seen.key, seen.value, data);
    Entry *entry = table->rebuilds == rebuilds ? &table->entries[i] : find(table, seen.hash, seen.key);
    if (!entry) return 1;
    i = entry - table->entries;
    if (answer == ST_STOP) break;
    if (answer == ST_DELETE && entry->hash != REMOVED) remove_entry(table, entry);
  }
  return 0;
}

static st_index_t list(const st_table *table, st_data_t *words, st_index_t most, bool of_keys) {
  st_index_t count = 0;
  for (st_index_t i = table->first; i < table->used && count < most; i++)
    if (table->entries[i].hash != REMOVED) words[count++] = of_keys ? table->entries[i].key : table->entries[i].value;
  return count;
}

st_index_t st_keys(st_table *table, st_data_t *keys, st_index_t most) { return list(table, keys, most, true); }
st_index_t st_values(st_table *table, st_data_t *values, st_index_t most) { return list(table, values, most, false); }
