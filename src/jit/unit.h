/* A Unit is one piece of compiled code, with the side tables that describe its frames.
 *
 * It is a heap cell, alive while its routine uses it or a stack has a return address in it, and its code
 * memory is freed with it. Code memory is private, and never writable and executable at once. */
#ifndef JIT_UNIT_H
#define JIT_UNIT_H
#include "jit/build/build.h"
#include "jit/record.h"
#include "jit/target.h"

/* An exit, or the return from a call. */
typedef struct Site {
  uint32_t return_offset;
  uint32_t description; /* Where in `descriptions` its frames are: see jit/sites.h. */
  uint32_t native : 24; /* 1 + the constant that is the C method being called, or 0. */
  uint32_t reason : 7, is_call : 1;
} Site;

typedef VECTOR(uint8_t) Bytes;

struct Unit {
  Internal internal;
  Routine *routine;
  uintptr_t key; /* In the routine's JitRecord. */
  uint8_t *code;
  uint32_t size, code_size /* Without its constants. */, frame_size, slot_base;
  uint32_t exit_count;
  bool is_dropped, is_invalid;
  VECTOR(Site) sites;
  Bytes descriptions;
  VECTOR(uint64_t) constants;
  VECTOR(Value) references;
  VECTOR(const void *) payloads;
  VECTOR(Assumption *) assumptions;
  struct UnitCounters *counters; /* NULL unless its instructions are being counted. */
};

/* Puts the code in memory and makes it the routine's. NULL if there is no memory for code. */
Unit *unit_install(const Job *job, const Graph *graph, const MachineCode *code, uintptr_t key);
/* Nothing enters it again, but its running frames go on. `why` is for the dump. */
void unit_drop(Unit *unit, const char *why);
/* Also, each running frame is handed to the interpreter when the call it is waiting on returns. */
void unit_invalidate(Unit *unit, const char *why);

typedef struct {
  const uint8_t *return_address;
  Unit *unit;
  const Site *site;
} FoundSite;

const FoundSite *site_at(const uint8_t *return_address);

/* code_space.c */
bool code_space_claim(Unit *unit);
void code_space_release(const Unit *unit);
/* NULL if the address is in none. */
Unit *code_space_find(const void *address);
/* False if the system refuses. */
bool code_space_set_writable(const Unit *unit, bool writable);
#endif
