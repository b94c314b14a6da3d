/* The rows of a store, in the order of their keys. */
#pragma once

#include "saved/keys.h"
#include "solve/store.h"

typedef struct {
  const PursuitGame *game;
  const RowFormat *format;
  const BoardGroup *board_group;
  Region memory;
  GArray *entries; /* each is a key, and then whether its positions are all over */
} RowList;

/* With either kind of group it has the least row of each orbit, unless the game has sets. It needs
 * row_list_clear() even after a failure. */
gboolean row_list_init(RowList *list, const Store *store, const PursuitGame *game,
                       const RowFormat *format, GError **error);
void row_list_clear(RowList *list);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RowList, row_list_clear)

/* The group under which the store is saved, or NULL. */
static inline SymmetryGroup *row_list_group(const Store *store, const Rules *rules) {
  return rules->sets ? NULL : store->group;
}

/* `key` is blank where the one position `state` stands for all of its placements. */
typedef gboolean (*RowVisitor)(const State *state, const guint32 *key, gpointer data,
                               GError **error);

gboolean row_list_each(const RowList *list, RowVisitor visit, gpointer data, GError **error);

/* Visits each placement that a blank key stands for. With `as_rows`, the column piece stays as it
 * is in the key's state. */
gboolean key_each_placement(const RowFormat *format, const PursuitGame *game, const guint32 *key,
                            gboolean as_rows, StateVisitor visit, gpointer data, GError **error);
