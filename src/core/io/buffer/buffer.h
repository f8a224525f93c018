/* IO::Buffer: a run of bytes in a String, in a mapping, or within another buffer.
 *
 * No buffer keeps a pointer into memory that it does not own. It finds its bytes again for each operation, after all
 * Ruby code has run, so resizing or freeing what it looks into makes it invalid and never dangling. */
#ifndef CORE_IO_BUFFER_BUFFER_H
#define CORE_IO_BUFFER_BUFFER_H
#include "core/io/io.h"

enum {
  BUFFER_EXTERNAL = 1,
  BUFFER_INTERNAL = 2,
  BUFFER_MAPPED = 4,
  BUFFER_SHARED = 8,
  BUFFER_FILE = 16,
  BUFFER_LOCKED = 32,
  BUFFER_PRIVATE = 64,
  BUFFER_READONLY = 128,
};

/* All zero for a null buffer. */
typedef struct {
  Value source;  /* A String or a Buffer, or false. The String of an internal buffer is its own. */
  char *mapping; /* Without BUFFER_MAPPED, memory that a C extension has lent. */
  int64_t offset, size;
  uint32_t flags;
} Extent;

typedef struct {
  Data data;
  Extent extent;
} Buffer;

extern const DataType buffer_type;
extern Class *buffer_class;

static inline Extent *extent_of(Value buffer) { return &((Buffer *)buffer)->extent; }

/* buffer.c */
void buffer_class_init(void);
/* `error` names a class under IO::Buffer. */
NORETURN void raise_buffer_error(const char *error, const char *message);
/* Raises TypeError unless `other` is a buffer. */
Value buffer_checked(Value other);
Value buffer_copy(Value buffer);
/* A binary String of that many zero bytes. */
Value buffer_zeros(int64_t size);
/* A locked buffer over a String that nothing else refers to. */
Value buffer_lent(Value string, uint32_t flags);
/* An Integer that is not negative. `name` begins the complaint. */
int64_t buffer_amount(Value amount, const char *name);
bool buffer_is_valid(Value buffer);
/* These two raise unless that much of the buffer is there. The pointer lasts until Ruby code runs. */
const char *buffer_bytes(Value buffer, int64_t offset, int64_t length);
char *buffer_writable_bytes(Value buffer, int64_t offset, int64_t length);

typedef struct {
  int64_t offset, length;
} Span;

/* From two arguments, either of which may be nil or absent. The length defaults to the rest of `size`. */
Span span_from(Value offset, Value length, int64_t size);

/* contents.c and values.c */
void buffer_contents_init(void);
void buffer_values_init(void);
#endif
