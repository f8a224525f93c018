#include "vm/shortage.h"

#include "base/reserve.h"
#include "gc/embedder.h"
#include "gc/room.h"
#include "object/string.h"
#include "vm/thread.h"
#include "vm/unwind.h"
#include "vm/vm.h"

static Value out_of_memory; /* Made beforehand, for the obvious reason. */
static volatile bool is_unreported;

void embedder_out_of_memory(void) {
  is_unreported = false;
  reserve_lend();
  unwind(out_of_memory);
}

/* It may have been only garbage that took up the room. */
static void attend_at_poll(void) {
  if (!is_unreported) return;
  is_unreported = false;
  heap_make_room();
  if (!reserve_refill()) embedder_out_of_memory();
}

static void request_poll(void) {
  is_unreported = true;
  vm_request_interrupt(attend_at_poll);
}

static void raise_if_possible(void) {
  if (thread_has_lock() && !heap_is_collecting()) embedder_out_of_memory();
}

void shortages_init(void) {
  heap_add_root(&out_of_memory);
  out_of_memory = exception_new(classes.no_memory_error, string_from_text("failed to allocate memory"));
  reserve_hooks = (ReserveHooks){request_poll, raise_if_possible};
}
