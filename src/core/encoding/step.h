/* A conversion is a route of steps, each of which converts one character at a time. */
#ifndef CORE_ENCODING_STEP_H
#define CORE_ENCODING_STEP_H
#include "core/encoding/conversion.h"

/* In the order of their names in converter_class.c. */
typedef enum {
  STATUS_SOURCE_EMPTY, /* Of one step: the character was converted. */
  STATUS_FINISHED,
  STATUS_DESTINATION_FULL,
  STATUS_AFTER_OUTPUT,
  STATUS_INVALID, /* This and those after it are errors. */
  STATUS_INCOMPLETE,
  STATUS_UNDEFINED,
} ConversionStatus;

enum { MAX_STEP_OUTPUT = 12, MAX_STEPS = 12 };

typedef struct {
  ConversionStatus status;
  int size;    /* The bytes that were converted, or are in error. */
  int peeked;  /* The bytes after those that showed them to be invalid. */
  bool is_cut; /* What is invalid is part of a unit, whose rest may be yet to come. */
  int written;
  char bytes[MAX_STEP_OUTPUT];
} Outcome;

typedef struct Step Step;
/* `at` is before `end`. */
typedef Outcome (*StepFunction)(Step *step, const char *at, const char *end);

/* A step that rewrites some ASCII characters. */
typedef struct {
  uint32_t flag;
  const char *name, *flag_name; /* In a convpath, and in a message. */
} Decorator;

struct Step {
  StepFunction run;
  const Decorator *decorator; /* NULL for a step between encodings. */
  EncodingId from, to;        /* A decorator has those of the step after it, or BINARY. */
  uint8_t state;              /* Starts at 0. */
};

typedef struct {
  int count;
  Step steps[MAX_STEPS];
} Route;

static inline void outcome_write(Outcome *outcome, const char *bytes, size_t size) {
  memcpy(outcome->bytes + outcome->written, bytes, size);
  outcome->written += (int)size;
}

static inline Outcome outcome_undefined(int size) { return (Outcome){.status = STATUS_UNDEFINED, .size = size}; }

/* steps.c */
/* The size of the character at `at`, or what is wrong with it. Nothing is written. */
Outcome step_measure(EncodingId encoding, const char *at, const char *end);
Outcome step_by_code_point(Step *step, const char *at, const char *end);
Outcome step_ascii_only(Step *step, const char *at, const char *end);
Outcome step_not_built(Step *step, const char *at, const char *end);
Outcome step_read_marked(Step *step, const char *at, const char *end);
Outcome step_write_marked(Step *step, const char *at, const char *end);
Outcome step_decorate(Step *step, const char *at, const char *end);

/* charset.c */
bool charset_is_built(EncodingId encoding);
Outcome step_decode_charset(Step *step, const char *at, const char *end);
Outcome step_encode_charset(Step *step, const char *at, const char *end);

/* japanese.c */
Outcome step_shift_jis_to_euc(Step *step, const char *at, const char *end);
Outcome step_euc_to_shift_jis(Step *step, const char *at, const char *end);
Outcome step_euc_to_stateless(Step *step, const char *at, const char *end);
Outcome step_stateless_to_euc(Step *step, const char *at, const char *end);
Outcome step_read_escapes(Step *step, const char *at, const char *end);
Outcome step_write_escapes(Step *step, const char *at, const char *end);
/* What returns step_write_escapes to its first state. */
Outcome step_end_escapes(Step *step);

/* route.c */
extern const Decorator decorators[]; /* Ends with {0}. */
/* These add to a route, or return false. */
bool route_add_conversion(Route *route, EncodingId from, EncodingId to);
bool route_add_decorator(Route *route, const Decorator *decorator);
/* Puts the decorators that `flags` name where the text is ASCII-compatible. */
bool route_decorate(Route *route, uint32_t flags);
/* The step that makes the final encoding; NULL if there are only decorators. */
const Step *route_last_conversion(const Route *route);
/* The ASCII-compatible encoding that `encoding` is made from, or ENCODING_NONE if it needs or has none. */
EncodingId route_ascii_compatible_encoding(EncodingId encoding);
#endif
