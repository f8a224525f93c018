/* Instance variables, globals and constants. */
#include "jit/build/builder.h"
#include "vm/global.h"

typedef struct {
  Node *object, *value; /* `value` is NULL for a read. */
  Symbol name;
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

static Node *read_slot(Builder *b, Node *object, uint32_t shape, Symbol name) {
  int32_t index = shape_find(shape, name);
  if (index == SHAPE_NOT_FOUND) return constant(b, VALUE_NIL);
  size_t offset;
  Node *holder = locate(b, object, shape, (uint32_t)index, &offset);
  return load_reference(b, holder, offset, field_of(b, name));
}

static Node *write_slot(Builder *b, Node *object, uint32_t key, const Access *access) {
  uint32_t shape = shape_key_shape(key);
  if (shape_find(shape, access->name) == SHAPE_NOT_FOUND) {
    shape = shape_extend(shape, access->name);
    store(b, object, HEADER_TYPE_OFFSET, sizeof key, FIELD_SHAPE, word(b, shape_key_with(key, shape)));
  }
  size_t offset;
  Node *holder = locate(b, object, shape, (uint32_t)shape_find(shape, access->name), &offset);
  store(b, holder, offset, sizeof(Value), field_of(b, access->name), access->value);
  barrier(b, object, access->value);
  return access->value;
}

static bool can_access(uint32_t key, const Access *access) {
  uint32_t shape = shape_key_shape(key);
  if (!access->value || shape_find(shape, access->name) != SHAPE_NOT_FOUND) return true;
  return !shape_is_full(&shapes[shape]) && shape_extend(shape, access->name) != SHAPE_DICTIONARY;
}

/* A site that has missed only once for each shape has watched objects grow, and the last shape is the one that lasts.
 */
static uint32_t shapes_worth_trying(const Builder *b, const VariableSite *site, const Access *access, uint32_t *keys,
                                    bool *are_all) {
  uint32_t seen = 0, count = 0;
  while (seen < SITE_MOST_SHAPES && site->seen[seen]) seen++;
  if (seen && site->misses <= seen && !failures_here(b)) seen = 1;
  for (uint32_t i = 0; i < seen; i++)
    if (can_access(site->seen[i], access)) keys[count++] = site->seen[i];
  *are_all = count && count == seen && !site->is_irregular;
  return count;
}

static Node *access_generally(Builder *b, VariableSite *site, const Access *access) {
  if (!access->value)
    return changing_only(CALL_C(b, runtime_get_variable, address(b, site), access->object, word(b, access->name.id)),
                         FIELD_CONSTANT);
  CALL_C(b, runtime_set_variable, address(b, site), access->object, word(b, access->name.id), access->value);
  return access->value;
}

static Node *access_variable(Builder *b, VariableSite *site, const Access *access) {
  if (exit_if_never_ran(b, site->seen[0] || site->is_irregular)) return access->object;
  uint32_t keys[SITE_MOST_SHAPES];
  bool are_all;
  uint32_t count = shapes_worth_trying(b, site, access, keys, &are_all);
  Label general = {0}, next = {0}, done = {0}, *last_resort = are_all && may_guess(b) ? NULL : &general;
  Node *object = count ? check_heap(b, access->object, last_resort) : NULL;
  if (count && access->value) check_unfrozen(b, object, last_resort);
  for (uint32_t i = 0; i < count; i++) {
    Test has_shape =
        compare(b, IF_EQUAL, load(b, object, HEADER_TYPE_OFFSET, sizeof(uint32_t), FIELD_SHAPE), word(b, keys[i]));
    Node *shaped = check_value(b, has_shape, object, T_ANYTHING, i + 1 < count ? &next : last_resort, EXIT_SHAPE);
    /* That it once had this shape says nothing later, and the registers must not tie other uses to this check. */
    refine(b, shaped, object);
    jump(b, &done,
         access->value ? write_slot(b, shaped, keys[i], access)
                       : read_slot(b, shaped, shape_key_shape(keys[i]), access->name));
    reach(b, &next, NULL);
  }
  reach(b, &general, NULL);
  return reach(b, &done, access_generally(b, site, access));
}

Node *get_variable(Builder *b, Node *object, VariableSite *site, Symbol name) {
  return access_variable(b, site, &(Access){object, NULL, name});
}

void set_variable(Builder *b, Node *object, VariableSite *site, Symbol name, Node *value) {
  access_variable(b, site, &(Access){object, value, name});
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
    depend_on(b, &site->watch->unchanged, site->watch);
    finish(b, constant(b, site->value));
  }
  reach(b, &other, NULL);
  finish(b, CALL_C(b, constant_site_get, cell(b, b->frame->routine), word(b, index),
                   base ? base : constant(b, VALUE_UNDEF)));
}
