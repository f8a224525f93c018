/* Samples and pauses as lines of the JIT's log. docs/jit-log.md describes them. */
#include <inttypes.h>
#include <limits.h>
#include <link.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "jit/backend.h"
#include "jit/instruments/profile.h"
#include "jit/instruments/sampler/samples.h"
#include "jit/log/events.h"
#include "jit/log/format.h"
#include "object/string.h"

enum { MILLISECOND = 1000 * 1000, PAUSES_MERGED_WITHIN = 10 * MILLISECOND, FLUSHED_WITHIN = 50 * MILLISECOND };

static const char *const activity_names[] = {"program", "unlocked", "allocator", "collector", "compiler", "sampler"};

static FrameNumbers previous, current;
static bool has_begun;
static uint64_t last_flush, cpu_at_start;

/* Minor collections may come a thousand times a second, so neighbours share a line. */
static struct {
  HeapPause first;
  uint64_t count, total, longest;
} pauses;

static void begin_event(FILE *log, const char *name, uint64_t time) {
  format_json_begin(log, name);
  format_json_time(log, time);
}

static uint64_t cpu_microseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return (uint64_t)time.tv_sec * 1000000 + (uint64_t)time.tv_nsec / 1000;
}

/* Nothing is written yet: a forked child may be about to `exec`. */
void sample_log_begin(void) {
  frames_forget_all();
  previous.count = 0;
  pauses.count = samples_dropped = 0;
  has_begun = false;
  cpu_at_start = cpu_microseconds();
}

static FILE *stream(void) {
  FILE *log = events_stream();
  if (has_begun) return log;
  has_begun = true;
  char path[PATH_MAX];
  uint64_t now = clock_nanoseconds();
  begin_event(log, "sampling.began", now);
  fprintf(log, ",\"clock\":%.6f", (double)now / 1e9);
  format_json_text(log, "back_end", backend.links_frames ? "cc" : "native");
  if (getcwd(path, sizeof path)) format_json_text(log, "directory", path);
  if (realpath("/proc/self/exe", path)) format_json_text(log, "executable", path);
  fputs("}\n", log);
  return log;
}

static void write_stack(FILE *log) {
  uint32_t kept = 0;
  while (kept < previous.count && kept < current.count && previous.items[kept] == current.items[kept]) kept++;
  fprintf(log, ",\"kept\":%u,\"frames\":[", kept);
  for (uint32_t i = kept; i < current.count; i++) {
    if (i > kept) fputc(',', log);
    format_json_integer(log, current.items[i]);
  }
  fputc(']', log);
}

static int write_if_library_has(struct dl_phdr_info *library, UNUSED size_t size, void *address) {
  uintptr_t offset = (uintptr_t)address - library->dlpi_addr;
  for (const ElfW(Phdr) *part = library->dlpi_phdr; part < library->dlpi_phdr + library->dlpi_phnum; part++) {
    if (part->p_type != PT_LOAD || offset - part->p_vaddr >= part->p_memsz) continue;
    if (*library->dlpi_name) format_json_text(events_stream(), "library", library->dlpi_name);
    fprintf(events_stream(), ",\"address\":%" PRIuPTR, offset);
    return true;
  }
  return false;
}

static void write_instruction(FILE *log, const Unit *unit, uint32_t offset) {
  const MapEntry *entry = unit_map_find(unit->map, offset);
  Decoder decoder = decoder_for(unit->code + offset, unit->size - offset);
  KindSet kinds = decoder_next(&decoder) ? decoder.kinds : 0;
  if (entry->purpose) kinds |= kind_bit(KIND_GUARD + entry->purpose - PURPOSE_GUARD);
  fputs(",\"kinds\":[", log);
  const char *separator = "";
  for (InstructionKind kind = KIND_ALL + 1; kind < KIND_COUNT; kind++) {
    if (!(kinds & kind_bit(kind))) continue;
    fprintf(log, "%s\"%s\"", separator, kind_name(kind));
    separator = ",";
  }
  fputc(']', log);
}

static bool is_unit(const RawFrame *frame) {
  return frame->kind == RAW_RUNNING_UNIT || frame->kind == RAW_WAITING_UNIT;
}

static void write_whereabouts(FILE *log, const Sample *sample, const RawStack *stack) {
  const RawFrame *frame = stack->frames;
  if (sample->activity) format_json_text(log, "activity", activity_names[sample->activity]);
  if (stack->count && frame->kind == RAW_RUNNING_UNIT) {
    fprintf(log, ",\"unit\":%u", ((const Unit *)frame->cell)->number);
    if (!backend.links_frames) write_instruction(log, frame->cell, (uint32_t)frame->place);
  } else {
    dl_iterate_phdr(write_if_library_has, (void *)sample->address);
  }
  while (frame < stack->frames + stack->count && frame->kind == RAW_NATIVE) frame++;
  if (frame < stack->frames + stack->count && is_unit(frame) &&
      unit_map_find(((const Unit *)frame->cell)->map, (uint32_t)frame->place)->is_in_loop)
    fputs(",\"in_loop\":true", log);
}

static const char *name_of_allocation(const Sample *sample) {
  if (sample->space != SPACE_CELLS) return sample->space == SPACE_BYTES ? "(bytes)" : "(elements)";
  ObjectType type = ((const Header *)sample->address)->type;
  if (type == TYPE_ENV) return "(environment)";
  if (type == TYPE_NONE || type == TYPE_INTERNAL) return "(internal)";
  if (!class_of((Value)sample->address)) return "(internal)";
  const Class *class = real_class_of((Value)sample->address);
  return class->has_permanent_name ? string_bytes(class->name) : "(anonymous)";
}

static void write_sample(const Sample *sample, const RawStack *stack) {
  static const char *const names[] = {"sample.cpu", "sample.wait", "sample.allocation"};
  FILE *log = stream();
  current.count = 0;
  bool is_sure = frames_number(log, stack, &current) && !stack->is_unsure;
  begin_event(log, names[sample->kind], sample->time);
  fprintf(log, ",\"%s\":%" PRIu64, sample->kind == SAMPLE_ALLOCATION ? "bytes" : "microseconds", sample->weight);
  write_stack(log);
  if (sample->kind == SAMPLE_CPU) write_whereabouts(log, sample, stack);
  if (sample->kind == SAMPLE_ALLOCATION) {
    fprintf(log, ",\"size\":%u", sample->size);
    format_json_text(log, "class", name_of_allocation(sample));
  } else {
    FrameNumbers spare = previous;
    previous = current;
    current = spare;
    if (stack->is_too_deep) fputs(",\"too_deep\":true", log);
  }
  fputs(is_sure ? "}\n" : ",\"unsure\":true}\n", log);
}

static void write_pauses(void) {
  static const char *const names[] = {"pause.minor", "pause.marking", "pause.major"};
  if (!pauses.count) return;
  FILE *log = stream();
  begin_event(log, names[pauses.first.kind], pauses.first.start);
  fprintf(log, ",\"count\":%" PRIu64 ",\"microseconds\":%" PRIu64 ",\"longest\":%" PRIu64 "}\n", pauses.count,
          pauses.total / 1000, pauses.longest / 1000);
  pauses.count = 0;
}

void sample_log_add_pause(HeapPause pause) {
  if (pause.kind != pauses.first.kind || pause.start - pauses.first.start > PAUSES_MERGED_WITHIN) write_pauses();
  if (!pauses.count++) {
    pauses.first = pause;
    pauses.total = pauses.longest = 0;
  }
  pauses.total += pause.nanoseconds;
  if (pause.nanoseconds > pauses.longest) pauses.longest = pause.nanoseconds;
}

void sample_log_drain(void) {
  samples_drain(write_sample);
  uint64_t now = clock_nanoseconds();
  if (now - last_flush < FLUSHED_WITHIN) return;
  last_flush = now;
  fflush(stream());
}

void sample_log_end(void) {
  samples_drain(write_sample);
  write_pauses();
  FILE *log = stream();
  begin_event(log, "sampling.ended", clock_nanoseconds());
  fprintf(log, ",\"microseconds\":%" PRIu64 ",\"dropped\":%" PRIu64 "}\n", cpu_microseconds() - cpu_at_start,
          samples_dropped);
  fflush(log);
  cpu_at_start = cpu_microseconds(); /* An `exec` may fail. */
  samples_dropped = 0;
}
