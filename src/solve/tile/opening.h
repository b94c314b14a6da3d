/* Follows the start while the solver runs, so that its value needs no stored distances and the
 * solver can stop as soon as it is known.
 *
 * The first player to place has a set of choices. Usually they are rows, and the other player then
 * replies with a column. Such a row is won for the replier as soon as one reply is, and for the
 * chooser once every reply is. Here a strip is any 64 columns, but a peer notes only its own. */
#pragma once

#include "base/peers.h"
#include "solve/store.h"
#include "solve/tile/layout.h"
#include "solve/tile/slab.h"

typedef struct {
  gboolean followed;
  gboolean decided;

  Word *rows, *bits; /* where the pieces may start; settled choices are removed */
  gboolean chooses_bits;
  guint chooser, replier;
  guint32 replies; /* how many bits there are in this peer's strips */
  guint32 *gained; /* by row: the bits won against the replier */
  Word *unwon;     /* with peers: the rows in which not all of those are */
  Word *won[2];    /* by player: the choices won in this ply */
  gboolean any_won[2];

  gboolean has_best;
  Value best;
  Word *best_choices; /* all that have that value */
  gsize choice_words;
} Opening;

/* Follows the start only if it is `wanted`, and the game's placement has that shape. */
void opening_lay_out(Opening *opening, Slab *slab, const Tables *tables, const Layout *layout,
                     gboolean wanted);
void opening_fill(Opening *opening, const Tables *tables, const Layout *layout);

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
  Word bits = opening->bits[strip], won = 0;
  rows &= opening->rows[tile];
  if (!bits || !rows) return;
  if (opening->chooses_bits)
    EACH_BIT (r, rows) won |= words[r] & bits;
  else if (player == opening->replier || opening->replies == 1)
    EACH_BIT (r, rows) won |= (Word)((words[r] & bits) != 0) << r;
  else
    won = shared ? opening_add_gains(opening, tile, words, rows, bits, TRUE)
                 : opening_add_gains(opening, tile, words, rows, bits, FALSE);
  if (!won) return;
  add_bits(&opening->won[player][opening->chooses_bits ? strip : tile], won, shared);
  __atomic_store_n(&opening->any_won[player], TRUE, __ATOMIC_RELAXED);
}

/* Turns what the player has just won in each peer's strips into the choices won, and says whether
 * there are any. */
gboolean opening_combine(Opening *opening, const Peers *peers, guint player);

/* Settles the choices that the player has just won, all of which have this value. */
void opening_settle(Opening *opening, const Rules *rules, guint player, const Value *value);

/* Call it once nothing more can be reached, or the opening is decided. It gives the start's value,
 * and sets `best` to the best placement. */
Value opening_conclude(Opening *opening, const Layout *layout, State *best);
