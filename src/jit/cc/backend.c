/* The C back end's row, and its libraries. A batch of units is one library, which is closed when the last dies. */
#include <dlfcn.h>
#include <link.h>

#include "jit/cc/cc.h"
#include "jit/cc/compiler.h"
#include "jit/cc/frames.h"
#include "jit/cc/source.h"
#include "jit/code_space.h"

typedef struct Library {
  void *handle;
  uint32_t units;
} Library;

typedef struct {
  Job *const *jobs;
  uint32_t count;
} Batch;

/* x64's jit_interpreter_stub reads it, since routines exist before the back end is chosen. */
bool cc_is_in_use;
static _Atomic bool has_failed;

/* Before the program starts, since it may change the environment and the current folder. */
static void start(void) {
  cc_is_in_use = true;
  compiler_start();
}

bool cc_has_failed(void) { return has_failed; }

static void write_batch(FILE *out, const void *data) {
  const Batch *batch = data;
  cc_write_prelude(out);
  for (uint32_t i = 0; i < batch->count; i++) fputs(batch->jobs[i]->source, out);
}

/* Each site needs an address within the function. */
static void find_function(Job *job) {
  char name[sizeof UNIT_SYMBOL + 10];
  snprintf(name, sizeof name, UNIT_SYMBOL, job->number);
  uint8_t *function = dlsym(job->library->handle, name);
  const ElfW(Sym) *symbol = NULL;
  dladdr1(function, &(Dl_info){0}, (void **)&symbol, RTLD_DL_SYMENT);
  if (!symbol || symbol->st_size < job->code.sites.count) {
    job->refusal = "the C compiler made too little of it";
    return;
  }
  job->code.bytes.items = function;
  job->code.bytes.count = job->code.code_size = (uint32_t)symbol->st_size;
}

static void finish(Job *const *jobs, uint32_t count) {
  void *handle = has_failed ? NULL : compiler_run(write_batch, &(Batch){jobs, count});
  has_failed = !handle;
  Library *library = handle ? memory_copy(&(Library){handle, count}, sizeof(Library)) : NULL;
  for (uint32_t i = 0; i < count; i++) {
    jobs[i]->library = library;
    if (library)
      find_function(jobs[i]);
    else
      jobs[i]->refusal = "the C compiler failed";
  }
}

static bool install(const Job *job) {
  job->unit->code = job->code.bytes.items;
  code_space_add(job->unit);
  return true;
}

static void release(const Unit *unit) {
  if (!unit->library || --unit->library->units) return;
  dlclose(unit->library->handle);
  memory_free(unit->library);
}

static void need_not_seal(void) {}
static void need_not_patch(UNUSED const Unit *unit) {}

enum { SCRATCH = FIRST_DOUBLE_REGISTER - 1 };

const Backend cc_backend = {
    .machine = {.register_names = {"w0",  "w1",  "w2",  "w3",  "w4",  "w5",  "w6",  "w7",  "w8",  "w9", "w10",
                                   "w11", "w12", "w13", "w14", "w15", "d0",  "d1",  "d2",  "d3",  "d4", "d5",
                                   "d6",  "d7",  "d8",  "d9",  "d10", "d11", "d12", "d13", "d14", "d15"},
                .allocatable = ~(1U << SCRATCH),
                .scratch = SCRATCH,
                .result = 0,
                .double_result = FIRST_DOUBLE_REGISTER,
                .c_arguments = {0, 1, 2, 3, 4, 5},
                .passed = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9}},
    .links_frames = true,
    .most_jobs = MOST_JOBS,
    .most_waiting_nodes = 40000,
    .start = start,
    .emit = cc_write_source,
    .finish = finish,
    .install = install,
    .seal = need_not_seal,
    .invalidate = need_not_patch,
    .release = release,
    .enter = cc_enter,
    .return_into = cc_return_into,
    .return_from = cc_return_from,
    .throw_into = cc_throw_into,
};
