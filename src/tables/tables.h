/* A game as the solvers see it. lower.c is the one place that turns the ruleset's keywords into
 * these steps and predicates. Of `rules`, a solver reads only the shape of a state, the start, and
 * how play is scored. */
#pragma once

#include "game/belief.h"
#include "game/moves.h"
#include "game/placement.h"
#include "tables/fill.h"
#include "tables/predicate.h"

#define MAX_STEPS (MAX_SLOTS + MAX_TURNS)

/* What a player may do in one turn: either one copy takes one of the steps, or there is a single
 * step and all the copies take it. */
typedef struct {
  guint player;
  Word steps; /* bit i stands for Tables.steps[i] */
  gboolean together;
  int if_stuck;       /* the result when there is no move, or GAME_GOES_ON for a pass */
  gboolean is_random; /* chance picks each copy's arc, by weight */
} TurnRule;

typedef struct {
  guint winner;
  const Predicate *holds;
} Terminal;

typedef struct {
  PursuitGame *game;
  const Rules *rules;
  guint32 n; /* vertices */
  SlotSet piece_slots;
  FieldSet teams; /* the pieces of more than one copy */
  Workers workers;
  Region memory; /* for all but the steps' entries */

  Step *steps; /* step i moves piece i; the actions follow */
  guint step_count;
  TurnRule turns[MAX_TURNS];
  FieldSet may_be_off; /* as far as is known; Entries.takes_off may show more */

  gboolean has_costs;
  gboolean is_guarded; /* some step is known to have a guard or a relative change */
  gboolean has_attacks;
  /* Steps and predicates cannot say what the moves are, as with `illegal`. The game is then played
   * by the interpreter, unless it suits a board. */
  gboolean needs_interpreter;

  Terminal *terminals; /* the first that holds ends the game */
  guint terminal_count;
  const Predicate *illegal;     /* the states in which a piece stands where it may not */
  FieldSet excludes[MAX_SLOTS]; /* by piece: those that `illegal` keeps off its vertex */

  FieldSet hidden;         /* a lone piece that one player cannot see, or none */
  const Predicate *seen;   /* where that player sees it, or NULL */
  const Condition *signal; /* or NULL: see belief_signal() */

  Predicate *nodes; /* all of them, `illegal` first */
  gsize node_count, scratch_words;
  TruthTable *truth_tables; /* by ScriptFunction - 1, and then those that call no function */
  gsize truth_table_count;
  guint kinds;     /* bit k: some node is of PredicateKind k */
  gboolean floods; /* some node measures a distance above 0 */

  const char *activity;  /* what the solver is doing, for reports of progress */
  const char *slow_test; /* where a Lua function among the predicates is, or NULL */
  gboolean gave_up;      /* the last solver failed only for want of effort */
  GError *least_refusal; /* of those that tables_afford() gave, or NULL */
  double least_need;
  const char *least_method;

  /* Or NULL. It is told of the moves of a growing arena, and may stop that by failing. */
  gboolean (*rival)(gpointer data, guint64 moves, GError **error);
  gpointer rival_data;

  gboolean only_estimates; /* tables_afford() then ends the solve, and sets those two */
  double positions;        /* that the latest method would solve, or 0 if it cannot tell */
} Tables;

/* Calls no Lua. `tables` needs tables_clear() even after a failure, and must not be moved. */
gboolean tables_lower(Tables *tables, PursuitGame *game, GError **error);
void tables_clear(Tables *tables);

/* Turns the tables to another game, with the same Rules and number of vertices. They must have no
 * entries of steps, and no PREDICATE_TABLE. */
void tables_change_game(Tables *tables, PursuitGame *game);

/* Frees the steps' entries, which are filled again if they are needed. */
void tables_drop_entries(Tables *tables);

/* Checks the context, and reports progress. `total` is 0 if it is unknown. */
static inline gboolean tables_report(const Tables *tables, double done, double total,
                                     GError **error) {
  context_progress(tables->game->context, tables->activity, done, total);
  return context_check(tables->game->context, error);
}

/* As context_afford(), for all that a method needs, before it begins. If every method is refused,
 * the one that needs least is the one to report. In an estimate, one that fits is the answer, and
 * fails with PURSUIT_ERROR_CANCELLED. */
gboolean tables_afford(Tables *tables, double bytes, const char *what, GError **error);

/* Fails with PURSUIT_ERROR_LIMIT, and sets `gave_up`. */
gboolean tables_give_up(Tables *tables, GError **error);

/* The result for a player who can neither move nor pass. */
static inline int turn_result_without_move(const TurnRule *rule) {
  return rule->if_stuck == GAME_GOES_ON ? 1 - (int)rule->player : rule->if_stuck;
}

static inline gboolean tables_have(const Tables *tables, PredicateKind kind) {
  return tables->kinds >> kind & 1;
}

/* Whether having no move can end the game at this turn. */
static inline gboolean tables_mind_sticking(const Tables *tables, guint turn) {
  return tables->turns[turn].if_stuck != GAME_GOES_ON || tables_have(tables, PREDICATE_STUCK);
}

/* The pieces that have a step in some turn. */
static inline FieldSet tables_moving_pieces(const Tables *tables) {
  Word steps = 0;
  for (guint turn = 0; turn < tables->rules->turn_count; turn++) steps |= tables->turns[turn].steps;
  return steps & lowest_bits(tables->rules->piece_count);
}

static inline SlotSet tables_slots(const Tables *tables, FieldSet fields) {
  SlotSet slots = 0;
  EACH_BIT (f, fields)
    slots |= lowest_bits(tables->rules->fields[f].width) << tables->rules->fields[f].slot;
  return slots;
}

/* The most stages in which the turn can be played, or 1. Copies can move one after another if none
 * of them can change what the others may do. */
static inline guint tables_most_stages(const Tables *tables, guint turn) {
  const TurnRule *rule = &tables->turns[turn];
  const Step *step = &tables->steps[__builtin_ctzll(rule->steps)];
  return rule->together && !((step->reads | step->blockers) & (step->victims | bit_of(step->piece)))
             ? tables->rules->fields[step->piece].width
             : 1;
}

/* Whether the piece may never stand on the vertex. */
static inline gboolean tables_forbid(const Tables *tables, guint piece, Vertex vertex) {
  return vertex_list_has(tables->rules->fields[piece].forbid, vertex);
}

/* How many values the fields can take together, or somewhat more. */
double tables_count_values(const Tables *tables, FieldSet fields);

/* Which of `count` values the slot can hold once all pieces are placed. VERTEX_OFF is given as n.
 */
Word tables_may_start(const Tables *tables, guint slot, const guint32 *values, guint count);
/* Whether that is any vertex at all. */
gboolean tables_start_anywhere(const Tables *tables, guint piece);

/* A file that sees the tables cannot name the keywords that say how pieces move and plays end,
 * unless it is one that makes the tables, or checks them against the rules. */
#ifndef READS_KEYWORDS
#pragma GCC poison avoid bars forbid restricted sees speed takes toward wanders MOVES_EDGES        \
    MOVES_SCRIPT
#pragma GCC poison MOVES_TOWARD TURN_ALL TURN_ONE STUCK_DRAW STUCK_LOSE STUCK_PASS
#pragma GCC poison CONDITION_AT CONDITION_MEET CONDITION_WITHIN CONDITION_TEST ending_count
#endif
