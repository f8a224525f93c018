/* The range of addresses that blocks are cut from, and the memory behind it. Private to the collector.
 *
 * Usually the whole range is mapped at once, and costs nothing until it is touched. Where address space is limited,
 * that would either fail or leave none for anything else, so each block is mapped when it is needed and unmapped when
 * it is released. Nothing else comes to lie between them, because the range is far from where mmap looks for room. */
#ifndef GC_REGION_H
#define GC_REGION_H
#include "gc/blocks.h"

void region_init(void);
/* Unmaps what has never been used, and maps block by block from now on. */
void region_go_piecemeal(void);
/* A block that has never been used; NULL if there is no memory for it. */
HeapBlock *region_extend(void);
/* Gives a block's memory to the system, and takes it again. */
void region_release(const HeapBlock *block);
bool region_retake(const HeapBlock *block);
#endif
