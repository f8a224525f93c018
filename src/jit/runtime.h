/* What compiled code calls and reads, beyond the VM's own functions. */
#ifndef JIT_RUNTIME_H
#define JIT_RUNTIME_H
#include "jit/ir.h"
#include "vm/feedback.h"
#include "vm/global.h"

/* The four bytes at the first are the class and the type; those at the second, the type and the shape. */
enum { HEADER_CLASS_OFFSET = 1, HEADER_TYPE_OFFSET = 4 };

/* The parameters that do not fit in registers. The callee reads them before it does anything else. */
extern Value jit_extra_parameters[MOST_PARAMETERS];

/* Called quietly, where there is no way to raise: they end the process if the heap is exhausted. */
void *runtime_allocate(size_t size);
Value runtime_box(uint64_t bits);

/* Instructions done as the interpreter does them, feedback included. */
Value runtime_operator(Routine *routine, uint32_t pc, Value a, Value b, Value c, Value self);
Value runtime_send(Routine *routine, uint32_t index, const Value *operands, Value self);
Value runtime_yield(Routine *routine, uint32_t index, const Value *operands);
Value runtime_get_variable(VariableSite *site, Value object, Symbol name);
Value runtime_set_variable(VariableSite *site, Value object, Symbol name, Value value);
Value runtime_get_global(Global *global);

/* Where jit_interpreter_stub goes. `passed` is indexed by PASSED_ROUTINE and the rest. */
Value runtime_interpret(const Value *passed);
#endif
