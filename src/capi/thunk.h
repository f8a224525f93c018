/* Thunks give each of an extension's methods a function of its own.
 *
 * The VM and compiled code call a row's `fn` with no word of which row it is. A thunk adds its row as a last argument
 * and jumps to the row's `entry`, so an extension's method is an ordinary row to every tier. */
#ifndef CAPI_THUNK_H
#define CAPI_THUNK_H
#include "object/method.h"

typedef struct ExtensionRow ExtensionRow;
typedef Value (*ExtensionEntry)(Value self, Args args, Block block, const ExtensionRow *row);

struct ExtensionRow {
  MethodDef definition;
  ExtensionEntry entry;
  void (*function)(void);
};

enum { THUNK_SIZE = 16 };

/* Each processor has a folder that defines this. The row is above the code, by less than a megabyte. */
void thunk_write(uint8_t code[THUNK_SIZE], const ExtensionRow *row);
#endif
