/* The debug counters and the malloc statistics: starting them, their reports, and their modules under Rutile. */
#ifndef CORE_RUTILE_INSTRUMENTS_H
#define CORE_RUTILE_INSTRUMENTS_H
#include "base/malloc_stats.h"
#include "core/core.h"

/* instruments.c */
/* Starts those that the flags ask for. Exits if a report cannot be written. */
void instruments_start(void);
/* A new module under Rutile, with these functions. */
Class *define_instrument(const char *name, const MethodDef *functions);
/* Raises RuntimeError unless `is_on`. */
void check_instrument(bool is_on, const char *flag);

/* counters.c */
void debug_counters_init(void);
void debug_counters_start(void);

/* malloc_report.c */
void malloc_report_init(void);
void malloc_report_start(void);

/* instructions.c */
void instructions_init(Class *jit);

/* jit.c */
/* Gives Rutile::JIT. */
Class *jit_control_init(void);

/* allocations.c */
void allocations_watch(void);
/* Brings the counters and the sites up to date. */
void allocations_settle(void);

/* allocation_sites.c */
/* The types of cell, and where TYPE_NONE would be, payloads. */
enum { ALLOCATION_KINDS = TYPE_DATA + 1 };

typedef struct {
  Amount by_kind[ALLOCATION_KINDS];
  int32_t line;
  size_t path_size;
  char path[];
} AllocationSite;

typedef VECTOR(AllocationSite *) AllocationSites;
/* Each lasts for good. */
extern AllocationSites allocation_sites;

/* The innermost line of the program's own. Unless `is_anchored`, compiled code cannot be asked for it. */
AllocationSite *allocation_site_here(bool is_anchored);
const char *allocation_kind_name(int kind);
#endif
