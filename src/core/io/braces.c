#include "core/io/braces.h"

#include "object/array.h"
#include "object/string.h"
#include "vm/vm.h"

/* For each byte of the pattern. Both are 0 unless it is a brace or a comma that counts. */
typedef struct {
  int64_t next;  /* From an opening brace or a comma: where the alternative after it ends. */
  int64_t after; /* From a comma or a closing brace: where the text goes on after the whole group. */
} Link;

typedef struct {
  const char *text;
  int64_t size;
  Link *links;
  Value alternative;
  Value
      choices; /* For each group that has been entered: where its alternative ends, and the size of the text before. */
} Expansion;

static void close_group(Link *links, int64_t opening, int64_t closing) {
  for (int64_t at = opening; at != closing; at = links[at].next) links[links[at].next].after = closing + 1;
}

/* False if a brace is left open. */
static bool link_groups(const Expansion *expansion, bool escapes) {
  Value open = array_new(); /* For each group: its opening brace, and that or its latest comma. */
  for (int64_t at = 0; at < expansion->size; at++) {
    char c = expansion->text[at];
    if (c == '\\' && escapes) at++;
    if (c == '{') array_push(open, value_from_int(at));
    if ((c == ',' || c == '}') && array_size(open)) expansion->links[fixnum_value(array_pop(open))].next = at;
    if ((c == '{' || c == ',') && array_size(open)) array_push(open, value_from_int(at));
    if (c == '}' && array_size(open)) close_group(expansion->links, fixnum_value(array_pop(open)), at);
  }
  return !array_size(open);
}

/* Gives where the alternative after the brace or comma `at` begins. */
static int64_t choose(const Expansion *expansion, int64_t at) {
  array_push(expansion->choices, value_from_int(expansion->links[at].next));
  array_push(expansion->choices, value_from_int(string_bytesize(expansion->alternative)));
  return at + 1;
}

static void finish_alternative(const Expansion *expansion, int64_t at) {
  while (at < expansion->size) {
    if (expansion->links[at].after)
      at = expansion->links[at].after;
    else if (expansion->links[at].next)
      at = choose(expansion, at);
    else
      string_append_bytes(expansion->alternative, expansion->text + at++, 1);
  }
}

/* Goes back to the latest group that has another alternative. 0 if none has. */
static int64_t choose_again(Expansion *expansion) {
  while (array_size(expansion->choices)) {
    int64_t size = fixnum_value(array_pop(expansion->choices)), end = fixnum_value(array_pop(expansion->choices));
    if (expansion->text[end] != ',') continue;
    Value previous = expansion->alternative;
    expansion->alternative = string_new(string_bytes(previous), size, string_encoding(previous));
    return choose(expansion, end);
  }
  return 0;
}

bool braces_expand(Value pattern, bool escapes, bool (*visit)(Value alternative, void *data), void *data) {
  if (!strchr(string_bytes(pattern), '{')) return visit(pattern, data);
  Expansion expansion = {string_bytes(pattern), string_bytesize(pattern),
                         heap_allocate(SPACE_BYTES, string_bytesize(pattern) * sizeof(Link)),
                         string_new("", 0, string_encoding(pattern)), array_new()};
  if (!link_groups(&expansion, escapes)) return false;
  int64_t start = 0;
  do {
    vm_poll();
    finish_alternative(&expansion, start);
    if (visit(expansion.alternative, data)) return true;
  } while ((start = choose_again(&expansion)));
  return false;
}
