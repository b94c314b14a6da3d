/* Deflation of end components (Kelmendi and others, "Value iteration for simple stochastic games:
 * stopping criterion and learning algorithm", 2018). Raising one player's guarantee, as here, is
 * lowering the other's upper bound.
 *
 * Sweeps alone never learn that going round for ever is worth 0 to a player whose guarantee is
 * below that (see interval.h). So this finds the end components in which the player can keep the
 * play. There the other player must either leave by an outlet, or play for ever, and the guarantee
 * rises to the worst of those. */
#pragma once

#include "solve/chance/components.h"

/* One player's end components. Each runs from one entry of `ends` to the next. */
typedef struct {
  LIST(guint32) nodes, ends;
  LIST(guint32) outlets, outlet_ends; /* likewise: where the other player can leave each one to */
} EndComponents;

typedef struct {
  const Model *model;
  Region *memory;
  Components components;
  double *floors; /* by node: scratch */
  EndComponents of[2];
} Deflation;

/* Has room for up to `most` open nodes.  */
gboolean deflation_init(Deflation *deflation, const Model *model, guint32 most, Region *memory,
                        GError **error);

/* `gains` is the player's guarantee. What is found stays true, but may cease to be the best. */
gboolean deflation_find_components(Deflation *deflation, guint player, const double *gains,
                                   const guint32 *open, guint32 open_count, GError **error);

/* Returns the largest rise. */
double deflation_apply(const Deflation *deflation, guint player, double *gains);
