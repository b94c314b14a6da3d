/* Follows the start while the solver runs, so that its value needs no stored distances and the
 * solver can stop as soon as it is known.
 *
 * The first player to place picks one of the `choices`: usually a row, to which the axis piece then
 * replies with a bit. A row is won for the replier with its first such bit, and for the other
 * player with its last. */
#pragma once

#include "solve/store.h"
#include "solve/tile/geometry.h"

typedef struct {
  gboolean followed; /* the game's placement has that shape */
  gboolean decided;

  Word *rows, *bits; /* where the pieces may start; settled choices are removed */
  gboolean chooses_bits;
  guint chooser, replier;
  guint32 replies; /* how many bits there are */
  guint32 *gained; /* by row: the bits won against the replier */
  Word *ripe[2];   /* by player: the choices won in this ply */
  gboolean any_ripe[2];

  gboolean has_best;
  Verdict best;
  gsize best_choice;
} Opening;

void opening_lay_out(Opening *opening, Arena *arena, const Rules *rules, const Plan *plan,
                     const Geometry *geometry);
void opening_fill(Opening *opening, const Rules *rules, const Geometry *geometry);

/* The rows that now have every reply won. */
ALWAYS_INLINE Word opening_add_gains(Opening *opening, gsize tile, const Word *words, Word rows,
                                     Word bits, gboolean shared) {
  guint32 *gained = opening->gained + tile * WORD_BITS, replies = opening->replies;
  Word complete = 0;
  EACH_BIT (r, rows)
    if (add_to(&gained[r], count_bits(words[r] & bits), shared) == replies) complete |= bit_of(r);
  return complete;
}

/* `player` has just reached a goal at these positions of the first turn: words[r] for r in `rows`.
 */
ALWAYS_INLINE void opening_note(Opening *opening, guint player, gsize strip, gsize tile,
                                const Word *words, Word rows, gboolean shared) {
  Word bits = opening->bits[strip], ripe = 0;
  rows &= opening->rows[tile];
  if (!bits || !rows) return;
  if (opening->chooses_bits)
    EACH_BIT (r, rows) ripe |= words[r] & bits;
  else if (player == opening->replier || opening->replies == 1)
    EACH_BIT (r, rows) ripe |= (Word)((words[r] & bits) != 0) << r;
  else
    ripe = shared ? opening_add_gains(opening, tile, words, rows, bits, TRUE)
                  : opening_add_gains(opening, tile, words, rows, bits, FALSE);
  if (!ripe) return;
  add_bits(&opening->ripe[player][opening->chooses_bits ? strip : tile], ripe, shared);
  __atomic_store_n(&opening->any_ripe[player], TRUE, __ATOMIC_RELAXED);
}

/* Settles the player's ripe choices, all of which have this verdict. */
void opening_settle(Opening *opening, const Rules *rules, const Geometry *geometry, guint player,
                    Verdict verdict);

/* Once nothing more can be reached, or it is decided. */
void opening_conclude(Opening *opening, const Rules *rules, const Geometry *geometry, Start *start);
