/* Characters and sets, and what ignoring case does to them. */
#include "object/upcalls.h"
#include "regexp/compiler.h"
#include "regexp/text.h"

static EncodingId encoding_of(const Compiler *compiler) { return compiler->program.encoding; }

/* Runs of characters */

static void add_encoded(Compiler *compiler, uint32_t code) {
  char bytes[ENCODING_MAX_CHARACTER_SIZE] = {(char)code};
  EncodingId encoding = encoding_of(compiler);
  int size = encoding_is_single_byte(encoding) ? 1 : encoding_encode(encoding, code, bytes);
  for (int i = 0; i < size; i++) VECTOR_PUSH_IN(compiler->arena, &compiler->bytes, (uint8_t)bytes[i]);
}

static void add_folded(Compiler *compiler, uint32_t code) {
  uint32_t folded[UNICODE_MAX_EXPANSION];
  int count = text_fold(encoding_of(compiler), code, folded);
  for (int i = 0; i < count; i++) VECTOR_PUSH_IN(compiler->arena, &compiler->codes, folded[i]);
}

/* An instruction counts as one step, so a long literal is several. */
static void emit_bytes_since(Compiler *compiler, int32_t start) {
  enum { MOST_BYTES = 256 };
  int32_t end = (int32_t)compiler->bytes.count;
  if (end - start == 1) {
    emit(compiler, (RxInstruction){RX_BYTE, .a = VECTOR_POP(&compiler->bytes)});
    return;
  }
  for (; start < end; start += MOST_BYTES)
    emit(compiler, (RxInstruction){RX_BYTES, .a = start, .b = (int32_t)min_int(end - start, MOST_BYTES)});
}

static void emit_folded_since(Compiler *compiler, int32_t start) {
  emit(compiler, (RxInstruction){RX_FOLDED, .a = start, .b = (int32_t)compiler->codes.count - start});
}

Node *compile_characters(Compiler *compiler, Node *first, bool alone) {
  bool folds = first->ignores_case;
  int32_t start = (int32_t)(folds ? compiler->codes.count : compiler->bytes.count);
  Node *node = first;
  do {
    (folds ? add_folded : add_encoded)(compiler, node->code);
    node = node->next;
  } while (!alone && node && node->kind == NODE_CHARACTER && node->ignores_case == folds);
  (folds ? emit_folded_since : emit_bytes_since)(compiler, start);
  return node;
}

/* The required literal */

typedef struct {
  const Node *first;
  int32_t length;
  bool skips_next; /* The next run is the prefix, which a search looks for anyway. */
} LongestRun;

static bool is_exact_character(const Node *node) { return node && node->kind == NODE_CHARACTER && !node->ignores_case; }

static bool always_matches_children(const Node *node) {
  return node->kind == NODE_SEQUENCE || node->kind == NODE_GROUP || node->kind == NODE_ATOMIC ||
         (node->kind == NODE_REPEAT && node->min > 0);
}

/* Of two as long, the later is the better sign that the rest is worth trying. */
static void find_longest_run(const Node *parent, LongestRun *longest) {
  check_stack();
  for (const Node *node = parent->child; node;) {
    const Node *first = node;
    int32_t length = 0;
    for (; is_exact_character(node); node = node->next) length++;
    if (length) {
      if (length >= longest->length && !longest->skips_next) *longest = (LongestRun){.first = first, .length = length};
      longest->skips_next = false;
      continue;
    }
    if (always_matches_children(node)) find_longest_run(node, longest);
    node = node->next;
  }
}

void choose_required_literal(Compiler *compiler, bool has_prefix) {
  LongestRun run = {.skips_next = has_prefix};
  find_longest_run(compiler->tree->root, &run);
  int32_t start = (int32_t)compiler->bytes.count;
  for (const Node *node = run.first; is_exact_character(node); node = node->next) add_encoded(compiler, node->code);
  compiler->program.required = (Literal){start, (int32_t)compiler->bytes.count - start};
}

/* Sets */

static CodeSet written_members(Arena *arena, const Node *node) {
  return node->kind == NODE_SET ? node->set : charset_of_range(arena, node->code, node->code);
}

static CodeSet members_of(const Compiler *compiler, Arena *arena, const Node *node) {
  CodeSet set = written_members(arena, node);
  if (node->ignores_case && encoding_is_unicode(encoding_of(compiler)))
    set = charset_with_unicode_cases(arena, set, node->kind == NODE_SET ? node->crossing : set);
  else if (node->ignores_case)
    set = charset_with_cases_of(arena, set, encoding_of(compiler));
  return node->is_negated ? charset_complement(arena, set) : set;
}

static int32_t add_set(Compiler *compiler, Node *node) {
  if (node->compiled_set) return node->compiled_set - 1;
  Arena scratch = {0}; /* Folding a large set takes many times the room that it ends in. */
  CodeSet members = members_of(compiler, node->ignores_case ? &scratch : compiler->arena, node);
  CharacterSet set = {.first_range = compiler->ranges.count};
  for (uint32_t i = 0; i < members.count; i++) {
    CodeRange range = members.ranges[i];
    for (uint32_t code = range.first; code <= range.last && code <= UINT8_MAX; code++) bitset_add(set.low.words, code);
    if (range.last > UINT8_MAX) VECTOR_PUSH_IN(compiler->arena, &compiler->ranges, range);
  }
  arena_free(&scratch);
  set.range_count = compiler->ranges.count - set.first_range;
  VECTOR_PUSH_IN(compiler->arena, &compiler->sets, set);
  node->compiled_set = (int32_t)compiler->sets.count;
  return node->compiled_set - 1;
}

/* The members that also match several characters, as [ß] does "ss" when case is ignored. */
static CodeSet expanding_members(Compiler *compiler, const Node *node) {
  if (!node->ignores_case || node->is_negated || compiler->looks_behind || !encoding_is_unicode(encoding_of(compiler)))
    return EMPTY_CHARSET;
  CodeSet set = written_members(compiler->arena, node);
  if (charset_is_ascii(set)) return EMPTY_CHARSET;
  set = charset_intersection(compiler->arena, set, charset_of_expanding_folds());
  return node->kind == NODE_SET ? charset_intersection(compiler->arena, set, node->crossing) : set;
}

int32_t single_character_set(Compiler *compiler, Node *node) {
  if (node->kind != NODE_SET && node->kind != NODE_CHARACTER) return RX_NONE;
  return expanding_members(compiler, node).count ? RX_NONE : add_set(compiler, node);
}

static void compile_expansions(Compiler *compiler, CodeSet members, Label *done) {
  for (uint32_t i = 0; i < members.count; i++) {
    for (uint32_t code = members.ranges[i].first; code <= members.ranges[i].last; code++) {
      Label next = NEW_LABEL;
      emit_split(compiler, &next, false);
      compile_characters(compiler, &(Node){.kind = NODE_CHARACTER, .code = code, .ignores_case = true}, true);
      emit_branch(compiler, (RxInstruction){.op = RX_JUMP}, done);
      bind_label(compiler, next);
    }
  }
  emit(compiler, (RxInstruction){.op = RX_FAIL});
}

void compile_set(Compiler *compiler, Node *node) {
  CodeSet expanding = expanding_members(compiler, node);
  Label several = NEW_LABEL;
  Label done = NEW_LABEL;
  if (expanding.count) emit_split(compiler, &several, false);
  emit(compiler, (RxInstruction){RX_SET, .a = add_set(compiler, node)});
  if (!expanding.count) return;
  emit_branch(compiler, (RxInstruction){.op = RX_JUMP}, &done);
  bind_label(compiler, several);
  compile_expansions(compiler, expanding, &done);
  bind_label(compiler, done);
}
