/* Marshal.dump. Hooks run in the middle of it, so whatever has had its size written is copied first. */
#include "base/stop.h"
#include "core/io/io.h"
#include "core/marshal/marshal.h"
#include "core/regexp/regexp.h"
#include "core/struct/record.h"

typedef struct {
  Value out;
  Value symbols, objects; /* By identity, to their numbers. */
  int64_t object_count;   /* Integers too large for TAG_FIXNUM take a number without an entry. */
  Value encoding_names;   /* By id, so that each name is written once and then linked to. */
  Value class_paths;      /* By class, as Symbols. */
  int64_t limit;          /* How much deeper it may go; negative for no limit. */
} Dumper;

static void put_value(Dumper *d, Value value);

static void put_tag(Dumper *d, Tag tag) { string_append_byte(d->out, tag); }
static void put_string(Dumper *d, Value string) {
  wire_put_bytes(d->out, string_bytes(string), string_bytesize(string));
}
static void number_object(Dumper *d, Value object) {
  hash_store(d->objects, object, value_from_int(d->object_count++));
}

static bool put_link(Dumper *d, Tag tag, Value table, Value key) {
  Value number = hash_lookup(table, key);
  if (number == VALUE_UNDEF) return false;
  put_tag(d, tag);
  wire_put_number(d->out, fixnum_value(number));
  return true;
}

/* Variables */

/* What follows an object that has TAG_VARIABLES before it. */
typedef struct {
  EncodingId encoding; /* BINARY needs no mention. */
  bool ruby2_keywords;
  Value pairs; /* Or nil. */
} Trailer;

static int64_t trailer_size(Trailer trailer) {
  return (trailer.encoding != ENCODING_BINARY) + trailer.ruby2_keywords +
         (value_is_nil(trailer.pairs) ? 0 : array_size(trailer.pairs) / 2);
}

static Trailer trailer_of(Value object) {
  EncodingId encoding = ENCODING_BINARY;
  if (value_is_string(object)) encoding = string_encoding(object);
  if (value_is_regexp(object)) encoding = string_encoding(regexp_written_source(object));
  bool is_bare = !value_has_type(object, TYPE_OBJECT) && !((Object *)object)->spill;
  return (Trailer){encoding, value_is_hash(object) && value_header(object)->flags & HASH_RUBY2_KEYWORDS,
                   is_bare ? VALUE_NIL : marshal_variables(object)};
}

/* A name in US-ASCII is taken for granted. */
static Trailer trailer_for_name(EncodingId encoding) {
  return (Trailer){.encoding = encoding == ENCODING_US_ASCII ? ENCODING_BINARY : encoding, .pairs = VALUE_NIL};
}

static void put_symbol(Dumper *d, Symbol symbol);

static Value encoding_name_for(Dumper *d, EncodingId encoding) {
  Value name = hash_lookup(d->encoding_names, value_from_int(encoding));
  if (name != VALUE_UNDEF) return name;
  name = string_new(encoding_name(encoding), (int64_t)strlen(encoding_name(encoding)), ENCODING_BINARY);
  hash_store(d->encoding_names, value_from_int(encoding), name);
  return name;
}

static void put_encoding(Dumper *d, EncodingId encoding) {
  bool is_common = encoding == ENCODING_UTF_8 || encoding == ENCODING_US_ASCII;
  put_symbol(d, is_common ? SYM("E") : SYM("encoding"));
  int64_t limit = d->limit;
  d->limit = -1;
  put_value(d, is_common ? value_from_bool(encoding == ENCODING_UTF_8) : encoding_name_for(d, encoding));
  d->limit = limit;
}

static void put_pairs(Dumper *d, Value pairs) {
  for (int64_t i = 0; i < array_size(pairs); i += 2) {
    put_symbol(d, symbol_value(array_at(pairs, i)));
    put_value(d, array_at(pairs, i + 1));
  }
}

static void announce(Dumper *d, Trailer trailer) {
  if (trailer_size(trailer)) put_tag(d, TAG_VARIABLES);
}

static void put_trailer(Dumper *d, Trailer trailer) {
  if (!trailer_size(trailer)) return;
  wire_put_number(d->out, trailer_size(trailer));
  if (trailer.encoding != ENCODING_BINARY) put_encoding(d, trailer.encoding);
  if (trailer.ruby2_keywords) {
    put_symbol(d, SYM("K"));
    put_tag(d, TAG_TRUE);
  }
  if (!value_is_nil(trailer.pairs)) put_pairs(d, trailer.pairs);
}

static void put_symbol(Dumper *d, Symbol symbol) {
  if (put_link(d, TAG_SYMBOL_LINK, d->symbols, value_from_symbol(symbol))) return;
  hash_store(d->symbols, value_from_symbol(symbol), value_from_int(hash_size(d->symbols)));
  Trailer trailer = trailer_for_name(symbol_encoding(symbol));
  announce(d, trailer);
  put_tag(d, TAG_SYMBOL);
  wire_put_bytes(d->out, symbol_text(symbol), (int64_t)symbol_size(symbol));
  put_trailer(d, trailer);
}

/* Classes */

static Symbol path_of(Dumper *d, Class *module, const char *kind) {
  Value known = hash_lookup(d->class_paths, (Value)module);
  if (known != VALUE_UNDEF) return symbol_value(known);
  Value path = class_display_name(module);
  if (!module->has_permanent_name)
    raise_error(classes.type_error, "can't dump anonymous %s %s", kind, string_bytes(path));
  if (module_at_path(path) != module) raise_error(classes.type_error, "%s can't be referred to", string_bytes(path));
  hash_store(d->class_paths, (Value)module, value_from_symbol(string_to_symbol(path)));
  return string_to_symbol(path);
}

static void put_class_name(Dumper *d, Tag tag, Class *class) {
  put_tag(d, tag);
  put_symbol(d, path_of(d, class, "class"));
}

static void put_module(Dumper *d, Class *module) {
  if (module->is_singleton) raise_error(classes.type_error, "singleton class can't be dumped");
  Symbol path = path_of(d, module, class_is_module(module) ? "module" : "class");
  Trailer trailer = trailer_for_name(symbol_encoding(path));
  announce(d, trailer);
  put_tag(d, class_is_module(module) ? TAG_MODULE : TAG_CLASS);
  wire_put_bytes(d->out, symbol_text(path), (int64_t)symbol_size(path));
  put_trailer(d, trailer);
}

static void put_extensions(Dumper *d, Value object) {
  Class *singleton = class_of(object);
  if (!singleton->is_singleton) return;
  if (singleton->methods.count || array_size(marshal_variables((Value)singleton)))
    raise_error(classes.type_error, "singleton can't be dumped");
  for (uint32_t i = 0; i < singleton->chain.count; i++)
    if (singleton->chain.items[i] != singleton) put_class_name(d, TAG_EXTENDED, singleton->chain.items[i]);
}

static void put_subclass(Dumper *d, Value object, const Class *implied) {
  if (real_class_of(object) != implied) put_class_name(d, TAG_SUBCLASS, real_class_of(object));
}

/* Core types */

static void put_array(Dumper *d, Value array) {
  int64_t size = array_size(array);
  put_subclass(d, array, classes.array);
  put_tag(d, TAG_ARRAY);
  wire_put_number(d->out, size);
  for (int64_t i = 0; i < size; i++) {
    put_value(d, array_at(array, i));
    if (array_size(array) != size) raise_error(classes.runtime_error, "array modified during dump");
  }
}

static void put_hash(Dumper *d, Value hash) {
  if (value_header(hash)->flags & HASH_HAS_DEFAULT_PROC)
    raise_error(classes.type_error, "can't dump hash with default proc");
  Value entries = hash_copy(hash), fallback = as_hash(hash)->fallback;
  put_subclass(d, hash, classes.hash);
  if (hash_is_by_identity(hash)) put_class_name(d, TAG_SUBCLASS, classes.hash);
  put_tag(d, value_is_nil(fallback) ? TAG_HASH : TAG_HASH_DEFAULT);
  wire_put_number(d->out, hash_size(entries));
  for (HashCursor at = {0}; hash_next(entries, &at);) {
    put_value(d, at.key);
    put_value(d, at.value);
  }
  if (!value_is_nil(fallback)) put_value(d, fallback);
}

static void put_text(Dumper *d, Value object, Tag tag, const Class *implied, Value text) {
  put_subclass(d, object, implied);
  put_tag(d, tag);
  put_string(d, text);
}

static void put_record(Dumper *d, Value record, Value members) {
  put_class_name(d, TAG_STRUCT, real_class_of(record));
  wire_put_number(d->out, array_size(members));
  for (int64_t i = 0; i < array_size(members); i++) {
    put_symbol(d, symbol_value(array_at(members, i)));
    put_value(d, record_at(record, i));
  }
}

static void put_state(Dumper *d, Value object) {
  Value pairs = marshal_state(object);
  put_class_name(d, TAG_OBJECT, real_class_of(object));
  wire_put_number(d->out, array_size(pairs) / 2);
  put_pairs(d, pairs);
}

static void put_data(Dumper *d, Value object) {
  if (value_is_io(object)) raise_error(classes.type_error, "can't dump IO");
  if (value_is_match(object)) raise_error(classes.type_error, "can't dump MatchData");
  if (!responds_to(object, SYM("_dump_data"), true))
    raise_error(classes.type_error, "no _dump_data is defined for class %s", class_text(object));
  Value data = call0(object, SYM("_dump_data"));
  put_class_name(d, TAG_USER_DATA, real_class_of(object));
  put_value(d, data);
}

static void put_contents(Dumper *d, Value object, Value members) {
  if (value_is_string(object)) {
    put_text(d, object, TAG_STRING, classes.string, object);
  } else if (value_is_regexp(object)) {
    put_text(d, object, TAG_REGEXP, classes.regexp, regexp_written_source(object));
    string_append_byte(d->out, regexp_written_options(object));
  } else if (value_is_array(object)) {
    put_array(d, object);
  } else if (value_is_hash(object)) {
    put_hash(d, object);
  } else if (!value_is_nil(members)) {
    put_record(d, object, members);
  } else if (marshal_has_state(object)) {
    put_state(d, object);
  } else {
    put_data(d, object);
  }
}

static void put_object(Dumper *d, Value object) {
  bool is_plain = value_has_type(object, TYPE_OBJECT);
  Value members = is_plain ? marshal_members(real_class_of(object)) : VALUE_NIL;
  bool lists_variables = is_plain && value_is_nil(members) && !marshal_state_is_apart(object);
  Trailer trailer = lists_variables ? trailer_for_name(ENCODING_BINARY) : trailer_of(object);
  announce(d, trailer);
  put_extensions(d, object);
  put_contents(d, object, members);
  put_trailer(d, trailer);
}

/* Hooks. An object that has one answers for its own singleton class. */

static void put_user_value(Dumper *d, Value object) {
  Value data = call0(object, SYM("marshal_dump"));
  put_class_name(d, TAG_USER_VALUE, real_class_of(object));
  put_value(d, data);
}

static void put_user_bytes(Dumper *d, Value object) {
  Value bytes = call1(object, SYM("_dump"), value_from_int(d->limit));
  if (!value_is_string(bytes)) raise_error(classes.type_error, "_dump() must return string");
  Trailer trailer = trailer_of(bytes);
  announce(d, trailer);
  put_class_name(d, TAG_USER_BYTES, real_class_of(object));
  put_string(d, bytes);
  put_trailer(d, trailer);
}

/* Any value */

static void put_number(Dumper *d, Value number) {
  put_tag(d, value_is_float(number) ? TAG_FLOAT : TAG_BIGNUM);
  if (value_is_float(number))
    wire_put_float(d->out, float_value(number));
  else
    wire_put_bignum(d->out, number);
}

/* What `_load` will make does not exist until its String has been read, so it is numbered after that. */
static void put_new_object(Dumper *d, Value object) {
  bool is_number = value_is_float(object) || value_is_bignum(object);
  bool gives_value = !is_number && responds_to(object, SYM("marshal_dump"), true);
  bool gives_bytes = !is_number && !gives_value && responds_to(object, SYM("_dump"), true);
  if (gives_bytes) put_user_bytes(d, object);
  number_object(d, object);
  if (is_number)
    put_number(d, object);
  else if (gives_value)
    put_user_value(d, object);
  else if (!gives_bytes && value_is_module(object))
    put_module(d, as_class(object));
  else if (!gives_bytes)
    put_object(d, object);
}

/* TAG_FIXNUM is for what a 32-bit CRuby would hold in a word. */
static void put_fixnum(Dumper *d, Value fixnum) {
  if (fits_int32((int64_t)fixnum)) {
    put_tag(d, TAG_FIXNUM);
    wire_put_number(d->out, fixnum_value(fixnum));
  } else {
    d->object_count++;
    put_number(d, fixnum);
  }
}

static void put_value(Dumper *d, Value value) {
  stop_if_asked();
  check_stack();
  if (d->limit == 0) raise_error(classes.argument_error, "exceed depth limit");
  int64_t limit = d->limit;
  if (limit > 0) d->limit--;
  if (value_is_fixnum(value))
    put_fixnum(d, value);
  else if (value_is_symbol(value))
    put_symbol(d, symbol_value(value));
  else if (!value_is_truthy(value) || value == VALUE_TRUE)
    put_tag(d, value_is_nil(value) ? TAG_NIL : value == VALUE_TRUE ? TAG_TRUE : TAG_FALSE);
  else if (!put_link(d, TAG_LINK, d->objects, value))
    put_new_object(d, value);
  d->limit = limit;
}

Value marshal_dump(Value value, int64_t limit) {
  Dumper dumper = {.out = string_new((const char[]){MARSHAL_MAJOR, MARSHAL_MINOR}, 2, ENCODING_BINARY),
                   .symbols = hash_new_by_identity(),
                   .objects = hash_new_by_identity(),
                   .encoding_names = hash_new(),
                   .class_paths = hash_new_by_identity(),
                   .limit = limit};
  put_value(&dumper, value);
  return dumper.out;
}
