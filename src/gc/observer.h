/* Watching the heap, for the instruments. An observer is told of every allocation, because while there is one each
 * run holds a single cell and so the fast path always fails. Its functions must not allocate from the heap. */
#ifndef GC_OBSERVER_H
#define GC_OBSERVER_H
#include "gc/heap.h"

typedef struct {
  HeapSpace space;
  void *memory;   /* Not filled in yet. */
  size_t size;    /* As rounded up; or what a large payload has grown by. */
  bool may_raise; /* False for heap_try_allocate, whose caller may be where the stack cannot be walked. */
} NewMemory;

/* The last two functions are optional. */
typedef struct HeapObserver {
  void (*did_allocate)(NewMemory allocation);
  void (*will_sweep)(CollectionKind kind); /* The dead have been released, but their cells are still there. */
  void (*will_free)(const void *cell);     /* It must not follow the cell's references. */
  struct HeapObserver *next;
} HeapObserver;

extern HeapObserver *heap_observers;
void heap_add_observer(HeapObserver *observer);
void heap_remove_observer(const HeapObserver *observer);

/* For the collector, to tell them all. */
void observers_did_allocate(NewMemory allocation);
void observers_will_sweep(CollectionKind kind);
void observers_will_free(const void *cell);

typedef struct {
  enum { PAUSE_MINOR, PAUSE_MARKING /* A step of a major collection. */, PAUSE_MAJOR } kind;
  uint64_t start, nanoseconds;
} HeapPause;

/* A sampler is told only of what the slow path does anyway. */
typedef struct {
  void (*will_pause)(void); /* Nothing has been freed yet. */
  void (*did_pause)(HeapPause pause);
  /* `first` is the allocation that begins the run, or NULL if there was no memory. Its size is not rounded up. */
  void (*did_refill)(HeapSpace space, void *first, size_t size);
  /* Refills come millions of times a second, so that is called only once their bytes have reached `next_report`. */
  uint64_t handed_out;
  volatile uint64_t next_report;
  volatile bool is_refilling;
} HeapSampler;

extern HeapSampler *heap_sampler;
/* From now on a run is longer than usual by this much. */
void heap_lengthen_runs(size_t bytes);
/* Whether a cell that has not been found dead begins at `address`, which may be any. */
bool heap_has_cell_at(const void *address);
#endif
