/* What the command line and Rutile::JIT know of the JIT. Both lists end with NULL. */
#ifndef JIT_JIT_H
#define JIT_JIT_H
#include <stdbool.h>

/* What --jit-dump can print. */
extern const char *const jit_stage_names[];
/* What --jit-disable can turn off. */
extern const char *const jit_pass_names[];
/* What --jit-stress can turn on. */
extern const char *const jit_stress_names[];

/* Once the flags have been read. Nothing is compiled until then. */
void jit_start(void);
/* Waits for the compilations that are under way, and installs them. */
void jit_finish_jobs(void);
bool jit_is_paused(void);
/* Pausing first finishes the compilations that are under way. */
void jit_set_paused(bool paused);
#endif
