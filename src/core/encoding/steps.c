/* The steps that need no table: among Unicode's forms, and the decorators. */
#include "core/encoding/step.h"

enum { BYTE_ORDER_MARK = 0xFEFF };

static Outcome measure_invalid_units(EncodingId encoding, const char *at, const char *end) {
  int unit = encoding_unit_size(encoding);
  int present = encoding_partial_size(encoding, at, end);
  bool is_lone_low_surrogate = encoding == ENCODING_UTF_16BE && (*at & 0xFC) == 0xDC;
  if (present == end - at && !is_lone_low_surrogate) return (Outcome){.status = STATUS_INCOMPLETE, .size = present};
  if (end - at < unit) return (Outcome){.status = STATUS_INVALID, .size = (int)(end - at), .is_cut = true};
  /* After a high surrogate, it is the next unit's high byte that disappoints. */
  int peeked = present == 2 ? 1 + (encoding == ENCODING_UTF_16LE) : 0;
  return (Outcome){.status = STATUS_INVALID, .size = unit, .peeked = peeked};
}

Outcome step_measure(EncodingId encoding, const char *at, const char *end) {
  int size = encoding_character_size(encoding, at, end);
  if (LIKELY(size)) return (Outcome){.size = size};
  if (encoding_unit_size(encoding) > 1) return measure_invalid_units(encoding, at, end);
  int present = encoding_partial_size(encoding, at, end);
  if (present == end - at) return (Outcome){.status = STATUS_INCOMPLETE, .size = present};
  return (Outcome){.status = STATUS_INVALID, .size = (int)max_int(present, 1), .peeked = present > 0};
}

static bool write_code_point(Outcome *outcome, EncodingId encoding, uint32_t code_point) {
  char bytes[ENCODING_MAX_CHARACTER_SIZE];
  int size = encoding_encode(encoding, code_point, bytes);
  outcome_write(outcome, bytes, size);
  return size != 0;
}

static Outcome recode(EncodingId from, EncodingId to, const char *at, const char *end) {
  Outcome outcome = step_measure(from, at, end);
  if (!outcome.status && !write_code_point(&outcome, to, encoding_decode(from, at, outcome.size)))
    outcome.status = STATUS_UNDEFINED;
  return outcome;
}

Outcome step_by_code_point(Step *step, const char *at, const char *end) {
  return recode(step->from, step->to, at, end);
}

Outcome step_ascii_only(Step *step, const char *at, const char *end) {
  if ((uint8_t)*at < 0x80) return (Outcome){.size = 1, .written = 1, .bytes = {*at}};
  Outcome outcome = step_measure(step->from, at, end);
  return outcome.status ? outcome : outcome_undefined(outcome.size);
}

Outcome step_not_built(Step *step, const char *at, const char *end) {
  Outcome outcome = step_ascii_only(step, at, end);
  if (outcome.status == STATUS_UNDEFINED || (*at == '\033' && encoding_is_dummy(step->from)))
    raise_not_built(
        string_bytes(string_printf("conversion from %s to %s", encoding_name(step->from), encoding_name(step->to))));
  return outcome;
}

static EncodingId big_endian_form(EncodingId marked) {
  return marked == ENCODING_UTF_16 ? ENCODING_UTF_16BE : ENCODING_UTF_32BE;
}

_Static_assert(ENCODING_UTF_16LE == ENCODING_UTF_16BE + 1 && ENCODING_UTF_32LE == ENCODING_UTF_32BE + 1,
               "a little-endian form follows its big-endian one");

/* UTF-16 and UTF-32 begin with a byte order mark. The state is the form that it named. */
Outcome step_read_marked(Step *step, const char *at, const char *end) {
  if (step->state) return recode(step->state, step->to, at, end);
  EncodingId big_endian = big_endian_form(step->from);
  int unit = encoding_unit_size(big_endian);
  if (end - at < unit) return (Outcome){.status = STATUS_INCOMPLETE, .size = (int)(end - at)};
  if (encoding_decode(big_endian, at, unit) == BYTE_ORDER_MARK) step->state = big_endian;
  if (encoding_decode(big_endian + 1, at, unit) == BYTE_ORDER_MARK) step->state = big_endian + 1;
  return (Outcome){.status = step->state ? STATUS_SOURCE_EMPTY : STATUS_INVALID, .size = unit};
}

Outcome step_write_marked(Step *step, const char *at, const char *end) {
  Outcome outcome = step_measure(step->from, at, end);
  if (outcome.status) return outcome;
  if (!step->state) write_code_point(&outcome, big_endian_form(step->to), BYTE_ORDER_MARK);
  step->state = 1;
  write_code_point(&outcome, big_endian_form(step->to), encoding_decode(step->from, at, outcome.size));
  return outcome;
}

static const char *xml_entity(char c, bool in_attribute) {
  switch (c) {
  case '&': return "&amp;";
  case '<': return "&lt;";
  case '>': return "&gt;";
  case '"': return in_attribute ? "&quot;" : NULL;
  case '\'': return in_attribute ? "&apos;" : NULL;
  default: return NULL;
  }
}

/* What a character becomes, or NULL if it stays. The converter itself writes the quotes around an attribute. */
static const char *decoration(uint32_t flag, char c, char previous) {
  switch (flag) {
  case CONVERT_UNIVERSAL_NEWLINE:
  case CONVERT_LF_NEWLINE:
    if (c == '\r') return "\n";
    return c == '\n' && previous == '\r' ? "" : NULL;
  case CONVERT_CRLF_NEWLINE: return c == '\n' ? "\r\n" : NULL;
  case CONVERT_CR_NEWLINE: return c == '\n' ? "\r" : NULL;
  case CONVERT_XML_TEXT:
  case CONVERT_XML_ATTR_CONTENT: return xml_entity(c, flag == CONVERT_XML_ATTR_CONTENT);
  default: return NULL;
  }
}

Outcome step_decorate(Step *step, const char *at, const char *end) {
  Outcome outcome = step_measure(step->from, at, end);
  if (outcome.status) return outcome;
  const char *text = decoration(step->decorator->flag, *at, (char)step->state);
  step->state = (uint8_t)*at;
  outcome_write(&outcome, text ? text : at, text ? strlen(text) : (size_t)outcome.size);
  return outcome;
}
