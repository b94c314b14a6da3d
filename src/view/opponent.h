/* The engine as an opponent. Where it cannot win, many moves are equally good, and the first in
 * label order often makes no attempt. So among those it prefers, in this order, a move that closes
 * in, one that repeats no position, one that leaves the most replies that go wrong, and the
 * nearest. page/web/opponent.js does the same. */
#pragma once

#include "view/evaluation.h"
#include "view/view.h"

/* What a player closes in on. One who is hunted, and has no goal, closes in on nothing. */
typedef enum { QUARRY_NONE, QUARRY_PIECES, QUARRY_GOALS } Quarry;

typedef struct Opponent Opponent;

/* `sample` is a position of the game. Unless all its pieces are placed, nobody has a quarry. */
Opponent *opponent_new(const View *view, PursuitSolution *solution, const PursuitPosition *sample);
void opponent_free(Opponent *opponent);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Opponent, opponent_free)

/* Keeps its cache of distances within `bytes`, and returns the most that the cache will take. */
guint64 opponent_limit_memory(Opponent *opponent, guint64 bytes);

Quarry opponent_quarry(const Opponent *opponent, guint player);

typedef struct {
  const PursuitPosition *position;
  const GArray *moves; /* its pursuit_solution_moves(); at least one */
  const PursuitPosition *const *earlier;
  guint earlier_count;
  gboolean weighs_replies; /* which lists the moves after each move, and so is slow */
} OpponentTurn;

/* One of the best moves. NULL on failure. */
const PursuitMove *opponent_choose(Opponent *opponent, const OpponentTurn *turn, GError **error);
