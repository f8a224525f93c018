/* Taking a call's arguments apart: rb_scan_args and keywords. */
#include "capi/frame.h"
#include "vm/errors.h"

void rb_error_arity(int argc, int min, int max) { raise_arity(argc, min, max); }

/* Nine of each kind, and one each for the rest, the keywords and the block. */
enum { MOST_VARIABLES = 3 * 9 + 3 };

static int scan(int mode, Args args, const char *format, va_list list) {
  struct rutile_signature wanted = rutile_parse_signature(format);
  VALUE *variables[MOST_VARIABLES] = {0};
  int count =
      wanted.required + wanted.optional + wanted.trailing + wanted.has_rest + wanted.has_keywords + wanted.has_block;
  for (int i = 0; i < count; i++) variables[i] = va_arg(list, VALUE *);
  return rutile_scan_args(mode, args.count, args.values, format, variables);
}

int rb_scan_args(int argc, const VALUE *argv, const char *format, ...) {
  va_list variables;
  va_start(variables, format);
  int count = scan(RB_SCAN_ARGS_PASS_CALLED_KEYWORDS, args_from(argc, argv), format, variables);
  va_end(variables);
  return count;
}

int rb_scan_args_kw(int keywords, int argc, const VALUE *argv, const char *format, ...) {
  va_list variables;
  va_start(variables, format);
  int count = scan(keywords, args_from(argc, argv), format, variables);
  va_end(variables);
  return count;
}

static Value take_keyword(Value hash, ID name, bool removes) {
  if (value_is_nil(hash)) return VALUE_UNDEF;
  return removes ? hash_remove(hash, RB_ID2SYM(name)) : hash_lookup(hash, RB_ID2SYM(name));
}

NORETURN static void raise_keywords(const char *adjective, Value keys) {
  raise_exception(exception_new(classes.argument_error, keywords_message(adjective, keys)));
}

NORETURN static void raise_unknown(Value hash, const ID *names, int count) {
  Value others = hash_copy(hash);
  for (int i = 0; i < count; i++) hash_remove(others, RB_ID2SYM(names[i]));
  raise_keywords("unknown", call0(others, SYM("keys")));
}

/* What it gives in `values` it takes out of the Hash. */
int rb_get_kwargs(VALUE hash, const ID *names, int required, int optional, VALUE *values) {
  int count = required + (optional < 0 ? -1 - optional : optional), found = 0;
  Value missing = VALUE_NIL;
  for (int i = 0; i < count; i++) {
    Value value = take_keyword(hash, names[i], values);
    found += value != VALUE_UNDEF;
    if (values) values[i] = value;
    if (value != VALUE_UNDEF || i >= required) continue;
    if (value_is_nil(missing)) missing = array_new();
    array_push(missing, RB_ID2SYM(names[i]));
  }
  if (!value_is_nil(missing)) raise_keywords("missing", missing);
  if (optional >= 0 && !value_is_nil(hash) && hash_size(hash) > (values ? 0 : found)) raise_unknown(hash, names, count);
  return found;
}

/* Each of the two parts is 0 if it would be empty. */
VALUE rb_extract_keywords(VALUE *hash) {
  Value whole = *hash, parts[2] = {0};
  for (HashCursor at = {0}; hash_next(whole, &at);) {
    Value *part = &parts[value_is_symbol(at.key)];
    if (!*part) *part = hash_new();
    hash_store(*part, at.key, at.value);
  }
  *hash = parts[false];
  return hash_size(whole) ? parts[true] : whole;
}

int rb_opts_exception_p(VALUE options, int fallback) {
  VALUE given;
  if (!rb_get_kwargs(options, &(ID){id_from_symbol(SYM("exception"))}, 0, 1, &given)) return fallback;
  if (given != VALUE_TRUE && given != VALUE_FALSE)
    raise_error(classes.argument_error, "expected true or false as exception: %s", inspect_text(given));
  return given == VALUE_TRUE;
}
