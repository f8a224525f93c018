/* Chilled strings: those that a later Ruby will freeze. The first change to one warns, and makes it ordinary.
 * A locked string is chilled too, since every change already asks about that. */
#include "core/kernel/kernel.h"
#include "core/string/string.h"

void string_thaw(Value string) {
  Header *header = value_header(string);
  if (header->flags & STRING_LOCKED) raise_error(classes.runtime_error, "can't modify string; temporarily locked");
  bool is_from_symbol = header->flags & STRING_FROM_SYMBOL;
  header->flags &= ~(FLAG_CHILLED | STRING_FROM_SYMBOL);
  if (is_from_symbol)
    warn_deprecated("string returned by :%s.to_s will be frozen in the future", string_bytes(string));
  else
    warn_deprecated(
        "literal string will be frozen in the future (run with --debug-frozen-string-literal for more information)");
}

void string_lock(Value string) {
  if (value_header(string)->flags & STRING_LOCKED)
    raise_error(classes.runtime_error, "temporal locking already locked string");
  check_not_frozen(string);
  value_header(string)->flags |= FLAG_CHILLED | STRING_LOCKED;
}

void string_unlock(Value string) { value_header(string)->flags &= ~(FLAG_CHILLED | STRING_LOCKED); }
