/* Sending each event to those that asked for it: the log, --jit-verbose and --jit-dump. */
#include "jit/log/events.h"

#include <stdio_ext.h>
#include <stdlib.h>

#include "base/report.h"
#include "jit/dump.h"
#include "jit/instruments/places.h"
#include "jit/log/format.h"
#include "jit/log/statistics.h"
#include "jit/unit.h"
#include "object/string.h"
#include "vm/vm.h"

bool events_are_logged;

static Report log_file;
static bool is_json;

static bool has_suffix(const char *text, const char *suffix) {
  return strlen(text) >= strlen(suffix) && strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

void events_start(void) {
  if (options.jit_log) {
    is_json = has_suffix(options.jit_log, ".jsonl");
    log_file.begin = is_json ? format_json_header : format_text_header;
    report_open(&log_file, options.jit_log);
    __fsetlocking(log_file.stream, FSETLOCKING_BYCALLER); /* The global lock covers it. */
  }
  if (options.jit_stats) statistics_start();
  events_are_logged = options.jit_log || options.jit_verbose || option_list_has(options.jit_dump, "events") ||
                      option_list_has(options.jit_dump, "inline");
  format_start_clock();
}

FILE *events_stream(void) { return is_json ? report_stream(&log_file) : NULL; }

const char *name_of_routine(const Routine *routine) { return string_bytes(routine_label(routine)); }
const char *name_of_method(const Method *method) { return string_bytes(method_label(method)); }
const char *name_of_class(const Class *class) {
  if (!class) return "any class";
  if (!class->is_singleton) return class->has_permanent_name ? string_bytes(class->name) : "an anonymous class";
  if (class->attached == main_object) return "main";
  if (class->attached == (Value)classes.primitive) return "the core library";
  bool is_module = value_is_module(class->attached);
  return string_bytes(string_printf(is_module ? "%s itself" : "one %s",
                                    name_of_class(is_module ? as_class(class->attached) : class->superclass)));
}

const char *guard_name(const Node *guard) {
  if (guard->reason == EXIT_NEVER_RAN) return "branch";
  return guard->reason == EXIT_HOISTED ? "loop entry" : exit_reason_name(guard->reason);
}

const char *cell_kind_name(uint64_t header) {
  switch ((ObjectType)header_bits(header, HEADER_TYPE_OFFSET, 1)) {
  case TYPE_ARRAY: return "an Array";
  case TYPE_STRING: return "a String";
  case TYPE_HASH: return "a Hash";
  case TYPE_RANGE: return "a Range";
  case TYPE_PROC: return "a Proc";
  case TYPE_ENV: return "an environment";
  case TYPE_INTERNAL: return "a jump";
  default: return "an object";
  }
}

void graph_add_decision(Graph *graph, Event event, uint32_t position) {
  for (size_t i = 0; i < COUNT_OF(event.texts) && event.texts[i]; i++)
    event.texts[i] = arena_copy(graph->arena, event.texts[i], strlen(event.texts[i]) + 1);
  VECTOR_PUSH_IN(graph->arena, &graph->decisions, (Decision){event, position, graph->decisions.count, 1});
}

static void send_entry(const Entry *entry) {
  CounterId kind = entry->event.kind;
  if (options.jit_log) (is_json ? format_json : format_text)(report_stream(&log_file), entry);
  bool is_dumped = dump_is_wanted(entry->routine, entry->is_decision ? "inline" : "events") ||
                   (kind <= COUNTER_COMPILED_LOOP && dump_is_wanted(entry->routine, "inline"));
  if (is_dumped || (options.jit_verbose && kind <= COUNTER_NOT_COMPILED)) format_text(stderr, entry);
}

static void flush(void) {
  if (options.jit_log) fflush(report_stream(&log_file));
}

static void send_alone(const Entry *entry) {
  send_entry(entry);
  flush();
}

static Entry entry_of(const Unit *unit, Event event, Position where) {
  return (Entry){event, unit->number, unit->name, unit->routine, where, .times = 1};
}

void event_of_unit(const Unit *unit, Event event, Position where) {
  count_always(event.kind, 1);
  if (!events_are_logged) return;
  Entry entry = entry_of(unit, event, where);
  send_alone(&entry);
}

void event_of_routine(Routine *routine, Event event) {
  count_always(event.kind, 1);
  if (events_are_logged) send_alone(&(Entry){event, 0, name_of_routine(routine), routine, .times = 1});
}

/* Those of the whole unit come last. */
static int by_position(const void *a, const void *b) {
  const Decision *first = a, *second = b;
  if (first->position != second->position) return first->position - 1 < second->position - 1 ? -1 : 1;
  return (int)first->order - (int)second->order;
}

static Position position_of(const Graph *graph, const Decision *decision) {
  return decision->position ? graph->positions.items[decision->position - 1] : (Position){0};
}

static bool are_on_one_line(Position a, Position b) {
  return a.routine == b.routine && a.depth == b.depth &&
         (!a.routine || line_of_instruction(a.routine->code, a.pc) == line_of_instruction(b.routine->code, b.pc));
}

static bool are_alike(const Event *a, const Event *b) {
  if (a->kind != b->kind || memcmp(a->numbers, b->numbers, sizeof a->numbers) != 0) return false;
  for (size_t i = 0; i < COUNT_OF(a->texts) && a->texts[i]; i++)
    if (strcmp(a->texts[i], b->texts[i]) != 0) return false;
  return true;
}

/* What is decided again on the same line is said once, unless it heads the decisions of an inlined frame. */
static void absorb_repeats(const Graph *graph, Decision *first) {
  if (first->event.kind == COUNTER_INLINED_METHOD || first->event.kind == COUNTER_INLINED_BLOCK) return;
  Position where = position_of(graph, first);
  for (Decision *next = first + 1; next < graph->decisions.items + graph->decisions.count; next++) {
    if (position_of(graph, next).depth > where.depth) continue;
    if (!are_on_one_line(where, position_of(graph, next))) return;
    if (!are_alike(&first->event, &next->event)) continue;
    first->times += next->times;
    next->times = 0;
  }
}

static void send_decisions(const Unit *unit, Graph *graph) {
  if (graph->decisions.count) qsort(graph->decisions.items, graph->decisions.count, sizeof(Decision), by_position);
  VECTOR_EACH (decision, &graph->decisions) {
    if (!decision->times) continue;
    absorb_repeats(graph, decision);
    Entry entry = entry_of(unit, decision->event, position_of(graph, decision));
    entry.is_decision = true;
    entry.times = decision->times;
    if (is_json && entry.where.routine) entry.frame_name = name_of_routine(entry.where.routine);
    send_entry(&entry);
  }
}

void event_of_compilation(const Unit *unit, Event event, Graph *graph) {
  count_always(event.kind, 1);
  for (int i = 0; i < DECISION_KINDS; i++)
    if (graph->tally[i]) count_always(FIRST_DECISION + i, graph->tally[i]);
  if (!events_are_logged) return;
  Entry entry = entry_of(unit, event, (Position){0});
  send_entry(&entry);
  send_decisions(unit, graph);
  flush();
}
