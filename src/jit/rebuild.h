/* Reading a compiled frame's values through their description, and making the interpreter's frames from them. */
#ifndef JIT_REBUILD_H
#define JIT_REBUILD_H
#include "jit/sites.h"
#include "vm/interpreter.h"

typedef struct {
  const Unit *unit;
  const Site *site;
  const char *stack_pointer;
  const uint64_t *registers; /* NULL at a call, where everything is in the frame. */
  Env **envs;                /* By depth, those made for virtual ones. NULL unless the frames are being rebuilt. */
  Value *cells;              /* Likewise, by number. */
} Reader;

static inline bool source_is_virtual(Source source) { return source.kind >= SOURCE_VIRTUAL_ENV; }
/* Outside rebuild_frames, what is virtual reads as false. */
Value rebuild_value(const Reader *reader, Source source);
/* Everything but the registers, which `described` is left at. Returns whether none of it is virtual. */
bool rebuild_header(const Reader *reader, DescribedFrame *described, Frame *frame);
Resumption *rebuild_frames(Reader reader);
#endif
