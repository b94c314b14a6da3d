/* What a solver leaves behind. The queries know nothing else of it. */
#pragma once

#include "base/pool.h"
#include "base/region.h"
#include "game/state.h"
#include "solve/cells.h"
#include "solve/value.h"

typedef struct Store Store;
typedef struct SymmetryGroup SymmetryGroup; /* see group/group.h */
typedef struct BoardGroup BoardGroup;       /* see group/board_group.h */

/* Some solved positions: those that differ from `state` at most in where the column piece is. */
typedef struct {
  State state;
  guint32 played; /* in a game of chance with a limit */
  /* Or NULL. If it is set, the pieces may stand anywhere, with so many copies on the board. */
  const guint *counts;
  gboolean is_over; /* with `counts`: they all end alike, wherever the pieces stand */
} SolvedRows;

/* It lasts until the saving ends. */
typedef struct {
  Region memory;
  gpointer data; /* NULL at first */
} RowScratch;

/* What one thread reads a row with. */
typedef struct {
  const Word *allowed; /* the vertices on which the column piece has room */
  Cells *cells;
  RowScratch *scratch;  /* its own */
  gconstpointer shared; /* what `begin_turn` has made */
} RowReader;

typedef gboolean (*RowsVisitor)(const SolvedRows *rows, gpointer data, GError **error);

/* How a store is read row by row, to be saved. */
typedef struct {
  /* A piece whose places it has side by side, or NO_PIECE. */
  int (*column)(const Store *store);
  /* In any order. Rows may repeat, and may hold positions that are not solved. */
  gboolean (*each)(const Store *store, RowsVisitor visit, gpointer data, GError **error);
  /* A faster way than `lookup` to the columns of a row, in which the column piece is on the board.
   * It may be NULL unless that piece is a team. Several threads may call it at once. */
  gboolean (*read)(const Store *store, const State *row, const RowReader *reader, GError **error);
  /* Prepares `read` for the rows of one turn, and no others. It may be NULL. */
  gboolean (*begin_turn)(const Store *store, guint turn, RowScratch *shared, Pool *pool,
                         GError **error);
} StoreRows;

typedef struct {
  /* The value of a position when `played` plies of the limit are spent. Fails without an error if
   * the position was not solved. */
  gboolean (*probe)(Store *store, const PursuitGame *game, const State *state, gint64 played,
                    Value *value, GError **error);
  /* For a store that searches, and otherwise NULL: whether the value is as good for `player` as
   * `best`, given that it is no better. Fails without an error if only `probe` can tell. */
  gboolean (*match)(Store *store, const State *state, gint64 played, guint player,
                    const Value *best, gboolean *is_match, GError **error);
  /* Checks every value against the rules, by the interpreter. NULL if the store cannot. */
  gboolean (*verify)(Store *store, PursuitGame *game, GError **error);
  /* Some solved positions, in any order, among which is the first of the longest wins. Only a
   * complete store without a group needs it. */
  gboolean (*each_deepest)(const Store *store, StateVisitor visit, gpointer data, GError **error);
  void (*clear)(Store *store); /* frees what lies outside Store.memory; may be NULL */
  const StoreRows *rows;       /* NULL for a store that searches, or that `is_saved` */
  gboolean is_saved;           /* it reads its game's saved file */

  /* Only a store of depths has the rest, which serves its `probe` and `verify`: see DEPTH_STORE.
   * Several threads may call these at once. */

  /* FALSE if the position was not solved. `left` plies of the limit remain, and the caller ignores
   * a depth beyond that. */
  gboolean (*lookup)(const Store *store, const State *state, gint64 left, Depths *depths);
  gboolean (*each_solved)(const Store *store, StateVisitor visit, gpointer data, GError **error);
  /* With a group: how many positions a solved one stands for, or 0 if that overflows. */
  guint64 (*stands_for)(const Store *store, const State *state);
} StoreKind;

struct Store {
  const StoreKind *kind;
  Region memory;
  SymmetryGroup *group;          /* a reference, or NULL; with one, only canonical forms are kept */
  const BoardGroup *board_group; /* or NULL; the store hides it from the queries */
  gboolean has_values;           /* without them, only the members below may be used */
  gboolean is_complete, is_verified;
  gboolean probes_placements; /* `probe` also takes a state in which pieces are yet to be placed */
  gint64 horizon; /* if depths depend on the plies left: more than this many change nothing */

  gboolean is_reachable_part; /* it holds just the positions that play can reach from the start */

  /* If it is complete, or that part. `reached` counts the positions from which each goal is forced,
   * or with chance is certain. Without values, the count for the winner of endless play may be left
   * at 0.
   */
  FieldSet may_be_off; /* the pieces that are off the board in some positions */
  guint64 positions, reached[GOAL_COUNT];
  gboolean is_uncountable; /* those overflowed */

  /* The start's value, and the start after the best choice for the first piece placed. */
  gboolean has_start;
  Value start;
  State placed;
};

void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* A complete store's positions by winner. */
void store_count(const Store *store, const Rules *rules, guint64 counts[3]);

/* The value of a state, where the players and chance make the placements that remain. If a player
 * places next, `placed` is set to the best choice, and otherwise to the state. Fails without an
 * error if it meets a position that was not solved. */
gboolean store_evaluate(Store *store, const PursuitGame *game, const State *state, gint64 played,
                        Value *value, State *placed, GError **error);

/* Sets `start` and `placed`, but not `has_start`. */
static inline gboolean store_evaluate_start(Store *store, const PursuitGame *game, GError **error) {
  return store_evaluate(store, game, &game->rules->start, 0, &store->start, &store->placed, error);
}

gboolean store_probe_depths(Store *store, const PursuitGame *game, const State *state,
                            gint64 played, Value *value, GError **error);
gboolean store_verify_depths(Store *store, PursuitGame *game, GError **error);

/* Begins the StoreKind of a store of depths. */
#define DEPTH_STORE .probe = store_probe_depths, .verify = store_verify_depths
