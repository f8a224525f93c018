#include "object/symbol.h"

#include "base/vector.h"
#include "gc/embedder.h"
#include "object/hashing.h"

enum { FEWEST_BUCKETS = 8192, FEWEST_WORTH_SWEEPING = 16 * 1024 };

typedef struct {
  const char *text;    /* NULL while the id is free. */
  uint32_t size, hash; /* While it is free, `size` is the next free id. */
  EncodingId encoding;
  bool is_ascii, is_mortal, is_marked;
  bool is_dead; /* It is freed one sweep late, since C code may be holding just the text. */
} Name;

static Arena texts;        /* Of those that were never mortal. */
static VECTOR(Name) names; /* Of id i + 1. */
uint64_t *symbol_hashes;
static uint32_t first_free_id;
static uint32_t *buckets, bucket_count, crowded_from;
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

static bool is_alive(const Name *name) { return name->text && !name->is_dead; }

static void fill_buckets(void) {
  for (uint32_t i = 0; i < names.count; i++) {
    const Name *name = &names.items[i];
    if (is_alive(name)) *bucket_for(name->text, name->size, name->encoding, name->hash) = i + 1;
  }
}

/* If it raises NoMemoryError, handling that will need a few more names. */
static NOINLINE void add_buckets(void) {
  if (crowded_from < bucket_count / 4 * 3) crowded_from += bucket_count / 64;
  uint32_t count = bucket_count ? bucket_count * 2 : FEWEST_BUCKETS, *old = buckets;
  symbol_hashes = memory_resize(symbol_hashes, count * sizeof *symbol_hashes);
  buckets = memory_allocate(count * sizeof *buckets);
  bucket_count = count;
  crowded_from = count / 2;
  memory_free(old);
  fill_buckets();
}

static bool is_ascii(const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] & 0x80) return false;
  return true;
}

static NOINLINE uint32_t add_name(const char *bytes, size_t size, EncodingId encoding, uint64_t hash, bool is_mortal) {
  if (!first_free_id) {
    VECTOR_PUSH(&names, (Name){0});
    first_free_id = names.count;
  }
  char *text = is_mortal ? memory_allocate(size + 1) : arena_allocate(&texts, size + 1);
  bytes_copy(text, bytes, size);
  uint32_t id = first_free_id;
  first_free_id = names.items[id - 1].size;
  names.items[id - 1] = (Name){.text = text,
                               .size = (uint32_t)size,
                               .hash = (uint32_t)hash,
                               .encoding = encoding,
                               .is_ascii = encoding == ENCODING_US_ASCII && is_ascii(bytes, size),
                               .is_mortal = is_mortal};
  symbol_hashes[id] = hash_combine(hash, encoding);
  mortal_count += is_mortal;
  if (mortal_count == next_sweep) heap_request_full_marking();
  return id;
}

static inline EncodingId encoding_for(const char *bytes, size_t size, EncodingId encoding) {
  bool is_plain = encoding == ENCODING_US_ASCII || (is_ascii(bytes, size) && encoding_is_ascii_compatible(encoding));
  return is_plain ? ENCODING_US_ASCII : encoding;
}

Symbol symbol_find(const char *bytes, size_t size, EncodingId encoding) {
  return (Symbol){*bucket_for(bytes, size, encoding_for(bytes, size, encoding), (uint32_t)hash_bytes(bytes, size))};
}

static Symbol intern(const char *bytes, size_t size, EncodingId encoding, bool is_mortal) {
  if (names.count >= crowded_from) add_buckets();
  encoding = encoding_for(bytes, size, encoding);
  uint64_t hash = hash_bytes(bytes, size);
  uint32_t *bucket = bucket_for(bytes, size, encoding, (uint32_t)hash);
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
bool symbol_exists(uint64_t id) { return id - 1 < names.count && is_alive(&names.items[id - 1]); }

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

static void sweep_name(uint32_t id) {
  Name *name = &names.items[id - 1];
  if (name->is_dead) {
    memory_free((void *)name->text);
    *name = (Name){.size = first_free_id};
    first_free_id = id;
  } else if (name->is_mortal && !name->is_marked) {
    *name = (Name){.text = name->text, .is_dead = true};
    mortal_count--;
  }
  name->is_marked = false;
}

/* It allocates nothing, since it may be all that can end a shortage of memory. */
void embedder_sweep_immediates(void) {
  uint32_t before = mortal_count;
  for (uint32_t id = 1; id <= names.count; id++) sweep_name(id);
  if (mortal_count != before) {
    memset(buckets, 0, bucket_count * sizeof *buckets);
    fill_buckets();
  }
  next_sweep = mortal_count * 2 + FEWEST_WORTH_SWEEPING +
               (uint32_t)min_int((int64_t)(heap_statistics.old_bytes / 256), INT32_MAX);
}
