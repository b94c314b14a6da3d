/* The tile solver's stored distances. Each plane is a table a turn, holding one bit of 1 + depth:
 *
 *   depth    never  0  1  2  3  4
 *   plane 0    0    1  0  1  0  1
 *   plane 1    0    0  1  1  0  0
 *   plane 2    0    0  0  0  1  1     added when the solver gets this deep
 *
 * No position is won by both players, so their goals share planes, and one more tells them apart.
 */
#pragma once

#include "solve/store.h"
#include "solve/tile/layout.h"

typedef struct {
  Word *planes[WORD_BITS];
  guint count;
} PlaneStack;

typedef struct {
  Store store;
  const PursuitGame *game;
  Layout layout;
  Space space;                     /* what the layout points to, if it has one */
  gsize first_cell[MAX_TURNS + 1]; /* by turn: where its table begins in a plane */
  Word *second_player_wins;
  PlaneStack stacks[2]; /* for the wins, and for the escape */
} Planes;

Planes *planes_new(const PursuitGame *game, const Layout *layout, GError **error);
gboolean planes_make_room(Planes *planes, guint goal, gint64 depth, GError **error);

#define MOST_PLANES (1 + 2 * WORD_BITS)

static inline guint planes_count(const Planes *planes) {
  return 1 + planes->stacks[0].count + planes->stacks[1].count;
}

/* The one that tells the players apart, and then the two stacks. Returns how many they are. */
static inline guint planes_list(const Planes *planes, const Word *list[MOST_PLANES]) {
  guint count = 0;
  list[count++] = planes->second_player_wins;
  for (guint stack = 0; stack < 2; stack++)
    for (guint i = 0; i < planes->stacks[stack].count; i++)
      list[count++] = planes->stacks[stack].planes[i];
  return count;
}

/* Takes over the layout's space, once the solver is done with it. */
void planes_adopt_space(Planes *planes, Space *space);

extern const StoreRows planes_rows;

double planes_least_bytes(const Layout *layout);

static inline void planes_add_rows(Word *plane, const Word *words, Word rows) {
  EACH_BIT (r, rows) plane[r] |= words[r];
}

/* Records words[r], for r in `rows`, from `cell` on. */
static inline void planes_note(const Planes *planes, guint goal, gint64 depth, guint turn,
                               gsize cell, const Word *words, Word rows) {
  cell += planes->first_cell[turn];
  EACH_BIT (plane, depth + 1)
    planes_add_rows(planes->stacks[goal == GOAL_ESCAPE].planes[plane] + cell, words, rows);
  if (goal == 1) planes_add_rows(planes->second_player_wins + cell, words, rows);
}
