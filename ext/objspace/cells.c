/* A cell's size and references. The collector's own tracing can only mark, so where a layout is private this looks at
 * each word as the collector looks at a stack. */
#include "capi/wrapper.h"
#include "core/io/io.h"
#include "core/numeric/complex.h"
#include "gc/allocation.h"
#include "objspace.h"

size_t cell_size(Value cell) { return allocation_around(cell).size; }

static size_t payload_size(const void *pointer) {
  Allocation found = allocation_around((uintptr_t)pointer);
  return found.space == SPACE_CELLS ? 0 : found.size;
}

static size_t table_size(const Table *table) { return table->capacity * (sizeof(TableEntry) + 2 * sizeof(uint32_t)); }

/* What is shared belongs to none of the sharers. */
static size_t contents_size(Value cell) {
  const String *string = as_string(cell);
  switch (value_type(cell)) {
  case TYPE_STRING: return string->capacity_low || string->capacity_high ? payload_size(string->bytes) : 0;
  case TYPE_ARRAY: return array_is_shared(cell) ? 0 : payload_size(array_items(cell));
  case TYPE_HASH: return payload_size(as_hash(cell)->entries);
  case TYPE_BIGNUM: return payload_size(((const Bignum *)cell)->limbs);
  case TYPE_CLASS:
  case TYPE_MODULE: return table_size(&as_class(cell)->methods) + table_size(&as_class(cell)->constants);
  default: return value_is_io(cell) ? ((IO *)cell)->input.capacity + ((IO *)cell)->output.capacity : 0;
  }
}

size_t cell_total_size(Value cell) {
  return cell_size(cell) + contents_size(cell) + wrapper_outside_size((const void *)cell) +
         (value_can_have_variables(cell) ? payload_size(((Object *)cell)->spill) : 0);
}

typedef struct {
  void (*visit)(Value reference, void *context);
  void *context;
} Visitor;

static void visit_word(Visitor visitor, uintptr_t word) {
  word &= ((uintptr_t)1 << HEAP_ADDRESS_BITS) - 1;
  Allocation found = allocation_around(word);
  if (found.size && found.start == word && found.space == SPACE_CELLS && value_type(word) != TYPE_NONE)
    visitor.visit(word, visitor.context);
}

static void visit_words(Visitor visitor, const void *start, size_t size) {
  for (size_t i = 0; i < size / sizeof(Value); i++) visit_word(visitor, ((const Value *)start)[i]);
}

static void visit_table(Visitor visitor, const Table *table) {
  TABLE_EACH (entry, table) visit_word(visitor, entry->value);
}

static void visit_contents(Visitor visitor, Value cell) {
  if (value_is_array(cell)) {
    visit_words(visitor, array_items(cell), array_size(cell) * sizeof(Value));
  } else if (value_is_hash(cell)) {
    visit_word(visitor, as_hash(cell)->fallback);
    for (HashCursor at = {0}; hash_next(cell, &at);)
      visit_words(visitor, (Value[]){at.key, at.value}, 2 * sizeof(Value));
  } else if (!value_is_string(cell) && !value_is_bignum(cell) && !value_is_float(cell)) {
    visit_words(visitor, value_header(cell) + 1, cell_size(cell) - sizeof(Header));
  }
}

void cell_each_reference(Value cell, void (*visit)(Value reference, void *context), void *context) {
  Visitor visitor = {visit, context};
  visit_contents(visitor, cell);
  if (!value_can_have_variables(cell)) return;
  const Value *spill = ((const Object *)cell)->spill;
  visit_word(visitor, (uintptr_t)spill);
  visit_words(visitor, spill, payload_size(spill));
  if (!value_is_module(cell)) return;
  visit_table(visitor, &as_class(cell)->methods);
  visit_table(visitor, &as_class(cell)->constants);
  visit_table(visitor, &as_class(cell)->class_variables);
  VECTOR_EACH (module, &as_class(cell)->chain) visit_word(visitor, (uintptr_t)*module);
}

const char *cell_type_name(Value cell) {
  static const char *const names[] = {
      [TYPE_NONE] = "NONE",      [TYPE_FLOAT] = "FLOAT",   [TYPE_BIGNUM] = "BIGNUM", [TYPE_ENV] = "IMEMO",
      [TYPE_INTERNAL] = "IMEMO", [TYPE_OBJECT] = "OBJECT", [TYPE_CLASS] = "CLASS",   [TYPE_MODULE] = "MODULE",
      [TYPE_STRING] = "STRING",  [TYPE_ARRAY] = "ARRAY",   [TYPE_HASH] = "HASH",     [TYPE_RANGE] = "STRUCT",
      [TYPE_PROC] = "DATA",      [TYPE_DATA] = "DATA"};
  if (value_is_io(cell)) return "FILE";
  if (value_is_rational(cell)) return "RATIONAL";
  if (value_is_complex(cell)) return "COMPLEX";
  if (value_has_type(cell, TYPE_DATA) && value_is_kind_of(cell, classes.regexp)) return "REGEXP";
  return names[value_type(cell)];
}

const char *cell_struct_name(Value cell) {
  switch (value_type(cell)) {
  case TYPE_ENV: return "env";
  case TYPE_PROC: return "proc";
  case TYPE_INTERNAL: return ((const Internal *)cell)->type ? ((const Internal *)cell)->type->name : NULL;
  case TYPE_DATA: return ((const Data *)cell)->type ? ((const Data *)cell)->type->name : NULL;
  default: return NULL;
  }
}
