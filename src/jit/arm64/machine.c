/* arm64 has no back end of its own, so its code comes from the C compiler and is only ever read here. */
#include "jit/backend.h"
#include "jit/instruments/instruction_set.h"

const Backend *const native_backend = NULL;
const InstructionSet instruction_set = {CS_ARCH_ARM64, CS_MODE_LITTLE_ENDIAN, NULL};
