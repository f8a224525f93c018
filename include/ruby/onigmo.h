/* The part of Onigmo's interface that extensions use, over Rutile's own encodings and regexps. */
#ifndef RUBY_ONIGMO_H
#define RUBY_ONIGMO_H
#include "ruby/ruby.h"
RUBY_SYMBOL_EXPORT_BEGIN

typedef unsigned char OnigUChar;
typedef unsigned int OnigCodePoint, OnigCtype, OnigOptionType, OnigCaseFoldType;
typedef ptrdiff_t OnigPosition;
#ifndef ONIG_ESCAPE_UCHAR_COLLISION
#define UChar OnigUChar
#endif

/* Encodings */

typedef struct OnigEncodingTypeST {
  const char *name;
  int max_enc_len, min_enc_len;
  int ruby_encoding_index;
  bool is_dummy, is_unicode;
} OnigEncodingType;
typedef const OnigEncodingType *OnigEncoding;

#define ONIGENC_CODE_TO_MBC_MAXLEN 7
#define ONIGENC_MBC_CASE_FOLD_MAXLEN 18
#define ONIGENC_GET_CASE_FOLD_CODES_MAX_NUM 13
#define ONIGENC_CASE_FOLD (1 << 19)
#define ONIGENC_NAME(encoding) ((encoding)->name)
#define ONIGENC_MBC_MAXLEN(encoding) ((encoding)->max_enc_len)
#define ONIGENC_MBC_MINLEN(encoding) ((encoding)->min_enc_len)
#define ONIGENC_IS_SINGLEBYTE(encoding) (ONIGENC_MBC_MAXLEN(encoding) == 1)
#define ONIGENC_IS_UNICODE(encoding) ((encoding)->is_unicode)

enum {
  ONIGENC_CTYPE_NEWLINE,
  ONIGENC_CTYPE_ALPHA,
  ONIGENC_CTYPE_BLANK,
  ONIGENC_CTYPE_CNTRL,
  ONIGENC_CTYPE_DIGIT,
  ONIGENC_CTYPE_GRAPH,
  ONIGENC_CTYPE_LOWER,
  ONIGENC_CTYPE_PRINT,
  ONIGENC_CTYPE_PUNCT,
  ONIGENC_CTYPE_SPACE,
  ONIGENC_CTYPE_UPPER,
  ONIGENC_CTYPE_XDIGIT,
  ONIGENC_CTYPE_WORD,
  ONIGENC_CTYPE_ALNUM,
  ONIGENC_CTYPE_ASCII
};

int rutile_character_is(OnigEncoding encoding, OnigCodePoint code, OnigCtype kind);
#define ONIGENC_IS_CODE_CTYPE rutile_character_is
/* Writes what the character at `*at` folds to, and returns that size. Moves `*at` past the character. */
int rutile_fold_character(OnigEncoding encoding, const OnigUChar **at, const OnigUChar *end, OnigUChar *folded);
#define ONIGENC_MBC_CASE_FOLD(encoding, flags, at, end, folded) \
  rutile_fold_character((encoding), (const OnigUChar **)(at), (end), (folded))

/* The start of the character that `at` is in, the next start from `at` on, and the last start before `at`. */
OnigUChar *onigenc_get_left_adjust_char_head(OnigEncoding encoding, const OnigUChar *start, const OnigUChar *at,
                                             const OnigUChar *end);
OnigUChar *onigenc_get_right_adjust_char_head(OnigEncoding encoding, const OnigUChar *start, const OnigUChar *at,
                                              const OnigUChar *end);
OnigUChar *onigenc_get_prev_char_head(OnigEncoding encoding, const OnigUChar *start, const OnigUChar *at,
                                      const OnigUChar *end);

/* Regions: where each group matched, or ONIG_REGION_NOTPOS. A zeroed one is empty. */

typedef struct re_registers {
  int allocated, num_regs;
  OnigPosition *beg, *end;
} OnigRegion;

#define ONIG_REGION_NOTPOS (-1)

OnigRegion *onig_region_new(void);
void onig_region_init(OnigRegion *region);
void onig_region_free(OnigRegion *region, int frees_itself);
void onig_region_clear(OnigRegion *region);
int onig_region_resize(OnigRegion *region, int count);
int onig_region_set(OnigRegion *region, int group, int start, int end);
void onig_region_copy(OnigRegion *to, const OnigRegion *from);
size_t onig_region_memsize(const OnigRegion *region);

/* Searching. A pattern comes from RREGEXP_PTR or rb_reg_onig_match, and the only search option is "none". */

typedef struct re_pattern_buffer OnigRegexType;
typedef OnigRegexType *OnigRegex;
#ifndef ONIG_ESCAPE_REGEX_T_COLLISION
typedef OnigRegexType regex_t;
#endif

#define ONIG_OPTION_NONE 0U
#define ONIG_OPTION_DEFAULT ONIG_OPTION_NONE
#define ONIG_OPTION_IGNORECASE 1U
#define ONIG_OPTION_EXTEND 2U
#define ONIG_OPTION_MULTILINE 4U
#define ONIG_NORMAL 0
#define ONIG_MISMATCH (-1)
#define ONIGERR_INVALID_ARGUMENT (-30)
#define ONIGERR_UNDEFINED_NAME_REFERENCE (-217)

/* The size of the match at `at`. */
OnigPosition onig_match(OnigRegex pattern, const OnigUChar *text, const OnigUChar *end, const OnigUChar *at,
                        OnigRegion *region, OnigOptionType options);
/* The offset of the first match that starts between `from` and `limit`, going backward if `limit` is before. */
OnigPosition onig_search(OnigRegex pattern, const OnigUChar *text, const OnigUChar *end, const OnigUChar *from,
                         const OnigUChar *limit, OnigRegion *region, OnigOptionType options);

int onig_number_of_captures(const OnigRegexType *pattern);
int onig_number_of_names(const OnigRegexType *pattern);
/* Of several groups with that name, the last that matched. */
int onig_name_to_backref_number(OnigRegex pattern, const OnigUChar *name, const OnigUChar *end,
                                const OnigRegion *region);
int onig_foreach_name(OnigRegex pattern,
                      int (*visit)(const OnigUChar *name, const OnigUChar *end, int count, int *groups,
                                   OnigRegex pattern, void *data),
                      void *data);

RUBY_SYMBOL_EXPORT_END
#endif
