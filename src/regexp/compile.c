/* From a Tree to a Program, in one pass. Repeats and text have files of their own. */
#include "object/upcalls.h"
#include "regexp/compiler.h"

/* Labels */

static int32_t *target_of(RxInstruction *instruction) {
  return instruction->op == RX_JUMP || (instruction->op == RX_SPLIT && instruction->flag) ? &instruction->a
                                                                                          : &instruction->b;
}

void emit_branch(Compiler *compiler, RxInstruction instruction, Label *label) {
  *target_of(&instruction) = label->last;
  label->last = emit(compiler, instruction);
}

void bind_label(Compiler *compiler, Label label) {
  for (int32_t at = label.last; at != RX_NONE;) {
    int32_t *target = target_of(&compiler->code.items[at]);
    at = *target;
    *target = next_address(compiler);
  }
}

static int32_t outcomes_in(const Compiler *compiler, int32_t region) {
  return region == RX_NONE ? 1 : compiler->regions.items[region].outcomes;
}

static void emit_memo_point(Compiler *compiler) {
  emit(compiler,
       (RxInstruction){RX_MEMO, .a = compiler->program.memo_slots, .b = compiler->region, .c = compiler->turn_start});
  compiler->program.memo_slots += outcomes_in(compiler, compiler->region) * (compiler->turn_start == RX_NONE ? 1 : 2);
}

void emit_split(Compiler *compiler, Label *label, bool label_first) {
  if (compiler->memoises) emit_memo_point(compiler);
  int32_t next = next_address(compiler) + 1;
  emit_branch(compiler, (RxInstruction){RX_SPLIT, .flag = label_first, .a = next, .b = next}, label);
}

/* Sequences and choices */

static void compile_sequence(Compiler *compiler, const Node *node) {
  for (Node *item = node->child; item;) {
    if (item->kind == NODE_CHARACTER) {
      item = compile_characters(compiler, item, false);
    } else {
      compile_node(compiler, item);
      item = item->next;
    }
  }
}

static void compile_alternatives(Compiler *compiler, const Node *node) {
  Label done = NEW_LABEL;
  EACH_NODE (item, node) {
    Label next = NEW_LABEL;
    if (item->next) emit_split(compiler, &next, false);
    if (node->kind == NODE_LOOK_BEHIND) emit(compiler, (RxInstruction){RX_STEP_BACK, .a = item->length});
    compile_node(compiler, item);
    if (item->next) emit_branch(compiler, (RxInstruction){.op = RX_JUMP}, &done);
    bind_label(compiler, next);
  }
  bind_label(compiler, done);
}

static void compile_condition(Compiler *compiler, const Node *node) {
  Label unset = NEW_LABEL;
  Label done = NEW_LABEL;
  emit_branch(compiler, (RxInstruction){RX_IF_UNSET, .a = node->group}, &unset);
  compile_node(compiler, node->child);
  emit_branch(compiler, (RxInstruction){.op = RX_JUMP}, &done);
  bind_label(compiler, unset);
  compile_node(compiler, node->child->next);
  bind_label(compiler, done);
}

/* Groups */

static void compile_group(Compiler *compiler, const Node *node) {
  if (node->is_subroutine) {
    emit(compiler, (RxInstruction){RX_CALL, .a = node->group});
    return;
  }
  if (node->group) emit(compiler, (RxInstruction){RX_OPEN, .a = node->group});
  compile_node(compiler, node->child);
  if (node->group) emit(compiler, (RxInstruction){RX_SAVE, .a = node->group * 2 + 1});
}

/* An inner call overwrites the group's start, so each call keeps its own in a scratch register. */
static void compile_subroutine(Compiler *compiler, const Node *node) {
  Subroutine subroutine = {.entry = next_address(compiler), .first_register = new_register(compiler)};
  if (node->group) {
    emit(compiler, (RxInstruction){RX_OPEN, .a = node->group});
    emit(compiler, (RxInstruction){RX_SAVE, .a = subroutine.first_register});
  }
  compile_node(compiler, node->child);
  if (node->group) {
    emit(compiler, (RxInstruction){RX_COPY, .a = node->group * 2, .b = subroutine.first_register});
    emit(compiler, (RxInstruction){RX_SAVE, .a = node->group * 2 + 1});
  }
  emit(compiler, (RxInstruction){RX_RETURN, .a = node->group});
  subroutine.register_count = compiler->program.register_count - subroutine.first_register;
  compiler->subroutines.items[node->group] = subroutine;
}

static void compile_subroutines(Compiler *compiler) {
  if (!compiler->tree->references.count) return;
  compiler->program.frame_register = new_register(compiler);
  VECTOR_EACH (group, &compiler->tree->groups) {
    VECTOR_PUSH_IN(compiler->arena, &compiler->subroutines, (Subroutine){0});
    VECTOR_PUSH_IN(compiler->arena, &compiler->namesakes, (*group)->namesake);
    if ((*group)->is_subroutine) compile_subroutine(compiler, *group);
  }
}

/* Regions */

static int32_t add_region(Compiler *compiler, const Node *node) {
  bool is_look = node->kind != NODE_ATOMIC;
  Region region = {.parent = compiler->region, .mark = new_register(compiler), .is_look = is_look};
  if (is_look) new_register(compiler);
  region.outcomes = 1 + (is_look ? 1 : outcomes_in(compiler, compiler->region));
  region.is_skippable = node->is_negated || !node->captures;
  VECTOR_PUSH_IN(compiler->arena, &compiler->regions, region);
  return (int32_t)compiler->regions.count - 1;
}

static void compile_region_body(Compiler *compiler, int32_t region, const Node *node) {
  bool outer_looks_behind = compiler->looks_behind;
  int32_t outer_turn_start = compiler->turn_start;
  compiler->region = region;
  compiler->looks_behind |= node->kind == NODE_LOOK_BEHIND;
  if (node->kind != NODE_ATOMIC) compiler->turn_start = RX_NONE;
  compile_alternatives(compiler, node);
  compiler->region = compiler->regions.items[region].parent;
  compiler->looks_behind = outer_looks_behind;
  compiler->turn_start = outer_turn_start;
}

/* A negative look-around fails after leaving; the way on is an alternative that leaving drops. */
static void compile_region(Compiler *compiler, const Node *node) {
  int32_t region = add_region(compiler, node);
  Label absent = NEW_LABEL;
  int32_t enter = emit(compiler, (RxInstruction){RX_ENTER, .a = region});
  if (node->is_negated) emit_branch(compiler, (RxInstruction){RX_SPLIT, .a = enter + 2}, &absent);
  compile_region_body(compiler, region, node);
  /* Folding case can make text shorter than it was measured to be. */
  if (node->kind == NODE_LOOK_BEHIND)
    emit(compiler, (RxInstruction){RX_AT_SAVED, .a = compiler->regions.items[region].mark + 1});
  compiler->regions.items[region].leave = emit(compiler, (RxInstruction){RX_LEAVE, .a = region});
  if (node->is_negated) emit(compiler, (RxInstruction){.op = RX_FAIL});
  bind_label(compiler, absent);
  compiler->regions.items[region].after = next_address(compiler);
}

/* (?~body) goes forward a character at a time. At each it finds every match of the body, and will not go as far
 * as the end of any. */
static void compile_absent(Compiler *compiler, const Node *node) {
  int32_t limit = new_register(compiler);
  Label searched = NEW_LABEL;
  Label done = NEW_LABEL;
  int32_t top = emit(compiler, (RxInstruction){RX_LOAD, .a = limit, .b = RX_NONE}) + 1;
  emit_split(compiler, &searched, false);
  compile_node(compiler, node->child);
  emit(compiler, (RxInstruction){RX_EXCLUDE, .a = limit});
  bind_label(compiler, searched);
  emit(compiler, (RxInstruction){RX_IF_EXCLUDED, .a = limit});
  emit_split(compiler, &done, false);
  compile_set(compiler, &(Node){.kind = NODE_SET, .is_negated = true});
  emit(compiler, (RxInstruction){RX_JUMP, .a = top});
  bind_label(compiler, done);
}

void compile_node(Compiler *compiler, Node *node) {
  check_stack();
  switch (node->kind) {
  case NODE_CHARACTER: compile_characters(compiler, node, true); break;
  case NODE_SET: compile_set(compiler, node); break;
  case NODE_GRAPHEME: emit(compiler, (RxInstruction){.op = RX_GRAPHEME}); break;
  case NODE_SEQUENCE: compile_sequence(compiler, node); break;
  case NODE_CHOICE: compile_alternatives(compiler, node); break;
  case NODE_REPEAT: compile_repeat(compiler, node); break;
  case NODE_GROUP: compile_group(compiler, node); break;
  case NODE_ATOMIC:
    if (!compile_possessive_span(compiler, node->child)) compile_region(compiler, node);
    break;
  case NODE_LOOK_AHEAD:
  case NODE_LOOK_BEHIND: compile_region(compiler, node); break;
  case NODE_ASSERTION:
    emit(compiler, (RxInstruction){RX_ASSERT, .flag = node->is_negated, .a = node->assertion});
    break;
  case NODE_KEEP: emit(compiler, (RxInstruction){RX_SAVE, .a = 0}); break;
  case NODE_BACK_REFERENCE:
    emit(compiler, (RxInstruction){node->has_level ? RX_AT_LEVEL : RX_REFERENCE, .flag = node->ignores_case,
                                   .a = node->group, .b = node->level});
    break;
  case NODE_CONDITION: compile_condition(compiler, node); break;
  case NODE_CALL: emit(compiler, (RxInstruction){RX_CALL, .a = node->group}); break;
  case NODE_ABSENT: compile_absent(compiler, node); break;
  }
}

/* The finished program */

#define TABLES(X) X(code) X(bytes) X(codes) X(sets) X(ranges) X(guards) X(regions) X(subroutines) X(namesakes)
#define TABLE_SIZE(name) (compiler->name.count * sizeof *compiler->name.items)

static void *place_table(char **room, const void *items, size_t size) {
  void *table = size ? memcpy(*room, items, size) : *room;
  *room += align_up(size, sizeof(uint64_t));
  return table;
}

static Program *pack(const Compiler *compiler) {
  size_t size = sizeof(Program);
#define ADD_SIZE(name) size += align_up(TABLE_SIZE(name), sizeof(uint64_t));
  TABLES(ADD_SIZE)
  Program *program = heap_allocate(SPACE_BYTES, size);
  *program = compiler->program;
  char *room = (char *)(program + 1);
#define PLACE(name) program->name = place_table(&room, compiler->name.items, TABLE_SIZE(name));
  TABLES(PLACE)
  return program;
}

Program *program_compile(Tree *tree, bool memoises) {
  EncodingId encoding = tree->source.encoding;
  Compiler compiler = {
      .tree = tree, .arena = &tree->arena, .memoises = memoises, .region = RX_NONE, .turn_start = RX_NONE};
  compiler.program = (Program){.register_count = (int32_t)tree->groups.count * 2,
                               .patience = tree->can_memoise && !memoises ? tree->root->weight : 0,
                               .encoding = encoding};
  compile_node(&compiler, tree->root);
  emit(&compiler, (RxInstruction){.op = RX_MATCH});
  compile_subroutines(&compiler);
  predict_bytes(&compiler);
  int32_t prefix = predict_start(&compiler);
  choose_required_literal(&compiler, prefix != RX_NONE);
  Program *program = pack(&compiler);
  if (prefix != RX_NONE) program->prefix = &program->code[prefix];
  return program;
}
