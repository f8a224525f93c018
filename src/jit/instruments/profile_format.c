/* A profile as text or CSV: by kind, then by unit, then by line, each with the most first. */
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "base/quote.h"
#include "jit/instruments/profile.h"

enum { NANOSECONDS_PER_MS = 1000000, COUNT_WIDTH = 17 };
#define LEAST_PERCENT_SHOWN 0.5

const char *kind_name(InstructionKind kind) { return kind == KIND_ALL ? "all" : instruction_kind_names[kind - 1]; }

KindSet kind_named(const char *name, size_t size) {
  for (InstructionKind kind = 0; kind < KIND_COUNT; kind++)
    if (strlen(kind_name(kind)) == size && memcmp(kind_name(kind), name, size) == 0) return kind_bit(kind);
  return 0;
}

typedef struct {
  const ProfiledLine *line;
  uint64_t count, unit_count;
} Row;

/* The lines that executed one kind. */
typedef struct {
  VECTOR(Row) rows;
  uint64_t total;
} Ranking;

static int most_first(uint64_t a, uint64_t b) { return (a < b) - (a > b); }

static int compare_rows(const void *first, const void *second) {
  const Row *a = first, *b = second;
  if (a->unit_count != b->unit_count) return most_first(a->unit_count, b->unit_count);
  if (a->line->unit != b->line->unit) return -most_first(a->line->unit->number, b->line->unit->number);
  return a->count != b->count ? most_first(a->count, b->count) : (a->line > b->line) - (a->line < b->line);
}

static uint32_t end_of_unit(const Ranking *ranking, uint32_t start) {
  const Row *rows = ranking->rows.items;
  uint32_t end = start;
  while (end < ranking->rows.count && rows[end].line->unit == rows[start].line->unit) end++;
  return end;
}

static uint64_t sum_of(const Ranking *ranking, uint32_t start, uint32_t end) {
  uint64_t sum = 0;
  for (uint32_t i = start; i < end; i++) sum += ranking->rows.items[i].count;
  return sum;
}

static Ranking rank(const Profile *profile, InstructionKind kind) {
  Ranking ranking = {0};
  VECTOR_EACH (line, &profile->lines)
    if (line->tally.of[kind]) VECTOR_PUSH(&ranking.rows, (Row){line, .count = line->tally.of[kind]});
  for (uint32_t at = 0; at < ranking.rows.count;) {
    uint32_t end = end_of_unit(&ranking, at);
    uint64_t sum = sum_of(&ranking, at, end);
    while (at < end) ranking.rows.items[at++].unit_count = sum;
    ranking.total += sum;
  }
  if (ranking.rows.count) qsort(ranking.rows.items, ranking.rows.count, sizeof(Row), compare_rows);
  return ranking;
}

static double percent(uint64_t count, uint64_t total) { return total ? 100.0 * (double)count / (double)total : 0; }

static void print_count(uint64_t count, uint64_t total, FILE *out) {
  char text[32] = {0}, *start = &text[sizeof text - 1];
  for (uint64_t rest = count, digits = 0; rest || !digits; rest /= 10, digits++) {
    if (digits && digits % 3 == 0) *--start = ',';
    *--start = (char)('0' + rest % 10);
  }
  fprintf(out, "%*s %6.1f%%  ", COUNT_WIDTH, start, percent(count, total));
}

static bool is_shown(const Ranking *ranking, uint64_t count) {
  return percent(count, ranking->total) >= LEAST_PERCENT_SHOWN;
}

static void print_unit(const Ranking *ranking, uint32_t at, uint32_t end, FILE *out) {
  const Row *rows = ranking->rows.items;
  print_count(rows[at].unit_count, ranking->total, out);
  fprintf(out, "#%u ", rows[at].line->unit->number);
  place_print(rows[at].line->unit->place, out);
  fputc('\n', out);
  for (; at < end && (is_shown(ranking, rows[at].count) || at + 1 == end); at++) {
    print_count(rows[at].count, ranking->total, out);
    fputs("    ", out);
    place_print(rows[at].line->place, out);
    fputc('\n', out);
  }
  if (at == end) return;
  print_count(sum_of(ranking, at, end), ranking->total, out);
  fprintf(out, "    %u other lines\n", end - at);
}

static void print_other_units(const Ranking *ranking, uint32_t start, FILE *out) {
  uint32_t count = 0;
  for (uint32_t at = start; at < ranking->rows.count; at = end_of_unit(ranking, at)) count++;
  print_count(sum_of(ranking, start, ranking->rows.count), ranking->total, out);
  fprintf(out, "%u other unit%s\n", count, count == 1 ? "" : "s");
}

static void print_kind(const Profile *profile, InstructionKind kind, FILE *out) {
  Ranking ranking = rank(profile, kind);
  fprintf(out, "\nBy unit and line: %s\n", kind_name(kind));
  uint32_t at = 0;
  for (; at < ranking.rows.count && is_shown(&ranking, ranking.rows.items[at].unit_count);
       at = end_of_unit(&ranking, at))
    print_unit(&ranking, at, end_of_unit(&ranking, at), out);
  if (at < ranking.rows.count) print_other_units(&ranking, at, out);
  print_count(ranking.total, ranking.total, out);
  fputs("total\n", out);
  VECTOR_FREE(&ranking.rows);
}

void profile_write_text(const Profile *profile, KindSet kinds, const char *period, FILE *out) {
  fprintf(out, "Instructions executed by compiled code: process %d, %s from %" PRIu64 " to %" PRIu64 " ms\n", getpid(),
          period, profile->from / NANOSECONDS_PER_MS, profile->to / NANOSECONDS_PER_MS);
  Tally total = profile_total(profile);
  for (InstructionKind kind = 0; kind < KIND_COUNT; kind++) {
    print_count(total.of[kind], total.of[KIND_ALL], out);
    fprintf(out, "%s\n", kind_name(kind));
  }
  for (InstructionKind kind = 0; kind < KIND_COUNT; kind++)
    if (kinds & kind_bit(kind)) print_kind(profile, kind, out);
}

void profile_write_csv_header(FILE *out) {
  fputs("period,from_ms,to_ms,kind,unit_number,unit,unit_path,unit_line,method,path,line,"
        "count,percent,unit_total,kind_total\n",
        out);
}

static void write_place(SourcePlace place, FILE *out) {
  quote_csv(out, place.name, strlen(place.name));
  fputc(',', out);
  quote_csv(out, place.path, strlen(place.path));
  fprintf(out, ",%d,", place.line);
}

/* Not %f, whose decimal point is a comma in some locales. */
static void write_percent(uint64_t count, uint64_t total, FILE *out) {
  unsigned hundredths = (unsigned)(percent(count, total) * 100 + 0.5);
  fprintf(out, "%u.%02u", hundredths / 100, hundredths % 100);
}

static void write_kind(const Profile *profile, InstructionKind kind, const char *period, FILE *out) {
  Ranking ranking = rank(profile, kind);
  VECTOR_EACH (row, &ranking.rows) {
    fprintf(out, "%s,%" PRIu64 ",%" PRIu64 ",%s,%u,", period, profile->from / NANOSECONDS_PER_MS,
            profile->to / NANOSECONDS_PER_MS, kind_name(kind), row->line->unit->number);
    write_place(row->line->unit->place, out);
    write_place(row->line->place, out);
    fprintf(out, "%" PRIu64 ",", row->count);
    write_percent(row->count, ranking.total, out);
    fprintf(out, ",%" PRIu64 ",%" PRIu64 "\n", row->unit_count, ranking.total);
  }
  VECTOR_FREE(&ranking.rows);
}

void profile_write_csv(const Profile *profile, KindSet kinds, const char *period, FILE *out) {
  for (InstructionKind kind = 0; kind < KIND_COUNT; kind++)
    if (kinds & kind_bit(kind)) write_kind(profile, kind, period, out);
}
