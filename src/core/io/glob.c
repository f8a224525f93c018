/* Shell patterns: File.fnmatch and Dir.glob. The C library's know neither a recursive double star nor characters
 * outside its locale. Braces are expanded first, then a pattern is matched one name at a time. */
#include <ctype.h>

#include "base/stop.h"
#include "core/io/braces.h"
#include "core/io/io.h"
#include "vm/vm.h"

enum { NO_ESCAPE = 1, PATHNAME = 2, DOT_MATCH = 4, CASE_FOLD = 8, EXTENDED = 16 };

typedef struct {
  const char *at, *end;
} Text;

static Text text_of(Value string) {
  return (Text){string_bytes(string), string_bytes(string) + string_bytesize(string)};
}
static bool text_is_at(Text text, char c) { return text.at < text.end && *text.at == c; }

static uint32_t next_character(Text *text, int flags) {
  int size = encoding_character_size(ENCODING_UTF_8, text->at, text->end);
  uint32_t character = size ? encoding_decode(ENCODING_UTF_8, text->at, size) : (uint8_t)*text->at;
  text->at += size ? size : 1;
  return flags & CASE_FOLD && character < 0x80 ? (uint32_t)tolower((int)character) : character;
}

static uint32_t next_literal(Text *pattern, int flags) {
  if (!(flags & NO_ESCAPE) && *pattern->at == '\\' && pattern->at + 1 < pattern->end) pattern->at++;
  return next_character(pattern, flags);
}

/* `pattern` is just inside a bracket, and is left after it. An unclosed one matches nothing. */
static bool set_matches(Text *pattern, uint32_t character, int flags) {
  bool negated = text_is_at(*pattern, '!') || text_is_at(*pattern, '^'), found = false;
  pattern->at += negated;
  while (pattern->at < pattern->end && *pattern->at != ']') {
    uint32_t low = next_literal(pattern, flags), high = low;
    if (text_is_at(*pattern, '-') && pattern->at + 1 < pattern->end && pattern->at[1] != ']') {
      pattern->at++;
      high = next_literal(pattern, flags);
    }
    found |= character == low || character == high || (character > low && character < high);
  }
  if (pattern->at == pattern->end) return false;
  pattern->at++;
  return found != negated;
}

/* Advances both past one character. */
static bool character_matches(Text *pattern, Text *name, int flags) {
  uint32_t character = next_character(name, flags);
  if (*pattern->at != '?' && *pattern->at != '[') return next_literal(pattern, flags) == character;
  return *pattern->at++ == '?' || set_matches(pattern, character, flags);
}

static bool is_hidden_from(Text pattern, Text name, int flags) {
  if (flags & DOT_MATCH || !text_is_at(name, '.')) return false;
  return pattern.at == pattern.end || next_literal(&pattern, flags) != '.';
}

/* On a mismatch only the latest star takes one more character, which keeps this quadratic at worst. */
static bool name_matches(Text pattern, Text name, int flags) {
  if (is_hidden_from(pattern, name, flags)) return false;
  Text after_star = {0}, unstarred = {0};
  while (name.at < name.end) {
    if (text_is_at(pattern, '*')) {
      pattern.at++;
      after_star = pattern, unstarred = name;
    } else if (pattern.at == pattern.end || !character_matches(&pattern, &name, flags)) {
      if (!after_star.at) return false;
      stop_if_asked();
      next_character(&unstarred, flags);
      pattern = after_star, name = unstarred;
    }
  }
  while (text_is_at(pattern, '*')) pattern.at++;
  return pattern.at == pattern.end;
}

static Text first_name(const char *path) { return (Text){path, strchrnul(path, '/')}; }
static bool is_recursive(const char *pattern) { return strncmp(pattern, "**/", 3) == 0; }

static const char *after_recursion(const char *pattern) {
  while (is_recursive(pattern)) pattern += 2 + strspn(pattern + 2, "/");
  return pattern;
}

static bool path_matches(const char *pattern, const char *path, int flags) {
  check_stack();
  stop_if_asked();
  Text name = first_name(path);
  if (is_recursive(pattern)) {
    if (path_matches(after_recursion(pattern), path, flags)) return true;
    return *name.end && (*path != '.' || flags & DOT_MATCH) && path_matches(pattern, name.end + 1, flags);
  }
  Text part = first_name(pattern);
  if (*part.end != *name.end || !name_matches(part, name, flags)) return false;
  return !*part.end || path_matches(part.end + 1, name.end + 1, flags);
}

typedef struct {
  Value path;
  int flags;
} Subject;

static bool matches_subject(Value pattern, void *data) {
  const Subject *subject = data;
  return subject->flags & PATHNAME ? path_matches(string_bytes(pattern), string_bytes(subject->path), subject->flags)
                                   : name_matches(text_of(pattern), text_of(subject->path), subject->flags);
}

static Value file_fnmatch(UNUSED Value self, Args args, UNUSED Block block) {
  int flags = value_to_int32(args_at(args, 2, value_from_int(0)));
  Value pattern = string_from_text(value_to_c_text(args.values[0]));
  Subject subject = {value_to_path(args.values[1]), flags};
  return value_from_bool(flags & EXTENDED ? braces_expand(pattern, !(flags & NO_ESCAPE), matches_subject, &subject)
                                          : matches_subject(pattern, &subject));
}

typedef struct {
  Value base; /* The directory that relative results are in. */
  Value found;
  int flags;
  bool was_given_base;
} Search;

static const char *location(const Search *search, Value path) {
  return string_bytes(string_bytes(path)[0] == '/' ? path : path_join(search->base, path));
}

static Value extended(Value path, Text more) {
  Value longer = string_copy(path);
  string_append_bytes(longer, more.at, more.end - more.at);
  return longer;
}

static bool has_wildcard(Text part) { return strcspn(part.at, "*?[") < (size_t)(part.end - part.at); }

static Value with_literal(Value directory, Text part, int flags) {
  Value path = string_copy(directory);
  for (; part.at < part.end; part.at++) {
    if (*part.at == '\\' && !(flags & NO_ESCAPE) && ++part.at == part.end) break;
    string_append_bytes(path, part.at, 1);
  }
  return path;
}

static void search_in(const Search *search, Value directory, const char *pattern, bool matches_self);

/* `path` has matched the pattern as far as `rest`. */
static void search_beyond(const Search *search, Value path, const char *rest, bool matches_self) {
  struct stat status;
  Text separators = {rest, rest + strspn(rest, "/")};
  if (*rest) path = extended(path, separators);
  if (*separators.end)
    search_in(search, path, separators.end, matches_self);
  else if (string_bytesize(path) && lstat(location(search, path), &status) == 0)
    array_push(search->found, path);
}

static bool should_descend(const Search *search, Value path, Value name) {
  struct stat status;
  if (string_bytes(name)[0] == '.' && !(search->flags & DOT_MATCH)) return false;
  return lstat(location(search, path), &status) == 0 && S_ISDIR(status.st_mode);
}

/* `directory` is empty or ends in a separator. Only the first wildcard may match "." (`matches_self`). */
static void search_in(const Search *search, Value directory, const char *pattern, bool matches_self) {
  check_stack();
  vm_poll();
  bool recursive = is_recursive(pattern);
  Text part = first_name(after_recursion(pattern));
  if (!recursive && !has_wildcard(part)) {
    search_beyond(search, with_literal(directory, part, search->flags), part.end, matches_self);
    return;
  }
  Value names = directory_children(location(search, directory));
  if (value_is_nil(names)) return;
  Value self = string_from_text(".");
  if (!*part.at)
    search_beyond(search, directory, "", false);
  else if (matches_self && (!recursive || search->flags & DOT_MATCH) &&
           name_matches(part, text_of(self), search->flags))
    search_beyond(search, extended(directory, text_of(self)), part.end, false);
  names = value_to_ary(call0(names, SYM("sort")));
  for (int64_t i = 0; i < array_size(names); i++) {
    Value name = value_to_str(array_at(names, i)), path = extended(directory, text_of(name));
    if (name_matches(part, text_of(name), search->flags)) search_beyond(search, path, part.end, false);
    if (recursive && should_descend(search, path, name))
      search_in(search, extended(path, text_of(string_from_text("/"))), pattern, false);
  }
}

static bool search_for(Value pattern, void *data) {
  const Search *search = data;
  EncodingId encoding = string_encoding(pattern);
  Value start = string_new("", 0, encoding == ENCODING_US_ASCII ? encoding_default_external : encoding);
  if (search->was_given_base && *string_bytes(pattern) && !*after_recursion(string_bytes(pattern)) &&
      !value_is_nil(directory_children(string_bytes(search->base))))
    array_push(search->found, extended(start, text_of(string_from_text("/")))); /* The base itself. */
  search_beyond(search, start, string_bytes(pattern), true);
  return false;
}

static Value primitive_glob(UNUSED Value self, Value pattern_or_list, Value flags, Value base) {
  if (value_is_string(pattern_or_list) && encoding_is_ascii_compatible(string_encoding(pattern_or_list)) &&
      memchr(string_bytes(pattern_or_list), 0, string_bytesize(pattern_or_list)))
    raise_error(classes.argument_error, "nul-separated glob pattern is deprecated");
  Value patterns = convert_if_possible(pattern_or_list, TYPE_ARRAY, "Array", SYM("to_ary"));
  if (value_is_nil(patterns)) patterns = ARRAY_OF(pattern_or_list);
  base = value_is_nil(base) ? string_from_text("") : string_copy(value_to_path(base));
  Search search = {string_bytesize(base) ? base : string_from_text("."), array_new(),
                   value_to_int32(flags) & ~CASE_FOLD, string_bytesize(base) > 0};
  Value copies = array_new();
  for (int64_t i = 0; i < array_size(patterns); i++)
    array_push(copies, string_copy(value_to_path(array_at(patterns, i))));
  for (int64_t i = 0; i < array_size(copies); i++)
    braces_expand(array_at(copies, i), !(search.flags & NO_ESCAPE), search_for, &search);
  return search.found;
}

static const MethodDef file_class_methods[] = {
    {"fnmatch", .fn = file_fnmatch, .min = 2, .max = 3},
    {"fnmatch?", .fn = file_fnmatch, .min = 2, .max = 3},
    {0},
};

static const MethodDef primitives[] = {{"glob", .fn3 = primitive_glob}, {0}};

void glob_init(void) {
  define_singleton_methods(io_classes.file, file_class_methods);
  define_primitives(primitives);
  Class *constants = io_classes.file_constants;
  define_constant(constants, "FNM_NOESCAPE", value_from_int(NO_ESCAPE));
  define_constant(constants, "FNM_PATHNAME", value_from_int(PATHNAME));
  define_constant(constants, "FNM_DOTMATCH", value_from_int(DOT_MATCH));
  define_constant(constants, "FNM_CASEFOLD", value_from_int(CASE_FOLD));
  define_constant(constants, "FNM_EXTGLOB", value_from_int(EXTENDED));
  define_constant(constants, "FNM_SYSCASE", value_from_int(0));
  define_constant(constants, "FNM_SHORTNAME", value_from_int(0));
}
