/* The instructions that look into the stack: leaving regions, the memo, empty turns of loops, and calls.
 *
 * The memo has a few bits for each memo point and position, one for each way in which matching from there can end:
 * bit 0 says that it failed, and bit n that it got out of the n innermost regions. If the last of those is atomic,
 * it then failed. If it is a look-around, what happened next depended on where that began, so the count stops.
 */
#include "regexp/matcher.h"

void matcher_leave(Matcher *matcher, const Region *region) {
  Entry *kept = matcher->workspace->stack + matcher->registers[region->mark];
  matcher_charge(matcher, matcher->top - kept);
  for (const Entry *entry = kept; entry < matcher->top; entry++) {
    if (entry->kind == ENTRY_REGISTER || entry->kind == ENTRY_GROUP)
      *kept++ = *entry;
    else if (entry->kind == ENTRY_MEMO && !region->is_look)
      *kept++ = (Entry){.kind = ENTRY_MEMO, .first = entry->first + 1};
    else if (entry->kind == ENTRY_MEMO && region->is_skippable)
      bitset_add(matcher->memo, entry->first + 1);
  }
  matcher->top = kept;
}

/* Does again what a memo bit says happened: leaves `count` regions, of which `region` is the innermost. */
static int32_t replay(Matcher *matcher, int32_t region, int32_t count) {
  for (; count > 0; count--) {
    const Region *inner = &matcher->program->regions[region];
    if (inner->is_look) return inner->leave;
    matcher_leave(matcher, inner);
    region = inner->parent;
  }
  return RX_NONE;
}

int32_t matcher_consult_memo(Matcher *matcher, int32_t pc, int64_t at) {
  const Program *program = matcher->program;
  RxInstruction point = program->code[pc];
  int32_t outcomes = point.b == RX_NONE ? 1 : program->regions[point.b].outcomes;
  /* A turn that is still empty may end its loop, so it has a future of its own. */
  bool turn_is_empty = point.c != RX_NONE && matcher->registers[point.c] == at;
  int64_t first_bit = at * program->memo_slots + point.a + (turn_is_empty ? outcomes : 0);
  for (int32_t i = 0; i < outcomes; i++)
    if (bitset_has(matcher->memo, first_bit + i)) return replay(matcher, point.b, i);
  matcher_push(matcher, ENTRY_MEMO, 0, first_bit, 0);
  return pc + 1;
}

/* An empty turn that gave a group its first value, or emptied one, is progress, so the loop goes on. One that only
 * moved an empty group fails. */
int32_t matcher_after_empty_turn(Matcher *matcher, int32_t pc, int64_t at) {
  RxInstruction check = matcher->program->code[pc];
  int32_t next = check.b;
  const Entry *entry = matcher->top - 1;
  for (; next != pc + 1 && (entry->kind != ENTRY_REGISTER || entry->index != check.a); entry--) {
    if (entry->kind != ENTRY_GROUP) continue;
    const int64_t *now = &matcher->registers[(size_t)entry->index * 2];
    bool was_here = entry->first == at && (entry->second == at || entry->second == NOWHERE);
    if (was_here || now[0] != at || now[1] != at) continue;
    next = entry->second == NOWHERE || entry->first != entry->second ? pc + 1 : RX_NONE;
  }
  matcher_charge(matcher, matcher->top - entry);
  return next;
}

/* A frame is an entry with the return address and the caller's frame, then one for each saved register. It stays on
 * the stack after the return, for backtracking into the call. */
int32_t matcher_call(Matcher *matcher, int32_t pc) {
  const Program *program = matcher->program;
  Subroutine callee = program->subroutines[program->code[pc].a];
  int64_t frame = matcher_height(matcher);
  matcher_charge(matcher, callee.register_count);
  matcher_push(matcher, ENTRY_SAVED, pc + 1, matcher->registers[program->frame_register], 0);
  for (int32_t i = callee.first_register; i < callee.first_register + callee.register_count; i++)
    matcher_push(matcher, ENTRY_SAVED, i, matcher->registers[i], 0);
  matcher_set(matcher, program->frame_register, frame);
  return callee.entry;
}

int32_t matcher_return(Matcher *matcher, int32_t pc) {
  const Program *program = matcher->program;
  int64_t frame = matcher->registers[program->frame_register];
  int32_t count = program->subroutines[program->code[pc].a].register_count;
  matcher_charge(matcher, count);
  for (int32_t i = 1; i <= count; i++) {
    Entry saved = matcher->workspace->stack[frame + i];
    if (matcher->registers[saved.index] != saved.first) matcher_set(matcher, saved.index, saved.first);
  }
  Entry link = matcher->workspace->stack[frame];
  matcher_set(matcher, program->frame_register, link.first);
  return link.index;
}

/* The undo records are the match's history, so they are read backwards. A callee's frame is above its caller's. */
MatchSpan matcher_capture_at_level(const Matcher *matcher, int32_t group, int32_t level) {
  int32_t frame_register = matcher->program->frame_register;
  int64_t frame = matcher->registers[frame_register];
  MatchSpan span = ((const MatchSpan *)matcher->registers)[group];
  int64_t end = NOWHERE;
  int32_t depth = 0;
  for (int64_t i = matcher_height(matcher) - 1; i >= 0; i--) {
    Entry entry = matcher->workspace->stack[i];
    if (entry.kind == ENTRY_GROUP && entry.index == group) {
      if (depth == level && end != NOWHERE) return (MatchSpan){span.start, end};
      span = (MatchSpan){entry.first, entry.second};
    }
    if (entry.kind != ENTRY_REGISTER) continue;
    if (entry.index == frame_register) {
      depth += entry.first > frame ? 1 : -1;
      frame = entry.first;
    } else if (entry.index == group * 2) {
      span.start = entry.first;
    } else if (entry.index == group * 2 + 1) {
      if (depth == level && end == NOWHERE) end = span.end;
      span.end = entry.first;
    }
  }
  return (MatchSpan){NOWHERE, NOWHERE};
}
