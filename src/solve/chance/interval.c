/* Interval iteration. Both guarantees start at a loss, and sweeps raise them. No step breaks
 * Everett's condition, so they are true bounds throughout, and it is their gap that ends the work.
 */
#include "solve/chance/interval.h"

#include <math.h>

#include "base/error.h"
#include "solve/chance/certain.h"
#include "solve/chance/components.h"
#include "solve/chance/strategy.h"

/* A small game costs nothing to finish to more digits than are ever printed. */
#define SMALL_GAME_MOVES 65536
#define SMALL_GAME_GAP 1e-12

/* The end components in which one player can hold the other: each runs from one entry of `ends` to
 * the next. */
typedef struct {
  LIST(guint32) nodes, ends;
  LIST(guint32) escapes, escape_ends; /* where the other player can leave each one to */
} Stalls;

typedef struct {
  Model *model;
  Budget budget;
  Guarantees *guarantees;
  guint32 *open, open_count; /* the nodes whose gap is still too wide, in the order of a sweep */
  Components components;
  Stalls stalls[2];
  double aim, gap; /* the widest gap that is wanted, and that the last sweep left */
  double rises[2]; /* by player: the largest in the last sweep */
} Interval;

static void interval_clear(Interval *interval) {
  g_free(interval->open);
  components_clear(&interval->components);
  for (Stalls *stalls = interval->stalls; stalls < interval->stalls + 2; stalls++) {
    g_free(stalls->nodes.items);
    g_free(stalls->ends.items);
    g_free(stalls->escapes.items);
    g_free(stalls->escape_ends.items);
  }
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Interval, interval_clear)

void guarantees_clear(Guarantees *guarantees) {
  for (guint player = 0; player < 2; player++) {
    g_clear_pointer(&guarantees->plain[player], g_free);
    g_clear_pointer(&guarantees->wide[player], g_free);
  }
}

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

/* The exit that promises the other player least. */
static guint32 most_hopeful_exit(const Exits *exits, const double *other_gains) {
  guint32 best = 0;
  for (guint32 i = 1; i < exits->count; i++)
    if (other_gains[exit_node(exits, i)] < other_gains[exit_node(exits, best)]) best = i;
  return best;
}

static gboolean list_escapes(Interval *interval, guint player, GError **error) {
  Stalls *stalls = &interval->stalls[player];
  const guint32 *component = interval->components.of, *nodes = stalls->nodes.items;
  stalls->ends.count = stalls->escapes.count = stalls->escape_ends.count = 0;
  for (guint32 i = 0; i < stalls->nodes.count; i++) {
    Exits exits = model_exits(interval->model, nodes[i]);
    for (guint32 e = 0; exits.owner == 1 - player && e < exits.count; e++)
      if (component[exit_node(&exits, e)] != component[nodes[i]] &&
          !list_append(&stalls->escapes, exit_node(&exits, e), &interval->budget, error))
        return FALSE;
    gboolean is_last =
        i + 1 == stalls->nodes.count || component[nodes[i + 1]] != component[nodes[i]];
    if (is_last &&
        (!list_append(&stalls->ends, i + 1, &interval->budget, error) ||
         !list_append(&stalls->escape_ends, stalls->escapes.count, &interval->budget, error)))
      return FALSE;
  }
  return TRUE;
}

/* Sweeps alone never learn that going round for ever is worth 0 to a player who is promised less.
 * So fix that player's most hopeful moves, and find where they can keep the play. */
static gboolean find_stalls(Interval *interval, guint player, GError **error) {
  Stalls *stalls = &interval->stalls[player];
  double *const *gains = interval->guarantees->plain;
  guint32 count = 0;
  stalls->nodes.count = 0;
  if (gain_for(interval->model->game->rules, player, 1 - player) == 0) return TRUE;
  if (!list_reserve(&stalls->nodes, interval->open_count, &interval->budget, error)) return FALSE;
  for (guint32 i = 0; i < interval->open_count; i++) {
    guint32 node = interval->open[i];
    if (gains[player][node] >= 0) continue;
    Exits exits = model_exits(interval->model, node);
    interval->components.pinned[node] =
        exits.owner == player ? most_hopeful_exit(&exits, gains[1 - player]) : ANY_EXIT;
    stalls->nodes.items[count++] = node;
  }
  if (!components_find_ends(&interval->components, stalls->nodes.items, &count, error))
    return FALSE;
  stalls->nodes.count = count;
  return list_escapes(interval, player, error);
}

/* In an end component, the other player must either escape or play for ever. */
static void raise_stalls(Interval *interval, guint player) {
  const Stalls *stalls = &interval->stalls[player];
  double *gains = interval->guarantees->plain[player];
  for (guint32 i = 0, member = 0, escape = 0; i < stalls->ends.count; i++) {
    double least = 0;
    for (; escape < stalls->escape_ends.items[i]; escape++)
      least = MIN(least, gains[stalls->escapes.items[escape]]);
    for (; member < stalls->ends.items[i]; member++) {
      double *gain = &gains[stalls->nodes.items[member]];
      interval->rises[player] = MAX(interval->rises[player], least - *gain);
      *gain = MAX(*gain, least);
    }
  }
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
    strategies->values[node] = (guarantees->plain[0][node] - guarantees->plain[1][node]) / 2;
  if (!strategies_solve(strategies, error)) return FALSE;

  for (guint player = 0; player < 2; player++) {
    const double *plain = guarantees->plain[player];
    strategies->maximiser = player;
    for (guint32 node = 0; node < count; node++) strategies->values[node] = plain[node];
    if (!strategies_guarantee(strategies, error) ||
        !(guarantees->wide[player] = budget_new(&strategies->equations.budget, Wide, count, error)))
      return FALSE;
    for (guint32 node = 0; node < count; node++)
      guarantees->wide[player][node] = MAX(strategies->values[node], plain[node]);
  }
  return TRUE;
}

static gboolean fail_too_long(GError **error) {
  return fail_with(error, PURSUIT_ERROR_LIMIT,
                   "the chances cannot be bounded to within %g: from some position, play can last "
                   "too long",
                   CHANCE_TOLERANCE);
}

/* Sets `finished` unless the effort runs out. With an infinite effort it finishes or fails. */
static gboolean try_strategies(Interval *interval, double effort, gboolean *finished,
                               GError **error) {
  Guarantees *guarantees = interval->guarantees;
  g_autoptr(GError) failure = NULL;
  g_auto(Strategies) strategies;
  *finished = strategies_init(&strategies, interval->model, interval->open, interval->open_count,
                              effort, &interval->budget, &failure) &&
              guarantee_by_strategies(interval, &strategies, &failure);
  for (guint32 i = 0; *finished && i < interval->open_count; i++) {
    guint32 node = interval->open[i];
    if (-guarantees->wide[0][node] - guarantees->wide[1][node] > CHANCE_TOLERANCE)
      return fail_too_long(error);
  }
  for (guint player = 0; player < 2; player++)
    if (*finished)
      g_clear_pointer(&guarantees->plain[player], g_free);
    else
      g_clear_pointer(&guarantees->wide[player], g_free);
  if (*finished || effort < INFINITY) return TRUE;
  if (!failure) return fail_too_long(error);
  g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

static gboolean is_still(const Interval *interval) {
  return interval->rises[0] == 0 && interval->rises[1] == 0;
}

static gboolean narrow_the_gap(Interval *interval, GError **error) {
  const PursuitContext *context = interval->model->game->context;
  double moves_a_node = model_move_count(interval->model) / interval->model->node_count;
  interval->aim = moves_a_node * interval->open_count < SMALL_GAME_MOVES ? SMALL_GAME_GAP
                                                                         : CHANCE_TOLERANCE / 2;
  Pace pace = {.last_error = 1};
  gboolean finished = FALSE;
  for (guint64 next_search = 4; !finished;) {
    gboolean searches = pace.sweeps == next_search || (pace.sweeps && is_still(interval));
    if (pace.sweeps == next_search) next_search += next_search / 2 + 8;
    interval->rises[0] = interval->rises[1] = 0;
    for (guint player = 0; player < 2; player++) {
      if (searches && !find_stalls(interval, player, error)) return FALSE;
      raise_stalls(interval, player);
    }
    sweep(interval);
    gboolean is_stuck = searches && is_still(interval);
    if (interval->gap <= (is_stuck ? CHANCE_TOLERANCE : interval->aim)) return TRUE;

    context_progress(context, "narrowing the chances", -log(MIN(interval->gap, 1)),
                     -log(interval->aim));
    pace.moves = 2 * moves_a_node * interval->open_count;
    double effort = is_stuck ? INFINITY : pace_next(&pace, interval->gap, interval->aim);
    if (!(pace.sweeps & (pace.sweeps - 1)) && pace.sweeps > 16) g_printerr("[%d t%.1f n%u gap %.2g rise %.2g %.2g eff %.2g]\n", (int)pace.sweeps, clock() / 1e6, interval->open_count, interval->gap, interval->rises[0], interval->rises[1], effort); // TRACE
    if (!context_check(context, error) ||
        (effort > 0 && !try_strategies(interval, effort, &finished, error)))
      return FALSE;
  }
  return TRUE;
}

static gboolean start_at_losses(Interval *interval, const guint8 *certainty, GError **error) {
  Model *model = interval->model;
  for (guint player = 0; player < 2; player++) {
    double *gains = budget_new(&model->budget, double, model->node_count, error);
    if (!(interval->guarantees->plain[player] = gains)) return FALSE;
    for (guint32 node = 0; node < model->node_count; node++)
      gains[node] = gain_for(model->game->rules, player,
                             certainty[node] ? certain_winner(certainty[node]) : 1 - player);
  }
  if (!(interval->open = budget_new(&interval->budget, guint32, interval->open_count, error)))
    return FALSE;
  for (guint32 node = 0, listed = 0; node < model->node_count; node++)
    if (!certainty[node]) interval->open[listed++] = node;
  return TRUE;
}

gboolean interval_solve(Model *model, const guint8 *certainty, Guarantees *guarantees,
                        GError **error) {
  g_auto(Interval) interval = {.model = model, .guarantees = guarantees};
  interval.budget = (Budget){model->game->context, model->budget.what, &model->budget, 0};
  for (guint32 node = 0; node < model->node_count; node++) interval.open_count += !certainty[node];
  if (interval.open_count == 0) return TRUE;
  if (!start_at_losses(&interval, certainty, error) ||
      !components_init(&interval.components, model, interval.open_count, &interval.budget, error))
    return FALSE;
  components_sort(&interval.components, interval.open, interval.open_count);
  return narrow_the_gap(&interval, error);
}
