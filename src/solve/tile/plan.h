/* Whether a game fits the tile solver, and how. */
#pragma once

#include "game/game.h"
#include "game/state.h"

typedef struct {
  gboolean is_pair;        /* two lone pieces, which take turns on the bit axis */
  guint axis;              /* the piece on the bit axis at the first turn */
  guint8 order[MAX_SLOTS]; /* the pieces, in the order of placement */
  FieldSet moving;         /* the pieces that some turn moves */

  /* If the game does not fit: the piece or variable in the way, and what it does. */
  const Field *obstacle;
  const char *reason;
} Plan;

/* FALSE if the game does not fit. */
gboolean plan_make(Plan *plan, const PursuitGame *game);

static inline guint first_mover(const Turn *turn) {
  return __builtin_ctz(turn->movers);
}

static inline gboolean has_one_mover(const Turn *turn) {
  return (turn->movers & (turn->movers - 1)) == 0;
}

/* Whether several copies move in the turn, each as if the others had not. */
static inline gboolean moves_together(const Rules *rules, const Turn *turn) {
  return !turn->one && rules->fields[first_mover(turn)].width > 1;
}
