/* The instruction profile: how many machine instructions of each kind compiled code has executed, by unit and line. */
#ifndef JIT_INSTRUMENTS_PROFILE_H
#define JIT_INSTRUMENTS_PROFILE_H
#include "jit/instruments/decode.h"
#include "jit/instruments/places.h"

typedef struct {
  uint64_t of[KIND_COUNT];
} Tally;

typedef struct {
  uint32_t number; /* From 1, in the order of compilation. */
  SourcePlace place;
} ProfiledUnit;

/* A line of the unit's own routine, or of one inlined in it. Its unit and its names last as long as the process. */
typedef struct {
  const ProfiledUnit *unit;
  SourcePlace place;
  Tally tally;
} ProfiledLine;

typedef struct {
  VECTOR(ProfiledLine) lines; /* Those of one unit are together. */
  uint64_t from, to;          /* In nanoseconds since this process began counting. */
  uint32_t generation;        /* How many forks led to this process. */
} Profile;

/* profile.c. Any thread may use these, without the global lock. */
void profile_start(void);
/* Everything so far. A forked child starts from zero. */
Profile profile_take(void);
/* The lines that ran between two takes. `earlier` may be zeroed, or from before a fork. */
Profile profile_between(const Profile *earlier, const Profile *later);
static inline void profile_free(Profile *profile) { VECTOR_FREE(&profile->lines); }
Tally profile_total(const Profile *profile);

/* profile_format.c. `kinds` are broken down by unit and line, and `period` is a word for what the profile covers. */
const char *kind_name(InstructionKind kind);
/* Empty if there is no such kind. */
KindSet kind_named(const char *name, size_t size);
void profile_write_text(const Profile *profile, KindSet kinds, const char *period, FILE *out);
void profile_write_csv_header(FILE *out);
void profile_write_csv(const Profile *profile, KindSet kinds, const char *period, FILE *out);

/* profile_reports.c */
/* Those that the flag names. */
KindSet profile_chosen_kinds(void);
void profile_reports_start(void);
#endif
