/* A family of sets, each with a rank, in which a set stands for all its subsets at that rank or any
 * higher one. So only the sets that no other stands for are kept. */
#pragma once

#include "base/region.h"
#include "solve/hidden/sets.h"

#define NOT_FOUND G_MAXUINT32

/* It starts as all zeros. The sets lie in the order of their adding:
 *
 *   sets:  | set 0 | set 1 | ... room for more | rank 0 | rank 1 | ... room for more | */
typedef struct {
  Word *sets;
  guint32 count, room;
} Antichain;

static inline Word *antichain_set(const Antichain *chain, guint32 index, gsize words) {
  return chain->sets + index * words;
}

static inline gint64 *antichain_ranks(const Antichain *chain, gsize words) {
  return (gint64 *)antichain_set(chain, chain->room, words);
}

/* The newest set that includes `set` and has at most this rank, or NOT_FOUND. */
ALWAYS_INLINE guint32 antichain_find(const Antichain *chain, const Word *set, gint64 rank,
                                     gsize words) {
  for (guint32 i = chain->count; i-- > 0;)
    if (set_includes(antichain_set(chain, i, words), set, words) &&
        antichain_ranks(chain, words)[i] <= rank)
      return i;
  return NOT_FOUND;
}

/* Adds a set that antichain_find() does not find, and drops those that it stands for. The caller
 * may know that none of the first `kept` is among them. */
gboolean antichain_add(Antichain *chain, const Word *set, gint64 rank, guint32 kept, gsize words,
                       Region *memory, GError **error);

void antichain_remove(Antichain *chain, guint32 index, gsize words);
