#include "vm/counting.h"

#include "vm/feedback.h"

static void count_frame(const Frame *frame) {
  CodeKind kind = frame->routine->code->kind;
  count(kind == CODE_METHOD  ? COUNTER_FRAMES_METHOD
        : kind == CODE_BLOCK ? COUNTER_FRAMES_BLOCK
        : kind == CODE_CLASS ? COUNTER_FRAMES_CLASS
        : kind == CODE_EVAL  ? COUNTER_FRAMES_EVAL
                             : COUNTER_FRAMES_FILE);
}

static void count_variable(const VariableSite *site, Value object, bool writes) {
  if (value_is_heap(object) && shape_key_of(object) == site->key && !(writes && value_is_frozen(object)))
    count(COUNTER_IVAR_CACHE_HITS);
}

static const CallEntry *cached_entry(const CallSite *site, Value receiver) {
  if (site->first.target && call_entry_fits(&site->first, receiver)) return &site->first;
  for (int i = 0; site->others && i < SITE_MOST_CLASSES - 1; i++)
    if (site->others[i].target && call_entry_fits(&site->others[i], receiver)) return &site->others[i];
  return NULL;
}

void count_send_slowly(const CallSite *site, Value receiver) {
  const CallEntry *entry = cached_entry(site, receiver);
  if (!entry) return;
  count(COUNTER_METHOD_CACHE_HITS);
  if (entry->path == PATH_READER || entry->path == PATH_WRITER)
    count_variable(entry->variable, receiver, entry->path == PATH_WRITER);
}

void count_instruction(Frame *frame) {
  if (frame->traced == TRACED_NOTHING) {
    frame->traced = TRACED_COUNTED;
    count_frame(frame);
  }
  const Routine *routine = frame->routine;
  const Instruction *ip = frame->ip;
  if (ip->op == OP_SEND || ip->op == OP_ALLOCATE)
    count_send_slowly(&routine->calls[ip->x], frame->registers[ip->b]);
  else if (ip->op == OP_GET_VARIABLE || ip->op == OP_SET_VARIABLE)
    count_variable(&routine->variables[ip->x], frame->registers[ip->b], ip->op == OP_SET_VARIABLE);
  else if (ip->op == OP_GET_CONSTANT && constant_site_is_current(&routine->constants[ip->x]))
    count(COUNTER_CONSTANT_CACHE_HITS);
}
