/* Where the compiler meets the instruments that look at its machine code. All of these need the global lock,
 * but for graph_spread_purposes. */
#ifndef JIT_INSTRUMENTS_INSTRUMENTS_H
#define JIT_INSTRUMENTS_INSTRUMENTS_H
#include "jit/unit.h"

/* Before the program runs: starts those that the options ask for. Exits with status 1 if one cannot start. */
void code_instruments_start(void);

/* purposes.c: what only guards use is part of them. The graph has been lowered. */
void graph_spread_purposes(Graph *graph);

/* profile.c. `code` has not been copied to the unit yet. Allocates in the heap. */
void profile_add_unit(Unit *unit, const Graph *graph, const MachineCode *code);
/* Keeps the counts of a unit that is being freed. */
void profile_retire_unit(Unit *unit);

/* perf_map.c */
void perf_map_start(void);
/* Allocates in the heap. */
void perf_map_add(const Unit *unit);

/* listing.c: the instructions, with the Ruby line of each call and exit. */
void unit_disassemble(const Unit *unit, FILE *out);
/* The same for each unit that is in use, under its name. False if there is none. Allocates in the heap. */
bool routine_disassemble(const Routine *routine, FILE *out);
#endif
