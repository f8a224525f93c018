/* The generator renews one word of its state for each word drawn, which gives the same sequence as renewing them
 * all at once. The constants are those of the authors' 2002 revision. */
#include "core/random/twister.h"

#include "core/numeric/integer.h"

enum { MIDDLE_WORD = 397, WORD_BITS = 32 };
#define TWIST 0x9908b0dfU

static uint32_t word_of(Value n, size_t index) {
  return (uint32_t)integer_low_bits(integer_shift(n, -(int64_t)index * WORD_BITS));
}

static size_t word_count(Value n) { return (integer_magnitude_bits(n) + WORD_BITS - 1) / WORD_BITS; }
static uint32_t diffuse(uint32_t word, uint32_t factor) { return (word ^ word >> 30) * factor; }

static void seed_from_word(uint32_t *words, uint32_t seed) {
  words[0] = seed;
  for (uint32_t i = 1; i < TWISTER_WORDS; i++) words[i] = diffuse(words[i - 1], 1812433253) + i;
}

/* The index after `i`, where word 0 only mirrors the last. */
static uint32_t advance_seeding(uint32_t *words, uint32_t i) {
  if (i + 1 < TWISTER_WORDS) return i + 1;
  words[0] = words[i];
  return 1;
}

static void seed_from_words(uint32_t *words, Value key, size_t count) {
  seed_from_word(words, 19650218);
  uint32_t i = 1;
  for (size_t turn = 0; turn < count || turn < TWISTER_WORDS; turn++, i = advance_seeding(words, i)) {
    words[i] = (words[i] ^ diffuse(words[i - 1], 1664525)) + word_of(key, turn % count) + (uint32_t)(turn % count);
  }
  for (size_t turn = 1; turn < TWISTER_WORDS; turn++, i = advance_seeding(words, i)) {
    words[i] = (words[i] ^ diffuse(words[i - 1], 1566083941)) - i;
  }
  words[0] = 0x80000000;
}

void twister_seed(Twister *twister, Value seed) {
  Value key = integer_abs(seed);
  if (word_count(key) <= 1)
    seed_from_word(twister->words, word_of(key, 0));
  else
    seed_from_words(twister->words, key, word_count(key));
  twister->next = 0;
}

static uint32_t wrapped(uint32_t index) { return index < TWISTER_WORDS ? index : index - TWISTER_WORDS; }

static ALWAYS_INLINE uint32_t next_word(Twister *twister) {
  uint32_t *words = twister->words, i = twister->next, next = wrapped(i + 1);
  uint32_t joined = (words[i] & 0x80000000) | (words[next] & 0x7fffffff);
  uint32_t word = words[wrapped(i + MIDDLE_WORD)] ^ joined >> 1 ^ (-(joined & 1) & TWIST);
  twister->next = next;
  words[i] = word;
  word ^= word >> 11;
  word ^= word << 7 & 0x9d2c5680;
  word ^= word << 15 & 0xefc60000;
  return word ^ word >> 18;
}

uint32_t twister_word(Twister *twister) { return next_word(twister); }

double twister_fraction(Twister *twister, bool excludes_one) {
  uint64_t high = next_word(twister);
  uint64_t low = next_word(twister);
  if (excludes_one) return (double)(high >> 5 << 26 | low >> 6) * 0x1p-53;
  return (double)(uint64_t)(((__uint128_t)(high << WORD_BITS | low) * (((uint64_t)1 << 53) + 1)) >> 64) * 0x1p-53;
}

/* Draws from the top word down, and gives up as soon as the number is sure to be beyond the limit. */
static bool draw_within(Twister *twister, const uint32_t *limit, uint32_t *drawn, size_t count) {
  uint32_t mask = UINT32_MAX >> __builtin_clz(limit[count - 1]);
  bool is_below = false;
  for (size_t i = count; i-- > 0; mask = UINT32_MAX) {
    drawn[i] = twister_word(twister) & mask;
    if (!is_below && drawn[i] > limit[i]) return false;
    is_below |= drawn[i] < limit[i];
  }
  return true;
}

static Value draw_two_words(Twister *twister, uint64_t limit) {
  uint32_t words[] = {(uint32_t)limit, (uint32_t)(limit >> WORD_BITS)}, drawn[] = {0, 0};
  while (!draw_within(twister, words, drawn, COUNT_OF(words))) continue;
  return value_from_int((int64_t)drawn[1] << WORD_BITS | drawn[0]);
}

uint32_t twister_small_integer(Twister *twister, uint32_t limit) {
  if (!limit) return 0;
  uint32_t mask = UINT32_MAX >> __builtin_clz(limit), drawn = 0;
  do drawn = next_word(twister) & mask;
  while (drawn > limit);
  return drawn;
}

Value twister_integer(Twister *twister, Value limit) {
  if (value_is_fixnum(limit) && fixnum_value(limit) <= UINT32_MAX)
    return value_from_int(twister_small_integer(twister, fixnum_value(limit)));
  if (value_is_fixnum(limit)) return draw_two_words(twister, fixnum_value(limit));
  size_t count = word_count(limit);
  uint32_t *words = heap_allocate(SPACE_BYTES, 2 * count * sizeof(uint32_t)), *drawn = words + count;
  const uint64_t *limbs = ((Bignum *)limit)->limbs;
  for (size_t i = 0; i < count; i++) words[i] = (uint32_t)(limbs[i / 2] >> i % 2 * WORD_BITS);
  while (!draw_within(twister, words, drawn, count)) continue;
  return integer_from_words(drawn, count, false);
}

int twister_left(const Twister *twister) { return twister->next ? TWISTER_WORDS - (int)twister->next + 1 : 1; }

Value twister_export(const Twister *twister) {
  Twister renewed = *twister;
  while (renewed.next) twister_word(&renewed);
  return integer_from_words(renewed.words, TWISTER_WORDS, false);
}

/* What word `i` was renewed from: the top bit of its old self, and the other bits of the word after it. */
static uint32_t untwisted(const uint32_t *words, uint32_t i) {
  uint32_t twisted = words[i] ^ words[(i + MIDDLE_WORD) % TWISTER_WORDS], was_odd = twisted >> 31;
  return (twisted ^ (was_odd ? TWIST : 0)) << 1 | was_odd;
}

/* The words that are still to be handed out are taken back to what they were before their renewal. */
void twister_import(Twister *twister, Value words, int left) {
  uint32_t used = TWISTER_WORDS + 1 - left;
  for (uint32_t i = 0; i < TWISTER_WORDS; i++) twister->words[i] = word_of(words, i);
  for (uint32_t i = TWISTER_WORDS - 1; i >= used; i--) {
    twister->words[i] = (untwisted(twister->words, i) & 0x80000000) | (untwisted(twister->words, i - 1) & 0x7fffffff);
  }
  twister->next = used % TWISTER_WORDS;
}
