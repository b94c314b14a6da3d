/* The hider's moves in one turn, from all of the hidden piece's places at once: a relation
 * between places for each change that the seeker can see. */
#pragma once

#include "solve/hidden/places.h"

/* Some of the places that a move leads to: `bits` of word `word` of a set. */
typedef struct {
  Word bits;
  gsize word;
} Targets;

/* The moves that look alike to the seeker. Branches of one turn that move the piece in the same way
 * share their arrays. */
typedef struct {
  State after;          /* only HiderMoves.slots, and the turn, mean anything */
  const guint32 *first; /* by place, and one past the last: where its targets begin */
  const Targets *targets;
} Branch;

typedef struct {
  SlotSet slots; /* the visible slots that the moves may change */
  LIST(Branch) branches;
  Word *stuck;  /* the places with no move but, perhaps, a pass */
  Word *faults; /* those where the ruleset fails */
} HiderMoves;

/* The relations of one turn, by the values of the fields that matter to them. */
typedef struct {
  FieldSet fields;
  StateIndex index;
  LIST(HiderMoves *) relations;
  Interner arrays; /* GBytes: each branch's `targets`, and then its `first` */
  gsize first;     /* where those that `index` numbers begin */
} HiderMovesCache;

void hider_moves_clear(HiderMovesCache *relations);

/* `relations` starts as all zeros, and owns the result. NULL on failure. */
const HiderMoves *hider_moves_get(HiderMovesCache *relations, const Places *places,
                                  const State *state, GError **error);

/* Where the piece may be after a move from `set`. Returns whether there is such a place. */
static inline gboolean branch_image(const Branch *branch, const Word *set, Word *image,
                                    gsize words) {
  gboolean any = FALSE;
  set_empty(image, words);
  for (gsize w = 0; w < words; w++)
    EACH_BIT (bit, set[w]) {
      const guint32 *first = &branch->first[w * WORD_BITS + bit];
      for (guint32 i = first[0]; i < first[1]; i++, any = TRUE)
        image[branch->targets[i].word] |= branch->targets[i].bits;
    }
  return any;
}

/* The members of `among` from which every move leads into `set`. */
static inline void branch_preimage(const Branch *branch, const Word *set, const Word *among,
                                   Word *preimage, gsize words) {
  for (gsize w = 0; w < words; w++) {
    preimage[w] = 0;
    EACH_BIT (bit, among[w]) {
      const guint32 *first = &branch->first[w * WORD_BITS + bit];
      Word outside = 0;
      for (guint32 i = first[0]; i < first[1]; i++)
        outside |= branch->targets[i].bits & ~set[branch->targets[i].word];
      preimage[w] |= (Word)!outside << bit;
    }
  }
}
