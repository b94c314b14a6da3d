/* The solver for games of chance. In order, it
 *
 *   1. unfolds an arena, and lays it out for arithmetic (model.h);
 *   2. finds where a player wins for certain (certain.h);
 *   3. bounds the chances everywhere else (interval.h);
 *   4. bounds how long the certain wins take (duration.h), and what they cost (cost.h). */
#pragma once

#include "solve/solver.h"

/* With Problem.column, which must be independent, it fails as arena_unfold() does. */
Solver chance_solve;
