/* ThreadGroup. A thread names its group in the hidden variable `group`, so a group keeps no list. */
#include "core/thread/thread.h"

static Value group_is_enclosed(Value self) {
  return value_from_bool(variable_get(self, SYM("enclosed")) == VALUE_TRUE);
}

static Value group_enclose(Value self) {
  variable_set(self, SYM("enclosed"), VALUE_TRUE);
  return self;
}

static Value group_list(Value self) {
  Value all = threads_alive(), members = array_new();
  for (int64_t i = 0; i < array_size(all); i++)
    if (variable_get(array_at(all, i), SYM("group")) == self) array_push(members, array_at(all, i));
  return members;
}

static void check_open(Value group, const char *direction) {
  if (value_is_frozen(group)) raise_error(classes.thread_error, "can't move %s the frozen thread group", direction);
  if (group_is_enclosed(group) == VALUE_TRUE)
    raise_error(classes.thread_error, "can't move %s the enclosed thread group", direction);
}

static Value group_add(Value self, Value thread) {
  value_to_thread(thread);
  check_open(self, "to");
  check_open(variable_get(thread, SYM("group")), "from");
  variable_set(thread, SYM("group"), self);
  return self;
}

static const MethodDef methods[] = {
    {"add", .fn1 = group_add},
    {"list", .fn0 = group_list},
    {"enclose", .fn0 = group_enclose},
    {"enclosed?", .fn0 = group_is_enclosed},
    {0},
};

void thread_group_init(void) {
  Class *class = define_class(classes.object, "ThreadGroup", classes.object);
  Value first = plain_object_allocate(class);
  define_methods(class, methods);
  define_constant(class, "Default", first);
  variable_set((Value)main_thread, SYM("group"), first);
}
