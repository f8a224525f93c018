#include "base/options.h"

Options options = {
    .jit = true, .jit_call_threshold = DEFAULT_CALL_THRESHOLD, .jit_verify = RUTILE_DEBUG, .jit_mem_size = 128};

const char *const instruction_kind_names[] = {"load",  "store", "branch", "call",    "nop", "float",
                                              "guard", "spill", "box",    "barrier", NULL};

static bool item_is(const char *item, size_t length, const char *name) {
  return strlen(name) == length && memcmp(item, name, length) == 0;
}

bool option_list_names(const char *list, const char *name) {
  while (list && *list) {
    size_t length = strcspn(list, ",");
    if (item_is(list, length, name)) return true;
    list += length + (list[length] == ',');
  }
  return false;
}

bool option_list_has(const char *list, const char *name) {
  return option_list_names(list, name) || option_list_names(list, "all");
}
