/* From names to addresses and back.
 *
 * The C library's resolver cannot be interrupted, so a query that may ask the network runs on another native
 * thread, which sends the answer to a socket as one message. The two share nothing else: a caller waits as for any IO,
 * with a timeout, a scheduler or several queries at once, and gives up by closing it.
 *
 * An answer is an int, which is 0 or an EAI code, and errno. Then come two NUL-terminated names, or for each address
 * its family, type, protocol and size, the address in ADDRESS_ROOM bytes, and a NUL-terminated canonical name. */
#include <errno.h>
#include <netdb.h>
#include <pthread.h>
#include <signal.h>
#include <unistd.h>

#include "socket.h"
#include "vm/bell.h"

enum { ADDRESS_ROOM = sizeof(struct sockaddr_in6), LARGEST_ANSWER = 1 << 14, IDLE_NANOSECONDS = 500 * 1000 * 1000 };

typedef struct Query {
  struct Query *next;
  bool is_reverse, has_host, has_service;
  char host[NI_MAXHOST], service[NI_MAXSERV];
  struct addrinfo hints;
  Address address;
  int reply_to;
} Query;

typedef struct {
  size_t size;
  char bytes[LARGEST_ANSWER];
} Answer;

static void append(Answer *answer, const void *bytes, size_t size) {
  memcpy(answer->bytes + answer->size, bytes, size);
  answer->size += size;
}

static void append_text(Answer *answer, const char *text) { append(answer, text, strlen(text) + 1); }

static void begin_answer(Answer *answer, int code) {
  answer->size = 0;
  append(answer, (int[]){code, errno}, 2 * sizeof(int));
}

static void append_address(Answer *answer, const struct addrinfo *found) {
  int numbers[] = {found->ai_family, found->ai_socktype, found->ai_protocol, (int)found->ai_addrlen};
  const char *name = found->ai_canonname ? found->ai_canonname : "";
  char address[ADDRESS_ROOM] = {0};
  if (found->ai_addrlen > ADDRESS_ROOM || answer->size + sizeof numbers + ADDRESS_ROOM + strlen(name) >= LARGEST_ANSWER)
    return;
  memcpy(address, found->ai_addr, found->ai_addrlen);
  append(answer, numbers, sizeof numbers);
  append(answer, address, sizeof address);
  append_text(answer, name);
}

static void find_addresses(const Query *query, Answer *answer) {
  struct addrinfo *all;
  int code = getaddrinfo(query->has_host ? query->host : NULL, query->has_service ? query->service : NULL,
                         &query->hints, &all);
  begin_answer(answer, code);
  if (code) return;
  for (const struct addrinfo *found = all; found; found = found->ai_next) append_address(answer, found);
  freeaddrinfo(all);
}

static void find_names(Query *query, Answer *answer) {
  begin_answer(answer, getnameinfo(&query->address.generic, query->address.size, query->host, sizeof query->host,
                                   query->service, sizeof query->service, query->hints.ai_flags));
  append_text(answer, query->host);
  append_text(answer, query->service);
}

/* A thread that has answered waits a little for another query, since starting one costs as much as a local answer. */
typedef struct {
  pthread_mutex_t guard;
  pthread_cond_t has_work;
  Query *waiting;
  int idle_count; /* Less those that a waiting query will wake. */
} Pool;

#define EMPTY_POOL \
  { PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER, NULL, 0 }
static Pool pool = EMPTY_POOL;

/* A child forked in the middle of a query would inherit the C library's locks, held for ever. */
static pthread_rwlock_t resolving = PTHREAD_RWLOCK_INITIALIZER;
static void await_queries(void) { pthread_rwlock_wrlock(&resolving); }
static void allow_queries(void) { pthread_rwlock_unlock(&resolving); }

static void forget_queries(void) {
  resolving = (pthread_rwlock_t)PTHREAD_RWLOCK_INITIALIZER;
  pool = (Pool)EMPTY_POOL;
}

static void answer_query(Query *query, Answer *answer) {
  pthread_rwlock_rdlock(&resolving);
  if (query->is_reverse)
    find_names(query, answer);
  else
    find_addresses(query, answer);
  allow_queries();
}

/* NULL if none comes. */
static Query *next_query(void) {
  struct timespec end = deadline_timespec(clock_nanoseconds() + IDLE_NANOSECONDS);
  pthread_mutex_lock(&pool.guard);
  pool.idle_count++;
  while (!pool.waiting && !pthread_cond_clockwait(&pool.has_work, &pool.guard, CLOCK_MONOTONIC, &end)) continue;
  Query *query = pool.waiting;
  if (query)
    pool.waiting = query->next;
  else
    pool.idle_count--;
  pthread_mutex_unlock(&pool.guard);
  return query;
}

static bool give_to_idle_thread(Query *query) {
  pthread_mutex_lock(&pool.guard);
  bool has_one = pool.idle_count > 0;
  if (has_one) {
    pool.idle_count--;
    query->next = pool.waiting;
    pool.waiting = query;
  }
  pthread_mutex_unlock(&pool.guard);
  if (has_one) pthread_cond_signal(&pool.has_work);
  return has_one;
}

static void *run_queries(void *first) {
  for (Query *query = first; query; query = next_query()) {
    Answer answer;
    answer_query(query, &answer);
    send(query->reply_to, answer.bytes, answer.size, MSG_NOSIGNAL);
    close(query->reply_to);
    memory_free(query);
  }
  return NULL;
}

static int start_thread(Query *query) {
  pthread_attr_t attributes;
  sigset_t all_signals;
  sigfillset(&all_signals);
  pthread_attr_init(&attributes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  pthread_attr_setsigmask_np(&attributes, &all_signals);
  int error = pthread_create(&(pthread_t){0}, &attributes, run_queries, query);
  pthread_attr_destroy(&attributes);
  return error;
}

/* The IO that the answer will come to. */
static Value start_query(Query *query) {
  IO *io = (IO *)io_allocate(io_classes.io);
  int ends[2];
  for (int attempts = 0; socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends) < 0;)
    if (!descriptor_worth_retrying(&attempts)) raise_errno(errno, "socketpair(2)");
  io_attach_socket(io, ends[0]);
  query->reply_to = ends[1];
  Query *own = memory_copy(query, sizeof *query);
  int error = give_to_idle_thread(own) ? 0 : start_thread(own);
  if (!error) return (Value)io;
  close(ends[1]);
  memory_free(own);
  io_close((Value)io);
  raise_errno(error, "pthread_create");
}

/* The answer if the query `is_local`, or else an IO. */
static Value ask(Query *query, bool is_local) {
  if (!is_local) return start_query(query);
  Answer answer;
  answer_query(query, &answer);
  return string_new(answer.bytes, (int64_t)answer.size, ENCODING_BINARY);
}

static bool copy_name(Value name, char *copy, size_t room, const char *kind) {
  if (value_is_nil(name)) return false;
  const char *text = value_to_c_text(name);
  size_t size = strlen(text);
  if (size >= room) raise_error(classes.argument_error, "%s too long (%zu)", kind, size);
  memcpy(copy, text, size + 1);
  return true;
}

/* (host, service, family, type, protocol, flags) */
static Value sockets_ask_for_addresses(UNUSED Value self, Args args, UNUSED Block block) {
  Query query = {.hints = {.ai_family = value_to_int32(args.values[2]),
                           .ai_socktype = value_to_int32(args.values[3]),
                           .ai_protocol = value_to_int32(args.values[4]),
                           .ai_flags = value_to_int32(args.values[5])}};
  query.has_host = copy_name(args.values[0], query.host, sizeof query.host, "hostname");
  query.has_service = copy_name(args.values[1], query.service, sizeof query.service, "service name");
  return ask(&query, !query.has_host || query.hints.ai_flags & AI_NUMERICHOST);
}

static Value sockets_ask_for_names(UNUSED Value self, Value address, Value flags) {
  Query query = {.is_reverse = true, .address = address_from(address), .hints.ai_flags = value_to_int32(flags)};
  return ask(&query, query.hints.ai_flags & NI_NUMERICHOST);
}

static Value sockets_failure_text(UNUSED Value self, Value code) {
  return string_from_text(gai_strerror(value_to_int32(code)));
}

static const MethodDef functions[] = {
    {"ask_for_addresses", .fn = sockets_ask_for_addresses, .min = 6, .max = 6},
    {"ask_for_names", .fn2 = sockets_ask_for_names},
    {"failure_text", .fn1 = sockets_failure_text},
    {0},
};

void resolver_init(Class *module) {
  pthread_atfork(await_queries, allow_queries, forget_queries);
  define_singleton_methods(module, functions);
  define_constant(module, "ADDRESS_ROOM", value_from_int(ADDRESS_ROOM));
  define_constant(module, "LARGEST_ANSWER", value_from_int(LARGEST_ANSWER));
}
