/* TracePoint: choosing among the events of vm/trace.h, and describing the one that is being handled. */
#include "core/eval.h"
#include "core/preload.h"
#include "core/proc/proc.h"
#include "core/thread/thread.h"
#include "vm/caller.h"
#include "vm/fiber.h"
#include "vm/trace.h"
#include "vm/unwind.h"

typedef struct {
  Data data;
  uint32_t kinds;
  bool is_enabled;
  bool is_function; /* From set_trace_func. */
  Value proc;
  Value thread;     /* nil for any. */
  const Code *code; /* With its blocks; NULL for any. */
  int32_t line;     /* 0 for any. */
} TracePoint;

static void trace_trace_point(void *cell) {
  const TracePoint *point = cell;
  heap_mark(point->proc);
  heap_mark(point->thread);
  heap_mark_cell(point->code);
}

static const DataType trace_point_type = {.name = "TracePoint", .trace = trace_trace_point};

#define AS_TEXT(name, text) text,
static const char *const event_names[EVENT_COUNT] = {TRACE_EVENTS(AS_TEXT)};
#define KIND(name) (1U << EVENT_##name)

static Class *trace_point_class;
static Value
    enabled; /* An Array, the latest first. It is replaced, not changed, since a handler may be going through it. */

static TracePoint *as_point(Value v) { return (TracePoint *)v; }

/* It is kept on the fiber, so that one handler does not silence other threads. The tag hides it from the collector. */
static const TraceEvent *event_being_handled(void) {
  Value tagged = variable_get(fiber_current(), SYM("event"));
  return value_is_nil(tagged) ? NULL : (const TraceEvent *)(tagged - FIXNUM_TAG);
}

static void set_event_being_handled(const TraceEvent *event) {
  variable_set(fiber_current(), SYM("event"), event ? (Value)event + FIXNUM_TAG : VALUE_NIL);
}

static bool code_includes(const Code *outer, const Code *code) {
  if (outer == code) return true;
  VECTOR_EACH (child, &outer->children)
    if (code_includes(*child, code)) return true;
  return false;
}

static bool is_for(const TracePoint *point, const TraceEvent *event) {
  if (!point->is_enabled || !(point->kinds >> event->kind & 1)) return false;
  if (point->code && (!event->frame || !code_includes(point->code, event->code))) return false;
  if (point->line && event->kind == EVENT_LINE && event->line != point->line) return false;
  return value_is_nil(point->thread) || point->thread == (Value)current_thread;
}

/* Those with no target come first. */
static Value run_handlers(void *event) {
  Value points = enabled;
  for (int targeted = 0; targeted < 2; targeted++)
    for (int64_t i = 0; i < array_size(points); i++) {
      const TracePoint *point = as_point(array_at(points, i));
      if ((point->code != NULL) == targeted && is_for(point, event)) yield1((Block){point->proc}, (Value)point);
    }
  return VALUE_NIL;
}

static void end_handling(UNUSED void *event) { set_event_being_handled(NULL); }

/* Enabling and disabling are not part of what the program wants to see. */
static void handle(const TraceEvent *event) {
  if (event_being_handled() || (event->target && event->target->method->owner == trace_point_class && !event->frame))
    return;
  set_event_being_handled(event);
  ensure(run_handlers, end_handling, (void *)event);
}

static void set_enabled(TracePoint *point, bool is_enabled) {
  Value points = is_enabled ? ARRAY_OF((Value)point) : array_new();
  uint32_t kinds = is_enabled ? point->kinds : 0;
  for (int64_t i = 0; i < array_size(enabled); i++) {
    if (as_point(array_at(enabled, i)) == point) continue;
    array_push(points, array_at(enabled, i));
    kinds |= as_point(array_at(enabled, i))->kinds;
  }
  point->is_enabled = is_enabled;
  enabled = points;
  trace_listen(kinds, handle);
}

static uint32_t kinds_named(Value name) {
  if (!value_is_symbol(name)) {
    Value converted = call_if_responds(name, SYM("to_sym"), NO_ARGS);
    if (converted == VALUE_UNDEF) raise_error(classes.type_error, "can't convert %s into Symbol", described_text(name));
    if (!value_is_symbol(converted))
      raise_error(classes.type_error, "can't convert %s to Symbol (%s#to_sym gives %s)", class_text(name),
                  class_text(name), class_text(converted));
    name = converted;
  }
  const char *text = symbol_text(symbol_value(name));
  for (int kind = 0; kind < EVENT_COUNT; kind++)
    if (strcmp(text, event_names[kind]) == 0) return 1U << kind;
  if (strcmp(text, "a_call") == 0) return KIND(CALL) | KIND(B_CALL) | KIND(C_CALL);
  if (strcmp(text, "a_return") == 0) return KIND(RETURN) | KIND(B_RETURN) | KIND(C_RETURN);
  raise_error(classes.argument_error, "unknown event: %s", text);
}

static TracePoint *point_new(Class *class, uint32_t kinds, Value proc, Value thread) {
  TracePoint *point = data_allocate(class, &trace_point_type, sizeof(TracePoint));
  point->kinds = kinds;
  point->proc = proc;
  point->thread = thread;
  return point;
}

static Value trace_point_new(Value class, Args args, Block block) {
  uint32_t kinds = args.count ? 0 : (1U << EVENT_COUNT) - 1;
  for (int i = 0; i < args.count; i++) kinds |= kinds_named(args.values[i]);
  if (!block_is_given(block)) raise_error(classes.argument_error, "must be called with a block");
  return (Value)point_new(as_class(class), kinds, proc_from_block(block, false), VALUE_NIL);
}

static Value trace_point_trace(Value class, Args args, Block block) {
  Value point = trace_point_new(class, args, block);
  set_enabled(as_point(point), true);
  return point;
}

typedef struct {
  TracePoint *point;
  bool was_enabled;
  Block block;
} Interval;

static Value run_interval(void *data) { return yield0(((Interval *)data)->block); }

static void end_interval(void *data) {
  const Interval *interval = data;
  interval->point->code = NULL;
  interval->point->line = 0;
  interval->point->thread = VALUE_NIL;
  set_enabled(interval->point, interval->was_enabled);
}

static Value switch_to(TracePoint *point, bool is_enabled, Block block) {
  Interval interval = {point, point->is_enabled, block};
  set_enabled(point, is_enabled);
  return block_is_given(block) ? ensure(run_interval, end_interval, &interval) : value_from_bool(interval.was_enabled);
}

/* The kinds of event that running `code` can cause, counting only lines that are `line` unless that is 0. */
static uint32_t kinds_in(const Code *code, int32_t line) {
  uint32_t kinds = code->kind == CODE_BLOCK ? KIND(B_CALL) | KIND(B_RETURN) : KIND(CALL) | KIND(RETURN);
  VECTOR_EACH (statement, &code->statements)
    if (!line || statement->line == line) kinds |= KIND(LINE);
  VECTOR_EACH (child, &code->children) kinds |= kinds_in(*child, line);
  return kinds;
}

static void aim(TracePoint *point, Value target, Value line) {
  const Method *method = method_object_entry(target);
  const Routine *routine = method ? method_routine(method) : value_is_proc(target) ? proc_routine(target) : NULL;
  if (!routine || routine->code->is_core) raise_error(classes.argument_error, "specified target is not supported");
  if (line != VALUE_UNDEF && !(point->kinds & KIND(LINE)))
    raise_error(classes.argument_error, "target_line is specified, but line event is not specified");
  int32_t number = line == VALUE_UNDEF ? 0 : (int32_t)value_to_index(line);
  if (!((kinds_in(routine->code, number) | (method ? KIND(CALL) | KIND(RETURN) : 0)) & point->kinds))
    raise_error(classes.argument_error, "can not enable any hooks");
  value_store(point, (Value *)&point->code, (Value)routine->code);
  point->line = number;
}

static Value trace_point_enable(Value self, Args args, Block block) {
  enum { TARGET, LINE, THREAD, KEYWORD_COUNT };
  preload();
  TracePoint *point = as_point(self);
  Value given[KEYWORD_COUNT];
  take_keywords(&args, (const char *const[]){"target", "target_line", "target_thread", NULL}, given);
  if (args.count) raise_arity(args.count, 0, 0);
  for (int i = TARGET; i <= LINE; i++)
    if (value_is_nil(given[i])) given[i] = VALUE_UNDEF;
  if (point->is_enabled && (point->code || given[TARGET] != VALUE_UNDEF))
    raise_error(classes.argument_error, "can't nest-enable a targeting TracePoint");
  if (given[TARGET] != VALUE_UNDEF)
    aim(point, given[TARGET], given[LINE]);
  else if (given[LINE] != VALUE_UNDEF)
    raise_error(classes.argument_error, "only target_line is specified");
  if (given[THREAD] == VALUE_UNDEF)
    given[THREAD] = block_is_given(block) && !point->code ? (Value)current_thread : VALUE_NIL;
  value_store(point, &point->thread, given[THREAD]);
  return switch_to(point, true, block);
}

static Value trace_point_disable(Value self, UNUSED Args args, Block block) {
  TracePoint *point = as_point(self);
  if (block_is_given(block) && point->code)
    raise_error(classes.argument_error, "can't disable a targeting TracePoint in a block");
  if (block_is_given(block)) return switch_to(point, false, block);
  Value was_enabled = value_from_bool(point->is_enabled);
  end_interval(&(Interval){point, false, block});
  return was_enabled;
}

static const TraceEvent *event_of_kinds(uint32_t kinds) {
  const TraceEvent *event = event_being_handled();
  if (!event) raise_error(classes.runtime_error, "access from outside");
  if (!(kinds >> event->kind & 1)) raise_error(classes.runtime_error, "not supported by this event");
  return event;
}

static const TraceEvent *event(void) { return event_of_kinds(UINT32_MAX); }

static Value trace_point_is_enabled(Value self) { return value_from_bool(as_point(self)->is_enabled); }
static Value event_name(UNUSED Value self) { return value_from_symbol(symbol_from_text(event_names[event()->kind])); }
static Value event_path(UNUSED Value self) { return event()->code ? event()->code->path : VALUE_NIL; }
static Value event_line(UNUSED Value self) { return value_from_int(event()->line); }
static Value event_self(UNUSED Value self) { return event()->self; }
static Value event_method_id(UNUSED Value self) {
  return event()->target ? value_from_symbol(event()->target->method->original_name) : VALUE_NIL;
}
static Value event_callee_id(UNUSED Value self) {
  return event()->target ? value_from_symbol(event()->target->name) : VALUE_NIL;
}
static Value event_defined_class(UNUSED Value self) {
  return event()->target ? (Value)event()->target->method->original_owner : VALUE_NIL;
}
static Value event_return_value(UNUSED Value self) {
  return event_of_kinds(KIND(RETURN) | KIND(B_RETURN) | KIND(C_RETURN))->value;
}
static Value event_exception(UNUSED Value self) { return event_of_kinds(KIND(RAISE) | KIND(RESCUE))->value; }
static Value event_script(UNUSED Value self) { return event_of_kinds(KIND(SCRIPT_COMPILED))->value; }

static Value event_binding(UNUSED Value self) {
  if (event()->kind == EVENT_C_CALL || event()->kind == EVENT_C_RETURN || !event()->code) return VALUE_NIL;
  if (!event()->frame) raise_not_built("TracePoint#binding for this event");
  return binding_new(frame_locals_env(event()->frame), event()->code->path, event()->line);
}

static Value event_parameters(UNUSED Value self) {
  const TraceEvent *call =
      event_of_kinds(kinds_named(value_from_symbol(SYM("a_call"))) | kinds_named(value_from_symbol(SYM("a_return"))));
  bool is_block = call->kind == EVENT_B_CALL || call->kind == EVENT_B_RETURN;
  return is_block ? routine_parameters(call->frame->routine, context_is_lambda(call->frame->context))
                  : method_parameters(call->target->method);
}

static Value trace_point_inspect(Value self) {
  const TraceEvent *now = event_being_handled();
  if (!now) return string_printf("#<TracePoint:%s>", as_point(self)->is_enabled ? "enabled" : "disabled");
  Value text = string_printf("#<TracePoint:%s ", event_names[now->kind]);
  if (now->kind == EVENT_THREAD_BEGIN || now->kind == EVENT_THREAD_END)
    return string_printf("%s%s>", string_bytes(text), inspect_text((Value)current_thread));
  if (now->kind >= EVENT_CALL && now->kind <= EVENT_C_RETURN)
    string_append_printf(text, "'%s' ", symbol_text(now->target->method->original_name));
  string_append_printf(text, "%s:%d", now->code ? string_bytes(now->code->path) : "", now->line);
  if (now->kind == EVENT_LINE && now->target)
    string_append_printf(text, " in '%s'", symbol_text(now->target->method->original_name));
  string_append_text(text, ">");
  return text;
}

typedef struct {
  const TraceEvent *event;
  Block block;
} Reentry;

static Value run_reentry(void *data) { return yield0(((Reentry *)data)->block); }
static void end_reentry(void *data) { set_event_being_handled(((Reentry *)data)->event); }

static Value trace_point_allow_reentry(UNUSED Value class, UNUSED Args args, Block block) {
  Reentry reentry = {event_being_handled(), block};
  if (!block_is_given(block)) raise_error(classes.argument_error, "no block given");
  if (!reentry.event)
    raise_error(classes.runtime_error, "no need to allow reentrance. It is already allowed without "
                                       "`TracePoint.allow_reentry` out of TracePoint callback.");
  set_event_being_handled(NULL);
  return ensure(run_reentry, end_reentry, &reentry);
}

/* Trace functions, the older interface: each is a hidden TracePoint. */

static Value call_trace_function(Value function, UNUSED Args args, UNUSED Block block) {
  Value name = string_from_text(event_names[event()->kind]);
  if (string_bytes(name)[1] == '_') name = string_printf("c-%s", string_bytes(name) + 2);
  Value owner = event_defined_class(VALUE_NIL);
  if (!value_is_nil(owner) && as_class(owner)->is_singleton) owner = as_class(owner)->attached;
  return call_block((Block){function},
                    ARGS(name, event_path(VALUE_NIL), event_line(VALUE_NIL), event_method_id(VALUE_NIL),
                         event_binding(VALUE_NIL), owner),
                    NO_BLOCK);
}

static Value add_trace_function(Value thread, Value function) {
  if (!value_is_proc(function)) raise_error(classes.type_error, "trace_func needs to be Proc");
  preload();
  uint32_t kinds =
      KIND(LINE) | KIND(CALL) | KIND(RETURN) | KIND(C_CALL) | KIND(C_RETURN) | KIND(CLASS) | KIND(END) | KIND(RAISE);
  TracePoint *point =
      point_new(trace_point_class, kinds, proc_from_function(call_trace_function, function, false), thread);
  point->is_function = true;
  set_enabled(point, true);
  return function;
}

/* `thread` is nil for those that watch every thread. */
static Value set_trace_function(Value thread, Value function) {
  Value points = enabled;
  for (int64_t i = 0; i < array_size(points); i++) {
    TracePoint *point = as_point(array_at(points, i));
    if (point->is_function && point->thread == thread) set_enabled(point, false);
  }
  return value_is_nil(function) ? VALUE_NIL : add_trace_function(thread, function);
}

static Value kernel_set_trace_func(UNUSED Value self, Value function) {
  return set_trace_function(VALUE_NIL, function);
}

static const MethodDef kernel_functions[] = {{"set_trace_func", .fn1 = kernel_set_trace_func}, {0}};

static const MethodDef thread_methods[] = {
    {"set_trace_func", .fn1 = set_trace_function},
    {"add_trace_func", .fn1 = add_trace_function},
    {0},
};

static const MethodDef singleton_methods[] = {
    {"new", .fn = trace_point_new, .max = ARITY_UNLIMITED},
    {"trace", .fn = trace_point_trace, .max = ARITY_UNLIMITED},
    {"allow_reentry", .fn = trace_point_allow_reentry},
    {0},
};

static const MethodDef methods[] = {
    {"enable", .fn = trace_point_enable, .max = 1},
    {"disable", .fn = trace_point_disable},
    {"enabled?", .fn0 = trace_point_is_enabled},
    {"inspect", .fn0 = trace_point_inspect},
    {"event", .fn0 = event_name},
    {"path", .fn0 = event_path},
    {"lineno", .fn0 = event_line},
    {"self", .fn0 = event_self},
    {"method_id", .fn0 = event_method_id},
    {"callee_id", .fn0 = event_callee_id},
    {"defined_class", .fn0 = event_defined_class},
    {"return_value", .fn0 = event_return_value},
    {"raised_exception", .fn0 = event_exception},
    {"eval_script", .fn0 = event_script},
    {"binding", .fn0 = event_binding},
    {"parameters", .fn0 = event_parameters},
    {0},
};

void trace_point_init(void) {
  heap_add_root(&enabled);
  enabled = array_new();
  trace_point_class = define_class(classes.object, "TracePoint", classes.object);
  trace_point_class->allocator = NULL;
  define_singleton_methods(trace_point_class, singleton_methods);
  define_methods(trace_point_class, methods);
  define_module_functions(classes.kernel, kernel_functions);
  define_methods(thread_class, thread_methods);
}
