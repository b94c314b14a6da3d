/* What every solver takes and gives. */
#pragma once

#include "solve/store.h"
#include "tables/tables.h"

typedef struct {
  /* The solver covers at least what can be reached from here, or every position if it is NULL. */
  const State *root;
  /* Without this, only the counts and the start's value need be kept, and a solver with a root may
   * stop once that value is known. The root is then the start. */
  gboolean keeps_depths;
  /* Beyond this many positions or rows, the solver gives up with PURSUIT_ERROR_LIMIT. */
  gsize effort;
  gint64 played;      /* plies of the limit, at the root */
  gboolean wants_all; /* all that play can reach will be asked about, so a search would not pay */
  gboolean is_to_save;
  const char *digest; /* of the game, if finished slices are kept in the context's checkpoint */
  guint lost_goals;   /* a bit for each that is known not to be forced from the root */

  /* Only for the solvers on an arena: see ArenaShape. */
  SymmetryGroup *group;
  int column;
} Problem;

/* The store does not depend on the tables. */
typedef Store *Solver(Tables *tables, const Problem *problem, GError **error);
