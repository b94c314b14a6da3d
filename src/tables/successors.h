/* Puts steps together into whole moves, one position at a time. */
#pragma once

#include "game/moves.h"
#include "tables/tables.h"

/* When some fields are unknown, a move may exist for only some of their values. Each literal says
 * that an arc must be open, or must not: that its guard holds, and no blocker is on `onto`. */
typedef struct {
  guint32 arc;
  Vertex onto; /* PURSUIT_NO_VERTEX where nothing can block it */
  guint8 step, negated;
} Literal;

typedef struct {
  State state;
  gint64 cost;
  double weight; /* the product of its arcs' weights */
  const Literal *literals;
  guint literal_count;
  gboolean is_fault; /* no move, but an error in the ruleset; only when some fields are unknown */
  gboolean is_pass;
} Successor;

/* Returning FALSE stops the walk, which then returns FALSE too. */
typedef gboolean (*SuccessorVisitor)(const Successor *successor, gpointer data, GError **error);

/* Scratch space for one thread. A visitor must not reenter the same one. */
typedef struct Expander Expander;

Expander *expander_new(Tables *tables);
/* For states in which the pieces in `unknown` are given as VERTEX_OFF. `steps` replaces the tables'
 * own, and must read none of the unknown fields. */
Expander *expander_new_partial(Tables *tables, Step **steps, FieldSet unknown);
void expander_free(Expander *expander);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Expander, expander_free)

/* Requests the rows that the state's moves need, so that step_fill() can fill many at once. */
gboolean expander_request(Expander *expander, const State *state, GError **error);

/* Visits each move, or the pass; some may come more than once. It does not look at the endings. */
gboolean expander_moves(Expander *expander, const State *state, SuccessorVisitor visit,
                        gpointer data, GError **error);

/* Sets `result` to the winner of the first terminal that holds, or to GAME_GOES_ON. */
gboolean expander_judge(Expander *expander, const State *state, int *result, GError **error);

/* Checks the endings and then, if play goes on, visits the moves. The game also ends if the player
 * is stuck and may not pass. */
gboolean expander_play(Expander *expander, const State *state, int *result, SuccessorVisitor visit,
                       gpointer data, GError **error);

/* Sets `error` to the mistake in the ruleset that a fault in this position stands for, by asking
 * the interpreter. Returns FALSE. */
gboolean explain_fault(PursuitGame *game, const State *state, GError **error);
/* The same, unless the game is over there. It then gives the result. */
gboolean judge_fault(PursuitGame *game, const State *state, int *result, GError **error);
