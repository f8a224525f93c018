/* Listing the heap's objects for a program.
 *
 * The engine keeps its own state in plain Strings, Arrays and Hashes, and trusts what is in them. Nothing marks those
 * out, so one is listed only if the program holds it: in a variable, a constant or a member, or inside another that it
 * holds. Every other object is listed as it stands. */
#include "core/object_space/object_space.h"
#include "core/struct/record.h"
#include "object/range.h"
#include "object/shape.h"
#include "vm/global.h"
#include "vm/walk.h"

typedef struct {
  VECTOR(Value) listed;
  VECTOR(const Env *) envs;
  Table doubtful; /* The containers that the program is not yet known to hold. */
} Census;

static bool is_plain_container(Value object) {
  if (value_is_string(object) && value_is_frozen(object)) return false; /* It can do no harm. */
  uint32_t id = class_id_of(object);
  return id == CLASS_ID_string || id == CLASS_ID_array || id == CLASS_ID_hash;
}

/* As on CRuby, a metaclass is hidden until a program asks for it, which is when it gets a metaclass of its own. */
static bool is_hidden_module(const Class *module) {
  if (module == classes.primitive || module->attached == (Value)classes.primitive) return true;
  return module->is_singleton && value_is_class(module->attached) && class_of((Value)module)->attached != (Value)module;
}

static void sort_cell(void *cell, void *context) {
  Census *census = context;
  Value object = (Value)cell;
  ObjectType type = value_type(object);
  if (type == TYPE_NONE || type == TYPE_INTERNAL || (value_is_module(object) && is_hidden_module(cell))) return;
  if (type == TYPE_ENV)
    VECTOR_PUSH(&census->envs, cell);
  else if (is_plain_container(object))
    table_put(&census->doubtful, object, object);
  else
    VECTOR_PUSH(&census->listed, object);
}

static void note_held(Census *census, Value value) {
  if (value_is_heap(value) && table_remove(&census->doubtful, value)) VECTOR_PUSH(&census->listed, value);
}

static bool is_programs(const Routine *routine) { return routine && !routine->code->is_core; }

static bool is_named_register(const Code *code, uint32_t reg) {
  return reg == 0 || is_visible_local(code->locals.items[reg - 1]);
}

static void note_env(Census *census, const Env *env) {
  if (!is_programs(env->routine)) return;
  const Code *code = env->routine->code;
  for (uint32_t reg = 0; reg <= code->local_count && reg < env_slot_count(env); reg++)
    if (is_named_register(code, reg)) note_held(census, env->slots[reg]);
}

static void note_frames(Census *census) {
  for (Walk walk = {0}; walk_next(&walk);) {
    if (!is_programs(walk.routine) || walk.routine->code->has_env) continue;
    for (uint32_t reg = 0; reg <= walk.routine->code->local_count; reg++)
      if (is_named_register(walk.routine->code, reg)) note_held(census, walk_register(&walk, reg));
  }
}

static void note_globals(Census *census) {
  Value names = global_names();
  for (int64_t i = 0; i < array_size(names); i++) {
    const Global *global = global_find(symbol_value(array_at(names, i)));
    if (!global->getter) note_held(census, global->value);
  }
}

static void note_variables(Census *census, Value object) {
  Value names = variable_names(object);
  for (int64_t i = 0; i < array_size(names); i++) {
    Symbol name = symbol_value(array_at(names, i));
    if (symbol_text(name)[0] == '@' || record_is_field(name)) note_held(census, variable_get(object, name));
  }
}

static void note_module(Census *census, const Class *module) {
  TABLE_EACH (entry, &module->constants) note_held(census, ((const Constant *)entry->value)->value);
  TABLE_EACH (entry, &module->class_variables) note_held(census, entry->value);
}

static void note_hash(Census *census, Value hash) {
  note_held(census, as_hash(hash)->fallback);
  for (HashCursor at = {0}; hash_next(hash, &at);) {
    note_held(census, at.key);
    note_held(census, at.value);
  }
}

static void note_contents(Census *census, Value object) {
  if (value_can_have_variables(object) && value_header(object)->shape_id >= SHAPE_DICTIONARY)
    note_variables(census, object);
  if (value_is_module(object)) note_module(census, as_class(object));
  if (value_is_hash(object)) note_hash(census, object);
  if (value_is_array(object))
    for (int64_t i = 0; i < array_size(object); i++) note_held(census, array_at(object, i));
  if (value_is_range(object)) {
    note_held(census, ((const Range *)object)->begin);
    note_held(census, ((const Range *)object)->end);
  }
}

static void list_held_containers(Census *census) {
  VECTOR_EACH (env, &census->envs) note_env(census, *env);
  note_frames(census);
  note_globals(census);
  for (uint32_t i = 0; i < census->listed.count; i++) note_contents(census, census->listed.items[i]);
}

static bool covers_containers(const Class *class) {
  return class_inherits(classes.string, class) || class_inherits(classes.array, class) ||
         class_inherits(classes.hash, class);
}

/* Collection waits, since the lists are not roots. */
Value census_take(const Class *class) {
  Census census = {0};
  bool was_enabled = heap_set_enabled(false);
  heap_each_cell(sort_cell, &census);
  if (covers_containers(class)) list_held_containers(&census);
  Value instances = array_new();
  VECTOR_EACH (object, &census.listed)
    if (value_is_kind_of(*object, class)) array_push(instances, *object);
  heap_set_enabled(was_enabled);
  VECTOR_FREE(&census.listed);
  VECTOR_FREE(&census.envs);
  table_free(&census.doubtful);
  return instances;
}
