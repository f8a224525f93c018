/* IDs: see ruby/api/id.h. */
#include <ctype.h>

#include "capi/capi.h"

enum { ASCII_LIMIT = 128 };

Symbol symbol_from_character(ID character) {
  static Symbol symbols[ASCII_LIMIT];
  if (character == 0 || character >= ASCII_LIMIT) return NO_SYMBOL;
  if (!symbols[character].id) symbols[character] = symbol_intern(&(char){(char)character}, 1, ENCODING_US_ASCII);
  return symbols[character];
}

static bool is_punctuation(unsigned char character) {
  return character < ASCII_LIMIT && ispunct(character) && character != '_';
}

ID id_from_symbol(Symbol symbol) {
  symbol_keep(symbol);
  bool is_character = symbol_size(symbol) == 1 && is_punctuation((unsigned char)symbol_text(symbol)[0]);
  return is_character ? (ID)symbol_text(symbol)[0] : value_from_symbol(symbol);
}

ID rb_intern2(const char *name, long size) { return id_from_symbol(symbol_intern(name, (size_t)size, ENCODING_UTF_8)); }
ID rb_intern(const char *name) { return rb_intern2(name, (long)strlen(name)); }
VALUE rb_id2sym(ID id) { return value_from_symbol(symbol_from_id(id)); }

ID rb_sym2id(VALUE symbol) {
  if (!value_is_symbol(symbol))
    raise_error(classes.type_error, "wrong argument type %s (expected symbol)", described_text(symbol));
  return id_from_symbol(symbol_value(symbol));
}
