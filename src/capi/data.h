/* What the files of the C API's strings, collections, numbers and streams share. */
#ifndef CAPI_DATA_H
#define CAPI_DATA_H
#include "capi/capi.h"
#include "ruby/encoding.h"

/* By id. Each is filled in when it is first asked for. */
extern OnigEncodingType encoding_handles[ENCODING_NONE + 1];
rb_encoding *encoding_describe(EncodingId id);

/* NULL stands for ENCODING_NONE. */
static inline rb_encoding *encoding_handle(EncodingId id) {
  return LIKELY(encoding_handles[id].name) ? &encoding_handles[id] : encoding_describe(id);
}
static inline EncodingId encoding_from_handle(rb_encoding *encoding) {
  return encoding ? (EncodingId)encoding->ruby_encoding_index : ENCODING_BINARY;
}

/* A String over bytes that are not in the heap, and may lack their NUL. For functions that only read one and keep
 * nothing; it is valid to the end of the enclosing block. */
#define STRING_VIEW(start, count, id) \
  ((Value) & (String){.object.header.type = TYPE_STRING, .bytes = (char *)(start), .size = (count), .encoding = (id)})

#define CALL(receiver, name, args) call_builtin(receiver, SYM(name), args, NO_BLOCK)
#endif
