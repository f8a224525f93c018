/* Feedback: the inline caches that make the interpreter quick, which are also all that the JIT knows of how a
 * program behaves. Nothing here is ever forgotten but a stale Target, so a guess that failed is not made again. */
#ifndef VM_FEEDBACK_H
#define VM_FEEDBACK_H
#include "object/constant.h"
#include "object/shape.h"
#include "object/upcalls.h"
#include "vm/routine.h"

enum {
  SITE_MOST_CLASSES = 4,
  SITE_MOST_SHAPES = 4,
  SITE_MOST_NAMES = 4,
  IRREGULAR_SPLAT = 7 /* The bit for this long or longer, or with keywords. */
};

/* The type and the shape together, as the header's second half has them. */
static inline uint32_t shape_key_of(Value object) { return (uint32_t)(*(const uint64_t *)object >> 32); }
static inline uint32_t shape_key_shape(uint32_t key) { return key >> 8; }
static inline uint32_t shape_key_with(uint32_t key, uint32_t shape) { return shape << 8 | (key & 0xff); }

typedef enum { SLOT_BOXED, SLOT_RAW, SLOT_ABSENT } SlotKind;

typedef struct VariableSite {
  uint32_t key;      /* Of the objects that the rest applies to; 0 for none. */
  uint32_t next_key; /* What a store leaves them with. */
  uint16_t index, room;
  SlotKind kind : 8;
  bool has_boxed;    /* It has stored to a slot that is not raw. */
  bool is_irregular; /* It has met an immediate, a dictionary, a frozen object or too many shapes. */
  uint8_t misses;
  uint32_t seen[SITE_MOST_SHAPES]; /* The latest first. */
} VariableSite;

Value variable_site_get_slowly(VariableSite *site, Value object, Symbol name);
void variable_site_set_slowly(VariableSite *site, Value object, Symbol name, Value value);

/* VALUE_UNDEF on a miss. */
static inline Value variable_site_try_get(const VariableSite *site, Value object) {
  if (UNLIKELY(!value_is_heap(object) || shape_key_of(object) != site->key)) return VALUE_UNDEF;
  if (UNLIKELY(site->kind == SLOT_ABSENT)) return VALUE_NIL;
  Value bits = *object_slot((Object *)object, site->room, site->index);
  return LIKELY(site->kind == SLOT_BOXED) ? bits : value_from_double(double_from_bits(bits));
}

static inline bool variable_site_try_set(const VariableSite *site, Value object, Value value) {
  if (UNLIKELY(value_is_frozen(object) || shape_key_of(object) != site->key)) return false;
  bool is_raw = site->kind == SLOT_RAW;
  if (UNLIKELY(is_raw) && (!value_is_float(value) || shapes[shape_key_shape(site->next_key)].is_outdated)) return false;
  if (site->next_key != site->key) value_header(object)->shape_id = shape_key_shape(site->next_key);
  Value *slot = object_slot((Object *)object, site->room, site->index);
  if (UNLIKELY(is_raw))
    *slot = double_bits(float_value(value));
  else
    value_store((void *)object, slot, value);
  return true;
}

/* How a call site runs one Target, given the form of its arguments. */
typedef enum {
  PATH_GENERAL, /* Through the binder, or to method_missing. */
  PATH_RUBY,    /* The operands are exactly the parameters. */
  PATH_NATIVE,  /* They are plain, and as many as the C method takes. */
  PATH_READER,  /* From here on they have a payload. */
  PATH_WRITER,
  PATH_PROTECTED_ACCESSOR, /* Either, once its visibility has been checked. */
  PATH_SEND,
} CallPath;

typedef struct {
  uint32_t class_id : 24, path : 8;
  uint32_t count;
  Target *target;
  union {
    Routine *routine;           /* A Ruby method's, or this site's own copy of it. */
    VariableSite *variable;     /* An accessor's. */
    struct NamedEntries *named; /* PATH_SEND */
  };
} CallEntry;

/* The methods that `send` has been asked for, for one class at one site. */
typedef struct NamedEntries {
  CallEntry entries[SITE_MOST_NAMES];
  bool has_more; /* Or it has been given something other than a Symbol. */
} NamedEntries;

/* Which of an operator's fast paths have been taken. */
enum {
  SEEN_FIXNUMS = 1 << 0,
  SEEN_FLOATS = 1 << 1,
  SEEN_FIXNUM_FLOAT = 1 << 2,
  SEEN_FLOAT_FIXNUM = 1 << 3,
  SEEN_ARRAY = 1 << 4,         /* An Array, with an index within it if there is one. */
  SEEN_ARRAY_OUTSIDE = 1 << 5, /* An Array with any other fixnum index. */
  SEEN_IDENTITY = 1 << 6,      /* Immediates that are equal only if identical; or for TO_STRING, a String. */
  SEEN_SEND = 1 << 7,          /* None applied. The entries have the receivers. */
};

/* What an operator's argument has been, when it was sent. */
enum { OPERAND_FIXNUM = 1, OPERAND_SYMBOL = 2, OPERAND_STRING = 4 /* Exactly a String. */, OPERAND_OTHER = 8 };

typedef enum { FORM_NONE, FORM_LITERAL, FORM_PROC, FORM_LAMBDA, FORM_SYMBOL, FORM_MANY } BlockForm;

typedef struct CallSite {
  CallEntry first;
  CallEntry *others; /* A payload of SITE_MOST_CLASSES - 1, or NULL. */
  union {
    Routine *block; /* The literal block that a `yield` or a Proc#call here has run. */
    Target *from;   /* For `super`: the method that `first` was looked up from. */
  };
  uint16_t block_child; /* That block's number in the scope around it. */
  uint8_t seen;
  bool is_megamorphic : 1;  /* It has met more classes than it has entries. */
  BlockForm block_form : 3; /* How its one block came. For a Symbol, the entries have the receivers. */
  uint8_t splat_sizes;      /* A bit for each size that its splat has had. */
  uint8_t operands;
  bool has_had_keywords; /* Its `**` has been given some. */
} CallSite;

static inline void call_site_note_operator_send(CallSite *site, Value operand) {
  site->seen |= SEEN_SEND;
  site->operands |= value_is_fixnum(operand)                                                       ? OPERAND_FIXNUM
                    : value_is_symbol(operand)                                                     ? OPERAND_SYMBOL
                    : value_is_heap(operand) && value_header(operand)->class_id == CLASS_ID_string ? OPERAND_STRING
                                                                                                   : OPERAND_OTHER;
}

static inline bool call_entry_fits(const CallEntry *entry, Value receiver) {
  return entry->class_id == class_id_of(receiver) && !entry->target->current.broken;
}

/* The site's entry for `receiver`, made if need be. `scratch` serves when the site has no room. */
CallEntry *call_site_entry(Routine *routine, CallSite *site, const CallInfo *call, Value receiver, CallEntry *scratch);
/* The entry for what `send` calls, which `call` describes, made if need be. NULL if there is no room. */
CallEntry *call_entry_named(Routine *routine, const CallEntry *send, const CallInfo *call);
/* Those that are in use, the busiest first. Returns how many. */
uint32_t call_site_entries(const CallSite *site, const CallEntry *entries[SITE_MOST_CLASSES]);
/* How many sends its entries have counted. */
uint64_t call_site_sends(const CallSite *site);
void call_site_note_block_slowly(Routine *routine, CallSite *site, Block block);
void call_site_trace(const CallSite *site);

static inline void call_site_note_block(Routine *routine, CallSite *site, Block block) {
  bool is_same = site->block_form == FORM_LITERAL && block_is_literal(block) && site->block == block_routine(block);
  if (!is_same && site->block_form != FORM_MANY) call_site_note_block_slowly(routine, site, block);
}

typedef struct ConstantSite {
  ConstantWatch *watch; /* NULL while nothing is cached. */
  Value value;
  Value base;        /* For GET_SCOPED. */
  bool is_irregular; /* It has met several bases, or a result that could not be cached. */
} ConstantSite;

static inline bool constant_site_is_current(const ConstantSite *site) {
  return site->watch && !site->watch->unchanged.broken;
}
/* `base` is VALUE_UNDEF for a lexical lookup. */
Value constant_site_get(Routine *routine, uint32_t index, Value base);

typedef struct Counter {
  uint16_t taken, not_taken;
} Counter;

/* Halving both when one is full lets old behaviour fade, but never to "it has not happened". */
static inline void counter_add(Counter *counter, uint16_t *side) {
  if (LIKELY(++*side != UINT16_MAX)) return;
  counter->taken -= counter->taken / 2;
  counter->not_taken -= counter->not_taken / 2;
}

static inline Counter *case_counter(const Routine *routine, const CaseTable *table, uint32_t arm) {
  return &routine->counters[(uint16_t)(table->first_counter + arm)];
}
#endif
