/* Each check looks at one position and the next ones, and together they prove the bounds:
 *
 * - Each guarantee meets Everett's condition (interval.h), and the two are close.
 * - A certain winner can keep the play among certain wins. Unless endless play is theirs, they can
 *   also keep it among those with an upper bound on the length, which proves that it ends.
 * - Those bounds enclose what the next positions' bounds give, and are close.
 *
 * Values are compared by their differences, so that rounding counts as a tiny change in the
 * probabilities, and does not add up over a long game. */
#include "solve/chance/verify.h"

#include "base/error.h"
#include "game/moves.h"
#include "solve/chance/bounds.h"
#include "solve/verify.h"

/* The share by which the solver's probabilities may differ from the interpreter's. */
#define PROBABILITY_ROUNDING 0x1p-44
/* What the solver may have lost, relative to the value, in its widest numbers. */
#define VALUE_ROUNDING (0x1p16 * WIDE_EPSILON)

/* How one bound changes from a position to the next ones. */
typedef struct {
  double least, most, mean, mean_size;
} Change;

#define NO_CHANGE ((Change){INFINITY, -INFINITY, 0, 0})

enum { FIRST_GUARANTEE, LEAST_LENGTH = 2, MOST_LENGTH, BOUND_COUNT };

typedef struct {
  const ChanceStore *store;
  PursuitGame *game;
  MoveFinder *finder;
  guint64 visited, positions, wins[GOAL_COUNT];

  /* The position in hand. */
  Bounds own;
  guint32 played;
  guint64 moves, winning[2], ending[2]; /* by player: the moves to a certain win, and forced end */
  Change changes[BOUND_COUNT];
} BoundVerifier;

static void add_change(Change *drift, double change, double probability) {
  drift->least = MIN(drift->least, change);
  drift->most = MAX(drift->most, change);
  drift->mean += probability * change;
  drift->mean_size += probability * ABS(change);
}

static gboolean note_successor(const State *state, gpointer data, GError **error) {
  BoundVerifier *verifier = data;
  if (verifier->played == verifier->game->rules->limit) return TRUE;
  const ChanceStore *store = verifier->store;
  ArenaNode node;
  if (!arena_find(&store->base.arena, state, verifier->played + (gint64)1, &node))
    return verify_reject(verifier->game, state, "it can be reached, but was not solved", error);
  Bounds next = bounds_of_node(store, model_node(&store->model, node), state->turn);
  const Bounds *own = &verifier->own;
  double probability = move_finder_probability(verifier->finder);
  verifier->moves++;
  if (next.winner != PURSUIT_DRAW) verifier->winning[next.winner]++;
  if (next.winner != PURSUIT_DRAW) verifier->ending[next.winner] += next.can_end;
  for (guint player = 0; player < 2; player++)
    add_change(&verifier->changes[FIRST_GUARANTEE + player],
               wide_difference(next.guarantee[player], own->guarantee[player]), probability);
  if (!own->can_end) return TRUE;

  const Rules *rules = verifier->game->rules;
  double score = rules->score == SCORE_COST
                     ? (double)move_finder_cost(verifier->finder)
                     : rules->score != SCORE_ROUNDS || state->turn == next_turn(rules, 0);
  gboolean ends = next.can_end && next.winner == own->winner;
  add_change(&verifier->changes[LEAST_LENGTH],
             ends ? wide_difference(wide_add(wide(score), next.least), own->least) : INFINITY,
             probability);
  add_change(&verifier->changes[MOST_LENGTH],
             ends ? wide_difference(wide_add(wide(score), next.most), own->most) : INFINITY,
             probability);
  return TRUE;
}

/* The change that play makes, where `maximiser` wants it high. An average is moved by the most that
 * rounded probabilities could account for: up if `lean` is 1, and down if it is -1. */
static double change_in_play(const Change *drift, guint owner, guint maximiser, int lean) {
  if (owner != OWNER_CHANCE) return owner == maximiser ? drift->most : drift->least;
  return drift->mean + lean * PROBABILITY_ROUNDING * drift->mean_size;
}

static gboolean can_force(const BoundVerifier *verifier, guint owner, guint player,
                          const guint64 *moves) {
  return owner == player ? moves[player] > 0 : moves[player] == verifier->moves;
}

/* These return what is wrong, or NULL. */

static const char *check_certainty(const BoundVerifier *verifier, guint owner) {
  const Bounds *own = &verifier->own;
  for (guint player = 0; player < 2; player++) {
    gboolean wins = own->winner == player;
    if (wins != can_force(verifier, owner, player, verifier->winning))
      return "the certain winner does not follow from the next positions";
    if ((wins && own->can_end) != can_force(verifier, owner, player, verifier->ending))
      return "whether an ending can be forced does not follow from the next positions";
    if (wins && !own->can_end && player != verifier->game->rules->endless)
      return "a certain win needs an ending, but none is forced";
  }
  return NULL;
}

static const char *check_guarantees(const BoundVerifier *verifier, guint owner) {
  const Wide *guarantee = verifier->own.guarantee;
  for (guint player = 0; player < 2; player++) {
    double drift = change_in_play(&verifier->changes[FIRST_GUARANTEE + player], owner, player, 1);
    if (!(wide_is_positive(guarantee[player]) ? drift > 0 : drift >= -VALUE_ROUNDING))
      return "a bound on the chance does not follow from the next positions";
  }
  return -wide_round(wide_add(guarantee[0], guarantee[1])) <= CHANCE_TOLERANCE
             ? NULL
             : "the bounds on the chance are too far apart";
}

static const char *check_length(const BoundVerifier *verifier, guint owner) {
  const Bounds *own = &verifier->own;
  guint loser = 1 - own->winner;
  double least = change_in_play(&verifier->changes[LEAST_LENGTH], owner, loser, 1);
  double most = change_in_play(&verifier->changes[MOST_LENGTH], owner, loser, -1);
  if (verifier->game->rules->score == SCORE_COST) { /* see cost.h */
    if (!(least >= -VALUE_ROUNDING * wide_round(own->least) && most < 0))
      return "a bound on the expected cost does not follow from the next positions";
  } else if (!(least >= 0 && most <= 0)) {
    return "a bound on the expected length does not follow from the next positions";
  }
  return wide_difference(own->most, own->least) <= 2 * duration_tolerance(wide_round(own->most))
             ? NULL
             : "the bounds on the expected length are too far apart";
}

static const char *check_stop(const BoundVerifier *verifier, int result) {
  const Rules *rules = verifier->game->rules;
  const Bounds *own = &verifier->own;
  guint winner = result == GAME_GOES_ON ? rules->endless : (guint)result;
  gboolean agrees =
      own->winner == winner && own->can_end == (result != GAME_GOES_ON && winner != PURSUIT_DRAW) &&
      wide_round(own->guarantee[0]) == gain_for(rules, 0, winner) &&
      wide_round(own->guarantee[1]) == gain_for(rules, 1, winner) && wide_round(own->most) == 0;
  return agrees ? NULL : "play stops here, with another result";
}

static const char *find_fault(const BoundVerifier *verifier, const State *state, int result) {
  const Turn *turn = &verifier->game->rules->turns[state->turn];
  guint owner = turn->is_random ? OWNER_CHANCE : turn->player;
  if (verifier->moves == 0) return check_stop(verifier, result);
  const char *fault = check_certainty(verifier, owner);
  if (!fault && verifier->own.winner == PURSUIT_DRAW) fault = check_guarantees(verifier, owner);
  if (!fault && verifier->own.can_end) fault = check_length(verifier, owner);
  return fault;
}

static gboolean check_position(const State *state, guint32 played, ArenaNode found, gpointer data,
                               GError **error) {
  BoundVerifier *verifier = data;
  guint32 node = model_node(&verifier->store->model, found);
  guint64 weight = played == 0 ? found.orbit_size : 0;
  verifier->own = bounds_of_node(verifier->store, node, state->turn);
  verifier->played = played;
  verifier->moves = 0;
  for (guint player = 0; player < 2; player++)
    verifier->winning[player] = verifier->ending[player] = 0;
  for (guint i = 0; i < BOUND_COUNT; i++) verifier->changes[i] = NO_CHANGE;
  verifier->positions += weight;
  if (verifier->own.winner != PURSUIT_DRAW) verifier->wins[verifier->own.winner] += weight;
  if (verifier->visited++ % CHECK_INTERVAL == 0)
    context_progress(verifier->game->context, "verifying", node, verifier->store->model.node_count);

  int result;
  if (!move_finder_play(verifier->finder, state, &result, note_successor, verifier, error))
    return FALSE;
  const char *fault = find_fault(verifier, state, result);
  return !fault || verify_reject(verifier->game, state, fault, error);
}

gboolean verify_bounds(Store *store, PursuitGame *game, GError **error) {
  g_autoptr(MoveFinder) finder = move_finder_new(game);
  BoundVerifier verifier = {.store = (const ChanceStore *)store, .game = game, .finder = finder};
  return arena_each_position(&verifier.store->base.arena, check_position, &verifier, error) &&
         verify_counts(store, verifier.positions, verifier.wins, error);
}
