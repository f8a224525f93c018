#include "gc/observer.h"

#include "gc/blocks.h"

HeapObserver *heap_observers;

void heap_add_observer(HeapObserver *observer) {
  observer->next = heap_observers;
  heap_observers = observer;
  blocks_retire_runs();
}

void heap_remove_observer(const HeapObserver *observer) {
  HeapObserver **link = &heap_observers;
  while (*link != observer) link = &(*link)->next;
  *link = observer->next;
}

void observers_did_allocate(NewMemory allocation) {
  for (const HeapObserver *observer = heap_observers; observer; observer = observer->next)
    observer->did_allocate(allocation);
}

void observers_will_sweep(CollectionKind kind) {
  for (const HeapObserver *observer = heap_observers; observer; observer = observer->next)
    if (observer->will_sweep) observer->will_sweep(kind);
}

void observers_will_free(const void *cell) {
  for (const HeapObserver *observer = heap_observers; observer; observer = observer->next)
    if (observer->will_free) observer->will_free(cell);
}
