/* Counters in the code, for the instruction profile.
 *
 * The assembler asks for a new counter at each label and after each jump and call, so whatever one counter covers is
 * entered only at its start and left only at its end. The counter is written just before the next instruction: after
 * the label, and after the place that a call returns to, where invalidation's patch replaces it.
 *
 * Loops get the padding that they would have had without counters, so that the profile is that of the plain code. */
#include "jit/x64/assembler.h"

/* Unlike `inc`, this leaves the flags alone. Compiled code keeps nothing below the stack pointer. */
static const uint8_t counter_code[] = {
    0x50,                                     /* push rax */
    0x48, 0xa1, 0,    0,    0, 0, 0, 0, 0, 0, /* mov rax, [count] */
    0x48, 0x8d, 0x40, 0x01,                   /* lea rax, [rax + 1] */
    0x48, 0xa3, 0,    0,    0, 0, 0, 0, 0, 0, /* mov [count], rax */
    0x58,                                     /* pop rax */
};
enum { LOADED_ADDRESS = 3, STORED_ADDRESS = 17 };

void target_aim_counters(const MachineCode *code, uint64_t *counts) {
  VECTOR_EACH (counter, &code->counters) {
    uintptr_t address = (uintptr_t)counts++;
    memcpy(&code->bytes.items[counter->offset + LOADED_ADDRESS], &address, sizeof address);
    memcpy(&code->bytes.items[counter->offset + STORED_ADDRESS], &address, sizeof address);
  }
}

static void add_counter(Assembler *as) {
  VECTOR_PUSH_IN(as->arena, &as->code.counters, (EmittedCounter){asm_here(as), asm_plain_here(as)});
  for (size_t i = 0; i < sizeof counter_code; i++) asm_bytes(as, counter_code[i], 1);
  as->added_size += sizeof counter_code;
  as->needs_counter = false;
}

static void end_stretch(Assembler *as) {
  if (!as->code.stretches.count) return;
  Stretch *last = &VECTOR_LAST(&as->code.stretches);
  last->size = asm_here(as) - last->offset;
}

void asm_begin_stretch(Assembler *as) {
  as->needs_stretch = false;
  end_stretch(as);
  if (as->needs_counter) add_counter(as);
  VECTOR_PUSH_IN(as->arena, &as->code.stretches, (Stretch){asm_here(as), 0, as->code.counters.count - 1, as->cause});
}

void asm_set_cause(Assembler *as, Cause cause) {
  if (!as->is_counting) return;
  if (!cause.position) cause.position = as->cause.position;
  as->needs_stretch |= cause.position != as->cause.position || cause.purpose != as->cause.purpose;
  as->cause = cause;
}

uint32_t asm_plain_label(const Assembler *as, uint32_t label) {
  if (!as->is_counting) return label;
  for (uint32_t i = as->code.counters.count; i--;)
    if (as->code.counters.items[i].offset == label) return as->code.counters.items[i].plain_offset;
  panic("a jump goes to %u, which is no label", label);
}

void asm_stop_counting(Assembler *as) {
  end_stretch(as);
  as->is_counting = as->needs_counter = as->needs_stretch = false;
  as->added_size = 0;
}
