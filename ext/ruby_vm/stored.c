/* The layout is a checksum of all that follows, then five sized fields: the build's name, the path, the real path, the
 * extra String and an image. The interpreter trusts bytecode, so nothing is looked at until the checksum holds. */
#include "stored.h"

#include <link.h>
#include <xxhash.h>

#include "bytecode/image.h"
#include "core/core.h"
#include "vm/unwind.h"

enum { FIELD_BUILD, FIELD_PATH, FIELD_REAL_PATH, FIELD_EXTRA, FIELD_IMAGE };

typedef struct {
  uint64_t size;
  int64_t encoding; /* Or ENCODING_NONE for nil. */
} FieldHead;

static void append_build_id(Value name, const char *notes, size_t size, size_t alignment) {
  for (const char *at = notes; at < notes + size;) {
    const ElfW(Nhdr) *note = (const void *)at;
    const char *contents = at + align_up(sizeof *note + note->n_namesz, alignment);
    for (size_t i = 0; note->n_type == NT_GNU_BUILD_ID && i < note->n_descsz; i++)
      string_append_printf(name, "%02x", (uint8_t)contents[i]);
    at = contents + align_up(note->n_descsz, alignment);
  }
}

/* The executable comes first. */
static int name_first_object(struct dl_phdr_info *object, UNUSED size_t size, void *name) {
  for (const ElfW(Phdr) *part = object->dlpi_phdr; part < object->dlpi_phdr + object->dlpi_phnum; part++)
    if (part->p_type == PT_NOTE)
      append_build_id((Value)name, (const char *)(object->dlpi_addr + part->p_vaddr), part->p_memsz, part->p_align);
  return true;
}

Value build_name(void) {
  enum { ROOM = 128 }; /* So that nothing is allocated under the loader's lock. */
  Value name = string_with_capacity(ROOM, ENCODING_US_ASCII);
  dl_iterate_phdr(name_first_object, (void *)name);
  if (!string_bytesize(name)) raise_error(classes.runtime_error, "this executable has lost its build id");
  return name;
}

static void append_field(Value binary, Value field) {
  FieldHead head = {0, ENCODING_NONE};
  if (!value_is_nil(field)) head = (FieldHead){string_bytesize(field), string_encoding(field)};
  string_append_bytes(binary, (const char *)&head, sizeof head);
  if (head.size) string_append_bytes(binary, string_bytes(field), (int64_t)head.size);
}

static XXH128_hash_t checksum_of(Value binary) {
  return XXH3_128bits(string_bytes(binary) + sizeof(XXH128_hash_t), string_bytesize(binary) - sizeof(XXH128_hash_t));
}

Value stored_write(Code *code, Value extra) {
  ImageBytes image = {0};
  image_write(&image, code);
  Value fields[] = {build_name(), code->path, code->real_path, extra,
                    string_new((const char *)image.items, image.count, ENCODING_BINARY)};
  VECTOR_FREE(&image);
  Value binary = string_with_capacity(0, ENCODING_BINARY);
  string_append_repeated(binary, 0, sizeof(XXH128_hash_t));
  for (size_t i = 0; i < COUNT_OF(fields); i++) append_field(binary, fields[i]);
  XXH128_hash_t checksum = checksum_of(binary);
  memcpy(string_writable(binary, string_bytesize(binary)), &checksum, sizeof checksum);
  return binary;
}

/* Caches know this message, and replace the entry. */
NORETURN static void refuse(void) { raise_error(classes.runtime_error, "broken binary format"); }

static Value field_at(Value binary, int index) {
  for (const char *at = string_bytes(binary) + sizeof(XXH128_hash_t);; index--) {
    FieldHead head;
    if ((size_t)(string_end(binary) - at) < sizeof head) refuse();
    memcpy(&head, at, sizeof head);
    at += sizeof head;
    if (head.size > (size_t)(string_end(binary) - at)) refuse();
    if (index == FIELD_BUILD)
      return head.encoding == ENCODING_NONE ? VALUE_NIL : string_new(at, (int64_t)head.size, (EncodingId)head.encoding);
    at += head.size;
  }
}

static void check(Value binary) {
  if (string_bytesize(binary) < (int64_t)sizeof(XXH128_hash_t)) refuse();
  XXH128_hash_t checksum = checksum_of(binary);
  if (memcmp(&checksum, string_bytes(binary), sizeof checksum) != 0) refuse();
  Value build = field_at(binary, FIELD_BUILD), own = build_name();
  if (value_is_nil(build) || strcmp(string_bytes(build), string_bytes(own)) != 0) refuse();
}

Value stored_extra(Value binary) {
  check(binary);
  return field_at(binary, FIELD_EXTRA);
}

typedef struct {
  Value path, real_path, image;
  bool was_collecting;
} Reading;

static void complete(Code *code, Value real_path) {
  check_stack();
  value_store(code, &code->real_path, real_path);
  image_complete(code);
  VECTOR_EACH (child, &code->children) complete(*child, real_path);
}

static Value read_all(void *data) {
  const Reading *reading = data;
  Code *code = image_read(&(const uint8_t *){(const uint8_t *)string_bytes(reading->image)}, reading->path);
  complete(code, reading->real_path);
  return (Value)code;
}

static void end_reading(void *reading) { heap_set_enabled(((Reading *)reading)->was_collecting); }

/* Unlike the core library's, this Code is read at once: defining a method and TracePoint both look inside it. */
Code *stored_read(Value binary) {
  check(binary);
  Reading reading = {string_deduplicated(field_at(binary, FIELD_PATH)), field_at(binary, FIELD_REAL_PATH),
                     field_at(binary, FIELD_IMAGE), false};
  reading.was_collecting = heap_set_enabled(false);
  Code *code = (Code *)ensure(read_all, end_reading, &reading);
  heap_note_outside_growth(string_bytesize(reading.image));
  return code;
}
