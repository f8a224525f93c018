/* The JIT's statistics: rows of the registry in base/counters.h that count whether or not a flag is given.
 *
 * Most count events, and have a fourth column: the event's sentence in the log. `{name}` stands for its next text
 * and `{#name}` for its next number, and those are also its fields in JSON. */
#ifndef BASE_JIT_COUNTERS_H
#define BASE_JIT_COUNTERS_H

// clang-format off
#define JIT_UNIT_EVENTS(X) \
  X(COMPILED, "jit.compiled.entry", "methods and blocks compiled", \
    "compiled, {#bytes} bytes in {#microseconds} us") \
  X(COMPILED_LOOP, "jit.compiled.loop", "running loops compiled", \
    "compiled from the loop at line {#loop_line}, {#bytes} bytes in {#microseconds} us") \
  X(NOT_COMPILED, "jit.not_compiled", "compilations given up", "not compiled: {reason}") \
  X(DROPPED, "jit.dropped", "units that exited too often", "dropped after {#exits} exits, to be compiled again") \
  X(INVALIDATED, "jit.invalidated", "units whose assumptions broke", "invalidated: {cause}") \
  X(UNLOADED, "jit.unloaded", "cold units that made way for others", "unloaded: it is cold, and the code cache is full") \
  X(SPECIALIZED, "jit.specialized", "copies of a method for one class of self", "copied for self of class {class}")

/* Those from POLL on teach nothing, and do not count against the code. */
#define JIT_EXITS(X) \
  X(EXIT_NEVER_RAN, "jit.exit.never_ran", "exits to code that had never run", "exit {#times}: this code had never run") \
  X(EXIT_TYPE, "jit.exit.type", "exits for a value's type", "exit {#times}: a value is of a new type") \
  X(EXIT_CLASS, "jit.exit.class", "exits for a receiver's class", "exit {#times}: an object is of a new class") \
  X(EXIT_SHAPE, "jit.exit.shape", "exits for an object's shape", "exit {#times}: an object has a new shape") \
  X(EXIT_FROZEN, "jit.exit.frozen", "exits for a frozen or shared object", "exit {#times}: an object is frozen or shared") \
  X(EXIT_RANGE, "jit.exit.range", "exits for an index or operand", "exit {#times}: an index or operand is out of range") \
  X(EXIT_OVERFLOW, "jit.exit.overflow", "exits for an integer's overflow", "exit {#times}: an integer overflowed") \
  X(EXIT_VALUE, "jit.exit.value", "exits for a block, name or other value", "exit {#times}: a value is not the usual one") \
  X(EXIT_HOISTED, "jit.exit.hoisted", "exits for a guard moved before a loop", "exit {#times}: a guess made before this loop failed") \
    X(EXIT_JUMP, "jit.exit.jump", "exits for a jump through an ensure clause", "exit {#times}: a jump has to run an ensure clause") \
  X(EXIT_HANDLER, "jit.exit.handler", "exits to a handler that had never run", "exit {#times}: this handler had never run") \
  X(EXIT_POLL, "jit.exit.poll", "exits for a signal, a thread or a full stack", "exit {#times}: a signal, another thread or a full stack") \
  X(EXIT_OUTER_LOOP, "jit.exit.outer_loop", "exits at the end of an outer loop's turn", "exit {#times}: to be entered by the outer loop") \
  X(EXIT_UNWINDS, "jit.exit.unwinds", "exits for a jump between frames", "exit {#times}: a jump to or from another unit")

#define JIT_DECISIONS(X) \
  X(INLINED_METHOD, "jit.inlined.method", "methods inlined", "inlined {callee} for {class}, size {#size}") \
  X(INLINED_BLOCK, "jit.inlined.block", "blocks inlined", "inlined {callee}, size {#size}") \
  X(INLINED_ACCESSOR, "jit.inlined.accessor", "accessors inlined", "inlined the accessor {callee} for {class}") \
  X(INLINED_PRIMITIVE, "jit.inlined.primitive", "C methods replaced by IR", "inlined the primitive {callee} for {class}") \
  X(INLINED_NEW, "jit.inlined.new", "calls of new inlined", "inlined new for {class}") \
  X(REFUSED_NATIVE, "jit.refused.native", "direct calls of C methods", "calls {callee} for {class}: it is written in C") \
  X(REFUSED_FEW_SENDS, "jit.refused.few_sends", "refusals for too few sends", \
    "refused {callee} for {class}: too few sends, {#sends} of {#total}") \
  X(REFUSED_SIZE, "jit.refused.size", "refusals for the callee's size", \
    "refused {callee} for {class} ({#sends} sends): too large, {#size} > {#limit}") \
  X(REFUSED_BUDGET, "jit.refused.budget", "refusals for the unit's budget", \
    "refused {callee} for {class} ({#sends} sends): over budget, {#used} + {#size} > {#limit}") \
  X(REFUSED_COMPLEX, "jit.refused.complex", "refusals for any other reason", \
    "refused {callee} for {class} ({#sends} sends): too complex, {what}") \
  X(REFUSED_MEGAMORPHIC, "jit.refused.megamorphic", "sites that fall back on the lookup cache", \
    "refused {callee} for other {what}: megamorphic, more than {#limit}") \
  X(REFUSED_BLOCK, "jit.refused.block", "calls of a block that is not known", "refused the block: {reason}") \
  X(NEVER_RAN, "jit.never_ran", "exits in place of code that had never run", "left out: it has never run") \
  X(VARIABLE_SLOT, "jit.variable.slot", "instance variables found by shape", "{variable} is in slot {#slot}") \
  X(VARIABLE_RAW, "jit.variable.raw", "those that are raw doubles", "{variable} is a raw double in slot {#slot}") \
  X(VARIABLE_ABSENT, "jit.variable.absent", "those known not to be set", "{variable} is not set") \
  X(VARIABLE_SLOW, "jit.variable.slow", "those with a slow path", "{variable} takes the slow path: {reason}") \
  X(DIRECT_TEST, "jit.direct_test", "kind_of?, === and respond_to? made direct", "{test} is direct: {how}") \
  X(HANDLER_COMPILED, "jit.handler", "rescue and ensure clauses compiled", "compiled the {clause} clause") \
  X(GUARD_DROPPED, "jit.guard.dropped", "guards dropped as redundant", "dropped a redundant {guard} guard") \
  X(GUARD_HOISTED, "jit.guard.hoisted", "guards moved out of loops", "moved a {guard} guard out of the loop") \
  X(LOAD_DROPPED, "jit.load.dropped", "loads dropped as redundant", "dropped a redundant load") \
  X(LOAD_HOISTED, "jit.load.hoisted", "loads moved out of loops", "moved a load out of a loop") \
  X(BARRIER_DROPPED, "jit.barrier.dropped", "write barriers dropped", "dropped a redundant write barrier") \
  X(BARRIER_HOISTED, "jit.barrier.hoisted", "write barriers moved out of loops", "moved a write barrier out of a loop") \
  X(DIVISION_REDUCED, "jit.division", "divisions done by multiplying", "divides by {#divisor} with a multiplication") \
    X(KEY_HASHED, "jit.key", "String keys hashed in advance", "hashed the key {key} in advance") \
  X(ALLOCATION_REMOVED, "jit.allocation.removed", "allocations removed", "removed the allocation of {what}") \
  X(ENV_KEPT, "jit.environment.kept", "frames whose locals stay in the heap", "keeps its locals in the heap: {reason}")

#define JIT_TOTALS(X) \
  X(BUILD_NANOSECONDS, "jit.time.build", "nanoseconds of building and installing, which the program waits for", NULL) \
  X(GENERATE_NANOSECONDS, "jit.time.generate", "nanoseconds of optimising and emitting, on the worker thread", NULL) \
  X(CODE_BYTES, "jit.bytes.code", "bytes of machine code installed", NULL) \
  X(TABLE_BYTES, "jit.bytes.tables", "bytes of the tables beside it", NULL) \
  X(FREED_BYTES, "jit.bytes.freed", "bytes of both that have been freed", NULL)
// clang-format on

#define JIT_COUNTERS(X) JIT_UNIT_EVENTS(X) JIT_EXITS(X) JIT_DECISIONS(X) JIT_TOTALS(X)
#endif
