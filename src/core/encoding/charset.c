/* The steps that need a table, which the C library's iconv has. Where it disagrees with CRuby, a correction wins.
 *
 * iconv is asked about one whole character at a time, so it never decides what is invalid, nor joins a letter to an
 * accent. A call costs several times as much as a look-up, so its answers are kept. */
#include <iconv.h>
#include <stdlib.h>

#include "base/table.h"
#include "core/encoding/converter.h"

/* A character's bytes as a big-endian number; 0 where there is no such character. */
typedef uint64_t Packed;

/* `count` characters in a row convert to as many in a row, or all to nothing. */
typedef struct {
  uint32_t first, count;
  Packed result;
} Correction;

typedef enum { DECODING, ENCODING, DIRECTION_COUNT } Direction;

typedef struct {
  char name[16], iconv_name[16];
  struct {
    uint16_t start, count;
  } corrections[DIRECTION_COUNT];
} Charset;

#include "core/encoding/charset_tables.inc"

typedef struct {
  iconv_t descriptor;
  const Correction *corrections;
  size_t correction_count;
  Table answers;
  bool is_big5;
} Mapping;

static Mapping *mappings[ENCODING_NONE][DIRECTION_COUNT];

static const Charset *charset_of(EncodingId encoding) {
  for (size_t i = 0; i < COUNT_OF(charsets); i++)
    if (strcmp(charsets[i].name, encoding_name(encoding)) == 0) return &charsets[i];
  return NULL;
}

bool charset_is_built(EncodingId encoding) { return mappings[encoding][DECODING] || charset_of(encoding); }

static Mapping *open_mapping(EncodingId encoding, EncodingId other, Direction direction) {
  const Charset *charset = charset_of(encoding);
  iconv_t descriptor = direction == DECODING ? iconv_open(encoding_name(other), charset->iconv_name)
                                             : iconv_open(charset->iconv_name, encoding_name(other));
  if ((intptr_t)descriptor == -1) raise_converter_missing(charset->iconv_name);
  Mapping mapping = {.descriptor = descriptor,
                     .corrections = corrections + charset->corrections[direction].start,
                     .correction_count = charset->corrections[direction].count,
                     .is_big5 = strncmp(charset->name, "Big5", 4) == 0 || strcmp(charset->name, "CP950") == 0};
  return memory_copy(&mapping, sizeof mapping);
}

static Mapping *mapping_for(EncodingId encoding, EncodingId other, Direction direction) {
  Mapping **mapping = &mappings[encoding][direction];
  if (UNLIKELY(!*mapping)) *mapping = open_mapping(encoding, other, direction);
  return *mapping;
}

static Packed pack(const char *bytes, size_t size) {
  Packed packed = 0;
  for (size_t i = 0; i < size; i++) packed = packed << 8 | (uint8_t)bytes[i];
  return packed;
}

static Packed ask_iconv(iconv_t descriptor, const char *bytes, size_t size) {
  char result[sizeof(Packed)];
  char *input = (char *)bytes;
  char *output = result;
  size_t room = sizeof result;
  bool failed = iconv(descriptor, &input, &size, &output, &room) == (size_t)-1;
  iconv(descriptor, NULL, NULL, &output, &room); /* It may have held the character back, waiting for an accent. */
  return failed ? 0 : pack(result, sizeof result - room);
}

static int compare_with_correction(const void *key, const void *element) {
  Packed character = *(const Packed *)key;
  const Correction *correction = element;
  return character < correction->first ? -1 : character - correction->first >= correction->count;
}

static Packed look_up(Mapping *mapping, Packed character, const char *bytes, int size) {
  Packed answer = table_get(&mapping->answers, character);
  if (LIKELY(answer)) return answer;
  const Correction *correction =
      bsearch(&character, mapping->corrections, mapping->correction_count, sizeof(Correction), compare_with_correction);
  if (!correction)
    answer = ask_iconv(mapping->descriptor, bytes, size);
  else if (correction->result)
    answer = correction->result + (character - correction->first);
  if (answer) table_put(&mapping->answers, character, answer);
  return answer;
}

static Outcome map(Mapping *mapping, Outcome outcome, const char *at) {
  if (outcome.status) return outcome;
  if (*at == '\0') return (Outcome){.size = 1, .written = 1};
  Packed result = look_up(mapping, pack(at, outcome.size), at, outcome.size);
  if (!result) return outcome_undefined(outcome.size);
  outcome.written = (int)sizeof result - __builtin_clzll(result) / 8;
  for (int i = outcome.written - 1; i >= 0; i--, result >>= 8) outcome.bytes[i] = (char)result;
  return outcome;
}

Outcome step_decode_charset(Step *step, const char *at, const char *end) {
  Mapping *mapping = mapping_for(step->from, step->to, DECODING);
  if (!mapping->is_big5 || (uint8_t)*at <= 0x80 || (uint8_t)*at >= 0xA1)
    return map(mapping, step_measure(step->from, at, end), at);
  /* CRuby converts Big5's extensions, though it does not count them valid. */
  char ordinary[] = {'\xA1', end - at > 1 ? at[1] : '\0'};
  return map(mapping, step_measure(step->from, ordinary, ordinary + min_int(2, end - at)), at);
}

Outcome step_encode_charset(Step *step, const char *at, const char *end) {
  return map(mapping_for(step->to, step->from, ENCODING), step_measure(step->from, at, end), at);
}
