/* Predicates, judged for up to 64 x 64 positions at once. Some slots vary from column to column,
 * and the others from row to row. An answer is a word for each row, with a bit for each column. */
#pragma once

#include "tables/flood.h"
#include "tables/tables.h"

typedef struct {
  const Tables *tables;
  PursuitGame *game; /* the calling thread's */
  Word *scratch;     /* block_scratch_words() of them */
  GError *error;     /* once set, answers mean nothing */

  SlotSet column_slots;
  guint rows, columns;
  /* By slot: its value in each row or column, where n stands for VERTEX_OFF. The rows go on, with
   * any valid values, to a multiple of 4. A team's copies may come in any order. */
  const guint32 *at[MAX_SLOTS];
} Block;

/* That spares vectorised loops their tails. */
#define EACH_ROW(r, block) for (gsize r = 0, r##_end = ((block)->rows + 3) & ~3u; r < r##_end; r++)

static inline gsize block_scratch_words(const Tables *tables) {
  return tables->scratch_words + (tables->floods ? flood_words(tables->n) : 0);
}

/* The scratch that a node needs. */
gsize block_node_words(const Predicate *node, guint32 n);

/* Whether judging may call Lua or fill the game's caches, so that each thread needs its own game.
 */
gboolean block_needs_game(const Tables *tables, SlotSet column_slots);

/* Call it once the columns are set. The rows may then change freely. */
void block_prepare_columns(Block *block);

void block_find_legal(Block *block, Word *legal);

typedef struct {
  Word open[WORD_BITS];     /* play goes on */
  Word ended[3][WORD_BITS]; /* by winner */
  guint winners;            /* bit w is clear only if ended[w] is empty */
} Ruling;

/* Applies the terminals to the `legal` positions. Only PREDICATE_STUCK needs `movable`. */
void block_judge(Block *block, guint turn, const Word *legal, const Word *movable, Ruling *ruling);

/* Ends the open positions that are not `movable`, as the turn's rule says. */
void block_end_stuck(const Block *block, const TurnRule *rule, const Word *movable, Ruling *ruling);

/* The position in one row and column, at the first turn. */
State block_state(const Block *block, guint row, guint column);
