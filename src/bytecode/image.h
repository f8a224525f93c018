/* An image: Code as bytes that the same build can read back. The core library's is written while Rutile is built.
 *
 * Reading a Code makes only what defining a method needs. Its instructions and tables stay in the image until it
 * first runs, which most core methods never do. */
#ifndef BYTECODE_IMAGE_H
#define BYTECODE_IMAGE_H
#include "bytecode/code.h"

typedef VECTOR(uint8_t) ImageBytes;

void image_write(ImageBytes *image, Code *code);
/* Moves `cursor` past it. The image must stay where it is. */
Code *image_read(const uint8_t **cursor, Value path);
/* Reads the rest of a Code that has `unread` set. */
void image_complete(Code *code);
#endif
