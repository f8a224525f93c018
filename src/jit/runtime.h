/* What compiled code calls and reads, beyond the VM's own functions. */
#ifndef JIT_RUNTIME_H
#define JIT_RUNTIME_H
#include "jit/ir.h"
#include "object/array.h"
#include "object/hash.h"
#include "object/string.h"
#include "vm/feedback.h"
#include "vm/global.h"

/* Where an Array, a String or a Hash keeps the address of its contents. */
enum { CONTENTS_POINTER = offsetof(Array, items) };
_Static_assert(offsetof(String, bytes) == CONTENTS_POINTER && offsetof(Hash, entries) == CONTENTS_POINTER,
               "the three are alike in that");

/* Where those contents begin in a new cell with this header. 0 for any other type. */
static inline int32_t inline_contents_of(uint64_t header) {
  switch (header_bits(header, HEADER_TYPE_OFFSET, 1)) {
  case TYPE_ARRAY: return offsetof(Array, inline_items);
  case TYPE_STRING: return offsetof(String, inline_bytes);
  case TYPE_HASH: return offsetof(Hash, inline_entries);
  default: return 0;
  }
}

/* The parameters that do not fit in registers. The callee reads them before it does anything else. */
extern Value jit_extra_parameters[MOST_PARAMETERS];

/* Called quietly, where there is no way to raise: if the heap is exhausted, the next poll does. */
void *runtime_allocate(size_t size);
Value runtime_box(uint64_t bits);
/* The same two, called from a site, so that --malloc-stats can walk the stack. */
void *runtime_allocate_at_site(size_t size);
Value runtime_box_at_site(uint64_t bits);

/* The exception that a call has ended with, from when it is unwound to until the handler takes it. Otherwise 0. */
extern Value jit_thrown;
Value runtime_take_thrown(void);
/* As hash_lookup. Notes in `position` where it found the key, for the code to try first next time. */
Value runtime_hash_lookup(Value hash, Value key, uint32_t *position);
Value runtime_hash_lookup_string(Value hash, Value key, uint32_t *position, uint32_t code);
/* The class id of each immediate, by its lowest byte. */
const uint8_t *runtime_immediate_classes(void);

/* Instructions done as the interpreter does them, feedback included. */
Value runtime_operator(Routine *routine, uint32_t pc, Value a, Value b, Value c, Value self);
Value runtime_send(Routine *routine, uint32_t index, const Value *operands, Value self);
/* `operands` are the receiver and the arguments. The method may be called from there. */
Value runtime_call(Target *target, const Value *operands, int32_t count, Block block);
Value runtime_yield(Routine *routine, uint32_t index, const Value *operands);
Value runtime_get_variable(VariableSite *site, Value object, Symbol name);
Value runtime_set_variable(VariableSite *site, Value object, Symbol name, Value value);
/* Where one instance variable is, inline and not raw, in some of the shapes that a site has seen. */
typedef struct {
  uint32_t key, next_key; /* As in a VariableSite. */
  uint32_t offset, padding;
} SlotEntry;

/* A key times the multiplier, shifted and masked, is the offset of its entry. */
enum {
  SLOT_TABLE_SIZE = 32,
  SLOT_TABLE_MULTIPLIER = 0x61C88647,
  SLOT_TABLE_SHIFT = 31,
  SLOT_TABLE_MASK = (SLOT_TABLE_SIZE - 1) * sizeof(SlotEntry)
};

typedef struct {
  SlotEntry entries[SLOT_TABLE_SIZE];
  VariableSite *site;
  Symbol name;
} SlotTable;

/* Stores `value`, or if that is VALUE_UNDEF, reads; and notes the slot in the table. */
Value runtime_access_variable(SlotTable *table, Value object, Value value);
Value runtime_get_global(Global *global);

/* Where jit_interpreter_stub goes. `passed` is indexed by PASSED_ROUTINE and the rest. */
Value runtime_interpret(const Value *passed);
#endif
