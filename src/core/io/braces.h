/* The alternatives of a shell pattern's braces, one at a time, since a short pattern can have very many. */
#ifndef CORE_IO_BRACES_H
#define CORE_IO_BRACES_H
#include "object/value.h"

/* Stops at the first for which `visit` answers true, and says whether there was one. A pattern with an unclosed brace
 * has no alternatives. With `escapes`, a backslash hides the character after it. No program can reach `pattern`. */
bool braces_expand(Value pattern, bool escapes, bool (*visit)(Value alternative, void *data), void *data);
#endif
