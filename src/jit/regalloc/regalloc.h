/* Register allocation by one linear scan of the blocks: second-chance binpacking (Traub, Holloway and Smith).
 *
 * A value is stored only on a path that needs its register, and reloaded at its next use. Where paths meet,
 * the busiest one's registers stand and the others adapt, so a rare call pays for its own spills. A graph with
 * loops is scanned twice: the first scan learns what each loop keeps in registers from turn to turn. */
#ifndef JIT_REGALLOC_REGALLOC_H
#define JIT_REGALLOC_REGALLOC_H
#include "jit/ir.h"

enum { MOST_SLOTS = 4096 };

/* Gives every node its locations, and inserts MOVEs. False if the frame would be too large. */
bool graph_allocate_registers(Graph *graph);
#endif
