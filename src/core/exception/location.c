/* Thread::Backtrace::Location: one line of a raw backtrace. */
#include "base/options.h"
#include "core/exception/exception.h"
#include "core/thread/thread.h"
#include "vm/backtrace.h"
#include "vm/caller.h"

typedef struct {
  Data data;
  Value backtrace;
  int64_t index;
} Location;

static void trace_location(void *cell) { heap_mark(((const Location *)cell)->backtrace); }

static const DataType location_type = {.name = "backtrace location", .trace = trace_location};
static Class *location_class;

Value location_new(Value backtrace, int64_t index) {
  Location *location = data_allocate(location_class, &location_type, sizeof(Location));
  location->backtrace = backtrace;
  location->index = index;
  return (Value)location;
}

bool value_is_location(Value v) { return value_is_data(v, &location_type); }

Value backtrace_line_text(Value backtrace, int64_t index) {
  BacktraceLine line = backtrace_line(backtrace, index);
  if (line.line == 0) return string_printf("%s:in '%s'", string_bytes(line.path), string_bytes(line.label));
  return string_printf("%s:%d:in '%s'", string_bytes(line.path), line.line, string_bytes(line.label));
}

static BacktraceLine line_of(Value self) {
  return backtrace_line(((Location *)self)->backtrace, ((Location *)self)->index);
}

int64_t location_node_id(Value location) {
  return backtrace_node_id(((Location *)location)->backtrace, ((Location *)location)->index);
}

static Value location_path(Value self) { return line_of(self).path; }
static Value location_absolute_path(Value self) { return line_of(self).real_path; }
static Value location_lineno(Value self) { return value_from_int(line_of(self).line); }
static Value location_label(Value self) { return line_of(self).label; }
static Value location_base_label(Value self) { return string_from_symbol(line_of(self).base_label); }
static Value location_to_s(Value self) {
  return backtrace_line_text(((Location *)self)->backtrace, ((Location *)self)->index);
}
static Value location_inspect(Value self) { return string_inspect(location_to_s(self)); }

static const MethodDef methods[] = {
    {"path", .fn0 = location_path},
    {"absolute_path", .fn0 = location_absolute_path},
    {"lineno", .fn0 = location_lineno},
    {"label", .fn0 = location_label},
    {"base_label", .fn0 = location_base_label},
    {"to_s", .fn0 = location_to_s},
    {"inspect", .fn0 = location_inspect},
    {0},
};

static Value backtrace_limit(UNUSED Value self) {
  return value_from_int(options.limits_backtraces ? (int64_t)options.backtrace_limit : -1);
}

static const MethodDef backtrace_singleton_methods[] = {{"limit", .fn0 = backtrace_limit}, {0}};

void exception_location_init(void) {
  thread_class = define_class(classes.object, "Thread", classes.object);
  Class *backtrace = define_class(thread_class, "Backtrace", classes.object);
  location_class = define_class(backtrace, "Location", classes.object);
  forbid_instances(backtrace);
  define_singleton_methods(backtrace, backtrace_singleton_methods);
  forbid_instances(location_class);
  define_methods(location_class, methods);
}
