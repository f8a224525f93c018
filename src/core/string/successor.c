/* String#succ: counting, with the characters as an odometer's wheels.
 *
 * A wheel is a run of neighbouring digits or letters. Only a string that has none turns its other characters,
 * each through all that are of its size. No character changes size, so they are turned in place. */
#include "core/string/string.h"
#include "object/letters.h"

typedef enum { KIND_OTHER, KIND_DIGIT, KIND_LETTER } Kind;

typedef enum { TURN_SKIPPED, TURN_DONE, TURN_WRAPPED } Turn;

static Kind kind_of(EncodingId encoding, uint32_t code) {
  if (ascii_is_digit(code)) return KIND_DIGIT;
  if (ascii_is_alpha(code)) return KIND_LETTER;
  if (code < 0x80) return KIND_OTHER;
  if (letters_is(encoding, UNICODE_DIGIT, code)) return KIND_DIGIT;
  return letters_is(encoding, UNICODE_ALPHA, code) ? KIND_LETTER : KIND_OTHER;
}

static int size_of(EncodingId encoding, uint32_t code) {
  char bytes[ENCODING_MAX_CHARACTER_SIZE];
  return encoding_encode(encoding, code, bytes);
}

static void overwrite(Value string, int64_t offset, uint32_t code) {
  char bytes[ENCODING_MAX_CHARACTER_SIZE];
  int size = encoding_encode(string_encoding(string), code, bytes);
  for (int i = 0; i < size; i++) string_set_byte(string, offset + i, bytes[i]);
}

static bool is_on_wheel(EncodingId encoding, Character character, uint32_t code) {
  return size_of(encoding, code) == character.size && kind_of(encoding, code) == kind_of(encoding, character.code);
}

/* On wrapping, `carry` is what to put before this character if nothing to its left can take the carry. */
static Turn turn_alphanumeric(Value string, int64_t offset, uint32_t *carry) {
  EncodingId encoding = string_encoding(string);
  Character character = string_peek(string, offset);
  if (!character.size || kind_of(encoding, character.code) == KIND_OTHER) return TURN_SKIPPED;
  /* A wheel may have a hole one character wide, as the Greek capitals do. */
  for (uint32_t next = character.code + 1; next <= character.code + 2; next++) {
    if (!is_on_wheel(encoding, character, next)) continue;
    overwrite(string, offset, next);
    return TURN_DONE;
  }
  uint32_t first = character.code;
  while (is_on_wheel(encoding, character, first - 1)) first--;
  if (first == character.code) return TURN_SKIPPED;
  overwrite(string, offset, first);
  *carry = first + (kind_of(encoding, first) == KIND_DIGIT);
  return TURN_WRAPPED;
}

/* The most codes in a row that are not characters, between two that are of one size. */
enum { LONGEST_GAP = 0x10000 };

static Turn turn_any(Value string, int64_t offset) {
  EncodingId encoding = string_encoding(string);
  Character character = string_peek(string, offset);
  if (!character.size) return TURN_SKIPPED;
  uint32_t next = character.code + 1;
  while (character.size > 1 && !size_of(encoding, next) && next - character.code <= LONGEST_GAP) next++;
  Turn turn = size_of(encoding, next) == character.size ? TURN_DONE : TURN_WRAPPED;
  if (turn == TURN_WRAPPED)
    for (next = 0; size_of(encoding, next) != character.size;) next++;
  overwrite(string, offset, next);
  return turn;
}

static void insert_carry(Value string, int64_t offset, uint32_t code) {
  Value carry = string_with_capacity(0, string_encoding(string));
  string_append_code_point(carry, code);
  string_splice(string, offset, 0, carry);
}

/* A carry crosses punctuation from digit to digit or from letter to letter, but not from one to the other. */
static bool stops_carry(uint32_t from, uint32_t to) {
  return (ascii_is_digit(from) && ascii_is_alpha(to)) || (ascii_is_alpha(from) && ascii_is_digit(to));
}

/* False if there is no digit or letter to turn. */
static bool advance_alphanumerics(Value string) {
  int64_t wrapped = -1;
  uint32_t carry = 0;
  Turn turn = TURN_WRAPPED;
  for (int64_t at = string_bytesize(string); at > 0;) {
    at = string_character_start(string, at - 1);
    if (turn == TURN_SKIPPED && stops_carry(carry, string_peek(string, at).code)) break;
    turn = turn_alphanumeric(string, at, &carry);
    if (turn == TURN_DONE) return true;
    if (turn == TURN_WRAPPED) wrapped = at;
  }
  if (wrapped >= 0) insert_carry(string, wrapped, carry);
  return wrapped >= 0;
}

static void advance_others(Value string) {
  int64_t wrapped = 0;
  for (int64_t at = string_bytesize(string); at > 0;) {
    at = string_character_start(string, at - 1);
    Turn turn = turn_any(string, at);
    if (turn == TURN_DONE) return;
    if (turn == TURN_WRAPPED) wrapped = at;
  }
  insert_carry(string, wrapped, 1);
}

static Value advance(Value self) {
  check_not_frozen(self);
  if (string_bytesize(self) && !advance_alphanumerics(self)) advance_others(self);
  return self;
}

Value string_successor(Value self) { return advance(string_copy(self)); }

const MethodDef string_successor_methods[] = {
    {"succ", .fn0 = string_successor},
    {"next", .fn0 = string_successor},
    {"succ!", .fn0 = advance},
    {"next!", .fn0 = advance},
    {0},
};
