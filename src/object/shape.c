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
static Table transitions;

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

uint32_t shape_extend(uint32_t shape, Symbol name) {
  uint32_t known = (uint32_t)table_get(&transitions, key_of(shape, name));
  if (known) return known;
  Shape *parent = &shapes[shape];
  if (parent->count == MOST_VARIABLES || parent->branches == MOST_BRANCHES || all_shapes.count == MOST_SHAPES)
    return SHAPE_DICTIONARY;
  parent->branches++;
  uint32_t child =
      add_shape((Shape){.parent = shape, .name = symbol_keep(name), .count = parent->count + 1, .room = parent->room});
  table_put(&transitions, key_of(shape, name), child);
  return child;
}
