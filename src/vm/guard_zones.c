/* Before any call that does not return, AddressSanitizer forgets the guard zones of the whole stack, which makes
 * unwinding a deep one a frame at a time quadratic. This replacement forgets only those of the frames being left. */
#include "vm/guard_zones.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>

#include "gc/embedder.h"

static const char *ceiling;

void guard_zones_note_jump(const void *destination) { ceiling = destination; }

__attribute__((visibility("default"), no_sanitize_address)) void __asan_handle_no_return(void) { // NOLINT
  const char *floor = __builtin_frame_address(0);
  bool is_on_this_stack = floor < ceiling && ceiling <= (const char *)embedder_stack_end();
  if (is_on_this_stack) __asan_unpoison_memory_region(floor, (size_t)(ceiling - floor));
}
#endif
