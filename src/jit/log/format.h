/* An event as a line of text for people, or as a line of JSON. Nothing here allocates from the heap. */
#ifndef JIT_LOG_FORMAT_H
#define JIT_LOG_FORMAT_H
#include "jit/ir.h"

typedef struct {
  Event event;
  uint32_t unit;          /* Its number, or 0 if there is none. */
  const char *name;       /* Of `routine`. */
  const Routine *routine; /* What was compiled. */
  Position where;         /* Its routine may be NULL. */
  const char *frame_name; /* Of `where`, or NULL. */
  uint32_t times;
  bool is_decision;
} Entry;

/* Times are counted from this call. */
void format_start_clock(void);

void format_text_header(FILE *stream);
void format_text(FILE *stream, const Entry *entry);
void format_json_header(FILE *stream);
void format_json(FILE *stream, const Entry *entry);
/* The start of a line, and then each field. `time` is in clock_nanoseconds. */
void format_json_begin(FILE *stream, const char *event);
void format_json_number(FILE *stream, const char *key, int64_t number);
void format_json_text(FILE *stream, const char *key, const char *text);
void format_json_time(FILE *stream, uint64_t time);
/* With no key. */
void format_json_integer(FILE *stream, int64_t number);

/* With a comma between the thousands. */
void format_number(FILE *stream, int64_t number);
/* A counter's name without its "jit.". */
const char *format_counter_name(CounterId counter);
#endif
