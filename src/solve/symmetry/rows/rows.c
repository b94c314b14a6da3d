#include "solve/symmetry/rows/rows.h"

#include "solve/symmetry/representatives.h"
#include "solve/symmetry/rows/table.h"
#include "tables/multiset.h"

#define WHAT "the symmetry solver"
#define WORTH_THREADS 20000 /* arcs */

typedef struct {
  Store store;
  const Rules *rules;
  OrbitTable table;
  gsize serial; /* from 1; unlike an address, it is never reused */
} RowsStore;

/* Queries often ask about one row many times running, so each thread remembers its latest. */
typedef struct {
  gsize serial; /* of the store, or 0 */
  State asked;  /* with the axis off the board */
  guint32 row;
  Path path;
} LatestRow;

static FieldSet row_pieces(const Rules *rules, guint axis) {
  return lowest_bits(rules->piece_count) & ~bit_of(axis);
}

/* NULL if the row cannot be found. */
static const LatestRow *find_row(const RowsStore *self, const State *state) {
  static _Thread_local LatestRow latest;
  SymmetryGroup *group = self->store.group;
  State row = *state;
  row.slots[self->rules->fields[self->table.axis].slot] = VERTEX_OFF;
  row.turn = 0;
  if (latest.serial == self->serial && state_compare(self->rules, &row, &latest.asked) == 0)
    return &latest;
  latest.asked = row;
  gboolean found = canonical_form(group, &group->pieces, &row, &latest.path, NULL) &&
                   (latest.row = state_index_find(&self->table.rows, &row)) != NO_NUMBER;
  latest.serial = found ? self->serial : 0;
  return found ? &latest : NULL;
}

static gboolean lookup(const Store *store, const State *state, Depths *depths) {
  const RowsStore *self = (const RowsStore *)store;
  const OrbitTable *table = &self->table;
  Vertex vertex = state->slots[self->rules->fields[table->axis].slot];
  const LatestRow *found = vertex < VERTEX_OFF ? find_row(self, state) : NULL;
  if (!found) return FALSE;
  vertex = path_apply(store->group, &found->path, vertex);
  if (!has_bit(table->legal + row_start(table, 0, found->row), vertex)) return FALSE;

  gsize start = row_start(table, state->turn, found->row);
  *depths = NO_DEPTHS;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    if (!table->won[goal] || !has_bit(table->won[goal] + start, vertex)) continue;
    depths->of[goal] = 0;
    for (guint bit = 0; table->depth_bits[goal][bit]; bit++)
      depths->of[goal] |= (gint64)has_bit(table->depth_bits[goal][bit] + start, vertex) << bit;
  }
  return TRUE;
}

static gboolean each_solved(const Store *store, StateVisitor visit, gpointer data, GError **error) {
  const RowsStore *self = (const RowsStore *)store;
  const OrbitTable *table = &self->table;
  State state = {{0}, 0};
  for (guint32 row = 0; row < table->rows.count; row++) {
    state_index_get(&table->rows, row, &state);
    for (Vertex v = 0; v < store->group->n; v++) {
      if (!has_bit(table->legal + row_start(table, 0, row), v)) continue;
      state.slots[self->rules->fields[table->axis].slot] = v;
      for (state.turn = 0; state.turn < self->rules->turn_count; state.turn++)
        if (!visit(&state, data, error)) return FALSE;
    }
  }
  return TRUE;
}

static guint64 stands_for(const Store *store, const State *state) {
  const LatestRow *found = find_row((const RowsStore *)store, state);
  return found ? found->path.orbit_size : 0;
}

static void clear_store(Store *store) {
  state_index_clear(&((RowsStore *)store)->table.rows);
}

/* The rows while `moved` copies of the piece have moved, on a graph of n vertices. */
static double count_rows(const Rules *rules, guint axis, guint32 n, guint piece, guint moved) {
  double rows = multiset_estimate(n, moved);
  EACH_BIT (other, row_pieces(rules, axis))
    rows *= multiset_estimate(n, rules->fields[other].width - (other == piece ? moved : 0));
  return rows;
}

/* An orbit is no larger than the group, and never moves a copy to another orbit of vertices. */
static double count_orbits(const Tables *tables, guint axis, const SymmetryGroup *group,
                           guint piece, guint moved) {
  double rows = count_rows(tables->rules, axis, tables->n, piece, moved);
  if (!group) return rows;
  return MAX(rows / group->root->order,
             count_rows(tables->rules, axis, group->orbit_count, piece, moved));
}

RowsSize rows_estimate(const Tables *tables, guint axis, const SymmetryGroup *group) {
  RowsSize size = {0, 0};
  for (const Ply *ply = tables->plies; ply < tables->plies + tables->rules->turn_count; ply++)
    EACH_BIT (piece, ply->steps) {
      const Step *step = &tables->steps[piece];
      Adjacency edges = step->edges.first ? step->edges : tables->game->graph->out;
      double moves = (double)edges.first[tables->n] / tables->n + step->stays;
      for (guint copy = 0; copy < tables->rules->fields[piece].width; copy++) {
        double rows = count_orbits(tables, axis, group, piece, ply->together ? copy : 0);
        size.rows += copy == 0 || ply->together ? rows : 0;
        size.arcs += piece == axis ? 0 : rows * moves;
      }
    }
  return size;
}

static gboolean add_row(const State *state, gpointer data, GError **error) {
  RowSolver *solver = data;
  OrbitTable *table = solver->table;
  State row = *state;
  Path path;
  if (!canonical_form(solver->group, &solver->group->pieces, &row, &path, error)) return FALSE;
  guint32 number = state_index_add(&table->rows, &row, error);
  return number != NO_NUMBER &&
         (number < table->orbit_sizes.count ||
          list_append(&table->orbit_sizes, path.orbit_size, solver->kept, error));
}

static gboolean list_rows(RowSolver *solver, GError **error) {
  const Tables *tables = solver->tables;
  FieldSet pieces = row_pieces(tables->rules, solver->table->axis);
  return representatives_each_placement(solver->group, tables->game, pieces, 0, add_row, solver,
                                        error);
}

static gboolean build_turns(RowSolver *solver, GError **error) {
  const Tables *tables = solver->tables;
  StageSource source = {tables,        solver->group,  &solver->moves, &solver->table->rows,
                        &solver->pool, &solver->memory};
  for (guint turn = 0; turn < tables->rules->turn_count; turn++)
    if (tables->plies[turn].steps != bit_of(solver->table->axis) &&
        !stages_build(&solver->turns[turn], &source, &tables->plies[turn], error))
      return FALSE;
  return TRUE;
}

/* A mistake in a test counts only if play meets it, which only a forward search can tell. */
static gboolean judge(RowSolver *solver, GError **error) {
  g_autoptr(GError) failure = NULL;
  if (endings_judge(solver, &failure)) return TRUE;
  if (failure->code != PURSUIT_ERROR_INPUT) g_propagate_error(error, g_steal_pointer(&failure));
  return FALSE;
}

static gboolean run_phases(RowSolver *solver, GError **error) {
  if (!row_moves_list(&solver->moves, solver->tables, solver->table->axis, &solver->memory,
                      error) ||
      !list_rows(solver, error) || !judge(solver, error) || !build_turns(solver, error))
    return FALSE;
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    if (solver->table->won[goal] && !attractor_grow(solver, goal, error)) return FALSE;
  return TRUE;
}

/* Adds the positions in one turn's part of a table to `total`. FALSE if that overflows. */
static gboolean count_positions(const OrbitTable *table, const Word *bits, guint64 *total) {
  for (guint32 row = 0; row < table->rows.count; row++) {
    guint64 members = 0;
    for (gsize word = 0; word < table->words; word++) members += count_bits(*bits++);
    if (!add_orbits(total, members, table->orbit_sizes.items[row])) return FALSE;
  }
  return TRUE;
}

static void count(RowsStore *self) {
  const OrbitTable *table = &self->table;
  Store *store = &self->store;
  for (guint turn = 0; turn < self->rules->turn_count; turn++) {
    store->is_uncountable |= !count_positions(table, table->legal, &store->positions);
    for (guint goal = 0; goal < GOAL_COUNT; goal++)
      if (table->won[goal])
        count_positions(table, table->won[goal] + row_start(table, turn, 0), &store->reached[goal]);
  }
}

Store *rows_solve(Tables *tables, guint axis, SymmetryGroup *group, GError **error) {
  static const StoreKind kind = {
      .lookup = lookup, .each_solved = each_solved, .stands_for = stands_for, .clear = clear_store};
  static gsize stores_made;
  const PursuitContext *context = tables->game->context;
  gsize words = words_for(tables->n);
  RowsSize size = rows_estimate(tables, axis, group);
  double bytes = size.rows * (double)(words * sizeof(Word)) + size.arcs * BYTES_AN_ARC;
  /* Seldom are fewer than half of the stages' rows reached. */
  if (!tables_afford(tables, bytes / 2, WHAT, error)) return NULL;

  RowsStore *self = g_new(RowsStore, 1);
  *self = (RowsStore){.store = {.kind = &kind,
                                .memory = region_for(context, WHAT),
                                .group = group_ref(group),
                                .has_depths = TRUE,
                                .is_complete = TRUE},
                      .rules = tables->rules,
                      .table = {.axis = axis, .words = words},
                      .serial = __atomic_add_fetch(&stores_made, 1, __ATOMIC_RELAXED)};
  g_autoptr(Store) store = &self->store;
  state_index_init(&self->table.rows, tables->game, row_pieces(tables->rules, axis), 1, WHAT);
  RowSolver solver = {.tables = tables,
                      .group = group,
                      .table = &self->table,
                      .memory = region_for(context, WHAT),
                      .kept = &store->memory,
                      .pool = {.context = context,
                               .size = size.arcs < WORTH_THREADS ? 1 : game_threads(tables->game)}};
  gboolean solved = run_phases(&solver, error);

  pool_stop(&solver.pool);
  region_clear(&solver.memory);
  region_release(&store->memory, solver.open);
  region_release(&store->memory, solver.movable);
  if (!solved) return NULL;
  count(self);
  return g_steal_pointer(&store);
}
