/* Memory views. Rutile only introduces two extensions to each other: no core class exports one. */
#include "capi/capi.h"

#include "ruby/memory_view.h"

typedef rb_memory_view_item_component_t Member;

static Value exported; /* A Hash by identity, from each object to the number of its views. */

bool rb_memory_view_register(VALUE klass, const rb_memory_view_entry_t *entry) {
  Check_Type(klass, T_CLASS);
  if (variable_lookup(klass, SYM("memory_view")) != VALUE_UNDEF) {
    warn("Duplicated registration of memory view to %s", rb_class2name(klass));
    return false;
  }
  variable_set(klass, SYM("memory_view"), value_from_int((intptr_t)entry));
  return true;
}

static const rb_memory_view_entry_t *entry_for(Value object) {
  for (const Class *class = class_of(object); class; class = class->superclass) {
    Value entry = variable_lookup((Value) class, SYM("memory_view"));
    if (entry != VALUE_UNDEF) return (const rb_memory_view_entry_t *)fixnum_value(entry);
  }
  return NULL;
}

static void count_views(Value object, int change) {
  if (!exported) {
    heap_add_root(&exported);
    exported = hash_new_by_identity();
  }
  Value before = hash_remove(exported, object);
  int64_t count = (before == VALUE_UNDEF ? 0 : fixnum_value(before)) + change;
  if (count > 0) hash_store(exported, object, value_from_int(count));
}

bool rb_memory_view_available_p(VALUE object) {
  return entry_for(object) && entry_for(object)->available_p_func(object);
}

bool rb_memory_view_get(VALUE object, rb_memory_view_t *view, int flags) {
  if (!rb_memory_view_available_p(object) || !entry_for(object)->get_func(object, view, flags)) return false;
  view->_memory_view_entry = entry_for(object);
  count_views(view->obj, 1);
  return true;
}

bool rb_memory_view_release(rb_memory_view_t *view) {
  if (!view->_memory_view_entry || !view->_memory_view_entry->release_func(view->obj, view)) return false;
  count_views(view->obj, -1);
  ruby_xfree((void *)view->item_desc.components);
  view->item_desc.components = NULL;
  view->_memory_view_entry = NULL;
  view->obj = VALUE_NIL;
  return true;
}

bool rb_memory_view_init_as_byte_array(rb_memory_view_t *view, VALUE object, void *data, ssize_t size, bool readonly) {
  *view = (rb_memory_view_t){
      .obj = object, .data = data, .byte_size = size, .readonly = readonly, .item_size = 1, .ndim = 1};
  return true;
}

void rb_memory_view_fill_contiguous_strides(ssize_t ndim, ssize_t item_size, const ssize_t *shape, bool row_major,
                                            ssize_t *strides) {
  for (ssize_t i = 0, stride = item_size; i < ndim; i++) {
    ssize_t dimension = row_major ? ndim - 1 - i : i;
    strides[dimension] = stride;
    stride *= shape[dimension];
  }
}

static bool is_contiguous(const rb_memory_view_t *view, bool row_major) {
  if (!view->strides) return true;
  ssize_t strides[view->ndim + 1];
  rb_memory_view_fill_contiguous_strides(view->ndim, view->item_size, view->shape, row_major, strides);
  return memcmp(strides, view->strides, (size_t)view->ndim * sizeof *strides) == 0;
}

bool rb_memory_view_is_row_major_contiguous(const rb_memory_view_t *view) { return is_contiguous(view, true); }
bool rb_memory_view_is_column_major_contiguous(const rb_memory_view_t *view) { return is_contiguous(view, false); }
bool rb_memory_view_is_contiguous(const rb_memory_view_t *view) {
  return is_contiguous(view, true) || is_contiguous(view, false);
}

void *rb_memory_view_get_item_pointer(rb_memory_view_t *view, const ssize_t *indices) {
  char *item = view->data;
  ssize_t position = 0;
  for (ssize_t i = 0; i < view->ndim; i++) {
    if (view->strides) item += indices[i] * view->strides[i] + (view->sub_offsets ? view->sub_offsets[i] : 0);
    position = (i ? position * view->shape[i] : 0) + indices[i];
  }
  return view->strides ? item : item + position * view->item_size;
}

static size_t size_of(char directive, bool is_native) {
  if (strchr("cCx", directive)) return 1;
  if (strchr("sSnv", directive)) return 2;
  if (strchr("lL", directive)) return is_native ? sizeof(long) : 4;
  if (strchr("iINVfeg", directive)) return 4;
  return strchr("qQjJdEG", directive) ? 8 : 0;
}

static bool takes_modifiers(char directive) { return strchr("sSiIlLqQjJ", directive); }

/* The text after the directive, or NULL if it is none. */
static const char *parse_member(const char *text, Member *member) {
  *member = (Member){.format = *text, .little_endian_p = !strchr("nNgG", *text), .repeat = 1};
  for (text++; *text && strchr("_!<>", *text); text++) {
    if (!takes_modifiers(member->format)) return NULL;
    member->native_size_p |= *text == '_' || *text == '!';
    member->little_endian_p &= *text != '>';
  }
  if (*text >= '0' && *text <= '9') member->repeat = strtoul(text, (char **)&text, 10);
  member->size = size_of(member->format, member->native_size_p);
  return member->size && member->repeat <= INT32_MAX ? text : NULL;
}

/* A format that begins with `|` is padded as a C struct is. `members` may be NULL. */
static ssize_t lay_out(const char *format, Member *members, size_t *count, const char **error) {
  bool is_aligned = *format == '|';
  size_t size = 0, alignment = 1;
  for (const char *text = format + is_aligned; *(text += strspn(text, " \t\n"));) {
    Member member;
    *error = text;
    if (!(text = parse_member(text, &member))) return -1;
    if (is_aligned) alignment = (size_t)max_int((int64_t)alignment, (int64_t)member.size);
    member.offset = is_aligned ? align_up(size, member.size) : size;
    size = member.offset + member.size * member.repeat;
    if (member.format != 'x' && members) members[*count] = member;
    *count += member.format != 'x';
  }
  return (ssize_t)align_up(size, alignment);
}

ssize_t rb_memory_view_parse_item_format(const char *format, Member **members, size_t *count, const char **error) {
  const char *fault;
  size_t found = 0;
  if (!format) format = "C";
  ssize_t size = lay_out(format, NULL, &found, &fault);
  if (size < 0 && error) *error = fault;
  if (size < 0 || !members || !count) return size;
  *members = ALLOC_N(Member, found);
  *count = 0;
  return lay_out(format, *members, count, &fault);
}

ssize_t rb_memory_view_item_size_from_format(const char *format, const char **error) {
  return rb_memory_view_parse_item_format(format, NULL, NULL, error);
}

static Value unpack_member(const char *item, const Member *member) {
  const char *order = !takes_modifiers(member->format) ? "" : member->little_endian_p ? "<" : ">";
  Value bytes = string_new(item + member->offset, (int64_t)(member->size * member->repeat), ENCODING_BINARY);
  Value format = string_printf("%c%s%s*", member->format, member->native_size_p ? "!" : "", order);
  return call_builtin(bytes, SYM("unpack"), ARGS(format), NO_BLOCK);
}

VALUE rb_memory_view_extract_item_members(const void *item, const Member *members, size_t count) {
  if (!item || !members || !count) return VALUE_NIL;
  Value values = array_new();
  for (size_t i = 0; i < count; i++) array_append(values, unpack_member(item, &members[i]));
  return values;
}

void rb_memory_view_prepare_item_desc(rb_memory_view_t *view) {
  const char *error;
  Member *members;
  if (view->item_desc.components) return;
  if (rb_memory_view_parse_item_format(view->format, &members, &view->item_desc.length, &error) < 0)
    raise_error(classes.runtime_error, "Unable to parse item format at %td in \"%s\"", error - view->format,
                view->format);
  view->item_desc.components = members;
}

VALUE rb_memory_view_get_item(rb_memory_view_t *view, const ssize_t *indices) {
  const uint8_t *item = rb_memory_view_get_item_pointer(view, indices);
  if (!view->format) return value_from_int(*item);
  rb_memory_view_prepare_item_desc(view);
  return rb_memory_view_extract_item_members(item, view->item_desc.components, view->item_desc.length);
}
