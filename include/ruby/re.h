/* Searching bytes with a Regexp, without making a MatchData. */
#ifndef RUBY_RE_H
#define RUBY_RE_H
#include "ruby/onigmo.h"
RUBY_SYMBOL_EXPORT_BEGIN

#define RREGEXP_PTR(regexp) ((OnigRegex)(regexp))

/* Checks that `regexp` can search `string`, and calls `search` with a pattern that lasts for that call. */
OnigPosition rb_reg_onig_match(VALUE regexp, VALUE string,
                               OnigPosition (*search)(OnigRegex pattern, VALUE string, OnigRegion *region, void *data),
                               void *data, OnigRegion *region);
int rb_reg_region_copy(OnigRegion *to, const OnigRegion *from);

RUBY_SYMBOL_EXPORT_END
#endif
