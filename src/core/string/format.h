/* One directive of a format string, as format.c parses it and format_number.c obeys it. */
#ifndef CORE_STRING_FORMAT_H
#define CORE_STRING_FORMAT_H
#include "core/string/string.h"

enum { UNSPECIFIED = -1 };

typedef struct {
  bool left, zero, plus, space, alternate; /* The flags "-0+ #". */
  int64_t width, precision;                /* Either may be UNSPECIFIED. */
  char conversion;
} Directive;

/* Append `value` to `text`, converted as Integer() or Float() would. */
void format_integer(Value text, Directive directive, Value value);
void format_float(Value text, Directive directive, Value value);
#endif
