/* Call instructions: finding out which method or block is meant, by an arm for each that the site has seen. */
#include "jit/build/builder.h"
#include "object/hash.h"
#include "vm/dispatch.h"

static Node **operands_of(const Builder *b) { return register_slot(b, current_instruction(b)->b); }

/* A Hash that ruby2_keywords has flagged would become keywords. */
static void check_not_hash(Builder *b, Node *value) {
  Label other = {0};
  check_object_type(b, value, TYPE_HASH, &other);
  exit_now(b, EXIT_VALUE);
  reach(b, &other, NULL);
}

static void spread(Builder *b, Call *call, int32_t size, Label *otherwise) {
  Node *array = trusted_array(b, call->arguments[0]), *storage = array_storage(b, array);
  storage = check_value(b, compare(b, IF_EQUAL, array_length(b, array), word(b, size)), storage, T_ANYTHING, otherwise,
                        EXIT_RANGE);
  call->count = size;
  call->arguments = ARENA_NEW(b->arena, Node *, size);
  for (int32_t i = 0; i < size; i++) call->arguments[i] = array_item(b, storage, word(b, i));
  if (size && current_call(b)->flags & CALL_ENDS_IN_SPLAT) check_not_hash(b, call->arguments[size - 1]);
}

/* Leaves out the Hash of a `**` that has always been empty. */
static void drop_empty_keywords(Builder *b, Call *call) {
  if (!(current_call(b)->flags & CALL_KEYWORD_HASH)) return;
  Node *hash = pin(b, call->arguments[--call->count], T_OTHER_HEAP);
  check(b, compare(b, IF_EQUAL, load(b, hash, offsetof(Hash, size), sizeof(uint32_t), FIELD_VOLATILE), word(b, 0)),
        NULL, EXIT_VALUE);
}

static Call read_call(const Builder *b) {
  const CallInfo *info = current_call(b);
  Node **operands = arena_copy(b->arena, operands_of(b), call_operand_count(info) * sizeof(Node *));
  Node *block = info->flags & CALL_WITH_BLOCK ? operands[info->argument_count + 1] : constant(b, VALUE_NIL);
  const Symbol *names = info->keyword_count ? b->frame->code->keyword_names.items + info->keyword_names : NULL;
  return (Call){operands[0],
                block,
                operands + 1,
                info->argument_count,
                info->keyword_count,
                names,
                .had_empty_keywords = info->flags & CALL_KEYWORD_HASH};
}

/* Has `attempt` try the call with its arguments as they are, or with each size that its splat has had. Goes on
 * wherever that leaves it unfinished. */
static void try_with_arguments(Builder *b, void (*attempt)(Builder *, const Call *)) {
  unsigned flags = current_call(b)->flags, sizes = current_site(b)->splat_sizes;
  if (flags & (CALL_SPLAT | CALL_KEYWORD_HASH) && (!may_guess(b) || current_site(b)->has_had_keywords)) {
    DECIDE(b, REFUSED_COMPLEX,
           .texts = {symbol_text(current_call(b)->name), name_of_class(NULL),
                     "its arguments vary in number or are a Hash of keywords"},
           .numbers = {(int64_t)call_site_sends(current_site(b))});
    return;
  }
  Call call = read_call(b);
  drop_empty_keywords(b, &call);
  if (!(flags & CALL_SPLAT)) attempt(b, &call);
  if (!(flags & CALL_SPLAT)) return;
  Label general = {0};
  for (int32_t size = 0; size < IRREGULAR_SPLAT && b->block; size++) {
    if (!(sizes >> size & 1)) continue;
    Label next = {0};
    call = read_call(b);
    spread(b, &call, size, sizes >> size > 1 ? &next : NULL);
    if (b->block) attempt(b, &call);
    jump(b, &general, NULL);
    reach(b, &next, NULL);
  }
  reach(b, &general, NULL);
}

/* `function` is one of vm/dispatch.h's, and `last` its last argument. */
static void finish_generally(Builder *b, uintptr_t function, Node *last) {
  if (!b->block) return;
  Node *operands = pass_array(b, operands_of(b), call_operand_count(current_call(b)));
  finish(b,
         call_c(b, function, (Node *[]){cell(b, b->frame->routine), word(b, current_instruction(b)->x), operands, last},
                last ? 4 : 3));
}

static const CallEntry *entry_for(const CallEntry *const *entries, uint32_t count, const Class *class) {
  for (uint32_t i = 0; i < count; i++)
    if (entries[i]->class_id == class->id) return entries[i];
  return NULL;
}

static bool may_call(Builder *b, const CallInfo *info, const Target *target) {
  if (call_is_always_allowed(info, target)) return true;
  bool is_protected =
      target->method && target->visibility == VISIBILITY_PROTECTED && current_instruction(b)->op != OP_YIELD;
  if (!is_protected) return false;
  const Class *owner = target->method->owner, *self_class = known_class(b, *register_slot(b, 0));
  if (self_class || !has_lineage_test(owner) || !may_guess(b)) return self_class && class_inherits(self_class, owner);
  check(b, is_descendant(b, *register_slot(b, 0), owner), NULL, EXIT_CLASS);
  return b->block != NULL;
}

static void build_arm(Builder *b, const CallInfo *info, Call call, const CallEntry *entry, Label *general) {
  if (!b->block) return;
  Target *target = lookup_here(b, call.receiver_class, info->name);
  call.sends = entry ? entry->count : 0;
  Node *result = NULL;
  if (!target->method)
    result = invoke_missing(b, &call, target, call_refusal(info, target));
  else if (may_call(b, info, target))
    result = invoke_target(b, &call, target, entry && entry->target == target ? entry : NULL);
  if (result)
    finish(b, result);
  else
    jump(b, general, NULL);
}

static float share_of(uint64_t sends, uint64_t total) { return ((float)sends + 1) / ((float)total + 1); }

void build_class_arms(Builder *b, const CallInfo *info, const Call *call, bool goes_on) {
  const CallEntry *entries[SITE_MOST_CLASSES];
  uint32_t count = call_site_entries(current_site(b), entries);
  uint64_t total = call_site_sends(current_site(b)), left = total;
  Label general = {0};
  Call arm = *call;
  if ((arm.receiver_class = known_class(b, call->receiver)))
    build_arm(b, info, arm, entry_for(entries, count, arm.receiver_class), &general);
  arm.site_sends = total;
  for (uint32_t i = 0; i < count && b->block; i++) {
    Label next = {0};
    arm.receiver_class = entries[i]->target->receiver_class;
    arm.receiver = check_class(b, call->receiver, arm.receiver_class, i + 1 < count || goes_on ? &next : NULL);
    if (count > 1) weigh(b, share_of(entries[i]->count, total));
    b->forks += count > 1;
    build_arm(b, info, arm, entries[i], &general);
    b->forks -= count > 1;
    reach(b, &next, NULL);
    if (count > 1) weigh(b, share_of(left -= entries[i]->count, total));
  }
  reach(b, &general, NULL);
}

/* A Target whose method every class seen here has, if that is worth more than knowing the class. Otherwise NULL. */
static Target *shared_target(Builder *b, const CallInfo *info) {
  const CallEntry *entries[SITE_MOST_CLASSES];
  uint32_t count = call_site_entries(current_site(b), entries);
  Target *first = lookup_here(b, entries[0]->target->receiver_class, info->name);
  if (!call_is_always_allowed(info, first)) return NULL;
  for (uint32_t i = 1; i < count; i++)
    if (lookup_here(b, entries[i]->target->receiver_class, info->name)->method != first->method) return NULL;
  return first->method->kind == METHOD_NATIVE || (first->routine && is_tiny_leaf(first->routine)) ? first : NULL;
}

void build_sends(Builder *b, const Call *call, bool goes_on) {
  const CallInfo *info = current_call(b);
  bool is_megamorphic = current_site(b)->is_megamorphic && !known_class(b, call->receiver);
  Target *shared = is_megamorphic ? shared_target(b, info) : NULL;
  if (!shared) build_class_arms(b, info, call, goes_on || is_megamorphic);
  if (is_megamorphic)
    try_cached_send(b, call, constant(b, value_from_symbol(info->name)), shared, info->flags & CALL_ON_SELF);
}

static void try_send(Builder *b, const Call *call) { build_sends(b, call, !may_guess(b)); }

void build_send(Builder *b) {
  if (exit_if_never_ran(b, current_site(b)->first.target)) return;
  try_with_arguments(b, try_send);
  if (b->block) finish_generally(b, (uintptr_t)runtime_send, *register_slot(b, 0));
}

static Node *method_context(Builder *b) {
  const InlineFrame *frame = b->frame;
  while (frame && frame->code->kind == CODE_BLOCK && node_is_constant(frame->context) &&
         frame->context->imm == CONTEXT_PLAIN)
    frame = frame_owning(b, frame->parent);
  return frame && frame->code->kind == CODE_METHOD ? frame->context : NULL;
}

static void try_super(Builder *b, const Call *call) {
  const CallSite *site = current_site(b);
  Node *context = method_context(b);
  Target *from = !context                    ? NULL
                 : node_is_constant(context) ? (Target *)context->imm
                 : site->is_megamorphic      ? NULL
                                             : site->from;
  if (!from || from->method->kind != METHOD_RUBY || !may_guess(b)) return;
  check(b, compare(b, IF_EQUAL, context, cell(b, from)), NULL, EXIT_VALUE);
  Target *target = method_lookup_super(from, refinements_here(b));
  Call pinned = *call;
  if (!call->receiver->class) pinned.receiver = pin(b, call->receiver, T_VALUE);
  Node *result = target->method && b->block ? invoke_target(b, &pinned, target, NULL) : NULL;
  if (result) finish(b, result);
}

void build_super(Builder *b) {
  if (exit_if_never_ran(b, current_site(b)->from)) return;
  try_with_arguments(b, try_super);
  if (!b->block) return;
  Node *context = method_context(b);
  if (!context) context = changing_only(CALL_C(b, context_target, b->frame->context, b->frame->parent), FIELD_CONSTANT);
  finish_generally(b, (uintptr_t)site_super, context);
}

static void yield_to_symbol(Builder *b, const Call *call, Label *otherwise) {
  const CallSite *site = current_site(b);
  if (!site->first.target || !call->count || call->keyword_count) return;
  CallInfo info = {.name = site->first.target->name};
  check(b, compare(b, IF_EQUAL, call->receiver, constant(b, value_from_symbol(info.name))), otherwise, EXIT_VALUE);
  build_class_arms(b, &info,
                   &(Call){.receiver = call->arguments[0],
                           .block = call->block,
                           .arguments = call->arguments + 1,
                           .count = call->count - 1},
                   otherwise || site->is_megamorphic);
}

static void try_yield(Builder *b, const Call *call) {
  Label general = {0}, *otherwise = may_guess(b) ? NULL : &general;
  bool is_symbol = current_site(b)->block_form == FORM_SYMBOL && !is_known_block(call->receiver);
  if (is_symbol) yield_to_symbol(b, call, otherwise);
  Node *result = is_symbol ? NULL : invoke_block(b, call, otherwise);
  if (result) finish(b, result);
  reach(b, &general, NULL);
}

void build_yield(Builder *b) {
  if (exit_if_never_ran(b, current_site(b)->block_form != FORM_NONE)) return;
  try_with_arguments(b, try_yield);
  finish_generally(b, (uintptr_t)runtime_yield, NULL);
}

static Node *allocate_instance_of(Builder *b, Class *metaclass) {
  Target *target = lookup_here(b, metaclass, current_call(b)->name);
  depend_on_target(b, target);
  emit_count(b, COUNTER_METHOD_CACHE_HITS);
  if (!target_is_class_new(current_call(b), target)) return constant(b, VALUE_FALSE);
  Class *class = metaclass->is_singleton ? as_class(metaclass->attached) : NULL;
  if (!class || !class->allocator) return NULL;
  DECIDE(b, INLINED_NEW, .texts = {name_of_class(class)});
  if (class->allocator == plain_object_allocate) return new_object(b, class);
  Types types = class->allocator == array_allocate    ? T_ARRAY
                : class->allocator == string_allocate ? T_STRING
                : class->allocator == hash_allocate   ? T_OTHER_HEAP
                                                      : 0;
  Node *instance = CALL_C(b, class->allocator, cell(b, class));
  /* Any other, such as an extension's, may run Ruby code or give the instance a singleton class. */
  return types ? with_class(b, changing_only(instance, FIELD_CONSTANT), class, types) : instance;
}

void build_allocate(Builder *b) {
  const CallSite *site = current_site(b);
  if (exit_if_never_ran(b, site->first.target)) return;
  Node *receiver = *operands_of(b);
  Class *metaclass = known_class(b, receiver);
  if (!metaclass && site->first.target && !site->others && may_guess(b))
    check_class(b, receiver, metaclass = site->first.target->receiver_class, NULL);
  Node *instance = metaclass ? allocate_instance_of(b, metaclass) : NULL;
  finish(b, instance
                ? instance
                : CALL_C(b, site_allocate, cell(b, b->frame->routine), word(b, current_instruction(b)->x), receiver));
}
