#include "jit/log/format.h"

#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/quote.h"
#include "jit/instruments/places.h"
#include "object/string.h"

/* It rises when a field changes its meaning or goes. New events and fields may come at any time. */
enum { LOG_VERSION = 1 };

#define AS_SENTENCE(constant, name, meaning, sentence) [COUNTER_##constant] = (sentence),
static const char *const sentences[COUNTER_COUNT] = {JIT_COUNTERS(AS_SENTENCE)};

static uint64_t start_time;

void format_start_clock(void) { start_time = clock_nanoseconds(); }
const char *format_counter_name(CounterId counter) { return strchr(counter_info[counter].name, '.') + 1; }

void format_number(FILE *stream, int64_t number) {
  if (number < 1000) {
    fprintf(stream, "%" PRId64, number);
    return;
  }
  format_number(stream, number / 1000);
  fprintf(stream, ",%03" PRId64, number % 1000);
}

/* Goes through a sentence, a field at a time. */
typedef struct {
  const char *rest;
  const char *const *texts;
  const int64_t *numbers;
  const char *lead, *key; /* The words before the field, and its name. */
  int lead_size, key_size;
  const char *text; /* NULL if it is a number. */
  int64_t number;
} Fields;

static Fields fields_of(const Event *event) {
  return (Fields){.rest = sentences[event->kind], .texts = event->texts, .numbers = event->numbers};
}

static bool next_field(Fields *fields) {
  const char *open = strchr(fields->rest, '{');
  if (!open) return false;
  bool is_number = open[1] == '#';
  fields->lead = fields->rest;
  fields->lead_size = (int)(open - fields->rest);
  fields->key = open + 1 + is_number;
  fields->key_size = (int)strcspn(fields->key, "}");
  fields->rest = fields->key + fields->key_size + 1;
  fields->text = is_number ? NULL : *fields->texts++;
  fields->number = is_number ? *fields->numbers++ : 0;
  return true;
}

static int32_t line_of(Position where) { return line_of_instruction(where.routine->code, where.pc); }

/* Text */

static void write_text(FILE *stream, const char *text) { quote_line(stream, text, strlen(text)); }

static void write_sentence(FILE *stream, const Event *event) {
  Fields fields = fields_of(event);
  while (next_field(&fields)) {
    fwrite(fields.lead, 1, (size_t)fields.lead_size, stream);
    if (fields.text)
      write_text(stream, fields.text);
    else
      format_number(stream, fields.number);
  }
  fputs(fields.rest, stream);
}

static void write_place(FILE *stream, Position where) {
  const char *path = string_bytes(where.routine->code->path), *slash = strrchr(path, '/');
  write_text(stream, slash && path[0] != '<' ? slash + 1 : path);
  fprintf(stream, ":%d: ", line_of(where));
}

static void write_unit(FILE *stream, const Entry *entry) {
  if (entry->unit) fprintf(stream, "#%u ", entry->unit);
  write_text(stream, entry->name);
  fputs(" (", stream);
  write_text(stream, string_bytes(entry->routine->code->path));
  fprintf(stream, ":%d): ", entry->routine->code->first_line);
}

void format_text_header(FILE *stream) { fprintf(stream, "JIT log of process %d\n", getpid()); }

void format_text(FILE *stream, const Entry *entry) {
  if (entry->is_decision)
    fprintf(stream, "%*s", 2 * ((int)entry->where.depth + 1), "");
  else
    write_unit(stream, entry);
  if (entry->where.routine) write_place(stream, entry->where);
  write_sentence(stream, &entry->event);
  if (entry->times > 1) fprintf(stream, " (%u times)", entry->times);
  fputc('\n', stream);
}

/* JSON */

/* A large program logs a hundred thousand of these, and fprintf would be half of what that costs. */
static void write_key(FILE *stream, const char *key, size_t size) {
  fputs(",\"", stream);
  fwrite(key, 1, size, stream);
  fputs("\":", stream);
}

void format_json_integer(FILE *stream, int64_t number) {
  char digits[sizeof "-9223372036854775808"], *start = digits + sizeof digits;
  for (int64_t rest = number; rest || start == digits + sizeof digits; rest /= 10)
    *--start = (char)('0' + labs(rest % 10));
  if (number < 0) *--start = '-';
  fwrite(start, 1, (size_t)(digits + sizeof digits - start), stream);
}

void format_json_number(FILE *stream, const char *key, int64_t number) {
  write_key(stream, key, strlen(key));
  format_json_integer(stream, number);
}

void format_json_text(FILE *stream, const char *key, const char *text) {
  write_key(stream, key, strlen(key));
  quote_json(stream, text, strlen(text));
}

void format_json_time(FILE *stream, uint64_t time) {
  uint64_t microseconds = (time - start_time) / 1000;
  fprintf(stream, ",\"time\":%" PRIu64 ".%06" PRIu64, microseconds / 1000000, microseconds % 1000000);
}

static void write_json_fields(FILE *stream, const Event *event) {
  for (Fields fields = fields_of(event); next_field(&fields);) {
    write_key(stream, fields.key, (size_t)fields.key_size);
    if (fields.text)
      quote_json(stream, fields.text, strlen(fields.text));
    else
      format_json_integer(stream, fields.number);
  }
}

void format_json_header(FILE *stream) {
  fprintf(stream, "{\"format\":\"rutile-jit-log\",\"version\":%d,\"pid\":%d}\n", LOG_VERSION, getpid());
}

void format_json_begin(FILE *stream, const char *event) {
  fputs("{\"event\":\"", stream);
  fputs(event, stream);
  fputc('"', stream);
}

void format_json(FILE *stream, const Entry *entry) {
  format_json_begin(stream, format_counter_name(entry->event.kind));
  if (entry->unit) format_json_number(stream, "unit", entry->unit);
  if (entry->is_decision) {
    format_json_number(stream, "depth", entry->where.depth);
    format_json_number(stream, "count", entry->times);
  } else {
    format_json_time(stream, clock_nanoseconds());
    format_json_text(stream, "name", entry->name);
  }
  if (entry->frame_name) format_json_text(stream, "in", entry->frame_name);
  const Code *code = (entry->where.routine ? entry->where.routine : entry->routine)->code;
  format_json_text(stream, "file", string_bytes(code->path));
  format_json_number(stream, "line", entry->where.routine ? line_of(entry->where) : code->first_line);
  write_json_fields(stream, &entry->event);
  fputs("}\n", stream);
}
