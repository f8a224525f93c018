/* The units that have code, by its address. */
#ifndef JIT_CODE_SPACE_H
#define JIT_CODE_SPACE_H
#include "jit/unit.h"

/* The most that --jit-mem-size can give. */
enum { CODE_SPACE_SIZE = 256 * 1024 * 1024 };

void code_space_add(Unit *unit);
void code_space_remove(const Unit *unit);
/* NULL if the address is in none. */
Unit *code_space_find(const void *address);
void code_space_each(void (*visit)(Unit *unit));

uint32_t code_space_count(void);
/* How many units start at or below `address`. */
uint32_t code_space_count_up_to(const uint8_t *address);
Unit *code_space_unit(uint32_t index);
#endif
