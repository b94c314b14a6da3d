/* Ranked moves, and lines of best play. */
#include <pursuit/chance.h>

#include "base/error.h"
#include "base/memory.h"
#include "game/belief.h"
#include "game/ending.h"
#include "game/placement.h"
#include "group/representatives.h"
#include "solve/solution.h"

/* How often a growing list is charged to the memory, in items. */
#define CHARGE_INTERVAL 4096

typedef struct {
  State state;
  Value value; /* of the position before the move, were it forced; `expected` leaves out its ply */
  gint64 paid; /* the position's cost after the move */
  double weight; /* if chance moves: in proportion to the move's probability */
} Candidate;

typedef struct {
  PursuitSolution *solution;
  const Rules *rules;
  guint player;
  gint64 plies, played;         /* the plies that the move takes, and that are spent after it */
  gint64 horizon;               /* in place of `played`, when the moves are valued */
  gint64 paid;                  /* before the move */
  MoveFinder *finder;           /* NULL while a piece is placed, or if one is hidden */
  SortedMoves *sorted_moves;    /* or NULL; only with `only_best` */
  gboolean only_best, has_best; /* the second: the candidate in hand keeps the value */
  const Value *known;           /* the position's value, or NULL */
  Value value;                  /* of the position, which its best move has too */
  gboolean is_random;
  int placing; /* the piece, or ALL_PLACED */
  GArray *candidates;
} Ranking;

static gboolean comes_first(const Ranking *ranking, const Candidate *a, const Candidate *b) {
  if (ranking->is_random) return a->weight > b->weight * (1 + ESTIMATE_TIE);
  return value_is_better(ranking->rules, ranking->player, &a->value, &b->value);
}

static int compare_outcomes(gconstpointer left, gconstpointer right, gpointer data) {
  const Ranking *ranking = data;
  const Candidate *a = left, *b = right;
  int order = belief_compare(ranking->solution->game, &a->state, &b->state);
  return order ? order : (a->paid > b->paid) - (a->paid < b->paid);
}

static int compare_candidates(gconstpointer a, gconstpointer b, gpointer ranking) {
  if (comes_first(ranking, a, b)) return -1;
  return comes_first(ranking, b, a) ? 1 : compare_outcomes(a, b, ranking);
}

/* Makes one candidate of those with one outcome, and turns the weights into probabilities. */
static void merge_candidates(Ranking *ranking) {
  g_array_sort_with_data(ranking->candidates, compare_outcomes, ranking);
  Candidate *all = (Candidate *)(void *)ranking->candidates->data;
  guint kept = 0;
  double total = 0;
  for (guint i = 0; i < ranking->candidates->len; i++) {
    total += all[i].weight;
    if (kept && compare_outcomes(&all[kept - 1], &all[i], ranking) == 0)
      all[kept - 1].weight += all[i].weight;
    else
      all[kept++] = all[i];
  }
  for (guint i = 0; ranking->is_random && i < kept; i++) all[i].weight /= total;
  g_array_set_size(ranking->candidates, kept);
}

/* Pays for a list of positions, and for the doubling of the containers that hold it. */
static gboolean charge(const PursuitGame *game, guint length, const char *what, GError **error) {
  if (length == 0 || length % CHARGE_INTERVAL) return TRUE;
  double bytes = (double)length * (sizeof(PursuitPosition) + sizeof(Candidate));
  return context_check(game->context, error) &&
         context_afford(game->context, 2 * bytes, what, error) && memory_probe(bytes, what, error);
}

/* Sets the value after the move. A store that searches finds it much easier to tell whether a move
 * is among the best, so when only the first of those is wanted, any other is dropped. */
static gboolean evaluate_candidate(const Ranking *ranking, Candidate *candidate, gint64 cost,
                                   gboolean *is_kept, GError **error) {
  Store *store = ranking->solution->store;
  *is_kept = TRUE;
  if (ranking->only_best && store->kind->match) {
    Value *after = &candidate->value;
    *after = ranking->value;
    if (after->plies != NEVER) after->plies -= ranking->plies, after->cost -= cost;
    *is_kept = !value_is_forced_win(*after) || after->cost >= 0;
    GError *failure = NULL;
    if (!*is_kept || store->kind->match(store, &candidate->state, ranking->played, ranking->player,
                                        after, is_kept, &failure))
      return TRUE;
    if (failure) {
      g_propagate_error(error, failure);
      return FALSE;
    }
    *is_kept = TRUE;
  }
  return solution_evaluate(ranking->solution, &candidate->state, ranking->horizon,
                           &candidate->value, error);
}

/* Whether only the first of the best moves is wanted, and the one in hand comes before this. */
static gboolean is_outranked(const Ranking *ranking, const Candidate *candidate) {
  return ranking->has_best &&
         compare_outcomes(candidate, ranking->candidates->data, (gpointer)ranking) >= 0;
}

static gboolean add_candidate(const State *state, gpointer data, GError **error) {
  Ranking *ranking = data;
  GArray *candidates = ranking->candidates;
  Candidate candidate;
  candidate.state = *state;
  candidate.weight = 0;
  gint64 cost = ranking->finder ? move_finder_cost(ranking->finder) : 0;
  gboolean overflows = __builtin_add_overflow(ranking->paid, cost, &candidate.paid), is_kept;
  if (is_outranked(ranking, &candidate) && !overflows) return TRUE;
  if (!evaluate_candidate(ranking, &candidate, cost, &is_kept, error)) return FALSE;
  if (!is_kept) return TRUE;
  if (ranking->is_random)
    candidate.weight = ranking->finder
                           ? move_finder_probability(ranking->finder)
                           : placement_orders(&ranking->rules->fields[ranking->placing], state);
  if (overflows || !value_before_move(&candidate.value, ranking->plies, cost))
    return fail_with(error, PURSUIT_ERROR_LIMIT, "the cost of this play overflows 64 bits");

  if (!ranking->only_best || ranking->is_random || candidates->len == 0)
    g_array_append_val(candidates, candidate);
  else if (compare_candidates(&candidate, candidates->data, ranking) < 0)
    g_array_index(candidates, Candidate, 0) = candidate;
  ranking->has_best |= ranking->only_best && !ranking->rules->has_chance &&
                       values_agree(&candidate.value, &ranking->value);
  return charge(ranking->solution->game, candidates->len, "the list of moves", error);
}

/* Stops at a move that is not solved, or at one that keeps the value: that is the candidate. */
static gboolean seek_best(const State *state, gpointer data, GError **error) {
  Ranking *ranking = data;
  Store *store = ranking->solution->store;
  Value value;
  if (!store->kind->probe(store, ranking->solution->game, state, ranking->horizon, &value, error))
    return FALSE;
  value_before_move(&value, ranking->plies, 0);
  if (!values_agree(&value, &ranking->value)) return TRUE;
  Candidate best = {*state, value, ranking->paid, 0};
  g_array_append_val(ranking->candidates, best);
  ranking->has_best = TRUE;
  return FALSE;
}

/* Of moves that come in label order, the first that keeps the value is the best. */
static gboolean try_sorted_moves(Ranking *ranking, const State *state, GError **error) {
  if (!ranking->finder || !ranking->sorted_moves || ranking->solution->store->kind->match ||
      !sorted_moves_cover(ranking->sorted_moves, state->turn))
    return TRUE;
  const Ending *ending = NULL;
  gboolean goes_on = ranking->value.plies > 0 && ranking->value.plies != NEVER;
  if (!goes_on && !game_ending(ranking->solution->game, state, &ending, error)) return FALSE;
  GError *failure = NULL;
  if (!ending) sorted_moves_each(ranking->sorted_moves, state, seek_best, ranking, &failure);
  if (failure) g_propagate_error(error, failure);
  return !failure;
}

static gboolean add_candidates(Ranking *ranking, const State *state, GError **error) {
  PursuitGame *game = ranking->solution->game;
  int result;
  if (game->rules->hidden) return belief_each_move(game, state, add_candidate, ranking, error);
  if (!try_sorted_moves(ranking, state, error)) return FALSE;
  if (ranking->has_best) return TRUE;
  SymmetryGroup *group =
      ranking->only_best && !ranking->is_random ? ranking->solution->store->group : NULL;
  return ranking->finder
             ? move_finder_play(ranking->finder, state, &result, add_candidate, ranking, error)
             : representatives_each_choice(group, game, state, add_candidate, ranking, error);
}

/* Leaves the moves from `position` in ranking->candidates, best first. */
static gboolean rank_moves(Ranking *ranking, MoveFinder *finder, const PursuitPosition *position,
                           GError **error) {
  const State *state = &position->state;
  ranking->placing = placement_next(ranking->rules, state);
  gboolean placing = ranking->placing != ALL_PLACED;
  ranking->is_random = pursuit_position_is_random(position);
  ranking->player = pursuit_position_player(position);
  ranking->plies = belief_takes_ply(position->game, state);
  ranking->paid = position->cost;
  ranking->finder = placing || ranking->rules->hidden ? NULL : finder;
  ranking->played = position->plies + ranking->plies;
  ranking->has_best = FALSE;
  g_array_set_size(ranking->candidates, 0);
  if (ranking->played > ranking->rules->limit) return TRUE;

  if (!solution_require(ranking->solution, PURSUIT_SOLVE_DISTANCES, error)) return FALSE;
  /* If the position must be solved on demand, this solves all its successors with it. */
  if (ranking->known)
    ranking->value = *ranking->known;
  else if (!solution_evaluate(ranking->solution, state, position->plies, &ranking->value, error))
    return FALSE;
  ranking->horizon = ranking->played;
  if (ranking->rules->hidden && ranking->only_best)
    ranking->horizon =
        value_horizon(ranking->rules, ranking->value, position->plies) + ranking->plies;
  if (!add_candidates(ranking, state, error)) return FALSE;
  if (ranking->only_best && !ranking->is_random) return TRUE;
  merge_candidates(ranking);
  g_array_sort_with_data(ranking->candidates, compare_candidates, ranking);
  return TRUE;
}

static void set_after(PursuitPosition *after, const Ranking *ranking, const Candidate *candidate) {
  after->state = candidate->state;
  after->plies = ranking->played;
  after->cost = candidate->paid;
  after->probability = candidate->weight;
}

static PursuitPosition *position_after(const Ranking *ranking, const PursuitPosition *before,
                                       const Candidate *candidate) {
  PursuitPosition *after = pursuit_position_copy(before);
  set_after(after, ranking, candidate);
  return after;
}

static void clear_move(gpointer move) {
  pursuit_position_free(((PursuitMove *)move)->position);
}

GArray *pursuit_solution_moves(PursuitSolution *solution, const PursuitPosition *position,
                               GError **error) {
  if (!context_check(solution->game->context, error)) return NULL;
  g_autoptr(MoveFinder) finder = move_finder_new(solution->game);
  g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  Ranking ranking = {
      .solution = solution, .rules = solution->game->rules, .candidates = candidates};
  if (!rank_moves(&ranking, finder, position, error)) return NULL;

  GArray *moves = g_array_sized_new(FALSE, FALSE, sizeof(PursuitMove), candidates->len);
  g_array_set_clear_func(moves, clear_move);
  for (guint i = 0; i < candidates->len; i++) {
    const Candidate *candidate = &g_array_index(candidates, Candidate, i);
    PursuitMove move = {position_after(&ranking, position, candidate),
                        value_to_public(ranking.rules, candidate->value, position->state.turn)};
    g_array_append_val(moves, move);
  }
  return moves;
}

gboolean solution_find_best(PursuitSolution *solution, const PursuitPosition *position,
                            const Value *value, PursuitPosition *after, gboolean *has_move,
                            GError **error) {
  const Rules *rules = solution->game->rules;
  if (!solution->finder) {
    solution->finder = move_finder_new(solution->game);
    if (!rules->has_chance) solution->sorted_moves = sorted_moves_new(solution->game);
    solution->candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
  }
  Ranking ranking = {.solution = solution,
                     .rules = rules,
                     .sorted_moves = solution->sorted_moves,
                     .only_best = TRUE,
                     .known = value,
                     .candidates = solution->candidates};
  if (!rank_moves(&ranking, solution->finder, position, error)) return FALSE;
  if ((*has_move = ranking.candidates->len > 0))
    set_after(after, &ranking, (Candidate *)(void *)ranking.candidates->data);
  return TRUE;
}

gboolean pursuit_solution_best_move(PursuitSolution *solution, const PursuitPosition *position,
                                    PursuitPosition **after, GError **error) {
  PursuitPosition best = {.game = position->game};
  gboolean has_move;
  if (!solution_find_best(solution, position, NULL, &best, &has_move, error)) return FALSE;
  *after = has_move ? pursuit_position_copy(&best) : NULL;
  return TRUE;
}

static const Candidate *roll(const GArray *candidates, GRand *dice) {
  const Candidate *candidate = &g_array_index(candidates, Candidate, 0);
  const Candidate *last = candidate + candidates->len - 1;
  for (double left = g_rand_double(dice); candidate < last && left >= candidate->weight;
       candidate++)
    left -= candidate->weight;
  return candidate;
}

GPtrArray *pursuit_solution_line(PursuitSolution *solution, const PursuitPosition *position,
                                 GError **error) {
  g_autoptr(MoveFinder) finder = move_finder_new(solution->game);
  g_autoptr(GArray) best = g_array_new(FALSE, FALSE, sizeof(Candidate));
  Ranking ranking = {
      .solution = solution, .rules = solution->game->rules, .only_best = TRUE, .candidates = best};
  g_autoptr(GPtrArray) line = g_ptr_array_new_with_free_func((GDestroyNotify)pursuit_position_free);
  g_autoptr(GHashTable) seen =
      g_hash_table_new((GHashFunc)pursuit_position_hash, (GEqualFunc)pursuit_position_equal);
  gboolean has_chance = ranking.rules->has_chance, may_never_end = TRUE;
  g_autoptr(GRand) dice = has_chance ? g_rand_new_with_seed(solution->game->context->seed) : NULL;

  for (PursuitPosition *now = pursuit_position_copy(position);;) {
    g_ptr_array_add(line, now);
    if (!g_hash_table_add(seen, now) && may_never_end) break;
    if (has_chance && line->len == PURSUIT_LONGEST_ROLLED_LINE) break;
    if (!has_chance && !ranking.rules->hidden &&
        solution_starts_at(solution, &now->state, now->plies) &&
        placement_next(ranking.rules, &now->state) != ALL_PLACED) {
      now = position_new(now->game, &solution->placed, now->plies);
      continue;
    }
    if (!charge(solution->game, line->len, "the line of play", error) ||
        !rank_moves(&ranking, finder, now, error))
      return NULL;
    if (best->len == 0) break;
    const Candidate *move = ranking.is_random ? roll(best, dice) : (Candidate *)(void *)best->data;
    may_never_end = value_may_never_end(ranking.rules, &move->value);
    now = position_after(&ranking, now, move);
    if (!pursuit_position_is_pending(now)) continue;
    g_autoptr(PursuitPosition) pending = now;
    if (!rank_moves(&ranking, finder, pending, error)) return NULL;
    now = position_after(&ranking, pending, (Candidate *)(void *)best->data);
  }
  return g_steal_pointer(&line);
}
