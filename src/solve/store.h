/* What a solver leaves behind. */
#pragma once

#include "base/region.h"
#include "game/state.h"
#include "solve/chance/odds.h"
#include "solve/verdict.h"

/* The start's result, and the start after the best choice for the first piece placed. */
typedef struct {
  Verdict verdict;
  State placed;
  Odds odds; /* only in a game of chance */
} Start;

typedef struct Store Store;
typedef struct SymmetryGroup SymmetryGroup; /* see group/group.h */

typedef struct {
  /* FALSE if the position was not solved. `left` plies of the limit remain, and the caller
   * ignores a depth beyond that. Several threads may call this, `each_solved` and `stands_for` at
   * once. */
  gboolean (*lookup)(const Store *store, const State *state, gint64 left, Depths *depths);
  gboolean (*each_solved)(const Store *store, StateVisitor visit, gpointer data, GError **error);
  /* Some solved positions, in any order, among which is the first of the longest wins. It is
   * not used on a store with a group. */
  gboolean (*each_deepest)(const Store *store, StateVisitor visit, gpointer data, GError **error);
  void (*clear)(Store *store); /* frees what lies outside Store.memory; may be NULL */
  /* With a group: how many positions one that each_solved visits stands for, or 0 if that
   * overflows. */
  guint64 (*stands_for)(const Store *store, const State *state);

  /* A store whose values are not depths, or are found on demand, has these two, and no `lookup` or
   * `each_solved`. They do the work of store_evaluate(), and of verify_store() on all but the
   * start. */
  gboolean (*evaluate)(const Store *store, const PursuitGame *game, const State *state,
                       gint64 played, Start *best, GError **error);
  gboolean (*verify)(const Store *store, PursuitGame *game, GError **error);
} StoreKind;

struct Store {
  const StoreKind *kind;
  Region memory;
  /* A reference, or NULL. With one, each_solved visits only representatives. */
  SymmetryGroup *group;
  gboolean has_depths; /* without them, only the members below may be used */
  gboolean is_complete, is_verified;
  gint64 horizon;      /* if depths depend on the plies left: more than this many change nothing */
  FieldSet may_be_off; /* if complete: the pieces that are off the board in some positions */
  /* If complete: all, and those with a depth. Without depths, the count for the winner of endless
   * play may be left at 0. */
  guint64 positions, reached[GOAL_COUNT];
  gboolean is_uncountable; /* those overflowed */
  gboolean has_start;      /* the solver worked `start` out along the way */
  Start start;
};

void store_free(Store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Store, store_free)

/* A complete store's positions by winner. */
void store_count(const Store *store, const Rules *rules, guint64 counts[3]);

/* The result of a state, by minimax over the placements that remain, with the first of them in
 * `best->placed`. Fails without an error if that meets a position that was not solved. */
gboolean store_evaluate(const Store *store, const PursuitGame *game, const State *state,
                        gint64 played, Start *best, GError **error);
