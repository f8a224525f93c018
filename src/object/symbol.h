/* Symbols: interned names, each a small id. Id 0 is "no symbol".
 *
 * One that a program makes from a String lives only while a Value or a stack has it. Every other is kept for good,
 * and so is any that comes to name something: whatever stores a bare id calls symbol_keep. */
#ifndef OBJECT_SYMBOL_H
#define OBJECT_SYMBOL_H
#include "object/encoding.h"
#include "object/value.h"

typedef struct {
  uint32_t id;
} Symbol;

#define NO_SYMBOL ((Symbol){0})

/* A name that is all ASCII is US-ASCII, whichever ASCII-compatible encoding it came in. Never collects. */
Symbol symbol_intern(const char *bytes, size_t size, EncodingId encoding);
/* The same, as a Symbol that may be collected. */
Value symbol_intern_value(const char *bytes, size_t size, EncodingId encoding);
/* NO_SYMBOL rather than a new one. */
Symbol symbol_find(const char *bytes, size_t size, EncodingId encoding);
Symbol symbol_keep(Symbol symbol);
bool symbol_is_mortal(Symbol symbol);
/* For UTF-8 text. */
Symbol symbol_from_text(const char *text);

/* The symbol for a C string literal, interned once. */
#define SYM(literal)                                                     \
  __extension__({                                                        \
    static Symbol interned;                                              \
    if (UNLIKELY(!interned.id)) interned = symbol_from_text("" literal); \
    interned;                                                            \
  })

typedef struct {
  const char *text;
  uint32_t size;
  EncodingId encoding;
  bool is_ascii;
} SymbolName;

/* All of the three below at once. */
SymbolName symbol_name(Symbol symbol);
const char *symbol_text(Symbol symbol); /* NUL-terminated, and valid while the Symbol lives. */
size_t symbol_size(Symbol symbol);
EncodingId symbol_encoding(Symbol symbol);
uint32_t symbol_count(void); /* Ids run from 1 to this, with gaps. */
bool symbol_exists(uint64_t id);

extern uint64_t *symbol_hashes; /* By id. They are apart from the names, to lie densely for Hash lookups. */
static inline uint64_t symbol_hash(Symbol symbol) { return symbol_hashes[symbol.id]; }

static inline bool symbol_equal(Symbol a, Symbol b) { return a.id == b.id; }
static inline Value value_from_symbol(Symbol symbol) { return (Value)symbol.id << SYMBOL_SHIFT | SYMBOL_TAG; }
static inline Symbol symbol_value(Value v) { return (Symbol){(uint32_t)(v >> SYMBOL_SHIFT)}; }
#endif
