/* Writing a program's own text (names of methods and files) into a report, so that it stays text.
 *
 * The text is any bytes. In every format, a byte that is no part of valid UTF-8 comes out as the four characters \xFF.
 */
#ifndef BASE_QUOTE_H
#define BASE_QUOTE_H
#include <stdio.h>

#include "base/base.h"

/* A JSON string, with its quotes. */
void quote_json(FILE *stream, const char *text, size_t size);
/* One CSV field, in quotes. What a spreadsheet would take for a formula gets an apostrophe in front. */
void quote_csv(FILE *stream, const char *text, size_t size);
/* Part of one line for people: control characters are written as in a Ruby string. */
void quote_line(FILE *stream, const char *text, size_t size);
#endif
