/* The users and groups that a process acts as: Process's own methods, Process::Sys, Process::UID and Process::GID. */
#include <errno.h>
#include <grp.h>
#include <limits.h>
#include <pwd.h>
#include <unistd.h>

#include "core/io/io.h"
#include "core/process/process.h"
#include "vm/unwind.h"

#define UNCHANGED ((uint32_t)-1)

static int64_t most_groups = NGROUPS_MAX;

uint32_t id_from_number(Value number) {
  int64_t id = value_to_index(number);
  if (id < INT32_MIN || id > UINT32_MAX)
    raise_error(classes.range_error, "integer %lld too %s to convert to 'unsigned int'", (long long)id,
                id < 0 ? "small" : "big");
  return (uint32_t)id;
}

uint32_t user_id_from(Value user) {
  if (!value_is_string(user)) return id_from_number(user);
  const struct passwd *entry = getpwnam(value_to_c_text(user));
  if (!entry) raise_error(classes.argument_error, "can't find user for %s", string_bytes(user));
  return entry->pw_uid;
}

uint32_t group_id_from(Value group) {
  if (!value_is_string(group)) return id_from_number(group);
  const struct group *entry = getgrnam(value_to_c_text(group));
  if (!entry) raise_error(classes.argument_error, "can't find group for %s", string_bytes(group));
  return entry->gr_gid;
}

/* Users and groups have the same operations. */
typedef struct {
  uint32_t (*from)(Value name_or_id);
  int (*get)(uint32_t *real, uint32_t *effective, uint32_t *saved);
  int (*set)(uint32_t real, uint32_t effective, uint32_t saved);
  int (*set_pair)(uint32_t real, uint32_t effective);
  int (*set_all)(uint32_t id);
} IdKind;

static const IdKind users = {user_id_from, getresuid, setresuid, setreuid, setuid};
static const IdKind groups = {group_id_from, getresgid, setresgid, setregid, setgid};

typedef struct {
  const IdKind *kind;
  uint32_t real, effective, saved;
} Ids;

static Ids current_ids(const IdKind *kind) {
  Ids ids = {.kind = kind};
  kind->get(&ids.real, &ids.effective, &ids.saved);
  return ids;
}

static void set_ids(const IdKind *kind, uint32_t real, uint32_t effective, uint32_t saved) {
  check_system_call(kind->set(real, effective, saved), NULL);
}

static Value real_id(const IdKind *kind, UNUSED Args args, UNUSED Block block) {
  return value_from_int(current_ids(kind).real);
}

static Value effective_id(const IdKind *kind, UNUSED Args args, UNUSED Block block) {
  return value_from_int(current_ids(kind).effective);
}

static Value id_by_name(const IdKind *kind, Args args, UNUSED Block block) {
  return value_from_int(kind->from(args.values[0]));
}

static Value set_real(const IdKind *kind, Args args, UNUSED Block block) {
  set_ids(kind, kind->from(args.values[0]), UNCHANGED, UNCHANGED);
  return VALUE_NIL;
}

static Value set_effective(const IdKind *kind, Args args, UNUSED Block block) {
  set_ids(kind, UNCHANGED, kind->from(args.values[0]), UNCHANGED);
  return VALUE_NIL;
}

static Value set_all(const IdKind *kind, Args args, UNUSED Block block) {
  check_system_call(kind->set_all(kind->from(args.values[0])), NULL);
  return VALUE_NIL;
}

static Value set_pair(const IdKind *kind, Args args, UNUSED Block block) {
  uint32_t real = kind->from(args.values[0]);
  check_system_call(kind->set_pair(real, kind->from(args.values[1])), NULL);
  return VALUE_NIL;
}

static Value set_each(const IdKind *kind, Args args, UNUSED Block block) {
  uint32_t real = kind->from(args.values[0]), effective = kind->from(args.values[1]);
  set_ids(kind, real, effective, kind->from(args.values[2]));
  return VALUE_NIL;
}

static Value change_privilege(const IdKind *kind, Args args, UNUSED Block block) {
  uint32_t id = kind->from(args.values[0]);
  set_ids(kind, id, id, id);
  return args.values[0];
}

static Value grant_privilege(const IdKind *kind, Args args, UNUSED Block block) {
  uint32_t id = kind->from(args.values[0]);
  set_ids(kind, UNCHANGED, id, id == current_ids(kind).real ? UNCHANGED : id);
  return args.values[0];
}

static Value exchange(const IdKind *kind, UNUSED Args args, UNUSED Block block) {
  Ids ids = current_ids(kind);
  set_ids(kind, ids.effective, ids.real, ids.real);
  return value_from_int(ids.real);
}

typedef struct {
  Ids before;
  Block block;
} Switch;

static Value run_switched(void *data) { return yield0(((Switch *)data)->block); }

static void switch_back(void *data) {
  const Ids *before = &((Switch *)data)->before;
  set_ids(before->kind, UNCHANGED, before->effective, UNCHANGED);
}

/* Goes between the real id and the saved one. */
static Value switch_id(const IdKind *kind, UNUSED Args args, Block block) {
  Ids ids = current_ids(kind);
  if (ids.real == ids.effective && ids.effective == ids.saved) raise_errno(EPERM, NULL);
  set_ids(kind, UNCHANGED, ids.effective == ids.real ? ids.saved : ids.real, UNCHANGED);
  return block_is_given(block) ? ensure(run_switched, switch_back, &(Switch){ids, block})
                               : value_from_int(ids.effective);
}

#define FOR_BOTH_KINDS(operation)                                                                                      \
  static Value users_##operation(UNUSED Value self, Args args, Block block) { return operation(&users, args, block); } \
  static Value groups_##operation(UNUSED Value self, Args args, Block block) { return operation(&groups, args, block); }

FOR_BOTH_KINDS(real_id)
FOR_BOTH_KINDS(effective_id)
FOR_BOTH_KINDS(id_by_name)
FOR_BOTH_KINDS(set_real)
FOR_BOTH_KINDS(set_effective)
FOR_BOTH_KINDS(set_all)
FOR_BOTH_KINDS(set_pair)
FOR_BOTH_KINDS(set_each)
FOR_BOTH_KINDS(change_privilege)
FOR_BOTH_KINDS(grant_privilege)
FOR_BOTH_KINDS(exchange)
FOR_BOTH_KINDS(switch_id)

static Value is_available(UNUSED Value self) { return VALUE_TRUE; }

static Value process_groups(UNUSED Value self) {
  int count = (int)check_system_call(getgroups(0, NULL), "getgroups");
  gid_t *ids = heap_allocate(SPACE_BYTES, (count + 1) * sizeof *ids);
  count = (int)check_system_call(getgroups(count, ids), "getgroups");
  Value list = array_new();
  for (int i = 0; i < count; i++) array_push(list, value_from_int(ids[i]));
  return list;
}

static Value process_set_groups(Value self, Value list) {
  if (!value_is_array(list))
    raise_error(classes.type_error, "wrong argument type %s (expected Array)", class_text(list));
  int64_t count = array_size(list);
  if (count > most_groups) raise_error(classes.argument_error, "too many groups, %d max", (int)most_groups);
  gid_t *ids = heap_allocate(SPACE_BYTES, (count + 1) * sizeof *ids);
  for (int64_t i = 0; i < count; i++) ids[i] = group_id_from(array_at(list, i));
  check_system_call(setgroups(count, ids), "setgroups");
  return process_groups(self);
}

static Value process_initgroups(Value self, Value user, Value group) {
  const char *name = value_to_c_text(user);
  check_system_call(initgroups(name, group_id_from(group)), NULL);
  return process_groups(self);
}

static Value process_maxgroups(UNUSED Value self) { return value_from_int(most_groups); }

static Value process_set_maxgroups(Value self, Value count) {
  int wanted = value_to_int32(count);
  if (wanted <= 0) raise_error(classes.argument_error, "maxgroups %d should be positive", wanted);
  most_groups = min_int(wanted, NGROUPS_MAX);
  return process_maxgroups(self);
}

#define ROW(name, function, arity) \
  { name, .fn = function, .min = arity, .max = arity }

// clang-format off
#define PROCESS_ROWS(kind, letter) \
  ROW(letter "id", kind##_real_id, 0), ROW("e" letter "id", kind##_effective_id, 0), \
  ROW(letter "id=", kind##_set_real, 1), ROW("e" letter "id=", kind##_set_effective, 1)

#define SYS_ROWS(kind, letter) \
  ROW("get" letter "id", kind##_real_id, 0), ROW("gete" letter "id", kind##_effective_id, 0), \
  ROW("set" letter "id", kind##_set_all, 1), ROW("sete" letter "id", kind##_set_effective, 1), \
  ROW("setre" letter "id", kind##_set_pair, 2), ROW("setres" letter "id", kind##_set_each, 3)

#define ID_ROWS(kind) \
  ROW("rid", kind##_real_id, 0), ROW("eid", kind##_effective_id, 0), ROW("from_name", kind##_id_by_name, 1), \
  ROW("change_privilege", kind##_change_privilege, 1), ROW("grant_privilege", kind##_grant_privilege, 1), \
  ROW("eid=", kind##_grant_privilege, 1), ROW("re_exchange", kind##_exchange, 0), ROW("switch", kind##_switch_id, 0), \
  {"re_exchangeable?", .fn0 = is_available}, {"sid_available?", .fn0 = is_available}
// clang-format on

static const MethodDef process_functions[] = {
    PROCESS_ROWS(users, "u"),
    PROCESS_ROWS(groups, "g"),
    {"groups", .fn0 = process_groups},
    {"groups=", .fn1 = process_set_groups},
    {"initgroups", .fn2 = process_initgroups},
    {"maxgroups", .fn0 = process_maxgroups},
    {"maxgroups=", .fn1 = process_set_maxgroups},
    {0},
};

static const MethodDef sys_functions[] = {SYS_ROWS(users, "u"), SYS_ROWS(groups, "g"), {0}};
static const MethodDef user_functions[] = {ID_ROWS(users), {0}};
static const MethodDef group_functions[] = {ID_ROWS(groups), {0}};

void identity_init(void) {
  define_module_functions(process_module, process_functions);
  define_module_functions(define_module(process_module, "Sys"), sys_functions);
  define_module_functions(define_module(process_module, "UID"), user_functions);
  define_module_functions(define_module(process_module, "GID"), group_functions);
}
