/* ruby/util.h, and the other helpers for C text. */
#include "capi/data.h"
#include "core/io/io.h"
#include "ruby/util.h"

#undef strtod

// clang-format off
#define NONE_8 -1, -1, -1, -1, -1, -1, -1, -1
#define NONE_16 NONE_8, NONE_8
#define LETTERS_32 -1, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, \
                   25, 26, 27, 28, 29, 30, 31, 32, 33, 34, 35, -1, -1, -1, -1, -1
const signed char ruby_digit36_to_number_table[UINT8_MAX + 1] = {
    NONE_16, NONE_16, NONE_16, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, -1, -1, -1, -1, -1, -1, LETTERS_32, LETTERS_32,
    NONE_16, NONE_16, NONE_16, NONE_16, NONE_16, NONE_16, NONE_16, NONE_16};
// clang-format on

const char ruby_hexdigits[] = "0123456789abcdef0123456789ABCDEF";

unsigned long ruby_scan_digits(const char *text, ssize_t room, int base, size_t *size, int *overflowed) {
  unsigned long number = 0;
  *overflowed = false;
  for (*size = 0; *size < (size_t)room; ++*size) {
    uint8_t digit = ruby_digit36_to_number_table[(uint8_t)text[*size]];
    if (digit >= base) break;
    *overflowed |= __builtin_mul_overflow(number, base, &number);
    *overflowed |= __builtin_add_overflow(number, digit, &number);
  }
  return number;
}

unsigned long ruby_scan_oct(const char *text, size_t room, size_t *size) {
  return ruby_scan_digits(text, (ssize_t)room, 8, size, &(int){0});
}

unsigned long ruby_scan_hex(const char *text, size_t room, size_t *size) {
  return ruby_scan_digits(text, (ssize_t)room, 16, size, &(int){0});
}

/* The process stays in the C locale, so these two need no care about that. */
unsigned long ruby_strtoul(const char *text, char **end, int base) { return strtoul(text, end, base); }

double ruby_strtod(const char *text, char **end) {
  const char *digits = text + (*text == '-' || *text == '+');
  if (rb_isdigit(*digits) || (*digits == '.' && rb_isdigit(digits[1]))) return strtod(text, end);
  if (end) *end = (char *)text;
  return 0;
}

char *ruby_strdup(const char *text) { return strcpy(ruby_xmalloc(strlen(text) + 1), text); } // NOLINT: it has room.
char *ruby_getcwd(void) { return ruby_strdup(string_bytes(working_directory())); }

void ruby_qsort(void *items, size_t count, size_t size, int (*compare)(const void *, const void *, void *),
                void *data) {
  qsort_r(items, count, size, compare, data);
}

int rb_memcicmp(const void *a, const void *b, long size) {
  for (long i = 0; i < size; i++) {
    int difference = rb_tolower(((const uint8_t *)a)[i]) - rb_tolower(((const uint8_t *)b)[i]);
    if (difference) return difference;
  }
  return 0;
}

/* As Array#pack's "U", which goes beyond Unicode. */
int rb_uv_to_utf8(char bytes[6], unsigned long code_point) {
  if (code_point > INT32_MAX) raise_error(classes.range_error, "pack(U): value out of range");
  Value packed = CALL(ARRAY_OF(ULONG2NUM(code_point)), "pack", ARGS(string_from_text("U")));
  memcpy(bytes, string_bytes(packed), string_bytesize(packed));
  return (int)string_bytesize(packed);
}
