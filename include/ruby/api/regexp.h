/* Regexps and matches. ruby/re.h has what works on bytes. */
#ifndef RUBY_API_REGEXP_H
#define RUBY_API_REGEXP_H

VALUE rb_reg_new(const char *source, long size, int options);
VALUE rb_reg_new_str(VALUE source, int options);
VALUE rb_reg_regcomp(VALUE source);
VALUE rb_reg_quote(VALUE string);
VALUE rb_reg_source(VALUE regexp);
int rb_reg_options(VALUE regexp);
#define RREGEXP_SRC rb_reg_source
#define RREGEXP_SRC_PTR(regexp) RSTRING_PTR(RREGEXP_SRC(regexp))
#define RREGEXP_SRC_LEN(regexp) RSTRING_LEN(RREGEXP_SRC(regexp))
#define RREGEXP_SRC_END(regexp) RSTRING_END(RREGEXP_SRC(regexp))

/* These two set the caller's `$~`. The second works in bytes, and gives -1 if there is no match. */
VALUE rb_reg_match(VALUE regexp, VALUE string);
long rb_reg_search(VALUE regexp, VALUE string, long offset, int is_backward);

VALUE rb_backref_get(void);
void rb_backref_set(VALUE match);
/* Keeps a match from being overwritten by the next search. */
void rb_match_busy(VALUE match);

/* A match may be nil. */
VALUE rb_reg_nth_match(int group, VALUE match);
VALUE rb_reg_nth_defined(int group, VALUE match);
VALUE rb_reg_last_match(VALUE match);
VALUE rb_reg_match_pre(VALUE match);
VALUE rb_reg_match_post(VALUE match);
VALUE rb_reg_match_last(VALUE match);
int rb_reg_backref_number(VALUE match, VALUE name);
#endif
