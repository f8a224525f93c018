/* Describing cells as lines of JSON, with the keys that CRuby's heap dumps have. */
#include <errno.h>
#include <stdlib.h>

#include "base/quote.h"
#include "core/io/io.h"
#include "objspace.h"

static void put_text(FILE *out, const char *key, const char *text, size_t size) {
  fprintf(out, ", \"%s\":", key);
  quote_json(out, text, size);
}

static void put_name(FILE *out, const char *key, const char *name) {
  if (name) put_text(out, key, name, strlen(name));
}

static void put_string(FILE *out, const char *key, Value string) {
  if (value_is_string(string)) put_text(out, key, string_bytes(string), string_bytesize(string));
}

static void put_details(FILE *out, Value cell) {
  if (value_is_string(cell)) {
    fprintf(out, ", \"bytesize\":%lld", (long long)string_bytesize(cell));
    if (string_is_ascii(cell)) put_string(out, "value", cell);
    put_name(out, "encoding", encoding_name(string_encoding(cell)));
  }
  if (value_is_array(cell)) fprintf(out, ", \"length\":%lld", (long long)array_size(cell));
  if (value_is_hash(cell)) fprintf(out, ", \"size\":%lld", (long long)hash_size(cell));
  if (value_is_float(cell)) fprintf(out, ", \"value\":\"%#g\"", float_value(cell));
  if (value_is_io(cell)) fprintf(out, ", \"fd\":%d", ((const IO *)cell)->fd);
  if (value_is_module(cell)) put_string(out, "name", as_class(cell)->name);
  if (value_is_module(cell) && as_class(cell)->is_singleton) fputs(", \"singleton\":true", out);
  if (value_is_class(cell) && as_class(cell)->superclass)
    fprintf(out, ", \"superclass\":\"%p\"", (void *)as_class(cell)->superclass);
  put_name(out, value_type(cell) < TYPE_OBJECT ? "imemo_type" : "struct", cell_struct_name(cell));
}

typedef struct {
  FILE *out;
  bool has_begun;
} References;

static void put_reference(Value reference, void *context) {
  References *references = context;
  fprintf(references->out, "%s\"%p\"", references->has_begun ? ", " : ", \"references\":[", (void *)reference);
  references->has_begun = true;
}

static void put_origin(FILE *out, Origin origin) {
  if (!origin.code) return;
  put_string(out, "file", origin.code->path);
  fprintf(out, ", \"line\":%d", origin.line);
  if (origin.method) put_name(out, "method", symbol_text(origin.method->original_name));
  fprintf(out, ", \"generation\":%u", origin.generation);
}

static void put_cell(FILE *out, Value cell) {
  fprintf(out, "{\"address\":\"%p\", \"type\":\"%s\", \"slot_size\":%zu", (void *)cell, cell_type_name(cell),
          cell_size(cell));
  if (value_type(cell) != TYPE_ENV && value_type(cell) != TYPE_INTERNAL) {
    fprintf(out, ", \"class\":\"%p\"", (void *)class_of(cell));
    if (value_is_frozen(cell)) fputs(", \"frozen\":true", out);
  }
  put_details(out, cell);
  References references = {out, false};
  cell_each_reference(cell, put_reference, &references);
  if (references.has_begun) fputc(']', out);
  put_origin(out, origin_of(cell));
  fprintf(out, ", \"memsize\":%zu}\n", cell_total_size(cell));
}

typedef struct {
  FILE *out;
  char *bytes;
  size_t size;
  int64_t since; /* The first generation that is wanted, or -1 for everything. */
} Dump;

static void begin_dump(Dump *dump) {
  dump->out = open_memstream(&dump->bytes, &dump->size);
  if (!dump->out) raise_errno(errno, NULL);
}

static Value end_dump(Dump *dump) {
  bool has_failed = ferror(dump->out) | fclose(dump->out);
  Value text = has_failed ? VALUE_NIL : string_new(dump->bytes, (int64_t)dump->size, ENCODING_UTF_8);
  free(dump->bytes);
  if (has_failed) raise_errno(ENOMEM, NULL);
  return text;
}

static Value heap_describe(UNUSED Value self, Value object) {
  Dump dump = {0};
  begin_dump(&dump);
  if (value_is_heap(object)) {
    put_cell(dump.out, object);
  } else if (value_is_symbol(object)) {
    fputs("{\"type\":\"SYMBOL\"", dump.out);
    put_text(dump.out, "value", symbol_text(symbol_value(object)), symbol_size(symbol_value(object)));
    fputc('}', dump.out);
  } else if (value_is_flonum(object)) {
    fprintf(dump.out, "%#g", float_value(object));
  } else if (value_is_fixnum(object)) {
    fprintf(dump.out, "%lld", (long long)fixnum_value(object));
  } else {
    fputs(value_is_nil(object) ? "null" : object ? "true" : "false", dump.out);
  }
  return end_dump(&dump);
}

static void put_if_wanted(void *cell, void *context) {
  const Dump *dump = context;
  Origin origin = origin_of((Value)cell);
  if (value_type((Value)cell) != TYPE_NONE && (dump->since < 0 || (origin.code && origin.generation >= dump->since)))
    put_cell(dump->out, (Value)cell);
}

static Value heap_describe_all(UNUSED Value self, Value since) {
  Dump dump = {.since = value_is_nil(since) ? -1 : value_to_index(since)};
  begin_dump(&dump);
  heap_each_cell(put_if_wanted, &dump);
  return end_dump(&dump);
}

static const MethodDef functions[] = {
    {"describe", .fn1 = heap_describe}, {"describe_all", .fn1 = heap_describe_all}, {0}};

void dump_init(Class *module) { define_singleton_methods(module, functions); }
