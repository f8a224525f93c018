/* Postponed jobs: work that a signal handler leaves for the next poll. Nothing here locks or allocates. */
#include "capi/frame.h"

#include <stdatomic.h>

#include "ruby/debug.h"
#include "vm/vm.h"

enum { JOB_LIMIT = 64 };

static struct {
  _Atomic rb_postponed_job_func_t function;
  void *_Atomic data;
} jobs[JOB_LIMIT];
static _Atomic uint64_t triggered; /* A bit for each. */

/* A function has one place, for good. */
rb_postponed_job_handle_t rb_postponed_job_preregister(UNUSED unsigned int flags, rb_postponed_job_func_t job,
                                                       void *data) {
  for (rb_postponed_job_handle_t handle = 0; handle < JOB_LIMIT; handle++) {
    rb_postponed_job_func_t present = NULL;
    if (!atomic_compare_exchange_strong(&jobs[handle].function, &present, job) && present != job) continue;
    jobs[handle].data = data;
    return handle;
  }
  return POSTPONED_JOB_HANDLE_INVALID;
}

static Value run_job(void *handle) {
  jobs[*(int *)handle].function(jobs[*(int *)handle].data);
  return VALUE_NIL;
}

static Value run_jobs(UNUSED void *data) {
  Value thrown;
  uint64_t due = atomic_exchange(&triggered, 0);
  for (int handle = 0; handle < JOB_LIMIT; handle++)
    if (due >> handle & 1) protect(run_job, &handle, &thrown);
  return VALUE_NIL;
}

static void run_triggered(void) { run_unbidden(run_jobs); }

void rb_postponed_job_trigger(rb_postponed_job_handle_t handle) {
  if (handle >= JOB_LIMIT) return;
  triggered |= (uint64_t)1 << handle;
  vm_request_interrupt(run_triggered);
}

int rb_postponed_job_register_one(unsigned int flags, rb_postponed_job_func_t job, void *data) {
  rb_postponed_job_handle_t handle = rb_postponed_job_preregister(flags, job, data);
  rb_postponed_job_trigger(handle);
  return handle != POSTPONED_JOB_HANDLE_INVALID;
}

int rb_postponed_job_register(unsigned int flags, rb_postponed_job_func_t job, void *data) {
  return rb_postponed_job_register_one(flags, job, data);
}
