/* What the sampler's files share.
 *
 * A sample is first written down raw, by code that is safe in a signal's handler: it holds addresses that have not
 * been followed. They are checked, named and logged before the collector next runs, so none has been freed by then. */
#ifndef JIT_INSTRUMENTS_SAMPLER_SAMPLES_H
#define JIT_INSTRUMENTS_SAMPLER_SAMPLES_H
#include "gc/observer.h"
#include "jit/instruments/sampler/sampler.h"

enum { MOST_RAW_FRAMES = 1024 };

typedef enum {
  RAW_ROUTINE,      /* `place` is the address of its instruction. */
  RAW_NATIVE,       /* `cell` is a Target. */
  RAW_RUNNING_UNIT, /* `place` is the offset of the instruction that was interrupted, */
  RAW_WAITING_UNIT, /* or of the last byte of a call; or see UnitMap. */
} RawKind;

typedef struct {
  const void *cell;
  uint64_t place : 62, kind : 2;
} RawFrame;

typedef struct {
  RawFrame frames[MOST_RAW_FRAMES]; /* From the innermost. */
  uint32_t count;
  bool is_too_deep, is_unsure; /* Why frames are missing. */
} RawStack;

typedef enum { SAMPLE_CPU, SAMPLE_WAIT, SAMPLE_ALLOCATION } SampleKind;

typedef struct {
  SampleKind kind;
  Activity activity;
  uint64_t time;
  uint64_t weight;     /* In microseconds, or for an allocation in bytes. */
  const void *address; /* Of the interrupted instruction, or of the allocation. */
  uint32_t size;       /* Of the allocation. */
  HeapSpace space;
} Sample;

/* stacks.c. Safe in a handler, on the thread that has the lock, unless units are being added or freed. `address` is
 * that of the interrupted instruction, or NULL. */
void raw_stack_read(RawStack *stack, const void *address, const char *stack_pointer, uint32_t most_frames);

/* buffer.c. One of these must not interrupt another. Only samples_add is safe in a handler. */
bool samples_reserve(void);
void samples_add(Sample sample, const RawStack *stack);
/* Hands over each sample in turn, and forgets them. */
void samples_drain(void (*visit)(const Sample *sample, const RawStack *stack));
void samples_forget(void);
/* How many found no room. */
extern uint64_t samples_dropped;

/* unit_map.c */
typedef struct {
  uint32_t offset;
  uint32_t position : 24; /* As in a Cause, but among the map's own. */
  uint32_t purpose : 7, is_in_loop : 1;
  const Target *native; /* The C method that is called here, or NULL. */
} MapEntry;

typedef struct UnitMap {
  uint32_t count, position_count;
  uint32_t call_number_place; /* In a frame of the C back end's: the word that says which entry it is at. */
  Position *positions;
  MapEntry *entries;
} UnitMap;

const MapEntry *unit_map_find(const UnitMap *map, uint32_t offset);

/* frames.c: numbers for frames, each of which is described in the log before its first use. Nothing here allocates
 * from the heap. */
typedef VECTOR(uint32_t) FrameNumbers;
/* Appends those of `stack`, from the outermost. False if one had to be left out. */
bool frames_number(FILE *log, const RawStack *stack, FrameNumbers *numbers);
/* After a major collection. */
void frames_forget_cells(void);
/* For a new log. */
void frames_forget_all(void);

/* sample_log.c. Nothing here allocates from the heap. */
void sample_log_begin(void);
void sample_log_add_pause(HeapPause pause);
/* Logs the samples that have been taken. */
void sample_log_drain(void);
void sample_log_end(void);
#endif
