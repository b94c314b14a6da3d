#include "solve/chance/chance.h"

#include "solve/chance/bounds.h"
#include "solve/chance/certain.h"
#include "solve/chance/recheck.h"
#include "solve/chance/unfold.h"

static void clear_store(Store *store) {
  model_clear(&((ChanceStore *)store)->model);
}

/* No win has a fixed number of plies, so none is the longest. */
static gboolean visit_none(const Store *store G_GNUC_UNUSED, StateVisitor visit G_GNUC_UNUSED,
                           gpointer data G_GNUC_UNUSED, GError **error G_GNUC_UNUSED) {
  return TRUE;
}

static const StoreKind kind = {.evaluate = bounds_evaluate,
                               .verify = recheck_bounds,
                               .each_deepest = visit_none,
                               .clear = clear_store};

static gboolean count_position(const State *state G_GNUC_UNUSED, guint32 played, guint32 node,
                               gpointer data, GError **error G_GNUC_UNUSED) {
  ChanceStore *store = data;
  guint winner = certain_winner(store->certainty[node]);
  store->store.positions += played == 0;
  if (winner != PURSUIT_DRAW) store->store.reached[winner] += played == 0;
  return TRUE;
}

static gboolean unfold_game(ChanceStore *store, PursuitGame *game, const State *root, gint64 played,
                            GError **error) {
  Tables tables;
  gboolean ok = tables_lower(&tables, game, error) &&
                model_unfold(&store->model, &tables, root, played, error);
  store->store.may_be_off = tables.may_be_off;
  tables_clear(&tables);
  return ok;
}

Store *chance_solve(PursuitGame *game, const State *root, gint64 played, GError **error) {
  ChanceStore *own = g_new0(ChanceStore, 1);
  g_autoptr(Store) store = &own->store;
  *store = (Store){.kind = &kind, .has_depths = TRUE, .is_complete = root == NULL};
  Model *model = &own->model;
  gboolean solved = unfold_game(own, game, root, played, error) &&
                    (own->certainty = certain_find(model, error)) &&
                    interval_solve(model, own->certainty, &own->guarantees, error) &&
                    duration_solve(model, own->certainty, 0, &own->durations[0], error) &&
                    duration_solve(model, own->certainty, 1, &own->durations[1], error) &&
                    (root || bounds_each_position(own, count_position, own, error));
  return solved ? g_steal_pointer(&store) : NULL;
}
