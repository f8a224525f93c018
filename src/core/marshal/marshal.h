/* Marshal's format 4.8: two bytes of version, then one value. A value is a tag and what that tag calls for.
 *
 * Symbols and objects are numbered as they first appear, each in a series of their own, and a repeat is a link to
 * that number. Before an object may come, in this order: TAG_VARIABLES, which promises a list of variables after it;
 * TAG_EXTENDED for each module that extends it; and TAG_SUBCLASS, if its tag alone would imply the wrong class. */
#ifndef CORE_MARSHAL_MARSHAL_H
#define CORE_MARSHAL_MARSHAL_H
#include "core/core.h"

enum { MARSHAL_MAJOR = 4, MARSHAL_MINOR = 8 };

typedef enum {
  TAG_NIL = '0',
  TAG_TRUE = 'T',
  TAG_FALSE = 'F',
  TAG_FIXNUM = 'i',          /* number */
  TAG_SYMBOL = ':',          /* bytes */
  TAG_SYMBOL_LINK = ';',     /* number */
  TAG_LINK = '@',            /* number */
  TAG_BIGNUM = 'l',          /* '+' or '-', a count of 16-bit words, the words */
  TAG_FLOAT = 'f',           /* bytes, in decimal */
  TAG_STRING = '"',          /* bytes */
  TAG_REGEXP = '/',          /* bytes, a byte of options */
  TAG_ARRAY = '[',           /* count, items */
  TAG_HASH = '{',            /* count, keys and values */
  TAG_HASH_DEFAULT = '}',    /* the same, then the default */
  TAG_CLASS = 'c',           /* bytes of its path */
  TAG_MODULE = 'm',          /* likewise */
  TAG_CLASS_OR_MODULE = 'M', /* likewise; only read */
  TAG_OBJECT = 'o',          /* class, variables */
  TAG_STRUCT = 'S',          /* class, count, names and values */
  TAG_USER_VALUE = 'U',      /* class, what `marshal_dump` gave */
  TAG_USER_BYTES = 'u',      /* class, bytes that `_dump` gave */
  TAG_USER_DATA = 'd',       /* class, what `_dump_data` gave */
  TAG_VARIABLES = 'I',
  TAG_EXTENDED = 'e', /* module */
  TAG_SUBCLASS = 'C', /* class; Hash itself means that keys are compared by identity */
} Tag;

/* A number is one signed byte: 0, a small number moved away from 0 by NUMBER_BIAS, or how many more bytes follow. */
enum { NUMBER_MAX_BYTES = 4, NUMBER_BIAS = 5 };

/* wire.c: the pieces that are not values. Writing appends to a BINARY String. */
void wire_put_number(Value out, int64_t number);
void wire_put_bytes(Value out, const char *bytes, int64_t size);
void wire_put_bignum(Value out, Value integer);
void wire_put_float(Value out, double d);

/* An IO is never read beyond the end of the value, since another may follow. */
typedef struct {
  Value source; /* A frozen String, or something with `getbyte` and `read`. */
  int64_t offset;
} Wire;

int wire_get_byte(Wire *wire);
int64_t wire_get_number(Wire *wire);
int64_t wire_get_count(Wire *wire); /* A number that must not be negative. */
Value wire_get_bytes(Wire *wire);   /* A new BINARY String. */
Value wire_get_bignum(Wire *wire);
double wire_get_float(Wire *wire);
NORETURN void raise_malformed(const char *detail);

/* state.c: how objects that keep their state elsewhere appear as variables. */

/* Whether TAG_OBJECT suits it, and an instance of `class` for that tag to fill in, which raises if it does not. */
bool marshal_has_state(Value object);
Value marshal_blank_object(Class *class);
/* These two give names and values in turn: the instance variables, and what follows TAG_OBJECT. The second raises
 * TypeError if the object has state that the format has no place for. */
Value marshal_variables(Value object);
Value marshal_state(Value object);
/* Whether marshal_state leaves the instance variables out, so that they need TAG_VARIABLES. */
bool marshal_state_is_apart(Value object);
/* Sets an instance variable, or the state that `name` stands for. Raises if `value` will not do for that. */
void marshal_restore(Value object, Symbol name, Value value);
/* The module at `path`, such as "File::Stat". Raises ArgumentError. */
Class *module_at_path(Value path);
static inline bool is_instance_variable(Symbol name) { return symbol_text(name)[0] == '@'; }
/* nil unless `class` was made by Struct.new or Data.define. */
Value marshal_members(Class *class);

/* `limit` is the greatest depth, or negative for none. */
Value marshal_dump(Value value, int64_t limit);
Value marshal_load(Value source, Value proc, bool freeze);

/* time.c. The String of a dumped Time carries the rest in hidden variables with these names. */
bool is_time_detail(Symbol name);
void marshal_time_init(void);
#endif
