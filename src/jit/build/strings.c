/* Making short Strings in line, where escape analysis can remove them. */
#include "jit/build/builder.h"

enum { LONGEST_INLINE_LITERAL = 23 };

/* `marks` are the four bytes from its encoding on. */
static Node *allocate_string(Builder *b, int64_t size, uint8_t flags, Node *marks) {
  size_t cell_size = align_up(sizeof(String) + (size_t)size + 1, HEAP_GRANULE);
  Node *string = allocate(b, (Header){.flags = flags, .class_id = CLASS_ID_string, .type = TYPE_STRING}, cell_size);
  initialize(b, string, offsetof(String, size), sizeof(int64_t), FIELD_STRING, word(b, size));
  initialize(b, string, offsetof(String, encoding), sizeof(uint32_t), FIELD_STRING, marks);
  initialize(b, string, offsetof(String, capacity_low), sizeof(uint32_t), FIELD_STRING,
             word(b, (int64_t)(cell_size - sizeof(String) - 1)));
  initialize(b, string, offsetof(String, bytes), sizeof(char *), FIELD_STRING,
             emit(b, IR_ADD, T_ANYTHING, string, word(b, offsetof(String, inline_bytes))));
  return with_class(b, string, classes.string, T_STRING);
}

Node *new_string(Builder *b, Value literal) {
  int64_t size = string_bytesize(literal);
  if (size > LONGEST_INLINE_LITERAL || (b->block && b->block->is_cold))
    return with_class(b, changing_only(CALL_C(b, string_from_literal, constant(b, literal)), FIELD_CONSTANT),
                      classes.string, T_STRING);
  Node *string = allocate_string(b, size, value_header(literal)->flags & FLAG_CHILLED,
                                 word(b, string_encoding(literal) | string_validity(literal) << 8));
  for (int64_t offset = 0; offset < size; offset += sizeof(int64_t)) {
    int64_t bytes = 0;
    memcpy(&bytes, string_bytes(literal) + offset, (size_t)min_int(sizeof bytes, size - offset));
    initialize(b, string, offsetof(String, inline_bytes) + (size_t)offset, sizeof bytes, FIELD_STRING, word(b, bytes));
  }
  return string;
}

Node *new_character(Builder *b, Node *byte, EncodingId encoding) {
  Node *string = allocate_string(b, 1, 0, word(b, encoding | VALIDITY_ASCII << 8));
  initialize(b, string, offsetof(String, inline_bytes), 1, FIELD_STRING, byte);
  return string;
}

Node *without_copying(Builder *b, Node *string) {
  const InlineFrame *frame = b->frame;
  const Instruction *previous = current_instruction(b) - 1;
  bool is_fresh = frame->pc && !bitset_has(frame->facts->jumped_to, frame->pc) && !frame->facts->loop_ends[frame->pc] &&
                  previous->op == OP_NEW_STRING && *register_slot(b, previous->a) &&
                  node_unguarded(*register_slot(b, previous->a)) == node_unguarded(string);
  return is_fresh ? constant(b, frame->code->literals.items[previous->x]) : string;
}
