/* For an extension that adds an algorithm to the digest library: a subclass of Digest::Base, whose hidden variable
 * `metadata` is what rb_digest_make_metadata returns. */
#ifndef RUBY_DIGEST_H
#define RUBY_DIGEST_H
#include "ruby/ruby.h"

#define RUBY_DIGEST_API_VERSION 3
/* So the metadata is TypedData. */
#define DIGEST_USE_RB_EXT_RESOLVE_SYMBOL 1

typedef int (*rb_digest_hash_init_func_t)(void *state);
typedef void (*rb_digest_hash_update_func_t)(void *state, unsigned char *bytes, size_t size);
typedef int (*rb_digest_hash_finish_func_t)(void *state, unsigned char *digest);

typedef struct {
  int api_version;
  size_t digest_len, block_len, ctx_size;
  rb_digest_hash_init_func_t init_func;
  rb_digest_hash_update_func_t update_func;
  rb_digest_hash_finish_func_t finish_func;
} rb_digest_metadata_t;

static inline ID rb_id_metadata(void) { return rb_intern_const("metadata"); }

/* The module Digest, loaded if need be. */
static inline VALUE rb_digest_namespace(void) { return rb_require("digest"), rb_path2class("Digest"); }

/* `algorithm` must last for good. */
static inline VALUE rb_digest_make_metadata(const rb_digest_metadata_t *algorithm) {
  rb_digest_namespace();
  uintptr_t wrap = (uintptr_t)rb_ext_resolve_symbol("digest.so", "rb_digest_wrap_metadata");
  if (!wrap) rb_raise(rb_eLoadError, "this version of the digest library takes no other algorithms");
  return ((VALUE(*)(const rb_digest_metadata_t *))wrap)(algorithm);
}
#endif
