/* The running process: its arguments and environment, its children, signals, waiting, and how it ends. */
#ifndef CORE_PROCESS_PROCESS_H
#define CORE_PROCESS_PROCESS_H
#include "core/core.h"
#include "vm/blocking.h"

extern Class *process_module;

/* process.c */
/* Sets $0, and fills ARGV from `arguments`, which ends with NULL. */
void process_set_arguments(const char *script_name, char *const *arguments);

/* title.c */
/* Returns a copy of `argv`, which is not to be used again. */
char **process_free_title_space(int argc, char **argv);
void process_set_title(const char *title);

/* identity.c */
void identity_init(void);
uint32_t id_from_number(Value number);
/* These two also take a name. */
uint32_t user_id_from(Value user);
uint32_t group_id_from(Value group);

/* resources.c */
void resources_init(void);
/* By its name without "RLIMIT_"; -1 if there is none. */
int resource_find(const char *name, int (*compare)(const char *, const char *));
uint64_t resource_limit_from(Value limit);

/* exit.c */
void exit_init(void);
/* Has `proc` called when the program ends, before those that were added earlier. */
void process_at_exit(Value proc);
/* If set, it is called once all of the program's own code has run. For C extensions. */
extern void (*process_last_step)(void);
/* Runs the exit handlers, reports `thrown` (what ended the program, or nil), flushes every IO and exits. */
NORETURN void process_finish(Value thrown);

/* clock.c */
void clock_init(void);
/* The clock_nanoseconds at which a timeout in seconds, or nil for none, runs out. */
uint64_t deadline_after(Value timeout);
/* Returns at the deadline, or as soon as one of the `entries` is ready. Other threads run meanwhile. */
void wait_until(uint64_t deadline, struct pollfd *entries, size_t count);
/* What `sleep` returns. */
Value whole_seconds_since(uint64_t start);

/* signal.c */
void signal_init(void);
/* Without "SIG". NULL if no signal has that number. */
const char *signal_name(int number);
/* Whether the running thread is inside a `trap` handler. */
bool signal_handler_is_running(void);
/* What `trap("EXIT")` was given, or nil. It is returned only once. */
Value signal_take_exit_handler(void);
void signal_run_handler(Value handler, int number);
NORETURN void die_of_signal(int number);

/* children.c */
typedef struct {
  Data data;
  int pid, bits;
} Status;

extern const DataType status_type;
extern Class *status_class;
Value status_new(int pid, int bits);
void children_init(void);
/* Sets `$?`. Returns the child's id, or 0 if WNOHANG found none. */
int process_wait(int pid, int flags);
/* Sets `$?` as a shell does for a command that could not be started. */
void process_note_failed_start(void);
Value process_last_status(void);
/* How that child ended, such as "exit 1". */
const char *process_last_outcome(void);

/* spawn.c and environment.c */
void spawn_init(void);
void environment_init(void);
#endif
