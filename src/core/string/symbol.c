/* Symbol. Most of its methods are String's, applied to its name. */
#include "base/bytes.h"
#include "core/string/string.h"

static Value procs; /* A Hash from each Symbol to its Proc. */

static Value to_s(Value self) { return string_from_symbol(symbol_value(self)); }
static Value symbol_of(Value string) { return string_to_symbol_value(string); }

static bool is_name_byte(char byte) {
  return (byte & 0x80) || byte == '_' || ascii_is_alpha(byte) || ascii_is_digit(byte);
}

/* Where the identifier at `text` ends; NULL if none is there. */
static const char *skip_identifier(const char *text) {
  if (!is_name_byte(*text) || ascii_is_digit(*text)) return NULL;
  while (is_name_byte(*text)) text++;
  return text;
}

static bool is_identifier(const char *text) {
  const char *end = skip_identifier(text);
  return end && !*end;
}

static bool is_global_name(const char *text) {
  if (text[0] && !text[1] && strchr("~*$?!@/\\;,.=:<>\"&`'+0", text[0])) return true;
  if (text[0] == '-') return is_name_byte(text[1]) && !text[2];
  if (text[0] != '0' && ascii_is_digit(text[0])) return !text[strspn(text, "0123456789")];
  return is_identifier(text);
}

static bool is_operator(const char *text) {
  static const char names[][4] = {"+",  "-", "*",  "/",   "%", "**", "+@", "-@", "~",   "!",  "&",  "|",  "^",   "<<",
                                  ">>", "<", "<=", "<=>", ">", ">=", "==", "!=", "===", "=~", "!~", "[]", "[]=", "`"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (strcmp(text, names[i]) == 0) return true;
  return false;
}

static bool is_literal_name(const char *text) {
  if (text[0] == '$') return is_global_name(text + 1);
  if (text[0] == '@') return is_identifier(text + (text[1] == '@' ? 2 : 1));
  const char *end = skip_identifier(text);
  return end ? !end[0] || (strchr("?!=", end[0]) && !end[1]) : is_operator(text);
}

static bool is_printable(Value name) {
  if (!encoding_is_ascii_compatible(string_encoding(name)) || string_is_broken(name)) return false;
  for (int64_t at = 0; at < string_bytesize(name); at += string_character_size(name, at)) {
    uint32_t code = string_peek(name, at).code;
    if (!ascii_is_printable(code) && !is_shown_as_itself(string_encoding(name), code)) return false;
  }
  return true;
}

bool name_is_bare_symbol(Value name) { return is_printable(name) && is_literal_name(string_bytes(name)); }

Value symbol_inspect(Symbol symbol) {
  Value name = string_from_symbol(symbol);
  if (!name_is_bare_symbol(name)) name = string_inspect(name);
  Value text = string_new(":", 1, string_encoding(name));
  string_append(text, name);
  return text;
}

static Value inspect(Value self) { return symbol_inspect(symbol_value(self)); }
static Value chilled_text(Value self) {
  Value text = to_s(self);
  value_header(text)->flags |= FLAG_CHILLED | STRING_FROM_SYMBOL;
  return text;
}

static bool is_name_of(Value string, Symbol symbol) {
  SymbolName name = symbol_name(symbol);
  return string_encoding(string) == name.encoding && string_bytesize(string) == name.size &&
         bytes_equal(string_bytes(string), name.text, name.size);
}

/* They are kept by id, and an id may since have gone to another Symbol. */
Value symbol_frozen_name(Symbol symbol) {
  static Value names;
  if (UNLIKELY(!names)) {
    heap_add_root(&names);
    names = array_new();
  }
  Value string = array_at(names, symbol.id);
  if (LIKELY(!value_is_nil(string) && is_name_of(string, symbol))) return string;
  string = string_deduplicated(string_from_symbol(symbol));
  if (symbol.id >= array_size(names)) array_resize(names, symbol.id + 1);
  array_put(names, symbol.id, string);
  return string;
}

static Value name(Value self) { return symbol_frozen_name(symbol_value(self)); }
static Value to_sym(Value self) { return self; }
static Value equal(Value self, Value other) { return value_from_bool(self == other); }
static bool is_ascii(Value self) { return symbol_encoding(symbol_value(self)) == ENCODING_US_ASCII; }
static Value length(Value self) {
  return value_from_int(is_ascii(self) ? (int64_t)symbol_size(symbol_value(self)) : string_length(to_s(self)));
}
static Value is_empty(Value self) { return value_from_bool(symbol_size(symbol_value(self)) == 0); }
static Value encoding(Value self) { return encoding_object(symbol_encoding(symbol_value(self))); }
static Value successor(Value self) { return symbol_of(string_successor(to_s(self))); }

static Value to_proc(Value self) {
  Value proc = hash_lookup(procs, self);
  if (proc != VALUE_UNDEF) return proc;
  proc = proc_from_block((Block){self}, true);
  hash_store(procs, self, proc);
  return proc;
}

static int symbol_compare(Symbol a, Symbol b) {
  if (symbol_equal(a, b)) return 0;
  SymbolName left = symbol_name(a), right = symbol_name(b);
  int64_t order = memcmp(left.text, right.text, min_int(left.size, right.size));
  if (!order) order = (int64_t)left.size - right.size;
  if (!order && left.size) order = left.encoding - right.encoding;
  return (order > 0) - (order < 0);
}

static Value compare(Value self, Value other) {
  return value_is_symbol(other) ? value_from_int(symbol_compare(symbol_value(self), symbol_value(other))) : VALUE_NIL;
}

static Value casecmp(Value self, Value other) {
  return value_is_symbol(other) ? string_casecmp(to_s(self), to_s(other)) : VALUE_NIL;
}

static Value casecmp_equal(Value self, Value other) {
  return value_is_symbol(other) ? string_casecmp_equal(to_s(self), to_s(other)) : VALUE_NIL;
}

static Value edited(Edit edit, Value self, Args args) { return symbol_of(edit(to_s(self), args)); }
static Value upcase(Value self, Args args, UNUSED Block block) { return edited(string_upcased, self, args); }
static Value downcase(Value self, Args args, UNUSED Block block) { return edited(string_downcased, self, args); }
static Value capitalize(Value self, Args args, UNUSED Block block) { return edited(string_capitalized, self, args); }
static Value swapcase(Value self, Args args, UNUSED Block block) { return edited(string_swapcased, self, args); }
static Value element(Value self, Args args, Block block) { return string_element(to_s(self), args, block); }
static Value start_with(Value self, Args args, Block block) { return string_start_with(to_s(self), args, block); }
static Value end_with(Value self, Args args, Block block) { return string_end_with(to_s(self), args, block); }

static Value all_symbols(UNUSED Value self) {
  Value all = array_with_capacity(symbol_count());
  for (uint32_t id = 1; id <= symbol_count(); id++)
    if (symbol_exists(id)) array_push(all, value_from_symbol((Symbol){id}));
  return all;
}

static const MethodDef methods[] = {
    {"to_s", .fn0 = chilled_text, .effects = EFFECTS_LEAF},
    {"id2name", .fn0 = chilled_text, .effects = EFFECTS_LEAF},
    {"name", .fn0 = name},
    {"inspect", .fn0 = inspect},
    {"to_sym", .fn0 = to_sym, .effects = EFFECTS_LEAF},
    {"intern", .fn0 = to_sym, .effects = EFFECTS_LEAF},
    {"to_proc", .fn0 = to_proc},
    {"==", .fn1 = equal, .effects = EFFECTS_LEAF},
    {"===", .fn1 = equal, .effects = EFFECTS_LEAF},
    {"<=>", .fn1 = compare, .effects = EFFECTS_LEAF},
    {"casecmp", .fn1 = casecmp},
    {"casecmp?", .fn1 = casecmp_equal},
    {"length", .fn0 = length, .effects = EFFECTS_LEAF},
    {"size", .fn0 = length, .effects = EFFECTS_LEAF},
    {"empty?", .fn0 = is_empty, .effects = EFFECTS_LEAF},
    {"encoding", .fn0 = encoding, .effects = EFFECTS_LEAF},
    {"succ", .fn0 = successor},
    {"next", .fn0 = successor},
    {"upcase", .fn = upcase, .max = ARITY_UNLIMITED},
    {"downcase", .fn = downcase, .max = ARITY_UNLIMITED},
    {"capitalize", .fn = capitalize, .max = ARITY_UNLIMITED},
    {"swapcase", .fn = swapcase, .max = ARITY_UNLIMITED},
    {"[]", .fn = element, .min = 1, .max = 2},
    {"slice", .fn = element, .min = 1, .max = 2},
    {"start_with?", .fn = start_with, .max = ARITY_UNLIMITED},
    {"end_with?", .fn = end_with, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"all_symbols", .fn0 = all_symbols},
    {0},
};

void symbol_class_init(void) {
  heap_add_root(&procs);
  procs = hash_new();
  forbid_instances(classes.symbol);
  class_include(classes.symbol, classes.comparable);
  define_methods(classes.symbol, methods);
  define_singleton_methods(classes.symbol, singleton_methods);
}
