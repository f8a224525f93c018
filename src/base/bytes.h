/* Copying and comparing bytes. Most pieces of text are so short that calling the C library would cost more than the
 * work. From 4 to 16 bytes, four overlapping quarters cover them all, so their varying sizes upset no branch. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H
#include "base/base.h"

enum { BYTES_QUARTER = 4, BYTES_SHORT = 16 };

/* Where the second quarter begins, and how far before the last the third does. */
static inline size_t quarter_stride(size_t size) { return size / 8 * BYTES_QUARTER; }

static inline uint64_t quarter_at(const char *bytes) {
  uint32_t quarter;
  memcpy(&quarter, bytes, sizeof quarter);
  return quarter;
}

/* Two words that tell apart any two pieces of one size, which is at most BYTES_SHORT. */
typedef struct {
  uint64_t head, tail;
} ShortBytes;

static ALWAYS_INLINE ShortBytes short_bytes(const char *bytes, size_t size) {
  if (size >= BYTES_QUARTER) {
    const char *last = bytes + size - BYTES_QUARTER;
    return (ShortBytes){quarter_at(bytes) << 32 | quarter_at(bytes + quarter_stride(size)),
                        quarter_at(last) << 32 | quarter_at(last - quarter_stride(size))};
  }
  if (size == 0) return (ShortBytes){0, 0};
  return (ShortBytes){(uint64_t)(uint8_t)bytes[0] << 8 | (uint8_t)bytes[size / 2], (uint8_t)bytes[size - 1]};
}

static ALWAYS_INLINE bool bytes_equal(const char *a, const char *b, size_t size) {
  if (size > BYTES_SHORT) return memcmp(a, b, size) == 0;
  ShortBytes left = short_bytes(a, size), right = short_bytes(b, size);
  return ((left.head ^ right.head) | (left.tail ^ right.tail)) == 0;
}

/* The two do not overlap. */
static ALWAYS_INLINE void bytes_copy(char *to, const char *from, size_t size) {
  if (size > BYTES_SHORT) {
    memcpy(to, from, size);
  } else if (size >= BYTES_QUARTER) {
    size_t stride = quarter_stride(size), last = size - BYTES_QUARTER;
    memcpy(to, from, BYTES_QUARTER);
    memcpy(to + stride, from + stride, BYTES_QUARTER);
    memcpy(to + last - stride, from + last - stride, BYTES_QUARTER);
    memcpy(to + last, from + last, BYTES_QUARTER);
  } else if (size > 0) {
    to[0] = from[0];
    to[size / 2] = from[size / 2];
    to[size - 1] = from[size - 1];
  }
}
#endif
