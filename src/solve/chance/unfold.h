/* Builds the model of a game, by following its moves. */
#pragma once

#include "solve/chance/model.h"
#include "tables/tables.h"

/* Starts from every way to complete `root`, with `played` plies of the limit spent. With a NULL
 * `root` it starts from every position, and adds to tables->may_be_off what it finds taken off. The
 * model needs model_clear() even after a failure, and does not refer to the tables. */
gboolean model_unfold(Model *model, Tables *tables, const State *root, gint64 played,
                      GError **error);
