/* The text that describes an exception to a person: detailed_message, and full_message with its backtrace and causes.
 */
#include <unistd.h>

#include "base/options.h"
#include "core/exception/exception.h"
#include "core/preload.h"
#include "vm/caller.h"
#include "vm/global.h"

#define BOLD "\033[1m"
#define UNDERLINED "\033[1;4m"
#define RESET "\033[m"

static Value keywords_of(Args args) {
  if (args.count > args.keywords) raise_arity(args.count - args.keywords, 0, 0);
  return args.keywords ? hash_copy(args.values[0]) : hash_new();
}

static bool highlight_option(Value keywords, bool fallback) {
  Value highlight = hash_lookup(keywords, value_from_symbol(SYM("highlight")));
  if (highlight == VALUE_UNDEF || value_is_nil(highlight)) return fallback;
  if (highlight != VALUE_TRUE && highlight != VALUE_FALSE)
    raise_error(classes.argument_error, "expected true or false as highlight: %s", inspect_text(highlight));
  return highlight == VALUE_TRUE;
}

static Value underlined(const char *text, bool highlight) {
  return string_printf(highlight ? UNDERLINED "%s" RESET : "%s", text);
}

static const char *end_of_line(const char *start, const char *end) {
  const char *newline = memchr(start, '\n', (size_t)(end - start));
  return newline ? newline : end;
}

/* `start` is at the end of the first line. */
static void append_later_lines(Value text, const char *start, const char *end, bool highlight) {
  while (start < end) {
    const char *line = start + 1;
    start = end_of_line(line, end);
    bool is_bold = highlight && start > line;
    string_append_text(text, is_bold ? "\n" BOLD : "\n");
    string_append_bytes(text, line, start - line);
    if (is_bold) string_append_text(text, RESET);
  }
}

/* The message, with the class's name after its first line. */
static Value decorate(Value exception, Value message, bool highlight) {
  const Class *class = real_class_of(exception);
  if (value_is_nil(message) || string_bytesize(message) == 0)
    return underlined(class == classes.runtime_error ? "unhandled exception" : class_text(exception), highlight);
  const char *start = string_bytes(message);
  const char *end = start + string_bytesize(message);
  const char *first_end = end_of_line(start, end);
  Value text =
      string_new("", 0, string_encoding(message) == ENCODING_US_ASCII ? ENCODING_UTF_8 : string_encoding(message));
  if (highlight) string_append_text(text, BOLD);
  string_append_bytes(text, start, first_end - start);
  if (!value_is_nil(class->name))
    string_append_printf(text, highlight ? " (" UNDERLINED "%s" RESET BOLD ")" : " (%s)", class_text(exception));
  if (highlight) string_append_text(text, RESET);
  if (first_end + 1 < end || value_is_nil(class->name)) append_later_lines(text, first_end, end, highlight);
  return text;
}

static Value string_or_nil(Value v) {
  return v == VALUE_UNDEF ? VALUE_NIL : convert_if_possible(v, TYPE_STRING, "String", SYM("to_str"));
}

static Value exception_detailed_message(Value self, Args args, UNUSED Block block) {
  Class *helped = preload_for_error(class_of(self));
  if (helped) {
    Method *method = method_lookup(helped, SYM("detailed_message"))->method;
    return call_target(method_bind(method, class_of(self)), self, args, NO_BLOCK);
  }
  bool highlight = highlight_option(keywords_of(args), false);
  return decorate(self, string_or_nil(call_if_responds(self, SYM("message"), NO_ARGS)), highlight);
}

typedef struct {
  Value text;
  Value keywords; /* For detailed_message. */
  bool highlight;
  bool innermost_last;
} Report;

static void append_string(const Report *report, Value string) {
  if (value_is_string(string)) string_append_bytes(report->text, string_bytes(string), string_bytesize(string));
}

static void append_current_position(const Report *report) {
  Value here = backtrace_capture(0, 1);
  append_string(report, backtrace_size(here) ? backtrace_line_text(here, 0) : global_get(global_find(SYM("$0"))));
}

static void append_headline(const Report *report, Value exception, Value backtrace) {
  if (array_size(backtrace) > 0)
    append_string(report, array_at(backtrace, 0));
  else
    append_current_position(report);
  string_append_text(report->text, ": ");
  preload_for_report(exception);
  Value message =
      string_or_nil(call_if_responds(exception, SYM("detailed_message"), (Args){&report->keywords, 1, true}));
  bool is_empty = value_is_nil(message) || string_bytesize(message) == 0;
  append_string(report, is_empty ? underlined(class_text(exception), report->highlight) : message);
  string_append_text(report->text, "\n");
}

static void append_caller(const Report *report, Value backtrace, int64_t index) {
  enum { NUMBER_INDENT = 4 };
  if (report->innermost_last) {
    int digits = (int)string_bytesize(string_printf("%ld", array_size(backtrace)));
    string_append_printf(report->text, "\t%*ld: from ", digits + NUMBER_INDENT, index);
  } else {
    string_append_text(report->text, "\tfrom ");
  }
  append_string(report, array_at(backtrace, index));
  string_append_text(report->text, "\n");
}

/* A stack overflow's backtrace shows only its two ends. */
static void append_callers(const Report *report, Value exception, Value backtrace) {
  enum { HEAD = 8, TAIL = 4, LONGEST_UNABRIDGED = 18 };
  int64_t size = array_size(backtrace);
  bool abridge = real_class_of(exception) == classes.system_stack_error && size > LONGEST_UNABRIDGED;
  bool is_limited = options.limits_backtraces && size > options.backtrace_limit + 2;
  int64_t head = is_limited ? options.backtrace_limit : HEAD, tail = is_limited ? 0 : TAIL;
  for (int64_t i = 1; i < size; i++) {
    if ((abridge || is_limited) && i == head + 1) {
      string_append_printf(report->text, "\t ... %ld levels...\n", size - tail - i);
      if ((i = size - tail) == size) break;
    }
    append_caller(report, backtrace, report->innermost_last ? size - i : i);
  }
}

static void append_exception(const Report *report, Value exception) {
  Value backtrace = call0(exception, SYM("backtrace"));
  if (!value_is_array(backtrace)) backtrace = array_new();
  if (report->innermost_last) append_callers(report, exception, backtrace);
  append_headline(report, exception, backtrace);
  if (!report->innermost_last) append_callers(report, exception, backtrace);
}

static Value write_report(Value exception, Value keywords, bool highlight, bool innermost_last) {
  Report report = {string_from_text(""), keywords, highlight, innermost_last};
  hash_store(keywords, value_from_symbol(SYM("highlight")), value_from_bool(highlight));
  Value chain = array_new();
  for (Value link = exception; !value_is_nil(link); link = variable_get(link, SYM("cause"))) array_push(chain, link);
  if (innermost_last)
    string_append_printf(report.text, "%s (most recent call last):\n",
                         highlight ? BOLD "Traceback" RESET : "Traceback");
  for (int64_t i = 0; i < array_size(chain); i++)
    append_exception(&report, array_at(chain, innermost_last ? array_size(chain) - 1 - i : i));
  return report.text;
}

Value exception_full_message(Value exception, bool highlight) {
  return write_report(exception, hash_new(), highlight, false);
}

static Value standard_error_is_terminal(UNUSED Value self) { return value_from_bool(isatty(STDERR_FILENO)); }

static Value exception_full_message_method(Value self, Args args, UNUSED Block block) {
  Value keywords = keywords_of(args);
  Value order = hash_lookup(keywords, value_from_symbol(SYM("order")));
  bool innermost_last = order == value_from_symbol(SYM("bottom"));
  if (!innermost_last && order != VALUE_UNDEF && !value_is_nil(order) && order != value_from_symbol(SYM("top")))
    raise_error(classes.argument_error, "expected :top or :bottom as order: %s", inspect_text(order));
  return write_report(self, keywords, highlight_option(keywords, isatty(STDERR_FILENO)), innermost_last);
}

static const MethodDef methods[] = {
    {"detailed_message", .fn = exception_detailed_message, .max = ARITY_UNLIMITED},
    {"full_message", .fn = exception_full_message_method, .max = ARITY_UNLIMITED},
    {0},
};

static const MethodDef singleton_methods[] = {{"to_tty?", .fn0 = standard_error_is_terminal}, {0}};

void exception_report_init(void) {
  define_methods(classes.exception, methods);
  define_singleton_methods(classes.exception, singleton_methods);
}
