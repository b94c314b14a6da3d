/* Solves equations by sparse LU factors in doubles, and refines the solution with residuals in wide
 * numbers (Wilkinson, "Rounding errors in algebraic processes", 1963). That is about a hundred
 * times as fast as elimination, but works only if the chain leaks often enough for doubles to
 * notice. */
#pragma once

#include "solve/chance/equations.h"

/* Solves the equations that are not eliminated, and leaves each x in its `constant`. If that cannot
 * be done as accurately as by elimination, or within the memory or the budget, it returns FALSE and
 * changes nothing but the budget. */
gboolean refinement_solve(Equations *equations);
