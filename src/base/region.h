/* A region owns memory that grows with the input. That memory is charged to the context's account
 * as it is taken, and is freed all at once. An allocation that does not fit fails with
 * PURSUIT_ERROR_LIMIT, where GLib's would abort.
 *
 * A region serves one thread at a time. It may be moved, but not copied. */
#pragma once

#include "base/context.h"

typedef struct RegionBlock RegionBlock;
typedef struct RegionTable RegionTable;

typedef struct {
  const PursuitContext *context;
  const char *what; /* names the need in an error */
  double bytes;
  RegionBlock *blocks;
  RegionTable *tables;
} Region;

static inline Region region_for(const PursuitContext *context, const char *what) {
  return (Region){.context = context, .what = what};
}

/* An empty region for the same need, such as scratch space that is freed sooner. */
static inline Region region_like(const Region *region) {
  return region_for(region->context, region->what);
}

/* Frees everything. The region can then be used again. One that is all zeros may be cleared too. */
void region_clear(Region *region);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Region, region_clear)

/* Zeroed memory. */
gpointer region_new0(Region *region, double bytes, GError **error);
#define region_new(region, Type, count, error)                                                     \
  ((Type *)region_new0(region, (double)sizeof(Type) * (double)(count), error))

/* The same, for one of the few large tables of a solve: see table_new() in base/memory.h. */
gpointer region_table(Region *region, double bytes, GError **error);

/* As realloc(), for NULL or a result of region_new0(). On failure the block stays as it was. */
gpointer region_resize(Region *region, gpointer contents, double bytes, GError **error);

/* Frees one allocation early. NULL is ignored. */
void region_release(Region *region, gpointer contents);

/* Hands a result of region_new0() or region_resize() to another region, and returns it. */
gpointer region_give(Region *from, gpointer contents, Region *to);

/* Pays, until the region is cleared, for memory that a library allocates. */
gboolean region_charge(Region *region, double bytes, GError **error);

/* A growing array in a region. It starts as all zeros. */
#define LIST(Type)                                                                                 \
  struct {                                                                                         \
    Type *items;                                                                                   \
    gsize count, room;                                                                             \
  }

/* Makes room for `more` items beyond `count`. */
#define list_reserve(list, more, region, error)                                                    \
  (G_LIKELY((list)->count + (more) <= (list)->room) ||                                             \
   list_grow(&(list)->items, &(list)->room, (list)->count + (more), sizeof *(list)->items, region, \
             error))

/* Only after list_reserve(). */
#define list_push(list, ...) ((list)->items[(list)->count++] = (__VA_ARGS__))

#define list_append(list, item, region, error)                                                     \
  (list_reserve(list, 1, region, error) && (list_push(list, item), TRUE))

/* Keeps the first `kept` items, and gives back the memory of the rest. */
#define list_truncate(list, kept, region)                                                          \
  ((list)->room = (list)->count = (kept),                                                          \
   (list)->items = region_shrink(region, (list)->items, (list)->room * sizeof *(list)->items))

/* Empties the list, and gives back its memory. */
#define list_release(list, region)                                                                 \
  (region_release(region, (list)->items), (list)->items = NULL, (list)->count = (list)->room = 0)

gboolean list_grow(gpointer items, gsize *room, gsize needed, gsize item_size, Region *region,
                   GError **error);
gpointer region_shrink(Region *region, gpointer block, gsize bytes);
