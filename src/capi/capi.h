/* What the files of the C API share. A function is exported by being declared in include/ruby. */
#ifndef CAPI_CAPI_H
#define CAPI_CAPI_H
#define RUTILE_ENGINE 1
#include "core/core.h"
#include "ruby.h"

_Static_assert(__builtin_types_compatible_p(VALUE, Value), "a VALUE needs no conversion");

/* See ruby/api/id.h. 0 is NO_SYMBOL. */
Symbol symbol_from_character(ID character);
static inline Symbol symbol_from_id(ID id) {
  return LIKELY(id > UINT8_MAX) ? symbol_value(id) : symbol_from_character(id);
}
/* Keeps the symbol for good. */
ID id_from_symbol(Symbol symbol);

/* Raises TypeError unless it is a class or a module. */
Class *class_from(VALUE module);

static inline Args args_from(int argc, const VALUE *argv) { return (Args){argv, argc, false}; }
/* For the `_kw` functions. */
Args args_with_keywords(int argc, const VALUE *argv, int keywords);

/* The block of the extension's method that is running. */
Block current_block(void);

/* Calls the core library's own method, even where a subclass overrides it or lacks Kernel. */
Value call_builtin(Value receiver, Symbol name, Args args, Block block);

/* For references in static memory, which the type's `trace` marks. The first call makes a cell to stand for them. */
void trace_at_every_collection(void **keeper, const DataType *type);

/* A Float, or nil for NULL. */
static inline Value seconds_from_timeval(const struct timeval *time) {
  return time ? value_from_double((double)time->tv_sec + (double)time->tv_usec / 1e6) : VALUE_NIL;
}
#endif
