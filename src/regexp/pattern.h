/* Ruby's regular expressions, over bytes in one encoding. This is all that the rest of Rutile sees of them.
 * docs/internals/regexp.md says how the parts fit. */
#ifndef REGEXP_PATTERN_H
#define REGEXP_PATTERN_H
#include "object/data.h"
#include "object/string.h"

/* The same bits as Regexp's constants. */
enum { PATTERN_IGNORE_CASE = 1, PATTERN_EXTENDED = 2, PATTERN_MULTILINE = 4, PATTERN_OPTIONS = 7 };

typedef struct {
  Value text; /* A frozen, valid String. */
  int options;
  EncodingId encoding; /* What escapes such as \xE9 and classes such as [[:alpha:]] mean. */
} PatternSource;

/* What a source says about the encoding that it needs. */
typedef struct {
  bool has_non_ascii;      /* A character beyond ASCII, written as itself, even in a comment. */
  bool has_high_byte;      /* An escaped byte beyond ASCII. */
  bool has_unicode_escape; /* A \u beyond ASCII. */
  bool has_property;
} EncodingNeeds;

typedef struct {
  Internal internal;
  PatternSource source;
  EncodingNeeds needs;
  bool is_linear;                              /* Matching takes time in proportion to the subject. */
  int32_t group_count;                         /* Group 0, the whole match, is counted. */
  Value names;                                 /* nil, or an Array with the Symbol of each group from 1 on. */
  Value warnings;                              /* nil, or an Array of Strings. */
  struct Program *program, *memoising_program; /* Payloads, compiled on first use. */
  struct Translation *translations[2][2]; /* For PCRE2, once it is hot: by whether it is anchored, and for UTF-8. */
  uint32_t search_count;                  /* Stops once it is hot. */
} Pattern;

/* Checks the source. If it is wrong, returns NULL and puts the reason in `error`, as a String. */
Pattern *pattern_new(PatternSource source, Value *error);

typedef enum {
  SEARCH_FORWARD,  /* The first match that starts at the offset or after it. */
  SEARCH_BACKWARD, /* The last that starts at the offset or before it. */
  SEARCH_ANCHORED, /* One that starts exactly there. */
} SearchDirection;

typedef struct {
  int64_t start, end; /* Both -1 for a group that took no part in the match. */
} MatchSpan;

typedef struct {
  Value subject;  /* A valid String in the pattern's encoding, or all ASCII. */
  int64_t offset; /* Within 0..size. \G matches here. Inside a character, each byte left is one. */
  int64_t base;   /* The subject seems to begin here, and `offset` and the spans count from here. */
  SearchDirection direction;
  uint64_t timeout; /* In nanoseconds; 0 for none. */
} Search;

static inline const char *search_bytes(const Search *search) { return string_bytes(search->subject) + search->base; }
static inline int64_t search_size(const Search *search) { return string_bytesize(search->subject) - search->base; }

/* The span of each group, valid until the next search, or NULL if there is no match. A long search polls for
 * interrupts, and first replaces `search->subject` with a frozen copy that their handlers cannot change. */
const MatchSpan *pattern_search(Pattern *pattern, Search *search);

/* What a search raises when its time is up. The core library defines it. */
extern Class *pattern_timeout_error;
#endif
