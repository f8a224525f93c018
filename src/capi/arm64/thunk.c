/* Thunks for arm64. `self`, the two words of `args` and `block` take four registers, so the row goes in the fifth. The
 * row's address would not fit beside three instructions, so it is reached from the thunk's own. */
#include "capi/thunk.h"

static const uint32_t ADR_X4 = 0x10000004, LDR_X16_FROM_X4 = 0xf9400090, BR_X16 = 0xd61f0200, BRK = 0xd4200000;

void thunk_write(uint8_t code[THUNK_SIZE], const ExtensionRow *row) {
  const uint32_t distance = (uint32_t)((const uint8_t *)row - code), slot = offsetof(ExtensionRow, entry) / 8;
  ASSERT(distance < 1 << 20, "a row is out of its thunk's reach");
  const uint32_t instructions[] = {ADR_X4 | distance % 4 << 29 | distance / 4 << 5, LDR_X16_FROM_X4 | slot << 10,
                                   BR_X16, BRK};
  _Static_assert(sizeof instructions == THUNK_SIZE, "it fills its place");
  memcpy(code, instructions, sizeof instructions);
  __builtin___clear_cache((char *)code, (char *)code + THUNK_SIZE);
}
