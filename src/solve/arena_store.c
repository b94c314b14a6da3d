#include "solve/arena_store.h"

gpointer arena_store_new(gsize size, const StoreKind *kind, const Tables *tables,
                         const Problem *problem, const char *what) {
  Store *store = g_malloc0(size);
  *store = (Store){.kind = kind,
                   .memory = region_for(tables->game->context, what),
                   .group = group_ref(problem->group),
                   .has_values = TRUE,
                   .is_complete = !problem->root};
  return store;
}

gboolean arena_store_unfold(ArenaStore *self, Tables *tables, const Problem *problem,
                            ArenaShape shape, ArenaWatcher watch, GError **error) {
  shape.what = self->store.memory.what;
  shape.root = problem->root;
  shape.effort = problem->effort;
  shape.column = problem->column;
  shape.group = problem->group;
  gboolean unfolded = arena_unfold(&self->arena, tables, &shape, watch, self, error);
  self->store.may_be_off = tables->may_be_off;
  return unfolded;
}

typedef struct {
  StateVisitor visit;
  gpointer data;
} StateWalk;

static gboolean visit_state(const State *state, guint32 played G_GNUC_UNUSED,
                            ArenaNode node G_GNUC_UNUSED, gpointer data, GError **error) {
  const StateWalk *walk = data;
  return walk->visit(state, walk->data, error);
}

gboolean arena_store_each(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  return arena_each_position(&((const ArenaStore *)store)->arena, visit_state,
                             &(StateWalk){visit, data}, error);
}

guint64 arena_store_stands_for(const Store *store, const State *state) {
  ArenaNode node;
  return arena_find(&((const ArenaStore *)store)->arena, state, 0, &node) ? node.orbit_size : 0;
}

void arena_store_clear(Store *store) {
  arena_clear(&((ArenaStore *)store)->arena);
}

static int column_piece(const Store *store) {
  return ((const ArenaStore *)store)->arena.shape.column;
}

static gboolean each_row(const Store *store, RowsVisitor visit, gpointer data, GError **error) {
  const Arena *arena = &((const ArenaStore *)store)->arena;
  SolvedRows rows = {0};
  for (guint32 row = 0; row < arena->positions_end; row++) {
    Moment moment = arena_row_state(arena, row, &rows.state);
    if (arena->shape.column != NO_PIECE)
      rows.state.slots[arena->game->rules->fields[arena->shape.column].slot] = 0;
    rows.played = moment.played;
    if (!moment.moved && !visit(&rows, data, error)) return FALSE;
  }
  return TRUE;
}

const StoreRows arena_store_rows = {column_piece, each_row, NULL, NULL};
