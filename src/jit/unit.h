/* A Unit is one piece of compiled code, with the side tables that describe its frames.
 *
 * It is a heap cell, alive while its routine uses it or a stack has a return address in it, and its code
 * memory is freed with it. */
#ifndef JIT_UNIT_H
#define JIT_UNIT_H
#include "jit/record.h"
#include "jit/target.h"

/* An exit, or the return from a call. */
typedef struct Site {
  uint32_t return_offset;
  uint32_t description; /* Where in `descriptions` its frames are: see jit/sites.h. */
  uint32_t native : 23; /* 1 + the constant that is the C method being called, or 0. */
  uint32_t reason : 5, is_call : 1;
  uint32_t has_cells : 1; /* Its description begins with cells that were never allocated. */
  uint32_t catches : 1;   /* The code after the call looks for an exception in jit_thrown, */
  uint32_t ensures : 1;   /* or for a jump too. */
} Site;

typedef VECTOR(uint8_t) Bytes;

struct Unit {
  Internal internal;
  Routine *routine;
  uintptr_t key; /* In the routine's JitRecord. */
  uint8_t *code; /* NULL until it is installed. */
  uint32_t size, code_size /* Without its constants. */, frame_size, slot_base;
  uint32_t number, exit_count;
  bool is_dropped, is_invalid;
  bool is_asleep;   /* See jit/code_cache.h. */
  bool never_exits; /* Compiling it again would change nothing. */
  VECTOR(Site) sites;
  Bytes descriptions;
  VECTOR(uint64_t) constants;
  VECTOR(Value) references;
  VECTOR(const void *) payloads;
  VECTOR(Assumption *) assumptions;
  struct Library *library;       /* The C back end's: what its code is in. */
  struct UnitCounters *counters; /* NULL unless its instructions are being counted. */
  struct UnitMap *map;           /* NULL unless the program is being sampled. */
  char *name;                    /* These two are only for the log. */
  Table exits_by_site;
};

struct Job;

/* The routine's unit for a job that has been built. From now on it notices when an assumption breaks. */
Unit *unit_new(const struct Job *job);
/* Puts the job's code in memory, and has the routine use it. False if the system gives no memory for it. */
bool unit_install(const struct Job *job);
/* Of its code and its tables. */
size_t unit_bytes(const Unit *unit);
static inline uint32_t unit_loop_start(const Unit *unit) { return (uint32_t)(unit->key - FIRST_LOOP_KEY); }

/* Nothing enters it again, but its running frames go on. The next compilation guesses less. */
void unit_drop(Unit *unit);
/* The same, where the code is not at fault. */
void unit_abandon(Unit *unit);
/* Drops it, and hands each running frame to the interpreter when the call that it is waiting on returns. */
void unit_invalidate(Unit *unit, const char *cause);
/* The same, because tracing has begun. */
void unit_discard(Unit *unit);
void unit_put_to_sleep(Unit *unit);
void unit_wake(Unit *unit);

typedef struct {
  const uint8_t *return_address;
  Unit *unit;
  const Site *site;
  /* Of the innermost frame that is not the core library's: see jit_find_program_env. */
  enum { PROGRAM_UNKNOWN, PROGRAM_FURTHER_OUT, PROGRAM_HAS_ENV, PROGRAM_HAS_PARENT, PROGRAM_HAS_NEITHER } program;
  uint32_t program_slot;
} FoundSite;

FoundSite *site_at(const uint8_t *return_address);
#endif
