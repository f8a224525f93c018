/* A cluster grows while a rule joins the next character to it. The numbers in comments are those of the annex. */
#include "object/grapheme.h"

#include "object/unicode.h"

typedef enum {
  BREAK_CONTROL,
  BREAK_EXTEND,
  BREAK_JOINER,
  BREAK_SPACING_MARK,
  BREAK_PREPEND,
  BREAK_REGIONAL,
  BREAK_PICTOGRAPH,
  BREAK_CONSONANT,
  BREAK_L, /* Hangul's leading, vowel and trailing letters, and its syllables. */
  BREAK_V,
  BREAK_T,
  BREAK_LV,
  BREAK_LVT,
  BREAK_OTHER,
  /* Two kinds of the characters that extend. */
  CONJUNCT_LINKER,
  CONJUNCT_EXTEND,
  BREAK_COUNT
} Break;

#define CLUSTER_BREAK "Grapheme_Cluster_Break="

static const char *const property_names[BREAK_COUNT] = {
    [BREAK_CONTROL] = CLUSTER_BREAK "Control",
    [BREAK_EXTEND] = CLUSTER_BREAK "Extend",
    [BREAK_JOINER] = CLUSTER_BREAK "ZWJ",
    [BREAK_SPACING_MARK] = CLUSTER_BREAK "SpacingMark",
    [BREAK_PREPEND] = CLUSTER_BREAK "Prepend",
    [BREAK_REGIONAL] = CLUSTER_BREAK "Regional_Indicator",
    [BREAK_PICTOGRAPH] = "Extended_Pictographic",
    [BREAK_CONSONANT] = "InCB=Consonant",
    [BREAK_L] = CLUSTER_BREAK "L",
    [BREAK_V] = CLUSTER_BREAK "V",
    [BREAK_T] = CLUSTER_BREAK "T",
    [BREAK_LV] = CLUSTER_BREAK "LV",
    [BREAK_LVT] = CLUSTER_BREAK "LVT",
    [BREAK_OTHER] = "Any",
    [CONJUNCT_LINKER] = "InCB=Linker",
    [CONJUNCT_EXTEND] = "InCB=Extend",
};

static bool is(Break kind, uint32_t code) {
  static CodeSet sets[BREAK_COUNT];
  if (UNLIKELY(!sets[kind].count) &&
      !unicode_find_property(property_names[kind], strlen(property_names[kind]), &sets[kind]))
    panic("the Unicode tables lack %s", property_names[kind]);
  return code_set_has(sets[kind], code);
}

static Break break_of(uint32_t code) {
  if (code < 0x80) return code < ' ' || code == 0x7F ? BREAK_CONTROL : BREAK_OTHER;
  Break kind = BREAK_CONTROL;
  while (!is(kind, code)) kind++;
  return kind;
}

/* What the rules that look further back than one character need to know. */
typedef struct {
  Break last;
  bool follows_pictograph; /* With only extenders since, and perhaps a last joiner. */
  bool follows_consonant, is_linked;
  bool has_half_flag;
} Cluster;

static bool continues_syllable(Break last, Break next) { /* 6 to 8 */
  if (last == BREAK_L) return next == BREAK_L || next == BREAK_V || next == BREAK_LV || next == BREAK_LVT;
  if (last == BREAK_LV || last == BREAK_V) return next == BREAK_V || next == BREAK_T;
  return (last == BREAK_LVT || last == BREAK_T) && next == BREAK_T;
}

static bool joins(const Cluster *cluster, Break next) {
  if (cluster->last == BREAK_CONTROL || next == BREAK_CONTROL) return false;                         /* 4 and 5 */
  if (next <= BREAK_SPACING_MARK || cluster->last == BREAK_PREPEND) return true;                     /* 9 to 9b */
  if (next == BREAK_CONSONANT) return cluster->is_linked;                                            /* 9c */
  if (next == BREAK_PICTOGRAPH) return cluster->follows_pictograph && cluster->last == BREAK_JOINER; /* 11 */
  if (next == BREAK_REGIONAL) return cluster->has_half_flag;                                         /* 12 and 13 */
  return continues_syllable(cluster->last, next);
}

static void add(Cluster *cluster, Break kind, uint32_t code) {
  bool extends = kind == BREAK_EXTEND || kind == BREAK_JOINER;
  bool links = cluster->follows_consonant && is(CONJUNCT_LINKER, code);
  bool keeps_consonant = links || (cluster->follows_consonant && is(CONJUNCT_EXTEND, code));
  *cluster = (Cluster){
      .last = kind,
      .follows_pictograph =
          kind == BREAK_PICTOGRAPH || (cluster->follows_pictograph && extends && cluster->last != BREAK_JOINER),
      .follows_consonant = kind == BREAK_CONSONANT || keeps_consonant,
      .is_linked = links || (cluster->is_linked && keeps_consonant),
      .has_half_flag = kind == BREAK_REGIONAL && !cluster->has_half_flag,
  };
}

static int size_of_newline(EncodingId encoding, const char *at, const char *end) {
  int size = at < end ? encoding_character_size(encoding, at, end) : 0;
  return size && encoding_decode(encoding, at, size) == '\n' ? size : 0;
}

int64_t grapheme_size(EncodingId encoding, const char *bytes, const char *end) {
  int size = encoding_character_size(encoding, bytes, end);
  if (!size) return encoding_step(encoding, bytes, end);
  uint32_t code = encoding_decode(encoding, bytes, size);
  if (code == '\r') return size + size_of_newline(encoding, bytes + size, end); /* 3 */
  if (!encoding_is_unicode(encoding)) return size;
  Cluster cluster = {0};
  add(&cluster, break_of(code), code);
  const char *at = bytes + size;
  for (; at < end && (size = encoding_character_size(encoding, at, end)); at += size) {
    code = encoding_decode(encoding, at, size);
    Break kind = break_of(code);
    if (!joins(&cluster, kind)) break;
    add(&cluster, kind, code);
  }
  return at - bytes;
}
