/* The lines of Ruby that allocate. The core library's Ruby half is passed over, as it is in backtraces. */
#define MEMORY_USER NULL
#include <xxhash.h>

#include "base/table.h"
#include "core/rutile/instruments.h"
#include "vm/walk.h"

AllocationSites allocation_sites;

/* Keyed by a hash of the text, since code and its path may be collected. After a collision comes the next key. */
static Table sites_by_hash;

static AllocationSite *site_new(const char *path, size_t size, int32_t line) {
  AllocationSite *site = memory_allocate(sizeof(AllocationSite) + size);
  site->line = line;
  site->path_size = size;
  memcpy(site->path, path, size);
  VECTOR_PUSH(&allocation_sites, site);
  return site;
}

static AllocationSite *site_at(const char *path, size_t size, int32_t line) {
  for (uintptr_t key = XXH3_64bits_withSeed(path, size, (uint32_t)line) | 1;; key += 2) {
    AllocationSite *site = (AllocationSite *)table_get(&sites_by_hash, key);
    if (!site) table_put(&sites_by_hash, key, (uintptr_t)(site = site_new(path, size, line)));
    if (site->line == line && site->path_size == size && memcmp(site->path, path, size) == 0) return site;
  }
}

static AllocationSite *site_named(const char *name) { return site_at(name, strlen(name), 0); }

AllocationSite *allocation_site_here(bool is_anchored) {
  if (!is_anchored && vm.top && vm.top->kind == RECORD_COMPILED) return site_named("(compiled code)");
  for (Walk walk = {0}; walk_next(&walk);) {
    const Code *code = walk.routine ? walk.routine->code : NULL;
    if (code && !code->is_core)
      return site_at(string_bytes(code->path), (size_t)string_bytesize(code->path), code_line_at(code, walk.pc));
  }
  return site_named("(engine)");
}
