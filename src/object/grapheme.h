/* Extended grapheme clusters, by the rules of Unicode's annex 29. */
#ifndef OBJECT_GRAPHEME_H
#define OBJECT_GRAPHEME_H
#include "object/encoding.h"

/* The size of the cluster at `bytes`, which is before `end`. An invalid character stands alone. Outside Unicode's
 * encodings only CR LF is more than a character. */
int64_t grapheme_size(EncodingId encoding, const char *bytes, const char *end);
#endif
