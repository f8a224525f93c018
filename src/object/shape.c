#include "object/shape.h"

#include "base/vector.h"

enum {
  MOST_VARIABLES = 1024,
  MOST_BRANCHES = 4096,  /* From one shape. A program past this is making names up as it goes. */
  MOST_SHAPES = 1 << 20, /* They are never freed, so their memory needs a bound. */
  RECENT_COUNT = 1024,
};

Shape *shapes;
static VECTOR(Shape) all_shapes;
static Table transitions, assumptions;

/* Finding a name walks the shape's ancestors, so recent answers are kept. They never go stale. */
static struct {
  uint64_t key;
  int32_t index;
} recent[RECENT_COUNT];

static uint32_t add_shape(Shape shape) {
  VECTOR_PUSH(&all_shapes, shape);
  shapes = all_shapes.items;
  return all_shapes.count - 1;
}

void shapes_init(void) {
  for (int room = 0; room <= SHAPE_MAX_INLINE; room++) add_shape((Shape){.room = (uint16_t)room});
  add_shape((Shape){0});
}

static uint64_t key_of(uint32_t shape, Symbol name) { return (uint64_t)shape << 32 | name.id; }

static int32_t search(uint32_t shape, Symbol name) {
  for (const Shape *at = &shapes[shape]; at->count; at = &shapes[at->parent])
    if (symbol_equal(at->name, name)) return at->count - 1;
  return SHAPE_NOT_FOUND;
}

int32_t shape_find(uint32_t shape, Symbol name) {
  uint64_t key = key_of(shape, name);
  uint32_t slot = table_hash(key) % RECENT_COUNT;
  if (recent[slot].key != key) {
    recent[slot].key = key;
    recent[slot].index = search(shape, name);
  }
  return recent[slot].index;
}

static uint64_t raw_key_of(uint32_t shape, Symbol name) { return key_of(shape, name) | (uint64_t)1 << 63; }

static uint32_t follow(uint32_t shape, Symbol name, bool is_raw) {
  uint64_t key = is_raw ? raw_key_of(shape, name) : key_of(shape, name);
  uint32_t known = (uint32_t)table_get(&transitions, key);
  if (known) return known;
  Shape *parent = &shapes[shape];
  if (parent->count == MOST_VARIABLES || parent->branches == MOST_BRANCHES || all_shapes.count == MOST_SHAPES)
    return SHAPE_DICTIONARY;
  parent->branches++;
  uint32_t child = add_shape((Shape){.parent = shape,
                                     .name = symbol_keep(name),
                                     .count = parent->count + 1,
                                     .room = parent->room,
                                     .is_outdated = parent->is_outdated,
                                     .raw_slots = parent->raw_slots | (is_raw ? slot_bit(parent->count) : 0)});
  table_put(&transitions, key, child);
  return child;
}

uint32_t shape_extend(uint32_t shape, Symbol name) { return follow(shape, name, false); }

uint32_t shape_extend_raw(uint32_t shape, Symbol name) {
  uint32_t raw = follow(shape, name, slot_bit(shapes[shape].count) != 0);
  return shapes[raw].is_outdated ? shape_extend(shape, name) : raw;
}

Assumption *shape_stays_raw(uint32_t shape) {
  if (!table_find(&assumptions, shape)) table_put(&assumptions, shape, (uintptr_t)memory_allocate(sizeof(Assumption)));
  return (Assumption *)table_get(&assumptions, shape);
}

/* A shape's id is above its parent's. */
void shape_retire_raw(uint32_t shape, Symbol name) {
  uint32_t retired = (uint32_t)table_get(&transitions, raw_key_of(shape, name));
  if (!retired || shapes[retired].is_outdated) return;
  shapes[retired].is_outdated = true;
  for (uint32_t id = retired + 1; id < all_shapes.count; id++)
    shapes[id].is_outdated |= shapes[shapes[id].parent].is_outdated;
  assumption_break(shape_stays_raw(retired));
}
