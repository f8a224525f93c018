/* When samples are taken. Each thread has a timer on its own CPU clock, so the signal never wakes one that waits.
 *
 * The handler reads the stack at once if it can. Where it cannot, because the thread has let go of the lock or is
 * changing what the reading relies on, the sample is owed; and it is settled when that is over, by which time the
 * Ruby frames have not moved. */
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/options.h"
#include "base/report.h"
#include "jit/instruments/sampler/samples.h"
#include "vm/jit_hooks.h"
#include "vm/machine.h"
#include "vm/thread.h"

/* The last few belong to Valgrind and QEMU. */
#define SAMPLE_SIGNAL (SIGRTMAX - 8)

enum {
  INTERVAL = 1000 * 1000, /* The kernel looks at CPU timers only at its ticks, and says how many periods have passed. */
  SHORTEST_WAIT = 4 * INTERVAL,
  MOST_OWED = 32,
  FEWEST_BYTES_BETWEEN = 128 * 1024,
  ALLOCATION_THINNING = 1024, /* The gap between samples grows by this part of all that has been allocated. */
  ALLOCATION_FRAMES = 8,
  MOST_RUN_LENGTHENING = 2048,
};

/* The handler alone adds to the ring, and it interrupts only its own thread. */
static _Thread_local struct {
  timer_t timer;
  bool has_timer;
  _Atomic Activity activity;
  Sample owed[MOST_OWED];
  atomic_uint added, settled;
  int64_t waited; /* Nanoseconds that no sample stands for yet. */
} own;

static RawStack stack;
static sighandler_t programs_action = SIG_DFL;
static uint64_t idle_since; /* When a thread last let go of the lock. */
static uint64_t allocated_at_last_sample, allocation_gap = FEWEST_BYTES_BETWEEN;
static Activity before_pause;

/* Only the handler cares, so no fence is needed for other processors. */
static Activity swap_activity(Activity activity) {
  Activity previous = atomic_load_explicit(&own.activity, memory_order_relaxed);
  atomic_signal_fence(memory_order_seq_cst);
  atomic_store_explicit(&own.activity, activity, memory_order_relaxed);
  atomic_signal_fence(memory_order_seq_cst);
  return previous;
}

static void settle(void) {
  for (; own.settled != own.added; own.settled++) samples_add(own.owed[own.settled % MOST_OWED], &stack);
}

static void owe(Sample sample) {
  if (own.added - own.settled == MOST_OWED) {
    own.owed[(own.added - 1) % MOST_OWED].weight += sample.weight;
    return;
  }
  own.owed[own.added % MOST_OWED] = sample;
  own.added++;
}

static void pass_on(int number) {
  if (programs_action == SIG_DFL) {
    signal(number, SIG_DFL);
    raise(number);
  } else if (programs_action != SIG_IGN) {
    programs_action(number);
  }
}

static void on_signal(int number, siginfo_t *info, void *context) {
  if (info->si_code != SI_TIMER) {
    pass_on(number);
    return;
  }
  Activity activity = thread_has_lock() && current_thread == thread_of_caller() ? own.activity : ACTIVITY_UNLOCKED;
  if (activity == ACTIVITY_PROGRAM && heap_sampler->is_refilling) {
    activity = ACTIVITY_ALLOCATOR;
    heap_sampler->next_report = 0; /* So that it is settled when the refill is over. */
  }
  Sample sample = {SAMPLE_CPU, activity, clock_nanoseconds(), ((uint64_t)info->si_overrun + 1) * (INTERVAL / 1000),
                   .address = machine_interrupted_address(context)};
  if (activity != ACTIVITY_PROGRAM) {
    owe(sample);
    return;
  }
  raw_stack_read(&stack, sample.address, machine_interrupted_stack(context), MOST_RAW_FRAMES);
  samples_add(sample, &stack);
}

bool sampler_shares_signal(int number, sighandler_t action) {
  if (!options.jit_log_samples || number != SAMPLE_SIGNAL) return false;
  programs_action = action;
  return true;
}

static void read_own_stack(uint32_t most_frames) {
  raw_stack_read(&stack, NULL, __builtin_frame_address(0), most_frames);
}

Activity sampler_begin_activity(Activity activity) { return swap_activity(activity); }

void sampler_end_activity(Activity previous) {
  if (previous == ACTIVITY_PROGRAM && own.settled != own.added) {
    swap_activity(ACTIVITY_SAMPLER);
    read_own_stack(MOST_RAW_FRAMES);
    settle();
  }
  swap_activity(previous);
}

static void drain(void) {
  int error = errno;
  sample_log_drain();
  errno = error;
}

/* Threads */

void sampler_enter_thread(void) {
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SAMPLE_SIGNAL, ._sigev_un._tid = gettid()};
  own.has_timer = timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &own.timer) == 0;
  if (own.has_timer) timer_settime(own.timer, 0, &(struct itimerspec){{0, INTERVAL}, {0, INTERVAL}}, NULL);
}

void sampler_leave_thread(void) {
  swap_activity(ACTIVITY_SAMPLER);
  if (own.has_timer) timer_delete(own.timer);
  sampler_will_let_go();
}

void sampler_will_let_go(void) { idle_since = clock_nanoseconds(); }

/* Time in which no thread ran is charged to the wait that ends it, and so never to a worker that stays idle. */
void sampler_did_take_back(void) {
  Activity previous = swap_activity(ACTIVITY_SAMPLER);
  uint64_t now = clock_nanoseconds();
  own.waited += (int64_t)(now - idle_since);
  for (unsigned i = own.settled; i != own.added; i++) own.waited -= (int64_t)own.owed[i % MOST_OWED].weight * 1000;
  if (own.waited >= SHORTEST_WAIT) {
    read_own_stack(MOST_RAW_FRAMES);
    samples_add((Sample){SAMPLE_WAIT, .time = now, .weight = (uint64_t)own.waited / 1000}, &stack);
    own.waited = 0;
    drain(); /* A server that has gone idle may never collect again. */
  }
  sampler_end_activity(previous);
}

/* The heap */

static void will_pause(void) {
  before_pause = swap_activity(ACTIVITY_SAMPLER);
  drain();
  swap_activity(ACTIVITY_COLLECTOR);
}

static void did_pause(HeapPause pause) {
  swap_activity(ACTIVITY_SAMPLER);
  if (pause.kind == PAUSE_MAJOR) frames_forget_cells();
  sample_log_add_pause(pause);
  sampler_end_activity(before_pause);
}

/* Samples come about an INTERVAL apart at the closest. Runs of one length would always be begun by the same one of a
 * loop's allocations, so theirs varies too. */
static void vary_gaps(uint64_t nanoseconds_since_last) {
  static unsigned seed;
  static uint64_t usual;
  uint64_t least = FEWEST_BYTES_BETWEEN + heap_sampler->handed_out / ALLOCATION_THINNING;
  usual = nanoseconds_since_last < INTERVAL ? usual + usual / 8 : usual - usual / 8;
  if (usual < least) usual = least;
  allocation_gap = usual / 2 + (uint64_t)rand_r(&seed) % usual;
  heap_lengthen_runs((size_t)rand_r(&seed) % MOST_RUN_LENGTHENING);
}

/* The allocation that begins a run stands for all of that run, and for those since the last sample. */
static void sample_allocation(NewMemory allocation) {
  static uint64_t last_time;
  uint64_t now = clock_nanoseconds(), bytes = heap_sampler->handed_out - allocated_at_last_sample;
  uint32_t size = (uint32_t)min_int((int64_t)allocation.size, UINT32_MAX);
  read_own_stack(ALLOCATION_FRAMES);
  samples_add((Sample){SAMPLE_ALLOCATION, ACTIVITY_PROGRAM, now, bytes, allocation.memory, size, allocation.space},
              &stack);
  vary_gaps(now - last_time);
  allocated_at_last_sample = heap_sampler->handed_out;
  last_time = now;
}

static void did_refill(HeapSpace space, void *first, size_t size) {
  Activity previous = swap_activity(ACTIVITY_SAMPLER);
  if (first && heap_sampler->handed_out >= allocated_at_last_sample + allocation_gap)
    sample_allocation((NewMemory){.space = space, .memory = first, .size = heap_rounded_size(size)});
  heap_sampler->next_report = allocated_at_last_sample + allocation_gap;
  sampler_end_activity(previous);
}

/* Starting and ending */

static void write_last_samples(void) {
  Activity previous = swap_activity(ACTIVITY_SAMPLER);
  sample_log_end();
  swap_activity(previous);
}

/* A child has none of its parent's timers. */
static void begin_process(void) {
  samples_forget();
  own.settled = own.added;
  own.waited = 0;
  sample_log_begin();
  sampler_enter_thread();
}

void sampler_start(void) {
  static HeapSampler heap_hooks = {.will_pause = will_pause, .did_pause = did_pause, .did_refill = did_refill};
  if (!samples_reserve()) panic("out of memory");
  heap_sampler = &heap_hooks;
  sigaction(SAMPLE_SIGNAL, &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO | SA_RESTART}, NULL);
  sample_log_begin();
  sample_log_drain();
  sampler_enter_thread();
  pthread_atfork(NULL, NULL, begin_process);
  report_at_exit(write_last_samples);
  report_before_exec(write_last_samples);
}
