/* What Struct and Data share. A "record" is an instance of either.
 *
 * A record is a plain object, and its members are hidden instance variables named by position. So their accessors are
 * ordinary readers and writers, and a member may have any name, even one that begins with `@`. */
#ifndef CORE_STRUCT_RECORD_H
#define CORE_STRUCT_RECORD_H
#include "core/core.h"

/* The hidden variable of the member at `index`. */
Symbol record_field(int64_t index);
bool record_is_field(Symbol variable);
static inline Value record_at(Value record, int64_t index) { return variable_get(record, record_field(index)); }
static inline void record_put(Value record, int64_t index, Value value) {
  variable_set(record, record_field(index), value);
}
/* Sets each of the `size` members in order, to nil once `values` runs out, so that all instances have one shape. */
static inline void record_fill(Value record, int64_t size, Args values) {
  variables_fill(record, record_field, size, values);
}

/* A hidden variable of `class` or of its nearest superclass that has it; VALUE_UNDEF if none does. */
Value record_class_setting(Class *class, Symbol name);
/* An Array of Symbols, which the caller must not change. */
Value record_members(Value record);
/* The position of the member called `name`, a Symbol or a String, or -1. */
int64_t record_index_of(Value members, Value name);

/* `names` as an Array of Symbols. Raises ArgumentError if one is repeated. */
Value record_members_from(Args names);
/* Gives a new subclass of Struct or Data its members, their readers and the `members` singleton method. */
void record_class_define(Class *class, Value members);
void record_define_accessor(Class *class, MethodKind kind, Symbol name, int64_t index);
/* Calls the `inherited` hook, then evaluates `body`, if it is given, in the class. */
Value record_class_finish(Class *class, Block body);

/* "a, b": how each of `items` prints with `describe`. */
Value record_list(Value items, Value (*describe)(Value item));
/* "#<kind Name a=1, b=2>" */
Value record_inspect(Value record, const char *kind, bool recursive);
Value record_values(Value record);
Value record_to_hash(Value record);
/* `deconstruct_keys`. `index_of` gives a key's position, or -1, and may convert the key. */
Value record_pick(Value record, Value keys, int64_t (*index_of)(Value members, Value *key));
Value record_initialize_copy(Value record, Value original);

extern const MethodDef record_methods[];

/* record_class_define, and the rest of what a subclass of Struct has. */
void struct_class_define(Class *class, Value members);
/* Struct#[] and #[]= */
Value struct_get(Value self, Value key);
Value struct_set(Value self, Value key, Value value);

extern Class *data_class;
void data_class_init(void);
/* The `new` of each class that Data.define makes. */
Value data_new(Value class, Args args, Block block);
#endif
