/* The solver on rows of bits, and its store. */
#include "solve/arena_store.h"
#include "solve/attract/attract.h"
#include "solve/attract/row_depths.h"

#define WHAT "the symmetry solver"
#define BYTES_AN_ARC (sizeof(guint32) + sizeof(PackedPath))

typedef struct {
  ArenaStore base;
  RowDepths goals[GOAL_COUNT];
} RowsStore;

static gboolean lookup(const Store *store, const State *state, gint64 left G_GNUC_UNUSED,
                       Depths *depths) {
  const RowsStore *self = (const RowsStore *)store;
  ArenaNode node;
  if (!arena_find(&self->base.arena, state, 0, &node)) return FALSE;
  gsize start = node.row * self->base.arena.words;
  *depths = NO_DEPTHS;
  for (guint goal = 0; goal < GOAL_COUNT; goal++) {
    const RowDepths *found = &self->goals[goal];
    if (!found->won || !has_bit(found->won + start, node.column)) continue;
    depths->of[goal] = 0;
    for (guint bit = 0; found->depth_bits[bit]; bit++)
      depths->of[goal] |= (gint64)has_bit(found->depth_bits[bit] + start, node.column) << bit;
  }
  return TRUE;
}

static void count_positions(RowsStore *self) {
  const Arena *arena = &self->base.arena;
  Store *store = &self->base.store;
  State state = {{0}, 0};
  for (guint32 row = 0; row < arena->positions_end; row++) {
    if (arena_moment(arena, row).moved) continue;
    guint64 size = arena_orbit_size(arena, row, &state);
    for (gsize word = 0, at = row * arena->words; word < arena->words; word++, at++) {
      store->is_uncountable |=
          !add_orbits(&store->positions, count_bits(arena_legal(arena, row, word)), size);
      for (guint goal = 0; goal < GOAL_COUNT; goal++)
        if (self->goals[goal].won)
          add_orbits(&store->reached[goal], count_bits(self->goals[goal].won[at]), size);
    }
  }
}

Store *rows_solve(Tables *tables, const Problem *problem, GError **error) {
  static const StoreKind kind = {ARENA_DEPTH_STORE, .lookup = lookup};
  ArenaSize size = arena_estimate(tables, problem->column, problem->group);
  double bytes =
      size.rows * (double)(words_for(tables->n) * sizeof(Word)) + size.arcs * BYTES_AN_ARC;
  /* Seldom are fewer than half of the stages reached. */
  if (!problem->root && !tables_afford(tables, bytes / 2, WHAT, error)) return NULL;

  RowsStore *self = arena_store_new(sizeof *self, &kind, tables, problem, WHAT);
  g_autoptr(Store) store = &self->base.store;
  Arena *arena = &self->base.arena;
  if (!arena_store_unfold(&self->base, tables, problem, (ArenaShape){.stage_moves = 1}, NULL,
                          error))
    return NULL;
  state_index_drop_table(&arena->rows);
  for (guint goal = 0; goal < GOAL_COUNT; goal++)
    if (goal_exists(tables->rules, goal) &&
        !row_depths_find(arena, tables, goal, &self->goals[goal], &store->memory, error))
      return NULL;
  arena_drop_arcs(arena);
  if (!arena_keep_rows(arena, arena->positions_end, error)) return NULL;
  if (store->is_complete) count_positions(self);
  return g_steal_pointer(&store);
}
