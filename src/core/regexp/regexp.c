/* Making a Regexp, and what its source, options and encoding are.
 *
 * A Regexp whose source means the same in every ASCII-compatible encoding is US-ASCII, and is compiled again for a
 * subject that is not. Any other has a fixed encoding. */
#include "core/kernel/kernel.h"
#include "core/numeric/numeric.h"
#include "core/regexp/internal.h"
#include "object/hashing.h"
#include "vm/unwind.h"

enum { ALL_OPTIONS = PATTERN_OPTIONS | REGEXP_FIXED_ENCODING | REGEXP_NO_ENCODING };
#define NANOSECONDS_PER_SECOND 1e9

uint64_t regexp_default_timeout;

static void trace_regexp(void *object) {
  const Regexp *regexp = object;
  heap_mark_cell(regexp->pattern);
  heap_mark_cell(regexp->other);
}

const DataType regexp_type = {.name = "Regexp", .trace = trace_regexp};

static Value regexp_allocate(Class *class) { return (Value)data_allocate(class, &regexp_type, sizeof(Regexp)); }

Regexp *as_regexp(Value v) {
  Regexp *regexp = (Regexp *)v;
  if (UNLIKELY(!regexp->pattern)) raise_error(classes.type_error, "uninitialized Regexp");
  return regexp;
}

/* Compiling */

static NORETURN void raise_invalid(Value source, int options, const char *reason) {
  Value literal = regexp_literal_text(source, options & PATTERN_OPTIONS);
  raise_error(classes.regexp_error, "%s: %s", reason, string_bytes(literal));
}

static Pattern *checked_pattern(PatternSource source) {
  Value error = VALUE_NIL;
  Pattern *pattern = pattern_new(source, &error);
  if (!pattern) raise_invalid(source.text, source.options, string_bytes(error));
  return pattern;
}

/* The encoding that escapes in `source` are read in. */
static EncodingId written_encoding(Value source, int options) {
  EncodingId encoding = string_encoding(source);
  if (encoding_is_dummy(encoding)) raise_invalid(source, options, "can't make regexp with dummy encoding");
  if ((options & REGEXP_NO_ENCODING) && encoding != ENCODING_BINARY && !string_is_ascii(source))
    raise_invalid(source, options, "/.../n has a non escaped non ASCII character in non ASCII-8BIT script");
  if (string_is_broken(source)) raise_invalid(source, options, "invalid multibyte character");
  return options & REGEXP_NO_ENCODING ? ENCODING_BINARY : encoding;
}

/* For a source in another encoding that has a \u beyond ASCII. */
static Pattern *pattern_in_utf8(const Pattern *pattern, int options) {
  PatternSource source = pattern->source;
  if (pattern->needs.has_non_ascii || pattern->needs.has_high_byte)
    raise_invalid(source.text, options, "UTF-8 character in non UTF-8 regexp");
  if (options & (REGEXP_FIXED_ENCODING | REGEXP_NO_ENCODING))
    raise_invalid(source.text, options, "incompatible character encoding");
  source.encoding = ENCODING_UTF_8;
  return checked_pattern(source);
}

static bool needs_fixed_encoding(const Pattern *pattern) {
  EncodingId encoding = pattern->source.encoding;
  EncodingNeeds needs = pattern->needs;
  return !encoding_is_ascii_compatible(encoding) || needs.has_non_ascii || needs.has_unicode_escape ||
         needs.has_property || (needs.has_high_byte && encoding != ENCODING_US_ASCII);
}

static void install(Regexp *regexp, Pattern *pattern, int options) {
  regexp->options = options;
  regexp->pattern = pattern;
  heap_note_write(regexp);
}

static void compile_quietly(Regexp *regexp, Value source, int options) {
  Value text = string_copy(source);
  Pattern *pattern = checked_pattern((PatternSource){text, options & PATTERN_OPTIONS, written_encoding(text, options)});
  if (pattern->needs.has_unicode_escape && !encoding_is_unicode(pattern->source.encoding))
    pattern = pattern_in_utf8(pattern, options);
  if (needs_fixed_encoding(pattern)) options |= REGEXP_FIXED_ENCODING;
  if (!(options & REGEXP_FIXED_ENCODING)) pattern->source.encoding = ENCODING_US_ASCII;
  string_set_encoding(text, pattern->source.encoding);
  value_header(text)->flags |= FLAG_FROZEN;
  install(regexp, pattern, options & ALL_OPTIONS);
}

/* `path` is nil for the caller's place. */
static void report_warnings(const Pattern *pattern, Value path, int32_t line) {
  for (int64_t i = 0; !value_is_nil(pattern->warnings) && i < array_size(pattern->warnings); i++) {
    Value message = string_printf("%s: %s", string_bytes(array_at(pattern->warnings, i)),
                                  string_bytes(regexp_literal_text(pattern->source.text, 0)));
    if (value_is_nil(path))
      warn("%s", string_bytes(message));
    else
      warn_at(path, line, false, string_bytes(message));
  }
}

/* An interpolated Regexp tends to be made again and again from the same text. Sharing its Pattern saves parsing and
 * compiling each time, and lets it become hot. */
enum { RECENT_SOURCES = 128, LONGEST_RECENT_SOURCE = 1024 };

typedef struct {
  Pattern *pattern;
  EncodingId given_encoding;
  int given_options, options;
} Recent;

typedef struct {
  Internal internal;
  Recent places[RECENT_SOURCES];
} Recents;

static void trace_recents(void *cell) {
  for (int i = 0; i < RECENT_SOURCES; i++) heap_mark_cell(((Recents *)cell)->places[i].pattern);
}

static Recents *recents(void) {
  static const DataType type = {.name = "recent patterns", .trace = trace_recents};
  static Recents *all;
  if (all) return all;
  heap_add_root((void *)&all);
  return all = internal_allocate(&type, sizeof(Recents));
}

static bool is_made_from(const Recent *recent, Value source, int options) {
  if (!recent->pattern || recent->given_options != options || recent->given_encoding != string_encoding(source))
    return false;
  Value text = recent->pattern->source.text;
  return string_bytesize(text) == string_bytesize(source) &&
         bytes_equal(string_bytes(text), string_bytes(source), string_bytesize(source));
}

static void compile_into(Regexp *regexp, Value source, int options) {
  Recent *recent = &recents()->places[hash_combine(string_hash(source), options) % RECENT_SOURCES];
  if (is_made_from(recent, source, options)) {
    install(regexp, recent->pattern, recent->options);
  } else {
    compile_quietly(regexp, source, options);
    if (string_bytesize(source) <= LONGEST_RECENT_SOURCE)
      *recent = (Recent){regexp->pattern, string_encoding(source), options, regexp->options};
    heap_note_write(recents());
  }
  report_warnings(regexp->pattern, VALUE_NIL, 0);
}

Value regexp_from_source(Value source, int options) {
  Value regexp = regexp_allocate(classes.regexp);
  compile_into((Regexp *)regexp, source, options);
  return regexp;
}

Value regexp_new(Value source, int options) {
  Value regexp = regexp_from_source(source, options);
  value_header(regexp)->flags |= FLAG_FROZEN;
  return regexp;
}

typedef struct {
  Value source;
  int options;
} Written;

static Value make_literal(void *data) {
  Value regexp = regexp_allocate(classes.regexp);
  compile_quietly((Regexp *)regexp, ((Written *)data)->source, ((Written *)data)->options);
  value_header(regexp)->flags |= FLAG_FROZEN;
  return regexp;
}

Value regexp_literal_new(Value source, int options, Value path, int32_t line) {
  Value thrown = VALUE_NIL;
  Value regexp = protect(make_literal, &(Written){source, options}, &thrown);
  if (regexp != VALUE_UNDEF) {
    report_warnings(((Regexp *)regexp)->pattern, path, line);
    return regexp;
  }
  if (thrown_is_exception(thrown) && value_is_kind_of(thrown, classes.not_implemented_error)) return VALUE_NIL;
  if (thrown_is_exception(thrown) && value_is_kind_of(thrown, classes.regexp_error))
    return variable_get(thrown, SYM("mesg"));
  unwind(thrown);
}

static Pattern *pattern_in(Regexp *regexp, EncodingId encoding) {
  if (regexp->options & REGEXP_NO_ENCODING && encoding != ENCODING_BINARY)
    warn("historical binary regexp match /.../n against %s string", encoding_name(encoding));
  if (regexp->other && regexp->other->source.encoding == encoding) return regexp->other;
  PatternSource source = regexp->pattern->source;
  source.encoding = encoding;
  regexp->other = checked_pattern(source);
  heap_note_write(regexp);
  return regexp->other;
}

Pattern *regexp_pattern_for(Value regexp, Value subject) {
  Regexp *self = as_regexp(regexp);
  EncodingId own = self->pattern->source.encoding;
  if (LIKELY(string_is_ascii(subject) && encoding_is_ascii_compatible(own))) return self->pattern;
  check_not_broken(subject);
  EncodingId encoding = string_encoding(subject);
  if (encoding == own) return self->pattern;
  if ((self->options & REGEXP_FIXED_ENCODING) || !encoding_is_ascii_compatible(encoding))
    raise_error(compatibility_error_class, "incompatible encoding regexp match (%s regexp with %s string)",
                encoding_display_name(own), encoding_display_name(encoding));
  return pattern_in(self, encoding);
}

/* Regexp.new */

static int options_from_letters(Value letters) {
  int options = 0;
  for (int64_t i = 0; i < string_bytesize(letters); i++) {
    switch (string_bytes(letters)[i]) {
    case 'i': options |= PATTERN_IGNORE_CASE; break;
    case 'm': options |= PATTERN_MULTILINE; break;
    case 'x': options |= PATTERN_EXTENDED; break;
    default: raise_error(classes.argument_error, "unknown regexp option: %s", string_bytes(letters));
    }
  }
  return options;
}

static int options_from(Value value) {
  if (value_is_fixnum(value)) return (int)(fixnum_value(value) & ALL_OPTIONS);
  Value letters = convert_if_possible(value, TYPE_STRING, "String", SYM("to_str"));
  if (!value_is_nil(letters)) return options_from_letters(letters);
  if (value_is_truthy(value) && value != VALUE_TRUE && warnings_are_verbose())
    warn("expected true or false as ignorecase: %s", inspect_text(value));
  return value_is_truthy(value) ? PATTERN_IGNORE_CASE : 0;
}

static uint64_t timeout_from(Value seconds) {
  if (seconds == VALUE_UNDEF || value_is_nil(seconds)) return 0;
  double nanoseconds = double_by_to_f(seconds) * NANOSECONDS_PER_SECOND;
  if (!(nanoseconds > 0)) raise_error(classes.argument_error, "invalid timeout: %s", string_bytes(value_to_s(seconds)));
  return nanoseconds < (double)UINT64_MAX ? (uint64_t)nanoseconds : UINT64_MAX;
}

static Value timeout_to_value(uint64_t timeout) {
  return timeout ? value_from_double((double)timeout / NANOSECONDS_PER_SECOND) : VALUE_NIL;
}

static Regexp *uninitialized(Value self) {
  check_not_frozen(self);
  if (((Regexp *)self)->pattern) raise_error(classes.type_error, "already initialized regexp");
  return (Regexp *)self;
}

Value regexp_written_source(Value regexp) { return regexp_source(regexp); }
int regexp_written_options(Value regexp) { return as_regexp(regexp)->options; }
void regexp_initialize_as_written(Value regexp, Value source, int options) {
  compile_into(uninitialized(regexp), source, options);
}

static Value regexp_initialize(Value self, Args args, UNUSED Block block) {
  Value timeout = VALUE_UNDEF;
  take_keywords(&args, (const char *const[]){"timeout", NULL}, &timeout);
  if (args.count < 1 || args.count > 2) raise_arity(args.count, 1, 2);
  Value source = args.values[0];
  Value options = args_at(args, 1, VALUE_NIL);
  if (value_is_regexp(source)) {
    if (!value_is_nil(options)) warn("flags ignored");
    const Regexp *original = as_regexp(source);
    install(uninitialized(self), original->pattern, original->options);
  } else {
    int bits = options_from(options);
    source = value_to_str(source);
    compile_into(uninitialized(self), source, bits);
  }
  ((Regexp *)self)->timeout = timeout_from(timeout);
  return self;
}

static Value regexp_initialize_copy(Value self, Value other) {
  if (self == other) return self;
  if (real_class_of(self) != real_class_of(other))
    raise_error(classes.type_error, "initialize_copy should take same class object");
  const Regexp *original = as_regexp(other);
  install(uninitialized(self), original->pattern, original->options);
  ((Regexp *)self)->timeout = original->timeout;
  return self;
}

/* Attributes */

static Value regexp_get_source(Value self) { return regexp_source(self); }
static Value regexp_options(Value self) { return value_from_int(as_regexp(self)->options); }
static Value regexp_is_casefold(Value self) { return value_from_bool(as_regexp(self)->options & PATTERN_IGNORE_CASE); }
static Value regexp_is_fixed(Value self) { return value_from_bool(((Regexp *)self)->options & REGEXP_FIXED_ENCODING); }
static Value regexp_timeout(Value self) { return timeout_to_value(as_regexp(self)->timeout); }

static Value regexp_get_encoding(Value self) {
  return encoding_object(((Regexp *)self)->pattern ? regexp_encoding(self) : ENCODING_BINARY);
}

static Value regexp_named_captures(Value self) {
  Value names = regexp_names(self);
  Value result = hash_new();
  for (int64_t i = 0; !value_is_nil(names) && i < array_size(names); i++) {
    Value name = string_from_symbol(symbol_value(array_at(names, i)));
    if (hash_lookup(result, name) == VALUE_UNDEF) hash_store(result, name, array_new());
    array_push(hash_lookup(result, name), value_from_int(i + 1));
  }
  return result;
}

Value regexp_distinct_names(Value regexp) {
  Value groups = regexp_named_captures(regexp);
  Value names = array_with_capacity(hash_size(groups));
  for (HashCursor at = {0}; hash_next(groups, &at);) array_push(names, string_copy(at.key));
  return names;
}

bool regexps_equal(Value a, Value b) {
  int differing = (as_regexp(a)->options ^ as_regexp(b)->options) & ~REGEXP_NO_ENCODING;
  return !differing && regexp_encoding(a) == regexp_encoding(b) && string_equal(regexp_source(a), regexp_source(b));
}

static Value regexp_equal(Value self, Value other) {
  return value_from_bool(self == other || (value_is_regexp(other) && regexps_equal(self, other)));
}

static Value regexp_hash(Value self) {
  return value_from_int((int64_t)(string_hash(regexp_source(self)) >> 2) ^
                        (as_regexp(self)->options & PATTERN_OPTIONS));
}

static const MethodDef regexp_methods[] = {
    {.name = "initialize", .fn = regexp_initialize, .max = ARITY_UNLIMITED, .visibility = VISIBILITY_PRIVATE},
    {.name = "initialize_copy", .fn1 = regexp_initialize_copy, .visibility = VISIBILITY_PRIVATE},
    {.name = "source", .fn0 = regexp_get_source},
    {.name = "options", .fn0 = regexp_options},
    {.name = "casefold?", .fn0 = regexp_is_casefold},
    {.name = "fixed_encoding?", .fn0 = regexp_is_fixed},
    {.name = "encoding", .fn0 = regexp_get_encoding},
    {.name = "timeout", .fn0 = regexp_timeout},
    {.name = "names", .fn0 = regexp_distinct_names},
    {.name = "named_captures", .fn0 = regexp_named_captures},
    {.name = "==", .fn1 = regexp_equal},
    {.name = "eql?", .fn1 = regexp_equal},
    {.name = "hash", .fn0 = regexp_hash},
    {0},
};

static Value regexp_get_default_timeout(UNUSED Value self) { return timeout_to_value(regexp_default_timeout); }

static Value regexp_set_default_timeout(UNUSED Value self, Value seconds) {
  regexp_default_timeout = timeout_from(seconds);
  return seconds;
}

static Value regexp_is_linear_time(UNUSED Value self, Args args, Block block) {
  return value_from_bool(
      as_regexp(regexp_initialize(regexp_allocate(classes.regexp), args, block))->pattern->is_linear);
}

static const MethodDef regexp_singleton_methods[] = {
    {.name = "compile", .fn = class_new_instance, .max = ARITY_UNLIMITED},
    {.name = "linear_time?", .fn = regexp_is_linear_time, .max = ARITY_UNLIMITED},
    {.name = "timeout", .fn0 = regexp_get_default_timeout},
    {.name = "timeout=", .fn1 = regexp_set_default_timeout},
    {0},
};

void regexp_class_init(void) {
  Class *class = classes.regexp;
  class->allocator = regexp_allocate;
  define_methods(class, regexp_methods);
  define_singleton_methods(class, regexp_singleton_methods);
  define_constant(class, "IGNORECASE", value_from_int(PATTERN_IGNORE_CASE));
  define_constant(class, "EXTENDED", value_from_int(PATTERN_EXTENDED));
  define_constant(class, "MULTILINE", value_from_int(PATTERN_MULTILINE));
  define_constant(class, "FIXEDENCODING", value_from_int(REGEXP_FIXED_ENCODING));
  define_constant(class, "NOENCODING", value_from_int(REGEXP_NO_ENCODING));
  pattern_timeout_error = define_class(class, "TimeoutError", classes.regexp_error);
  regexp_source_init();
  regexp_search_init();
  match_class_init();
  string_matching_init();
  string_substitution_init();
  string_splitting_init();
}
