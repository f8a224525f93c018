#include "object/symbol.h"

#include "base/vector.h"
#include "object/hashing.h"

typedef struct {
  const char *text;
  uint32_t size, hash;
  EncodingId encoding;
} Name;

static Arena texts;
static VECTOR(Name) names; /* Of id i + 1. */
static uint32_t *buckets, bucket_count;

static uint32_t *bucket_for(Name name) {
  for (uint32_t i = name.hash;; i++) {
    uint32_t *bucket = &buckets[i & (bucket_count - 1)];
    if (!*bucket) return bucket;
    const Name *known = &names.items[*bucket - 1];
    if (known->hash == name.hash && known->size == name.size && known->encoding == name.encoding &&
        memcmp(known->text, name.text, name.size) == 0)
      return bucket;
  }
}

static void grow_buckets(void) {
  memory_free(buckets);
  bucket_count = bucket_count ? bucket_count * 2 : 8192;
  buckets = memory_allocate(bucket_count * sizeof *buckets);
  for (uint32_t i = 0; i < names.count; i++) *bucket_for(names.items[i]) = i + 1;
}

static bool is_ascii(const char *bytes, size_t size) {
  for (size_t i = 0; i < size; i++)
    if (bytes[i] & 0x80) return false;
  return true;
}

Symbol symbol_intern(const char *bytes, size_t size, EncodingId encoding) {
  if (is_ascii(bytes, size) && encoding_is_ascii_compatible(encoding)) encoding = ENCODING_US_ASCII;
  if (names.count * 2 >= bucket_count) grow_buckets();
  if (!size) bytes = "";
  Name name = {bytes, (uint32_t)size, (uint32_t)hash_bytes(bytes, size), encoding};
  uint32_t *bucket = bucket_for(name);
  if (!*bucket) {
    name.text = memcpy(arena_allocate(&texts, size + 1), bytes, size);
    VECTOR_PUSH(&names, name);
    *bucket = names.count;
  }
  return (Symbol){*bucket};
}

Symbol symbol_from_text(const char *text) { return symbol_intern(text, strlen(text), ENCODING_UTF_8); }
const char *symbol_text(Symbol symbol) { return names.items[symbol.id - 1].text; }
size_t symbol_size(Symbol symbol) { return names.items[symbol.id - 1].size; }
EncodingId symbol_encoding(Symbol symbol) { return names.items[symbol.id - 1].encoding; }
uint32_t symbol_count(void) { return names.count; }
