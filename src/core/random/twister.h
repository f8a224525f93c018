/* The Mersenne Twister MT19937 of Matsumoto and Nishimura, and uniform numbers drawn from it. A seed gives the
 * same numbers as on CRuby, so each function here consumes just the words that CRuby's would. */
#ifndef CORE_RANDOM_TWISTER_H
#define CORE_RANDOM_TWISTER_H
#include "object/value.h"

enum { TWISTER_WORDS = 624 };

typedef struct {
  uint32_t words[TWISTER_WORDS];
  uint32_t next; /* The word to renew and hand out. */
} Twister;

/* `seed` is an Integer, whose sign is ignored. */
void twister_seed(Twister *twister, Value seed);
uint32_t twister_word(Twister *twister);
/* In 0.0...1.0, or in 0.0..1.0. */
double twister_fraction(Twister *twister, bool excludes_one);
/* An Integer in 0..limit, where `limit` is an Integer that is not negative. */
Value twister_integer(Twister *twister, Value limit);
uint32_t twister_small_integer(Twister *twister, uint32_t limit);

/* The state as CRuby has it, which renews all the words at once: those as one Integer, and one more than how many
 * of them are still to be handed out, from 1 to TWISTER_WORDS. */
Value twister_export(const Twister *twister);
int twister_left(const Twister *twister);
void twister_import(Twister *twister, Value words, int left);
#endif
