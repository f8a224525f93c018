/* Every object file that is compiled against these headers carries an ELF note with their version. Rutile looks for it
 * before it loads a library, so no code runs that expects other layouts. A note outlasts `strip` and version scripts.
 */

/* Goes up whenever an extension that was compiled earlier would misbehave. */
#define RUTILE_ABI_VERSION 1

struct rutile_stamp {
  uint32_t name_size, version_size, kind;
  char name[8];
  uint32_t version;
};

#define RUTILE_STAMP \
  { sizeof "Rutile", sizeof(uint32_t), 1, "Rutile", RUTILE_ABI_VERSION }

#ifndef RUTILE_ENGINE
__attribute__((__section__(".note.rutile"), __used__, __aligned__(4))) static const struct rutile_stamp rutile_note =
    RUTILE_STAMP;
#endif
