/* When a search goes to PCRE2, and the life of its machine code.
 *
 * PCRE2 has no memo and never polls. Its match limit does not count scanning and starts again at each place, so it
 * bounds the time only on a short subject. A longer one needs a proof that the pattern is linear; or, for an
 * anchored search, PCRE2 is shown only the first bytes, and says whether it would have read beyond them. */
#include "regexp/pcre.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "base/malloc_stats.h"
#include "base/options.h"
#include "object/string.h"
#include "regexp/program.h"

enum {
  SHORT_SUBJECT = 256,       /* In bytes from the search's offset. */
  LONGEST_SUBJECT = 4 << 20, /* Beyond this even a linear search would keep interrupts waiting. */
  MATCH_LIMIT = 1024,
  MAX_GROUPS = 64,
  JIT_STACK_SIZE = 64 << 10,
};

/* A pattern as compiled for one kind of subject. */
typedef struct Translation {
  Internal internal;
  pcre2_code *code; /* NULL if it does not translate, or has failed. */
  bool is_linear;
  bool takes_long_subjects;
} Translation;

/* All searches share these: no Ruby code runs during one. The stack is PCRE2's own, since a fiber's is small. */
static struct {
  pcre2_match_data *data;
  pcre2_jit_stack *stack;
  pcre2_match_context *limited, *unlimited;
  MatchSpan *spans; /* Inside `data`. NULL until all the rest is ready. */
} shared;

_Static_assert(sizeof(MatchSpan) == 2 * sizeof(PCRE2_SIZE) && (int64_t)PCRE2_UNSET == -1, "offsets are read as spans");

static void *allocate_for_pcre(size_t size, UNUSED void *data) { return counted_malloc("PCRE2", size); }
static void free_for_pcre(void *memory, UNUSED void *data) { counted_free(memory); }

/* Compiled code remembers the allocator that it was made with. NULL, for PCRE2's own, without --malloc-stats. */
static pcre2_compile_context *compile_context(void) {
  static pcre2_compile_context *context;
  if (options.malloc_stats && !context)
    context = pcre2_compile_context_create(pcre2_general_context_create(allocate_for_pcre, free_for_pcre, NULL));
  return context;
}

static bool prepare_shared(void) {
  if (shared.spans) return true;
  if (!shared.data) shared.data = pcre2_match_data_create(MAX_GROUPS, NULL);
  if (!shared.stack) shared.stack = pcre2_jit_stack_create(JIT_STACK_SIZE, JIT_STACK_SIZE, NULL);
  if (!shared.limited) shared.limited = pcre2_match_context_create(NULL);
  if (!shared.unlimited) shared.unlimited = pcre2_match_context_create(NULL);
  if (!shared.data || !shared.stack || !shared.limited || !shared.unlimited) return false;
  pcre2_jit_stack_assign(shared.limited, NULL, shared.stack);
  pcre2_jit_stack_assign(shared.unlimited, NULL, shared.stack);
  pcre2_set_match_limit(shared.limited, MATCH_LIMIT);
  pcre2_set_match_limit(shared.unlimited, UINT32_MAX);
  shared.spans = (MatchSpan *)pcre2_get_ovector_pointer(shared.data);
  return true;
}

/* Compiling */

static void drop_code(void *object) {
  Translation *translation = object;
  pcre2_code_free(translation->code);
  translation->code = NULL;
}

static const DataType translation_type = {.name = "pcre2 code", .release = drop_code};

static size_t size_of_code(const pcre2_code *code) {
  size_t bytecode = 0;
  size_t machine_code = 0;
  pcre2_pattern_info(code, PCRE2_INFO_SIZE, &bytecode);
  pcre2_pattern_info(code, PCRE2_INFO_JITSIZE, &machine_code);
  return bytecode + machine_code;
}

typedef struct {
  Translation *translation;
  bool for_utf8, is_anchored;
} Request;

static void compile_translation(Tree *tree, void *context) {
  const Request *request = context;
  Translation *translation = request->translation;
  const char *text = pcre_translate(tree, request->for_utf8);
  if (!text) return;
  int error = 0;
  PCRE2_SIZE error_offset = 0;
  translation->is_linear = pcre_is_linear(tree);
  translation->code = pcre2_compile((PCRE2_SPTR)text, PCRE2_ZERO_TERMINATED, request->is_anchored ? PCRE2_ANCHORED : 0,
                                    &error, &error_offset, compile_context());
  uint32_t modes = PCRE2_JIT_COMPLETE | (request->is_anchored ? PCRE2_JIT_PARTIAL_HARD : 0);
  if (translation->code && pcre2_jit_compile(translation->code, modes) != 0) drop_code(translation);
}

/* The matcher finds a lone byte or the start of a line with memchr, which outruns PCRE2 over a long subject. */
static bool is_found_by_memchr(const Program *program) {
  const RxInstruction *prefix = program->prefix;
  return program->anchor == START_OF_LINE || (prefix && prefix->op == RX_BYTE && prefix[1].op == RX_MATCH);
}

static NOINLINE Translation *translate(Pattern *pattern, bool is_anchored, bool for_utf8) {
  Translation *translation = internal_allocate(&translation_type, sizeof(Translation));
  pattern->translations[is_anchored][for_utf8] = translation;
  heap_note_write(pattern);
  if (pattern->group_count > MAX_GROUPS || !prepare_shared()) return translation;
  tree_with(pattern->source, compile_translation, &(Request){translation, for_utf8, is_anchored});
  translation->takes_long_subjects = translation->is_linear && !is_found_by_memchr(pattern_program(pattern, false));
  if (translation->code) heap_note_outside_growth(size_of_code(translation->code));
  return translation;
}

static bool continues_character(const Search *search, int64_t at) { return (search_bytes(search)[at] & 0xC0) == 0x80; }

/* NULL if the subject is in no encoding that PCRE2 is given, or is entered within a character. */
static Translation *translation_for(Pattern *pattern, const Search *search) {
  EncodingId encoding = pattern->source.encoding;
  bool for_utf8 = !string_is_ascii(search->subject), is_anchored = search->direction == SEARCH_ANCHORED;
  bool is_plain = encoding == ENCODING_US_ASCII || encoding == ENCODING_BINARY;
  if (encoding != ENCODING_UTF_8 && (for_utf8 || !is_plain)) return NULL;
  if (for_utf8 && continues_character(search, search->offset)) return NULL;
  Translation *known = pattern->translations[is_anchored][for_utf8];
  return LIKELY(known) ? known : translate(pattern, is_anchored, for_utf8);
}

/* Searching */

static bool is_hot(Pattern *pattern) {
  if (pattern->search_count < options.jit_call_threshold) pattern->search_count++;
  return options.jit && pattern->search_count >= options.jit_call_threshold;
}

static bool takes_search(const Translation *translation, const Search *search) {
  int64_t size = search_size(search) - search->offset;
  if (size <= SHORT_SUBJECT || search->direction == SEARCH_ANCHORED) return true;
  return translation->takes_long_subjects && size <= LONGEST_SUBJECT && !search->timeout;
}

static int run(const Translation *translation, const Search *search) {
  int64_t end = search_size(search);
  bool is_cut = search->direction == SEARCH_ANCHORED && end - search->offset > SHORT_SUBJECT;
  if (is_cut) end = search->offset + SHORT_SUBJECT;
  while (is_cut && continues_character(search, end)) end--;
  return pcre2_jit_match(translation->code, (PCRE2_SPTR)search_bytes(search), end, search->offset,
                         is_cut ? PCRE2_PARTIAL_HARD : 0, shared.data,
                         translation->is_linear ? shared.unlimited : shared.limited);
}

bool pcre_tier_search(Pattern *pattern, const Search *search, const MatchSpan **spans) {
  if (search->direction == SEARCH_BACKWARD || !is_hot(pattern)) return false;
  Translation *translation = translation_for(pattern, search);
  if (!translation || !translation->code || !takes_search(translation, search)) return false;
  int groups_set = run(translation, search);
  *spans = NULL;
  if (groups_set == PCRE2_ERROR_NOMATCH) return true;
  if (groups_set == PCRE2_ERROR_PARTIAL) return false;
  if (groups_set <= 0) {
    drop_code(translation); /* A pattern that reached a limit once would waste that time again and again. */
    return false;
  }
  for (int32_t group = groups_set; group < pattern->group_count; group++) shared.spans[group] = (MatchSpan){-1, -1};
  *spans = shared.spans;
  return true;
}
