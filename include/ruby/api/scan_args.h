/* rb_scan_args, inline. Its format is nearly always a literal, so the compiler leaves just a few moves of it. */

struct rutile_signature {
  int required, optional, trailing;
  bool has_rest, has_keywords, has_block;
};

RUTILE_INLINE int rutile_take_digit(const char **format) {
  return **format >= '0' && **format <= '9' ? *(*format)++ - '0' : 0;
}

RUTILE_INLINE bool rutile_take_sign(const char **format, char sign) { return **format == sign && *(*format)++; }

RUTILE_INLINE struct rutile_signature rutile_parse_signature(const char *format) {
  const char *rest = format;
  struct rutile_signature signature;
  signature.required = rutile_take_digit(&rest);
  signature.optional = rutile_take_digit(&rest);
  signature.has_rest = rutile_take_sign(&rest, '*');
  signature.trailing = rutile_take_digit(&rest);
  signature.has_keywords = rutile_take_sign(&rest, ':');
  signature.has_block = rutile_take_sign(&rest, '&');
  if (*rest) rb_fatal("bad scan arg format: %s", format);
  return signature;
}

/* Fills in the next variable, unless that is NULL. */
RUTILE_INLINE void rutile_give(VALUE *const **variables, VALUE value) {
  VALUE *variable = *(*variables)++;
  if (variable) *variable = value;
}

RUTILE_INLINE int rutile_scan_args(int mode, int argc, const VALUE *argv, const char *format, VALUE *const *variables) {
  struct rutile_signature wanted = rutile_parse_signature(format);
  bool has_keywords = wanted.has_keywords && argc > 0 && RB_TYPE_P(argv[argc - 1], RUBY_T_HASH) &&
                      (mode != RB_SCAN_ARGS_PASS_CALLED_KEYWORDS || rb_keyword_given_p());
  int count = argc - has_keywords, least = wanted.required + wanted.trailing, end = count - wanted.trailing;
  int leading = wanted.required + wanted.optional, i;
  rb_check_arity(count, least, wanted.has_rest ? UNLIMITED_ARGUMENTS : least + wanted.optional);
  for (i = 0; i < leading; i++) rutile_give(&variables, i < end ? argv[i] : Qnil);
  if (wanted.has_rest)
    rutile_give(&variables, leading < end ? rb_ary_new_from_values(end - leading, argv + leading) : rb_ary_new());
  for (i = 0; i < wanted.trailing; i++) rutile_give(&variables, argv[end + i]);
  if (wanted.has_keywords) rutile_give(&variables, has_keywords ? rb_hash_dup(argv[count]) : Qnil);
  if (wanted.has_block) rutile_give(&variables, rb_block_given_p() ? rb_block_proc() : Qnil);
  return count;
}

/* C++ has no compound literals. */
#if !defined(RUTILE_ENGINE) && !defined(__cplusplus) && defined(__OPTIMIZE__)
#define rb_scan_args(argc, argv, format, ...) \
  rutile_scan_args(RB_SCAN_ARGS_PASS_CALLED_KEYWORDS, argc, argv, format, (VALUE *[]){NULL, ##__VA_ARGS__} + 1)
#endif
