/* Encoding::Converter's methods. */
#include "core/encoding/converter.h"
#include "core/string/string.h"

static Converter *opened(Value self) {
  if (!as_converter(self)->output) raise_error(classes.type_error, "uninitialized encoding converter");
  return as_converter(self);
}

static bool add_named_conversion(Route *route, NamedEncoding from, NamedEncoding to) {
  return from.id != ENCODING_NONE && to.id != ENCODING_NONE && route_add_conversion(route, from.id, to.id);
}

/* From (source, destination), then flags or options. */
static void open_between(Converter *converter, Args args) {
  Value hash = args.keywords ? args.values[--args.count] : VALUE_NIL;
  if (args.count < 2 || args.count + args.keywords > 3)
    raise_arity(args.count + (args.count > 2 && args.keywords), 2, 3);
  ConversionOptions options = conversion_options(hash);
  if (!value_is_nil(args_at(args, 2, VALUE_NIL))) options.flags = (uint32_t)value_to_index(args.values[2]);
  options.fallback = VALUE_FALSE; /* Only String#encode and IO have one. */
  NamedEncoding from = named_encoding(args.values[0]);
  NamedEncoding to = named_encoding(args.values[1]);
  Route route = {0};
  bool is_routed = (!*from.name && !*to.name) || add_named_conversion(&route, from, to);
  if (!is_routed || !route_decorate(&route, options.flags))
    raise_converter_not_found(from.name, to.name, options.flags);
  converter->route = route;
  converter->from = from.id;
  converter->to = to.id;
  if (!converter_open(converter, options)) raise_converter_not_found(from.name, to.name, options.flags);
}

static void add_decorator(Route *route, Value name) {
  const Decorator *decorator = decorators;
  while (decorator->flag && strcmp(decorator->name, string_bytes(name)) != 0) decorator++;
  if (!decorator->flag || !route_add_decorator(route, decorator))
    raise_error(classes.argument_error, "decoration failed: %s", string_bytes(name));
}

static void add_pair(Route *route, Value pair) {
  if (array_size(pair) != 2) raise_error(classes.argument_error, "not a 2-element array in convpath");
  NamedEncoding from = named_encoding(array_at(pair, 0));
  NamedEncoding to = named_encoding(array_at(pair, 1));
  if (!add_named_conversion(route, from, to))
    raise_error(classes.argument_error, "adding conversion failed: %s to %s", from.name, to.name);
}

static void open_along(Converter *converter, Value path) {
  Route route = {0};
  for (int64_t i = 0; i < array_size(path); i++) {
    Value pair = convert_if_possible(array_at(path, i), TYPE_ARRAY, "Array", SYM("to_ary"));
    if (value_is_nil(pair))
      add_decorator(&route, value_to_str(array_at(path, i)));
    else
      add_pair(&route, pair);
  }
  const Step *last = route_last_conversion(&route);
  converter->route = route;
  converter->from = last ? route.steps[0].from : ENCODING_NONE;
  converter->to = last ? last->to : ENCODING_NONE;
  converter_open(converter, (ConversionOptions){0});
}

static Value initialize(Value self, Args args, UNUSED Block block) {
  if (as_converter(self)->output) raise_error(classes.type_error, "already initialized");
  Value path = args.count == 1 ? convert_if_possible(args.values[0], TYPE_ARRAY, "Array", SYM("to_ary")) : VALUE_NIL;
  if (value_is_nil(path))
    open_between(as_converter(self), args);
  else
    open_along(as_converter(self), path);
  return self;
}

static Value convpath(Value self) {
  const Route *route = &opened(self)->route;
  Value path = array_new();
  for (const Step *step = route->steps; step < route->steps + route->count; step++)
    array_push(path, step->decorator ? string_from_text(step->decorator->name)
                                     : ARRAY_OF(encoding_object(step->from), encoding_object(step->to)));
  return path;
}

static Value search_convpath(UNUSED Value self, Args args, UNUSED Block block) {
  Value converter = converter_allocate(converter_class);
  open_between(as_converter(converter), args);
  return convpath(converter);
}

static Value asciicompat_encoding(UNUSED Value self, Value encoding_or_name) {
  EncodingId id = named_encoding(encoding_or_name).id;
  return id == ENCODING_NONE ? VALUE_NIL : encoding_object(route_ascii_compatible_encoding(id));
}

static Value source_encoding(Value self) { return encoding_object(opened(self)->from); }
static Value destination_encoding(Value self) { return encoding_object(opened(self)->to); }
static const char *name_or_nothing(EncodingId id) { return id == ENCODING_NONE ? "" : encoding_name(id); }

static Value inspect(Value self) {
  const Converter *converter = as_converter(self);
  if (!converter->output) return string_printf("#<%s: uninitialized>", class_text(self));
  return string_printf("#<%s: %s>", class_text(self),
                       conversion_description(name_or_nothing(converter->from), name_or_nothing(converter->to),
                                              converter->options.flags));
}

static Value equal(Value self, Value other) {
  const Converter *a = opened(self);
  if (!value_is_data(other, &converter_type)) return VALUE_NIL;
  const Converter *b = as_converter(other);
  return value_from_bool(b->output && a->options.flags == b->options.flags &&
                         string_equal(converter_replacement(a), converter_replacement(b)) &&
                         values_equal(convpath(self), convpath(other)));
}

static Value status_symbol(ConversionStatus status) {
  static const char *const names[] = {
      "source_buffer_empty",   "finished",         "destination_buffer_full", "after_output",
      "invalid_byte_sequence", "incomplete_input", "undefined_conversion"};
  _Static_assert(COUNT_OF(names) == STATUS_UNDEFINED + 1, "each status has a name");
  return value_from_symbol(symbol_from_text(names[status]));
}

static bool is_asked(Value hash, Symbol name) {
  Value value = hash_lookup(hash, value_from_symbol(name));
  return value != VALUE_UNDEF && value_is_truthy(value);
}

/* Takes the options or flags off the end of primitive_convert's arguments. */
static uint32_t take_run_flags(Args *args) {
  Value given = args->keywords || args->count == 5 ? args->values[--args->count] : VALUE_NIL;
  if (args->count < 2 || args->count > 4) raise_arity(args->count + (args->count > 4), 2, 5);
  if (value_is_nil(given)) return 0;
  if (!value_is_hash(given)) return (uint32_t)value_to_index(given);
  return (is_asked(given, SYM("partial_input")) ? CONVERT_PARTIAL_INPUT : 0) |
         (is_asked(given, SYM("after_output")) ? CONVERT_AFTER_OUTPUT : 0);
}

static int64_t size_argument(Value given, const char *name) {
  if (value_is_nil(given)) return INT64_MAX;
  int64_t size = value_to_index(given);
  if (size < 0) raise_error(classes.argument_error, "negative %s", name);
  return size;
}

static Value primitive_convert(Value self, Args args, UNUSED Block block) {
  Converter *converter = opened(self);
  uint32_t flags = take_run_flags(&args);
  int64_t offset = size_argument(args_at(args, 2, VALUE_NIL), "output_byteoffset");
  int64_t limit = size_argument(args_at(args, 3, VALUE_NIL), "output_bytesize");
  Value destination = value_to_str(args.values[1]);
  Value source = value_is_nil(args.values[0]) ? string_from_text("") : value_to_str(args.values[0]);
  check_not_frozen(destination);
  if (string_bytesize(source))
    check_not_frozen(source);
  else
    source = string_copy(source);
  if (value_is_nil(args_at(args, 2, VALUE_NIL))) offset = string_bytesize(destination);
  if (offset > string_bytesize(destination)) raise_error(classes.argument_error, "output_byteoffset too big");
  string_set_bytesize(destination, offset);
  ConversionStatus status = converter_run(converter, source, limit, flags);
  if (converter->to != ENCODING_NONE) string_set_encoding(destination, converter->to);
  converter_take_output(converter, destination, limit);
  return status_symbol(status);
}

static Value convert(Value self, Value source) {
  if (opened(self)->is_finished) raise_error(classes.argument_error, "converter already finished");
  return converter_convert(self, value_to_str(source));
}

static Value finish(Value self) { return converter_finish((Value)opened(self)); }
static Value last_error(Value self) { return converter_error(opened(self)); }

static Value primitive_errinfo(Value self) {
  const Report *report = &opened(self)->report;
  Value status = status_symbol(report->status);
  if (report->status < STATUS_INVALID) return ARRAY_OF(status, VALUE_NIL, VALUE_NIL, VALUE_NIL, VALUE_NIL);
  return ARRAY_OF(status, step_encoding_name(report->from), step_encoding_name(report->to),
                  string_new(report->bytes, report->size, ENCODING_BINARY),
                  string_new(report->bytes + report->size, report->peeked, ENCODING_BINARY));
}

static Value putback(Value self, Args args, UNUSED Block block) {
  Converter *converter = opened(self);
  int64_t most = size_argument(args_at(args, 0, VALUE_NIL), "string size (or size too big)");
  int size = converter->report.status == STATUS_INVALID ? (int)min_int(most, converter->held_size) : 0;
  converter->held_size -= size;
  return string_new(converter->held + converter->held_size, size,
                    converter->from == ENCODING_NONE ? ENCODING_BINARY : converter->from);
}

static Value insert_output(Value self, Value text) {
  Converter *converter = opened(self);
  text = value_to_str(text);
  if (converter_insert(converter, text)) return VALUE_NIL;
  string_transcode(text, converter->to); /* Raises, and says why. */
  raise_error(classes.argument_error, "too big string");
}

static Value replacement(Value self) { return string_copy(converter_replacement(opened(self))); }

static Value set_replacement(Value self, Value text) {
  if (!converter_set_replacement(opened(self), checked_replacement(text))) raise_unconvertible_replacement();
  return text;
}

static const MethodDef methods[] = {
    {"initialize", .fn = initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {"inspect", .fn0 = inspect},
    {"==", .fn1 = equal},
    {"convpath", .fn0 = convpath},
    {"source_encoding", .fn0 = source_encoding},
    {"destination_encoding", .fn0 = destination_encoding},
    {"primitive_convert", .fn = primitive_convert, .max = ARITY_UNLIMITED},
    {"convert", .fn1 = convert},
    {"finish", .fn0 = finish},
    {"last_error", .fn0 = last_error},
    {"primitive_errinfo", .fn0 = primitive_errinfo},
    {"putback", .fn = putback, .max = 1},
    {"insert_output", .fn1 = insert_output},
    {"replacement", .fn0 = replacement},
    {"replacement=", .fn1 = set_replacement},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"search_convpath", .fn = search_convpath, .max = ARITY_UNLIMITED},
    {"asciicompat_encoding", .fn1 = asciicompat_encoding},
    {0},
};

#define FLAG(name) \
  { #name, CONVERT_##name }
#define DECORATOR(name) \
  { #name "_DECORATOR", CONVERT_##name }

static const struct {
  const char *name;
  uint32_t value;
} constants[] = {
    FLAG(INVALID_MASK),          FLAG(INVALID_REPLACE),     FLAG(UNDEF_MASK),      FLAG(UNDEF_REPLACE),
    FLAG(UNDEF_HEX_CHARREF),     FLAG(PARTIAL_INPUT),       FLAG(AFTER_OUTPUT),    DECORATOR(UNIVERSAL_NEWLINE),
    DECORATOR(LF_NEWLINE),       DECORATOR(CRLF_NEWLINE),   DECORATOR(CR_NEWLINE), DECORATOR(XML_TEXT),
    DECORATOR(XML_ATTR_CONTENT), DECORATOR(XML_ATTR_QUOTE),
};

void converter_class_init(Class *encoding_class) {
  converter_class = define_class(encoding_class, "Converter", classes.object);
  converter_class->allocator = converter_allocate;
  define_methods(converter_class, methods);
  define_singleton_methods(converter_class, singleton_methods);
  for (size_t i = 0; i < COUNT_OF(constants); i++)
    define_constant(converter_class, constants[i].name, value_from_int(constants[i].value));
}
