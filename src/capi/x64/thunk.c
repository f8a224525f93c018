/* Thunks for x86-64. `self`, the two words of `args` and `block` take four registers, so the row goes in the fifth. */
#include "capi/thunk.h"

void thunk_write(uint8_t code[THUNK_SIZE], const ExtensionRow *row) {
  _Static_assert(offsetof(ExtensionRow, entry) <= INT8_MAX, "the displacement is one byte");
  const uint8_t load_r8[] = {0x49, 0xb8};
  const uint8_t jump_through_r8[] = {0x41, 0xff, 0x60, offsetof(ExtensionRow, entry), 0xcc, 0xcc};
  const uintptr_t address = (uintptr_t)row;
  _Static_assert(sizeof load_r8 + sizeof address + sizeof jump_through_r8 == THUNK_SIZE, "it fills its place");
  memcpy(code, load_r8, sizeof load_r8);
  memcpy(code + sizeof load_r8, &address, sizeof address);
  memcpy(code + sizeof load_r8 + sizeof address, jump_through_r8, sizeof jump_through_r8);
}
