/* What thunks.S knows of C's structures. emit.c checks each. */
#ifndef JIT_X64_LAYOUT_H
#define JIT_X64_LAYOUT_H

#define ROUTINE_ENTRY 16
#define ROUTINE_PARAMETER_COUNT 24
#define RECORD_KIND_COMPILED 1
#define RECORD_ANCHOR 16
#define RECORD_FORCED 24
#define RECORD_OUTERMOST 32
#define RECORD_SIZE 40
#define MODE_AT 0
#define MODE_AFTER 1
#define MODE_THROWING 2
#endif
