/* The state of one search, which the matcher's files share. */
#ifndef REGEXP_MATCHER_H
#define REGEXP_MATCHER_H
#include "regexp/program.h"
#include "regexp/text.h"

typedef enum {
  ENTRY_CHOICE,   /* Go on at instruction `index` and position `first`. */
  ENTRY_SPAN,     /* The RX_SPAN at `index` ended at `first`, and may end as early as `second`. */
  ENTRY_REGISTER, /* Register `index` was `first`. */
  ENTRY_GROUP,    /* Group `index` spanned from `first` to `second`. */
  ENTRY_MEMO,     /* Popping this proves memo bit `first`. */
  ENTRY_SAVED,    /* Part of a call's frame. */
} EntryKind;

typedef struct {
  EntryKind kind;
  int32_t index;
  int64_t first, second;
} Entry;

/* The memory of a search. One is kept between searches, so that the usual search allocates nothing. */
typedef struct {
  Internal internal;
  Entry *stack; /* Both are payloads. */
  int64_t *registers;
  size_t stack_capacity, register_capacity;
} Workspace;

typedef struct {
  const Program *program;
  Search *search;
  Text text;
  Workspace *workspace;
  int64_t *registers;
  Entry *top, *limit;  /* The first free entry of the stack, and its end. */
  uint64_t *memo;      /* A payload, while the program is a memoising one. */
  int64_t fuel;        /* Steps left until the next checkpoint. */
  int64_t allowance;   /* Steps left after that until the search starts to memoise. */
  uint64_t first_poll; /* Its time on the monotonic clock, or 0. The timeout counts from there. */
} Matcher;

typedef enum { ATTEMPT_FAILED, ATTEMPT_MATCHED, ATTEMPT_TOO_SLOW } Attempt;

/* matcher.c: tries for a match that starts at `start`. Failing leaves the registers as they were. */
Attempt matcher_run(Matcher *matcher, int64_t start);

/* search.c: when the fuel runs out. Polls and refuels; false if it is time to memoise. May move the text. */
bool matcher_checkpoint(Matcher *matcher);

/* workspace.c */
void matcher_take_workspace(Matcher *matcher);
/* Empties the stack and the groups, and makes room for the program's registers. */
void matcher_reset(Matcher *matcher);
void matcher_grow_stack(Matcher *matcher);
void matcher_return_workspace(const Matcher *matcher);

/* For an instruction that goes through so many characters or entries. A search polls only when its fuel runs out. */
static inline void matcher_charge(Matcher *matcher, uint64_t items) { matcher->fuel -= (int64_t)(items / 8); }

static inline int64_t matcher_height(const Matcher *matcher) { return matcher->top - matcher->workspace->stack; }

static inline void matcher_push(Matcher *matcher, EntryKind kind, int32_t index, int64_t first, int64_t second) {
  if (UNLIKELY(matcher->top == matcher->limit)) matcher_grow_stack(matcher);
  *matcher->top++ = (Entry){kind, index, first, second};
}

static inline void matcher_set(Matcher *matcher, int32_t index, int64_t value) {
  matcher_push(matcher, ENTRY_REGISTER, index, matcher->registers[index], 0);
  matcher->registers[index] = value;
}

/* control.c: the instructions that work on the stack. Those that return an address give RX_NONE to fail. */
void matcher_leave(Matcher *matcher, const Region *region);
int32_t matcher_consult_memo(Matcher *matcher, int32_t pc, int64_t at);
int32_t matcher_after_empty_turn(Matcher *matcher, int32_t pc, int64_t at);
/* What `group` last captured `level` calls deeper than the current one. Its end is NOWHERE if nothing. */
MatchSpan matcher_capture_at_level(const Matcher *matcher, int32_t group, int32_t level);
int32_t matcher_call(Matcher *matcher, int32_t pc);
int32_t matcher_return(Matcher *matcher, int32_t pc);
#endif
