#include "vm/feedback.h"
#include "base/counters.h"

#include "object/variables.h"
#include "vm/constant_lookup.h"
#include "vm/dispatch.h"

enum { DEEPEST_COPY = 8 };

static void forget_outdated_shapes(VariableSite *site) {
  int kept = 0;
  for (int i = 0; i < SITE_MOST_SHAPES; i++)
    if (!shapes[shape_key_shape(site->seen[i])].is_outdated) site->seen[kept++] = site->seen[i];
  while (kept < SITE_MOST_SHAPES) site->seen[kept++] = 0;
}

static void note_shape(VariableSite *site, uint32_t key) {
  if (site->is_irregular && site->seen[SITE_MOST_SHAPES - 1]) return;
  forget_outdated_shapes(site);
  site->misses += site->misses < UINT8_MAX;
  uint32_t displaced = key;
  for (int i = 0; i < SITE_MOST_SHAPES; i++) {
    uint32_t next = site->seen[i];
    site->seen[i] = displaced;
    if (!next || next == key) return;
    displaced = next;
  }
  site->is_irregular = true;
}

static bool has_regular_shape(Value object) {
  return value_can_have_variables(object) && value_header(object)->shape_id != SHAPE_DICTIONARY;
}

static void cache_slot(VariableSite *site, uint32_t key, uint32_t next_key, Symbol name) {
  int32_t index = shape_find(shape_key_shape(next_key), name);
  site->key = key;
  site->next_key = next_key;
  site->kind = index == SHAPE_NOT_FOUND                                      ? SLOT_ABSENT
               : shape_is_raw_at(shape_key_shape(next_key), (uint32_t)index) ? SLOT_RAW
                                                                             : SLOT_BOXED;
  site->index = (uint16_t)index;
  site->room = shapes[shape_key_shape(key)].room;
}

Value variable_site_get_slowly(VariableSite *site, Value object, Symbol name) {
  count(COUNTER_IVAR_CACHE_MISSES);
  if (value_can_have_variables(object)) variables_update_shape(object);
  if (!has_regular_shape(object)) {
    site->is_irregular = true;
    return variable_get(object, name);
  }
  note_shape(site, shape_key_of(object));
  cache_slot(site, shape_key_of(object), shape_key_of(object), name);
  return variable_site_try_get(site, object);
}

void variable_site_set_slowly(VariableSite *site, Value object, Symbol name, Value value) {
  count(COUNTER_IVAR_CACHE_MISSES);
  if (value_is_frozen(object)) {
    site->is_irregular = true;
    raise_frozen(object);
  }
  variables_update_shape(object);
  uint32_t key = shape_key_of(object);
  variable_set(object, name, value);
  if (!has_regular_shape(object)) {
    site->is_irregular = true;
    return;
  }
  uint32_t next_key = shape_key_of(object), shape = shape_key_shape(next_key);
  if (shapes[shape_key_shape(key)].is_outdated) key = next_key;
  note_shape(site, key);
  site->has_boxed |= !shape_is_raw_at(shape, (uint32_t)shape_find(shape, name));
  if (key == next_key || !shape_is_full(&shapes[shape_key_shape(key)])) cache_slot(site, key, next_key, name);
}

static CallPath path_for(const CallInfo *call, const Target *target) {
  const Method *method = target->method;
  if (!call_is_always_allowed(call, target)) {
    bool is_accessor = method && (method->kind == METHOD_READER || method->kind == METHOD_WRITER);
    return is_accessor && call_is_plain(call) && call->argument_count == (method->kind == METHOD_WRITER)
               ? PATH_PROTECTED_ACCESSOR
               : PATH_GENERAL;
  }
  if (method->kind == METHOD_SEND) return PATH_SEND;
  if (!call_is_plain(call)) return PATH_GENERAL;
  int count = call->argument_count;
  switch (method->kind) {
  case METHOD_RUBY: return parameters_match(&method->routine->code->parameters, count) ? PATH_RUBY : PATH_GENERAL;
  case METHOD_NATIVE: return native_accepts(method, count) ? PATH_NATIVE : PATH_GENERAL;
  case METHOD_READER: return count == 0 ? PATH_READER : PATH_GENERAL;
  case METHOD_WRITER: return count == 1 ? PATH_WRITER : PATH_GENERAL;
  default: return PATH_GENERAL;
  }
}

/* Feedback shared by every caller of `each` would say only that it has seen everything. */
static Routine *routine_for_site(const Routine *caller, Routine *shared) {
  if (!shared->code->is_core || caller->copy_depth == DEEPEST_COPY) return shared;
  Routine *copy = routine_copy(shared);
  copy->copy_depth = caller->copy_depth + 1;
  return copy;
}

static void fill_entry(Routine *routine, const CallInfo *call, CallEntry *entry, Target *target, bool is_kept) {
  CallEntry filled = {
      .class_id = target->receiver_class->id, .path = path_for(call, target), .count = entry->count, .target = target};
  if (filled.path >= PATH_READER && !is_kept) {
    filled.path = PATH_GENERAL;
  } else if (filled.path == PATH_SEND) {
    filled.named = heap_allocate(SPACE_WORDS, sizeof(NamedEntries));
  } else if (filled.path >= PATH_READER) {
    filled.variable = heap_allocate(SPACE_BYTES, sizeof(VariableSite));
  } else if (target->routine) {
    filled.routine = is_kept ? routine_for_site(routine, target->routine) : target->routine;
  }
  *entry = filled;
  if (is_kept) heap_note_write(routine);
}

static CallEntry *place_for(Routine *routine, CallSite *site, uint32_t class_id) {
  if (!site->first.target || site->first.class_id == class_id) return &site->first;
  if (!site->others) {
    site->others = heap_allocate(SPACE_WORDS, (SITE_MOST_CLASSES - 1) * sizeof(CallEntry));
    heap_note_write(routine);
  }
  for (CallEntry *entry = site->others; entry < site->others + SITE_MOST_CLASSES - 1; entry++)
    if (!entry->target || entry->class_id == class_id) return entry;
  site->is_megamorphic = true;
  return NULL;
}

CallEntry *call_site_entry(Routine *routine, CallSite *site, const CallInfo *call, Value receiver, CallEntry *scratch) {
  CallEntry *entry = place_for(routine, site, class_id_of(receiver));
  if (!entry) *(entry = scratch) = (CallEntry){0};
  if (entry->target && !entry->target->current.broken) return entry;
  count(COUNTER_METHOD_CACHE_MISSES);
  if (entry == scratch) count(COUNTER_METHOD_CACHE_MEGAMORPHIC);
  Class *class = class_of(receiver);
  if (entry != scratch) class->instance_type = (uint8_t)value_type(receiver);
  fill_entry(routine, call, entry, method_lookup_with(class, call->name, routine->scope->refinements),
             entry != scratch);
  return entry;
}

CallEntry *call_entry_named(Routine *routine, const CallEntry *send, const CallInfo *call) {
  NamedEntries *named = send->named;
  for (CallEntry *entry = named->entries; entry < named->entries + SITE_MOST_NAMES; entry++) {
    if (entry->target && !symbol_equal(entry->target->name, call->name)) continue;
    if (entry->target && !entry->target->current.broken) return entry;
    Target *target = method_lookup(send->target->receiver_class, call->name);
    if (target->method && target->method->kind == METHOD_SEND) break;
    fill_entry(routine, call, entry, target, true);
    return entry;
  }
  named->has_more = true;
  return NULL;
}

uint32_t call_site_entries(const CallSite *site, const CallEntry *entries[SITE_MOST_CLASSES]) {
  uint32_t count = 0;
  for (int i = 0; i < (site->others ? SITE_MOST_CLASSES : 1); i++) {
    const CallEntry *entry = i ? &site->others[i - 1] : &site->first;
    if (!entry->target) continue;
    uint32_t place = count++;
    for (; place && entries[place - 1]->count < entry->count; place--) entries[place] = entries[place - 1];
    entries[place] = entry;
  }
  return count;
}

uint64_t call_site_sends(const CallSite *site) {
  uint64_t sends = site->first.count;
  for (int i = 0; site->others && i < SITE_MOST_CLASSES - 1; i++) sends += site->others[i].count;
  return sends;
}

static BlockForm form_of(Block block) {
  if (block_is_literal(block)) return FORM_LITERAL;
  if (value_is_symbol(block.word)) return FORM_SYMBOL;
  if (!block_is_given(block) || !block_is_literal(as_proc(block.word)->body)) return FORM_MANY;
  return proc_is_lambda(block.word) ? FORM_LAMBDA : FORM_PROC;
}

void call_site_note_block_slowly(Routine *routine, CallSite *site, Block block) {
  BlockForm form = form_of(block);
  Block literal = form == FORM_PROC || form == FORM_LAMBDA ? as_proc(block.word)->body : block;
  Routine *body = block_is_literal(literal) ? block_routine(literal) : NULL;
  if (site->block_form == FORM_NONE) {
    site->block_form = form;
    site->block_child = (uint16_t)block_child(literal);
    value_store(routine, (Value *)&site->block, (Value)body);
  }
  bool is_other_name =
      form == FORM_SYMBOL && site->first.target && !symbol_equal(site->first.target->name, symbol_value(block.word));
  if (site->block_form != form || site->block != body || is_other_name) site->block_form = FORM_MANY;
}

static void trace_entry(const CallEntry *entry) {
  heap_mark_cell(entry->target);
  if (entry->path >= PATH_READER)
    heap_mark_payload(entry->variable);
  else
    heap_mark_cell(entry->routine);
  for (int i = 0; entry->path == PATH_SEND && i < SITE_MOST_NAMES; i++) trace_entry(&entry->named->entries[i]);
}

void call_site_trace(const CallSite *site) {
  trace_entry(&site->first);
  heap_mark_cell(site->block);
  if (!site->others) return;
  heap_mark_payload(site->others);
  for (int i = 0; i < SITE_MOST_CLASSES - 1; i++) trace_entry(&site->others[i]);
}

Value constant_site_get(Routine *routine, uint32_t index, Value base) {
  ConstantSite *site = &routine->constants[index];
  if (constant_site_is_current(site) && site->base == base) {
    count(COUNTER_CONSTANT_CACHE_HITS);
    return site->value;
  }
  count(COUNTER_CONSTANT_CACHE_MISSES);
  Symbol name = routine->code->constants.items[index];
  bool cacheable = false, was_irregular = site->is_irregular || (site->watch && site->base != base);
  site->is_irregular = true; /* It stays so if the lookup raises. */
  Value value = base == VALUE_UNDEF ? constant_get_lexical(routine->scope, name, &cacheable)
                                    : constant_get_scoped(base, name, &cacheable);
  if (!cacheable) return value;
  *site = (ConstantSite){constant_watch(name), value, base, was_irregular};
  heap_note_write(routine);
  return value;
}
