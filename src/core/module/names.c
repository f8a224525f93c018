/* Which names a program may give to variables and constants through reflection. */
#include "base/ascii.h"
#include "core/module/module.h"

static bool is_identifier(const char *text, size_t size) {
  if (size == 0 || ascii_is_digit(text[0])) return false;
  for (size_t i = 0; i < size; i++) {
    unsigned char byte = (unsigned char)text[i];
    if (byte < 0x80 && !ascii_is_alpha(byte) && !ascii_is_digit(byte) && byte != '_') return false;
  }
  return true;
}

bool name_is_variable(Symbol name, const char *sigil) {
  SymbolName whole = symbol_name(name);
  size_t skipped = 0;
  while (sigil[skipped] && whole.text[skipped] == sigil[skipped]) skipped++;
  return !sigil[skipped] && is_identifier(whole.text + skipped, whole.size - skipped);
}

bool name_is_constant(Symbol name) {
  const char *text = symbol_text(name);
  if (!is_identifier(text, symbol_size(name))) return false;
  if (!(text[0] & 0x80)) return ascii_is_upper(text[0]);
  Value first = call0(string_from_symbol(name), SYM("chr"));
  return !values_equal(first, call0(first, SYM("downcase")));
}

bool name_is_constant_path(Value text) {
  const char *part = string_bytes(text);
  if (strlen(part) != (size_t)string_bytesize(text) || string_is_broken(text)) return false;
  if (strncmp(part, "::", 2) == 0) part += 2;
  for (;;) {
    const char *end = strstr(part, "::");
    if (!name_is_constant(symbol_intern(part, end ? (size_t)(end - part) : strlen(part), string_encoding(text))))
      return false;
    if (!end) return true;
    part = end + 2;
  }
}

/* The error's `name` is the String, if that is what was given. */
Symbol value_to_variable_name(Value object, Value value, const char *sigil) {
  Symbol name = value_to_name(value);
  if (name_is_variable(name, sigil)) return name;
  Value error =
      exception_new(classes.name_error, string_printf("'%s' is not allowed as %s variable name", symbol_text(name),
                                                      sigil[1] ? "a class" : "an instance"));
  variable_set(error, SYM("name"), value_is_string(value) ? value : value_from_symbol(name));
  variable_set(error, SYM("receiver"), object);
  raise_exception(error);
}
