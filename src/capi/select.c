/* Waiting for descriptors, as select(2) does, while other threads run. */
#include "capi/capi.h"
#include "core/process/process.h"

enum { WORD_BITS = 64 };
enum { READING = POLLIN | POLLHUP | POLLERR, WRITING = POLLOUT | POLLERR };

int rb_thread_wait_fd(int fd) { return blocking_await(fd, POLLIN, NO_DEADLINE) & READING ? POLLIN : 0; }
int rb_thread_fd_writable(int fd) { return blocking_await(fd, POLLOUT, NO_DEADLINE) & WRITING ? POLLOUT : 0; }
void rb_thread_fd_close(int fd) { blocking_note_close(fd); }

/* Never less than an fd_set, which an extension may take it for. */
static size_t bytes_for(int count) { return align_up((size_t)max_int(count, FD_SETSIZE), WORD_BITS) / CHAR_BIT; }
static uint64_t *word_of(const rb_fdset_t *set, int fd) { return (uint64_t *)set->fdset + fd / WORD_BITS; }
static uint64_t bit_of(int fd) { return (uint64_t)1 << fd % WORD_BITS; }

static void make_room(rb_fdset_t *set, int count) {
  if (count <= set->maxfd) return;
  size_t before = bytes_for(set->maxfd), after = bytes_for(count);
  if (after > before) set->fdset = ruby_xrealloc(set->fdset, after);
  memset((char *)set->fdset + before, 0, after - before);
  set->maxfd = count;
}

void rb_fd_init(rb_fdset_t *set) { *set = (rb_fdset_t){0, ruby_xcalloc(1, bytes_for(0))}; }
void rb_fd_zero(rb_fdset_t *set) { memset(set->fdset, 0, bytes_for(set->maxfd)); }
int rb_fd_isset(int fd, const rb_fdset_t *set) { return fd < set->maxfd && *word_of(set, fd) & bit_of(fd); }
void rb_fd_dup(rb_fdset_t *set, const rb_fdset_t *source) { rb_fd_copy(set, source->fdset, source->maxfd); }

void rb_fd_term(rb_fdset_t *set) {
  ruby_xfree(set->fdset);
  *set = (rb_fdset_t){0};
}

void rb_fd_set(int fd, rb_fdset_t *set) {
  make_room(set, fd + 1);
  *word_of(set, fd) |= bit_of(fd);
}

void rb_fd_clr(int fd, rb_fdset_t *set) {
  if (fd < set->maxfd) *word_of(set, fd) &= ~bit_of(fd);
}

void rb_fd_copy(rb_fdset_t *set, const fd_set *source, int count) {
  make_room(set, count);
  rb_fd_zero(set);
  memcpy(set->fdset, source, bytes_for(count));
}

static fd_set *bits_for(rb_fdset_t *set, int count) {
  if (set) make_room(set, count);
  return set ? set->fdset : NULL;
}

int rb_fd_select(int count, rb_fdset_t *read, rb_fdset_t *write, rb_fdset_t *error, struct timeval *timeout) {
  return select(count, bits_for(read, count), bits_for(write, count), bits_for(error, count), timeout);
}

static short events_for(int fd, const rb_fdset_t *set, short events) {
  return set && rb_fd_isset(fd, set) ? events : 0;
}

/* Leaves the descriptor in the set only if it is ready, and says whether it is there. */
static int keep_if_ready(const struct pollfd *entry, rb_fdset_t *set, short events) {
  if (set && !(entry->revents & events)) rb_fd_clr(entry->fd, set);
  return set && rb_fd_isset(entry->fd, set);
}

int rb_thread_fd_select(int count, rb_fdset_t *read, rb_fdset_t *write, rb_fdset_t *error, struct timeval *timeout) {
  struct pollfd *entries = heap_allocate(SPACE_BYTES, ((size_t)count + 1) * sizeof *entries);
  size_t used = 0;
  for (int fd = 0; fd < count; fd++) {
    int events = events_for(fd, read, POLLIN) | events_for(fd, write, POLLOUT) | events_for(fd, error, POLLPRI);
    if (events) entries[used++] = (struct pollfd){.fd = fd, .events = (short)events};
  }
  if (blocking_poll(entries, used, deadline_after(seconds_from_timeval(timeout))) < 0) return -1;
  int ready = 0;
  for (const struct pollfd *entry = entries; entry < entries + used; entry++) {
    if (entry->revents & POLLNVAL) return errno = EBADF, -1;
    ready += keep_if_ready(entry, read, READING) + keep_if_ready(entry, write, WRITING) +
             keep_if_ready(entry, error, POLLPRI);
  }
  return ready;
}
