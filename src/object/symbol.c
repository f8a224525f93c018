#include "object/symbol.h"

#include "base/vector.h"
#include "gc/embedder.h"
#include "object/hashing.h"

enum { FEWEST_BUCKETS = 8192, FEWEST_WORTH_SWEEPING = 16 * 1024 };

typedef struct {
  const char *text; /* NULL while the id is free. */
  uint32_t size, hash;
  EncodingId encoding;
  bool is_ascii, is_mortal, is_marked;
} Name;

static Arena texts;        /* Of those that were never mortal. */
static VECTOR(Name) names; /* Of id i + 1. */
static VECTOR(uint32_t) free_ids;
static VECTOR(const char *) dead_texts; /* Freed one sweep late, since C code may be holding just the text. */
static uint32_t *buckets, bucket_count;
static uint32_t mortal_count, next_sweep = FEWEST_WORTH_SWEEPING;

static ALWAYS_INLINE uint32_t *bucket_for(const char *text, size_t size, EncodingId encoding, uint32_t hash) {
  for (uint32_t i = hash;; i++) {
    uint32_t *bucket = &buckets[i & (bucket_count - 1)];
    if (!*bucket) return bucket;
    const Name *known = &names.items[*bucket - 1];
    if (known->hash == hash && known->size == size && known->encoding == encoding &&
        bytes_equal(known->text, text, size))
      return bucket;
  }
}

static NOINLINE void rebuild_buckets(void) {
  memory_free(buckets);
  for (bucket_count = FEWEST_BUCKETS; bucket_count <= names.count * 2;) bucket_count *= 2;
  buckets = memory_allocate(bucket_count * sizeof *buckets);
  for (uint32_t i = 0; i < names.count; i++) {
    const Name *name = &names.items[i];
    if (name->text) *bucket_for(name->text, name->size, name->encoding, name->hash) = i + 1;
  }
}

static bool is_ascii(const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] & 0x80) return false;
  return true;
}

static NOINLINE uint32_t add_name(const char *bytes, size_t size, EncodingId encoding, uint32_t hash, bool is_mortal) {
  char *text = is_mortal ? memory_allocate(size + 1) : arena_allocate(&texts, size + 1);
  bytes_copy(text, bytes, size);
  Name name = {text,      (uint32_t)size, hash, encoding, encoding == ENCODING_US_ASCII && is_ascii(bytes, size),
               is_mortal, false};
  mortal_count += name.is_mortal;
  if (mortal_count == next_sweep) heap_request_full_marking();
  if (!free_ids.count) {
    VECTOR_PUSH(&names, name);
    return names.count;
  }
  names.items[VECTOR_LAST(&free_ids) - 1] = name;
  return VECTOR_POP(&free_ids);
}

static inline EncodingId encoding_for(const char *bytes, size_t size, EncodingId encoding) {
  bool is_plain = encoding == ENCODING_US_ASCII || (is_ascii(bytes, size) && encoding_is_ascii_compatible(encoding));
  return is_plain ? ENCODING_US_ASCII : encoding;
}

Symbol symbol_find(const char *bytes, size_t size, EncodingId encoding) {
  return (Symbol){*bucket_for(bytes, size, encoding_for(bytes, size, encoding), (uint32_t)hash_bytes(bytes, size))};
}

static Symbol intern(const char *bytes, size_t size, EncodingId encoding, bool is_mortal) {
  if (names.count * 2 >= bucket_count) rebuild_buckets();
  encoding = encoding_for(bytes, size, encoding);
  uint32_t hash = (uint32_t)hash_bytes(bytes, size), *bucket = bucket_for(bytes, size, encoding, hash);
  if (!*bucket) *bucket = add_name(bytes, size, encoding, hash, is_mortal);
  return (Symbol){*bucket};
}

Symbol symbol_keep(Symbol symbol) {
  mortal_count -= names.items[symbol.id - 1].is_mortal;
  names.items[symbol.id - 1].is_mortal = false;
  return symbol;
}

bool symbol_is_mortal(Symbol symbol) { return names.items[symbol.id - 1].is_mortal; }

Symbol symbol_intern(const char *bytes, size_t size, EncodingId encoding) {
  return symbol_keep(intern(bytes, size, encoding, false));
}
Value symbol_intern_value(const char *bytes, size_t size, EncodingId encoding) {
  return value_from_symbol(intern(bytes, size, encoding, true));
}
Symbol symbol_from_text(const char *text) { return symbol_intern(text, strlen(text), ENCODING_UTF_8); }

SymbolName symbol_name(Symbol symbol) {
  const Name *name = &names.items[symbol.id - 1];
  return (SymbolName){name->text, name->size, name->encoding, name->is_ascii};
}

const char *symbol_text(Symbol symbol) { return names.items[symbol.id - 1].text; }
size_t symbol_size(Symbol symbol) { return names.items[symbol.id - 1].size; }
EncodingId symbol_encoding(Symbol symbol) { return names.items[symbol.id - 1].encoding; }
uint32_t symbol_count(void) { return names.count; }
bool symbol_exists(uint64_t id) { return id - 1 < names.count && names.items[id - 1].text; }

static void mark_id(uint64_t id) {
  if (id - 1 < names.count) names.items[id - 1].is_marked = true;
}

/* C code may hold one as a Value, or as a bare id in either half of a word. */
void embedder_mark_immediate(uintptr_t word, bool is_guess) {
  if (value_is_symbol(word)) mark_id(word >> SYMBOL_SHIFT);
  if (!is_guess) return;
  mark_id((uint32_t)word);
  mark_id(word >> 32);
}

void embedder_sweep_immediates(void) {
  uint32_t before = mortal_count;
  while (dead_texts.count) memory_free((void *)VECTOR_POP(&dead_texts));
  for (uint32_t i = 0; i < names.count; i++) {
    Name *name = &names.items[i];
    if (name->is_mortal && !name->is_marked) {
      VECTOR_PUSH(&dead_texts, name->text);
      *name = (Name){0};
      VECTOR_PUSH(&free_ids, i + 1);
      mortal_count--;
    }
    name->is_marked = false;
  }
  if (mortal_count != before) rebuild_buckets();
  next_sweep = mortal_count * 2 + FEWEST_WORTH_SWEEPING +
               (uint32_t)min_int((int64_t)(heap_statistics.old_bytes / 256), INT32_MAX);
}
