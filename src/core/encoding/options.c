/* The options that String#encode, Encoding::Converter.new and IO share. */
#include "core/encoding/converter.h"
#include "core/string/string.h"

static Value option(Value hash, Symbol name) {
  Value value = hash_lookup(hash, value_from_symbol(name));
  return value == VALUE_UNDEF ? VALUE_NIL : value;
}

static bool says_replace(Value value, const char *what) {
  if (value == value_from_symbol(SYM("replace"))) return true;
  if (!value_is_nil(value)) raise_error(classes.argument_error, "unknown value for %s", what);
  return false;
}

static NORETURN void raise_unexpected(const char *name, Value value) {
  if (!value_is_symbol(value)) raise_error(classes.argument_error, "unexpected value for %s option", name);
  raise_error(classes.argument_error, "unexpected value for %s option: %s", name, symbol_text(symbol_value(value)));
}

static uint32_t xml_flags(Value value) {
  if (value == value_from_symbol(SYM("text"))) return CONVERT_XML_TEXT | CONVERT_UNDEF_HEX_CHARREF;
  if (value == value_from_symbol(SYM("attr")))
    return CONVERT_XML_ATTR_CONTENT | CONVERT_XML_ATTR_QUOTE | CONVERT_UNDEF_HEX_CHARREF;
  if (!value_is_nil(value)) raise_unexpected("xml", value);
  return 0;
}

/* `newline: :crlf` is `crlf_newline: true`, and overrides any such option. */
static uint32_t newline_flags(Value hash) {
  Value choice = option(hash, SYM("newline"));
  uint32_t flags = 0;
  for (const Decorator *decorator = decorators; decorator->flag; decorator++) {
    if (!(decorator->flag & CONVERT_NEWLINES)) continue;
    Symbol short_name = symbol_intern(decorator->name, strcspn(decorator->name, "_"), ENCODING_US_ASCII);
    if (choice == value_from_symbol(short_name)) return decorator->flag;
    if (value_is_truthy(option(hash, symbol_from_text(decorator->name)))) flags |= decorator->flag;
  }
  if (!value_is_nil(choice)) raise_unexpected("newline", choice);
  return flags;
}

Value checked_replacement(Value text) {
  text = value_to_str(text);
  if (string_is_broken(text))
    raise_error(classes.argument_error, "replacement string is broken: %s as %s", string_bytes(string_dump(text)),
                encoding_name(string_encoding(text)));
  return string_frozen(text);
}

ConversionOptions conversion_options(Value hash) {
  ConversionOptions options = {0};
  if (value_is_nil(hash)) return options;
  if (says_replace(option(hash, SYM("invalid")), "invalid byte sequence")) options.flags |= CONVERT_INVALID_REPLACE;
  if (says_replace(option(hash, SYM("undef")), "undefined character")) options.flags |= CONVERT_UNDEF_REPLACE;
  Value replacement = option(hash, SYM("replace"));
  if (!value_is_nil(replacement) && !options.flags) options.flags = CONVERT_UNDEF_REPLACE;
  options.flags |= xml_flags(option(hash, SYM("xml"))) | newline_flags(hash);
  if (!value_is_nil(replacement)) options.replacement = checked_replacement(replacement);
  Value fallback = option(hash, SYM("fallback"));
  if (value_is_nil(fallback)) return options;
  Value table = convert_if_possible(fallback, TYPE_HASH, "Hash", SYM("to_hash"));
  if (!value_is_nil(table)) fallback = table;
  if (responds_to(fallback, SYM("[]"), false)) options.fallback = fallback;
  return options;
}
