/* Small helpers for C text. */
#ifndef RUBY_UTIL_H
#define RUBY_UTIL_H
#include "ruby/ruby.h"
RUBY_SYMBOL_EXPORT_BEGIN

/* At least the number of decimal digits that so many bits or bytes need. */
#define DECIMAL_SIZE_OF_BITS(bits) (((bits)*30103 + 99999) / 100000)
#define DECIMAL_SIZE_OF_BYTES(bytes) DECIMAL_SIZE_OF_BITS((bytes)*CHAR_BIT)
#define DECIMAL_SIZE_OF(expression) DECIMAL_SIZE_OF_BYTES(sizeof(expression))

/* What each byte is worth as a digit in base 36, or -1. */
extern const signed char ruby_digit36_to_number_table[];
/* Sixteen in lower case, then sixteen in upper. */
extern const char ruby_hexdigits[];

/* Reads at most `room` digits, or any number if that is negative, and says how many in `*size`. */
unsigned long ruby_scan_digits(const char *text, ssize_t room, int base, size_t *size, int *overflowed);
unsigned long ruby_scan_oct(const char *text, size_t room, size_t *size);
unsigned long ruby_scan_hex(const char *text, size_t room, size_t *size);
#define scan_oct(text, room, size) ((int)ruby_scan_oct((text), (room), (size)))
#define scan_hex(text, room, size) ((int)ruby_scan_hex((text), (room), (size)))

/* As strtod(3), but it knows no "inf" or "nan". */
double ruby_strtod(const char *text, char **end);
/* The caller frees what these two return with xfree. */
char *ruby_strdup(const char *text);
char *ruby_getcwd(void);
void ruby_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *), void *data);

#undef strdup
#define strdup(text) ruby_strdup(text)
#undef strtod
#define strtod(text, end) ruby_strtod((text), (end))

RUBY_SYMBOL_EXPORT_END
#endif
