/* Making buffers, and what owns their memory. */
#include "core/io/buffer/buffer.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "core/kernel/kernel.h"
#include "core/numeric/integer.h"
#include "core/string/string.h"
#include "vm/unwind.h"

enum { DEFAULT_SIZE = 65536 };

Class *buffer_class;

static void buffer_trace(void *object) { heap_mark(((Buffer *)object)->extent.source); }

static void buffer_release(void *object) {
  Extent *extent = &((Buffer *)object)->extent;
  if (extent->mapping && extent->flags & BUFFER_MAPPED) munmap(extent->mapping, extent->size);
  *extent = (Extent){0};
}

const DataType buffer_type = {"IO::Buffer", buffer_trace, buffer_release};

static Value buffer_allocate(Class *class) {
  static bool has_warned;
  if (!has_warned && warning_categories[WARNING_EXPERIMENTAL]) {
    has_warned = true;
    warn("IO::Buffer is experimental and both the Ruby and C interface may change in the future!");
  }
  return (Value)data_allocate(class, &buffer_type, sizeof(Buffer));
}

void raise_buffer_error(const char *error, const char *message) {
  raise_error(as_class(call1((Value)buffer_class, SYM("const_get"), string_from_text(error))), "%s", message);
}

Value buffer_checked(Value other) {
  if (!value_is_data(other, &buffer_type))
    raise_error(classes.type_error, "wrong argument type %s (expected IO::Buffer)", described_text(other));
  return other;
}

int64_t buffer_amount(Value amount, const char *name) {
  if (!value_is_integer(amount)) raise_error(classes.type_error, "not an Integer");
  if (integer_sign(amount) < 0) raise_error(classes.argument_error, "%s can't be negative!", name);
  return value_to_index(amount);
}

Span span_from(Value offset, Value length, int64_t size) {
  Span span = {.offset = value_is_nil(offset) ? 0 : buffer_amount(offset, "Offset")};
  if (value_is_nil(length) && span.offset > size)
    raise_error(classes.argument_error, "The given offset is bigger than the buffer size!");
  span.length = value_is_nil(length) ? size - span.offset : buffer_amount(length, "Length");
  return span;
}

static bool is_null(const Extent *extent) { return !extent->source && !extent->mapping; }

bool buffer_is_valid(Value buffer) {
  const Extent *extent = extent_of(buffer);
  if (!extent->source) return true;
  if (value_is_string(extent->source)) return extent->offset + extent->size <= string_bytesize(extent->source);
  const Extent *whole = extent_of(extent->source);
  return !is_null(whole) && extent->offset + extent->size <= whole->size && buffer_is_valid(extent->source);
}

static char *first_byte(Value buffer, bool writes) {
  static char nothing[1];
  const Extent *extent = extent_of(buffer);
  if (writes && (extent->flags & BUFFER_READONLY || value_is_frozen(buffer)))
    raise_buffer_error("AccessError", "Buffer is not writable!");
  Value source = extent->source;
  if (!source) return extent->mapping ? extent->mapping : nothing;
  if (!value_is_string(source)) return first_byte(source, writes) + extent->offset;
  if (writes && value_is_frozen(source)) raise_frozen(source);
  return (writes ? string_writable(source, string_bytesize(source)) : (char *)string_bytes(source)) + extent->offset;
}

static void check_span(Value buffer, int64_t offset, int64_t length) {
  int64_t size = extent_of(buffer)->size;
  if (offset > size || length > size - offset)
    raise_error(classes.argument_error, "Specified offset+length is bigger than the buffer size!");
}

static char *bytes_at(Value buffer, int64_t offset, int64_t length, bool writes) {
  if (!buffer_is_valid(buffer)) raise_buffer_error("InvalidatedError", "Buffer has been invalidated!");
  char *bytes = first_byte(buffer, writes);
  check_span(buffer, offset, length);
  return bytes + offset;
}

const char *buffer_bytes(Value buffer, int64_t offset, int64_t length) {
  return bytes_at(buffer, offset, length, false);
}
char *buffer_writable_bytes(Value buffer, int64_t offset, int64_t length) {
  return bytes_at(buffer, offset, length, true);
}

static Value set_extent(Value self, Extent extent) {
  buffer_release((void *)self);
  *extent_of(self) = extent;
  heap_note_write((void *)self);
  return self;
}

Value buffer_lent(Value string, uint32_t flags) {
  Extent extent = {.source = string, .size = string_bytesize(string), .flags = BUFFER_LOCKED | flags};
  return set_extent((Value)data_allocate(buffer_class, &buffer_type, sizeof(Buffer)), extent);
}

Value buffer_zeros(int64_t size) {
  Value string = string_with_capacity(size, ENCODING_BINARY);
  string_append_repeated(string, 0, size);
  return string;
}

static char *map(int64_t size, int protection, int flags, int fd, int64_t offset) {
  char *mapping = mmap(NULL, size, protection, flags, fd, offset);
  if (mapping == MAP_FAILED) raise_errno(errno, "mmap");
  return mapping;
}

static uint32_t usual_flags(int64_t size) { return size >= getpagesize() ? BUFFER_MAPPED : BUFFER_INTERNAL; }

static Extent new_extent(int64_t size, uint32_t flags) {
  if (!size) return (Extent){0};
  if (flags & BUFFER_INTERNAL) return (Extent){.source = buffer_zeros(size), .size = size, .flags = flags};
  if (!(flags & BUFFER_MAPPED)) raise_buffer_error("AllocationError", "Could not allocate buffer!");
  int sharing = flags & BUFFER_SHARED ? MAP_SHARED : MAP_PRIVATE;
  return (Extent){
      .mapping = map(size, PROT_READ | PROT_WRITE, MAP_ANONYMOUS | sharing, -1, 0), .size = size, .flags = flags};
}

static Value buffer_initialize(Value self, Args args, UNUSED Block block) {
  int64_t size = args.count ? buffer_amount(args.values[0], "Size") : DEFAULT_SIZE;
  uint32_t flags = args.count > 1 ? (uint32_t)buffer_amount(args.values[1], "Flags") : usual_flags(size);
  return set_extent(self, new_extent(size, flags));
}

/* Gives `self` new memory that begins with what `original` has. */
static Value set_to_copy(Value self, Value original, int64_t size, uint32_t flags) {
  int64_t kept = min_int(size, extent_of(original)->size);
  const char *bytes = buffer_bytes(original, 0, kept);
  Extent extent = new_extent(size, flags);
  if (kept) memcpy(extent.mapping ? extent.mapping : string_writable(extent.source, size), bytes, kept);
  return set_extent(self, extent);
}

static Value buffer_initialize_copy(Value self, Value original) {
  int64_t size = extent_of(buffer_checked(original))->size;
  return set_to_copy(self, original, size, usual_flags(size));
}

Value buffer_copy(Value buffer) { return buffer_initialize_copy(buffer_allocate(buffer_class), buffer); }

static Value view_of(Value class, Value string) {
  uint32_t flags = BUFFER_EXTERNAL | (value_is_frozen(string) ? BUFFER_READONLY : 0);
  return set_extent(buffer_allocate(as_class(class)),
                    (Extent){.source = string, .size = string_bytesize(string), .flags = flags});
}

typedef struct {
  Value buffer;
  Block block;
  Value locked; /* A String, or false. */
} Loan;

static Value run_loan(void *loan) { return yield1(((Loan *)loan)->block, ((Loan *)loan)->buffer); }
static void unlock(void *loan) { extent_of(((Loan *)loan)->buffer)->flags &= ~BUFFER_LOCKED; }

static void end_view(void *data) {
  const Loan *loan = data;
  buffer_release((void *)loan->buffer);
  if (loan->locked) string_unlock(loan->locked);
}

static Value buffer_for(Value class, Args args, Block block) {
  Value string = value_to_str(args.values[0]);
  if (!block_is_given(block)) return view_of(class, string_frozen(string));
  Loan loan = {view_of(class, string), block, value_is_frozen(string) ? VALUE_FALSE : string};
  if (loan.locked) string_lock(string);
  return ensure(run_loan, end_view, &loan);
}

static Value buffer_string(Value class, Args args, Block block) {
  int64_t size = value_to_index(args.values[0]);
  if (size < 0) raise_error(classes.argument_error, "negative string size (or size too big)");
  if (!block_is_given(block)) raise_error(classes.local_jump_error, "no block given");
  Value string = buffer_zeros(size);
  ensure(run_loan, end_view, &(Loan){view_of(class, string), .block = block});
  return string;
}

static Span span_of_file(Value file, Args args) {
  int64_t size = value_to_index(call0(file, SYM("size")));
  Value wanted = args_at(args, 1, VALUE_NIL);
  if (size <= 0) raise_error(classes.argument_error, "Invalid negative or zero file size!");
  int64_t length = value_is_nil(wanted) ? size : buffer_amount(wanted, "Size");
  if (!length) raise_error(classes.argument_error, "Size can't be zero!");
  if (length > size) raise_error(classes.argument_error, "Size can't be larger than file size!");
  int64_t offset = value_to_index(args_at(args, 2, value_from_int(0)));
  if (offset < 0) raise_error(classes.argument_error, "Offset can't be negative!");
  if (offset > size - (value_is_nil(wanted) ? 1 : length)) raise_error(classes.argument_error, "Offset too large!");
  return (Span){offset, value_is_nil(wanted) ? size - offset : length};
}

static Value buffer_map(Value class, Args args, UNUSED Block block) {
  Value self = buffer_allocate(as_class(class)), file = args.values[0];
  Span span = span_of_file(file, args);
  uint32_t flags = value_to_int32(args_at(args, 3, value_from_int(0))) & (BUFFER_READONLY | BUFFER_PRIVATE);
  flags |= BUFFER_MAPPED | BUFFER_FILE | (flags & BUFFER_PRIVATE ? 0 : BUFFER_EXTERNAL | BUFFER_SHARED);
  char *mapping = map(span.length, PROT_READ | (flags & BUFFER_READONLY ? 0 : PROT_WRITE),
                      flags & BUFFER_PRIVATE ? MAP_PRIVATE : MAP_SHARED, io_open(value_to_io(file))->fd, span.offset);
  return set_extent(self, (Extent){.mapping = mapping, .size = span.length, .flags = flags});
}

static void check_unlocked(Value self, const char *message) {
  if (extent_of(self)->flags & BUFFER_LOCKED) raise_buffer_error("LockedError", message);
}

static Value buffer_locked(Value self, UNUSED Args args, Block block) {
  check_unlocked(self, "Buffer already locked!");
  extent_of(self)->flags |= BUFFER_LOCKED;
  return ensure(run_loan, unlock, &(Loan){self, .block = block});
}

static Value buffer_free_method(Value self) {
  check_unlocked(self, "Buffer is locked!");
  return set_extent(self, (Extent){0});
}

static Value buffer_transfer(Value self) {
  check_unlocked(self, "Cannot transfer ownership of locked buffer!");
  Value heir = set_extent(buffer_allocate(real_class_of(self)), *extent_of(self));
  *extent_of(self) = (Extent){0};
  return heir;
}

static Value buffer_resize(Value self, Value amount) {
  int64_t size = buffer_amount(amount, "Size");
  check_unlocked(self, "Cannot resize locked buffer!");
  uint32_t flags = extent_of(self)->flags;
  if (flags & BUFFER_EXTERNAL) raise_buffer_error("AccessError", "Cannot resize external buffer!");
  return set_to_copy(self, self, size, flags & (BUFFER_INTERNAL | BUFFER_MAPPED) ? flags : usual_flags(size));
}

static bool owns_memory(const Extent *extent) { return extent->mapping || extent->flags & BUFFER_INTERNAL; }

static Value buffer_slice(Value self, Args args, UNUSED Block block) {
  Value slice = buffer_allocate(real_class_of(self));
  const Extent *whole = extent_of(self);
  Span span = span_from(args_at(args, 0, VALUE_NIL), args_at(args, 1, VALUE_NIL), whole->size);
  check_span(self, span.offset, span.length);
  return set_extent(slice, (Extent){.source = owns_memory(whole) ? self : whole->source,
                                    .offset = whole->offset + span.offset,
                                    .size = span.length,
                                    .flags = whole->flags & BUFFER_READONLY});
}

#define FLAGS(X) /* The flag, and the method that asks about it. */ \
  X(EXTERNAL, "external?")                                          \
  X(INTERNAL, "internal?")                                          \
  X(MAPPED, "mapped?") X(SHARED, "shared?") X(LOCKED, "locked?") X(READONLY, "readonly?") X(PRIVATE, "private?")
#define AS_QUESTION(flag, name) \
  static Value buffer_is_##flag(Value self) { return value_from_bool(extent_of(self)->flags & BUFFER_##flag); }
#define AS_ROW(flag, name) {name, .fn0 = buffer_is_##flag},
#define AS_ENTRY(flag, name) {#flag, BUFFER_##flag},

FLAGS(AS_QUESTION)

static const struct {
  const char *name;
  uint32_t bit;
} flag_names[] = {FLAGS(AS_ENTRY)};

static Value buffer_to_s(Value self) {
  const Extent *extent = extent_of(self);
  const char *address = is_null(extent) || !buffer_is_valid(self) ? NULL : first_byte(self, false);
  Value text = string_printf("#<%s 0x%016lx+%ld%s", class_text(self), (uintptr_t)address, extent->size,
                             is_null(extent) ? " NULL" : "");
  for (size_t i = 0; i < COUNT_OF(flag_names); i++) {
    if (extent->flags & flag_names[i].bit) string_append_printf(text, " %s", flag_names[i].name);
    if (extent->flags & BUFFER_FILE && flag_names[i].bit == BUFFER_MAPPED) string_append_text(text, " FILE");
  }
  if (extent->source && !owns_memory(extent)) string_append_text(text, " SLICE");
  string_append_text(text, buffer_is_valid(self) ? ">" : " INVALID>");
  return text;
}

static Value buffer_size(Value self) { return value_from_int(extent_of(self)->size); }
static Value buffer_is_empty(Value self) { return value_from_bool(!extent_of(self)->size); }
static Value buffer_is_null(Value self) { return value_from_bool(is_null(extent_of(self))); }
static Value buffer_validity(Value self) { return value_from_bool(buffer_is_valid(self)); }

// clang-format off
static const MethodDef methods[] = {
    FLAGS(AS_ROW)
    {"initialize", .fn = buffer_initialize, .max = 2, .visibility = VISIBILITY_PRIVATE},
    {"initialize_copy", .fn1 = buffer_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {"size", .fn0 = buffer_size},
    {"empty?", .fn0 = buffer_is_empty},
    {"null?", .fn0 = buffer_is_null},
    {"valid?", .fn0 = buffer_validity},
    {"locked", .fn = buffer_locked},
    {"free", .fn0 = buffer_free_method},
    {"transfer", .fn0 = buffer_transfer},
    {"resize", .fn1 = buffer_resize},
    {"slice", .fn = buffer_slice, .max = 2},
    {"to_s", .fn0 = buffer_to_s},
    {0},
};
// clang-format on

static const MethodDef class_methods[] = {
    {"for", .fn = buffer_for, .min = 1, .max = 1},
    {"string", .fn = buffer_string, .min = 1, .max = 1},
    {"map", .fn = buffer_map, .min = 1, .max = 4},
    {0},
};

static void define_constants(void) {
  enum { LITTLE = 4, BIG = 8 };
  static const char *const errors[] = {"LockedError", "AllocationError", "AccessError", "InvalidatedError"};
  for (size_t i = 0; i < COUNT_OF(errors); i++) define_class(buffer_class, errors[i], classes.runtime_error);
  define_class(buffer_class, "MaskError", classes.argument_error);
  for (size_t i = 0; i < COUNT_OF(flag_names); i++)
    define_constant(buffer_class, flag_names[i].name, value_from_int(flag_names[i].bit));
  define_constant(buffer_class, "PAGE_SIZE", value_from_int(getpagesize()));
  define_constant(buffer_class, "DEFAULT_SIZE", value_from_int(DEFAULT_SIZE));
  define_constant(buffer_class, "LITTLE_ENDIAN", value_from_int(LITTLE));
  define_constant(buffer_class, "BIG_ENDIAN", value_from_int(BIG));
  define_constant(buffer_class, "NETWORK_ENDIAN", value_from_int(BIG));
  define_constant(buffer_class, "HOST_ENDIAN", value_from_int(__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? BIG : LITTLE));
}

void buffer_class_init(void) {
  buffer_class = define_class(io_classes.io, "Buffer", classes.object);
  buffer_class->allocator = buffer_allocate;
  class_include(buffer_class, classes.comparable);
  define_methods(buffer_class, methods);
  define_singleton_methods(buffer_class, class_methods);
  define_constants();
  buffer_contents_init();
  buffer_values_init();
}
