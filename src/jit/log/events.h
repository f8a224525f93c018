/* The one stream of events: what the compiler decided, and what then became of the code. Every event is counted, and
 * its texts are worked out only while something is listening. base/jit_counters.h lists them. */
#ifndef JIT_LOG_EVENTS_H
#define JIT_LOG_EVENTS_H
#include "jit/ir.h"

typedef struct Unit Unit;

/* Whether any flag has asked for events. */
extern bool events_are_logged;

/* Before the program runs: opens the log and arranges the statistics. Exits if a file cannot be written. */
void events_start(void);

/* The log, if it is JSON Lines; otherwise NULL. */
FILE *events_stream(void);

/* Decisions wait in the graph until its code is installed. These need no lock, but they copy the texts. */
void graph_add_decision(Graph *graph, Event event, uint32_t position);

#define EVENT(name, ...) ((Event){.kind = COUNTER_##name, __VA_ARGS__})
#define DECIDE_IN(graph, position, name, ...)                                             \
  do {                                                                                    \
    (graph)->tally[COUNTER_##name - FIRST_DECISION]++;                                    \
    if (events_are_logged) graph_add_decision(graph, EVENT(name, __VA_ARGS__), position); \
  } while (0)
#define DECIDE_AT(graph, node, ...) DECIDE_IN(graph, (node)->cause.position, __VA_ARGS__)
/* For what happens too often to be worth its line. */
#define DECIDE_FOR_UNIT(graph, ...) DECIDE_IN(graph, 0, __VA_ARGS__)

/* Counts and logs an event of `unit`, which happened at `where` if that has a routine. Never allocates from the heap.
 */
void event_of_unit(const Unit *unit, Event event, Position where);
/* The same for a routine that has no unit. It may allocate. */
void event_of_routine(Routine *routine, Event event);
/* A compilation, and then its decisions. It may allocate. */
void event_of_compilation(const Unit *unit, Event event, Graph *graph);

/* The names that events use. They are in the heap, and last as long as a local points to them. */
const char *name_of_routine(const Routine *routine);
const char *name_of_method(const Method *method);
const char *name_of_class(const Class *class);
/* What a GUARD checks. */
const char *guard_name(const Node *guard);
/* "an Array", and so on, for a cell with this header. */
const char *cell_kind_name(uint64_t header);
#endif
