/* ASCII's character classes. Unlike <ctype.h>, they ignore the locale and take any code point or char. */
#ifndef BASE_ASCII_H
#define BASE_ASCII_H
#include "base/base.h"

static inline bool ascii_is_digit(uint32_t c) { return c - '0' < 10; }
static inline bool ascii_is_upper(uint32_t c) { return c - 'A' < 26; }
static inline bool ascii_is_lower(uint32_t c) { return c - 'a' < 26; }
static inline bool ascii_is_alpha(uint32_t c) { return ascii_is_upper(c) || ascii_is_lower(c); }
static inline bool ascii_is_space(uint32_t c) { return c == ' ' || c - '\t' < 5; }
static inline bool ascii_is_printable(uint32_t c) { return c - ' ' < 0x7F - ' '; }
#endif
