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

static ALWAYS_INLINE uint32_t *bucket_for(Name name) {
  for (uint32_t i = name.hash;; i++) {
    uint32_t *bucket = &buckets[i & (bucket_count - 1)];
    if (!*bucket) return bucket;
    const Name *known = &names.items[*bucket - 1];
    if (known->hash == name.hash && known->size == name.size && known->encoding == name.encoding &&
        bytes_equal(known->text, name.text, name.size))
      return bucket;
  }
}

static void rebuild_buckets(void) {
  memory_free(buckets);
  for (bucket_count = FEWEST_BUCKETS; bucket_count <= names.count * 2;) bucket_count *= 2;
  buckets = memory_allocate(bucket_count * sizeof *buckets);
  for (uint32_t i = 0; i < names.count; i++)
    if (names.items[i].text) *bucket_for(names.items[i]) = i + 1;
}

static bool is_ascii(const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] & 0x80) return false;
  return true;
}

static NOINLINE uint32_t add_name(Name name) {
  name.is_ascii = name.encoding == ENCODING_US_ASCII && is_ascii(name.text, name.size);
  name.text = memcpy(name.is_mortal ? memory_allocate(name.size + 1) : arena_allocate(&texts, name.size + 1), name.text,
                     name.size);
  mortal_count += name.is_mortal;
  if (mortal_count == next_sweep) heap_request_full_marking();
  if (!free_ids.count) {
    VECTOR_PUSH(&names, name);
    return names.count;
  }
  names.items[VECTOR_LAST(&free_ids) - 1] = name;
  return VECTOR_POP(&free_ids);
}

static ALWAYS_INLINE Name name_of(const char *bytes, size_t size, EncodingId encoding, bool is_mortal) {
  if (encoding != ENCODING_US_ASCII && is_ascii(bytes, size) && encoding_is_ascii_compatible(encoding))
    encoding = ENCODING_US_ASCII;
  if (!size) bytes = "";
  return (Name){bytes, (uint32_t)size, (uint32_t)hash_bytes(bytes, size), encoding, .is_mortal = is_mortal};
}

Symbol symbol_find(const char *bytes, size_t size, EncodingId encoding) {
  return (Symbol){*bucket_for(name_of(bytes, size, encoding, true))};
}

static Symbol intern(const char *bytes, size_t size, EncodingId encoding, bool is_mortal) {
  if (names.count * 2 >= bucket_count) rebuild_buckets();
  Name name = name_of(bytes, size, encoding, is_mortal);
  uint32_t *bucket = bucket_for(name);
  if (!*bucket) *bucket = add_name(name);
  return (Symbol){*bucket};
}

Symbol symbol_keep(Symbol symbol) {
  mortal_count -= names.items[symbol.id - 1].is_mortal;
  names.items[symbol.id - 1].is_mortal = false;
  return symbol;
}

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
