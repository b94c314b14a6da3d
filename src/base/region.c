#include "base/region.h"

#include <stddef.h>
#include <string.h>

#include "base/memory.h"

#define LEAST_ITEMS 16
#define MALLOC_OVERHEAD 16
#define MANY_BLOCKS 64
#define WORTH_TRIMMING (1 << 20)

/* A region's blocks are a doubly linked list, so that one can be resized or freed alone:
 *
 *   | previous | next | charged | the caller's bytes ... | */
struct RegionBlock {
  RegionBlock *previous, *next;
  double charged;
  max_align_t contents[];
};

/* A table is aligned for huge pages, so what is known of it lies apart, in a block. */
struct RegionTable {
  RegionTable *next;
  gpointer memory;
  gsize bytes;
};

static RegionBlock *block_of(gpointer contents) {
  return (RegionBlock *)((char *)contents - offsetof(RegionBlock, contents));
}

static double block_charge(double bytes) {
  return bytes + sizeof(RegionBlock) + MALLOC_OVERHEAD;
}

gboolean region_charge(Region *region, double bytes, GError **error) {
  if (!account_charge(region->context, bytes, region->what, error)) return FALSE;
  region->bytes += bytes;
  return TRUE;
}

static void refund(Region *region, double bytes) {
  account_refund(region->context, bytes);
  region->bytes -= bytes;
}

static gpointer fail_exhausted(Region *region, double charged, GError **error) {
  refund(region, charged);
  account_fail_exhausted(region->context, charged, region->what, error);
  return NULL;
}

static gpointer link_block(Region *region, RegionBlock *block) {
  block->previous = NULL;
  block->next = region->blocks;
  if (block->next) block->next->previous = block;
  region->blocks = block;
  return block->contents;
}

static void unlink_block(Region *region, const RegionBlock *block) {
  g_assert(block->previous || region->blocks == block);
  *(block->previous ? &block->previous->next : &region->blocks) = block->next;
  if (block->next) block->next->previous = block->previous;
}

gpointer region_new0(Region *region, double bytes, GError **error) {
  double charged = block_charge(bytes);
  if (!region_charge(region, charged, error)) return NULL;
  RegionBlock *block = g_try_malloc0(sizeof(RegionBlock) + (gsize)bytes);
  if (!block) return fail_exhausted(region, charged, error);
  block->charged = charged;
  return link_block(region, block);
}

gpointer region_resize(Region *region, gpointer contents, double bytes, GError **error) {
  RegionBlock *old = contents ? block_of(contents) : NULL;
  double charged = block_charge(bytes), more = charged - (old ? old->charged : 0);
  if (more > 0 && !region_charge(region, more, error)) return NULL;
  if (old) unlink_block(region, old);
  RegionBlock *block = g_try_realloc(old, sizeof(RegionBlock) + (gsize)bytes);
  if (!block) {
    if (old) link_block(region, old);
    return fail_exhausted(region, MAX(more, 0), error);
  }
  if (more < 0) refund(region, -more);
  block->charged = charged;
  return link_block(region, block);
}

gpointer region_shrink(Region *region, gpointer block, gsize bytes) {
  if (bytes == 0) {
    region_release(region, block);
    return NULL;
  }
  gpointer shrunk = region_resize(region, block, (double)bytes, NULL);
  return shrunk ? shrunk : block;
}

gpointer region_give(Region *from, gpointer contents, Region *to) {
  if (!contents) return NULL;
  RegionBlock *block = block_of(contents);
  unlink_block(from, block);
  from->bytes -= block->charged;
  to->bytes += block->charged;
  return link_block(to, block);
}

gpointer region_table(Region *region, double bytes, GError **error) {
  double charged = table_footprint(bytes);
  if (!region_charge(region, charged, error)) return NULL;
  RegionTable *table = region_new(region, RegionTable, 1, error);
  if (!table) {
    refund(region, charged);
    return NULL;
  }
  *table = (RegionTable){region->tables, table_new((gsize)bytes, region->what, NULL), (gsize)bytes};
  if (!table->memory) return fail_exhausted(region, charged, error);
  region->tables = table;
  return table->memory;
}

void region_release(Region *region, gpointer contents) {
  if (!contents) return;
  RegionTable **link = &region->tables;
  while (*link && (*link)->memory != contents) link = &(*link)->next;
  if (*link) {
    RegionTable *table = contents = *link;
    *link = table->next;
    table_free(table->memory, table->bytes);
    refund(region, table_footprint((double)table->bytes));
  }
  RegionBlock *block = block_of(contents);
  unlink_block(region, block);
  refund(region, block->charged);
  g_free(block);
}

void region_clear(Region *region) {
  if (region->bytes == 0) return;
  for (const RegionTable *table = region->tables; table; table = table->next)
    table_free(table->memory, table->bytes);
  gsize blocks = 0;
  for (RegionBlock *block = region->blocks, *next; block; block = next, blocks++) {
    next = block->next;
    g_free(block);
  }
  if (blocks > MANY_BLOCKS && region->bytes > WORTH_TRIMMING) memory_trim();
  account_refund(region->context, region->bytes);
  *region = region_like(region);
}

/* A large block grows in place, so small steps cost little and waste little. */
gboolean list_grow(gpointer items, gsize *room, gsize needed, gsize item_size, Region *region,
                   GError **error) {
  gsize grown = MAX(needed + (needed < 1 << 16 ? needed : needed / 4), LEAST_ITEMS);
  gpointer block;
  memcpy(&block, items, sizeof block);
  if (!(block = region_resize(region, block, (double)grown * (double)item_size, error)))
    return FALSE;
  memcpy(items, &block, sizeof block);
  *room = grown;
  return TRUE;
}
