/* The backtracking machine. It never recurses: its alternatives and undo records are on a stack of its own. */
#include "regexp/matcher.h"

#include "object/grapheme.h"

/* A place in the program and in the subject. */
typedef struct {
  int32_t pc;
  int64_t at;
} Thread;

static bool set_has(const Program *program, const CharacterSet *set, uint32_t code) {
  if (code <= UINT8_MAX) return byte_set_has(&set->low, code);
  return code_set_has((CodeSet){program->ranges + set->first_range, set->range_count}, code);
}

static ALWAYS_INLINE int64_t match_set(const Matcher *matcher, const CharacterSet *set, int64_t at) {
  if (at == matcher->text.size) return NOWHERE;
  uint8_t byte = matcher->text.bytes[at];
  if (LIKELY(byte < matcher->text.plain_below)) return byte_set_has(&set->low, byte) ? at + 1 : NOWHERE;
  Character character = text_decode(&matcher->text, at);
  return set_has(matcher->program, set, character.code) ? at + character.size : NOWHERE;
}

static ALWAYS_INLINE int64_t match_bytes(const Text *text, int64_t at, const uint8_t *bytes, int32_t size) {
  if (size > text->size - at) return NOWHERE;
  for (int32_t i = 0; i < size; i++)
    if (text->bytes[at + i] != bytes[i]) return NOWHERE;
  return at + size;
}

static ALWAYS_INLINE bool guard_allows(const Matcher *matcher, uint16_t guard, int64_t at) {
  return !guard || (at < matcher->text.size && byte_set_has(&matcher->program->guards[guard], matcher->text.bytes[at]));
}

/* Spans */

/* The end of the longest run of at most `max` members. */
static ALWAYS_INLINE int64_t scan_set(const Matcher *matcher, const CharacterSet *set, int64_t at, int32_t max) {
  const Text *text = &matcher->text;
  int64_t count = max == UNBOUNDED ? text->size - at : min_int(max, text->size - at);
  if (text->plain_below == ALL_PLAIN) {
    for (int64_t end = at + count; at < end && byte_set_has(&set->low, text->bytes[at]);) at++;
    return at;
  }
  for (int64_t next = 0; count > 0 && (next = match_set(matcher, set, at)) != NOWHERE; count--) at = next;
  return at;
}

static ALWAYS_INLINE int64_t match_span(Matcher *matcher, int32_t pc, int64_t start) {
  const RxInstruction *span = &matcher->program->code[pc];
  const CharacterSet *set = &matcher->program->sets[span->a];
  int64_t shortest = start;
  for (int32_t i = 0; i < span->b; i++) {
    matcher->fuel--;
    shortest = match_set(matcher, set, shortest);
    if (shortest == NOWHERE) return NOWHERE;
  }
  int64_t end = scan_set(matcher, set, shortest, span->c == UNBOUNDED ? UNBOUNDED : span->c - span->b);
  matcher->fuel -= end - shortest;
  if (end > shortest && !span->flag) matcher_push(matcher, ENTRY_SPAN, pc, end, shortest);
  return end;
}

/* The next shorter end for the span that `entry`, just popped, records. It is pushed again if there are more. */
static ALWAYS_INLINE int64_t shorten_span(Matcher *matcher, Entry *entry) {
  uint16_t guard = matcher->program->code[entry->index].guard;
  int64_t at = entry->first;
  do {
    if (at == entry->second) return NOWHERE;
    at = max_int(text_previous(&matcher->text, at), entry->second); /* The span may begin inside a character. */
  } while (!guard_allows(matcher, guard, at));
  entry->first = at;
  if (at > entry->second) matcher->top++;
  return at;
}

static int64_t match_grapheme(Matcher *matcher, int64_t at) {
  const Text *text = &matcher->text;
  if (at == text->size) return NOWHERE;
  int64_t size = grapheme_size(text->encoding, (const char *)text->bytes + at, (const char *)text->bytes + text->size);
  matcher->fuel -= size;
  return at + size;
}

/* Assertions */

static bool is_newline_at(const Text *text, int64_t at) { return text_at(text, at).code == '\n'; }

static bool assertion_holds(const Matcher *matcher, Assertion assertion, int64_t at) {
  const Text *text = &matcher->text;
  switch (assertion) {
  case AT_START: return at == 0;
  case AT_END: return at == text->size;
  case AT_LAST_NEWLINE:
    return at == text->size || (is_newline_at(text, at) && at + text_at(text, at).size == text->size);
  case AT_LINE_START: return at == 0 || (at < text->size && is_newline_at(text, text_previous(text, at)));
  case AT_LINE_END: return at == text->size || is_newline_at(text, at);
  case AT_SEARCH_START: return at == matcher->search->offset;
  default: return text_is_word_edge(text, at, assertion == AT_ASCII_WORD_EDGE);
  }
}

/* Choices and groups */

static ALWAYS_INLINE int32_t split(Matcher *matcher, const RxInstruction *instruction, int64_t at) {
  if (!guard_allows(matcher, instruction->guard, at)) return instruction->b;
  matcher_push(matcher, ENTRY_CHOICE, instruction->b, at, 0);
  return instruction->a;
}

/* The instruction after `pc` leaves the loop, and the one after that begins a turn. */
static int32_t choose_by_count(Matcher *matcher, int32_t pc, int64_t at) {
  const RxInstruction *loop = &matcher->program->code[pc];
  int64_t count = matcher->registers[loop->a];
  if (count < loop->b) return pc + 2;
  if (loop->c != UNBOUNDED && count >= loop->c) return pc + 1;
  matcher_push(matcher, ENTRY_CHOICE, loop->flag ? pc + 2 : pc + 1, at, 0);
  return loop->flag ? pc + 1 : pc + 2;
}

static ALWAYS_INLINE MatchSpan *group_span(const Matcher *matcher, int32_t group) {
  return (MatchSpan *)matcher->registers + group;
}

static ALWAYS_INLINE void open_group(Matcher *matcher, int32_t group, int64_t at) {
  MatchSpan *span = group_span(matcher, group);
  matcher_push(matcher, ENTRY_GROUP, group, span->start, span->end);
  *span = (MatchSpan){at, NOWHERE};
}

static int64_t match_capture(Matcher *matcher, const RxInstruction *instruction, int32_t group, int64_t at) {
  bool has_level = instruction->op == RX_AT_LEVEL;
  MatchSpan span = has_level ? matcher_capture_at_level(matcher, group, instruction->b) : *group_span(matcher, group);
  matcher->fuel -= has_level ? matcher_height(matcher) : 1;
  if (span.end == NOWHERE) return NOWHERE;
  matcher->fuel -= max_int(span.end - span.start, 0);
  return text_match_again(&matcher->text, at, span.start, span.end, instruction->flag);
}

static int64_t match_reference(Matcher *matcher, const RxInstruction *instruction, int64_t at) {
  int64_t end = NOWHERE;
  for (int32_t group = instruction->a; group && end == NOWHERE; group = matcher->program->namesakes[group])
    end = match_capture(matcher, instruction, group, at);
  return end;
}

static void enter(Matcher *matcher, const Region *region, int64_t at) {
  if (region->is_look) matcher_set(matcher, region->mark + 1, at);
  matcher_set(matcher, region->mark, matcher_height(matcher) + 1);
}

static int64_t leave(Matcher *matcher, const Region *region, int64_t at) {
  matcher_leave(matcher, region);
  return region->is_look ? matcher->registers[region->mark + 1] : at;
}

/* The machine */

static ALWAYS_INLINE Thread go_on_if(bool condition, Thread thread) {
  return (Thread){condition ? thread.pc + 1 : RX_NONE, thread.at};
}

static ALWAYS_INLINE Thread go_on_at(int64_t at, Thread thread) {
  return (Thread){at == NOWHERE ? RX_NONE : thread.pc + 1, at};
}

/* Runs one instruction other than RX_MATCH. The thread's `pc` becomes RX_NONE if it fails. */
static ALWAYS_INLINE Thread step(Matcher *matcher, const RxInstruction *instruction, Thread thread) {
  const Program *program = matcher->program;
  const Text *text = &matcher->text;
  int64_t *registers = matcher->registers;
  int32_t a = instruction->a;
  int64_t at = thread.at;
  switch ((RxOp)instruction->op) {
  case RX_BYTE: return go_on_at(at < text->size && text->bytes[at] == a ? at + 1 : NOWHERE, thread);
  case RX_BYTES: return go_on_at(match_bytes(text, at, program->bytes + a, instruction->b), thread);
  case RX_FOLDED:
    matcher_charge(matcher, instruction->b);
    return go_on_at(text_match_folded(text, at, program->codes + a, instruction->b), thread);
  case RX_SET: return go_on_at(match_set(matcher, &program->sets[a], at), thread);
  case RX_SPAN: return go_on_at(match_span(matcher, thread.pc, at), thread);
  case RX_GRAPHEME: return go_on_at(match_grapheme(matcher, at), thread);
  case RX_ASSERT: return go_on_if(assertion_holds(matcher, a, at) != instruction->flag, thread);
  case RX_SPLIT: return (Thread){split(matcher, instruction, at), at};
  case RX_JUMP: return (Thread){a, at};
  case RX_OPEN: open_group(matcher, a, at); break;
  case RX_SAVE: matcher_set(matcher, a, at); break;
  case RX_COPY: matcher_set(matcher, a, registers[instruction->b]); break;
  case RX_LOAD: matcher_set(matcher, a, instruction->b); break;
  case RX_INCREMENT: matcher_set(matcher, a, registers[a] + 1); break;
  case RX_AT_SAVED: return go_on_if(at == registers[a], thread);
  case RX_IF_EMPTY:
    if (at != registers[a]) break;
    return (Thread){instruction->flag ? matcher_after_empty_turn(matcher, thread.pc, at) : instruction->b, at};
  case RX_COUNT: return (Thread){choose_by_count(matcher, thread.pc, at), at};
  case RX_ENTER: enter(matcher, &program->regions[a], at); break;
  case RX_LEAVE: return (Thread){thread.pc + 1, leave(matcher, &program->regions[a], at)};
  case RX_STEP_BACK: matcher_charge(matcher, a); return go_on_at(text_step_back(text, at, a), thread);
  case RX_AT_LEVEL:
  case RX_REFERENCE: return go_on_at(match_reference(matcher, instruction, at), thread);
  case RX_IF_UNSET: return (Thread){group_span(matcher, a)->end == NOWHERE ? instruction->b : thread.pc + 1, at};
  case RX_CALL: return (Thread){matcher_call(matcher, thread.pc), at};
  case RX_RETURN: return (Thread){matcher_return(matcher, thread.pc), at};
  case RX_EXCLUDE:
    if ((uint64_t)at < (uint64_t)registers[a]) registers[a] = at;
    return go_on_if(false, thread);
  case RX_IF_EXCLUDED: return go_on_if((uint64_t)at < (uint64_t)registers[a], thread);
  case RX_MEMO: return (Thread){matcher_consult_memo(matcher, thread.pc, at), at};
  case RX_FAIL:
  case RX_MATCH: return go_on_if(false, thread);
  }
  return go_on_if(true, thread);
}

/* Undoes everything since the latest alternative, and returns it; its `pc` is RX_NONE if none is left. */
static ALWAYS_INLINE Thread backtrack(Matcher *matcher) {
  while (matcher->top > matcher->workspace->stack) {
    Entry *entry = --matcher->top;
    switch (entry->kind) {
    case ENTRY_CHOICE: return (Thread){entry->index, entry->first};
    case ENTRY_SPAN: {
      int64_t at = shorten_span(matcher, entry);
      if (at != NOWHERE) return (Thread){entry->index + 1, at};
      break;
    }
    case ENTRY_REGISTER: matcher->registers[entry->index] = entry->first; break;
    case ENTRY_GROUP: *group_span(matcher, entry->index) = (MatchSpan){entry->first, entry->second}; break;
    case ENTRY_MEMO: bitset_add(matcher->memo, entry->first); break;
    case ENTRY_SAVED: break;
    }
  }
  return (Thread){RX_NONE, NOWHERE};
}

Attempt matcher_run(Matcher *matcher, int64_t start) {
  const RxInstruction *code = matcher->program->code;
  Thread thread = {0, start};
  matcher->registers[0] = start;
  while (code[thread.pc].op != RX_MATCH) {
    if (UNLIKELY(--matcher->fuel < 0) && !matcher_checkpoint(matcher)) return ATTEMPT_TOO_SLOW;
    thread = step(matcher, &code[thread.pc], thread);
    if (thread.pc == RX_NONE) thread = backtrack(matcher);
    if (thread.pc == RX_NONE) return ATTEMPT_FAILED;
  }
  /* A \K in a look-ahead can be beyond the end. */
  *group_span(matcher, 0) = (MatchSpan){min_int(matcher->registers[0], thread.at), thread.at};
  return ATTEMPT_MATCHED;
}
