/* Instance variables, globals and constants. */
#include "jit/build/builder.h"
#include "vm/global.h"

typedef struct {
  Node *object, *value; /* `value` is NULL for a read. */
  Symbol name;
  VariableSite *site;
} Access;

static Field field_of(Builder *b, Symbol name) {
  if (!table_find(&b->fields, name.id))
    table_put(&b->fields, name.id, FIELD_FIRST_VARIABLE + b->fields.count % (FIELD_COUNT - FIELD_FIRST_VARIABLE));
  return (Field)table_get(&b->fields, name.id);
}

/* What holds variable number `index`, and where in that. */
static Node *locate(Builder *b, Node *object, uint32_t shape, uint32_t index, size_t *offset) {
  uint32_t room = shapes[shape].room;
  *offset = index < room ? sizeof(Object) + index * sizeof(Value) : (index - room) * sizeof(Value);
  return index < room ? object : load(b, object, offsetof(Object, spill), sizeof(Value *), FIELD_SPILL);
}

static void note_slot(Builder *b, uint32_t shape, int32_t index, Symbol name) {
  emit_count(b, COUNTER_IVAR_CACHE_HITS);
  if (index == SHAPE_NOT_FOUND)
    DECIDE(b, VARIABLE_ABSENT, .texts = {symbol_text(name)});
  else if (shape_is_raw_at(shape, (uint32_t)index))
    DECIDE(b, VARIABLE_RAW, .texts = {symbol_text(name)}, .numbers = {index});
  else
    DECIDE(b, VARIABLE_SLOT, .texts = {symbol_text(name)}, .numbers = {index});
}

static Node *read_slot(Builder *b, Node *object, uint32_t shape, Symbol name) {
  int32_t index = shape_find(shape, name);
  note_slot(b, shape, index, name);
  if (index == SHAPE_NOT_FOUND) return constant(b, VALUE_NIL);
  size_t offset;
  Node *holder = locate(b, object, shape, (uint32_t)index, &offset);
  if (!shape_is_raw_at(shape, (uint32_t)index)) return load_reference(b, holder, offset, field_of(b, name));
  Node *raw = load(b, holder, offset, sizeof(double), field_of(b, name));
  raw->rep = REP_DOUBLE;
  return box(b, raw);
}

/* The shape that the access leaves an object with. */
static uint32_t shape_after(uint32_t shape, const Access *access) {
  if (!access->value || shape_find(shape, access->name) != SHAPE_NOT_FOUND) return shape;
  if (shape_is_full(&shapes[shape])) return SHAPE_DICTIONARY;
  return access->site->has_boxed ? shape_extend(shape, access->name) : shape_extend_raw(shape, access->name);
}

/* Code that went on making objects in a retired shape would have each of them moved to another. */
static void rely_on_raw_slot(Builder *b, uint32_t shape) {
  if (shapes[shape].is_outdated) return;
  DEPEND_ON(b, shape_stays_raw(shape), NULL, "%s was given something other than a Float",
            symbol_text(shapes[shape].name));
}

static void set_shape(Builder *b, Node *object, uint32_t key, uint32_t shape) {
  store(b, object, HEADER_TYPE_OFFSET, sizeof key, FIELD_SHAPE, word(b, shape_key_with(key, shape)));
}

/* `value` is a double if the slot is raw. */
static void store_in_slot(Builder *b, Node *object, uint32_t key, uint32_t shape, Symbol name, Node *value) {
  size_t offset;
  Node *holder = locate(b, object, shape, (uint32_t)shape_find(shape, name), &offset);
  store(b, holder, offset, sizeof(Value), field_of(b, name), value);
  if (value->rep == REP_WORD) barrier(b, object, value, holder == object && (uint8_t)key == TYPE_OBJECT);
}

static Node *write_slot(Builder *b, Node *object, uint32_t key, const Access *access, Label *otherwise) {
  uint32_t shape = shape_after(shape_key_shape(key), access), index = (uint32_t)shape_find(shape, access->name);
  bool is_raw = shape_is_raw_at(shape, index), is_added = shape != shape_key_shape(key);
  Node *value = is_raw ? check_double(b, access->value, otherwise) : access->value;
  note_slot(b, shape, (int32_t)index, access->name);
  if (is_added && is_raw) rely_on_raw_slot(b, shape);
  if (is_added) set_shape(b, object, key, shape);
  store_in_slot(b, object, key, shape, access->name, value);
  return access->value;
}

static Node *check_shape(Builder *b, Node *object, uint32_t key, Label *otherwise) {
  Test has_shape = compare(b, IF_EQUAL, load(b, object, HEADER_TYPE_OFFSET, sizeof key, FIELD_SHAPE), word(b, key));
  Node *shaped = check_value(b, has_shape, object, T_ANYTHING, otherwise, EXIT_SHAPE);
  /* That it once had this shape says nothing later, and the registers must not tie other uses to this check. */
  refine(b, shaped, object);
  return shaped;
}

Node *get_variable_in_shape(Builder *b, Node *object, uint32_t shape, Symbol name) {
  return read_slot(b, check_shape(b, object, shape_key_with(TYPE_OBJECT, shape), NULL), shape, name);
}

void fill_variables(Builder *b, Node *object, uint32_t shape, Node *const *values) {
  uint32_t empty = shape_key_with(TYPE_OBJECT, shapes[shape].room);
  Node **stored = ARENA_NEW(b->arena, Node *, shapes[shape].count);
  for (uint32_t at = shape; shapes[at].count; at = shapes[at].parent) {
    uint32_t index = shapes[at].count - 1U;
    stored[index] = shape_is_raw_at(at, index) ? check_double(b, values[index], NULL) : values[index];
    if (shape_is_raw_at(at, index)) rely_on_raw_slot(b, at);
  }
  object = check_shape(b, check_unfrozen(b, object, NULL), empty, NULL);
  set_shape(b, object, empty, shape);
  for (uint32_t at = shape; shapes[at].count; at = shapes[at].parent)
    store_in_slot(b, object, empty, shape, shapes[at].name, stored[shapes[at].count - 1]);
}

/* A site that has missed only once for each shape has watched objects grow, and the last shape is the one that lasts.
 */
static uint32_t shapes_worth_trying(const Builder *b, const Access *access, uint32_t *keys, bool *are_all) {
  const VariableSite *site = access->site;
  uint32_t seen = 0, count = 0;
  while (seen < SITE_MOST_SHAPES && site->seen[seen]) seen++;
  if (seen && site->misses <= seen && !failures_here(b)) seen = 1;
  for (uint32_t i = 0; i < seen; i++)
    if (shape_after(shape_key_shape(site->seen[i]), access) != SHAPE_DICTIONARY) keys[count++] = site->seen[i];
  *are_all = count && count == seen && !site->is_irregular;
  return count;
}

static const char *reason_for_slow_path(const VariableSite *site, bool has_tried_all) {
  if (site->is_irregular) return "a frozen object, or one with no shape";
  return has_tried_all   ? "guesses here have failed"
         : site->seen[0] ? "the object has no room for it"
                         : "it has never run";
}

/* A read may move the object to another shape. */
static Node *access_generally(Builder *b, const Access *access, bool has_tried_all) {
  Node *site = address(b, access->site), *name = word(b, access->name.id);
  DECIDE(b, VARIABLE_SLOW, .texts = {symbol_text(access->name), reason_for_slow_path(access->site, has_tried_all)});
  if (!access->value) return changing_only(CALL_C(b, runtime_get_variable, site, access->object, name), FIELD_SHAPE);
  CALL_C(b, runtime_set_variable, site, access->object, name, access->value);
  return access->value;
}

static Node *load_entry(Builder *b, Node *entry, size_t offset) {
  return load(b, entry, offset, sizeof(uint32_t), FIELD_VOLATILE);
}

/* For a site that has seen too many shapes: a small table of its own, which the slow path fills in. */
static Node *access_by_table(Builder *b, const Access *access) {
  SlotTable *table = heap_allocate(SPACE_BYTES, sizeof(SlotTable));
  VECTOR_PUSH_IN(b->arena, &b->job->payloads, table);
  *table = (SlotTable){.site = access->site, .name = access->name};
  DECIDE(b, VARIABLE_SLOW, .texts = {symbol_text(access->name), "more than 4 shapes, so it looks in a table"});
  Label missed = {0}, done = {0};
  Node *object = check_heap(b, access->object, &missed);
  if (access->value) check_unfrozen(b, object, &missed);
  Node *key = load(b, object, HEADER_TYPE_OFFSET, sizeof(uint32_t), FIELD_SHAPE);
  Node *mixed = emit(b, IR_SHR, T_ANYTHING, emit(b, IR_MUL, T_ANYTHING, key, word(b, SLOT_TABLE_MULTIPLIER)),
                     word(b, SLOT_TABLE_SHIFT));
  Node *entry = emit(b, IR_ADD, T_ANYTHING, emit(b, IR_AND, T_ANYTHING, mixed, word(b, SLOT_TABLE_MASK)),
                     address(b, table->entries));
  branch(b, compare(b, IF_EQUAL, load_entry(b, entry, offsetof(SlotEntry, key)), key), &missed, 0.99F);
  emit_count(b, COUNTER_IVAR_CACHE_HITS);
  Node *slot = emit(b, IR_ADD, T_ANYTHING, object, load_entry(b, entry, offsetof(SlotEntry, offset)));
  if (access->value) {
    store(b, object, HEADER_TYPE_OFFSET, sizeof(uint32_t), FIELD_SHAPE,
          load_entry(b, entry, offsetof(SlotEntry, next_key)));
    store(b, slot, 0, sizeof(Value), field_of(b, access->name), access->value);
    barrier(b, object, access->value, false);
  }
  jump(b, &done, access->value ? access->value : load_reference(b, slot, 0, FIELD_VOLATILE));
  reach(b, &missed, NULL);
  Node *result = CALL_C(b, runtime_access_variable, address(b, table), access->object,
                        access->value ? access->value : constant(b, VALUE_UNDEF));
  return reach(b, &done, access->value ? access->value : changing_only(result, FIELD_SHAPE));
}

static Node *access_variable(Builder *b, const Access *access) {
  if (exit_if_never_ran(b, access->site->seen[0] || access->site->is_irregular)) return access->object;
  if (access->site->is_irregular && access->site->seen[SITE_MOST_SHAPES - 1]) return access_by_table(b, access);
  uint32_t keys[SITE_MOST_SHAPES];
  bool are_all;
  uint32_t count = shapes_worth_trying(b, access, keys, &are_all);
  Label general = {0}, next = {0}, done = {0}, *last_resort = are_all && may_guess(b) ? NULL : &general;
  Node *object = count ? check_heap(b, access->object, last_resort) : NULL;
  if (count && access->value) check_unfrozen(b, object, last_resort);
  for (uint32_t i = 0; i < count; i++) {
    Node *shaped = check_shape(b, object, keys[i], i + 1 < count ? &next : last_resort);
    jump(b, &done,
         access->value ? write_slot(b, shaped, keys[i], access, last_resort)
                       : read_slot(b, shaped, shape_key_shape(keys[i]), access->name));
    reach(b, &next, NULL);
  }
  reach(b, &general, NULL);
  return reach(b, &done, access_generally(b, access, are_all));
}

Node *get_variable(Builder *b, Node *object, VariableSite *site, Symbol name) {
  return access_variable(b, &(Access){object, NULL, name, site});
}

void set_variable(Builder *b, Node *object, VariableSite *site, Symbol name, Node *value) {
  access_variable(b, &(Access){object, value, name, site});
}

static Global *current_global(const Builder *b) {
  return global_find(b->frame->code->globals.items[current_instruction(b)->x]);
}

/* A plain global gains a getter and a setter if it is made an alias. */
static void check_no_hook(Builder *b, const void *hook) {
  check(b, compare(b, IF_EQUAL, load(b, address(b, hook), 0, sizeof(void *), FIELD_SPILL), word(b, 0)), NULL,
        EXIT_VALUE);
}

void build_get_global(Builder *b) {
  Global *global = current_global(b);
  if (global->getter || !may_guess(b)) {
    finish(b, CALL_C(b, runtime_get_global, address(b, global)));
    return;
  }
  check_no_hook(b, &global->getter);
  finish(b, load_reference(b, address(b, &global->value), 0, FIELD_GLOBAL));
}

void build_set_global(Builder *b, Node *value) {
  Global *global = current_global(b);
  if (global->setter || !global->is_defined || !may_guess(b)) {
    CALL_C(b, global_set, address(b, global), value);
    return;
  }
  check_no_hook(b, &global->setter);
  store(b, address(b, &global->value), 0, sizeof(Value), FIELD_GLOBAL, value);
}

void build_get_constant(Builder *b, Node *base) {
  uint32_t index = current_instruction(b)->x;
  ConstantSite *site = &b->frame->routine->constants[index];
  if (exit_if_never_ran(b, constant_site_is_current(site) || site->is_irregular)) return;
  Label other = {0};
  if (constant_site_is_current(site) && !b->job->never_exits) {
    if (base)
      check(b, compare(b, IF_EQUAL, base, constant(b, site->base)), may_guess(b) && !site->is_irregular ? NULL : &other,
            EXIT_VALUE);
    DEPEND_ON(b, &site->watch->unchanged, site->watch, "a constant named %s changed",
              symbol_text(b->frame->code->constants.items[index]));
    emit_count(b, COUNTER_CONSTANT_CACHE_HITS);
    finish(b, constant(b, site->value));
  }
  reach(b, &other, NULL);
  finish(b, CALL_C(b, constant_site_get, cell(b, b->frame->routine), word(b, index),
                   base ? base : constant(b, VALUE_UNDEF)));
}
