/* A Command is what `spawn` and its kin were asked to run, with every argument checked and converted. */
#ifndef CORE_PROCESS_COMMAND_H
#define CORE_PROCESS_COMMAND_H
#include "core/core.h"

enum { SAME_GROUP = -1 };

typedef struct {
  Value program; /* A name to look for in `search_path`, or a path. */
  Value search_path;
  Value arguments;   /* Strings, the program's own name first. */
  Value environment; /* "NAME=value" Strings, or nil to inherit it. */
  Value directory;   /* Or nil. */
  /* From the child's descriptor to what it becomes: one of the parent's, nil for closed, [path, flags, permissions]
   * for a file to open, or [descriptor] for another of the child's. Descriptors that share a file share the Array. */
  Value redirections;
  Value limits;                /* [resource, soft, hard] for each, as Integers. */
  Value umask, user, group_id; /* Fixnums, or nil. */
  const char *terminal;        /* Unless NULL, the child leads a new session, with this as its controlling terminal. */
  int group;
  bool closes_others;
  bool starts_bare; /* `unsetenv_others: true` */
  bool raises;      /* `exception: true` */
} Command;

/* From ([environment], command line or program and arguments, [options]). */
Command command_parse(Args args);
/* In spawn.c. Returns the child's id. */
Value command_start(Command *command);
#endif
