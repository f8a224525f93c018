/* What Rutile::JIT shows of machine code: `disasm`, and `profile_instructions` with the profile that it returns. */
#include <stdlib.h>

#include "base/options.h"
#include "core/proc/proc.h"
#include "core/rutile/instruments.h"
#include "jit/instruments/instruments.h"
#include "jit/instruments/profile.h"
#include "jit/jit.h"

typedef struct {
  Data data;
  Profile profile;
} ProfileObject;

static Class *profile_class;

static void release_profile(void *object) { profile_free(&((ProfileObject *)object)->profile); }
static const DataType profile_type = {.name = "instruction profile", .release = release_profile};
static Profile *profile_of(Value self) { return &((ProfileObject *)self)->profile; }

typedef struct {
  char *bytes;
  size_t size;
} Text;

static FILE *text_open(Text *text) {
  FILE *out = open_memstream(&text->bytes, &text->size);
  if (!out) raise_error(classes.no_memory_error, "failed to allocate memory");
  return out;
}

static Value text_close(Text *text, FILE *out) {
  fclose(out);
  Value string = string_new(text->bytes, (int64_t)text->size, ENCODING_UTF_8);
  free(text->bytes);
  return string;
}

static const Routine *routine_behind(Value callable) {
  if (value_is_proc(callable)) return proc_routine(callable);
  const Method *method = method_object_entry(callable);
  if (!method)
    raise_error(classes.type_error, "wrong argument type %s (expected Method, UnboundMethod or Proc)",
                described_text(callable));
  return method_routine(method);
}

/* Rutile::JIT.disasm(method) -> String or nil */
static Value jit_disasm(UNUSED Value self, Value callable) {
  const Routine *routine = routine_behind(callable);
  if (decoder_load()) raise_error(classes.load_error, "%s", decoder_load());
  if (!routine) return VALUE_NIL;
  jit_finish_jobs();
  Text text;
  FILE *out = text_open(&text);
  bool is_compiled = routine_disassemble(routine, out);
  Value listing = text_close(&text, out);
  return is_compiled ? listing : VALUE_NIL;
}

/* Rutile::JIT.profile_instructions { } -> InstructionProfile. The object owns the first take, in case the block raises.
 */
static Value jit_profile_instructions(UNUSED Value self, UNUSED Args args, Block block) {
  if (!block_is_given(block)) raise_error(classes.argument_error, "no block given");
  check_instrument(options.jit_profile_instructions, "--jit-profile-instructions");
  Value result = (Value)data_allocate(profile_class, &profile_type, sizeof(ProfileObject));
  *profile_of(result) = profile_take();
  heap_note_outside_growth(profile_of(result)->lines.capacity * sizeof(ProfiledLine));
  yield0(block);
  Profile before = *profile_of(result), after = profile_take();
  *profile_of(result) = profile_between(&before, &after);
  profile_free(&before);
  profile_free(&after);
  return result;
}

static Value hash_of_tally(Tally tally) {
  Value hash = hash_new();
  for (InstructionKind kind = 0; kind < KIND_COUNT; kind++)
    hash_store(hash, value_from_symbol(symbol_from_text(kind_name(kind))), integer_from_uint64(tally.of[kind]));
  return hash;
}

static Value profile_totals(Value self) { return hash_of_tally(profile_total(profile_of(self))); }

static Value hash_of_line(const ProfiledLine *line) {
  Value hash = hash_new();
  hash_store(hash, value_from_symbol(SYM("unit_number")), value_from_int(line->unit->number));
  hash_store(hash, value_from_symbol(SYM("unit")), string_from_text(line->unit->place.name));
  hash_store(hash, value_from_symbol(SYM("method")), string_from_text(line->place.name));
  hash_store(hash, value_from_symbol(SYM("path")), string_from_text(line->place.path));
  hash_store(hash, value_from_symbol(SYM("line")), value_from_int(line->place.line));
  hash_store(hash, value_from_symbol(SYM("counts")), hash_of_tally(line->tally));
  return hash;
}

/* Indexed through `self`, which keeps it alive while this allocates. */
static Value profile_lines(Value self) {
  Value lines = array_new();
  for (uint32_t i = 0; i < profile_of(self)->lines.count; i++)
    array_push(lines, hash_of_line(&profile_of(self)->lines.items[i]));
  return lines;
}

static KindSet kinds_from(Args args) {
  KindSet kinds = 0;
  for (int i = 0; i < args.count; i++) {
    Symbol name = value_to_name(args.values[i]);
    KindSet kind = kind_named(symbol_text(name), symbol_size(name));
    if (!kind) raise_error(classes.argument_error, "unknown kind of instruction: %s", inspect_text(args.values[i]));
    kinds |= kind;
  }
  return kinds ? kinds : profile_chosen_kinds();
}

static Value profile_to_s(Value self, Args args, UNUSED Block block) {
  KindSet kinds = kinds_from(args);
  Text text;
  FILE *out = text_open(&text);
  profile_write_text(profile_of(self), kinds, "block", out);
  return text_close(&text, out);
}

static Value profile_to_csv(Value self, Args args, UNUSED Block block) {
  KindSet kinds = kinds_from(args);
  Text text;
  FILE *out = text_open(&text);
  profile_write_csv_header(out);
  profile_write_csv(profile_of(self), kinds, "block", out);
  return text_close(&text, out);
}

static const MethodDef functions[] = {
    {"disasm", .fn1 = jit_disasm},
    {"profile_instructions", .fn = jit_profile_instructions},
    {0},
};

static const MethodDef profile_methods[] = {
    {"totals", .fn0 = profile_totals},
    {"lines", .fn0 = profile_lines},
    {"to_s", .fn = profile_to_s, .max = ARITY_UNLIMITED},
    {"to_csv", .fn = profile_to_csv, .max = ARITY_UNLIMITED},
    {0},
};

void instructions_init(Class *jit) {
  define_singleton_methods(jit, functions);
  profile_class = define_class(jit, "InstructionProfile", classes.object);
  forbid_instances(profile_class);
  define_methods(profile_class, profile_methods);
}
