/* Searching: where to try for a match, and when to stop trusting the plain program.
 *
 * A search may take a number of steps in proportion to the pattern and the subject. If it needs more, the attempt
 * under way starts again with the memoising program, so the time thrown away is linear too. */
#include "object/string.h"
#include "object/upcalls.h"
#include "regexp/matcher.h"
#include "regexp/pcre.h"
#include "vm/vm.h"

enum { STEPS_BETWEEN_POLLS = 1 << 16, STEPS_BEFORE_MEMOISING = 256 };

Class *pattern_timeout_error;

static Text text_of(const Search *search, EncodingId encoding) {
  int plain_below = encoding_is_ascii_compatible(encoding) ? 0x80 : 0;
  if (string_is_single_byte(search->subject)) plain_below = ALL_PLAIN;
  return (Text){(const uint8_t *)search_bytes(search), search_size(search), encoding, plain_below};
}

/* Pacing */

static void refuel(Matcher *matcher) {
  matcher->fuel = min_int(matcher->allowance, STEPS_BETWEEN_POLLS);
  matcher->allowance -= matcher->fuel;
}

static void use_program(Matcher *matcher, const Program *program) {
  const Search *search = matcher->search;
  int64_t size = matcher->text.size - (search->direction == SEARCH_BACKWARD ? 0 : search->offset);
  matcher->program = program;
  matcher->allowance = program->patience ? STEPS_BEFORE_MEMOISING + (size + 1) * 2 * program->patience : INT64_MAX;
  refuel(matcher);
  matcher_reset(matcher);
}

static void check_timeout(Matcher *matcher) {
  uint64_t now = clock_nanoseconds();
  if (!matcher->first_poll) matcher->first_poll = now;
  if (now - matcher->first_poll > matcher->search->timeout) raise_error(pattern_timeout_error, "regexp match timeout");
}

bool matcher_checkpoint(Matcher *matcher) {
  matcher->allowance += matcher->fuel;
  if (matcher->allowance <= 0) return false;
  Search *search = matcher->search;
  search->subject = string_frozen(search->subject);
  matcher->text.bytes = (const uint8_t *)search_bytes(search);
  if (search->timeout) check_timeout(matcher);
  vm_poll();
  refuel(matcher);
  return true;
}

static Attempt attempt(Matcher *matcher, Pattern *pattern, int64_t start) {
  Attempt result = matcher_run(matcher, start);
  if (LIKELY(result != ATTEMPT_TOO_SLOW)) return result;
  use_program(matcher, pattern_program(pattern, true));
  size_t bits = (size_t)(matcher->text.size + 1) * matcher->program->memo_slots;
  matcher->memo = heap_allocate(SPACE_BYTES, (bitset_words(bits) + 1) * sizeof(uint64_t));
  return matcher_run(matcher, start);
}

/* Places to start */

static int64_t offset_of(const Text *text, const void *found) {
  return found ? (const uint8_t *)found - text->bytes : NOWHERE;
}

static int64_t find_literal(const Program *program, Literal literal, const Text *text, int64_t at) {
  return offset_of(text, memmem(text->bytes + at, text->size - at, program->bytes + literal.start, literal.size));
}

static int64_t find_prefix(const Program *program, const Text *text, int64_t at) {
  const RxInstruction *prefix = program->prefix;
  if (prefix->op == RX_BYTE) return offset_of(text, memchr(text->bytes + at, prefix->a, text->size - at));
  return find_literal(program, (Literal){prefix->a, prefix->b}, text, at);
}

/* Looking ahead costs no more than a search that tries everywhere. One that tries a single place may end far sooner,
 * so it looks only at the start of the subject, and only if no memo could save it from exponential time. */
static bool seeks_required_literal(const Program *program) {
  if (!program->required.size || program->anchor == START_OF_SEARCH) return false;
  return program->anchor != START_OF_SUBJECT || !program->patience;
}

static int64_t find_line_start(const Text *text, int64_t at) {
  if (at == 0) return 0;
  int64_t newline = offset_of(text, memchr(text->bytes + at - 1, '\n', text->size - at + 1));
  return newline == NOWHERE ? NOWHERE : newline + 1;
}

static int64_t find_first_byte(const ByteSet *bytes, const Text *text, int64_t at) {
  while (at < text->size && !byte_set_has(bytes, text->bytes[at])) at++;
  return at < text->size ? at : NOWHERE;
}

/* The first place from `at` on where a match might start, or NOWHERE. */
static int64_t next_start(const Matcher *matcher, int64_t at) {
  const Program *program = matcher->program;
  const Text *text = &matcher->text;
  if (program->anchor == START_OF_SUBJECT) return at == 0 ? 0 : NOWHERE;
  if (program->anchor == START_OF_SEARCH) return at == matcher->search->offset ? at : NOWHERE;
  if (!text_is_searchable(text)) return at;
  if (program->anchor == START_OF_LINE) return find_line_start(text, at);
  if (program->prefix) return find_prefix(program, text, at);
  return program->start_guard ? find_first_byte(&program->guards[program->start_guard], text, at) : at;
}

static bool search_forward(Matcher *matcher, Pattern *pattern, int64_t at) {
  int64_t required_at = seeks_required_literal(matcher->program) ? NOWHERE : INT64_MAX;
  while ((at = next_start(matcher, at)) != NOWHERE) {
    if (at > required_at) required_at = find_literal(matcher->program, matcher->program->required, &matcher->text, at);
    if (required_at == NOWHERE) break;
    if (attempt(matcher, pattern, at) == ATTEMPT_MATCHED) return true;
    if (at == matcher->text.size) break;
    at += text_at(&matcher->text, at).size;
  }
  return false;
}

static bool search_backward(Matcher *matcher, Pattern *pattern, int64_t at) {
  for (; attempt(matcher, pattern, at) != ATTEMPT_MATCHED; at = text_previous(&matcher->text, at))
    if (at == 0) return false;
  return true;
}

static bool find_match(Matcher *matcher, Pattern *pattern) {
  int64_t offset = matcher->search->offset;
  switch (matcher->search->direction) {
  case SEARCH_FORWARD: return search_forward(matcher, pattern, offset);
  case SEARCH_BACKWARD: return search_backward(matcher, pattern, offset);
  default: return attempt(matcher, pattern, offset) == ATTEMPT_MATCHED;
  }
}

const MatchSpan *pattern_search(Pattern *pattern, Search *search) {
  const MatchSpan *spans = NULL;
  if (pcre_tier_search(pattern, search, &spans)) return spans;
  const Program *program = LIKELY(pattern->program) ? pattern->program : pattern_program(pattern, false);
  Matcher matcher = {.search = search, .text = text_of(search, program->encoding)};
  matcher_take_workspace(&matcher);
  use_program(&matcher, program);
  bool found = find_match(&matcher, pattern);
  matcher_return_workspace(&matcher);
  return found ? (const MatchSpan *)matcher.registers : NULL;
}
