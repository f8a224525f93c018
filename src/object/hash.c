/* One block of memory holds a table: `capacity` entries, then a 32-bit code for each, then, beyond
 * LINEAR_LIMIT, an open-addressed index with twice as many slots. A slot's low bits are a position plus one, and
 * the rest are those of the key's code, so that a probe passes other keys without looking at their entries.
 *
 * Keeping the codes means that growing calls no method. Removal only blanks the entry: its slot in the index
 * keeps probe sequences whole until the key comes back or the table is rebuilt. */
#include "object/hash.h"

#include "object/hashing.h"
#include "object/string.h"
#include "object/upcalls.h"

enum { DEFAULT_CAPACITY = 4, LINEAR_LIMIT = 8, MAX_CAPACITY = 1 << 30, ABSENT = -1, ENTRIES_MOVED = -2 };

/* Keys */

static uint64_t bignum_hash(const Bignum *number) {
  size_t limbs = number->size < 0 ? -number->size : number->size;
  return hash_combine(hash_bytes(number->limbs, limbs * sizeof(uint64_t)), number->size < 0);
}

/* As String#hash and Kernel#hash do it: a key that is asked for its hash must meet one that is not. */
static uint64_t fit_fixnum(uint64_t hash) { return (int64_t)hash >> 1; }

uint64_t primitive_value_hash(Value value) {
  if (!value_is_heap(value)) return identity_hash(value);
  if (value_is_bignum(value)) return fit_fixnum(bignum_hash((Bignum *)value));
  double number = float_value(value);
  return fit_fixnum(hash_word(number == 0 ? FLONUM_ZERO : double_bits(number)));
}

static bool is_plain_string(Value value) {
  return value_is_heap(value) && value_header(value)->class_id == CLASS_ID_string;
}

static bool is_boxed_number(Value value) { return value_has_type(value, TYPE_FLOAT) || value_is_bignum(value); }

static uint64_t hash_from_method(Value value) {
  Value answer = call0(value, SYM("hash"));
  if (!value_is_integer(answer)) answer = value_to_integer(answer);
  return value_is_fixnum(answer) ? (uint64_t)fixnum_value(answer) : primitive_value_hash(answer);
}

static ALWAYS_INLINE uint64_t plain_string_hash(Value string) {
  bool is_usual = string_encoding(string) == ENCODING_UTF_8 && string_bytesize(string) <= BYTES_SHORT;
  return fit_fixnum(is_usual ? hash_bytes(string_bytes(string), string_bytesize(string)) : string_hash(string));
}

uint64_t value_hash(Value value) {
  if (!value_is_heap(value)) return identity_hash(value);
  if (is_plain_string(value)) return plain_string_hash(value);
  return is_boxed_number(value) ? primitive_value_hash(value) : hash_from_method(value);
}

static bool compares_by_identity(const Hash *table) { return table->object.header.flags & HASH_BY_IDENTITY; }

/* Each kind of key has its own copy of the searches, in which the tests for the others are gone. */
typedef enum {
  KEY_UNIQUE, /* It matches nothing but itself. 0.0 does not qualify: it also matches -0.0. */
  KEY_STRING, /* A plain String. */
  KEY_OTHER,
} KeyKind;

static ALWAYS_INLINE KeyKind kind_of(const Hash *table, Value key) {
  if ((!value_is_heap(key) && key != FLONUM_ZERO) || compares_by_identity(table)) return KEY_UNIQUE;
  return is_plain_string(key) ? KEY_STRING : KEY_OTHER;
}

/* Mixed again, since a program's own `hash` may vary in only a few bits. */
static ALWAYS_INLINE uint32_t key_code(Value key, KeyKind kind) {
  return (uint32_t)hash_word(kind == KEY_UNIQUE   ? identity_hash(key)
                             : kind == KEY_STRING ? plain_string_hash(key)
                                                  : value_hash(key));
}

static bool bignums_equal(const Bignum *a, const Bignum *b) {
  return a->size == b->size && memcmp(a->limbs, b->limbs, (a->size < 0 ? -a->size : a->size) * sizeof(uint64_t)) == 0;
}

static bool keys_match(Value key, Value other) {
  if (value_is_float(key)) return value_is_float(other) && float_value(key) == float_value(other);
  if (value_is_bignum(key)) return value_is_bignum(other) && bignums_equal((Bignum *)key, (Bignum *)other);
  return value_is_truthy(call1(key, SYM("eql?"), other));
}

/* Layout */

static bool is_indexed(const Hash *table) { return table->capacity > LINEAR_LIMIT; }
static uint32_t *codes_of(const Hash *table) { return (uint32_t *)(table->entries + table->capacity); }
static uint32_t *index_of(const Hash *table) { return codes_of(table) + table->capacity; }
static uint32_t index_mask(const Hash *table) { return table->capacity * 2 - 1; }
static bool slot_may_hold(uint32_t slot, uint32_t code, uint32_t mask) { return (slot ^ code) <= mask; }

static size_t storage_size(size_t capacity) {
  size_t index_slots = capacity > LINEAR_LIMIT ? capacity * 2 : 0;
  return capacity * sizeof(HashEntry) + (capacity + index_slots) * sizeof(uint32_t);
}

static uint32_t payload_capacity_for(int64_t count) {
  if (count > MAX_CAPACITY) raise_error(classes.runtime_error, "hash too big");
  uint32_t capacity = LINEAR_LIMIT;
  while (capacity < count) capacity *= 2;
  return capacity;
}

static ALWAYS_INLINE Hash *allocate_table(const Class *class, uint32_t inline_capacity) {
  Hash *table = object_allocate(class, TYPE_HASH, sizeof(Hash) + storage_size(inline_capacity));
  table->entries = table->inline_entries;
  table->capacity = inline_capacity;
  table->fallback = VALUE_NIL;
  return table;
}

/* Searching. Each function answers a position, or ABSENT. */

static int64_t scan_for_identical(const Hash *table, Value key) {
  for (uint32_t i = table->first; i < table->used; i++) {
    if (table->entries[i].key == key) return i;
  }
  return ABSENT;
}

static ALWAYS_INLINE int64_t probe_for_identical(const Hash *table, Value key, uint32_t code) {
  const uint32_t *index = index_of(table);
  uint32_t mask = index_mask(table);
  for (uint32_t slot = code & mask; index[slot]; slot = (slot + 1) & mask) {
    uint32_t position = (index[slot] & mask) - 1;
    if (slot_may_hold(index[slot], code, mask) && table->entries[position].key == key) return position;
  }
  return ABSENT;
}

/* `position` if the key there matches. May also answer ENTRIES_MOVED, as may the two below. */
static ALWAYS_INLINE int64_t try_position(const Hash *table, uint32_t position, Value key, KeyKind kind) {
  Value candidate = table->entries[position].key;
  if (candidate == key) return position;
  if (kind == KEY_STRING)
    return value_is_string(candidate) && string_equal(key, candidate) ? (int64_t)position : ABSENT;
  if (candidate == VALUE_UNDEF) return ABSENT;
  uint32_t generation = table->generation;
  bool matches = keys_match(key, candidate);
  if (table->generation != generation) return ENTRIES_MOVED;
  return matches && table->entries[position].key == candidate ? (int64_t)position : ABSENT;
}

static ALWAYS_INLINE int64_t scan_for_matching(const Hash *table, Value key, KeyKind kind, uint32_t code) {
  const uint32_t *codes = codes_of(table);
  for (uint32_t i = table->first; i < table->used; i++) {
    int64_t found = codes[i] == code ? try_position(table, i, key, kind) : ABSENT;
    if (found != ABSENT) return found;
  }
  return ABSENT;
}

static ALWAYS_INLINE int64_t probe_for_matching(const Hash *table, Value key, KeyKind kind, uint32_t code) {
  const uint32_t *index = index_of(table);
  uint32_t mask = index_mask(table);
  for (uint32_t slot = code & mask; index[slot]; slot = (slot + 1) & mask) {
    uint32_t position = (index[slot] & mask) - 1;
    if (!slot_may_hold(index[slot], code, mask) || codes_of(table)[position] != code) continue;
    int64_t found = try_position(table, position, key, kind);
    if (found != ABSENT) return found;
  }
  return ABSENT;
}

static ALWAYS_INLINE int64_t find_with_code(const Hash *table, Value key, KeyKind kind, uint32_t code) {
  if (kind == KEY_UNIQUE)
    return is_indexed(table) ? probe_for_identical(table, key, code) : scan_for_identical(table, key);
  for (;;) {
    int64_t found =
        is_indexed(table) ? probe_for_matching(table, key, kind, code) : scan_for_matching(table, key, kind, code);
    if (kind == KEY_STRING || found != ENTRIES_MOVED) return found;
  }
}

static ALWAYS_INLINE int64_t find_of_kind(const Hash *table, Value key, KeyKind kind) {
  if (kind == KEY_UNIQUE && !is_indexed(table)) return scan_for_identical(table, key);
  return table->size ? find_with_code(table, key, kind, key_code(key, kind)) : ABSENT;
}

static NOINLINE int64_t find_string(const Hash *table, Value key) { return find_of_kind(table, key, KEY_STRING); }
static NOINLINE int64_t find_other(const Hash *table, Value key) { return find_of_kind(table, key, KEY_OTHER); }

static ALWAYS_INLINE int64_t find(const Hash *table, Value key) {
  KeyKind kind = kind_of(table, key);
  if (kind == KEY_UNIQUE) return find_of_kind(table, key, KEY_UNIQUE);
  return kind == KEY_STRING ? find_string(table, key) : find_other(table, key);
}

/* Adding */

/* Taking its old slot back keeps a key that comes and goes from lengthening its probe sequence. */
static ALWAYS_INLINE void index_entry(const Hash *table, uint32_t position, uint32_t code) {
  uint32_t *index = index_of(table);
  uint32_t mask = index_mask(table);
  uint32_t slot = code & mask;
  for (; index[slot]; slot = (slot + 1) & mask) {
    if (slot_may_hold(index[slot], code, mask) && table->entries[(index[slot] & mask) - 1].key == VALUE_UNDEF) break;
  }
  index[slot] = (code & ~mask) | (position + 1);
}

/* There is room, and the caller runs the barrier. */
static ALWAYS_INLINE void append(Hash *table, HashEntry entry, uint32_t code) {
  uint32_t position = table->used, *codes = codes_of(table);
  HashEntry *entries = table->entries;
  if (is_indexed(table)) index_entry(table, position, code);
  table->used = position + 1;
  table->size++;
  entries[position] = entry;
  codes[position] = code;
}

/* Refills `table` with the live entries of `source`, which may be `table` itself. It fills a local copy of the head,
 * which the compiler can keep in registers. */
static void rebuild(Hash *table, const Hash *source, int64_t room) {
  const HashEntry *entries = source->entries;
  const uint32_t *codes = codes_of(source);
  Hash fresh = {.entries = table->entries, .capacity = table->capacity};
  if (is_indexed(table) || room > table->capacity) {
    fresh.capacity = payload_capacity_for(room);
    fresh.entries = heap_allocate(SPACE_WORDS, storage_size(fresh.capacity));
  }
  for (uint32_t i = source->first, used = source->used; i < used; i++) {
    if (entries[i].key != VALUE_UNDEF) append(&fresh, entries[i], codes[i]);
  }
  table->entries = fresh.entries;
  table->capacity = fresh.capacity;
  table->size = table->used = fresh.used;
  table->first = 0;
  table->generation++;
  heap_note_write(table);
}

/* An exact copy of a table with nothing removed, which need not be indexed again. */
static void copy_storage(Hash *table, const Hash *source) {
  size_t size = storage_size(source->capacity);
  table->entries = memcpy(heap_allocate(SPACE_WORDS, size), source->entries, size);
  table->capacity = source->capacity;
  table->size = table->used = source->used;
  table->first = 0;
  table->generation++;
  heap_note_write(table);
}

static ALWAYS_INLINE Value key_to_keep(Value key, KeyKind kind) {
  bool is_copied =
      kind == KEY_STRING || (kind == KEY_OTHER && value_is_string(key) && real_class_of(key) == classes.string);
  return is_copied && !value_is_frozen(key) ? string_frozen(key) : key;
}

static ALWAYS_INLINE void add(Hash *table, Value key, Value value, uint32_t code) {
  if (UNLIKELY(table->iterations)) raise_error(classes.runtime_error, "can't add a new key into hash during iteration");
  /* Half as much again, so that rebuilding stays amortised when removals keep pace with additions. */
  if (table->used == table->capacity) rebuild(table, table, (int64_t)table->size + table->size / 2 + 1);
  append(table, (HashEntry){key, value}, code);
  if (value_is_heap(key) || value_is_heap(value)) heap_note_slot_write(table, &table->entries[table->used - 1]);
}

/* The interface */

Value hash_allocate(Class *class) { return (Value)allocate_table(class, DEFAULT_CAPACITY); }
Value hash_new(void) { return hash_allocate(classes.hash); }

Value hash_with_capacity(int64_t capacity) {
  if (capacity <= 0) return hash_new();
  if (capacity <= LINEAR_LIMIT) return (Value)allocate_table(classes.hash, capacity);
  Hash *table = allocate_table(classes.hash, 0);
  rebuild(table, table, capacity);
  return (Value)table;
}

size_t hash_make_model(Hash *model, const Value *keys, uint32_t count) {
  model->entries = model->inline_entries;
  model->capacity = count ? count : DEFAULT_CAPACITY;
  for (uint32_t i = 0; i < count; i++)
    append(model, (HashEntry){keys[i], VALUE_NIL}, key_code(keys[i], kind_of(model, keys[i])));
  return sizeof(Hash) + storage_size(model->capacity);
}

Value hash_new_by_identity(void) {
  Value hash = hash_new();
  value_header(hash)->flags |= HASH_BY_IDENTITY;
  return hash;
}

void hash_replace_entries(Value hash, Value source) {
  const Hash *from = as_hash(source);
  if (is_indexed(from) && from->size == from->used && from->size > from->capacity / 4)
    copy_storage(as_hash(hash), from);
  else
    rebuild(as_hash(hash), from, from->size);
  Header *header = value_header(hash);
  header->flags = (header->flags & ~HASH_BY_IDENTITY) | (value_header(source)->flags & HASH_BY_IDENTITY);
}

Value hash_copy(Value hash) {
  int64_t size = hash_size(hash);
  Value copy = (Value)allocate_table(classes.hash, size <= LINEAR_LIMIT ? max_int(size, DEFAULT_CAPACITY) : 0);
  hash_replace_entries(copy, hash);
  return copy;
}

void hash_reserve(Value hash, int64_t extra) {
  Hash *table = as_hash(hash);
  if (table->iterations || extra <= table->capacity - table->used) return;
  rebuild(table, table, table->size + min_int(extra, (int64_t)MAX_CAPACITY + 1));
}

Value hash_lookup(Value hash, Value key) {
  const Hash *table = as_hash(hash);
  int64_t position = find(table, key);
  return position == ABSENT ? VALUE_UNDEF : table->entries[position].value;
}

int64_t hash_position(Value hash, Value key) { return find(as_hash(hash), key); }

uint32_t hash_string_code(Value key) { return key_code(key, KEY_STRING); }

int64_t hash_string_position(Value hash, Value key, uint32_t code) {
  const Hash *table = as_hash(hash);
  return compares_by_identity(table) ? hash_position(hash, key) : find_with_code(table, key, KEY_STRING, code);
}

/* The key's entry, which is added with `initial` if there is none. */
static ALWAYS_INLINE HashEntry *entry_of_kind(Hash *table, Value key, KeyKind kind, Value initial, bool copies_key) {
  uint32_t code = key_code(key, kind);
  int64_t position = find_with_code(table, key, kind, code);
  if (position != ABSENT) return &table->entries[position];
  add(table, copies_key ? key_to_keep(key, kind) : key, initial, code);
  return &table->entries[table->used - 1];
}

static NOINLINE HashEntry *entry_of_object(Hash *table, Value key, Value initial, bool copies_key) {
  return is_plain_string(key) ? entry_of_kind(table, key, KEY_STRING, initial, copies_key)
                              : entry_of_kind(table, key, KEY_OTHER, initial, copies_key);
}

static ALWAYS_INLINE HashEntry *entry_of(Hash *table, Value key, Value initial, bool copies_key) {
  return kind_of(table, key) == KEY_UNIQUE ? entry_of_kind(table, key, KEY_UNIQUE, initial, false)
                                           : entry_of_object(table, key, initial, copies_key);
}

static ALWAYS_INLINE void set_value(Hash *table, HashEntry *entry, Value value) {
  entry->value = value;
  if (value_is_heap(value)) heap_note_slot_write(table, entry);
}

static ALWAYS_INLINE void store(Hash *table, Value key, Value value) {
  set_value(table, entry_of(table, key, value, true), value);
}

void hash_store(Value hash, Value key, Value value) { store(as_hash(hash), key, value); }

void hash_string_store(Value hash, Value key, Value value, uint32_t code) {
  Hash *table = as_hash(hash);
  int64_t position = hash_string_position(hash, key, code);
  if (position == ABSENT)
    add(table, key, value, compares_by_identity(table) ? key_code(key, KEY_UNIQUE) : code);
  else
    set_value(table, &table->entries[position], value);
}

void hash_store_pairs(Value hash, const Value *pairs, int64_t count) {
  for (const Value *pair = pairs; pair < pairs + count; pair += 2) store(as_hash(hash), pair[0], pair[1]);
}

Value *hash_slot(Value hash, Value key, Value initial) { return &entry_of(as_hash(hash), key, initial, false)->value; }

void hash_remove_at(Value hash, int64_t position) {
  Hash *table = as_hash(hash);
  if (position >= table->used || table->entries[position].key == VALUE_UNDEF) return;
  table->entries[position] = (HashEntry){VALUE_UNDEF, VALUE_NIL};
  table->size--;
  while (table->first < table->used && table->entries[table->first].key == VALUE_UNDEF) table->first++;
}

Value hash_remove(Value hash, Value key) {
  int64_t position = find(as_hash(hash), key);
  if (position == ABSENT) return VALUE_UNDEF;
  Value value = as_hash(hash)->entries[position].value;
  hash_remove_at(hash, position);
  return value;
}

void hash_clear(Value hash) {
  Hash *table = as_hash(hash);
  if (is_indexed(table)) {
    table->entries = table->inline_entries;
    table->capacity = 0;
  }
  table->size = table->first = table->used = 0;
  table->generation++;
}

void hash_trace(Value hash) {
  const Hash *table = as_hash(hash);
  heap_mark(table->fallback);
  if (table->entries != table->inline_entries) heap_mark_payload(table->entries);
  heap_mark_range((const uintptr_t *)(table->entries + table->first), (size_t)(table->used - table->first) * 2);
}
