#include "vm/stack.h"

#include <signal.h>
#include <sys/mman.h>
#include <sys/resource.h>

#include "base/reserve.h"
#include "gc/embedder.h"
#include "vm/crash.h"
#include "vm/errors.h"
#include "vm/jit_hooks.h"
#include "vm/machine.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { SANITIZER_FACTOR = 4 }; /* Its guard zones make every frame larger. */
#else
enum { SANITIZER_FACTOR = 1 };
#endif
#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
enum { SANITIZER_KILOBYTES = 1024 }; /* Of thread-local variables. */
#else
enum { SANITIZER_KILOBYTES = 0 };
#endif

enum {
  KILOBYTE = 1024,
  GUARD_SIZE = 64 * KILOBYTE, /* The largest page. It lies below a fiber's stack. */
  FIBER_STACK_SIZE = 1024 * KILOBYTE * SANITIZER_FACTOR,
  THREAD_STACK_SIZE = 4 * FIBER_STACK_SIZE,
  /* What the C library keeps at the end of it. */
  THREAD_OVERHEAD = (64 * SANITIZER_FACTOR + SANITIZER_KILOBYTES) * KILOBYTE,
  /* Room below the limit, for C code between two checks, for the JIT, and for raising SystemStackError. */
  MARGIN = 192 * KILOBYTE * SANITIZER_FACTOR,
  TYPICAL_USE = 32 * KILOBYTE,
  MOST_SPARE_STACKS = 512, /* More than one collection finds abandoned. */
  MOST_SPARE_STACKS_UNDER_A_LIMIT = 8,
  LARGEST_MAIN_STACK = 256 * KILOBYTE * KILOBYTE,
};

Stack main_stack;
const size_t thread_stack_size = THREAD_STACK_SIZE;
static Stack *running = &main_stack;
static VECTOR(char *) spare_stacks;
static size_t stacks_in_use;

static void use_limit_of(const Stack *stack) { vm_set_stack_limit((uintptr_t)stack->start + MARGIN); }

/* The main stack is mapped as it grows, and a limit on address space counts that too. */
static bool could_not_grow(const siginfo_t *fault) {
  const char *address = fault->si_addr;
  return fault->si_code == SEGV_MAPERR && address >= main_stack.start && address < main_stack.end;
}

/* The last defence, for recursion in a library that never checks the stack. The frames that this drops are below
 * every record, so they are only that library's. Any other fault kills the process. */
static void on_fault(int number, siginfo_t *fault, void *context) {
  if (could_not_grow(fault) && reserve_draw()) return;
  char *pointer = machine_interrupted_stack(context), *refuge = running->start + MARGIN / 2;
  bool is_overflow = pointer < refuge && (uintptr_t)((char *)fault->si_addr - pointer + MARGIN) < 2 * (uintptr_t)MARGIN;
  if (is_overflow && fault->si_code > 0 && (char *)vm.top > refuge) {
    machine_redirect(context, refuge, raise_stack_overflow);
    return;
  }
  crash(number, context);
}

/* Only the thread with the lock runs deep code, so all can share one. */
static void use_signal_stack(void) {
  static char signal_stack[64 * KILOBYTE];
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = sizeof signal_stack}, NULL);
}

void stacks_init(void *main_end) {
  struct rlimit limit;
  getrlimit(RLIMIT_STACK, &limit);
  size_t size = limit.rlim_cur < LARGEST_MAIN_STACK ? limit.rlim_cur : LARGEST_MAIN_STACK;
  main_stack.end = (char *)align_up((uintptr_t)main_end, sizeof(Value));
  /* The arguments and the environment are above main(), and may take a quarter of the limit. */
  main_stack.start = (char *)((uintptr_t)main_stack.end - (size - size / 4));
  use_limit_of(&main_stack);
  use_signal_stack();
  crashes_init();
  sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_ONSTACK}, NULL);
}

/* It never takes the last of the address space, which the program needs in order to handle being refused. */
static char *map_stack(void) {
  char *memory = mmap(NULL, GUARD_SIZE + FIBER_STACK_SIZE, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_STACK, -1, 0);
  if (memory == MAP_FAILED) return NULL;
  if (reserve_has_room_beside() && mprotect(memory, GUARD_SIZE, PROT_NONE) == 0) return memory + GUARD_SIZE;
  munmap(memory, GUARD_SIZE + FIBER_STACK_SIZE);
  return NULL;
}

/* A stack that takes the place of one which was given back since the last collection is no growth. */
static void note_stack_in_use(void) {
  static size_t most_in_use;
  static uint64_t epoch;
  if (epoch != heap_epoch) most_in_use = stacks_in_use;
  epoch = heap_epoch;
  if (++stacks_in_use <= most_in_use) return;
  most_in_use = stacks_in_use;
  heap_note_outside_growth(TYPICAL_USE);
}

bool stack_create(Stack *stack, void (*entry)(void)) {
  char *start = spare_stacks.count ? VECTOR_POP(&spare_stacks) : map_stack();
  if (!start) return false;
  note_stack_in_use();
  *stack = (Stack){.start = start,
                   .end = start + FIBER_STACK_SIZE,
                   .pointer = machine_prepare_stack(start + FIBER_STACK_SIZE, entry),
                   .epoch = heap_epoch,
                   .is_mapped = true};
  return true;
}

void stack_destroy(Stack *stack) {
  if (!stack->is_mapped) return;
#ifdef __SANITIZE_ADDRESS__
  __asan_unpoison_memory_region(stack->pointer, (size_t)(stack->end - (char *)stack->pointer));
#endif
#ifdef __SANITIZE_THREAD__
  if (stack->sanitizer_fiber) __tsan_destroy_fiber(stack->sanitizer_fiber);
#endif
  stacks_in_use--;
  if (spare_stacks.count < (reserve_is_kept() ? MOST_SPARE_STACKS_UNDER_A_LIMIT : MOST_SPARE_STACKS))
    VECTOR_PUSH(&spare_stacks, stack->start);
  else
    munmap(stack->start - GUARD_SIZE, GUARD_SIZE + FIBER_STACK_SIZE);
  *stack = (Stack){0};
}

void stack_did_start(void) {
#ifdef __SANITIZE_ADDRESS__
  __sanitizer_finish_switch_fiber(NULL, NULL, NULL);
#endif
}

static Stack *park_running(void) {
  running->top = vm.top;
  running->epoch = heap_epoch;
  return running;
}

static void make_running(Stack *stack) {
  if (stack->epoch != heap_epoch) heap_resume_stack(stack->pointer, stack->end);
  running = stack;
  vm.top = stack->top;
  use_limit_of(stack);
}

void stack_adopt(Stack *stack, void *end) {
  *stack = (Stack){.start = (char *)end - (THREAD_STACK_SIZE - THREAD_OVERHEAD), .end = end, .epoch = heap_epoch};
  use_signal_stack();
  make_running(stack);
}

NOINLINE static void call_parked(Stack *stack, void (*body)(void *data), void *data) {
  stack->pointer = __builtin_frame_address(0);
  body(data);
  make_running(stack);
}

/* This frame holds the caller's registers, where the collector finds them. */
NOINLINE void stack_park(void (*body)(void *data), void *data) {
  __builtin_unwind_init();
  call_parked(park_running(), body, data);
  __asm__ volatile("" ::: "memory"); /* A tail call would give the frame up. */
}

void stack_unpark(Stack *stack, void (*body)(void *data), void *data) {
  void *pointer = stack->pointer;
  make_running(stack);
  body(data);
  park_running()->pointer = pointer;
}

void stack_switch(Stack *next, UNUSED bool is_last) {
  Stack *parked = park_running();
  make_running(next);
#ifdef __SANITIZE_ADDRESS__
  void *unused_fake_stack;
  __sanitizer_start_switch_fiber(is_last ? NULL : &unused_fake_stack, next->start, (size_t)(next->end - next->start));
#endif
#ifdef __SANITIZE_THREAD__
  parked->sanitizer_fiber = __tsan_get_current_fiber();
  if (!next->sanitizer_fiber) next->sanitizer_fiber = __tsan_create_fiber(0);
  __tsan_switch_to_fiber(next->sanitizer_fiber, 0);
#endif
  machine_switch_stack(&parked->pointer, next->pointer);
  stack_did_start();
}

void stack_trace(const Stack *stack) {
  if (stack == running || !stack->start) return;
  heap_mark_conservatively(stack->pointer, stack->end);
  jit_mark_stack(stack->pointer, stack->end);
}

const Stack *stack_running(void) { return running; }
const void *embedder_stack_end(void) { return running->end; }
void embedder_trace_roots(void) { jit_mark_stack(__builtin_frame_address(0), running->end); }
