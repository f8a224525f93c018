/* Looking into the heap, for lib/stdlib/objspace.rb. Unless it returns a Value, nothing here allocates from it. */
#ifndef EXT_OBJSPACE_OBJSPACE_H
#define EXT_OBJSPACE_OBJSPACE_H
#include "../libraries.h"

/* cells.c */
/* The bytes of the cell itself, and with the payloads that it owns. */
size_t cell_size(Value cell);
size_t cell_total_size(Value cell);
/* May name one more than once. Does not name the class. */
void cell_each_reference(Value cell, void (*visit)(Value reference, void *context), void *context);
/* As CRuby would call it: "STRING", "IMEMO". */
const char *cell_type_name(Value cell);
/* What kind of DATA or IMEMO it is, or NULL. */
const char *cell_struct_name(Value cell);

/* allocations.c */
typedef struct {
  const Code *code; /* NULL if that is not known. */
  int32_t line;
  const Method *method; /* Or NULL. */
  uint32_t generation;
} Origin;

Origin origin_of(Value cell);
void allocation_tracing_init(Class *object_space);

/* dump.c */
void dump_init(Class *module);
#endif
