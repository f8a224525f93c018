/* nil, true and false. */
#include "core/kernel/kernel.h"

static Value ascii_string(const char *text) { return string_new(text, (int64_t)strlen(text), ENCODING_US_ASCII); }

static Value logical_and(Value self, Value other) {
  return value_from_bool(value_is_truthy(self) && value_is_truthy(other));
}
static Value logical_or(Value self, Value other) {
  return value_from_bool(value_is_truthy(self) || value_is_truthy(other));
}
static Value true_xor(UNUSED Value self, Value other) { return value_from_bool(!value_is_truthy(other)); }
static Value boolean_to_s(Value self) { return string_deduplicated(ascii_string(described_text(self))); }

static Value nil_is_nil(UNUSED Value self) { return VALUE_TRUE; }
static Value nil_to_s(UNUSED Value self) { return string_deduplicated(ascii_string("")); }
static Value nil_inspect(UNUSED Value self) { return ascii_string("nil"); }
static Value nil_to_a(UNUSED Value self) { return array_new(); }
static Value nil_to_h(UNUSED Value self) { return hash_new(); }
static Value nil_to_i(UNUSED Value self) { return value_from_int(0); }
static Value nil_to_f(UNUSED Value self) { return value_from_double(0.0); }
static Value nil_match(UNUSED Value self, UNUSED Value other) { return VALUE_NIL; }

static const MethodDef logical_methods[] = {
    {"&", .fn1 = logical_and, .effects = EFFECTS_LEAF},
    {"|", .fn1 = logical_or, .effects = EFFECTS_LEAF},
    {"^", .fn1 = logical_or, .effects = EFFECTS_LEAF}, /* The same, for nil and false. */
    {0},
};

static const MethodDef true_methods[] = {{"^", .fn1 = true_xor, .effects = EFFECTS_LEAF}, {0}};

static const MethodDef boolean_methods[] = {{"to_s", .fn0 = boolean_to_s}, {"inspect", .fn0 = boolean_to_s}, {0}};

static const MethodDef nil_methods[] = {
    {"nil?", .fn0 = nil_is_nil, .effects = EFFECTS_LEAF},
    {"to_s", .fn0 = nil_to_s},
    {"inspect", .fn0 = nil_inspect},
    {"to_a", .fn0 = nil_to_a, .effects = EFFECTS_LEAF},
    {"to_h", .fn0 = nil_to_h, .effects = EFFECTS_LEAF},
    {"to_i", .fn0 = nil_to_i, .effects = EFFECTS_LEAF},
    {"to_f", .fn0 = nil_to_f, .effects = EFFECTS_LEAF},
    {"=~", .fn1 = nil_match, .effects = EFFECTS_LEAF},
    {0},
};

static void define_immediate_class(Class *class, const MethodDef *methods) {
  define_methods(class, logical_methods);
  define_methods(class, methods);
  forbid_instances(class);
}

void kernel_immediates_init(void) {
  define_immediate_class(classes.nil, nil_methods);
  define_immediate_class(classes.true_, boolean_methods);
  define_immediate_class(classes.false_, boolean_methods);
  define_methods(classes.true_, true_methods);
}
