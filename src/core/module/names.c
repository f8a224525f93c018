/* Which names a program may give to variables and constants through reflection. */
#include <ctype.h>

#include "core/module/module.h"

static bool is_identifier(const char *text, size_t size) {
  if (size == 0 || isdigit((unsigned char)text[0])) return false;
  for (size_t i = 0; i < size; i++) {
    unsigned char byte = (unsigned char)text[i];
    if (isascii(byte) && !isalnum(byte) && byte != '_') return false;
  }
  return true;
}

bool name_is_variable(Symbol name, const char *sigil) {
  size_t skipped = strlen(sigil);
  return strncmp(symbol_text(name), sigil, skipped) == 0 &&
         is_identifier(symbol_text(name) + skipped, symbol_size(name) - skipped);
}

bool name_is_constant(Symbol name) {
  const char *text = symbol_text(name);
  if (!is_identifier(text, symbol_size(name))) return false;
  if (isascii((unsigned char)text[0])) return isupper((unsigned char)text[0]);
  Value first = call0(string_from_symbol(name), SYM("chr"));
  return !values_equal(first, call0(first, SYM("downcase")));
}
