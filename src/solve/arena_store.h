/* What the stores of all solvers on an arena share. Each of them begins with an ArenaStore. */
#pragma once

#include "arena/arena.h"
#include "solve/solver.h"

typedef struct {
  Store store;
  Arena arena;
} ArenaStore;

/* A zeroed store of `size` bytes. */
gpointer arena_store_new(gsize size, const StoreKind *kind, const Tables *tables,
                         const Problem *problem, const char *what);

/* Unfolds its arena, with the shape's root, effort, column piece and group as in the problem. */
gboolean arena_store_unfold(ArenaStore *self, Tables *tables, const Problem *problem,
                            ArenaShape shape, ArenaWatcher watch, GError **error);

/* These are members of a StoreKind. */
gboolean arena_store_each(const Store *store, StateVisitor visit, gpointer data, GError **error);
guint64 arena_store_stands_for(const Store *store, const State *state);
void arena_store_clear(Store *store);
extern const StoreRows arena_store_rows;

/* The StoreKind of depths on an arena, but for its `lookup`. */
#define ARENA_DEPTH_STORE                                                                          \
  DEPTH_STORE, .each_solved = arena_store_each, .each_deepest = arena_store_each,                  \
               .stands_for = arena_store_stands_for, .clear = arena_store_clear,                   \
               .rows = &arena_store_rows
