#include "jit/record.h"

#include "base/options.h"

static void trace_record(void *cell) {
  TABLE_EACH (entry, &((JitRecord *)cell)->units) heap_mark(entry->value);
}

static void release_record(void *cell) {
  table_free(&((JitRecord *)cell)->units);
  table_free(&((JitRecord *)cell)->failures);
}

static const DataType record_type = {.name = "JIT record", .trace = trace_record, .release = release_record};

JitRecord *record_of(Routine *routine) {
  if (!routine->jit)
    value_store(routine, (Value *)&routine->jit, (Value)internal_allocate(&record_type, sizeof(JitRecord)));
  return routine->jit;
}

bool routine_is_excluded(const Routine *routine) {
  return options.jit_exclude && option_list_names(options.jit_exclude, symbol_text(routine->code->name));
}

void record_hasten(Routine *routine) {
  if (!routine->jit || !routine->jit->is_refused) routine->countdown = 1;
}
