/* What the ranked solver leaves behind. */
#pragma once

#include "solve/ranked/tasks.h"
#include "solve/store.h"

typedef struct {
  Store store;
  Board board;
  Numbering numbering;
  MaterialTables *all; /* by material, or NULL */
} RankedStore;

RankedStore *ranked_store_new(const PursuitGame *game, const char *what);

extern const StoreRows ranked_rows;

/* Its copies of each piece, and a state that has the rest. FALSE if the material is not counted. */
gboolean ranked_store_describe(const RankedStore *self, const MaterialTables *own,
                               guint counts[MOST_BOARD_PIECES], State *state);

Spot ranked_store_spot(const MaterialTables *own, const State *state);
/* Where the position is in the tables of its material. */
void ranked_store_find(const MaterialTables *own, const State *state, gsize *row, gsize *column);

/* Sets each material's `positions`, leaving `illegal` aside. G_MAXUINT64 stands for more. */
gboolean ranked_store_count(RankedStore *self, GError **error);
