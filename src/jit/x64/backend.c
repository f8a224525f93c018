/* The native back end's row, and its side of leaving frames. thunks.S has the rest of that. */
#include "jit/backend.h"

#include "jit/deopt.h"
#include "jit/job.h"
#include "jit/x64/emitter.h"
#include "jit/x64/pages.h"

Value x64_enter(Routine *routine, Value self, const Value *parameters, Block block, Env *parent, Value context);
NORETURN void x64_return_into(char *stack_pointer, Value value);
NORETURN void x64_throw_into(char *stack_pointer, Value thrown);

/* What an exit finds below its frame. */
typedef struct {
  uint64_t registers[REGISTER_COUNT];
  uint8_t *return_address;
} SavedRegisters;

/* The frame is dropped, and returns `value` from `stack_pointer`, where its return address is. */
typedef struct {
  Value value;
  char *stack_pointer;
} Departure;

/* After a call, the return address is that of the patch. */
Departure x64_deoptimize(SavedRegisters *saved, ResumeMode mode) {
  char *stack_pointer = (char *)(saved + 1);
  if (mode == RESUME_AFTER) saved->return_address -= PATCH_SIZE;
  char *end = stack_pointer + site_at(saved->return_address)->unit->frame_size;
  return (Departure){deoptimize(stack_pointer, saved->registers, mode), end};
}

static NORETURN void return_from(char *stack_pointer, Value value) {
  x64_return_into(frame_caller(stack_pointer, site_at(frame_site_address(stack_pointer))->unit), value);
}

static void emit(Job *job) { job->code = target_emit(&job->graph); }

static bool install(const Job *job) {
  if (!pages_claim(job->unit) || !pages_open(job->unit)) return false;
  target_install(&job->code, job->unit->code);
  return true;
}

static void invalidate(const Unit *unit) {
  if (!unit->sites.count) return;
  if (!pages_open(unit)) panic("stale code cannot be made writable");
  VECTOR_EACH (site, &unit->sites)
    if (site->is_call) target_patch_return(unit->code + site->return_offset);
  pages_seal();
}

static uint32_t frame_size_at(const Unit *unit, const uint8_t *address) {
  enum { RET = 0xc3 };
  return address == unit->code || *address == RET ? 0 : unit->frame_size;
}

const Backend *const native_backend = &(const Backend){
    .machine = {.register_names = {"rax",  "rcx",  "rdx",   "rbx",   "rsp",   "rbp",   "rsi",   "rdi",
                                   "r8",   "r9",   "r10",   "r11",   "r12",   "r13",   "r14",   "r15",
                                   "xmm0", "xmm1", "xmm2",  "xmm3",  "xmm4",  "xmm5",  "xmm6",  "xmm7",
                                   "xmm8", "xmm9", "xmm10", "xmm11", "xmm12", "xmm13", "xmm14", "xmm15"},
                .allocatable = ~(1U << RSP | 1U << SCRATCH | 1U << OTHER_SCRATCH | 1U << DOUBLE_SCRATCH),
                .scratch = SCRATCH,
                .result = RAX,
                .double_result = XMM0,
                .c_arguments = {RDI, RSI, RDX, RCX, R8, R9},
                .passed = {RAX, RDI, RBX, R12, R13, RSI, RDX, R8, R9, R10}},
    .most_jobs = 32,
    .most_waiting_nodes = 10000,
    .is_quick = true,
    .start = pages_start,
    .emit = emit,
    .aim_counters = target_aim_counters,
    .frame_size_at = frame_size_at,
    .most_pushed_words = 3,
    .install = install,
    .seal = pages_seal,
    .invalidate = invalidate,
    .release = pages_release,
    .enter = x64_enter,
    .return_into = x64_return_into,
    .return_from = return_from,
    .throw_into = x64_throw_into,
};
