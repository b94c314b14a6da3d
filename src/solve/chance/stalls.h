/* Sweeps alone never learn that going round for ever is worth 0 to a player whose guarantee is
 * below that (see interval.h). This finds the end components in which the player can keep the play,
 * and raises the guarantee there: the other player must either leave, or play for ever. */
#pragma once

#include "solve/chance/components.h"

/* One player's end components. Each runs from one entry of `ends` to the next. */
typedef struct {
  LIST(guint32) nodes, ends;
  LIST(guint32) escapes, escape_ends; /* likewise: where the other player can leave each one to */
} EndComponents;

typedef struct {
  const Model *model;
  Region *memory;
  Components components;
  double *floors; /* by node: scratch */
  EndComponents of[2];
} Stalls;

/* Has room for up to `most` open nodes.  */
gboolean stalls_init(Stalls *stalls, const Model *model, guint32 most, Region *memory,
                     GError **error);

/* `gains` is the player's guarantee. What is found stays true, but may cease to be the best. */
gboolean stalls_find(Stalls *stalls, guint player, const double *gains, const guint32 *open,
                     guint32 open_count, GError **error);

/* Returns the largest rise. */
double stalls_raise(const Stalls *stalls, guint player, double *gains);
