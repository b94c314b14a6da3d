/* Interval iteration (Haddad and Monmege, "Interval iteration algorithm for MDPs and IMDPs", 2018).
 * Both guarantees start at a loss, and sweeps raise them. No step breaks Everett's condition, so
 * they are true bounds throughout, and the work ends when the gap between them is small. */
#include "solve/chance/interval.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "solve/chance/certain.h"
#include "solve/chance/deflation.h"
#include "solve/chance/strategy.h"

/* A guarantee that rises no more than this in a sweep may be at its end. */
#define SETTLED_RISE 1e-14

typedef struct {
  Model *model;
  Region memory;
  Guarantees *guarantees;
  guint32 *open, open_count; /* the nodes whose gap is still too wide, in the order of a sweep */
  Deflation deflation;
  double aim, gap; /* the widest gap that is wanted, and that the last sweep left */
  double rises[2]; /* by player: the largest in the last sweep */
} Interval;

static void interval_clear(Interval *interval) {
  region_clear(&interval->memory);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Interval, interval_clear)

/* The most that the successors let a node promise. The margin outweighs rounding, and is not needed
 * for a promise of at most 0 that every successor in play makes too. */
static inline double promise(const Exits *exits, const double *gains, guint player) {
  double least = INFINITY, most = -INFINITY, sum = 0;
  for (guint32 i = 0; i < exits->count; i++) {
    double gain = gains[exit_node(exits, i)];
    least = MIN(least, gain);
    most = MAX(most, gain);
    sum += exits->probabilities ? exits->probabilities[i] * gain : gain;
  }
  if (exits->owner != OWNER_CHANCE) {
    double best = exits->owner == player ? most : least;
    return best > 0 ? MAX(0, best - DBL_EPSILON) : best;
  }
  double mean = exits->probabilities ? sum : sum / exits->count;
  return MAX(mean - (exits->count + 2) * DBL_EPSILON, MIN(0, least));
}

static void sweep(Interval *interval) {
  double *first = interval->guarantees->plain[0], *second = interval->guarantees->plain[1];
  double widest = 0, narrow = interval->aim / 2;
  guint32 kept = 0;
  double rises[2] = {0, 0};
  for (guint32 i = 0; i < interval->open_count; i++) {
    guint32 node = interval->open[i];
    Exits exits = model_exits(interval->model, node);
    double to_first = promise(&exits, first, 0), to_second = promise(&exits, second, 1);
    rises[0] = MAX(rises[0], to_first - first[node]);
    rises[1] = MAX(rises[1], to_second - second[node]);
    first[node] = MAX(first[node], to_first);
    second[node] = MAX(second[node], to_second);
    double gap = -first[node] - second[node];
    widest = MAX(widest, gap);
    interval->open[kept] = node;
    kept += gap > narrow;
  }
  interval->open_count = kept;
  interval->gap = widest;
  for (guint player = 0; player < 2; player++)
    interval->rises[player] = MAX(interval->rises[player], rises[player]);
}

/* Sweeps a guess freely, and so may lower it. Returns the widest gap, and whether any value fell.
 */
static double sweep_guess(const Interval *interval, guint player, double *guess, gboolean *fell) {
  double *const *gains = interval->guarantees->plain, widest = 0;
  *fell = FALSE;
  for (guint32 i = 0; i < interval->open_count; i++) {
    guint32 node = interval->open[i];
    Exits exits = model_exits(interval->model, node);
    double promised = promise(&exits, guess, player), next = MAX(promised, gains[player][node]);
    *fell |= next < guess[node];
    guess[node] = next;
    widest = MAX(widest, -next - gains[1 - player][node]);
  }
  return widest;
}

/* Optimistic value iteration (Hartmanns and Kaminski). A guarantee rises only as fast as the other
 * player's slowest strategy ends the game, however bad that strategy is. So once the other
 * guarantee has settled, guess that it is the value. A sweep that lowers nothing proves the guess.
 */
static gboolean try_guess(Interval *interval, guint player, guint64 sweeps, GError **error) {
  Model *model = interval->model;
  double **gains = interval->guarantees->plain;
  g_auto(Region) memory = region_like(model->memory);
  double *guess = region_new(&memory, double, model->node_count, NULL);
  if (!guess) return TRUE;
  memcpy(guess, gains[player], model->node_count * sizeof *guess);
  for (const guint32 *node = interval->open; node < interval->open + interval->open_count; node++)
    guess[*node] = MAX(guess[*node], -gains[1 - player][*node] - interval->aim / 2);
  gboolean fell = TRUE;
  while (fell && sweeps-- > 0 && sweep_guess(interval, player, guess, &fell) <= interval->aim)
    if (!context_check(model->game->context, error)) return FALSE;
  if (!fell) memcpy(gains[player], guess, model->node_count * sizeof *guess);
  return TRUE;
}

/* The discount gives Everett's condition its strictness. It must outweigh rounding, which is larger
 * where gains of both signs cancel. */
static gboolean guarantee_by_strategies(Interval *interval, Strategies *strategies,
                                        GError **error) {
  Guarantees *guarantees = interval->guarantees;
  guint32 count = interval->model->node_count;
  gboolean cancels = interval->model->game->rules->endless == PURSUIT_DRAW;
  strategies->discount = (cancels ? 0x1p34 : 0x1p22) * WIDE_EPSILON;
  strategies->noise = cancels ? 0x1p4 * WIDE_EPSILON : 0;
  for (guint32 node = 0; node < count; node++)
    strategies->values[node] = wide((guarantees->plain[0][node] - guarantees->plain[1][node]) / 2);
  if (!strategies_solve(strategies, error)) return FALSE;

  for (guint player = 0; player < 2; player++) {
    const double *plain = guarantees->plain[player];
    strategies->maximiser = player;
    for (guint32 node = 0; node < count; node++) strategies->values[node] = wide(plain[node]);
    if (!strategies_guarantee(strategies, error) ||
        !(guarantees->wide[player] = region_new(interval->model->memory, Wide, count, error)))
      return FALSE;
    for (guint32 node = 0; node < count; node++)
      guarantees->wide[player][node] = wide_max(strategies->values[node], wide(plain[node]));
  }
  return TRUE;
}

static gboolean fail_too_long(GError **error) {
  return fail_with(error, PURSUIT_ERROR_LIMIT,
                   "the chances cannot be bounded to within %g: from some position, play can last "
                   "too long",
                   CHANCE_TOLERANCE);
}

/* Sets `finished` unless the budget runs out. With an infinite budget it finishes or fails. */
static gboolean try_strategies(Interval *interval, double term_budget, gboolean *finished,
                               GError **error) {
  Guarantees *guarantees = interval->guarantees;
  g_autoptr(GError) failure = NULL;
  g_auto(Strategies) strategies;
  *finished = strategies_init(&strategies, interval->model, interval->open, interval->open_count,
                              term_budget, &failure) &&
              guarantee_by_strategies(interval, &strategies, &failure);
  for (guint32 i = 0; *finished && i < interval->open_count; i++) {
    guint32 node = interval->open[i];
    if (-wide_round(wide_add(guarantees->wide[0][node], guarantees->wide[1][node])) >
        CHANCE_TOLERANCE)
      return fail_too_long(error);
  }
  for (guint player = 0; player < 2; player++)
    region_release(interval->model->memory,
                   *finished ? (gpointer)g_steal_pointer(&guarantees->plain[player])
                             : (gpointer)g_steal_pointer(&guarantees->wide[player]));
  if (*finished || term_budget < INFINITY) return TRUE;
  if (!failure) return fail_too_long(error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

static gboolean is_still(const Interval *interval) {
  return interval->rises[0] == 0 && interval->rises[1] == 0;
}

/* One sweep, after raising the end components, which are first found anew if it `searches`. */
static gboolean advance(Interval *interval, gboolean searches, GError **error) {
  for (guint player = 0; player < 2; player++) {
    double *gains = interval->guarantees->plain[player];
    if (searches && !deflation_find_components(&interval->deflation, player, gains, interval->open,
                                               interval->open_count, error))
      return FALSE;
    interval->rises[player] = deflation_apply(&interval->deflation, player, gains);
  }
  sweep(interval);
  const PursuitContext *context = interval->model->game->context;
  context_progress(context, "narrowing the chances", -log(CLAMP(interval->gap, interval->aim, 1)),
                   -log(interval->aim));
  return context_check(context, error);
}

/* Searches and guesses cost many sweeps each, so they come ever more rarely. */
static gboolean narrow_the_gap(Interval *interval, GError **error) {
  double moves_a_node = model_move_count(interval->model) / interval->model->node_count;
  gboolean is_small = moves_a_node * interval->open_count < SMALL_GAME_MOVES, finished = FALSE;
  interval->aim = is_small ? SMALL_GAME_ERROR : CHANCE_TOLERANCE / 2;
  SweepPace pace = {.last_error = 1};
  for (guint64 next_search = 4, next_guess = 16; !finished;) {
    gboolean searches = pace.sweeps == next_search || (pace.sweeps && is_still(interval));
    if (pace.sweeps == next_search) next_search += next_search / 2 + 8;
    if (!advance(interval, searches, error)) return FALSE;
    gboolean is_stuck = searches && is_still(interval);
    if (interval->gap <= (is_stuck ? CHANCE_TOLERANCE : interval->aim)) return TRUE;

    guint slower = interval->rises[1] > interval->rises[0];
    if (pace.sweeps >= next_guess && interval->rises[1 - slower] <= SETTLED_RISE) {
      next_guess = 2 * pace.sweeps;
      if (!try_guess(interval, slower, pace.sweeps, error)) return FALSE;
    }
    pace.moves = 2 * moves_a_node * interval->open_count;
    double term_budget = is_stuck ? INFINITY : pace_next(&pace, interval->gap, interval->aim);
    if (term_budget > 0 && !try_strategies(interval, term_budget, &finished, error)) return FALSE;
  }
  return TRUE;
}

static gboolean start_at_losses(Interval *interval, const guint8 *certainty, GError **error) {
  Model *model = interval->model;
  for (guint player = 0; player < 2; player++) {
    double *gains = region_new(model->memory, double, model->node_count, error);
    if (!(interval->guarantees->plain[player] = gains)) return FALSE;
    for (guint32 node = 0; node < model->node_count; node++)
      gains[node] = gain_for(model->game->rules, player,
                             certainty[node] ? certain_winner(certainty[node]) : 1 - player);
  }
  if (!(interval->open = region_new(&interval->memory, guint32, interval->open_count, error)))
    return FALSE;
  /* Nodes were numbered as play reached them, and values flow the other way. */
  for (guint32 node = model->node_count, listed = 0; node-- > 0;)
    if (!certainty[node]) interval->open[listed++] = node;
  return TRUE;
}

gboolean interval_solve(Model *model, const guint8 *certainty, Guarantees *guarantees,
                        GError **error) {
  g_auto(Interval) interval = {.model = model, .guarantees = guarantees};
  interval.memory = region_like(model->memory);
  for (guint32 node = 0; node < model->node_count; node++) interval.open_count += !certainty[node];
  if (interval.open_count == 0) return TRUE;
  if (!start_at_losses(&interval, certainty, error) ||
      !deflation_init(&interval.deflation, model, interval.open_count, &interval.memory, error))
    return FALSE;
  return narrow_the_gap(&interval, error);
}
