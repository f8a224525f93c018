/* Marshal.load. An object is numbered as soon as it exists, so that its contents may link back to it. It is
 * "finished" once they, its variables and its modules are in place: only then is it frozen or shown to the proc. */
#include "core/kernel/kernel.h"
#include "core/marshal/marshal.h"
#include "core/numeric/complex.h"
#include "core/regexp/regexp.h"
#include "core/string/string.h"
#include "core/struct/record.h"
#include "object/range.h"

typedef struct {
  Wire wire;
  Value symbols, objects; /* By number. One that cannot be made until it is read is nil or RESERVED. */
  Value finished;         /* Whether a link to each is shown to the proc: one to what a hook made never is. */
  Value proc;
  bool freeze;
} Loader;

/* What came before an object's own tag. */
typedef struct {
  bool has_variables; /* Cleared once they have been read. */
  bool by_identity;
  Class *subclass;
  Value modules;  /* An Array, or nil. */
  int64_t number; /* The object's, once it has one. */
} Prefix;

/* Any real value may come from a `_load`, so this stands for none. */
#define RESERVED VALUE_UNDEF
enum { MOST_ROOM_ON_TRUST = 256 };

static Value get_value(Loader *l);

static Value number_object(Loader *l, Prefix *prefix, Value object) {
  prefix->number = array_size(l->objects);
  array_push(l->objects, object);
  return object;
}

static Value show_to_proc(Loader *l, Value value) {
  return value_is_nil(l->proc) ? value : call1(l->proc, SYM("call"), value);
}

/* Variables */

static Symbol get_name(Loader *l);

static EncodingId encoding_from(Symbol name, Value value) {
  if (symbol_equal(name, SYM("E"))) return value_is_truthy(value) ? ENCODING_UTF_8 : ENCODING_US_ASCII;
  Value text = value_to_str(value);
  EncodingId encoding = ENCODING_BINARY;
  if (!encoding_find(string_bytes(text), string_bytesize(text), &encoding))
    raise_error(classes.argument_error, "encoding \"%s\" is not registered", string_bytes(text));
  return encoding;
}

static void restore_variable(Value object, Value text, Symbol name, Value value) {
  if (symbol_equal(name, SYM("E")) || symbol_equal(name, SYM("encoding"))) {
    if (!value_is_string(text)) raise_error(classes.argument_error, "%s is not enc_capable", class_text(object));
    check_not_frozen(text);
    string_set_encoding(text, encoding_from(name, value));
  } else if (symbol_equal(name, SYM("K"))) {
    if (!value_is_hash(object))
      raise_error(classes.argument_error, "ruby2_keywords flag is given but %s is not a Hash", class_text(object));
    value_header(object)->flags |= HASH_RUBY2_KEYWORDS;
  } else if (value_is_module(object)) {
    raise_error(classes.type_error, "can't override instance variable of %s '%s'",
                value_is_class(object) ? "class" : "module", string_bytes(class_display_name(as_class(object))));
  } else {
    marshal_restore(object, name, value);
  }
}

/* An encoding among them is given to `text`, and the rest to `object`. */
static void get_variables(Loader *l, Value object, Value text) {
  for (int64_t count = wire_get_count(&l->wire); count > 0; count--) {
    Symbol name = get_name(l);
    restore_variable(object, text, name, get_value(l));
  }
}

static void get_promised_variables(Loader *l, Prefix *prefix, Value object, Value text) {
  if (prefix->has_variables) get_variables(l, object, text);
  prefix->has_variables = false;
}

/* Symbols and classes */

static Value get_new_symbol(Loader *l, bool has_variables) {
  int64_t number = array_size(l->symbols);
  Value text = wire_get_bytes(&l->wire);
  array_push(l->symbols, VALUE_NIL);
  if (has_variables) get_variables(l, text, text);
  if (string_is_broken(text))
    raise_error(classes.argument_error, "invalid byte sequence in %s: %s", encoding_name(string_encoding(text)),
                inspect_text(text));
  array_put(l->symbols, number, string_to_symbol_value(text));
  return array_at(l->symbols, number);
}

static Value get_linked_symbol(Loader *l, bool has_variables) {
  if (has_variables) raise_malformed("symlink with encoding");
  Value symbol = array_at(l->symbols, wire_get_number(&l->wire));
  if (value_is_nil(symbol)) raise_error(classes.argument_error, "bad symbol");
  return symbol;
}

static Symbol get_name(Loader *l) {
  check_stack();
  int tag = wire_get_byte(&l->wire);
  bool has_variables = tag == TAG_VARIABLES;
  if (has_variables) tag = wire_get_byte(&l->wire);
  if (tag != TAG_SYMBOL && tag != TAG_SYMBOL_LINK)
    raise_error(classes.argument_error, "dump format error for symbol(0x%x)", tag);
  return symbol_value(tag == TAG_SYMBOL ? get_new_symbol(l, has_variables) : get_linked_symbol(l, has_variables));
}

/* `tag` says which kind it must be. */
static Class *checked_module(Value path, Tag tag) {
  Class *module = module_at_path(path);
  if (tag != TAG_CLASS_OR_MODULE && class_is_module(module) != (tag == TAG_MODULE))
    raise_error(classes.argument_error, "%s does not refer to %s", string_bytes(path),
                tag == TAG_MODULE ? "module" : "class");
  return module;
}

static Class *get_class(Loader *l) { return checked_module(string_from_symbol(get_name(l)), TAG_CLASS); }

static Value get_module(Loader *l, Prefix *prefix, Tag tag) {
  Value path = wire_get_bytes(&l->wire);
  number_object(l, prefix, RESERVED);
  get_promised_variables(l, prefix, path, path);
  Value module = (Value)checked_module(path, tag), misplaced = marshal_variables(path);
  if (array_size(misplaced)) restore_variable(module, VALUE_NIL, symbol_value(array_at(misplaced, 0)), VALUE_NIL);
  return module;
}

static void extend(Value object, Prefix *prefix) {
  while (!value_is_nil(prefix->modules) && array_size(prefix->modules)) {
    check_not_frozen(object);
    if (value_is_module(object)) raise_malformed("extended class");
    class_include(singleton_class_of(object), as_class(array_pop(prefix->modules)));
  }
}

/* Core types */

static Value allocate_kind_of(Loader *l, Prefix *prefix, Class *implied) {
  Class *class = prefix->subclass ? prefix->subclass : implied;
  if (!class_inherits(class, implied)) raise_malformed("user class");
  prefix->subclass = NULL;
  return number_object(l, prefix, allocate_instance(class));
}

static Value get_string(Loader *l, Prefix *prefix) {
  Value bytes = wire_get_bytes(&l->wire);
  if (!prefix->subclass) return number_object(l, prefix, bytes);
  Value string = allocate_kind_of(l, prefix, classes.string);
  string_replace(string, bytes);
  return string;
}

static Value get_regexp(Loader *l, Prefix *prefix) {
  Value source = wire_get_bytes(&l->wire);
  int options = wire_get_byte(&l->wire);
  Value regexp = allocate_kind_of(l, prefix, classes.regexp);
  get_promised_variables(l, prefix, regexp, source);
  regexp_initialize_as_written(regexp, source, options);
  return regexp;
}

static Value get_array(Loader *l, Prefix *prefix) {
  int64_t count = wire_get_count(&l->wire);
  Value array = prefix->subclass ? allocate_kind_of(l, prefix, classes.array)
                                 : number_object(l, prefix, array_with_capacity(min_int(count, MOST_ROOM_ON_TRUST)));
  for (; count > 0; count--) array_push(array, get_value(l));
  return array;
}

static Value get_hash(Loader *l, Prefix *prefix, bool has_default) {
  int64_t count = wire_get_count(&l->wire);
  Value hash = allocate_kind_of(l, prefix, classes.hash);
  if (prefix->by_identity) hash_replace_entries(hash, hash_new_by_identity());
  prefix->by_identity = false;
  hash_reserve(hash, min_int(count, MOST_ROOM_ON_TRUST));
  for (; count > 0; count--) {
    Value key = get_value(l);
    hash_store(hash, key, get_value(l));
  }
  if (!has_default) return hash;
  Value fallback = get_value(l);
  value_header(hash)->flags &= ~HASH_HAS_DEFAULT_PROC;
  value_store(as_hash(hash), &as_hash(hash)->fallback, fallback);
  return hash;
}

static Value get_record(Loader *l, Prefix *prefix) {
  Class *class = get_class(l);
  Value members = marshal_members(class), path = class_display_name(class);
  if (value_is_nil(members)) raise_error(classes.type_error, "class %s not a struct", string_bytes(path));
  if (wire_get_count(&l->wire) != array_size(members))
    raise_error(classes.type_error, "struct %s not compatible (struct size differs)", string_bytes(path));
  Value record = number_object(l, prefix, allocate_instance(class));
  for (int64_t i = 0; i < array_size(members); i++) {
    Symbol name = get_name(l), expected = symbol_value(array_at(members, i));
    if (!symbol_equal(name, expected))
      raise_error(classes.type_error, "struct %s not compatible (:%s for :%s)", string_bytes(path), symbol_text(name),
                  symbol_text(expected));
    record_put(record, i, get_value(l));
  }
  return record;
}

static void check_range(Range *range) {
  range->excludes_end = value_from_bool(value_is_truthy(range->excludes_end));
  range_new(range->begin, range->end, false);
}

static Value number_from_parts(const Class *class, Value a, Value b) {
  if (class == rational_class && value_is_integer(a) && value_is_integer(b)) return rational_new(a, b);
  if (class == complex_class && value_can_be_part(a) && value_can_be_part(b)) return complex_new(a, b);
  raise_error(classes.type_error, "%s", class == rational_class ? "not an integer" : "not a real");
}

/* Ruby 1.8 dumped these as plain objects. */
static Value get_old_number(Loader *l, Prefix *prefix, const Class *class) {
  number_object(l, prefix, RESERVED);
  Value parts = plain_object_allocate(classes.object);
  get_variables(l, parts, VALUE_NIL);
  bool is_rational = class == rational_class;
  return number_from_parts(class, variable_get(parts, is_rational ? SYM("@numerator") : SYM("@real")),
                           variable_get(parts, is_rational ? SYM("@denominator") : SYM("@image")));
}

static Value get_object(Loader *l, Prefix *prefix) {
  Class *class = get_class(l);
  if (class == rational_class || class == complex_class) return get_old_number(l, prefix, class);
  Value object = number_object(l, prefix, marshal_blank_object(class));
  get_variables(l, object, VALUE_NIL);
  if (value_is_range(object)) check_range(as_range(object));
  return object;
}

/* Hooks */

static Value get_pair_of_numbers(Loader *l, Prefix *prefix, const Class *class) {
  number_object(l, prefix, RESERVED);
  Value pair = get_value(l);
  const char *kind = class == rational_class ? "rational" : "complex";
  if (!value_is_array(pair))
    raise_error(classes.type_error, "wrong argument type %s (expected Array)", described_text(pair));
  if (array_size(pair) != 2)
    raise_error(classes.argument_error, "marshaled %s must have an array whose length is 2 but %d", kind,
                (int)array_size(pair));
  return number_from_parts(class, array_at(pair, 0), array_at(pair, 1));
}

static void send_data(Loader *l, Value object, Symbol hook) {
  if (!responds_to(object, hook, true))
    raise_error(classes.type_error, "instance of %s needs to have method '%s'", class_text(object), symbol_text(hook));
  call1(object, hook, get_value(l));
}

static Value get_user_value(Loader *l, Prefix *prefix) {
  Class *class = get_class(l);
  if (class == rational_class || class == complex_class) return get_pair_of_numbers(l, prefix, class);
  Value object = number_object(l, prefix, allocate_instance(class));
  extend(object, prefix);
  send_data(l, object, SYM("marshal_load"));
  return object;
}

static Value get_user_data(Loader *l, Prefix *prefix) {
  Value object = number_object(l, prefix, allocate_instance(get_class(l)));
  if (!value_has_type(object, TYPE_DATA)) raise_error(classes.argument_error, "dump format error");
  send_data(l, object, SYM("_load_data"));
  return object;
}

/* CRuby dumps the message of a NameError as an object of a class that no program can name. Here it is a String. */
static Value get_user_bytes(Loader *l, Prefix *prefix) {
  Symbol path = get_name(l);
  Class *class =
      symbol_equal(path, SYM("NameError::message")) ? NULL : checked_module(string_from_symbol(path), TAG_CLASS);
  if (class && !responds_to((Value) class, SYM("_load"), true))
    raise_error(classes.type_error, "class %s needs to have method '_load'", symbol_text(path));
  Value bytes = wire_get_bytes(&l->wire);
  get_promised_variables(l, prefix, bytes, bytes);
  return number_object(l, prefix, class ? call1((Value) class, SYM("_load"), bytes) : bytes);
}

/* Any value */

static Value get_contents(Loader *l, Prefix *prefix, int tag) {
  switch (tag) {
  case TAG_BIGNUM: return number_object(l, prefix, wire_get_bignum(&l->wire));
  case TAG_FLOAT: return number_object(l, prefix, value_from_double(wire_get_float(&l->wire)));
  case TAG_STRING: return get_string(l, prefix);
  case TAG_REGEXP: return get_regexp(l, prefix);
  case TAG_ARRAY: return get_array(l, prefix);
  case TAG_HASH:
  case TAG_HASH_DEFAULT: return get_hash(l, prefix, tag == TAG_HASH_DEFAULT);
  case TAG_CLASS:
  case TAG_MODULE:
  case TAG_CLASS_OR_MODULE: return get_module(l, prefix, tag);
  case TAG_OBJECT: return get_object(l, prefix);
  case TAG_STRUCT: return get_record(l, prefix);
  case TAG_USER_VALUE: return get_user_value(l, prefix);
  case TAG_USER_BYTES: return get_user_bytes(l, prefix);
  case TAG_USER_DATA: return get_user_data(l, prefix);
  default: raise_error(classes.argument_error, "dump format error(0x%x)", tag);
  }
}

static bool is_born_frozen(Value object, int tag) {
  return tag == TAG_STRUCT ? value_is_kind_of(object, data_class)
                           : tag == TAG_OBJECT && real_class_of(object) == classes.range;
}

static Value frozen(Value object) {
  if (value_is_string(object) && string_is_plain(object)) return string_deduplicated(object);
  return value_is_module(object) ? object : object_freeze(object);
}

static Value get_new_object(Loader *l, Prefix *prefix, int tag) {
  Value object = get_contents(l, prefix, tag);
  if (prefix->subclass || prefix->by_identity) raise_malformed("user class");
  get_promised_variables(l, prefix, object, object);
  extend(object, prefix);
  if (l->freeze || is_born_frozen(object, tag)) object = frozen(object);
  array_put(l->objects, prefix->number, object);
  if (value_is_nil(l->proc)) return object;
  array_resize(l->finished, array_size(l->objects));
  array_put(l->finished, prefix->number, value_from_bool(tag != TAG_USER_VALUE && tag != TAG_USER_BYTES));
  return show_to_proc(l, object);
}

static Value get_linked_object(Loader *l) {
  int64_t number = wire_get_number(&l->wire);
  if (number < 0 || number >= array_size(l->objects) || array_at(l->objects, number) == RESERVED)
    raise_malformed("unlinked");
  Value object = array_at(l->objects, number);
  return array_at(l->finished, number) == VALUE_TRUE ? show_to_proc(l, object) : object;
}

/* Returns the tag after it. */
static int get_prefix(Loader *l, Prefix *prefix, int tag) {
  prefix->has_variables = tag == TAG_VARIABLES;
  if (prefix->has_variables) tag = wire_get_byte(&l->wire);
  for (; tag == TAG_EXTENDED; tag = wire_get_byte(&l->wire)) {
    if (value_is_nil(prefix->modules)) prefix->modules = array_new();
    array_push(prefix->modules, (Value)checked_module(string_from_symbol(get_name(l)), TAG_MODULE));
  }
  for (; tag == TAG_SUBCLASS; tag = wire_get_byte(&l->wire)) {
    Class *class = get_class(l);
    if (class == classes.hash)
      prefix->by_identity = true;
    else
      prefix->subclass = class;
  }
  return tag;
}

static Value get_prefixed(Loader *l, int first_tag) {
  Prefix prefix = {.modules = VALUE_NIL};
  int tag = get_prefix(l, &prefix, first_tag);
  bool is_bare = !prefix.subclass && !prefix.by_identity && value_is_nil(prefix.modules);
  if (is_bare && tag == TAG_SYMBOL) return show_to_proc(l, get_new_symbol(l, prefix.has_variables));
  if (is_bare && tag == TAG_SYMBOL_LINK) return get_linked_symbol(l, prefix.has_variables);
  return get_new_object(l, &prefix, tag);
}

static Value get_value(Loader *l) {
  check_stack();
  int tag = wire_get_byte(&l->wire);
  switch (tag) {
  case TAG_NIL: return show_to_proc(l, VALUE_NIL);
  case TAG_TRUE: return show_to_proc(l, VALUE_TRUE);
  case TAG_FALSE: return show_to_proc(l, VALUE_FALSE);
  case TAG_FIXNUM: return show_to_proc(l, value_from_int(wire_get_number(&l->wire)));
  case TAG_LINK: return get_linked_object(l);
  default: return get_prefixed(l, tag);
  }
}

static void check_version(Wire *wire) {
  int major = wire_get_byte(wire), minor = wire_get_byte(wire);
  if (major == MARSHAL_MAJOR && minor <= MARSHAL_MINOR) return;
  raise_error(classes.type_error,
              "incompatible marshal file format (can't be read)\n\tformat version %d.%d required; %d.%d given",
              MARSHAL_MAJOR, MARSHAL_MINOR, major, minor);
}

Value marshal_load(Value source, Value proc, bool freeze) {
  Loader loader = {{source, 0}, array_new(), array_new(), array_new(), proc, freeze};
  check_version(&loader.wire);
  return get_value(&loader);
}
