/* The game as the seeker sees it. A view, or VisibleState, is a position without the hidden piece,
 * and a position of the hidden game is a view with a set of places. Views are numbered, and worked
 * out on demand. */
#pragma once

#include "solve/hidden/forget.h"
#include "solve/hidden/hider_moves.h"
#include "solve/hidden/partition.h"

typedef struct {
  /* Set by arena_partition(). */
  const Partition *partition;
  const HiderMoves *relation; /* at the hider's turns only */
  guint8 player, turn;
  guint8 placing; /* a visible piece is placed next, which takes no ply */
  guint8 stuck;   /* at the seeker's turns only */

  /* Set by arena_expand(). The views that can follow lie in HiddenArena.moves: each once, or one
   * for each branch of the relation. Views that are known to have the same moves have one `owner`.
   */
  guint32 owner; /* a view, or NO_NUMBER until then */
  guint32 move_count;
  gsize first_move;

  guint32 listed_by; /* the view whose moves were the last to include this one */
} VisibleState;

typedef struct {
  Tables tables;
  Places places;
  Partitioner *partitioner;
  HiderMovesCache relations[MAX_TURNS];
  Forgetter forgetter;
  Word *no_places;
  TurnSet seeker_turns;

  StateIndex index;
  LIST(VisibleState) views; /* these two move as they grow */
  LIST(guint32) moves;
} HiddenArena;

/* `arena` starts as all zeros, needs arena_clear() even after a failure, and must not be moved.
 * Without `may_be_off`, any work fails once a ruleset's function takes the hidden piece off the
 * board, and Tables.may_be_off then says so. Until then, no function is asked about that place. */
gboolean arena_init(HiddenArena *arena, PursuitGame *game, gboolean may_be_off, GError **error);
void arena_clear(HiddenArena *arena);

static inline VisibleState *arena_view(const HiddenArena *arena, guint32 view) {
  return &arena->views.items[view];
}

static inline const guint32 *arena_moves(const HiddenArena *arena, const VisibleState *view) {
  return arena->moves.items + view->first_move;
}

/* The number of the view that `state` belongs to, or NO_NUMBER on failure. */
guint32 arena_add(HiddenArena *arena, const State *state, GError **error);

/* Each of these does nothing the second time, and the second needs the first. */
gboolean arena_partition(HiddenArena *arena, guint32 number, GError **error);
gboolean arena_expand(HiddenArena *arena, guint32 number, GError **error);

/* Sets `error` to the ruleset's own error at a place among the view's faults. Returns FALSE. */
gboolean arena_explain_fault(const HiddenArena *arena, guint32 view, gsize place, GError **error);
