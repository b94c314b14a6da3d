/* A value, with all that the game's score adds to it. */
#pragma once

#include <pursuit/pursuit.h>

typedef PursuitEvaluation Evaluation;

/* `game` is the one that the positions belong to. A NULL `position` is its start. */
gboolean evaluate(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *position,
                  Evaluation *evaluation, GError **error);
/* The same, where the position's value is known already. */
gboolean evaluate_value(PursuitGame *game, PursuitSolution *solution,
                        const PursuitPosition *position, PursuitValue value, Evaluation *evaluation,
                        GError **error);
/* Of the start of the game that was solved. It needs no probe. */
gboolean evaluate_start(PursuitGame *game, PursuitSolution *solution, Evaluation *evaluation,
                        GError **error);
/* The evaluation of `before`, if this move had to be made. */
gboolean evaluate_move(PursuitGame *game, PursuitSolution *solution, const PursuitPosition *before,
                       const PursuitMove *move, Evaluation *evaluation, GError **error);

gboolean evaluation_equal(Evaluation a, Evaluation b);
/* Stores how many of a position's pursuit_solution_moves() are as good as the first. */
gboolean count_best_moves(PursuitGame *game, PursuitSolution *solution,
                          const PursuitPosition *position, const GArray *moves, guint *count,
                          GError **error);

/* Nobody wins for certain, in a game of chance. That is not a draw, and has no winner's name. */
static inline gboolean is_uncertain(Evaluation value) {
  return value.chance >= 0 && value.winner == PURSUIT_DRAW;
}

/* The player's expected result: 1 for a win, 1/2 for a draw and 0 for a loss. */
double result_for_player(Evaluation value, guint player);
/* -1, 0 or 1. Chances are estimates, so those within 1e-9 are equal; but 0 and 1 are exact. */
int compare_chances(double a, double b);
int compare_expected(double a, double b);

gboolean has_costs(const PursuitGame *game);
gint64 move_cost(const PursuitPosition *before, const PursuitPosition *after);
