/* A call may reach several methods of one name, so unless the category :strict_unused_block is on, it is enough that
 * one of them uses its block. */
#include "vm/unused_block.h"

#include "core/kernel/kernel.h"

static Table names_that_use_blocks;
static Table reported;

void unused_block_note_method(const Code *body) {
  if (body->uses_block && !body->is_core) table_put(&names_that_use_blocks, body->name.id, true);
}

void unused_block_note_file(const Code *code) {
  if (code->is_core) return;
  unused_block_note_method(code);
  VECTOR_EACH (child, &code->children) unused_block_note_file(*child);
}

static bool ignores_block(const Method *method) {
  if (!method || method->kind != METHOD_RUBY) return false;
  const Code *body = method->routine->code;
  if (body->uses_block || body->is_core || symbol_equal(body->name, SYM("initialize"))) return false;
  return warning_categories[WARNING_STRICT_UNUSED_BLOCK] || !table_find(&names_that_use_blocks, body->name.id);
}

/* As in CRuby, calls of one form to one method are reported once, wherever they are. */
static bool is_first_report(const CallInfo *call, const Code *body) {
  uintptr_t form = (uintptr_t)call->argument_count << 17 | (uintptr_t)call->flags << 1 | (call->literal_block != 0);
  uintptr_t key = form * LOOKUP_CACHE_MULTIPLIER + (uintptr_t)body;
  if (table_find(&reported, key)) return false;
  table_put(&reported, key, true);
  return true;
}

static Value label_of(const Method *method) {
  const Class *owner = method->original_owner;
  const char *name = symbol_text(method->original_name);
  Value subject = owner->is_singleton ? owner->attached : (Value)owner;
  const char *path = value_is_module(subject) ? string_bytes(class_display_name(as_class(subject))) : "#";
  return path[0] == '#' ? string_from_text(name) : string_printf("%s%c%s", path, owner->is_singleton ? '.' : '#', name);
}

void unused_block_check(const Routine *caller, uint32_t index, Value receiver) {
  if (LIKELY(!warnings_are_verbose() && !warning_categories[WARNING_STRICT_UNUSED_BLOCK]) || caller->code->is_core)
    return;
  const CallInfo *call = &caller->code->calls.items[index];
  const Method *method = method_lookup_with(class_of(receiver), call->name, caller->scope->refinements)->method;
  if (!ignores_block(method) || !is_first_report(call, method->routine->code)) return;
  const Code *body = method->routine->code;
  warn("the block passed to '%s' defined at %s:%d may be ignored", string_bytes(label_of(method)),
       string_bytes(body->path), body->first_line);
}
