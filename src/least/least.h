/* The search behind pursuit_least(), for a caller that solves the games itself. */
#pragma once

#include "least/range.h"
#include "view/evaluation.h"

typedef struct {
  ParamSweep range;
  guint player;
  double at_least; /* 0 stands for 1 */
} LeastGoal;

/* The names of the two options are for errors. `player` may be NULL. */
gboolean least_goal_init(LeastGoal *goal, const PursuitLeastGoal *wish, const char *param_option,
                         const char *player_option, const PursuitRuleset *ruleset, GError **error);
/* What it asks for: "win", "certain win" or "chance of 0.5". */
char *least_goal_describe(const LeastGoal *goal, gboolean has_chance);

/* It may serve one graph after another. */
typedef struct {
  const LeastGoal *goal;
  PursuitRuleset *ruleset;
  const char **settings, **setting; /* the second is the parameter's place among the first */
  GPtrArray *texts;                 /* "NAME=VALUE" from the first value on */

  gint64 value;        /* the one in hand; afterwards the least, or PURSUIT_NO_LEAST */
  guint refused;       /* how many values the rules refused, at the start */
  gboolean has_losses; /* some values have been too low */
  gboolean has_chance;
} LeastSearch;

LeastSearch least_search_new(const LeastGoal *goal, PursuitRuleset *ruleset, const char **settings,
                             const char **setting);
void least_search_clear(LeastSearch *search);

/* Solves the game of the settings as they now are, and returns it, borrowed. NULL on failure. */
typedef const PursuitGame *(*LeastTrial)(gpointer data, Evaluation *value, GError **error);

gboolean least_search_run(LeastSearch *search, LeastTrial trial, gpointer data, GError **error);

/* What the losses have shown, to go before the cause if a limit ends the search. */
char *least_search_describe(const LeastSearch *search);

typedef gboolean (*ProveFunc)(PursuitSolution *solution, PursuitProofFlags flags, gpointer data,
                              GError **error);

/* Proves each value that was tried. It solves all again but the `last`. */
gboolean least_search_prove(const LeastSearch *search, PursuitGraph *graph, PursuitSolution *last,
                            ProveFunc prove, gpointer data, GError **error);
