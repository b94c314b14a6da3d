#include "solve/ranked/team/sets.h"

static gboolean find_holding(Subsets *subsets, guint32 n, Region *memory, GError **error) {
  gsize words = words_for(subsets->count);
  if (!(subsets->holding = region_new(memory, Word, n * words, error))) return FALSE;
  for (gsize rank = 0; rank < subsets->count; rank++)
    EACH_BIT (member, subsets->by_rank[rank]) set_bit(subsets->holding + member * words, rank);
  return TRUE;
}

static gboolean link_member(const Numbering *numbering, Subsets *subsets, guint member,
                            Region *memory, GError **error) {
  SetLink *first = subsets->links[member] = region_new(
      memory, SetLink, words_for(subsets->linked) + words_for(subsets[-1].count) + 1, error);
  if (!first) return FALSE;
  SetLink *end = first;
  gsize words = words_for(subsets->count);
  EACH_MEMBER (rank, subsets->holding + member * words, words) {
    if (rank >= subsets->linked) break;
    gsize smaller = rank_of_word(numbering->binomials, subsets->by_rank[rank] ^ bit_of(member));
    if (end == first || end[-1].larger_word != rank / WORD_BITS ||
        end[-1].smaller_word != smaller / WORD_BITS)
      *end++ = (SetLink){rank / WORD_BITS, smaller / WORD_BITS, 0, 0};
    end[-1].larger |= bit_of(rank);
    end[-1].smaller |= bit_of(smaller);
  }
  end->larger_word = G_MAXUINT32;
  return TRUE;
}

gboolean team_prepare(Numbering *numbering, Region *memory, GError **error) {
  guint32 n = numbering->board->n;
  for (guint size = 0; numbering->has_team && size <= MOST_MEMBERS; size++) {
    Subsets *subsets = &numbering->subsets[size];
    if (subsets->count && !find_holding(subsets, n, memory, error)) return FALSE;
    for (guint member = 0; subsets->linked && member < n; member++)
      if (!link_member(numbering, subsets, member, memory, error)) return FALSE;
  }
  return TRUE;
}

/* See shifts.h. */
gsize team_scratch_bytes(const Numbering *numbering) {
  gsize words = 1;
  for (guint size = 0; size < MOST_MEMBERS; size++)
    if (numbering->subsets[size + 1].linked)
      words = MAX(words, words_for(numbering->subsets[size].count));
  return round_up(2 * words * numbering->board->n * sizeof(Word), CACHE_LINE);
}
