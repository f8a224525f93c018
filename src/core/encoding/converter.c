/* Running a route. Each character goes through every step before the next is read, so steps need no buffers. */
#include "core/encoding/converter.h"

#include "base/stop.h"
#include "core/string/string.h"

static void trace(void *object) {
  Converter *converter = object;
  heap_mark(converter->options.replacement);
  heap_mark(converter->options.fallback);
  heap_mark(converter->output);
}

const DataType converter_type = {.name = "Encoding::Converter", .trace = trace};
Class *converter_class;

Value converter_allocate(Class *class) { return (Value)data_allocate(class, &converter_type, sizeof(Converter)); }

static Value empty_bytes(void) { return string_with_capacity(0, ENCODING_BINARY); }

static bool route_keeps_ascii(const Route *route) {
  for (const Step *step = route->steps; step < route->steps + route->count; step++) {
    bool refuses_escape = step->run == step_euc_to_stateless || step->run == step_stateless_to_euc;
    if (refuses_escape || !encoding_is_ascii_compatible(step->from) || !encoding_is_ascii_compatible(step->to))
      return false;
  }
  return true;
}

bool converter_open(Converter *converter, ConversionOptions options) {
  converter->keeps_ascii = route_keeps_ascii(&converter->route);
  converter->options.flags = options.flags;
  value_store(converter, &converter->options.fallback, options.fallback);
  value_store(converter, &converter->output, empty_bytes());
  return !options.replacement || converter_set_replacement(converter, options.replacement);
}

/* NULL if there is no such conversion. */
static Converter *try_open(EncodingId from, EncodingId to, ConversionOptions options) {
  Converter *converter = as_converter(converter_allocate(converter_class));
  converter->from = from;
  converter->to = to;
  EncodingId middle =
      from == to && options.flags & CONVERT_DECORATORS ? route_ascii_compatible_encoding(to) : ENCODING_NONE;
  Route *route = &converter->route;
  bool is_routed = middle == ENCODING_NONE
                       ? from == to || route_add_conversion(route, from, to)
                       : route_add_conversion(route, from, middle) && route_add_conversion(route, middle, to);
  return is_routed && route_decorate(route, options.flags) && converter_open(converter, options) ? converter : NULL;
}

Value converter_new(EncodingId from, EncodingId to, ConversionOptions options) {
  Converter *converter = try_open(from, to, options);
  if (!converter) raise_converter_not_found(encoding_name(from), encoding_name(to), options.flags);
  return (Value)converter;
}

/* Replacements join the text as late as it is ASCII-compatible, so nothing decorates them. */
static int insertion_index(const Route *route) {
  const Step *last = route_last_conversion(route);
  return last && !encoding_is_ascii_compatible(last->to) ? (int)(last - route->steps) : route->count;
}

static EncodingId insertion_encoding(const Route *route) {
  const Step *last = route_last_conversion(route);
  if (!last) return ENCODING_NONE;
  return encoding_is_ascii_compatible(last->to) ? last->to : last->from;
}

/* A copy of `text` in the encoding that can be inserted, or nil. */
static Value insertable(const Converter *converter, Value text) {
  EncodingId encoding = insertion_encoding(&converter->route);
  Value source = string_copy(text);
  if (encoding == ENCODING_NONE || encoding == string_encoding(text)) return source;
  Converter *helper = try_open(string_encoding(text), encoding, (ConversionOptions){0});
  if (!helper || converter_run(helper, source, INT64_MAX, 0) != STATUS_FINISHED) return VALUE_NIL;
  string_set_encoding(helper->output, encoding);
  return helper->output;
}

bool converter_set_replacement(Converter *converter, Value text) {
  Value replacement = insertable(converter, text);
  if (!value_is_nil(replacement)) value_store(converter, &converter->options.replacement, replacement);
  return !value_is_nil(replacement);
}

Value converter_replacement(const Converter *converter) {
  if (converter->options.replacement) return converter->options.replacement;
  if (insertion_encoding(&converter->route) == ENCODING_UTF_8) return string_from_text("\uFFFD");
  return string_new("?", 1, ENCODING_US_ASCII);
}

static bool fail(Converter *converter, const Step *step, const Outcome *outcome, const char *at) {
  converter->report = (Report){outcome->status, step->from, step->to, outcome->size, outcome->peeked, {0}};
  memcpy(converter->report.bytes, at, (size_t)outcome->size + outcome->peeked);
  return false;
}

/* Sends whole characters through the steps from `index` on. On failure it fills in the report. */
static bool feed(Converter *converter, int index, const char *at, int64_t size) {
  if (index == converter->route.count) {
    string_append_bytes(converter->output, at, size);
    return true;
  }
  Step *step = &converter->route.steps[index];
  for (const char *end = at + size; at < end;) {
    Outcome outcome = step->run(step, at, end);
    if (outcome.status) return fail(converter, step, &outcome, at);
    if (!feed(converter, index + 1, outcome.bytes, outcome.written)) return false;
    at += outcome.size;
  }
  return true;
}

static bool insert(Converter *converter, Value text) {
  return feed(converter, insertion_index(&converter->route), string_bytes(text), string_bytesize(text));
}

static void write_quotes(Converter *converter) {
  for (int i = 0; i < converter->route.count; i++) {
    const Decorator *decorator = converter->route.steps[i].decorator;
    if (decorator && decorator->flag == CONVERT_XML_ATTR_QUOTE) feed(converter, i + 1, "\"", 1);
  }
}

static void start(Converter *converter) {
  if (!converter->is_started) write_quotes(converter);
  converter->is_started = true;
}

static void finish(Converter *converter) {
  if (!converter->is_finished) write_quotes(converter);
  converter->is_finished = true;
  for (int i = 0; i < converter->route.count; i++) {
    if (converter->route.steps[i].run != step_write_escapes) continue;
    Outcome ending = step_end_escapes(&converter->route.steps[i]);
    feed(converter, i + 1, ending.bytes, ending.written);
  }
}

bool converter_insert(Converter *converter, Value text) {
  text = insertable(converter, text);
  start(converter);
  return !value_is_nil(text) && insert(converter, text);
}

static Value character_in_error(const Converter *converter) {
  return string_new(converter->report.bytes, converter->report.size, converter->report.from);
}

static bool insert_reference(Converter *converter) {
  Converter *helper = try_open(converter->report.from, ENCODING_UTF_32BE, (ConversionOptions){0});
  if (!helper || converter_run(helper, character_in_error(converter), INT64_MAX, 0) != STATUS_FINISHED) return false;
  uint32_t code_point = encoding_decode(ENCODING_UTF_32BE, string_bytes(helper->output), 4);
  return insert(converter, string_printf("&#x%X;", code_point));
}

static bool insert_fallback(Converter *converter) {
  Value text = call1(converter->options.fallback, SYM("[]"), character_in_error(converter));
  if (value_is_nil(text)) return false;
  if (!converter_insert(converter, value_to_str(text))) raise_error(classes.argument_error, "too big fallback string");
  return true;
}

/* Deals with the error in the report, if the options say how. */
static bool recover(Converter *converter) {
  uint32_t flags = converter->options.flags;
  if (converter->report.status != STATUS_UNDEFINED)
    return (flags & CONVERT_INVALID_MASK) == CONVERT_INVALID_REPLACE &&
           insert(converter, converter_replacement(converter));
  if ((flags & CONVERT_UNDEF_MASK) == CONVERT_UNDEF_REPLACE) return insert(converter, converter_replacement(converter));
  if ((flags & CONVERT_UNDEF_MASK) == CONVERT_UNDEF_HEX_CHARREF && insert_reference(converter)) return true;
  return converter->options.fallback && insert_fallback(converter);
}

static void hold(Converter *converter, const char *bytes, int size) {
  memcpy(converter->held, bytes, size);
  converter->held_size = size;
}

static void restore_held(Converter *converter, Value source) {
  if (!converter->held_size) return;
  Value joined = string_new(converter->held, converter->held_size, string_encoding(source));
  string_append_bytes(joined, string_bytes(source), string_bytesize(source));
  string_replace(source, joined);
  converter->held_size = 0;
}

static bool is_decorated(char c) { return c <= '>' && c && strchr("\r\n&<>\"'", c); }

/* How many bytes at `at` every step would leave as they are. */
static int64_t unchanged_size(const Converter *converter, const char *at, const char *end) {
  const Route *route = &converter->route;
  if (!route->count) return end - at;
  if (!converter->keeps_ascii) return 0;
  bool decorates = false;
  for (const Step *step = route->steps; step < route->steps + route->count; step++) {
    if (step->decorator && step->state == '\r') return 0; /* It has to see what follows. */
    decorates |= step->decorator != NULL;
  }
  const char *stop = at;
  while (stop < end && (uint8_t)*stop < 0x80 && !(decorates && is_decorated(*stop))) stop++;
  return stop - at;
}

/* Converts at least a character at `*offset`, which it advances. False if that ends in an error. */
static bool advance(Converter *converter, Value source, int64_t *offset, int64_t room, bool is_partial) {
  const char *at = string_bytes(source) + *offset;
  const char *end = string_end(source);
  int64_t unchanged = unchanged_size(converter, at, at + min_int(end - at, max_int(room, 1)));
  if (unchanged) {
    *offset += unchanged;
    return feed(converter, converter->route.count, at, unchanged);
  }
  Step *first = converter->route.steps;
  Outcome outcome = first->run(first, at, end);
  *offset += outcome.size;
  if ((outcome.status == STATUS_INCOMPLETE || outcome.is_cut) && is_partial) {
    hold(converter, at, outcome.size);
    return true;
  }
  bool converted =
      outcome.status ? fail(converter, first, &outcome, at) : feed(converter, 1, outcome.bytes, outcome.written);
  if (converted || recover(converter)) return true;
  hold(converter, converter->report.bytes + converter->report.size, outcome.peeked);
  *offset += outcome.peeked;
  return false;
}

static ConversionStatus run_from(Converter *converter, Value source, int64_t *offset, int64_t limit, uint32_t flags) {
  bool stops_at_output = flags & CONVERT_AFTER_OUTPUT;
  while (*offset < string_bytesize(source)) {
    stop_if_asked();
    int64_t room = limit - string_bytesize(converter->output);
    if (room < 0) return STATUS_DESTINATION_FULL;
    if (!advance(converter, source, offset, stops_at_output ? 0 : room, flags & CONVERT_PARTIAL_INPUT))
      return converter->report.status;
    if (stops_at_output && string_bytesize(converter->output)) return STATUS_AFTER_OUTPUT;
  }
  if (flags & CONVERT_PARTIAL_INPUT) return STATUS_SOURCE_EMPTY;
  finish(converter);
  return STATUS_FINISHED;
}

ConversionStatus converter_run(Converter *converter, Value source, int64_t limit, uint32_t flags) {
  int64_t offset = 0;
  start(converter);
  restore_held(converter, source);
  ConversionStatus status = run_from(converter, source, &offset, limit, flags);
  string_remove(source, 0, min_int(offset, string_bytesize(source)));
  if (status < STATUS_INVALID && string_bytesize(converter->output) > limit) status = STATUS_DESTINATION_FULL;
  converter->report.status = status;
  return status;
}

void converter_take_output(Converter *converter, Value destination, int64_t limit) {
  int64_t size = min_int(limit, string_bytesize(converter->output));
  string_append_bytes(destination, string_bytes(converter->output), size);
  string_remove(converter->output, 0, size);
}

Value converter_transfer(Value converter, Value source, Value destination, bool is_last) {
  converter_run(as_converter(converter), source, INT64_MAX, is_last ? 0 : CONVERT_PARTIAL_INPUT);
  converter_take_output(as_converter(converter), destination, INT64_MAX);
  return converter_error(as_converter(converter));
}

static Value converted(Converter *converter, Value piece, bool is_last) {
  Value result = string_with_capacity(0, converter->to == ENCODING_NONE ? ENCODING_BINARY : converter->to);
  Value error = converter_transfer((Value)converter, string_copy(piece), result, is_last);
  if (!value_is_nil(error)) raise_exception(error);
  return result;
}

Value converter_convert(Value converter, Value piece) { return converted(as_converter(converter), piece, false); }
Value converter_finish(Value converter) { return converted(as_converter(converter), empty_bytes(), true); }

Value string_convert(Value string, EncodingId to, ConversionOptions options) {
  EncodingId from = string_encoding(string);
  bool has_same_bytes = from == to || (string_is_ascii(string) && encoding_is_ascii_compatible(to));
  if (!has_same_bytes || (options.flags & CONVERT_DECORATORS))
    return converted(as_converter(converter_new(from, to, options)), string, true);
  if (from == to && (options.flags & CONVERT_INVALID_MASK))
    return string_scrubbed(string, options.replacement ? options.replacement : VALUE_NIL, NO_BLOCK);
  Value copy = string_copy(string);
  string_set_encoding(copy, to);
  return copy;
}

Value string_transcode(Value string, EncodingId to) { return string_convert(string, to, (ConversionOptions){0}); }
