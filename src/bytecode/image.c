/* One set of functions both writes and reads, so the two cannot disagree. */
#include "bytecode/image.h"

#include "core/numeric/complex.h"
#include "object/range.h"
#include "object/string.h"
#include "object/upcalls.h"

typedef struct {
  ImageBytes *out; /* NULL when reading. */
  const uint8_t *in;
} Stream;

typedef enum {
  LITERAL_IMMEDIATE,
  LITERAL_SYMBOL,
  LITERAL_STRING,
  LITERAL_DEDUPLICATED_STRING,
  LITERAL_FLOAT,
  LITERAL_RANGE,
  LITERAL_REGEXP,
  LITERAL_BIGNUM,
  LITERAL_RATIONAL,
  LITERAL_COMPLEX,
  LITERAL_ARRAY,
  LITERAL_MODULE
} LiteralKind;

static void transfer(Stream *stream, void *bytes, size_t size) {
  if (stream->out) {
    for (size_t i = 0; i < size; i++) VECTOR_PUSH(stream->out, ((uint8_t *)bytes)[i]);
  } else if (size) {
    memcpy(bytes, stream->in, size);
    stream->in += size;
  }
}

#define TRANSFER(stream, field) transfer(stream, &(field), sizeof(field))

static void transfer_vector(Stream *stream, void **items, uint32_t *count, size_t item_size) {
  TRANSFER(stream, *count);
  if (!stream->out && *count) *items = memory_resize(NULL, *count * item_size);
  transfer(stream, *items, *count * item_size);
}

/* Symbols and references in the items are copied as they are, and must then be transferred themselves. */
#define TRANSFER_ITEMS(stream, vector) \
  transfer_vector(stream, (void **)&(vector).items, &(vector).count, sizeof(__typeof__(*(vector).items)))

typedef struct {
  const char *bytes;
  uint32_t size;
  EncodingId encoding;
} Text;

static Text transfer_text(Stream *stream, Text text) {
  TRANSFER(stream, text.size);
  TRANSFER(stream, text.encoding);
  if (stream->out) {
    transfer(stream, (void *)text.bytes, text.size);
    return text;
  }
  text.bytes = (const char *)stream->in;
  stream->in += text.size;
  return text;
}

/* When reading, it still holds the writer's id, which says only whether there is one. */
static void transfer_symbol(Stream *stream, Symbol *symbol) {
  if (!symbol->id) return;
  Text text = transfer_text(
      stream,
      stream->out ? (Text){symbol_text(*symbol), (uint32_t)symbol_size(*symbol), symbol_encoding(*symbol)} : (Text){0});
  *symbol = symbol_intern(text.bytes, text.size, text.encoding);
}

static Value transfer_string(Stream *stream, Value string) {
  Text text = transfer_text(
      stream, stream->out ? (Text){string_bytes(string), (uint32_t)string_bytesize(string), string_encoding(string)}
                          : (Text){0});
  return string_new(text.bytes, text.size, text.encoding);
}

static LiteralKind kind_of(Value literal) {
  if (!value_is_heap(literal)) return value_is_symbol(literal) ? LITERAL_SYMBOL : LITERAL_IMMEDIATE;
  if (value_is_string(literal)) return string_is_deduplicated(literal) ? LITERAL_DEDUPLICATED_STRING : LITERAL_STRING;
  if (value_is_bignum(literal)) return LITERAL_BIGNUM;
  if (value_is_rational(literal)) return LITERAL_RATIONAL;
  if (value_is_complex(literal)) return LITERAL_COMPLEX;
  if (value_is_array(literal)) return LITERAL_ARRAY;
  if (value_is_float(literal)) return LITERAL_FLOAT;
  if (value_is_range(literal)) return LITERAL_RANGE;
  if (class_of(literal) == classes.regexp) return LITERAL_REGEXP;
  /* The built-in ones have the same ids in every process. */
  if (!value_is_module(literal) || as_class(literal)->id > classes.primitive->id)
    raise_error(classes.script_error, "an image cannot have a literal %s", string_bytes(real_class_of(literal)->name));
  return LITERAL_MODULE;
}

static Value transfer_literal(Stream *stream, Value literal);

static Value transfer_range(Stream *stream, Range range) {
  Value begin = transfer_literal(stream, range.begin), end = transfer_literal(stream, range.end);
  return range_new_unchecked(begin, end, value_is_truthy(transfer_literal(stream, range.excludes_end)));
}

static Value transfer_regexp(Stream *stream, Value regexp) {
  Value source = transfer_string(stream, stream->out ? call0(regexp, SYM("source")) : VALUE_NIL);
  Value options = transfer_literal(stream, stream->out ? call0(regexp, SYM("options")) : VALUE_NIL);
  return regexp_new(source, (int)fixnum_value(options));
}

static Value transfer_bignum(Stream *stream, Value integer) {
  enum { BASE = 16 };
  return integer_parse(transfer_string(stream, stream->out ? integer_to_string(integer, BASE) : VALUE_NIL), BASE, true);
}

static Value transfer_rational(Stream *stream, Rational rational) {
  Value numerator = transfer_literal(stream, rational.numerator);
  return rational_new(numerator, transfer_literal(stream, rational.denominator));
}

static Value transfer_complex(Stream *stream, Complex number) {
  Value real = transfer_literal(stream, number.real);
  return complex_new(real, transfer_literal(stream, number.imaginary));
}

/* One that is not frozen is where the code notes what it has done once, so it begins empty. */
static Value transfer_array(Stream *stream, Value array) {
  int64_t size = stream->out && value_is_frozen(array) ? array_size(array) : 0;
  TRANSFER(stream, size);
  Value copy = array_with_capacity(size);
  for (int64_t i = 0; i < size; i++)
    array_push(copy, transfer_literal(stream, stream->out ? array_at(array, i) : VALUE_NIL));
  return copy;
}

/* `literal` means nothing when reading. */
static Value transfer_literal(Stream *stream, Value literal) {
  struct {
    uint64_t bits; /* Of an immediate or a Float, or a module's id. */
    uint32_t kind, flags;
  } head = {0};
  if (stream->out) {
    head.kind = kind_of(literal);
    head.flags = value_is_heap(literal) ? value_header(literal)->flags & (FLAG_FROZEN | FLAG_CHILLED) : 0;
    head.bits = head.kind == LITERAL_FLOAT ? double_bits(float_value(literal))
                : value_is_module(literal) ? as_class(literal)->id
                : value_is_heap(literal)   ? 0
                                           : literal;
  }
  TRANSFER(stream, head);
  Symbol symbol = symbol_value(head.bits);
  switch ((LiteralKind)head.kind) {
  case LITERAL_IMMEDIATE: return head.bits;
  case LITERAL_SYMBOL: transfer_symbol(stream, &symbol); return value_from_symbol(symbol);
  case LITERAL_FLOAT: return value_from_double(double_from_bits(head.bits));
  case LITERAL_RANGE: return transfer_range(stream, stream->out ? *as_range(literal) : (Range){0});
  case LITERAL_MODULE: return (Value)class_table[head.bits];
  case LITERAL_BIGNUM: return transfer_bignum(stream, literal);
  case LITERAL_RATIONAL: return transfer_rational(stream, stream->out ? *(Rational *)literal : (Rational){0});
  case LITERAL_COMPLEX: return transfer_complex(stream, stream->out ? *(Complex *)literal : (Complex){0});
  case LITERAL_DEDUPLICATED_STRING: return string_deduplicated(transfer_string(stream, literal));
  case LITERAL_ARRAY: literal = transfer_array(stream, literal); break;
  case LITERAL_STRING: literal = transfer_string(stream, literal); break;
  case LITERAL_REGEXP: literal = transfer_regexp(stream, literal); break;
  }
  value_header(literal)->flags |= head.flags;
  return literal;
}

static void transfer_literals(Stream *stream, Code *code) {
  uint32_t count = code->literals.count;
  TRANSFER(stream, count);
  for (uint32_t i = 0; i < count; i++) {
    Value literal = transfer_literal(stream, stream->out ? code->literals.items[i] : VALUE_NIL);
    if (!stream->out) VECTOR_PUSH(&code->literals, literal);
  }
}

/* The order of Symbols differs from one process to the next. */
static void transfer_case(Stream *stream, CaseTable *table) {
  if (!stream->out) table->arms = NULL;
  transfer_vector(stream, (void **)&table->arms, &table->count, sizeof(CaseArm));
  for (uint32_t i = 0; i < table->count; i++) table->arms[i].key = transfer_literal(stream, table->arms[i].key);
  case_arms_sort(table->arms, table->count);
}

static void transfer_children(Stream *stream, Code *code) {
  uint32_t count = code->children.count;
  TRANSFER(stream, count);
  for (uint32_t i = 0; i < count; i++) {
    if (stream->out)
      image_write(stream->out, code->children.items[i]);
    else
      VECTOR_PUSH(&code->children, image_read(&stream->in, code->path));
  }
}

static void transfer_body(Stream *stream, Code *code) {
  TRANSFER_ITEMS(stream, code->instructions);
  TRANSFER_ITEMS(stream, code->handlers);
  TRANSFER_ITEMS(stream, code->positions);
  TRANSFER_ITEMS(stream, code->statements);
  TRANSFER_ITEMS(stream, code->calls);
  VECTOR_EACH (call, &code->calls) transfer_symbol(stream, &call->name);
  TRANSFER_ITEMS(stream, code->keyword_names);
  VECTOR_EACH (name, &code->keyword_names) transfer_symbol(stream, name);
  TRANSFER_ITEMS(stream, code->variables);
  VECTOR_EACH (name, &code->variables) transfer_symbol(stream, name);
  TRANSFER_ITEMS(stream, code->constants);
  VECTOR_EACH (name, &code->constants) transfer_symbol(stream, name);
  TRANSFER_ITEMS(stream, code->globals);
  VECTOR_EACH (name, &code->globals) transfer_symbol(stream, name);
  TRANSFER_ITEMS(stream, code->cases);
  VECTOR_EACH (table, &code->cases) transfer_case(stream, table);
  transfer_literals(stream, code);
  transfer_children(stream, code);
}

/* The fields before `path`, and the names of the locals, which binding arguments needs. */
static void transfer_head(Stream *stream, Code *code) {
  transfer(stream, (char *)code + offsetof(Code, kind), offsetof(Code, path) - offsetof(Code, kind));
  transfer_symbol(stream, &code->name);
  transfer_symbol(stream, &code->parameters.block_name);
  TRANSFER_ITEMS(stream, code->locals);
  VECTOR_EACH (name, &code->locals) transfer_symbol(stream, name);
}

void image_write(ImageBytes *image, Code *code) {
  ImageBytes body = {0};
  transfer_body(&(Stream){.out = &body}, code);
  Stream stream = {.out = image};
  transfer_head(&stream, code);
  TRANSFER_ITEMS(&stream, body);
  VECTOR_FREE(&body);
}

Code *image_read(const uint8_t **cursor, Value path) {
  Stream stream = {.in = *cursor};
  Code *code = code_new();
  uint32_t body_size = 0;
  code->path = path;
  code->real_path = VALUE_NIL;
  transfer_head(&stream, code);
  TRANSFER(&stream, body_size);
  code->unread = stream.in;
  *cursor = stream.in + body_size;
  return code;
}

/* No collection may see the tables half made, or miss what they hold. */
void image_complete(Code *code) {
  bool was_enabled = heap_set_enabled(false);
  transfer_body(&(Stream){.in = code->unread}, code);
  code->unread = NULL;
  heap_note_write(code);
  heap_set_enabled(was_enabled);
}
