#include "solve/chance/chance.h"

#include "game/placement.h"
#include "solve/chance/bounds.h"
#include "solve/chance/certain.h"
#include "solve/chance/verify.h"

#define WHAT "the game of chance"
/* With a column piece, one more row in memory costs as much as many moves. */
#define STAGE_MOVES 4
#define STAGE_MOVES_WITH_COLUMNS 150
/* In the model and in the solver's first arrays. */
#define LEAST_BYTES_A_NODE 10

/* No win has a fixed number of plies, so none is the longest. */
static gboolean visit_none(const Store *store G_GNUC_UNUSED, StateVisitor visit G_GNUC_UNUSED,
                           gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
  return TRUE;
}

static gboolean count_position(const State *state G_GNUC_UNUSED, guint32 played, ArenaNode node,
                               gpointer data, GError **error G_GNUC_UNUSED) {
  ChanceStore *self = data;
  Store *store = &self->base.store;
  guint winner = certain_winner(self->certainty[model_node(&self->model, node)]);
  if (played > 0) return TRUE;
  store->is_uncountable |= !add_orbits(&store->positions, 1, node.orbit_size);
  if (winner != PURSUIT_DRAW) store->reached[winner] += node.orbit_size;
  return TRUE;
}

static gboolean check_nodes(const PursuitGame *game, double nodes, GError **error) {
  return context_afford(game->context, LEAST_BYTES_A_NODE * nodes, WHAT, error) &&
         model_check_size(nodes, error);
}

static gboolean check_level(Arena *arena, gpointer data G_GNUC_UNUSED, GError **error) {
  return model_check_size((double)arena->rows.count * arena->width, error);
}

static gboolean unfold(ChanceStore *self, Tables *tables, const Problem *problem, GError **error) {
  const PursuitGame *game = tables->game;
  double least = problem->root ? placement_least_completions(game, problem->root)
                               : placement_least_positions(game);
  gboolean has_clock = tables->rules->limit != NO_LIMIT;
  ArenaShape shape = {.stage_moves = tables->has_costs             ? 0
                                     : problem->column == NO_PIECE ? STAGE_MOVES
                                                                   : STAGE_MOVES_WITH_COLUMNS,
                      .has_clock = has_clock,
                      .played = has_clock ? problem->played : 0};
  if (!check_nodes(game, least / (problem->group ? problem->group->root->order : 1), error) ||
      !arena_store_unfold(&self->base, tables, problem, shape, check_level, error))
    return FALSE;
  tables_drop_entries(tables);
  Arena *arena = &self->base.arena;
  Region *memory = &self->base.store.memory;
  return model_check_size((double)arena->targets.count, error) &&
         (self->certainty = certain_find(arena, tables, memory, error)) &&
         model_init(&self->model, arena, memory, error);
}

static gboolean score_wins(ChanceStore *self, guint winner, GError **error) {
  Model *model = &self->model;
  Durations *durations = &self->durations[winner];
  return duration_solve(model, self->certainty, winner, durations, error) &&
         (!model->costs ||
          cost_solve(model, self->certainty, winner, durations, &self->costs[winner], error));
}

Store *chance_solve(Tables *tables, const Problem *problem, GError **error) {
  static const StoreKind kind = {.probe = bounds_probe,
                                 .verify = verify_bounds,
                                 .each_deepest = visit_none,
                                 .clear = arena_store_clear,
                                 .rows = &arena_store_rows};
  ChanceStore *self = arena_store_new(sizeof *self, &kind, tables, problem, WHAT);
  g_autoptr(Store) store = &self->base.store;
  Model *model = &self->model;
  gboolean solved =
      unfold(self, tables, problem, error) &&
      interval_solve(model, self->certainty, &self->guarantees, error) &&
      score_wins(self, 0, error) && score_wins(self, 1, error) &&
      (problem->root || arena_each_position(model->arena, count_position, self, error));
  return solved ? g_steal_pointer(&store) : NULL;
}
