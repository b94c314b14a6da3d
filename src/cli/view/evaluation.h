/* A value, with all that the game's score adds to it. */
#pragma once

#include <pursuit/pursuit.h>

typedef struct {
  guint winner;         /* as in PursuitValue */
  gint64 plies, rounds; /* as in PursuitValue */
  gint64 cost;          /* still to be paid; -1 if there are no plies, or the score is not cost */
} Evaluation;

/* `game` is the one that the positions belong to. A NULL `position` is its start. */
gboolean evaluate(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *position,
                  Evaluation *evaluation, GError **error);
/* The same, where the position's value is known already. */
gboolean evaluate_value(PursuitGame *game, PursuitSolution *solution,
                        const PursuitPosition *position, PursuitValue value, Evaluation *evaluation,
                        GError **error);
/* The evaluation of `before`, if this move had to be made. */
gboolean evaluate_move(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *before,
                       const PursuitMove *move, Evaluation *evaluation, GError **error);

gboolean evaluation_equal(Evaluation a, Evaluation b);

gboolean has_costs(const PursuitGame *game);
gint64 move_cost(const PursuitPosition *before, const PursuitPosition *after);
