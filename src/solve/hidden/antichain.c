#include "solve/hidden/antichain.h"

#include "base/error.h"

static gboolean grow(Antichain *chain, gsize words, Region *memory, GError **error) {
  gsize room = chain->room + chain->room / 2 + 2, size = (words + 1) * sizeof(Word);
  if (room >= NOT_FOUND) return fail_with(error, PURSUIT_ERROR_LIMIT, "%s is full", memory->what);
  Word *sets = region_resize(memory, chain->sets, (double)(room * size), error);
  if (!sets) return FALSE;
  memmove(sets + room * words, sets + chain->room * words, chain->count * sizeof(gint64));
  chain->sets = sets;
  chain->room = room;
  return TRUE;
}

ALWAYS_INLINE void replace(Antichain *chain, const Word *set, gint64 rank, guint32 kept,
                           gsize words) {
  gint64 *ranks = antichain_ranks(chain, words);
  for (guint32 i = kept, count = chain->count; i < count; i++) {
    const Word *other = antichain_set(chain, i, words);
    if (set_includes(set, other, words) && rank <= ranks[i]) continue;
    if (kept != i) {
      set_copy(antichain_set(chain, kept, words), other, words);
      ranks[kept] = ranks[i];
    }
    kept++;
  }
  set_copy(antichain_set(chain, kept, words), set, words);
  ranks[kept] = rank;
  chain->count = kept + 1;
}

gboolean antichain_add(Antichain *chain, const Word *set, gint64 rank, guint32 kept, gsize words,
                       Region *memory, GError **error) {
  if (chain->count == chain->room && !grow(chain, words, memory, error)) return FALSE;
  if (words == 1)
    replace(chain, set, rank, kept, 1);
  else
    replace(chain, set, rank, kept, words);
  return TRUE;
}

void antichain_remove(Antichain *chain, guint32 index, gsize words) {
  gsize later = --chain->count - index;
  Word *set = antichain_set(chain, index, words);
  gint64 *rank = antichain_ranks(chain, words) + index;
  memmove(set, set + words, later * words * sizeof *set);
  memmove(rank, rank + 1, later * sizeof *rank);
}
