#include "base/reserve.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

enum {
  MEGABYTE = 1024 * 1024,
  PIECES = 16,
  LIMIT_PER_PIECE = 256,
  LARGEST_PIECE = 64 * MEGABYTE,
  ROOM_IN_PIECES = 2, /* With less than this to spare, a shortage is not over. */
};

ReserveHooks reserve_hooks;

static char *_Atomic pieces[PIECES];
static size_t piece_size;

static size_t limit_on(int resource) {
  struct rlimit limit;
  getrlimit(resource, &limit);
  return limit.rlim_cur;
}

size_t address_space_limit(void) {
  size_t whole = limit_on(RLIMIT_AS), data = limit_on(RLIMIT_DATA);
  return whole < data ? whole : data;
}

static size_t pieces_left(void) {
  size_t count = 0;
  for (int i = 0; i < PIECES; i++) count += pieces[i] != NULL;
  return count;
}

/* Writable, or a limit on data would not count it. */
static char *map_pieces(size_t count) {
  char *memory =
      mmap(NULL, count * piece_size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  return memory == MAP_FAILED ? NULL : memory;
}

void reserve_keep(void) {
  if (piece_size) return;
  piece_size = align_up(min_int((int64_t)(address_space_limit() / LIMIT_PER_PIECE) + 1, LARGEST_PIECE), MEGABYTE);
  reserve_refill();
}

bool reserve_is_kept(void) { return piece_size; }

bool reserve_refill(void) {
  size_t missing = piece_size ? PIECES - pieces_left() : 0;
  if (!missing) return true;
  char *memory = map_pieces(missing + ROOM_IN_PIECES);
  if (!memory) return false;
  munmap(memory + missing * piece_size, ROOM_IN_PIECES * piece_size);
  for (int i = 0; i < PIECES && missing; i++)
    if (!pieces[i]) pieces[i] = memory + --missing * piece_size;
  return true;
}

static bool give_up_piece(void) {
  for (int i = 0; i < PIECES; i++) {
    char *piece = atomic_exchange(&pieces[i], NULL);
    if (piece) return munmap(piece, piece_size) == 0;
  }
  return false;
}

bool reserve_draw(void) {
  if (!give_up_piece()) return false;
  if (reserve_hooks.was_drawn_on) reserve_hooks.was_drawn_on();
  return true;
}

void reserve_draw_for(size_t size) {
  bool is_too_large = size >= MEGABYTE / 4 && size > pieces_left() * piece_size / 2;
  if (is_too_large && reserve_hooks.raise_if_possible) reserve_hooks.raise_if_possible();
  if (reserve_draw()) return;
  fputs("[FATAL] failed to allocate memory\n", stderr);
  exit(EXIT_FAILURE);
}

bool reserve_has_room_beside(void) {
  if (!piece_size) return true;
  char *room = map_pieces(1);
  return room && munmap(room, piece_size) == 0;
}

/* Half is held back, from a program that rescues the error and goes on as before. */
void reserve_lend(void) {
  if (pieces_left() > PIECES / 2 && !reserve_has_room_beside()) give_up_piece();
}
