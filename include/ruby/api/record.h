/* Objects with a fixed set of parts: Structs, Data, Ranges and Times. */
#ifndef RUBY_API_RECORD_H
#define RUBY_API_RECORD_H

/* The members' names follow, as C strings that end with NULL. */
VALUE rb_struct_define(const char *name, ...);
VALUE rb_struct_define_under(VALUE outer, const char *name, ...);
VALUE rb_data_define(VALUE superclass, ...); /* 0 stands for Data. */

/* A value follows for each member. */
VALUE rb_struct_new(VALUE klass, ...);
VALUE rb_struct_alloc(VALUE klass, VALUE values);
VALUE rb_struct_alloc_noinit(VALUE klass);
VALUE rb_struct_initialize(VALUE record, VALUE values);
VALUE rb_struct_aref(VALUE record, VALUE name_or_index);
VALUE rb_struct_aset(VALUE record, VALUE name_or_index, VALUE value);
VALUE rb_struct_getmember(VALUE record, ID name);
VALUE rb_struct_size(VALUE record);
VALUE rb_struct_members(VALUE record);
VALUE rb_struct_s_members(VALUE klass);
#define RSTRUCT_LEN(record) FIX2LONG(rb_struct_size(record))
#define RSTRUCT_GET(record, index) rb_struct_aref((record), LONG2NUM(index))
#define RSTRUCT_SET(record, index, value) rb_struct_aset((record), LONG2NUM(index), (value))

VALUE rb_range_new(VALUE begin, VALUE end, int excludes_end);
/* False if it is not a Range and does not act as one. */
int rb_range_values(VALUE range, VALUE *begin, VALUE *end, int *excludes_end);
/* The part of something `size` long that a range covers: true, false for what is no range, or nil if it starts outside.
 * With `strictness` 1 or 2 that raises instead, and with 1 the part may run past the end. */
VALUE rb_range_beg_len(VALUE range, long *start, long *length, long size, int strictness);

typedef struct {
  VALUE begin, end, step;
  int exclude_end;
} rb_arithmetic_sequence_components_t;

int rb_arithmetic_sequence_extract(VALUE sequence, rb_arithmetic_sequence_components_t *parts);
VALUE rb_arithmetic_sequence_beg_len_step(VALUE sequence, long *start, long *length, long *step, long size,
                                          int strictness);

struct timespec;
struct timeval;

VALUE rb_time_new(time_t seconds, long microseconds);
VALUE rb_time_nano_new(time_t seconds, long nanoseconds);
/* `offset` is in seconds east of UTC, or INT_MAX for local time, or INT_MAX - 1 for UTC. */
VALUE rb_time_timespec_new(const struct timespec *instant, int offset);
VALUE rb_time_num_new(VALUE seconds, VALUE offset);
VALUE rb_time_utc_offset(VALUE time);
void rb_timespec_now(struct timespec *now);
/* Of a Time or a number of seconds. An interval is a number that is not negative. */
struct timeval rb_time_timeval(VALUE time);
struct timespec rb_time_timespec(VALUE time);
struct timeval rb_time_interval(VALUE seconds);
struct timespec rb_time_timespec_interval(VALUE seconds);
#endif
