/* Starting the core library: the C half, then the Ruby half. */
#include "core/core.h"

#include "bytecode/image.h"
#include "core/images.h"
#include "vm/vm.h"

static void run_image(const CoreImage *image) {
  const uint8_t *cursor = image->bytes;
  run_routine(routine_new(image_read(&cursor, string_from_text(image->name)), scope_new_top()), main_object, NULL);
}

void core_init(void) {
  defining_builtins = true;
#define AS_CALL(name) name##_init();
  CORE_PARTS(AS_CALL)
#undef AS_CALL
  for (const CoreImage *image = core_images; image->name; image++) run_image(image);
  defining_builtins = false;
}
