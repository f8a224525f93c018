/* The Japanese encodings spell the same rows and cells of JIS X 0208 differently, so arithmetic converts among them.
 *
 * EUC-JP adds 0xA1 to both. "Stateless" ISO-2022-JP puts before those a byte for the edition of the standard.
 * ISO-2022-JP adds only 0x21, and switches between character sets by escape sequences. */
#include "core/encoding/step.h"

enum { KANA_PREFIX = 0x8E, EDITION_1978 = 0x90, EDITION_1983 = 0x92, EUC_BASE = 0xA1, CELLS = 94, ESCAPE = 0x1B };

static Outcome written(int size, int count, int a, int b, int c) {
  return (Outcome){.size = size, .written = count, .bytes = {(char)a, (char)b, (char)c}};
}

/* Shift_JIS gives each lead byte two rows, and skips the katakana among its leads and DEL among its trails. */
Outcome step_shift_jis_to_euc(Step *step, const char *at, const char *end) {
  Outcome outcome = step_ascii_only(step, at, end);
  if (outcome.status != STATUS_UNDEFINED) return outcome;
  const uint8_t *bytes = (const uint8_t *)at;
  if (outcome.size == 1) return written(1, 2, KANA_PREFIX, bytes[0], 0);
  int index = (bytes[0] - (bytes[0] < 0xE0 ? 0x81 : 0xC1)) * 2 * CELLS + bytes[1] - 0x40 - (bytes[1] > 0x7F);
  return index < CELLS * CELLS ? written(2, 2, EUC_BASE + index / CELLS, EUC_BASE + index % CELLS, 0) : outcome;
}

Outcome step_euc_to_shift_jis(Step *step, const char *at, const char *end) {
  Outcome outcome = step_ascii_only(step, at, end);
  if (outcome.status != STATUS_UNDEFINED || outcome.size == 3) return outcome;
  const uint8_t *bytes = (const uint8_t *)at;
  if (bytes[0] == KANA_PREFIX) return bytes[1] < 0xE0 ? written(2, 1, bytes[1], 0, 0) : outcome;
  int row = bytes[0] - EUC_BASE;
  int trail = 0x40 + row % 2 * CELLS + bytes[1] - EUC_BASE;
  return written(2, 2, row / 2 + (row < 62 ? 0x81 : 0xC1), trail + (trail >= 0x7F), 0);
}

static bool is_shift(char c) { return c == 0x0E || c == 0x0F; }

Outcome step_euc_to_stateless(Step *step, const char *at, const char *end) {
  if (*at == ESCAPE || is_shift(*at)) return outcome_undefined(1);
  Outcome outcome = step_ascii_only(step, at, end);
  if (outcome.status != STATUS_UNDEFINED || (uint8_t)*at < EUC_BASE) return outcome;
  return written(2, 3, EDITION_1983, at[0], at[1]);
}

/* The edition's byte stands where EUC-JP has its prefix for a character of three bytes. */
static Outcome measure_as_euc(const char *at, const char *end) {
  char bytes[3] = {'\x8F'};
  int64_t size = min_int(end - at, sizeof bytes);
  memcpy(bytes + 1, at + 1, size - 1);
  return step_measure(ENCODING_EUC_JP, bytes, bytes + size);
}

static Outcome measure_stateless(const char *at, const char *end) {
  uint8_t lead = (uint8_t)*at;
  if (lead == ESCAPE || is_shift(*at) || (lead >= 0x80 && lead != EDITION_1978 && lead != EDITION_1983))
    return (Outcome){.status = STATUS_INVALID, .size = 1};
  return lead < 0x80 ? (Outcome){.size = 1} : measure_as_euc(at, end);
}

Outcome step_stateless_to_euc(UNUSED Step *step, const char *at, const char *end) {
  Outcome outcome = measure_stateless(at, end);
  if (outcome.status) return outcome;
  return outcome.size == 1 ? written(1, 1, at[0], 0, 0) : written(3, 2, at[1], at[2], 0);
}

/* In both directions the state is the edition in use, or 0 for ASCII. */
static Outcome read_escape(Step *step, const char *at, const char *end) {
  if (end - at > 1 && at[1] != '(' && at[1] != '$') return (Outcome){.status = STATUS_INVALID, .size = 1, .peeked = 1};
  if (end - at < 3) return (Outcome){.status = STATUS_INCOMPLETE, .size = (int)(end - at)};
  if (at[2] != 'B' && at[2] != (at[1] == '(' ? 'J' : '@'))
    return (Outcome){.status = STATUS_INVALID, .size = 2, .peeked = 1};
  step->state = 0;
  if (at[1] == '$') step->state = at[2] == '@' ? EDITION_1978 : EDITION_1983;
  return (Outcome){.size = 3};
}

static bool is_graphic(char c) { return c > ' ' && c < 0x7F; }

Outcome step_read_escapes(Step *step, const char *at, const char *end) {
  if (*at == ESCAPE) return read_escape(step, at, end);
  if ((uint8_t)*at >= 0x80 || is_shift(*at) || (step->state && !is_graphic(*at)))
    return (Outcome){.status = STATUS_INVALID, .size = 1};
  if (!step->state) return written(1, 1, *at, 0, 0);
  if (end - at < 2) return (Outcome){.status = STATUS_INCOMPLETE, .size = 1};
  if (!is_graphic(at[1])) return (Outcome){.status = STATUS_INVALID, .size = 1, .peeked = 1};
  return written(2, 3, step->state, at[0] | 0x80, at[1] | 0x80);
}

static void switch_to(Step *step, Outcome *outcome, uint8_t edition) {
  if (step->state == edition) return;
  step->state = edition;
  if (edition)
    outcome_write(outcome, edition == EDITION_1978 ? "\033$@" : "\033$B", 3);
  else
    outcome_write(outcome, "\033(B", 3);
}

Outcome step_write_escapes(Step *step, const char *at, const char *end) {
  Outcome outcome = measure_stateless(at, end);
  if (outcome.status) return outcome;
  switch_to(step, &outcome, outcome.size == 1 ? 0 : (uint8_t)*at);
  for (int i = outcome.size > 1; i < outcome.size; i++) outcome.bytes[outcome.written++] = (char)(at[i] & 0x7F);
  return outcome;
}

Outcome step_end_escapes(Step *step) {
  Outcome outcome = {0};
  switch_to(step, &outcome, 0);
  return outcome;
}
