/* --malloc-stats: its four tables, as text, as CSV and through Rutile::MallocStats. */
#define MEMORY_USER NULL
#include <inttypes.h>
#include <pthread.h>
#include <unistd.h>

#include "base/options.h"
#include "base/quote.h"
#include "base/report.h"
#include "core/rutile/instruments.h"
#include "vm/unwind.h"

enum { MOST_TEXT_ROWS = 30 };

typedef enum { BY_FILE, BY_SIZE, BY_AGE, BY_LINE, GROUPING_COUNT } Grouping;

static const struct {
  const char *name, *heading;
} groupings[] = {
    [BY_FILE] = {"file", "malloc, by C source file"},
    [BY_SIZE] = {"size", "malloc, by size in bytes"},
    [BY_AGE] = {"age", "malloc, by collections survived"},
    [BY_LINE] = {"line", "the collected heap, by Ruby line"},
};

typedef struct {
  Amount all, live;
  const char *file; /* BY_FILE and BY_LINE */
  size_t file_size;
  int32_t line, kind; /* BY_LINE */
  uint64_t from, to;  /* BY_SIZE and BY_AGE */
} Row;

typedef struct {
  Grouping grouping;
  VECTOR(Row) rows;
} Listing;

static Report report;

static void list_files(Listing *listing, const MallocStats *stats) {
  VECTOR_EACH (tally, &stats->by_user)
    VECTOR_PUSH(&listing->rows, (Row){tally->all, tally->live, .file = tally->user, .file_size = strlen(tally->user)});
}

static void list_bands(Listing *listing, const MallocTally *bands) {
  for (int band = 0; band < MALLOC_BANDS - 1; band++) {
    uint64_t end = (uint64_t)1 << band;
    Row row = {bands[band].all, bands[band].live, .from = end / 2, .to = end - 1};
    if (listing->grouping == BY_SIZE) row.from = end > MALLOC_SMALLEST_CLASS ? end / 2 + 1 : 0, row.to = end;
    if (row.all.count) VECTOR_PUSH(&listing->rows, row);
  }
}

static void list_lines(Listing *listing) {
  allocations_settle();
  VECTOR_EACH (each, &allocation_sites)
    for (int kind = 0; kind < ALLOCATION_KINDS; kind++) {
      const AllocationSite *site = *each;
      Row row = {site->by_kind[kind], .file = site->path, .file_size = site->path_size, .line = site->line,
                 .kind = kind};
      if (row.all.count) VECTOR_PUSH(&listing->rows, row);
    }
}

static int most_bytes_first(const void *first, const void *second) {
  const Row *a = first, *b = second;
  if (a->all.bytes != b->all.bytes) return a->all.bytes < b->all.bytes ? 1 : -1;
  int order = memcmp(a->file, b->file, a->file_size < b->file_size ? a->file_size : b->file_size);
  return order ? order : a->line != b->line ? (a->line > b->line) * 2 - 1 : a->kind - b->kind;
}

static Listing listing_of(Grouping grouping, const MallocStats *stats) {
  Listing listing = {.grouping = grouping};
  switch (grouping) {
  case BY_FILE: list_files(&listing, stats); break;
  case BY_SIZE: list_bands(&listing, stats->by_size); return listing;
  case BY_AGE: list_bands(&listing, stats->by_age); return listing;
  default: list_lines(&listing);
  }
  if (listing.rows.count) qsort(listing.rows.items, listing.rows.count, sizeof(Row), most_bytes_first);
  return listing;
}

/* Text. */

static Row sum_from(const Listing *listing, uint32_t first) {
  Row sum = {0};
  for (uint32_t i = first; i < listing->rows.count; i++) {
    const Row *row = &listing->rows.items[i];
    sum.all = (Amount){sum.all.count + row->all.count, sum.all.bytes + row->all.bytes};
    sum.live = (Amount){sum.live.count + row->live.count, sum.live.bytes + row->live.bytes};
  }
  return sum;
}

static void write_amounts(FILE *stream, const Listing *listing, Row row, Row total, const char *type) {
  double share = total.all.bytes ? 100.0 * (double)row.all.bytes / (double)total.all.bytes : 0;
  fprintf(stream, "%11" PRIu64 " %13" PRIu64 " %5.1f%%", row.all.count, row.all.bytes, share);
  if (listing->grouping == BY_LINE)
    fprintf(stream, "  %-8s  ", type);
  else
    fprintf(stream, " %9" PRIu64 " %12" PRIu64 "  ", row.live.count, row.live.bytes);
}

static void write_label(FILE *stream, const Row *row) {
  if (row->file)
    quote_line(stream, row->file, row->file_size);
  else
    fprintf(stream, row->from == row->to ? "%" PRIu64 : "%" PRIu64 "-%" PRIu64, row->from, row->to);
  fprintf(stream, row->line ? ":%d\n" : "\n", row->line);
}

static void write_text(FILE *stream, const Listing *listing) {
  bool is_ranked = listing->grouping == BY_FILE || listing->grouping == BY_LINE;
  uint32_t shown = is_ranked ? (uint32_t)min_int(listing->rows.count, MOST_TEXT_ROWS) : listing->rows.count;
  Row total = sum_from(listing, 0);
  fprintf(stream, "\n%s\n      count         bytes  share%s  %s\n", groupings[listing->grouping].heading,
          listing->grouping == BY_LINE ? "  type    " : "      live   live bytes", groupings[listing->grouping].name);
  for (uint32_t i = 0; i < shown; i++) {
    const Row *row = &listing->rows.items[i];
    write_amounts(stream, listing, *row, total, allocation_kind_name(row->kind));
    write_label(stream, row);
  }
  if (shown < listing->rows.count) {
    write_amounts(stream, listing, sum_from(listing, shown), total, "");
    fprintf(stream, "%" PRIu32 " more\n", listing->rows.count - shown);
  }
  write_amounts(stream, listing, total, total, "");
  fputs("total\n", stream);
}

/* CSV. */

static void write_csv_header(FILE *stream) {
  fputs("by,file,line,type,from,to,count,bytes,live_count,live_bytes\n", stream);
}

static void write_csv_row(FILE *stream, Grouping grouping, const Row *row) {
  fprintf(stream, "%s,", groupings[grouping].name);
  if (row->file) quote_csv(stream, row->file, row->file_size);
  if (grouping == BY_LINE) {
    fprintf(stream, ",%d,%s,,,%" PRIu64 ",%" PRIu64 ",,\n", row->line, allocation_kind_name(row->kind), row->all.count,
            row->all.bytes);
    return;
  }
  fprintf(stream, row->file ? ",,,," : ",,,%" PRIu64 ",%" PRIu64, row->from, row->to);
  fprintf(stream, ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 ",%" PRIu64 "\n", row->all.count, row->all.bytes, row->live.count,
          row->live.bytes);
}

static bool wants_csv(void) {
  const char *dot = options.malloc_stats_file ? strrchr(options.malloc_stats_file, '.') : NULL;
  return dot && strcmp(dot, ".csv") == 0;
}

static void write_report(void) {
  MallocStats stats;
  malloc_stats_read(&stats);
  FILE *stream = report_stream(&report);
  if (!wants_csv()) fprintf(stream, "Malloc statistics of process %d\n", getpid());
  for (Grouping grouping = 0; grouping < GROUPING_COUNT; grouping++) {
    Listing listing = listing_of(grouping, &stats);
    if (wants_csv()) {
      VECTOR_EACH (row, &listing.rows) write_csv_row(stream, grouping, row);
    } else {
      write_text(stream, &listing);
    }
    VECTOR_FREE(&listing.rows);
  }
  VECTOR_FREE(&stats.by_user);
}

/* Starting. */

static void reset_sites(void) {
  allocations_settle();
  VECTOR_EACH (site, &allocation_sites) memset((*site)->by_kind, 0, sizeof(*site)->by_kind);
}

void malloc_report_start(void) {
  if (wants_csv()) report.begin = write_csv_header;
  report_open(&report, options.malloc_stats_file);
  report_at_exit(write_report);
  malloc_stats_start();
  pthread_atfork(NULL, NULL, reset_sites);
}

/* Rutile::MallocStats. */

static void put(Value hash, Symbol key, Value value) { hash_store(hash, value_from_symbol(key), value); }

static Value hash_of_row(Grouping grouping, const Row *row) {
  Value hash = hash_new();
  if (row->file) {
    put(hash, SYM("file"), string_new(row->file, (int64_t)row->file_size, ENCODING_UTF_8));
  } else {
    Value range = range_new(integer_from_uint64(row->from), integer_from_uint64(row->to), false);
    put(hash, grouping == BY_SIZE ? SYM("size") : SYM("age"), range);
  }
  if (grouping == BY_LINE) {
    put(hash, SYM("line"), value_from_int(row->line));
    put(hash, SYM("type"), value_from_symbol(symbol_from_text(allocation_kind_name(row->kind))));
  }
  put(hash, SYM("count"), integer_from_uint64(row->all.count));
  put(hash, SYM("bytes"), integer_from_uint64(row->all.bytes));
  if (grouping == BY_LINE) return hash;
  put(hash, SYM("live_count"), integer_from_uint64(row->live.count));
  put(hash, SYM("live_bytes"), integer_from_uint64(row->live.bytes));
  return hash;
}

static Value array_of_rows(void *data) {
  const Listing *listing = data;
  Value array = array_new();
  VECTOR_EACH (row, &listing->rows) array_push(array, hash_of_row(listing->grouping, row));
  return array;
}

static void free_rows(void *listing) { VECTOR_FREE(&((Listing *)listing)->rows); }
static void check_on(void) { check_instrument(options.malloc_stats, "--malloc-stats"); }

static Value rows_by(Grouping grouping) {
  check_on();
  MallocStats stats;
  malloc_stats_read(&stats);
  Listing listing = listing_of(grouping, &stats);
  VECTOR_FREE(&stats.by_user);
  return ensure(array_of_rows, free_rows, &listing);
}

static Value stats_are_enabled(UNUSED Value self) { return value_from_bool(options.malloc_stats); }
static Value stats_by_file(UNUSED Value self) { return rows_by(BY_FILE); }
static Value stats_by_size(UNUSED Value self) { return rows_by(BY_SIZE); }
static Value stats_by_age(UNUSED Value self) { return rows_by(BY_AGE); }
static Value stats_by_line(UNUSED Value self) { return rows_by(BY_LINE); }

static Value stats_reset(UNUSED Value self) {
  check_on();
  malloc_stats_reset();
  reset_sites();
  return VALUE_NIL;
}

static const MethodDef functions[] = {
    {"enabled?", .fn0 = stats_are_enabled},
    {"by_file", .fn0 = stats_by_file},
    {"by_size", .fn0 = stats_by_size},
    {"by_age", .fn0 = stats_by_age},
    {"by_line", .fn0 = stats_by_line},
    {"reset", .fn0 = stats_reset},
    {0},
};

void malloc_report_init(void) { define_instrument("MallocStats", functions); }
