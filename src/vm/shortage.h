/* Running out of memory: how it reaches the program as NoMemoryError. base/reserve.h has the idea. */
#ifndef VM_SHORTAGE_H
#define VM_SHORTAGE_H

void shortages_init(void);
#endif
