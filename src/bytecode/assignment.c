/* Assignment of every kind.
 *
 * Prism has a node for each pair of a thing assigned and a way of assigning. Here a node is first described as
 * those two parts; the thing's receiver and indexes are then evaluated once, into a Place that can be read and
 * written. */
#include "bytecode/compiler.h"

typedef enum {
  PLACE_NONE,
  PLACE_LOCAL,
  PLACE_VARIABLE,
  PLACE_GLOBAL,
  PLACE_CLASS_VARIABLE,
  PLACE_CONSTANT,
  PLACE_PATH,
  PLACE_ATTRIBUTE,
  PLACE_INDEX,
  PLACE_MULTIPLE
} PlaceKind;

typedef enum { WRITE_TARGET, WRITE_PLAIN, WRITE_OPERATOR, WRITE_OR, WRITE_AND } WriteKind;

typedef struct {
  PlaceKind place;
  WriteKind write;
  pm_constant_id_t name, read_name, binary_operator;
  uint32_t depth;
  Node *receiver, *value;
  pm_node_list_t indexes;
  pm_node_flags_t call_flags;
} Assignment;

/* The cases for one thing. Its fields are given in terms of `n`, the node. */
#define DESCRIBE(TYPE, kind, ...)                     \
  case PM_##TYPE##_NODE: {                            \
    const pm_##kind##_node_t *n = (const void *)node; \
    return (Assignment){__VA_ARGS__};                 \
  }
#define DESCRIBE_UPDATES(TYPE, kind, ...)                                                            \
  DESCRIBE(TYPE##_OR_WRITE, kind##_or_write, .write = WRITE_OR, .value = n->value, __VA_ARGS__)      \
  DESCRIBE(TYPE##_AND_WRITE, kind##_and_write, .write = WRITE_AND, .value = n->value, __VA_ARGS__)   \
  DESCRIBE(TYPE##_OPERATOR_WRITE, kind##_operator_write, .write = WRITE_OPERATOR, .value = n->value, \
           .binary_operator = n->binary_operator, __VA_ARGS__)
#define DESCRIBE_WRITES(TYPE, kind, ...)                                                     \
  DESCRIBE(TYPE##_WRITE, kind##_write, .write = WRITE_PLAIN, .value = n->value, __VA_ARGS__) \
  DESCRIBE_UPDATES(TYPE, kind, __VA_ARGS__)
#define DESCRIBE_ALL(TYPE, kind, ...)                 \
  DESCRIBE(TYPE##_TARGET, kind##_target, __VA_ARGS__) \
  DESCRIBE_WRITES(TYPE, kind, __VA_ARGS__)

// clang-format off
static Assignment describe(Node *node) {
  switch (node->type) {
  DESCRIBE_ALL(LOCAL_VARIABLE, local_variable, .place = PLACE_LOCAL, .name = n->name, .depth = n->depth)
  DESCRIBE_ALL(INSTANCE_VARIABLE, instance_variable, .place = PLACE_VARIABLE, .name = n->name)
  DESCRIBE_ALL(GLOBAL_VARIABLE, global_variable, .place = PLACE_GLOBAL, .name = n->name)
  DESCRIBE_ALL(CLASS_VARIABLE, class_variable, .place = PLACE_CLASS_VARIABLE, .name = n->name)
  DESCRIBE_ALL(CONSTANT, constant, .place = PLACE_CONSTANT, .name = n->name)
  DESCRIBE(REQUIRED_PARAMETER, required_parameter, .place = PLACE_LOCAL, .name = n->name)
  DESCRIBE(CONSTANT_PATH_TARGET, constant_path_target, .place = PLACE_PATH, .name = n->name, .receiver = n->parent)
  DESCRIBE_WRITES(CONSTANT_PATH, constant_path, .place = PLACE_PATH, .name = n->target->name,
                  .receiver = n->target->parent)
  DESCRIBE(CALL_TARGET, call_target, .place = PLACE_ATTRIBUTE, .name = n->name, .receiver = n->receiver,
           .call_flags = node->flags)
  DESCRIBE_UPDATES(CALL, call, .place = PLACE_ATTRIBUTE, .name = n->write_name, .read_name = n->read_name,
                   .receiver = n->receiver, .call_flags = node->flags)
  DESCRIBE(INDEX_TARGET, index_target, .place = PLACE_INDEX, .receiver = n->receiver,
           .indexes = *argument_list(n->arguments), .call_flags = node->flags)
  DESCRIBE_UPDATES(INDEX, index, .place = PLACE_INDEX, .receiver = n->receiver,
                   .indexes = *argument_list(n->arguments), .call_flags = node->flags)
  default: return (Assignment){0};
  }
}
// clang-format on

bool is_assignment(Node *node) { return describe(node).write != WRITE_TARGET; }

pm_constant_id_t assigned_local(Node *node) {
  Assignment assignment = describe(node);
  return assignment.place == PLACE_LOCAL ? assignment.name : 0;
}

typedef struct Place {
  PlaceKind kind;
  Symbol name;
  Local local;
  Call reader;         /* Its `first` is the receiver, or the module of a path. */
  Register index;      /* The one index, for GET_INDEX and SET_INDEX; otherwise DISCARDED. */
  Register slot;       /* Where the writer's call takes the value, or DISCARDED. */
  Label skip;          /* Where `&.` goes with a nil receiver. */
  struct Place *parts; /* PLACE_MULTIPLE: those before the rest, the rest, then those after it. */
  int32_t before, after;
} Place;

/* `later` is all that will be evaluated before the place is written. */
static void prepare_call(Compiler *c, Place *place, const Assignment *assignment, Node *later) {
  Call *reader = &place->reader;
  NodeList *indexes = &assignment->indexes;
  bool is_safe = assignment->call_flags & PM_CALL_NODE_FLAGS_SAFE_NAVIGATION;
  reader->info.flags = assignment->call_flags & PM_CALL_NODE_FLAGS_IGNORE_VISIBILITY ? CALL_ON_SELF : 0;
  if (place->kind == PLACE_INDEX && indexes->size == 1 && has_only_plain_items(indexes) && !is_safe) {
    reader->first = keep_across(c, keep_across(c, compile_operand(c, assignment->receiver), indexes->nodes[0]), later);
    place->index = keep_across(c, compile_operand(c, indexes->nodes[0]), later);
    return;
  }
  reader->first = push_node(c, assignment->receiver);
  if (is_safe) cover_safe_call(c, c->node, reader->first);
  if (is_safe) jump_on(c, OP_JUMP_IF_NIL, reader->first, &place->skip);
  push_arguments(c, reader, indexes, NULL);
  if (reader->info.flags & CALL_SPLAT) reduce_by_runtime(c, RUNTIME_COPY_ARRAY, reader->first + 1);
  place->slot = new_temporary(c);
}

static Place prepare_place(Compiler *c, const Assignment *assignment, Node *later) {
  Place place = {.kind = assignment->place, .index = DISCARDED, .slot = DISCARDED};
  if (assignment->name) place.name = name_of(c, assignment->name);
  if (assignment->read_name) place.reader.info.name = name_of(c, assignment->read_name);
  if (place.kind == PLACE_INDEX) {
    place.name = SYM("[]=");
    place.reader.info.name = SYM("[]");
  }
  if (place.kind == PLACE_LOCAL) place.local = find_local(c, place.name, assignment->depth);
  if (place.kind == PLACE_PATH) place.reader.first = push_path_base(c, assignment->receiver);
  if (place.kind == PLACE_ATTRIBUTE || place.kind == PLACE_INDEX) prepare_call(c, &place, assignment, later);
  return place;
}

static Place prepare_target(Compiler *c, Node *target, Node *later);

static Place prepare_targets(Compiler *c, NodeList *before, Node *rest, NodeList *after, Node *later) {
  check_stack();
  Place place = {.kind = PLACE_MULTIPLE, .before = (int32_t)before->size, .after = (int32_t)after->size};
  Place *part = place.parts = ARENA_NEW(&c->unit->arena, Place, before->size + 1 + after->size);
  EACH_NODE (target, before) *part++ = prepare_target(c, target, later);
  if (node_is(rest, PM_SPLAT_NODE) && AS(splat, rest)->expression)
    *part = prepare_target(c, AS(splat, rest)->expression, later);
  EACH_NODE (target, after) *++part = prepare_target(c, target, later);
  return place;
}

static Place prepare_target(Compiler *c, Node *target, Node *later) {
  if (node_is(target, PM_MULTI_TARGET_NODE)) {
    const pm_multi_target_node_t *targets = AS(multi_target, target);
    return prepare_targets(c, &targets->lefts, targets->rest, &targets->rights, later);
  }
  Assignment assignment = describe(target);
  return prepare_place(c, &assignment, later);
}

static bool is_register_local(const Compiler *c, const Place *place) {
  return place->kind == PLACE_LOCAL && is_in_register(c, place->local);
}

static Register read_place(Compiler *c, const Place *place) {
  if (is_register_local(c, place)) return place->local.slot;
  Register r = new_temporary(c);
  switch (place->kind) {
  case PLACE_LOCAL: read_local(c, place->local, r); break;
  case PLACE_VARIABLE: emit_named(c, OP_GET_VARIABLE, r, 0, place->name); break;
  case PLACE_GLOBAL: emit_named(c, OP_GET_GLOBAL, r, 0, place->name); break;
  case PLACE_CONSTANT: emit_named(c, OP_GET_CONSTANT, r, 0, place->name); break;
  case PLACE_PATH: emit_named(c, OP_GET_SCOPED, r, place->reader.first, place->name); break;
  case PLACE_CLASS_VARIABLE:
    call_runtime(c, RUNTIME_GET_CLASS_VARIABLE, r, push_value(c, value_from_symbol(place->name)));
    break;
  default:
    if (place->index == DISCARDED)
      finish_call(c, OP_SEND, &place->reader, r);
    else
      emit_binary(c, SYM("[]"), place->reader.info.flags, r, place->reader.first, place->index);
  }
  return r;
}

static void call_writer(Compiler *c, const Place *place, Register value) {
  Call writer = {.info = {.name = place->name, .flags = place->reader.info.flags & ~CALL_ENDS_IN_SPLAT},
                 .first = place->reader.first};
  if (place->index != DISCARDED) {
    writer.info.argument_count = 2;
    emit_op(c, OP_SET_INDEX, writer.first, place->index, value, add_call(c, writer.info));
    return;
  }
  deliver(c, place->slot, value);
  bool splats = writer.info.flags & CALL_SPLAT;
  if (splats) emit_op(c, OP_RUNTIME, writer.first + 1, writer.first + 1, 2, RUNTIME_APPEND_ITEMS);
  writer.info.argument_count = place->reader.info.argument_count + !splats;
  finish_call(c, OP_SEND, &writer, DISCARDED);
}

static void write_by_runtime(Compiler *c, const Place *place, Register value) {
  Register first = c->next_register;
  if (place->kind == PLACE_CONSTANT) reduce_by_runtime(c, RUNTIME_CONSTANT_BASE, first);
  if (place->kind == PLACE_PATH) push_copy(c, place->reader.first);
  push_value(c, value_from_symbol(place->name));
  push_copy(c, value);
  call_runtime(c, place->kind == PLACE_CLASS_VARIABLE ? RUNTIME_SET_CLASS_VARIABLE : RUNTIME_ASSIGN_CONSTANT, DISCARDED,
               first);
}

static void write_parts(Compiler *c, const Place *place, Register value);

static void write_place(Compiler *c, const Place *place, Register value) {
  Register first_free = c->next_register;
  switch (place->kind) {
  case PLACE_NONE: break;
  case PLACE_LOCAL: write_local(c, place->local, value); break;
  case PLACE_VARIABLE: emit_named(c, OP_SET_VARIABLE, value, 0, place->name); break;
  case PLACE_GLOBAL: emit_named(c, OP_SET_GLOBAL, value, 0, place->name); break;
  case PLACE_ATTRIBUTE:
  case PLACE_INDEX: call_writer(c, place, value); break;
  case PLACE_MULTIPLE: write_parts(c, place, value); break;
  default: write_by_runtime(c, place, value);
  }
  c->next_register = first_free;
}

static void load_part(Compiler *c, const Place *place, Register array, int32_t index, Register destination) {
  Register first = c->next_register;
  if (index < place->before) {
    emit_op(c, OP_ARRAY_AT, destination, array, push_value(c, value_from_int(index)), 0);
    c->next_register = first;
    return;
  }
  push_copy(c, array);
  push_value(c, value_from_int(place->before));
  push_value(c, value_from_int(place->after));
  if (index > place->before) push_value(c, value_from_int(index - place->before - 1));
  call_runtime(c, index > place->before ? RUNTIME_ITEM_AFTER_SLICE : RUNTIME_SLICE, destination, first);
}

static int32_t part_count(const Place *place) { return place->before + 1 + place->after; }

/* Every item is taken before a writer runs, since it could change the Array. Leading locals need not wait. */
static void write_parts(Compiler *c, const Place *place, Register value) {
  Register array = new_temporary(c);
  emit_op(c, OP_DESTRUCTURE, array, value, 0, 0);
  int32_t direct = 0;
  for (; direct < part_count(place) && is_register_local(c, &place->parts[direct]); direct++)
    load_part(c, place, array, direct, place->parts[direct].local.slot);
  Register item = c->next_register;
  for (int32_t i = direct; i < part_count(place); i++)
    if (place->parts[i].kind != PLACE_NONE) load_part(c, place, array, i, new_temporary(c));
  for (int32_t i = direct; i < part_count(place); i++)
    if (place->parts[i].kind != PLACE_NONE) write_place(c, &place->parts[i], item++);
}

void assign_to_target(Compiler *c, Node *target, Register value) {
  Register first_free = c->next_register;
  Place place = prepare_target(c, target, target);
  write_place(c, &place, value);
  place_label(c, &place.skip);
  c->next_register = first_free;
}

/* The register that saves a move on the way to the place, or DISCARDED. */
static Register direct_register(const Compiler *c, const Place *place) {
  return is_register_local(c, place) ? place->local.slot : place->slot;
}

static void write_node(Compiler *c, const Place *place, Node *node, Register destination) {
  Register value = direct_register(c, place);
  if (value == DISCARDED)
    value = compile_operand(c, node);
  else
    compile_into(c, node, value);
  write_place(c, place, value);
  deliver(c, destination, value);
}

static void write_operation(Compiler *c, const Place *place, const Assignment *assignment, Register destination) {
  Register left = keep_across(c, read_place(c, place), assignment->value);
  Register right = compile_operand(c, assignment->value);
  Register result = register_for(c, direct_register(c, place));
  emit_binary(c, name_of(c, assignment->binary_operator), 0, result, left, right);
  write_place(c, place, result);
  deliver(c, destination, result);
}

/* `||=` may assign what it would be an error, or a warning, to read. */
static void jump_if_undefined(Compiler *c, const Place *place, Label *label) {
  if (place->kind != PLACE_CONSTANT && place->kind != PLACE_PATH && place->kind != PLACE_CLASS_VARIABLE &&
      place->kind != PLACE_GLOBAL)
    return;
  Register first = c->next_register;
  RuntimeFunction test = place->kind == PLACE_CONSTANT ? RUNTIME_HAS_CONSTANT : RUNTIME_HAS_CLASS_VARIABLE;
  if (place->kind == PLACE_GLOBAL) test = RUNTIME_HAS_GLOBAL;
  if (place->kind == PLACE_PATH) {
    test = RUNTIME_HAS_SCOPED;
    push_copy(c, place->reader.first);
  }
  push_value(c, value_from_symbol(place->name));
  jump_on(c, OP_JUMP_UNLESS, reduce_by_runtime(c, test, first), label);
}

static void write_conditionally(Compiler *c, const Place *place, const Assignment *assignment, Register destination) {
  Label write = {0};
  Label done = {0};
  bool is_or = assignment->write == WRITE_OR;
  if (is_or) jump_if_undefined(c, place, &write);
  Register current = read_place(c, place);
  jump_on(c, is_or ? OP_JUMP_IF : OP_JUMP_UNLESS, current, &done);
  place_label(c, &write);
  write_node(c, place, assignment->value, destination == DISCARDED ? DISCARDED : current);
  place_label(c, &done);
  deliver(c, destination, current);
}

static void compile_described(Compiler *c, const Assignment *assignment, Register destination) {
  Place place = prepare_place(c, assignment, assignment->value);
  if (assignment->write == WRITE_PLAIN)
    write_node(c, &place, assignment->value, destination);
  else if (assignment->write == WRITE_OPERATOR)
    write_operation(c, &place, assignment, destination);
  else
    write_conditionally(c, &place, assignment, destination);
  if (!place.skip.last_use) return;
  Label done = {0};
  jump_to(c, &done);
  place_label(c, &place.skip);
  load_value(c, destination, VALUE_NIL);
  place_label(c, &done);
}

void compile_assignment(Compiler *c, Node *node, Register destination) {
  Assignment assignment = describe(node);
  compile_described(c, &assignment, destination);
}

/* Prism makes `a.b = c` and `a[b] = c` calls, whose last argument is the value. */
void compile_attribute_write(Compiler *c, const pm_call_node_t *node, Register destination) {
  NodeList *arguments = argument_list(node->arguments);
  Assignment assignment = {
      .place = symbol_equal(name_of(c, node->name), SYM("[]=")) ? PLACE_INDEX : PLACE_ATTRIBUTE,
      .write = WRITE_PLAIN,
      .name = node->name,
      .receiver = node->receiver,
      .value = arguments->nodes[arguments->size - 1],
      .indexes = {.size = arguments->size - 1, .nodes = arguments->nodes},
      .call_flags = node->base.flags,
  };
  compile_described(c, &assignment, destination);
}

static bool is_one_value_each(const pm_multi_write_node_t *node) {
  if (node->rest || !node_is(node->value, PM_ARRAY_NODE)) return false;
  NodeList *values = &AS(array, node->value)->elements;
  return values->size == node->lefts.size && has_only_plain_items(values);
}

void compile_multiple_write(Compiler *c, const pm_multi_write_node_t *node, Register destination) {
  Place place = prepare_targets(c, &node->lefts, node->rest, &node->rights, &node->base);
  Register first = c->next_register;
  if (is_one_value_each(node)) {
    EACH_NODE (value, &AS(array, node->value)->elements) push_node(c, value);
    for (int32_t i = 0; i < place.before; i++) write_place(c, &place.parts[i], first + i);
    if (destination != DISCARDED) emit_op(c, OP_NEW_ARRAY, destination, first, place.before, 0);
    return;
  }
  Register value = destination == DISCARDED ? compile_operand(c, node->value) : push_node(c, node->value);
  write_place(c, &place, value);
  deliver(c, destination, value);
}

void compile_match_write(Compiler *c, const pm_match_write_node_t *node, Register destination) {
  compile_into(c, node->call, destination);
  EACH_NODE (target, &node->targets) {
    Register group = reduce_by_runtime(c, RUNTIME_MATCH_GROUP, push_name(c, assigned_local(target)));
    assign_to_target(c, target, group);
    c->next_register = group;
  }
}
