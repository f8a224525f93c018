/* Encoding: one frozen object for each row of object/encoding.c, and the defaults. */
#include <langinfo.h>
#include <locale.h>
#include <strings.h>

#include "core/encoding/converter.h"
#include "core/kernel/kernel.h"
#include "core/regexp/regexp.h"
#include "core/string/string.h"

enum { MAX_ENCODING_NAME = 63 };

typedef struct {
  Data data;
  EncodingId id;
} EncodingObject;

static const DataType encoding_type = {.name = "Encoding"};
static Value objects; /* An Array, by id. */

static char *charmap; /* The locale's own name for its encoding. */

/* Names whose meaning can change. */
static const struct {
  const char *name;
  const EncodingId *encoding;
} special_names[] = {
    {"locale", &encoding_of_locale},
    {"external", &encoding_default_external},
    {"filesystem", &encoding_default_external},
    {"internal", &encoding_default_internal},
};

static EncodingId id_of(Value object) { return ((EncodingObject *)object)->id; }
static Value ascii_name(const char *text, size_t size) {
  return string_deduplicated(string_new(text, (int64_t)size, ENCODING_US_ASCII));
}

/* nil for ENCODING_NONE. */
Value encoding_object(EncodingId encoding) { return array_at(objects, encoding); }

/* "internal" may give ENCODING_NONE. */
static bool find_by_name(Value name, EncodingId *found) {
  if (!encoding_is_ascii_compatible(string_encoding(name)))
    raise_error(classes.argument_error, "invalid encoding name (non ASCII)");
  if ((int64_t)strlen(string_bytes(name)) != string_bytesize(name))
    raise_error(classes.argument_error, "invalid encoding name (NUL byte)");
  for (size_t i = 0; i < COUNT_OF(special_names); i++) {
    if (strcasecmp(string_bytes(name), special_names[i].name) != 0) continue;
    *found = *special_names[i].encoding;
    return true;
  }
  return encoding_find(string_bytes(name), string_bytesize(name), found);
}

bool value_find_encoding(Value encoding_or_name, EncodingId *found) {
  if (!value_is_data(encoding_or_name, &encoding_type))
    return find_by_name(value_to_str(encoding_or_name), found) && *found != ENCODING_NONE;
  *found = id_of(encoding_or_name);
  return true;
}

NamedEncoding named_encoding(Value encoding_or_name) {
  if (!value_is_data(encoding_or_name, &encoding_type)) encoding_or_name = value_to_str(encoding_or_name);
  EncodingId id = 0;
  if (value_find_encoding(encoding_or_name, &id)) return (NamedEncoding){id, encoding_name(id)};
  return (NamedEncoding){ENCODING_NONE, string_bytes(string_copy(encoding_or_name))};
}

static Value find(UNUSED Value self, Value encoding_or_name) {
  if (value_is_data(encoding_or_name, &encoding_type)) return encoding_or_name;
  Value name = value_to_str(encoding_or_name);
  EncodingId found = 0;
  if (!find_by_name(name, &found))
    raise_error(classes.argument_error, "unknown encoding name - %s", string_bytes(name));
  return encoding_object(found);
}

EncodingId value_to_encoding(Value encoding_or_name) {
  Value object = find(VALUE_NIL, encoding_or_name);
  return value_is_nil(object) ? ENCODING_BINARY : id_of(object);
}

static Value name(Value self) { return ascii_name(encoding_name(id_of(self)), strlen(encoding_name(id_of(self)))); }
static Value is_dummy(Value self) { return value_from_bool(encoding_is_dummy(id_of(self))); }
static Value is_ascii_compatible(Value self) { return value_from_bool(encoding_is_ascii_compatible(id_of(self))); }

static Value names(Value self) {
  Value all = ARRAY_OF(name(self));
  for (const char *alias = encoding_aliases(id_of(self)); *alias; alias = strchr(alias, ' ') + 1)
    array_push(all, ascii_name(alias, strcspn(alias, " ")));
  for (size_t i = 0; i < COUNT_OF(special_names); i++)
    if (*special_names[i].encoding == id_of(self))
      array_push(all, ascii_name(special_names[i].name, strlen(special_names[i].name)));
  return all;
}

static Value inspect(Value self) {
  Value text = string_printf("#<Encoding:%s%s>", encoding_display_name(id_of(self)),
                             encoding_is_dummy(id_of(self)) ? " (dummy)" : "");
  string_set_encoding(text, ENCODING_US_ASCII);
  return text;
}

static Value refuse_copy(UNUSED Value self, UNUSED Args args, UNUSED Block block) {
  raise_error(classes.type_error, "can't clone Encoding");
}

static Value list(UNUSED Value self) { return array_from_values(array_items(objects), encoding_count); }

static Value name_list(UNUSED Value self) {
  Value all = array_new();
  for (int id = 0; id < encoding_count; id++) {
    Value own = names(encoding_object(id));
    array_append_values(all, array_items(own), array_size(own));
  }
  if (encoding_default_internal == ENCODING_NONE) array_push(all, ascii_name("internal", strlen("internal")));
  return all;
}

static Value aliases(UNUSED Value self) {
  Value table = hash_new();
  for (int id = 0; id < encoding_count; id++) {
    Value own = names(encoding_object(id));
    for (int64_t i = 1; i < array_size(own); i++) hash_store(table, array_at(own, i), array_at(own, 0));
  }
  return table;
}

EncodingId encoding_carried_by(Value v) {
  if (value_is_string(v)) return string_encoding(v);
  if (value_is_symbol(v)) return symbol_encoding(symbol_value(v));
  if (value_is_regexp(v)) v = call0(v, SYM("encoding"));
  return value_is_data(v, &encoding_type) ? id_of(v) : ENCODING_NONE;
}

/* Of what is not a String only the encoding is known. Beside ASCII text, CRuby answers with the second's. */
EncodingId values_common_encoding(Value a, Value b) {
  if (value_is_string(a) && value_is_string(b)) return string_common_encoding(a, b);
  EncodingId first = encoding_carried_by(a);
  EncodingId second = encoding_carried_by(b);
  if (first == ENCODING_NONE || second == ENCODING_NONE) return ENCODING_NONE;
  if (first == second || (value_is_string(b) && string_bytesize(b) == 0)) return first;
  if (!encoding_is_ascii_compatible(first) || !encoding_is_ascii_compatible(second)) return ENCODING_NONE;
  if (!value_is_string(b) && second == ENCODING_US_ASCII) return first;
  if (!value_is_string(a) && first == ENCODING_US_ASCII) return second;
  Value string = value_is_string(a) ? a : b;
  return value_is_string(string) && string_is_ascii(string) ? second : ENCODING_NONE;
}

static Value compatible(UNUSED Value self, Value a, Value b) { return encoding_object(values_common_encoding(a, b)); }
static Value default_external(UNUSED Value self) { return encoding_object(encoding_default_external); }
static Value default_internal(UNUSED Value self) { return encoding_object(encoding_default_internal); }
static Value locale_charmap(UNUSED Value self) {
  return string_new(charmap, (int64_t)strlen(charmap), ENCODING_US_ASCII);
}

static Value set_default_external(UNUSED Value self, Value encoding) {
  if (value_is_nil(encoding)) raise_error(classes.argument_error, "default external can not be nil");
  if (warnings_are_verbose()) warn("setting Encoding.default_external");
  encoding_default_external = value_to_encoding(encoding);
  return encoding;
}

static Value set_default_internal(UNUSED Value self, Value encoding) {
  if (warnings_are_verbose()) warn("setting Encoding.default_internal");
  encoding_default_internal = value_is_nil(encoding) ? ENCODING_NONE : value_to_encoding(encoding);
  return encoding;
}

static const MethodDef methods[] = {
    {"name", .fn0 = name},
    {"to_s", .fn0 = name},
    {"names", .fn0 = names},
    {"inspect", .fn0 = inspect},
    {"dummy?", .fn0 = is_dummy},
    {"ascii_compatible?", .fn0 = is_ascii_compatible},
    {"clone", .fn = refuse_copy, .max = 1},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"find", .fn1 = find},
    {"list", .fn0 = list},
    {"name_list", .fn0 = name_list},
    {"aliases", .fn0 = aliases},
    {"compatible?", .fn2 = compatible},
    {"default_external", .fn0 = default_external},
    {"default_external=", .fn1 = set_default_external},
    {"default_internal", .fn0 = default_internal},
    {"default_internal=", .fn1 = set_default_internal},
    {"locale_charmap", .fn0 = locale_charmap},
    {0},
};

static char upcased(char c) { return ascii_is_lower(c) ? (char)(c - ('a' - 'A')) : c; }

/* The name "eucJP-ms" gives the constants EucJP_ms and EUCJP_MS. */
static void define_constants_for(Class *class, const char *name, Value object) {
  char as_written[MAX_ENCODING_NAME + 1] = {0};
  char capitals[sizeof as_written] = {0};
  if (ascii_is_digit(name[0])) return;
  for (size_t i = 0; name[i] && name[i] != ' '; i++) {
    as_written[i] = ascii_is_alpha(name[i]) || ascii_is_digit(name[i]) ? name[i] : '_';
    capitals[i] = upcased(as_written[i]);
  }
  as_written[0] = capitals[0];
  define_constant(class, capitals, object);
  if (strcmp(as_written, capitals) != 0) define_constant(class, as_written, object);
}

static void define_encoding(Class *class, EncodingId id) {
  EncodingObject *object = data_allocate(class, &encoding_type, sizeof(EncodingObject));
  object->id = id;
  object->data.object.header.flags |= FLAG_FROZEN;
  array_push(objects, (Value)object);
  define_constants_for(class, encoding_name(id), (Value)object);
  for (const char *alias = encoding_aliases(id); *alias; alias = strchr(alias, ' ') + 1)
    define_constants_for(class, alias, (Value)object);
}

static void check_new_name(const char *name) {
  EncodingId found = 0;
  if (!*name || strlen(name) > MAX_ENCODING_NAME || strchr(name, ' '))
    raise_error(classes.argument_error, "invalid encoding name: %s", name);
  if (encoding_find(name, strlen(name), &found))
    raise_error(classes.argument_error, "encoding %s is already registered", name);
}

EncodingId encoding_define_dummy(const char *name) {
  check_new_name(name);
  EncodingId id = encoding_add_dummy(name);
  if (id == ENCODING_NONE) raise_error(classes.encoding_error, "too many encoding (> 256)");
  define_encoding(class_of(encoding_object(ENCODING_BINARY)), id);
  return id;
}

void encoding_define_alias(EncodingId id, const char *alias) {
  check_new_name(alias);
  encoding_add_alias(id, alias);
  define_constants_for(class_of(encoding_object(ENCODING_BINARY)), alias, encoding_object(id));
}

/* Leaves the process in the C locale, on which the parsing and printing of numbers rely. */
static void read_locale(void) {
  locale_t locale = newlocale(LC_CTYPE_MASK, "", NULL);
  const char *name = locale ? nl_langinfo_l(CODESET, locale) : nl_langinfo(CODESET);
  charmap = memory_copy(name, strlen(name) + 1);
  if (locale) freelocale(locale);
  if (!encoding_find(charmap, strlen(charmap), &encoding_of_locale)) encoding_of_locale = ENCODING_UTF_8;
  encoding_default_external = encoding_of_locale;
}

void encoding_class_init(void) {
  read_locale();
  Class *class = define_class(classes.object, "Encoding", classes.object);
  forbid_instances(class);
  define_methods(class, methods);
  define_singleton_methods(class, singleton_methods);
  compatibility_error_class = define_class(class, "CompatibilityError", classes.encoding_error);
  conversion_errors_init(class);
  converter_class_init(class);
  heap_add_root(&objects);
  objects = array_with_capacity(encoding_count);
  for (int id = 0; id < encoding_count; id++) define_encoding(class, (EncodingId)id);
}
